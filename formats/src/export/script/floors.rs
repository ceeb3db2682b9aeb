//! The script's floors.

use hoistway_sim::building::{Building, Floor, FloorNumber, FloorSet, Owner, Shape, Use};
use hoistway_sim::units::{FOOT, Metres};

use super::listing::{Chapter, Section};
use super::writer::Writer;
use super::{kept, restore, words};
use crate::export::words::decimal;

pub(super) fn write(writer: &mut Writer) {
    let (stack, open) = (&writer.building.floors, open_to_neighbours(writer.building));
    let exact = |length: Metres| (length.0 / FOOT * 1e6).round() / 1e6;
    // Each floor stands on the one before it, and each basement hangs from the one above.
    let (basements, storeys): (Vec<_>, Vec<_>) = stack.iter().partition(|(number, _)| number.0 < 0);
    let mut runs: Vec<(FloorNumber, FloorNumber, String)> = Vec::new();
    let (mut top, mut bottom) = (0.0, 0.0);
    for (number, floor) in storeys.into_iter().chain(basements.into_iter().rev()) {
        let (height, interfloor) = (exact(floor.height), exact(writer.layout.interfloor(number)));
        let mut lines = describe(writer, number, floor);
        lines.push(format!("Height = {}\nInterfloorHeight = {}", decimal(height, 6), decimal(interfloor, 6)));
        let mut altitude = if number.0 < 0 { bottom - height - interfloor } else { top };
        if (altitude - exact(writer.layout.altitude(number))).abs() > 0.0005 {
            altitude = exact(writer.layout.altitude(number));
            lines.push(format!("Altitude = {}", decimal(altitude, 6)));
        }
        (top, bottom) = (altitude + height + interfloor, if number.0 <= 0 { altitude } else { bottom });
        if open.contains(number) {
            let neighbours: FloorSet = [-1, 1]
                .map(|by| number.offset(by))
                .into_iter()
                .filter(|floor| open.contains(*floor))
                .collect();
            lines.extend(
                (!neighbours.is_empty()).then(|| format!("Group = {}", words::floor_list(&neighbours))),
            );
        }
        let lines = lines.join("\n");
        match runs.last_mut() {
            Some((_, last, known)) if *known == lines && (last.0 < 0) == (number.0 < 0) => *last = number,
            _ => runs.push((number, number, lines)),
        }
        restore::lines(
            writer,
            Section::floor(number),
            floor.kept.iter().filter(|kept| !kept::begins(&kept.0, "Type")),
        );
    }
    let sections: Vec<_> =
        runs.iter().map(|(first, last, lines)| Section::Floors(*first, *last).around(lines)).collect();
    if !sections.is_empty() {
        writer.listing.add(Chapter::Floors, Section::Outside, sections.join("\n\n"));
    }
}

fn describe(writer: &Writer, number: FloorNumber, floor: &Floor) -> Vec<String> {
    let id = match writer.floor_id(number) {
        id if id == number.to_string() => "%floor%".to_owned(),
        id if number.0 >= 0 && id == number.offset(1).to_string() => "%floor% + 1".to_owned(),
        id => id,
    };
    let name = Some(words::title(&floor.name, ""))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "Floor %floorid%".to_owned());
    let usage = if floor.usage == Use::Plant { "Mechanical" } else { floor.usage.label() };
    let kind = kept::value(&floor.kept, "Type").unwrap_or(usage);
    vec![format!("ID = {id}"), format!("Name = {name}"), format!("Type = {kind}")]
}

/// The floors that a drawn stair or escalator joins in plain view, which have to be shown together.
fn open_to_neighbours(building: &Building) -> FloorSet {
    let drawn = building
        .elements
        .values()
        .filter(|element| element.source.is_none() && element.owner == Owner::Building);
    let links = drawn.filter(|element| matches!(element.shape, Shape::Stair(_) | Shape::Escalator(_)));
    let joined: FloorSet = links
        .flat_map(|link| {
            link.on.floors().iter().flat_map(|floor| [floor, floor.offset(1)]).collect::<Vec<_>>()
        })
        .collect();
    joined.intersection(&building.floors.all())
}
