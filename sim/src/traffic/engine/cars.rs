//! A car's cycle: fly, open, let people through, close, and decide what next.

use super::state::Step;
use crate::building::Direction;
use crate::building::behaviour::CarSwitch;
use crate::elevator::{CarDeck, CarIndex, DeckIndex, DoorCommand, Phase, ServiceMode};
use crate::traffic::event::Happening;
use crate::units::Seconds;

/// How long an idle car stands before it goes to a parking floor of its own.
const PARKING_DELAY: Seconds = Seconds(10.0);
/// The people who must be expected during a hold at the lobby for it to be worth while.
const WORTH_HOLDING: f64 = 1.5;
/// How many times longer doors take when they close on someone.
const NUDGING: f64 = 2.0;

impl Step<'_> {
    /// Has a car do what its calls now ask: change its flight, open, let someone through, or leave.
    pub fn update_car(&mut self, index: CarIndex) {
        let (spec, now) = (&self.setup.cars[index], self.state.now);
        self.state.forecasts[index].invalidate();
        if self.state.cars[index].user_acted && self.update_by_hand(index) {
            return;
        }
        let car = &mut self.state.cars[index];
        if car.phase == Phase::Flying {
            if car.redirect(spec, now) {
                self.schedule_arrival(index);
            }
            return;
        }
        car.direction = car.next_direction(spec);
        let phase = car.phase;
        match phase {
            Phase::Closing if car.is_nudging => {}
            Phase::Shut | Phase::Closing if self.take_reason_to_open(index) => self.open_doors(index),
            Phase::Shut => self.depart_or_rest(index),
            Phase::Opening | Phase::Open => self.update_open_car(index),
            Phase::Closing | Phase::Flying => {}
        }
    }

    pub fn end_phase(&mut self, index: CarIndex) {
        let setup = self.setup;
        let (spec, car) = (&setup.cars[index], &mut self.state.cars[index]);
        let floor = spec.stops[car.stop].position;
        match car.phase {
            _ if car.braking.is_some() || (car.driven.is_none() && !car.loose_doors.is_empty()) => {}
            Phase::Flying => {
                self.end_flight(index);
                self.record(Happening::Stopped { car: spec.id, floor });
            }
            Phase::Opening => car.phase = Phase::Open,
            Phase::Open => {
                car.is_nudging = car.doorway_blocked;
                self.close_doors(index);
            }
            Phase::Closing => {
                car.doorway_blocked &= !std::mem::take(&mut car.is_nudging);
                (car.phase, car.committed) = (Phase::Shut, false);
                self.state.mark_group(setup.group_of(index));
            }
            // It has stood idle for the parking delay.
            Phase::Shut => {
                let parking = spec.car.parking.map(|floor| spec.stop_nearest(floor));
                car.parking = parking.filter(|_| car.mode == ServiceMode::Normal).or(car.parking);
            }
        }
        self.state.mark_car(index);
    }

    pub fn close_doors(&mut self, index: CarIndex) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        (car.phase, car.door_command, car.switches.doors_held) = (Phase::Closing, None, false);
        let time = if car.is_nudging { car.timings.close * NUDGING } else { car.timings.close };
        let (end, floor) = (car.door.move_to(0.0, self.state.now, time), spec.stops[car.stop].position);
        self.state.schedule_phase_end(index, end);
        self.state.boarding_now.retain(|assignment| assignment.car != spec.id);
        self.record(Happening::DoorsClosing { car: spec.id, floor });
        self.call_again_here(index);
    }

    /// A car that comes to park opens for anyone who is waiting, even if another car has their call.
    pub fn end_flight(&mut self, index: CarIndex) {
        let car = &mut self.state.cars[index];
        (car.driven, car.must_level) = (None, false);
        (car.phase, car.sent_to_crowd) = (Phase::Shut, car.sent_to_crowd.filter(|&stop| stop != car.stop));
        if car.announced.is_some() {
            self.keep_to_announcement(index);
        } else if car.is_idle() && car.mode == ServiceMode::Normal {
            if self.queues_at_car(index).any(|(queue, _)| self.needs_shared_call(queue)) {
                self.state.cars[index].door_command = Some(DoorCommand::Open);
            }
            self.state.mark_group(self.setup.group_of(index));
        }
    }

    /// Whether a standing car should open. Either way, its car calls for this stop are cleared.
    fn take_reason_to_open(&mut self, index: CarIndex) -> bool {
        let by_key = self.state.cars[index].user_acted && self.opens_by_key(index);
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        let pressed = car.car_calls().any(|stop| stop == car.stop);
        let getting_out = pressed && car.riders().any(|rider| rider.exit == car.stop);
        let called = car.direction.is_some_and(|direction| car.is_called_here(spec, direction));
        let recalled = car.mode == ServiceMode::FireRecall && car.parking == Some(car.stop) && car.is_idle();
        let commanded = car.door_command == Some(DoorCommand::Open);
        let obstructed = car.doorway_blocked && car.phase == Phase::Closing;
        car.clear_car_calls_here();
        getting_out
            || by_key
            || called
            || recalled
            || commanded
            || obstructed
            || (pressed && car.mode.opens_for_car_calls())
    }

    /// A peak key has a car wait open, and a firefighter's car opens by itself at the recall floor alone.
    fn opens_by_key(&self, index: CarIndex) -> bool {
        let car = &self.state.cars[index];
        let is_back = car.mode == ServiceMode::Firefighter
            && car.switches.attended
            && car.stop == self.recall_stop(index)
            && car.car_calls().any(|stop| stop == car.stop);
        is_back || (car.phase == Phase::Shut && self.waits_at_peak_stop(index))
    }

    fn waits_at_peak_stop(&self, index: CarIndex) -> bool {
        let car = &self.state.cars[index];
        car.peak_stop(&self.setup.cars[index]) == Some(car.stop)
            && car.mode == ServiceMode::Normal
            && car.is_idle()
    }

    fn open_doors(&mut self, index: CarIndex) {
        let (setup, now) = (self.setup, self.state.now);
        let (spec, car) = (&setup.cars[index], &mut self.state.cars[index]);
        if car.phase == Phase::Closing {
            car.reopenings = car.reopenings.saturating_add(1);
        } else {
            (car.timings, car.hold_until) = (spec.timings(car.stop), now);
        }
        // A car that was sent to a crowd here is no longer on its way.
        car.parking.take_if(|&mut stop| stop == car.stop && car.mode == ServiceMode::Normal);
        let end = car.door.move_to(1.0, now, car.timings.open);
        if car.phase == Phase::Shut && car.stop == setup.lobby_stop(index) && car.mode == ServiceMode::Normal
        {
            let group = setup.group_of(index);
            let traffic = &mut self.state.controllers[group].traffic;
            let hold = setup.groups[group].policy.lobby_hold;
            traffic.note_lobby_stop(now);
            if hold.0.is_finite() && traffic.lobby_rate(now) * hold.0 >= WORTH_HOLDING {
                car.hold_until = end + hold;
            }
        }
        (car.phase, car.opened_at, car.close_at) = (Phase::Opening, now, end + car.timings.dwell);
        let floor = spec.stops[car.stop].position;
        self.state.schedule_phase_end(index, end);
        self.record(Happening::DoorsOpening { car: spec.id, floor });
        self.update_open_car(index);
    }

    /// Answers the calls here, lets the next person through, and sets when the doors close.
    fn update_open_car(&mut self, index: CarIndex) {
        let (spec, now) = (&self.setup.cars[index], self.state.now);
        let car = &mut self.state.cars[index];
        car.clear_car_calls_here();
        if car.door_command == Some(DoorCommand::Open) {
            (car.door_command, car.close_at) = (None, car.close_at.max(now + car.timings.dwell));
        }
        if car.mode == ServiceMode::Normal {
            self.answer_calls_here(index);
        }
        if self.state.cars[index].phase != Phase::Open {
            return;
        }
        for deck in spec.decks() {
            if !self.state.cars[index].decks[deck].doorway_busy {
                self.start_transfer(CarDeck { car: index, deck });
            }
        }

        let car = &self.state.cars[index];
        let close_now = car.door_command == Some(DoorCommand::Close) && car.mode != ServiceMode::FireRecall;
        let must_move = !car.is_idle() || car.parking.is_some_and(|parking| parking != car.stop);
        let waits_for_close = car.switches.attended && car.mode != ServiceMode::FireRecall;
        let stays_open = !close_now
            && ((car.mode.waits_with_doors_open() && (waits_for_close || !must_move))
                || (car.user_acted && (car.switches.doors_held || self.waits_at_peak_stop(index))));
        if stays_open || car.decks.iter().any(|deck| deck.doorway_busy) {
            return self.state.cancel_phase_end(index);
        }
        if car.doorway_blocked {
            return match spec.car.nudges_after().filter(|_| car.mode == ServiceMode::Normal) {
                Some(time) => self.state.schedule_phase_end(index, car.opened_at + car.timings.open + time),
                None => self.state.cancel_phase_end(index),
            };
        }
        let has_room = car.decks.iter().any(|deck| deck.places_taken < spec.capacity && !deck.left_someone);
        let usual = if has_room { car.close_at.max(car.hold_until) } else { car.close_at };
        self.state.schedule_phase_end(index, if close_now { now } else { usual });
    }

    /// Lights a car's lantern, after which it must leave in that direction.
    pub fn commit_direction(&mut self, index: CarIndex, direction: Direction, called: bool) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        car.direction = Some(direction);
        if !std::mem::replace(&mut car.committed, true) {
            let floor = spec.stops[car.stop].position;
            self.record(Happening::Chime { car: spec.id, floor, direction, called });
        }
    }

    fn depart_or_rest(&mut self, index: CarIndex) {
        let (spec, now) = (&self.setup.cars[index], self.state.now);
        let car = &self.state.cars[index];
        if car.switches.forbid_flights() {
            return;
        }
        if car.mode == ServiceMode::Normal {
            let kept = car.peak_stop(spec).or(car.parking).filter(|_| car.is_idle());
            self.state.cars[index].parking = kept.or_else(|| self.choose_parking(index));
        }
        let car = &mut self.state.cars[index];
        car.door_command = None;
        // A car call for this very stop may have been cleared without the doors opening.
        car.direction = car.next_direction(spec);
        let to_parking = car.parking.filter(|&stop| stop != car.stop).map(|stop| car.direction_to(stop));
        let Some(direction) = car.direction.or(to_parking) else {
            if car.mode == ServiceMode::Normal {
                car.parking = None;
                if spec.car.parking.is_some_and(|floor| spec.stop_nearest(floor) != car.stop) {
                    self.state.schedule_phase_end(index, now + PARKING_DELAY);
                }
            }
            return;
        };
        let floor = spec.stops[car.stop].position;
        let guarded =
            spec.car.behaviour.anti_crime_floor.filter(|_| car.switches.is_on(CarSwitch::AntiCrime));
        if let Some(stop) = guarded.and_then(|floor| spec.stop_for(DeckIndex(0), floor))
            && stop.is_beyond(car.stop, direction)
            && car.car_calls().any(|call| call.is_beyond(stop, direction))
        {
            car.add_car_call(DeckIndex(0), stop);
        }
        car.depart(spec, direction, now);
        self.schedule_arrival(index);
        self.record(Happening::Departed { car: spec.id, floor, direction });
    }
}
