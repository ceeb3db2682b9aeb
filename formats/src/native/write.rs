//! Building to text, with one line for each part so that an edit makes a small difference.

use hoistway_sim::building::Building;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::next_ids::NextIds;
use super::survey;
use super::syntax::{self, DIALECT, VERSION};
use crate::Diagnostic;

const INDENT: &str = "    ";

/// Writes a building; equal buildings give equal text, apart from `next_ids`.
///
/// Asset paths stay as they are;
/// [`save`](crate::save) makes them relative.
///
/// It fails rather than write what [`from_str`](super::from_str) would refuse.
pub fn to_string(building: &Building) -> Result<String, Diagnostic> {
    let unsaveable = |cause: String| Diagnostic::error(format!("the building cannot be saved: {cause}"));
    building.validate().map_err(|fault| unsaveable(fault.message))?;
    let text = sections(building).map_err(|error| unsaveable(error.to_string()))?;
    survey::check_length(&text).map_err(|error| unsaveable(error.message))?;
    survey::check_sizes(&text).map_err(|error| {
        let line =
            error.place.and_then(|place| text.lines().nth(place.line as usize - 1)).unwrap_or_default();
        let start: String = line.trim_start().chars().take(80).collect();
        unsaveable(format!("{}, in the entry that starts `{start}`", error.message))
    })?;
    Ok(text)
}

fn sections(building: &Building) -> ron::Result<String> {
    let mut text = format!("{DIALECT}\nBuilding(\n{INDENT}version: {VERSION},\n");
    section(&mut text, "settings", &building.settings, 2)?;
    section(&mut text, "floors", &building.floors, 1)?;
    section(&mut text, "wells", &building.wells, 1)?;
    section(&mut text, "groups", &building.groups, 1)?;
    section(&mut text, "cab_styles", &building.cab_styles, 1)?;
    section(&mut text, "cars", &building.cars, 1)?;
    section(&mut text, "components", &building.components, 3)?;
    section(&mut text, "elements", &building.elements, 1)?;
    section(&mut text, "materials", &building.materials, 1)?;
    section(&mut text, "next_ids", &NextIds::of(building), 0)?;
    text.push_str(")\n");
    Ok(text)
}

/// Appends a section unless it is empty. Whatever is nested deeper than `depth` stays on one line.
fn section(text: &mut String, name: &str, value: &impl Serialize, depth: usize) -> ron::Result<()> {
    let layout = PrettyConfig::new().depth_limit(depth).indentor(INDENT).new_line(format!("\n{INDENT}"));
    let body = syntax::options().to_string_pretty(value, layout)?;
    if body.contains(':') {
        text.extend([INDENT, name, ": ", &body, ",\n"]);
    }
    Ok(())
}
