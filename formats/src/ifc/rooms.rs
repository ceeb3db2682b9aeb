//! Rooms from spaces, and the people on each floor.

use hoistway_sim::building::{Building, FloorNumber, FloorSet, Occupancy, Room, Shape, Use};
use hoistway_sim::units::SquareMetres;

use super::levels::is_from_hoistway;
use super::plan;
use super::products::{Contents, Kind, Product};
use super::report::Reporter;
use super::words::{Purpose, purpose};

/// The square metres for each person in an office room.
const WORKPLACE: f64 = 10.0;
/// The same over a whole floor that has no rooms, of offices and of homes.
const OPEN_FLOOR: f64 = 14.0;
const HOME: f64 = 35.0;
/// Nobody works in a smaller room.
const SMALLEST_OFFICE: f64 = 7.0;

/// Homes if it has more bedrooms than offices.
pub(super) fn main_use(contents: &Contents) -> Use {
    let count =
        |wanted| contents.of_kind(Kind::Space).filter(|it| purpose(&it.names()) == Some(wanted)).count();
    if count(Purpose::Bedroom) > count(Purpose::Work) { Use::Residential } else { Use::Office }
}

pub(super) fn room(space: &Product, main_use: Use) -> Option<Room> {
    let largest = space.footprint().iter().max_by(|one, other| one.area().total_cmp(&other.area()))?;
    let (mut room, area) = (Room::new(plan::tidy_ring(&largest.outline)), plan::area(space.footprint()));
    match purpose(&space.names()) {
        Some(Purpose::Unoccupied(usage)) => room.usage = usage,
        Some(Purpose::Bedroom) => (room.usage, room.occupancy) = (Use::Residential, Occupancy::Bedrooms(1)),
        None if main_use != Use::Office => room.usage = main_use,
        _ if area < SMALLEST_OFFICE => room.usage = Use::Other,
        Some(Purpose::Work) | None => room.population = (area / WORKPLACE).round() as u32,
    }
    if let Some(stated) = space.properties.number("OccupancyNumber") {
        (room.population, room.occupancy) = (stated.round() as u32, Occupancy::Counted);
        room.usage = space.properties.choice("OccupancyType", Use::ALL).unwrap_or(room.usage);
    }
    Some(room)
}

/// Gives these floors their use, and people of their own if they have no rooms to hold them.
pub(super) fn populate(building: &mut Building, which: &FloorSet, contents: &Contents) {
    building.floors.update_all(|number, floor| {
        if which.contains(number) {
            (floor.population, floor.occupancy) = (0, Occupancy::Counted);
        }
    });
    let (usage, mut floors, in_rooms) = (main_use(contents), building.floors.clone(), building.populations());
    floors.update_all(|number, floor| {
        if !which.contains(number) {
            return;
        }
        let index = building.floors.index(number).unwrap_or(0);
        let storey = contents
            .storeys
            .iter()
            .find(|it| Some(&it.id) == floor.source_id.as_ref() && is_from_hoistway(it));
        if let Some(stated) = storey.and_then(|storey| storey.properties.number("Population")) {
            floor.population = (stated as u32).saturating_sub(in_rooms[index].1);
            return;
        }
        let shapes = building.elements.values().filter(|it| it.on.includes(number)).map(|it| &it.shape);
        let has_rooms = shapes.clone().any(|it| matches!(it, Shape::Room(room) if room.usage != Use::Roof));
        floor.usage = usage;
        if !has_rooms && number > FloorNumber::GROUND {
            match is_walled(contents, building.floors.elevation(number).0) {
                true => {
                    floor.occupancy =
                        Occupancy::Area(SquareMetres(if usage == Use::Office { OPEN_FLOOR } else { HOME }))
                }
                false => floor.usage = Use::Roof,
            }
        }
    });
    building.floors = floors;
}

/// Populates every floor of a new building, and gives it the use that most of its people have.
pub(super) fn populate_floors(building: &mut Building, contents: &Contents, reporter: &mut Reporter) {
    populate(building, &building.floors.all(), contents);
    let (usage, is_estimated) = (main_use(contents), !contents.storeys.iter().any(is_from_hoistway));
    let people: Vec<_> = building
        .floors
        .iter()
        .zip(building.populations())
        .map(|((_, it), (_, people))| (it.usage, people))
        .collect();
    let total =
        |usage: &Use| people.iter().filter(|it| it.0 == *usage).map(|it| u64::from(it.1)).sum::<u64>();
    let usage =
        [Use::Office, Use::Hotel, Use::Residential, usage].into_iter().max_by_key(total).unwrap_or(usage);
    (building.settings_mut().usage, building.settings_mut().estimated) = (usage, is_estimated);
    if is_estimated {
        let people = building.population();
        reporter.propose(format!(
            "a population of {people}, estimated from the names and areas of rooms and floors"
        ));
    }
}

/// Whether enough walls and columns stand at head height to make it more than a roof.
pub(super) fn is_walled(contents: &Contents, floor: f64) -> bool {
    let uprights = contents.products.iter().filter(|it| matches!(it.kind, Kind::Wall | Kind::Column));
    uprights.filter(|it| it.bounds.low.z < floor + 1.0 && it.bounds.high.z > floor + 2.0).count() >= 4
}
