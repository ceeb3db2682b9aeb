//! The script's settings, floors and wells.

use glam::DVec2;
use hoistway_sim::building::{
    Building, Floor, FloorNumber, FloorSet, Kept, Object, Owner, Shape, Use, Well, WellId, WellKind,
};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::kept;
use super::listing::{Chapter, Section};
use super::places::{Places, Target};
use super::restore;
use super::words::{self, feet, number, point};
use super::writer::Writer;
use crate::export::words::{building_name, decimal, name_of};

/// Keeps a cut clear of a slab that lies exactly at the end of its well.
const CLEARANCE: Metres = Metres(0.0006);
const EYE_HEIGHT: f64 = 1.5;

pub(super) fn settings(writer: &mut Writer) {
    let building = writer.building;
    let (floor, at, heading, pitch) = start(building);
    let name = Some(words::phrase(building_name(building))).filter(|name| !name.is_empty());
    let lines = [
        format!("Name = {}", name.as_deref().unwrap_or("Building")),
        format!("CameraFloor = {floor}"),
        format!("CameraPosition = {}", point(at)),
        format!("CameraRotation = {}, {}, 0", number(pitch.0), number((90.0 - heading.0).rem_euclid(360.0))),
    ];
    writer.listing.add(Chapter::Settings, Section::Globals, lines.join("\n"));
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
    let entrance =
        building.floors.iter().max_by(|one, other| one.1.entrance_share.total_cmp(&other.1.entrance_share));
    let floor = entrance
        .filter(|(_, floor)| floor.entrance_share > 0.0)
        .map_or(building.floors.nearest(FloorNumber::GROUND), |(number, _)| number);
    let landing = building.cars.iter().find_map(|(id, car)| {
        let door = car.decks.iter().flat_map(|deck| &deck.doors).find(|door| door.serves.contains(floor))?;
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

pub(super) fn floors(writer: &mut Writer) {
    let (stack, open) = (&writer.building.floors, open_to_neighbours(writer.building));
    let exact = |length: Metres| (length.0 / FOOT * 1e6).round() / 1e6;
    // Each floor stands on the one before it, and each basement hangs from the one above.
    let (basements, storeys): (Vec<_>, Vec<_>) = stack.iter().partition(|(number, _)| number.0 < 0);
    let mut runs: Vec<(FloorNumber, FloorNumber, String)> = Vec::new();
    let (mut top, mut bottom) = (0.0, 0.0);
    for (number, floor) in storeys.into_iter().chain(basements.into_iter().rev()) {
        let (height, interfloor) = (exact(floor.height), exact(writer.places.interfloor(number)));
        let mut lines = describe(writer, number, floor);
        lines.push(format!("Height = {}\nInterfloorHeight = {}", decimal(height, 6), decimal(interfloor, 6)));
        let mut altitude = if number.0 < 0 { bottom - height - interfloor } else { top };
        if (altitude - exact(writer.places.altitude(number))).abs() > 0.0005 {
            altitude = exact(writer.places.altitude(number));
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

pub(super) fn well(writer: &mut Writer, id: WellId, well: &Well) {
    let (create, cut) = if well.kind == WellKind::Shaft {
        ("AddShaft", "ShaftCut")
    } else {
        ("CreateStairwell", "CutStairwell")
    };
    let (number, half) = (writer.places.well(id), well.frame().turn(well.size / 2.0).abs());
    let (from, to) = cut_heights(writer.building, &writer.places, well);
    let lines = [
        format!("# {}", words::phrase(&name_of(writer.building, Object::Well(id)))),
        format!("{create} {number}, {}, {}, {}", point(well.centre), well.bottom, well.top),
        format!("{cut} {number}, {}, {}, {}, {}", point(-half), point(half), feet(from.0), feet(to.0)),
    ];
    writer.listing.add(Chapter::Wells, Section::Outside, lines.join("\n"));
    for Kept(line) in &well.kept {
        writer.listing.add(Chapter::Extras, Section::Outside, line.replace("%well%", &number.to_string()));
    }
}

/// Where a well's cut begins and ends, above the altitudes of its lowest and highest floors.
fn cut_heights(building: &Building, places: &Places, well: &Well) -> (Metres, Metres) {
    let (base, head) = well.extent(&building.floors);
    (base + CLEARANCE - places.altitude(well.bottom), head - CLEARANCE - places.altitude(well.top))
}

/// Whether the simulator's cut for a well takes in a level face that a floor's section drew at this height.
pub(super) fn cuts(writer: &Writer, well: &Well, target: Target, floor: FloorNumber, height: Metres) -> bool {
    let (places, (from, to)) = (&writer.places, cut_heights(writer.building, &writer.places, well));
    if target == Target::External {
        return (places.altitude(well.bottom) + from..=places.altitude(well.top) + to).contains(&height);
    }
    let storey = places.interfloor(floor) + writer.building.floors.datums(floor).ceiling + Metres(FOOT);
    let (low, high) = match floor {
        _ if floor == well.bottom => (from, storey),
        _ if floor == well.top => (Metres::ZERO, to),
        _ => (Metres::ZERO, storey),
    };
    // A face that lies just at the altitude may be rounded to either side of it.
    let reach = low.min(high) + CLEARANCE / 2.0..=low.max(high) - CLEARANCE / 2.0;
    (well.bottom..=well.top).contains(&floor) && reach.contains(&(height - places.altitude(floor)))
}
