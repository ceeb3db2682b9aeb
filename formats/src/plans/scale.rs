//! What a plan's units stand for.

use super::Plan;

/// A DXF's unit, or the scale that a PDF is printed at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scale {
    /// Such as `mm` or `1:100`.
    pub name: &'static str,
    /// For each unit of the plan.
    pub metres: f64,
}

/// A PDF's unit is a point on the paper.
const POINT: f64 = 0.0254 / 72.0;

impl Scale {
    /// The units of a DXF.
    pub const UNITS: &[Self] = &[
        Self::of("mm", 0.001),
        Self::of("cm", 0.01),
        Self::of("m", 1.0),
        Self::of("in", 0.0254),
        Self::of("ft", 0.3048),
    ];
    const PRINTED: &[Self] = &[
        Self::of("1:100", 100.0 * POINT),
        Self::of("1:20", 20.0 * POINT),
        Self::of("1:48", 48.0 * POINT),
        Self::of("1:50", 50.0 * POINT),
        Self::of("1:96", 96.0 * POINT),
        Self::of("1:200", 200.0 * POINT),
        Self::of("1:500", 500.0 * POINT),
    ];

    const fn of(name: &'static str, metres: f64) -> Self {
        Self { name, metres }
    }
}

impl Plan {
    /// The usual scales of its kind of file.
    pub fn scales(&self) -> &'static [Scale] {
        if self.pages == 0 { Scale::UNITS } else { Scale::PRINTED }
    }

    /// The unit that makes it the size of a building and its swings the size of doors. The header only
    /// settles a doubt. A PDF's paper says nothing, so it is taken to be at 1:100.
    pub fn suggested_scale(&self) -> Scale {
        let Some((low, high)) = self.bounds().filter(|_| self.pages == 0) else {
            return self.stated_scale.unwrap_or(self.scales()[0]);
        };
        let score = |scale: &Scale| {
            let size = (high - low).max_element() * scale.metres;
            let doors =
                self.swings.iter().filter(|&radius| (0.55..=1.25).contains(&(radius * scale.metres))).count();
            let is_imperial = matches!(scale.name, "in" | "ft");
            [
                if (3.0..=1000.0).contains(&size) { 100.0 } else { 0.0 },
                if doors >= 3 { 3.0 + doors as f64 / self.swings.len() as f64 } else { 0.0 },
                if self.stated_scale == Some(*scale) { 2.5 } else { 0.0 },
                if is_imperial { -1.3 } else { 0.0 },
                -(size / 30.0).max(1e-9).ln().abs(),
            ]
            .iter()
            .sum::<f64>()
        };
        Scale::UNITS
            .iter()
            .copied()
            .max_by(|one, other| score(one).total_cmp(&score(other)))
            .unwrap_or(Scale::UNITS[2])
    }
}
