//! Whether an edit touches one floor, a range, or every floor that shares an element.

use crate::building::{
    Building, Car, Element, ElementId, FloorNumber, FloorSet, Layer, Object, Owner, Placement, Shape, Wall,
};
use crate::edit::Refusal;
use crate::geometry::polygon;

/// The floors that an edit touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Every floor that shares the element.
    #[default]
    AllFloors,
    /// Only this floor: an element that repeats is split first.
    ThisFloor(FloorNumber),
    /// Only the floors from the first to the second: an element that repeats beyond them is split first.
    Range(FloorNumber, FloorNumber),
}

impl Scope {
    /// The floors that it keeps an edit to, if it does.
    pub fn floors(self) -> Option<FloorSet> {
        match self {
            Self::AllFloors => None,
            Self::ThisFloor(floor) => Some(FloorSet::single(floor)),
            Self::Range(one, other) => Some(FloorSet::range(one.min(other), one.max(other))),
        }
    }

    /// Those of an object's floors that an edit touches, if that is some of them but not all.
    pub(in crate::edit) fn part_of(self, floors: &FloorSet) -> Option<FloorSet> {
        self.floors().map(|own| own.intersection(floors)).filter(|part| !part.is_empty() && part != floors)
    }

    /// Whether an element follows a change to a neighbour that stands on these floors.
    pub(super) fn lets_follow(self, element: &Element, leader: &FloorSet) -> bool {
        match self.floors() {
            None => element.on.floors().difference(leader).is_empty(),
            Some(own) => {
                let touched = own.intersection(&element.on.floors());
                !touched.is_empty() && touched.difference(leader).is_empty()
            }
        }
    }
}

/// The floors that an object stands on, passes or serves.
pub fn floors_of(building: &Building, object: Object) -> FloorSet {
    let floors = match object {
        Object::Floor(floor) => Some(FloorSet::single(floor)),
        Object::Element(id) => building.elements.get(id).map(|element| element.on.floors()),
        Object::Opening(id, index) => wall_of(building, id)
            .and_then(|(element, wall)| Some(wall.openings.get(index)?.floors_in(&element.on))),
        Object::Well(id) => building.wells.get(id).map(|well| well.floors()),
        Object::Car(id) => building.cars.get(id).map(Car::serves),
        Object::Group(id) => Some(building.cars_of(id).map(|(_, car)| car.serves()).collect()),
    };
    floors.unwrap_or_default()
}

/// The floors like this one, on which a new element goes: those that share its largest slab, or,
/// while it has none, the unbroken run of bare floors round it on the same side of the ground.
pub fn typical_floors(building: &Building, floor: FloorNumber) -> FloorSet {
    let slabs = building.elements.values().filter_map(|element| match (&element.on, &element.shape) {
        (Placement::Floors(floors), Shape::Slab(slab))
            if element.owner == Owner::Building
                && element.layer == Layer::Interior
                && !element.is_suspended_ceiling() =>
        {
            Some((floors, slab))
        }
        _ => None,
    });
    let here = slabs.clone().filter(|(floors, _)| floors.contains(floor));
    let sized = here.map(|(floors, slab)| (floors, polygon::area(&slab.outline)));
    if let Some((floors, _)) = sized.max_by(|a, b| a.1.total_cmp(&b.1)) {
        return floors.clone();
    }
    let built: FloorSet = slabs.map(|(floors, _)| floors).collect();
    let same_side = |other: &FloorNumber| (other.0 < 0) == (floor.0 < 0);
    let bare: FloorSet = building.floors.all().difference(&built).iter().filter(same_side).collect();
    let run = bare.runs().iter().find(|(bottom, top)| (*bottom..=*top).contains(&floor));
    run.map(|&(bottom, top)| FloorSet::range(bottom, top)).unwrap_or_default()
}

/// Makes these elements and openings stand on no floor outside the scope. They
/// keep their ids, and new ones take the other floors.
pub fn split(building: &mut Building, objects: &[Object], scope: Scope) {
    for &object in objects {
        let floors = floors_of(building, object);
        let Some(here) = scope.part_of(&floors) else { continue };
        let others = floors.difference(&here);
        match object {
            Object::Element(id) => split_element(building, id, here, others),
            Object::Opening(id, index) if !objects.contains(&Object::Element(id)) => {
                if let Some(wall) = wall_mut(building, id) {
                    let mut rest = wall.openings[index].clone();
                    rest.floors = Some(others);
                    wall.openings[index].floors = Some(here);
                    wall.openings.push(rest);
                }
            }
            _ => {}
        }
    }
}

fn split_element(building: &mut Building, id: ElementId, here: FloorSet, others: FloorSet) {
    let Some(element) = building.elements.get(id) else { return };
    if matches!(element.on, Placement::Floors(_)) {
        let (mut this, mut rest) = (element.clone(), element.clone());
        restrict(&mut this, here);
        restrict(&mut rest, others);
        building.elements.insert(id, this);
        building.elements.add(rest);
    }
}

/// Puts an element on some of its floors, with the openings that are there.
pub(in crate::edit) fn restrict(element: &mut Element, floors: FloorSet) {
    if let Shape::Wall(wall) = &mut element.shape {
        wall.openings.retain_mut(|opening| {
            let left = opening.floors.take().map(|own| own.intersection(&floors));
            let stays = left.as_ref().is_none_or(|left| !left.is_empty());
            opening.floors = left.filter(|left| *left != floors);
            stays
        });
    }
    element.on = Placement::Floors(floors);
}

pub(super) fn wall_of(building: &Building, id: ElementId) -> Option<(&Element, &Wall)> {
    let element = building.elements.get(id)?;
    let Shape::Wall(wall) = &element.shape else { return None };
    Some((element, wall))
}

pub(super) fn wall_mut(building: &mut Building, id: ElementId) -> Option<&mut Wall> {
    let Shape::Wall(wall) = &mut building.elements.get_mut(id)?.shape else { return None };
    Some(wall)
}

/// The objects that do not already go wherever another of them goes, in order and once each.
pub(in crate::edit) fn roots(building: &Building, objects: &[Object]) -> Vec<Object> {
    let mut all: Vec<_> = objects.iter().copied().filter(|&object| building.contains(object)).collect();
    all.sort_unstable();
    all.dedup();
    let carried = |object: Object| {
        let mut owners = std::iter::successors(holder(building, object), |&owner| holder(building, owner));
        owners.any(|owner| all.binary_search(&owner).is_ok())
    };
    all.iter().copied().filter(|&object| !carried(object)).collect()
}

/// What an object moves with.
pub(super) fn holder(building: &Building, object: Object) -> Option<Object> {
    match object {
        Object::Opening(id, _) => Some(Object::Element(id)),
        Object::Car(id) => building.cars.get(id).map(|car| Object::Well(car.shaft)),
        Object::Element(id) => building.elements.get(id)?.owner.object(),
        Object::Floor(_) | Object::Well(_) | Object::Group(_) => None,
    }
}

pub(in crate::edit) fn require_unlocked(building: &Building, objects: &[Object]) -> Result<(), Refusal> {
    let locked = |object: &&Object| match **object {
        Object::Element(id) | Object::Opening(id, _) => building.elements.get(id).is_some_and(|it| it.locked),
        Object::Well(id) => building.wells.get(id).is_some_and(|well| well.locked),
        Object::Car(id) => building.cars.get(id).is_some_and(|car| car.locked),
        Object::Floor(_) | Object::Group(_) => false,
    };
    match objects.iter().find(locked) {
        Some(&object) => Err(Refusal::new(format!("{} is locked", building.name_of(object)))),
        None => Ok(()),
    }
}
