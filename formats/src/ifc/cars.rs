//! Puts wells in the accepted shafts, with the cars that the model has or with some that fit.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    Building, Car, CarId, Control, Deck, DoorSet, DoorStyle, Duty, FloorSet, Group, GroupId, Level, Side,
    StandardCar, Well, WellId, WellKind,
};
use hoistway_sim::edit::elements::{CarOptions, add_car};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{Acceleration, Jerk, Kilograms, Metres, Speed};

use super::floor_under;
use super::plan::{round, round_point};
use super::products::{Contents, Kind, Product};
use super::report::Reporter;
use super::shafts::{Doorway, ProposedShaft, ShaftVoid};

/// From the inside of a cab to its landing door.
const SILL: f64 = 0.25;
/// Cars whose shafts are this near, and that stop alike, share their calls.
const ONE_LOBBY: f64 = 9.0;

pub(super) fn add(
    building: &mut Building,
    contents: &Contents,
    shafts: &[ProposedShaft],
    reporter: &mut Reporter,
) {
    for shaft in shafts.iter().filter(|shaft| shaft.is_accepted) {
        let void = &shaft.void;
        let place = format!("the shaft at {}, {}", shaft.centre.x, shaft.centre.y);
        let Some(mut well) = well(building, shaft) else {
            reporter.warn(format!("{place} passes no floor, and is left out"));
            continue;
        };
        let space = contents.of_kind(Kind::Space).find(|space| Some(&space.id) == void.id.as_ref());
        well.machine_room = space.and_then(|space| space.properties.number("MachineRoomHeight")).map(Metres);
        let id = building.wells.add(well);
        let elevators: Vec<_> = contents.of_kind(Kind::Elevator).filter(|it| void.holds(it.bounds)).collect();
        let stated = elevators.iter().filter(|it| it.properties.number("RatedSpeed").is_some());
        if stated.filter_map(|elevator| add_stated(building, id, contents, elevator)).count() > 0 {
            continue;
        }
        let cars = add_fitting(building, id, contents, void);
        for (&car, elevator) in cars.iter().zip(&elevators) {
            building.cars.get_mut(car).into_iter().for_each(|car| take_rating(car, elevator));
        }
        for car in cars.iter().filter_map(|&car| building.cars.get(car)) {
            let stops = building.floors.labels(&car.serves());
            let (name, load, speed) = (&car.name, car.load.0, car.speed.0);
            reporter.propose(format!("{name} in {place}: {load} kg at {speed} m/s, stopping at {stops}"));
        }
        if cars.is_empty() {
            reporter.warn(format!("no car fits {place}"));
        }
    }
}

fn well(building: &Building, shaft: &ProposedShaft) -> Option<Well> {
    let (floors, void) = (&building.floors, &shaft.void);
    let passed: FloorSet =
        floors.all().iter().filter(|&floor| void.passes(floors.elevation(floor).0)).collect();
    let (bottom, top) = passed.first().zip(passed.last())?;
    let above = |floor, height: f64| Level::Floor(Metres(round(height - floors.elevation(floor).0)));
    let mut well = Well::new(WellKind::Shaft, shaft.centre, shaft.size, bottom, top);
    (well.name, well.source_id) = (shaft.name.clone(), void.id.clone());
    (well.base, well.head) = (Some(above(bottom, void.base)), above(top, void.head));
    (well.rotation, well.enclosed) = (void.plan.frame().rotation, false);
    Some(well)
}

/// Gives a shaft one car for each of the doorways that stand side by side.
fn add_fitting(building: &mut Building, id: WellId, contents: &Contents, void: &ShaftVoid) -> Vec<CarId> {
    let Some(mut well) = building.wells.get(id).cloned() else { return Vec::new() };
    let on_floor = |floor| {
        void.doorways(contents, building.floors.elevation(floor).0).into_iter().map(move |it| (floor, it))
    };
    let mut doorways: Vec<_> = well.floors().iter().flat_map(on_floor).collect();
    if doorways.is_empty() {
        let whole_front =
            Doorway { side: Side::Front, offset: 0.0, width: well.size.x, wall_thickness: 0.05 };
        doorways.extend(well.floors().iter().map(|floor| (floor, whole_front)));
    }
    let in_side = |side: Side| doorways.iter().filter(move |(_, doorway)| doorway.side == side);
    let Some(side) = Side::ALL.iter().copied().rev().max_by_key(|&side| in_side(side).count()) else {
        return Vec::new();
    };
    let [length, depth] = [side.along(), side.outward()].map(|axis| well.size.dot(axis).abs());
    let mut offsets: Vec<_> = in_side(side).map(|(_, doorway)| doorway.offset).collect();
    offsets.sort_by(f64::total_cmp);
    offsets.dedup_by(|next, kept| *next - *kept < 1.4);
    well.wall_thickness =
        Metres(round(in_side(side).map(|(_, it)| it.wall_thickness).fold(f64::MAX, f64::min)));

    let mut cars = Vec::new();
    for (index, &offset) in offsets.iter().enumerate() {
        let bay = length / offsets.len() as f64;
        let middle = (index as f64 + 0.5) * bay - length / 2.0;
        // Offsets run the other way in the opposite side.
        let serving = |of: Side| {
            in_side(of)
                .filter(move |(_, it)| (it.offset * of.along().dot(side.along()) - middle).abs() <= bay / 2.0)
        };
        let mut options = CarOptions::default();
        (options.side, options.rear_door) = (side, serving(side.opposite()).next().is_some());
        options.size = largest_car(bay, depth);
        options.serves =
            Some(serving(side).chain(serving(side.opposite())).map(|(floor, _)| *floor).collect());
        let play = ((bay - options.size.size.x) / 2.0 - 0.2).max(0.0);
        let near = well.frame().to_world(side.along() * offset.clamp(middle - play, middle + play));
        let Ok(car) = add_car(building, id, near, &options) else { continue };
        cars.push(car);
        let Some(car) = building.cars.get_mut(car) else { continue };
        let (at, cab) = (car.offset, options.size.size.x);
        for door in car.doors_mut() {
            door.serves = serving(door.side).map(|(floor, _)| *floor).collect();
            let Some((_, doorway)) = serving(door.side).next() else { continue };
            door.width = Metres(round(door.width.0.min(doorway.width)));
            let play = (cab - door.width.0).max(0.0) / 2.0;
            door.offset = Metres(round((doorway.offset - at.dot(door.side.along())).clamp(-play, play)));
        }
    }
    // Adding a car deepens the pit, but the shaft is the architect's, and Problems says what it lacks.
    building.wells.insert(id, well);
    cars.iter().for_each(|&car| join_neighbours(building, car));
    cars
}

/// The largest standard car that leaves room for its counterweight, or else a small one cut to size.
fn largest_car(width: f64, depth: f64) -> StandardCar {
    let fits = |car: &&StandardCar| {
        let spare = DVec2::new(width, depth - SILL) - car.size + 0.005;
        spare.cmpge(DVec2::splat(0.4)).all() || spare.cmpge(DVec2::new(0.6, 0.1)).all()
    };
    StandardCar::ALL.iter().rfind(fits).copied().unwrap_or_else(|| {
        let mut small = StandardCar::ALL[0];
        small.size = round_point(small.size.min(DVec2::new(width - 0.4, depth - SILL - 0.1)));
        let share = small.size.element_product() / StandardCar::ALL[0].size.element_product();
        small.load = Kilograms((small.load.0 * share / 5.0).round() * 5.0);
        small.capacity = ((f64::from(small.capacity) * share) as u32).max(1);
        small
    })
}

fn join_neighbours(building: &mut Building, id: CarId) {
    let Some(stops) = building.cars.get(id).map(Car::serves) else { return };
    let is_near =
        |other| building.car_frame(other).origin.distance(building.car_frame(id).origin) <= ONE_LOBBY;
    let partner =
        building.cars.iter().find(|&(other, car)| other < id && car.serves() == stops && is_near(other));
    let Some((partner, group)) = partner.map(|(partner, car)| (partner, car.group)) else { return };
    let name = format!("Group {}", building.groups.len() + 1);
    let group = group.unwrap_or_else(|| building.groups.add(Group::new(name)));
    building
        .cars
        .update_all(|car, it| it.group = if car == id || car == partner { Some(group) } else { it.group });
    let used: Vec<_> = building.cars.values().filter_map(|car| car.group).collect();
    building.groups.retain(|group, _| used.contains(&group));
}

/// What IFC's own property sets say.
fn take_rating(car: &mut Car, elevator: &Product) {
    let properties = &elevator.properties;
    car.source_id = Some(elevator.id.clone());
    car.capacity =
        properties.number("CapacityPeople").filter(|it| *it >= 1.0).map_or(car.capacity, |it| it as u32);
    car.load = properties
        .number("CapacityWeight")
        .filter(|it| (100.0..2e4).contains(it))
        .map_or(car.load, Kilograms);
}

/// A car as Hoistway exports it: a box for each deck, in one system with its landing doors.
fn add_stated(
    building: &mut Building,
    shaft: WellId,
    contents: &Contents,
    elevator: &Product,
) -> Option<CarId> {
    let (frame, properties) = (building.wells.get(shaft)?.frame(), &elevator.properties);
    let extent =
        |it: &Product| polygon::bounds(it.mesh.corners().map(DVec3::truncate).map(|at| frame.to_local(at)));
    let (low, high) = extent(elevator)?;
    let (offset, size) = (round_point(low.midpoint(high)), round_point(high - low));
    let mut decks = BTreeMap::<i32, Vec<DoorSet>>::new();
    for landing in
        contents.of_kind(Kind::Door).filter(|door| door.group.is_some() && door.group == elevator.group)
    {
        let (low, high) = extent(landing)?;
        let side = Side::facing(frame.to_local(frame.origin - landing.axes.matrix3.y_axis.truncate()));
        let from_cab = low.midpoint(high) - offset;
        let mut door = DoorSet::new(side, FloorSet::default());
        door.width = Metres(round((high - low).dot(side.along()).abs()));
        door.height = Metres(round(landing.bounds.size().z));
        door.offset = Metres(round(from_cab.dot(side.along())));
        door.reach = Metres(round(from_cab.dot(side.outward()) - size.dot(side.outward()).abs() / 2.0));
        door.style = match landing.variety.as_str() {
            "SLIDING_TO_LEFT" => DoorStyle::ToLeft,
            "SLIDING_TO_RIGHT" => DoorStyle::ToRight,
            _ => DoorStyle::Centre,
        };
        let floors_up =
            landing.label.strip_prefix("Deck +").and_then(|it| it.parse::<u8>().ok()).unwrap_or(0);
        let doors = decks.entry(floors_up.into()).or_default();
        let known = doors.iter().position(|it| it.side == side && (it.offset - door.offset).abs().0 < 0.05);
        let index = known.unwrap_or(doors.len());
        doors.extend(known.is_none().then_some(door));
        doors[index].serves.insert(floor_under(&building.floors, landing.bounds.low.z - 0.5));
    }
    let deck = |(floors_up, doors)| {
        let mut deck = Deck::new(doors);
        deck.floors_up = floors_up;
        deck
    };
    let mut car = Car::new(elevator.name.clone(), shaft, decks.into_iter().map(deck).collect());
    if car.decks.is_empty() {
        return None;
    }
    take_rating(&mut car, elevator);
    (car.offset, car.size) = (offset, size);
    car.cab_height = properties.number("ClearHeight").map_or(car.cab_height, Metres);
    car.speed = properties.number("RatedSpeed").map_or(car.speed, Speed);
    car.acceleration = properties.number("Acceleration").map_or(car.acceleration, Acceleration);
    car.jerk = properties.number("Jerk").map_or(car.jerk, Jerk);
    car.duty = properties.choice("Duty", Duty::ALL).unwrap_or(car.duty);
    car.firefighting = properties.is_true("FireFightingLift") && car.duty != Duty::Fire;
    let control = properties.choice("Control", Control::ALL).unwrap_or(Control::Collective);
    car.group = properties.text("Group").map(|name| group_called(building, name, control));
    Some(building.cars.add(car))
}

fn group_called(building: &mut Building, name: &str, control: Control) -> GroupId {
    let known = building.groups.iter().find(|(_, group)| group.name == name && group.control == control);
    known.map(|(id, _)| id).unwrap_or_else(|| {
        let mut group = Group::new(name.into());
        group.control = control;
        building.groups.add(group)
    })
}
