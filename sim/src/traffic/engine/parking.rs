//! Where cars go when they have no calls.

use super::state::Step;
use crate::dispatch::IdleCar;
use crate::elevator::{CarIndex, ServiceMode, StopIndex};

impl Step<'_> {
    /// Asks the dispatcher where an idle car with no parking floor of its own should go.
    pub fn choose_parking(&self, index: CarIndex) -> Option<StopIndex> {
        let (setup, cars, group_index) = (self.setup, &self.state.cars, self.setup.group_of(index));
        let (spec, group) = (&setup.cars[index], &setup.groups[group_index]);
        if !cars[index].is_idle() || spec.car.parking.is_some() {
            return None;
        }
        let at_lobby = |&&other: &&CarIndex| {
            let car = &cars[other];
            let available = other != index && car.mode == ServiceMode::Normal && car.is_idle();
            available && car.parking.unwrap_or(car.stop) == setup.lobby_stop(other)
        };
        let idle = IdleCar {
            car: spec.id,
            floor: spec.stops[cars[index].stop].position,
            lobby: group.lobby,
            lobby_share: self.state.controllers[group_index].traffic.lobby_share(self.state.now),
            cars_at_lobby: group.cars.iter().filter(at_lobby).count(),
        };
        group.dispatcher.park(&idle).map(|floor| spec.stop_nearest(floor))
    }
}
