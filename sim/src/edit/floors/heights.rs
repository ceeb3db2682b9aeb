//! Changing heights, so that a split level keeps its step.

use crate::building::{Building, Floor, FloorNumber, FloorSet, Stack};
use crate::edit::Refusal;
use crate::units::Metres;

/// The lowest ceiling that [`set_height`] gives a floor.
const LEAST_CLEAR_HEIGHT: Metres = Metres(0.5);
const GREATEST_HEIGHT: Metres = Metres(1000.0);

/// Sets the height from each of these floors to the next. Their interfloors stay as they are.
pub fn set_height(building: &mut Building, floors: &FloorSet, floor_to_floor: Metres) -> Result<(), Refusal> {
    if !(..=GREATEST_HEIGHT).contains(&floor_to_floor) {
        return Err(Refusal::new(format!("A floor is at most {} m high", GREATEST_HEIGHT.0)));
    }
    let old = &building.floors;
    let mut stepped = Vec::with_capacity(old.len());
    for (number, floor) in old.iter() {
        let mut floor = floor.clone();
        if floors.contains(number) {
            floor.height = (floor_to_floor - floor.interfloor).tidy();
            if floor.height < LEAST_CLEAR_HEIGHT {
                let label = old.label(number);
                return Err(Refusal::new(format!("Floor {label} would have no room under its ceiling")));
            }
        }
        stepped.push((floor, step_of(old, number)));
    }
    // Changed in place, the floors that stay the same are shared with the undo record.
    let mut changed = pin(old.lowest(), stepped).into_iter();
    building.floors.update_all(|_, floor| changed.next().into_iter().for_each(|new| *floor = new));
    Ok(())
}

/// How far a floor with an elevation of its own is above where it would stand without one.
pub(super) fn step_of(floors: &Stack, number: FloorNumber) -> Option<Metres> {
    let floor = floors.get(number)?;
    let (below, above) = (number.offset(-1), number.offset(1));
    let stacked = match floors.get(below) {
        _ if number.0 < 0 && floors.contains(above) => floors.elevation(above) - floor.floor_to_floor(),
        Some(under) if number.0 > 0 => floors.elevation(below) + under.floor_to_floor(),
        _ => Metres::ZERO,
    };
    Some(floor.elevation? - stacked)
}

/// Gives each floor that has a step the elevation that keeps it.
pub(super) fn pin(lowest: FloorNumber, stepped: Vec<(Floor, Option<Metres>)>) -> Vec<Floor> {
    let (mut floors, steps): (Vec<_>, Vec<_>) = stepped.into_iter().unzip();
    let ground = (lowest.0.min(0).unsigned_abs() as usize).min(floors.len().saturating_sub(1));
    let settle = |floor: &mut Floor, step: Option<Metres>, stacked: Metres| {
        floor.elevation = step.map(|step| (stacked + step).tidy());
        floor.elevation.unwrap_or(stacked)
    };
    let mut next = Metres::ZERO;
    for (floor, step) in floors.iter_mut().zip(&steps).skip(ground) {
        next = settle(floor, *step, next) + floor.floor_to_floor();
    }
    let mut above = floors.get(ground).and_then(|floor| floor.elevation).unwrap_or_default();
    for (floor, step) in floors[..ground].iter_mut().zip(&steps).rev() {
        above = settle(floor, *step, above - floor.floor_to_floor());
    }
    floors
}
