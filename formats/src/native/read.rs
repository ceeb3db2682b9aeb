//! Text to building.

use std::sync::Arc;

use hoistway_sim::building::{
    Building, CabStyle, CabStyleId, Car, CarId, Component, ComponentId, Element, ElementId, Group, GroupId,
    Material, MaterialId, Settings, Stack, Table, Well, WellId,
};
use serde::Deserialize;

use super::next_ids::NextIds;
use super::{explain, migrate, survey, syntax};
use crate::Diagnostic;

#[derive(Deserialize)]
#[serde(rename = "Building", deny_unknown_fields)]
struct Sections {
    /// A version that is too new has been refused before parsing.
    version: u32,
    #[serde(default)]
    settings: Arc<Settings>,
    #[serde(default)]
    floors: Stack,
    #[serde(default)]
    wells: Table<WellId, Well>,
    #[serde(default)]
    groups: Table<GroupId, Group>,
    #[serde(default)]
    cars: Table<CarId, Car>,
    #[serde(default)]
    elements: Table<ElementId, Element>,
    #[serde(default)]
    materials: Table<MaterialId, Material>,
    #[serde(default)]
    components: Table<ComponentId, Component>,
    #[serde(default)]
    cab_styles: Table<CabStyleId, CabStyle>,
    #[serde(default)]
    next_ids: NextIds,
}

/// Reads a valid building, or says where the text is wrong. Asset paths stay as they are written;
/// [`open`](crate::open) resolves them.
pub fn from_str(text: &str) -> Result<Building, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().is_empty() {
        return Err(Diagnostic::error("the file is empty").at(1, 1));
    }
    survey::check_version(text)?;
    survey::check_length(text)?;
    let parsed =
        survey::check_sizes(text).and_then(|()| syntax::options().from_str(text).map_err(explain::explain));
    let read: Sections = parsed.map_err(|error| explain::blame_stray_character(text, error))?;

    let mut building = Building::default();
    building.settings = read.settings;
    building.floors = read.floors;
    building.wells = read.wells;
    building.groups = read.groups;
    building.cars = read.cars;
    building.elements = read.elements;
    building.materials = read.materials;
    building.components = read.components;
    building.cab_styles = read.cab_styles;
    read.next_ids.restore(&mut building);
    building.validate().map_err(|fault| survey::error_in_entry(text, fault.object, fault.message))?;
    migrate::to_current_version(&mut building, read.version);
    Ok(building)
}
