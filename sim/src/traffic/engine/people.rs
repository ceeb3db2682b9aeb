//! A person's trip outside the cars: set out, walk, and join a queue or arrive.

use super::state::{Person, QueuePosition, Stage, Step, WalkEnd};
use super::timers::Timer;
use crate::elevator::{CarDeck, PersonSlot, ServiceMode};
use crate::people::Steps;
use crate::traffic::event::{Happening, PersonId};
use crate::traffic::network::{LandingDoor, Location, Mobility};
use crate::traffic::planner::{Leg, NextLeg};
use crate::traffic::setup::Choice;
use crate::units::Seconds;

/// How long someone with no route stays in view.
const SHOWN_WITHOUT_ROUTE: Seconds = Seconds(60.0);
/// With this many people at a landing, newcomers stand at the back without looking for a gap.
const DENSE_CROWD: usize = 64;

/// The lowest number that is not taken, among the first 64; or else how many are taken.
pub(super) fn first_free(taken: impl Iterator<Item = usize>) -> usize {
    let (bits, count) = taken.fold((0_u64, 0), |(bits, count), taken| (bits | 1 << taken.min(63), count + 1));
    if bits == u64::MAX { count } else { bits.trailing_ones() as usize }
}

impl Step<'_> {
    pub fn start_next_trip(&mut self) {
        let (setup, now) = (self.setup, self.state.now);
        let (passenger, id) = (setup.passengers[self.state.set_out], PersonId(self.state.set_out as u32));
        self.state.set_out += 1;
        let members = setup.party_of(id);
        let (leader, party) = (PersonId(members.start as u32), &setup.passengers[members]);
        let person = Person {
            id,
            leader,
            places: passenger.places(),
            party_places: party.iter().map(|member| member.places()).sum(),
            mobility: setup.mobility(leader, party),
            at: setup.network.end_of_trip(passenger.from, setup.random(leader, Choice::Start)),
            goal: setup.network.end_of_trip(passenger.to, setup.random(leader, Choice::Goal)),
            leg: None,
            stage: Stage::NoRoute,
            stage_began: now,
            timed_from: now,
            earlier_wait: Seconds::ZERO,
            rides: 0,
            assigned: None,
            waits_in: None,
            has_left_floor: false,
        };
        let slot =
            self.state.free_slots.pop_first().unwrap_or_else(|| self.state.people.push_and_get_key(None));
        self.state.people[slot] = Some(person);
        self.record(Happening::Appeared { person: id, from: passenger.from, to: passenger.to });
        let Some(evacuee) = setup.evacuation.as_ref().map(|plan| &plan.people[id.0 as usize]) else {
            return self.continue_trip(slot);
        };
        match (evacuee.route.clone(), evacuee.ride) {
            (Some(route), Some((landing, exit))) => {
                self.state.person_mut(slot).goal = setup.network.location(exit);
                self.start_route(slot, route, WalkEnd::Pickup(landing));
            }
            (Some(route), None) => self.start_route(slot, route, WalkEnd::Goal),
            (None, _) => self.give_up(slot),
        }
    }

    /// Someone's next leg by the cars in service. With `or_any_car` they will otherwise wait for a
    /// car to come back into service.
    fn plan_next_leg(&self, slot: PersonSlot, or_any_car: bool) -> Option<NextLeg> {
        let (state, person) = (&*self.state, self.state.person(slot));
        let random = self.setup.random(person.leader, Choice::Group(person.rides));
        let planners =
            [Some(&state.planner_with_cars_in_service), or_any_car.then_some(&state.planner_with_all_cars)];
        planners.into_iter().flatten().find_map(|planner| {
            planner.next_leg(person.at.area, person.goal.area, person.mobility, random, |leg| {
                self.loads_waiting(leg)
            })
        })
    }

    /// The carloads that are already queueing for the decks of a leg.
    fn loads_waiting(&self, leg: &Leg) -> f64 {
        let direction = self.setup.heights().direction(leg.from.floor, leg.to.floor);
        let queues =
            self.state.queues_at(leg.group, leg.from.floor).iter().map(|&queue| &self.state.queues[queue]);
        let places: usize =
            queues.filter(|queue| queue.direction == direction).map(|queue| queue.places).sum();
        places as f64 / self.setup.cars[leg.decks[0].car].capacity as f64
    }

    pub fn continue_trip(&mut self, slot: PersonSlot) {
        match self.plan_next_leg(slot, true) {
            Some(next) => self.start_walk(slot, next),
            None => self.give_up(slot),
        }
    }

    /// Starts someone towards the landing of their next leg, or else their goal.
    fn start_walk(&mut self, slot: PersonSlot, next: NextLeg) {
        let (setup, now) = (self.setup, self.state.now);
        let person = self.state.person_mut(slot);
        let (leg, to, end) = match next {
            NextLeg::Walk => (None, WalkEnd::Goal, person.goal),
            NextLeg::Ride(leg) => {
                let deck =
                    leg.decks[(setup.random(person.leader, Choice::Door) % leg.decks.len() as u64) as usize];
                let Some((door, landing)) = setup.network.door_to(&setup.cars[deck.car], deck, leg.from)
                else {
                    return self.give_up(slot);
                };
                (Some(leg), WalkEnd::Door(door), landing)
            }
        };
        person.leg = leg;
        let Some(site) = &setup.network.site else { return self.end_walk(slot, to) };
        // Where a floor's layout is unknown people start or end at its landing, but still take the stairs.
        if person.at.area == end.area && (person.at.point.is_none() || end.point.is_none()) {
            return self.end_walk(slot, to);
        }
        let point = |at: Location| at.point.or_else(|| site.desks(at.floor).first().copied());
        let ends = point(person.at).zip(point(end));
        let steps = if person.mobility == Mobility::StepFree { Steps::Avoided } else { Steps::Allowed };
        if setup.crowd_map().is_some() {
            let Some(route) = ends.and_then(|(from, to)| site.route(from, to, steps)) else {
                return self.give_up(slot);
            };
            self.enter_space(route.space);
            return self.start_route(slot, route, to);
        }
        match ends.and_then(|(from, to)| site.walk(from, to, steps)) {
            Some(walk) => {
                let ends = now + walk.duration();
                (person.stage, person.stage_began) = (Stage::Walking { walk, to }, now);
                self.state.schedule(ends, Timer::WalkEnds(slot));
            }
            None => self.give_up(slot),
        }
    }

    fn give_up(&mut self, slot: PersonSlot) {
        let now = self.state.now;
        let person = self.state.person_mut(slot);
        (person.stage, person.stage_began) = (Stage::NoRoute, now);
        let what = Happening::NoRoute { person: person.id, floor: person.at.floor };
        self.record(what);
        // Those whom an evacuation leaves trapped stay in view.
        if self.setup.evacuation.is_none() {
            self.state.schedule(now + SHOWN_WITHOUT_ROUTE, Timer::WalkEnds(slot));
        }
    }

    fn remove_person(&mut self, slot: PersonSlot) {
        self.state.people[slot] = None;
        self.state.free_slots.insert(slot);
        // Shrinking the list after a peak keeps later checkpoints small.
        while self.state.people.raw.pop_if(|person| person.is_none()).is_some() {
            self.state.free_slots.pop_last();
        }
    }

    pub fn finish_walk(&mut self, slot: PersonSlot) {
        match self.state.person(slot).stage {
            Stage::Walking { to, .. } => self.end_walk(slot, to),
            _ => self.remove_person(slot),
        }
    }

    pub fn end_walk(&mut self, slot: PersonSlot, end: WalkEnd) {
        match end {
            WalkEnd::Door(door) => self.arrive_on_foot(slot, Some(door)),
            WalkEnd::Goal => self.arrive_on_foot(slot, None),
            WalkEnd::Pickup(landing) => {
                self.state.person_mut(slot).at = self.setup.network.location(landing);
                self.continue_trip(slot);
            }
        }
    }

    /// Has someone join the queue at a door, or without one, end their trip.
    fn arrive_on_foot(&mut self, slot: PersonSlot, door: Option<LandingDoor>) {
        let (setup, now) = (self.setup, self.state.now);
        let person = self.state.person_mut(slot);
        let (id, leg) = (person.id, person.leg.clone());
        let Some((door, leg)) = door.zip(leg) else {
            self.record(Happening::Delivered { person: id });
            return self.remove_person(slot);
        };
        person.at = setup.network.landing(&setup.cars[door.deck.car], door).unwrap_or(person.at);
        if !self.any_in_service(&leg.decks)
            && let Some(next) = self.plan_next_leg(slot, false)
        {
            return self.start_walk(slot, next);
        }

        let floor = leg.from.floor;
        let queue = self.queue_for(floor, setup.heights().direction(floor, leg.to.floor), &leg.decks, None);
        let position = self.free_position(door, door);
        let person = self.state.person_mut(slot);
        (person.stage, person.stage_began, person.timed_from) = (Stage::Waiting(position), now, now);
        person.waits_in = setup.crowd_map().zip(person.at.point).and_then(|(map, point)| map.space_at(point));
        let (places, lobby) = (person.places, person.waits_in);
        self.count_waiting(lobby, 1);
        self.state.queues[queue].places += places;
        self.state.queues[queue].people.push_back(slot);
        self.record(Happening::Queued { person: id, floor, group: leg.group.0 });
        self.state.mark_queue(queue);
    }

    /// Somewhere to stand outside a door.
    fn free_position(&self, door: LandingDoor, came_to: LandingDoor) -> QueuePosition {
        let (state, group) = (&*self.state, self.setup.group_of(door.deck.car));
        let queues = || state.queues_at(group, door.floor).iter().map(|&queue| &state.queues[queue].people);
        let crowd: usize = queues().map(|people| people.len()).sum();
        let ranks = queues().flatten().filter_map(|&other| match state.person(other).stage {
            Stage::Waiting(position) if position.door == door => Some(position.rank),
            _ => None,
        });
        let rank =
            if crowd < DENSE_CROWD { first_free(ranks) } else { crowd / self.setup.groups[group].cars.len() };
        QueuePosition { door, rank, came_to }
    }

    /// Gives someone a deck. If that is as soon as they key in their floor, they go to stand by it.
    pub fn send_to_deck(&mut self, slot: PersonSlot, deck: CarDeck) {
        let (setup, now) = (self.setup, self.state.now);
        let person = self.state.person_mut(slot);
        person.assigned = Some(deck);
        if let (Some(leg), &Stage::Waiting(position)) = (&person.leg, &person.stage)
            && person.stage_began == now
            && position.door.deck != deck
            && let Some((door, _)) = setup.network.door_to(&setup.cars[deck.car], deck, leg.from)
        {
            self.state.person_mut(slot).stage = Stage::Waiting(self.free_position(door, position.came_to));
        }
    }

    fn any_in_service(&self, decks: &[CarDeck]) -> bool {
        decks.iter().any(|deck| self.state.cars[deck.car].mode == ServiceMode::Normal)
    }

    /// Sends those whose cars have all left service another way, if there is one.
    pub fn reroute_queues(&mut self) {
        let now = self.state.now;
        for queue in self.state.queues.keys() {
            if self.any_in_service(&self.state.queues[queue].decks) {
                continue;
            }
            let (floor, group) = (self.state.queues[queue].floor, self.state.queues[queue].group);
            for slot in std::mem::take(&mut self.state.queues[queue].people) {
                let Some(next) = self.plan_next_leg(slot, false) else {
                    self.state.queues[queue].people.push_back(slot);
                    continue;
                };
                self.state.queues[queue].places -= self.state.person(slot).places;
                let person = self.state.person_mut(slot);
                person.earlier_wait += now - person.timed_from;
                let what = Happening::LeftQueue { person: person.id, floor, group: group.0 };
                let lobby = person.waits_in.take();
                self.count_waiting(lobby, -1);
                self.record(what);
                self.start_walk(slot, next);
            }
            self.state.mark_queue(queue);
        }
    }
}
