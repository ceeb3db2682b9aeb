//! Emptying a building: who goes which way, and how long it takes.

mod choice;
mod hand_calculation;
mod outcome;
mod plan;
mod results;

pub use outcome::{Clearance, FloorClearance, HandCalculation, TrappedPeople, Travel, WayOut, WayOutKind};
pub(super) use plan::{EvacuationPlan, survey};
pub(super) use results::clearance_of;
