//! A function for each way in which a component is drawn, and a call for each copy.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::{Building, ElementId, FloorNumber, FloorSet, Object, Placement, Shape};
use hoistway_sim::units::Degrees;

use super::listing::{Chapter, Command, Listing, Section};
use super::printing;
use super::words::{number, point};
use super::writer::Writer;

/// The copies that are written as calls. A script cannot turn what a function draws, so one that stands
/// at an angle of its own is written in place.
pub(super) fn called_copies(building: &Building) -> BTreeSet<ElementId> {
    let mut alike = BTreeMap::<_, Vec<ElementId>>::new();
    for (id, element) in building.elements.iter().filter(|(_, it)| matches!(it.on, Placement::Floors(_))) {
        if let Shape::Component(copy) = &element.shape {
            alike.entry((copy.component, hundredths(copy.rotation))).or_default().push(id);
        }
    }
    alike
        .into_iter()
        .filter(|((_, turn), ids)| turn % 9000 == 0 || ids.len() > 1)
        .flat_map(|it| it.1)
        .collect()
}

fn hundredths(angle: Degrees) -> i64 {
    ((angle.0 * 100.0).round() as i64).rem_euclid(36_000)
}

/// `listing` holds the commands of the copy's parts, measured from the function's parameters.
pub(super) fn write_call(writer: &mut Writer, id: ElementId, listing: Listing) {
    let building = writer.building;
    let Some((copy, component)) = building.elements.get(id).and_then(|it| building.component_of(it)) else {
        return writer.notes.warn_about(Object::Element(id), "left out, because its component is gone");
    };
    let mut of_floor = BTreeMap::<i32, Vec<(Chapter, &Command)>>::new();
    for (&(chapter, section), commands) in &listing.0 {
        match section {
            Section::Floors(first, last) if chapter != Chapter::TurnedDoors => {
                for floor in first.0..=last.0 {
                    of_floor.entry(floor).or_default().extend(commands.iter().map(|it| (chapter, it)));
                }
            }
            _ => commands.iter().for_each(|command| writer.listing.add(chapter, section, command.clone())),
        }
    }
    let mut bodies = BTreeMap::<Vec<(Chapter, &Command)>, FloorSet>::new();
    for (floor, mut commands) in of_floor {
        commands.sort();
        bodies.entry(commands).or_default().insert(FloorNumber(floor));
    }
    let turn = hundredths(copy.rotation);
    let remark = format!(
        "{}{}, at x and z",
        if copy.mirrored { ", mirrored" } else { "" },
        if turn == 0 { String::new() } else { format!(", turned {} degrees", number(turn as f64 / 100.0)) }
    );
    for (commands, floors) in bodies {
        let lines = printing::lines(commands.into_iter().map(|(_, command)| command));
        let name = writer.functions.define(Chapter::Components, &component.name, &remark, lines);
        let call = format!("{name}({})", point(copy.at));
        writer.listing.add_to_each(Chapter::Components, &Section::runs(&floors), call);
    }
}
