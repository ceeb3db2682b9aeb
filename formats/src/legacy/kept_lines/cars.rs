//! The settings of cars, their decks and doors, and their groups.

use hoistway_sim::building::behaviour::{FloorPoint, GroupBehaviour, Sounds};
use hoistway_sim::building::{Building, Car, Deck, Stack, limits};
use hoistway_sim::glam::DVec3;
use hoistway_sim::units::{Acceleration, Jerk, Seconds, Speed, tidy};

use super::line::{Line, length, material_named, point, set, sound_file};
use super::take_understood;
use crate::legacy::script::math::calc;
use crate::legacy::vocabulary::{
    ARRIVAL_NOTICES, CAB_SOUNDS, CAR_FLAGS, DECK_FLAGS, DOOR_SOUNDS, MACHINE_SOUNDS, Words, meaning_of,
};

pub(super) fn read(building: &mut Building) {
    let old = building.clone();
    building.cars.update_all(|_, car| {
        let mut kept = std::mem::take(&mut car.kept);
        take_understood(&mut kept, |line| {
            // A deck's settings are valid in the elevator's own section too, for its first deck.
            read_car_line(car, &old, line)
                .or_else(|| read_deck_line(car.decks.first_mut()?, &old.floors, line))
        });
        car.kept = kept;
        for deck in &mut car.decks {
            let mut kept = std::mem::take(&mut deck.kept);
            take_understood(&mut kept, |line| read_deck_line(deck, &old.floors, line));
            deck.kept = kept;
        }
    });
    building.groups.update_all(|_, group| {
        take_understood(&mut group.kept, |line| read_group_line(&mut group.behaviour, line));
    });
}

fn read_car_line(car: &mut Car, building: &Building, line: Line) -> Option<()> {
    let (behaviour, floors) = (&mut car.behaviour, &building.floors);
    if let Some(flag) = line.among(CAR_FLAGS) {
        behaviour.flags.insert(flag, line.flag()?);
        return Some(());
    }
    // A script gives these as shares of another limit.
    let share_of =
        |limit: f64| Some(tidy(line.number()? * limit)).filter(|it| (1e-6..=limits::NUMBER).contains(it));
    match line.command().as_str() {
        "type" => set(&mut behaviour.kind, line.value()?.to_owned()),
        "id" => set(&mut behaviour.designation, calc(line.value()?).ok()?.into_owned()),
        "downspeed" => set(&mut behaviour.down_speed, Some(Speed(line.length()?.0))),
        "deceleration" => set(&mut behaviour.deceleration, Some(Acceleration(share_of(car.speed.0)?))),
        "deceljerk" => {
            let jerk = share_of(behaviour.deceleration.unwrap_or(car.acceleration).0)?;
            set(&mut behaviour.braking_jerk, Some(Jerk(jerk)))
        }
        "levelingspeed" => set(&mut behaviour.levelling_speed, Some(Speed(line.length()?.0))),
        "levelingoffset" => set(&mut behaviour.levelling_distance, Some(line.length()?)),
        "levelingopen" => set(&mut behaviour.early_opening, Some(line.length()?)),
        "arrivaldelay" => set(&mut behaviour.arrival_delay, Some(Seconds(line.number()?))),
        "notifyearly" => set(&mut behaviour.arrival_notice, meaning_of(ARRIVAL_NOTICES, line.value()?)?),
        "alternaterecallfloor" => set(&mut behaviour.alternate_recall, Some(line.floor(floors)?)),
        "acpfloor" => set(&mut behaviour.anti_crime_floor, Some(line.floor(floors)?)),
        "floorskiptext" => set(&mut behaviour.skip_text, line.value()?.to_owned()),
        "motorposition" => {
            // The origin stands for the usual place, at the top of the shaft.
            let position = Some(point(&line.values(3)?)?).filter(|position| *position != DVec3::ZERO);
            set(&mut behaviour.motor, position.and_then(|position| FloorPoint::of(position, floors)))
        }
        "ropeposition" => set(&mut behaviour.rope_anchor, Some(point(&line.values(3)?)?)),
        "ropeoffset" => set(&mut behaviour.rope_offset, Some(line.length()?)),
        "ropetexture" => set(&mut behaviour.rope_material, Some(material_named(building, line.value()?)?)),
        "createcounterweight" => {
            // Its other arguments have become the counterweight's elements.
            let arguments = line.arguments(&[8])?;
            arguments.skip(7);
            set(&mut behaviour.weights_height, length(&arguments)?)
        }
        _ => read_sound(&mut behaviour.sounds, MACHINE_SOUNDS, line),
    }
}

fn read_deck_line(deck: &mut Deck, floors: &Stack, line: Line) -> Option<()> {
    let behaviour = &mut deck.behaviour;
    if let Some(flag) = line.among(DECK_FLAGS) {
        behaviour.flags.insert(flag, line.flag()?);
        return Some(());
    }
    if line.command() == "displayfloors" {
        behaviour.display_floors = behaviour.display_floors.union(&line.floors(floors)?);
        return Some(());
    }
    read_sound(&mut behaviour.sounds, CAB_SOUNDS, line).or_else(|| {
        // The oldest scripts have one door, and do not number it.
        let door =
            &mut deck.doors.get_mut(usize::try_from(line.subject()?).ok()?.saturating_sub(1))?.behaviour;
        match line.command().as_str() {
            "quickclose" => set(&mut door.quick_close, Some(Seconds(line.number()? / 1000.0))),
            "nudgetimer" => set(&mut door.nudge_after, Some(Seconds(line.number()?))),
            _ => read_sound(&mut door.sounds, DOOR_SOUNDS, line),
        }
    })
}

fn read_sound<Kind: Copy + Ord>(sounds: &mut Sounds<Kind>, words: Words<&[Kind]>, line: Line) -> Option<()> {
    let (kinds, file) = (line.among(words)?, sound_file(line.value()?));
    sounds.extend(kinds.iter().map(|kind| (*kind, file.clone())));
    Some(())
}

fn read_group_line(behaviour: &mut GroupBehaviour, line: Line) -> Option<()> {
    match line.command().as_str() {
        "hybrid" => set(&mut behaviour.hybrid, line.flag()?),
        "reprocess" => set(&mut behaviour.reassigns, line.flag()?),
        "range" => set(&mut behaviour.range, Some(line.number()? as u32)),
        "maxpassengers" => set(&mut behaviour.most_passengers, Some(line.number()? as u32)),
        _ => None,
    }
}
