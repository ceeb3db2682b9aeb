//! The up-peak round-trip calculation.

use std::collections::BTreeMap;

use crate::building::{Building, Car, CarId, Duty, FloorNumber, FloorSet, GroupId, Object, Stack};
use crate::elevator::flight_time;
use crate::people::entrance_floors;
use crate::traffic::FIVE_MINUTES;
use crate::units::{Metres, Seconds};

/// How a group copes when everyone boards at its lobby and every car leaves with the same load.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundTrip {
    /// The group's name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// Where people board: an entrance floor or a sky lobby.
    pub lobby: FloorNumber,
    /// The people who depend on it, those who change to another group included.
    pub population: f64,
    /// The people on each deck as a car leaves the lobby.
    pub load: f64,
    /// The likely number of stops after the lobby.
    pub stops: f64,
    /// How many floors from the lobby a car is likely to turn back.
    pub highest_floor: f64,
    /// By the classic formula, which charges every stop the time lost on a flight of one floor.
    pub round_trip: Seconds,
    /// With every possible flight timed, and weighted by its likelihood. It is longer than
    /// [`round_trip`](Self::round_trip) where cars need several floors to reach their speed.
    pub round_trip_by_flights: Seconds,
    /// The mean time between cars leaving the lobby.
    pub interval: Seconds,
    /// The people carried in five minutes.
    pub handling_capacity: f64,
}

impl RoundTrip {
    /// The handling capacity as a percentage of the population, if there is any.
    pub fn handling_percent(&self) -> Option<f64> {
        (self.population > 0.0).then(|| 100.0 * self.handling_capacity / self.population)
    }
}

/// Cars that answer the same calls.
struct Bank<'a> {
    object: Object,
    cars: Vec<(CarId, &'a Car)>,
    serves: FloorSet,
    lobby: FloorNumber,
    /// The people whom it takes to each floor.
    demand: BTreeMap<FloorNumber, f64>,
}

/// Calculates each group, and each car that works alone, that can go anywhere.
///
/// `load` is the people on each deck for each trip. Without one, cars leave full.
pub fn calc(building: &Building, load: Option<f64>) -> Vec<RoundTrip> {
    let mut banks = banks(building);
    share_out_people(building, &mut banks);
    banks.iter().filter_map(|bank| bank.round_trip(building, load)).collect()
}

fn banks(building: &Building) -> Vec<Bank<'_>> {
    let bank = |(object, ids): (Object, Vec<CarId>)| {
        let cars: Vec<_> = ids.into_iter().filter_map(|id| Some((id, building.cars.get(id)?))).collect();
        let serves = cars.iter().map(|(_, car)| car.serves()).collect();
        Bank { object, lobby: cars[0].1.resting_floor(), cars, serves, demand: BTreeMap::new() }
    };
    building.car_groups().into_iter().map(bank).collect()
}

/// Follows people outwards from the entrances, so that a shuttle carries all who change from it.
fn share_out_people(building: &Building, banks: &mut [Bank]) {
    let share = |floor| building.floors.get(floor).map_or(0.0, |floor| floor.entrance_share);
    let mut reached = entrance_floors(building);
    let mut tiers: Vec<(Vec<usize>, FloorSet)> = Vec::new();
    let public = |bank: &Bank| bank.cars.iter().any(|(_, car)| car.duty == Duty::Passenger);
    let mut left: Vec<_> = (0..banks.len()).filter(|&index| public(&banks[index])).collect();
    loop {
        let tier: Vec<_> = left
            .extract_if(.., |&mut index| !banks[index].serves.intersection(&reached).is_empty())
            .collect();
        if tier.is_empty() {
            break;
        }
        let mut new = FloorSet::default();
        for &index in &tier {
            let lobbies = banks[index].serves.intersection(&reached);
            let busiest = lobbies.iter().rev().max_by(|&a, &b| share(a).total_cmp(&share(b)));
            banks[index].lobby = busiest.unwrap_or_default();
            new = new.union(&banks[index].serves.difference(&reached));
        }
        reached = reached.union(&new);
        tiers.push((tier, new));
    }
    let mut people: BTreeMap<_, _> =
        building.populations().into_iter().map(|(floor, people)| (floor, f64::from(people))).collect();
    for (tier, floors) in tiers.iter().rev() {
        for floor in floors.iter() {
            let cars = |bank: &Bank| if bank.serves.contains(floor) { bank.cars.len() as f64 } else { 0.0 };
            let each = people.get(&floor).unwrap_or(&0.0)
                / tier.iter().map(|&index| cars(&banks[index])).sum::<f64>();
            for &index in tier {
                let carried = each * cars(&banks[index]);
                banks[index].demand.insert(floor, carried);
                *people.entry(banks[index].lobby).or_default() += carried;
            }
        }
    }
}

impl Bank<'_> {
    fn round_trip(&self, building: &Building, load: Option<f64>) -> Option<RoundTrip> {
        let alike = |(_, a): &(CarId, &Car), (_, b): &(CarId, &Car)| {
            (a.speed, a.acceleration, a.jerk, a.start_delay, a.capacity, &a.decks)
                == (b.speed, b.acceleration, b.jerk, b.start_delay, b.capacity, &b.decks)
        };
        let mut trips = Vec::new();
        for cars in self.cars.chunk_by(alike) {
            let (car, count) = (cars[0].1, cars.len());
            let trip = Trip::of(
                car,
                &building.floors,
                self.lobby,
                &self.demand,
                load.unwrap_or(f64::from(car.capacity)),
            );
            trips.extend(std::iter::repeat_n(trip, count).flatten());
        }
        let mean = |figure: fn(&Trip) -> f64| trips.iter().map(figure).sum::<f64>() / trips.len() as f64;
        (!trips.is_empty()).then(|| RoundTrip {
            name: building.name_of(self.object),
            group: self.cars[0].1.group,
            cars: self.cars.iter().map(|car| car.0).collect(),
            lobby: self.lobby,
            population: self.demand.values().fold(0.0, |sum, people| sum + people),
            load: mean(|trip| trip.load),
            stops: mean(|trip| trip.stops),
            highest_floor: mean(|trip| trip.highest_floor),
            round_trip: Seconds(mean(|trip| trip.classic)),
            round_trip_by_flights: Seconds(mean(|trip| trip.by_flights)),
            interval: Seconds(1.0 / trips.iter().map(|trip| 1.0 / trip.classic).sum::<f64>()),
            handling_capacity: trips.iter().map(|trip| FIVE_MINUTES * trip.carried / trip.classic).sum(),
        })
    }
}

/// One car's round trip.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    load: f64,
    /// On all its decks.
    carried: f64,
    stops: f64,
    highest_floor: f64,
    classic: f64,
    pub by_flights: f64,
}

impl Trip {
    pub fn of(
        car: &Car,
        floors: &Stack,
        lobby: FloorNumber,
        demand: &BTreeMap<FloorNumber, f64>,
        load: f64,
    ) -> Option<Self> {
        let (home, calls) = calls(car, lobby, demand)?;
        let timings = car.doors().next()?.timings;
        let carried = load * car.decks.len() as f64;
        let flight = |distance: f64| flight_time(Metres(distance), car.speed, car.acceleration, car.jerk).0;
        let rise = |floor| (floors.elevation(floor) - floors.elevation(home)).0.abs();

        // `shares[i]` of the people are bound for the first `i` calls, and `heights[0]` is the lobby's.
        let total: f64 = calls.iter().map(|call| call.1).sum();
        let (mut shares, mut heights) = (vec![0.0], vec![0.0]);
        for &(floor, people) in &calls {
            shares.push(shares[shares.len() - 1] + people / total);
            heights.push(rise(floor));
        }
        // The chance that nobody wants any call after the `from`th, up to and including the `to`th.
        let none_for = |from: usize, to: usize| (1.0 - (shares[to] - shares[from])).max(0.0).powf(carried);
        let last = calls.len();
        let (mut stops, mut highest_floor, mut top, mut flying) = (0.0, 0.0, 0.0, 0.0);
        for to in 1..=last {
            let turns_here = none_for(to, last) - none_for(to - 1, last);
            stops += 1.0 - none_for(to - 1, to);
            highest_floor += turns_here * f64::from(calls[to - 1].0.0.abs_diff(home.0));
            top += turns_here * heights[to];
            flying += (turns_here + none_for(0, to - 1) - none_for(0, to)) * flight(heights[to]);
            // The chance that this call is wanted and none since the `from`th is.
            let mut nearer = 1.0 - none_for(to - 1, to);
            for from in (1..to).rev() {
                let further = none_for(from - 1, to - 1) - none_for(from - 1, to);
                flying += (nearer - further) * flight(heights[to] - heights[from]);
                nearer = further;
            }
        }
        let step = |floor: FloorNumber| floor.offset((home.0 - floor.0).signum() * car.decks.len() as i32);
        let storey = calls.iter().map(|&(floor, _)| (rise(floor) - rise(step(floor))).abs()).sum::<f64>()
            / last as f64;
        let at_doors = (car.start_delay + timings.open + timings.close + timings.close_delay).0;
        let standing = (stops + 1.0) * at_doors + 2.0 * load * timings.transfer.0;
        let classic =
            2.0 * top / car.speed.0 + (stops + 1.0) * (flight(storey) - storey / car.speed.0) + standing;
        let trip = Self { load, carried, stops, highest_floor, classic, by_flights: flying + standing };
        (classic.is_finite() && classic > 0.0 && load > 0.0).then_some(trip)
    }
}

/// Where a car's lowest deck stands at the lobby, and where it may stop from there, nearest first,
/// with the people who want each stop. If nobody lives on any, all are wanted equally.
fn calls(
    car: &Car,
    lobby: FloorNumber,
    demand: &BTreeMap<FloorNumber, f64>,
) -> Option<(FloorNumber, Vec<(FloorNumber, f64)>)> {
    let decks: Vec<_> = car.decks.iter().map(|deck| (deck.floors_up, deck.serves())).collect();
    let at_lobby = decks.iter().find(|deck| deck.1.contains(lobby));
    let home = at_lobby.map_or(car.resting_floor(), |deck| lobby.offset(-deck.0));
    let mut wanted: BTreeMap<FloorNumber, f64> = BTreeMap::new();
    for floor in car.serves().iter() {
        let positions = decks.iter().filter(|deck| deck.1.contains(floor)).map(|deck| floor.offset(-deck.0));
        // Double decks keep in step with the lobby, each serving every other floor.
        let in_step =
            positions.min_by_key(|position| (position.0 - home.0).rem_euclid(decks.len() as i32))?;
        *wanted.entry(in_step).or_default() += demand.get(&floor).unwrap_or(&0.0);
    }
    let (above, mut below): (Vec<_>, Vec<_>) =
        wanted.into_iter().filter(|call| call.0 != home).partition(|call| call.0 > home);
    below.reverse();
    let mut calls = if above.is_empty() { below } else { above };
    if calls.iter().all(|call| call.1 <= 0.0) {
        calls.iter_mut().for_each(|call| call.1 = 1.0);
    }
    calls.retain(|call| call.1 > 0.0);
    (!calls.is_empty()).then_some((home, calls))
}
