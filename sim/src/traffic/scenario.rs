//! What a run is asked to simulate.

use std::fmt;
use std::sync::Arc;

use super::demand::{DAY_BEGINS, Demand, Passenger};
use crate::building::{Building, Fault, FloorNumber, Pattern};
use crate::dispatch::Dispatcher;
use crate::people::Site;
use crate::units::Seconds;

/// The most that a run may be asked for.
pub mod limits {
    /// Passengers in one run.
    pub const PASSENGERS: usize = 500_000;
    /// Seconds over which they may arrive: a week.
    pub const DURATION: f64 = 7.0 * 24.0 * 3600.0;
    /// Runs in one set of replications.
    pub const RUNS: usize = 1_000;
    /// Passengers in one set of replications.
    pub const REPLICATED_PASSENGERS: usize = 2_000_000;
}

/// Why a run could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrafficError {
    /// The building is not valid.
    #[error(transparent)]
    Building(#[from] Fault),
    /// The car with this name has a limit of zero.
    #[error("{0} cannot move: its speed, acceleration and jerk must all be above zero")]
    CarCannotMove(String),
    /// The demand is negative, or not a number.
    #[error("the demand must be a percentage of zero or more")]
    Demand,
    /// A time is negative, too late, or not a number.
    #[error("people must arrive between the start and {} minutes after it", limits::DURATION / 60.0)]
    Time,
    /// A passenger names a floor that the building lacks.
    #[error("a passenger travels from or to floor {0}, which does not exist")]
    NoSuchFloor(FloorNumber),
    /// There are more passengers than this limit.
    #[error("that makes more than {0} passengers, which is the limit")]
    TooManyPassengers(usize),
    /// The number of replications is out of range.
    #[error("there must be between 1 and {} runs", limits::RUNS)]
    Runs,
    /// It was asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// The traffic to put through a building, and how.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scenario {
    /// Where people are going.
    pub pattern: Pattern,
    /// The percentage of the population that sets out in five minutes; at the peak, for a whole day.
    pub demand: f64,
    /// How long people keep arriving. The run goes on until they are all there.
    pub duration: Seconds,
    /// The same seed gives the same people.
    pub seed: u64,
    /// Without walking, everyone starts at a landing and rides.
    pub walking: bool,
    /// People to use in place of the pattern, demand and duration.
    pub passengers: Option<Arc<[Passenger]>>,
    /// A dispatcher for every group, in place of each one's own.
    pub dispatcher: Option<Arc<dyn Dispatcher>>,
    /// This same building's walkable space, if the caller has it already.
    pub site: Option<Arc<Site>>,
}

impl Scenario {
    /// The hour of the day at which [`Pattern::Day`] begins.
    pub const DAY_BEGINS: f64 = DAY_BEGINS;

    /// Half an hour of a pattern, or twelve hours of a day, at 12%.
    pub fn new(pattern: Pattern) -> Self {
        let duration = Seconds(if pattern == Pattern::Day { 12.0 * 3600.0 } else { 1800.0 });
        Self {
            pattern,
            demand: 12.0,
            duration,
            seed: 1,
            walking: true,
            passengers: None,
            dispatcher: None,
            site: None,
        }
    }

    /// Exactly these people.
    pub fn of(passengers: impl Into<Arc<[Passenger]>>) -> Self {
        Self { passengers: Some(passengers.into()), ..Self::new(Pattern::Morning) }
    }

    /// Nobody at all, so that cars move only when the user calls them.
    pub fn empty() -> Self {
        Self { walking: false, ..Self::of([]) }
    }

    /// The people who would travel in this building, in order of time. Keep them to try the same
    /// people on another design.
    pub fn passengers_for(&self, building: &Building) -> Result<Arc<[Passenger]>, TrafficError> {
        let in_time = |time: Seconds| {
            (0.0..=limits::DURATION).contains(&time.0).then_some(()).ok_or(TrafficError::Time)
        };
        let few = |count: f64| {
            (count <= limits::PASSENGERS as f64)
                .then_some(())
                .ok_or(TrafficError::TooManyPassengers(limits::PASSENGERS))
        };
        let Some(given) = &self.passengers else {
            in_time(self.duration)?;
            if !(self.demand.is_finite() && self.demand >= 0.0) {
                return Err(TrafficError::Demand);
            }
            let demand = Demand::new(building, self.pattern, self.demand);
            few(demand.expected(self.duration))?;
            return Ok(demand.draw(self.duration, self.seed).into());
        };
        few(given.len() as f64)?;
        for passenger in given.iter() {
            in_time(passenger.time)?;
            if let Some(floor) =
                [passenger.from, passenger.to].into_iter().find(|&at| !building.floors.contains(at))
            {
                return Err(TrafficError::NoSuchFloor(floor));
            }
        }
        let mut sorted = given.to_vec();
        sorted.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
        Ok(sorted.into())
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Scenario")
            .field("pattern", &self.pattern)
            .field("demand", &self.demand)
            .field("duration", &self.duration)
            .field("seed", &self.seed)
            .field("walking", &self.walking)
            .field("passengers", &self.passengers.as_ref().map(|given| given.len()))
            .finish_non_exhaustive()
    }
}
