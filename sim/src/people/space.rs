//! One connected piece of walkable floor, and short paths across it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::polygon::{self, Region};

/// Long edges are split to about this, since a search over slivers picks poor corridors.
const LONGEST_EDGE: f64 = 4.0;

/// A polygon with holes, in which anyone can reach any point.
#[derive(Debug)]
pub(super) struct WalkableRegion {
    pub region: Region,
    pub low: DVec2,
    pub high: DVec2,
    /// Made when first needed: most spaces are never walked.
    triangles: OnceLock<Vec<Triangle>>,
}

#[derive(Debug)]
struct Triangle {
    /// Anticlockwise.
    corners: [DVec2; 3],
    /// Across the edge that starts at each corner.
    neighbours: [Option<usize>; 3],
}

impl Triangle {
    fn edge(&self, index: usize) -> (DVec2, DVec2) {
        (self.corners[index], self.corners[(index + 1) % 3])
    }

    /// Negative outside.
    fn depth_of(&self, point: DVec2) -> f64 {
        let depth = |(from, to): (DVec2, DVec2)| (to - from).perp_dot(point - from) / from.distance(to);
        (0..3).map(|index| depth(self.edge(index))).fold(f64::INFINITY, f64::min)
    }
}

/// Whether two segments cross.
pub(super) fn segments_cross((a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)) -> bool {
    let parts = |from: DVec2, to: DVec2, p: DVec2, q: DVec2| {
        ((to - from).perp_dot(p - from) > 0.0) != ((to - from).perp_dot(q - from) > 0.0)
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// A search key that orders costs, which are never negative.
pub(super) fn cheapest_first(cost: f64) -> Reverse<u64> {
    Reverse(cost.to_bits())
}

impl WalkableRegion {
    pub fn new(region: Region) -> Self {
        let (low, high) = polygon::bounds(region.outline.iter().copied()).unwrap_or_default();
        Self { region, low, high, triangles: OnceLock::new() }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all() && self.region.contains(point)
    }

    /// Whether the straight line between two of its points stays inside.
    pub fn has_line_of_sight(&self, from: DVec2, to: DVec2) -> bool {
        !self
            .region
            .rings()
            .flat_map(|ring| polygon::edges(ring))
            .any(|side| segments_cross(side, (from, to)))
    }

    /// The corners of a taut path between two of its points, both included.
    pub fn path(&self, from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
        if self.has_line_of_sight(from, to) {
            return Some(vec![from, to]);
        }
        let triangles = self.triangles.get_or_init(|| triangulate(&self.region));
        Some(pull_taut(from, &corridor(triangles, from, to)?, to))
    }
}

fn triangulate(region: &Region) -> Vec<Triangle> {
    let (mut points, mut edges) = (Vec::new(), Vec::new());
    for ring in region.rings() {
        let first = points.len();
        for (from, to) in polygon::edges(ring) {
            let parts = (from.distance(to) / LONGEST_EDGE).ceil().clamp(1.0, 32.0) as u32;
            let along = (0..parts).map(|part| from.lerp(to, f64::from(part) / f64::from(parts)));
            points.extend(along.map(|at| spade::mitigate_underflow(Point2::new(at.x, at.y))));
        }
        let next = |index: usize| if index + 1 == points.len() { first } else { index + 1 };
        edges.extend((first..points.len()).map(|index| [index, next(index)]));
    }
    let Ok(mesh) = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, edges, |_| {})
    else {
        return Vec::new();
    };
    // Crossing the boundary swaps inside for outside.
    let mut inside = vec![None; mesh.num_all_faces()];
    let mut front: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, came_from_inside)) = front.pop() {
        if let Some(face) = edge.face().as_inner().filter(|face| inside[face.index()].is_none()) {
            let here = came_from_inside != edge.is_constraint_edge();
            inside[face.index()] = Some(here);
            front.extend(face.adjacent_edges().map(|edge| (edge.rev(), here)));
        }
    }
    let faces: Vec<_> = mesh.inner_faces().filter(|face| inside[face.index()] == Some(true)).collect();
    let mut numbers = vec![None; inside.len()];
    for (number, face) in faces.iter().enumerate() {
        numbers[face.index()] = Some(number);
    }
    let triangles = faces.iter().map(|face| face.adjacent_edges()).map(|edges| Triangle {
        corners: edges.map(|edge| edge.from().position()).map(|at| DVec2::new(at.x, at.y)),
        neighbours: edges.map(|edge| numbers[edge.rev().face().index()]),
    });
    triangles.collect()
}

/// The edges to cross on the way, each as (left, right), found by A*.
fn corridor(triangles: &[Triangle], from: DVec2, to: DVec2) -> Option<Vec<(DVec2, DVec2)>> {
    let holding = |point| {
        let depths = triangles.iter().map(|triangle| triangle.depth_of(point)).enumerate();
        depths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    };
    let (start, goal) = (holding(from)?, holding(to)?);
    let mut entered = vec![(f64::INFINITY, from, None); triangles.len()];
    let mut done = vec![false; triangles.len()];
    entered[start].0 = 0.0;
    let mut open = BinaryHeap::from([(cheapest_first(0.0), start)]);
    while let Some((_, index)) = open.pop() {
        if index == goal {
            let steps =
                std::iter::successors(entered[goal].2, |&(before, _): &(usize, usize)| entered[before].2);
            let mut gates: Vec<_> = steps
                .map(|(before, edge)| triangles[before].edge(edge))
                .map(|(right, left)| (left, right))
                .collect();
            gates.reverse();
            return Some(gates);
        }
        if std::mem::replace(&mut done[index], true) {
            continue;
        }
        let (cost, at, _) = entered[index];
        for (edge, next) in triangles[index].neighbours.iter().enumerate() {
            let Some(next) = next.filter(|&next| !done[next]) else { continue };
            let crossing = best_crossing(at, triangles[index].edge(edge), to);
            let cost = cost + at.distance(crossing);
            let (known, known_at, _) = entered[next];
            let estimate = cost + crossing.distance(to);
            if estimate < known + known_at.distance(to) {
                entered[next] = (cost, crossing, Some((index, edge)));
                open.push((cheapest_first(estimate), next));
            }
        }
    }
    None
}

/// The point of an edge that makes the shortest way from one point to another.
fn best_crossing(from: DVec2, (a, b): (DVec2, DVec2), to: DVec2) -> DVec2 {
    let along = b - a;
    let (near, far) = (along.perp_dot(from - a).abs(), along.perp_dot(to - a).abs());
    let aim = from.lerp(to, near / (near + far).max(1e-12));
    polygon::nearest_on_segment(a, b, aim)
}

/// The funnel algorithm: the shortest line through a row of gates.
fn pull_taut(from: DVec2, gates: &[(DVec2, DVec2)], to: DVec2) -> Vec<DVec2> {
    let mut path = vec![from];
    let mut apex = from;
    let (mut left, mut right) = ((from, 0), (from, 0));
    let mut index = 0;
    while index <= gates.len() {
        let gate = gates.get(index).copied().unwrap_or((to, to));
        let turn = |a: DVec2, b: DVec2| (a - apex).perp_dot(b - apex);
        let mut corner = None;
        if turn(right.0, gate.1) >= 0.0 {
            if right.0 == apex || turn(left.0, gate.1) <= 0.0 {
                right = (gate.1, index);
            } else {
                corner = Some(left);
            }
        }
        if corner.is_none() && turn(left.0, gate.0) <= 0.0 {
            if left.0 == apex || turn(right.0, gate.0) >= 0.0 {
                left = (gate.0, index);
            } else {
                corner = Some(right);
            }
        }
        if let Some(corner) = corner {
            (apex, index, left, right) = (corner.0, corner.1, corner, corner);
            path.push(apex);
        }
        index += 1;
    }
    path.push(to);
    path.dedup();
    path
}
