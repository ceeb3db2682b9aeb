//! A car's round: fly, open, let people through, close, and decide what next.

use super::state::Run;
use crate::building::Direction;
use crate::dispatch::IdleCar;
use crate::elevator::{Cab, Phase, ServiceMode};
use crate::traffic::event::Happening;

/// How long an idle car stands before it goes to a parking floor of its own.
const PARKING_DELAY: f64 = 10.0;
/// The people who must be expected during a hold at the lobby for it to be worth while.
const WORTH_HOLDING: f64 = 1.5;

impl Run<'_> {
    /// Brings what a car is doing into line with its calls.
    pub fn steer(&mut self, index: usize) {
        let (machine, now) = (&self.plant.machines[index], self.state.now);
        self.state.forecasts[index].discard();
        let lift = &mut self.state.lifts[index];
        if lift.phase == Phase::Flying {
            if lift.redirect(machine, now) {
                let end = lift.flight.end();
                self.state.plan_phase_end(index, end);
            }
            return;
        }
        lift.direction = lift.next_direction(machine);
        let phase = lift.phase;
        match phase {
            Phase::Shut | Phase::Closing if self.should_open(index) => self.open_doors(index),
            Phase::Shut => self.leave_or_rest(index),
            Phase::Opening | Phase::Open => self.stand_open(index),
            Phase::Closing | Phase::Flying => {}
        }
    }

    pub fn end_phase(&mut self, index: usize) {
        let (plant, now) = (self.plant, self.state.now);
        let (machine, lift) = (&plant.machines[index], &mut self.state.lifts[index]);
        let (car, floor) = (machine.id, machine.stops[lift.stop].position);
        match lift.phase {
            Phase::Flying => {
                lift.phase = Phase::Shut;
                self.arrive(index);
                self.record(Happening::Stopped { car, floor });
            }
            Phase::Opening => lift.phase = Phase::Open,
            Phase::Open => {
                (lift.phase, lift.door_order) = (Phase::Closing, None);
                let end = lift.door.move_to(0.0, now, lift.timings.close.0);
                self.state.plan_phase_end(index, end);
                self.state.boarding_now.retain(|assignment| assignment.car != car);
                self.record(Happening::DoorsClosing { car, floor });
                self.leave_behind(index);
            }
            Phase::Closing => {
                (lift.phase, lift.committed) = (Phase::Shut, false);
                self.state.touch_bank(plant.bank_of(index));
            }
            Phase::Shut => {
                let parking = machine.car.parking.map(|floor| machine.stop_nearest(floor));
                lift.parking = parking.filter(|_| lift.mode == ServiceMode::Normal).or(lift.parking);
            }
        }
        self.state.touch_lift(index);
    }

    /// A car that comes to park opens for anyone who is waiting, whoever holds their call.
    fn arrive(&mut self, index: usize) {
        let lift = &self.state.lifts[index];
        if lift.is_idle() && lift.mode == ServiceMode::Normal {
            if self.queues_here(index).any(|(queue, _)| self.wants_any_car(queue)) {
                self.state.lifts[index].door_order = Some(true);
            }
            self.state.touch_bank(self.plant.bank_of(index));
        }
    }

    fn should_open(&mut self, index: usize) -> bool {
        let (machine, lift) = (&self.plant.machines[index], &mut self.state.lifts[index]);
        let stop = lift.stop;
        let pressed = lift.lamps().any(|lamp| lamp == stop);
        let getting_out =
            pressed && lift.cabins.iter().flat_map(|cabin| &cabin.riders).any(|rider| rider.exit == stop);
        let called = lift.direction.is_some_and(|direction| lift.is_called_here(machine, direction));
        let recalled = lift.mode == ServiceMode::FireRecall && lift.parking == Some(stop) && lift.is_idle();
        let ordered = lift.door_order == Some(true) || (lift.held && lift.phase == Phase::Closing);
        for cabin in &mut lift.cabins {
            cabin.lamps.retain(|&lamp| lamp != stop);
        }
        getting_out || called || recalled || ordered || (pressed && lift.mode.opens_for_car_calls())
    }

    fn open_doors(&mut self, index: usize) {
        let (plant, now) = (self.plant, self.state.now);
        let (machine, lift) = (&plant.machines[index], &mut self.state.lifts[index]);
        let (bank, lobby) = plant.homes[index];
        if lift.phase == Phase::Closing {
            lift.reopenings = lift.reopenings.saturating_add(1);
        } else {
            (lift.timings, lift.linger_until) = (machine.timings(lift.stop), now);
        }
        let end = lift.door.move_to(1.0, now, lift.timings.open.0);
        if lift.phase == Phase::Shut && lift.stop == lobby && lift.mode == ServiceMode::Normal {
            let (habits, hold) =
                (&mut self.state.controllers[bank].habits, plant.banks[bank].policy.lobby_hold.0);
            habits.note_lobby_stop(now);
            if hold.is_finite() && habits.lobby_rate(now) * hold >= WORTH_HOLDING {
                lift.linger_until = end + hold;
            }
        }
        (lift.phase, lift.opened_at, lift.close_at) = (Phase::Opening, now, end + lift.timings.dwell.0);
        let floor = machine.stops[lift.stop].position;
        self.state.plan_phase_end(index, end);
        self.record(Happening::DoorsOpening { car: machine.id, floor });
        self.stand_open(index);
    }

    /// Answers the calls here, lets the next person through, and closes when nobody is left to.
    fn stand_open(&mut self, index: usize) {
        let (machine, now) = (&self.plant.machines[index], self.state.now);
        let lift = &mut self.state.lifts[index];
        let stop = lift.stop;
        lift.cabins.iter_mut().for_each(|cabin| cabin.lamps.retain(|&lamp| lamp != stop));
        if lift.door_order == Some(true) {
            (lift.door_order, lift.close_at) = (None, lift.close_at.max(now + lift.timings.dwell.0));
        }
        if lift.mode == ServiceMode::Normal {
            self.answer_calls_here(index);
        }
        if self.state.lifts[index].phase != Phase::Open {
            return;
        }
        for deck in 0..machine.car.decks.len() {
            if !self.state.lifts[index].cabins[deck].doorway_busy {
                self.use_doorway(Cab { lift: index, deck });
            }
        }

        let lift = &self.state.lifts[index];
        let hurried = lift.door_order == Some(false) && lift.mode != ServiceMode::FireRecall;
        let has_errand = !lift.is_idle() || lift.parking.is_some_and(|parking| parking != stop);
        let stays = lift.mode.waits_with_doors_open() && !hurried && !has_errand;
        if stays || lift.held || lift.cabins.iter().any(|cabin| cabin.doorway_busy) {
            return self.state.cancel_phase_end(index);
        }
        let has_room = lift.cabins.iter().any(|cabin| cabin.riders.len() < machine.capacity);
        let usual = if has_room { lift.close_at.max(lift.linger_until) } else { lift.close_at };
        self.state.plan_phase_end(index, if hurried { now } else { usual });
    }

    /// Lights the lantern, which binds the car to a direction.
    pub fn commit(&mut self, index: usize, direction: Direction) {
        let (machine, lift) = (&self.plant.machines[index], &mut self.state.lifts[index]);
        lift.direction = Some(direction);
        if !std::mem::replace(&mut lift.committed, true) {
            let floor = machine.stops[lift.stop].position;
            self.record(Happening::Chime { car: machine.id, floor, direction });
        }
    }

    fn leave_or_rest(&mut self, index: usize) {
        let (machine, now) = (&self.plant.machines[index], self.state.now);
        let lift = &self.state.lifts[index];
        if lift.mode == ServiceMode::Normal {
            let kept = lift.parking.filter(|_| lift.is_idle());
            self.state.lifts[index].parking = kept.or_else(|| self.choose_parking(index));
        }
        let lift = &mut self.state.lifts[index];
        lift.door_order = None;
        // A lamp for this very stop may have gone out without the doors opening.
        lift.direction = lift.next_direction(machine);
        let to_parking =
            lift.parking.filter(|&parking| parking != lift.stop).map(|parking| lift.way_to(parking));
        let Some(direction) = lift.direction.or(to_parking) else {
            if lift.mode == ServiceMode::Normal {
                lift.parking = None;
                if machine.car.parking.is_some_and(|floor| machine.stop_nearest(floor) != lift.stop) {
                    self.state.plan_phase_end(index, now + PARKING_DELAY);
                }
            }
            return;
        };
        let floor = machine.stops[lift.stop].position;
        lift.depart(machine, direction, now);
        let end = lift.flight.end();
        self.state.plan_phase_end(index, end);
        self.record(Happening::Departed { car: machine.id, floor, direction });
    }

    fn choose_parking(&self, index: usize) -> Option<usize> {
        let (plant, lifts) = (self.plant, &self.state.lifts);
        let (machine, bank) = (&plant.machines[index], &plant.banks[plant.bank_of(index)]);
        if !lifts[index].is_idle() || machine.car.parking.is_some() {
            return None;
        }
        let at_lobby = |&&other: &&usize| {
            let lift = &lifts[other];
            let available = other != index && lift.mode == ServiceMode::Normal && lift.is_idle();
            available && lift.parking.unwrap_or(lift.stop) == plant.homes[other].1
        };
        let idle = IdleCar {
            car: machine.id,
            floor: machine.stops[lifts[index].stop].position,
            lobby: bank.lobby,
            lobby_share: self.state.controllers[plant.bank_of(index)].habits.lobby_share(self.state.now),
            cars_at_lobby: bank.lifts.iter().filter(at_lobby).count(),
        };
        bank.dispatcher.park(&idle).map(|floor| machine.stop_nearest(floor))
    }
}
