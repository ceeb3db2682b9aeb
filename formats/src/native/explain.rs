//! Puts the RON parser's errors in the words of someone writing a building by hand.

use ron::error::{Error, SpannedError};

use super::tokens::first_stray;
use crate::{Diagnostic, TextPosition};

pub(super) fn explain(error: SpannedError) -> Diagnostic {
    let names_a_word = matches!(
        error.code,
        Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
            | Error::DuplicateStructField { .. }
    );
    let place = if names_a_word { error.span.start } else { error.span.end };
    cause(error.code).at(place.line as u32, place.col as u32)
}

/// Blames a character that does not belong in RON, if the reading got as far as its line. The parser
/// only says what it expected instead.
pub(super) fn blame_stray_character(text: &str, error: Diagnostic) -> Diagnostic {
    let Some((before, rest)) = first_stray(text).and_then(|offset| text.split_at_checked(offset)) else {
        return error;
    };
    let TextPosition { line, column } = TextPosition::after(before);
    let Some(stray) = rest.chars().next().filter(|_| error.place.is_some_and(|place| place.line >= line))
    else {
        return error;
    };
    let (cause, hint) = match stray {
        // A script under the wrong name also starts with a comment.
        '#' if !text.contains("version") => return error,
        '#' => ("`#` does not start a comment here".into(), "start one with //"),
        '\u{a0}' | '\u{202f}' => ("this is a no-break space".into(), "replace it with an ordinary space"),
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {
            (format!("there is an invisible character here, U+{:04X}", u32::from(stray)), "delete it")
        }
        _ if stray.is_whitespace() => (
            format!("this is a special space, U+{:04X}", u32::from(stray)),
            "replace it with an ordinary space",
        ),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '\'' => (
            format!("`{stray}` is not a quotation mark here"),
            "put text in straight double quotes, and lengths in metres",
        ),
        '−' | '–' | '—' => (format!("`{stray}` is not a minus sign here"), "use the keyboard's hyphen"),
        '=' if text.contains("version") => ("`=` does not give a field its value".into(), "use a colon"),
        ';' => ("`;` does not separate values".into(), "use a comma"),
        _ => return error,
    };
    Diagnostic::error(cause).with_hint(hint).at(line, column)
}

fn cause(error: Error) -> Diagnostic {
    let within = |outer: Option<String>| outer.map(|name| format!(" in {name}")).unwrap_or_default();
    match error {
        Error::NoSuchStructField { expected, found, outer } => {
            Diagnostic::error(format!("unknown field `{found}`{}", within(outer)))
                .with_hint(suggestion(&found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            Diagnostic::error(format!("unknown choice `{found}`{}", within(outer)))
                .with_hint(suggestion(&found, expected))
        }
        Error::MissingStructField { field, outer } => {
            Diagnostic::error(format!("the field `{field}` is missing{}", within(outer)))
        }
        Error::DuplicateStructField { field, outer } => {
            Diagnostic::error(format!("the field `{field}` is given twice{}", within(outer)))
        }
        Error::Eof => Diagnostic::error("the file ends too soon").with_hint("it may have been cut short"),
        Error::ExpectedComma => Diagnostic::error("expected a comma")
            .with_hint("a comma follows each value, and numbers have no units"),
        Error::InvalidEscape(_) => Diagnostic::error("a backslash in text starts an escape")
            .with_hint("write paths with /, or double the backslash"),
        Error::ExpectedFloat => Diagnostic::error("expected a number"),
        Error::ExpectedInteger => Diagnostic::error("expected a whole number"),
        Error::ExpectedString => Diagnostic::error("expected text in double quotes"),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            Diagnostic::error("expected the name of a field or a choice")
                .with_hint("decimals are written with a point, as in 3.5")
        }
        Error::ExpectedAttribute
        | Error::ExpectedNamedStructLike("Building")
        | Error::ExpectedDifferentStructName { expected: "Building", .. } => {
            Diagnostic::error("this is not a Hoistway building")
                .with_hint("one starts with `Building(`, and a Skyscraper script's name must end in .bld")
        }
        other => {
            let mut message = other.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            Diagnostic::error(message)
        }
    }
}

fn suggestion(found: &str, known: &[&str]) -> String {
    const ALIKE: f64 = 0.8;
    let typed: String = found.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = known.iter().map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    match scored.filter(|(score, _)| *score >= ALIKE).max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}
