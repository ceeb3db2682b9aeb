//! The units that a file's numbers are in.

use super::step::Value;

#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    /// Metres for each unit of length.
    pub length: f64,
    /// Radians for each unit of angle.
    pub angle: f64,
}

impl Units {
    pub const SI: Self = Self { length: 1.0, angle: 1.0 };

    pub fn of_project(project: Value) -> Self {
        let of_kind = |kind| {
            let unit = project.at(8).at(0).items().find(|unit| unit.at(1).word() == kind);
            unit.and_then(size).filter(|size| *size > 0.0).unwrap_or(1.0)
        };
        Self { length: of_kind("LENGTHUNIT"), angle: of_kind("PLANEANGLEUNIT") }
    }
}

/// A foot may be given in inches, and an inch in millimetres.
fn size(mut unit: Value) -> Option<f64> {
    const LONGEST_CHAIN: usize = 8;
    let mut factor = 1.0;
    for _ in 0..LONGEST_CHAIN {
        if unit.class() == "SIUNIT" {
            let prefix = match unit.at(2).word() {
                "KILO" => 1e3,
                "HECTO" => 1e2,
                "DECA" => 1e1,
                "DECI" => 1e-1,
                "CENTI" => 1e-2,
                "MILLI" => 1e-3,
                "MICRO" => 1e-6,
                _ => 1.0,
            };
            return Some(factor * prefix);
        }
        factor *= unit.at(3).at(0).number()?;
        unit = unit.at(3).at(1);
    }
    None
}
