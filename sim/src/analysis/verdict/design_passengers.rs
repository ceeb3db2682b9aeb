//! The people that a building's criteria call for, and how a set of cars serves them.
//!
//! The uses share some cars, so they are simulated together, in periods. The first period has each
//! use's first criterion, the second its second, and so on. A use with fewer starts again.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::VerdictOptions;
use super::finding::Finding;
use crate::analysis::calc::interval_at;
use crate::building::{Building, Car, Control, Criterion, Deck, FloorNumber, FloorSet, Group, Method, Use};
use crate::people::Site;
use crate::traffic::{
    self, Demand, Occupants, Outcome, Passenger, Ride, Scenario, TrafficError, Trip, occupants,
};
use crate::units::Seconds;

/// Runs are repeated until about this many people have travelled, as a small building's are noisy.
const SAMPLE: f64 = 4000.0;
/// A use that makes less than this share of a group's rides has too few to judge it by.
const LEAST_SHARE_OF_RIDES: f64 = 0.05;

/// The people of one run.
struct Sample {
    period: usize,
    seed: u64,
    passengers: Arc<[Passenger]>,
}

/// Drawn once from the floors' populations, and then tried on any elevators.
pub(in crate::analysis) struct DesignPassengers {
    /// The floors alone.
    shell: Building,
    uses: Vec<Occupants>,
    samples: Vec<Sample>,
    /// Only those who set out in this time count.
    counted: Range<Seconds>,
    stair_share: f64,
}

impl DesignPassengers {
    pub fn draw(building: &Building, options: &VerdictOptions) -> Result<Self, TrafficError> {
        let minutes = |count: f64| Seconds(count * 60.0);
        let (duration, counted) = match options.method.unwrap_or(building.settings.method) {
            Method::HalfHour => (minutes(30.0), Seconds::ZERO..minutes(30.0)),
            Method::TwoHours => (minutes(120.0), minutes(15.0)..minutes(115.0)),
        };
        let mut uses = occupants(building);
        uses.iter_mut().flat_map(|it| &mut it.criteria).for_each(|it| it.demand *= options.demand_factor);
        let mut samples = Vec::new();
        for period in 0..uses.iter().map(|it| it.criteria.len()).max().unwrap_or(0) {
            let traffic = uses.iter().map(|it| (it, it.criteria[period % it.criteria.len()]));
            let demand = Demand::of_criteria(building, traffic)?;
            let runs = (SAMPLE / demand.expected(duration).max(1.0)).round() as usize;
            for run in 0..runs.min(options.most_runs).max(1) {
                let seed = options.seed.wrapping_add(run as u64);
                samples.push(Sample { period, seed, passengers: demand.draw(duration, seed)?.into() });
            }
            if samples.iter().map(|it| it.passengers.len()).sum::<usize>()
                > traffic::limits::REPLICATED_PASSENGERS
            {
                return Err(TrafficError::TooManyPassengers(traffic::limits::REPLICATED_PASSENGERS));
            }
        }
        Ok(Self {
            shell: Building { floors: building.floors.clone(), ..Building::default() },
            uses,
            samples,
            counted,
            stair_share: options.stair_share.unwrap_or(building.settings.stair_share),
        })
    }

    /// Whether anyone will take the stairs.
    pub fn takes_stairs(&self) -> bool {
        self.stair_share > 0.0
    }

    pub fn most_in_a_run(&self) -> usize {
        self.samples.iter().map(|sample| sample.passengers.len()).max().unwrap_or(0)
    }

    /// Runs them all through a building with the same floors. Without a site, nobody walks.
    pub fn run(
        &self,
        building: &Building,
        site: Option<&Arc<Site>>,
        cancel: &AtomicBool,
    ) -> Result<Vec<Outcome>, TrafficError> {
        self.run_with(building, site, Arc::clone, cancel)
    }

    /// Judges one group that has not been built, in a small part of the time that a verdict takes.
    ///
    /// `ride` gives the part of a trip that the group carries, if any. Nobody walks, and the time to
    /// destination is that of this ride alone. Riders of double decks are moved to the deck that suits them.
    pub fn judge_group(
        &self,
        cars: &[Car],
        control: Control,
        ride: impl Fn(FloorNumber, FloorNumber) -> Option<(FloorNumber, FloorNumber)> + Sync,
        cancel: &AtomicBool,
    ) -> Result<Vec<Finding>, TrafficError> {
        let mut building = self.shell.clone();
        let group = Some(building.groups.add(Group { control, ..Group::new(String::new()) }));
        for car in cars {
            building.cars.add(Car { group, ..car.clone() });
        }
        let mut decks: Vec<_> = cars.iter().flat_map(|car| &car.decks).map(Deck::serves).collect();
        decks.dedup();
        let rider = |passenger: &Passenger| {
            let (from, to) = ride(passenger.from, passenger.to)?;
            let (from, to) = on_one_deck(&decks, from, to)?;
            Some(Passenger { from, to, ..*passenger })
        };
        let outcomes =
            self.run_with(&building, None, |all| all.iter().filter_map(rider).collect(), cancel)?;
        Ok(self.findings(&building, &outcomes))
    }

    fn run_with(
        &self,
        building: &Building,
        site: Option<&Arc<Site>>,
        select: impl Fn(&Arc<[Passenger]>) -> Arc<[Passenger]> + Sync,
        cancel: &AtomicBool,
    ) -> Result<Vec<Outcome>, TrafficError> {
        let outcomes = self.samples.par_iter().map(|sample| {
            let scenario = Scenario {
                seed: sample.seed,
                walking: site.is_some(),
                site: site.cloned(),
                // With no elevator to judge, there is no reason to keep people off the stairs.
                stair_share: if building.cars.is_empty() { 1.0 } else { self.stair_share },
                // A narrow door would spare the elevators part of the demand that they are held to.
                crowding: false,
                trusts_building: true,
                ..Scenario::of(select(&sample.passengers))
            };
            traffic::run(building, &scenario, cancel)
        });
        outcomes.collect()
    }

    /// By use, then by criterion, and then by group. There must be one outcome for each sample.
    pub fn findings(&self, building: &Building, outcomes: &[Outcome]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for occupants in &self.uses {
            for (index, &criterion) in occupants.criteria.iter().enumerate() {
                let runs = self.samples.iter().zip(outcomes);
                let runs = runs.filter(|(sample, _)| sample.period % occupants.criteria.len() == index);
                let runs: Vec<_> = runs.map(|(_, outcome)| outcome).collect();
                findings.extend(self.findings_of(building, occupants.usage, criterion, &runs));
            }
        }
        findings
    }

    fn findings_of(
        &self,
        building: &Building,
        usage: Use,
        criterion: Criterion,
        runs: &[&Outcome],
    ) -> Vec<Finding> {
        let Some(first) = runs.first() else { return Vec::new() };
        let mut totals = vec![Totals::default(); first.groups.len()];
        for run in runs {
            for ride in &run.rides {
                let trip = &run.trips[ride.person.0 as usize];
                if self.counted.contains(&trip.passenger.time) {
                    totals[ride.group].add(ride, trip, usage);
                }
            }
        }
        let duration = (self.counted.end - self.counted.start) * runs.len() as f64;
        let finding = |(index, totals): (usize, &Totals)| {
            let group = &first.groups[index];
            let saturated_runs = runs.iter().filter(|run| run.groups[index].saturated).count();
            let arrival_rate = totals.rides_of_all_uses as f64 / duration.0;
            Finding {
                criterion,
                name: group.name.clone(),
                group: group.group,
                cars: group.cars.clone(),
                wait: totals.wait / totals.rides as f64,
                time_to_destination: totals.time_to_destination / totals.delivered.max(1) as f64,
                saturated: saturated_runs * 2 >= runs.len(),
                usage,
                rides: totals.rides,
                transfer_share: totals.transferred as f64 / totals.rides as f64,
                interval: criterion.interval.and_then(|_| interval_at(building, &group.cars, arrival_rate)),
                is_mixed_use: self.uses.len() > 1,
            }
        };
        let enough =
            |totals: &Totals| totals.rides as f64 > LEAST_SHARE_OF_RIDES * totals.rides_of_all_uses as f64;
        totals.iter().enumerate().filter(|(_, totals)| enough(totals)).map(finding).collect()
    }
}

/// Sums over the rides that one group gave the people of one use.
#[derive(Clone, Default)]
struct Totals {
    rides_of_all_uses: usize,
    rides: usize,
    wait: Seconds,
    transferred: usize,
    delivered: usize,
    time_to_destination: Seconds,
}

impl Totals {
    fn add(&mut self, ride: &Ride, trip: &Trip, usage: Use) {
        self.rides_of_all_uses += 1;
        if trip.passenger.usage == Some(usage) {
            self.rides += 1;
            self.wait += ride.wait;
            self.transferred += usize::from(trip.rides > 1);
            self.delivered += usize::from(trip.time_to_destination.is_some());
            self.time_to_destination += trip.time_to_destination.unwrap_or_default();
        }
    }
}

/// A ride that one deck can give: this one, or else with an end moved by a floor, as an escalator
/// at the lobby would. The lower end, where the lobby usually is, is tried first.
fn on_one_deck(decks: &[FloorSet], from: FloorNumber, to: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
    let (low, high) = (from.min(to), from.max(to));
    let moved = [(0, 0), (1, 0), (-1, 0), (0, -1), (0, 1)].map(|(a, b)| (low.offset(a), high.offset(b)));
    let (low, high) = moved
        .into_iter()
        .find(|&(low, high)| decks.iter().any(|deck| deck.contains(low) && deck.contains(high)))?;
    (low < high).then_some(if from < to { (low, high) } else { (high, low) })
}
