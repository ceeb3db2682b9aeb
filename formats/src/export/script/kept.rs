//! Reads what an import kept without modelling.
//!
//! Floors, wells, cars and the building keep whole lines. An element keeps its lock, and as
//! `Key = value` the arguments of its own command that the model has no place for.

use hoistway_sim::building::{Building, Kept};

pub(super) const CAMERA: &str = "AddCameraTexture";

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

/// The names of the textures that show what a camera sees.
pub(super) fn camera_textures(building: &Building) -> impl Iterator<Item = &str> {
    let of_floors = building.floors.iter().flat_map(|(_, floor)| &floor.kept);
    let lines =
        of_floors.chain(building.cars.values().flat_map(|car| &car.kept)).chain(&building.settings.kept);
    lines
        .filter(|Kept(line)| begins(line, CAMERA))
        .filter_map(|Kept(line)| line.split(',').nth(1))
        .map(str::trim)
}
