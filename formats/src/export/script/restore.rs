//! Puts back the whole lines that an import kept.

use hoistway_sim::building::Kept;

use super::kept::{CAMERA, begins};
use super::listing::{Chapter, Section};
use super::writer::Writer;

/// These act on objects that are written as plain faces, and so no longer have names.
const ORPHANED: &[&str] =
    &["PrimVisible", "PrimCollider", "ObjectVisible", "EnablePhysics", "SetAutoClose DoorManager"];

/// Writes whole lines after everything that they could refer to.
pub(super) fn lines<'a>(writer: &mut Writer, section: Section, lines: impl IntoIterator<Item = &'a Kept>) {
    for Kept(line) in lines {
        if ORPHANED.iter().any(|command| begins(line, command)) {
            writer.notes.warn("a setting of a custom object or door is left out");
        } else {
            let chapter = match section {
                Section::Floors(..) if begins(line, CAMERA) => Chapter::Cameras,
                // A trigger needs its actions to exist.
                _ if begins(line, "AddTrigger") || begins(line, "RunAction") => Chapter::Triggers,
                _ => Chapter::Extras,
            };
            writer.listing.add(chapter, section, line.clone());
        }
    }
}

/// The building's own lines, some of which stand between a pair of tags.
pub(super) fn settings(writer: &mut Writer) {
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
            self::lines(writer, Section::Outside, [kept]);
        }
    }
}
