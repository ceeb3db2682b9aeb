//! What is learnt from a file's words alone: its version, its size, and where its entries are.

use std::collections::BTreeMap;

use hoistway_sim::building::{CarId, ElementId, FloorNumber, GroupId, Object, WellId, limits};

use super::syntax::{MOST_BYTES, VERSION};
use super::tokens::{Word, Words};
use crate::{Diagnostic, TextPosition};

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
    let entry = object.and_then(|object| entry_positions(text).remove(&object));
    match (entry, Words::of(text).find(|word| word.is_key)) {
        (Some(entry), _) => Diagnostic::error(message).at(entry.line, entry.column),
        (None, Some(word)) => error_at(text, word, message),
        (None, None) => Diagnostic::error(message),
    }
}

/// Where each floor, well, group, car and element is written, and each opening of a wall.
pub(crate) fn entry_positions(text: &str) -> BTreeMap<Object, TextPosition> {
    let text = text.trim_start_matches('\u{feff}');
    let (mut positions, mut position, mut counted) =
        (BTreeMap::new(), TextPosition { line: 1, column: 1 }, 0);
    let (mut section, mut entry) = ("", None);
    // The depth of the `openings` field that is being read, and the openings so far.
    let mut openings = None;
    for word in Words::of(text).filter(|word| word.is_key) {
        openings = openings.filter(|(depth, _)| word.depth > *depth);
        let object = match (word.depth, word.text, entry, &mut openings) {
            (1, name, ..) => {
                section = name;
                None
            }
            (2, number, ..) => {
                entry = object_in(section, number);
                entry
            }
            (depth, "openings", _, None) => {
                openings = Some((depth, 0));
                None
            }
            // Every opening has this field.
            (_, "at", Some(Object::Element(wall)), Some((_, count))) => {
                Some(Object::Opening(wall, std::mem::replace(count, *count + 1)))
            }
            _ => None,
        };
        let Some(object) = object else { continue };
        for letter in text[std::mem::replace(&mut counted, word.offset)..word.offset].chars() {
            position = match letter {
                '\n' => TextPosition { line: position.line + 1, column: 1 },
                _ => TextPosition { column: position.column + 1, ..position },
            };
        }
        positions.insert(object, position);
    }
    positions
}

fn object_in(section: &str, number: &str) -> Option<Object> {
    Some(match section {
        "floors" => Object::Floor(FloorNumber(number.parse().ok()?)),
        "elements" => Object::Element(ElementId(number.parse().ok()?)),
        "wells" => Object::Well(WellId(number.parse().ok()?)),
        "cars" => Object::Car(CarId(number.parse().ok()?)),
        "groups" => Object::Group(GroupId(number.parse().ok()?)),
        _ => return None,
    })
}

fn error_at(text: &str, word: Word, message: String) -> Diagnostic {
    let TextPosition { line, column } = TextPosition::after(&text[..word.offset]);
    Diagnostic::error(message).at(line, column)
}
