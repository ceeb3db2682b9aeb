//! Which floors cars serve, and how far their shafts run.

use super::Refusal;
use super::elements::require_unlocked;
use super::label_pictures::supply_label_pictures;
use super::landings::{follow_doorways, follow_ends};
use crate::building::{
    Building, Car, CarId, ElementId, FloorNumber, FloorSet, Object, Owner, Placement, Role, Shape, WellId,
};
use crate::edit::gone;

/// One door set of a car, by its indices in [`Car::decks`] and in that deck's doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DoorSetId {
    /// The car.
    pub car: CarId,
    /// The deck.
    pub deck: usize,
    /// The door set.
    pub door: usize,
}

/// The former name of [`DoorSetId`].
pub use DoorSetId as Doorway;

/// Adds these floors to a car's stops, as far as its shaft passes them, or removes them.
///
/// A new stop uses the door of the nearest existing one, on the deck that suits it.
pub fn set_served(
    building: &mut Building,
    id: CarId,
    floors: &FloorSet,
    served: bool,
) -> Result<(), Refusal> {
    let mut car = unlocked_car(building, id)?.clone();
    if served {
        for floor in within_shaft(building, &car, floors)?.difference(&car.serves()).iter() {
            let (deck, door) = best_door(building, &car, floor)
                .ok_or_else(|| Refusal::new(format!("{} has no door that can reach that floor", car.name)))?;
            car.decks[deck].doors[door].serves.insert(floor);
        }
    } else {
        for door in car.doors_mut() {
            door.serves = door.serves.difference(floors);
        }
    }
    replace_stops(building, id, car);
    Ok(())
}

/// As [`set_served`], for one door set.
pub fn set_door_served(
    building: &mut Building,
    at: DoorSetId,
    floors: &FloorSet,
    served: bool,
) -> Result<(), Refusal> {
    let mut car = unlocked_car(building, at.car)?.clone();
    let floors = if served { within_shaft(building, &car, floors)? } else { floors.clone() };
    let door = car.decks.get_mut(at.deck).and_then(|deck| deck.doors.get_mut(at.door)).ok_or_else(gone)?;
    door.serves = if served { door.serves.union(&floors) } else { door.serves.difference(&floors) };
    replace_stops(building, at.car, car);
    Ok(())
}

/// Moves the ends of a shaft or stairwell. Stops outside it go, and a car that served an old end serves
/// the floors added there.
pub fn set_span(
    building: &mut Building,
    id: WellId,
    bottom: FloorNumber,
    top: FloorNumber,
) -> Result<(), Refusal> {
    let old = building.wells.get(id).ok_or_else(gone)?.clone();
    require_unlocked(building, &[Object::Well(id)])?;
    if !(building.floors.contains(bottom) && building.floors.contains(top)) {
        return Err(Refusal::new("It must run between floors that exist"));
    }
    if top < bottom {
        return Err(Refusal::new("Its top cannot be below its bottom"));
    }
    let span = FloorSet::range(bottom, top);
    let added = [
        (old.bottom, FloorSet::range(bottom, old.bottom.offset(-1)).intersection(&span)),
        (old.top, FloorSet::range(old.top.offset(1), top).intersection(&span)),
    ];
    if let Some(well) = building.wells.get_mut(id) {
        (well.bottom, well.top) = (bottom, top);
    }
    stretch_well_parts(building, id, (old.bottom, old.top), (bottom, top));

    for car_id in building.cars_in(id).map(|(car_id, _)| car_id).collect::<Vec<_>>() {
        let mut car = building.cars.get(car_id).ok_or_else(gone)?.clone();
        let served = car.serves();
        for floor in
            added.iter().filter(|(end, _)| served.contains(*end)).flat_map(|(_, floors)| floors.iter())
        {
            if let Some((deck, door)) = best_door(building, &car, floor) {
                car.decks[deck].doors[door].serves.insert(floor);
            }
        }
        for door in car.doors_mut() {
            door.serves = door.serves.intersection(&span);
        }
        replace_stops(building, car_id, car);
    }
    Ok(())
}

fn unlocked_car(building: &Building, id: CarId) -> Result<&Car, Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?;
    require_unlocked(building, &[Object::Car(id)]).map(|()| car)
}

fn within_shaft(building: &Building, car: &Car, floors: &FloorSet) -> Result<FloorSet, Refusal> {
    let inside = building.wells.get(car.shaft).ok_or_else(gone)?.floors().intersection(floors);
    if inside.is_empty() && !floors.is_empty() {
        let shaft = building.name_of(Object::Well(car.shaft));
        return Err(Refusal::new(format!("{shaft} does not reach that floor. Lengthen it first")));
    }
    Ok(inside)
}

/// The deck and door to serve a floor with. Decks keep in step, each taking every other floor, and
/// none may leave the shaft.
fn best_door(building: &Building, car: &Car, floor: FloorNumber) -> Option<(usize, usize)> {
    let shaft = building.wells.get(car.shaft)?.floors();
    let stride = car.decks.len() as i32;
    let reference = if stride > 1 { nearest(&car.positions(), floor).or(shaft.first())? } else { floor };
    let doors = car.decks.iter().enumerate().flat_map(|(index, deck)| {
        let position = floor.offset(-deck.floors_up);
        let sticks_out = !car.decks.iter().all(|other| shaft.contains(position.offset(other.floors_up)));
        let out_of_step = (position.0 - reference.0).rem_euclid(stride) != 0;
        deck.doors.iter().enumerate().map(move |(door, set)| {
            let distance = nearest(&set.serves, floor).map_or(u32::MAX, |stop| stop.0.abs_diff(floor.0));
            ((sticks_out, out_of_step, distance), (index, door))
        })
    });
    doors.min().map(|(_, door)| door)
}

fn nearest(floors: &FloorSet, to: FloorNumber) -> Option<FloorNumber> {
    floors
        .runs()
        .iter()
        .map(|&(bottom, top)| to.clamp(bottom, top))
        .min_by_key(|floor| floor.0.abs_diff(to.0))
}

/// Stores a car whose stops have changed, and updates its home floors, landings and button pictures.
fn replace_stops(building: &mut Building, id: CarId, mut car: Car) {
    let Some(old) = building.cars.get(id).filter(|old| **old != car).cloned() else { return };
    let dropped = old.positions().union(&old.serves()).difference(&car.positions().union(&car.serves()));
    let shaft = building.wells.get(car.shaft).map(|shaft| shaft.floors()).unwrap_or_default();
    for floor in [&mut car.start, &mut car.parking, &mut car.recall] {
        *floor = floor.filter(|&floor| shaft.contains(floor) && !dropped.contains(floor));
    }
    // A clone makes the next change copy the tables, which a car with no stored parts can do without.
    let before = (!car.custom.is_empty() || car.source.is_some()).then(|| building.clone());
    building.cars.insert(id, car);
    follow_landing_parts(building, id, &old);
    if let Some(before) = before {
        follow_doorways(&before, building, id);
        follow_ends(&before, building);
        supply_label_pictures(building);
    }
}

/// Removes a car's stored landing doors and fixtures from its lost stops. A new stop gets those of the
/// nearest old one.
fn follow_landing_parts(building: &mut Building, id: CarId, old: &Car) -> Option<()> {
    let car = building.cars.get(id)?.clone();
    let partners = building
        .cars
        .iter()
        .filter(|(other, it)| *other != id && it.group.is_some() && it.group == car.group);
    let partners = partners.map(|(_, partner)| partner.serves()).collect::<FloorSet>();
    let abandoned = old.serves().difference(&car.serves()).difference(&partners);
    let is_partner =
        |other| car.group.is_some() && building.cars.get(other).is_some_and(|it| it.group == car.group);
    let changes = building.elements.iter().filter_map(|(element_id, element)| {
        let (Owner::Landing(owner, deck), Placement::Floors(on)) = (element.owner, &element.on) else {
            return None;
        };
        // One car's buttons call its whole group, so they stay for as long as any of its cars stops there.
        let is_shared = element.fixture().is_some_and(|it| matches!(it.role, Role::Call(_) | Role::Panel));
        let floors = if owner == id {
            let stops = |car: &Car| match &element.shape {
                Shape::Leaf(leaf) => Some(car.decks.get(deck)?.doors.get(leaf.door)?.serves.clone()),
                _ => Some(car.decks.get(deck)?.serves()),
            };
            let (before, after) = (stops(old)?, stops(&car)?);
            let copies =
                |floor: &FloorNumber| nearest(&before, *floor).is_some_and(|model| on.contains(model));
            let gained: FloorSet = after.difference(&before).iter().filter(copies).collect();
            let lost = before.difference(&after);
            on.union(&gained).difference(&if is_shared { lost.difference(&partners) } else { lost })
        } else {
            (is_shared && is_partner(owner)).then(|| on.difference(&abandoned))?
        };
        (floors != *on).then_some((element_id, floors))
    });
    for (element, floors) in changes.collect::<Vec<_>>() {
        set_placement(building, element, Placement::Floors(floors));
    }
    Some(())
}

/// A well's own walls, flights, pit and lid follow its ends.
fn stretch_well_parts(
    building: &mut Building,
    id: WellId,
    old: (FloorNumber, FloorNumber),
    new: (FloorNumber, FloorNumber),
) {
    let end = |floor: FloorNumber| match floor {
        _ if floor == old.0 => new.0,
        _ if floor == old.1 => new.1,
        _ => floor.clamp(new.0, new.1),
    };
    let owned = building.elements.iter().filter(|(_, element)| element.owner == Owner::Well(id));
    let changes = owned.map(|(element_id, element)| {
        let on = match &element.on {
            Placement::Fixed => Placement::Fixed,
            Placement::Span(bottom, top) if (*bottom, *top) == old => Placement::Span(new.0, new.1),
            Placement::Span(bottom, top) => Placement::Span(end(*bottom), end(*top).max(end(*bottom))),
            // A pit or a lid.
            Placement::Floors(on) if on.len() == 1 && matches!(element.shape, Shape::Slab(_)) => {
                let at_end = on.first().filter(|floor| [old.0, old.1].contains(floor));
                let inside = || on.intersection(&FloorSet::range(new.0, new.1));
                Placement::Floors(at_end.map_or_else(inside, |floor| FloorSet::single(end(floor))))
            }
            Placement::Floors(on) => {
                let had = |floor: &FloorNumber| on.contains((*floor).clamp(old.0, old.1));
                Placement::Floors(FloorSet::range(new.0, new.1).iter().filter(had).collect())
            }
        };
        (element_id, on)
    });
    for (element, on) in changes.collect::<Vec<_>>() {
        set_placement(building, element, on);
    }
}

/// Puts an element on other floors, or removes it if there are none.
fn set_placement(building: &mut Building, id: ElementId, on: Placement) {
    if on == Placement::Floors(FloorSet::default()) {
        building.elements.remove(id);
    } else if building.elements.get(id).is_some_and(|element| element.on != on)
        && let Some(element) = building.elements.get_mut(id)
    {
        element.on = on;
    }
}
