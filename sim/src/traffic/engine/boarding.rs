//! People getting out of a deck and into it, one at a time.

use super::people::first_free;
use super::state::{Stage, Step};
use super::timers::Timer;
use crate::elevator::{CarDeck, PersonSlot, Pickup, QueueIndex, Rider, ServiceMode};
use crate::traffic::event::Happening;
use crate::traffic::network::LineStop;
use crate::units::Seconds;

impl Step<'_> {
    /// Starts the next person through an open doorway: out if anyone is going out, or else in.
    pub fn start_transfer(&mut self, deck: CarDeck) {
        let alighted = self.let_out(deck);
        if let Some(slot) = alighted.or_else(|| self.let_in(deck)) {
            let slowness = self.setup.passengers[self.state.person(slot).id.0 as usize].transfer_factor();
            let car = &mut self.state.cars[deck.car];
            let through = self.state.now + car.timings.transfer * slowness;
            car.decks[deck.deck].doorway_busy = true;
            car.close_at = car.close_at.max(through + car.timings.close_delay);
            self.state.schedule(through, Timer::DoorwayClears { deck, alighted });
        }
    }

    pub fn clear_doorway(&mut self, deck: CarDeck, alighted: Option<PersonSlot>) {
        self.state.cars[deck.car].decks[deck.deck].doorway_busy = false;
        self.state.mark_car(deck.car);
        if let Some(slot) = alighted {
            self.continue_trip(slot);
        }
    }

    /// Of those who want this stop, lets out the last who got in.
    fn let_out(&mut self, deck: CarDeck) -> Option<PersonSlot> {
        let (spec, now) = (&self.setup.cars[deck.car], self.state.now);
        let car = &mut self.state.cars[deck.car];
        let (floor, opened_at) = (spec.floor(car.stop, deck.deck), car.opened_at);
        let state = &mut car.decks[deck.deck];
        let rider = state.riders.remove(state.riders.iter().rposition(|rider| rider.exit == car.stop)?);
        (state.places_taken, state.left_someone) = (state.places_taken - rider.places, false);
        let person = self.state.person_mut(rider.person);
        let area = person.leg.take().map(|leg| leg.to.area).unwrap_or_default();
        if let Some((through, landing)) = self.setup.network.door_to(spec, deck, LineStop { floor, area }) {
            (person.at, person.stage, person.stage_began) =
                (landing, Stage::Alighting { through, spot: rider.spot }, now);
        }
        let transit = (opened_at - person.timed_from).max(Seconds::ZERO);
        let what = Happening::Alighted { person: person.id, car: spec.id, deck: deck.deck.0, floor, transit };
        self.record(what);
        Some(rider.person)
    }

    /// Whether someone will get into a deck: the first of a party only if there is room for them all.
    /// An empty deck takes anyone, so a party that is too large for it splits.
    fn fits(&self, slot: PersonSlot, deck: CarDeck) -> bool {
        let (person, state) = (self.state.person(slot), &self.state.cars[deck.car].decks[deck.deck]);
        let room = self.setup.cars[deck.car].capacity.saturating_sub(state.places_taken);
        let is_companion = |rider: &Rider| self.state.person(rider.person).leader == person.leader;
        person.party_places <= room
            || state.riders.is_empty()
            || (person.places <= room && state.riders.iter().any(is_companion))
    }

    /// The queue, and the position in it, of the person who has waited longest for a deck, among
    /// those who `can_board`.
    fn next_to_board(
        &self,
        deck: CarDeck,
        can_board: impl Fn(PersonSlot) -> bool,
    ) -> Option<(QueueIndex, usize)> {
        let (state, car) = (&*self.state, &self.state.cars[deck.car]);
        if self.setup.groups[self.setup.group_of(deck.car)].policy.keypads {
            let here = |pickup: &&Pickup| {
                (pickup.stop, pickup.deck, Some(pickup.direction)) == (car.stop, deck.deck, car.direction)
            };
            return car
                .pickups
                .iter()
                .filter(here)
                .filter(|pickup| pickup.person.is_some_and(&can_board))
                .find_map(|pickup| {
                    let people = &state.queues[pickup.queue].people;
                    Some((pickup.queue, people.iter().position(|&slot| Some(slot) == pickup.person)?))
                });
        }
        let fronts = self.queues_at_car(deck.car).filter_map(|(index, other)| {
            let queue = Some(&state.queues[index])
                .filter(|queue| other == deck && Some(queue.direction) == car.direction)?;
            let position = queue.people.iter().position(|&slot| can_board(slot))?;
            Some((state.person(queue.people[position]).timed_from, (index, position)))
        });
        fronts.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0)).map(|(_, next)| next)
    }

    fn let_in(&mut self, deck: CarDeck) -> Option<PersonSlot> {
        let (setup, now) = (self.setup, self.state.now);
        let (spec, car) = (&setup.cars[deck.car], &self.state.cars[deck.car]);
        let riders = &car.decks[deck.deck].riders;
        if car.mode != ServiceMode::Normal || car.decks[deck.deck].places_taken >= spec.capacity {
            return None;
        }
        let Some((queue, position)) = self.next_to_board(deck, |slot| self.fits(slot, deck)) else {
            if !car.decks[deck.deck].left_someone && self.next_to_board(deck, |_| true).is_some() {
                self.state.cars[deck.car].decks[deck.deck].left_someone = true;
                self.call_again_here(deck.car);
            }
            return None;
        };
        let (opened_at, spot) = (car.opened_at, first_free(riders.iter().map(|rider| rider.spot)));
        let (slot, direction) =
            (self.state.queues[queue].people[position], self.state.queues[queue].direction);
        let person = self.state.person_mut(slot);
        let (Some(leg), &Stage::Waiting(stood)) = (&person.leg, &person.stage) else { return None };
        let entry = setup.network.door_to(spec, deck, leg.from);
        let ((through, _), exit) = entry.zip(spec.stop_for(deck.deck, leg.to.floor))?;

        let wait =
            (opened_at - person.timed_from).max(Seconds::ZERO) + std::mem::take(&mut person.earlier_wait);
        person.stage = Stage::Riding { waited: (stood, now - person.stage_began), through, spot };
        (person.stage_began, person.assigned) = (now, None);
        (person.timed_from, person.rides) =
            (person.timed_from.max(opened_at), person.rides.saturating_add(1));
        let (lobby, has_left_floor) =
            (person.waits_in.take(), std::mem::replace(&mut person.has_left_floor, true));
        let (person, floor, places) = (person.id, through.floor, person.places);
        self.count_waiting(lobby, -1);
        if !has_left_floor && setup.evacuation.is_some() {
            self.record(Happening::LeftFloor { person, floor });
        }
        self.record(Happening::Boarded { person, car: spec.id, deck: deck.deck.0, floor, wait });

        self.state.queues[queue].people.remove(position);
        self.state.queues[queue].places -= places;
        let car = &mut self.state.cars[deck.car];
        car.decks[deck.deck].riders.push(Rider { person: slot, exit, spot, places });
        car.decks[deck.deck].places_taken += places;
        car.add_car_call(deck.deck, exit);
        car.pickups.retain(|pickup| pickup.person != Some(slot));
        let traffic = &mut self.state.controllers[setup.group_of(deck.car)].traffic;
        let away_from_lobby =
            (car.stop != setup.lobby_stop(deck.car)).then_some(spec.stops[car.stop].position);
        traffic.note_boarding(away_from_lobby, direction, now);
        if car.decks[deck.deck].places_taken >= spec.capacity {
            self.call_again_here(deck.car);
        }
        Some(slot)
    }
}
