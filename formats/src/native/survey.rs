//! What is learnt from a file's words alone: its version, its size, and where its entries are.

use hoistway_sim::building::{Object, limits};

use super::syntax::{MOST_BYTES, VERSION};
use super::tokens::{Word, Words};
use crate::Diagnostic;

/// The most entries in any one section, which bounds the memory that parsing takes.
const MOST_ENTRIES: usize = limits::ELEMENTS;

/// Refuses a newer version. This comes before parsing, which would stumble on the new fields first.
pub(super) fn check_version(text: &str) -> Result<(), Diagnostic> {
    let mut words =
        Words::of(text).skip_while(|word| !(word.is_key && word.depth == 1 && word.text == "version"));
    match words.nth(1).and_then(|word| Some((word, word.text.parse::<u64>().ok()?))) {
        Some((word, version)) if version > u64::from(VERSION) => {
            let message = format!(
                "the file is in format version {version}, and this release reads up to version {VERSION}"
            );
            Err(error_at(text, word, message).with_hint("open it with a newer Hoistway"))
        }
        Some((word, 0)) => Err(error_at(text, word, "format versions start at 1".into())),
        _ => Ok(()),
    }
}

pub(super) fn check_length(text: &str) -> Result<(), Diagnostic> {
    let (size, limit) = ((text.len() as u64).div_ceil(1 << 20), MOST_BYTES >> 20);
    if size > limit {
        Err(Diagnostic::error(format!("its text is {size} MiB; the limit is {limit} MiB")))
    } else {
        Ok(())
    }
}

/// Refuses numbers that no calculation could use, and sections too long to hold.
pub(super) fn check_sizes(text: &str) -> Result<(), Diagnostic> {
    let (mut section, mut entries) = ("", 0);
    for word in Words::of(text) {
        if number_in(word.text).is_some_and(|number| number.is_nan() || number.abs() > limits::NUMBER) {
            let shown: String = word.text.chars().take(24).collect();
            let more = if shown.len() < word.text.len() { "…" } else { "" };
            let message = format!("`{shown}{more}` is not a number from -{0} to {0}", limits::NUMBER);
            return Err(error_at(text, word, message));
        }
        match (word.is_key, word.depth) {
            (true, 1) => (section, entries) = (word.text, 0),
            (true, 2) => entries += 1,
            _ => {}
        }
        if entries > MOST_ENTRIES {
            return Err(error_at(text, word, format!("`{section}` has more than {MOST_ENTRIES} entries")));
        }
    }
    Ok(())
}

fn number_in(word: &str) -> Option<f64> {
    let digits = word.strip_suffix("f64").or_else(|| word.strip_suffix("f32")).unwrap_or(word);
    if digits.contains('_') { digits.replace('_', "").parse().ok() } else { digits.parse().ok() }
}

/// An error at the entry that holds an object, or else at the start of the building.
pub(super) fn error_in_entry(text: &str, object: Option<Object>, message: String) -> Diagnostic {
    let entry = object.and_then(entry_of).and_then(|(section, number)| {
        let mut keys = Words::of(text).filter(|word| word.is_key);
        keys.find(|word| word.depth == 1 && word.text == section)?;
        keys.take_while(|word| word.depth > 1).find(|word| word.depth == 2 && word.text.parse() == Ok(number))
    });
    match entry.or_else(|| Words::of(text).find(|word| word.is_key)) {
        Some(word) => error_at(text, word, message),
        None => Diagnostic::error(message),
    }
}

fn entry_of(object: Object) -> Option<(&'static str, i64)> {
    Some(match object {
        Object::Floor(floor) => ("floors", floor.0.into()),
        Object::Element(id) | Object::Opening(id, _) => ("elements", id.0.into()),
        Object::Well(id) => ("wells", id.0.into()),
        Object::Car(id) => ("cars", id.0.into()),
        Object::Group(id) => ("groups", id.0.into()),
        _ => return None,
    })
}

fn error_at(text: &str, word: Word, message: String) -> Diagnostic {
    let before = &text[..word.offset];
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    Diagnostic::error(message).at(line as u32, column as u32)
}
