//! Fits our own kinds of element to meshes. A fit is refused unless its box matches the mesh's.

pub(super) mod doors;
mod elevation;
pub(super) mod plates;
pub(super) mod stairs;
pub(super) mod walls;

use hoistway_sim::building::Shape;

/// How far a fitted shape's box may be from its mesh's, in metres.
const TOLERANCE: f64 = 0.015;

/// A shape that is on no floor yet. Its levels are unset, and its openings' sills are heights in the world.
#[derive(Clone, Debug)]
pub(super) struct Fitted {
    pub shape: Shape,
    /// The heights of its lower level and its upper one. They are equal for a shape with one level.
    pub bottom: f64,
    pub top: f64,
}

/// What one product became.
pub(super) struct Fit {
    pub parts: Vec<Fitted>,
    /// Whether it lost nothing that shows, such as a recess or an arch.
    pub is_exact: bool,
}
