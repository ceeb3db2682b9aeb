//! Reads typed numbers and lengths, with arithmetic. What could mean two things is refused.

use hoistway_sim::building::limits;
use hoistway_sim::units::FOOT;

pub(super) const INCH: f64 = FOOT / 12.0;
const MILLIMETRE: f64 = 0.001;
/// This also bounds the depth of the recursion.
const MOST_BYTES: usize = 200;

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity<'a> {
    Count,
    /// With the unit that may follow it.
    Number(&'a str),
    /// With the metres that a bare number counts.
    Length(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    Malformed,
    /// With what it could mean.
    Ambiguous(String),
}

use Unreadable::{Ambiguous, Malformed};

/// A length comes out in the unit of its bare numbers.
pub fn evaluate(text: &str, quantity: Quantity) -> Result<f64, Unreadable> {
    if text.len() > MOST_BYTES {
        return Err(Malformed);
    }
    let spellings = [
        ("½", " 1/2"),
        ("¼", " 1/4"),
        ("¾", " 3/4"),
        ("⅛", " 1/8"),
        ("⅜", " 3/8"),
        ("⅝", " 5/8"),
        ("⅞", " 7/8"),
    ];
    // The hyphen of `6-½"` joins, and must not become a minus sign before a space.
    let text = spellings.iter().fold(text.to_lowercase(), |text, (glyph, plain)| {
        text.replace(&format!("-{glyph}"), &plain.replace(' ', "-")).replace(glyph, plain)
    });
    let mut reader = Reader { rest: &text, quantity };
    let value = reader.sum()?;
    if reader.rest.trim().is_empty() && value.abs() <= limits::NUMBER { Ok(value) } else { Err(Malformed) }
}

/// It is copied to look ahead.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    quantity: Quantity<'a>,
}

impl Reader<'_> {
    fn take(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings.iter().find_map(|spelling| self.rest.trim_start().strip_prefix(spelling));
        rest.map(|rest| self.rest = rest).is_some()
    }

    /// A hyphen with no space before it.
    fn take_hyphen(&mut self) -> bool {
        self.rest.strip_prefix(['-', '–']).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<f64, Unreadable> {
        let mut value = self.product()?;
        loop {
            if self.take(&["+"]) {
                value += self.product()?;
            } else if self.take(&["-", "−"]) {
                value -= self.product()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn product(&mut self) -> Result<f64, Unreadable> {
        let mut value = self.factor()?;
        loop {
            if self.take(&["*", "×"]) {
                value *= self.factor()?;
            } else if self.take(&["/", "÷"]) {
                value /= self.factor()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn factor(&mut self) -> Result<f64, Unreadable> {
        if self.take(&["-", "−"]) {
            return Ok(-self.factor()?);
        }
        let value = if self.take(&["("]) {
            let value = self.sum()?;
            self.take(&[")"]).then_some(value).ok_or(Malformed)?
        } else {
            self.take(&["+"]);
            self.mixed_number(false)?
        };
        Ok(match self.quantity {
            Quantity::Count => value,
            Quantity::Number(unit) => {
                self.take(&[&unit.to_lowercase()]);
                value
            }
            Quantity::Length(bare) => match self.length_unit() {
                Some(FOOT) => (value * FOOT + self.inches_after_feet()? * INCH) / bare,
                Some(unit) => value * unit / bare,
                None => value,
            },
        })
    }

    fn length_unit(&mut self) -> Option<f64> {
        let units: [(&[&str], f64); 5] = [
            (&["mm"], MILLIMETRE),
            (&["cm"], 0.01),
            (&["metres", "meters", "metre", "meter", "m"], 1.0),
            (&["inches", "inch", "in.", "in", "\"", "''", "’’", "″", "”", "“"], INCH),
            (&["feet", "foot", "ft.", "ft", "'", "′", "’", "‘"], FOOT),
        ];
        let is_length = matches!(self.quantity, Quantity::Length(_));
        units.into_iter().find(|(spellings, _)| is_length && self.take(spellings)).map(|(_, metres)| metres)
    }

    fn next_unit(mut self) -> Option<f64> {
        self.length_unit()
    }

    /// The 6 of `11'6"`, of `11' 6` and of the draughtsman's `11'-6"`.
    fn inches_after_feet(&mut self) -> Result<f64, Unreadable> {
        let mut ahead = *self;
        let is_spaced = !ahead.take_hyphen() && ahead.take(&["-", "–"]);
        let inches = match (ahead.mixed_number(true), ahead.length_unit()) {
            // Some CAD programs show ten feet six as `10' - 6"`, which is also a subtraction.
            (Ok(inches), Some(INCH)) if is_spaced && inches < 12.0 => {
                return Err(Ambiguous(
                    "Take out the spaces to add the inches, or bracket them to subtract".into(),
                ));
            }
            _ if is_spaced => return Ok(0.0),
            (Ok(inches), Some(INCH)) => inches,
            (Ok(inches), None) if inches < 12.0 => inches,
            (Ok(_), None) => {
                return Err(Ambiguous("Put a unit after the number that follows the feet".into()));
            }
            _ => return Ok(0.0),
        };
        *self = ahead;
        Ok(inches)
    }

    /// `6`, `6.5`, `6 1/2`, the `6-1/2` of `6-1/2"`, or the `1/2` of `1/2"`.
    fn mixed_number(&mut self, is_inches: bool) -> Result<f64, Unreadable> {
        let mut ahead = *self;
        if let Some((above, below)) = ahead.fraction()
            && (ahead.next_unit().is_some() || is_inches && above < below)
        {
            *self = ahead;
            return Ok(above / below);
        }
        let whole = self.decimal()?;
        let mut ahead = *self;
        let is_joined = ahead.take_hyphen();
        if is_joined && ahead.rest.starts_with(char::is_whitespace) {
            return Ok(whole);
        }
        let Some((above, below)) =
            ahead.fraction().filter(|(above, below)| above < below && whole.fract() == 0.0)
        else {
            return Ok(whole);
        };
        if is_joined && !is_inches && !matches!(ahead.next_unit(), Some(INCH | FOOT)) {
            return Err(Ambiguous(format!(
                "Type {whole} {above}/{below}, or put spaces round the minus sign"
            )));
        }
        *self = ahead;
        Ok(whole + above / below)
    }

    fn fraction(&mut self) -> Option<(f64, f64)> {
        let above = self.decimal().ok().filter(|_| self.take(&["/", "⁄"]))?;
        Some((above, self.decimal().ok()?))
    }

    /// Digits with a decimal point or comma, and with the other of the two between thousands.
    fn decimal(&mut self) -> Result<f64, Unreadable> {
        let text = self.rest.trim_start();
        let end = text
            .find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter))
            .unwrap_or(text.len());
        let digits = &text[..end];
        self.rest = &text[end..];
        let Some(last) = digits.rfind(['.', ',']) else { return digits.parse().map_err(|_| Malformed) };
        let (mark, other) = if digits[last..].starts_with('.') { ('.', ',') } else { (',', '.') };
        let (whole, decimals) = (&digits[..last], &digits[last + 1..]);
        let whole = ungrouped(whole, other).unwrap_or_else(|| whole.to_owned());
        let parse = |digits: String| digits.parse::<f64>().ok();
        match (parse(format!("{whole}.{decimals}")), ungrouped(digits, mark).and_then(parse)) {
            (Some(small), Some(large)) => match (self.quantity, mark, self.next_unit()) {
                // Nobody types thousandths of a person or a millimetre, or a decimal comma in feet.
                (Quantity::Count, ..) | (_, ',', Some(MILLIMETRE | INCH | FOOT)) => Ok(large),
                (_, ',', _) | (_, _, Some(MILLIMETRE)) => Err(Ambiguous(format!(
                    "{digits} may be {large} or {small}. Type {large}, or {digits}0 for decimals"
                ))),
                _ => Ok(small),
            },
            (one, other) => one.or(other).ok_or(Malformed),
        }
    }
}

/// `12,345,678` without its marks, if they stand between thousands.
fn ungrouped(digits: &str, mark: char) -> Option<String> {
    let (first, rest) = digits.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    Some(digits.replace(mark, ""))
        .filter(|plain| is_grouped && plain.bytes().all(|byte| byte.is_ascii_digit()))
}
