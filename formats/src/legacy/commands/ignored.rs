//! Says why the original passes over a line in silence.

use super::table::{SECTION_TABLES, tables_of};
use crate::legacy::fault::quoted;
use crate::legacy::script::section::{Kind, Section};
use crate::legacy::script::text::after;

const OBSOLETE: [&str; 3] = ["HorizScale", "ReverseExtents", "SetWallOrientation"];

/// A message, and a hint where there is one to give.
pub(super) fn explain(line: &str, section: Section) -> (String, Option<String>) {
    if line.starts_with('<') {
        let hint = after(line, "<End").and_then(Kind::starting).map(|(kind, _)| {
            let name = kind.name();
            format!("<End{name}> closes an open <{name}>; the plural closes only a range of two or more")
        });
        return (format!("{} neither opens nor closes a section here", quoted(line.trim())), hint);
    }
    let word = line.split([' ', '=', ',', '(', '[']).next().unwrap_or_default();
    let shown = quoted(if word.is_empty() { line } else { word });
    let here =
        || tables_of(section).iter().flat_map(|table| table.commands()).map(|(name, _)| name).chain(["Set "]);
    let is_word = |name: &str| name.trim_end().eq_ignore_ascii_case(word);
    if OBSOLETE.iter().any(|name| is_word(name)) {
        return (format!("{shown} has no effect any more"), None);
    }
    if is_word("If") || is_word("While") {
        return (format!("{shown} needs its condition in square brackets"), None);
    }
    if here().any(is_word) {
        return (format!("{shown} is not recognised without a space after it"), None);
    }
    if let Some(table) = SECTION_TABLES.iter().find(|table| table.commands().any(|(name, _)| is_word(name))) {
        return (format!("{shown} does nothing here"), Some(format!("it belongs in {}", table.home)));
    }
    if line[word.len()..].starts_with('(') {
        return (format!("no function named {shown} has been defined yet"), None);
    }
    let typed: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distances =
        here().map(str::trim_end).map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    let likely = distances
        .min_by_key(|(distance, _)| *distance)
        .filter(|(distance, _)| *distance <= typed.len().div_ceil(4));
    (format!("{shown} is not a command"), likely.map(|(_, name)| format!("did you mean `{name}`?")))
}
