//! A person's trip: set out, walk, queue, board, alight, and again until they are there.

use super::state::{Doing, Person, Run, Stand, Task};
use crate::elevator::{Cab, Rider, ServiceMode};
use crate::traffic::event::{Happening, PersonId};
use crate::traffic::network::{Doorway, Halt, Spot};
use crate::traffic::planner::{Leg, Next};
use crate::units::Seconds;

/// How long someone with no route stays in view.
const SHOWN_WITHOUT_ROUTE: f64 = 60.0;
/// In a longer queue, newcomers join at the back without looking for a gap.
const CROWD: usize = 64;

/// The lowest number that is not taken, among the first 64; or else how many are taken.
fn first_free(taken: impl Iterator<Item = usize>) -> usize {
    let (bits, count) = taken.fold((0_u64, 0), |(bits, count), taken| (bits | 1 << taken.min(63), count + 1));
    if bits == u64::MAX { count } else { bits.trailing_ones() as usize }
}

impl Run<'_> {
    pub fn admit_next(&mut self) {
        let (plant, now, number) = (self.plant, self.state.now, self.state.arrived as u32);
        let (passenger, id) = (plant.passengers[self.state.arrived], PersonId(number));
        self.state.arrived += 1;
        let person = Person {
            id,
            at: plant.network.end_of_trip(passenger.from, plant.whim(number, 0)),
            goal: plant.network.end_of_trip(passenger.to, plant.whim(number, 1)),
            leg: None,
            doing: Doing::NoRoute,
            since: now,
            stopwatch: now,
            waited_in_vain: 0.0,
            rides: 0,
            booked: None,
        };
        let index = self.state.free_places.pop_first().unwrap_or_else(|| {
            self.state.people.push(None);
            self.state.people.len() - 1
        });
        self.state.people[index] = Some(person);
        self.record(Happening::Appeared { person: id, from: passenger.from, to: passenger.to });
        self.go_on(index);
    }

    /// The way on by the cars in service, or failing that by those that may come back into it.
    fn way_on(&mut self, index: usize, only_working: bool) -> Option<Next> {
        let person = self.state.person(index);
        let (from, to) = (person.at.area, person.goal.area);
        let whim = self.plant.whim(person.id.0, 2 + u64::from(person.rides));
        let [all, working] = &self.state.planners;
        working.next(from, to, whim).or_else(|| if only_working { None } else { all.next(from, to, whim) })
    }

    fn go_on(&mut self, index: usize) {
        match self.way_on(index, false) {
            Some(next) => self.set_off(index, next),
            None => self.give_up(index),
        }
    }

    fn set_off(&mut self, index: usize, next: Next) {
        let (plant, now) = (self.plant, self.state.now);
        let person = self.state.person(index);
        let (leg, to, spot) = match next {
            Next::Walk => (None, None, person.goal),
            Next::Ride(leg) => {
                let cab = leg.cabs[(plant.whim(person.id.0, 255) % leg.cabs.len() as u64) as usize];
                let Some((doorway, spot)) =
                    plant.network.doorway_to(&plant.machines[cab.lift], cab, leg.from)
                else {
                    return self.give_up(index);
                };
                (Some(leg), Some(doorway), spot)
            }
        };
        person.leg = leg;
        let Some(site) = &plant.network.site else { return self.reach(index, to) };
        // Where a floor is unknown people start or end at its landing, but they still take the stairs.
        let stand_in = |spot: Spot| spot.place.or_else(|| site.desks(spot.floor).first().copied());
        let unknown = person.at.area == spot.area && (person.at.place.is_none() || spot.place.is_none());
        if unknown {
            return self.reach(index, to);
        }
        match stand_in(person.at).zip(stand_in(spot)).and_then(|(from, to)| site.walk(from, to)) {
            Some(walk) => {
                let end = now + walk.duration().0;
                (person.doing, person.since) = (Doing::Walking { walk, to }, now);
                self.state.plan(end, Task::Person(index));
            }
            None => self.give_up(index),
        }
    }

    fn give_up(&mut self, index: usize) {
        let now = self.state.now;
        let person = self.state.person(index);
        (person.doing, person.since) = (Doing::NoRoute, now);
        let what = Happening::NoRoute { person: person.id, floor: person.at.floor };
        self.record(what);
        self.state.plan(now + SHOWN_WITHOUT_ROUTE, Task::Person(index));
    }

    fn remove(&mut self, index: usize) {
        self.state.people[index] = None;
        self.state.free_places.insert(index);
        // The list shrinks again after a peak, and so do the checkpoints.
        while self.state.people.pop_if(|place| place.is_none()).is_some() {
            self.state.free_places.pop_last();
        }
    }

    pub fn finish_walk(&mut self, index: usize) {
        match self.state.person(index).doing {
            Doing::Walking { to, .. } => self.reach(index, to),
            _ => self.remove(index),
        }
    }

    /// Comes to the landing of their next leg, or else to their goal.
    fn reach(&mut self, index: usize, doorway: Option<Doorway>) {
        let (plant, now) = (self.plant, self.state.now);
        let person = self.state.person(index);
        let (id, leg) = (person.id, person.leg.clone());
        let Some((doorway, leg)) = doorway.zip(leg) else {
            self.record(Happening::Delivered { person: id });
            return self.remove(index);
        };
        person.at = plant.network.landing(&plant.machines[doorway.cab.lift], doorway).unwrap_or(person.at);
        if !self.is_served(&leg.cabs)
            && let Some(next) = self.way_on(index, true)
        {
            return self.set_off(index, next);
        }

        let Leg { bank, from: Halt { floor, .. }, .. } = leg;
        let queue = self.queue_for(floor, plant.levels().direction(floor, leg.to.floor), &leg.cabs, None);
        let stand = self.stand_at(doorway, doorway);
        let person = self.state.person(index);
        (person.doing, person.since, person.stopwatch) = (Doing::Waiting(stand), now, now);
        self.state.queues[queue].people.push_back(index);
        self.record(Happening::Queued { person: id, floor, group: bank });
        self.state.touch_queue(queue);
    }

    /// A free place in the crowd outside a doorway.
    fn stand_at(&self, doorway: Doorway, came_to: Doorway) -> Stand {
        let (state, bank) = (&*self.state, self.plant.bank_of(doorway.cab.lift));
        let queues = || state.queues_at(bank, doorway.floor).iter().map(|&queue| &state.queues[queue].people);
        let crowd: usize = queues().map(|people| people.len()).sum();
        let ranks = queues().flatten().filter_map(|&other| match state.people[other].as_ref()?.doing {
            Doing::Waiting(stand) if stand.doorway == doorway => Some(stand.rank),
            _ => None,
        });
        let rank = if crowd < CROWD { first_free(ranks) } else { crowd / self.plant.banks[bank].lifts.len() };
        Stand { doorway, rank, came_to }
    }

    /// Someone who is given a car as soon as they key in their floor goes to stand by it.
    pub fn send_to(&mut self, index: usize, cab: Cab) {
        let (plant, now) = (self.plant, self.state.now);
        let person = self.state.person(index);
        person.booked = Some(cab);
        if let (Some(leg), &Doing::Waiting(stand)) = (&person.leg, &person.doing)
            && person.since == now
            && stand.doorway.cab != cab
            && let Some((doorway, _)) = plant.network.doorway_to(&plant.machines[cab.lift], cab, leg.from)
        {
            self.state.person(index).doing = Doing::Waiting(self.stand_at(doorway, stand.came_to));
        }
    }

    fn is_served(&self, cabs: &[Cab]) -> bool {
        cabs.iter().any(|cab| self.state.lifts[cab.lift].mode == ServiceMode::Normal)
    }

    /// Sends those whose cars have all left service another way, if there is one.
    pub fn reroute_queues(&mut self) {
        let now = self.state.now;
        for queue in 0..self.state.queues.len() {
            if self.is_served(&self.state.queues[queue].cabs) {
                continue;
            }
            let (floor, group) = (self.state.queues[queue].floor, self.state.queues[queue].bank);
            for index in std::mem::take(&mut self.state.queues[queue].people) {
                let Some(next) = self.way_on(index, true) else {
                    self.state.queues[queue].people.push_back(index);
                    continue;
                };
                let person = self.state.person(index);
                person.waited_in_vain += now - person.stopwatch;
                let what = Happening::LeftQueue { person: person.id, floor, group };
                self.record(what);
                self.set_off(index, next);
            }
            self.state.touch_queue(queue);
        }
    }

    /// Starts the next person through an open doorway: out if anyone is going out, or else in.
    pub fn use_doorway(&mut self, cab: Cab) {
        let leaving = self.let_out(cab);
        if leaving.is_some() || self.let_in(cab) {
            let lift = &mut self.state.lifts[cab.lift];
            let through = self.state.now + lift.timings.transfer.0;
            lift.cabins[cab.deck].doorway_busy = true;
            lift.close_at = lift.close_at.max(through + lift.timings.close_delay.0);
            self.state.plan(through, Task::Doorway { cab, leaving });
        }
    }

    pub fn clear_doorway(&mut self, cab: Cab, leaving: Option<usize>) {
        self.state.lifts[cab.lift].cabins[cab.deck].doorway_busy = false;
        self.state.touch_lift(cab.lift);
        if let Some(index) = leaving {
            self.go_on(index);
        }
    }

    fn let_out(&mut self, cab: Cab) -> Option<usize> {
        let (machine, now) = (&self.plant.machines[cab.lift], self.state.now);
        let lift = &mut self.state.lifts[cab.lift];
        let (floor, opened_at) = (machine.floor(lift.stop, cab.deck), lift.opened_at);
        let riders = &mut lift.cabins[cab.deck].riders;
        let rider = riders.remove(riders.iter().rposition(|rider| rider.exit == lift.stop)?);
        let person = self.state.person(rider.person);
        let area = person.leg.take().map_or(0, |leg| leg.to.area);
        if let Some((through, spot)) = self.plant.network.doorway_to(machine, cab, Halt { floor, area }) {
            (person.at, person.doing, person.since) =
                (spot, Doing::Alighting { through, spot: rider.spot }, now);
        }
        let transit = Seconds((opened_at - person.stopwatch).max(0.0));
        let what = Happening::Alighted { person: person.id, car: machine.id, deck: cab.deck, floor, transit };
        self.record(what);
        Some(rider.person)
    }

    /// The queue, and the place in it, of the person who has waited longest for a deck.
    fn next_to_board(&self, cab: Cab) -> Option<(usize, usize)> {
        let (state, lift) = (&*self.state, &self.state.lifts[cab.lift]);
        if self.plant.banks[self.plant.bank_of(cab.lift)].policy.keypads {
            let here = |pickup: &&crate::elevator::Pickup| {
                (pickup.stop, pickup.deck, Some(pickup.direction)) == (lift.stop, cab.deck, lift.direction)
            };
            return lift.pickups.iter().filter(here).find_map(|pickup| {
                let place =
                    state.queues[pickup.queue].people.iter().position(|&index| Some(index) == pickup.person);
                Some((pickup.queue, place?))
            });
        }
        let fronts = self.queues_here(cab.lift).filter_map(|(index, deck)| {
            let queue = &state.queues[index];
            let front =
                queue.people.front().filter(|_| deck == cab && Some(queue.direction) == lift.direction)?;
            Some((state.people[*front].as_ref()?.stopwatch, index))
        });
        fronts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, queue)| (queue, 0))
    }

    fn let_in(&mut self, cab: Cab) -> bool {
        let (plant, now) = (self.plant, self.state.now);
        let (machine, lift) = (&plant.machines[cab.lift], &self.state.lifts[cab.lift]);
        let riders = &lift.cabins[cab.deck].riders;
        if lift.mode != ServiceMode::Normal || riders.len() >= machine.capacity {
            return false;
        }
        let Some((queue, place)) = self.next_to_board(cab) else { return false };
        let (opened_at, spot) = (lift.opened_at, first_free(riders.iter().map(|rider| rider.spot)));
        let (index, direction) = (self.state.queues[queue].people[place], self.state.queues[queue].direction);
        let person = self.state.person(index);
        let (Some(leg), &Doing::Waiting(from)) = (&person.leg, &person.doing) else { return false };
        let entry = plant.network.doorway_to(machine, cab, leg.from);
        let Some(((through, _), exit)) = entry.zip(machine.stop_for(cab.deck, leg.to.floor)) else {
            return false;
        };

        let wait =
            Seconds((opened_at - person.stopwatch).max(0.0) + std::mem::take(&mut person.waited_in_vain));
        let from = (from, now - person.since);
        (person.doing, person.since, person.booked) = (Doing::Riding { from, through, spot }, now, None);
        (person.stopwatch, person.rides) = (person.stopwatch.max(opened_at), person.rides.saturating_add(1));
        let what = Happening::Boarded {
            person: person.id,
            car: machine.id,
            deck: cab.deck,
            floor: through.floor,
            wait,
        };
        self.record(what);

        self.state.queues[queue].people.remove(place);
        let (lift, (bank, lobby)) = (&mut self.state.lifts[cab.lift], plant.homes[cab.lift]);
        lift.cabins[cab.deck].riders.push(Rider { person: index, exit, spot });
        lift.light(cab.deck, exit);
        lift.pickups.retain(|pickup| pickup.person != Some(index));
        self.state.controllers[bank].habits.note_boarding(lift.stop == lobby, direction, now);
        if lift.cabins[cab.deck].riders.len() == machine.capacity {
            self.leave_behind(cab.lift);
        }
        true
    }
}
