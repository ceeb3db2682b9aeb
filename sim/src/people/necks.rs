//! Finds where a walkable region narrows: its doors, and the mouths of its corridors.

use glam::DVec2;

use super::layout::{CLEARANCE, Layout};
use super::space::segments_cross;
use crate::box_tree::{Box3, BoxTree};
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// A gap that is any wider holds nobody up.
const WIDEST: f64 = 4.2;
/// A neck reaches this far into what bounds it, so that a taut path round its corner crosses it.
const OVERLAP: f64 = 0.03;

/// A line across a narrow place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neck {
    pub ends: (DVec2, DVec2),
    /// From wall to wall.
    pub width: Metres,
    /// Its index among the layout's doors, if it is one.
    pub door: Option<usize>,
}

impl Neck {
    pub fn middle(&self) -> DVec2 {
        self.ends.0.midpoint(self.ends.1)
    }

    pub fn direction(&self) -> DVec2 {
        (self.ends.1 - self.ends.0).normalize_or(DVec2::X)
    }

    /// Whether the two are one narrow place, such as the two faces of a doorway.
    fn repeats(&self, other: &Self) -> bool {
        let offset = self.middle() - other.middle();
        let is_ahead = self.direction().dot(other.direction()).abs() > 0.95
            && offset.dot(other.direction()).abs() < other.width.0 / 2.0
            && offset.perp_dot(other.direction()).abs() < if other.door.is_some() { 1.0 } else { 2.0 };
        let nearest = polygon::nearest_on_segment(other.ends.0, other.ends.1, self.middle());
        is_ahead || nearest.distance(self.middle()) < 0.6 || segments_cross(self.ends, other.ends)
    }
}

pub(super) fn box_round(one: DVec2, other: DVec2, margin: f64) -> Box3 {
    ((one.min(other) - margin).extend(0.0), (one.max(other) + margin).extend(0.0))
}

/// The doors first, and then the other necks from the narrowest up.
pub(super) fn necks(layout: &Layout) -> Vec<Neck> {
    let doors = layout.doors.iter().enumerate().map(|(index, door)| {
        let half = door.step.normalize_or(DVec2::X).perp() * (door.width.0 / 2.0 + OVERLAP);
        Neck { ends: (door.at - half, door.at + half), width: door.width, door: Some(index) }
    });
    let mut gaps: Vec<_> = layout.regions.iter().flat_map(|it| gaps_of(&it.region, layout)).collect();
    gaps.sort_by(|a, b| a.width.0.total_cmp(&b.width.0));
    let all: Vec<_> = doors.chain(gaps).collect();
    let near = BoxTree::new(all.iter().map(|neck| box_round(neck.ends.0, neck.ends.1, 0.0)).zip(0..));
    let mut kept = vec![false; all.len()];
    for (index, neck) in all.iter().enumerate() {
        let mut others = near.meeting(box_round(neck.ends.0, neck.ends.1, 2.0));
        kept[index] =
            neck.door.is_some() || !others.any(|&other: &usize| kept[other] && neck.repeats(&all[other]));
    }
    all.into_iter().zip(kept).filter_map(|(neck, kept)| kept.then_some(neck)).collect()
}

/// From each corner that juts into a region, the shortest line to its other side.
fn gaps_of(region: &Region, layout: &Layout) -> Vec<Neck> {
    let sides = region.rings().flat_map(|ring| polygon::edges(ring));
    let sides = BoxTree::new(sides.map(|(from, to)| (box_round(from, to, 0.0), (from, to))));
    let mut gaps = Vec::new();
    for ring in region.rings() {
        for ((before, corner), (_, after)) in polygon::edges(ring).zip(polygon::edges(ring).cycle().skip(1)) {
            let (back, on) = ((before - corner).normalize_or_zero(), (after - corner).normalize_or_zero());
            // A stair's own landing turns corners that are no narrower than its flights.
            if back.perp_dot(on) < 1e-3 || layout.stairwells.iter().any(|it| polygon::contains(it, corner)) {
                continue;
            }
            let near: Vec<_> = sides.meeting(box_round(corner, corner, WIDEST)).collect();
            let across =
                near.iter().map(|&&(from, to)| polygon::nearest_on_segment(from, to, corner) - corner);
            let faced = across.filter(|step| {
                let length = step.length();
                (1e-3..WIDEST).contains(&length) && step.dot(back).max(step.dot(on)) < 0.02 * length
            });
            let Some(step) = faced.min_by(|a, b| a.length().total_cmp(&b.length())) else { continue };
            let inside = (corner + step * 0.01, corner + step * 0.99);
            if near.iter().any(|&&side| segments_cross(side, inside)) {
                continue;
            }
            let overlap = step.normalize() * OVERLAP;
            let ends = (corner - overlap, corner + step + overlap);
            // People keep clear of a wall, but not of a slab's edge.
            let walls = [ends.0, ends.1].into_iter().filter(|&end| layout.has_ground_at(end)).count();
            let width = Metres(step.length() + CLEARANCE * walls as f64).tidy();
            gaps.push(Neck { ends, width, door: None });
        }
    }
    gaps
}
