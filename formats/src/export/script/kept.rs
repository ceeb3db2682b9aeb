//! Writes back the script lines that an import did not understand. They are placed, but not read.

use hoistway_sim::building::{Kept, Object};

use super::listing::{Chapter, Section};
use super::writer::Writer;

/// These act on custom objects, which are written as plain faces and so no longer have names.
const ON_CUSTOM_OBJECTS: &[&str] =
    &["PrimVisible", "PrimCollider", "ObjectVisible", "EnablePhysics", "SetAutoClose DoorManager"];
/// In a run loop, so do these.
const MOVING_OBJECTS: &[&str] = &["Move ", "Rotate ", "SetPosition", "SetRotation"];

pub(super) fn begins(line: &str, keyword: &str) -> bool {
    line.trim_start().get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

/// Writes an object's lines after everything that they could refer to.
pub(super) fn lines(writer: &mut Writer, object: Option<Object>, section: Section, lines: &[Kept]) {
    for Kept(line) in lines {
        if ON_CUSTOM_OBJECTS.iter().any(|command| begins(line, command)) {
            writer.warn(object, format!("`{line}` is left out, because custom objects become plain faces"));
        } else {
            // These need their actions to exist.
            let is_late = ["AddTrigger", "AddShaftTrigger", "AddStairsTrigger", "RunAction"]
                .iter()
                .any(|command| begins(line, command));
            writer.listing.add(
                if is_late { Chapter::Triggers } else { Chapter::Kept },
                section,
                line.clone(),
            );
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
            let mut body: Vec<_> =
                lines.by_ref().take_while(|line| !close(line)).map(|Kept(line)| line.as_str()).collect();
            if begins(first, "<Function") {
                for line in body.extract_if(.., |line| moves_custom_object(line)) {
                    writer.notes.warn(format!(
                        "the run loop's `{line}` is left out, because custom objects become plain faces"
                    ));
                }
            }
            if body.is_empty() && begins(first, "<Function") {
                continue;
            }
            let tagged = || format!("{first}\n    {}\n{closing}", body.join("\n    "));
            let (chapter, section, text) = match first.as_str() {
                "<Globals>" => (Chapter::Settings, Section::Globals, body.join("\n")),
                "<Buildings>" => (Chapter::Settings, Section::Buildings, body.join("\n")),
                "<Textures>" => (Chapter::Textures, Section::Textures, body.join("\n")),
                "<Access>" => (Chapter::Settings, Section::Outside, tagged()),
                _ => (Chapter::Triggers, Section::Outside, tagged()),
            };
            writer.listing.add(chapter, section, text);
        } else {
            self::lines(writer, None, Section::Outside, std::slice::from_ref(kept));
        }
    }
}

/// Floors, elevators and wells are still there to be moved, but nothing that was named inside them.
fn moves_custom_object(line: &str) -> bool {
    let command = line.rsplit(']').next().unwrap_or(line).trim_start();
    let object = command.split_once(' ').and_then(|(_, rest)| rest.split(',').next()).unwrap_or_default();
    let is_built_in = ["Floor", "Elevator", "Shaft", "Stairwell", "Landscape", "External", "Buildings", "%"]
        .iter()
        .any(|kind| begins(object, kind))
        && !object.contains(':');
    MOVING_OBJECTS.iter().any(|moving| begins(command, moving)) && !is_built_in
}

/// A command with the lines that its element or door kept, which say something about the next thing made.
pub(super) fn before(command: String, kept: &[Kept]) -> String {
    let lines = kept.iter().map(|Kept(line)| line.as_str());
    let undo = lines.clone().any(|line| begins(line, "SetAccessPoint")).then_some("SetAccessPoint none");
    lines.chain([command.as_str()]).chain(undo).collect::<Vec<_>>().join("\n")
}

/// Says which lines an edit may have made wrong.
pub(super) fn warn_of_outdated_lines(writer: &mut Writer) {
    let building = writer.building;
    if building.settings.outdated_lines.is_empty() {
        return;
    }
    for (object, Kept(line)) in building.kept_lines() {
        if building.settings.outdated_lines.contains(line) {
            writer.warn(
                object,
                format!("`{line}` is written as it was, though an edit may have changed its numbers"),
            );
        }
    }
}
