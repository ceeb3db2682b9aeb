//! Writes the design notes, and says what neither they nor the script can hold.

use std::collections::BTreeSet;

use hoistway_sim::building::{Control, FloorSet, Object, Owner, Shape};

use super::goal::Goal;
use super::naming::Names;
use super::source::Source;
use crate::legacy::design_notes::{BuildingNote, CarNote, FloorNote, HEADING, Note, note_on};
use crate::{Diagnostic, Severity};

/// What an import estimates gets a note only once the user has changed it, so other edits add none.
fn notes(goal: &Goal, known: &Names, old: &[Note]) -> Vec<Note> {
    let (building, before) = (goal.building, goal.before);
    let settings = BuildingNote::of(&building.settings);
    let is_noted = old.iter().any(|note| matches!(note, Note::Building(_)))
        || settings != BuildingNote::of(&before.settings);
    let mut notes = Vec::from_iter(is_noted.then(|| Note::Building(Box::new(settings))));

    let noted: FloorSet = old
        .iter()
        .filter_map(|note| if let Note::Floors(floors, _) = note { Some(floors) } else { None })
        .collect();
    let mut floors: Vec<(FloorSet, FloorNote)> = Vec::new();
    for (number, floor) in building.floors.iter() {
        let (note, source) = (FloorNote::of(floor), goal.source_of(number));
        if source.is_none_or(|source| {
            noted.contains(source) || before.floors.get(source).map(FloorNote::of).as_ref() != Some(&note)
        }) {
            match floors.iter_mut().find(|(_, known)| *known == note) {
                Some((floors, _)) => floors.insert(number),
                None => floors.push((FloorSet::single(number), note)),
            }
        }
    }
    notes.extend(floors.into_iter().map(|(floors, note)| Note::Floors(floors, note)));

    let mut groups = BTreeSet::new();
    for (id, car, number) in
        building.cars.iter().filter_map(|(id, car)| Some((id, car, *goal.names.elevators.get(&id)?)))
    {
        let (note, was) = (CarNote::of(car), known.elevators.get(&id));
        let is_noted = old.iter().any(|it| matches!(it, Note::Car(number, _) if Some(number) == was));
        if is_noted
            || goal.added.contains(&Object::Car(id))
            || before.cars.get(id).map(CarNote::of).as_ref() != Some(&note)
        {
            notes.push(Note::Car(number, note));
        }
        let Some((id, group)) =
            car.group.filter(|it| groups.insert(*it)).and_then(|it| Some((it, building.groups.get(it)?)))
        else {
            continue;
        };
        let members: Vec<_> = before.cars_of(id).filter_map(|(car, _)| known.elevators.get(&car)).collect();
        let is_noted =
            old.iter().any(|it| matches!(it, Note::Group(number, ..) if members.contains(&number)));
        let is_changed =
            before.groups.get(id).is_none_or(|old| (&old.name, old.control) != (&group.name, group.control));
        if is_noted || is_changed {
            notes.push(Note::Group(number, group.name.clone(), group.control));
        }
    }

    for (_, element) in building.all_elements().filter(|(_, element)| matches!(element.shape, Shape::Room(_)))
    {
        let mut room = element.into_owned();
        let frame = building.frame(std::mem::replace(&mut room.owner, Owner::Building));
        if let Shape::Room(room) = &mut room.shape {
            room.outline.iter_mut().for_each(|corner| *corner = frame.to_world(*corner));
        }
        notes.push(Note::Room(Box::new(room)));
    }
    notes
}

/// Replaces the notes where they are, or adds them at the end. A line that is not understood stays.
pub(super) fn write(goal: &Goal, known: &Names, source: &mut Source) -> Result<(), Diagnostic> {
    let parsed = source
        .lines()
        .enumerate()
        .filter_map(|(index, line)| Some((index, Note::parse(note_on(line)?).ok()?)));
    let (mut indices, old): (Vec<_>, Vec<_>) = parsed.unzip();
    let new = notes(goal, known, &old);
    if new == old {
        return Ok(());
    }
    let lines = new.iter().map(Note::line).collect::<Result<Vec<_>, _>>();
    let lines =
        lines.map_err(|error| Diagnostic::error(format!("the design notes cannot be written: {error}")))?;
    let Some(&first) = indices.first() else {
        source.insert(source.len(), &[&[String::new(), HEADING.into()], &lines[..]].concat());
        return Ok(());
    };
    indices
        .extend(first.checked_sub(1).filter(|&heading| lines.is_empty() && source.line(heading) == HEADING));
    source.replace(
        &indices
            .into_iter()
            .map(|index| (index, if index == first { lines.clone() } else { Vec::new() }))
            .collect(),
    );
    Ok(())
}

/// The edits that a script has no place for.
pub(super) fn losses(goal: &Goal) -> Vec<Diagnostic> {
    let (building, before) = (goal.building, goal.before);
    let (new, old) = (&building.settings, &before.settings);
    let elements = || building.elements.iter().map(|(id, element)| (element, before.elements.get(id)));
    let is_new =
        |wanted: fn(&Shape) -> bool| elements().any(|(element, old)| wanted(&element.shape) && old.is_none());
    let takes_destinations = |control: Control| control == Control::Destination;
    let wells = || building.wells.iter().filter_map(|(id, well)| Some((well, before.wells.get(id)?)));
    let cars = || building.cars.iter().filter_map(|(id, car)| Some((car, before.cars.get(id)?)));
    let top = building.floors.highest();
    let losses = [
        (new.options != old.options, "design options are not saved in a script"),
        (new.underlays != old.underlays || new.plans != old.plans, "underlays are not saved in a script"),
        (new.dismissed != old.dismissed, "dismissed problems are not saved in a script"),
        (
            elements().any(|(it, old)| {
                (it.hidden, it.locked) != old.map_or((false, false), |old| (old.hidden, old.locked))
            }) || wells().any(|(it, old)| (it.hidden, it.locked) != (old.hidden, old.locked))
                || cars().any(|(it, old)| (it.hidden, it.locked) != (old.hidden, old.locked)),
            "what is hidden or locked is not saved in a script",
        ),
        (
            wells().any(|(well, old)| well.machine_room != old.machine_room)
                || cars().any(|(car, old)| {
                    car.decks.iter().zip(&old.decks).any(|(a, b)| a.adjustment != b.adjustment)
                }),
            "the height of a machine room and the adjustment of a deck are not saved in a script",
        ),
        (
            elements().any(|(it, old)| {
                matches!(it.shape, Shape::Fixture(_) | Shape::Leaf(_) | Shape::Faces(_))
                    && old.is_some_and(|old| old.name != it.name)
            }),
            "new names of fixtures, door leaves and free faces are not saved in a script",
        ),
        (
            wells().any(|(well, old)| well.name != old.name),
            "a script's shafts and stairwells have numbers, not names",
        ),
        (
            building.materials.iter().any(|(id, it)| {
                before
                    .materials
                    .get(id)
                    .is_some_and(|old| (&old.name, old.shine, old.tile) != (&it.name, it.shine, it.tile))
            }),
            "a texture of the script keeps its name and size, and has no gloss, metal or glow",
        ),
        (
            cars().any(|(car, old)| {
                car.size != old.size
                    || car
                        .doors()
                        .zip(old.doors())
                        .any(|(a, b)| (a.timings.open, a.timings.close) != (b.timings.open, b.timings.close))
            }),
            "a cab's size and its doors' travel times are saved as design notes, which Skyscraper passes over",
        ),
        (
            building.groups.iter().any(|(id, it)| {
                before
                    .groups
                    .get(id)
                    .is_some_and(|old| takes_destinations(old.control) != takes_destinations(it.control))
            }),
            "a group's control is saved as a design note, so in Skyscraper its call stations stay as they are",
        ),
        (
            goal.source_of(top)
                .and_then(|it| before.floors.get(it))
                .zip(building.floors.get(top))
                .is_some_and(|(old, it)| old.interfloor != it.interfloor),
            "a script may have no interfloor over its highest floor",
        ),
        (
            is_new(|shape| {
                matches!(
                    shape,
                    Shape::Roof(_)
                        | Shape::Railing(_)
                        | Shape::Ramp(_)
                        | Shape::Component(_)
                        | Shape::Furniture(_)
                )
            }),
            "roofs, railings, ramps, furniture and components are saved as plain faces, and open again as those",
        ),
    ];
    losses
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, message)| Diagnostic::new(Severity::Warning, message))
        .collect()
}
