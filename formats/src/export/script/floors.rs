//! The script's floors.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::FloorBehaviour;
use hoistway_sim::building::{Control, Floor, FloorNumber, FloorSet, Frame, Object, Use};
use hoistway_sim::units::{FOOT, Metres};

use super::actions::material_name;
use super::effects::{self, Host};
use super::listing::{Chapter, Section};
use super::panels::MOST_FLOOR_BUTTONS;
use super::writer::Writer;
use super::{kept, words};
use crate::export::words::decimal;
use crate::legacy::vocabulary::usage_of;

pub(super) fn write(writer: &mut Writer) {
    let stack = &writer.building.floors;
    let keypad_numbers = keypad_numbers(writer);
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
        let shown = writer.open_floors.seen_from(number).union(&floor.behaviour.shown_with);
        lines.extend((!shown.is_empty()).then(|| format!("Group = {}", words::floor_list(&shown))));
        lines.extend(keypad_numbers.get(&number).map(|typed| format!("NumberID = {typed}")));
        let lines = lines.join("\n");
        match runs.last_mut() {
            Some((_, last, known)) if *known == lines && (last.0 < 0) == (number.0 < 0) => *last = number,
            _ => runs.push((number, number, lines)),
        }
        let (object, section) = (Some(Object::Floor(number)), Section::floor(number));
        let host = Host { object, section, name: "Floor %floor%".into(), frame: Frame::default() };
        effects::write(writer, &host, &floor.behaviour.effects);
        kept::lines(writer, object, section, &floor.kept);
    }
    let sections: Vec<_> =
        runs.iter().map(|(first, last, lines)| Section::Floors(*first, *last).around(lines)).collect();
    if !sections.is_empty() {
        writer.listing.add(Chapter::Floors, Section::Outside, sections.join("\n\n"));
    }
}

fn describe(writer: &mut Writer, number: FloorNumber, floor: &Floor) -> Vec<String> {
    let id = match writer.floor_id(number) {
        id if id == number.to_string() => "%floor%".to_owned(),
        id if number.0 >= 0 && id == number.offset(1).to_string() => "%floor% + 1".to_owned(),
        id => id,
    };
    let name = Some(words::title(&floor.name, ""))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "Floor %floorid%".to_owned());
    let own_id = writer.floor_id(number);
    let name = ending_in_id(name, &own_id);
    let usage = if floor.usage == Use::Plant { "Mechanical" } else { floor.usage.label() };
    let FloorBehaviour { kind, description, indicator, .. } = &floor.behaviour;
    // The script's own word holds for as long as the floor has the use that it stands for.
    let kind = Some(words::phrase(kind)).filter(|kind| !kind.is_empty() && usage_of(kind) == floor.usage);
    let mut lines = vec![
        format!("ID = {id}"),
        format!("Name = {name}"),
        format!("Type = {}", kind.as_deref().unwrap_or(usage)),
    ];
    let description = ending_in_id(words::sentence(description), &own_id);
    lines.extend((!description.is_empty()).then(|| format!("Description = {description}")));
    lines.extend(indicator.map(|material| format!("IndicatorTexture = {}", material_name(writer, material))));
    lines
}

/// Lets floors share a text such as `Hotel level 12`.
fn ending_in_id(text: String, id: &str) -> String {
    let is_word_end = |start: &&str| start.ends_with(|last: char| last == ' ' || last.is_ascii_lowercase());
    let start = text.strip_suffix(id).filter(is_word_end).filter(|_| id.parse::<i32>().is_ok());
    start.map(|start| format!("{start}%floorid%")).unwrap_or(text)
}

/// What is typed for each floor whose label is not. A drawn keypad has only digits and a minus sign, so the
/// floors that it serves get a number if their label is none.
fn keypad_numbers(writer: &mut Writer) -> BTreeMap<FloorNumber, i32> {
    let building = writer.building;
    let stated =
        building.floors.iter().filter_map(|(number, floor)| Some((number, floor.behaviour.keypad_number?)));
    let mut numbers: BTreeMap<_, _> = stated.collect();
    let mut taken: BTreeSet<i32> =
        writer.floor_ids.values().filter_map(|id| id.parse().ok()).chain(numbers.values().copied()).collect();
    let groups = building.groups.iter().filter(|(_, group)| group.control == Control::Destination);
    let served = groups.map(|(id, _)| {
        building
            .cars_of(id)
            .filter(|(_, car)| car.source.is_none())
            .map(|(_, car)| car.serves())
            .collect::<FloorSet>()
    });
    let typed: FloorSet = served.filter(|floors| floors.len() > MOST_FLOOR_BUTTONS).collect();
    for floor in typed.iter() {
        if writer.floor_id(floor).parse::<i32>().is_ok() || numbers.contains_key(&floor) {
            continue;
        }
        // The simulator reads 0 as the recall floor.
        let free = (floor.0..).find(|number| *number != 0 && taken.insert(*number)).unwrap_or_default();
        numbers.insert(floor, free);
        writer.notes.warn_about(
            Object::Floor(floor),
            format!("is typed as {free} on a keypad, which has no letters"),
        );
    }
    numbers
}
