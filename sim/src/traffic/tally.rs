//! Reads a run's record into its results.

use std::collections::BTreeMap;

use super::event::{Event, Happening, PersonId};
use super::outcome::{CarResult, Fate, FloorResult, GroupResult, Outcome, Ride, Summary, Trip};
use super::plant::Plant;
use super::statistics::{FIVE_MINUTES, Times};
use crate::building::{CarId, FloorNumber};
use crate::elevator::EnergyUse;
use crate::units::{Metres, Seconds};

/// The mean wait above which a queue too long for its cars counts as saturation.
const SATURATED_WAIT: f64 = 60.0;

/// What is known of a trip while it lasts.
#[derive(Clone, Copy, Default)]
struct Progress {
    queued: Seconds,
    ride: usize,
    transit: Seconds,
}

struct Tally<'a> {
    plant: &'a Plant,
    outcome: Outcome,
    progress: Vec<Progress>,
    /// The people in each car now.
    loads: Vec<u32>,
    /// For each bank: the times at which its queues grew or shrank, and their length after.
    queues: Vec<Vec<(f64, u32)>>,
    /// For each bank: those set down while arrivals lasted.
    set_down: Vec<usize>,
}

/// The results of the events up to a time.
pub(super) fn tally(plant: &Plant, events: &[Event], until: f64) -> Outcome {
    let cars = plant.machines.iter().map(|machine| CarResult {
        car: machine.id,
        path: vec![(
            Seconds::ZERO,
            Metres(machine.stops[machine.stop_nearest(machine.car.resting_floor())].height),
        )],
        carried: 0,
        starts: 0,
        distance: Metres::ZERO,
        mean_load: 0.0,
        peak_load: 0,
        capacity: machine.places(),
        energy_per_day_kwh: 0.0,
    });
    let mut tally = Tally {
        plant,
        outcome: Outcome { cars: cars.collect(), queue: vec![(Seconds::ZERO, 0)], ..Outcome::default() },
        progress: Vec::new(),
        loads: vec![0; plant.machines.len()],
        queues: vec![Vec::new(); plant.banks.len()],
        set_down: vec![0; plant.banks.len()],
    };
    events.iter().for_each(|event| tally.read(event));
    tally.finish(until)
}

impl Tally<'_> {
    fn lift(&self, car: CarId) -> usize {
        self.plant.lift_of(car).unwrap_or_default()
    }

    fn change_queue(&mut self, bank: usize, time: Seconds, by: i32) {
        let in_bank = self.queues[bank].last().map_or(0, |(_, length)| *length);
        self.queues[bank].push((time.0, in_bank.saturating_add_signed(by)));
        let in_all = self.outcome.queue.last().map_or(0, |(_, length)| *length);
        self.outcome.queue.push((time, in_all.saturating_add_signed(by)));
    }

    fn read(&mut self, &Event { time, what }: &Event) {
        let (plant, index) = (self.plant, |person: PersonId| person.0 as usize);
        match what {
            Happening::Appeared { person, .. } => {
                let (passenger, fate) = (plant.passengers[index(person)], Fate::Travelling);
                let trip = Trip {
                    passenger,
                    fate,
                    rides: 0,
                    first_car: None,
                    wait: None,
                    time_to_destination: None,
                };
                self.outcome.trips.push(trip);
                self.progress.push(Progress::default());
            }
            Happening::NoRoute { person, .. } => self.outcome.trips[index(person)].fate = Fate::Unreachable,
            Happening::Queued { person, group, .. } => {
                self.progress[index(person)].queued = time;
                self.change_queue(group, time, 1);
            }
            Happening::LeftQueue { group, .. } => self.change_queue(group, time, -1),
            Happening::Boarded { person, car, floor, wait, .. } => {
                let lift = self.lift(car);
                let (group, progress) = (plant.bank_of(lift), &mut self.progress[index(person)]);
                progress.ride = self.outcome.rides.len();
                let ride =
                    Ride { person, car, group, from: floor, queued: progress.queued, wait, transit: None };
                self.outcome.rides.push(ride);
                let trip = &mut self.outcome.trips[index(person)];
                (trip.rides, trip.wait) = (trip.rides + 1, Some(trip.wait.unwrap_or_default() + wait));
                trip.first_car.get_or_insert(car);
                self.loads[lift] += 1;
                let result = &mut self.outcome.cars[lift];
                (result.carried, result.peak_load) =
                    (result.carried + 1, result.peak_load.max(self.loads[lift]));
                self.change_queue(group, time, -1);
            }
            Happening::Alighted { person, car, transit, .. } => {
                let lift = self.lift(car);
                let progress = &mut self.progress[index(person)];
                progress.transit += transit;
                self.outcome.rides[progress.ride].transit = Some(transit);
                self.loads[lift] -= 1;
                self.set_down[plant.bank_of(lift)] += usize::from(time.0 <= plant.arrivals_end);
            }
            Happening::Delivered { person } => {
                let trip = &mut self.outcome.trips[index(person)];
                trip.fate = Fate::Delivered(time);
                trip.time_to_destination = trip.wait.map(|wait| wait + self.progress[index(person)].transit);
            }
            Happening::Departed { car, floor, .. } => {
                let lift = self.lift(car);
                let result = &mut self.outcome.cars[lift];
                result.path.push((
                    time + Seconds(plant.machines[lift].start_delay),
                    Metres(plant.levels().height(floor)),
                ));
            }
            Happening::Stopped { car, floor } => {
                let (lift, height) = (self.lift(car), Metres(plant.levels().height(floor)));
                let result = &mut self.outcome.cars[lift];
                result.distance +=
                    result.path.last().map_or(Metres::ZERO, |(_, from)| (height - *from).abs());
                result.path.push((time, height));
                result.starts += 1;
                result.mean_load += (f64::from(self.loads[lift]) - result.mean_load) / result.starts as f64;
            }
            _ => {}
        }
    }

    fn finish(mut self, until: f64) -> Outcome {
        let plant = self.plant;
        let arrivals = plant.arrivals_end.min(until);
        let per_five_minutes =
            |people: usize| if arrivals > 0.0 { people as f64 * FIVE_MINUTES / arrivals } else { 0.0 };
        let mut by_bank = vec![Vec::new(); plant.banks.len()];
        let mut by_floor = BTreeMap::<FloorNumber, Vec<_>>::new();
        for ride in &self.outcome.rides {
            by_bank[ride.group].push(ride);
            by_floor.entry(ride.from).or_default().push((ride.queued, ride.wait));
        }
        let groups = plant.banks.iter().zip(by_bank).enumerate().map(|(index, (bank, rides))| {
            let cars = || bank.lifts.iter().map(|&lift| &self.outcome.cars[lift]);
            let places = cars().filter(|car| car.carried > 0).map(|car| f64::from(car.capacity)).sum();
            let wait = Times::of(rides.iter().map(|ride| (ride.queued, ride.wait)));
            GroupResult {
                name: bank.name.clone(),
                group: bank.group,
                cars: cars().map(|car| car.car).collect(),
                wait,
                time_to_destination: Times::of(
                    rides.iter().filter_map(|ride| Some((ride.queued, ride.wait + ride.transit?))),
                ),
                handling_capacity: per_five_minutes(self.set_down[index]),
                saturated: wait.worst_five_minutes.0 > SATURATED_WAIT
                    && longest_mean_queue(&self.queues[index], until) > places,
            }
        });
        self.outcome.groups = groups.collect();
        self.outcome.floors = by_floor
            .into_iter()
            .map(|(floor, waits)| FloorResult { floor, wait: Times::of(waits) })
            .collect();

        let trips = &self.outcome.trips;
        // A run with more trips than an ordinary day has is a day in itself, or several.
        let days = (trips.len() as f64 / plant.daily_trips.max(1.0)).min((arrivals / 86_400.0).max(1.0));
        for (result, machine) in self.outcome.cars.iter_mut().zip(&plant.machines) {
            let flights = if days > 0.0 { result.starts as f64 / days } else { 0.0 };
            let mean_distance = result.distance.0 / result.starts.max(1) as f64;
            result.energy_per_day_kwh =
                EnergyUse::of_traction(machine, flights, mean_distance, result.mean_load).daily_wh() / 1e3;
        }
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
                delivered_at(trip).is_some_and(|time| time.0 <= arrivals)
            })),
            saturated: self.outcome.groups.iter().any(|group| group.saturated),
            energy_per_day_kwh: self.outcome.cars.iter().map(|car| car.energy_per_day_kwh).sum(),
            duration: Seconds(until),
            started_at_landing: plant.network.unrecovered.clone(),
        };
        self.outcome
    }
}

/// The highest mean of a queue's length over the five minutes up to any change in it.
fn longest_mean_queue(changes: &[(f64, u32)], until: f64) -> f64 {
    let end = changes.last().map(|&(_, length)| (until, length));
    let changes: Vec<(f64, u32)> = changes.iter().copied().chain(end).collect();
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
