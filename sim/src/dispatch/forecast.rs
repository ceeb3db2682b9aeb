//! When a car will make each of its stops, and what one more call would do to that.
//!
//! A car's future is a run of sweeps: the rest of this one, the way back, and so on. It is worked
//! out once for each change to the car, after which an offer costs a handful of flight times.

use super::dispatcher::{Call, Offer};
use crate::building::Direction;
use crate::elevator::{Lift, Machine, Phase, Pickup};
use crate::units::{Metres, Seconds};

/// Decks beyond these share a count, which errs towards a full car.
const LANES: usize = 2;
/// The share of people bound towards the lobby who get out before it.
const SHORT_OF_LOBBY: f64 = 0.1;

/// A car and its circumstances.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    pub machine: &'a Machine,
    pub lift: &'a Lift,
    /// The nearest stop that it can still make.
    pub nearest: usize,
    /// Its stop at the lobby.
    pub lobby: usize,
    /// The people who will get in there without having been given this car.
    pub lobby_crowd: f64,
    pub keypads: bool,
    pub now: f64,
}

/// A stop that a car expects to make.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// Its place in the order of sweeps.
    order: usize,
    stop: usize,
    boarding: f64,
    alighting: f64,
    /// Stops on the way here for floors that nobody has pressed yet.
    unknown_stops: f64,
    /// The people waiting here, and the sum of the times at which they began to.
    waiting: f64,
    waiting_since: f64,
    /// The change in each deck's load, and once timed, the load on leaving.
    load: [f64; LANES],
    passage: Passage,
    /// From here on: the weight of the people waiting, and the people to be set down.
    later_waiting: f64,
    later_alighting: f64,
}

/// A car's passage through a stop.
#[derive(Clone, Copy, Debug, Default)]
struct Passage {
    stop: usize,
    arrives: f64,
    leaves: f64,
    travelled: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    visits: Vec<Visit>,
    load: [f64; LANES],
    /// When its doors will be shut.
    ready: f64,
    landing: bool,
    /// The nearest stop that it was made for, while the car is unchanged.
    made_for: Option<usize>,
}

impl Outlook<'_> {
    fn order(&self, heading: Direction, sweep: usize, stop: usize) -> usize {
        let count = self.machine.stops.len();
        let upwards = (heading == Direction::Up) == sweep.is_multiple_of(2);
        sweep * count + if upwards { stop } else { count - 1 - stop }
    }

    fn is_ahead(&self, heading: Direction, stop: usize) -> bool {
        self.order(heading, 0, stop) >= self.order(heading, 0, self.nearest)
    }

    fn sweep_of(&self, heading: Direction, pickup: &Pickup) -> usize {
        let missed = || {
            let standing_there = self.lift.phase != Phase::Flying && pickup.stop == self.nearest;
            let welcome =
                || self.lift.takes_latecomers() && self.lift.has_room(self.machine, pickup.deck, pickup.stop);
            !self.is_ahead(heading, pickup.stop) || (standing_there && !welcome())
        };
        if pickup.direction != heading { 1 } else { 2 * usize::from(missed()) }
    }

    /// The people likely to be behind a call.
    pub fn people(&self, pickup: &Pickup) -> f64 {
        const USUAL_WAIT: f64 = 20.0;
        (1.0 + pickup.rate * (self.now - pickup.since + USUAL_WAIT)).min(self.machine.capacity as f64)
    }

    /// Where the last of some people will probably get out, and the stops that they will cause before.
    fn likely_exit(&self, from: usize, direction: Direction, people: f64) -> (usize, f64) {
        let up = direction == Direction::Up;
        if from != self.lobby && up == (self.lobby > from) {
            return (self.lobby, people * SHORT_OF_LOBBY);
        }
        let floors = if up { self.machine.stops.len() - 1 - from } else { from } as f64;
        let furthest = (floors * people / (people + 1.0) + 0.999) as usize;
        let stops = people / (1.0 + (people - 1.0).max(0.0) / (2.0 * floors.max(1.0)));
        (if up { from + furthest } else { from - furthest }, (stops.min(floors) - 1.0).max(0.0))
    }

    /// The visits that take some people on and set them down.
    #[inline(always)]
    fn ride(&self, heading: Direction, sweep: usize, pickup: &Pickup, people: f64) -> [Visit; 2] {
        let guess = || self.likely_exit(pickup.stop, pickup.direction, people);
        let (exit, unknown_stops) = pickup.exit.map_or_else(guess, |exit| (exit, 0.0));
        let at = |stop: usize, change: f64| {
            let mut visit = Visit { order: self.order(heading, sweep, stop), stop, ..Visit::default() };
            visit.load[pickup.deck % LANES] = change;
            visit
        };
        let waiting_since = people * pickup.since;
        [
            Visit { boarding: people, waiting: people, waiting_since, ..at(pickup.stop, people) },
            Visit { alighting: people, unknown_stops, ..at(exit, -people) },
        ]
    }
}

impl Forecast {
    /// Marks it as overtaken by a change to the car.
    pub fn discard(&mut self) {
        self.made_for = None;
    }

    /// Brings it up to date, leaving out the call of one queue.
    pub fn refresh(&mut self, car: &Outlook, without: Option<usize>) {
        let lift = car.lift;
        self.landing = car.nearest == lift.stop && lift.is_landing(car.now);
        if self.made_for.replace(car.nearest) == Some(car.nearest) && !lift.held {
            self.ready = self.ready.max(car.now);
            return;
        }
        self.ready = match lift.phase {
            Phase::Shut | Phase::Flying => car.now,
            Phase::Closing => lift.door.end(),
            // The longer it has been held, the longer it probably will be.
            _ if lift.held => 2.0 * car.now - lift.opened_at + lift.timings.close.0,
            Phase::Opening | Phase::Open => {
                let riders = lift.cabins.iter().flat_map(|cabin| &cabin.riders);
                let leaving = riders.filter(|rider| rider.exit == lift.stop).count() as f64;
                let closes =
                    lift.close_at.max(lift.linger_until).max(car.now + leaving * lift.timings.transfer.0);
                closes + lift.timings.close.0
            }
        };
        self.visits.clear();
        self.load = [0.0; LANES];
        if let Some(heading) = lift.direction {
            self.list_visits(car, heading, without);
            self.time_visits(car, heading);
        }
    }

    fn list_visits(&mut self, car: &Outlook, heading: Direction, without: Option<usize>) {
        let lift = car.lift;
        for (deck, cabin) in lift.cabins.iter().enumerate() {
            let staying = cabin.riders.iter().filter(|rider| !lift.is_open() || rider.exit != lift.stop);
            let (load, lamps) = (staying.count() as f64, cabin.lamps.len() as f64);
            self.load[deck % LANES] += load;
            let to_lobby = cabin.lamps.contains(&car.lobby);
            for &stop in &cabin.lamps {
                // Without keypads the controller knows the load and the lamps, but not who gets out where.
                let alighting = match (car.keypads, to_lobby) {
                    (true, _) => cabin.riders.iter().filter(|rider| rider.exit == stop).count() as f64,
                    (false, true) if stop == car.lobby => (load - lamps + 1.0).max(0.0),
                    (false, true) => (load / lamps).min(1.0),
                    (false, false) => load / lamps,
                };
                let order = car.order(heading, usize::from(!car.is_ahead(heading, stop)), stop);
                let mut visit = Visit { order, stop, alighting, ..Visit::default() };
                visit.load[deck % LANES] = -alighting;
                self.visits.push(visit);
            }
        }
        for pickup in lift.pickups.iter().filter(|pickup| Some(pickup.queue) != without) {
            self.visits.extend(car.ride(heading, car.sweep_of(heading, pickup), pickup, car.people(pickup)));
        }
        self.expect_lobby_crowd(car, heading);
        self.visits.sort_unstable_by_key(|visit| visit.order);
        self.visits.dedup_by(|next, visit| {
            let same = next.order == visit.order;
            if same {
                visit.boarding += next.boarding;
                visit.alighting += next.alighting;
                visit.unknown_stops += next.unknown_stops;
                visit.waiting += next.waiting;
                visit.waiting_since += next.waiting_since;
                visit.load = std::array::from_fn(|lane| visit.load[lane] + next.load[lane]);
            }
            same
        });
    }

    /// A car that sets people down at the lobby takes on whoever is there, called or not.
    fn expect_lobby_crowd(&mut self, car: &Outlook, heading: Direction) {
        let at_lobby = || self.visits.iter().filter(|visit| visit.stop == car.lobby);
        let Some(order) = at_lobby().map(|visit| visit.order).min().filter(|_| car.lobby_crowd >= 1.0) else {
            return;
        };
        if at_lobby().all(|visit| visit.boarding == 0.0) {
            let sweep = order / car.machine.stops.len() + 1;
            let direction = if sweep.is_multiple_of(2) { heading } else { heading.opposite() };
            let (stop, since) = (car.lobby, car.now);
            let crowd =
                Pickup { queue: 0, person: None, deck: 0, stop, direction, exit: None, since, rate: 0.0 };
            let [on, off] =
                car.ride(heading, sweep, &crowd, car.lobby_crowd.min(car.machine.capacity as f64));
            self.visits.extend([Visit { waiting: 0.0, waiting_since: 0.0, ..on }, off]);
        }
    }

    fn time_visits(&mut self, car: &Outlook, heading: Direction) {
        let (mut before, mut load) = (None, self.load);
        for index in 0..self.visits.len() {
            let passage = self.pass(car, heading, before, &self.visits[index]);
            let visit = &mut self.visits[index];
            load = std::array::from_fn(|lane| load[lane] + visit.load[lane]);
            (visit.passage, visit.load, before) = (passage, load, Some(passage));
        }
        let (mut waiting, mut alighting) = (0.0, 0.0);
        for visit in self.visits.iter_mut().rev() {
            waiting += visit.waiting
                + (visit.waiting * visit.passage.arrives - visit.waiting_since) / Call::PATIENCE;
            alighting += visit.alighting;
            (visit.later_waiting, visit.later_alighting) = (waiting, alighting);
        }
    }

    /// The passage through a visit, coming from another or from where the car is now.
    #[inline(always)]
    fn pass(&self, car: &Outlook, heading: Direction, before: Option<Passage>, visit: &Visit) -> Passage {
        let (machine, lift, stop) = (car.machine, car.lift, visit.stop);
        let transfers = (visit.boarding + visit.alighting) * machine.transfer;
        let height = |stop: usize| machine.stops[stop].height;
        let stand = |arrives: f64, travelled: f64| {
            // An unknown stop costs its doors, and a little more in slowing and starting.
            let arrives = arrives + visit.unknown_stops * 1.2 * (machine.door_cycle + machine.start_delay);
            Passage { stop, arrives, leaves: arrives + machine.door_cycle + transfers, travelled }
        };
        let fly = |from: Passage| {
            let arrives = from.leaves + machine.start_delay + machine.flight_time(from.stop, stop);
            stand(arrives, from.travelled + (height(stop) - height(from.stop)).abs())
        };
        let at_nearest = |leaves| Passage { stop: car.nearest, arrives: car.now, leaves, travelled: 0.0 };
        match before {
            Some(before) if before.stop == stop => Passage { leaves: before.leaves + transfers, ..before },
            Some(before) => fly(before),
            None if lift.phase == Phase::Flying => {
                if stop == car.nearest || (!self.landing && car.is_ahead(heading, stop)) {
                    stand(lift.flight.arrival_at(height(stop)), (height(stop) - height(car.nearest)).abs())
                } else {
                    fly(at_nearest(lift.flight.arrival_at(height(car.nearest))))
                }
            }
            None if stop != car.nearest => fly(at_nearest(self.ready)),
            None if lift.committed && visit.order >= machine.stops.len() => stand(self.ready, 0.0),
            None if lift.is_open() => at_nearest(self.ready + transfers),
            None => stand(car.now, 0.0),
        }
    }

    /// What would follow if the car took this call too.
    pub fn offer(&self, car: &Outlook, pickup: &Pickup, current: bool) -> Offer {
        let (lift, visits) = (car.lift, &self.visits);
        let to_call = if pickup.stop == car.nearest { pickup.direction } else { lift.way_to(pickup.stop) };
        let heading = lift.direction.unwrap_or(to_call);
        let [on, off] = car.ride(heading, car.sweep_of(heading, pickup), pickup, car.people(pickup));
        // The callers are aboard for the visits from `first` up to `last`.
        let first = visits.partition_point(|visit| visit.order <= on.order);
        let last = first + visits[first..].partition_point(|visit| visit.order < off.order);
        let previous = first.checked_sub(1).map(|index| &visits[index]);
        let delay = |from: Passage, index: usize| {
            self.pass(car, heading, Some(from), &visits[index]).leaves - visits[index].passage.leaves
        };

        let boards = self.pass(car, heading, previous.map(|visit| visit.passage), &on);
        let delay_aboard = if first < last { delay(boards, first) } else { 0.0 };
        let before_exit = if first < last {
            let passage = visits[last - 1].passage;
            Passage {
                arrives: passage.arrives + delay_aboard,
                leaves: passage.leaves + delay_aboard,
                ..passage
            }
        } else {
            boards
        };
        let exits = self.pass(car, heading, Some(before_exit), &off);
        let delay_after = match visits.get(last) {
            Some(_) => delay(exits, last),
            None => exits.leaves - visits.last().map_or(self.ready, |visit| visit.passage.leaves),
        };
        let summed = |later: fn(&Visit) -> f64| {
            let from = |index: usize| visits.get(index).map_or(0.0, later);
            Seconds(delay_aboard * (from(first) - from(last)) + delay_after * from(last))
        };

        let lane = pickup.deck % LANES;
        let on_boarding = previous.map_or(self.load[lane], |visit| visit.load[lane]);
        let fullest = visits[first..last].iter().fold(on_boarding, |most, visit| most.max(visit.load[lane]));
        Offer {
            car: car.machine.id,
            deck: pickup.deck,
            current,
            idle: lift.pickups.len() == usize::from(current) && lift.lamps().next().is_none(),
            load: lift.cabins[pickup.deck].riders.len() as u32,
            room: (car.machine.capacity as f64 - fullest).max(0.0),
            distance: Metres(boards.travelled),
            wait: Seconds((boards.arrives - car.now).max(0.0)),
            ride: Seconds(exits.arrives - boards.arrives.max(car.now)),
            others_wait: summed(|visit| visit.later_waiting),
            others_journey: summed(|visit| visit.later_alighting),
            added_work: Seconds(delay_after),
        }
    }
}
