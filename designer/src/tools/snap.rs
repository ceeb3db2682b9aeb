//! Snaps the pointer to corners, edges, angles and the grid.

use glam::DVec2;
use hoistway_sim::building::{Object, tidy_point};
use hoistway_sim::geometry::polygon::nearest_on_segment;
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::floor_plan::FloorPlan;
use super::plan_underlay::Segment;
use crate::measure::Units;

const ANGLE_STEP: f64 = 15.0;
/// The places for furniture in one step of the grid.
const FURNITURE_STEPS: f64 = 10.0;

/// What a point snapped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapKind {
    End,
    Midpoint,
    Edge,
    Angle,
    Grid,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapped {
    pub at: DVec2,
    pub to: SnapKind,
}

#[derive(Clone, Copy)]
pub(super) struct Snapper<'a> {
    /// This floor and the one below.
    pub floor_plans: [&'a FloorPlan; 2],
    /// The lines of the plan under this floor.
    pub traced: &'a [Segment],
    /// The objects being dragged, which must not snap to themselves.
    pub except: &'a [Object],
    pub on: bool,
    /// Keeps to the axes through the anchor.
    pub axis_locked: bool,
    pub grid: f64,
    /// How near counts as touching, in metres.
    pub reach: f64,
}

impl Snapper<'_> {
    /// Snaps a point. With an anchor, the line from there also snaps to round angles and lengths.
    pub fn point(&self, raw: DVec2, anchor: Option<DVec2>) -> Snapped {
        let mut snapped = if self.on {
            let angle = || anchor.and_then(|anchor| self.round_angle(anchor, raw));
            let grid = Snapped { at: self.on_grid(raw), to: SnapKind::Grid };
            self.corner(raw).or_else(|| self.edge(raw)).or_else(angle).unwrap_or(grid)
        } else {
            Snapped { at: (raw * 1000.0).round() / 1000.0, to: SnapKind::Nothing }
        };
        if let Some(anchor) = anchor.filter(|_| self.axis_locked) {
            snapped =
                Snapped { at: anchor + (snapped.at - anchor) * main_axis(raw - anchor), to: SnapKind::Angle };
        }
        Snapped { at: tidy_point(snapped.at), ..snapped }
    }

    /// Snaps a dragged point to another corner, or else moves it by whole grid steps, which keeps its offset
    /// from the grid.
    pub fn dragged_point(&self, point: DVec2, drag: DVec2) -> Snapped {
        let stepped = Snapped { at: point + self.on_grid(drag), to: SnapKind::Nothing };
        let snapped = self.corner(point + drag).filter(|_| self.on).unwrap_or(stepped);
        let axes = if self.axis_locked { main_axis(drag) } else { DVec2::ONE };
        Snapped { at: tidy_point(point + (snapped.at - point) * axes), ..snapped }
    }

    /// Furniture keeps to a finer grid, and is not drawn to corners, since it fits itself to walls.
    pub fn for_furniture(self) -> Self {
        Self { grid: self.grid / FURNITURE_STEPS, reach: 0.0, ..self }
    }

    pub fn length(&self, length: f64) -> f64 {
        let step = if self.on { self.grid } else { 0.001 };
        (length / step).round() * step
    }

    fn on_grid(&self, point: DVec2) -> DVec2 {
        point.map(|coordinate| self.length(coordinate))
    }

    fn near(&self, raw: DVec2) -> impl Iterator<Item = Segment> + Clone {
        let is_near = move |from, to| nearest_on_segment(from, to, raw).distance(raw) <= self.reach;
        let edges = self.floor_plans.iter().flat_map(|floor_plan| &floor_plan.edges);
        let edges =
            edges.filter(move |edge| is_near(edge.from, edge.to) && !self.except.contains(&edge.object));
        edges
            .map(|edge| (edge.from, edge.to))
            .chain(self.traced.iter().copied().filter(move |&(from, to)| is_near(from, to)))
    }

    fn nearest(&self, raw: DVec2, points: impl Iterator<Item = DVec2>, to: SnapKind) -> Option<Snapped> {
        let within = points.filter(|point| point.distance(raw) <= self.reach);
        within.min_by(|a, b| a.distance(raw).total_cmp(&b.distance(raw))).map(|at| Snapped { at, to })
    }

    fn corner(&self, raw: DVec2) -> Option<Snapped> {
        let midpoints = self.near(raw).map(|(from, to)| from.midpoint(to));
        let ends = self.near(raw).flat_map(|(from, to)| [from, to]);
        self.nearest(raw, ends, SnapKind::End).or_else(|| self.nearest(raw, midpoints, SnapKind::Midpoint))
    }

    fn edge(&self, raw: DVec2) -> Option<Snapped> {
        let distance = |&(from, to): &Segment| nearest_on_segment(from, to, raw).distance(raw);
        let (from, to) = self.near(raw).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(Snapped { at: nearest_on_segment(from, to, self.on_grid(raw)), to: SnapKind::Edge })
    }

    fn round_angle(&self, anchor: DVec2, raw: DVec2) -> Option<Snapped> {
        let angle = Degrees((Degrees::of(raw - anchor).0 / ANGLE_STEP).round() * ANGLE_STEP);
        let (direction, line) = (angle.direction(), raw - anchor);
        // The tolerance shrinks near the anchor. Otherwise every point there would snap to an angle, and none
        // to the grid.
        let is_near = direction.perp_dot(line).abs() <= (self.reach / 2.0).min(line.length() * 0.02);
        let is_upright = angle.0 % 90.0 == 0.0 && direction.perp_dot(line).abs() <= self.reach;
        let at = anchor + direction * self.length(line.dot(direction));
        (is_near || is_upright).then_some(Snapped { at, to: SnapKind::Angle })
    }
}

fn main_axis(line: DVec2) -> DVec2 {
    if line.x.abs() >= line.y.abs() { DVec2::X } else { DVec2::Y }
}

/// The user's choice of grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub snaps: bool,
    /// An index into [`Grid::steps`], so that changing units keeps the grid about as fine.
    pub coarseness: usize,
}

impl Default for Grid {
    fn default() -> Self {
        Self { snaps: true, coarseness: 4 }
    }
}

impl Grid {
    pub fn steps(units: Units) -> [Metres; 7] {
        match units {
            Units::Metric => [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0].map(Metres),
            Units::Imperial => {
                [0.5, 1.0, 3.0, 6.0, 12.0, 24.0, 60.0].map(|inches| Metres(inches * FOOT / 12.0))
            }
        }
    }

    pub fn step(self, units: Units) -> Metres {
        Self::steps(units)[self.coarseness]
    }
}
