//! Hall calls: making them, offering them to a dispatcher, moving them and answering them.

use std::sync::Arc;

use super::state::{Queue, Scratch, Step};
use crate::building::{Direction, FloorNumber};
use crate::dispatch::{Call, CarContext};
use crate::elevator::{CarDeck, CarIndex, PersonSlot, Phase, Pickup, QueueIndex, ServiceMode};
use crate::traffic::instant::Assignment;
use crate::traffic::network::GroupIndex;
use crate::units::Seconds;

/// How often a call may move between cars, so that no dispatcher can keep it moving for ever.
const MOST_ASSIGNMENTS: u8 = 12;
/// The calls that one review may move. Each costs a forecast, and a saturated tower has hundreds.
const MOST_REVIEWS: usize = 32;
/// How many of those waiting for a keypad's answer are considered together.
const BACKLOG_SORTED: usize = 100;

/// A call to offer to a dispatcher.
struct Request {
    queue: QueueIndex,
    /// Who keyed it in, unless it is a button call or the user's.
    person: Option<PersonSlot>,
    destination: Option<FloorNumber>,
    called_at: Seconds,
    /// The deck that has the call now.
    current: Option<CarDeck>,
}

impl Step<'_> {
    /// The queue for these decks at a floor, which is created if there is none yet.
    pub fn queue_for(
        &mut self,
        floor: FloorNumber,
        direction: Direction,
        decks: &Arc<[CarDeck]>,
        user_destination: Option<FloorNumber>,
    ) -> QueueIndex {
        let (state, group) = (&mut *self.state, self.setup.group_of(decks[0].car));
        let here = state.queues_at.entry((group, floor)).or_default();
        let same = |queue: &Queue| {
            queue.direction == direction
                && queue.user_destination == user_destination
                && (Arc::ptr_eq(&queue.decks, decks) || queue.decks == *decks)
        };
        here.iter().copied().find(|&index| same(&state.queues[index])).unwrap_or_else(|| {
            let index = state.queues.push_and_get_key(Queue {
                group,
                floor,
                direction,
                decks: Arc::clone(decks),
                people: Default::default(),
                places: 0,
                user_called: false,
                user_destination,
                lit_since: None,
                assigned: None,
                assignments: 0,
            });
            here.push(index);
            state.controllers[group].queues.push(index);
            index
        })
    }

    /// The queues that a standing car could take people from, each with the deck that would.
    pub fn queues_at_car(&self, car: CarIndex) -> impl Iterator<Item = (QueueIndex, CarDeck)> {
        let (spec, stop) = (&self.setup.cars[car], self.state.cars[car].stop);
        spec.decks().flat_map(move |deck| {
            let here = self.state.queues_at(self.setup.group_of(car), spec.floor(stop, deck)).iter();
            let deck = CarDeck { car, deck };
            here.filter(move |&&queue| self.state.queues[queue].decks.binary_search(&deck).is_ok())
                .map(move |&queue| (queue, deck))
        })
    }

    /// Whether a queue needs one call for all its people, as a button makes, and not one for each.
    pub fn needs_shared_call(&self, queue: QueueIndex) -> bool {
        let queue = &self.state.queues[queue];
        queue.user_called || (!queue.people.is_empty() && !self.setup.groups[queue.group].policy.keypads)
    }

    /// Whether a deck stands open at a queue's floor, ready to take its people.
    pub fn is_open_for(&self, deck: CarDeck, queue: &Queue) -> bool {
        let (spec, car) = (&self.setup.cars[deck.car], &self.state.cars[deck.car]);
        car.is_open()
            && car.mode == ServiceMode::Normal
            && spec.floor(car.stop, deck.deck) == queue.floor
            && car.direction.is_none_or(|direction| direction == queue.direction)
            && car.has_room(spec, deck.deck, car.stop)
            && (queue.user_destination.is_none() || queue.assigned == Some(deck))
    }

    /// Makes sure that everyone in a queue has a car coming, or open for them.
    pub fn update_queue(&mut self, index: QueueIndex) {
        if self.setup.groups[self.state.queues[index].group].policy.keypads {
            self.assign_keypad_calls(index);
        }
        let queue = &self.state.queues[index];
        if !self.needs_shared_call(index) {
            return self.cancel_call(index);
        }
        if let Some(deck) = queue.decks.iter().copied().find(|&deck| self.is_open_for(deck, queue)) {
            self.state.mark_car(deck.car);
        } else if queue.assigned.is_none() {
            self.state.queues[index].lit_since.get_or_insert(self.state.now);
            self.assign_shared_call(index);
        }
    }

    /// Cancels the hall calls that an open car satisfies, and lights its lantern.
    pub fn answer_calls_here(&mut self, index: CarIndex) {
        let spec = &self.setup.cars[index];
        loop {
            let unanswered = |&(queue, deck): &(QueueIndex, CarDeck)| {
                let state = &self.state.queues[queue];
                let pending =
                    state.user_called || state.lit_since.is_some() || !self.state.cars[index].committed;
                pending && self.needs_shared_call(queue) && self.is_open_for(deck, state)
            };
            let Some((queue, CarDeck { deck, .. })) = self.queues_at_car(index).find(unanswered) else {
                break;
            };
            self.cancel_call(queue);
            let queue = &mut self.state.queues[queue];
            let (floor, direction) = (queue.floor, queue.direction);
            queue.user_called = false;
            if let Some(to) = queue.user_destination
                && let Some(stop) = spec.stop_for(deck, to)
            {
                self.state.cars[index].add_car_call(deck, stop);
                self.state.boarding_now.push(Assignment { floor, to, car: spec.id });
            }
            self.commit_direction(index, direction, true);
        }
        let car = &self.state.cars[index];
        if let Some(direction) = car.direction.filter(|_| !car.committed)
            && (car.has_car_calls() || car.is_called_here(spec, direction))
        {
            self.commit_direction(index, direction, car.is_called_here(spec, direction));
        }
    }

    /// Has those whom a full or closing car has not taken call again.
    pub fn call_again_here(&mut self, index: CarIndex) {
        let car = &self.state.cars[index];
        let (stop, direction) = (car.stop, car.direction);
        if car.phase == Phase::Closing {
            self.release_pickups(index, |pickup| pickup.stop == stop && Some(pickup.direction) == direction);
        }
        let queues: Vec<_> = self.queues_at_car(index).map(|(queue, _)| queue).collect();
        for queue in queues {
            if !self.state.queues[queue].people.is_empty() {
                self.state.mark_queue(queue);
            }
        }
    }

    /// Takes some of a car's hall calls back, to be offered again.
    pub fn release_pickups(&mut self, car: CarIndex, which: impl Fn(&Pickup) -> bool) {
        let released: Vec<_> = self.state.cars[car].pickups.extract_if(.., |pickup| which(pickup)).collect();
        for pickup in released {
            match pickup.person {
                Some(person) => self.state.person_mut(person).assigned = None,
                None => self.state.queues[pickup.queue].assigned = None,
            }
            self.state.mark_queue(pickup.queue);
            self.state.mark_car(car);
        }
    }

    fn cancel_call(&mut self, index: QueueIndex) {
        let queue = &mut self.state.queues[index];
        (queue.lit_since, queue.assignments) = (None, 0);
        self.unassign_call(index);
    }

    fn unassign_call(&mut self, queue: QueueIndex) {
        if let Some(CarDeck { car, .. }) = self.state.queues[queue].assigned.take() {
            self.state.cars[car].pickups.retain(|pickup| pickup.queue != queue || pickup.person.is_some());
            self.state.mark_car(car);
        }
    }

    fn assign_shared_call(&mut self, index: QueueIndex) {
        let queue = &self.state.queues[index];
        let request = Request {
            queue: index,
            person: None,
            destination: queue.user_destination,
            called_at: queue.lit_since.unwrap_or(self.state.now),
            current: queue.assigned,
        };
        let Some((deck, pickup)) = self.ask_dispatcher(&request) else { return };
        if request.current != Some(deck) {
            self.unassign_call(index);
            let queue = &mut self.state.queues[index];
            (queue.assigned, queue.assignments) = (Some(deck), queue.assignments.saturating_add(1));
            self.give_pickup(deck.car, pickup);
        }
    }

    /// Gives cars to those in a queue who have none. The longest waiting comes first, and then
    /// those bound nearest their floor, so that a backlog leaves in loads that make few stops.
    fn assign_keypad_calls(&mut self, queue: QueueIndex) {
        loop {
            let unassigned = self.state.queues[queue].people.iter().filter_map(|&slot| {
                let person = Some(self.state.person(slot)).filter(|person| person.assigned.is_none())?;
                Some((slot, person.leg.as_ref()?.to.floor, person.timed_from))
            });
            let mut next: Vec<_> = unassigned.take(BACKLOG_SORTED).collect();
            let Some(&(_, first, _)) = next.first() else { return };
            next.sort_by_key(|(_, to, _)| to.0.abs_diff(first.0));
            for (person, to, called_at) in next {
                let request =
                    Request { queue, person: Some(person), destination: Some(to), called_at, current: None };
                let Some((deck, mut pickup)) =
                    self.pickup_of_party(queue, person).or_else(|| self.ask_dispatcher(&request))
                else {
                    return;
                };
                (pickup.person, pickup.places) = (Some(person), self.state.person(person).places);
                self.send_to_deck(person, deck);
                self.give_pickup(deck.car, pickup);
            }
        }
    }

    /// The deck that another of someone's party has been given, if the whole party can fit in it.
    fn pickup_of_party(&self, queue: QueueIndex, slot: PersonSlot) -> Option<(CarDeck, Pickup)> {
        let person = Some(self.state.person(slot)).filter(|person| person.party_places > person.places)?;
        self.state.queues[queue].people.iter().rev().find_map(|&other| {
            let deck =
                Some(self.state.person(other)).filter(|other| other.leader == person.leader)?.assigned?;
            let pickup =
                self.state.cars[deck.car].pickups.iter().find(|pickup| pickup.person == Some(other))?;
            (person.party_places <= self.setup.cars[deck.car].capacity).then_some((deck, *pickup))
        })
    }

    fn give_pickup(&mut self, index: CarIndex, pickup: Pickup) {
        let car = &mut self.state.cars[index];
        car.pickups.push(pickup);
        car.parking = None;
        // The car reacts at once, since its forecast for the next call depends on where it is going.
        if car.phase == Phase::Flying {
            self.update_car(index);
        } else {
            car.direction = car.next_direction(&self.setup.cars[index]);
            self.state.mark_car(index);
        }
    }

    /// Collects each deck's offer for a call, and returns the one that the dispatcher picks.
    fn ask_dispatcher(&mut self, request: &Request) -> Option<(CarDeck, Pickup)> {
        let &Request { queue: index, person, destination, called_at, current } = request;
        let (setup, state) = (self.setup, &mut *self.state);
        let (queue, now) = (&state.queues[index], state.now);
        let (group, traffic) = (&setup.groups[queue.group], &state.controllers[queue.group].traffic);
        let (keypads, direction) = (group.policy.keypads, queue.direction);
        let arrival_rate = match destination {
            Some(_) => 0.0,
            None if queue.floor == group.lobby => traffic.lobby_rate(now),
            None => {
                traffic.rate_elsewhere(direction, now) / group.floors_served.saturating_sub(1).max(1) as f64
            }
        };
        let lobby_crowd = if keypads { 0.0 } else { traffic.lobby_crowd() };

        let places = person.map_or(1, |slot| state.person(slot).party_places);

        let Scratch { offers, pickups, forecast: forecast_without_call } = &mut state.scratch;
        offers.clear();
        pickups.clear();
        let mut people = f64::INFINITY;
        for &candidate in queue.decks.iter() {
            let CarDeck { car, deck } = candidate;
            let (spec, running) = (&setup.cars[car], &mut state.cars[car]);
            let Some(stop) = spec.stop_for(deck, queue.floor).filter(|_| running.mode == ServiceMode::Normal)
            else {
                continue;
            };
            let exit = destination.and_then(|floor| spec.stop_for(deck, floor));
            let pickup =
                Pickup { queue: index, person, deck, stop, direction, exit, called_at, arrival_rate, places };
            let (nearest, lobby) = (running.nearest_stop(spec, now), setup.lobby_stop(car));
            let context = CarContext { spec, running, nearest, lobby, lobby_crowd, keypads, now };
            let without = current.filter(|current| current.car == car).map(|_| index);
            let forecast = if without.is_some() {
                forecast_without_call.invalidate();
                &mut *forecast_without_call
            } else {
                &mut state.forecasts[car]
            };
            forecast.refresh(&context, without);
            offers.push(forecast.offer(&context, &pickup, current == Some(candidate)));
            pickups.push((candidate, pickup));
            // The smallest deck's figure, so that a party too large for every deck still gets one.
            people = context.people(&pickup).min(people);
        }
        let call = Call { floor: queue.floor, direction, destination, age: now - called_at, people };
        let chosen = if offers.is_empty() { None } else { group.dispatcher.choose(&call, offers) };
        pickups.get(chosen?).copied()
    }

    /// Offers the calls that have no car again, oldest first, and now and then those that have one.
    pub fn review_calls(&mut self, group: GroupIndex) {
        let (policy, now) = (self.setup.groups[group].policy, self.state.now);
        let controller = &mut self.state.controllers[group];
        let due = policy.review.is_some_and(|interval| now >= controller.reviewed_at + interval);
        if due {
            controller.reviewed_at = now;
        }
        let state = &*self.state;
        let called_at = |&index: &QueueIndex| {
            let queue = &state.queues[index];
            let first_unassigned = || {
                let people = policy.keypads.then_some(&queue.people)?.iter().map(|&slot| state.person(slot));
                people.filter(|person| person.assigned.is_none()).map(|person| person.timed_from).next()
            };
            let movable = queue.user_destination.is_none()
                && queue.assignments < MOST_ASSIGNMENTS
                && queue.decks.len() > 1;
            let to_offer = queue.assigned.is_none() || (due && movable);
            Some((queue.lit_since.filter(|_| to_offer).or_else(first_unassigned)?, index))
        };
        let mut calls: Vec<_> = state.controllers[group].queues.iter().filter_map(called_at).collect();
        calls.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        let mut reviews = 0..MOST_REVIEWS;
        for (_, queue) in calls {
            match self.state.queues[queue].assigned.filter(|_| !policy.keypads) {
                Some(deck) if !self.is_about_to_answer(deck, queue) && reviews.next().is_some() => {
                    self.assign_shared_call(queue);
                }
                Some(_) => {}
                None => self.update_queue(queue),
            }
        }
    }

    fn is_about_to_answer(&self, deck: CarDeck, queue: QueueIndex) -> bool {
        let (spec, car) = (&self.setup.cars[deck.car], &self.state.cars[deck.car]);
        let queue = &self.state.queues[queue];
        spec.floor(car.stop, deck.deck) == queue.floor
            && car.is_braking(self.state.now)
            && car.direction == Some(queue.direction)
            && car.has_room(spec, deck.deck, car.stop)
    }
}
