//! The lines of OBJ and MTL files.

use crate::Diagnostic;
use crate::text::shortened;

/// A keyword and what follows it.
pub(super) struct Statement<'a> {
    pub keyword: &'a str,
    pub rest: &'a str,
    /// Where it starts, counted from 1.
    pub line: u32,
}

/// Visits each statement, with its continued lines joined and its comment removed.
pub(super) fn for_each(
    text: &str,
    mut visit: impl FnMut(&Statement) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let (mut joined, mut start) = (String::new(), None);
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        let line_number = *start.get_or_insert(number);
        let line = without_comment(line).trim_end();
        if let Some(unfinished) = line.strip_suffix('\\') {
            joined.extend([unfinished, " "]);
            continue;
        }
        joined += line;
        let whole = joined.trim();
        let (keyword, rest) = whole.split_once(char::is_whitespace).unwrap_or((whole, ""));
        if !keyword.is_empty() {
            let statement = Statement { keyword, rest: rest.trim_start(), line: line_number };
            visit(&statement).map_err(|error| error.at(line_number, 1))?;
        }
        joined.clear();
        start = None;
    }
    Ok(())
}

/// A name may have a `#` in it, as `Material #25` and `brick#2.png` do, so after a name a comment's `#`
/// has to stand alone.
fn without_comment(line: &str) -> &str {
    let keyword = line.split_whitespace().next().unwrap_or_default();
    let has_name = matches!(keyword, "usemtl" | "newmtl" | "mtllib") || keyword.starts_with("map_");
    let stands_alone = |&at: &usize| {
        line[..at].ends_with(char::is_whitespace)
            && line[at + 1..].chars().next().is_none_or(char::is_whitespace)
    };
    let start = line.match_indices('#').map(|(at, _)| at).find(|at| !has_name || stands_alone(at));
    &line[..start.unwrap_or(line.len())]
}

pub(super) fn unquoted(name: &str) -> &str {
    name.trim().trim_matches('"')
}

impl Statement<'_> {
    /// Its numbers, of which there must be at least this many.
    pub fn numbers(&self, least: usize) -> Result<Vec<f32>, Diagnostic> {
        let numbers = self.rest.split_whitespace().map(number).collect::<Result<Vec<_>, _>>()?;
        if numbers.len() < least {
            return Err(Diagnostic::error(format!("`{}` has too few numbers", self.keyword)));
        }
        Ok(numbers)
    }
}

pub(super) fn number(word: &str) -> Result<f32, Diagnostic> {
    word.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
        let error = Diagnostic::error(format!("`{}` is not a number", shortened(word)));
        if word.contains(',') {
            error.with_hint("decimals are written with a point, and spaces separate numbers")
        } else {
            error
        }
    })
}
