//! Curves as rows of points.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec2, DVec3};

use super::axes::direction;
use super::{CORNERS_OF_A_FACE, ShapeError, ShapeReader};
use crate::ifc::step::Value;
use crate::spline::Spline;

/// How far a facet may stand from its arc, in metres.
const SAG: f64 = 0.004;

/// The angles at which the facets of an arc meet, with both ends.
pub(super) fn arc_angles(radius: f64, start: f64, turn: f64) -> impl Iterator<Item = f64> {
    let step = (2.0 * (1.0 - SAG / radius.abs().max(SAG)).acos()).clamp(TAU / 180.0, TAU / 8.0);
    let count = (turn.abs() / step - 1e-6).ceil().clamp(1.0, 180.0) as u32;
    (0..=count).map(move |index| start + turn * f64::from(index) / f64::from(count))
}

/// A circle or an ellipse.
struct Conic {
    axes: DAffine3,
    radii: DVec2,
}

impl Conic {
    fn angle_of(&self, point: DVec3) -> f64 {
        (self.axes.inverse().transform_point3(point).truncate() / self.radii).to_angle()
    }

    /// Equal angles give the whole curve.
    fn between(&self, from: f64, to: f64, is_forwards: bool) -> Vec<DVec3> {
        let sign = if is_forwards { 1.0 } else { -1.0 };
        let turn = Some((sign * (to - from)).rem_euclid(TAU)).filter(|turn| *turn > 1e-7).unwrap_or(TAU);
        let at = |angle| self.axes.transform_point3((DVec2::from_angle(angle) * self.radii).extend(0.0));
        arc_angles(self.radii.max_element(), from, sign * turn).map(at).collect()
    }
}

impl ShapeReader<'_> {
    pub(super) fn curve(&self, curve: Value) -> Result<Vec<DVec3>, ShapeError> {
        let (curve, _nested) = (curve.resolved(), self.nest()?);
        let mut points = match curve.class() {
            "POLYLINE" => curve.at(0).items().map(|point| self.point(point)).collect(),
            "INDEXEDPOLYCURVE" => self.indexed_curve(curve)?,
            "COMPOSITECURVE" | "2DCOMPOSITECURVE" | "OUTERBOUNDARYCURVE" | "BOUNDARYCURVE" => {
                let mut points = Vec::new();
                for segment in curve.at(0).items() {
                    let mut part = self.curve(segment.at(2))?;
                    if segment.at(1).is_false() {
                        part.reverse();
                    }
                    points.extend(part);
                }
                points
            }
            "TRIMMEDCURVE" => self.trimmed_curve(curve)?,
            "CIRCLE" | "ELLIPSE" => self.conic(curve).between(0.0, 0.0, true),
            "BSPLINECURVEWITHKNOTS" | "RATIONALBSPLINECURVEWITHKNOTS" => self.spline(curve),
            "SURFACECURVE" | "SEAMCURVE" | "INTERSECTIONCURVE" => self.curve(curve.at(0))?,
            class => return Err(ShapeError::unknown(class)),
        };
        points.dedup_by(|one, other| one.abs_diff_eq(*other, 1e-6));
        self.spend(points.len())?;
        Ok(points)
    }

    /// The part of a curve from one of its points to another, with or against its own direction.
    pub(super) fn stretch(
        &self,
        curve: Value,
        [from, to]: [DVec3; 2],
        is_forwards: bool,
    ) -> Result<Vec<DVec3>, ShapeError> {
        let (curve, _nested) = (curve.resolved(), self.nest()?);
        match curve.class() {
            "LINE" => Ok(vec![from, to]),
            "CIRCLE" | "ELLIPSE" => {
                let conic = self.conic(curve);
                Ok(conic.between(conic.angle_of(from), conic.angle_of(to), is_forwards))
            }
            "TRIMMEDCURVE" => self.stretch(curve.at(0), [from, to], is_forwards != curve.at(3).is_false()),
            _ => {
                let mut points = self.curve(curve)?;
                if !is_forwards {
                    points.reverse();
                }
                let nearer = |end: DVec3, a: usize, b: usize| {
                    points[a].distance(end).total_cmp(&points[b].distance(end))
                };
                let first = (0..points.len()).min_by(|&a, &b| nearer(from, a, b)).unwrap_or(0);
                let last = (0..points.len()).rev().min_by(|&a, &b| nearer(to, a, b)).unwrap_or(0);
                Ok([&[from], points.get(first + 1..last).unwrap_or_default(), &[to]].concat())
            }
        }
    }

    fn conic(&self, curve: Value) -> Conic {
        let first = self.length(curve.at(1));
        let second = if curve.class() == "ELLIPSE" { self.length(curve.at(2)) } else { first };
        Conic { axes: self.axes(curve.at(0)), radii: DVec2::new(first, second) }
    }

    fn trimmed_curve(&self, curve: Value) -> Result<Vec<DVec3>, ShapeError> {
        let (basis, is_forwards) = (curve.at(0).resolved(), !curve.at(3).is_false());
        let end = |trim: Value| {
            let point = trim.items().find(|it| it.class() == "CARTESIANPOINT").map(|it| self.point(it));
            point.or_else(|| self.at_parameter(basis, trim.items().find_map(Value::number)?))
        };
        match (end(curve.at(1)), end(curve.at(2))) {
            (Some(from), Some(to)) => self.stretch(basis, [from, to], is_forwards),
            _ => self.curve(basis),
        }
    }

    fn at_parameter(&self, curve: Value, parameter: f64) -> Option<DVec3> {
        match curve.class() {
            "LINE" => {
                let step = direction(curve.at(1).at(0))? * self.length(curve.at(1).at(1));
                Some(self.point(curve.at(0)) + step * parameter)
            }
            "CIRCLE" | "ELLIPSE" => {
                let Conic { axes, radii } = self.conic(curve);
                Some(
                    axes.transform_point3(
                        (DVec2::from_angle(parameter * self.units.angle) * radii).extend(0.0),
                    ),
                )
            }
            _ => None,
        }
    }

    fn indexed_curve(&self, curve: Value) -> Result<Vec<DVec3>, ShapeError> {
        let listed: Vec<_> = curve.at(0).at(0).items().map(|point| self.coordinates(point)).collect();
        if !curve.at(1).is_set() {
            return Ok(listed);
        }
        let mut points = Vec::new();
        for segment in curve.at(1).items() {
            match (segment.class(), &self.pick(&listed, segment.at(0))?[..]) {
                ("ARCINDEX", &[from, via, to]) => points.extend(arc_through(from, via, to)),
                (_, corners) => points.extend(corners),
            }
        }
        Ok(points)
    }

    fn spline(&self, curve: Value) -> Vec<DVec3> {
        let numbers = |at| curve.at(at).items().filter_map(Value::number);
        let degree = curve.at(0).number().unwrap_or(1.0) as usize;
        let repeated = |(count, knot): (f64, f64)| std::iter::repeat_n(knot, (count as usize).min(32));
        let spline = Spline {
            degree,
            controls: curve.at(1).items().map(|point| self.point(point)).collect(),
            knots: numbers(5).zip(numbers(6)).flat_map(repeated).collect(),
            weights: numbers(8).collect(),
        };
        spline.points(3)
    }

    /// The points of a list at some indices, which count from 1.
    pub(super) fn pick(&self, listed: &[DVec3], indices: Value) -> Result<Vec<DVec3>, ShapeError> {
        let member = |index: Value| listed.get((index.number()? as usize).checked_sub(1)?).copied();
        let picked = indices.items().map(member).collect::<Option<Vec<_>>>().ok_or(ShapeError::Broken)?;
        self.spend(picked.len() / CORNERS_OF_A_FACE)?;
        Ok(picked)
    }
}

fn arc_through(from: DVec3, via: DVec3, to: DVec3) -> Vec<DVec3> {
    let (one, other) = (via - from, to - from);
    let normal = one.cross(other);
    if normal.length() < 1e-10 {
        return vec![from, to];
    }
    let to_centre = (other * one.length_squared() - one * other.length_squared()).cross(normal);
    let to_centre = to_centre / (2.0 * normal.length_squared());
    let (x, z) = (-to_centre.normalize(), normal.normalize());
    let axes = DAffine3::from_cols(x, z.cross(x), z, from + to_centre);
    let circle = Conic { axes, radii: DVec2::splat(to_centre.length()) };
    circle.between(0.0, circle.angle_of(to), true)
}
