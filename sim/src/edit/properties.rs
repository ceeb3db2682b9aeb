//! Changes to the properties of one object, with all that follows from them.

mod style_of_cab;
pub mod styles;

use super::Refusal;
use super::elements::{self, Scope};
use super::label_pictures::follow_labels;
use super::openings::require_openings_still_fit;
use super::stops::{self, DoorSetId};
use crate::building::{
    Building, Car, CarId, Deck, DoorSet, Element, ElementId, Floor, FloorNumber, FloorSet, Object, Opening,
    Placement, Reference, Relink, Shape, Side, Well, WellId,
};
use crate::edit::gone;

/// Changes a floor. Those above it follow its height.
pub fn change_floor(
    building: &mut Building,
    number: FloorNumber,
    change: impl FnOnce(&mut Floor),
) -> Result<(), Refusal> {
    let old = building.floors.get(number).ok_or_else(gone)?.clone();
    let mut floor = old.clone();
    change(&mut floor);
    let height = floor.floor_to_floor();
    let reheighted = (floor.height, floor.interfloor) != (old.height, old.interfloor);
    // The stack keeps its old spacing until `set_height`, which moves pinned floors too.
    floor.height = if reheighted { (old.floor_to_floor() - floor.interfloor).tidy() } else { old.height };
    let before = (floor.label != old.label).then(|| building.clone());
    building.floors.update(number, |stored| *stored = floor);
    before.inspect(|before| follow_labels(before, building));
    if reheighted { super::floors::set_height(building, &FloorSet::single(number), height) } else { Ok(()) }
}

/// Changes an element, unless that leaves it with no size or no floor. The hole over a stair follows it.
pub fn change_element(
    building: &mut Building,
    id: ElementId,
    change: impl FnOnce(&mut Element),
) -> Result<(), Refusal> {
    let site = Building { floors: building.floors.clone(), ..Building::default() };
    let soundness = |element: &Element| elements::add_element(&mut site.clone(), element.clone());
    // A clone makes the change copy the whole table, which is too slow for each of many walls.
    let before = elements::gap_of(building, id).map(|_| building.clone());
    let element = building.elements.get_mut(id).ok_or_else(gone)?;
    // An import may hold what could never be drawn, and that must stay editable.
    let was_sound = soundness(element).is_ok();
    let old = matches!(&element.shape, Shape::Wall(wall) if !wall.openings.is_empty())
        .then(|| element.shape.clone());
    change(element);
    old.map_or(Ok(()), |old| require_openings_still_fit(&old, &element.shape, &element.on))?;
    match &element.on {
        Placement::Floors(floors) if floors.is_empty() => {
            Err(Refusal::new("It must stand on at least one floor"))
        }
        Placement::Span(bottom, top) if top < bottom => {
            Err(Refusal::new("Its top cannot be below its bottom"))
        }
        _ if was_sound => soundness(element).map(drop),
        _ => Ok(()),
    }?;
    let footprint = |building: &Building| {
        building.elements.get(id).map(|it| (it.on.clone(), it.shape.footprint(), it.shape.levels()))
    };
    if let Some(before) = before.filter(|before| footprint(building) != footprint(before)) {
        elements::follow_with_holes(building, &before, &[Object::Element(id)]);
    }
    Ok(())
}

/// Changes a door, window or hole, unless that takes it past an end of its wall.
pub fn change_opening(
    building: &mut Building,
    id: ElementId,
    index: usize,
    change: impl FnOnce(&mut Opening),
) -> Result<(), Refusal> {
    let Shape::Wall(wall) = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape else {
        return Err(gone());
    };
    let middle = wall.length() / 2.0;
    let overhang = |opening: &Opening| ((opening.at - middle).abs() + opening.width / 2.0 - middle).tidy();
    let opening = wall.openings.get_mut(index).ok_or_else(gone)?;
    let allowed = overhang(opening).max(Default::default());
    change(opening);
    if overhang(opening) > allowed {
        Err(Refusal::new("It would run past the end of its wall"))
    } else {
        Ok(())
    }
}

/// Changes a shaft or stairwell. Its cars stay seated, and their stops follow its ends.
pub fn change_well(
    building: &mut Building,
    id: WellId,
    change: impl FnOnce(&mut Well),
) -> Result<(), Refusal> {
    let old = building.wells.get(id).ok_or_else(gone)?.clone();
    let mut new = old.clone();
    change(&mut new);
    building.wells.insert(id, Well { centre: old.centre, bottom: old.bottom, top: old.top, ..new.clone() });
    if new.centre != old.centre {
        elements::move_by(building, &[Object::Well(id)], new.centre - old.centre, Scope::AllFloors)?;
    }
    if new.floors() != old.floors() {
        stops::set_span(building, id, new.bottom, new.top)?;
    }
    if new.size != old.size {
        let cars: Vec<_> = building.cars_in(id).map(|(car, _)| car).collect();
        cars.into_iter().for_each(|car| elements::seat_car(building, car));
    }
    Ok(())
}

/// Changes a car, but not its number of decks or doors. It turns with its first door, stays seated
/// in its shaft, and its landings follow its stops.
pub fn change_car(building: &mut Building, id: CarId, change: impl FnOnce(&mut Car)) -> Result<(), Refusal> {
    let old = building.cars.get(id).ok_or_else(gone)?.clone();
    let mut new = old.clone();
    change(&mut new);
    let turned_to = new.main_side().filter(|&side| Some(side) != old.main_side());
    let group = std::mem::replace(&mut new.group, old.group);
    let mut new_stops = Vec::new();
    for (deck, (now, before)) in new.decks.iter_mut().zip(&old.decks).enumerate() {
        for (door, (now, before)) in now.doors.iter_mut().zip(&before.doors).enumerate() {
            let wanted = std::mem::replace(&mut now.serves, before.serves.clone());
            let at = DoorSetId { car: id, deck, door };
            new_stops.push((at, wanted.difference(&before.serves), true));
            new_stops.push((at, before.serves.difference(&wanted), false));
            now.side = if turned_to.is_some() { before.side } else { now.side };
        }
    }
    let sides = |car: &Car| car.doors().map(|door| door.side).collect::<Vec<_>>();
    let reshaped = new.size != old.size || sides(&new) != sides(&old);
    building.cars.insert(id, new);
    styles::follow_duty(building, id, old.duty)?;
    if reshaped {
        elements::seat_car(building, id);
    }
    if let Some(side) = turned_to {
        elements::set_door_side(building, id, side)?;
    }
    for (at, floors, served) in new_stops.into_iter().filter(|(_, floors, _)| !floors.is_empty()) {
        stops::set_door_served(building, at, &floors, served)?;
    }
    if group == old.group { Ok(()) } else { super::groups::set_group(building, &[id], group) }
}

/// A car whose doors and decks can be added and removed, because all that goes with them is derived.
fn derived_car(building: &mut Building, id: CarId) -> Result<&mut Car, Refusal> {
    let has_parts = building.elements.values().any(|element| element.owner.car() == Some(id));
    let car = building.cars.get_mut(id).ok_or_else(gone)?;
    if has_parts || !car.custom.is_empty() {
        return Err(Refusal::new(format!(
            "{} has parts of its own. Give it the standard parts first",
            car.name
        )));
    }
    Ok(car)
}

/// Gives a car one deck or two, which share out the floors that it serves.
pub fn set_double_deck(building: &mut Building, id: CarId, double: bool) -> Result<(), Refusal> {
    if building.cars.get(id).is_some_and(|car| (car.decks.len() > 1) == double) {
        return Ok(());
    }
    let before = building.clone();
    let car = derived_car(building, id)?;
    let serves = car.serves();
    if double && serves.len() < 2 {
        return Err(Refusal::new("A double deck needs at least two floors"));
    }
    car.decks.truncate(1);
    let lower = car.decks.first_mut().ok_or_else(gone)?;
    if double {
        lower.doors.iter_mut().for_each(|door| door.serves = FloorSet::default());
    }
    let upper = double.then(|| Deck { floors_up: 1, ..Deck::new(lower.doors.clone()) });
    car.decks.extend(upper);
    (car.start, car.parking) = (None, None);
    building.remove_dangling_references(&before);
    stops::set_served(building, id, &serves, true)
}

/// Gives each deck another door, opposite its first if that side is free, at the same floors.
pub fn add_door(building: &mut Building, id: CarId) -> Result<(), Refusal> {
    for deck in &mut derived_car(building, id)?.decks {
        let first = deck.doors.first().cloned().unwrap_or(DoorSet::new(Side::Rear, FloorSet::default()));
        let mut sides = std::iter::once(first.side.opposite()).chain(Side::ALL.iter().copied());
        let side = sides.find(|&side| deck.doors.iter().all(|door| door.side != side));
        let side = side.ok_or_else(|| Refusal::new("It has a door in every side already"))?;
        deck.doors.push(DoorSet { side, offset: Default::default(), ..first });
    }
    elements::seat_car(building, id);
    Ok(())
}

/// Closes the gap that a removed door set leaves in its deck's indices.
struct RemovedDoor(DoorSetId);

impl Relink for RemovedDoor {
    fn door(&self, car: CarId, deck: usize, door: usize) -> Option<usize> {
        if (car, deck) != (self.0.car, self.0.deck) || door < self.0.door {
            return Some(door);
        }
        (door > self.0.door).then(|| door - 1)
    }
}

/// Removes a door set, unless it is its deck's last.
pub fn remove_door(building: &mut Building, at: DoorSetId) -> Result<(), Refusal> {
    let doors = &mut derived_car(building, at.car)?.decks.get_mut(at.deck).ok_or_else(gone)?.doors;
    if doors.len() < 2 || at.door >= doors.len() {
        return Err(Refusal::new("A deck needs a door"));
    }
    doors.remove(at.door);
    building
        .relink(&RemovedDoor(at), &|reference| matches!(reference, Reference::Deck(car, _) if car == at.car));
    elements::seat_car(building, at.car);
    Ok(())
}

/// Deletes a car's own cab, doors and fixtures, so that all are derived again.
pub fn use_standard_parts(building: &mut Building, id: CarId) -> Result<(), Refusal> {
    building.cars.get_mut(id).ok_or_else(gone)?.custom.clear();
    building.elements.retain(|_, element| element.owner.car() != Some(id));
    Ok(())
}
