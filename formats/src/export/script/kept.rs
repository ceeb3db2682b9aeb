//! Puts back what an import kept without modelling.
//!
//! Floors, wells, cars and the building keep whole lines. An element keeps its lock, and as
//! `Key = value` the arguments of its own command that the model has no place for.

use hoistway_sim::building::Kept;

use super::listing::{Chapter, Section};
use super::writer::Writer;

/// These act on objects that are written as plain faces, and so no longer have names.
const ORPHANED: &[&str] =
    &["PrimVisible", "PrimCollider", "ObjectVisible", "EnablePhysics", "SetAutoClose DoorManager"];

pub(super) fn begins(line: &str, keyword: &str) -> bool {
    line.trim_start().get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

pub(super) fn value<'a>(kept: &'a [Kept], key: &str) -> Option<&'a str> {
    let pairs = kept.iter().rev().filter_map(|kept| kept.0.split_once('='));
    { pairs }.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}

/// A command with its lock set before it and lifted after.
pub(super) fn locked(command: String, kept: &[Kept]) -> String {
    let before = kept
        .iter()
        .map(|kept| kept.0.as_str())
        .filter(|line| begins(line, "SetLock") || begins(line, "SetKey"));
    let unlock = before.clone().any(|line| begins(line, "SetLock")).then_some("SetLock 0, 0");
    before.chain([command.as_str()]).chain(unlock).collect::<Vec<_>>().join("\n")
}

/// Writes whole lines after everything that they could refer to.
pub(super) fn restore<'a>(writer: &mut Writer, section: Section, lines: impl IntoIterator<Item = &'a Kept>) {
    for Kept(line) in lines {
        if ORPHANED.iter().any(|command| begins(line, command)) {
            writer.notes.warn("a setting of a custom object or door is left out");
        } else {
            // A control looks its actions up when it is used, but a trigger may need them at once.
            let chapter = if begins(line, "AddTrigger") || begins(line, "RunAction") {
                Chapter::Triggers
            } else {
                Chapter::Extras
            };
            writer.listing.add(chapter, section, line.clone());
        }
    }
}

/// The building's own lines, some of which stand between a pair of tags.
pub(super) fn restore_settings(writer: &mut Writer) {
    let mut lines = writer.building.settings.kept.iter();
    while let Some(kept @ Kept(first)) = lines.next() {
        if begins(first, "Mount") {
            writer.listing.add(Chapter::Settings, Section::Outside, first.clone());
        } else if first.starts_with('<') {
            let close = |Kept(line): &&Kept| {
                begins(line, "<End") && !begins(line, "<EndFor") && !begins(line, "<EndFloor")
            };
            let closing = lines.clone().find(close).map_or("", |Kept(line)| line);
            let body: Vec<_> =
                lines.by_ref().take_while(|line| !close(line)).map(|Kept(line)| line.as_str()).collect();
            let (chapter, section, text) = match first.as_str() {
                "<Globals>" => (Chapter::Settings, Section::Globals, body.join("\n")),
                "<Buildings>" => (Chapter::Settings, Section::Buildings, body.join("\n")),
                "<Textures>" => (Chapter::Textures, Section::Textures, body.join("\n")),
                _ => (
                    Chapter::Triggers,
                    Section::Outside,
                    format!("{first}\n    {}\n{closing}", body.join("\n    ")),
                ),
            };
            writer.listing.add(chapter, section, text);
        } else {
            restore(writer, Section::Outside, [kept]);
        }
    }
}
