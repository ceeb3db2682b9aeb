//! Meshes escalators and walkways, at rest or with their steps carried along.

use glam::DVec2;

use super::builder::MeshBuilder;
use super::context::Context;
use super::mesh::Mesh;
use super::scene::{Piece, Variant};
use super::stairs::{Strip, steps};
use crate::building::{Building, Conveyor, Face, Faces, Shape, Stock};
use crate::units::Metres;

const BALUSTRADE: f64 = 0.95;
const RISER: f64 = 0.2;
/// The length of one plate of a walkway, and how far it stands above the floor.
const PALLET: f64 = 0.4;
const BELT: f64 = 0.02;
/// The bright strip at the edge of a moving step.
const NOSING: f64 = 0.03;
const MOST_STEPS: f64 = 1000.0;

impl Variant {
    /// The mesh of an escalator or a walkway once its steps have gone this far in plan.
    pub fn running_mesh(&self, piece: &Piece, building: &Building, gone: Metres) -> Option<Mesh> {
        let (Shape::Escalator(conveyor) | Shape::Walkway(conveyor)) = &piece.element.shape else {
            return None;
        };
        let (mut builder, stepped) =
            (MeshBuilder::new(&building.materials), matches!(piece.element.shape, Shape::Escalator(_)));
        mesh(&mut builder, conveyor, &self.context, stepped, Some(gone));
        Some(builder.finish())
    }
}

pub(super) fn mesh(
    builder: &mut MeshBuilder,
    conveyor: &Conveyor,
    context: &Context,
    stepped: bool,
    gone: Option<Metres>,
) {
    let strip = Strip::between(conveyor.start, conveyor.end, conveyor.width);
    let foot = DVec2::new(0.0, context.bottom);
    let head = DVec2::new(conveyor.start.distance(conveyor.end), context.top);
    let band = |low: f64, high: f64| {
        [foot + DVec2::Y * low, foot + DVec2::Y * high, head + DVec2::Y * high, head + DVec2::Y * low]
    };

    let mut body = conveyor.faces.clone();
    let casing = conveyor.faces.get(Face::Bottom).unwrap_or(Stock::DarkMetal.into());
    body.0.extend([(Face::Left, casing), (Face::Right, casing)]);
    let risers = ((head.y - foot.y) / RISER).round().min(MOST_STEPS);
    let underside = [head, head - DVec2::Y * 0.5, foot - DVec2::Y * 0.5];
    match (stepped && risers >= 1.0, gone.filter(|_| head.x > 0.0)) {
        (true, None) => {
            let profile = [&steps(foot, (head - foot) / risers, risers as u16)[..], &underside].concat();
            strip.extrude(builder, &body, &profile);
        }
        (true, Some(gone)) => {
            let mut profile = MovingSteps { strip, foot, head, count: risers, gone }.stairs(builder, &body);
            profile.extend(underside);
            profile.dedup_by(|next, corner| next.abs_diff_eq(*corner, 1e-9));
            strip.sides(builder, &body, &profile);
            strip.across(builder, &body, Face::End, underside[0], underside[1]);
            strip.across(builder, &body, Face::Bottom, underside[1], underside[2]);
        }
        (false, None) => strip.extrude(builder, &body, &band(-0.05, BELT)),
        (false, Some(gone)) => {
            let [under_foot, foot, head, under_head] = band(-0.05, BELT);
            let count = (head.x / PALLET).round().clamp(1.0, MOST_STEPS);
            MovingSteps { strip, foot, head, count, gone }.pallets(builder, &body);
            strip.sides(builder, &body, &[under_foot, foot, head, under_head]);
            strip.across(builder, &body, Face::Reveal, under_foot, foot);
            strip.across(builder, &body, Face::End, head, under_head);
            strip.across(builder, &body, Face::Bottom, under_head, under_foot);
        }
    }

    for (face, side) in [(Face::Left, 1.0), (Face::Right, -1.0)] {
        let Some(finish) = conveyor.faces.get(face) else { continue };
        let panel = Strip { start: strip.edge(0.0, side), width: 0.02, ..strip };
        panel.extrude(builder, &Faces::all(finish), &band(0.0, BALUSTRADE));
        Strip { width: 0.08, ..panel }.extrude(
            builder,
            &Faces::all(Stock::DarkMetal),
            &band(BALUSTRADE, BALUSTRADE + 0.05),
        );
    }
}

/// Steps on their way from foot to head. The first and the last are partly under the floor.
struct MovingSteps {
    strip: Strip,
    foot: DVec2,
    head: DVec2,
    count: f64,
    gone: Metres,
}

impl MovingSteps {
    /// Calls `add` with where each step starts and ends on the slope. Each carries its image along.
    fn each(&self, builder: &mut MeshBuilder, mut add: impl FnMut(&mut MeshBuilder, DVec2, DVec2)) {
        let step = (self.head - self.foot) / self.count;
        let phase = (self.gone.0 / step.x).rem_euclid(1.0);
        for number in -1..self.count as i32 {
            let start = self.foot + step * (f64::from(number) + phase);
            builder.image_origin = self.strip.place(start, 0.0);
            add(builder, start, start + step);
        }
        builder.image_origin = Default::default();
    }

    fn tread(&self, builder: &mut MeshBuilder, faces: &Faces, from: DVec2, to: DVec2) {
        let edge = from.move_towards(to, if from.x > 0.0 { NOSING } else { 0.0 });
        self.strip.across(builder, &Faces::all(Stock::Brass), Face::Top, from, edge);
        self.strip.across(builder, faces, Face::Top, edge, to);
    }

    /// Returns their profile.
    fn stairs(&self, builder: &mut MeshBuilder, faces: &Faces) -> Vec<DVec2> {
        let mut profile = Vec::new();
        self.each(builder, |builder, start, end| {
            let [low, nose, back] =
                [start, start.with_y(end.y), end].map(|at| at.clamp(self.foot, self.head));
            self.strip.across(builder, faces, Face::Reveal, low, nose);
            self.tread(builder, faces, nose, back);
            profile.extend([low, nose]);
        });
        profile
    }

    fn pallets(&self, builder: &mut MeshBuilder, faces: &Faces) {
        let within = |at: DVec2| at.clamp(self.foot.min(self.head), self.foot.max(self.head));
        self.each(builder, |builder, start, end| self.tread(builder, faces, within(start), within(end)));
    }
}
