//! Small stacking diagrams with a bar for each group, for setting designs side by side.

use glam::DVec2;
use hoistway_sim::building::{Building, FloorNumber, FloorSet};

use super::sheet::{Anchor, GREY, INK, PAPER, Pen, Sheet, Text, series};

const LETTERS: f64 = 2.5;
/// The room for a design's name above it, its groups' names below it, and its uses to its left.
const TITLE: f64 = 11.0;
const NAMES: f64 = 20.0;
const USES: f64 = 16.0;
const GAP: f64 = 4.0;

/// Named designs across one figure, with floors of the same height in all.
pub(crate) fn side_by_side(designs: &[(&str, &Building)], size: DVec2) -> Sheet {
    let most_floors = designs.iter().map(|(_, building)| building.floors.len()).fold(1, usize::max) as f64;
    let row = ((size.y - TITLE - NAMES) / most_floors).min(5.0);
    let mut sheet =
        Sheet::new("Which group stops where, and its cars", size.with_y(TITLE + row * most_floors + NAMES));
    let width = (size.x + GAP) / designs.len() as f64 - GAP;
    for (index, (name, building)) in designs.iter().enumerate() {
        let left = index as f64 * (width + GAP);
        sheet.text(Text::new(*name, (left, 3.5), LETTERS + 0.3, Anchor::Start).within(width));
        draw(&mut sheet, building, DVec2::new(left, TITLE + row * most_floors), width, row);
    }
    sheet
}

/// `foot` is its lower left corner.
fn draw(sheet: &mut Sheet, building: &Building, foot: DVec2, width: f64, row: f64) {
    let floors = &building.floors;
    let level = |floor: FloorNumber| foot.y - f64::from(floor.0 - floors.lowest().0) * row;
    let all: Vec<_> = floors.iter().collect();
    for (index, run) in all.chunk_by(|one, other| one.1.usage == other.1.usage).enumerate() {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let (bottom, top) = (level(first), level(last) - row);
        let tint = if index % 2 == 0 { (236, 238, 241) } else { (247, 246, 243) };
        sheet.rectangle((foot.x, bottom), (foot.x + width, top), Pen::solid(tint));
        let lines = [run[0].1.usage.to_string(), floors.labels(&FloorSet::range(first, last))];
        let count = (((bottom - top) / LETTERS) as usize).min(lines.len());
        for (line, words) in lines.into_iter().take(count).enumerate() {
            let y = bottom.midpoint(top) + (line as f64 - (count - 1) as f64 / 2.0) * LETTERS * 1.1;
            sheet.text(
                Text::new(words, (foot.x + 1.0, y), LETTERS - 0.2, Anchor::Start)
                    .coloured(GREY)
                    .within(USES - 1.0),
            );
        }
    }
    let groups = building.car_groups();
    let pitch = ((width - USES) / groups.len().max(1) as f64).min(12.0);
    let size = LETTERS.min(pitch * 0.8);
    for (index, (object, ids)) in groups.iter().enumerate() {
        let cars = || ids.iter().filter_map(|&id| building.cars.get(id));
        let stops: FloorSet = cars().map(|car| car.serves()).collect();
        let Some((lowest, highest)) = stops.first().zip(stops.last()) else { continue };
        let (x, colour, half) =
            (foot.x + USES + (index as f64 + 0.5) * pitch, series(index), (pitch * 0.3).min(2.0));
        let is_double = cars().any(|car| car.decks.len() > 1);
        sheet.line((x, level(lowest)), (x, level(highest)), Pen::line(colour, 0.3));
        for &(bottom, top) in stops.runs() {
            sheet.rectangle((x - half, level(bottom)), (x + half, level(top) - row), Pen::solid(colour));
            if is_double {
                sheet.line((x, level(bottom)), (x, level(top) - row), Pen::line(PAPER, 0.4));
            }
        }
        sheet.text(
            Text::new(ids.len().to_string(), (x, level(highest) - row - 1.8), size, Anchor::Middle)
                .coloured(INK),
        );
        let name = format!("{}{}", building.name_of(*object), if is_double { " (DD)" } else { "" });
        sheet.text(
            Text::new(name, (x, foot.y + 1.0), size, Anchor::End)
                .coloured(colour)
                .within(NAMES - 1.0)
                .upwards(),
        );
    }
}
