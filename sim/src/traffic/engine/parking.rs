//! Where cars go when they have no calls: to a parking floor, or to a crowd that needs more cars.

use super::state::Step;
use crate::dispatch::{BusyFloor, IdleCar};
use crate::elevator::{CarDeck, CarIndex, DoorCommand, Phase, QueueIndex, ServiceMode, StopIndex};
use crate::traffic::network::GroupIndex;

impl Step<'_> {
    /// Asks the dispatcher where an idle car with no parking floor of its own should go.
    pub fn choose_parking(&self, index: CarIndex) -> Option<StopIndex> {
        let (setup, cars, group_index) = (self.setup, &self.state.cars, self.setup.group_of(index));
        let (spec, group) = (&setup.cars[index], &setup.groups[group_index]);
        if !cars[index].is_idle() || spec.car.parking.is_some() {
            return None;
        }
        let others_at = |stop_of: &dyn Fn(CarIndex) -> StopIndex| {
            let is_there = |&&other: &&CarIndex| {
                let car = &cars[other];
                let available = other != index && car.mode == ServiceMode::Normal && car.is_idle();
                available && car.parking.unwrap_or(car.stop) == stop_of(other)
            };
            group.cars.iter().filter(is_there).count()
        };
        let (traffic, now) = (&self.state.controllers[group_index].traffic, self.state.now);
        let busy_floor = traffic.busy_floor(now).map(|(floor, share)| BusyFloor {
            floor,
            share,
            cars: others_at(&|other| setup.cars[other].stop_nearest(floor)),
        });
        let idle = IdleCar {
            car: spec.id,
            floor: spec.stops[cars[index].stop].position,
            lobby: group.lobby,
            lobby_share: traffic.lobby_share(now),
            cars_at_lobby: others_at(&|other| setup.lobby_stop(other)),
            busy_floor,
        };
        group.dispatcher.park(&idle).map(|floor| spec.stop_nearest(floor))
    }

    /// Puts a group's idle cars to use: at any crowd, or else at a floor that has become busy.
    pub fn review_idle_cars(&mut self, group: GroupIndex) {
        let (setup, members) = (self.setup, &self.setup.groups[group].cars);
        if !members.iter().any(|&car| self.is_spare(car)) {
            return;
        }
        for position in 0..self.state.controllers[group].queues.len() {
            self.send_cars_to_crowd(self.state.controllers[group].queues[position]);
        }
        if self.state.controllers[group].traffic.busy_floor(self.state.now).is_some() {
            for &car in members {
                if self.is_spare(car) && setup.cars[car].car.parking.is_none() {
                    self.state.mark_car(car);
                }
            }
        }
    }

    /// Sends idle cars to a queue until those on their way can hold it.
    ///
    /// A button makes one call however many wait behind it, so without this a crowd would get one
    /// car at a time. Keypads make a call for each person, and need no such help.
    pub fn send_cars_to_crowd(&mut self, index: QueueIndex) {
        let (setup, queue) = (self.setup, &self.state.queues[index]);
        if queue.places <= setup.groups[queue.group].smallest_deck || setup.groups[queue.group].policy.keypads
        {
            return;
        }
        let stop_of = |deck: CarDeck| setup.cars[deck.car].stop_for(deck.deck, queue.floor);
        let room_coming = |&deck: &CarDeck| {
            let (car, capacity) = (&self.state.cars[deck.car], setup.cars[deck.car].capacity);
            let Some(stop) = stop_of(deck) else { return 0 };
            let is_sent = car.is_idle() && car.parking == Some(stop);
            if is_sent || queue.assigned == Some(deck) || self.is_open_for(deck, queue) {
                let staying = car.decks[deck.deck].riders.iter().filter(|rider| rider.exit != stop);
                return capacity.saturating_sub(staying.map(|rider| rider.places).sum());
            }
            0
        };
        let mut short = queue.places.saturating_sub(queue.decks.iter().map(room_coming).sum());
        if short == 0 {
            return;
        }
        let spare = queue.decks.iter().filter(|deck| self.is_spare(deck.car) && room_coming(deck) == 0);
        let mut spare: Vec<_> = spare.filter_map(|&deck| Some((deck.car, stop_of(deck)?))).collect();
        spare.dedup_by_key(|(car, _)| *car);
        let distance = |&(car, stop): &(CarIndex, StopIndex)| {
            let height = self.state.cars[car].flight.motion(self.state.now).height;
            (setup.cars[car].stops[stop].height - height).abs().0
        };
        spare.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for (index, stop) in spare {
            if short == 0 {
                return;
            }
            short = short.saturating_sub(setup.cars[index].capacity);
            let car = &mut self.state.cars[index];
            (car.parking, car.sent_to_crowd) = (Some(stop), Some(stop));
            if car.phase == Phase::Shut && car.stop == stop {
                car.door_command = Some(DoorCommand::Open);
            }
            self.state.mark_car(index);
        }
    }

    /// Whether a car has nothing to do but stand or park.
    fn is_spare(&self, car: CarIndex) -> bool {
        let car = &self.state.cars[car];
        car.mode == ServiceMode::Normal
            && matches!(car.phase, Phase::Shut | Phase::Flying)
            && car.is_idle()
            && (car.parking.is_none() || car.parking != car.sent_to_crowd)
    }
}
