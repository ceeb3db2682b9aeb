//! Wells that overlap, and cars that do not fit their shafts.

use glam::DVec2;

use super::findings::{Findings, fix_well};
use super::problem::{Fix, Severity};
use crate::building::{Building, Car, CarId, FloorSet, Level, Object, Well, WellKind};
use crate::edit::elements::seat_car;
use crate::edit::gone;
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// Less than this is rounding, or a script's habit of letting neighbours share a wall.
const SLACK: f64 = 0.02;
/// The widest gap between a landing door and its shaft's wall that a sill can bridge.
const WIDEST_GAP: f64 = 0.3;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    overlaps(building, findings);
    for (id, car) in building.cars.iter() {
        let Some(shaft) = building.wells.get(car.shaft) else { continue };
        if shaft.kind != WellKind::Shaft {
            findings.flaw("car-in-stairwell", Severity::Error, Object::Car(id), "runs in a stairwell");
        }
        car_in_plan(id, car, shaft, findings);
        doors_on_round_sides(id, car, shaft, findings);
        car_in_height(building, id, car, shaft, findings);
        let touches = |other: &Car| {
            ((other.offset - car.offset).abs() + SLACK).cmplt((other.size + car.size) / 2.0).all()
        };
        let shares_floors = |other: &Car| {
            let (own, theirs) = (car.serves(), other.serves());
            own.first() <= theirs.last() && theirs.first() <= own.last()
        };
        let mut earlier = building.cars_in(car.shaft).take_while(|(other, _)| *other < id);
        if let Some((other, _)) = earlier.find(|(_, other)| touches(other) && shares_floors(other)) {
            let predicate = format!("would hit {}", findings.name(Object::Car(other)));
            findings
                .flaw("cars-collide", Severity::Error, Object::Car(id), &predicate)
                .objects
                .push(Object::Car(other));
        }
    }
}

fn overlaps(building: &Building, findings: &mut Findings) {
    let mut wells: Vec<_> = building
        .wells
        .iter()
        .filter_map(|(id, well)| {
            let inside =
                Well { size: (well.size - 2.0 * SLACK).max(DVec2::ZERO), ..well.clone() }.footprint();
            Some((id, well, polygon::bounds(inside.iter().copied())?, [Region::of(&inside)]))
        })
        .collect();
    wells.sort_by(|one, other| one.2.0.x.total_cmp(&other.2.0.x));
    for (index, (id, well, (low, high), inside)) in wells.iter().enumerate() {
        let mut near = wells[index + 1..].iter().take_while(|(_, _, (other_low, _), _)| other_low.x < high.x);
        let clash = near.find(|(_, other, (other_low, other_high), other_inside)| {
            (other_low.y < high.y && low.y < other_high.y)
                && (other.bottom <= well.top && well.bottom <= other.top)
                && !polygon::intersection(inside, other_inside).is_empty()
        });
        if let Some((other_id, other, ..)) = clash {
            let shared = FloorSet::range(well.bottom.max(other.bottom), well.top.min(other.top));
            let predicate = format!(
                "overlaps {} on {}",
                findings.name(Object::Well(*other_id)),
                findings.floors(&shared)
            );
            let problem = findings.flaw("wells-overlap", Severity::Error, Object::Well(*id), &predicate);
            problem.objects.push(Object::Well(*other_id));
            problem.floor = shared.first();
        }
    }
}

fn car_in_plan(id: CarId, car: &Car, shaft: &Well, findings: &mut Findings) {
    let shaft_name = findings.name(Object::Well(car.shaft));
    let seat = move |building: &mut Building| {
        seat_car(building, id);
        Ok(())
    };
    if (car.size - SLACK).cmpgt(shaft.size).any() {
        let needed = Car::shaft_size_for(car.size);
        let problem = findings.flaw(
            "car-too-big",
            Severity::Error,
            Object::Car(id),
            &format!("is too big for {shaft_name}"),
        );
        problem.fix = Some(Fix::new("Enlarge the shaft", move |building| {
            let shaft = building.cars.get(id).ok_or_else(gone)?.shaft;
            let well = building.wells.get_mut(shaft).ok_or_else(gone)?;
            well.size = well.size.max(needed);
            seat(building)
        }));
    } else if (car.offset.abs() + car.size / 2.0 - SLACK).cmpgt(shaft.size / 2.0).any() {
        let problem = findings.flaw(
            "car-outside",
            Severity::Error,
            Object::Car(id),
            &format!("sticks out of {shaft_name}"),
        );
        problem.fix = Some(Fix::new("Move the car into place", seat));
    } else if shaft.enclosed {
        let mut doors = car.doors().filter(|door| !door.serves.is_empty());
        let gap = |outward: DVec2, doorway: DVec2| {
            shaft.size.dot(outward).abs() / 2.0 - (car.offset + doorway).dot(outward)
        };
        if let Some(door) = doors.find(|door| gap(door.side.outward(), car.doorway(door)) > WIDEST_GAP) {
            let predicate = format!(
                "has a {} door that does not reach the wall of {shaft_name}",
                door.side.label().to_lowercase()
            );
            let problem = findings.flaw("door-short", Severity::Error, Object::Car(id), &predicate);
            problem.fix = Some(Fix::new("Move the car into place", seat));
        }
    }
}

fn doors_on_round_sides(id: CarId, car: &Car, shaft: &Well, findings: &mut Findings) {
    let mut sides = car.doors().filter(|door| !door.serves.is_empty()).map(|door| door.side);
    let Some(side) = sides.find(|side| shaft.round.contains(side)) else { return };
    let (well, name) = (car.shaft, findings.name(Object::Well(car.shaft)));
    let predicate = format!("has a {} door on a round side of {name}", side.label().to_lowercase());
    let problem = findings.flaw("door-on-round-side", Severity::Error, Object::Car(id), &predicate);
    problem.fix = Some(Fix::new("Flatten that side", move |building| {
        building.wells.get_mut(well).ok_or_else(gone)?.round.retain(|round| *round != side);
        Ok(())
    }));
}

fn car_in_height(building: &Building, id: CarId, car: &Car, shaft: &Well, findings: &mut Findings) {
    let positions = car.positions();
    let Some((lowest, highest)) = positions.first().zip(positions.last()) else { return };
    let top_deck = car.decks.iter().map(|deck| deck.floors_up).max().unwrap_or(0);
    let (bottom, top) = (building.floors.nearest(lowest), building.floors.nearest(highest.offset(top_deck)));

    let outside = FloorSet::range(bottom, top).difference(&shaft.floors());
    if !outside.is_empty() {
        let predicate = format!(
            "travels to {}, outside {}",
            findings.floors(&outside),
            findings.name(Object::Well(car.shaft))
        );
        let problem = findings.flaw("stop-outside", Severity::Error, Object::Car(id), &predicate);
        problem.floor = outside.first();
        problem.fix = fix_well("Extend the shaft", car.shaft, move |well| {
            (well.bottom, well.top) = (well.bottom.min(bottom), well.top.max(top));
        });
        return;
    }

    let roof = building.floors.elevation(top) + car.cab_height;
    if shaft.enclosed && roof > shaft.extent(&building.floors).1 {
        let predicate = format!("hits the top of {}", findings.name(Object::Well(car.shaft)));
        let head = Level::Floor((roof + Metres(1.0) - building.floors.elevation(shaft.top)).tidy());
        let problem = findings.flaw("no-headroom", Severity::Error, Object::Car(id), &predicate);
        problem.floor = Some(top);
        problem.fix = fix_well("Raise the shaft's top", car.shaft, move |well| well.head = head);
    }
}
