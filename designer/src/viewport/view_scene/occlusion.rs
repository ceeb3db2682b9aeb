//! Works out what slabs and ceilings hide from someone indoors.
//!
//! A line of sight that leaves the eye upwards or downwards is described by its slope: how far it goes
//! in plan for each metre of height. Each slab lets through only the slopes that pass its holes or its
//! edge. Walls are ignored and holes are rounded outwards, so nothing visible is ever culled.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::viewport::batch::{AlphaMode, Batch};
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;

/// Stands for infinity, in metres and in slopes.
const FAR: f32 = 1e6;
/// Seams narrower than this are not holes.
const SEAM: f32 = 0.004;
/// With more separate bundles of sight lines than this, further slabs cost more to apply than they save.
const MOST_BUNDLES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looking {
    Up,
    Down,
}

impl Looking {
    fn sign(self) -> f32 {
        if self == Self::Up { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
struct Rect {
    low: Vec2,
    high: Vec2,
}

impl Rect {
    fn intersection(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        low.cmplt(high).all().then_some(Self { low, high })
    }
}

/// An opaque level surface.
#[derive(Debug)]
pub struct Occluder {
    /// Above its chunk's origin.
    height: f32,
    /// Rectangles that together cover its holes and all that lies beyond its edge.
    gaps: Vec<Rect>,
}

impl Occluder {
    /// The largest level surface of a batch that faces someone looking this way.
    pub fn largest_in(batch: &Batch, looking: Looking) -> Option<Self> {
        let mut by_height = HashMap::<i32, (f32, Vec<[Vec2; 3]>)>::new();
        let opaque = batch.triangles.iter().filter(|(kind, _)| kind.alpha_mode == AlphaMode::Opaque);
        for corners in opaque.flat_map(|(_, indices)| indices.as_chunks::<3>().0) {
            let [a, b, c] = corners.map(|index| Vec3::from(batch.vertices[index as usize].position));
            let area = (b - a).cross(c - a).z * -looking.sign();
            if area > 0.0 && (a.z - b.z).abs().max((a.z - c.z).abs()) < 1e-4 {
                let (total, triangles) = by_height.entry((a.z * 1000.0).round() as i32).or_default();
                *total += area;
                triangles.push([a.xy(), b.xy(), c.xy()]);
            }
        }
        let (millimetres, (_, triangles)) = by_height
            .into_iter()
            .max_by(|one, other| one.1.0.total_cmp(&other.1.0).then(one.0.cmp(&other.0)))?;
        Some(Self { height: millimetres as f32 / 1000.0, gaps: gaps(&triangles) })
    }
}

/// Cuts the plane into bands between the corners' Y, and finds the stretches of each that no triangle covers.
fn gaps(triangles: &[[Vec2; 3]]) -> Vec<Rect> {
    let mut cuts: Vec<f32> = triangles.iter().flatten().map(|corner| corner.y).chain([-FAR, FAR]).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup_by(|next, kept| *next - *kept < SEAM);
    let (mut finished, mut growing) = (Vec::new(), Vec::<Rect>::new());
    for band in cuts.windows(2) {
        let ys = [band[0], band[1]];
        let mut spans: Vec<_> = triangles.iter().filter_map(|triangle| span(triangle, ys)).collect();
        spans.sort_by(|one, other| one.0.element_sum().total_cmp(&other.0.element_sum()));
        let (mut covered_to, mut below) = (Vec2::splat(-FAR), std::mem::take(&mut growing));
        for (left, right) in spans.into_iter().chain([(Vec2::splat(FAR), Vec2::splat(FAR))]) {
            if (left - covered_to).max_element() > SEAM {
                let (from, to) = (covered_to.min_element(), left.max_element());
                let same = |gap: &mut Rect| (gap.low.x - from).abs().max((gap.high.x - to).abs()) < SEAM;
                let bottom = below.extract_if(.., same).next().map_or(ys[0], |gap| gap.low.y);
                growing.push(Rect { low: Vec2::new(from, bottom), high: Vec2::new(to, ys[1]) });
            }
            if right.element_sum() > covered_to.element_sum() {
                covered_to = right;
            }
        }
        finished.append(&mut below);
    }
    finished.append(&mut growing);
    finished
}

/// The X of a triangle's left and right edges, each at the bottom and the top of a band.
fn span(&[a, b, c]: &[Vec2; 3], ys: [f32; 2]) -> Option<(Vec2, Vec2)> {
    let middle = ys[0].midpoint(ys[1]);
    let mut edges =
        [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.y < middle) != (to.y < middle));
    let mut next = || {
        let (from, to) = edges.next()?;
        Some(Vec2::from(
            ys.map(|y| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)),
        ))
    };
    let (one, other) = (next()?, next()?);
    Some(if one.element_sum() <= other.element_sum() { (one, other) } else { (other, one) })
}

/// The lines of sight, upwards or downwards, that get past the occluders added so far.
pub struct SightLines {
    eye: Vec3,
    looking: Looking,
    frustum: Frustum,
    building: Bounds,
    /// For each occluder from the nearest, its vertical distance from the eye and the slopes that pass it.
    passed: Vec<(f32, Vec<Rect>)>,
}

impl SightLines {
    pub fn new(eye: Vec3, looking: Looking, frustum: Frustum, building: Bounds) -> Self {
        let all = Rect { low: Vec2::splat(-FAR), high: Vec2::splat(FAR) };
        Self { eye, looking, frustum, building, passed: vec![(0.0, vec![all])] }
    }

    /// Keeps only the lines that pass through the top of a box. Call it before adding any occluder.
    pub fn enter_through(&mut self, bounds: Bounds) {
        let top = Occluder {
            height: bounds.high.z,
            gaps: vec![Rect { low: bounds.low.xy(), high: bounds.high.xy() }],
        };
        self.add(&top, 0.0);
    }

    /// Adds an occluder whose chunk stands at `elevation`. One that is nearer than the last is ignored.
    pub fn add(&mut self, occluder: &Occluder, elevation: f32) {
        let distance = self.distance_to(occluder.height + elevation);
        let Some((_, bundles)) = self.passed.last().filter(|last| distance > last.0 + 0.01) else { return };
        let slopes = |gap: &Rect| Rect {
            low: (gap.low - self.eye.xy()) / distance,
            high: (gap.high - self.eye.xy()) / distance,
        };
        let narrowed = (occluder.gaps.iter().map(slopes))
            .flat_map(|gap| bundles.iter().filter_map(move |bundle| bundle.intersection(gap)))
            .filter(|bundle| self.reaches(*bundle, self.building, distance));
        let narrowed: Vec<_> = narrowed.take(MOST_BUNDLES + 1).collect();
        if narrowed.len() <= MOST_BUNDLES {
            self.passed.push((distance, narrowed));
        }
    }

    /// Whether any of the lines enters a box inside the view.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        let nearest = self.distance_to(bounds.low.z).min(self.distance_to(bounds.high.z)).max(0.0);
        let in_front = self.passed.iter().rfind(|(distance, _)| *distance <= nearest);
        in_front
            .is_none_or(|(_, bundles)| bundles.iter().any(|&bundle| self.reaches(bundle, bounds, nearest)))
    }

    fn distance_to(&self, height: f32) -> f32 {
        (height - self.eye.z) * self.looking.sign()
    }

    /// Whether a bundle enters a box inside the view, at a vertical distance of `from` or more.
    fn reaches(&self, bundle: Rect, bounds: Bounds, from: f32) -> bool {
        let to = self.distance_to(bounds.low.z).max(self.distance_to(bounds.high.z));
        let corners = [from, to].into_iter().flat_map(|distance| {
            [bundle.low, bundle.high].map(|slope| self.eye + slope.extend(self.looking.sign()) * distance)
        });
        let entered = corners.collect::<Bounds>().intersection(bounds);
        to >= from && !entered.is_empty() && self.frustum.meets(entered)
    }
}
