//! Buildings to start from.

mod envelope;
mod service_core;
mod tower;

pub use tower::Tower;

use crate::building::{Building, Floor, FloorNumber, Stack, Use};
use crate::units::Metres;

/// An empty ground floor, where everybody arrives.
pub fn blank() -> Building {
    let mut ground = Floor::new("G".into(), Metres(3.5), Metres(0.3));
    ground.usage = Use::Lobby;
    ground.entrance_share = 1.0;
    Building { floors: Stack::new(FloorNumber::GROUND, [ground]), ..Building::default() }
}
