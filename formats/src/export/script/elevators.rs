//! Elevators with their doors and counterweights, and the controllers that they answer to.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    Building, Car, CarId, Control, DoorSet, Duty, Face, FloorNumber, FloorSet, Kept, Leaf, Look, Object,
    Owner, Shape, Stock,
};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{FOOT, Seconds};

use super::facets::bounds;
use super::kept::{self, begins};
use super::listing::{Chapter, Section};
use super::restore;
use super::tiling::on_leaf;
use super::words::{self, feet, floor_list, number, point, title};
use super::writer::Writer;
use crate::export::words::{decimal, name_of};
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
    kept.unwrap_or_else(|| writer.places.elevator(id).to_string())
}

/// Makes the elevator and its cars, which has to come before all that they own.
pub(super) fn create(writer: &mut Writer, id: CarId, car: &Car, pieces: &[&Piece]) {
    let (building, elevator) = (writer.building, writer.places.elevator(id));
    let (name, stops) = (name_of(building, Object::Car(id)), stops(building, car));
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
        format!("AssignedShaft = {}", writer.places.well(car.shaft)),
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
            .for_each(|(door, set)| doors(writer, (id, index, door), set, stops, pieces));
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
        let astray = decks.zip(stops).filter(|(floor, own)| !own.contains(*floor));
        // Starting at another deck's stop is an error, where starting at nobody's only adds a stop.
        let clashes =
            astray.clone().filter(|(floor, _)| stops.iter().any(|other| other.contains(*floor))).count();
        (outside, clashes, astray.count(), floor.0.abs_diff(car.resting_floor().0))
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

fn doors(
    writer: &mut Writer,
    (id, deck, index): (CarId, usize, usize),
    set: &DoorSet,
    stops: &FloorSet,
    pieces: &[&Piece],
) {
    let (elevator, door) = (writer.places.elevator(id), index + 1);
    let (section, lift) = (Section::Elevator(elevator, Some(deck + 1)), format!("{elevator}:{}", deck + 1));
    let mut leaves = |owner: Owner| -> Vec<(String, FloorSet)> {
        let owned = pieces.iter().filter(|piece| piece.element.owner == owner);
        let leaves = owned.filter_map(|piece| {
            if let Shape::Leaf(leaf) = &piece.element.shape { Some((piece, leaf)) } else { None }
        });
        let variants = leaves
            .filter(|(_, leaf)| leaf.door == index)
            .flat_map(|(piece, leaf)| piece.variants.iter().map(move |variant| (piece, leaf, variant)));
        let described = variants.enumerate().filter_map(|(count, (piece, leaf, variant))| {
            Some((
                format!("{door}, Leaf{}, {}", count + 1, component(writer, piece, leaf, variant, set)?),
                variant.floors.intersection(stops),
            ))
        });
        described.collect()
    };
    let (riding, landing) = (leaves(Owner::Car(id, deck)), leaves(Owner::Landing(id, deck)));

    let mut lines: Vec<_> = riding.iter().map(|(leaf, _)| format!("AddDoorComponent {leaf}")).collect();
    lines.extend((!riding.is_empty()).then(|| format!("FinishDoors {door}, false, false")));
    lines.push(format!(
        "DoorTimer {door} = {}",
        if set.manual { 0.0 } else { (set.timings.dwell.0 * 1000.0).round().max(1.0) }
    ));
    if !landing.is_empty() && landing.iter().all(|(_, floors)| floors == stops) {
        lines.extend(landing.iter().map(|(leaf, _)| format!("AddShaftDoorsComponent {leaf}")));
        lines.push(format!("FinishShaftDoors {door}, false, false"));
    } else {
        for (leaf, floors) in &landing {
            writer.listing.add_to_each(
                Chapter::LandingDoors,
                &Section::runs(floors),
                format!("AddShaftDoorComponent {lift}, {leaf}"),
            );
        }
        let finished =
            landing.iter().fold(set.serves.intersection(stops), |all, (_, floors)| all.union(floors));
        writer.listing.add_to_each(
            Chapter::LandingsFinished,
            &Section::runs(&finished),
            format!("FinishShaftDoor {lift}, {door}, false, false"),
        );
    }
    writer.listing.add(Chapter::Elevators, section, lines.join("\n"));
}

/// A leaf's arguments from its texture on.
fn component(
    writer: &mut Writer,
    piece: &Piece,
    leaf: &Leaf,
    variant: &Variant,
    set: &DoorSet,
) -> Option<String> {
    let (panel, (bottom, top)) = (&leaf.panel, variant.heights());
    let face = [Face::Left, Face::Right]
        .into_iter()
        .find_map(|face| panel.faces.get(face))
        .filter(|_| panel.length().0 > 0.001 && top > bottom)?;
    let edge = panel.faces.get(Face::Start).unwrap_or(face);
    let [texture, edge_texture] = [face, edge].map(|finish| writer.textures.look(finish.look()));
    let travel = piece.frame.turn(leaf.travel.truncate()).extend(leaf.travel.z);
    let slide = [["left", "right"], ["down", "up"]][usize::from(travel.abs().max_position() == 2)]
        [usize::from(travel.element_sum() > 0.0)];
    // The simulator's leaves take about 1.5 √(travel / speed) seconds.
    let speed = |time: Seconds| number((2.25 * travel.length() / FOOT / time.0.max(0.2).powi(2)).max(0.01));
    let [start, end] = [panel.start, panel.end].map(|at| point(piece.frame.turn(at)));
    let repeats = on_leaf(writer.building, face, DVec2::new(panel.length().0, (top - bottom).0));
    let motion = format!("{slide}, {}, {}", speed(set.timings.open), speed(set.timings.close));
    let height = format!("{}, {}", feet((top - bottom).0), feet(bottom.0));
    Some(format!(
        "{texture}, {edge_texture}, {}, {motion}, {start}, {end}, {height}, {repeats}, 1, 1",
        feet(panel.thickness.0)
    ))
}

/// The cars that answer the same calls as each controller, in the order of the controllers' numbers.
pub(super) fn banks(building: &Building) -> Vec<Vec<CarId>> {
    let groups =
        building.groups.ids().map(|group| building.cars_of(group).map(|(id, _)| id).collect::<Vec<_>>());
    let loners = building.cars.iter().filter(|(_, car)| car.group.is_none()).map(|(id, _)| vec![id]);
    groups.filter(|cars| !cars.is_empty()).chain(loners).collect()
}

pub(super) fn elevator_list(writer: &Writer, cars: &[CarId]) -> String {
    cars.iter().map(|&car| writer.places.elevator(car).to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn controllers(writer: &mut Writer, banks: &[Vec<CarId>]) {
    let building = writer.building;
    for (cars, number) in banks.iter().zip(1..) {
        let first = building.cars.get(cars[0]);
        let group = first.and_then(|car| building.groups.get(car.group?));
        let name = group.map_or_else(|| name_of(building, Object::Car(cars[0])), |group| group.name.clone());
        let mut lines = vec![format!("Name = {}", title(&name, "Controller"))];
        if let Some((group, car)) =
            group.zip(first).filter(|(group, _)| group.control == Control::Destination)
        {
            lines.push("DestinationDispatch = true".to_owned());
            lines.extend(group.kept.is_empty().then(|| format!("MaxPassengers = {}", car.capacity.max(1))));
        }
        lines.extend(group.iter().flat_map(|group| &group.kept).map(|kept| kept.0.clone()));
        lines.push(format!("Elevators = {}", elevator_list(writer, cars)));
        writer.listing.add(Chapter::Controllers, Section::Controller(number), lines.join("\n"));
    }
}
