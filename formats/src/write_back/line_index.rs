//! Which lines make each object, for showing one beside the other.

use std::collections::BTreeSet;

use hoistway_sim::building::{Building, FloorNumber, Object, SourceLine};

use super::difference::Difference;
use super::draft::Draft;
use super::goal::Goal;
use super::inventory::{Portion, Thing};
use super::naming::Names;
use crate::legacy::trace::Section;

/// An object, a line that makes it, and the floor where it does.
#[derive(Default)]
pub(super) struct LineIndex(Vec<(Object, u32, Option<FloorNumber>)>);

impl LineIndex {
    pub fn of_import(draft: &Draft) -> Self {
        let mut index = Self::of_structure(&draft.building, &draft.names, draft);
        draft.inventory.things.iter().for_each(|thing| index.add(thing.object(), thing, draft));
        index
    }

    pub fn of_goal(goal: &Goal, draft: &Draft, difference: &Difference) -> Self {
        let mut index = Self::of_structure(goal.building, &goal.names, draft);
        for (item, partner) in goal.inventory.items.iter().zip(&difference.partners) {
            if let Some(partner) = partner {
                index.add(
                    goal.inventory.things[item.thing].object(),
                    &draft.inventory.things[draft.inventory.items[*partner].thing],
                    draft,
                );
            }
        }
        index
    }

    fn of_structure(building: &Building, names: &Names, draft: &Draft) -> Self {
        let own =
            |source: Option<SourceLine>| source.filter(|source| source.file == 0).map(|source| source.line);
        let wells = names.wells.iter().map(|(id, name)| {
            (
                Object::Well(*id),
                draft.names.well(*name).and_then(|it| own(draft.building.wells.get(it)?.source)),
            )
        });
        let cars = names.elevators.iter().map(|(id, number)| {
            (
                Object::Car(*id),
                draft.names.car(*number).and_then(|it| own(draft.building.cars.get(it)?.source)),
            )
        });
        let floors = building.floors.iter().map(|(floor, _)| {
            let run = draft.runs(Section::Floor(floor.0), "Height").last();
            (Object::Floor(floor), run.and_then(|run| draft.line_of(*run)).map(|index| index as u32 + 1))
        });
        Self(
            wells
                .chain(cars)
                .chain(floors)
                .filter_map(|(object, line)| Some((object, line?, None)))
                .collect(),
        )
    }

    /// A line in one of the script's functions counts, and so do the calls that lead to it.
    fn add(&mut self, object: Object, thing: &Thing, draft: &Draft) {
        for run in if thing.portion == Portion::Button { Vec::new() } else { draft.makers(thing) } {
            for run in std::iter::successors(Some(run), |&run| draft.trace[run].caller) {
                let line = &draft.trace.lines[draft.trace[run].line];
                let entry = (object, line.number, thing.floor);
                if line.file == 0 && self.0.last() != Some(&entry) {
                    self.0.push(entry);
                }
            }
        }
    }

    pub fn lines_of(&self, object: Object, floor: Option<FloorNumber>) -> Vec<u32> {
        let own: Vec<_> = self.0.iter().filter(|(it, ..)| *it == object).collect();
        let floor = floor.filter(|floor| own.iter().any(|(.., it)| *it == Some(*floor)));
        let lines =
            own.into_iter().filter(|(.., it)| floor.is_none() || *it == floor).map(|(_, line, _)| *line);
        lines.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn objects_of(&self, line: u32) -> Vec<Object> {
        let objects = self.0.iter().filter(|(_, it, _)| *it == line).map(|(object, ..)| *object);
        objects.collect::<BTreeSet<_>>().into_iter().collect()
    }
}
