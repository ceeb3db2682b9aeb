//! One car's round trip, from where its passengers are likely to get in and out.

use std::collections::BTreeMap;

use crate::building::{Car, FloorNumber, Stack};
use crate::elevator::{Approach, Drive};
use crate::units::Metres;

/// One car's round trip. Times are in seconds.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Trip {
    /// The people on each deck.
    pub load: f64,
    /// The people on all the decks that can be boarded at the lobby.
    pub carried: f64,
    /// Not counting the first.
    pub stops: f64,
    pub highest_floor: f64,
    pub classic: f64,
    pub by_flights: f64,
}

/// A position of the car's lowest deck, with the people who get in and out there.
#[derive(Clone, Copy, Default)]
struct Stop {
    position: FloorNumber,
    boarding: f64,
    alighting: f64,
}

impl Trip {
    /// Everyone boards at the lobby, and `demand` gives the people bound for each floor.
    pub fn of(
        car: &Car,
        floors: &Stack,
        lobby: FloorNumber,
        demand: &BTreeMap<FloorNumber, f64>,
        load: f64,
    ) -> Option<Self> {
        Self::between(car, floors, lobby, &BTreeMap::new(), demand, load)
    }

    /// Each passenger picks an entrance by `boarding` and, independently, a floor by `alighting`.
    /// The car sweeps from the first stop that anyone wants to the last, and flies back.
    pub fn between(
        car: &Car,
        floors: &Stack,
        lobby: FloorNumber,
        boarding: &BTreeMap<FloorNumber, f64>,
        alighting: &BTreeMap<FloorNumber, f64>,
        load: f64,
    ) -> Option<Self> {
        let at_lobby = car.decks.iter().find(|deck| deck.serves().contains(lobby));
        let home = at_lobby.map_or(car.resting_floor(), |deck| lobby.offset(-deck.floors_up));
        let stops = stops(car, home, boarding, alighting)?;
        let timings = car.doors().next()?.timings;
        let boardable = car.decks.iter().filter(|deck| deck.serves().contains(home.offset(deck.floors_up)));
        let carried = load * boardable.count().max(1) as f64;
        let [up, down] = Drive::both_ways(car)?;
        let flight = |rise: f64| if rise < 0.0 { down } else { up }.time(Metres(rise.abs())).0;
        let heights: Vec<_> = stops.iter().map(|stop| floors.elevation(stop.position).0).collect();

        // The shares of people who get in, and who get out, before each stop and after the last.
        let running = |people: fn(&Stop) -> f64| {
            let total: f64 = stops.iter().map(people).sum();
            let sums = stops.iter().scan(0.0, |sum, stop| {
                *sum += people(stop);
                Some(*sum / total)
            });
            [0.0].into_iter().chain(sums).collect::<Vec<f64>>()
        };
        let shares = [running(|stop| stop.boarding), running(|stop| stop.alighting)];
        let within =
            |from: usize, to: usize| shares.each_ref().map(|shares| (shares[to] - shares[from]).max(0.0));
        // The chances that no stop in `from..to` is wanted, and that no stop outside it is.
        let none_in = |from, to| {
            within(from, to).iter().map(|share| 1.0 - share).product::<f64>().max(0.0).powf(carried)
        };
        let all_in = |from, to| within(from, to).iter().product::<f64>().powf(carried);

        let count = stops.len();
        let last_entrance = stops.iter().rposition(|stop| stop.boarding > 0.0)?;
        let (mut made, mut highest_floor, mut travel, mut flying) = (0.0, 0.0, 0.0, 0.0);
        for to in 0..count {
            made += 1.0 - none_in(to, to + 1);
            let turns_here = all_in(0, to + 1) - all_in(0, to);
            highest_floor += turns_here * f64::from(stops[to].position.0.abs_diff(home.0));
            // The chance that this stop is wanted and none since the `from`th is.
            let mut nearer = 1.0 - none_in(to, to + 1);
            for from in (0..to).rev() {
                let rise = heights[to] - heights[from];
                let further = none_in(from, to) - none_in(from, to + 1);
                let flights = nearer - further;
                nearer = further;
                if from <= last_entrance {
                    let are_the_ends = all_in(from, to + 1) - all_in(from + 1, to + 1) - all_in(from, to)
                        + all_in(from + 1, to);
                    travel += are_the_ends * 2.0 * rise.abs();
                    flying += are_the_ends * flight(-rise);
                }
                if flights > 0.0 {
                    flying += flights * flight(rise);
                }
            }
        }
        let storey = mean_storey(car, floors, home, &stops);
        let saved = Approach::of(car, &up).map(|approach| approach.opening).unwrap_or_default();
        let at_doors = (car.start_delay + timings.open + timings.close + timings.close_delay - saved).0;
        let standing = made * at_doors + 2.0 * load * timings.transfer.0;
        let at_speed = (travel / car.speed.0).midpoint(travel / car.speed_down().0);
        let classic = at_speed + made * (flight(storey) - storey / car.speed.0) + standing;
        let trip =
            Self { load, carried, stops: made - 1.0, highest_floor, classic, by_flights: flying + standing };
        (classic.is_finite() && classic > 0.0 && load > 0.0).then_some(trip)
    }
}

/// The mean flight to a stop from the position next to it on the way from the lobby.
fn mean_storey(car: &Car, floors: &Stack, home: FloorNumber, stops: &[Stop]) -> f64 {
    let away: Vec<_> = stops.iter().map(|stop| stop.position).filter(|&position| position != home).collect();
    let before = |at: FloorNumber| at.offset((home.0 - at.0).signum() * car.decks.len() as i32);
    let rises = away.iter().map(|&at| (floors.elevation(at) - floors.elevation(before(at))).0.abs());
    rises.sum::<f64>() / away.len() as f64
}

/// The stops that anyone wants, in the order in which the car makes them. Without figures, everyone
/// boards at the lobby, and all other stops are wanted equally.
fn stops(
    car: &Car,
    home: FloorNumber,
    boarding: &BTreeMap<FloorNumber, f64>,
    alighting: &BTreeMap<FloorNumber, f64>,
) -> Option<Vec<Stop>> {
    let decks: Vec<_> = car.decks.iter().map(|deck| (deck.floors_up, deck.serves())).collect();
    let mut by_position = BTreeMap::from([(home, Stop { position: home, ..Stop::default() })]);
    for floor in car.serves().iter() {
        let positions = decks.iter().filter(|deck| deck.1.contains(floor)).map(|deck| floor.offset(-deck.0));
        // Double decks keep in step with the lobby, each serving every other floor.
        let position =
            positions.min_by_key(|position| (position.0 - home.0).rem_euclid(decks.len() as i32))?;
        let stop = by_position.entry(position).or_insert(Stop { position, ..Stop::default() });
        stop.boarding += boarding.get(&floor).unwrap_or(&0.0);
        stop.alighting += alighting.get(&floor).unwrap_or(&0.0);
    }
    let only_lobby = by_position.values().all(|stop| stop.position == home || stop.boarding <= 0.0);
    if only_lobby {
        by_position.insert(home, Stop { position: home, boarding: 1.0, alighting: 0.0 });
    }
    let mut stops: Vec<Stop> = by_position.into_values().collect();
    if stops.iter().all(|stop| stop.alighting <= 0.0) {
        let goes_up = stops.last()?.position > home;
        let onward =
            stops.iter_mut().filter(|stop| stop.position != home && (stop.position > home) == goes_up);
        onward.for_each(|stop| stop.alighting = 1.0);
    }
    stops.retain(|stop| stop.boarding + stop.alighting > 0.0);
    if stops.last()?.position <= home {
        stops.reverse();
    }
    (stops.len() > 1).then_some(stops)
}
