//! Replaces a building's architecture with that of a newer model, and keeps what the user has added.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hoistway_sim::building::{
    Building, Element, ElementId, FloorNumber, FloorSet, GlobalId, Object, Shape, Stack,
};
use hoistway_sim::edit::{Refusal, floors};

use super::report::Reporter;
use super::shafts::ProposedShaft;
use super::{Model, cars, elements, levels, rooms};
use crate::legacy::Report;
use crate::{Diagnostic, Progress};

/// The building with what came from its IFC model replaced by a newer version, matched by id.
///
/// Its cars, groups, criteria, populations and whatever was drawn in it stay. Shafts follow their spaces.
pub fn update(
    building: &Building,
    path: &Path,
    progress: &Progress,
) -> Result<(Building, Report), Diagnostic> {
    let refuse = |message: &str| Diagnostic::error(message).in_file(path);
    let source = building
        .settings
        .model
        .as_ref()
        .ok_or_else(|| refuse("this building did not come from an IFC model"))?;
    let model = Model::read_with_origin(path, Some(source.origin), progress)?;
    let contents = &model.contents;
    let old_ids: BTreeMap<GlobalId, ElementId> = building
        .elements
        .iter()
        .flat_map(|(id, it)| ids_of(it).map(move |source| (source.clone(), id)))
        .collect();
    if !old_ids.is_empty() && !contents.products.iter().any(|product| old_ids.contains_key(&product.id)) {
        let unrelated =
            refuse("this model has no id in common with the building, so it is not a newer version");
        return Err(unrelated.with_hint("open it as a building of its own"));
    }

    let mut proposed = levels::propose(contents);
    for level in proposed.iter_mut().filter(|level| level.id.is_some()) {
        let was_floor = building.floors.iter().any(|(_, floor)| floor.source_id == level.id);
        level.is_floor = was_floor
            || level.is_floor && source.unused_levels.iter().all(|id| Some(id) != level.id.as_ref());
    }
    let mut proposal = model.proposal_for(proposed);
    let (mut new, mut reporter) = (building.clone(), Reporter::new(path, contents));
    let stack = levels::floors(contents, &proposal.levels, &mut reporter)?;
    let added =
        follow_floors(&mut new, &stack, &mut reporter).map_err(|refusal| refuse(&refusal.to_string()))?;
    new.settings_mut().model = Some(model.source(&proposal));

    for shaft in &mut proposal.shafts {
        // A shaft whose space is among the rooms was turned down before.
        let was_refused = shaft.void.id.as_ref().is_some_and(|id| old_ids.contains_key(id));
        shaft.is_accepted &= !follow_shaft(&mut new, shaft, &mut reporter) && !was_refused;
    }
    cars::add(&mut new, contents, &proposal.shafts, &mut reporter);
    let made = elements::make(&mut new, contents, &mut reporter, progress.step(0.7..1.0))?;
    replace_elements(&mut new, made, &old_ids, &mut reporter);
    rooms::populate(&mut new, &added, contents);
    model.validate(&new)?;
    Ok((new, reporter.finish()))
}

fn ids_of(element: &Element) -> impl Iterator<Item = &GlobalId> {
    element.model_source.iter().flat_map(|source| &source.ids).map(|source| &source.id)
}

/// Deletes and inserts floors until they are the model's, and gives those that are new.
fn follow_floors(
    building: &mut Building,
    wanted: &Stack,
    reporter: &mut Reporter,
) -> Result<FloorSet, Refusal> {
    let old = building.floors.clone();
    let has_id = |id: &Option<GlobalId>, stack: &Stack| {
        id.is_some() && stack.iter().any(|(_, it)| it.source_id == *id)
    };
    // For each wanted floor, the old one that it continues. They must keep their order.
    let mut matches = Vec::<Option<FloorNumber>>::new();
    for (number, floor) in wanted.iter() {
        let below = matches.iter().flatten().last().copied();
        let same = old.iter().filter(|(other, _)| Some(*other) > below).find(|(other, it)| {
            let is_level = (old.elevation(*other) - wanted.elevation(number)).abs().0 < 1.0;
            match has_id(&floor.source_id, &old) {
                true => it.source_id == floor.source_id,
                false => is_level && !has_id(&it.source_id, wanted),
            }
        });
        matches.push(same.map(|(other, _)| other));
    }
    let gone = old.all().difference(&matches.iter().flatten().copied().collect());
    if !gone.is_empty() {
        floors::delete(building, &gone)?;
        reporter
            .warn(format!("the model has no floor {}, which is deleted with all on it", old.labels(&gone)));
    }
    let is_new = |(index, same): (usize, &Option<_>)| same.is_none().then_some(index as i32);
    let new_indices: Vec<_> = matches.iter().enumerate().filter_map(is_new).collect();
    for &index in &new_indices {
        if matches[..index as usize].iter().all(Option::is_none) {
            floors::add_basement(building)?;
        } else {
            floors::repeat(building, building.floors.lowest().offset(index - 1), 1)?;
        }
    }
    let lowest = building.floors.lowest();
    let ground = building.floors.nearest(FloorNumber::GROUND);
    building.floors.update_all(|number, floor| {
        let its_number = wanted.lowest().offset(number.0 - lowest.0);
        let Some(new) = wanted.get(its_number) else { return };
        (floor.height, floor.interfloor) = (new.height, new.interfloor);
        (floor.name, floor.source_id) = (new.name.clone(), new.source_id.clone());
        floor.elevation = Some(wanted.elevation(its_number)).filter(|it| number == ground && it.0 != 0.0);
    });
    let added: FloorSet = new_indices.into_iter().map(|index| lowest.offset(index)).collect();
    if !added.is_empty() {
        reporter.propose(format!(
            "floor {} is new; see that the cars stop there",
            building.floors.labels(&added)
        ));
    }
    Ok(added)
}

/// Moves the well that stands for this shaft, if there is one.
fn follow_shaft(building: &mut Building, shaft: &ProposedShaft, reporter: &mut Reporter) -> bool {
    let by_id =
        building.wells.iter().find(|(_, well)| well.source_id.is_some() && well.source_id == shaft.void.id);
    let by_place = || building.wells.iter().find(|(_, well)| shaft.void.plan.contains(well.centre, 0.3));
    let Some((id, mut well)) = by_id.or_else(by_place).map(|(id, well)| (id, well.clone())) else {
        return false;
    };
    let rotation = shaft.void.plan.frame().rotation;
    if !well.enclosed && (well.centre, well.size, well.rotation) != (shaft.centre, shaft.size, rotation) {
        let growth = (shaft.size - well.size) / 2.0;
        (well.centre, well.size, well.rotation) = (shaft.centre, shaft.size, rotation);
        building.wells.insert(id, well);
        // Each car keeps its door at the wall.
        building.cars.update_all(|_, car| {
            let outward = car.doors().next().filter(|_| car.shaft == id).map(|door| door.side.outward());
            car.offset += outward.unwrap_or_default() * growth;
        });
        let name = building.name_of(Object::Well(id));
        reporter.propose(format!("{name} has moved or changed size with the model, and its cars with it"));
    }
    true
}

fn replace_elements(
    building: &mut Building,
    made: Vec<Element>,
    old_ids: &BTreeMap<GlobalId, ElementId>,
    reporter: &mut Reporter,
) {
    let imported = building.elements.iter().filter(|(_, element)| element.model_source.is_some());
    let mut left: BTreeSet<_> = imported.map(|(id, _)| id).collect();
    let new_ids: BTreeSet<_> = made.iter().flat_map(ids_of).cloned().collect();
    let (before, mut changed) = (building.elements.clone(), 0);
    for mut element in made {
        let same = ids_of(&element).find_map(|id| old_ids.get(id)).copied();
        if let Some(old) = same.and_then(|id| before.get(id)) {
            (element.hidden, element.locked) = (old.hidden, old.locked);
            if let (Shape::Room(room), Shape::Room(old)) = (&mut element.shape, &old.shape) {
                (room.usage, room.population, room.occupancy) = (old.usage, old.population, old.occupancy);
            }
        }
        // The second piece of a thing, or one with no id, is known by being unchanged.
        let unchanged = || left.iter().copied().find(|&id| before.get(id) == Some(&element));
        match same
            .filter(|id| left.contains(id) && before.get(*id) == Some(&element))
            .or_else(unchanged)
            .or(same)
        {
            Some(id) if left.remove(&id) => {
                if before.get(id) != Some(&element) {
                    changed += 1;
                    building.elements.insert(id, element);
                }
            }
            _ => _ = building.elements.add(element),
        }
    }
    building.elements.retain(|id, _| !left.contains(&id));
    let placed = |building: &Building| -> BTreeSet<_> {
        building.elements.values().filter_map(|it| it.shape.component()).map(|copy| copy.component).collect()
    };
    let used = placed(building);
    let were_used: BTreeSet<_> =
        before.values().filter_map(|it| it.shape.component()).map(|copy| copy.component).collect();
    building.components.retain(|id, _| used.contains(&id) || !were_used.contains(&id));
    let added = new_ids.iter().filter(|id| !old_ids.contains_key(id)).count();
    let removed = old_ids.keys().filter(|id| !new_ids.contains(id)).count();
    reporter.propose(format!("updated from the model: {added} added, {changed} changed, {removed} removed"));
}
