//! The machinery: how cars fly, how doors move, where they stop, and the energy that takes.

mod door;
mod energy;
mod flight;
mod lift;
mod machine;
mod mode;

pub(crate) use energy::EnergyUse;
pub(crate) use flight::Drive;
pub use flight::flight_time;
pub use mode::ServiceMode;

pub(crate) use lift::{Lift, Phase, Pickup, Rider};
pub(crate) use machine::{Cab, Levels, Machine};
