//! Cars with an unusable drive, doors, stops, buttons or home floors.

mod buttons;
mod landings;

use super::findings::{Findings, fix_car};
use super::problem::{Fix, Severity};
use crate::building::{Building, Car, CarId, DoorTimings, FloorNumber, FloorSet, Object};
use crate::edit::elements::fit_shaft_ends;
use crate::edit::gone;
use crate::elevator::Drive;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    buttons::check(building, findings);
    landings::check(building, findings);
    for (id, car) in building.cars.iter() {
        performance(id, car, findings);
        stops(building, id, car, findings);
        home_floors(id, car, findings);
        for door in car.doors() {
            if door.offset.0.abs() + door.width.0 / 2.0 > car.size.dot(door.side.along()).abs() / 2.0 + 0.02 {
                findings.flaw(
                    "door-too-wide",
                    Severity::Warning,
                    Object::Car(id),
                    "has a door that is wider than its cab",
                );
                break;
            }
        }
    }
}

fn performance(id: CarId, car: &Car, findings: &mut Findings) {
    let usual = Car::new(String::new(), car.shaft, Vec::new());
    let drive = [
        ("speed", car.speed.0),
        ("speed down", car.speed_down().0),
        ("acceleration", car.acceleration.0),
        ("jerk", car.jerk.0),
    ];
    if let Some((what, value)) = drive.into_iter().find(|(_, value)| *value < Drive::LEAST) {
        let (speed, acceleration, jerk) = (usual.speed, usual.acceleration, usual.jerk);
        let problem =
            findings.invalid("no-drive", Object::Car(id), &format!("cannot move: its {what} is {value}"));
        problem.fix = Some(Fix::new("Use a typical drive", move |building| {
            let car = building.cars.get_mut(id).ok_or_else(gone)?;
            for (value, usual) in [
                (&mut car.speed.0, speed.0),
                (&mut car.acceleration.0, acceleration.0),
                (&mut car.jerk.0, jerk.0),
            ] {
                if *value < Drive::LEAST {
                    *value = usual;
                }
            }
            car.behaviour.down_speed.take_if(|speed| speed.0 < Drive::LEAST);
            // A new speed may need a deeper pit. A script's shaft stays as its author drew it.
            let shaft = car.source.is_none().then_some(car.shaft);
            shaft.map_or(Ok(()), |shaft| fit_shaft_ends(building, shaft))
        }));
    }
    if car.capacity == 0 {
        let problem = findings.invalid("no-capacity", Object::Car(id), "has room for nobody");
        problem.fix = fix_car("Use a typical capacity", id, move |car| car.capacity = usual.capacity);
    }
    let times = |timings: DoorTimings| {
        [timings.open, timings.close, timings.dwell, timings.close_delay, timings.transfer]
    };
    let of_doors = car.doors().flat_map(|door| times(door.timings));
    if of_doors.chain([car.start_delay]).any(|time| time.0 < 0.0) {
        findings.invalid("negative-time", Object::Car(id), "has a door time or a delay that is negative");
    }
}

/// The floors that a car goes to by itself must be among its stops.
fn home_floors(id: CarId, car: &Car, findings: &mut Findings) {
    type Home = fn(&mut Car) -> &mut Option<FloorNumber>;
    let homes: [(&str, &str, Option<FloorNumber>, Home); 3] = [
        ("start-unserved", "starts at", car.start, |car| &mut car.start),
        ("parking-unserved", "parks at", car.parking, |car| &mut car.parking),
        ("recall-unserved", "is recalled to", car.recall, |car| &mut car.recall),
    ];
    let (positions, served) = (car.positions(), car.serves());
    for (kind, verb, floor, home) in homes {
        let Some(floor) = floor.filter(|floor| !positions.contains(*floor) && !served.contains(*floor))
        else {
            continue;
        };
        let predicate =
            format!("{verb} {}, where it does not stop", findings.floors(&FloorSet::single(floor)));
        let nearest = positions.iter().min_by_key(|stop| stop.0.abs_diff(floor.0));
        let problem = findings.flaw(kind, Severity::Warning, Object::Car(id), &predicate);
        problem.floor = Some(floor);
        problem.fix = fix_car("Use its nearest stop", id, move |car| *home(car) = nearest);
    }
}

fn stops(building: &Building, id: CarId, car: &Car, findings: &mut Findings) {
    let positions = car.positions();
    if positions.len() < 2 {
        let problem =
            findings.flaw("too-few-stops", Severity::Warning, Object::Car(id), "has fewer than two stops");
        let shaft =
            building.wells.get(car.shaft).map(|shaft| shaft.floors()).filter(|floors| floors.len() >= 2);
        if let (Some(floors), [deck]) = (shaft, car.decks.as_slice())
            && !deck.doors.is_empty()
        {
            problem.fix = fix_car("Serve every floor of the shaft", id, move |car| {
                car.doors_mut().take(1).for_each(|door| door.serves = floors.clone());
            });
        }
    }

    // The decks are fixed to one frame, so each pair of floors that they stop at must be alike.
    for deck in car.decks.iter().filter(|deck| deck.floors_up != 0) {
        let (floors, served) = (&building.floors, deck.serves());
        let both =
            served.iter().filter(|floor| car.decks[0].serves().contains(floor.offset(-deck.floors_up)));
        let spacings: Vec<_> = both
            .map(|floor| (floor, floors.elevation(floor) - floors.elevation(floor.offset(-deck.floors_up))))
            .collect();
        let Some(&(_, first)) = spacings.first() else { continue };
        if let Some(&(floor, spacing)) =
            spacings.iter().find(|(_, spacing)| (*spacing - first).abs().0 > deck.adjustment.0 + 0.05)
        {
            let predicate = format!(
                "needs its decks {:.2} m apart at floor {}, but {:.2} m apart lower down",
                spacing.0,
                floors.label(floor),
                first.0
            );
            findings.flaw("deck-spacing", Severity::Warning, Object::Car(id), &predicate).floor = Some(floor);
        }
    }
}
