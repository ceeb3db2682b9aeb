//! Life in a building: people arrive, walk, queue and ride, in continuous time.
//!
//! A [`Scenario`] says who comes. [`run`] takes it to its end and gives an [`Outcome`]; a
//! [`Simulation`] can be stopped at any [`Instant`], scrubbed back and acted upon.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use hoistway_sim::building::{Pattern, Use};
//! use hoistway_sim::template::Tower;
//! use hoistway_sim::traffic::{Scenario, run};
//!
//! let building = Tower::new(Use::Office, 8, 3).build()?;
//! let outcome = run(&building, &Scenario::new(Pattern::Morning), &AtomicBool::new(false))?;
//! assert_eq!(outcome.summary.delivered, outcome.summary.passengers);
//! println!("mean wait {:.1} s", outcome.summary.wait.mean.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controls;
mod criteria;
mod crowding;
mod day;
mod demand;
mod engine;
mod error;
mod evacuation;
mod event;
mod instant;
mod network;
mod occupants;
mod outcome;
mod pace;
mod passenger;
mod planner;
mod results;
mod scenario;
mod setup;
mod simulation;
mod snapshot;
mod spacing;
mod statistics;
mod wiring;

pub use controls::{ControlId, Controls};
pub use crowding::{Bottleneck, CrowdedLobby};
pub use error::{TrafficError, limits};
pub use evacuation::{Clearance, FloorClearance, HandCalculation, TrappedPeople, Travel, WayOut, WayOutKind};
pub use event::{Action, Event, Happening, PersonId};
pub use instant::{
    Activity, Assignment, CarState, DeckState, Instant, KeypadMessage, KeypadStatus, LandingState,
    PersonState,
};
pub use outcome::{CarResult, Fate, FloorResult, GroupResult, Outcome, Ride, Summary, Trip};
pub use passenger::Passenger;
pub use scenario::Scenario;
pub use simulation::{Replications, Simulation, replicate, run};
pub use statistics::{Estimate, Times};

pub use criteria::Preset;

pub(crate) use controls::{DoorOrder, WalkerOrder};
pub(crate) use demand::Demand;
pub(crate) use occupants::{Occupants, criteria_of, occupants};
pub(crate) use statistics::FIVE_MINUTES;
