//! The last seconds of a flight, for a car that announces itself or opens before it is level.

use super::state::Step;
use super::timers::Timer;
use crate::building::behaviour::ArrivalNotice;
use crate::elevator::{CarIndex, DoorCommand, Phase, ServiceMode};
use crate::traffic::event::Happening;

impl Step<'_> {
    /// Sets when a car's flight ends, and what it does just before.
    pub fn schedule_arrival(&mut self, car: CarIndex) {
        let flight = self.state.cars[car].flight;
        self.state.schedule_phase_end(car, flight.end());
        let Some(approach) = &self.setup.cars[car].approach else { return };
        let version = self.state.phase_versions[car];
        let steps = [
            (approach.announces_at(&flight), Timer::Announces { car, version }),
            (approach.opens_at(&flight), Timer::OpensEarly { car, version }),
        ];
        for (time, timer) in steps {
            time.into_iter().for_each(|time| self.state.schedule(time, timer));
        }
    }

    /// Whether a flying car in normal service has a call at the end of its flight.
    fn will_open(&self, index: CarIndex) -> bool {
        let (spec, car) = (&self.setup.cars[index], &self.state.cars[index]);
        let is_wanted = car.car_calls().any(|stop| stop == car.stop)
            || car.next_direction(spec).is_some_and(|direction| car.is_called_here(spec, direction));
        car.mode == ServiceMode::Normal && (is_wanted || car.announced.is_some())
    }

    /// Lights the lantern of the floor that a car is coming to, if it knows which way it will leave.
    pub fn announce_arrival(&mut self, index: CarIndex) {
        if !self.will_open(index) {
            return;
        }
        self.record_arriving(index);
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        let Some(direction) = car.next_direction(spec) else { return };
        let called = car.is_called_here(spec, direction);
        if called || car.car_calls().any(|stop| stop != car.stop) {
            car.announced = Some(direction);
            let floor = spec.stops[car.stop].position;
            self.record(Happening::Chime { car: spec.id, floor, direction, called });
        }
    }

    /// Ends a car's flying phase while it still has the last of its way to go.
    pub fn open_early(&mut self, car: CarIndex) {
        if self.will_open(car) {
            self.record_arriving(car);
            self.state.schedule(self.state.cars[car].flight.end(), Timer::ComesLevel(car));
            self.state.cancel_phase_end(car);
            self.state.cars[car].door_command = Some(DoorCommand::Open);
            self.end_flight(car);
            self.state.mark_car(car);
        }
    }

    fn record_arriving(&mut self, index: CarIndex) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        if !std::mem::replace(&mut car.is_arriving, true) {
            let floor = spec.stops[car.stop].position;
            self.record(Happening::Arriving { car: spec.id, floor });
        }
    }

    /// A car that has lit its lantern opens, and keeps to that direction, even if the call has since moved.
    pub fn keep_to_announcement(&mut self, index: CarIndex) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        let Some(direction) = car.announced.take() else { return };
        (car.direction, car.door_command) = (Some(direction), Some(DoorCommand::Open));
        if spec.car.behaviour.arrival_notice == ArrivalNotice::BrakingAndStopping {
            let called = car.is_called_here(spec, direction);
            self.commit_direction(index, direction, called);
        } else {
            car.committed = true;
        }
    }

    /// A car that opened early is at rest. One that the user has driven off meanwhile never stopped.
    pub fn come_level(&mut self, index: CarIndex) {
        let (spec, car) = (&self.setup.cars[index], &self.state.cars[index]);
        if car.phase != Phase::Flying {
            self.record(Happening::Stopped { car: spec.id, floor: spec.stops[car.stop].position });
        }
    }
}
