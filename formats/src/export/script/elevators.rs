//! Elevators with their cars and counterweights.

use glam::DVec3;
use hoistway_sim::building::{
    Building, Car, CarId, Duty, FloorNumber, FloorSet, Kept, Look, Object, Owner, Stock,
};
use hoistway_sim::geometry::Piece;

use super::facets::bounds;
use super::kept::{self, begins};
use super::listing::{Chapter, Section};
use super::words::{self, feet, floor_list, number, point};
use super::writer::Writer;
use super::{leaves, restore};
use crate::export::words::decimal;
use crate::legacy::LEVELLING;

/// The seconds that a car waits before it goes to its parking floor.
const PARKING_DELAY: u32 = 30;

const COUNTERWEIGHT: &str = "CreateCounterweight";
/// A car that passes more floors than this without a stop is an express.
const EXPRESS_RUN: i32 = 10;

/// The floors that each deck can be given: in the shaft, and served by no deck below.
pub(super) fn stops(building: &Building, car: &Car) -> Vec<FloorSet> {
    let mut free = building.wells.get(car.shaft).map(|shaft| shaft.floors()).unwrap_or_default();
    let take = |served: FloorSet| {
        let own = served.intersection(&free);
        free = free.difference(&own);
        own
    };
    car.decks.iter().map(|deck| deck.serves()).map(take).collect()
}

/// What a call station shows for a car.
pub(super) fn elevator_id(writer: &Writer, id: CarId) -> String {
    let kept = writer.building.cars.get(id).and_then(|car| kept::value(&car.kept, "ID")).map(words::name);
    kept.unwrap_or_else(|| writer.layout.elevator(id).to_string())
}

/// Makes the elevator and its cars, which has to come before all that they own.
pub(super) fn create(writer: &mut Writer, id: CarId, car: &Car, pieces: &[&Piece]) {
    let (building, elevator) = (writer.building, writer.layout.elevator(id));
    let (name, stops) = (building.name_of(Object::Car(id)), stops(building, car));
    let start = start(building, car, &stops);
    if car
        .decks
        .iter()
        .zip(&stops)
        .any(|(deck, own)| deck.serves() != *own || !own.contains(start.offset(deck.floors_up)))
    {
        writer.notes.warn(format!("{name} stops at other floors: in a script each deck serves the floor that it starts on, and no floor has two decks"));
    }
    let [speed, acceleration, jerk] =
        [car.speed.0, car.acceleration.0, car.jerk.0].map(|limit| limit.max(0.01));
    let (share, ramp) = (decimal(acceleration / speed, 6), decimal(jerk / acceleration, 6));
    let mut lines = vec![
        format!(
            "Name = {}",
            Some(words::phrase(&name))
                .filter(|name| !name.is_empty())
                .unwrap_or(format!("Elevator {elevator}"))
        ),
        format!("Type = {}", kept::value(&car.kept, "Type").unwrap_or(kind(car))),
        format!("Speed = {}", feet(speed)),
        format!("Acceleration = {share}\nDeceleration = {share}\nAccelJerk = {ramp}\nDecelJerk = {ramp}"),
        format!("AssignedShaft = {}", writer.layout.well(car.shaft)),
    ];
    lines.extend(car.parking.map(|floor| format!("Parking = {floor}, {PARKING_DELAY}")));
    lines.extend(car.recall.map(|floor| format!("RecallFloor = {floor}")));
    lines.extend(car.source.is_none().then(|| format!("ID = {elevator}")));
    let delay = car.start_delay.0 - LEVELLING;
    lines.extend((delay > 0.0).then(|| format!("DepartureDelay = {}", number(delay))));
    let (ropes, weight) = counterweight(writer, id, car, pieces).unzip();
    lines.extend(ropes);
    // What was kept may move the motor, which stays where it is once the elevator exists.
    let is_early =
        |kept: &&Kept| ["Motor", "Rope", "DownSpeed", "Decel", "ID"].iter().any(|key| begins(&kept.0, key));
    let is_written = |kept: &&Kept| begins(&kept.0, "Type") || begins(&kept.0, COUNTERWEIGHT);
    let (early, late): (Vec<_>, Vec<_>) =
        car.kept.iter().filter(|kept| !is_written(kept)).partition(is_early);
    lines.extend(early.iter().map(|kept| kept.0.clone()));

    let shaft_centre = building.frame(Owner::Well(car.shaft)).origin;
    for (index, (deck, stops)) in car.decks.iter().zip(&stops).enumerate() {
        let mut own = Vec::new();
        own.extend((deck.doors.len() > 1).then(|| format!("Doors = {}", deck.doors.len())));
        own.extend((!stops.is_empty()).then(|| format!("ServicedFloors = {}", floor_list(stops))));
        if index == 0 {
            lines.extend(own);
            lines.push(format!(
                "CreateElevator true, {}, {start}",
                point(building.car_frame(id).origin - shaft_centre)
            ));
        } else {
            own.push(format!("CreateCar {}", start.offset(deck.floors_up)));
            lines.push(format!("<Car {}>\n    {}\n<EndCar>", index + 1, own.join("\n    ")));
        }
        let section = Section::Elevator(elevator, Some(index + 1));
        deck.doors
            .iter()
            .enumerate()
            .for_each(|(door, set)| leaves::write(writer, (id, index, door), set, stops, pieces));
        restore::lines(writer, section, &deck.kept);
    }
    lines.extend(weight);
    writer.listing.add(Chapter::Elevators, Section::Elevator(elevator, None), lines.join("\n"));
    restore::lines(writer, Section::Elevator(elevator, None), late);
}

fn kind(car: &Car) -> &'static str {
    match car.duty {
        Duty::Goods => "Freight",
        Duty::Fire => "Fire",
        _ if car.serves().runs().windows(2).any(|runs| runs[1].0.0 - runs[0].1.0 > EXPRESS_RUN) => "Express",
        _ => "Local",
    }
}

/// A floor for the lowest deck from which, if possible, every deck is at one of its stops.
fn start(building: &Building, car: &Car, stops: &[FloorSet]) -> FloorNumber {
    let shaft = building.wells.get(car.shaft).map(|shaft| shaft.floors()).unwrap_or_default();
    let cost = |floor: &FloorNumber| {
        let decks = car.decks.iter().map(|deck| floor.offset(deck.floors_up));
        let outside = decks.clone().filter(|floor| !shaft.contains(*floor)).count();
        let off_stop = decks.zip(stops).filter(|(floor, own)| !own.contains(*floor));
        // Starting at another deck's stop is an error. Starting at an unserved floor only adds a stop.
        let clashes =
            off_stop.clone().filter(|(floor, _)| stops.iter().any(|other| other.contains(*floor))).count();
        (outside, clashes, off_stop.count(), floor.0.abs_diff(car.resting_floor().0))
    };
    shaft.iter().min_by_key(cost).unwrap_or_default()
}

/// The settings of its ropes, and the command that makes it.
fn counterweight(writer: &mut Writer, id: CarId, car: &Car, pieces: &[&Piece]) -> Option<(String, String)> {
    let parts = pieces.iter().filter(|piece| piece.element.owner == Owner::Counterweight(id));
    let meshes = parts
        .flat_map(|piece| &piece.variants)
        .map(|variant| &variant.mesh)
        .filter(|mesh| !mesh.surfaces.is_empty());
    let [frame, weight] = [meshes.clone().next()?, meshes.clone().next_back()?]
        .map(|mesh| writer.textures.look(mesh.surfaces[0].look));
    let turn = |at: DVec3| writer.building.car_frame(id).turn(at.truncate()).extend(at.z);
    let (low, high) =
        bounds(meshes.flat_map(|mesh| [mesh.low, mesh.high]).map(|corner| turn(corner.as_dvec3())));
    let (size, motor) = (high - low, writer.building.wells.get(car.shaft)?.extent(&writer.building.floors).1);
    let ropes = [
        ("MotorPosition", format!("0, {}, 0", feet(motor.0))),
        ("RopePosition", format!("0, {}, 0", feet(car.cab_height.0 + 0.12))),
        ("RopeTexture", writer.textures.look(Look::Stock(Stock::DarkMetal))),
    ];
    let ropes = ropes.iter().filter(|(key, _)| kept::value(&car.kept, key).is_none());
    let ropes = ropes.map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join("\n");
    let shape = format!(
        "{}, {}, {}, {}",
        point(low.midpoint(high).truncate()),
        feet(size.x),
        feet(size.z),
        feet(size.y)
    );
    let scripted = car.kept.iter().find(|kept| begins(&kept.0, COUNTERWEIGHT));
    let weight_height = scripted.and_then(|kept| kept.0.rsplit(',').next()).map_or("0", str::trim);
    Some((ropes, format!("{COUNTERWEIGHT} {frame}, {weight}, {shape}, {weight_height}")))
}
