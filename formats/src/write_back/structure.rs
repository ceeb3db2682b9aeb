//! The changes to floors, wells, cars and the building's own settings.

use hoistway_sim::building::{Car, CarId, Floor, FloorNumber, Object};
use hoistway_sim::units::{FOOT, Metres};

use super::draft::Draft;
use super::goal::{Goal, start_of};
use super::naming::is_close;
use super::rewriting::{Argument, Changes};
use super::settings::Settings;
use super::statement::{decimal, feet};
use crate::export::script::fragments::floor_list;
use crate::legacy::LEVELLING;
use crate::legacy::trace::{RunId, Section, number};
use crate::legacy::vocabulary::{ARRIVAL_NOTICES, word_for};

/// As a script's arithmetic leaves it.
pub(super) fn squeezed(text: &str) -> String {
    text.replace([' ', '(', ')'], "")
}

/// An import drops the commonest name, which only repeats the label.
pub(super) fn full_name(floor: &Floor) -> String {
    if floor.name.is_empty() { format!("Floor {}", floor.label) } else { floor.name.clone() }
}

/// A script's interfloor lies under its floor, unless it says otherwise.
fn interfloor(goal: &Goal, draft: &Draft, floor: FloorNumber) -> Option<Metres> {
    let floors = &goal.building.floors;
    let holder = if draft.trace.interfloor_on_top || floors.len() == 1 { floor } else { floor.offset(-1) };
    floors.get(holder).map(|floor| floor.interfloor)
}

/// The sections of the floors that the script does not define, from the ground outwards.
pub(super) fn new_floors(goal: &Goal, draft: &Draft) -> Vec<String> {
    let floors = &goal.building.floors;
    let mut new: Vec<_> = floors
        .iter()
        .filter(|(number, _)| {
            goal.source_of(*number).is_none() && !draft.trace.floors.contains_key(&number.0)
        })
        .collect();
    new.sort_by_key(|(number, _)| number.0.abs());
    let lines = new.into_iter().flat_map(|(number, floor)| {
        let under = interfloor(goal, draft, number).unwrap_or(floor.interfloor);
        let base = if draft.trace.interfloor_on_top { Metres::ZERO } else { under };
        [
            format!("<Floor {number}>"),
            format!("    Altitude = {}", feet((floors.elevation(number) - base).0)),
            format!("    Height = {}", feet(floor.height.0)),
            format!("    InterfloorHeight = {}", feet(under.0)),
            "<EndFloor>".into(),
        ]
    });
    lines.collect()
}

pub(super) fn floors(goal: &Goal, draft: &Draft) -> Changes {
    let mut changes = Changes::default();
    let (wanted, made) = (&goal.building.floors, &draft.building.floors);
    let mut is_stacked_right = true;
    for (number, floor) in wanted.iter() {
        let (Some(old), Some(traced)) = (made.get(number), draft.trace.floors.get(&number.0)) else {
            continue;
        };
        let mut settings = floor_settings(draft, &mut changes, number);
        let under = interfloor(goal, draft, number).unwrap_or(Metres(traced.interfloor));
        for (key, new, old) in
            [("Height", floor.height.0, old.height.0), ("InterfloorHeight", under.0, traced.interfloor)]
        {
            if !is_close(new, old) {
                settings.set_number(key, number_of_feet(new), 0.0);
                is_stacked_right = false;
            }
        }
        if squeezed(&floor.label) != old.label {
            settings.set_text("ID", Some(floor.label.clone()));
        }
        if squeezed(&full_name(floor)) != squeezed(&full_name(old))
            && (settings.last("Name").is_some() || !floor.name.is_empty())
        {
            settings.set_text("Name", Some(full_name(floor)));
        }
        let (new, old) = (&floor.behaviour, &old.behaviour);
        if new.description != old.description {
            settings.set_text("Description", Some(new.description.clone()));
        }
        if new.kind != old.kind && !new.kind.is_empty() {
            settings.set_text("Type", Some(new.kind.clone()));
        }
        if new.keypad_number != old.keypad_number {
            settings.set_text(
                "NumberID",
                new.keypad_number.map(|it| it.to_string()).or(floor
                    .label
                    .parse::<i32>()
                    .ok()
                    .map(|it| it.to_string())),
            );
        }
        if new.shown_with != old.shown_with {
            settings.set_list("Group", floor_list(&new.shown_with));
        }
    }
    let error = |floor: FloorNumber| {
        if wanted.contains(floor) { (wanted.elevation(floor) - made.elevation(floor)).0 } else { 0.0 }
    };
    for (number, traced) in
        draft.trace.floors.iter().map(|(number, it)| (FloorNumber(*number), it)).filter(|_| is_stacked_right)
    {
        let mut settings = floor_settings(draft, &mut changes, number);
        // Without an altitude of its own, a floor moves with the one that it is stacked on.
        let follows = settings.last("Altitude").is_none() && number.0 != 0;
        let left = error(number) - if follows { error(number.offset(-number.0.signum())) } else { 0.0 };
        if !is_close(traced.altitude, traced.altitude + left) {
            settings.set_number(
                "Altitude",
                number_of_feet(traced.altitude + error(number)),
                traced.altitude / FOOT,
            );
        }
    }
    changes
}

fn number_of_feet(metres: f64) -> f64 {
    number(&feet(metres)).unwrap_or_default()
}

fn floor_settings<'a>(draft: &'a Draft, changes: &'a mut Changes, floor: FloorNumber) -> Settings<'a> {
    Settings {
        draft,
        changes,
        sections: vec![Section::Floor(floor.0)],
        anchors: &["InterfloorHeight", "Height"],
    }
}

/// `is_first` says that no well has been moved yet.
pub(super) fn wells(goal: &Goal, draft: &Draft, is_first: bool) -> Changes {
    let mut changes = Changes::default();
    let is_about_well =
        |command: &str| ["AddShaft", "CreateStairwell", "ShaftCut", "CutStairwell"].contains(&command);
    let runs: Vec<_> = draft
        .trace
        .iter()
        .filter(|(_, run)| is_about_well(run.command()))
        .map(|(id, run)| (id, run.command(), run.values()))
        .collect();
    for (id, traced) in &draft.trace.wells {
        let commands = if traced.kind == hoistway_sim::building::WellKind::Shaft {
            ["AddShaft", "ShaftCut"]
        } else {
            ["CreateStairwell", "CutStairwell"]
        };
        let [creations, cuts] = commands.map(|command| {
            let own = runs.iter().filter(|(_, it, values)| {
                *it == command && values.len() >= 5 && number(&values[0]) == Some(f64::from(traced.number))
            });
            own.map(|(run, _, values)| (*run, values)).collect::<Vec<(RunId, _)>>()
        });
        let (Some(&(creation, values)), Some(old)) = (creations.first(), draft.building.wells.get(*id))
        else {
            continue;
        };
        let Some((new_id, well)) = goal
            .names
            .well((traced.kind, traced.number))
            .and_then(|id| Some((id, goal.building.wells.get(id)?)))
        else {
            changes.remove(creation);
            continue;
        };
        if goal.added.contains(&Object::Well(new_id)) {
            continue;
        }
        // Without a cut, a well's size and middle are those of its walls.
        let earlier = goal.before.wells.get(new_id).filter(|_| is_first).map_or(well.centre, |it| it.centre);
        let moved = well.centre - if traced.is_cut { old.centre } else { earlier };
        let mut change = super::rewriting::Change::default();
        (0..2).for_each(|axis| change.lengthen(values.len() - 4 + axis, moved[axis]));
        for (index, new, old) in [(2, well.bottom, old.bottom), (1, well.top, old.top)]
            .into_iter()
            .filter(|(_, new, old)| new != old)
        {
            change.arguments.insert(values.len() - index, Argument::Shift(f64::from(new.0 - old.0)));
        }
        if change != Default::default() {
            *changes.of(creation) = change;
        }
        let corner = |values: &[String], index: usize| number(&values[index]).unwrap_or_default();
        let area = |values: &[String]| {
            ((corner(values, 3) - corner(values, 1)) * (corner(values, 4) - corner(values, 2))).abs()
        };
        let largest = cuts
            .iter()
            .rev()
            .filter(|(_, values)| values.len() == 7)
            .max_by(|a, b| area(a.1).total_cmp(&area(b.1)));
        let Some(&(cut, values)) = largest.filter(|_| traced.is_cut) else { continue };
        let mut change = super::rewriting::Change::default();
        for axis in 0..2 {
            let outwards = (corner(values, 3 + axis) - corner(values, 1 + axis)).signum()
                * (well.size - old.size)[axis]
                / 2.0;
            change.lengthen(1 + axis, -outwards);
            change.lengthen(3 + axis, outwards);
        }
        let (new, old_extent) = (well.extent(&goal.building.floors), old.extent(&draft.building.floors));
        for (index, new, old) in [(5, new.0, old_extent.0), (6, new.1, old_extent.1)]
            .into_iter()
            .filter(|_| well.floors() == old.floors())
        {
            change.lengthen(
                index,
                if is_close(new.0, old.0) || (index == 6 && well.bottom == well.top) {
                    0.0
                } else {
                    (new - old).0
                },
            );
        }
        if change != Default::default() {
            *changes.of(cut) = change;
        }
    }
    changes
}

pub(super) fn cars(goal: &Goal, draft: &Draft) -> Changes {
    let mut changes = Changes::default();
    for (id, car) in goal.building.cars.iter().filter(|(id, _)| !goal.added.contains(&Object::Car(*id))) {
        let Some(&elevator) = goal.names.elevators.get(&id) else { continue };
        let Some((old_id, old)) =
            draft.names.car(elevator).and_then(|id| Some((id, draft.building.cars.get(id)?)))
        else {
            continue;
        };
        let mut settings = Settings {
            draft,
            changes: &mut changes,
            sections: vec![Section::Elevator(elevator)],
            anchors: &["AssignedShaft"],
        };
        drive(&mut settings, car);
        signals(&mut settings, car, old);
        position(&mut settings, goal, (id, car), (old_id, old));
        for (index, (deck, old)) in car.decks.iter().zip(&old.decks).enumerate() {
            let own = Section::Car { elevator, car: index as i32 + 1 };
            settings.sections =
                [own].into_iter().chain((index == 0).then_some(Section::Elevator(elevator))).collect();
            settings.anchors = &["CreateCar", "CreateElevator"];
            if deck.serves() != old.serves() {
                settings.set_list("ServicedFloors", floor_list(&deck.serves()));
            }
            if deck.behaviour.display_floors != old.behaviour.display_floors {
                settings.set_list("DisplayFloors", floor_list(&deck.behaviour.display_floors));
            }
            for ((door, old), number) in deck.doors.iter().zip(&old.doors).zip(1..) {
                let dwell = Some(door.timings.dwell.0).filter(|it| !is_close(*it, old.timings.dwell.0));
                let nudge = door.behaviour.nudge_after.filter(|it| Some(*it) != old.behaviour.nudge_after);
                let timers = [
                    ("DoorTimer", dwell.map(|it| (it * 1000.0).round())),
                    ("NudgeTimer", nudge.map(|it| it.0)),
                ];
                for (key, value) in timers.into_iter().filter_map(|(key, value)| Some((key, value?))) {
                    let line = format!("{key} {number} = {}", decimal(value));
                    let is_own = |run: &RunId| {
                        draft.trace[*run]
                            .text
                            .split('=')
                            .next()
                            .is_some_and(|it| it.trim().ends_with(&format!(" {number}")))
                    };
                    match settings.runs(key).into_iter().rfind(is_own) {
                        Some(run) => settings.changes.of(run).instead = Some(vec![line]),
                        None => settings.add(line),
                    }
                }
            }
        }
    }
    globals(goal, draft, &mut changes);
    changes
}

/// A script gives each rate as a share of the one before, so a new speed changes the others too.
fn drive(settings: &mut Settings, car: &Car) {
    let (speed, behaviour) = (car.speed.0, &car.behaviour);
    let (up, down) = (number_of_feet(speed), number_of_feet(behaviour.down_speed.map_or(speed, |it| it.0)));
    if settings.last("UpSpeed").is_some() {
        settings.set_number("UpSpeed", up, 0.0);
    } else {
        settings.set_number("Speed", up, 0.0);
    }
    settings.set_number(
        "DownSpeed",
        down,
        settings.value("Speed").filter(|_| settings.last("UpSpeed").is_some()).unwrap_or(up),
    );
    let braking = behaviour.deceleration.map_or(car.acceleration.0, |it| it.0);
    let jerk_share = car.jerk.0 / car.acceleration.0;
    settings.set_number("Acceleration", car.acceleration.0 / speed, 0.0);
    settings.set_number("Deceleration", braking / speed, 0.0);
    settings.set_number("AccelJerk", jerk_share, 1.0);
    settings.set_number("DecelJerk", behaviour.braking_jerk.map_or(jerk_share, |it| it.0 / braking), 1.0);
    settings.set_number("DepartureDelay", (car.start_delay.0 - LEVELLING).max(0.0), 0.0);
}

fn signals(settings: &mut Settings, car: &Car, old: &Car) {
    let lines = |car: &Car| {
        let (behaviour, floor) =
            (&car.behaviour, |floor: Option<FloorNumber>| floor.map(|it| it.to_string()));
        [
            ("Name", Some(car.name.clone())),
            ("Type", Some(behaviour.kind.clone())),
            ("ID", Some(behaviour.designation.clone())),
            ("Parking", car.parking.map(|floor| format!("{floor}, {}", decimal(behaviour.parking_delay.0)))),
            ("RecallFloor", floor(car.recall)),
            ("AlternateRecallFloor", floor(behaviour.alternate_recall)),
            ("ACPFloor", floor(behaviour.anti_crime_floor)),
            ("FloorSkipText", Some(behaviour.skip_text.clone())),
            ("NotifyEarly", word_for(ARRIVAL_NOTICES, behaviour.arrival_notice).map(str::to_owned)),
            ("LevelingOpen", behaviour.early_opening.map(|distance| decimal(number_of_feet(distance.0)))),
            ("ArrivalDelay", behaviour.arrival_delay.map(|delay| decimal(delay.0))),
            ("AutoDoors", Some(car.doors().any(|door| !door.manual).to_string())),
        ]
    };
    for ((key, new), _) in lines(car).into_iter().zip(lines(old)).filter(|(new, old)| new != old) {
        settings.set_text(key, new);
    }
}

fn position(settings: &mut Settings, goal: &Goal, (id, car): (CarId, &Car), (old_id, old): (CarId, &Car)) {
    let draft = settings.draft;
    if let Some((_, number)) =
        goal.names.wells.get(&car.shaft).filter(|it| Some(*it) != draft.names.wells.get(&old.shaft))
    {
        return settings.set_number("AssignedShaft", f64::from(*number), 0.0);
    }
    let is_whole = |run: &RunId| draft.trace[*run].values().len() >= 3;
    let Some(run) = settings.runs("CreateElevator").into_iter().find(is_whole) else { return };
    let (count, mut change) = (draft.trace[run].values().len(), super::rewriting::Change::default());
    let moved = goal.building.car_frame(id).origin - draft.building.car_frame(old_id).origin;
    (0..2).for_each(|axis| change.lengthen(count - 3 + axis, moved[axis]));
    if let Some((start, old)) = start_of(car).zip(old.start).filter(|(new, old)| new != old) {
        change.arguments.insert(count - 1, Argument::Shift(f64::from(start.0 - old.0)));
    }
    if change != Default::default() {
        settings.changes.of(run).arguments = change.arguments;
    }
    if let (Some(run), Some(motor), Some(old)) =
        (settings.last("MotorPosition"), car.behaviour.motor, old.behaviour.motor)
    {
        let (new, old) = (motor.absolute(&goal.building.floors).z, old.absolute(&draft.building.floors).z);
        if !is_close(new, old) {
            settings.changes.of(run).lengthen(1, new - old);
        }
    }
}

fn globals(goal: &Goal, draft: &Draft, changes: &mut Changes) {
    let (new, old) = (&goal.building.settings, &draft.building.settings);
    let mut settings = Settings {
        draft,
        changes,
        sections: vec![Section::Globals],
        anchors: &["CameraPosition", "Name", "Designer"],
    };
    if new.name != old.name {
        settings.set_text("Name", Some(new.name.clone()));
    }
    if let Some(start) = new.start.filter(|_| new.start != goal.before.settings.start) {
        let (eye, floor) = (start.eye.truncate(), goal.building.floors.floor_at(Metres(start.eye.z)));
        if old.start.is_none_or(|old| old.eye.truncate().distance(eye) > 1e-4) {
            settings.set_text("CameraPosition", Some(format!("{}, {}", feet(eye.x), feet(eye.y))));
        }
        settings.set_number("CameraFloor", f64::from(floor.0), 0.0);
        if old.start.is_none_or(|old| {
            !is_close(old.heading.0, start.heading.0.rem_euclid(360.0))
                || !is_close(old.pitch.0, start.pitch.0)
        }) {
            let turn = (90.0 - start.heading.0).rem_euclid(360.0);
            settings.set_text(
                "CameraRotation",
                Some(format!("{}, {}, 0", decimal(start.pitch.0), decimal(turn))),
            );
        }
    }
}
