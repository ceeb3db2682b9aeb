//! Lengths and numbers as people read and type them.

use hoistway_sim::units::{FOOT, Metres, SquareMetres, tidy};
use serde::{Deserialize, Serialize};

const INCH: f64 = FOOT / 12.0;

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
        let value = evaluate(text, Some(self.unit().0))?;
        Some(Metres(tidy(value * self.unit().0)))
    }
}

/// A number with at most this many decimals, and no trailing zeros.
pub fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// `1 car`, `2 cars`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reads a number or arithmetic, such as `2,5` or `80 * 1.2`.
pub fn parse_number(text: &str) -> Option<f64> {
    evaluate(text, None).map(tidy)
}

fn evaluate(text: &str, unit: Option<f64>) -> Option<f64> {
    // The limit also bounds the depth of the recursion.
    const LONGEST: usize = 200;
    let text = (text.len() <= LONGEST).then(|| text.to_lowercase().replace(',', "."))?;
    let mut reader = Reader { rest: &text, unit };
    let value = reader.sum()?;
    (reader.rest.trim().is_empty() && value.abs() <= hoistway_sim::building::limits::NUMBER).then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
    /// The metres that a bare number counts, if the text is a length.
    unit: Option<f64>,
}

impl Reader<'_> {
    fn take(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings.iter().find_map(|spelling| self.rest.trim_start().strip_prefix(spelling));
        rest.map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        loop {
            if self.take(&["+"]) {
                value += self.product()?;
            } else if self.take(&["-", "−"]) {
                value -= self.product()?;
            } else {
                return Some(value);
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.factor()?;
        loop {
            if self.take(&["*", "×"]) {
                value *= self.factor()?;
            } else if self.take(&["/", "÷"]) {
                value /= self.factor()?;
            } else {
                return Some(value);
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        if self.take(&["-", "−"]) {
            return Some(-self.factor()?);
        }
        let value = if self.take(&["("]) {
            self.sum().filter(|_| self.take(&[")"]))?
        } else {
            self.take(&["+"]);
            self.mixed_number()?
        };
        let Some(bare) = self.unit else { return Some(value) };
        Some(match self.length_unit() {
            Some(FOOT) => (value * FOOT + self.inches_after_feet() * INCH) / bare,
            Some(unit) => value * unit / bare,
            None => value,
        })
    }

    fn length_unit(&mut self) -> Option<f64> {
        let units: [(&[&str], f64); 5] = [
            (&["mm"], 0.001),
            (&["cm"], 0.01),
            (&["metres", "meters", "metre", "meter", "m"], 1.0),
            (&["inches", "inch", "in", "\"", "''", "″", "”"], INCH),
            (&["feet", "foot", "ft", "'", "′", "’"], FOOT),
        ];
        units.into_iter().find(|(spellings, _)| self.take(spellings)).map(|(_, metres)| metres)
    }

    /// The 6 of `11'6"`, of `11' 6` and of the draughtsman's `11'-6"`.
    fn inches_after_feet(&mut self) -> f64 {
        let start = self.rest;
        let hyphen = self.rest.strip_prefix('-').map(|rest| self.rest = rest).is_some();
        match (self.mixed_number(), self.length_unit()) {
            (Some(inches), Some(INCH)) => inches,
            (Some(inches), None) if !hyphen => inches,
            _ => {
                self.rest = start;
                0.0
            }
        }
    }

    /// `6`, `6.5`, `6 1/2`, or the `1/2` of `1/2"`.
    fn mixed_number(&mut self) -> Option<f64> {
        let whole = self.digits()?;
        let start = self.rest;
        if let Some(below) = self.take(&["/"]).then(|| self.digits()).flatten() {
            let unit = self.rest;
            if self.length_unit().is_some() {
                self.rest = unit;
                return Some(whole / below);
            }
        }
        self.rest = start;
        let fraction =
            self.digits().filter(|_| self.take(&["/"])).and_then(|above| Some(above / self.digits()?));
        if fraction.is_none() {
            self.rest = start;
        }
        Some(whole + fraction.unwrap_or(0.0))
    }

    fn digits(&mut self) -> Option<f64> {
        let text = self.rest.trim_start();
        let end = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len());
        let value = text[..end].parse().ok()?;
        self.rest = &text[end..];
        Some(value)
    }
}
