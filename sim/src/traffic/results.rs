//! Works out a run's results from its events.

use std::collections::BTreeMap;

use typed_index_collections::{TiVec, ti_vec};

use super::crowding::{bottlenecks, crowded_lobbies};
use super::engine::Crowd;
use super::evacuation::clearance_of;
use super::event::{Event, Happening, PersonId};
use super::network::GroupIndex;
use super::outcome::{CarResult, Fate, FloorResult, GroupResult, Outcome, Ride, Summary, Trip};
use super::setup::RunSetup;
use super::statistics::{FIVE_MINUTES, Times};
use crate::building::{CarId, FloorNumber};
use crate::elevator::{CarIndex, EnergyUse};
use crate::units::{Metres, Seconds};

/// The mean wait above which a queue too long for its cars counts as saturation.
const SATURATED_WAIT: Seconds = Seconds(60.0);

/// What is known of a trip while it lasts.
#[derive(Clone, Copy, Default)]
struct TripProgress {
    queued: Seconds,
    ride: usize,
    transit: Seconds,
}

struct ResultsBuilder<'a> {
    setup: &'a RunSetup,
    outcome: Outcome,
    cars: TiVec<CarIndex, CarResult>,
    progress: Vec<TripProgress>,
    /// The rides that each car has finished, and their total length.
    ridden: TiVec<CarIndex, (usize, Metres)>,
    /// The people in each car now.
    loads: TiVec<CarIndex, u32>,
    /// For each group: the times at which its queues grew or shrank, and their length after.
    queues: TiVec<GroupIndex, Vec<(Seconds, u32)>>,
    /// For each group: those set down while arrivals lasted.
    set_down: TiVec<GroupIndex, usize>,
}

/// The results of the events up to a time.
pub(super) fn outcome_of(setup: &RunSetup, events: &[Event], crowd: &Crowd, until: Seconds) -> Outcome {
    let cars = setup.cars.iter().map(|spec| CarResult {
        car: spec.id,
        path: vec![(Seconds::ZERO, spec.stops[spec.stop_nearest(spec.car.resting_floor())].height)],
        carried: 0,
        starts: 0,
        distance: Metres::ZERO,
        mean_load: 0.0,
        peak_load: 0,
        capacity: spec.total_capacity(),
        energy_per_day_kwh: 0.0,
    });
    let mut builder = ResultsBuilder {
        setup,
        cars: cars.collect(),
        outcome: Outcome { queue: vec![(Seconds::ZERO, 0)], ..Outcome::default() },
        progress: Vec::new(),
        ridden: ti_vec![(0, Metres::ZERO); setup.cars.len()],
        loads: ti_vec![0; setup.cars.len()],
        queues: ti_vec![Vec::new(); setup.groups.len()],
        set_down: ti_vec![0; setup.groups.len()],
    };
    events.iter().for_each(|event| builder.read(event));
    Outcome {
        bottlenecks: bottlenecks(setup, crowd),
        crowded_lobbies: crowded_lobbies(setup, crowd, until),
        clearance: setup.evacuation.as_ref().map(|plan| clearance_of(setup, plan, events, crowd)),
        ..builder.finish(until)
    }
}

impl ResultsBuilder<'_> {
    fn car_index(&self, car: CarId) -> CarIndex {
        self.setup.car_index(car).unwrap_or_default()
    }

    fn change_queue(&mut self, group: GroupIndex, time: Seconds, by: i32) {
        let in_group = self.queues[group].last().map_or(0, |(_, length)| *length);
        self.queues[group].push((time, in_group.saturating_add_signed(by)));
        let in_all = self.outcome.queue.last().map_or(0, |(_, length)| *length);
        self.outcome.queue.push((time, in_all.saturating_add_signed(by)));
    }

    fn read(&mut self, &Event { time, what }: &Event) {
        let (setup, index) = (self.setup, |person: PersonId| person.0 as usize);
        match what {
            Happening::Appeared { person, .. } => {
                let (passenger, fate) = (setup.passengers[index(person)], Fate::Travelling);
                let trip = Trip {
                    passenger,
                    fate,
                    rides: 0,
                    first_car: None,
                    wait: None,
                    time_to_destination: None,
                };
                self.outcome.trips.push(trip);
                self.progress.push(TripProgress::default());
            }
            Happening::NoRoute { person, .. } => self.outcome.trips[index(person)].fate = Fate::Unreachable,
            Happening::Queued { person, group, .. } => {
                self.progress[index(person)].queued = time;
                self.change_queue(GroupIndex(group), time, 1);
            }
            Happening::LeftQueue { group, .. } => self.change_queue(GroupIndex(group), time, -1),
            Happening::Boarded { person, car, floor, wait, .. } => {
                let car_index = self.car_index(car);
                let (group, progress) = (setup.group_of(car_index), &mut self.progress[index(person)]);
                progress.ride = self.outcome.rides.len();
                let ride = Ride {
                    person,
                    car,
                    group: group.0,
                    from: floor,
                    queued: progress.queued,
                    wait,
                    transit: None,
                };
                self.outcome.rides.push(ride);
                let trip = &mut self.outcome.trips[index(person)];
                (trip.rides, trip.wait) = (trip.rides + 1, Some(trip.wait.unwrap_or_default() + wait));
                trip.first_car.get_or_insert(car);
                self.loads[car_index] += 1;
                let result = &mut self.cars[car_index];
                (result.carried, result.peak_load) =
                    (result.carried + 1, result.peak_load.max(self.loads[car_index]));
                self.change_queue(group, time, -1);
            }
            Happening::Alighted { person, car, floor, transit, .. } => {
                let car_index = self.car_index(car);
                let progress = &mut self.progress[index(person)];
                progress.transit += transit;
                self.outcome.rides[progress.ride].transit = Some(transit);
                let (heights, from) = (setup.heights(), self.outcome.rides[progress.ride].from);
                let (rides, length) = &mut self.ridden[car_index];
                (*rides, *length) = (*rides + 1, *length + (heights.of(floor) - heights.of(from)).abs());
                self.loads[car_index] -= 1;
                self.set_down[setup.group_of(car_index)] += usize::from(time <= setup.arrivals_end);
            }
            Happening::Delivered { person } => {
                let trip = &mut self.outcome.trips[index(person)];
                trip.fate = Fate::Delivered(time);
                trip.time_to_destination = trip.wait.map(|wait| wait + self.progress[index(person)].transit);
            }
            Happening::Departed { car, floor, .. } => {
                let car_index = self.car_index(car);
                let result = &mut self.cars[car_index];
                result.path.push((time + setup.cars[car_index].start_delay, setup.heights().of(floor)));
            }
            Happening::Stopped { car, floor } => {
                let (car_index, height) = (self.car_index(car), setup.heights().of(floor));
                let result = &mut self.cars[car_index];
                result.distance +=
                    result.path.last().map_or(Metres::ZERO, |(_, from)| (height - *from).abs());
                result.path.push((time, height));
                result.starts += 1;
                result.mean_load +=
                    (f64::from(self.loads[car_index]) - result.mean_load) / result.starts as f64;
            }
            _ => {}
        }
    }

    /// A long run is taken as a day, or as several. A short one is taken as the peak of an ordinary day.
    fn estimate_energy(&mut self, arrivals: Seconds) {
        const LONG_RUN: Seconds = Seconds(6.0 * 3600.0);
        const DAY: Seconds = Seconds(24.0 * 3600.0);
        let (setup, so_far) = (self.setup, arrivals.max(Seconds(FIVE_MINUTES)));
        for ((result, spec), &(rides, ridden)) in self.cars.iter_mut().zip(&setup.cars).zip(&self.ridden) {
            let day = if setup.arrivals_end >= LONG_RUN {
                let flights = result.starts as f64 * (setup.arrivals_end.min(DAY) / so_far);
                EnergyUse::of_flights(spec, flights, result.distance / result.starts.max(1) as f64)
            } else {
                let daily_rides = rides as f64 * (setup.day_at_design_demand / so_far);
                EnergyUse::of_rides(spec, daily_rides, ridden / rides.max(1) as f64)
            };
            result.energy_per_day_kwh = day.daily_wh() / 1e3;
        }
    }

    fn finish(mut self, until: Seconds) -> Outcome {
        let setup = self.setup;
        let arrivals = setup.arrivals_end.min(until);
        let per_five_minutes =
            |people: usize| if arrivals.0 > 0.0 { people as f64 * FIVE_MINUTES / arrivals.0 } else { 0.0 };
        let mut by_group = vec![Vec::new(); setup.groups.len()];
        let mut by_floor = BTreeMap::<FloorNumber, Vec<_>>::new();
        for ride in &self.outcome.rides {
            by_group[ride.group].push(ride);
            by_floor.entry(ride.from).or_default().push((ride.queued, ride.wait));
        }
        let groups = setup.groups.iter_enumerated().zip(by_group).map(|((index, group), rides)| {
            let cars = || group.cars.iter().map(|&car_index| &self.cars[car_index]);
            let places = cars().filter(|car| car.carried > 0).map(|car| f64::from(car.capacity)).sum();
            let wait = Times::of(rides.iter().map(|ride| (ride.queued, ride.wait)));
            GroupResult {
                name: group.name.clone(),
                group: group.id,
                cars: cars().map(|car| car.car).collect(),
                wait,
                time_to_destination: Times::of(
                    rides.iter().filter_map(|ride| Some((ride.queued, ride.wait + ride.transit?))),
                ),
                handling_capacity: per_five_minutes(self.set_down[index]),
                saturated: wait.worst_five_minutes > SATURATED_WAIT
                    && longest_mean_queue(&self.queues[index], until) > places,
            }
        });
        self.outcome.groups = groups.collect();
        self.outcome.floors = by_floor
            .into_iter()
            .map(|(floor, waits)| FloorResult { floor, wait: Times::of(waits) })
            .collect();

        self.estimate_energy(arrivals);

        let trips = &self.outcome.trips;
        let delivered_at =
            |trip: &Trip| if let Fate::Delivered(time) = trip.fate { Some(time) } else { None };
        let count = |which: &dyn Fn(&Trip) -> bool| trips.iter().filter(|trip| which(trip)).count();
        let times = |of: &dyn Fn(&Trip) -> Option<Seconds>| {
            Times::of(trips.iter().filter_map(|trip| Some((trip.passenger.time, of(trip)?))))
        };
        self.outcome.summary = Summary {
            passengers: trips.len(),
            delivered: count(&|trip| delivered_at(trip).is_some()),
            unreachable: count(&|trip| trip.fate == Fate::Unreachable),
            walked: count(&|trip| trip.rides == 0 && delivered_at(trip).is_some()),
            transferred: count(&|trip| trip.rides > 1),
            wait: times(&|trip| trip.wait),
            time_to_destination: times(&|trip| trip.time_to_destination),
            journey: times(&|trip| Some(delivered_at(trip)? - trip.passenger.time)),
            handling_capacity: per_five_minutes(count(&|trip| {
                delivered_at(trip).is_some_and(|time| time <= arrivals)
            })),
            saturated: self.outcome.groups.iter().any(|group| group.saturated),
            energy_per_day_kwh: self.cars.iter().map(|car| car.energy_per_day_kwh).sum(),
            duration: until,
            started_at_landing: setup.network.unrecovered.clone(),
        };
        Outcome { cars: self.cars.into(), ..self.outcome }
    }
}

/// The highest mean of a queue's length over the five minutes up to any change in it.
fn longest_mean_queue(changes: &[(Seconds, u32)], until: Seconds) -> f64 {
    let end = changes.last().map(|&(_, length)| (until, length));
    let changes: Vec<(f64, u32)> =
        changes.iter().copied().chain(end).map(|(time, length)| (time.0, length)).collect();
    // The person-seconds of waiting up to each change.
    let mut waited = vec![0.0];
    for pair in changes.windows(2) {
        waited.push(waited[waited.len() - 1] + f64::from(pair[0].1) * (pair[1].0 - pair[0].0));
    }
    let waited_by = |time: f64| {
        let last = changes.partition_point(|(at, _)| *at <= time).checked_sub(1);
        last.map_or(0.0, |last| waited[last] + f64::from(changes[last].1) * (time - changes[last].0))
    };
    let means = changes
        .iter()
        .zip(&waited)
        .map(|((time, _), total)| (total - waited_by(time - FIVE_MINUTES)) / FIVE_MINUTES);
    means.fold(0.0, f64::max)
}
