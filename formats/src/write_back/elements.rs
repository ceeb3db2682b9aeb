//! Chooses, for each thing that differs, between changing its line, removing it and writing plain commands.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec3;
use hoistway_sim::building::{ElementId, FloorNumber, Role, Shape};

use super::block::{Block, Command, Stage};
use super::difference::{Difference, is_same_point};
use super::draft::Draft;
use super::goal::Goal;
use super::inventory::{Inventory, Item, ItemKind, Portion, Thing};
use super::layouts::{ButtonLayout, Form, Layout};
use super::naming::{are_close, hash_of};
use super::patching::Pair;
use super::plain::{Plain, is_flat};
use super::rewriting::{Argument, Change, Changes, changed_code};
use crate::export::script::fragments;
use crate::legacy::trace::{Bounds, Mesh, RunId, Section};

/// How often a thing's line is changed before plain commands take its place.
const TRIES: u8 = 2;
/// Things of one name on one floor that are compared in looking for a pair.
const MOST_CANDIDATES: usize = 300;

/// What lasts from one round to the next. Things are the wanted ones, by their indices.
#[derive(Default)]
pub(super) struct Memory {
    tries: HashMap<usize, u8>,
    /// The things that have had plain commands, and how often.
    written: HashMap<usize, u8>,
    /// Where the script first had each element.
    meshes: HashMap<ElementId, Mesh>,
    pub has_begun: bool,
}

struct Round<'a> {
    goal: &'a Goal<'a>,
    draft: &'a Draft,
    difference: &'a Difference,
    memory: &'a mut Memory,
    changes: Changes,
    plain: Plain<'a>,
    /// How many things each run draws, and how many it cuts.
    drawn: HashMap<RunId, usize>,
    cut: HashMap<RunId, usize>,
}

/// The items of each thing.
type ByThing<'a> = BTreeMap<usize, Vec<&'a Item>>;

fn by_thing<'a>(inventory: &'a Inventory, items: &[usize]) -> ByThing<'a> {
    let mut things = ByThing::new();
    for item in items.iter().map(|&index| &inventory.items[index]) {
        things.entry(item.thing).or_default().push(item);
    }
    things
}

fn is_hole(item: &&Item) -> bool {
    matches!(item.kind, ItemKind::Hole { .. })
}

/// Holes wait until all the faces are right, since moving a wall or a door changes them.
pub(super) fn edit(
    goal: &Goal,
    draft: &Draft,
    difference: &Difference,
    memory: &mut Memory,
) -> (Changes, Block) {
    let plain = Plain {
        draft,
        building: goal.building,
        names: &goal.names,
        wanted: &goal.inventory,
        block: Block::default(),
    };
    let mut round = Round {
        goal,
        draft,
        difference,
        memory,
        changes: Changes::default(),
        plain,
        drawn: HashMap::new(),
        cut: HashMap::new(),
    };
    let (missing, surplus) =
        (by_thing(&goal.inventory, &difference.missing), by_thing(&draft.inventory, &difference.surplus));
    if !difference.is_empty() {
        round.count();
    }
    round.faces(&missing, &surplus);
    if round.changes.is_empty() && round.plain.block.is_empty() {
        round.holes(&missing, &surplus);
    }
    if !std::mem::replace(&mut round.memory.has_begun, true) {
        round.names_and_layers();
    }
    (round.changes, round.plain.block)
}

impl<'a> Round<'a> {
    fn count(&mut self) {
        for thing in self.draft.inventory.things.iter().filter(|thing| thing.portion == Portion::Whole) {
            let parts = self.draft.parts(thing);
            parts
                .iter()
                .map(|part| part.run)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|run| *self.drawn.entry(run).or_default() += 1);
            self.cutters(thing).into_iter().for_each(|run| *self.cut.entry(run).or_default() += 1);
        }
    }

    fn cutters(&self, thing: &Thing) -> BTreeSet<RunId> {
        let cuts = self.draft.parts(thing).into_iter().flat_map(|part| &part.cuts).map(|cut| cut.run);
        cuts.filter(|&run| self.draft.trace[run].command().starts_with("Cut")).collect()
    }

    fn pair(&self, old: usize, new: usize) -> Pair<'a> {
        let (draft, wanted) = (self.draft, &self.goal.inventory);
        Pair {
            draft,
            building: self.goal.building,
            old: &draft.inventory.things[old],
            wanted,
            names: &self.goal.names,
            new: &wanted.things[new],
        }
    }

    /// For each wanted thing, the script's thing that most likely became it.
    fn pairs(&self, missing: &[usize], surplus: &[usize]) -> BTreeMap<usize, usize> {
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let kind = |thing: &Thing, name: &str, names: &super::naming::Names| match (
            thing.portion,
            &thing.element.shape,
        ) {
            (Portion::Door(_), _) => 0,
            (_, Shape::Fixture(fixture)) => names.describe(&fixture.role).words,
            (_, shape) => hash_of((std::mem::discriminant(shape), name)),
        };
        let mut alike = BTreeMap::<(Option<FloorNumber>, Option<(i32, usize)>, u64), [Vec<usize>; 2]>::new();
        for (&index, thing) in missing.iter().map(|index| (index, &wanted.things[*index])) {
            let name = self.goal.before.elements.get(thing.id).map_or(&thing.element.name, |old| &old.name);
            alike.entry((thing.floor, thing.deck, kind(thing, name, &self.goal.names))).or_default()[0]
                .push(index);
        }
        for (&index, thing) in surplus.iter().map(|index| (index, &made.things[*index])) {
            alike
                .entry((thing.floor, thing.deck, kind(thing, &thing.element.name, &self.draft.names)))
                .or_default()[1]
                .push(index);
        }
        // Floors that were merged into one element may have had other names, so what is left is tried without them.
        let (mut pairs, mut taken) = (BTreeMap::new(), BTreeSet::new());
        let mut nameless = BTreeMap::<_, [Vec<usize>; 2]>::new();
        let mut join = |[new, old]: &[Vec<usize>; 2]| {
            let apart = |new: &Thing, old: &Thing| {
                let (to, from) = (wanted.bounds(new), made.bounds(old));
                let is_same_line = new.element.source == old.element.source;
                to.centre().distance(from.centre())
                    + 4.0 * to.size().distance(from.size())
                    + if is_same_line { 0.0 } else { 100.0 }
            };
            let choices = new
                .iter()
                .take(MOST_CANDIDATES)
                .flat_map(|&new| old.iter().take(MOST_CANDIDATES).map(move |&old| (new, old)));
            let mut choices: Vec<_> =
                choices.map(|(new, old)| (apart(&wanted.things[new], &made.things[old]), new, old)).collect();
            choices.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, new, old) in choices {
                if !pairs.contains_key(&new) && taken.insert(old) {
                    pairs.insert(new, old);
                }
            }
            let is_old =
                |new: &usize| wanted.things[*new].element.source.is_some() && !pairs.contains_key(new);
            [
                new.iter().copied().filter(is_old).collect::<Vec<_>>(),
                old.iter().copied().filter(|old| !taken.contains(old)).collect(),
            ]
        };
        for ((floor, deck, _), both) in &alike {
            for (side, (left, inventory)) in join(both).into_iter().zip([wanted, made]).enumerate() {
                for index in left.into_iter().filter(|&index| is_flat(inventory, &inventory.things[index])) {
                    nameless.entry((floor, deck, inventory.things[index].element.shape.label())).or_default()
                        [side]
                        .push(index);
                }
            }
        }
        nameless.values().for_each(|both| _ = join(both));
        pairs
    }

    fn faces(&mut self, missing: &ByThing, surplus: &ByThing) {
        let [mut new, mut old] = [missing, surplus].map(|things| {
            things
                .iter()
                .filter(|(_, items)| !items.iter().all(is_hole))
                .map(|(thing, _)| *thing)
                .collect::<Vec<_>>()
        });
        // Buttons follow their plate, so they wait for it.
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let is_plate =
            |thing: &&Thing| matches!(&thing.element.shape, Shape::Fixture(it) if it.role == Role::Panel);
        let waiting =
            old.iter().map(|&index| &made.things[index]).filter(is_plate).filter_map(|thing| thing.deck);
        let waiting: BTreeSet<_> = waiting
            .filter(|deck| {
                new.iter().map(|&it| &wanted.things[it]).filter(is_plate).any(|it| it.deck == Some(*deck))
            })
            .collect();
        for (things, inventory) in [(&mut new, wanted), (&mut old, made)] {
            things.retain(|&it| {
                inventory.things[it].portion != Portion::Button
                    || inventory.things[it].deck.is_none_or(|deck| !waiting.contains(&deck))
            });
        }
        let pairs = self.pairs(&new, &old);
        let mut moves = BTreeMap::<RunId, Vec<DVec3>>::new();
        for (&new, &old) in &pairs {
            let pair = self.pair(old, new);
            self.remember_mesh(pair.new, pair.old);
            if let Some(by) = pair
                .translation()
                .filter(|by| !is_same_point(*by, DVec3::ZERO) && pair.old.portion == Portion::Whole)
            {
                self.draft
                    .makers(pair.old)
                    .into_iter()
                    .chain(self.cutters(pair.old))
                    .for_each(|run| moves.entry(run).or_default().push(by));
            }
        }
        // A run that draws or cuts several things can move only if they all do.
        moves.retain(|run, by| {
            self.drawn.get(run).or(self.cut.get(run)) == Some(&by.len())
                && by.iter().all(|it| is_same_point(*it, by[0]))
        });
        let mut patched = BTreeMap::new();
        for (&new, &old) in &pairs {
            let tries = self.memory.tries.entry(new).or_default();
            *tries += 1;
            if let Some(changes) =
                (*tries <= TRIES).then(|| self.patch(self.pair(old, new), &moves)).flatten()
            {
                changes
                    .into_iter()
                    .filter(|(_, change)| *change != Change::default())
                    .for_each(|(run, change)| *self.changes.of(run) = change);
                patched.insert(new, old);
            }
        }
        let kept: BTreeSet<_> = patched.values().collect();
        let gone: BTreeSet<_> = old.iter().copied().filter(|thing| !kept.contains(thing)).collect();
        let mut uncut = HashMap::<RunId, usize>::new();
        for &thing in &gone {
            self.remove(thing);
            let whole = Some(&made.things[thing]).filter(|it| it.portion == Portion::Whole);
            whole
                .into_iter()
                .flat_map(|it| self.cutters(it))
                .for_each(|run| *uncut.entry(run).or_default() += 1);
        }
        // A cut goes with the last thing that it cuts.
        uncut.retain(|run, count| self.cut.get(run) == Some(count) && self.draft.line_of(*run).is_some());
        uncut.into_keys().for_each(|run| self.changes.remove(run));
        for thing in new.into_iter().filter(|thing| !patched.contains_key(thing)) {
            self.add_missing(thing, &gone);
        }
    }

    /// Adds the items of a wanted thing that the script does not make, or makes only in things that are `leaving`.
    fn add_missing(&mut self, thing: usize, leaving: &BTreeSet<usize>) {
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let is_missing = |item: &usize| {
            self.difference.partners[*item].is_none_or(|it| leaving.contains(&made.items[it].thing))
        };
        let items: Vec<_> =
            wanted.things[thing].items.clone().filter(is_missing).map(|item| &wanted.items[item]).collect();
        self.add(thing, &items);
    }

    fn patch(&self, pair: Pair, moves: &BTreeMap<RunId, Vec<DVec3>>) -> Option<Vec<(RunId, Change)>> {
        let moved = |run: RunId| {
            let mut change = Change::default();
            change.translate(&Layout::of(&self.draft.trace[run])?, *moves.get(&run)?.first()?);
            Some((run, change))
        };
        let makers = self.draft.makers(pair.old);
        let change = |&run: &RunId| match self.drawn.get(&run) {
            _ if self.draft.line_of(run).is_none() => None,
            _ if self.draft.trace[run].command().contains("Door") && pair.old.portion == Portion::Whole => {
                None
            }
            Some(2..) if pair.old.portion == Portion::Whole => moved(run),
            _ => Some((run, pair.change(&self.draft.trace[run], makers.len() > 1)?)),
        };
        let mut changes = makers.iter().map(change).collect::<Option<Vec<_>>>()?;
        let has_effect = changes.iter().any(|(_, change)| *change != Change::default());
        changes.extend(
            self.cutters(pair.old)
                .into_iter()
                .filter(|_| pair.old.portion == Portion::Whole)
                .filter_map(moved),
        );
        has_effect.then_some(changes)
    }

    fn remember_mesh(&mut self, new: &Thing, old: &Thing) {
        if let Some(part) = self.draft.parts(old).first().filter(|_| new.element.layer == old.element.layer) {
            self.memory.meshes.entry(new.id).or_insert(part.mesh);
        }
    }

    /// Whatever else its runs drew is missed in the next round, and written then.
    fn remove(&mut self, thing: usize) {
        let thing = &self.draft.inventory.things[thing];
        let (makers, mesh) =
            (self.draft.makers(thing), self.draft.parts(thing).first().map(|part| part.mesh));
        // A door's lining or track cannot go without the door, and no line of an include can go at all.
        let must_stay = |&run: &RunId| {
            self.draft.trace[run].command().contains("Door") || self.draft.line_of(run).is_none()
        };
        let is_erased = makers.iter().any(must_stay) && is_flat(&self.draft.inventory, thing);
        match mesh.and_then(|mesh| self.plain.target_of(mesh)).filter(|_| is_erased) {
            Some(target) => {
                self.draft.inventory.solid_items(thing).for_each(|face| self.plain.erase(face, target))
            }
            None => makers.into_iter().for_each(|run| self.changes.remove(run)),
        }
    }

    fn add(&mut self, index: usize, items: &[&Item]) -> Option<()> {
        let thing = &self.goal.inventory.things[index];
        let written = self.memory.written.entry(index).or_default();
        *written += 1;
        if *written > TRIES + 1 {
            return None;
        }
        let target = self.plain.target(thing, self.memory.meshes.get(&thing.id).copied())?;
        if is_flat(&self.goal.inventory, thing) {
            self.plain.draw(thing, items, target);
            return Some(());
        }
        self.plain.hang(thing, target).or_else(|| self.add_button(index)).or_else(|| self.add_copy(thing))
    }

    /// A new floor button is a copy of the line of the nearest one.
    fn add_button(&mut self, index: usize) -> Option<()> {
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let thing = &wanted.things[index];
        let floor_button = |thing: &'a Thing| match &thing.element.shape {
            Shape::Fixture(fixture) if matches!(fixture.role, Role::Floor(_)) => Some(fixture),
            _ => None,
        };
        let button = floor_button(thing)?;
        let is_alike = |other: &'a Thing| {
            (other.deck, other.floor) == (thing.deck, thing.floor)
                && floor_button(other).is_some_and(|it| {
                    (&it.lock, &it.sound, it.facing) == (&button.lock, &button.sound, button.facing)
                })
        };
        let distance =
            |other: &usize| made.bounds(&made.things[*other]).low.distance(wanted.bounds(thing).low);
        let nearest = (0..made.things.len())
            .filter(|&it| is_alike(&made.things[it]))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let run = *self.draft.makers(&made.things[nearest]).first()?;
        let model = &self.draft.trace[run];
        ButtonLayout::of(model.command(), &model.values())?.action?;
        let line = changed_code(model, &model.text, &self.pair(nearest, index).change(model, false)?);
        self.changes.of(run).then.push(line);
        Some(())
    }

    /// A model, a stair or a fixture that is like one of the script's is drawn by a copy of its line.
    fn add_copy(&mut self, thing: &Thing) -> Option<()> {
        let (made, item) = (&self.draft.inventory, self.goal.inventory.solid_items(thing).next()?);
        let mut alike =
            made.items.iter().filter(|it| it.key == item.key && are_close(&it.numbers, &item.numbers));
        let (section, line) = alike.find_map(|model| {
            let other = &made.things[model.thing];
            let [run] = self.draft.makers(other)[..] else { return None };
            let (run, is_alone) = (&self.draft.trace[run], self.drawn.get(&run) == Some(&1));
            let (mut by, layout) =
                (item.corners[0] - model.corners[0], Layout::of(run).filter(|_| is_alone)?);
            let section = match (run.section, thing.floor.zip(other.floor)) {
                (Section::Floor(_), Some((to, from))) => {
                    by.z -= (self.goal.building.floors.elevation(to)
                        - self.goal.building.floors.elevation(from))
                    .0;
                    Section::Floor(to.0)
                }
                (section, _) => section,
            };
            let mut change = Change::default();
            change.translate(&layout, by);
            Some((section, changed_code(run, &run.text, &change)))
        })?;
        self.plain.block.add(section, Command { stage: Stage::Whole, lines: vec![line], drawing: None });
        Some(())
    }

    fn holes(&mut self, missing: &ByThing, surplus: &ByThing) {
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let mut wanted_of = BTreeMap::<usize, Vec<usize>>::new();
        for (item, partner) in wanted.items.iter().zip(&self.difference.partners) {
            if let Some(thing) = partner.map(|it| made.items[it].thing).filter(|it| surplus.contains_key(it))
            {
                wanted_of.entry(thing).or_default().push(item.thing);
            }
        }
        // The cuts that make unwanted holes, with the things that have them.
        let mut culprits = BTreeMap::<RunId, BTreeMap<usize, &Item>>::new();
        let mut rewritten = BTreeSet::new();
        for (&thing, hole) in surplus
            .iter()
            .flat_map(|(thing, items)| items.iter().copied().filter(is_hole).map(move |it| (thing, it)))
        {
            let (parts, middle) =
                (self.draft.parts(&made.things[thing]), Bounds::of(&[Bounds::of(&hole.corners).centre()]));
            let cuts = parts.iter().flat_map(|part| &part.cuts).filter(|cut| cut.bounds.touches(&middle));
            match cuts.map(|cut| cut.run).collect::<Vec<_>>()[..] {
                [run] if Layout::of(&self.draft.trace[run]).is_some_and(|it| it.form == Form::Cut) => {
                    _ = culprits.entry(run).or_default().insert(thing, hole)
                }
                _ => _ = rewritten.insert(thing),
            }
        }
        let mut moved = BTreeSet::new();
        for (run, holes) in culprits {
            let Some((thing, hole)) =
                holes.first_key_value().filter(|_| self.cut.get(&run) == Some(&holes.len()))
            else {
                rewritten.extend(holes.into_keys());
                continue;
            };
            let is_level = hole.kind == ItemKind::Hole { is_level: true };
            let partners = wanted_of
                .get(thing)
                .into_iter()
                .flatten()
                .filter_map(|partner| missing.get_key_value(partner));
            let mut others =
                partners.flat_map(|(partner, items)| items.iter().map(move |item| (*partner, item)));
            let instead = others.find(|(partner, item)| {
                item.kind == hole.kind && are_close(&item.numbers, &hole.numbers) && !moved.contains(partner)
            });
            match instead.zip(Layout::of(&self.draft.trace[run])) {
                Some(((partner, new), layout)) => {
                    let (old, new) = (Bounds::of(&hole.corners), Bounds::of(&new.corners));
                    let axes = if is_level { [0, 1] } else { [old.long_axis(), 2] };
                    self.changes.of(run).stretch(&layout, &self.draft.trace[run].values(), &axes, old, new);
                    moved.insert(partner);
                }
                None => self.changes.remove(run),
            }
        }
        for &thing in &rewritten {
            for &partner in wanted_of.get(&thing).into_iter().flatten() {
                self.remember_mesh(&wanted.things[partner], &made.things[thing]);
                if moved.insert(partner) {
                    self.add_missing(partner, &rewritten);
                }
            }
            self.remove(thing);
        }
        for (&index, items) in
            missing.iter().filter(|(thing, items)| !moved.contains(*thing) && items.iter().all(is_hole))
        {
            let partners = self.difference.partners_of(index, wanted, made);
            let meshes =
                partners.iter().flat_map(|&it| self.draft.parts(&made.things[it])).map(|part| part.mesh);
            let tries = self.memory.tries.entry(index).or_default();
            *tries += 1;
            match meshes
                .map(|mesh| self.plain.target_of(mesh))
                .collect::<Option<Vec<_>>>()
                .filter(|_| *tries <= 2 * TRIES)
            {
                Some(targets) => targets.into_iter().for_each(|target| self.plain.cut(items, target)),
                // No cut reaches it where it is, as in a column frame.
                None => partners.iter().for_each(|&partner| self.remove(partner)),
            }
        }
    }

    /// Neither is compared, since an import merges elements whatever their names, and the skins of any wall.
    fn names_and_layers(&mut self) {
        let (wanted, made) = (&self.goal.inventory, &self.draft.inventory);
        let mut seen = None;
        for (index, thing) in
            wanted.things.iter().enumerate().filter(|(_, thing)| thing.portion == Portion::Whole)
        {
            let Some(before) = self.goal.before.elements.get(thing.id) else { continue };
            let (is_renamed, is_relayered) =
                (before.name != thing.element.name, before.layer != thing.element.layer);
            if !is_renamed && !is_relayered && seen.replace(thing.id) == Some(thing.id) {
                continue;
            }
            for partner in self.difference.partners_of(index, wanted, made) {
                self.remember_mesh(thing, &made.things[partner]);
                if is_relayered && is_flat(wanted, thing) {
                    self.remove(partner);
                } else if is_renamed {
                    for run in self.draft.makers(&made.things[partner]) {
                        let name = Argument::Text(fragments::title(
                            &thing.element.name,
                            thing.element.shape.label(),
                        ));
                        Layout::of(&self.draft.trace[run])
                            .and_then(|it| it.name)
                            .into_iter()
                            .for_each(|at| self.changes.set(run, at, name.clone()));
                    }
                }
            }
        }
    }
}
