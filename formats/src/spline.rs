//! B-splines as rows of points, for the IFC, DXF and PDF readers.

use glam::{DVec3, DVec4};

/// No CAD program writes more.
const HIGHEST_DEGREE: usize = 25;

pub(crate) struct Spline {
    pub degree: usize,
    pub controls: Vec<DVec3>,
    pub knots: Vec<f64>,
    /// Empty unless it is rational.
    pub weights: Vec<f64>,
}

impl Spline {
    /// A cubic from four control points.
    pub fn bezier(controls: Vec<DVec3>) -> Self {
        Self { degree: 3, controls, knots: [[0.0; 4], [1.0; 4]].concat(), weights: Vec::new() }
    }

    /// With this many facets between two knots. If its knots do not suit it, its control points.
    pub fn points(self, facets: u32) -> Vec<DVec3> {
        let (degree, count) = (self.degree, self.controls.len());
        let is_sound = (2..=HIGHEST_DEGREE).contains(&degree) && count > degree;
        if !is_sound || self.knots.len() != count + degree + 1 || !self.knots.is_sorted() {
            return self.controls;
        }
        let mut points = Vec::new();
        for span in (degree..count).filter(|&span| self.knots[span] < self.knots[span + 1]) {
            let (from, to) = (self.knots[span], self.knots[span + 1]);
            let steps = u32::from(!points.is_empty())..=facets;
            points.extend(
                steps.map(|step| self.at(span, from + (to - from) * f64::from(step) / f64::from(facets))),
            );
        }
        points
    }

    /// De Boor's algorithm.
    fn at(&self, span: usize, parameter: f64) -> DVec3 {
        let first = span - self.degree;
        let weighted =
            |index: usize| self.controls[index].extend(1.0) * self.weights.get(index).unwrap_or(&1.0);
        let mut points: Vec<DVec4> = (first..=span).map(weighted).collect();
        for round in 1..=self.degree {
            for index in (round..=self.degree).rev() {
                let (from, to) = (self.knots[first + index], self.knots[span + 1 + index - round]);
                points[index] = points[index - 1].lerp(points[index], (parameter - from) / (to - from));
            }
        }
        points[self.degree].truncate() / points[self.degree].w
    }
}
