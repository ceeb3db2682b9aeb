//! A car outside its usual cycle: driven by hand, stopped between floors, or with some doors moved apart.

use super::state::Step;
use crate::building::Direction;
use crate::building::behaviour::CarSwitch;
use crate::elevator::{CarIndex, Phase, ServiceMode, StopCause, StopIndex};
use crate::traffic::event::Happening;
use crate::units::{Acceleration, Metres};

/// An emergency stop brakes this many times as hard as usual.
const EMERGENCY_BRAKING: f64 = 3.0;
/// The share of its rated speed at which a car is driven on inspection.
const INSPECTION_SHARE: f64 = 0.6;
/// A driver who stops this near a floor is brought level with it.
const LEVELLING_ZONE: Metres = Metres(0.3);
/// A car this near a floor is at it.
const LEVEL: Metres = Metres(0.005);

impl Step<'_> {
    /// Stops a moving car wherever that brings it.
    pub fn brake(&mut self, index: CarIndex, emergency: bool) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        if car.phase == Phase::Flying && car.braking.is_none() {
            let rate = spec.car.acceleration.0 * if emergency { EMERGENCY_BRAKING } else { 1.0 };
            let end = car.brake(spec, self.state.now, Acceleration(rate));
            self.state.schedule_phase_end(index, end);
            self.record(Happening::Braked { car: spec.id, emergency });
        }
    }

    /// Returns whether the car is outside its usual cycle.
    pub fn update_by_hand(&mut self, index: CarIndex) -> bool {
        let is_outside = self.move_by_hand(index);
        self.refresh_mode(index);
        is_outside
    }

    fn move_by_hand(&mut self, index: CarIndex) -> bool {
        let (now, car) = (self.state.now, &mut self.state.cars[index]);
        let wanted = car.switches.drive().filter(|_| car.switches.stopped.is_none() || car.driven.is_none());
        if car.driven.is_some() && car.driven != wanted {
            self.brake(index, false);
        }
        let car = &mut self.state.cars[index];
        if car.driven.is_some() || car.braking.is_some_and(|braking| now < braking.end) {
            return true;
        }
        if car.loose_doors.iter().all(|door| door.motion.is_shut(now)) {
            car.loose_doors.clear();
        }
        let last_door = car.loose_doors.iter().map(|door| door.motion.end()).reduce(|a, b| a.max(b));
        let doors_allow = last_door.is_none()
            || !car.switches.is_on(CarSwitch::Interlocks)
            || car.switches.access.is_some();
        let is_standing = car.phase == Phase::Shut || car.braking.is_some();
        if wanted.is_some_and(|direction| is_standing && doors_allow && self.drive(index, direction)) {
            return true;
        }
        if let Some(end) = last_door {
            if end > now {
                self.state.schedule_phase_end(index, end);
            }
            return true;
        }
        self.state.cars[index].braking.is_some_and(|braking| self.leave_gap(index, braking.height))
    }

    /// Sets off towards the end of the shaft, unless the car is there.
    fn drive(&mut self, index: CarIndex, direction: Direction) -> bool {
        let (spec, now, car) = (&self.setup.cars[index], self.state.now, &mut self.state.cars[index]);
        let last = if direction == Direction::Up { spec.top_stop() } else { StopIndex(0) };
        let (height, floor) = (car.motion(now).height, spec.stops[car.stop].position);
        if (spec.stops[last].height - height).abs() < LEVEL {
            return false;
        }
        let usual = spec.drive_going(direction);
        let drive = match (car.switches.access, car.mode) {
            (Some(_), _) => usual.slowed_to(ServiceMode::INSPECTION_SPEED / 2.0),
            (_, ServiceMode::Inspection) => usual.slowed_to(spec.car.speed * INSPECTION_SHARE),
            _ => *usual,
        };
        let was_level = car.braking.is_none();
        let end = car.fly_from_here(spec, drive, last, now);
        (car.driven, car.switches.stopped) = (Some(direction), None);
        self.state.schedule_phase_end(index, end);
        if was_level {
            self.record(Happening::Departed { car: spec.id, floor, direction });
        }
        true
    }

    /// Takes a car that has braked to rest to a floor, if it has reason to go. Returns whether it stays.
    fn leave_gap(&mut self, index: CarIndex, height: Metres) -> bool {
        let (spec, now, car) = (&self.setup.cars[index], self.state.now, &mut self.state.cars[index]);
        let nearest = spec.stop_nearest_height(height);
        let gap = (spec.stops[nearest].height - height).abs();
        let below = StopIndex(spec.stops.partition_point(|stop| stop.height <= height).0.saturating_sub(1));
        let target = if gap < LEVEL {
            car.switches.stopped.take_if(|cause| *cause == StopCause::Button);
            Some(nearest)
        } else if car.switches.forbid_flights() {
            None
        } else {
            let level = car.must_level.then_some(below).or((gap < LEVELLING_ZONE).then_some(nearest));
            car.car_calls().next().or(car.parking).or(level)
        };
        let Some(target) = target else { return true };
        let direction = if spec.stops[target].height < height { Direction::Down } else { Direction::Up };
        let end = car.fly_from_here(spec, *spec.drive_going(direction), target, now);
        self.state.schedule_phase_end(index, end);
        false
    }
}
