//! Groups of cars, from the controllers.

use hoistway_sim::building::{Building, CarId, Control, FloorNumber, FloorSet, Group};

use crate::legacy::world::World;

/// A script may put an elevator under several controllers. Its car joins the one with most call stations.
pub(super) fn form_groups(world: &World, building: &mut Building, cars: &[Option<CarId>]) {
    let mut stations = vec![0; world.controllers.len()];
    for index in world
        .stations
        .iter()
        .filter_map(|station| station.controller)
        .filter(|index| *index < world.controllers.len())
    {
        stations[index] += 1;
    }
    let mut members = vec![Vec::new(); world.controllers.len()];
    for (elevator, car) in cars.iter().enumerate() {
        let candidates = world
            .controllers
            .iter()
            .enumerate()
            .filter(|(_, controller)| controller.elevators.contains(&elevator));
        let chosen = candidates
            .rev()
            .max_by_key(|(index, controller)| (controller.elevators.len() > 1, stations[*index]));
        if let Some(((index, _), car)) = chosen.zip(*car) {
            members[index].push((elevator + 1, car));
        }
    }
    for (controller, members) in world.controllers.iter().zip(members) {
        let has_settings =
            controller.takes_destinations || !controller.name.is_empty() || !controller.kept.is_empty();
        if members.len() < if has_settings { 1 } else { 2 } {
            continue;
        }
        let numbers: FloorSet = members.iter().map(|(number, _)| FloorNumber(*number as i32)).collect();
        let mut group = Group::new(if controller.name.is_empty() {
            format!("Elevators {numbers}")
        } else {
            controller.name.clone()
        });
        group.control =
            if controller.takes_destinations { Control::Destination } else { Control::Collective };
        group.kept.clone_from(&controller.kept);
        let id = building.groups.add(group);
        for (_, car) in members {
            if let Some(car) = building.cars.get_mut(car) {
                car.group = Some(id);
            }
        }
    }
}
