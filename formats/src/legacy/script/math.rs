//! Inline arithmetic: on text, from left to right, rounding after every step.

use std::borrow::Cow;

use hoistway_sim::building::limits;

use crate::legacy::fault::{Fault, Result, quoted};

/// The number that this text is. Empty text is 0.
pub(crate) fn number(text: &str) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    text.parse().ok().filter(|value: &f64| value.abs() <= limits::NUMBER)
}

/// As [`number`], with the reason if it is none.
pub(in crate::legacy) fn require_number(text: &str) -> Result<f64> {
    number(text).ok_or_else(|| {
        let unknown = text.split('%').nth(1).filter(|_| text.matches('%').count() > 1);
        match (text.parse::<f64>(), unknown) {
            (Ok(value), _) if !value.is_nan() => {
                Fault::new(format!("{} is too large; the limit is {}", quoted(text), limits::NUMBER))
            }
            (_, Some(name)) => Fault::new(format!("{} is not a number", quoted(text)))
                .with_hint(format!("the variable {} is not set here", quoted(name))),
            _ => Fault::new(format!("{} is not a number", quoted(text))),
        }
    })
}

/// Works out the arithmetic in some text. What is not arithmetic comes back without its spaces
/// and parentheses.
pub(in crate::legacy) fn calc(text: &str) -> Result<Cow<'_, str>> {
    if !text.contains([' ', '(']) {
        return left_to_right(text);
    }
    reduce_parentheses(text, |flat| left_to_right(flat).map(Cow::into_owned)).map(Cow::Owned)
}

/// The work of a line's arithmetic, as the length of plain text that takes as long.
pub(in crate::legacy) fn cost(line: &str) -> usize {
    const OPERATION: usize = 30;
    let is_operator =
        |pair: &&[u8]| matches!(pair, [_, b'+' | b'*' | b'/' | b'^'] | [b'0'..=b'9' | b' ' | b')', b'-']);
    OPERATION * line.as_bytes().windows(2).filter(is_operator).count()
}

/// Drops spaces, then replaces each pair of parentheses with its value, from the inside out.
pub(super) fn reduce_parentheses(text: &str, value: impl Fn(&str) -> Result<String>) -> Result<String> {
    const DEEPEST: usize = 100;
    let (mut flat, mut opened) = (String::with_capacity(text.len()), Vec::new());
    for letter in text.chars() {
        match (letter, opened.last()) {
            (' ', _) => {}
            ('(', _) if opened.len() == DEEPEST => {
                return Err(Fault::new(format!("parentheses are nested more than {DEEPEST} deep")));
            }
            ('(', _) => opened.push(flat.len()),
            (')', Some(&start)) => {
                let inner = value(&flat[start..])?;
                flat.replace_range(start.., &inner);
                opened.pop();
            }
            _ => flat.push(letter),
        }
    }
    if opened.is_empty() {
        value(&flat)
    } else {
        Err(Fault::new(format!("a `(` is never closed in {}", quoted(text))))
    }
}

fn left_to_right(text: &str) -> Result<Cow<'_, str>> {
    let bytes = text.as_bytes();
    let is_operator = |&at: &usize| {
        matches!(bytes[at], b'+' | b'-' | b'*' | b'/' | b'^')
            && bytes[at - 1].is_ascii_digit()
            && matches!(bytes[at + 1], b'0'..=b'9' | b'-' | b'.')
    };
    let mut operators = (1..bytes.len().saturating_sub(1)).filter(is_operator).peekable();
    let mut result = Cow::Borrowed(&text[..operators.peek().copied().unwrap_or(text.len())]);
    while let Some(at) = operators.next() {
        let operand = &text[at + 1..operators.peek().copied().unwrap_or(text.len())];
        let (Ok(left), Ok(right)) = (result.parse::<f64>(), operand.parse::<f64>()) else {
            return Ok(Cow::Owned(format!("{result}{}", &text[at..])));
        };
        let value = match bytes[at] {
            b'+' => left + right,
            b'-' => left - right,
            b'*' => left * right,
            b'/' if right == 0.0 => return Err(Fault::new(format!("division by zero in {}", quoted(text)))),
            b'/' => left / right,
            _ => left.powf(right),
        };
        if value.is_nan() || value.abs() > 1e18 {
            return Err(Fault::new(format!("the result of {} is too large, or not a number", quoted(text))));
        }
        result =
            Cow::Owned(if value.fract() == 0.0 { (value as i64).to_string() } else { format!("{value:.6}") });
    }
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_has_the_quirks_of_the_original() {
        for (text, result) in [
            ("1 + 2 * 5", "15"),
            ("1 + (2 * 5)", "11"),
            ("2 ^ 3 - 1", "7"),
            ("10 / 3 * 3", "9.999999"),
            ("1 / 2", "0.500000"),
            ("5 - -2", "7"),
            ("-(3 / 2)", "-1.500000"),
            ("-(0 - 2)", "--2"),
            ("Sky Deck (2 + 1)", "SkyDeck3"),
            ("Wall1-2", "Wall1-2"),
            ("B-2", "B-2"),
            ("", ""),
        ] {
            assert_eq!(calc(text).unwrap(), result, "{text}");
        }
    }

    #[test]
    fn what_has_no_finite_value_is_an_error() {
        for text in ["1 / 0", "9 ^ 999", "-1 ^ 0.5", "(1 + 2", &"(".repeat(5000)] {
            assert!(calc(text).is_err(), "{text}");
        }
        assert_eq!(["", "nan", "inf", "1e30", "--2"].map(number), [Some(0.0), None, None, None, None]);
    }
}
