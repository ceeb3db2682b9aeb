//! Brings a building that was saved in an earlier format version up to date.
//!
//! Every version is read by the same records, since a field is never removed or retyped.

use hoistway_sim::building::{Building, Layer, Level, Owner, Placement, Roof, Shape};
use hoistway_sim::edit::panels;

/// The steps from version 1 to version 2, in order. Each takes a valid building and leaves it valid.
const FROM_VERSION_1: &[fn(&mut Building)] = &[
    slabs_on_top_become_roofs,
    crate::legacy::read_version_1_lines,
    // A button can join its panel only once it keeps no lines.
    panels::gather,
];

pub(super) fn to_current_version(building: &mut Building, version: u32) {
    if version == 1 {
        FROM_VERSION_1.iter().for_each(|step| step(building));
    }
}

/// Version 1 had no roofs, only slabs on top of a floor. Each becomes a flat roof that looks the same.
fn slabs_on_top_become_roofs(building: &mut Building) {
    building.elements.update_all(|_, element| {
        let is_outside = (element.owner, element.layer) == (Owner::Building, Layer::Exterior);
        // A slab over every floor of a range is a ceiling, and an import's are whatever its script drew.
        let is_on_top = matches!(&element.on, Placement::Floors(floors) if floors.runs().iter().all(|(bottom, top)| bottom == top));
        if let Shape::Slab(slab) = &element.shape
            && matches!(slab.top, Level::NextFloor(_))
            && is_outside && is_on_top && element.source.is_none()
        {
            element.shape = Shape::Roof(Roof::new(slab.clone()));
        }
    });
}
