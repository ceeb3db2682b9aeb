//! The user's buttons and key switches.

use std::sync::Arc;

use super::state::Step;
use super::timers::Timer;
use crate::building::{Direction, FloorNumber};
use crate::elevator::{CarDeck, CarIndex, DeckIndex, DoorCommand, Phase, ServiceMode, StopIndex};
use crate::traffic::event::{Action, Happening};
use crate::traffic::instant::{KeypadMessage, KeypadStatus};
use crate::traffic::planner::Planner;
use crate::units::Seconds;

/// How long a keypad shows that it has dropped a call.
const REFUSAL_SHOWN: Seconds = Seconds(8.0);

impl Step<'_> {
    pub fn apply_action(&mut self, action: Action) {
        self.record(Happening::Acted { action });
        let (Action::Call { car, .. }
        | Action::Keypad { car, .. }
        | Action::Floor { car, .. }
        | Action::OpenDoors(car)
        | Action::CloseDoors(car)
        | Action::HoldDoorway { car, .. }
        | Action::SetMode { car, .. }) = action;
        let Some(index) = self.setup.car_index(car) else { return };
        let (spec, now) = (&self.setup.cars[index], self.state.now);
        let car = &mut self.state.cars[index];
        match action {
            Action::Call { floor, direction, .. } => {
                let _ = self.call_group(index, floor, direction, None)
                    || self.call_group(index, floor, direction.opposite(), None);
            }
            Action::Keypad { floor, to, .. } => self.key_in(index, floor, to),
            Action::Floor { deck, floor, .. } if car.mode.takes_car_calls() => {
                if let Some(stop) = spec.stop_for(DeckIndex(deck), floor) {
                    if stop == car.stop && car.is_open() {
                        car.door_command = Some(DoorCommand::Open);
                    }
                    car.add_car_call(DeckIndex(deck), stop);
                    car.parking = None;
                }
            }
            Action::OpenDoors(_) if car.phase != Phase::Flying && car.mode != ServiceMode::OutOfService => {
                car.door_command = Some(DoorCommand::Open);
            }
            Action::CloseDoors(_) if car.is_open() => car.door_command = Some(DoorCommand::Close),
            Action::HoldDoorway { held, .. } => {
                let blocked = held && !matches!(car.phase, Phase::Shut | Phase::Flying);
                if std::mem::replace(&mut car.doorway_blocked, blocked) {
                    car.close_at = car.close_at.max(now + car.timings.close_delay);
                }
            }
            Action::SetMode { mode, .. } if mode != car.mode => self.set_mode(index, mode),
            _ => {}
        }
        self.state.mark_car(index);
    }

    fn key_in(&mut self, car: CarIndex, floor: FloorNumber, to: FloorNumber) {
        let direction = self.setup.heights().direction(floor, to);
        self.state.keypad_refusal = None;
        if to == floor || !self.call_group(car, floor, direction, Some(to)) {
            let status = if to == floor { KeypadStatus::AlreadyHere } else { KeypadStatus::NotServed };
            let message = KeypadMessage { car: self.setup.cars[car].id, floor, to, status };
            let until = self.state.now + REFUSAL_SHOWN;
            self.state.keypad_refusal = Some((message, until));
            self.state.schedule(until, Timer::RefusalExpires);
        }
    }

    /// Calls any deck of a car's group that can leave a floor this way. Returns whether there is one.
    fn call_group(
        &mut self,
        car: CarIndex,
        floor: FloorNumber,
        direction: Direction,
        to: Option<FloorNumber>,
    ) -> bool {
        let setup = self.setup;
        let cars = setup.groups[setup.group_of(car)].cars.iter();
        let decks = cars.flat_map(|&car| setup.cars[car].decks().map(move |deck| CarDeck { car, deck }));
        let can_serve = |&CarDeck { car, deck }: &CarDeck| {
            let spec = &setup.cars[car];
            let Some(start) = spec.stop_for(deck, floor) else { return false };
            let is_onward = |stop: StopIndex| stop.is_beyond(start, direction);
            match to {
                Some(to) => spec.stop_for(deck, to).is_some_and(is_onward),
                None => spec.stops.keys().any(|stop| is_onward(stop) && spec.opens(stop, deck)),
            }
        };
        let decks: Arc<[CarDeck]> = decks.filter(can_serve).collect();
        if !decks.is_empty() {
            let queue = self.queue_for(floor, direction, &decks, to);
            self.state.queues[queue].user_called = true;
            self.state.mark_queue(queue);
        }
        !decks.is_empty()
    }

    fn set_mode(&mut self, index: CarIndex, mode: ServiceMode) {
        let (setup, spec) = (self.setup, &self.setup.cars[index]);
        let car = &mut self.state.cars[index];
        (car.mode, car.parking, car.committed, car.hold_until) = (mode, None, false, Seconds::ZERO);
        if mode == ServiceMode::FireRecall {
            let lobby = setup.lobby_stop(index);
            car.parking = Some(spec.car.recall.map_or(lobby, |floor| spec.stop_nearest(floor)));
        }
        if mode == ServiceMode::Independent && car.phase != Phase::Flying {
            car.door_command = Some(DoorCommand::Open);
        }
        if mode != ServiceMode::Normal {
            self.release_pickups(index, |_| true);
            self.let_riders_out_early(index);
        }
        let in_service = self.state.cars.iter().map(|car| car.mode == ServiceMode::Normal).collect();
        self.state.planner_with_cars_in_service =
            Arc::new(Planner::new(Arc::clone(&setup.network), in_service));
        self.reroute_queues();
        self.call_again_here(index);
        self.state.mark_group(setup.group_of(index));
    }

    /// Has a car let its riders out at the first chance, or on recall as near its recall floor as it can.
    fn let_riders_out_early(&mut self, index: CarIndex) {
        let (network, spec) = (&self.setup.network, &self.setup.cars[index]);
        let car = &mut self.state.cars[index];
        let (nearest, recall) = (car.nearest_stop(spec, self.state.now), car.parking);
        for (deck, state) in car.decks.iter_mut_enumerated() {
            let has_way_out = |&stop: &StopIndex| {
                network.doors(spec, CarDeck { car: index, deck }, spec.floor(stop, deck)).next().is_some()
            };
            state.car_calls.clear();
            for rider in &mut state.riders {
                let (lowest, highest, target) = match recall {
                    Some(recall) => (StopIndex(0), spec.top_stop(), recall),
                    None => (nearest.min(rider.exit), nearest.max(rider.exit), nearest),
                };
                let exits = (lowest.0..=highest.0).map(StopIndex).filter(has_way_out);
                rider.exit = exits.min_by_key(|stop| stop.distance(target)).unwrap_or(rider.exit);
                if !state.car_calls.contains(&rider.exit) {
                    state.car_calls.push(rider.exit);
                }
            }
        }
    }
}
