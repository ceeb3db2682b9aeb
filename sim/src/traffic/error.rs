//! Why a run can be refused.

use crate::building::{Fault, FloorNumber};

/// The most that a run may be asked for.
pub mod limits {
    /// Passengers in one run.
    pub const PASSENGERS: usize = 500_000;
    /// Passengers in one run, times the stops of the car that has most. Dispatching takes time in proportion.
    pub const PASSENGER_STOPS: usize = 150_000_000;
    /// Seconds over which they may arrive: a week.
    pub const DURATION: f64 = 7.0 * 24.0 * 3600.0;
    /// Runs in one set of replications.
    pub const RUNS: usize = 1_000;
    /// Passengers in one set of replications.
    pub const REPLICATED_PASSENGERS: usize = 2_000_000;
    /// The floors that all the people of an evacuation go down, added up.
    pub const EVACUATED_FLOORS: u64 = 15_000_000;
    /// The mean size of a party.
    pub const PARTY_SIZE: f64 = 10.0;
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
    /// One of the building's traffic settings is out of range, as this says.
    #[error("{0}")]
    Setting(String),
    /// An evacuation closes something that the building lacks.
    #[error("no exit, door or stair is called \"{name}\"; {}", known_names(.known))]
    #[non_exhaustive]
    NothingToClose {
        /// The name that was given.
        name: String,
        /// The names of its exits and stairs.
        known: Vec<String>,
    },
}

fn known_names(known: &[String]) -> String {
    const MOST: usize = 20;
    match known.len() {
        0 => "this building has none".to_owned(),
        1..=MOST => format!("there are {}", known.join(", ")),
        count => format!("there are {} and {} more", known[..MOST].join(", "), count - MOST),
    }
}
