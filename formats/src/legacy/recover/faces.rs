//! Cuts and images on a single face.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Door, Filling, Finish, FreeFace, Opening, Wall, rectangle};
use hoistway_sim::geometry::polygon::contains;
use hoistway_sim::units::Metres;

use crate::legacy::world::parts::{Cut, Polygon};
use crate::legacy::world::polygon::{Bounds, ImageRectangle, NOISE, long_axis, normal, split};

/// A hole narrower than this is where a cut only touched.
const SLIVER: f64 = 1e-4;

/// The two axes of the rectangle that a face loses to a cut.
fn cut_axes(face: &Bounds) -> [usize; 2] {
    if face.is_level() { [0, 1] } else { [face.long_axis(), 2] }
}

/// Whether one cut takes all of a face.
pub(super) fn is_gone(polygon: &Polygon, cuts: &[Cut]) -> bool {
    let face = Bounds::of(&polygon.corners);
    let covers = |cut: &Cut, axis: usize| {
        cut.bounds.low[axis] < face.low[axis] + SLIVER && cut.bounds.high[axis] > face.high[axis] - SLIVER
    };
    let takes_all =
        |cut: &Cut| cut.reaches(&face) && cut_axes(&face).into_iter().all(|axis| covers(cut, axis));
    // A face cut away by a door stays, to hold the door. One cut by a well stays, since the well can move.
    cuts.iter().any(|cut| cut.door.is_none() && cut.well.is_none() && takes_all(cut))
}

/// The opening that a cut makes in a wall. Its sill is measured as the wall's levels are.
pub(super) fn opening(wall: &Wall, cut: &Cut, door: Option<Door>) -> Option<Opening> {
    let axis = long_axis(wall.direction());
    let along = |at: DVec3| (at[axis] - wall.start[axis]) / wall.direction()[axis];
    let (first, second) = (along(cut.bounds.low), along(cut.bounds.high));
    let (mut low, mut high) =
        (DVec2::new(first.min(second), cut.bounds.low.z), DVec2::new(first.max(second), cut.bounds.high.z));
    if door.is_none() {
        let (foot, head) = (
            wall.bottom.offset().0 + wall.bottom_rise.0.min(0.0),
            wall.top.offset().0 + wall.top_rise.0.max(0.0),
        );
        (low, high) = (low.max(DVec2::new(0.0, foot)), high.min(DVec2::new(wall.length().0, head)));
    }
    let size = high - low;
    let mut opening =
        Opening::new(Metres(low.x + size.x / 2.0).tidy(), Metres(size.x).tidy(), Metres(size.y).tidy());
    (opening.sill, opening.filling) = (Metres(low.y), door.map_or(Filling::Nothing, Filling::Door));
    (size.min_element() > SLIVER).then_some(opening)
}

/// The empty openings that cuts make in one face of a wall, without those inside others.
pub(super) fn openings(wall: &Wall, polygon: &Polygon, cuts: &[Cut]) -> Vec<Opening> {
    let (face, mut openings) = (Bounds::of(&polygon.corners), Vec::<Opening>::new());
    for new in cuts.iter().filter(|cut| cut.reaches(&face)).filter_map(|cut| opening(wall, cut, None)) {
        if !openings.iter().any(|old| encloses(old, &new)) {
            openings.retain(|old| !encloses(&new, old));
            openings.push(new);
        }
    }
    openings
}

pub(super) fn encloses(outer: &Opening, inner: &Opening) -> bool {
    (outer.at - inner.at).abs().0 + (inner.width - outer.width).0 / 2.0 < SLIVER
        && (outer.sill - inner.sill).0 < SLIVER
        && (inner.sill + inner.height - outer.sill - outer.height).0 < SLIVER
}

/// The holes that cuts make in a level face.
pub(super) fn holes<'a>(face: &Bounds, cuts: impl Iterator<Item = &'a Cut>) -> Vec<Vec<DVec2>> {
    let mut holes: Vec<Vec<DVec2>> = Vec::new();
    for hole in cuts.filter(|cut| cut.reaches(face)).map(|cut| cut.bounds.intersection(*face)) {
        let is_new = || {
            let inner = [hole.low.truncate() + SLIVER / 2.0, hole.high.truncate() - SLIVER / 2.0];
            !holes.iter().any(|old| inner.iter().all(|corner| contains(old, *corner)))
        };
        if hole.size().truncate().min_element() > SLIVER && is_new() {
            holes.push(rectangle(hole.low.truncate(), hole.high.truncate()));
        }
    }
    holes
}

/// What is left of a face, as free faces that keep their part of its image.
pub(super) fn free(polygon: &Polygon, cuts: &[Cut]) -> Vec<FreeFace> {
    const MOST_PIECES: usize = 256;
    let mut pieces = vec![polygon.corners.clone()];
    for cut in cuts {
        if pieces.len() < MOST_PIECES {
            pieces = pieces.into_iter().flat_map(|piece| outside(piece, cut)).collect();
        }
    }
    let image = ImageRectangle::of(&polygon.corners);
    let faces = pieces.into_iter().map(|mut corners| {
        corners.reverse();
        let Finish::Mapped(material, mapping) = polygon.finish else {
            return FreeFace::new(corners, polygon.finish);
        };
        let size = DVec2::new(image.across.length(), image.down.length());
        let coordinates = |corner: &DVec3| {
            let laid = mapping.coordinates(image.locate(*corner).as_vec2(), size);
            laid.map(|share| (share.clamp(-1e8, 1e8) * 1e4).round() / 1e4 + 0.0)
        };
        let texture = corners.iter().map(coordinates).collect();
        let mut face = FreeFace::new(corners, Finish::Material(material));
        face.texture = texture;
        face
    });
    faces.collect()
}

fn outside(mut piece: Vec<DVec3>, cut: &Cut) -> Vec<Vec<DVec3>> {
    let bounds = Bounds::of(&piece);
    if !cut.reaches(&bounds) {
        return vec![piece];
    }
    let mut pieces = Vec::new();
    for axis in cut_axes(&bounds) {
        let (before, rest) = split(&piece, axis, cut.bounds.low[axis]);
        let (within, beyond) = split(&rest, axis, cut.bounds.high[axis]);
        pieces.extend([before, beyond].into_iter().filter(|piece| normal(piece).length() > NOISE));
        piece = within;
    }
    pieces
}
