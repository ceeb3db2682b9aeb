//! Steps controls and triggers, turns locks, and sends each action to its target.

use std::sync::Arc;

use super::state::Step;
use crate::building::behaviour::{ActionList, ActionTarget, ControlAction, LockedFrom, Operation};
use crate::building::{CarId, FloorNumber, Owner};
use crate::elevator::{CarIndex, Switches};
use crate::traffic::controls::{ControlId, Controls};
use crate::traffic::event::Happening;

impl Step<'_> {
    /// A checkpoint shares the controls until they change.
    pub fn controls(&mut self) -> &mut Controls {
        Arc::make_mut(&mut self.state.controls)
    }

    /// Picks a key up, or steps a control. If its new position does nothing, it springs back.
    pub fn operate(&mut self, control: ControlId, back: bool) {
        let (wiring, wired) = (self.setup.wiring(), control.on(None));
        if let Some(&key) = wiring.keys.get(&wired) {
            self.controls().keys.insert(key);
            self.controls().taken.insert(control);
        }
        let Some(ring) = wiring.rings.get(&wired) else { return };
        if self.state.controls.is_locked(control, wiring.locks.get(&wired).copied(), LockedFrom::Both) {
            return;
        }
        let count = ring.positions.len();
        let next =
            (self.state.controls.position(control, ring.start) + if back { count - 1 } else { 1 }) % count;
        let ActionList { name, actions } = &ring.positions[next];
        // A list that has a name and no actions names something that does not exist.
        let mut worked = actions.is_empty() && (name.is_empty() || name.eq_ignore_ascii_case("off"));
        for action in actions {
            worked |= self.run(action, ring.owner, control.floor);
        }
        if worked {
            self.controls().positions.insert(control, next);
            self.record(Happening::Stepped { control, by_hand: !ring.is_trigger });
        }
    }

    pub fn turn_lock(&mut self, control: ControlId, side: LockedFrom) {
        let Some(&lock) = self.setup.wiring().locks.get(&control.on(None)) else { return };
        let controls = &self.state.controls;
        if !controls.can_turn(lock) {
            return;
        }
        let locks = !controls.is_locked(control, Some(lock), side);
        let is_locked = |from| {
            if side == from || side == LockedFrom::Both {
                locks
            } else {
                controls.is_locked(control, Some(lock), from)
            }
        };
        let from = match (is_locked(LockedFrom::PushSide), is_locked(LockedFrom::PullSide)) {
            (true, true) => LockedFrom::Both,
            (true, false) => LockedFrom::PushSide,
            (false, true) => LockedFrom::PullSide,
            (false, false) => LockedFrom::Neither,
        };
        self.controls().locks.insert(control, from);
    }

    /// Returns whether it did anything.
    fn run(&mut self, action: &ControlAction, owner: Owner, floor: Option<FloorNumber>) -> bool {
        let target = match (&action.on, owner, floor) {
            (ActionTarget::Own, Owner::Landing(car, _), Some(floor)) => ActionTarget::Station(car, floor),
            (ActionTarget::Own, Owner::Car(car, deck), _) => ActionTarget::Deck(car, deck),
            (target, ..) => target.clone(),
        };
        let does = &action.does;
        match target {
            _ if !action.takes_effect() => false,
            _ if let Some(worked) = self.run_effect(&target, does) => worked,
            ActionTarget::Deck(car, deck) => self.with_car(car, |step, index| {
                step.type_on_keypad((Owner::Car(car, deck), None), does)
                    .unwrap_or_else(|| step.operate_car(index, deck, does))
            }),
            ActionTarget::Station(car, floor) => self.with_car(car, |step, index| match *does {
                Operation::SelectFloor(to) => step.key_in(index, floor, to),
                Operation::Go(direction) | Operation::Press(direction) => {
                    step.press_call(index, floor, direction)
                }
                _ => step
                    .type_on_keypad((Owner::Landing(car, 0), Some(floor)), does)
                    .unwrap_or_else(|| step.operate_car(index, 0, does)),
            }),
            _ => false,
        }
    }

    /// Does something to a car, and then has it and the keys in its group's cabs follow.
    pub fn with_car(&mut self, car: CarId, act: impl FnOnce(&mut Self, CarIndex) -> bool) -> bool {
        let Some(index) = self.setup.car_index(car) else { return false };
        let group = &self.setup.groups[self.setup.group_of(index)].cars;
        let before: Vec<_> = group.iter().map(|&car| self.state.cars[car].switches).collect();
        let worked = act(self, index);
        self.state.cars[index].user_acted = true;
        self.state.mark_car(index);
        for (&car, before) in group.iter().zip(before) {
            self.refresh_mode(car);
            let after = self.state.cars[car].switches;
            if before != (Switches { held: before.held, ..after }) {
                self.turn_keys_to_match(car, before, after);
            }
        }
        worked
    }

    fn turn_keys_to_match(&mut self, car: CarIndex, before: Switches, after: Switches) {
        let (wiring, id) = (self.setup.wiring(), self.setup.cars[car].id);
        let agrees = |switches: Switches, list: &ActionList| {
            let is_own = |on: &ActionTarget| {
                matches!(*on, ActionTarget::Deck(car, _) if car == id) || *on == ActionTarget::Own
            };
            let mut each =
                list.actions.iter().map(|it| switches.agree_with(&it.does).filter(|_| is_own(&it.on)));
            !list.actions.is_empty() && each.all(|agrees| agrees == Some(true))
        };
        for &control in wiring.in_cars.get(&id).into_iter().flatten() {
            let ring = &wiring.rings[&control];
            let current =
                &ring.positions[self.state.controls.position(control, ring.start) % ring.positions.len()];
            if agrees(before, current)
                && !agrees(after, current)
                && let Some(position) = ring.positions.iter().position(|list| agrees(after, list))
            {
                self.controls().positions.insert(control, position);
            }
        }
    }
}
