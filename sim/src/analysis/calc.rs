//! The up-peak round-trip calculation.

mod trip;

use std::collections::BTreeMap;

pub(super) use trip::Trip;

use crate::building::{Building, Car, CarId, Duty, FloorNumber, FloorSet, GroupId, Object};
use crate::people::entrance_floors;
use crate::traffic::{FIVE_MINUTES, occupants};
use crate::units::Seconds;

/// How a group copes when everyone is arriving, and every car carries the same load.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundTrip {
    /// The group's name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// Where most of the building's people reach it: an entrance floor or a sky lobby.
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
    /// Every floor where people board, lowest first, with its share of them from 0 to 1.
    pub entrances: Vec<(FloorNumber, f64)>,
}

impl RoundTrip {
    /// The handling capacity as a percentage of the population, if there is any.
    pub fn handling_percent(&self) -> Option<f64> {
        (self.population > 0.0).then(|| 100.0 * self.handling_capacity / self.population)
    }
}

type People = BTreeMap<FloorNumber, f64>;

/// Cars that answer the same calls, and the people who depend on them.
struct GroupDemand<'a> {
    object: Object,
    cars: Vec<(CarId, &'a Car)>,
    serves: FloorSet,
    lobby: FloorNumber,
    boarding: People,
    alighting: People,
}

/// Calculates each group, and each car that works alone, that can go anywhere.
///
/// `load` is the people on each deck for each trip. Without one, cars leave full.
pub fn calc(building: &Building, load: Option<f64>) -> Vec<RoundTrip> {
    let load = |car: &Car| load.unwrap_or(f64::from(car.capacity));
    group_demands(building).iter().filter_map(|group| group.round_trip(building, load)).collect()
}

/// The interval of the group with these cars, when they carry just the people who arrive, at this
/// many a second. If they cannot, it is that of full cars.
pub(super) fn interval_at(building: &Building, cars: &[CarId], arrival_rate: f64) -> Option<Seconds> {
    let group = group_demands(building).into_iter().find(|group| cars.contains(&group.cars[0].0))?;
    let mut trip = group.round_trip(building, |car| f64::from(car.capacity))?;
    // A lighter load shortens the trip, which lightens the load again, until the two agree.
    for _ in 0..40 {
        let load = (trip.load * arrival_rate * FIVE_MINUTES / trip.handling_capacity).max(1.0);
        if load > trip.load - 0.005 {
            break;
        }
        trip = group.round_trip(building, |car| load.min(f64::from(car.capacity)))?;
    }
    Some(trip.interval)
}

fn group_demands(building: &Building) -> Vec<GroupDemand<'_>> {
    let group = |(object, ids): (Object, Vec<CarId>)| {
        let cars: Vec<_> = ids.into_iter().filter_map(|id| Some((id, building.cars.get(id)?))).collect();
        // A firefighting car adds no floors to its passenger group.
        let has_public = cars.iter().any(|(_, car)| car.duty == Duty::Passenger);
        let counted = cars.iter().filter(|(_, car)| !has_public || car.duty == Duty::Passenger);
        let serves = counted.map(|(_, car)| car.serves()).collect();
        let lobby = cars[0].1.resting_floor();
        GroupDemand { object, lobby, cars, serves, boarding: People::new(), alighting: People::new() }
    };
    let mut groups: Vec<_> = building.car_groups().into_iter().map(group).collect();
    share_out_people(building, &mut groups);
    groups
}

/// The passenger groups by how many rides it takes to reach them from an entrance, each tier with
/// the floors that it is the first to reach. It also sets their lobbies.
fn tiers(building: &Building, groups: &mut [GroupDemand]) -> Vec<(Vec<usize>, FloorSet)> {
    let share = |floor| building.floors.get(floor).map_or(0.0, |floor| floor.entrance_share);
    let (mut reached, mut tiers) = (entrance_floors(building), Vec::new());
    let mut left: Vec<_> = (0..groups.len()).filter(|&index| groups[index].is_public()).collect();
    loop {
        let tier: Vec<_> = left
            .extract_if(.., |&mut index| !groups[index].serves.intersection(&reached).is_empty())
            .collect();
        if tier.is_empty() {
            return tiers;
        }
        let mut new = FloorSet::default();
        for &index in &tier {
            let lobbies = groups[index].serves.intersection(&reached);
            let busiest = lobbies.iter().rev().max_by(|&a, &b| share(a).total_cmp(&share(b)));
            groups[index].lobby = busiest.unwrap_or_default();
            new = new.union(&groups[index].serves.difference(&reached));
        }
        reached = reached.union(&new);
        tiers.push((tier, new));
    }
}

/// Follows people back from their floors to their entrances, so that a shuttle carries all who
/// change from it, whether at a sky lobby or on the way up from a car park.
fn share_out_people(building: &Building, groups: &mut [GroupDemand]) {
    // For each floor, the people bound for it from each entrance.
    let mut bound_for = BTreeMap::<FloorNumber, People>::new();
    for it in occupants(building) {
        let total: f64 = it.entrances.iter().map(|(_, weight)| weight).sum();
        for &(home, people) in &it.homes {
            for &(entrance, weight) in &it.entrances {
                *bound_for.entry(home).or_default().entry(entrance).or_default() += people * weight / total;
            }
        }
    }
    let tiers = tiers(building, groups);
    let public: Vec<_> = tiers.iter().flat_map(|(tier, _)| tier).copied().collect();
    for (depth, (tier, floors)) in tiers.iter().enumerate().rev() {
        for floor in floors.iter() {
            for (entrance, people) in bound_for.remove(&floor).unwrap_or_default() {
                if carry(groups, tier, entrance, floor, people) {
                    continue;
                }
                for (index, people) in split(groups, tier, [floor, floor], people) {
                    let lobby = groups[index].lobby;
                    groups[index].add(lobby, floor, people);
                    if depth > 0 {
                        *bound_for.entry(lobby).or_default().entry(entrance).or_default() += people;
                    } else {
                        // Where no car links their entrance to the lobby, they walk to it.
                        carry(groups, &public, entrance, lobby, people);
                    }
                }
            }
        }
    }
}

/// Gives people to the groups that run between two floors. Returns whether there are any.
fn carry(
    groups: &mut [GroupDemand],
    among: &[usize],
    from: FloorNumber,
    to: FloorNumber,
    people: f64,
) -> bool {
    let shares = split(groups, among, [from, to], people);
    shares.iter().for_each(|&(index, people)| groups[index].add(from, to, people));
    !shares.is_empty()
}

/// Divides people among the groups that serve both floors, by their numbers of cars.
fn split(
    groups: &[GroupDemand],
    among: &[usize],
    floors: [FloorNumber; 2],
    people: f64,
) -> Vec<(usize, f64)> {
    let serving = among
        .iter()
        .copied()
        .filter(|&index| floors.iter().all(|&floor| groups[index].serves.contains(floor)));
    let cars = |index: usize| groups[index].cars.len() as f64;
    let total: f64 = serving.clone().map(cars).sum();
    serving.map(|index| (index, people * cars(index) / total)).collect()
}

impl GroupDemand<'_> {
    fn is_public(&self) -> bool {
        self.cars.iter().any(|(_, car)| car.duty == Duty::Passenger)
    }

    fn add(&mut self, from: FloorNumber, to: FloorNumber, people: f64) {
        if from != to {
            *self.boarding.entry(from).or_default() += people;
            *self.alighting.entry(to).or_default() += people;
        }
    }

    fn round_trip(&self, building: &Building, load: impl Fn(&Car) -> f64) -> Option<RoundTrip> {
        let alike = |(_, a): &(CarId, &Car), (_, b): &(CarId, &Car)| {
            (a.speed, a.acceleration, a.jerk, a.start_delay, a.capacity, &a.decks)
                == (b.speed, b.acceleration, b.jerk, b.start_delay, b.capacity, &b.decks)
                && (a.speed_down(), a.behaviour.early_opening) == (b.speed_down(), b.behaviour.early_opening)
        };
        // A goods car in a passenger group takes none of its traffic.
        let working = self.cars.iter().filter(|(_, car)| car.duty != Duty::Goods || !self.is_public());
        let mut trips = Vec::new();
        for cars in working.copied().collect::<Vec<_>>().chunk_by(alike) {
            let (car, floors) = (cars[0].1, &building.floors);
            let trip = Trip::between(car, floors, self.lobby, &self.boarding, &self.alighting, load(car));
            trips.extend(std::iter::repeat_n(trip, cars.len()).flatten());
        }
        let mean = |figure: fn(&Trip) -> f64| trips.iter().map(figure).sum::<f64>() / trips.len() as f64;
        let population = self.alighting.values().fold(0.0, |sum, people| sum + people);
        (!trips.is_empty()).then(|| RoundTrip {
            name: building.name_of(self.object),
            group: self.cars[0].1.group,
            cars: self.cars.iter().map(|car| car.0).collect(),
            lobby: self.lobby,
            population: crate::units::tidy(population),
            load: mean(|trip| trip.load),
            stops: mean(|trip| trip.stops),
            highest_floor: mean(|trip| trip.highest_floor),
            round_trip: Seconds(mean(|trip| trip.classic)),
            round_trip_by_flights: Seconds(mean(|trip| trip.by_flights)),
            interval: Seconds(1.0 / trips.iter().map(|trip| 1.0 / trip.classic).sum::<f64>()),
            handling_capacity: trips.iter().map(|trip| FIVE_MINUTES * trip.carried / trip.classic).sum(),
            entrances: self.boarding.iter().map(|(&floor, people)| (floor, people / population)).collect(),
        })
    }
}
