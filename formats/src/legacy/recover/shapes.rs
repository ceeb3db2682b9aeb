//! Gives a part its cuts and finishes, as the fewest real elements that draw the same faces.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Column, Face, Faces, FreeFaces, Opening, Shape, Slab, Wall, WellId};
use hoistway_sim::geometry::polygon::crosses_itself;
use hoistway_sim::units::Metres;

use super::faces;
use super::wells::Void;
use crate::legacy::world::drawing::{WallLine, at};
use crate::legacy::world::parts::{Cut, Mesh, Part, Polygon};
use crate::legacy::world::polygon::{Bounds, NOISE, normal};

/// A box wider than this both ways is a room or a facade, not a column.
const WIDEST_COLUMN: f64 = 2.5;
/// A longer outline is assumed not to cross itself, as testing it would be slow.
const MOST_CORNERS: usize = 64;

/// The wells that would cut a slab of the part's, and how far its heights are above 0.
pub(super) struct Surroundings<'a> {
    pub voids: &'a [Void],
    pub height_offset: f64,
}

/// Takes the part's shape and faces.
pub(super) fn of(part: &mut Part, surroundings: &Surroundings) -> Vec<Shape> {
    let (mut polygons, cuts) = (std::mem::take(&mut part.polygons), part.cuts.as_slice());
    if !cuts.is_empty() {
        polygons.retain(|polygon| !faces::is_gone(polygon, cuts));
    }
    let is_cut = |polygon: &Polygon| cuts.iter().any(|cut| cut.reaches(&Bounds::of(&polygon.corners)));
    let is_main = |polygon: &&Polygon| matches!(polygon.face, Face::Top | Face::Bottom);
    match part.shape.take() {
        Some(Shape::Wall(wall)) => walls(wall, &polygons, cuts),
        Some(Shape::Slab(slab))
            if slab.slope == DVec2::ZERO || !polygons.iter().filter(is_main).any(is_cut) =>
        {
            slabs(slab, &polygons, cuts, surroundings)
        }
        Some(Shape::Column(column)) if is_solid(&column, part.mesh) && !is_holed(&polygons, cuts) => {
            finished(column, &polygons).into_iter().collect()
        }
        None | Some(Shape::Slab(_) | Shape::Column(_)) => face_by_face(&polygons, cuts, surroundings),
        Some(shape) => vec![shape],
    }
}

fn is_solid(column: &Column, mesh: Mesh) -> bool {
    matches!(mesh, Mesh::Columns(_) | Mesh::Landscape | Mesh::Neighbours)
        || (column.outline[2] - column.outline[0]).min_element() <= WIDEST_COLUMN
}

fn is_holed(polygons: &[Polygon], cuts: &[Cut]) -> bool {
    let loses_area = |polygon: &Polygon| {
        let left: f64 = faces::free(polygon, cuts).iter().map(|face| normal(&face.corners).length()).sum();
        left < normal(&polygon.corners).length() - 1e-4
    };
    !cuts.is_empty() && polygons.iter().any(loses_area)
}

fn finishes<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Faces {
    Faces(polygons.into_iter().map(|polygon| (polygon.face, polygon.finish)).collect())
}

fn finished(mut column: Column, polygons: &[Polygon]) -> Option<Shape> {
    [column.faces, column.inside] = [false, true].map(|inside| {
        let mut faces = finishes(polygons.iter().filter(|polygon| polygon.inside == inside));
        if faces.0.len() == 6
            && let Some(usual) = faces.get(Face::Edge(0))
        {
            faces.0.retain(|_, finish| *finish != usual);
            faces.0.insert(Face::All, usual);
        }
        faces
    });
    (!polygons.is_empty()).then_some(Shape::Column(column))
}

/// An opening goes through both sides, so a wall whose sides were cut differently becomes two.
fn walls(wall: Wall, polygons: &[Polygon], cuts: &[Cut]) -> Vec<Shape> {
    let mut doors: Vec<Opening> =
        cuts.iter().filter_map(|cut| faces::opening(&wall, cut, Some(*cut.door.clone()?))).collect();
    let sides = polygons.iter().filter(|polygon| matches!(polygon.face, Face::Left | Face::Right));
    let mut sides: Vec<_> = sides.map(|side| (side, faces::openings(&wall, side, cuts))).collect();
    let mut walls = Vec::with_capacity(1);
    let mut others = finishes(polygons);
    if sides.len() == 2
        && sides[0].1 != sides[1].1
        && let Some((side, openings)) = sides.pop()
    {
        others.0.remove(&side.face);
        walls.push((wall.clone(), finishes([side]), openings));
    }
    walls.insert(0, (wall, others, sides.pop().map(|(_, openings)| openings).unwrap_or_default()));
    let shapes = walls.into_iter().filter_map(|(mut wall, faces, mut openings)| {
        openings.retain(|opening| !doors.iter().any(|door| faces::encloses(door, opening)));
        openings.append(&mut doors);
        (wall.faces, wall.openings) = (faces, openings);
        (!wall.faces.0.is_empty() || !wall.openings.is_empty()).then_some(Shape::Wall(wall))
    });
    shapes.collect()
}

/// A hole that a well would make anyway is left to the well, so that it moves with it.
fn slabs(mut slab: Slab, polygons: &[Polygon], cuts: &[Cut], surroundings: &Surroundings) -> Vec<Shape> {
    let mains = polygons.iter().filter(|polygon| matches!(polygon.face, Face::Top | Face::Bottom));
    let mains: Vec<_> = mains.map(|polygon| (polygon, Bounds::of(&polygon.corners))).collect();
    let whole = Bounds::of(polygons.iter().flat_map(|polygon| &polygon.corners))
        .moved(DVec3::Z * surroundings.height_offset);
    let mut implied: Vec<&Cut> = Vec::new();
    let mut uncut_by: Vec<WellId> = Vec::new();
    for (index, void) in surroundings.voids.iter().enumerate() {
        if !void.bounds.touches(&whole) || void.bounds.intersection(whole).plan_area() < NOISE {
            continue;
        }
        let is_void = |cut: &&Cut| {
            cut.well == Some(index) && (cut.bounds.plan_area() - void.bounds.plan_area()).abs() < NOISE
        };
        let own: Vec<_> = cuts.iter().filter(is_void).collect();
        let would_cut =
            |face: &Bounds| void.bounds.touches(&face.moved(DVec3::Z * surroundings.height_offset));
        if mains.iter().all(|(_, face)| would_cut(face) == own.iter().any(|cut| cut.reaches(face)))
            && !own.is_empty()
        {
            implied.extend(own);
        } else {
            uncut_by.push(void.id);
        }
    }
    uncut_by.sort_unstable();
    slab.uncut_by = uncut_by;
    let explicit = || cuts.iter().filter(|cut| !implied.iter().any(|other| std::ptr::eq(*other, *cut)));
    let mut holes: Vec<_> = mains.iter().map(|(_, face)| faces::holes(face, explicit())).collect();
    slab.faces = finishes(polygons);
    let mut shapes = Vec::with_capacity(1);
    if holes.len() == 2 && holes[0] != holes[1] {
        let mut other = slab.clone();
        (other.faces, other.holes) = (finishes([mains[1].0]), holes.pop().unwrap_or_default());
        slab.faces.0.remove(&mains[1].0.face);
        shapes.push(Shape::Slab(other));
    }
    slab.holes = holes.pop().unwrap_or_default();
    shapes.extend((!slab.faces.0.is_empty()).then_some(Shape::Slab(slab)));
    shapes
}

/// Makes a slab of each level face and a wall of each upright one. The rest are free faces.
fn face_by_face(polygons: &[Polygon], cuts: &[Cut], surroundings: &Surroundings) -> Vec<Shape> {
    let cuts: Vec<_> = cuts.iter().map(|cut| Cut { door: None, ..cut.clone() }).collect();
    let (mut shapes, mut free) = (Vec::new(), Vec::new());
    for polygon in polygons {
        let (corners, normal) = (&polygon.corners, normal(&polygon.corners));
        let as_face = |face: Face| [Polygon { face, ..polygon.clone() }];
        let mut outline: Vec<_> = corners.iter().map(|corner| corner.truncate()).collect();
        if Bounds::of(corners).is_level() && (outline.len() > MOST_CORNERS || !crosses_itself(&outline)) {
            if normal.z > 0.0 {
                outline.reverse();
            }
            let mut slab = Slab::new(outline);
            (slab.top, slab.thickness) = (at(corners[0].z), Metres::ZERO);
            shapes.extend(slabs(
                slab,
                &as_face(if normal.z > 0.0 { Face::Top } else { Face::Bottom }),
                &cuts,
                surroundings,
            ));
        } else if let Some(wall) = as_wall(corners) {
            let face =
                if wall.direction().perp().dot(normal.truncate()) > 0.0 { Face::Left } else { Face::Right };
            shapes.extend(walls(wall, &as_face(face), &cuts));
        } else {
            free.extend(faces::free(polygon, &cuts));
        }
    }
    shapes.extend((!free.is_empty()).then(|| Shape::Faces(FreeFaces::new(free))));
    shapes
}

/// A face with four corners and two upright sides.
fn as_wall(corners: &[DVec3]) -> Option<Wall> {
    let &[a, b, c, d] = corners else { return None };
    let is_upright = |from: DVec3, to: DVec3| from.truncate().distance(to.truncate()) < NOISE;
    let [a, b, c, d] = if is_upright(a, b) { [a, b, c, d] } else { [b, c, d, a] };
    let end = |from: DVec3, to: DVec3| (from.with_z(from.z.min(to.z)), (from.z - to.z).abs());
    let is_wall =
        is_upright(a, b) && is_upright(c, d) && !is_upright(a, c) && (a.z - b.z) * (d.z - c.z) >= 0.0;
    is_wall.then(|| WallLine { ends: [end(a, b), end(c, d)], thickness: 0.0 }.wall(0.0))
}
