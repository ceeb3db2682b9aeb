//! The heights of floors, as cars meet them.

use crate::building::{Direction, FloorNumber, Stack};
use crate::units::Metres;

/// Heights of floors, continued past both ends for the deck that overhangs a terminal floor.
#[derive(Clone, Copy)]
pub(crate) struct FloorHeights<'a>(pub &'a Stack);

impl FloorHeights<'_> {
    pub fn of(self, floor: FloorNumber) -> Metres {
        let nearest = self.0.nearest(floor);
        let storey = self.0.get(nearest).map_or(Metres::ZERO, |floor| floor.floor_to_floor());
        self.0.elevation(nearest) + storey * f64::from(floor.0 - nearest.0)
    }

    /// The direction from one floor to another. A split level can lie below a floor of a lower number.
    pub fn direction(self, from: FloorNumber, to: FloorNumber) -> Direction {
        if (self.of(to), to) > (self.of(from), from) { Direction::Up } else { Direction::Down }
    }

    /// The floor whose walking surface is closest to this height.
    pub fn nearest_floor(self, height: Metres) -> FloorNumber {
        let below = self.0.floor_at(height);
        let above = self.0.nearest(below.offset(1));
        if (self.of(above) - height).abs() < (self.of(below) - height).abs() { above } else { below }
    }
}
