//! Cars, with their drives and cabs.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Building, Car, CarId, CarPart, Deck, FloorNumber, Kept, tidy_point};
use hoistway_sim::units::{Acceleration, Degrees, FOOT, Jerk, Kilograms, Metres, Seconds, Speed};

use super::doors::{door_sets, swing_door};
use super::groups::form_groups;
use super::wells::Void;
use crate::legacy::LEVELLING;
use crate::legacy::report::Outcome;
use crate::legacy::vocabulary::duty_of;
use crate::legacy::world::World;
use crate::legacy::world::elevators::{ElevatorPosition, ScriptElevator};
use crate::legacy::world::parts::{DeckIndex, Mesh};
use crate::legacy::world::polygon::{Bounds, normal};

/// The floor that one passenger really takes up, in square metres, and the rated load that goes with it.
const ROOM_PER_PERSON: f64 = 0.21;
const LOAD_PER_PERSON: f64 = 100.0;

/// Gives the car of each elevator that was created.
pub(super) fn add(world: &mut World, building: &mut Building, voids: &[Void]) -> Vec<Option<CarId>> {
    let mut cars = Vec::new();
    for (index, elevator) in world.elevators.iter().enumerate() {
        cars.push(elevator.position.map(|position| {
            let mut car = car(world, index, position, &voids[position.well]);
            car.parking = car.parking.filter(|floor| building.floors.contains(*floor));
            car.recall = car.recall.filter(|floor| building.floors.contains(*floor));
            building.cars.add(car)
        }));
    }
    for (index, _) in cars.iter().enumerate().filter(|(_, car)| car.is_none()) {
        world
            .log
            .say(Outcome::Ignored, format!("elevator {} is never created, so it is left out", index + 1));
    }
    if world.elevators.iter().any(|elevator| elevator.acceleration != elevator.deceleration) {
        world.log.say(Outcome::Approximated, "cars brake as hard as they start");
    }
    form_groups(world, building, &cars);
    cars
}

fn car(world: &World, index: usize, position: ElevatorPosition, shaft: &Void) -> Car {
    let elevator = &world.elevators[index];
    let name =
        if elevator.name.is_empty() { format!("Elevator {}", index + 1) } else { elevator.name.clone() };
    let mut car = Car::new(name, shaft.id, Vec::new());
    car.offset = tidy_point(position.origin - shaft.bounds.centre().truncate());
    car.source = Some(position.source);
    set_drive(&mut car, elevator);

    let cab = cab(world, DeckIndex { elevator: index, deck: 0 });
    car.custom = CarPart::ALL.iter().copied().filter(|part| *part != CarPart::Cab || cab.is_some()).collect();
    if let Some(size) = cab {
        (car.size, car.cab_height) = (tidy_point(size.truncate()), Metres(size.z).tidy());
        car.capacity = (car.size.element_product() / ROOM_PER_PERSON).clamp(2.0, 60.0) as u32;
        car.load = Kilograms(f64::from(car.capacity) * LOAD_PER_PERSON);
    }
    let start = elevator.decks[0].start.unwrap_or_default();
    car.start = Some(FloorNumber(start));
    for scripted in elevator.decks.iter().filter(|deck| deck.start.is_some()) {
        let mut deck =
            Deck::new(door_sets(elevator, scripted, car.size, swing_door(world, position, scripted)));
        (deck.floors_up, deck.kept) = (scripted.start.unwrap_or(start) - start, scripted.kept.clone());
        car.decks.push(deck);
    }
    car
}

fn set_drive(car: &mut Car, elevator: &ScriptElevator) {
    // A jerk-limited flight cannot start from less.
    const LEAST: f64 = 1e-3;
    let jerk_share = elevator.acceleration_jerk.unwrap_or(1.0);
    let usable = |value: f64| value.clamp(LEAST, 1.0 / LEAST / LEAST);
    car.speed = Speed(usable(elevator.up_speed * FOOT)).tidy();
    car.acceleration = Acceleration(usable(car.speed.0 * elevator.acceleration)).tidy();
    car.jerk = Jerk(usable(car.acceleration.0 * jerk_share)).tidy();
    car.start_delay = Seconds(elevator.departure_delay + LEVELLING).tidy();
    (car.parking, car.recall) =
        (elevator.parking.map(|(floor, _)| FloorNumber(floor)), elevator.recall.map(FloorNumber));
    car.duty = duty_of(&elevator.kind);
    car.behaviour.parking_delay = elevator.parking.map_or(car.behaviour.parking_delay, |(_, delay)| delay);
    car.kept.extend((!elevator.kind.is_empty()).then(|| Kept(format!("Type = {}", elevator.kind))));
    let unmatched = [
        ("DownSpeed", elevator.down_speed, elevator.up_speed),
        ("Deceleration", elevator.deceleration, elevator.acceleration),
        ("DecelJerk", elevator.deceleration_jerk.unwrap_or(1.0), jerk_share),
    ];
    let unmatched = unmatched.into_iter().filter(|(_, value, modelled)| value != modelled);
    car.kept.extend(unmatched.map(|(key, value, _)| Kept(format!("{key} = {value}"))));
    car.kept.extend_from_slice(&elevator.kept);
}

/// The inside of a cab: its floor less its walls, up to its ceiling.
fn cab(world: &World, index: DeckIndex) -> Option<DVec3> {
    const WALL: f64 = 0.2 * FOOT;
    let faces = || {
        let polygons = world.parts_of(Mesh::Car(index)).flat_map(|part| &part.polygons);
        polygons.map(|polygon| (Bounds::of(&polygon.corners), normal(&polygon.corners).z))
    };
    let floor_faces = faces().filter(|(face, up)| face.is_level() && *up > 0.25 && face.low.z.abs() < 0.3);
    let floor = floor_faces
        .map(|(face, _)| face)
        .reduce(Bounds::union)
        .or_else(|| faces().map(|(face, _)| face).reduce(Bounds::union))?;
    let overhead = faces().filter(|(face, up)| -up > floor.plan_area() / 4.0 && face.low.z > 1.8);
    let height = overhead.map(|(face, _)| face.low.z).reduce(f64::min).unwrap_or(2.4);
    let size = Degrees(world.elevators[index.elevator].decks[index.deck].turn).direction().abs();
    let (width, depth) = (floor.size().x, floor.size().y);
    let turned = if size.x > size.y { DVec2::new(width, depth) } else { DVec2::new(depth, width) };
    Some((turned - 2.0 * WALL).max(DVec2::splat(0.5)).extend(height))
}
