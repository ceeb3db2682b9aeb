//! Walls, slabs and columns as flat faces with holes, which is all that a script's simulator has.
//!
//! Corners run anticlockwise from the front, in metres.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Column, Face, Faces, Finish, Slab, Wall, rectangle};
use hoistway_sim::geometry::polygon::{area_vector, bounds, edges, signed_area};

use crate::legacy::trace::Bounds;

/// An import takes a narrower hole for a cut that only touched.
const SLIVER: f64 = 1e-4;

#[derive(Clone, Debug)]
pub(super) struct FlatFace {
    pub corners: Vec<DVec3>,
    pub finish: Finish,
    /// Its place in `DrawWalls`, if it is a side of its element's [`Solid`].
    pub slot: Option<usize>,
    pub holes: Vec<Bounds>,
}

/// What one `AddWall` or `AddFloor` draws, about its centre line or below its top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Solid {
    /// The foot and the height of each end, the low end first. The thickness lies along an axis.
    Wall { ends: [(DVec3, f64); 2], thickness: f64 },
    /// Opposite corners of its top, the low one first.
    Slab { corners: [DVec3; 2], thickness: f64, slopes_along_x: bool },
}

/// A tie goes to Y, as in the simulator.
pub(super) fn long_axis(run: DVec2) -> usize {
    crate::legacy::long_axis(run)
}

fn upright((from, from_height): (DVec3, f64), (to, to_height): (DVec3, f64)) -> Vec<DVec3> {
    vec![from, to, to + DVec3::Z * to_height, from + DVec3::Z * from_height]
}

fn reversed(mut corners: Vec<DVec3>) -> Vec<DVec3> {
    corners.reverse();
    corners
}

fn face(corners: Vec<DVec3>, finish: Option<Finish>, slot: Option<usize>) -> Option<FlatFace> {
    let finish = finish.filter(|_| area_vector(&corners).length() > 1e-9)?;
    Some(FlatFace { corners, finish, slot, holes: Vec::new() })
}

impl FlatFace {
    /// Cuts holes along two axes, as an import would keep them. A face that one of them covers is gone.
    fn cut(mut self, axes: [usize; 2], cuts: impl Iterator<Item = Bounds>) -> Option<Self> {
        let whole = Bounds::of(&self.corners);
        let encloses = |outer: &Bounds, inner: &Bounds| {
            axes.iter().all(|&axis| {
                outer.low[axis] < inner.low[axis] + SLIVER && outer.high[axis] > inner.high[axis] - SLIVER
            })
        };
        for cut in cuts {
            let mut hole = whole;
            for axis in axes {
                (hole.low[axis], hole.high[axis]) =
                    (cut.low[axis].max(whole.low[axis]), cut.high[axis].min(whole.high[axis]));
            }
            if encloses(&hole, &whole) {
                return None;
            }
            if axes.iter().all(|&axis| hole.size()[axis] > SLIVER)
                && !self.holes.iter().any(|old| encloses(old, &hole))
            {
                self.holes.retain(|old| !encloses(&hole, old));
                self.holes.push(hole);
            }
        }
        Some(self)
    }
}

/// `heights` are those of its foot and head, and each opening is the box round its place on the centre line.
pub(super) fn of_wall(wall: &Wall, [foot, head]: [f64; 2], openings: &[Bounds]) -> (Solid, Vec<FlatFace>) {
    let mut ends = [
        (wall.start.extend(foot), head - foot),
        (wall.end.extend(foot + wall.bottom_rise.0), head + wall.top_rise.0 - foot - wall.bottom_rise.0),
    ];
    let (axis, mut direction) = (long_axis(wall.end - wall.start), wall.direction());
    let mut names = [Face::Left, Face::Right, Face::Start, Face::End];
    if direction[axis] < 0.0 {
        (ends, direction, names) = ([ends[1], ends[0]], -direction, [names[1], names[0], names[3], names[2]]);
    }
    let half = (direction.perp() * wall.thickness.0 / 2.0).extend(0.0);
    let [left, right] = [half, -half].map(|side| ends.map(|(foot, height)| (foot + side, height)));
    let ring = [right[0], right[1], left[1], left[0]];
    // Along X the first side is the right one, and along Y the left.
    let sides = [(upright(left[1], left[0]), 1 - axis), (upright(right[0], right[1]), axis)];
    let sides = sides.into_iter().zip(names).filter_map(|((corners, slot), name)| {
        face(corners, wall.faces.get(name), Some(slot))?.cut([axis, 2], openings.iter().copied())
    });
    let edges = [
        (upright(left[0], right[0]), names[2]),
        (upright(right[1], left[1]), names[3]),
        (ring.map(|(foot, height)| foot + DVec3::Z * height).to_vec(), Face::Top),
        (reversed(ring.map(|(foot, _)| foot).to_vec()), Face::Bottom),
    ];
    let edges = edges
        .into_iter()
        .zip(2..)
        .filter_map(|((corners, name), slot)| face(corners, wall.faces.get(name), Some(slot)));
    let reveals = openings.iter().filter(|_| wall.faces.get(Face::Reveal).is_some()).flat_map(|hole| {
        let at =
            |along: f64| ends[0].0 + (direction * (along - ends[0].0[axis]) / direction[axis]).extend(0.0);
        let [from, to] = [hole.low[axis], hole.high[axis]].map(|along| at(along).with_z(hole.low.z));
        let (height, sill) = (hole.size().z, vec![from - half, to - half, to + half, from + half]);
        let lintel = reversed(sill.iter().map(|corner| corner.with_z(hole.high.z)).collect());
        let jambs = [
            upright((from - half, height), (from + half, height)),
            upright((to + half, height), (to - half, height)),
        ];
        let level = [(sill, hole.low.z > foot + SLIVER), (lintel, hole.high.z < head - SLIVER)];
        jambs
            .into_iter()
            .chain(level.into_iter().filter(|(_, is_inside)| *is_inside).map(|(corners, _)| corners))
    });
    let reveals = reveals.filter_map(|corners| face(corners, wall.faces.get(Face::Reveal), None));
    (
        Solid::Wall { ends, thickness: wall.thickness.0 / direction[axis] },
        sides.chain(edges).chain(reveals).collect(),
    )
}

/// The corners of a rectangle that is square to the axes.
pub(super) fn as_rectangle(outline: &[DVec2]) -> Option<(DVec2, DVec2)> {
    let (low, high) = bounds(outline.iter().copied())?;
    let has = |corner: &DVec2| outline.iter().any(|it| it.distance(*corner) < 1e-5);
    (outline.len() == 4 && rectangle(low, high).iter().all(has)).then_some((low, high))
}

/// The outside of an outline that stands between two heights. `slots` are those of a slab.
fn prism(
    outline: &[DVec2],
    top: impl Fn(DVec2) -> f64,
    depth: f64,
    faces: &Faces,
    has_slots: bool,
) -> Vec<FlatFace> {
    let is_clockwise = signed_area(outline) < 0.0;
    let ring = |drop: f64, faces_up: bool| {
        let corners = outline.iter().map(|corner| corner.extend(top(*corner) - drop)).collect();
        if faces_up == is_clockwise { reversed(corners) } else { corners }
    };
    let slot = |slot: usize| has_slots.then_some(slot);
    let sides = edges(outline).zip(0..).filter(|_| depth != 0.0).map(|((from, to), index)| {
        let [from, to] = if is_clockwise { [to, from] } else { [from, to] };
        let outward = -(to - from).perp();
        let axis = usize::from(outward.y.abs() > outward.x.abs());
        let [from, to] = [from, to].map(|corner| (corner.extend(top(corner) - depth), depth));
        face(
            upright(from, to),
            faces.get(Face::Edge(index)),
            slot(2 + 2 * axis + usize::from(outward[axis] > 0.0)),
        )
    });
    let mains = [
        face(ring(depth, false), faces.get(Face::Bottom), slot(0)),
        face(ring(0.0, true), faces.get(Face::Top), slot(1)),
    ];
    mains.into_iter().chain(sides).flatten().collect()
}

/// `voids` are the spaces of the wells that may cut it.
pub(super) fn of_slab(slab: &Slab, top: f64, voids: &[Bounds]) -> (Option<Solid>, Vec<FlatFace>) {
    let first = slab.outline.first().copied().unwrap_or_default();
    let top_at = |point: DVec2| top + slab.slope.dot(point - first);
    let rectangle = as_rectangle(&slab.outline).filter(|_| slab.slope.x == 0.0 || slab.slope.y == 0.0);
    let solid = rectangle.map(|(low, high)| Solid::Slab {
        corners: [low, high].map(|corner| corner.extend(top_at(corner))),
        thickness: slab.thickness.0,
        slopes_along_x: slab.slope.x != 0.0,
    });
    let holes = slab.holes.iter().filter_map(|hole| bounds(hole.iter().copied()));
    let holes: Vec<_> = holes.map(|(low, high)| Bounds::between(low.extend(0.0), high.extend(0.0))).collect();
    let faces = prism(&slab.outline, top_at, slab.thickness.0, &slab.faces, solid.is_some())
        .into_iter()
        .filter_map(|face| {
            let height = face.corners[0].z;
            if area_vector(&face.corners).z.abs() < 1e-9 {
                return Some(face);
            }
            let passing = voids.iter().filter(|void| void.low.z < height && height < void.high.z);
            let whole = face.clone();
            // A face that a well takes whole comes back when the well moves, so an import keeps it.
            face.cut([0, 1], holes.iter().chain(passing).copied()).or_else(|| {
                let holes = vec![Bounds::of(&whole.corners)];
                Some(FlatFace { holes, ..whole })
            })
        });
    (solid, faces.collect())
}

pub(super) fn of_column(column: &Column, [foot, head]: [f64; 2]) -> (Option<Solid>, Vec<FlatFace>) {
    let solid = as_rectangle(&column.outline).map(|(low, high)| Solid::Slab {
        corners: [low.extend(head), high.extend(head)],
        thickness: head - foot,
        slopes_along_x: false,
    });
    let mut faces = prism(&column.outline, |_| head, head - foot, &column.faces, solid.is_some());
    if !column.inside.0.is_empty() {
        let inside = prism(&column.outline, |_| head, head - foot, &column.inside, false);
        faces.extend(inside.into_iter().map(|face| FlatFace { corners: reversed(face.corners), ..face }));
    }
    (solid, faces)
}

/// The solid with no thickness that has this face, and the face's slot.
pub(super) fn as_solid(corners: &[DVec3]) -> Option<(Solid, usize)> {
    let normal = area_vector(corners);
    let plan: Vec<_> = corners.iter().map(|corner| corner.truncate()).collect();
    if let Some((low, high)) = as_rectangle(&plan).filter(|_| Bounds::of(corners).is_level()) {
        let corners = [low, high].map(|corner| corner.extend(corners[0].z));
        return Some((
            Solid::Slab { corners, thickness: 0.0, slopes_along_x: false },
            usize::from(normal.z > 0.0),
        ));
    }
    let mut sorted: [DVec3; 4] = corners.try_into().ok()?;
    let axis = long_axis(normal.truncate().perp());
    sorted.sort_by(|one, other| one[axis].total_cmp(&other[axis]));
    let end = |one: DVec3, other: DVec3| {
        (one.truncate().distance(other.truncate()) < 1e-6)
            .then(|| (one.with_z(one.z.min(other.z)), (one.z - other.z).abs()))
    };
    let ends = [end(sorted[0], sorted[1])?, end(sorted[2], sorted[3])?];
    Some((Solid::Wall { ends, thickness: 0.0 }, usize::from(normal[1 - axis] > 0.0)))
}
