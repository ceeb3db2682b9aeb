//! Meshes stairs, escalators and walkways, each as side profiles given a width.

use glam::{DVec2, DVec3};

use super::builder::Builder;
use super::layout::Setting;
use super::polygon::{self, Region};
use crate::building::{Conveyor, Face, Faces, Stair, StairForm, Stock};
use crate::units::Metres;

/// The depth of the structure under a flight or a landing.
const WAIST: f64 = 0.18;
const BALUSTRADE: f64 = 0.95;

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

    /// The point this far along, on the left edge for `side` 1 or the right for −1.
    pub fn edge(self, along: f64, side: f64) -> DVec2 {
        self.start + self.forward * along + self.forward.perp() * side * self.width / 2.0
    }

    /// Adds one step as a block that runs on under the next, if there is a next with a tread.
    fn block_step(self, builder: &mut Builder, faces: &Faces, low: DVec2, step: DVec2, steps_above: u16) {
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
    fn extrude(self, builder: &mut Builder, faces: &Faces, profile: &[DVec2]) {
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

    fn across(self, builder: &mut Builder, faces: &Faces, face: Face, from: DVec2, to: DVec2) {
        builder.polygon(
            faces,
            face,
            &[(from, 1.0), (from, -1.0), (to, -1.0), (to, 1.0)].map(|(at, side)| self.place(at, side)),
        );
    }

    fn sides(self, builder: &mut Builder, faces: &Faces, profile: &[DVec2]) {
        let ring = Region::of(profile).outline;
        builder.polygon(faces, Face::Right, &ring.iter().map(|&at| self.place(at, -1.0)).collect::<Vec<_>>());
        builder.polygon(
            faces,
            Face::Left,
            &ring.iter().rev().map(|&at| self.place(at, 1.0)).collect::<Vec<_>>(),
        );
    }

    fn place(self, at: DVec2, side: f64) -> DVec3 {
        self.edge(at.x, side).extend(at.y)
    }
}

/// The strips of a stair's flights, in the order they are climbed.
pub(super) fn flights(stair: &Stair) -> Vec<Strip> {
    let whole = Strip::between(stair.start, stair.end, stair.width);
    let half = |start, forward| Strip { start, forward, width: whole.width / 2.0 };
    match stair.form {
        StairForm::Straight => vec![whole],
        StairForm::Switchback => {
            vec![
                half(whole.edge(0.0, -0.5), whole.forward),
                half(whole.edge(stair.flight_run().0, 0.5), -whole.forward),
            ]
        }
    }
}

pub(super) fn stair(builder: &mut Builder, stair: &Stair, setting: &Setting) {
    let rise = Metres(setting.top - setting.bottom);
    let (riser, tread) = stair.step(rise);
    let step = DVec2::new(tread.0, riser.0);
    let flights = flights(stair);
    let risers = stair.riser_count(rise) / flights.len() as u16;
    for (index, flight) in flights.into_iter().enumerate() {
        let foot = DVec2::new(0.0, setting.bottom + index as f64 * f64::from(risers) * step.y);
        if stair.stepped_underside {
            for number in 0..risers {
                let low = foot + step * f64::from(number);
                flight.block_step(builder, &stair.faces, low, step, risers - number - 1);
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
            flight.extrude(builder, &stair.faces, &profile);
        }
    }
    if stair.form == StairForm::Switchback {
        let low = DVec2::new(stair.flight_run().0, setting.bottom + rise.0 / 2.0 - WAIST);
        let high = DVec2::new(stair.start.distance(stair.end), low.y + WAIST);
        let profile = [low, low.with_y(high.y), high, high.with_y(low.y)];
        Strip::between(stair.start, stair.end, stair.width).extrude(builder, &stair.faces, &profile);
    }
}

/// The foot and the nose of each riser.
fn steps(foot: DVec2, step: DVec2, risers: u16) -> Vec<DVec2> {
    (0..risers)
        .map(|number| foot + step * f64::from(number))
        .flat_map(|at| [at, at + step.with_x(0.0)])
        .collect()
}

pub(super) fn conveyor(builder: &mut Builder, conveyor: &Conveyor, setting: &Setting, stepped: bool) {
    let strip = Strip::between(conveyor.start, conveyor.end, conveyor.width);
    let foot = DVec2::new(0.0, setting.bottom);
    let head = DVec2::new(conveyor.start.distance(conveyor.end), setting.top);
    let band = |low: f64, high: f64| {
        [foot + DVec2::Y * low, foot + DVec2::Y * high, head + DVec2::Y * high, head + DVec2::Y * low]
    };

    let mut body = conveyor.faces.clone();
    let casing = conveyor.faces.get(Face::Bottom).unwrap_or(Stock::DarkMetal.into());
    body.0.extend([(Face::Left, casing), (Face::Right, casing)]);
    let risers = ((head.y - foot.y) / 0.2).round().min(1000.0);
    if stepped && risers >= 1.0 {
        let mut profile = steps(foot, (head - foot) / risers, risers as u16);
        profile.extend([head, head - DVec2::Y * 0.5, foot - DVec2::Y * 0.5]);
        strip.extrude(builder, &body, &profile);
    } else {
        strip.extrude(builder, &body, &band(-0.05, 0.02));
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
