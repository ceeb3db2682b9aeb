//! Straight flights and their landings, from the treads of a stair, and escalators.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Conveyor, Level, Shape, Slab, Stair};
use hoistway_sim::geometry::polygon::Region;
use hoistway_sim::units::{Metres, Speed};

use super::{Fit, Fitted};
use crate::ifc::geometry::Facet;
use crate::ifc::plan::{self, Rectangle, round, tidy_ring};
use crate::ifc::products::Product;

/// Anything deeper is a landing.
const DEEPEST_TREAD: f64 = 0.6;
/// Anything shallower is the top of a riser or a string.
const SHALLOWEST_TREAD: f64 = 0.14;

/// A level surface that people step on.
struct Step {
    height: f64,
    region: Region,
    plan: Rectangle,
}

impl Step {
    fn is_tread(&self) -> bool {
        self.plan.size.min_element() <= DEEPEST_TREAD
    }

    /// The unit vector across its short side, towards a point.
    fn forward(&self, towards: DVec2) -> DVec2 {
        let across =
            if self.plan.size.x < self.plan.size.y { self.plan.along } else { self.plan.along.perp() };
        across * across.dot(towards - self.plan.centre).signum()
    }
}

/// `levels` are the heights of the floors and the slabs that a flight may end on.
pub(in crate::ifc) fn fit(product: &Product, levels: &[f64]) -> Option<Fit> {
    let steps = steps(product);
    let mut parts = Vec::new();
    for run in steps.chunk_by(|one, next| one.is_tread() && next.is_tread()) {
        let last = &run[run.len() - 1];
        // A top tread that is level with where it leads is a piece of that floor.
        let is_arrival = std::ptr::eq(last, &steps[steps.len() - 1])
            && levels.iter().any(|it| (it - last.height).abs() < 0.03);
        let (treads, flat) = run.split_at(run.len() - usize::from(!last.is_tread() || is_arrival));
        if !treads.is_empty() {
            parts.push(flight(treads)?);
        }
        parts.extend(flat.iter().map(landing));
    }
    parts.iter().any(|part| matches!(part.shape, Shape::Stair(_))).then_some(Fit { parts, is_exact: false })
}

/// Lowest first.
fn steps(product: &Product) -> Vec<Step> {
    let mut by_height = BTreeMap::<i64, Vec<&Facet>>::new();
    for facet in product.mesh.facets.iter().filter(|facet| facet.normal().z > 0.999) {
        by_height.entry((facet.corners[0].z * 500.0).round() as i64).or_default().push(facet);
    }
    let step = |facets: Vec<&Facet>| {
        let height = facets[0].corners[0].z;
        let region =
            plan::cover(facets, DVec3::truncate).into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
        let plan = Rectangle::around_ring(&region.outline);
        let is_usable = plan.size.min_element() >= SHALLOWEST_TREAD && region.area() > 0.08;
        is_usable.then_some(Step { height, region, plan })
    };
    let mut steps: Vec<_> = by_height.into_values().rev().filter_map(step).collect();
    // A tread's finish lies just over its structure.
    steps.dedup_by(|lower, upper| upper.height - lower.height < 0.08);
    steps.reverse();
    steps
}

fn flight(treads: &[Step]) -> Option<Fitted> {
    let [first, .., last] = treads else { return None };
    let (forward, rise) =
        (first.forward(last.plan.centre), (last.height - first.height) / (treads.len() - 1) as f64);
    let is_in_line = |(index, tread): (usize, &Step)| {
        (tread.height - first.height - rise * index as f64).abs() < 0.04
            && tread.forward(tread.plan.centre + forward).dot(forward) > 0.999
            && forward.perp_dot(tread.plan.centre - first.plan.centre).abs() < 0.15
    };
    if !(0.08..0.3).contains(&rise) || !treads.iter().enumerate().all(is_in_line) {
        return None;
    }
    let plan = Rectangle::around(treads.iter().flat_map(|tread| tread.region.corners()), forward);
    let [start, end] = plan.ends();
    let mut stair = Stair::new(start, end, Metres(round(plan.size.y)));
    stair.risers = Some(u16::try_from(treads.len() + 1).ok()?);
    Some(Fitted { shape: Shape::Stair(stair), bottom: first.height - rise, top: last.height + rise })
}

fn landing(step: &Step) -> Fitted {
    let mut slab = Slab::new(tidy_ring(&step.region.outline));
    slab.thickness = Metres(0.15);
    Fitted { shape: Shape::Slab(slab), bottom: step.height, top: step.height }
}

/// An escalator or a moving walkway, which runs from its lower end unless it states otherwise.
pub(in crate::ifc) fn conveyor(product: &Product, levels: &[f64]) -> Option<Fit> {
    const BALUSTRADE_HEIGHT: f64 = 1.0;
    const BALUSTRADES_WIDTH: f64 = 0.4;
    let plan = Rectangle::around_mesh(&product.mesh);
    let level_at = |end: DVec2| {
        let near = product.mesh.corners().filter(|at| (at.truncate() - end).dot(plan.along).abs() < 0.6);
        let surface = near.map(|at| at.z).fold(f64::MIN, f64::max) - BALUSTRADE_HEIGHT;
        let nearest =
            levels.iter().copied().min_by(|a, b| (a - surface).abs().total_cmp(&(b - surface).abs()));
        nearest.filter(|level| (level - surface).abs() < 1.1).map(|level| (end, level))
    };
    let [one, other] = plan.ends().map(level_at);
    let [(start, bottom), (end, top)] = if one?.1 <= other?.1 { [one?, other?] } else { [other?, one?] };
    let mut belt = Conveyor::new(start, end, Level::NEXT_FLOOR);
    belt.width =
        Metres(round(product.properties.number("StepWidth").unwrap_or(plan.size.y - BALUSTRADES_WIDTH)));
    belt.speed = product.properties.text("Speed").and_then(|it| it.parse().ok()).map_or(belt.speed, Speed);
    let is_single = (0.4..2.0).contains(&belt.width.0);
    let shape = if product.variety == "ESCALATOR" { Shape::Escalator(belt) } else { Shape::Walkway(belt) };
    is_single.then(|| Fit { parts: vec![Fitted { shape, bottom, top }], is_exact: false })
}
