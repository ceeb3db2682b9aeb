//! Meshes a wall: its elevation, less its openings, given a thickness.

use glam::{DVec2, DVec3};

use super::builder::MeshBuilder;
use super::context::Context;
use super::junctions::SideEnd;
use super::polygon::{self, Region};
use crate::building::{Curve, Face, Opening, Wall, rectangle};
use crate::units::Metres;

/// How close to the edge of a wall a point counts as on it. Clipping moves points a little.
const ON_EDGE: f64 = 1e-4;
const LEFT: f64 = 1.0;
const RIGHT: f64 = -1.0;

/// A wall as it stands on one floor. A point of its elevation is (distance from its start, height),
/// and a `side` is 1 for its left face or −1 for its right.
pub(super) struct WallGeometry<'a> {
    pub wall: &'a Wall,
    pub context: &'a Context,
    pub length: f64,
    pub line: Curve,
    /// The distances from the start at which the facets of a curved wall meet.
    joints: Vec<f64>,
    /// The unit vectors along the wall at its start and at its end.
    directions: [DVec2; 2],
}

impl<'a> WallGeometry<'a> {
    pub fn new(wall: &'a Wall, context: &'a Context) -> Self {
        let (line, length) = (wall.centre_line(), wall.length());
        let joints = line.facet_joints().map(|along| along.0).collect();
        let directions = [Metres::ZERO, length].map(|along| line.direction_at(along));
        Self { wall, context, length: length.0, line, joints, directions }
    }

    /// The point in plan this far along the centre line and this far to its left.
    pub fn point(&self, along: f64, left: f64) -> DVec2 {
        if self.line.is_straight() {
            return self.wall.start + self.directions[0] * along + self.directions[0].perp() * left;
        }
        self.line.point_at(Metres(along)) + self.line.direction_at(Metres(along)).perp() * left
    }

    /// Two distances along the wall, with the joints of its facets between them.
    pub fn stations(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = f64> + Clone {
        std::iter::once(from).chain(self.joints_between(from, to)).chain([to])
    }

    /// The heights of its foot and head this far along.
    pub fn heights(&self, along: f64) -> (f64, f64) {
        let share = along / self.length.max(1e-9);
        let foot = self.context.bottom + self.wall.bottom_rise.0 * share;
        let head = self.context.top + self.wall.top_rise.0 * share;
        (foot.min(head), foot.max(head))
    }

    /// Each opening that is there, with its index and its lower and upper corners in elevation.
    pub fn openings(&self) -> impl Iterator<Item = (usize, &'a Opening, DVec2, DVec2)> + Clone {
        self.context.openings.iter().filter_map(|&(index, floor)| {
            let opening = self.wall.openings.get(index)?;
            let size = DVec2::new(opening.width.0, opening.height.0);
            let low = DVec2::new(opening.at.0 - size.x / 2.0, floor + opening.sill.0);
            size.cmpgt(DVec2::ZERO).all().then_some((index, opening, low, low + size))
        })
    }

    /// What a stretch of it covers in plan, anticlockwise, with its ends fitted to its neighbours.
    pub fn footprint(&self, from: f64, to: f64) -> Vec<DVec2> {
        let side = |side: f64| {
            let stations = self.stations(self.along_side(from, side), self.along_side(to, side));
            stations.map(move |along| self.on_side(along, side))
        };
        let far_end = side(RIGHT).chain(self.end_corners(to));
        far_end.chain(side(LEFT).rev()).chain(self.end_corners(from).rev()).collect()
    }

    fn joints_between(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = f64> + Clone {
        self.joints.iter().copied().filter(move |&joint| from + ON_EDGE < joint && joint < to - ON_EDGE)
    }

    /// 0 at the wall's start and 1 at its end.
    fn end_at(&self, along: f64) -> Option<usize> {
        [along < ON_EDGE, along > self.length - ON_EDGE].into_iter().position(|is_there| is_there)
    }

    fn joined_end_at(&self, along: f64) -> Option<usize> {
        self.end_at(along).filter(|&end| self.context.ends[end].joined)
    }

    fn side_end(&self, end: usize, side: f64) -> SideEnd {
        if side == LEFT { self.context.ends[end].left } else { self.context.ends[end].right }
    }

    /// A point measured from one end of the centre line: forwards, and to the left.
    fn near_end(&self, end: usize, offset: DVec2) -> DVec2 {
        [self.wall.start, self.wall.end][end] + self.directions[end].rotate(offset)
    }

    /// Where a side begins and ends, as distances along the wall.
    fn side_extent(&self, side: f64) -> [f64; 2] {
        [-self.side_end(0, side).run_on, self.length + self.side_end(1, side).run_on]
    }

    /// Stretches or shortens a distance along the centre line to suit a side's mitres.
    fn along_side(&self, along: f64, side: f64) -> f64 {
        let extent = self.side_extent(side);
        self.end_at(along).map_or(along.max(extent[0]).min(extent[1]), |end| extent[end])
    }

    /// The point in plan on a side, for a distance from [`along_side`](Self::along_side).
    fn on_side(&self, along: f64, side: f64) -> DVec2 {
        let left = side * self.wall.thickness.0 / 2.0;
        if self.line.is_straight() {
            return self.point(along, left);
        }
        let [first, last] = self.side_extent(side);
        let corner = |at: f64| match at {
            _ if at == first => self.near_end(0, DVec2::new(first, left)),
            _ if at == last => self.near_end(1, DVec2::new(last - self.length, left)),
            _ => self.point(at, left),
        };
        let before = self.joints_between(first, last).rfind(|&joint| joint <= along).unwrap_or(first);
        let after = self.joints_between(first, last).find(|&joint| joint > along).unwrap_or(last);
        corner(before).lerp(corner(after), (along - before) / (after - before).max(1e-9))
    }

    fn on_face(&self, along: f64, side: f64) -> DVec2 {
        self.on_side(self.along_side(along, side), side)
    }

    /// At a joined end, the corners between the right side and the left.
    fn end_corners(&self, along: f64) -> impl DoubleEndedIterator<Item = DVec2> {
        let corners = self.joined_end_at(along).map(|end| {
            let [right, left] =
                [RIGHT, LEFT].map(|side| self.side_end(end, side).via.map(|via| self.near_end(end, via)));
            let middle = self.near_end(end, DVec2::ZERO);
            let before = right.unwrap_or_else(|| self.on_face(along, RIGHT));
            let after = left.unwrap_or_else(|| self.on_face(along, LEFT));
            let is_corner = polygon::nearest_on_segment(before, after, middle).distance(middle) > 1e-5;
            [right, is_corner.then_some(middle), left]
        });
        corners.into_iter().flatten().flatten()
    }

    /// The quadrilateral through the wall's thickness along one edge of its elevation.
    fn across(&self, from: DVec2, to: DVec2) -> [DVec3; 4] {
        [(from, RIGHT), (from, LEFT), (to, LEFT), (to, RIGHT)]
            .map(|(at, side)| self.on_face(at.x, side).extend(at.y))
    }
}

pub(super) fn mesh(builder: &mut MeshBuilder, geometry: &WallGeometry) {
    let (wall, length) = (geometry.wall, geometry.length);
    if length < ON_EDGE || wall.faces.0.is_empty() {
        return;
    }
    let (start, end) = (geometry.heights(0.0), geometry.heights(length));
    let elevation = [(0.0, start.0), (length, end.0), (length, end.1), (0.0, start.1)].map(DVec2::from);
    let holes: Vec<_> =
        geometry.openings().map(|(_, _, low, high)| Region::of(&rectangle(low, high))).collect();
    let mut regions = vec![Region { outline: elevation.to_vec(), holes: Vec::new() }];
    if !holes.is_empty() {
        regions = polygon::difference(&regions, &holes);
    }
    for (face, side) in [(Face::Left, LEFT), (Face::Right, RIGHT)] {
        long_face(builder, geometry, (face, side), elevation, &regions);
    }
    if wall.thickness.0 <= 0.0 {
        return;
    }

    let boundary =
        [Face::Bottom, Face::End, Face::Top, Face::Start].into_iter().zip(polygon::edges(&elevation));
    for (from, to) in regions.iter().flat_map(Region::rings).flat_map(|ring| polygon::edges(ring)) {
        let lies_on = |(a, b)| {
            [from, to].into_iter().all(|at| polygon::nearest_on_segment(a, b, at).distance(at) < ON_EDGE)
        };
        let (face, whole) =
            boundary.clone().find(|(_, edge)| lies_on(*edge)).unwrap_or((Face::Reveal, (from, to)));
        let whole = geometry.across(whole.0, whole.1);
        let is_joined = [from, to].iter().any(|at| geometry.joined_end_at(at.x).is_some());
        if !is_joined && geometry.joints.is_empty() {
            builder.part_of(&wall.faces, face, &whole, &geometry.across(from, to));
        } else if (from.x - to.x).abs() < ON_EDGE {
            upright_edge(builder, geometry, face, &whole, (from, to));
        } else {
            lying_edge(builder, geometry, face, &whole, (from, to));
        }
    }
}

/// The left or right face. `regions` are what the openings leave of the elevation.
fn long_face(
    builder: &mut MeshBuilder,
    geometry: &WallGeometry,
    (face, side): (Face, f64),
    elevation: [DVec2; 4],
    regions: &[Region],
) {
    let faces = &geometry.wall.faces;
    let Some(finish) = faces.get(face) else { return };
    let mitred = |at: DVec2| at.with_x(geometry.along_side(at.x, side));
    let place = |at: DVec2| geometry.on_side(at.x, side).extend(at.y);
    let regions: Vec<_> = regions.iter().map(|region| region.map(mitred)).collect();
    let whole = elevation.map(mitred);
    if geometry.joints.is_empty() {
        let mut whole = whole.map(place);
        if side == LEFT {
            whole.reverse();
        }
        return builder.regions(faces, face, &whole, &regions, place);
    }
    let (low, high) = polygon::bounds(whole).unwrap_or_default();
    let stations: Vec<_> = geometry.stations(low.x, high.x).collect();
    let vertex = |at: DVec2| (place(at), geometry.line.direction_at(Metres(at.x)).perp() * side);
    for ends in stations.windows(2) {
        let strip = rectangle(DVec2::new(ends[0], low.y - 1.0), DVec2::new(ends[1], high.y + 1.0));
        for facet in polygon::intersection(&regions, &[Region::of(&strip)]) {
            builder.curved_facet((finish, face), &whole, &facet, side == LEFT, vertex);
        }
    }
}

/// An end of the wall or a jamb, between two points of the elevation that are one above the other.
fn upright_edge(
    builder: &mut MeshBuilder,
    geometry: &WallGeometry,
    face: Face,
    whole: &[DVec3],
    (from, to): (DVec2, DVec2),
) {
    let (wall, joined) = (geometry.wall, geometry.joined_end_at(from.x));
    let mut corners = vec![geometry.on_face(from.x, RIGHT)];
    corners.extend(geometry.end_corners(from.x).chain([geometry.on_face(from.x, LEFT)]));
    let is_bevelled = |side| joined.is_some_and(|end| geometry.side_end(end, side).via.is_some());
    for (index, pair) in corners.windows(2).enumerate() {
        let quad = [(pair[0], from), (pair[1], from), (pair[1], to), (pair[0], to)]
            .map(|(corner, at)| corner.extend(at.y));
        let finish = if index == 0 && is_bevelled(RIGHT) {
            wall.faces.get(Face::Right)
        } else if index + 2 == corners.len() && is_bevelled(LEFT) {
            wall.faces.get(Face::Left)
        } else {
            // Glass would show the faces inside a corner.
            wall.faces.get(face).filter(|_| joined.is_none() || wall.mullions.is_none())
        };
        if let Some(finish) = finish {
            builder.textured(finish, face, whole, &quad, &[]);
        }
    }
}

/// The top, the underside, a sill or a lintel. It faces up when it runs towards the wall's start.
fn lying_edge(
    builder: &mut MeshBuilder,
    geometry: &WallGeometry,
    face: Face,
    whole: &[DVec3],
    (from, to): (DVec2, DVec2),
) {
    let (first, last) = if from.x < to.x { (from, to) } else { (to, from) };
    // A slope along a curve is not flat, so it is made facet by facet.
    let stations: Vec<_> = match (first.y - last.y).abs() < ON_EDGE {
        true => vec![first.x, last.x],
        false => geometry.stations(first.x, last.x).collect(),
    };
    for ends in stations.windows(2) {
        let height = |corner: DVec2| {
            let along = geometry.line.locate(corner).0.0.max(ends[0]).min(ends[1]);
            first.y + (last.y - first.y) * (along - first.x) / (last.x - first.x)
        };
        let mut corners: Vec<_> =
            geometry.footprint(ends[0], ends[1]).into_iter().map(|at| at.extend(height(at))).collect();
        if from.x < to.x {
            corners.reverse();
        }
        builder.part_of(&geometry.wall.faces, face, whole, &corners);
    }
}
