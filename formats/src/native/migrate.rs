//! Brings a building that was saved in an earlier format version up to date.
//!
//! Every version is read by the same records, since a field is never removed or retyped.

use hoistway_sim::building::Building;
use hoistway_sim::edit::panels;

/// The steps from version 1 to version 2, in order. Each takes a valid building and leaves it valid.
const FROM_VERSION_1: &[fn(&mut Building)] = &[
    crate::legacy::read_version_1_lines,
    // A button can join its panel only once it keeps no lines.
    panels::gather,
];

pub(super) fn to_current_version(building: &mut Building, version: u32) {
    if version == 1 {
        FROM_VERSION_1.iter().for_each(|step| step(building));
    }
}
