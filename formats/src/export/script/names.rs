//! Tells the user of names that a script cannot spell.

use hoistway_sim::building::Object;

use super::words::{phrase, texture};
use super::writer::Writer;

/// Floors' labels are not among these, since each gets an ID with a warning of its own.
pub(super) fn warn_of_respelling(writer: &mut Writer) {
    let building = writer.building;
    let floors = building.floors.iter().map(|(number, floor)| (Some(Object::Floor(number)), &floor.name));
    let wells = building.wells.iter().map(|(id, well)| (Some(Object::Well(id)), &well.name));
    let groups = building.groups.iter().map(|(id, group)| (Some(Object::Group(id)), &group.name));
    let cars = building.cars.iter().map(|(id, car)| (Some(Object::Car(id)), &car.name));
    let respelt = building.materials.values().filter(|material| texture(&material.name) != material.name);
    let materials = respelt.map(|material| (None, &material.name));
    let named =
        [(None, &building.settings.name)].into_iter().chain(floors).chain(wells).chain(groups).chain(cars);
    for (object, name) in named.chain(materials) {
        let written = phrase(name);
        if !written.split_whitespace().eq(name.split_whitespace()) {
            writer.warn(
                object,
                format!("the name `{name}` is written as `{written}`, since a script's text is plain ASCII"),
            );
        }
    }
    for (id, _) in building.elements.iter().filter(|(_, element)| !element.name.is_ascii()) {
        writer
            .notes
            .warn_about(Object::Element(id), "the name is respelt, since a script's text is plain ASCII");
    }
}
