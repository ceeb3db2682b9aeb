//! Axis-aligned bounding boxes.

use glam::{Affine3A, Vec3, Vec4};

/// An axis-aligned box. The default is empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: Vec3::splat(1e30), high: Vec3::splat(-1e30) }
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        points
            .into_iter()
            .fold(Self::default(), |bounds, point| bounds.union(Self { low: point, high: point }))
    }
}

impl Bounds {
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    pub fn is_empty(self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    /// These bounds, or `other` if they are empty.
    pub fn or(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn centre(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    pub fn size(self) -> Vec3 {
        (self.high - self.low).max(Vec3::ZERO)
    }

    pub fn raised(self, by: f32) -> Self {
        Self { low: self.low + Vec3::Z * by, high: self.high + Vec3::Z * by }
    }

    pub fn corners(self) -> [Vec3; 8] {
        let pick =
            |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.low } else { self.high }[axis];
        std::array::from_fn(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }

    pub fn moved(self, by: Affine3A) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::around(by.transform_point3(self.centre()), by.matrix3.abs() * (self.size() / 2.0))
    }

    /// How far a point is outside; 0 within.
    pub fn distance_to(self, point: Vec3) -> f32 {
        (self.low - point).max(point - self.high).max(Vec3::ZERO).length()
    }

    /// The distance at which a ray enters it, if the ray starts outside.
    pub fn entry(self, from: Vec3, direction: Vec3) -> Option<f32> {
        let (one, other) = ((self.low - from) / direction, (self.high - from) / direction);
        let entry = one.min(other).max_element();
        (entry > 0.0 && entry <= one.max(other).min_element()).then_some(entry)
    }

    /// Whether any of it is on the positive side of a plane.
    pub fn reaches(self, plane: Vec4) -> bool {
        let corner = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), self.high, self.low);
        plane.dot(corner.extend(1.0)) >= 0.0
    }
}
