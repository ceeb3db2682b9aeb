//! Names whatever a draft does not make as it is wanted.

use std::collections::BTreeSet;
use std::fmt::Debug;

use hoistway_sim::building::{Car, CarId, Floor, Object, Well, WellId};

use super::difference::{Difference, is_same_point};
use super::draft::Draft;
use super::goal::{Goal, start_of};
use super::naming::{are_close, is_close};
use super::structure::{full_name, squeezed};
use crate::Diagnostic;

struct Proof<'a> {
    goal: &'a Goal<'a>,
    draft: &'a Draft,
    faults: Vec<Diagnostic>,
}

/// Floors, wells, cars, groups and the building's own settings.
pub(super) fn of_structure(goal: &Goal, draft: &Draft) -> Vec<Diagnostic> {
    let mut proof = Proof { goal, draft, faults: Vec::new() };
    let (wanted, made) = (goal.building, &draft.building);
    proof.require(None, "floors", wanted.floors.all() == made.floors.all());
    for (number, floor, other) in
        wanted.floors.iter().filter_map(|(number, floor)| Some((number, floor, made.floors.get(number)?)))
    {
        let is_level = is_close(wanted.floors.elevation(number).0, made.floors.elevation(number).0);
        // A script has no interfloor over its highest floor.
        let is_spaced = is_close(floor.interfloor.0, other.interfloor.0) || number == wanted.floors.highest();
        proof.require(
            Some(Object::Floor(number)),
            "heights",
            is_level && is_spaced && is_close(floor.height.0, other.height.0),
        );
        proof.floor(Some(Object::Floor(number)), floor, other);
    }
    proof.require(None, "shafts and stairwells", wanted.wells.len() == made.wells.len());
    wanted.wells.iter().for_each(|(id, well)| proof.well(id, well));
    proof.require(None, "cars", wanted.cars.len() == made.cars.len());
    wanted.cars.iter().for_each(|(id, car)| proof.car(id, car));
    let (new, old) = (&wanted.settings, &made.settings);
    proof.require(None, "name", new.name == old.name);
    // No edit renumbers a line that is not understood, but an update does.
    let is_renumbered = !(goal.floors.changes_nothing() && goal.elevators.changes_nothing());
    if new.kept != goal.before.settings.kept || (!is_renumbered && new.outdated_lines.is_empty()) {
        proof.compare(None, "script lines", &new.kept, &old.kept);
    }
    proof.compare(
        None,
        "sounds, lights and triggers",
        &(&new.behaviour.effects, &new.behaviour.open_areas),
        &(&old.behaviour.effects, &old.behaviour.open_areas),
    );
    // An import leaves an action here until a control uses it, and those of new cars may use any.
    let made_actions: Vec<_> =
        old.behaviour.actions.iter().map(|action| draft.names.describe(action)).collect();
    proof.require(
        None,
        "actions",
        new.behaviour
            .actions
            .iter()
            .all(|it| it.actions.is_empty() || made_actions.contains(&goal.names.describe(it))),
    );
    proof.faults
}

/// All that is drawn. A thing is named once, however many floors and faces differ.
pub(super) fn of_elements(goal: &Goal, draft: &Draft, difference: &Difference) -> Vec<Diagnostic> {
    let missing = difference
        .missing
        .iter()
        .map(|&item| goal.inventory.things[goal.inventory.items[item].thing].object());
    let missing = missing.collect::<BTreeSet<_>>().into_iter().map(|object| {
        Diagnostic::error(format!("{}: no command draws this as it now is", goal.building.name_of(object)))
            .about(object)
    });
    let surplus =
        difference.surplus.iter().map(|&item| &draft.inventory.things[draft.inventory.items[item].thing]);
    let surplus: BTreeSet<_> = surplus.map(|thing| draft.building.name_of(thing.object())).collect();
    let surplus = surplus
        .into_iter()
        .map(|name| Diagnostic::error(format!("{name}: the script would still draw this as it was")));
    missing.chain(surplus).collect()
}

impl Proof<'_> {
    fn require(&mut self, object: Option<Object>, what: &str, holds: bool) {
        if !holds {
            let name = object.map_or("The building".into(), |object| self.goal.building.name_of(object));
            let mut fault = Diagnostic::error(format!("{name}: the script cannot be given its new {what}"));
            fault.objects.extend(object);
            self.faults.push(fault);
        }
    }

    fn compare<T: Debug>(&mut self, object: Option<Object>, what: &str, wanted: &T, made: &T) {
        self.require(object, what, self.goal.names.describe(wanted) == self.draft.names.describe(made));
    }

    fn floor(&mut self, object: Option<Object>, floor: &Floor, made: &Floor) {
        self.require(object, "label", squeezed(&floor.label) == made.label);
        self.require(object, "name", squeezed(&full_name(floor)) == squeezed(&full_name(made)));
        let mut behaviour = floor.behaviour.clone();
        // Without a type of its own, a floor's use stands for it.
        if behaviour.kind.is_empty() {
            behaviour.kind.clone_from(&made.behaviour.kind);
        }
        self.compare(
            object,
            "sounds, lights or visibility",
            &(&behaviour, &floor.kept),
            &(&made.behaviour, &made.kept),
        );
    }

    fn well(&mut self, id: WellId, well: &Well) {
        let (goal, draft, object) = (self.goal, self.draft, Some(Object::Well(id)));
        let found = goal.names.wells.get(&id).and_then(|name| draft.names.well(*name));
        let Some((made, traced)) =
            found.and_then(|id| draft.building.wells.get(id).zip(draft.trace.wells.get(&id)))
        else {
            return self.require(object, "place", false);
        };
        self.require(object, "floors", well.floors() == made.floors());
        let is_added = goal.added.contains(&Object::Well(id));
        // The export's writer rounds to a ten-thousandth of a foot, and keeps its cuts clear of the slabs at their ends.
        let room = if is_added { 0.003 } else { 0.0 };
        let ((base, head), (made_base, made_head)) =
            (well.extent(&goal.building.floors), made.extent(&draft.building.floors));
        let ends =
            [(base, made_base)].into_iter().chain((well.bottom != well.top).then_some((head, made_head)));
        let size = well.frame().turn(well.size).abs();
        let is_same = are_close(
            &[well.centre.x, well.centre.y, size.x, size.y],
            &[made.centre.x, made.centre.y, made.size.x, made.size.y],
        ) && ends
            .into_iter()
            .all(|(one, other)| is_close(one.0, other.0) || (one - other).abs().0 < room);
        let was = goal.before.wells.get(id).map(|it| it.size);
        self.require(object, "size or place", if traced.is_cut { is_same } else { was == Some(well.size) });
        if !is_added {
            self.compare(
                object,
                "visibility",
                &(well.shown_whole, &well.visibility, &well.kept),
                &(made.shown_whole, &made.visibility, &made.kept),
            );
        }
    }

    fn car(&mut self, id: CarId, car: &Car) {
        let (goal, draft, object) = (self.goal, self.draft, Some(Object::Car(id)));
        let found = goal.names.elevators.get(&id).and_then(|number| draft.names.car(*number));
        let Some((made_id, made)) = found.and_then(|id| Some((id, draft.building.cars.get(id)?))) else {
            return self.require(object, "elevator", false);
        };
        let origins = [goal.building.car_frame(id), draft.building.car_frame(made_id)]
            .map(|frame| frame.origin.extend(0.0));
        self.require(object, "place", is_same_point(origins[0], origins[1]));
        self.compare(object, "shaft", &car.shaft, &made.shaft);
        let rates = |car: &Car| [car.speed.0, car.acceleration.0, car.jerk.0];
        self.require(
            object,
            "speed",
            rates(car)
                .into_iter()
                .zip(rates(made))
                .all(|(one, other)| (one - other).abs() < 1e-3 * one.max(0.1)),
        );
        let stops =
            |car: &Car| car.decks.iter().map(|deck| (deck.floors_up, deck.serves())).collect::<Vec<_>>();
        self.require(object, "stops", stops(car) == stops(made));
        let partners =
            |car: &Car, building: &hoistway_sim::building::Building, names: &super::naming::Names| {
                let members = car.group.into_iter().flat_map(|group| building.cars_of(group));
                Some(members.filter_map(|(id, _)| names.elevators.get(&id).copied()).collect::<BTreeSet<_>>())
                    .filter(|it| it.len() > 1)
            };
        self.require(
            object,
            "group",
            partners(car, goal.building, &goal.names) == partners(made, &draft.building, &draft.names),
        );
        let Some(before) = goal.before.cars.get(id).filter(|_| !goal.added.contains(&Object::Car(id))) else {
            return;
        };
        self.require(object, "name", car.name == made.name);
        self.require(object, "start delay", is_close(car.start_delay.0, made.start_delay.0));
        self.require(
            object,
            "start, parking or recall floor",
            (start_of(car), car.parking, car.recall) == (made.start, made.parking, made.recall),
        );
        let mut behaviour = car.behaviour.clone();
        let motors = behaviour.motor.zip(made.behaviour.motor);
        if motors.is_some_and(|(one, other)| {
            is_same_point(one.absolute(&goal.building.floors), other.absolute(&draft.building.floors))
        }) {
            behaviour.motor = made.behaviour.motor;
        }
        behaviour.parking_delay =
            if car.parking.is_some() { behaviour.parking_delay } else { made.behaviour.parking_delay };
        self.compare(
            object,
            "signals, ropes or sounds",
            &(&behaviour, &car.kept),
            &(&made.behaviour, &made.kept),
        );
        for (deck, made) in car.decks.iter().zip(&made.decks) {
            self.compare(
                object,
                "sounds or indicators",
                &(&deck.behaviour, &deck.kept),
                &(&made.behaviour, &made.kept),
            );
        }
        let doors = |car: &Car| {
            car.doors()
                .map(|it| (it.serves.clone(), it.manual, it.timings.dwell, it.behaviour.clone()))
                .collect::<Vec<_>>()
        };
        self.compare(object, "doors", &doors(car), &doors(made));
        // An import measures these from the leaves, which are compared as elements.
        let doorways =
            |car: &Car| car.doors().map(|it| (it.side, it.style, it.width, it.height)).collect::<Vec<_>>();
        self.require(
            object,
            "doorways",
            doorways(car) == doorways(before) || doorways(car) == doorways(made),
        );
        let groups = car
            .group
            .and_then(|it| goal.building.groups.get(it))
            .zip(made.group.and_then(|it| draft.building.groups.get(it)));
        if let Some((group, made)) = groups {
            self.compare(
                object,
                "controller",
                &(&group.behaviour, &group.kept),
                &(&made.behaviour, &made.kept),
            );
        }
    }
}
