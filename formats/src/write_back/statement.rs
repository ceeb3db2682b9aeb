//! The parts of a line as its author wrote it, and changes that keep the rest as it is.

use std::ops::Range;

use hoistway_sim::units::FOOT;

use crate::legacy::trace::number;

/// Joined in order, the parts are the line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Statement<'a> {
    pub indent: &'a str,
    /// Each `If[…]` with the space after it.
    pub guards: &'a str,
    pub code: &'a str,
    /// With the space before it.
    pub comment: &'a str,
}

pub(super) fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

impl<'a> Statement<'a> {
    pub fn parse(line: &'a str) -> Self {
        let is_space = |letter: char| letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter);
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(is_space).len());
        let uncommented = rest.split('#').next().unwrap_or_default().trim_end_matches(is_space);
        let mut code = uncommented;
        while starts_with(code, "If")
            && code[2..].trim_start().starts_with('[')
            && let Some((_, after)) = code.split_once(']')
        {
            code = after.trim_start();
        }
        let guards = &uncommented[..uncommented.len() - code.len()];
        Self { indent, guards, code, comment: &rest[uncommented.len()..] }
    }

    pub fn text(&self) -> String {
        [self.indent, self.guards, self.code, self.comment].concat()
    }

    /// Whether it sets the textures of the next line.
    pub fn is_override(&self) -> bool {
        starts_with(self.code, "TextureOverride") || starts_with(self.code, "TextureFlip")
    }
}

/// Where the arguments of a command or the values of a setting are, without the spaces round them.
pub(super) fn argument_spans(code: &str) -> Vec<Range<usize>> {
    let start = code
        .find('=')
        .or(code.find(char::is_whitespace))
        .map(|at| at + code[at..].chars().next().map_or(0, char::len_utf8));
    start.map_or(Vec::new(), |start| spans_in(code, start..code.len()))
}

/// The same for the call of a function.
pub(super) fn parameter_spans(code: &str) -> Vec<Range<usize>> {
    let brackets = code.find('(').zip(code.rfind(')')).filter(|(open, close)| open < close);
    brackets.map_or(Vec::new(), |(open, close)| spans_in(code, open + 1..close))
}

fn spans_in(code: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let (mut spans, mut depth, mut start) = (Vec::new(), 0_u32, list.start);
    let letters = code[list.clone()].char_indices().map(|(at, letter)| (list.start + at, letter));
    for (at, letter) in letters {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => spans.push(std::mem::replace(&mut start, at + 1)..at),
            _ => {}
        }
    }
    spans.push(start..list.end);
    let trimmed = |span: Range<usize>| {
        let start = span.end - code[span.clone()].trim_start().len();
        start..start + code[span].trim().len()
    };
    spans.into_iter().map(trimmed).collect()
}

/// A length in feet, with as few decimals as keep it within a hundredth of a millimetre.
pub(super) fn feet(metres: f64) -> String {
    let value = metres / FOOT;
    let rounded = (0..5).map(|places| (value * 10_f64.powi(places)).round() / 10_f64.powi(places));
    decimal(
        rounded
            .into_iter()
            .find(|rounded| (rounded - value).abs() < 2e-5)
            .unwrap_or((value * 1e5).round() / 1e5),
    )
}

/// To the six decimals that a script's arithmetic keeps.
pub(super) fn decimal(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

/// An expression that is greater by this much. Arithmetic runs from left to right, so only its last term changes.
pub(super) fn shifted(expression: &str, by: f64) -> String {
    if let Some(value) = number(expression) {
        return decimal(value + by);
    }
    let inside =
        expression.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|it| is_balanced(it));
    if let Some(inside) = inside.filter(|inside| last_term(inside.trim()).is_some()) {
        return format!("({})", shifted(inside.trim(), by));
    }
    let (head, [before, after], term) = last_term(expression).unwrap_or((expression, [" ", " "], 0.0));
    match decimal((term + by).abs()) {
        size if size == "0" => head.to_owned(),
        size => format!("{head}{before}{}{after}{size}", if term + by < 0.0 { '-' } else { '+' }),
    }
}

fn is_balanced(text: &str) -> bool {
    let depth = text.chars().try_fold(0_u32, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// For an expression that ends by adding or taking away a number: the rest, the spaces round the sign, and the number.
fn last_term(expression: &str) -> Option<(&str, [&str; 2], f64)> {
    let sign = expression.rfind(['+', '-'])?;
    let (left, right) = (&expression[..sign], &expression[sign + 1..]);
    let (head, digits) = (left.trim_end(), right.trim_start());
    let size = number(digits).filter(|_| !digits.is_empty())?;
    let is_operator = head.ends_with(|letter: char| letter.is_ascii_digit() || "%)".contains(letter))
        || head.rsplit_once(").").is_some_and(|(_, member)| member.chars().all(char::is_alphabetic));
    let spaces = [&left[head.len()..], &right[..right.len() - digits.len()]];
    is_operator.then(|| (head, spaces, if expression[sign..].starts_with('-') { -size } else { size }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_changes_only_the_last_term() {
        for (expression, by, result) in [
            ("3", 1.0, "4"),
            ("(%half% - 2)", 1.0, "(%half% - 1)"),
            ("%a%-2", 3.5, "%a%+1.5"),
            ("%a% + 1", -1.0, "%a%"),
            ("%i% * 2", 1.0, "%i% * 2 + 1"),
            ("%a% * -2", -1.0, "%a% * -2 - 1"),
            ("-%a%", 1.0, "-%a% + 1"),
            ("(%a% + 1) * (%b% + 1)", 1.0, "(%a% + 1) * (%b% + 1) + 1"),
            ("Floor(2).Base - 1", 0.5, "Floor(2).Base - 0.5"),
        ] {
            assert_eq!(shifted(expression, by), result);
        }
    }

    #[test]
    fn a_line_is_taken_apart_without_loss() {
        let line = "\tif [%floor% = 2]If[1 = 1]  AddWall A,B,  mod(7, 2) , 4  # a, b";
        let statement = Statement::parse(line);
        assert_eq!(statement.text(), line);
        assert_eq!(statement.guards, "if [%floor% = 2]If[1 = 1]  ");
        let arguments = argument_spans(statement.code).into_iter().map(|span| &statement.code[span]);
        assert_eq!(arguments.collect::<Vec<_>>(), ["A", "B", "mod(7, 2)", "4"]);
    }
}
