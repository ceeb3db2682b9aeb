//! Deleting objects, and every reference to them.

use std::collections::BTreeSet;

use super::scope::{Scope, floors_of, require_unlocked, restrict, roots, split, wall_mut};
use super::stairs::follow_with_holes;
use crate::building::{Building, CarId, FloorSet, GroupId, Object, Placement, Renumbered, WellId};
use crate::edit::Refusal;
use crate::edit::landings::release_landings;

/// Deletes objects with all that they own, and any group that loses its last car. Deleting a group
/// leaves its cars. Floors are left alone.
pub fn delete(building: &mut Building, objects: &[Object], scope: Scope) -> Result<(), Refusal> {
    let objects = roots(building, objects);
    require_unlocked(building, &objects)?;
    let mut before = building.clone();
    split(&mut before, &objects, scope);
    let (mut wells, mut cars) = (BTreeSet::new(), BTreeSet::new());
    // Backwards, so that removing an opening leaves the indices of the rest as they were.
    for &object in objects.iter().rev() {
        match (object, floors_left(building, object, scope)) {
            (Object::Element(id), Some(left)) => match building.elements.get_mut(id) {
                Some(element) if matches!(element.on, Placement::Floors(_)) => restrict(element, left),
                _ => _ = building.elements.remove(id),
            },
            (Object::Element(id), None) => _ = building.elements.remove(id),
            (Object::Opening(id, index), left) => match (wall_mut(building, id), left) {
                (Some(wall), Some(left)) => wall.openings[index].floors = Some(left),
                (Some(wall), None) => _ = wall.openings.remove(index),
                (None, _) => {}
            },
            (Object::Well(id), _) => {
                wells.insert(id);
                cars.extend(building.cars_in(id).map(|(car, _)| car));
            }
            (Object::Car(id), _) => _ = cars.insert(id),
            (Object::Group(id), _) => disband(building, id),
            (Object::Floor(_), _) => {}
        }
    }
    follow_with_holes(building, &before, &objects);
    building.remove_unplaced_components();
    if !(wells.is_empty() && cars.is_empty()) {
        remove_owners(building, &wells, &cars);
    }
    Ok(())
}

/// The floors that keep an object when it is deleted from only some.
fn floors_left(building: &Building, object: Object, scope: Scope) -> Option<FloorSet> {
    let floors = floors_of(building, object);
    scope.part_of(&floors).map(|deleted| floors.difference(&deleted))
}

fn disband(building: &mut Building, group: GroupId) {
    let before = building.clone();
    building.groups.remove(group);
    building.remove_dangling_references(&before);
}

fn remove_owners(building: &mut Building, wells: &BTreeSet<WellId>, cars: &BTreeSet<CarId>) {
    release_landings(building, cars);
    let before = building.clone();
    building.wells.retain(|id, _| !wells.contains(&id));
    building.cars.retain(|id, _| !cars.contains(&id));
    for group in cars.iter().filter_map(|&car| before.cars.get(car)?.group) {
        if building.cars_of(group).next().is_none() {
            building.groups.remove(group);
        }
    }
    building.remove_dangling_references(&before);
    building.mark_outdated_lines(Renumbered::CarsOrWells);
}
