//! The built-in math functions, each replaced in one pass over the line.

use super::math::{calc, require_number};
use super::text::{call_at, find_call, six_digits};
use crate::legacy::fault::{Fault, Result, quoted};

/// Takes the arguments, a missing one as 0. Gives NaN for those that the original refuses.
type Function = fn(f64, f64) -> f64;

/// In the order of their passes, so only an earlier one can be an argument of a later one.
const FUNCTIONS: &[(&str, Function)] = &[
    ("cos", |x, _| x.cos()),
    ("sin", |x, _| x.sin()),
    ("tan", |x, _| x.tan()),
    ("acos", |x, _| x.acos()),
    ("asin", |x, _| x.asin()),
    ("atan", |x, _| x.atan()),
    ("atan2", f64::atan2),
    ("sqrt", |x, _| x.sqrt()),
    ("abs", |x, _| x.abs()),
    ("exp", |x, _| x.exp()),
    ("log", |x, _| x.ln()),
    ("log10", |x, _| x.log10()),
    ("log2", |x, _| x.log2()),
    ("mod", |x, y| x % y),
    ("hypot", f64::hypot),
    ("ceil", |x, _| positive(x).ceil()),
    ("flr", |x, _| positive(x).floor()),
    ("rnd", |x, chance| (positive(x) * chance).floor()),
    ("round", |x, places| (positive(x) * 10_f64.powi(places as i32)).round() / 10_f64.powi(places as i32)),
];

fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { f64::NAN }
}

/// Replaces every call with its value. `rnd` draws from `seed`, so an import repeats exactly.
pub(in crate::legacy) fn expand(line: &mut String, seed: &mut u32) -> Result {
    let follows_a_name =
        |(open, _): (usize, &str)| line[..open].ends_with(|letter: char| letter.is_ascii_alphanumeric());
    if !line.match_indices('(').any(follows_a_name) {
        return Ok(());
    }
    for (name, function) in FUNCTIONS {
        let mut from = 0;
        while let Some(start) = find_call(line, name, from) {
            from = start + name.len() + 1;
            if line[..start].ends_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_') {
                continue;
            }
            let (inside, end) = call_at(line, start)?;
            let (first, second) = inside.split_once(',').unwrap_or((inside, ""));
            let (first, mut second) = (require_number(&calc(first)?)?, require_number(&calc(second)?)?);
            if *name == "rnd" {
                *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                second = f64::from(*seed >> 8) / f64::from(1 << 24);
            }
            let value = function(first, second);
            if !value.is_finite() {
                return Err(Fault::new(format!("{} has no value", quoted(&line[start..end]))));
            }
            line.replace_range(start..end, &six_digits(value));
            from = start;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String> {
        let mut line = text.to_owned();
        expand(&mut line, &mut 0).map(|()| line)
    }

    #[test]
    fn functions_print_six_digits_and_nest_only_in_their_order() {
        assert_eq!(expanded("SQRT(1 + 1), abs(-3), mod(7, 4)").unwrap(), "1.41421, 3, 3");
        assert_eq!(expanded("acos(1) round(2.345, 1) myabs(2)").unwrap(), "0 2.3 myabs(2)");
        assert_eq!(expanded("abs(cos(0))").unwrap(), "1");
        for refused in ["cos(abs(0))", "flr(-1.5)", "ceil(0)", "log(0)", "mod(1, 0)", "sin(1"] {
            assert!(expanded(refused).is_err(), "{refused}");
        }
    }
}
