//! Gives a shaft the pit, headroom, machine room and clearances that its cars need.

use std::collections::BTreeMap;

use glam::DVec2;

use super::cars::seat_car;
use crate::building::{Building, Car, Level, Side, WellId, tidy_point};
use crate::edit::{Refusal, gone};
use crate::units::Metres;

/// The absolute heights that a car needs its shaft to reach down and up to, if it has any stop.
pub(crate) fn needed_extent(building: &Building, car: &Car) -> Option<(Metres, Metres)> {
    let (positions, space) = (car.positions(), car.shaft_space());
    let top_deck = car.decks.iter().map(|deck| deck.floors_up).max()?;
    let lowest = building.floors.elevation(positions.first()?);
    let highest = building.floors.elevation(positions.last()?.offset(top_deck));
    Some((lowest - space.pit, highest + space.headroom))
}

/// Deepens the pit, raises the lid and adds a machine room, as far as the shaft's cars need.
pub(crate) fn fit_shaft_ends(building: &mut Building, id: WellId) -> Result<(), Refusal> {
    let (mut shaft, floors) = (building.wells.get(id).ok_or_else(gone)?.clone(), &building.floors);
    for (_, car) in building.cars_in(id) {
        let Some((needed_base, needed_head)) = needed_extent(building, car) else { continue };
        let (base, head) = shaft.extent(floors);
        if needed_base.tidy() < base.tidy() {
            shaft.base = Some(Level::Floor((needed_base - floors.elevation(shaft.bottom)).tidy()));
        }
        if needed_head.tidy() > head.tidy() {
            shaft.head = Level::Floor((needed_head - floors.elevation(shaft.top)).tidy());
        }
        if car.shaft_space().machine_room > shaft.machine_room {
            shaft.machine_room = car.shaft_space().machine_room;
        }
    }
    if building.wells.get(id) != Some(&shaft) {
        building.wells.insert(id, shaft);
    }
    Ok(())
}

/// The side that a shaft's doors are in, if they are all in one.
fn door_side(building: &Building, id: WellId) -> Option<Side> {
    let mut sides = building.cars_in(id).map(|(_, car)| car.main_side());
    let first = sides.next()??;
    sides.all(|side| side == Some(first)).then_some(first)
}

/// The least clear size for a shaft whose cars stand in one row, along X and Y.
pub(crate) fn needed_size(building: &Building, id: WellId) -> Option<DVec2> {
    let side = door_side(building, id)?;
    let (along, out) = (side.along().abs(), side.outward().abs());
    let clear_depth = building.wells.get(id)?.size.dot(out);
    // Cars that run one above the other share a place in the row.
    let (mut widths, mut depth) = (BTreeMap::<i64, f64>::new(), 0.0_f64);
    for (_, car) in building.cars_in(id) {
        let (space, sill) = (car.shaft_space(), car.doors().next()?.reach.0);
        let (cab_width, cab_depth) = (car.size.dot(along), car.size.dot(out));
        let behind = DVec2::new(cab_width + 2.0 * space.beside.0, sill + cab_depth + space.counterweight.0);
        let at_side = DVec2::new(cab_width + (space.beside + space.counterweight).0, sill + cab_depth);
        let has_rear_door = car.doors().any(|door| door.side == side.opposite());
        let is_shallow = behind.y > clear_depth + 0.01;
        let is_wide =
            building.wells.get(id)?.size.dot(along) + 0.01 >= at_side.x * building.cars_in(id).count() as f64;
        let bay = if has_rear_door || is_shallow && is_wide { at_side } else { behind };
        let width = widths.entry((car.offset.dot(along) * 2.0).round() as i64).or_default();
        (*width, depth) = (width.max(bay.x), depth.max(bay.y));
    }
    Some(tidy_point(along * widths.values().sum::<f64>() + out * depth))
}

/// Enlarges a shaft to the size that its cars need. The wall with the doors stays where it is.
pub(crate) fn widen_shaft(building: &mut Building, id: WellId) -> Result<(), Refusal> {
    let (side, needed) = door_side(building, id).zip(needed_size(building, id)).ok_or_else(gone)?;
    let shaft = building.wells.get_mut(id).ok_or_else(gone)?;
    let (old, new) = (shaft.size, shaft.size.max(needed));
    shaft.centre = tidy_point(shaft.frame().to_world(-side.outward() * (new - old) / 2.0));
    shaft.size = new;
    for car in building.cars_in(id).map(|(car, _)| car).collect::<Vec<_>>() {
        building.cars.get_mut(car).ok_or_else(gone)?.offset *= new / old;
        seat_car(building, car);
    }
    Ok(())
}
