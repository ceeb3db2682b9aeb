//! Fills the cut faces where a cutting plane passes through solids, as in an architect's section.

use glam::{Affine3A, DVec2, Vec2, Vec3, Vec4};
use hoistway_sim::building::Look;
use hoistway_sim::geometry::Mesh;
use hoistway_sim::geometry::polygon::{self, Region};

use crate::viewport::batch::{AlphaMode, Batch, DrawMaterial, Rgba};
use crate::viewport::bounds::Bounds;

const FILL: Rgba = [52, 58, 70, 255];
/// A mitred wall has no end face, so its outline has a gap of up to this.
const WIDEST_GAP: f32 = 0.9;
/// Outlines of more pieces than this are drawn but not filled, as joining them is quadratic.
const MOST_SEGMENTS: usize = 2000;

pub fn add(
    batch: &mut Batch,
    mesh: &Mesh,
    place: Affine3A,
    plane: Vec4,
    material_of: &mut dyn FnMut(Look) -> DrawMaterial,
) {
    let bounds = Bounds { low: mesh.low, high: mesh.high }.moved(place);
    if !bounds.reaches(plane) || !bounds.reaches(-plane) {
        return;
    }
    let facing = -plane.truncate();
    let mut segments = Vec::new();
    for surface in mesh.surfaces.iter().filter(|surface| surface.motion.is_none()) {
        let triangles = surface.indices.as_chunks().0.iter();
        let placed = triangles.map(|corners: &[u32; 3]| {
            corners.map(|at| place.transform_point3(surface.positions[at as usize]))
        });
        let mut crossings = placed.filter_map(|corners| crossing(corners, plane)).peekable();
        if crossings.peek().is_some() && material_of(surface.look).kind.alpha_mode == AlphaMode::Opaque {
            segments.extend(crossings);
        }
    }
    segments.iter().for_each(|&(from, to)| batch.add_line(from, to));
    if segments.len() > MOST_SEGMENTS {
        return;
    }
    let (across, up) = facing.any_orthonormal_pair();
    let (origin, material) = (facing * plane.w, DrawMaterial::plain(FILL).glowing());
    while let Some(outline) = take_outline(&mut segments) {
        let flat: Vec<DVec2> =
            outline.iter().map(|at| Vec2::new(at.dot(across), at.dot(up)).as_dvec2()).collect();
        if polygon::signed_area(&flat) > 1e-5 {
            let region = Region::of(&flat);
            let corners = region.corners().map(|at| origin + across * at.x as f32 + up * at.y as f32);
            batch.add(
                material.kind,
                corners.map(|at| material.vertex(at, facing, Vec2::ZERO)),
                region.triangles(),
            );
        }
    }
}

/// Where a triangle crosses a plane, running anticlockwise round the solid as seen from the cut side.
fn crossing(corners: [Vec3; 3], plane: Vec4) -> Option<(Vec3, Vec3)> {
    let depths = corners.map(|corner| plane.dot(corner.extend(1.0)));
    let passing = |leaving: bool| {
        let (from, to) = [(0, 1), (1, 2), (2, 0)]
            .into_iter()
            .find(|&(from, to)| (depths[from] >= 0.0) == leaving && (depths[to] >= 0.0) != leaving)?;
        Some(corners[from].lerp(corners[to], depths[from] / (depths[from] - depths[to])))
    };
    passing(false).zip(passing(true))
}

/// Removes one chain of segments, and returns its corners if it closes.
fn take_outline(segments: &mut Vec<(Vec3, Vec3)>) -> Option<Vec<Vec3>> {
    let (start, mut end) = segments.pop()?;
    let mut outline = vec![start, end];
    loop {
        let gaps = segments.iter().map(|(from, _)| from.distance(end)).enumerate();
        let nearest = gaps.min_by(|one, other| one.1.total_cmp(&other.1));
        // A short segment must not close on itself.
        let to_close = if outline.len() > 3 { start.distance(end) } else { f32::MAX };
        match nearest.filter(|&(_, gap)| gap < to_close.min(WIDEST_GAP)) {
            Some((index, _)) => {
                let (from, to) = segments.swap_remove(index);
                outline.extend([from, to]);
                end = to;
            }
            None => return Some(if to_close < WIDEST_GAP { outline } else { Vec::new() }),
        }
    }
}
