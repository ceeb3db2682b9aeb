//! The machinery: how cars fly, how doors move, and where they stop.

mod flight;
mod mode;

pub use flight::flight_time;
pub use mode::ServiceMode;
