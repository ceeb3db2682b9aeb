//! Hall calls: making them, offering them to a dispatcher, moving them and answering them.

use std::sync::Arc;

use super::state::{Queue, Run, Scratch};
use crate::building::{Direction, FloorNumber};
use crate::dispatch::{Call, Outlook};
use crate::elevator::{Cab, Phase, Pickup, ServiceMode};
use crate::traffic::instant::Assignment;
use crate::units::Seconds;

/// How often a call may move between cars, so that no dispatcher can keep it moving for ever.
const MOST_MOVES: u8 = 12;
/// The calls that one review may move. Each costs a forecast, and a swamped tower has hundreds.
const MOST_REVIEWS: usize = 32;
/// How many of those waiting for a keypad's answer are considered together.
const BACKLOG_SORTED: usize = 100;

impl Run<'_> {
    /// The queue for these decks at a floor, which is made if it is the first.
    pub fn queue_for(
        &mut self,
        floor: FloorNumber,
        direction: Direction,
        cabs: &Arc<[Cab]>,
        keyed: Option<FloorNumber>,
    ) -> usize {
        let (state, bank) = (&mut *self.state, self.plant.bank_of(cabs[0].lift));
        let here = state.queues_at.entry((bank, floor)).or_default();
        let same = |queue: &Queue| {
            queue.direction == direction
                && queue.keyed == keyed
                && (Arc::ptr_eq(&queue.cabs, cabs) || queue.cabs == *cabs)
        };
        here.iter().copied().find(|&index| same(&state.queues[index])).unwrap_or_else(|| {
            here.push(state.queues.len());
            state.controllers[bank].queues.push(state.queues.len());
            state.queues.push(Queue {
                bank,
                floor,
                direction,
                cabs: Arc::clone(cabs),
                people: Default::default(),
                pressed: false,
                keyed,
                lit_since: None,
                answered_by: None,
                moves: 0,
            });
            state.queues.len() - 1
        })
    }

    /// The queues that a standing car could take from, each with the deck that would.
    pub fn queues_here(&self, index: usize) -> impl Iterator<Item = (usize, Cab)> {
        let (machine, stop) = (&self.plant.machines[index], self.state.lifts[index].stop);
        (0..machine.car.decks.len()).flat_map(move |deck| {
            let cab = Cab { lift: index, deck };
            let here = self.state.queues_at(self.plant.bank_of(index), machine.floor(stop, deck)).iter();
            here.filter(move |&&queue| self.state.queues[queue].cabs.binary_search(&cab).is_ok())
                .map(move |&queue| (queue, cab))
        })
    }

    /// Whether a queue has need of a button call, which any of its cars may answer.
    pub fn wants_any_car(&self, queue: usize) -> bool {
        let queue = &self.state.queues[queue];
        queue.pressed || (!queue.people.is_empty() && !self.plant.banks[queue.bank].policy.keypads)
    }

    /// Whether a deck stands open at a queue's floor, ready to take it.
    fn is_taking(&self, cab: Cab, queue: &Queue) -> bool {
        let (machine, lift) = (&self.plant.machines[cab.lift], &self.state.lifts[cab.lift]);
        lift.is_open()
            && lift.mode == ServiceMode::Normal
            && machine.floor(lift.stop, cab.deck) == queue.floor
            && lift.direction.is_none_or(|direction| direction == queue.direction)
            && lift.has_room(machine, cab.deck, lift.stop)
            && (queue.keyed.is_none() || queue.answered_by == Some(cab))
    }

    /// Sees that everyone in a queue has a car coming, or open for them.
    pub fn tend(&mut self, index: usize) {
        let queue = &self.state.queues[index];
        if self.plant.banks[queue.bank].policy.keypads {
            self.book(index);
        }
        let queue = &self.state.queues[index];
        if !self.wants_any_car(index) {
            return self.cancel_call(index);
        }
        if let Some(cab) = queue.cabs.iter().copied().find(|&cab| self.is_taking(cab, queue)) {
            self.state.touch_lift(cab.lift);
        } else if queue.answered_by.is_none() {
            self.state.queues[index].lit_since.get_or_insert(self.state.now);
            self.assign_call(index);
        }
    }

    /// Puts out the calls that an open car satisfies.
    pub fn answer_calls_here(&mut self, index: usize) {
        loop {
            let unanswered = |&(queue, cab): &(usize, Cab)| {
                let state = &self.state.queues[queue];
                let news = state.pressed || state.lit_since.is_some() || !self.state.lifts[index].committed;
                news && self.wants_any_car(queue) && self.is_taking(cab, state)
            };
            let Some((queue, cab)) = self.queues_here(index).find(unanswered) else { break };
            self.cancel_call(queue);
            let (machine, queue) = (&self.plant.machines[index], &mut self.state.queues[queue]);
            let (floor, direction) = (queue.floor, queue.direction);
            queue.pressed = false;
            if let Some((to, stop)) = queue.keyed.and_then(|to| Some((to, machine.stop_for(cab.deck, to)?))) {
                self.state.lifts[index].light(cab.deck, stop);
                self.state.boarding_now.push(Assignment { floor, to, car: machine.id });
            }
            self.commit(index, direction);
        }
        let lift = &self.state.lifts[index];
        if let Some(direction) = lift.direction.filter(|_| !lift.committed) {
            let bound =
                lift.lamps().next().is_some() || lift.is_called_here(&self.plant.machines[index], direction);
            if bound {
                self.commit(index, direction);
            }
        }
    }

    /// Those whom a full or closing car has not taken call again.
    pub fn leave_behind(&mut self, index: usize) {
        let lift = &self.state.lifts[index];
        let (stop, direction) = (lift.stop, lift.direction);
        if lift.phase == Phase::Closing {
            self.release(index, |pickup| pickup.stop == stop && Some(pickup.direction) == direction);
        }
        let left: Vec<usize> = self.queues_here(index).map(|(queue, _)| queue).collect();
        for queue in left {
            if !self.state.queues[queue].people.is_empty() {
                self.state.touch_queue(queue);
            }
        }
    }

    /// Takes some of a car's calls back, to be offered again.
    pub fn release(&mut self, index: usize, which: impl Fn(&Pickup) -> bool) {
        let released: Vec<Pickup> =
            self.state.lifts[index].pickups.extract_if(.., |pickup| which(pickup)).collect();
        for pickup in released {
            match pickup.person {
                Some(person) => self.state.person(person).booked = None,
                None => self.state.queues[pickup.queue].answered_by = None,
            }
            self.state.touch_queue(pickup.queue);
            self.state.touch_lift(index);
        }
    }

    fn cancel_call(&mut self, index: usize) {
        let queue = &mut self.state.queues[index];
        (queue.lit_since, queue.moves) = (None, 0);
        self.take_call_back(index);
    }

    fn take_call_back(&mut self, index: usize) {
        if let Some(cab) = self.state.queues[index].answered_by.take() {
            self.state.lifts[cab.lift]
                .pickups
                .retain(|pickup| pickup.queue != index || pickup.person.is_some());
            self.state.touch_lift(cab.lift);
        }
    }

    fn assign_call(&mut self, index: usize) {
        let queue = &self.state.queues[index];
        let (held, since) = (queue.answered_by, queue.lit_since.unwrap_or(self.state.now));
        let Some((cab, pickup)) = self.offer(index, None, queue.keyed, since, held) else { return };
        if held != Some(cab) {
            self.take_call_back(index);
            let queue = &mut self.state.queues[index];
            (queue.answered_by, queue.moves) = (Some(cab), queue.moves.saturating_add(1));
            self.give(cab, pickup);
        }
    }

    /// Gives cars to those in a queue who have none. The longest waiting comes first, and then
    /// those bound nearest their floor, so that a backlog leaves in loads that make few stops.
    fn book(&mut self, index: usize) {
        loop {
            let (state, queue) = (&*self.state, &self.state.queues[index]);
            let unbooked = queue.people.iter().filter_map(|&index| {
                let person = state.people[index].as_ref().filter(|person| person.booked.is_none())?;
                Some((index, person.leg.as_ref()?.to.floor, person.stopwatch))
            });
            let mut next: Vec<_> = unbooked.take(BACKLOG_SORTED).collect();
            let Some(&(_, first, _)) = next.first() else { return };
            next.sort_by_key(|(_, to, _)| to.0.abs_diff(first.0));
            for (person, to, since) in next {
                let Some((cab, pickup)) = self.offer(index, Some(person), Some(to), since, None) else {
                    return;
                };
                self.send_to(person, cab);
                self.give(cab, pickup);
            }
        }
    }

    fn give(&mut self, cab: Cab, pickup: Pickup) {
        let lift = &mut self.state.lifts[cab.lift];
        lift.pickups.push(pickup);
        lift.parking = None;
        // The car takes the call in at once, so that its next forecast starts from the truth.
        if lift.phase == Phase::Flying {
            self.steer(cab.lift);
        } else {
            lift.direction = lift.next_direction(&self.plant.machines[cab.lift]);
            self.state.touch_lift(cab.lift);
        }
    }

    /// Asks the dispatcher which deck should take a call.
    fn offer(
        &mut self,
        index: usize,
        person: Option<usize>,
        destination: Option<FloorNumber>,
        since: f64,
        held: Option<Cab>,
    ) -> Option<(Cab, Pickup)> {
        let (plant, state) = (self.plant, &mut *self.state);
        let (queue, now) = (&state.queues[index], state.now);
        let (bank, habits) = (&plant.banks[queue.bank], &state.controllers[queue.bank].habits);
        let (keypads, direction) = (bank.policy.keypads, queue.direction);
        let rate = match destination {
            Some(_) => 0.0,
            None if queue.floor == bank.lobby => habits.lobby_rate(now),
            None => habits.rate_elsewhere(direction, now) / bank.floors.saturating_sub(1).max(1) as f64,
        };
        let lobby_crowd = if keypads { 0.0 } else { habits.lobby_crowd() };

        let Scratch { offers, pickups, spare } = &mut state.scratch;
        offers.clear();
        pickups.clear();
        let mut people = 1.0;
        for &cab in queue.cabs.iter() {
            let (machine, lift) = (&plant.machines[cab.lift], &mut state.lifts[cab.lift]);
            let Some(stop) =
                machine.stop_for(cab.deck, queue.floor).filter(|_| lift.mode == ServiceMode::Normal)
            else {
                continue;
            };
            let exit = destination.and_then(|floor| machine.stop_for(cab.deck, floor));
            let pickup = Pickup { queue: index, person, deck: cab.deck, stop, direction, exit, since, rate };
            let (nearest, lobby) = (lift.nearest_stop(machine, now), plant.homes[cab.lift].1);
            let car = Outlook { machine, lift, nearest, lobby, lobby_crowd, keypads, now };
            let without = held.filter(|holder| holder.lift == cab.lift).map(|_| index);
            let forecast = if without.is_some() {
                spare.discard();
                &mut *spare
            } else {
                &mut state.forecasts[cab.lift]
            };
            forecast.refresh(&car, without);
            offers.push(forecast.offer(&car, &pickup, held == Some(cab)));
            pickups.push((cab, pickup));
            if offers.len() == 1 {
                people = car.people(&pickup);
            }
        }
        let call = Call { floor: queue.floor, direction, destination, age: Seconds(now - since), people };
        let chosen = if offers.is_empty() { None } else { bank.dispatcher.choose(&call, offers) };
        pickups.get(chosen?).copied()
    }

    /// Offers the calls that have no car again, oldest first, and now and then those that have one.
    pub fn review(&mut self, bank: usize) {
        let (policy, now) = (self.plant.banks[bank].policy, self.state.now);
        let controller = &mut self.state.controllers[bank];
        let due = policy.review.is_some_and(|interval| now >= controller.reviewed_at + interval.0);
        if due {
            controller.reviewed_at = now;
        }
        let state = &*self.state;
        let age = |&index: &usize| {
            let queue = &state.queues[index];
            let people = queue
                .people
                .iter()
                .filter(|_| policy.keypads)
                .filter_map(|&index| state.people[index].as_ref());
            let unbooked =
                || people.into_iter().find(|person| person.booked.is_none()).map(|person| person.stopwatch);
            let movable = queue.keyed.is_none() && queue.moves < MOST_MOVES && queue.cabs.len() > 1;
            let open = queue.answered_by.is_none() || (due && movable);
            Some((queue.lit_since.filter(|_| open).or_else(unbooked)?, index))
        };
        let mut calls: Vec<(f64, usize)> = state.controllers[bank].queues.iter().filter_map(age).collect();
        calls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut reviews = 0..MOST_REVIEWS;
        for (_, index) in calls {
            let held = self.state.queues[index].answered_by.filter(|_| !policy.keypads);
            match held {
                Some(cab) if !self.is_about_to_answer(cab, index) && reviews.next().is_some() => {
                    self.assign_call(index)
                }
                Some(_) => {}
                None => self.tend(index),
            }
        }
    }

    fn is_about_to_answer(&self, cab: Cab, queue: usize) -> bool {
        let (machine, lift) = (&self.plant.machines[cab.lift], &self.state.lifts[cab.lift]);
        let queue = &self.state.queues[queue];
        machine.floor(lift.stop, cab.deck) == queue.floor
            && lift.is_landing(self.state.now)
            && lift.direction == Some(queue.direction)
            && lift.has_room(machine, cab.deck, lift.stop)
    }
}
