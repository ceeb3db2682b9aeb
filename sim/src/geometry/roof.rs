//! Lays out the slopes of a roof, and meshes it.

use glam::DVec2;

use super::builder::MeshBuilder;
use super::context::Context;
use super::polygon::{self, Region};
use super::slab;
use crate::building::{Face, Faces, Roof, RoofForm, Slab};

/// The thickness of a parapet, and of the walls that close gables.
const WALL: f64 = 0.2;

/// A height that changes evenly across the plan. Where it is positive, it also serves as a half plane.
#[derive(Clone, Copy)]
struct Plane {
    origin: DVec2,
    gradient: DVec2,
}

impl Plane {
    fn at(self, point: DVec2) -> f64 {
        self.gradient.dot(point - self.origin)
    }
}

/// One face of a pitched roof. Heights are above the roof's slab.
pub(super) struct Slope {
    pub regions: Vec<Region>,
    plane: Plane,
}

/// The faces of a pitched roof, out to its eaves. A flat one has none.
pub(super) fn slopes(roof: &Roof) -> Vec<Slope> {
    let (outline, gradient) = (outline(roof), roof.gradient());
    let eaves = polygon::grown(&outline, roof.overhang.0);
    let planes = straight_planes(roof, &outline);
    match roof.form {
        _ if outline.len() < 3 => Vec::new(),
        RoofForm::Flat => Vec::new(),
        RoofForm::Shed | RoofForm::Gable => {
            let slope = |(index, &plane): (usize, &Plane)| {
                let mut covered = surrounding(&eaves);
                if let Some(other) = planes.get(1 - index) {
                    covered = clipped(&covered, |at| other.at(at) - plane.at(at));
                }
                let regions = polygon::intersection(&[Region::of(&eaves)], &[Region::of(&covered)]);
                Slope { regions, plane: Plane { gradient: plane.gradient * gradient, ..plane } }
            };
            planes.iter().enumerate().map(slope).collect()
        }
        RoofForm::Hip => {
            let at_wall = |Slope { regions, plane }| {
                let origin = plane.origin + plane.gradient * roof.overhang.0;
                Slope { regions, plane: Plane { origin, gradient: plane.gradient * gradient } }
            };
            hipped(&eaves).into_iter().map(at_wall).collect()
        }
    }
}

/// How far a roof is above its slab at a point within its outline. Near a valley it is a little low.
pub(super) fn rise_at(roof: &Roof, point: DVec2) -> f64 {
    let outline = outline(roof);
    let to_side = |(from, to)| polygon::nearest_on_segment(from, to, point).distance(point);
    let distance = match roof.form {
        RoofForm::Flat => None,
        RoofForm::Shed | RoofForm::Gable => {
            straight_planes(roof, &outline).iter().map(|it| it.at(point)).reduce(f64::min)
        }
        RoofForm::Hip => polygon::edges(&outline).map(to_side).reduce(f64::min),
    };
    distance.unwrap_or(0.0) * roof.gradient()
}

/// Anticlockwise, and with no corner that does not turn.
fn outline(roof: &Roof) -> Vec<DVec2> {
    let mut ring = Region::of(&roof.slab.curves.flatten(&roof.slab.outline)).outline;
    ring.dedup();
    let corner = |index: usize| ring[index % ring.len()];
    let turns = |index: &usize| {
        let (before, after) =
            (corner(*index) - corner(index + ring.len() - 1), corner(index + 1) - corner(*index));
        before.normalize_or_zero().perp_dot(after.normalize_or_zero()).abs() > 1e-6
    };
    (0..ring.len()).filter(turns).map(corner).collect()
}

/// The distances in from the eaves of a shed or gable roof.
fn straight_planes(roof: &Roof, outline: &[DVec2]) -> Vec<Plane> {
    let fall = roof.falls_towards.direction();
    let rising_from = |outwards: DVec2| {
        let origin =
            outline.iter().copied().max_by(|one, other| one.dot(outwards).total_cmp(&other.dot(outwards)));
        Plane { origin: origin.unwrap_or_default(), gradient: -outwards }
    };
    [fall, -fall]
        .into_iter()
        .take(if roof.form == RoofForm::Gable { 2 } else { 1 })
        .map(rising_from)
        .collect()
}

/// A slope of 45° from each side. Each rises over the strip in front of its side, widened to the valley
/// at an inside corner, and the roof is whichever is lowest.
fn hipped(outline: &[DVec2]) -> Vec<Slope> {
    let sides: Vec<_> = polygon::edges(outline).collect();
    let along = |index: usize| (sides[index].1 - sides[index].0).normalize_or_zero();
    let plane = |index: usize| Plane { origin: sides[index].0, gradient: along(index).perp() };
    let strip = |index: usize| {
        let (before, after) = ((index + sides.len() - 1) % sides.len(), (index + 1) % sides.len());
        let mut strip = clipped(&surrounding(outline), |at| plane(index).at(at));
        for (neighbour, corner, inwards) in [(before, sides[index].0, 1.0), (after, sides[index].1, -1.0)] {
            let is_valley = along(neighbour).perp_dot(along(index)) * inwards < 0.0;
            strip = clipped(&strip, |at| match is_valley {
                true => plane(index).at(at) - plane(neighbour).at(at),
                false => (at - corner).dot(along(index)) * inwards,
            });
        }
        strip
    };
    let strips: Vec<_> = (0..sides.len()).map(strip).collect();
    let slope = |index: usize| {
        let lower = (0..sides.len()).filter(|&other| other != index).map(|other| {
            // Sides that are in line rise in one plane, which goes to the first.
            let bias = if other < index { 1e-9 } else { -1e-9 };
            Region::of(&clipped(&strips[other], |at| plane(index).at(at) - plane(other).at(at) + bias))
        });
        let own = polygon::intersection(&[Region::of(outline)], &[Region::of(&strips[index])]);
        let mut regions = polygon::difference(&own, &lower.collect::<Vec<_>>());
        regions.retain(|region| region.area() > 1e-4);
        Slope { regions, plane: plane(index) }
    };
    (0..sides.len()).map(slope).collect()
}

fn surrounding(outline: &[DVec2]) -> Vec<DVec2> {
    let (low, high) = polygon::bounds(outline.iter().copied()).unwrap_or_default();
    crate::building::rectangle(low - 1.0, high + 1.0)
}

/// The part of a convex polygon where a linear function is positive.
fn clipped(convex: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let kept = polygon::edges(convex).flat_map(|(from, to)| {
        let (start, end) = (depth(from), depth(to));
        [
            (start > 0.0).then_some(from),
            ((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end))),
        ]
    });
    kept.flatten().collect()
}

pub(super) fn mesh(builder: &mut MeshBuilder, roof: &Roof, context: &Context) {
    if roof.form == RoofForm::Flat {
        slab::mesh(builder, &roof.slab, context);
        return parapet(builder, roof, context.top);
    }
    let (faces, holes) = (&roof.slab.faces, slab::holes(&roof.slab, context.cuts.iter()));
    let mut slopes = slopes(roof);
    slopes.iter_mut().for_each(|slope| slope.regions = polygon::difference(&slope.regions, &holes));
    let is_roofed =
        |at: DVec2| slopes.iter().flat_map(|slope| &slope.regions).any(|region| region.contains(at));
    for Slope { regions, plane } in &slopes {
        let on_plane = |height: f64| move |at: DVec2| at.extend(height + plane.at(at));
        let (upper, lower) = (on_plane(context.top), on_plane(context.bottom));
        for region in regions {
            let (ring, only) = (region.outline.iter().copied(), std::slice::from_ref(region));
            builder.regions(faces, Face::Top, &ring.clone().map(upper).collect::<Vec<_>>(), only, upper);
            builder.regions(faces, Face::Bottom, &ring.rev().map(lower).collect::<Vec<_>>(), only, lower);
            for (from, to) in region.rings().flat_map(|ring| polygon::edges(ring)) {
                if !is_roofed(from.midpoint(to) - (to - from).normalize_or_zero().perp() * 2e-3) {
                    builder.polygon(faces, Face::Reveal, &[lower(from), lower(to), upper(to), upper(from)]);
                }
            }
        }
    }
    if roof.form != RoofForm::Hip {
        gables(builder, roof, context.bottom);
    }
}

fn parapet(builder: &mut MeshBuilder, roof: &Roof, foot: f64) {
    if roof.parapet.0 > 0.0 {
        let (outline, curves) = (roof.slab.outline.clone(), roof.slab.curves.clone());
        let holes = vec![polygon::grown(&self::outline(roof), -WALL)];
        let faces = Faces::all(roof.wall_finish);
        let ring = Slab {
            curves,
            holes,
            faces,
            thickness: roof.parapet,
            slope: roof.slab.slope,
            ..Slab::new(outline)
        };
        slab::mesh(
            builder,
            &ring,
            &Context { bottom: foot, top: foot + roof.parapet.0, ..Context::default() },
        );
    }
}

/// Fills the gap between the walls below and the underside of a shed or gable roof.
fn gables(builder: &mut MeshBuilder, roof: &Roof, foot: f64) {
    let outline = outline(roof);
    let (outer, inner) = (polygon::grown(&outline, WALL / 2.0), polygon::grown(&outline, -WALL / 2.0));
    let planes = straight_planes(roof, &outline);
    let sides = polygon::edges(&outline).zip(polygon::edges(&outer).zip(polygon::edges(&inner)));
    for ((from, to), ((a, b), (d, c))) in sides {
        for (index, plane) in planes.iter().enumerate() {
            let under = planes
                .get(1 - index)
                .map_or(vec![a, b, c, d], |other| clipped(&[a, b, c, d], |at| other.at(at) - plane.at(at)));
            if plane.at(from).max(plane.at(to)) > 1e-3 && polygon::area(&under) > 1e-6 {
                let head = |at: &DVec2| at.extend(foot + plane.at(*at).max(0.0) * roof.gradient());
                let lower: Vec<_> = under.iter().map(|at| at.extend(foot)).collect();
                builder.solid(roof.wall_finish, &lower, &under.iter().map(head).collect::<Vec<_>>());
            }
        }
    }
}
