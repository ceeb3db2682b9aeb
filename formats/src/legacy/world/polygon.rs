//! Flat faces as the original draws them: corners clockwise, seen from the front.

use glam::{DVec2, DVec3};
use hoistway_sim::geometry::polygon::area_vector;

/// Distances below this are rounding noise.
pub(in crate::legacy) const NOISE: f64 = 1e-6;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub const NOTHING: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    pub fn between(corner: DVec3, opposite: DVec3) -> Self {
        Self { low: corner.min(opposite), high: corner.max(opposite) }
    }

    pub fn of<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> Self {
        points.into_iter().fold(Self::NOTHING, |all, &point| all.union(Self { low: point, high: point }))
    }

    /// A box that stands on a point.
    pub fn standing(foot: DVec3, size: DVec3) -> Self {
        let half = (size.truncate() / 2.0).extend(0.0);
        Self::between(foot - half, foot + half.with_z(size.z))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Meaningful only if the two touch.
    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn touches(&self, other: &Self) -> bool {
        let overlap = |low: f64, high: f64, from: f64, to: f64| low <= to + NOISE && from <= high + NOISE;
        overlap(self.low.z, self.high.z, other.low.z, other.high.z)
            && overlap(self.low.x, self.high.x, other.low.x, other.high.x)
            && overlap(self.low.y, self.high.y, other.low.y, other.high.y)
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn is_empty(&self) -> bool {
        self.low.x > self.high.x
    }

    pub fn size(&self) -> DVec3 {
        self.high - self.low
    }

    pub fn centre(&self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn is_level(&self) -> bool {
        self.size().z < NOISE
    }

    /// The index of the axis in plan along which it is longer.
    pub fn long_axis(&self) -> usize {
        long_axis(self.size().truncate())
    }

    pub fn plan_area(&self) -> f64 {
        self.size().truncate().max(DVec2::ZERO).element_product()
    }
}

/// The index of the axis that a run in plan follows more nearly.
pub(crate) fn long_axis(run: DVec2) -> usize {
    usize::from(run.x.abs() <= run.y.abs() + 3.0 * NOISE)
}

/// Points out of its front, and is as long as its area.
pub(in crate::legacy) fn normal(corners: &[DVec3]) -> DVec3 {
    -area_vector(corners)
}

/// The index of the axis that a normal follows most nearly. As in the original, a slope of 45 degrees looks
/// up or down.
pub(crate) fn facing_axis(normal: DVec3) -> usize {
    let size = normal.abs();
    if size.z * (1.0 + NOISE) > size.x.max(size.y) { 2 } else { usize::from(size.y > size.x) }
}

/// Whether these corners, clockwise from the front, are those of a custom polygon's first side: the one that
/// looks upwards, or along −X or −Y.
pub(crate) fn is_first_side(corners: &[DVec3]) -> bool {
    let normal = normal(corners);
    let axis = facing_axis(normal);
    (normal[axis] > 0.0) == (axis == 2)
}

/// The rectangle round a face that its image is laid on.
pub(in crate::legacy) struct ImageRectangle {
    pub top_left: DVec3,
    pub across: DVec3,
    pub down: DVec3,
}

impl ImageRectangle {
    /// An upright face is seen from its front, and a level one from above.
    pub fn of(corners: &[DVec3]) -> Self {
        let (Bounds { low, high }, normal) = (Bounds::of(corners), normal(corners));
        let axis = facing_axis(normal);
        let (across, down) = [(1, 2), (0, 2), (0, 1)][axis];
        let runs_backwards = [normal.x < 0.0, normal.y > 0.0, false][axis];
        let (left, right) = if runs_backwards { (high, low) } else { (low, high) };
        let on_face = |side: DVec3, level: DVec3| {
            let mut point = corners[0];
            (point[across], point[down]) = (side[across], level[down]);
            if normal[axis] != 0.0 {
                point[axis] -= (point - corners[0]).dot(normal) / normal[axis];
            }
            point
        };
        let top_left = on_face(left, high);
        Self { top_left, across: on_face(right, high) - top_left, down: on_face(left, low) - top_left }
    }

    /// How far across and down a point is, as shares of the two sides, which need not be square.
    pub fn locate(&self, point: DVec3) -> DVec2 {
        let (offset, normal) = (point - self.top_left, self.across.cross(self.down));
        let shares = DVec2::new(offset.cross(self.down).dot(normal), self.across.cross(offset).dot(normal));
        if normal.length_squared() > 0.0 { shares / normal.length_squared() } else { DVec2::ZERO }
    }
}

/// The parts of a convex polygon below and above a value on an axis.
pub(in crate::legacy) fn split(corners: &[DVec3], axis: usize, at: f64) -> (Vec<DVec3>, Vec<DVec3>) {
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let (here, there) = (from[axis] - at, to[axis] - at);
        if here <= NOISE {
            below.push(from);
        }
        if here >= -NOISE {
            above.push(from);
        }
        if here.min(there) < -NOISE && here.max(there) > NOISE {
            let crossing = from.lerp(to, here / (here - there));
            below.push(crossing);
            above.push(crossing);
        }
    }
    (below, above)
}

/// An upright face, from its left end to its right seen from the front. Each end is its foot and its height.
pub(in crate::legacy) fn upright(
    (left, left_height): (DVec3, f64),
    (right, right_height): (DVec3, f64),
) -> Vec<DVec3> {
    vec![left + DVec3::Z * left_height, right + DVec3::Z * right_height, right, left]
}

pub(in crate::legacy) fn reversed(mut corners: Vec<DVec3>) -> Vec<DVec3> {
    corners.reverse();
    corners
}
