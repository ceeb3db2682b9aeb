//! Adding, removing and reordering floors.

use std::collections::{BTreeMap, BTreeSet};

use super::follow::follow;
use super::heights::{pin, step_of};
use super::labels::LabelRule;
use super::numbered_text::NumberedTexts;
use super::renumbering::{Origin, Renumbering, Slot};
use crate::building::{Building, Floor, FloorNumber, FloorSet, References, Stack, Use, limits};
use crate::edit::Refusal;
use crate::edit::label_pictures::follow_labels;
use crate::edit::landings::{follow_doorways, follow_ends};
use crate::units::Metres;

/// The people on an ordinary floor of a building with this use.
pub(crate) fn typical_population(usage: Use) -> u32 {
    match usage {
        Use::Hotel => 24,
        Use::Residential => 14,
        _ => 40,
    }
}

/// The first floor of a new building, where everybody arrives.
pub(crate) fn ground_floor() -> Floor {
    Floor { usage: Use::Lobby, entrance_share: 1.0, ..Floor::new("G".into(), Metres(3.5), Metres(0.3)) }
}

/// Puts copies of a floor above it, and returns them. They share its elements, the wells through it
/// and the cars that stop at it, and a roof on it moves up. Copies of an entrance floor are ordinary floors.
///
/// In a building with no floors, it makes that many.
pub fn repeat(building: &mut Building, floor: FloorNumber, times: u32) -> Result<FloorSet, Refusal> {
    if !(1..=limits::FLOORS).contains(&(times as usize).saturating_add(building.floors.len())) {
        return Err(Refusal::new(format!("A building has from 1 to {} floors", limits::FLOORS)));
    }
    if building.floors.is_empty() {
        building.floors = Stack::new(FloorNumber::GROUND, [ground_floor()]);
        repeat(building, FloorNumber::GROUND, times - 1)?;
        return Ok(building.floors.all());
    }
    let above = index_of(building, floor)? + 1;
    let origin = copy_of(building, floor);
    let mut slots = unchanged(building);
    slots.splice(above..above, vec![Slot { source: floor, origin }; times as usize]);
    let lowest = building.floors.lowest().offset(if floor.0 < 0 { -(times as i32) } else { 0 });
    restack(building, Renumbering::new(lowest, slots)).map(|new| new.made(origin))
}

/// Puts a copy of a floor below it, and returns it. Below the ground floor that is a basement, which
/// takes only the slabs, columns, outer walls and wells.
pub fn insert_below(building: &mut Building, floor: FloorNumber) -> Result<FloorNumber, Refusal> {
    let index = index_of(building, floor)?;
    let lowest = building.floors.lowest();
    let slot = match floor {
        FloorNumber::GROUND if lowest == floor => Slot { source: floor, origin: Origin::Dug },
        FloorNumber::GROUND => Slot { source: floor.offset(-1), origin: copy_of(building, floor.offset(-1)) },
        _ => Slot { source: floor, origin: copy_of(building, floor) },
    };
    let mut slots = unchanged(building);
    slots.insert(index, slot);
    let lowest = lowest.offset(if floor.0 <= 0 { -1 } else { 0 });
    restack(building, Renumbering::new(lowest, slots))?;
    Ok(lowest.offset(index as i32))
}

/// Adds a floor under the lowest, and returns it.
pub fn add_basement(building: &mut Building) -> Result<FloorNumber, Refusal> {
    insert_below(building, building.floors.lowest())
}

/// Deletes floors with all that stands only on them. A roof moves down.
pub fn delete(building: &mut Building, floors: &FloorSet) -> Result<(), Refusal> {
    let mut slots = unchanged(building);
    slots.retain(|slot| !floors.contains(slot.source));
    if slots.is_empty() {
        return Err(Refusal::new("A building needs at least one floor"));
    }
    let basements = slots.iter().filter(|slot| slot.source.0 < 0).count() as i32;
    let lowest = FloorNumber(building.floors.lowest().0.max(-basements));
    let had_entrance = has_entrance(&building.floors);
    restack(building, Renumbering::new(lowest, slots))?;
    if had_entrance && !has_entrance(&building.floors) {
        let ground = building.floors.nearest(FloorNumber::GROUND);
        building.floors.update(ground, |floor| floor.entrance_share = 1.0);
    }
    Ok(())
}

/// Moves a floor, with what stands on it, so that it gets the number `to`. Wells stay where they are,
/// and the floor is served by the cars that serve its new neighbours.
pub fn reorder(building: &mut Building, from: FloorNumber, to: FloorNumber) -> Result<(), Refusal> {
    let (old, new) = (index_of(building, from)?, index_of(building, to)?);
    if old != new {
        let mut slots = unchanged(building);
        slots.remove(old);
        slots.insert(new, Slot { source: from, origin: Origin::Moved });
        restack(building, Renumbering::new(building.floors.lowest(), slots))?;
    }
    Ok(())
}

fn index_of(building: &Building, floor: FloorNumber) -> Result<usize, Refusal> {
    building.floors.index(floor).ok_or_else(|| Refusal::new(format!("There is no floor {floor}")))
}

fn has_entrance(floors: &Stack) -> bool {
    floors.iter().any(|(_, floor)| floor.entrance_share > 0.0)
}

fn copy_of(building: &Building, floor: FloorNumber) -> Origin {
    let is_entrance = building.floors.get(floor).is_some_and(|floor| floor.entrance_share > 0.0);
    if is_entrance && floor.0 >= 0 { Origin::UpperCopy } else { Origin::Copy }
}

fn unchanged(building: &Building) -> Vec<Slot> {
    building.floors.iter().map(|(source, _)| Slot { source, origin: Origin::Stays }).collect()
}

fn restack(building: &mut Building, new: Renumbering) -> Result<Renumbering, Refusal> {
    let mut changed = building.clone();
    follow(&mut changed, &new)?;
    changed.floors = Stack::new(new.lowest(), pin(new.lowest(), new_floors(building, &new)));
    follow_moved_floor(building, &mut changed, &new);
    follow_labels(building, &mut changed);
    follow_ends(building, &mut changed);
    changed.validate().map_err(|fault| Refusal::new(format!("That would be too big: {fault}")))?;
    *building = changed;
    Ok(new)
}

/// A moved floor takes its doorways along, but gets the stops of its new neighbours.
fn follow_moved_floor(old: &Building, building: &mut Building, new: &Renumbering) {
    if new.made(Origin::Moved).is_empty() {
        return;
    }
    let mut with_old_stops = building.clone();
    with_old_stops.cars.update_all(|id, car| {
        let old_doors = old.cars.get(id).into_iter().flat_map(|car| car.doors());
        car.doors_mut().zip(old_doors).for_each(|(door, old)| door.serves = new.set(&old.serves, |_| true));
    });
    with_old_stops.cars.ids().for_each(|id| follow_doorways(&with_old_stops, building, id));
}

/// The new floors with their steps. Labels that followed a rule still do, and others go with their floors.
fn new_floors(building: &Building, new: &Renumbering) -> Vec<(Floor, Option<Metres>)> {
    let old = &building.floors;
    let rule = LabelRule::followed_by(old);
    let by_rule =
        old.iter().zip(rule.labels(old.lowest())).filter(|((_, floor), label)| floor.label == *label);
    let by_rule: FloorSet = by_rule.map(|((number, _), _)| number).collect();
    let populations = building.populations();
    let names = NumberedTexts::of(old, |floor| &floor.name);
    let descriptions = NumberedTexts::of(old, |floor| &floor.behaviour.description);
    let mut floors_named = BTreeMap::<&str, usize>::new();
    old.iter().for_each(|(_, floor)| *floors_named.entry(&floor.name).or_default() += 1);

    let taken: BTreeSet<_> = old.iter().map(|(number, _)| old.identity(number)).collect();
    // A new floor takes its own number if that is free, and otherwise one that no floor has or will have.
    let mut spare = taken.last().map_or(0, |&last| last.max(new.lowest().0 + new.slots().len() as i32));

    let make = |((slot, label), number): ((&Slot, String), i32)| {
        let source = old.get(slot.source)?;
        let mut floor = source.clone();
        let identity = match slot.origin.is_original() {
            true => old.identity(slot.source),
            false if !taken.contains(&number) => number,
            false => {
                spare = spare.saturating_add(1);
                spare
            }
        };
        floor.identity = Some(identity).filter(|&identity| identity != number);
        _ = floor.relink(new);
        if by_rule.contains(slot.source) || !slot.origin.is_original() {
            floor.label = label;
        }
        let (from, to) = ((slot.source, source), (FloorNumber(number), &floor));
        let name = names.follow(&source.name, from, to);
        if let Some(description) = descriptions.follow(&source.behaviour.description, from, to) {
            floor.behaviour.description = description;
        }
        // A copy of one of many `Offices` is another, but there is one `Sky lobby`.
        let is_shared = slot.origin == Origin::Copy && floors_named[source.name.as_str()] > 1;
        match name {
            Some(name) => floor.name = name,
            None if slot.origin.is_original() || is_shared => {}
            None => floor.name.clear(),
        }
        if !slot.origin.is_original() {
            (floor.entrance_share, floor.open_to) = (0.0, Vec::new());
            floor.source_id = None;
            // No two floors answer to one keypad number, and no two cameras draw on one material.
            floor.behaviour.keypad_number = None;
            floor.behaviour.effects.cameras.clear();
        }
        match slot.origin {
            Origin::UpperCopy if floor.usage == Use::Lobby => {
                floor.usage = building.settings.usage;
                if populations[old.index(slot.source)?].1 == 0 {
                    floor.population = typical_population(floor.usage);
                }
            }
            Origin::Dug => {
                (floor.usage, floor.population, floor.occupancy) = (Use::Parking, 0, Default::default());
                (floor.behaviour, floor.kept) = Default::default();
            }
            _ => {}
        }
        Some((floor, step_of(old, slot.source).filter(|_| slot.origin == Origin::Stays)))
    };
    new.slots().iter().zip(rule.labels(new.lowest())).zip(new.lowest().0..).filter_map(make).collect()
}
