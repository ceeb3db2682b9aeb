//! Meshes slabs and columns: outlines with a thickness.

use glam::{DVec2, DVec3};

use super::builder::MeshBuilder;
use super::context::{Context, WellCut};
use super::polygon::{self, Region};
use crate::box_tree::BoxTree;
use crate::building::{Column, Curve, Curves, Face, Faces, Slab};
use crate::units::Metres;

/// A slab's own holes, and these cuts.
pub(super) fn holes<'a>(slab: &Slab, cuts: impl Iterator<Item = &'a WellCut>) -> Vec<Region> {
    let own = slab.holes.iter().enumerate().map(|(index, hole)| match slab.hole_curves.get(index) {
        Some(curves) => Region::of(&curves.flatten(hole)),
        None => Region::of(hole),
    });
    own.chain(cuts.map(|cut| Region::of(&cut.outline))).collect()
}

/// What is left of a slab in plan without its holes and these cuts.
pub(super) fn regions<'a>(slab: &Slab, cuts: impl Iterator<Item = &'a WellCut>) -> Vec<Region> {
    let (whole, holes) = (vec![Region::of(&slab.curves.flatten(&slab.outline))], holes(slab, cuts));
    if holes.is_empty() { whole } else { polygon::difference(&whole, &holes) }
}

pub(super) fn mesh(builder: &mut MeshBuilder, slab: &Slab, context: &Context) {
    let Some(&first) = slab.outline.first() else { return };
    let on_plane = |height: f64| move |at: DVec2| at.extend(height + slab.slope.dot(at - first));
    let (upper, lower) = (on_plane(context.top), on_plane(context.bottom));
    let ring = Region::of(&slab.curves.flatten(&slab.outline)).outline;

    let top = regions(slab, context.cuts.iter().filter(|cut| cut.top));
    builder.regions(
        &slab.faces,
        Face::Top,
        &ring.iter().copied().map(upper).collect::<Vec<_>>(),
        &top,
        upper,
    );
    let differs = context.cuts.iter().any(|cut| cut.top != cut.bottom);
    let bottom = differs.then(|| regions(slab, context.cuts.iter().filter(|cut| cut.bottom)));
    let whole: Vec<_> = ring.iter().rev().copied().map(lower).collect();
    builder.regions(&slab.faces, Face::Bottom, &whole, bottom.as_ref().unwrap_or(&top), lower);
    if slab.thickness.0 <= 0.0 {
        return;
    }

    let side = |from, to| [lower(from), lower(to), upper(to), upper(from)];
    let sides = anticlockwise_sides(&slab.outline, &slab.curves);
    if slab.holes.is_empty() && context.cuts.is_empty() {
        for (index, line) in sides.into_iter().enumerate() {
            whole_side(builder, &slab.faces, Face::Edge(index as u16), line, side);
        }
        return;
    }
    let hole_sides =
        slab.holes.iter().zip(&slab.hole_curves).flat_map(|(hole, curves)| anticlockwise_sides(hole, curves));
    let hole_arcs = hole_sides.filter(|line| !line.is_straight()).map(|line| (Face::Reveal, line.reversed()));
    let sides = sides.into_iter().enumerate().map(|(index, line)| (Face::Edge(index as u16), line));
    let near =
        |(from, to): (DVec2, DVec2)| ((from.min(to) - 1e-3).extend(0.0), (from.max(to) + 1e-3).extend(0.0));
    let facets =
        sides.chain(hole_arcs).flat_map(|(face, line)| facets(line).map(move |ends| (face, line, ends)));
    let facets = BoxTree::new(facets.enumerate().map(|(order, facet)| (near(facet.2), (order, facet))));
    let linings = context.cuts.iter().filter(|cut| cut.lined).flat_map(|cut| polygon::edges(&cut.outline));
    let linings = BoxTree::new(linings.map(|ends| (near(ends), ends)));
    for (from, to) in top.iter().flat_map(Region::rings).flat_map(|ring| polygon::edges(ring)) {
        let lies_on = |(a, b): (DVec2, DVec2)| {
            [from, to].into_iter().all(|at| polygon::nearest_on_segment(a, b, at).distance_squared(at) < 1e-7)
        };
        let middle = near((from.midpoint(to), from.midpoint(to)));
        if linings.meeting(middle).copied().any(lies_on) {
            continue;
        }
        match facets.meeting(middle).filter(|(_, (.., ends))| lies_on(*ends)).min_by_key(|(order, _)| order) {
            Some(&(_, (face, line, _))) => part_of_side(builder, &slab.faces, face, line, side, (from, to)),
            None => builder.polygon(&slab.faces, Face::Reveal, &side(from, to)),
        }
    }
}

pub(super) fn column(builder: &mut MeshBuilder, column: &Column, context: &Context) {
    let (bottom, top) = (context.bottom.min(context.top), context.bottom.max(context.top));
    let side =
        |from: DVec2, to: DVec2| [from.extend(bottom), to.extend(bottom), to.extend(top), from.extend(top)];
    for (index, line) in anticlockwise_sides(&column.outline, &column.curves).into_iter().enumerate() {
        whole_side(builder, &column.faces, Face::Edge(index as u16), line, side);
        whole_side(builder, &column.inside, Face::Edge(index as u16), line.reversed(), side);
    }
    let ring = Region::of(&column.curves.flatten(&column.outline)).outline;
    let upwards = |height| ring.iter().map(|at| at.extend(height)).collect::<Vec<_>>();
    let downwards = |height| ring.iter().rev().map(|at| at.extend(height)).collect::<Vec<_>>();
    builder.polygon(&column.faces, Face::Top, &upwards(top));
    builder.polygon(&column.inside, Face::Top, &downwards(top));
    builder.polygon(&column.faces, Face::Bottom, &downwards(bottom));
    builder.polygon(&column.inside, Face::Bottom, &upwards(bottom));
}

/// An outline's sides in their own order, each running so that the inside is on its left.
fn anticlockwise_sides(outline: &[DVec2], curves: &Curves) -> Vec<Curve> {
    let clockwise = polygon::signed_area(&curves.flatten(outline)) < 0.0;
    curves.sides(outline).map(|side| if clockwise { side.reversed() } else { side }).collect()
}

fn facets(line: Curve) -> impl Iterator<Item = (DVec2, DVec2)> {
    line.points().zip(line.points().skip(1))
}

/// The upright face to the right of a line. `quad` gives its corners between two points in plan.
fn whole_side(
    builder: &mut MeshBuilder,
    faces: &Faces,
    face: Face,
    line: Curve,
    quad: impl Fn(DVec2, DVec2) -> [DVec3; 4] + Copy,
) {
    facets(line).for_each(|ends| part_of_side(builder, faces, face, line, quad, ends));
}

fn part_of_side(
    builder: &mut MeshBuilder,
    faces: &Faces,
    face: Face,
    line: Curve,
    quad: impl Fn(DVec2, DVec2) -> [DVec3; 4],
    (from, to): (DVec2, DVec2),
) {
    let Some(finish) = faces.get(face) else { return };
    let (whole, corners) = (quad(line.start, line.end), quad(from, to));
    if line.is_straight() {
        return builder.textured(finish, face, &whole, &corners, &[]);
    }
    let unrolled = |at: DVec3| DVec2::new(line.locate(at.truncate()).0.0, at.z);
    let facet = Region { outline: corners.map(unrolled).to_vec(), holes: Vec::new() };
    let first = facet.outline[0].x;
    let vertex = |at: DVec2| {
        (if at.x == first { from } else { to }.extend(at.y), -line.direction_at(Metres(at.x)).perp())
    };
    builder.curved_facet((finish, face), &whole.map(unrolled), &facet, false, vertex);
}
