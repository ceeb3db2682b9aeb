//! Takes a mesh apart into the convex polygons that a script can draw.
//!
//! Points here are in feet, rounded to a thousandth, on our axes.

use glam::{DMat2, DVec2, DVec3};
use hoistway_sim::building::{Face, Finish, Frame, Look};
use hoistway_sim::geometry::{Surface, polygon};
use hoistway_sim::units::FOOT;

use crate::legacy::facing_axis;

/// Coordinates of one polygon that are this close are meant to be the same.
const NOISE: f64 = 0.0015;
/// Bounds the search for a polygon's own corners.
const MOST_KEPT_CORNERS: usize = 64;

/// A flat convex polygon, anticlockwise from the front.
#[derive(Clone, Debug)]
pub(super) struct Facet {
    pub corners: Vec<DVec3>,
    pub normal: DVec3,
    pub look: Look,
    pub face: Face,
    /// How its image is laid, unless only the texture coordinates say.
    pub finish: Option<Finish>,
    pub image: ImagePlane,
}

/// The texture coordinates at any point of a plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct ImagePlane {
    point: DVec3,
    uv: DVec2,
    gradients: [DVec3; 2],
}

impl ImagePlane {
    fn through([(a, uv), (b, uv_b), (c, uv_c)]: [(DVec3, DVec2); 3]) -> Self {
        let (ab, ac) = (b - a, c - a);
        let inverse = DMat2::from_cols_array(&[ab.dot(ab), ab.dot(ac), ab.dot(ac), ac.dot(ac)]).inverse();
        let gradient = |axis: usize| {
            let shares = inverse * DVec2::new(uv_b[axis] - uv[axis], uv_c[axis] - uv[axis]);
            Some(ab * shares.x + ac * shares.y).filter(|gradient| gradient.is_finite()).unwrap_or_default()
        };
        Self { point: a, uv, gradients: [gradient(0), gradient(1)] }
    }

    pub fn at(&self, point: DVec3) -> DVec2 {
        self.uv + DVec2::from(self.gradients.map(|gradient| gradient.dot(point - self.point)))
    }
}

impl Facet {
    pub fn bounds(&self) -> (DVec3, DVec3) {
        bounds(self.corners.iter().copied())
    }

    pub fn is_flat(&self) -> bool {
        self.corners.iter().all(|corner| self.normal.dot(*corner - self.corners[0]).abs() < 10.0 * NOISE)
    }

    pub fn is_level(&self) -> bool {
        self.corners.iter().all(|corner| corner.z == self.corners[0].z)
    }

    /// Whether it has four corners and two upright sides.
    pub fn is_wall(&self) -> bool {
        let has_twin = |at: &DVec3| self.corners.iter().any(|it| it != at && it.truncate() == at.truncate());
        self.corners.len() == 4 && self.corners.iter().all(has_twin)
    }

    /// The same level face over a convex outline in metres, as before it was cut.
    pub fn over(&self, outline: &[DVec2]) -> Self {
        let mut rings = [outline.iter().map(|at| rounded((*at / FOOT).extend(0.0)).truncate()).collect()];
        snap_together(&mut rings);
        let [ring] = rings.map(without_straight_corners);
        Self { corners: Plane::facing(self.normal, self.corners[0]).unproject_ring(ring), ..self.clone() }
    }

    /// For a rectangle square to the axes: the axis that it faces along, and whether forwards.
    pub fn square_facing(&self) -> Option<(usize, bool)> {
        let ((low, high), axis) = (self.bounds(), self.normal.abs().max_position());
        let is_corner = |at: &DVec3| (at.cmpeq(low) | at.cmpeq(high)).all();
        (self.corners.len() == 4 && low[axis] == high[axis] && self.corners.iter().all(is_corner))
            .then(|| (axis, self.normal[axis] > 0.0))
    }

    /// The rectangle round the facets of one face that is square to the axes, as before it was cut.
    pub fn whole<'a>(mut facets: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let (low, high) = bounds(facets.clone().flat_map(|facet| facet.corners.iter().copied()));
        let first = facets.next()?;
        let flat = Plane::facing(first.normal, low);
        let (low, high) = (flat.project(low), flat.project(high));
        let corners = flat.unproject_ring(vec![low, low.with_x(high.x), high, high.with_x(low.x)]);
        Some(Self { corners, ..first.clone() })
    }
}

pub(super) fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

pub(super) fn rounded(point: DVec3) -> DVec3 {
    (point * 1000.0).round() / 1000.0
}

/// `frame` takes the surface into the coordinates that the script will use.
pub(super) fn of(surface: &Surface, frame: Frame, finish: Option<Finish>) -> Vec<Facet> {
    let place = |vertex: u32| {
        let at = surface.positions[vertex as usize].as_dvec3();
        frame.to_world(at.truncate()).extend(at.z) / FOOT
    };
    let mut facets = Vec::new();
    for (own_rings, own) in polygons(surface) {
        let size = |triangle: &&[u32; 3]| {
            let [a, b, c] = triangle.map(place);
            (b - a).cross(c - a).length_squared()
        };
        let Some(largest) = own.iter().max_by(|one, other| size(one).total_cmp(&size(other))) else {
            continue;
        };
        let [a, b, c] = largest.map(|vertex| surface.positions[vertex as usize].as_dvec3());
        let given = surface.normals[largest[0] as usize].as_dvec3();
        // The normals of a curve's facet are not those of its plane.
        let normal = if surface.smooth { (b - a).cross(c - a).normalize_or(given) } else { given };
        let normal = frame.turn(normal.truncate()).extend(normal.z);
        // An image lies on a warped face as it is seen along the normal, and not in the plane of one triangle.
        let image = ImagePlane::through(
            largest
                .map(|vertex| (place(vertex).reject_from(normal), surface.uvs[vertex as usize].as_dvec2())),
        );
        let flat = Plane::facing(normal, place(largest[0]));
        let mut rings: Vec<Vec<_>> = own_rings
            .iter()
            .map(|ring| ring.iter().map(|[from, _]| flat.project(rounded(place(*from)))).collect())
            .collect();
        snap_together(&mut rings);
        let is_whole = matches!(&rings[..], [only] if is_convex(only));
        let triangles =
            || own.iter().map(|it| it.map(|vertex| flat.project(rounded(place(vertex)))).to_vec());
        // Where an outline crosses itself, its triangles cover more than it encloses.
        let is_crossed = |ring: &[DVec2]| {
            triangles().map(|it| polygon::area(&it)).sum::<f64>() > 1.01 * polygon::area(ring) + NOISE
        };
        let pieces = match &rings[..] {
            _ if is_whole => rings,
            [only] if is_crossed(only) => triangles().collect(),
            _ => trapezoids(&rings),
        };
        let pieces =
            pieces.into_iter().map(without_straight_corners).filter(|piece| polygon::area(piece) > 1e-5);
        // Working a slanted face's corners out again from its plane would move them with each round trip.
        let is_slanted = normal.abs().max_element() < 1.0 - 1e-9;
        let given = own_rings.iter().flat_map(|ring| *ring).map(|[from, _]| rounded(place(*from)));
        let given: Vec<_> = given.take(if is_slanted { MOST_KEPT_CORNERS } else { 0 }).collect();
        let as_given = |corner: DVec3| {
            let near =
                given.iter().filter(|at| flat.project(**at).abs_diff_eq(flat.project(corner), 2.0 * NOISE));
            let near = near.filter(|at| is_whole || at.abs_diff_eq(corner, 2.0 * NOISE));
            near.copied().min_by(|a, b| a.distance(corner).total_cmp(&b.distance(corner))).unwrap_or(corner)
        };
        facets.extend(pieces.map(|piece| Facet {
            corners: flat.unproject_ring(piece).into_iter().map(as_given).collect(),
            normal,
            look: surface.look,
            face: surface.face,
            finish,
            image,
        }));
    }
    facets
}

/// The sides of a ring, each from one vertex to the next.
type Ring<'a> = &'a [[u32; 2]];

/// The rings and the triangles of each polygon. Rings that a triangle joins are of one polygon.
fn polygons(surface: &Surface) -> Vec<(Vec<Ring<'_>>, &[[u32; 3]])> {
    let mut triangles = surface.indices.as_chunks::<3>().0;
    let mut joined_to = vec![0; surface.positions.len()];
    for &[a, b, c] in triangles {
        let furthest = &mut joined_to[a.min(b).min(c) as usize];
        *furthest = a.max(b).max(c).max(*furthest);
    }
    let (mut polygons, mut rings, mut reach) = (Vec::new(), Vec::new(), 0);
    for ring in surface.edges.as_chunks::<2>().0.split_inclusive(|[from, to]| to <= from) {
        reach = ring.iter().fold(reach, |reach, [vertex, _]| reach.max(joined_to[*vertex as usize]));
        rings.push(ring);
        let last = ring[ring.len() - 1][0];
        if reach <= last {
            let (own, later) = triangles.split_at(triangles.partition_point(|triangle| triangle[0] <= last));
            polygons.push((std::mem::take(&mut rings), own));
            triangles = later;
        }
    }
    polygons
}

/// A plane, seen along the axis that it faces most. For an upright one, Y is the height.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub axis: usize,
    normal: DVec3,
    point: DVec3,
}

impl Plane {
    pub fn facing(normal: DVec3, point: DVec3) -> Self {
        Self { axis: facing_axis(normal), normal, point }
    }

    fn axes(self) -> [usize; 2] {
        [[1, 2], [0, 2], [0, 1]][self.axis]
    }

    pub fn project(self, point: DVec3) -> DVec2 {
        self.axes().map(|axis| point[axis]).into()
    }

    pub fn unproject(self, at: DVec2) -> DVec3 {
        let ([first, second], mut point) = (self.axes(), self.point);
        (point[first], point[second]) = (at.x, at.y);
        point[self.axis] -= self.normal.dot(point - self.point) / self.normal[self.axis];
        point
    }

    fn unproject_ring(self, mut ring: Vec<DVec2>) -> Vec<DVec3> {
        let seen_from_front = (self.normal[self.axis] > 0.0) != (self.axis == 1);
        if (polygon::signed_area(&ring) > 0.0) != seen_from_front {
            ring.reverse();
        }
        ring.into_iter().map(|at| rounded(self.unproject(at))).collect()
    }
}

/// Makes nearly equal coordinates equal.
fn snap_together(rings: &mut [Vec<DVec2>]) {
    for axis in [0, 1] {
        let mut values: Vec<_> = rings.iter_mut().flatten().map(|corner| &mut corner[axis]).collect();
        values.sort_by(|one, other| one.total_cmp(other));
        let mut last = f64::MIN;
        for value in values {
            last = if *value - last > NOISE { *value } else { last };
            *value = last;
        }
    }
}

/// How far each corner stands out from the line between its neighbours, positive for a left turn.
fn bulges(ring: &[DVec2]) -> impl Iterator<Item = f64> + Clone {
    (0..ring.len()).map(|index| {
        let (before, after) = (ring[(index + ring.len() - 1) % ring.len()], ring[(index + 1) % ring.len()]);
        (ring[index] - before).perp_dot((after - before).normalize_or_zero())
    })
}

pub(super) fn is_convex(ring: &[DVec2]) -> bool {
    bulges(ring).all(|bulge| bulge > -NOISE) || bulges(ring).all(|bulge| bulge < NOISE)
}

fn without_straight_corners(mut ring: Vec<DVec2>) -> Vec<DVec2> {
    let is_same = |one: &DVec2, other: &DVec2| one.abs_diff_eq(*other, 0.6 * NOISE);
    ring.dedup_by(|one, other| is_same(one, other));
    if ring.first().zip(ring.last()).is_some_and(|(first, last)| is_same(first, last)) {
        ring.pop();
    }
    ring.iter()
        .zip(bulges(&ring))
        .filter(|(_, bulge)| bulge.abs() > 1e-4)
        .map(|(corner, _)| *corner)
        .collect()
}

/// Slices along Y at every corner, and joins the slices that lie between the same two sides.
fn trapezoids(rings: &[Vec<DVec2>]) -> Vec<Vec<DVec2>> {
    let sides = rings.iter().flat_map(|ring| polygon::edges(ring)).filter(|(from, to)| from.x != to.x);
    let sides: Vec<_> = sides.map(|(from, to)| if from.x < to.x { (from, to) } else { (to, from) }).collect();
    let on = |side: usize, x: f64| {
        let (from, to) = sides[side];
        DVec2::new(x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x))
    };
    let mut stations: Vec<_> = rings.iter().flatten().map(|corner| corner.x).collect();
    stations.sort_by(f64::total_cmp);
    stations.dedup();

    let (mut open, mut done): (Vec<([usize; 2], f64)>, _) = (Vec::new(), Vec::new());
    for (index, &x) in stations.iter().enumerate() {
        let middle = stations.get(index + 1).map_or(f64::MAX, |next| x.midpoint(*next));
        let mut crossed: Vec<_> =
            (0..sides.len()).filter(|&side| (sides[side].0.x..sides[side].1.x).contains(&middle)).collect();
        crossed.sort_by(|&one, &other| on(one, middle).y.total_cmp(&on(other, middle).y));
        let pairs = crossed.as_chunks::<2>().0;
        for ([low, high], start) in open.extract_if(.., |(pair, _)| !pairs.contains(pair)) {
            done.push(vec![on(low, start), on(low, x), on(high, x), on(high, start)]);
        }
        let begun: Vec<_> = pairs
            .iter()
            .filter(|pair| open.iter().all(|(known, _)| known != *pair))
            .map(|pair| (*pair, x))
            .collect();
        open.extend(begun);
    }
    done
}
