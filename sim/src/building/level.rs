//! Heights measured from a floor, a ceiling or the next floor.

use serde::{Deserialize, Serialize};

use crate::units::Metres;

/// A height measured from part of a floor, so that it follows when floors change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Level {
    /// Above the ceiling of the floor below, where the structure under this floor begins.
    CeilingBelow(Metres),
    /// Above the walking surface.
    Floor(Metres),
    /// Above the ceiling.
    Ceiling(Metres),
    /// Above the walking surface of the next floor up.
    NextFloor(Metres),
}

impl Level {
    /// The walking surface.
    pub const FLOOR: Self = Self::Floor(Metres::ZERO);
    /// The ceiling.
    pub const CEILING: Self = Self::Ceiling(Metres::ZERO);
    /// The walking surface of the next floor up.
    pub const NEXT_FLOOR: Self = Self::NextFloor(Metres::ZERO);

    /// How far it is above what it is measured from.
    pub fn offset(mut self) -> Metres {
        *self.offset_mut()
    }

    /// The offset, to change.
    pub fn offset_mut(&mut self) -> &mut Metres {
        let (Self::CeilingBelow(offset)
        | Self::Floor(offset)
        | Self::Ceiling(offset)
        | Self::NextFloor(offset)) = self;
        offset
    }

    /// The level this much higher.
    pub fn raised(mut self, by: Metres) -> Self {
        *self.offset_mut() = (self.offset() + by).tidy();
        self
    }
}

/// What the four kinds of [`Level`] are measured from, as heights above the walking surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Datums {
    /// The ceiling of the floor below; negative.
    pub ceiling_below: Metres,
    /// The ceiling.
    pub ceiling: Metres,
    /// The next walking surface up.
    pub next_floor: Metres,
}

impl Datums {
    /// How far a level is above the walking surface.
    pub fn height(&self, level: Level) -> Metres {
        match level {
            Level::CeilingBelow(offset) => self.ceiling_below + offset,
            Level::Floor(offset) => offset,
            Level::Ceiling(offset) => self.ceiling + offset,
            Level::NextFloor(offset) => self.next_floor + offset,
        }
    }
}
