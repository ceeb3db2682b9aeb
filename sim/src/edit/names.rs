//! Names for new cars and groups.

use std::collections::BTreeSet;

use crate::building::Building;

pub(super) fn free_car_name(building: &Building) -> String {
    free_name("Car", building.cars.values().map(|car| car.name.as_str()).collect())
}

pub(super) fn free_group_name(building: &Building) -> String {
    free_name("Group", building.groups.values().map(|group| group.name.as_str()).collect())
}

fn free_name(kind: &str, taken: BTreeSet<&str>) -> String {
    let mut names = (taken.len() + 1..).map(|number| format!("{kind} {number}"));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
