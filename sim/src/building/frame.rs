//! Positions and directions in plan.

use glam::DVec2;

use crate::units::{Degrees, tidy};

choice! {
    /// A side of a car or a well, in its own frame.
    pub enum Side {
        /// Towards −Y.
        Front = "Front",
        /// Towards +Y.
        Rear = "Rear",
        /// Towards −X.
        Left = "Left",
        /// Towards +X.
        Right = "Right",
    }
}

impl Side {
    /// The unit vector pointing out through this side.
    pub fn outward(self) -> DVec2 {
        match self {
            Self::Front => DVec2::NEG_Y,
            Self::Rear => DVec2::Y,
            Self::Left => DVec2::NEG_X,
            Self::Right => DVec2::X,
        }
    }

    /// The unit vector along this side, to the right of someone outside looking in.
    pub fn along(self) -> DVec2 {
        self.outward().perp()
    }

    /// The side that points most nearly this way.
    pub fn facing(direction: DVec2) -> Self {
        match (direction.x.abs() > direction.y.abs(), direction.x > 0.0, direction.y > 0.0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Rear,
            (false, _, false) => Self::Front,
        }
    }

    /// The side across from this one.
    pub fn opposite(self) -> Self {
        Self::facing(-self.outward())
    }
}

choice! {
    /// A direction of travel.
    pub enum Direction {
        Up = "Up",
        Down = "Down",
    }
}

impl Direction {
    /// The other one.
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

/// Rounds both coordinates as [`tidy`] rounds.
pub fn tidy_point(point: DVec2) -> DVec2 {
    point.map(tidy)
}

/// The corners of a rectangle, anticlockwise from the one with the lowest coordinates.
pub fn rectangle(corner: DVec2, opposite: DVec2) -> Vec<DVec2> {
    let (low, high) = (tidy_point(corner.min(opposite)), tidy_point(corner.max(opposite)));
    vec![low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)]
}

/// Where an owner stands in plan. The coordinates of its elements are in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// Its origin in the building's coordinates.
    pub origin: DVec2,
    /// How far it is turned about that origin.
    pub rotation: Degrees,
}

impl Frame {
    /// A point of this frame in the building's coordinates.
    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.origin + self.turn(point)
    }

    /// A point of the building in this frame's coordinates.
    pub fn to_local(self, point: DVec2) -> DVec2 {
        (-self.rotation).direction().rotate(point - self.origin)
    }

    /// A direction of this frame in the building's coordinates.
    pub fn turn(self, direction: DVec2) -> DVec2 {
        if self.rotation == Degrees::ZERO { direction } else { self.rotation.direction().rotate(direction) }
    }
}
