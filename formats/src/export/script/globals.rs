//! The script's name, and where its visitor starts.

use glam::DVec2;
use hoistway_sim::building::{Building, FloorNumber, Shape};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{Degrees, Metres};

use super::listing::{Chapter, Section};
use super::words::{self, number, point};
use super::writer::Writer;
use crate::export::words::building_name;

const EYE_HEIGHT: f64 = 1.5;

pub(super) fn write(writer: &mut Writer) {
    let building = writer.building;
    let (floor, at, heading, pitch) = start(building);
    let name = Some(words::phrase(building_name(building))).filter(|name| !name.is_empty());
    let mut lines = vec![
        format!("Name = {}", name.as_deref().unwrap_or("Building")),
        format!("CameraFloor = {floor}"),
        format!("CameraPosition = {}", point(at)),
        format!("CameraRotation = {}, {}, 0", number(pitch.0), number((90.0 - heading.0).rem_euclid(360.0))),
    ];
    lines.extend(entrance(building).map(|floor| format!("Lobby = {floor}")));
    writer.listing.add(Chapter::Settings, Section::Globals, lines.join("\n"));
}

/// The floor where most people arrive.
fn entrance(building: &Building) -> Option<FloorNumber> {
    let entrances = building.floors.iter().filter(|(_, floor)| floor.entrance_share > 0.0);
    entrances.max_by(|one, other| one.1.entrance_share.total_cmp(&other.1.entrance_share)).map(|it| it.0)
}

/// Where the building says, or else facing the first car from an entrance floor.
fn start(building: &Building) -> (FloorNumber, DVec2, Degrees, Degrees) {
    if let Some(start) = building.settings.start {
        return (
            building.floors.floor_at(Metres(start.eye.z - EYE_HEIGHT / 2.0)),
            start.eye.truncate(),
            start.heading,
            start.pitch,
        );
    }
    let floor = entrance(building).unwrap_or(building.floors.nearest(FloorNumber::GROUND));
    let landing = building.cars.iter().find_map(|(id, car)| {
        let door = car.doors().find(|door| door.serves.contains(floor))?;
        let frame = building.car_frame(id);
        Some((
            frame.to_world(car.doorway(door) + door.side.outward() * 2.0),
            Degrees::of(frame.turn(-door.side.outward())),
        ))
    });
    let on_slab = || {
        let slabs = building
            .elements
            .values()
            .filter(|element| element.on.includes(floor) && matches!(element.shape, Shape::Slab(_)));
        let (low, high) = polygon::bounds(slabs.flat_map(|slab| slab.shape.footprint())).unwrap_or_default();
        (low.midpoint(high), Degrees(90.0))
    };
    let (at, heading) = landing.unwrap_or_else(on_slab);
    (floor, at, heading, Degrees::ZERO)
}
