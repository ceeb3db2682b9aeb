//! When a car will make each of its stops, and what one more call would do to that.
//!
//! A car's future is a run of sweeps: the rest of this one, the way back, and so on. It is worked
//! out once for each change to the car, after which an offer costs a handful of flight times.

use super::dispatcher::{Call, Offer};
use crate::building::Direction;
use crate::elevator::{CarSpec, DeckIndex, Phase, Pickup, QueueIndex, RunningCar, StopIndex};
use crate::units::{Metres, Seconds};

/// Loads are forecast for this many decks. Further decks share a count, which errs towards a full car.
const LOAD_COUNTS: usize = 2;
/// The share of people bound towards the lobby who get out before it.
const SHORT_OF_LOBBY: f64 = 0.1;

/// What a forecast needs to know about a car.
#[derive(Clone, Copy)]
pub(crate) struct CarContext<'a> {
    pub spec: &'a CarSpec,
    pub running: &'a RunningCar,
    /// The nearest stop that it can still make.
    pub nearest: StopIndex,
    /// Its stop at the lobby.
    pub lobby: StopIndex,
    /// The people who will get in there without having been given this car.
    pub lobby_crowd: f64,
    pub keypads: bool,
    pub now: Seconds,
}

/// A stop that a car expects to make.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// Its place in the order of sweeps.
    order: usize,
    stop: StopIndex,
    boarding: f64,
    alighting: f64,
    /// Stops on the way here for floors that nobody has pressed yet.
    unknown_stops: f64,
    /// The people waiting here, and the sum of the times at which they began to.
    waiting: f64,
    waiting_since: Seconds,
    /// The change in each deck's load, and once timed, the load on leaving.
    load: [f64; LOAD_COUNTS],
    timing: Timing,
    /// From here on: the weight of the people waiting, and the people to be set down.
    later_waiting: f64,
    later_alighting: f64,
}

/// When a car comes to a stop and leaves it, and how far it has travelled by then.
#[derive(Clone, Copy, Debug, Default)]
struct Timing {
    stop: StopIndex,
    arrives: Seconds,
    leaves: Seconds,
    travelled: Metres,
}

/// The stops that one car expects to make, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    visits: Vec<Visit>,
    load: [f64; LOAD_COUNTS],
    /// When its doors will be shut.
    ready: Seconds,
    braking: bool,
    /// The nearest stop that it was made for, while the car is unchanged.
    made_for: Option<StopIndex>,
}

impl CarContext<'_> {
    /// A key that sorts visits by their sweep, and then in the direction of that sweep.
    fn order(&self, heading: Direction, sweep: usize, stop: StopIndex) -> usize {
        let count = self.spec.stops.len();
        let upwards = (heading == Direction::Up) == sweep.is_multiple_of(2);
        sweep * count + if upwards { stop.0 } else { count - 1 - stop.0 }
    }

    fn is_ahead(&self, heading: Direction, stop: StopIndex) -> bool {
        self.order(heading, 0, stop) >= self.order(heading, 0, self.nearest)
    }

    /// The sweep on which the car can answer a call: 0 for this one, 1 for the way back, or 2.
    fn sweep_of(&self, heading: Direction, pickup: &Pickup) -> usize {
        let missed = || {
            let standing_there = self.running.phase != Phase::Flying && pickup.stop == self.nearest;
            let welcome = || {
                self.running.takes_latecomers() && self.running.has_room(self.spec, pickup.deck, pickup.stop)
            };
            !self.is_ahead(heading, pickup.stop) || (standing_there && !welcome())
        };
        if pickup.direction != heading { 1 } else { 2 * usize::from(missed()) }
    }

    /// The people likely to be behind a call.
    pub fn people(&self, pickup: &Pickup) -> f64 {
        const USUAL_WAIT: Seconds = Seconds(20.0);
        (pickup.places as f64 + pickup.arrival_rate * (self.now - pickup.called_at + USUAL_WAIT).0)
            .min(self.spec.capacity as f64)
    }

    /// Where the last of some people will probably get out, and the stops that they will cause before.
    fn likely_exit(&self, from: StopIndex, direction: Direction, people: f64) -> (StopIndex, f64) {
        let up = direction == Direction::Up;
        if from != self.lobby && up == (self.lobby > from) {
            return (self.lobby, people * SHORT_OF_LOBBY);
        }
        let floors = if up { self.spec.top_stop().distance(from) } else { from.0 } as f64;
        let furthest = (floors * people / (people + 1.0) + 0.999) as usize;
        let stops = people / (1.0 + (people - 1.0).max(0.0) / (2.0 * floors.max(1.0)));
        (
            StopIndex(if up { from.0 + furthest } else { from.0 - furthest }),
            (stops.min(floors) - 1.0).max(0.0),
        )
    }

    /// The visits that take some people on and set them down.
    #[inline(always)]
    fn visits_for(&self, heading: Direction, sweep: usize, pickup: &Pickup, people: f64) -> [Visit; 2] {
        let guess = || self.likely_exit(pickup.stop, pickup.direction, people);
        let (exit, unknown_stops) = pickup.exit.map_or_else(guess, |exit| (exit, 0.0));
        let at = |stop: StopIndex, change: f64| {
            let mut visit = Visit { order: self.order(heading, sweep, stop), stop, ..Visit::default() };
            visit.load[pickup.deck.0 % LOAD_COUNTS] = change;
            visit
        };
        let waiting_since = pickup.called_at * people;
        [
            Visit { boarding: people, waiting: people, waiting_since, ..at(pickup.stop, people) },
            Visit { alighting: people, unknown_stops, ..at(exit, -people) },
        ]
    }
}

impl Forecast {
    /// Marks it as out of date, after a change to the car.
    pub fn invalidate(&mut self) {
        self.made_for = None;
    }

    /// Brings it up to date, leaving out the call of one queue.
    pub fn refresh(&mut self, car: &CarContext, without: Option<QueueIndex>) {
        let running = car.running;
        self.braking = car.nearest == running.stop && running.is_braking(car.now);
        if self.made_for.replace(car.nearest) == Some(car.nearest) && !running.doorway_blocked {
            self.ready = self.ready.max(car.now);
            return;
        }
        self.ready = match running.phase {
            Phase::Shut | Phase::Flying => car.now,
            Phase::Closing => running.door.end(),
            // The longer it has been held, the longer it probably will be.
            _ if running.doorway_blocked => car.now * 2.0 - running.opened_at + running.timings.close,
            Phase::Opening | Phase::Open => {
                let leaving = running.riders().filter(|rider| rider.exit == running.stop).count() as f64;
                let closes = running
                    .close_at
                    .max(running.hold_until)
                    .max(car.now + running.timings.transfer * leaving);
                closes + running.timings.close
            }
        };
        self.visits.clear();
        self.load = [0.0; LOAD_COUNTS];
        if let Some(heading) = running.direction {
            self.list_visits(car, heading, without);
            self.time_visits(car, heading);
        }
    }

    fn list_visits(&mut self, car: &CarContext, heading: Direction, without: Option<QueueIndex>) {
        let running = car.running;
        for (deck, state) in running.decks.iter().enumerate() {
            let staying =
                state.riders.iter().filter(|rider| !running.is_open() || rider.exit != running.stop);
            let (load, calls) =
                (staying.map(|rider| rider.places).sum::<usize>() as f64, state.car_calls.len() as f64);
            self.load[deck % LOAD_COUNTS] += load;
            let to_lobby = state.car_calls.contains(&car.lobby);
            for &stop in &state.car_calls {
                // Without keypads the controller knows the load and the car calls, but not who gets out where.
                let alighting = match (car.keypads, to_lobby) {
                    (true, _) => state
                        .riders
                        .iter()
                        .filter(|rider| rider.exit == stop)
                        .map(|rider| rider.places)
                        .sum::<usize>() as f64,
                    (false, true) if stop == car.lobby => (load - calls + 1.0).max(0.0),
                    (false, true) => (load / calls).min(1.0),
                    (false, false) => load / calls,
                };
                let order = car.order(heading, usize::from(!car.is_ahead(heading, stop)), stop);
                let mut visit = Visit { order, stop, alighting, ..Visit::default() };
                visit.load[deck % LOAD_COUNTS] = -alighting;
                self.visits.push(visit);
            }
        }
        for pickup in running.pickups.iter().filter(|pickup| Some(pickup.queue) != without) {
            self.visits.extend(car.visits_for(
                heading,
                car.sweep_of(heading, pickup),
                pickup,
                car.people(pickup),
            ));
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
                visit.load = std::array::from_fn(|slot| visit.load[slot] + next.load[slot]);
            }
            same
        });
    }

    /// A car that sets people down at the lobby takes on whoever is there, called or not.
    fn expect_lobby_crowd(&mut self, car: &CarContext, heading: Direction) {
        let at_lobby = || self.visits.iter().filter(|visit| visit.stop == car.lobby);
        let Some(order) = at_lobby().map(|visit| visit.order).min().filter(|_| car.lobby_crowd >= 1.0) else {
            return;
        };
        if at_lobby().all(|visit| visit.boarding == 0.0) {
            let sweep = order / car.spec.stops.len() + 1;
            let direction = if sweep.is_multiple_of(2) { heading } else { heading.opposite() };
            let crowd = Pickup {
                queue: QueueIndex(0),
                person: None,
                deck: DeckIndex(0),
                stop: car.lobby,
                direction,
                exit: None,
                called_at: car.now,
                arrival_rate: 0.0,
                places: 1,
            };
            let [on, off] =
                car.visits_for(heading, sweep, &crowd, car.lobby_crowd.min(car.spec.capacity as f64));
            self.visits.extend([Visit { waiting: 0.0, waiting_since: Seconds::ZERO, ..on }, off]);
        }
    }

    fn time_visits(&mut self, car: &CarContext, heading: Direction) {
        let (mut before, mut load) = (None, self.load);
        for index in 0..self.visits.len() {
            let timing = self.time_visit(car, heading, before, &self.visits[index]);
            let visit = &mut self.visits[index];
            load = std::array::from_fn(|slot| load[slot] + visit.load[slot]);
            (visit.timing, visit.load, before) = (timing, load, Some(timing));
        }
        let (mut waiting, mut alighting) = (0.0, 0.0);
        for visit in self.visits.iter_mut().rev() {
            waiting +=
                visit.waiting + (visit.timing.arrives * visit.waiting - visit.waiting_since) / Call::PATIENCE;
            alighting += visit.alighting;
            (visit.later_waiting, visit.later_alighting) = (waiting, alighting);
        }
    }

    /// The timing of a visit, coming from another or from where the car is now.
    #[inline(always)]
    fn time_visit(
        &self,
        car: &CarContext,
        heading: Direction,
        before: Option<Timing>,
        visit: &Visit,
    ) -> Timing {
        let (spec, running, stop) = (car.spec, car.running, visit.stop);
        let transfers = spec.transfer * (visit.boarding + visit.alighting);
        let height = |stop: StopIndex| spec.stops[stop].height;
        let stand = |arrives: Seconds, travelled: Metres| {
            // An unknown stop costs its doors, and a little more in slowing and starting.
            let arrives = arrives + (spec.door_cycle + spec.start_delay) * (visit.unknown_stops * 1.2);
            Timing { stop, arrives, leaves: arrives + spec.door_cycle + transfers, travelled }
        };
        let fly = |from: Timing| {
            let arrives = from.leaves + spec.start_delay + spec.flight_time(from.stop, stop);
            stand(arrives, from.travelled + (height(stop) - height(from.stop)).abs())
        };
        let at_nearest =
            |leaves| Timing { stop: car.nearest, arrives: car.now, leaves, travelled: Metres::ZERO };
        match before {
            Some(before) if before.stop == stop => Timing { leaves: before.leaves + transfers, ..before },
            Some(before) => fly(before),
            None if running.phase == Phase::Flying => {
                if stop == car.nearest || (!self.braking && car.is_ahead(heading, stop)) {
                    stand(running.flight.arrival_at(height(stop)), (height(stop) - height(car.nearest)).abs())
                } else {
                    fly(at_nearest(running.flight.arrival_at(height(car.nearest))))
                }
            }
            None if stop != car.nearest => fly(at_nearest(self.ready)),
            None if running.committed && visit.order >= spec.stops.len() => stand(self.ready, Metres::ZERO),
            None if running.is_open() => at_nearest(self.ready + transfers),
            None => stand(car.now, Metres::ZERO),
        }
    }

    /// What would follow if the car took this call too.
    pub fn offer(&self, car: &CarContext, pickup: &Pickup, current: bool) -> Offer {
        let (running, visits) = (car.running, &self.visits);
        let to_call =
            if pickup.stop == car.nearest { pickup.direction } else { running.direction_to(pickup.stop) };
        let heading = running.direction.unwrap_or(to_call);
        let [on, off] = car.visits_for(heading, car.sweep_of(heading, pickup), pickup, car.people(pickup));
        // The callers are aboard for the visits from `first` up to `last`.
        let first = visits.partition_point(|visit| visit.order <= on.order);
        let last = first + visits[first..].partition_point(|visit| visit.order < off.order);
        let previous = first.checked_sub(1).map(|index| &visits[index]);
        let delay = |from: Timing, index: usize| {
            self.time_visit(car, heading, Some(from), &visits[index]).leaves - visits[index].timing.leaves
        };

        let boards = self.time_visit(car, heading, previous.map(|visit| visit.timing), &on);
        let delay_aboard = if first < last { delay(boards, first) } else { Seconds::ZERO };
        let before_exit = if first < last {
            let timing = visits[last - 1].timing;
            Timing { arrives: timing.arrives + delay_aboard, leaves: timing.leaves + delay_aboard, ..timing }
        } else {
            boards
        };
        let exits = self.time_visit(car, heading, Some(before_exit), &off);
        let delay_after = match visits.get(last) {
            Some(_) => delay(exits, last),
            None => exits.leaves - visits.last().map_or(self.ready, |visit| visit.timing.leaves),
        };
        let summed = |later: fn(&Visit) -> f64| {
            let from = |index: usize| visits.get(index).map_or(0.0, later);
            delay_aboard * (from(first) - from(last)) + delay_after * from(last)
        };

        let slot = pickup.deck.0 % LOAD_COUNTS;
        let on_boarding = previous.map_or(self.load[slot], |visit| visit.load[slot]);
        let fullest = visits[first..last].iter().fold(on_boarding, |most, visit| most.max(visit.load[slot]));
        Offer {
            car: car.spec.id,
            deck: pickup.deck.0,
            current,
            idle: running.pickups.len() == usize::from(current) && !running.has_car_calls(),
            load: running.decks[pickup.deck].riders.len() as u32,
            room: (car.spec.capacity as f64 - fullest).max(0.0),
            distance: boards.travelled,
            wait: (boards.arrives - car.now).max(Seconds::ZERO),
            ride: exits.arrives - boards.arrives.max(car.now),
            others_wait: summed(|visit| visit.later_waiting),
            others_journey: summed(|visit| visit.later_alighting),
            added_work: delay_after,
        }
    }
}
