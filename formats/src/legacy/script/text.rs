//! Searching and rewriting a line.

use std::fmt::Write;

use crate::legacy::fault::{Fault, Result, within};
use crate::legacy::limits;

/// What follows a prefix, whatever its letter case.
pub(in crate::legacy) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where the next `name(` starts, at or after `from` and whatever its letter case.
pub(in crate::legacy) fn find_call(text: &str, name: &str, from: usize) -> Option<usize> {
    let starts = text[from..].match_indices('(').filter_map(|(open, _)| open.checked_sub(name.len()));
    starts
        .map(|start| from + start)
        .find(|&start| text.get(start..).is_some_and(|call| after(call, name).is_some()))
}

/// The text between the parentheses of the call that starts here, and where the call ends. As in
/// the original, the first `)` ends it.
pub(in crate::legacy) fn call_at(text: &str, start: usize) -> Result<(&str, usize)> {
    let open = start + text[start..].find('(').unwrap_or_default() + 1;
    let close = open + text[open..].find(')').ok_or_else(|| Fault::new("a `(` is never closed"))?;
    Ok((&text[open..close], close + 1))
}

/// Replaces each `%name%` that `value` knows, once.
pub(in crate::legacy) fn replace_names(line: &mut String, value: impl Fn(&str) -> Option<String>) -> Result {
    if !line.contains('%') {
        return Ok(());
    }
    let (mut done, mut rest) = (String::with_capacity(line.len()), line.as_str());
    while let Some((before, tail)) = rest.split_once('%') {
        done.push_str(before);
        let known = tail.split_once('%').and_then(|(name, after)| Some((value(name)?, after)));
        rest = match known {
            Some((value, after)) => {
                done.push_str(&value);
                check_length(&done)?;
                after
            }
            None => {
                done.push('%');
                tail
            }
        };
    }
    done.push_str(rest);
    *line = done;
    Ok(())
}

pub(in crate::legacy) fn check_length(line: &str) -> Result {
    within(line.len(), limits::LINE_BYTES, "bytes in a line")
}

/// A number as the original prints heights and the results of functions: to six significant digits.
pub(in crate::legacy) fn six_digits(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e6 {
        return (value as i32).to_string();
    }
    // Most heights are short already, and rounding to a given length is slow.
    let shortest = value.to_string();
    if shortest.len() <= 7 && (1e-4..1e6).contains(&value.abs()) {
        return shortest;
    }
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let is_plain = (-4..6).contains(&exponent);
    let mut text = if is_plain { format!("{value:.*}", (5 - exponent) as usize) } else { digits.to_owned() };
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    if !is_plain {
        let _ = write!(text, "e{exponent:+03}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_to_six_significant_digits() {
        let printed = [12345.67, 12.24, -3.0, 0.1 + 0.2, 999999.7, 0.00001234, 2500000.0].map(six_digits);
        assert_eq!(printed, ["12345.7", "12.24", "-3", "0.3", "1e+06", "1.234e-05", "2.5e+06"]);
    }
}
