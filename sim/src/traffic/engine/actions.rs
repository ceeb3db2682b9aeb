//! What the user does: calls, floor buttons, and changes of a car's mode.

use std::sync::Arc;

use super::state::Step;
use super::timers::Timer;
use crate::building::behaviour::{Operation, SimpleOperation};
use crate::building::{Direction, FloorNumber};
use crate::elevator::{
    CarDeck, CarIndex, DeckIndex, DoorCommand, Phase, ServiceMode, StopCause, StopIndex, Switches,
};
use crate::traffic::event::{Action, Happening};
use crate::traffic::instant::{KeypadMessage, KeypadStatus};
use crate::traffic::planner::Planner;
use crate::units::Seconds;

/// How long a keypad shows that it has dropped a call.
const REFUSAL_SHOWN: Seconds = Seconds(8.0);

impl Step<'_> {
    pub fn apply_action(&mut self, action: Action) {
        self.record(Happening::Acted { action });
        match action {
            Action::Call { car, floor, direction } => {
                _ = self.with_car(car, |step, index| step.press_call(index, floor, direction));
            }
            Action::Keypad { car, floor, to } => {
                _ = self.with_car(car, |step, index| step.key_in(index, floor, to))
            }
            Action::Floor { car, deck, floor } => {
                _ = self.with_car(car, |step, index| step.press_floor(index, deck, floor))
            }
            Action::OpenDoors(car) => _ = self.with_car(car, Self::press_open),
            Action::CloseDoors(car) => _ = self.with_car(car, Self::press_close),
            Action::HoldDoorway { car, held } => {
                _ = self.with_car(car, |step, index| step.block_doorway(index, held))
            }
            Action::SetMode { car, mode } => {
                _ = self.with_car(car, |step, index| step.reset_switches(index, mode))
            }
            Action::Alarm(car) => {
                _ = self.with_car(car, |step, index| {
                    step.operate_car(index, 0, &Operation::Simple(SimpleOperation::Alarm))
                });
            }
            Action::Operate { control, back } => self.operate(control, back),
            Action::TurnLock { control, side } => self.turn_lock(control, side),
            Action::LetGo => {
                for index in self.setup.cars.keys() {
                    if self.state.cars[index].switches.held.is_some() {
                        self.let_go(index);
                        self.state.mark_car(index);
                    }
                }
            }
        }
    }

    /// At the end of the cars' travel, either direction calls them.
    pub fn press_call(&mut self, car: CarIndex, floor: FloorNumber, direction: Direction) -> bool {
        self.bring_back_into_service(car);
        self.call_group(car, floor, direction, None)
            || self.call_group(car, floor, direction.opposite(), None)
    }

    /// A call shuts the doors of a car that was left by hand, and levels it.
    fn bring_back_into_service(&mut self, index: CarIndex) {
        let car = &mut self.state.cars[index];
        if car.switches.mode() == ServiceMode::Normal && car.switches.drive().is_none() {
            car.must_level |= car.braking.is_some();
            self.shut_loose_doors(index);
        }
    }

    pub fn press_floor(&mut self, index: CarIndex, deck: usize, floor: FloorNumber) -> bool {
        let car = &mut self.state.cars[index];
        let mut switches = Switches { doors_held: false, ..car.switches };
        switches.stopped.take_if(|cause| *cause == StopCause::Button);
        let is_taken = switches.mode().takes_car_calls() && !switches.forbid_flights();
        let Some(stop) = self.setup.cars[index].stop_for(DeckIndex(deck), floor).filter(|_| is_taken) else {
            return false;
        };
        if stop == car.stop && car.is_open() {
            car.door_command = Some(DoorCommand::Open);
        }
        car.add_car_call(DeckIndex(deck), stop);
        (car.parking, car.switches) = (None, switches);
        true
    }

    fn reset_switches(&mut self, index: CarIndex, mode: ServiceMode) -> bool {
        let car = &mut self.state.cars[index];
        (car.switches, car.must_level) = (Switches::new(mode), car.phase == Phase::Flying);
        self.shut_loose_doors(index);
        true
    }

    /// Puts a car in the mode that its switches ask for.
    pub fn refresh_mode(&mut self, index: CarIndex) {
        let car = &self.state.cars[index];
        if car.wanted_mode() != car.mode {
            self.set_mode(index, car.wanted_mode());
            self.state.mark_car(index);
        }
    }

    /// Always returns true, since a keypad answers even when it refuses.
    pub fn key_in(&mut self, car: CarIndex, floor: FloorNumber, to: FloorNumber) -> bool {
        let direction = self.setup.heights().direction(floor, to);
        self.state.keypad_refusal = None;
        if to == floor || !self.call_group(car, floor, direction, Some(to)) {
            let status = if to == floor { KeypadStatus::AlreadyHere } else { KeypadStatus::NotServed };
            let message = KeypadMessage { car: self.setup.cars[car].id, floor, to, status };
            let until = self.state.now + REFUSAL_SHOWN;
            self.state.keypad_refusal = Some((message, until));
            self.state.schedule(until, Timer::RefusalExpires);
        }
        true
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
        let (setup, now, recall) = (self.setup, self.state.now, self.recall_stop(index));
        let car = &mut self.state.cars[index];
        if car.switches.attended && car.mode.waits_with_doors_open() {
            car.close_at = now + car.timings.dwell;
        }
        (car.mode, car.parking, car.committed, car.hold_until) = (mode, None, false, Seconds::ZERO);
        car.announced = None;
        if mode == ServiceMode::FireRecall {
            (car.parking, car.switches.doors_held) = (Some(recall), false);
            if car.switches.attended {
                car.close_at = now;
            }
        }
        if mode == ServiceMode::Independent && car.phase != Phase::Flying {
            car.door_command = Some(DoorCommand::Open);
        }
        // A car that is only held up for a while keeps its riders' calls.
        let leaves_service = car.switches.mode() != ServiceMode::Normal;
        if mode != ServiceMode::Normal {
            self.release_pickups(index, |_| true);
        }
        if leaves_service {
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
