//! Names for new cars, groups and components.

use std::collections::BTreeSet;

use crate::building::Building;

pub(super) fn free_car_name(building: &Building) -> String {
    free_name("Car", building.cars.values().map(|car| car.name.as_str()).collect())
}

pub(super) fn free_group_name(building: &Building) -> String {
    free_name("Group", building.groups.values().map(|group| group.name.as_str()).collect())
}

/// The name itself, or with the lowest number that no component has.
pub(super) fn free_component_name(building: &Building, name: &str) -> String {
    let taken: BTreeSet<_> = building.components.values().map(|component| component.name.as_str()).collect();
    let stem = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u16>().is_ok_and(|it| it < 100));
    let numbered = (2..).map(|number| format!("{} {number}", stem.map_or(name, |(stem, _)| stem)));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default()
}

fn free_name(kind: &str, taken: BTreeSet<&str>) -> String {
    let mut names = (taken.len() + 1..).map(|number| format!("{kind} {number}"));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
