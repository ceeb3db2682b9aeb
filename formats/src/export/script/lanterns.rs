//! Lanterns: whole where the simulator's own layouts fit them, and otherwise arrow by arrow.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};
use hoistway_sim::building::{CarId, Direction, FloorSet, Role};
use hoistway_sim::units::FOOT;

use super::elevators::deck_stops;
use super::listing::{Chapter, Section};
use super::placed_fixture::PlacedFixture;
use super::words::{feet, point, side};
use super::writer::Writer;

/// The simulator sets an arrow this far in front of its plate, in metres.
const RELIEF: f64 = 0.01 * FOOT;
const NEAR: f64 = 1e-4;
const DIRECTIONS: [Direction; 2] = [Direction::Up, Direction::Down];
/// The size of the one arrow that is left at a last stop, in shares of the plate.
const LONE_ARROW: DVec2 = dvec2(0.5, 2.0 / 7.0);

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Single,
    Vertical,
    Horizontal,
}

impl Layout {
    /// Where the up arrow is from the middle, and each arrow's size, in shares of the plate.
    fn arrow(self) -> (DVec2, DVec2) {
        match self {
            Self::Single => (DVec2::ZERO, dvec2(0.5, 4.0 / 6.0)),
            Self::Vertical => (dvec2(0.0, 1.5 / 7.0), LONE_ARROW),
            Self::Horizontal => (dvec2(1.5 / 7.0, 0.0), dvec2(2.0 / 7.0, 4.0 / 6.0)),
        }
    }
}

#[derive(Clone)]
struct Lantern {
    shows_travel: bool,
    layout: Layout,
    plate: Option<String>,
    /// The unlit and lit textures, for up and for down.
    arrows: [Option<[String; 2]>; 2],
    /// Its place from the elevator, its direction and its size.
    shape: String,
    floors: FloorSet,
}

/// The lanterns of one deck, or those of its landings.
pub(super) struct Lanterns {
    car: CarId,
    deck: usize,
    stops: FloorSet,
    found: Vec<Lantern>,
}

impl Lanterns {
    pub fn new(writer: &Writer, car: CarId, deck: usize) -> Self {
        Self { car, deck, stops: deck_stops(writer.building, car, deck), found: Vec::new() }
    }

    /// Adds the arrows of some floors, taking the plates that the simulator can draw with them.
    pub fn add(
        &mut self,
        writer: &mut Writer,
        mut arrows: Vec<PlacedFixture>,
        plates: &mut Vec<PlacedFixture>,
        floors: &FloorSet,
    ) {
        plates.retain(|plate| {
            let own: Vec<_> = arrows.iter().copied().filter(|arrow| plate.backs(arrow)).collect();
            let Some(layout) = self.layout(plate, &own, floors) else { return true };
            arrows.retain(|arrow| !plate.backs(arrow));
            let texture = Some(plate.texture(writer, false));
            self.push(writer, (*plate, plate.fixture.size), (layout, texture), &own, floors);
            false
        });
        while let Some(&first) = arrows.first() {
            let coincides = |other: &mut PlacedFixture| {
                first.is_level_with(other) && first.offset_of(other).length() < 0.01
            };
            let together: Vec<_> = arrows.extract_if(.., coincides).collect();
            let behind = PlacedFixture { at: first.at - first.facing.outward() * RELIEF, ..first };
            let size = first.fixture.size / Layout::Single.arrow().1;
            self.push(writer, (behind, size), (Layout::Single, None), &together, floors);
        }
    }

    fn layout(&self, plate: &PlacedFixture, arrows: &[PlacedFixture], floors: &FloorSet) -> Option<Layout> {
        let first = arrows.first()?;
        let lie_as = |(up, size): (DVec2, DVec2)| {
            arrows.iter().all(|arrow| {
                let sign = if arrow.fixture.role == Role::Lantern(Direction::Up) { 1.0 } else { -1.0 };
                let off = up * plate.fixture.size * sign;
                let at = plate.at + plate.facing.along().abs() * off.x + plate.facing.outward() * RELIEF;
                arrow.at.extend(arrow.height).abs_diff_eq(at.extend(plate.height + off.y), NEAR)
                    && arrow.fixture.size.abs_diff_eq(size * plate.fixture.size, NEAR)
                    && arrow.fixture.shows_travel == first.fixture.shows_travel
            })
        };
        let has = DIRECTIONS.map(|way| arrows.iter().any(|arrow| arrow.fixture.role == Role::Lantern(way)));
        if has.iter().filter(|has| **has).count() != arrows.len() {
            return None;
        }
        let is_as_shown = self.shows_just(has, first.fixture.shows_travel, floors);
        match arrows.len() {
            _ if lie_as(Layout::Single.arrow()) => Some(Layout::Single),
            1 => (is_as_shown && lie_as((DVec2::ZERO, LONE_ARROW))).then_some(Layout::Vertical),
            _ => [Layout::Vertical, Layout::Horizontal]
                .into_iter()
                .find(|it| is_as_shown && lie_as(it.arrow())),
        }
    }

    /// Whether the simulator shows just these directions on these floors. It drops one at a last stop.
    fn shows_just(&self, directions: [bool; 2], shows_travel: bool, floors: &FloorSet) -> bool {
        let can_go = |floor| [self.stops.last() > Some(floor), self.stops.first() < Some(floor)];
        match shows_travel || floors.is_empty() {
            true => directions == [true; 2],
            false => floors.iter().all(|floor| can_go(floor) == directions),
        }
    }

    fn push(
        &mut self,
        writer: &mut Writer,
        (plate, size): (PlacedFixture, DVec2),
        (layout, texture): (Layout, Option<String>),
        arrows: &[PlacedFixture],
        floors: &FloorSet,
    ) {
        let (at, foot) = (point(plate.place_by_elevator(writer)), feet(plate.height - size.y / 2.0));
        let textures = DIRECTIONS.map(|way| {
            let arrow = arrows.iter().find(|arrow| arrow.fixture.role == Role::Lantern(way))?;
            Some([false, true].map(|lit| arrow.texture(writer, lit)))
        });
        self.found.push(Lantern {
            shows_travel: arrows[0].fixture.shows_travel,
            layout,
            plate: texture,
            arrows: textures,
            shape: format!("{at}, {foot}, {}, {}", side(plate.facing), point(size)),
            floors: floors.clone(),
        });
    }

    pub fn write(self, writer: &mut Writer) {
        let mut commands = Vec::<(String, FloorSet)>::new();
        let mut indices = BTreeMap::new();
        for lantern in &self.found {
            let arguments = self.completed(lantern).arguments();
            let index = *indices.entry(arguments.clone()).or_insert(commands.len());
            commands.extend((index == commands.len()).then(|| (arguments, FloorSet::default())));
            commands[index].1 = commands[index].1.union(&lantern.floors);
        }
        let (elevator, car) = (writer.layout.elevator(self.car), self.deck + 1);
        let section = Section::Elevator(elevator, Some(car));
        for (arguments, floors) in commands {
            if floors.is_empty() {
                writer.listing.add(
                    Chapter::CarFixtures,
                    section,
                    format!("AddDirectionalIndicator {arguments}"),
                );
            } else if floors == self.stops {
                let command = format!("AddDirectionalIndicators true, {arguments}");
                writer.listing.add(writer.landings_chapter(self.car), section, command);
            } else {
                let command = format!("AddDirectionalIndicator {elevator}:{car}, true, {arguments}");
                writer.listing.add_to_each(Chapter::Fixtures, &Section::runs(&floors), command);
            }
        }
    }

    /// The lantern of the other floors, if this one is what the simulator leaves of that at a last stop.
    fn completed<'a>(&'a self, lantern: &'a Lantern) -> &'a Lantern {
        let has = lantern.arrows.each_ref().map(Option::is_some);
        let is_whole = |other: &&Lantern| {
            (other.shows_travel, &other.plate, &other.shape) == (false, &lantern.plate, &lantern.shape)
                && (other.layout == Layout::Single) == (lantern.layout == Layout::Single)
                && other.arrows.iter().all(Option::is_some)
                && (0..2).all(|way| !has[way] || other.arrows[way] == lantern.arrows[way])
        };
        let is_remnant = has != [true; 2] && self.shows_just(has, lantern.shows_travel, &lantern.floors);
        self.found.iter().filter(|_| is_remnant).find(is_whole).unwrap_or(lantern)
    }
}

impl Lantern {
    /// A direction that is missing shows the other unlit.
    fn arguments(&self) -> String {
        let unlit = self.arrows.iter().flatten().next().map_or("", |[unlit, _]| unlit);
        let arrows = self
            .arrows
            .each_ref()
            .map(|way| way.as_ref().map_or(format!("{unlit}, {unlit}"), |it| it.join(", ")));
        format!(
            "{}, {}, {}, {}, {}, {}, {}, 1, 1",
            self.shows_travel,
            self.layout == Layout::Single,
            self.layout != Layout::Horizontal,
            self.plate.as_deref().unwrap_or_default(),
            arrows.join(", "),
            self.shape,
            self.plate.is_some()
        )
    }
}
