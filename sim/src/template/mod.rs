//! Buildings to start from.

mod envelope;
mod mixed_use;
mod service_core;
mod tower;

pub use mixed_use::MixedUseTower;
pub use tower::Tower;

use crate::building::{Building, FloorNumber, Stack};
use crate::edit::floors::ground_floor;

/// An empty ground floor, where everybody arrives.
pub fn blank() -> Building {
    Building { floors: Stack::new(FloorNumber::GROUND, [ground_floor()]), ..Building::default() }
}
