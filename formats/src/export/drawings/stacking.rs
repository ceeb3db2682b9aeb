//! The stacking diagram: floors as rows, cars as columns, and a mark wherever a car stops.

use glam::DVec2;
use hoistway_sim::building::{Building, Car, CarId, FloorNumber, Object};

use super::paper::{Caption, Paper, Units};
use super::sheet::{Anchor, FAINT, GREY, INK, PAPER, Pen, Sheet, Text, series};

/// The width of the floors' names and the height of the cars'.
const HEADINGS: DVec2 = DVec2::new(72.0, 44.0);
const KEY_HEIGHT: f64 = 9.0;
const PADDING: DVec2 = DVec2::splat(8.0);
const SMALLEST_CELL: DVec2 = DVec2::new(3.6, 2.8);
const LARGEST_CELL: DVec2 = DVec2::new(14.0, 9.0);

/// A car, and the colour of its group.
#[derive(Clone, Copy)]
struct Column<'a> {
    id: CarId,
    car: &'a Car,
    series: usize,
}

pub(super) fn sheets(building: &Building, units: Units) -> Vec<(Sheet, Caption)> {
    let (floors, columns) = (floors_downwards(building), columns(building));
    let most = ((Paper::A0.room() - fixed_size() - 2.0 * PADDING) / SMALLEST_CELL).as_usizevec2();
    let mut sheets = Vec::new();
    for floors in or_one_empty(floors.chunks(most.y)) {
        for columns in or_one_empty(columns.chunks(most.x)) {
            let cells = DVec2::new(columns.len() as f64, floors.len() as f64);
            let paper =
                Paper::holding(fixed_size() + 2.0 * PADDING + cells * SMALLEST_CELL).unwrap_or(Paper::A0);
            let cell = ((paper.room() - fixed_size() - 2.0 * PADDING) / cells).min(LARGEST_CELL);
            let corner = Paper::CORNER + (paper.room() - fixed_size() - cells * cell) / 2.0;
            let mut sheet = Sheet::new("Stacking diagram", paper.size);
            Diagram { building, floors, columns, corner: corner + HEADINGS, cell, units }.draw(&mut sheet);
            let spare = (paper.room() - 2.0 * PADDING) / (fixed_size() + cells * cell);
            sheet.enlarge(Paper::CORNER + paper.room() / 2.0, spare.min_element().clamp(1.0, 1.8));
            let subtitle = format!("Which car stops where · Levels in {}", units.name());
            sheets.push((sheet, Caption { subtitle, scale: "Not to scale".into() }));
        }
    }
    sheets
}

/// The diagram alone, as near this size as stays legible.
pub(crate) fn figure(building: &Building, size: DVec2) -> Sheet {
    let (floors, columns) = (floors_downwards(building), columns(building));
    let cells = DVec2::new(columns.len() as f64, floors.len() as f64);
    let cell = ((size - fixed_size()) / cells).clamp(SMALLEST_CELL, LARGEST_CELL.with_y(4.5));
    let mut sheet = Sheet::new("Which car stops where", (fixed_size() + cells * cell).max(size.with_y(0.0)));
    Diagram { building, floors: &floors, columns: &columns, corner: HEADINGS, cell, units: Units::Metres }
        .draw(&mut sheet);
    sheet
}

fn fixed_size() -> DVec2 {
    HEADINGS + DVec2::Y * KEY_HEIGHT
}

fn or_one_empty<'a, T: 'a>(chunks: impl ExactSizeIterator<Item = &'a [T]>) -> impl Iterator<Item = &'a [T]> {
    let empty = (chunks.len() == 0).then_some(&[][..]);
    chunks.chain(empty)
}

fn floors_downwards(building: &Building) -> Vec<FloorNumber> {
    building.floors.all().iter().rev().collect()
}

/// The cars, with those of a group side by side.
fn columns(building: &Building) -> Vec<Column<'_>> {
    let groups = building.car_groups().into_iter().enumerate();
    let cars = groups.flat_map(|(series, (_, cars))| cars.into_iter().map(move |id| (id, series)));
    cars.filter_map(|(id, series)| Some(Column { id, car: building.cars.get(id)?, series })).collect()
}

struct Diagram<'a> {
    building: &'a Building,
    floors: &'a [FloorNumber],
    columns: &'a [Column<'a>],
    /// The top left of the first cell.
    corner: DVec2,
    cell: DVec2,
    units: Units,
}

impl Diagram<'_> {
    fn draw(&self, sheet: &mut Sheet) {
        self.rows(sheet);
        self.columns.iter().enumerate().for_each(|(index, column)| self.column(sheet, index, column));
        let mut first = 0;
        for bank in self.columns.chunk_by(|one, other| one.series == other.series) {
            let (left, right) = (self.at(first, 0).x + 0.4, self.at(first + bank.len(), 0).x - 0.4);
            let (y, colour) = (self.corner.y - HEADINGS.y + 6.0, series(bank[0].series));
            sheet.line((left, y), (right, y), Pen::line(colour, 0.6));
            if let Some(group) = bank[0].car.group.filter(|_| right - left > 6.0) {
                let name = self.building.name_of(Object::Group(group));
                sheet.text(
                    Text::new(name, (left.midpoint(right), y - 2.6), 2.8, Anchor::Middle)
                        .coloured(colour)
                        .within(right - left),
                );
            }
            first += bank.len();
        }
        let mut at = self.at(0, self.floors.len()) + DVec2::new(2.0 - HEADINGS.x, 6.0);
        let has_decks = self.columns.iter().any(|column| column.car.decks.len() > 1);
        for (words, upper) in
            [("Stop", false), ("Stop of an upper deck", true)].into_iter().take(1 + usize::from(has_decks))
        {
            stop(sheet, at, 1.1, series(0), upper);
            let words = Text::new(words, at + DVec2::X * 3.0, 2.6, Anchor::Start).coloured(GREY);
            at.x += words.width() + 9.0;
            sheet.text(words);
        }
    }

    fn at(&self, column: usize, row: usize) -> DVec2 {
        self.corner + self.cell * DVec2::new(column as f64, row as f64)
    }

    fn rows(&self, sheet: &mut Sheet) {
        let (stack, populations) = (&self.building.floors, self.building.populations());
        let (left, right) = (self.corner.x - HEADINGS.x, self.at(self.columns.len(), 0).x);
        let size = (self.cell.y * 0.72).min(3.0);
        let fields = [
            (1.0, 13.0, Anchor::Start),
            (15.0, 26.0, Anchor::Start),
            (56.0, 15.0, Anchor::End),
            (69.0, 12.0, Anchor::End),
        ];
        let write = |sheet: &mut Sheet, y: f64, words: [String; 4], colours: [_; 4]| {
            for ((words, (x, room, anchor)), colour) in words.into_iter().zip(fields).zip(colours) {
                sheet.text(Text::new(words, (left + x, y), size, anchor).coloured(colour).within(room));
            }
        };
        write(sheet, self.corner.y - 3.0, ["Floor", "Use", "Level", "People"].map(String::from), [GREY; 4]);
        for (row, &number) in self.floors.iter().enumerate() {
            let (Some(floor), Some(index)) = (stack.get(number), stack.index(number)) else { continue };
            let (top, bottom) = (self.at(0, row).y, self.at(0, row + 1).y);
            if floor.entrance_share > 0.0 {
                sheet.rectangle((left, top), (right, bottom), Pen::solid((244, 241, 232)));
            }
            let ground =
                if number == FloorNumber::GROUND { Pen::line(INK, 0.3) } else { Pen::line(FAINT, 0.12) };
            sheet.line((left, bottom), (right, bottom), ground);
            let people = Some(populations[index].1)
                .filter(|people| *people > 0)
                .map_or(String::new(), |people| people.to_string());
            let usage = if floor.name.is_empty() { floor.usage.label() } else { &floor.name };
            let words =
                [stack.label(number), usage.to_owned(), self.units.level(stack.elevation(number).0), people];
            write(sheet, top.midpoint(bottom), words, [INK, GREY, GREY, GREY]);
        }
        sheet.line((left, self.corner.y), (right, self.corner.y), Pen::line(INK, 0.2));
    }

    fn column(&self, sheet: &mut Sheet, index: usize, &Column { id, car, series: bank }: &Column) {
        let (x, colour, served) = (self.at(index, 0).x + self.cell.x / 2.0, series(bank), car.serves());
        let (size, foot) = ((self.cell.x * 0.68).min(2.8), self.corner.y - 1.5);
        let speed = Text::new(self.units.speed(car.speed.0), (x, foot), size * 0.85, Anchor::Start);
        sheet.text(speed.coloured(GREY).upwards());
        let name = Text::new(self.building.name_of(Object::Car(id)), (x, foot - 12.5), size, Anchor::Start);
        sheet.text(name.within(HEADINGS.y - 21.0).upwards());

        let middle = |row: usize| DVec2::new(x, self.at(0, row).y + self.cell.y / 2.0);
        let passes = |floor: &FloorNumber| {
            served.first().zip(served.last()).is_some_and(|(first, last)| (first..=last).contains(floor))
        };
        if let Some((top, bottom)) =
            self.floors.iter().position(passes).zip(self.floors.iter().rposition(passes))
        {
            sheet.line(middle(top), middle(bottom), Pen::line(colour, 0.35));
        }
        for (deck, floors) in car.decks.iter().map(|deck| deck.serves()).enumerate().rev() {
            for (row, _) in self.floors.iter().enumerate().filter(|(_, floor)| floors.contains(**floor)) {
                stop(sheet, middle(row), (self.cell.min_element() * 0.3).min(1.6), colour, deck > 0);
            }
        }
    }
}

fn stop(sheet: &mut Sheet, at: DVec2, half: f64, colour: (u8, u8, u8), upper_deck: bool) {
    sheet.rectangle(
        at - half,
        at + half,
        Pen::line(colour, 0.25).filled(if upper_deck { PAPER } else { colour }),
    );
}
