//! Lengths and numbers as people read and type them.

mod parse;

use hoistway_sim::traffic::{Estimate, Times};
use hoistway_sim::units::{FOOT, Metres, Seconds, SquareMetres, tidy};
use serde::{Deserialize, Serialize};

use self::parse::INCH;
pub use self::parse::{Quantity, Unreadable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Units {
    #[default]
    Metric,
    Imperial,
}

impl Units {
    /// The step of a drag or an arrow key: 5 cm, or an inch.
    pub fn fine_step(self) -> Metres {
        Metres(if self == Self::Metric { 0.05 } else { FOOT / 12.0 })
    }

    /// `3.6 m`, or `11' 9.75"`.
    pub fn length(self, length: Metres) -> String {
        if self == Self::Metric {
            return format!("{} m", number(length.0, 3));
        }
        let inches = (length.0.abs() / INCH * 100.0).round() / 100.0;
        let sign = if length.0 < 0.0 && inches > 0.0 { "-" } else { "" };
        let (feet, inches) = ((inches / 12.0).floor(), inches % 12.0);
        match (feet > 0.0, inches > 0.0) {
            (true, true) => format!("{sign}{feet}' {}\"", number(inches, 2)),
            (false, true) => format!("{sign}{}\"", number(inches, 2)),
            (_, false) => format!("{sign}{feet}'"),
        }
    }

    /// `31.4 m`, or `103 ft`.
    pub fn rough_length(self, length: Metres) -> String {
        match self {
            Self::Metric => format!("{:.1} m", length.0),
            Self::Imperial => format!("{:.0} ft", length.0 / FOOT),
        }
    }

    /// `120.5 m²`, or `1297 ft²`.
    pub fn area(self, area: SquareMetres) -> String {
        match self {
            Self::Metric => format!("{} m²", number(area.0, usize::from(area.0 < 1000.0))),
            Self::Imperial => format!("{} ft²", number(area.0 / (FOOT * FOOT), 0)),
        }
    }

    /// What a number typed without a unit counts: a metre or a foot.
    pub fn unit(self) -> Metres {
        Metres(if self == Self::Metric { 1.0 } else { FOOT })
    }

    /// Reads `3.6`, `3,6`, `12 ft`, `11'6"` or `(4 m - 300 mm) / 2`.
    pub fn parse_length(self, text: &str) -> Option<Metres> {
        read_quantity(text, Quantity::Length(self.unit().0)).ok().map(Metres)
    }
}

/// A number with at most this many decimals, and no trailing zeros.
pub fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// One figure of some runs' times, over the runs that anybody took them in. `None` if there are none.
pub fn estimate_time(runs: impl Iterator<Item = Times>, figure: fn(Times) -> Seconds) -> Option<Estimate> {
    let figures: Vec<_> = runs.filter(|times| times.count > 0).map(|times| figure(times).0).collect();
    (!figures.is_empty()).then(|| Estimate::of(figures))
}

/// `1 car`, `2 cars`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What a plan holds that is not shown, if anything.
pub fn left_out_of(plan: &hoistway_formats::plans::Plan) -> Option<String> {
    let kinds: Vec<_> = plan.left_out.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
    (!kinds.is_empty()).then(|| format!("Left out: {}", kinds.join(", ")))
}

/// What became of the things in an IFC model, in one line.
pub fn model_summary(report: &hoistway_formats::legacy::Report) -> String {
    let (things, editable, faces, errors) =
        (counted(report.commands, "thing"), report.mapped, report.skipped, report.errors);
    format!("{things}: {editable} editable, {faces} kept as faces, {errors} left out")
}

/// Reads a number or arithmetic, such as `2,5` or `80 * 1.2`.
pub fn parse_number(text: &str) -> Option<f64> {
    read_quantity(text, Quantity::Number("")).ok()
}

/// Reads what was typed, or says why not. A length comes out in metres.
pub fn read_quantity(text: &str, quantity: Quantity) -> Result<f64, Unreadable> {
    let unit = if let Quantity::Length(metres) = quantity { metres } else { 1.0 };
    parse::evaluate(text, quantity).map(|value| tidy(value * unit))
}
