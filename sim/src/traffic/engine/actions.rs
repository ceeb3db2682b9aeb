//! The user's buttons and key switches.

use std::sync::Arc;

use super::state::Run;
use crate::building::{Direction, FloorNumber};
use crate::elevator::{Cab, Phase, ServiceMode};
use crate::traffic::event::{Action, Happening};
use crate::traffic::planner::Planner;

impl Run<'_> {
    pub fn obey(&mut self, action: Action) {
        self.record(Happening::Acted { action });
        let (Action::Call { car, .. }
        | Action::Keypad { car, .. }
        | Action::Floor { car, .. }
        | Action::OpenDoors(car)
        | Action::CloseDoors(car)
        | Action::HoldDoorway { car, .. }
        | Action::SetMode { car, .. }) = action;
        let Some(index) = self.plant.lift_of(car) else { return };
        let (machine, now) = (&self.plant.machines[index], self.state.now);
        let lift = &mut self.state.lifts[index];
        match action {
            Action::Call { floor, direction, .. } => {
                let _ = self.press(index, floor, direction, None)
                    || self.press(index, floor, direction.opposite(), None);
            }
            Action::Keypad { floor, to, .. } if to != floor => {
                self.press(index, floor, self.plant.levels().direction(floor, to), Some(to));
            }
            Action::Floor { deck, floor, .. } if lift.mode.takes_car_calls() => {
                if let Some(stop) = machine.stop_for(deck, floor) {
                    if stop == lift.stop && lift.is_open() {
                        lift.door_order = Some(true);
                    }
                    lift.light(deck, stop);
                    lift.parking = None;
                }
            }
            Action::OpenDoors(_) if lift.phase != Phase::Flying && lift.mode != ServiceMode::OutOfService => {
                lift.door_order = Some(true);
            }
            Action::CloseDoors(_) if lift.is_open() => lift.door_order = Some(false),
            Action::HoldDoorway { held, .. } => {
                let held = held && !matches!(lift.phase, Phase::Shut | Phase::Flying);
                if std::mem::replace(&mut lift.held, held) {
                    lift.close_at = lift.close_at.max(now + lift.timings.close_delay.0);
                }
            }
            Action::SetMode { mode, .. } if mode != lift.mode => self.switch(index, mode),
            _ => {}
        }
        self.state.touch_lift(index);
    }

    /// Calls any deck of a car's bank that can leave a floor this way. Says whether there is one.
    fn press(
        &mut self,
        index: usize,
        floor: FloorNumber,
        direction: Direction,
        to: Option<FloorNumber>,
    ) -> bool {
        let plant = self.plant;
        let lifts = plant.banks[plant.bank_of(index)].lifts.iter();
        let cabs = lifts
            .flat_map(|&lift| (0..plant.machines[lift].car.decks.len()).map(move |deck| Cab { lift, deck }));
        let goes = |cab: &Cab| {
            let machine = &plant.machines[cab.lift];
            let Some(stop) = machine.stop_for(cab.deck, floor) else { return false };
            let mut onward = if direction == Direction::Up { stop + 1..machine.stops.len() } else { 0..stop };
            match to {
                Some(to) => machine.stop_for(cab.deck, to).is_some_and(|exit| onward.contains(&exit)),
                None => onward.any(|stop| machine.opens(stop, cab.deck)),
            }
        };
        let cabs: Arc<[Cab]> = cabs.filter(goes).collect();
        if !cabs.is_empty() {
            let queue = self.queue_for(floor, direction, &cabs, to);
            self.state.queues[queue].pressed = true;
            self.state.touch_queue(queue);
        }
        !cabs.is_empty()
    }

    fn switch(&mut self, index: usize, mode: ServiceMode) {
        let (plant, machine) = (self.plant, &self.plant.machines[index]);
        let lift = &mut self.state.lifts[index];
        (lift.mode, lift.parking, lift.committed, lift.linger_until) = (mode, None, false, 0.0);
        if mode == ServiceMode::FireRecall {
            let lobby = plant.homes[index].1;
            lift.parking = Some(machine.car.recall.map_or(lobby, |floor| machine.stop_nearest(floor)));
        }
        if mode == ServiceMode::Independent && lift.phase != Phase::Flying {
            lift.door_order = Some(true);
        }
        if mode != ServiceMode::Normal {
            self.release(index, |_| true);
            self.set_riders_down(index);
        }
        let working = self.state.lifts.iter().map(|lift| lift.mode == ServiceMode::Normal).collect();
        self.state.planners[1] = Arc::new(Planner::new(Arc::clone(&plant.network), working));
        self.reroute_queues();
        self.leave_behind(index);
        self.state.touch_bank(plant.bank_of(index));
    }

    /// Has a car let its riders out at the first chance, or on recall as near its recall floor as it can.
    fn set_riders_down(&mut self, index: usize) {
        let (network, machine) = (&self.plant.network, &self.plant.machines[index]);
        let lift = &mut self.state.lifts[index];
        let (nearest, recall) = (lift.nearest_stop(machine, self.state.now), lift.parking);
        for deck in 0..lift.cabins.len() {
            let cab = Cab { lift: index, deck };
            let has_way_out =
                |&stop: &usize| network.doorways(machine, cab, machine.floor(stop, deck)).next().is_some();
            let cabin = &mut lift.cabins[deck];
            cabin.lamps.clear();
            for rider in &mut cabin.riders {
                let (stops, target) = match recall {
                    Some(recall) => (0..=machine.stops.len() - 1, recall),
                    None => (nearest.min(rider.exit)..=nearest.max(rider.exit), nearest),
                };
                rider.exit =
                    stops.filter(has_way_out).min_by_key(|stop| stop.abs_diff(target)).unwrap_or(rider.exit);
                if !cabin.lamps.contains(&rider.exit) {
                    cabin.lamps.push(rider.exit);
                }
            }
        }
    }
}
