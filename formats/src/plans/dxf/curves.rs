//! A DXF's curves as rows of points.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DAffine3, DVec2, DVec3};

use super::records::{Record, number};
use crate::spline::Spline;

/// The facets of a whole circle.
const FACETS: f64 = 64.0;
const FACETS_OF_A_SPAN: u32 = 12;

#[derive(Default)]
pub(super) struct Curve {
    /// In the coordinates of its block.
    pub points: Vec<DVec3>,
    /// The radius of each of its arcs that is about a quarter of a circle.
    pub swings: Vec<f64>,
}

/// The frame of a flat entity, which follows from its normal by DXF's "arbitrary axis" rule.
pub(super) fn own_frame(entity: &Record) -> DAffine3 {
    let z = DVec3::new(entity.number(210, 0.0), entity.number(220, 0.0), entity.number(230, 1.0))
        .normalize_or(DVec3::Z);
    let x =
        if z.truncate().abs().max_element() < 1.0 / 64.0 { DVec3::Y } else { DVec3::Z }.cross(z).normalize();
    DAffine3::from_cols(x, z.cross(x), z, DVec3::ZERO)
}

impl Curve {
    /// `vertices` are those that follow a `POLYLINE`. `None` if it is no curve.
    pub fn of(entity: &Record, vertices: &[Record]) -> Option<Self> {
        const SPLINE_FRAME: u32 = 16;
        const MESH: u32 = 16 | 64;
        const IN_SPACE: u32 = 8;
        let mut curve = Self::default();
        let vertices = vertices.iter().filter(|vertex| !vertex.has_flag(SPLINE_FRAME));
        let in_space = |points| Some(Self { points, swings: Vec::new() });
        let height = match entity.kind {
            "LINE" => return in_space(vec![entity.point(10), entity.point(11)]),
            "ELLIPSE" => return in_space(ellipse(entity)),
            "SPLINE" => return in_space(spline(entity)),
            "POLYLINE" if entity.has_flag(MESH) => return None,
            "POLYLINE" if entity.has_flag(IN_SPACE) => {
                let first = vertices.clone().next().filter(|_| entity.has_flag(1));
                return in_space(vertices.chain(first).map(|vertex| vertex.point(10)).collect());
            }
            "POLYLINE" => {
                let corners = vertices.map(|vertex| (vertex.point(10).truncate(), vertex.number(42, 0.0)));
                curve.add_corners(corners.collect(), entity.has_flag(1));
                entity.number(30, 0.0)
            }
            "LWPOLYLINE" => {
                curve.add_corners(corners(entity), entity.has_flag(1));
                entity.number(38, 0.0)
            }
            "CIRCLE" | "ARC" => {
                let [from, to] = [entity.number(50, 0.0), entity.number(51, 360.0)].map(f64::to_radians);
                let start = DVec2::from_angle(from) * entity.number(40, 0.0);
                curve.add_arc(entity.point(10).truncate(), start, turn_between(from, to));
                entity.number(30, 0.0)
            }
            _ => return None,
        };
        let frame = own_frame(entity);
        curve.points.iter_mut().for_each(|point| *point = frame.transform_point3(point.with_z(height)));
        Some(curve)
    }

    /// Each corner comes with the bulge of the side that starts there.
    fn add_corners(&mut self, mut corners: Vec<(DVec2, f64)>, is_closed: bool) {
        corners.extend(corners.first().copied().filter(|_| is_closed));
        for pair in corners.windows(2) {
            let ((from, bulge), (to, _)) = (pair[0], pair[1]);
            if bulge.abs() < 1e-6 || from == to {
                self.points.push(from.extend(0.0));
            } else {
                let centre = from.midpoint(to) + (to - from).perp() * (1.0 / bulge - bulge) / 4.0;
                self.add_arc(centre, from - centre, 4.0 * bulge.atan());
                self.points.pop();
            }
        }
        self.points.extend(corners.last().map(|(last, _)| last.extend(0.0)));
    }

    fn add_arc(&mut self, centre: DVec2, start: DVec2, turn: f64) {
        self.points
            .extend(angles(turn).map(|angle| (centre + DVec2::from_angle(angle).rotate(start)).extend(0.0)));
        self.swings.extend(((turn.abs() - FRAC_PI_2).abs() < 0.2).then_some(start.length()));
    }
}

/// Anticlockwise. Angles that differ by whole turns make a whole circle.
fn turn_between(from: f64, to: f64) -> f64 {
    let turn = (to - from).rem_euclid(TAU);
    if turn < 1e-9 && (to - from).abs() > 1.0 { TAU } else { turn }
}

fn angles(turn: f64) -> impl Iterator<Item = f64> {
    let count = (turn.abs() / TAU * FACETS).ceil().clamp(1.0, FACETS) as u32;
    (0..=count).map(move |index| turn * f64::from(index) / f64::from(count))
}

fn corners(polyline: &Record) -> Vec<(DVec2, f64)> {
    let mut corners = Vec::<(DVec2, f64)>::new();
    for &(code, value) in &polyline.values {
        match (code, corners.last_mut()) {
            (10, _) => corners.push((DVec2::new(number(value), 0.0), 0.0)),
            (20, Some((corner, _))) => corner.y = number(value),
            (42, Some((_, bulge))) => *bulge = number(value),
            _ => {}
        }
    }
    corners
}

fn ellipse(entity: &Record) -> Vec<DVec3> {
    let (centre, major, from) = (entity.point(10), entity.point(11), entity.number(41, 0.0));
    let minor = own_frame(entity).matrix3.z_axis.cross(major) * entity.number(40, 1.0);
    let at = |angle: f64| centre + major * (from + angle).cos() + minor * (from + angle).sin();
    angles(turn_between(from, entity.number(42, TAU))).map(at).collect()
}

fn spline(entity: &Record) -> Vec<DVec3> {
    let controls = entity.points(10);
    if controls.is_empty() {
        return through(&entity.points(11));
    }
    let (knots, weights) = (entity.numbers(40).collect(), entity.numbers(41).collect());
    Spline { degree: entity.number(71, 3.0) as usize, controls, knots, weights }.points(FACETS_OF_A_SPAN)
}

/// A Catmull-Rom curve, for a spline that has only the points that it passes.
fn through(points: &[DVec3]) -> Vec<DVec3> {
    let mut curve = Vec::from_iter(points.first().copied());
    for index in 1..points.len() {
        let [before, from, to, after] =
            [index.max(2) - 2, index - 1, index, index + 1].map(|at| points[at.min(points.len() - 1)]);
        let controls = vec![from, from + (to - before) / 6.0, to - (after - from) / 6.0, to];
        curve.extend(Spline::bezier(controls).points(FACETS_OF_A_SPAN).into_iter().skip(1));
    }
    curve
}
