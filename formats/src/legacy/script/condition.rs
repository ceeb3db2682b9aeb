//! The tests of `If[…]` and `While[…]`.

use super::math::{number, reduce_parentheses};
use crate::legacy::fault::{Fault, Result, quoted};

const COMPARISONS: [char; 4] = ['=', '!', '<', '>'];

/// Anything but `true` is false.
pub(in crate::legacy) fn is_true(text: &str) -> bool {
    text.eq_ignore_ascii_case("true")
}

pub(in crate::legacy) fn holds(condition: &str) -> Result<bool> {
    reduce_parentheses(condition, |flat| joined(flat).map(|truth| truth.to_string()))
        .map(|truth| is_true(&truth))
}

/// Truth values join from the left, but a bare comparison takes all that follows it along.
fn joined(text: &str) -> Result<bool> {
    if text.contains("&&") || text.contains("||") {
        return Err(malformed(text));
    }
    let join =
        |left: bool, operator: &str, right: bool| if operator == "&" { left && right } else { left || right };
    let mut terms = text.split(['&', '|']);
    let mut truth = term(terms.next().unwrap_or_default())?;
    let mut waiting = Vec::new();
    for (operator, next) in text.matches(['&', '|']).zip(terms) {
        if next.contains(COMPARISONS) {
            waiting.push((truth, operator));
            truth = term(next)?;
        } else {
            truth = join(truth, operator, is_true(next));
        }
    }
    Ok(waiting.into_iter().rfold(truth, |right, (left, operator)| join(left, operator, right)))
}

fn term(text: &str) -> Result<bool> {
    let mut comparisons = text.match_indices(COMPARISONS).filter(|(at, _)| *at > 0);
    let Some((at, comparison)) = comparisons.next() else {
        return Ok(is_true(text));
    };
    if comparisons.next().is_some() {
        return Err(malformed(text));
    }
    let (left, right) = (&text[..at], &text[at + 1..]);
    Ok(match (comparison, number(left).zip(number(right))) {
        ("=", _) => left == right,
        ("!", _) => left != right,
        ("<", Some((left, right))) => left < right,
        (_, Some((left, right))) => left > right,
        (_, None) => false,
    })
}

fn malformed(text: &str) -> Fault {
    Fault::new(format!("{} is not a condition", quoted(text)))
        .with_hint("the operators are single letters: = ! < > & |")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_have_the_quirks_of_the_original() {
        for (text, truth) in [
            ("0.500000 = 0.5", false),
            ("front = front", true),
            ("Front = front", false),
            ("2 ! 3", true),
            ("10 > 9", true),
            ("1 + 1 = 2", false),
            ("1=2 & 1=1 | 1=1", false),
            ("(1=2) & (1=1) | 1=1", true),
            ("(1=2 | 2=2) & -1 < 0", true),
            ("TRUE", true),
        ] {
            assert_eq!(holds(text), Ok(truth), "{text}");
        }
        for text in ["1 == 1", "1 != 2", "1 <= 2", "1 >= 0", "1=1 && 1=1", "1=1 || 1=1", "(1=1"] {
            assert!(holds(text).is_err(), "{text}");
        }
    }
}
