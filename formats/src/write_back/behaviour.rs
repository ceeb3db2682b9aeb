//! The changes to sounds, lights, triggers, actions and what is seen from wells.
//!
//! Both buildings are put into an export's words. Where the lines for one setting or one name differ, the
//! script's own lines for that are replaced.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::ActionList;
use hoistway_sim::building::{Building, Car, CarId, Fixture, Look, Object, Owner, Role, Shape};

use super::block::{Block, Command, Stage};
use super::draft::Draft;
use super::goal::Goal;
use super::naming::Names;
use super::rewriting::Changes;
use crate::export::script::behaviour_lines::BehaviourLines;
use crate::legacy::trace::{Run, RunId, Section};

struct Editor<'a> {
    goal: &'a Goal<'a>,
    draft: &'a Draft,
    wanted: BehaviourLines<'a>,
    made: BehaviourLines<'a>,
    changes: Changes,
    block: Block,
}

pub(super) fn edit(goal: &Goal, draft: &Draft) -> (Changes, Block) {
    let (wanted, made) = (wording(goal.building, &goal.names), wording(&draft.building, &draft.names));
    let mut editor =
        Editor { goal, draft, wanted, made, changes: Changes::default(), block: Block::default() };
    editor.site_and_floors();
    editor.wells();
    for (id, car) in goal.building.cars.iter().filter(|(id, _)| !goal.added.contains(&Object::Car(*id))) {
        editor.car(id, car);
    }
    editor.actions();
    (editor.changes, editor.block)
}

fn wording<'a>(building: &'a Building, names: &Names) -> BehaviourLines<'a> {
    let looks: Vec<_> = names.textures.iter().map(|(id, name)| (Look::Material(*id), name.clone())).collect();
    let elevators = names.elevators.iter().map(|(id, number)| (*id, *number as usize)).collect();
    let wells = names.wells.iter().map(|(id, (_, number))| (*id, *number as usize)).collect();
    BehaviourLines::new(building, &looks, elevators, wells)
}

/// What a line is about: a setting with its door, or a command with the name that it gives.
fn subject(line: &str) -> String {
    let squeezed = |text: &str| text.replace(' ', "").to_lowercase();
    if let Some((key, _)) = line.split_once('=') {
        return squeezed(key);
    }
    let (keyword, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let keyword = squeezed(keyword);
    let has_parent = ["addlight", "movelight", "addcameratexture"].contains(&keyword.as_str());
    let name = arguments.split(',').nth(usize::from(has_parent)).filter(|_| keyword != "addfloorautoarea");
    format!("{keyword} {}", name.unwrap_or_default().replace(' ', ""))
}

/// The lists of actions that have one meaning, by their names.
fn named_lists(
    building: &Building,
    is_counted: impl Fn(Owner) -> bool,
) -> BTreeMap<&str, Option<(&ActionList, Owner)>> {
    let triggers = building.effects().flat_map(|(_, effects)| &effects.triggers).flat_map(|it| &it.positions);
    let loose =
        building.settings.behaviour.actions.iter().chain(triggers).map(|list| (list, Owner::Building));
    let controls = building.elements.values().filter(|it| is_counted(it.owner)).flat_map(|element| {
        let lists = match &element.shape {
            Shape::Fixture(Fixture { role: Role::Control(lists), .. }) => &lists[..],
            _ => &[],
        };
        lists.iter().map(|list| (list, element.owner))
    });
    let mut named = BTreeMap::new();
    for (list, owner) in loose.chain(controls).filter(|(list, _)| !list.name.is_empty()) {
        let known = named.entry(list.name.as_str()).or_insert(Some((list, owner)));
        known.take_if(|(other, _)| other.actions != list.actions);
    }
    named
}

impl Editor<'_> {
    fn differ<T: std::fmt::Debug>(&self, wanted: &T, made: &T) -> bool {
        self.goal.names.describe(wanted) != self.draft.names.describe(made)
    }

    fn site_and_floors(&mut self) {
        let (wanted, made) = (self.goal.building, &self.draft.building);
        let [new, old] =
            [wanted, made].map(|it| (&it.settings.behaviour.effects, &it.settings.behaviour.open_areas));
        if self.differ(&new, &old) {
            let lines = [self.wanted.of_site(), self.made.of_site()];
            self.replace(lines, Section::Outside, |run| run.section == Section::Outside);
        }
        for (number, floor) in wanted.floors.iter() {
            if made
                .floors
                .get(number)
                .is_some_and(|old| self.differ(&floor.behaviour.effects, &old.behaviour.effects))
            {
                let (lines, section) =
                    ([self.wanted.of_floor(number), self.made.of_floor(number)], Section::Floor(number.0));
                self.replace(lines, section, |run| run.section == section);
            }
        }
    }

    fn wells(&mut self) {
        let (goal, draft) = (self.goal, self.draft);
        for (id, well) in
            goal.building.wells.iter().filter(|(id, _)| !goal.added.contains(&Object::Well(*id)))
        {
            let old_id = goal.names.wells.get(&id).and_then(|name| draft.names.well(*name));
            let Some((old_id, old)) = old_id.and_then(|id| Some((id, draft.building.wells.get(id)?))) else {
                continue;
            };
            if (well.shown_whole, &well.visibility) != (old.shown_whole, &old.visibility) {
                let lines = [self.wanted.of_well(id, well), self.made.of_well(old_id, old)];
                self.replace(lines, Section::Outside, |_| true);
            }
        }
    }

    fn car(&mut self, id: CarId, car: &Car) {
        let draft = self.draft;
        let Some(&elevator) = self.goal.names.elevators.get(&id) else { return };
        let Some((old_id, old)) =
            draft.names.car(elevator).and_then(|id| Some((id, draft.building.cars.get(id)?)))
        else {
            return;
        };
        let whole = Section::Elevator(elevator);
        if self.differ(&car.behaviour, &old.behaviour) {
            let lines = [self.wanted.of_car(id, None), self.made.of_car(old_id, None)];
            self.replace(lines, whole, |run| run.section == whole);
        }
        for (index, (deck, old)) in car.decks.iter().zip(&old.decks).enumerate() {
            let [new, old] = [deck, old]
                .map(|deck| (&deck.behaviour, deck.doors.iter().map(|it| &it.behaviour).collect::<Vec<_>>()));
            if self.differ(&new, &old) {
                let lines = [self.wanted.of_car(id, Some(index)), self.made.of_car(old_id, Some(index))];
                let own = Section::Car { elevator, car: index as i32 + 1 };
                let home = if index == 0 { whole } else { own };
                self.replace(lines, home, |run| run.section == own || run.section == home);
            }
        }
    }

    fn actions(&mut self) {
        let goal = self.goal;
        let is_scripted = |owner: Owner| owner.object().is_none_or(|it| !goal.added.contains(&it));
        let (before, made) =
            (named_lists(goal.before, is_scripted), named_lists(&self.draft.building, |_| true));
        for (name, wanted) in named_lists(goal.building, is_scripted) {
            let Some((list, owner)) = wanted.filter(|_| before.get(name) != Some(&wanted)) else { continue };
            let old = made.get(name).copied().flatten();
            if old.is_none_or(|(old, _)| self.differ(list, old)) {
                let old = old.map(|(old, owner)| self.made.of_actions(old, owner)).unwrap_or_default();
                let lines = [self.wanted.of_actions(list, owner), old];
                self.replace(lines, Section::Outside, |_| true);
            }
        }
    }

    /// New lines go in the `home` section. `is_near` says which runs may be about the same thing.
    fn replace(&mut self, [wanted, made]: [Vec<String>; 2], home: Section, is_near: impl Fn(&Run) -> bool) {
        let near: Vec<_> =
            self.draft.trace.iter().filter(|(_, run)| !run.command().is_empty() && is_near(run)).collect();
        let mut seen = BTreeSet::new();
        for about in wanted.iter().chain(&made).map(|line| subject(line)).filter(|it| seen.insert(it.clone()))
        {
            let [new, old] = [&wanted, &made]
                .map(|lines| lines.iter().filter(|line| subject(line) == about).cloned().collect::<Vec<_>>());
            if new == old {
                continue;
            }
            let is_about = |run: &Run| {
                about.starts_with(&run.command().trim().to_lowercase()) && subject(&run.text) == about
            };
            let runs: Vec<RunId> = near.iter().filter(|(_, run)| is_about(run)).map(|(id, _)| *id).collect();
            if runs.len() == new.len() && runs.len() == old.len() {
                let changed = runs.into_iter().zip(new).zip(old).filter(|((_, new), old)| new != old);
                changed.for_each(|((run, new), _)| self.changes.of(run).instead = Some(vec![new]));
            } else if let Some((last, others)) = runs.split_last() {
                others.iter().for_each(|run| self.changes.remove(*run));
                self.changes.of(*last).instead = Some(new);
            } else if !new.is_empty() {
                self.add(new, home, &near);
            }
        }
    }

    /// A setting goes beside the elevator's others, and anything else in the marked block.
    fn add(&mut self, lines: Vec<String>, home: Section, near: &[(RunId, &Run)]) {
        // The simulator loads the motor's idle sound as it creates the elevator.
        let before_creation = lines[0].starts_with("MotorIdle");
        let is_anchor = |command: &str| match before_creation {
            true => command == "AssignedShaft",
            false => ["CreateElevator", "CreateCar"].contains(&command) || command.ends_with("Sound"),
        };
        let anchor = near.iter().rfind(|(_, run)| is_anchor(run.command()) && run.command() != "AddSound");
        match anchor.filter(|_| home != Section::Outside && lines[0].contains('=')) {
            Some((run, _)) => self.changes.of(*run).then.extend(lines),
            None => self.block.add(home, Command { stage: Stage::Unseen, lines, drawing: None }),
        }
    }
}
