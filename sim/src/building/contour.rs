//! Outlines and paths whose sides may be arcs.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::frame::tidy_point;
use crate::units::{Degrees, Metres};

/// The sides of an outline that are arcs: the index of the corner where each starts, and how far it
/// turns to the left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curves(pub BTreeMap<u16, Degrees>);

impl Curves {
    /// How far the side from this corner turns.
    pub fn get(&self, side: usize) -> Degrees {
        u16::try_from(side).ok().and_then(|side| self.0.get(&side)).copied().unwrap_or_default()
    }

    /// Bends the side from this corner, or with no turn straightens it.
    pub fn set(&mut self, side: usize, turn: Degrees) {
        match u16::try_from(side) {
            Ok(side) if turn == Degrees::ZERO => _ = self.0.remove(&side),
            Ok(side) => _ = self.0.insert(side, turn),
            Err(_) => {}
        }
    }

    /// Each side of the polygon with these corners.
    pub fn sides<'a>(&'a self, corners: &'a [DVec2]) -> impl Iterator<Item = Curve> + Clone + 'a {
        (0..corners.len())
            .map(|side| Curve::new(corners[side], corners[(side + 1) % corners.len()], self.get(side)))
    }

    /// The polygon with these corners, with its arcs as facets.
    pub fn flatten(&self, corners: &[DVec2]) -> Vec<DVec2> {
        if self.0.is_empty() {
            return corners.to_vec();
        }
        self.sides(corners).flat_map(|side| side.points().take(side.facets())).collect()
    }
}

/// An outline, a hole or a path, as it is edited.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contour {
    /// Its corners.
    pub corners: Vec<DVec2>,
    /// Its sides that are arcs.
    pub curves: Curves,
    /// Whether a last side leads back to the first corner.
    pub closed: bool,
}

impl Contour {
    /// A closed one with straight sides.
    pub fn polygon(corners: Vec<DVec2>) -> Self {
        Self { corners, curves: Curves::default(), closed: true }
    }

    /// A circle, as four quarters running anticlockwise.
    pub fn circle(centre: DVec2, radius: Metres) -> Self {
        let ways = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X];
        let corners = ways.map(|way| tidy_point(centre + way * radius.0)).to_vec();
        Self { corners, curves: Curves((0..4).map(|side| (side, Degrees(90.0))).collect()), closed: true }
    }

    pub(super) fn of(corners: &[DVec2], curves: &Curves) -> Self {
        Self { corners: corners.to_vec(), curves: curves.clone(), closed: true }
    }

    /// Its centre and radius, if it is a [`circle`](Self::circle), however that has been moved since.
    pub fn as_circle(&self) -> Option<(DVec2, Metres)> {
        let [a, b, c, d] = self.corners[..] else { return None };
        let (centre, turn) = (a.midpoint(c), Degrees(90.0_f64.copysign((b - a).perp_dot(c - b))));
        let quarter_on = centre + turn.direction().rotate(a - centre);
        let is_square = b.distance(quarter_on) < 1e-4 && b.midpoint(d).distance(centre) < 1e-4;
        (self.closed && is_square && self.sides().all(|side| side.turn == turn))
            .then(|| (centre, Metres(a.distance(centre))))
    }

    /// Its sides, in order.
    pub fn sides(&self) -> impl Iterator<Item = Curve> + Clone {
        self.curves.sides(&self.corners).take(self.corners.len().saturating_sub(usize::from(!self.closed)))
    }

    /// Its corners, with its arcs as facets.
    pub fn points(&self) -> Vec<DVec2> {
        let last = self.corners.last().copied().filter(|_| !self.closed);
        self.sides().flat_map(|side| side.points().take(side.facets())).chain(last).collect()
    }
}
