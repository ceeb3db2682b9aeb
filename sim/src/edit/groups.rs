//! Which cars work together.

use super::names::free_group_name;
use super::{Refusal, gone};
use crate::building::{Building, CarId, Group, GroupId};

/// Puts cars in a new group, which keeps the dispatcher of the first one's old group.
pub fn form_group(building: &mut Building, cars: &[CarId]) -> Result<GroupId, Refusal> {
    let first = cars.first().ok_or_else(|| Refusal::new("Select the cars to group first"))?;
    let mut group = Group::new(String::new());
    if let Some(old) = building.cars.get(*first).and_then(|car| building.groups.get(car.group?)) {
        group.control = old.control;
    }
    set_group(building, cars, None)?;
    group.name = free_group_name(building);
    let group = building.groups.add(group);
    set_group(building, cars, Some(group)).map(|()| group)
}

/// Moves cars into a group, or out of any. A group that loses its last car is deleted.
pub fn set_group(building: &mut Building, cars: &[CarId], group: Option<GroupId>) -> Result<(), Refusal> {
    if !(cars.iter().all(|&car| building.cars.contains(car))
        && group.is_none_or(|it| building.groups.contains(it)))
    {
        return Err(gone());
    }
    let mut left = Vec::new();
    for &id in cars {
        left.extend(building.cars.get_mut(id).and_then(|car| std::mem::replace(&mut car.group, group)));
    }
    for group in left {
        if building.cars_of(group).next().is_none() {
            let before = building.clone();
            building.groups.remove(group);
            building.remove_dangling_references(&before);
        }
    }
    Ok(())
}
