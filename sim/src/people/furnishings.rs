//! The furniture of a layout. People walk round it, but it takes no part in regions, zones or gates: they
//! would squeeze past it or push it aside, so it cuts nobody off and is no bottleneck.

use std::sync::OnceLock;

use glam::DVec2;

use super::space::{WalkableRegion, segments_cross};
use crate::geometry::polygon::{self, Region};

/// How far someone among furniture is from open floor, at the most, in metres.
const FURTHEST_STEP_OUT: f64 = 3.0;

#[derive(Debug, Default)]
pub(super) struct Furnishings {
    /// Grown by the clearance.
    pieces: Vec<Region>,
    /// What they leave of each region of the layout, largest first. Made when first needed.
    open_floor: Vec<OnceLock<Vec<WalkableRegion>>>,
}

impl Furnishings {
    pub fn new(pieces: Vec<Region>, regions: usize) -> Self {
        Self { pieces, open_floor: (0..regions).map(|_| OnceLock::new()).collect() }
    }

    pub fn cover(&self, point: DVec2) -> bool {
        self.pieces.iter().any(|piece| piece.contains(point))
    }

    /// The way between two points of the region with this index: round the furniture if there is one.
    pub fn path(
        &self,
        (index, region): (usize, &WalkableRegion),
        from: DVec2,
        to: DVec2,
    ) -> Option<Vec<DVec2>> {
        let direct = region.path(from, to)?;
        let mut sides = self.pieces.iter().flat_map(|piece| polygon::edges(&piece.outline));
        if !sides.any(|side| direct.windows(2).any(|leg| segments_cross(side, (leg[0], leg[1])))) {
            return Some(direct);
        }
        let open_floor = self.open_floor[index].get_or_init(|| {
            let mut parts = polygon::difference(std::slice::from_ref(&region.region), &self.pieces);
            parts.sort_by(|one, other| other.area().total_cmp(&one.area()));
            parts.into_iter().map(WalkableRegion::new).collect()
        });
        let round = open_floor.iter().find_map(|open| {
            let mut path = open.path(step_out(region, open, from)?, step_out(region, open, to)?)?;
            path.insert(0, from);
            path.push(to);
            path.dedup();
            Some(path)
        });
        Some(round.unwrap_or(direct))
    }
}

/// The point itself if it is on this open floor, or else the nearest that is and that no wall hides.
fn step_out(region: &WalkableRegion, open: &WalkableRegion, point: DVec2) -> Option<DVec2> {
    if open.contains(point) {
        return Some(point);
    }
    let sides = open.region.rings().flat_map(|ring| polygon::edges(ring));
    let just_inside = |(from, to): (DVec2, DVec2)| {
        polygon::nearest_on_segment(from.move_towards(to, 0.02), to.move_towards(from, 0.02), point)
            + (to - from).normalize_or_zero().perp() * 0.01
    };
    let mut near: Vec<_> =
        sides.map(just_inside).filter(|at| at.distance(point) <= FURTHEST_STEP_OUT).collect();
    near.sort_by(|one, other| one.distance(point).total_cmp(&other.distance(point)));
    near.into_iter().find(|&at| open.contains(at) && region.has_line_of_sight(point, at))
}
