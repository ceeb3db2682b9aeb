//! Landing doors and doorways that no car comes to, and doors too tall for their landing.

use std::collections::BTreeMap;

use crate::building::{
    Building, Car, CarId, Element, ElementId, Filling, FloorSet, Leaf, Object, Owner, Placement, Shape, Wall,
    WellId, WellKind,
};
use crate::checks::findings::{Findings, fix_car, fix_element};
use crate::checks::problem::{Fix, Severity};
use crate::edit::gone;
use crate::units::Metres;

/// How far from a landing door an opening is still its doorway, in metres.
const REACH: f64 = 1.0;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let mut cars = BTreeMap::<WellId, Vec<&Car>>::new();
    for (id, car) in building.cars.iter() {
        cars.entry(car.shaft).or_default().push(car);
        low_landings(building, id, car, findings);
    }
    for (id, element) in building.elements.iter() {
        match (&element.shape, element.owner) {
            (Shape::Leaf(leaf), owner) if !owner.travels() => {
                door_without_car(building, id, element, leaf, findings)
            }
            (Shape::Wall(wall), Owner::Well(well))
                if building.wells.get(well).is_some_and(|it| it.kind == WellKind::Shaft) =>
            {
                doorways_without_car(id, element, wall, cars.get(&well).map_or(&[], Vec::as_slice), findings)
            }
            _ => {}
        }
    }
    for (id, _) in
        building.wells.iter().filter(|(id, well)| well.kind == WellKind::Shaft && !cars.contains_key(id))
    {
        findings.flaw("empty-shaft", Severity::Note, Object::Well(id), "has no car");
    }
}

fn door_without_car(
    building: &Building,
    id: ElementId,
    element: &Element,
    leaf: &Leaf,
    findings: &mut Findings,
) {
    let served = || {
        let Owner::Landing(car, deck) = element.owner else { return None };
        Some(building.cars.get(car)?.decks.get(deck)?.doors.get(leaf.door)?.serves.clone())
    };
    let (on, served) = (element.on.floors(), served().unwrap_or_default());
    let unserved = on.difference(&served);
    if unserved.is_empty() {
        return;
    }
    let predicate = format!("is on {}, where no car opens it", findings.floors(&unserved));
    let problem = findings.flaw("door-without-car", Severity::Warning, Object::Element(id), &predicate);
    problem.floor = unserved.first();
    let left = on.intersection(&served);
    problem.fix = Some(Fix::new("Remove the door there", move |building| {
        match building.elements.get_mut(id).ok_or_else(gone)? {
            element if !left.is_empty() => element.on = Placement::Floors(left.clone()),
            _ => _ = building.elements.remove(id),
        }
        Ok(())
    }));
}

/// A door in a shaft's wall may be for its pit or its machines, but an open hole is a drop.
fn doorways_without_car(
    id: ElementId,
    element: &Element,
    wall: &Wall,
    cars: &[&Car],
    findings: &mut Findings,
) {
    for (index, opening) in wall.openings.iter().enumerate() {
        let is_walkable = opening.sill.0.abs() < 0.3 && opening.height.0 > 1.8 && opening.width.0 > 0.6;
        if opening.filling != Filling::Nothing || !is_walkable || wall.faces.0.is_empty() {
            continue;
        }
        let middle = wall.point_at(opening.at);
        let doors =
            cars.iter().flat_map(|car| car.doors().map(move |door| (car.offset + car.doorway(door), door)));
        let near = doors.filter(|(at, _)| at.distance(middle) < REACH + opening.width.0 / 2.0);
        let present = opening.floors_in(&element.on);
        let unserved = present.difference(&near.map(|(_, door)| &door.serves).collect());
        if unserved.is_empty() {
            continue;
        }
        let predicate =
            format!("leads into a shaft on {}, where no car stops at it", findings.floors(&unserved));
        let problem =
            findings.flaw("doorway-without-car", Severity::Warning, Object::Opening(id, index), &predicate);
        problem.floor = unserved.first();
        let (old, left) = (opening.clone(), present.difference(&unserved));
        problem.fix = fix_element("Close the doorway", id, move |element| {
            let Shape::Wall(wall) = &mut element.shape else { return };
            // An earlier step may have removed an opening, and so moved this one in the list.
            let Some(index) = wall.openings.iter().position(|it| *it == old) else { return };
            if left.is_empty() {
                wall.openings.remove(index);
            } else {
                wall.openings[index].floors = Some(left.clone());
            }
        });
    }
}

fn low_landings(building: &Building, id: CarId, car: &Car, findings: &mut Findings) {
    /// A fix does not make a door lower than this.
    const LOWEST_DOOR: Metres = Metres(1.9);
    if car.source.is_some() {
        return;
    }
    let (mut floors, mut lowest) = (FloorSet::default(), car.cab_height);
    for door in car.doors() {
        for (floor, ceiling) in door.serves.iter().map(|floor| (floor, building.floors.datums(floor).ceiling))
        {
            if door.height > ceiling {
                floors.insert(floor);
                lowest = lowest.min(ceiling);
            }
        }
    }
    let predicate = match floors.is_empty() {
        false => format!("has a door that is taller than the ceiling of {}", findings.floors(&floors)),
        true if car.doors().any(|door| door.height > car.cab_height) => {
            "has a door that is taller than its cab".into()
        }
        true => return,
    };
    let problem = findings.flaw("door-too-tall", Severity::Warning, Object::Car(id), &predicate);
    problem.floor = floors.first().or(problem.floor);
    if lowest >= LOWEST_DOOR && car.custom.is_empty() {
        problem.fix = fix_car("Lower the doors", id, move |car| {
            car.doors_mut().for_each(|door| door.height = door.height.min(lowest))
        });
    }
}
