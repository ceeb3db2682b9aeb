//! Flat outlines taken from meshes.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Frame, rectangle};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::units::Degrees;

use super::geometry::{Facet, Mesh};

/// Closes the cracks between facets that meet without sharing corners.
const OVERLAP: f64 = 5e-5;

/// To the millimetre.
pub(super) fn round(length: f64) -> f64 {
    (length * 1e3).round() / 1e3 + 0.0
}

pub(super) fn round_point(point: DVec2) -> DVec2 {
    point.map(round)
}

/// What some facets cover once they are flattened.
pub(super) fn cover<'a>(
    facets: impl IntoIterator<Item = &'a Facet>,
    flatten: impl Fn(DVec3) -> DVec2,
) -> Vec<Region> {
    let flat =
        facets.into_iter().map(|facet| facet.corners.iter().copied().map(&flatten).collect::<Vec<_>>());
    let regions = flat.filter(|ring| polygon::area(ring) > 1e-7).map(|ring| grown(&ring, OVERLAP));
    simplified(polygon::union(&regions.collect::<Vec<_>>()))
}

/// What a mesh covers, seen from above.
pub(super) fn footprint(mesh: &Mesh) -> Vec<Region> {
    cover(&mesh.facets, DVec3::truncate)
}

pub(super) fn area(regions: &[Region]) -> f64 {
    regions.iter().map(Region::area).sum()
}

/// A polygon with each side moved out.
pub(super) fn grown(ring: &[DVec2], by: f64) -> Region {
    Region { outline: polygon::grown(&Region::of(ring).outline, by), holes: Vec::new() }
}

/// Without slivers, and without corners that are in line with their neighbours.
pub(super) fn simplified(mut regions: Vec<Region>) -> Vec<Region> {
    let is_sliver = |ring: &[DVec2]| {
        let perimeter: f64 = polygon::edges(ring).map(|(from, to)| from.distance(to)).sum();
        polygon::area(ring) <= perimeter * 2e-4
    };
    for region in &mut regions {
        std::iter::once(&mut region.outline).chain(&mut region.holes).for_each(drop_straight_corners);
        region.holes.retain(|hole| !is_sliver(hole));
    }
    regions.retain(|region| !is_sliver(&region.outline));
    regions
}

fn drop_straight_corners(ring: &mut Vec<DVec2>) {
    let is_straight = |before: DVec2, at: DVec2, after: DVec2| {
        (after - before).perp_dot(at - before).abs() <= 4e-4 * at.distance(before).max(at.distance(after))
    };
    // The second pass begins elsewhere, and so tries the corners where the first began.
    for _ in 0..2 {
        let mut kept = Vec::<DVec2>::with_capacity(ring.len());
        for &corner in ring.iter() {
            while matches!(kept[..], [.., before, at] if is_straight(before, at, corner)) {
                kept.pop();
            }
            kept.push(corner);
        }
        let half = kept.len() / 2;
        kept.rotate_left(half);
        *ring = kept;
    }
}

/// Rounded, and beginning at its lowest corner, so that like rings are equal.
pub(super) fn tidy_ring(ring: &[DVec2]) -> Vec<DVec2> {
    let mut ring: Vec<_> = ring.iter().copied().map(round_point).collect();
    let order =
        |&a: &usize, &b: &usize| ring[a].x.total_cmp(&ring[b].x).then(ring[a].y.total_cmp(&ring[b].y));
    let first = (0..ring.len()).min_by(order).unwrap_or(0);
    ring.rotate_left(first);
    ring.dedup();
    ring
}

/// The convex polygon round some points, anticlockwise.
pub(super) fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain = Vec::<DVec2>::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 1e-9) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}

/// A rectangle that may be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rectangle {
    pub centre: DVec2,
    /// The unit vector of its own X.
    pub along: DVec2,
    pub size: DVec2,
}

impl Rectangle {
    /// The smallest that holds some points and lies along this direction.
    pub fn around(points: impl IntoIterator<Item = DVec2>, along: DVec2) -> Self {
        let turned = points.into_iter().map(|at| DVec2::new(at.dot(along), along.perp_dot(at)));
        let (low, high) = polygon::bounds(turned).unwrap_or_default();
        Self { centre: along.rotate(low.midpoint(high)), along, size: high - low }
    }

    /// Around a ring, square to its longest side, and turned as little as that allows.
    pub fn around_ring(ring: &[DVec2]) -> Self {
        let runs = polygon::edges(ring).map(|(from, to)| to - from);
        let longest = runs.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(DVec2::X);
        let angle = (Degrees::of(longest).0 + 45.0).rem_euclid(90.0) - 45.0;
        Self::around(ring.iter().copied(), Degrees((angle * 100.0).round() / 100.0).direction())
    }

    /// Around a mesh, and along the upright faces that have the most area.
    pub fn around_mesh(mesh: &Mesh) -> Self {
        let mut by_degree = [(0.0, 0.0, DVec2::X); 180];
        for facet in &mesh.facets {
            let facing = polygon::area_vector(&facet.corners);
            let (area, along) = (facing.length(), facing.truncate().perp().normalize_or(DVec2::X));
            if facing.z.abs() < 0.05 * area {
                let (sum, largest, best) =
                    &mut by_degree[Degrees::of(along).0.round().rem_euclid(180.0) as usize % 180];
                *sum += area;
                if area > *largest {
                    (*largest, *best) = (area, along);
                }
            }
        }
        let along = by_degree.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::X, |best| best.2);
        let is_backwards = along.x < -1e-6 || along.x <= 1e-6 && along.y < 0.0;
        Self::around(mesh.corners().map(DVec3::truncate), if is_backwards { -along } else { along })
    }

    pub fn frame(self) -> Frame {
        Frame { origin: self.centre, rotation: Degrees::of(self.along).tidy() }
    }

    pub fn corners(self) -> Vec<DVec2> {
        let local = rectangle(-self.size / 2.0, self.size / 2.0);
        local.into_iter().map(|at| self.centre + self.along.rotate(at)).collect()
    }

    /// The middles of its two ends.
    pub fn ends(self) -> [DVec2; 2] {
        [-0.5, 0.5].map(|half| round_point(self.centre + self.along * self.size.x * half))
    }

    pub fn contains(self, point: DVec2, margin: f64) -> bool {
        let offset = point - self.centre;
        DVec2::new(offset.dot(self.along), self.along.perp_dot(offset))
            .abs()
            .cmple(self.size / 2.0 + margin)
            .all()
    }
}
