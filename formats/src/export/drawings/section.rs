//! The shafts in section, side by side and to scale, with levels, pits, overruns and machine rooms.

use glam::DVec2;
use hoistway_sim::building::{Building, Car, Colour, FloorNumber, FloorSet, Level, Well, WellId};

use super::paper::{Caption, Paper, Units};
use super::scale_bar::scale_bar;
use super::sheet::{Anchor, FAINT, GREY, INK, PAPER, Pen, Sheet, Text, series};

const LETTERS: f64 = 2.4;
/// The width of the floors' labels and levels.
const LEVELS: f64 = 36.0;
/// Beside each shaft, for its name and its dimensions.
const GAP: f64 = 15.0;
/// Above the highest shaft and below the lowest, where the key goes.
const ABOVE: f64 = 8.0;
const BELOW: f64 = 20.0;
const PADDING: f64 = 6.0;
/// Floors closer than this on paper cannot all be labelled.
const LEAST_ROW: f64 = 3.0;

const PIT: Colour = (196, 201, 208);
const OVERRUN: Colour = (250, 228, 184);
const MACHINE_ROOM: Colour = (236, 180, 160);

/// A shaft, standing also for those that look the same.
struct Shaft<'a> {
    well: &'a Well,
    name: String,
    cars: Vec<&'a Car>,
    /// Along the doors, in metres.
    width: f64,
    /// The heights of the lowest and highest floors that its cars travel to.
    travel: (f64, f64),
    series: usize,
    copies: usize,
}

fn shafts(building: &Building) -> Vec<Shaft<'_>> {
    let (mut shafts, mut seen) = (Vec::<Shaft>::new(), Vec::<WellId>::new());
    let floors = &building.floors;
    for (series, (object, cars)) in building.car_groups().into_iter().enumerate() {
        for id in cars.into_iter().filter_map(|car| Some(building.cars.get(car)?.shaft)) {
            let Some(well) = building.wells.get(id).filter(|_| !seen.contains(&id)) else { continue };
            seen.push(id);
            let cars: Vec<_> = building.cars_in(id).map(|(_, car)| car).collect();
            let served: FloorSet = cars.iter().map(|car| car.serves()).collect();
            let ends = [served.first().unwrap_or(well.bottom), served.last().unwrap_or(well.top)];
            let shaft = Shaft {
                well,
                name: building.name_of(object),
                width: well.size.dot(along_doors(cars[0])),
                travel: ends.map(|floor| floors.elevation(floor).0).into(),
                cars,
                series,
                copies: 1,
            };
            let looks = |it: &Shaft| {
                let stops: Vec<_> = it.cars.iter().map(|car| car.serves()).collect();
                (it.series, it.width, it.well.extent(floors), it.well.machine_room, stops)
            };
            match shafts.iter_mut().find(|known| looks(known) == looks(&shaft)) {
                Some(known) => known.copies += 1,
                None => shafts.push(shaft),
            }
        }
    }
    shafts
}

fn along_doors(car: &Car) -> DVec2 {
    car.doors().next().map_or(DVec2::X, |door| door.side.along().abs())
}

/// The lowest and highest heights to show.
fn heights(building: &Building, shafts: &[Shaft]) -> (f64, f64) {
    let floors = &building.floors;
    let of_floors = floors
        .all()
        .iter()
        .flat_map(|floor| [floors.elevation(floor), floors.level(floor, Level::NEXT_FLOOR)])
        .collect::<Vec<_>>();
    let of_shafts = shafts.iter().flat_map(|it| [it.well.extent(floors).0, it.well.highest_point(floors)]);
    let all = of_floors.into_iter().chain(of_shafts).map(|height| height.0);
    all.fold((0.0, 1.0), |(low, high), height| (height.min(low), height.max(high)))
}

/// The paper that these shafts take, at this many millimetres to the metre.
fn size(shafts: &[Shaft], (low, high): (f64, f64), zoom: f64) -> DVec2 {
    let across: f64 = shafts.iter().map(|shaft| shaft.width * zoom + GAP).sum();
    DVec2::new(LEVELS + across + GAP / 2.0, ABOVE + (high - low) * zoom + BELOW)
}

pub(super) fn sheets(building: &Building, units: Units) -> Vec<(Sheet, Caption)> {
    let all = shafts(building);
    let heights = heights(building, &all);
    let typical_floor = (heights.1 - heights.0) / building.floors.len().max(1) as f64;
    let zoom = |scale: u32| 1000.0 / f64::from(scale);
    let on_paper =
        |shafts: &[Shaft], scale| Paper::holding(size(shafts, heights, zoom(scale)) + 2.0 * PADDING);
    // The smallest paper on which the floors can be labelled, and the largest scale that it holds.
    let fitting = |shafts: &[Shaft]| {
        let legible =
            units.scales().take_while(|&scale| 0.8 * typical_floor * zoom(scale) >= LEAST_ROW).last();
        let first_on = |paper: Paper| {
            let fits = |scale: &u32| {
                on_paper(shafts, *scale)
                    .is_some_and(|it| it.size.element_product() <= paper.size.element_product())
            };
            units.scales().find(fits)
        };
        let scale = first_on(legible.and_then(|scale| on_paper(shafts, scale)).unwrap_or(Paper::A0))?;
        Some((scale, on_paper(shafts, scale)?))
    };
    let sheet = |shafts: &[Shaft]| {
        let (scale, paper) = fitting(shafts)?;
        let mut sheet = Sheet::new("Section through the shafts", paper.size);
        let drawn = size(shafts, heights, zoom(scale));
        let spread = ((paper.room().x - 2.0 * PADDING - drawn.x) / shafts.len() as f64).clamp(0.0, 2.0 * GAP);
        let width = drawn.x + spread * shafts.len() as f64;
        let corner = Paper::CORNER + (paper.room() - drawn.with_x(width)) / 2.0;
        Section { building, units, corner, width, gap: GAP + spread, heights, zoom: zoom(scale) }
            .draw(&mut sheet, shafts);
        let subtitle = format!("Shafts are shown side by side · Dimensions in {}", units.name());
        Some((sheet, Caption { subtitle, scale: format!("1:{scale} on {}", paper.name) }))
    };
    all.chunks(20).filter_map(sheet).collect()
}

/// The section alone, in parts no larger than this, at whatever scale fills them.
pub(crate) fn figures(building: &Building, room: DVec2) -> Vec<Sheet> {
    let all = shafts(building);
    let heights = heights(building, &all);
    let figure = |shafts: &[Shaft]| {
        let (fixed, at_one) = (size(shafts, heights, 0.0), size(shafts, heights, 1.0));
        let zoom = ((room - fixed) / (at_one - fixed)).min_element().min(5.0);
        let drawn = size(shafts, heights, zoom);
        let mut sheet = Sheet::new("Section through the shafts, in metres", drawn.with_x(room.x));
        let gap = GAP + (room.x - drawn.x) / shafts.len() as f64;
        Section { building, units: Units::Metres, corner: DVec2::ZERO, width: room.x, gap, heights, zoom }
            .draw(&mut sheet, shafts);
        sheet
    };
    let parts = all.len().div_ceil(6).max(1);
    all.chunks(all.len().div_ceil(parts).max(1)).map(figure).collect()
}

struct Section<'a> {
    building: &'a Building,
    units: Units,
    corner: DVec2,
    width: f64,
    gap: f64,
    heights: (f64, f64),
    /// Millimetres of paper to the metre.
    zoom: f64,
}

impl Section<'_> {
    fn y(&self, height: f64) -> f64 {
        self.corner.y + ABOVE + (self.heights.1 - height) * self.zoom
    }

    fn draw(&self, sheet: &mut Sheet, shafts: &[Shaft]) {
        self.levels(sheet);
        let mut left = self.corner.x + LEVELS + self.gap / 2.0;
        for shaft in shafts {
            self.shaft(sheet, shaft, left);
            left += shaft.width * self.zoom + self.gap;
        }
        let mut at = DVec2::new(self.corner.x + 1.0, self.y(self.heights.0) + BELOW - 3.0);
        scale_bar(sheet, at, self.zoom, self.units);
        at.x += 72.0;
        for (words, colour) in [("Pit", PIT), ("Headroom", OVERRUN), ("Machine room", MACHINE_ROOM)] {
            sheet.rectangle(
                at - DVec2::Y * 1.5,
                at + DVec2::new(4.0, 1.5),
                Pen::line(INK, 0.13).filled(colour),
            );
            let words = Text::new(words, at + DVec2::X * 5.5, LETTERS, Anchor::Start).coloured(GREY);
            at.x += words.width() + 11.0;
            sheet.text(words);
        }
    }

    fn levels(&self, sheet: &mut Sheet) {
        let (floors, left, right) = (&self.building.floors, self.corner.x, self.corner.x + self.width);
        let mut last_label = f64::INFINITY;
        for (number, floor) in floors.iter() {
            let (height, y) = (floors.elevation(number).0, self.y(floors.elevation(number).0));
            let pen = if number == FloorNumber::GROUND { Pen::line(INK, 0.4) } else { Pen::line(FAINT, 0.2) };
            sheet.line((left, y), (right, y), pen);
            if (last_label - y).abs() >= LETTERS + 0.2 {
                last_label = y;
                let text = |words: String, x: f64, anchor| {
                    Text::new(words, (left + x, y - 1.4), LETTERS - 0.2, anchor)
                };
                sheet.text(text(floors.label(number), 0.5, Anchor::Start).within(7.0));
                sheet.text(text(floor.usage.label().into(), 8.0, Anchor::Start).coloured(GREY).within(14.0));
                sheet.text(text(self.units.level(height), LEVELS - 1.0, Anchor::End));
            }
        }
    }

    fn shaft(&self, sheet: &mut Sheet, shaft: &Shaft, left: f64) {
        let (floors, colour) = (&self.building.floors, series(shaft.series));
        let (right, (lowest, highest)) = (left + shaft.width * self.zoom, shaft.travel);
        let (base, head) = shaft.well.extent(floors);
        let roof = shaft.well.highest_point(floors).0;
        let mut bands = vec![(lowest, highest, PAPER), (base.0, lowest, PIT), (highest, head.0, OVERRUN)];
        bands.extend(shaft.well.machine_room.map(|height| (roof - height.0, roof, MACHINE_ROOM)));
        for &(from, to, fill) in bands.iter().filter(|band| band.1 > band.0) {
            sheet.rectangle((left, self.y(from)), (right, self.y(to)), Pen::line(INK, 0.25).filled(fill));
            self.dimension(sheet, right + 2.0, from, to, fill == MACHINE_ROOM);
        }
        for car in &shaft.cars {
            let x = left.midpoint(right) + car.offset.dot(along_doors(car)) * self.zoom;
            let block = |sheet: &mut Sheet, width: f64, foot: f64, height: f64, pen| {
                let half = width * self.zoom / 2.0;
                sheet.rectangle((x - half, self.y(foot)), (x + half, self.y(foot + height)), pen);
            };
            for door in car.doors() {
                for floor in door.serves.iter() {
                    block(
                        sheet,
                        door.width.0,
                        floors.elevation(floor).0,
                        door.height.0,
                        Pen::line(colour, 0.15),
                    );
                }
            }
            for deck in 0..car.decks.len() {
                let foot = car.resting_height(deck, floors).0;
                block(sheet, car.size.dot(along_doors(car)), foot, car.cab_height.0, Pen::solid(colour));
            }
        }
        let copies = if shaft.copies > 1 { format!(" ({} shafts)", shaft.copies) } else { String::new() };
        let room = self.y(base.0) - self.corner.y;
        let name = Text::new(
            format!("{}{copies}", shaft.name),
            (left - 2.2, self.y(base.0)),
            LETTERS + 0.3,
            Anchor::Start,
        );
        sheet.text(name.coloured(colour).within(room).upwards());
    }

    /// A figure too long for its line is written level, beside it.
    fn dimension(&self, sheet: &mut Sheet, x: f64, from: f64, to: f64, is_topmost: bool) {
        let (bottom, top) = (self.y(from), self.y(to));
        sheet.line((x, bottom), (x, top), Pen::line(INK, 0.13));
        for y in [bottom, top] {
            sheet.line((x - 0.6, y + 0.6), (x + 0.6, y - 0.6), Pen::line(INK, 0.25));
        }
        let along =
            Text::new(self.units.length(to - from), (x + 1.8, bottom.midpoint(top)), LETTERS, Anchor::Middle);
        if along.width() + 4.0 < bottom - top {
            return sheet.text(along.upwards());
        }
        let y = if is_topmost { along.at.y.min(bottom - LETTERS / 2.0 - 0.6) } else { along.at.y };
        let level = Text { at: DVec2::new(x + 1.2, y), anchor: Anchor::Start, ..along };
        let corner = DVec2::new(level.width() + 0.3, LETTERS / 2.0);
        sheet.rectangle(level.at - corner.with_x(0.3), level.at + corner, Pen::solid(PAPER));
        sheet.text(level);
    }
}
