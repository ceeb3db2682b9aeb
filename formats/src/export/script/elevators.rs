//! Elevators with their cars and counterweights.

use glam::DVec3;
use hoistway_sim::building::{
    Building, Car, CarId, Control, Duty, FloorNumber, FloorSet, Look, Object, Owner, Shape, Stock,
};
use hoistway_sim::geometry::Piece;

use super::facets::bounds;
use super::listing::{Chapter, Section};
use super::words::{self, feet, floor_list, number, point, point_in_space};
use super::writer::Writer;
use super::{car_settings, leaves};
use crate::export::words::decimal;
use crate::legacy::LEVELLING;
use crate::legacy::vocabulary::duty_of;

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

pub(super) fn deck_stops(building: &Building, car: CarId, deck: usize) -> FloorSet {
    building.cars.get(car).and_then(|car| stops(building, car).into_iter().nth(deck)).unwrap_or_default()
}

/// What a call station shows for a car.
pub(super) fn elevator_id(writer: &Writer, id: CarId) -> String {
    let own = writer.building.cars.get(id).map(|car| words::name(&car.behaviour.designation));
    own.filter(|own| !own.is_empty()).unwrap_or_else(|| writer.layout.elevator(id).to_string())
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
        writer.notes.warn_about(
            Object::Car(id),
            "stops at other floors: in a script each deck serves the floor that it starts on, and no floor has two decks",
        );
    }
    let name = Some(words::phrase(&name)).filter(|name| !name.is_empty());
    let mut lines = vec![format!("Name = {}", name.unwrap_or(format!("Elevator {elevator}")))];
    lines.extend(kind(car).map(|kind| format!("Type = {kind}")));
    lines.extend(drive(car));
    lines.push(format!("AssignedShaft = {}", writer.layout.well(car.shaft)));
    let parking_delay = number(car.behaviour.parking_delay.0.max(1.0));
    lines.extend(car.parking.map(|floor| format!("Parking = {floor}, {parking_delay}")));
    if car.source.is_none() || !car.behaviour.designation.is_empty() {
        lines.push(format!("ID = {}", elevator_id(writer, id)));
    }
    let all_manual = car.doors().all(|door| door.manual);
    lines.extend(all_manual.then(|| "AutoDoors = false".to_owned()));
    // The motor stays where it is once the elevator exists.
    let weight = counterweight(writer, id, car, pieces);
    lines.extend(ropes(writer, car, weight.is_some()));
    lines.extend(car_settings::machine_sounds(writer, id, car));

    let shaft_centre = building.frame(Owner::Well(car.shaft)).origin;
    for (index, (deck, stops)) in car.decks.iter().zip(&stops).enumerate() {
        let mut own = Vec::new();
        let is_leaf = |piece: &&Piece| {
            matches!(piece.element.shape, Shape::Leaf(_))
                && matches!(piece.element.owner, Owner::Car(_, own) | Owner::Landing(_, own) if own == index)
        };
        // A deck that is entered by swing doors has none of its own to wait for.
        let is_doorless = deck.doors.iter().all(|door| door.manual) && !pieces.iter().any(is_leaf);
        let doors = if is_doorless { &[] } else { &deck.doors[..] };
        own.extend((doors.len() != 1).then(|| format!("Doors = {}", doors.len())));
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
        for (door, set) in doors.iter().enumerate() {
            leaves::write(writer, (id, index, door), set, stops, pieces, all_manual);
        }
    }
    // The simulator refuses a recall floor that is not served yet.
    lines.extend(recall_floor(building, car).map(|floor| format!("RecallFloor = {floor}")));
    lines.extend(weight);
    writer.listing.add(Chapter::Elevators, Section::Elevator(elevator, None), lines.join("\n"));
    if let Some(style) = car.style.and_then(|style| building.cab_styles.get(style)) {
        writer.functions.cab_styles.insert(elevator, format!("{} cab", style.name));
    }
    car_settings::write(writer, id, car);
}

/// Its speeds, and its other limits as the shares that a script takes.
fn drive(car: &Car) -> Vec<String> {
    let behaviour = &car.behaviour;
    let [speed, acceleration, jerk] =
        [car.speed.0, car.acceleration.0, car.jerk.0].map(|limit| limit.max(0.01));
    let deceleration = behaviour.deceleration.map_or(acceleration, |limit| limit.0.max(0.01));
    let braking_ramp =
        behaviour.braking_jerk.map_or(jerk / acceleration, |limit| limit.0.max(0.01) / deceleration);
    let shares = [
        ("Acceleration", acceleration / speed),
        ("Deceleration", deceleration / speed),
        ("AccelJerk", jerk / acceleration),
        ("DecelJerk", braking_ramp),
    ];
    let mut lines = vec![format!("Speed = {}", feet(speed))];
    lines.extend(behaviour.down_speed.map(|speed| format!("DownSpeed = {}", feet(speed.0.max(0.01)))));
    lines.extend(shares.map(|(key, share)| format!("{key} = {}", decimal(share.max(1e-5), 5))));
    let delay = car.start_delay.0 - LEVELLING;
    lines.extend((delay > 0.0).then(|| format!("DepartureDelay = {}", number(delay))));
    lines
}

/// A keypad's `*` and `0` mean the recall floor, which is the lowest unless one is given.
fn recall_floor(building: &Building, car: &Car) -> Option<FloorNumber> {
    let share = |floor: &FloorNumber| building.floors.get(*floor).map_or(0.0, |floor| floor.entrance_share);
    let served = car.serves();
    let entrance = served
        .iter()
        .filter(|floor| share(floor) > 0.0)
        .max_by(|one, other| share(one).total_cmp(&share(other)));
    let has_keypads = car.source.is_none() && building.control_of(car) == Control::Destination;
    car.recall.or(entrance.filter(|_| has_keypads))
}

/// The script's own word holds for as long as the car has the duty that it stands for.
fn kind(car: &Car) -> Option<String> {
    let own = words::phrase(&car.behaviour.kind);
    let passes_many = || car.serves().runs().windows(2).any(|runs| runs[1].0.0 - runs[0].1.0 > EXPRESS_RUN);
    Some(match car.duty {
        duty if !own.is_empty() && duty_of(&own) == duty => own,
        Duty::Goods => "Freight".into(),
        Duty::Fire => "Fire".into(),
        _ if car.source.is_some() => return None,
        _ if passes_many() => "Express".into(),
        _ => "Local".into(),
    })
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

/// Its motor and ropes. A drawn car with a counterweight gets usual ones where it states none.
fn ropes(writer: &mut Writer, car: &Car, has_counterweight: bool) -> Vec<String> {
    let (behaviour, floors) = (&car.behaviour, &writer.building.floors);
    let needs_usual = has_counterweight && car.source.is_none();
    let above = |height: f64| needs_usual.then_some(DVec3::Z * height);
    let head = writer.building.wells.get(car.shaft).map_or(0.0, |shaft| shaft.extent(floors).1.0);
    let points = [
        ("MotorPosition", behaviour.motor.map(|motor| motor.absolute(floors)).or(above(head))),
        ("RopePosition", behaviour.rope_anchor.or(above(car.cab_height.0 + 0.12))),
    ];
    let look =
        behaviour.rope_material.map(Look::Material).or(needs_usual.then_some(Look::Stock(Stock::DarkMetal)));
    let points = points.into_iter().filter_map(|(key, at)| Some(format!("{key} = {}", point_in_space(at?))));
    let offset = behaviour.rope_offset.map(|offset| format!("RopeOffset = {}", feet(offset.0)));
    points
        .chain(offset)
        .chain(look.map(|look| format!("RopeTexture = {}", writer.textures.look(look))))
        .collect()
}

/// The command that makes it.
fn counterweight(writer: &mut Writer, id: CarId, car: &Car, pieces: &[&Piece]) -> Option<String> {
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
    let size = high - low;
    let shape = format!(
        "{}, {}, {}, {}",
        point(low.midpoint(high).truncate()),
        feet(size.x),
        feet(size.z),
        feet(size.y)
    );
    Some(format!("CreateCounterweight {frame}, {weight}, {shape}, {}", feet(car.behaviour.weights_height.0)))
}
