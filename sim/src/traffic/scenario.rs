//! What a run is asked to simulate.

use std::fmt;
use std::sync::Arc;

use super::day::DAY_BEGINS;
use super::demand::Demand;
use super::error::{TrafficError, limits};
use super::passenger::Passenger;
use crate::building::{Building, Evacuation, Pattern};
use crate::dispatch::Dispatcher;
use crate::people::Site;
use crate::units::Seconds;

/// The traffic to put through a building, and how.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scenario {
    /// Where the people of the main use are going. In the morning, at lunch and through a whole day,
    /// those of other uses keep to their own traffic.
    pub pattern: Pattern,
    /// The percentage of the population that sets out in five minutes; at the peak, for a whole day.
    /// A use that keeps to its own traffic has its own demand, scaled as this is against its criterion.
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
    /// The share of people, from 0 to 1, who take the stairs for one floor up or two down. The others
    /// take them only where no car goes, and at 0 nobody takes them at all.
    pub stair_share: f64,
    /// Whether people who walk slow one another, and queue at doors and stairs.
    pub crowding: bool,
    /// Empties the building, in place of any other traffic. Everyone walks, with crowding.
    pub evacuation: Option<Evacuation>,
    /// Skips validating the building, for the many runs of one that is known to be usable.
    pub(crate) trusts_building: bool,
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
            stair_share: 1.0,
            crowding: true,
            evacuation: None,
            trusts_building: false,
        }
    }

    /// Exactly these people.
    pub fn of(passengers: impl Into<Arc<[Passenger]>>) -> Self {
        Self { passengers: Some(passengers.into()), ..Self::new(Pattern::Morning) }
    }

    /// Everyone leaves the building.
    pub fn evacuate(evacuation: Evacuation) -> Self {
        Self { evacuation: Some(evacuation), ..Self::of([]) }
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
        let Some(given) = &self.passengers else {
            in_time(self.duration)?;
            if !(self.demand.is_finite() && self.demand >= 0.0) {
                return Err(TrafficError::Demand);
            }
            return Ok(Demand::of_pattern(building, self.pattern, self.demand)?
                .draw(self.duration, self.seed)?
                .into());
        };
        if given.len() > limits::PASSENGERS {
            return Err(TrafficError::TooManyPassengers(limits::PASSENGERS));
        }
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
            .field("crowding", &self.crowding)
            .field("evacuation", &self.evacuation)
            .field("stair_share", &self.stair_share)
            .field("passengers", &self.passengers.as_ref().map(|given| given.len()))
            .finish_non_exhaustive()
    }
}
