//! Meshes stairs and ramps, mostly as side profiles given a width.

use glam::{DVec2, DVec3};

use super::builder::MeshBuilder;
use super::context::Context;
use super::polygon::{self, Region};
use super::railing;
use crate::building::{Contour, Face, Faces, Flight, Ramp, Stair, StairForm};
use crate::units::Metres;

/// The depth of the structure under a flight or a landing.
const WAIST: f64 = 0.18;
/// From the edge of a flight or a ramp to the middle of its railing.
const RAILING_INSET: f64 = 0.05;
const SPIRAL_POST: Metres = Metres(0.08);
/// A ramp that rises less than this is filled in underneath.
const SOLID_RAMP: f64 = 1.6;

/// A straight strip in plan. A point of its profile is (distance from its start, height).
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub start: DVec2,
    pub forward: DVec2,
    pub width: f64,
}

impl Strip {
    pub fn between(start: DVec2, end: DVec2, width: Metres) -> Self {
        Self { start, forward: (end - start).normalize_or(DVec2::X), width: width.0 }
    }

    pub fn of(flight: &Flight) -> Self {
        Self { start: flight.start, forward: flight.forward, width: flight.width }
    }

    fn inset(self, by: f64) -> Self {
        Self { width: self.width - 2.0 * by, ..self }
    }

    /// The point this far along, on the left edge for `side` 1 or the right for −1.
    pub fn edge(self, along: f64, side: f64) -> DVec2 {
        self.start + self.forward * along + self.forward.perp() * side * self.width / 2.0
    }

    /// Adds one step as a block that runs on under the next, if there is a next with a tread.
    fn block_step(self, builder: &mut MeshBuilder, faces: &Faces, low: DVec2, step: DVec2, steps_above: u16) {
        let high = low + step * DVec2::new(f64::from(steps_above.min(2)), 1.0);
        let (nose, back) = (low.with_y(high.y), high.with_y(low.y));
        let tread_end = nose + DVec2::X * step.x * f64::from(steps_above.min(1));
        for (face, from, to) in [
            (Face::Reveal, low, nose),
            (Face::Top, nose, tread_end),
            (Face::End, high, back),
            (Face::Bottom, back, low),
        ] {
            self.across(builder, faces, face, from, to);
        }
        self.sides(builder, faces, &[low, back, high, nose]);
    }

    /// Adds the solid with this profile, which runs clockwise: up the front and over the top.
    pub fn extrude(self, builder: &mut MeshBuilder, faces: &Faces, profile: &[DVec2]) {
        for (from, to) in polygon::edges(profile) {
            let face = match to - from {
                run if run.x > 1e-9 => Face::Top,
                run if run.x < -1e-9 => Face::Bottom,
                run if run.y > 0.0 => Face::Reveal,
                _ => Face::End,
            };
            self.across(builder, faces, face, from, to);
        }
        self.sides(builder, faces, profile);
    }

    pub fn across(self, builder: &mut MeshBuilder, faces: &Faces, face: Face, from: DVec2, to: DVec2) {
        builder.polygon(
            faces,
            face,
            &[(from, 1.0), (from, -1.0), (to, -1.0), (to, 1.0)].map(|(at, side)| self.place(at, side)),
        );
    }

    pub fn sides(self, builder: &mut MeshBuilder, faces: &Faces, profile: &[DVec2]) {
        let ring = Region::of(profile).outline;
        builder.polygon(faces, Face::Right, &ring.iter().map(|&at| self.place(at, -1.0)).collect::<Vec<_>>());
        builder.polygon(
            faces,
            Face::Left,
            &ring.iter().rev().map(|&at| self.place(at, 1.0)).collect::<Vec<_>>(),
        );
    }

    pub fn place(self, at: DVec2, side: f64) -> DVec3 {
        self.edge(at.x, side).extend(at.y)
    }
}

pub(super) fn stair(builder: &mut MeshBuilder, stair: &Stair, context: &Context) {
    let rise = Metres(context.top - context.bottom);
    if stair.form == StairForm::Spiral {
        return spiral(builder, stair, context.bottom, rise);
    }
    let (riser, flights) = (stair.step(rise).0.0, stair.flights());
    let (mut height, mut rails) = (context.bottom, [Vec::new(), Vec::new()]);
    for (index, (flight, risers)) in flights.iter().zip(stair.risers_by_flight(rise)).enumerate() {
        let (strip, foot) = (Strip::of(flight), DVec2::new(0.0, height));
        let step = DVec2::new(flight.run / f64::from(risers.max(2) - 1), riser);
        if stair.stepped_underside {
            for number in 0..risers {
                let low = foot + step * f64::from(number);
                strip.block_step(builder, &stair.faces, low, step, risers - number - 1);
            }
        } else {
            let mut profile = steps(foot, step, risers);
            let last_riser = foot + step * f64::from(risers - 1);
            // A little depth behind the last riser keeps the profile from folding on itself.
            profile.extend([
                last_riser + DVec2::new(0.001, step.y - 0.001),
                last_riser + DVec2::new(0.001, -WAIST),
            ]);
            profile.push(foot - DVec2::Y * WAIST);
            strip.extrude(builder, &stair.faces, &profile);
        }
        height += riser * f64::from(risers);

        let next = flights.get(index + 1);
        if next.is_some() {
            let (low, high) =
                (DVec2::new(flight.run, height - WAIST), DVec2::new(flight.run + flight.landing, height));
            let whole = Strip::between(stair.start, stair.end, stair.width);
            let landing = if stair.form == StairForm::Switchback { whole } else { strip };
            landing.extrude(builder, &stair.faces, &[low, low.with_y(high.y), high, high.with_y(low.y)]);
        }
        let outer_side = if stair.mirrored { 1.0 } else { -1.0 };
        for (rail, side) in rails.iter_mut().zip([outer_side, -outer_side]) {
            let inset = strip.inset(RAILING_INSET);
            rail.extend([inset.edge(0.0, side).extend(foot.y), inset.edge(flight.run, side).extend(height)]);
            if let Some(next) = next.filter(|_| side == outer_side) {
                let depth = flight.landing - RAILING_INSET;
                let corners = [
                    inset.edge(flight.run + depth, side),
                    Strip::of(next).inset(RAILING_INSET).edge(-depth, side),
                ];
                rail.extend(corners.map(|at| at.extend(height)));
            }
        }
    }
    if let Some(balustrade) = &stair.railing {
        rails.iter().for_each(|rail| railing::mesh(builder, balustrade, rail));
    }
}

/// The treads of a spiral stair in plan, lowest first, and then its landing.
pub(super) fn spiral_treads(stair: &Stair, rise: Metres) -> Vec<Vec<DVec2>> {
    let treads = f64::from(stair.riser_count(rise) - 1);
    let landing_end = 360.0 / (360.0 - Stair::SPIRAL_LANDING.0);
    let wedge = |from: f64, to: f64| {
        let facets = ((to - from) * 24.0).ceil();
        let rim = (0..=facets as u32).map(|facet| from + (to - from) * f64::from(facet) / facets);
        let rim = rim.map(|round| stair.on_spiral(round, 1.0));
        Region::of(&rim.chain([stair.on_spiral(0.0, 0.0)]).collect::<Vec<_>>()).outline
    };
    let steps = (0..treads as u32).map(f64::from).map(|step| wedge(step / treads, (step + 1.0) / treads));
    steps.chain([wedge(1.0, landing_end)]).collect()
}

fn spiral(builder: &mut MeshBuilder, stair: &Stair, bottom: f64, rise: Metres) {
    let (riser, faces) = (stair.step(rise).0.0, &stair.faces);
    for (index, tread) in spiral_treads(stair, rise).iter().enumerate() {
        let top = bottom + riser * (index + 1) as f64;
        let (upper, lower) = (|at: DVec2| at.extend(top), |at: DVec2| at.extend(top - riser.abs()));
        builder.polygon(faces, Face::Top, &tread.iter().copied().map(upper).collect::<Vec<_>>());
        builder.polygon(faces, Face::Bottom, &tread.iter().rev().copied().map(lower).collect::<Vec<_>>());
        for (from, to) in polygon::edges(tread) {
            builder.polygon(faces, Face::Reveal, &[lower(from), lower(to), upper(to), upper(from)]);
        }
    }
    if let Some(finish) = faces.get(Face::End) {
        let post = Contour::circle(stair.start.midpoint(stair.end), SPIRAL_POST).points();
        builder.prism(finish, &post, bottom, bottom + rise.0 + stair.railing.map_or(0.0, |it| it.height.0));
    }
    if let Some(balustrade) = &stair.railing {
        let outwards = 1.0 - 2.0 * RAILING_INSET / stair.start.distance(stair.end).max(1.0);
        let rim = (0..=24).map(|step| f64::from(step) / 24.0);
        let rim = rim
            .map(|round| stair.on_spiral(round, outwards).extend(bottom + riser + (rise.0 - riser) * round));
        railing::mesh(builder, balustrade, &rim.collect::<Vec<_>>());
    }
}

pub(super) fn ramp(builder: &mut MeshBuilder, ramp: &Ramp, context: &Context) {
    let strip = Strip::between(ramp.start, ramp.end, ramp.width);
    let (foot, head) =
        (DVec2::new(0.0, context.bottom), DVec2::new(ramp.start.distance(ramp.end), context.top));
    // A low ramp is a solid wedge. People walk under a taller one.
    let under_head =
        if (head.y - foot.y).abs() < SOLID_RAMP { head.with_y(foot.y.min(head.y)) } else { head };
    strip.extrude(
        builder,
        &ramp.faces,
        &[foot - DVec2::Y * WAIST, foot, head, under_head - DVec2::Y * WAIST],
    );
    if let Some(balustrade) = &ramp.railing {
        for side in [-1.0, 1.0] {
            railing::mesh(
                builder,
                balustrade,
                &[foot, head].map(|at| strip.inset(RAILING_INSET).place(at, side)),
            );
        }
    }
}

/// The foot and the nose of each riser.
pub(super) fn steps(foot: DVec2, step: DVec2, risers: u16) -> Vec<DVec2> {
    (0..risers)
        .map(|number| foot + step * f64::from(number))
        .flat_map(|at| [at, at + step.with_x(0.0)])
        .collect()
}
