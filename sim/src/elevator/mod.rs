//! The machinery: how cars fly, how doors move, where they stop, and the energy that takes.

mod approach;
mod braking;
mod door;
mod energy;
mod flight;
mod heights;
mod indices;
mod mode;
mod running_car;
mod spec;
mod switches;

pub use flight::flight_time;
pub use mode::ServiceMode;

pub(crate) use approach::Approach;
pub(crate) use door::{DoorMotion, LooseDoor};
pub(crate) use energy::EnergyUse;
pub(crate) use flight::Drive;
pub(crate) use heights::FloorHeights;
pub(crate) use indices::{CarDeck, CarIndex, DeckIndex, PersonSlot, QueueIndex, StopIndex};
pub(crate) use running_car::{DoorCommand, Phase, Pickup, Rider, RunningCar};
pub(crate) use spec::CarSpec;
pub(crate) use switches::{HeldButton, StopCause, Switches};
