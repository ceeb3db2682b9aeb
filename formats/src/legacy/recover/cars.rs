//! Cars, their doors and their groups.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    Building, Car, CarId, CarPart, Control, Deck, DoorSet, DoorStyle, Duty, FloorNumber, FloorSet, Group,
    Kept, Side, tidy_point,
};
use hoistway_sim::units::{Acceleration, Degrees, FOOT, Jerk, Kilograms, Metres, Seconds, Speed};

use super::wells::Void;
use crate::legacy::LEVELLING;
use crate::legacy::report::Outcome;
use crate::legacy::world::World;
use crate::legacy::world::lifts::{self, Doorway, Lift, Site};
use crate::legacy::world::parts::{DeckIndex, Mesh};
use crate::legacy::world::polygon::{Bounds, normal};

/// The floor that one passenger really takes up, in square metres, and the rated load that goes with it.
const ROOM_PER_PERSON: f64 = 0.21;
const LOAD_PER_PERSON: f64 = 100.0;

/// Gives the car of each lift that was created.
pub(super) fn add(world: &mut World, building: &mut Building, voids: &[Void]) -> Vec<Option<CarId>> {
    let mut cars = Vec::new();
    for (index, lift) in world.lifts.iter().enumerate() {
        cars.push(lift.site.map(|site| {
            let mut car = car(world, index, site, &voids[site.well]);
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
    if world
        .lifts
        .iter()
        .any(|lift| lift.up_speed != lift.down_speed || lift.acceleration != lift.deceleration)
    {
        world.log.say(Outcome::Approximated, "cars go down as fast as up, and brake as hard as they start");
    }
    form_groups(world, building, &cars);
    cars
}

fn car(world: &World, index: usize, site: Site, shaft: &Void) -> Car {
    let lift = &world.lifts[index];
    let name = if lift.name.is_empty() { format!("Elevator {}", index + 1) } else { lift.name.clone() };
    let mut car = Car::new(name, shaft.id, Vec::new());
    car.offset = tidy_point(site.origin - shaft.bounds.centre().truncate());
    car.source = Some(site.source);
    set_drive(&mut car, lift);

    let cab = cab(world, DeckIndex { lift: index, deck: 0 });
    car.custom = CarPart::ALL.iter().copied().filter(|part| *part != CarPart::Cab || cab.is_some()).collect();
    if let Some(size) = cab {
        (car.size, car.cab_height) = (tidy_point(size.truncate()), Metres(size.z).tidy());
        car.capacity = (car.size.element_product() / ROOM_PER_PERSON).clamp(2.0, 60.0) as u32;
        car.load = Kilograms(f64::from(car.capacity) * LOAD_PER_PERSON);
    }
    let start = lift.decks[0].start.unwrap_or_default();
    car.start = Some(FloorNumber(start));
    for scripted in lift.decks.iter().filter(|deck| deck.start.is_some()) {
        let mut deck = Deck::new(door_sets(lift, scripted, car.size, swing_door(world, site, scripted)));
        (deck.floors_up, deck.kept) = (scripted.start.unwrap_or(start) - start, scripted.kept.clone());
        car.decks.push(deck);
    }
    car
}

fn set_drive(car: &mut Car, lift: &Lift) {
    // A jerk-limited flight cannot start from less.
    const LEAST: f64 = 1e-3;
    let jerk_share = lift.acceleration_jerk.unwrap_or(1.0);
    let usable = |value: f64| value.clamp(LEAST, 1.0 / LEAST / LEAST);
    car.speed = Speed(usable(lift.up_speed * FOOT)).tidy();
    car.acceleration = Acceleration(usable(car.speed.0 * lift.acceleration)).tidy();
    car.jerk = Jerk(usable(car.acceleration.0 * jerk_share)).tidy();
    car.start_delay = Seconds(lift.departure_delay + LEVELLING).tidy();
    (car.parking, car.recall) = (lift.parking.map(FloorNumber), lift.recall.map(FloorNumber));
    let kind = lift.kind.to_lowercase();
    car.duty = match kind.as_str() {
        "service" | "freight" | "goods" => Duty::Goods,
        _ if kind.starts_with("fire") => Duty::Fire,
        _ => Duty::Passenger,
    };
    car.kept.extend((!kind.is_empty()).then(|| Kept(format!("Type = {}", lift.kind))));
    let unmatched = [
        ("DownSpeed", lift.down_speed, lift.up_speed),
        ("Deceleration", lift.deceleration, lift.acceleration),
        ("DecelJerk", lift.deceleration_jerk.unwrap_or(1.0), jerk_share),
    ];
    let unmatched = unmatched.into_iter().filter(|(_, value, modelled)| value != modelled);
    car.kept.extend(unmatched.map(|(key, value, _)| Kept(format!("{key} = {value}"))));
    car.kept.extend_from_slice(&lift.kept);
}

/// The inside of a cab: its floor less its walls, up to its ceiling.
fn cab(world: &World, index: DeckIndex) -> Option<DVec3> {
    const WALL: f64 = 0.2 * FOOT;
    let faces = || {
        let polygons = world.parts_of(Mesh::Car(index)).flat_map(|part| &part.polygons);
        polygons.map(|polygon| (Bounds::of(&polygon.corners), normal(&polygon.corners).z))
    };
    let underfoot = faces().filter(|(face, up)| face.is_level() && *up > 0.25 && face.low.z.abs() < 0.3);
    let floor = underfoot
        .map(|(face, _)| face)
        .reduce(Bounds::union)
        .or_else(|| faces().map(|(face, _)| face).reduce(Bounds::union))?;
    let overhead = faces().filter(|(face, up)| -up > floor.plan_area() / 4.0 && face.low.z > 1.8);
    let height = overhead.map(|(face, _)| face.low.z).reduce(f64::min).unwrap_or(2.4);
    let size = Degrees(world.lifts[index.lift].decks[index.deck].turn).direction().abs();
    let (width, depth) = (floor.size().x, floor.size().y);
    let turned = if size.x > size.y { DVec2::new(width, depth) } else { DVec2::new(depth, width) };
    Some((turned - 2.0 * WALL).max(DVec2::splat(0.5)).extend(height))
}

/// The ordinary door nearest a deck on its first floor, which is the way in if it has no leaves.
fn swing_door(world: &World, site: Site, deck: &lifts::Deck) -> Option<Doorway> {
    const FURTHEST: f64 = 3.0;
    let floor = deck.start?;
    let parts = world.parts_of(Mesh::Well(site.well, floor)).chain(world.parts_of(Mesh::Level(floor)));
    let doors = parts.flat_map(|part| &part.cuts).filter(|cut| cut.door.is_some());
    let doors = doors.map(|cut| cut.bounds.moved(-site.origin.extend(world.base(floor))));
    let distance = |door: &Bounds| door.centre().truncate().length();
    let nearest =
        doors.filter(|door| distance(door) < FURTHEST).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|bounds| Doorway { bounds, ..Doorway::default() })
}

/// A served floor without a landing door, as where people open a swing door, goes to the first set.
fn door_sets(lift: &Lift, deck: &lifts::Deck, cab: DVec2, swing: Option<Doorway>) -> Vec<DoorSet> {
    let mut sets: Vec<_> = deck.doors.iter().map(|door| door_set(door, deck.turn, cab)).collect();
    if deck.doors.first().is_none_or(|door| door.car.bounds.is_empty() && door.landings.is_empty()) {
        let by_hand = lifts::DoorSet { car: swing.unwrap_or_default(), ..lifts::DoorSet::default() };
        sets.splice(..sets.len().min(1), [door_set(&by_hand, 0.0, cab)]);
        sets[0].manual = true;
    }
    let doorless = deck.serves.iter().map(|&floor| FloorNumber(floor));
    let doorless: FloorSet =
        doorless.filter(|&floor| !sets.iter().any(|set| set.serves.contains(floor))).collect();
    sets[0].serves = sets[0].serves.union(&doorless);
    sets.iter_mut().for_each(|set| set.manual |= lift.has_manual_doors);
    sets
}

fn door_set(scripted: &lifts::DoorSet, car_turn: f64, cab: DVec2) -> DoorSet {
    let landings = scripted.landings.iter().filter(|(_, doorway)| !doorway.bounds.is_empty());
    let mut set = DoorSet::new(Side::Front, landings.clone().map(|(floor, _)| FloorNumber(*floor)).collect());
    set.timings.dwell = Seconds(scripted.dwell.filter(|seconds| *seconds > 0.0).unwrap_or(5.0));
    let in_car = Some((&scripted.car, car_turn)).filter(|(doorway, _)| !doorway.bounds.is_empty());
    let on_landing = landings.clone().next().map(|(_, doorway)| (doorway, doorway.turn));
    let Some((doorway, turn)) = on_landing.or(in_car) else {
        set.manual = true;
        return set;
    };
    let (bounds, turned) = (doorway.bounds, |point: DVec2| Degrees(-turn).direction().rotate(point));
    let (axis, middle) = (bounds.long_axis(), turned(bounds.centre().truncate()));
    let (along, through) = (turned(DVec2::AXES[axis]), turned(DVec2::AXES[1 - axis]));
    set.side = Side::facing(through * through.dot(middle).signum());
    (set.width, set.height) = (Metres(bounds.size()[axis]).tidy(), Metres(bounds.size().z).tidy());
    set.offset = Metres(set.side.along().dot(middle)).tidy();
    set.reach = Metres(set.side.outward().dot(middle) - (cab * set.side.outward()).length() / 2.0).tidy();
    set.style = match doorway.slides {
        [back, forward] if back == forward => DoorStyle::Centre,
        [_, forward] if forward == (along.dot(set.side.along()) > 0.0) => DoorStyle::ToRight,
        _ => DoorStyle::ToLeft,
    };
    let doorways = || landings.clone().map(|(_, doorway)| doorway).chain([&scripted.car]);
    let longest = |time: fn(&Doorway) -> f64| doorways().map(time).fold(0.0, f64::max);
    let (open, close) = (longest(|doorway| doorway.opening_time), longest(|doorway| doorway.closing_time));
    if open > 0.0 {
        [set.timings.open, set.timings.close] =
            [open, close].map(|time| Seconds((time.min(600.0) * 100.0).ceil() / 100.0));
    }
    set
}

/// A script may put a lift under several controllers. Its car joins the one with most call stations.
fn form_groups(world: &World, building: &mut Building, cars: &[Option<CarId>]) {
    let mut stations = vec![0; world.controllers.len()];
    for index in world
        .stations
        .iter()
        .filter_map(|station| station.controller)
        .filter(|index| *index < world.controllers.len())
    {
        stations[index] += 1;
    }
    let mut members = vec![Vec::new(); world.controllers.len()];
    for (lift, car) in cars.iter().enumerate() {
        let candidates =
            world.controllers.iter().enumerate().filter(|(_, controller)| controller.lifts.contains(&lift));
        let chosen =
            candidates.rev().max_by_key(|(index, controller)| (controller.lifts.len() > 1, stations[*index]));
        if let Some(((index, _), car)) = chosen.zip(*car) {
            members[index].push((lift + 1, car));
        }
    }
    for (controller, members) in world.controllers.iter().zip(members) {
        let is_remarkable =
            controller.takes_destinations || !controller.name.is_empty() || !controller.kept.is_empty();
        if members.len() < if is_remarkable { 1 } else { 2 } {
            continue;
        }
        let numbers: FloorSet = members.iter().map(|(number, _)| FloorNumber(*number as i32)).collect();
        let mut group = Group::new(if controller.name.is_empty() {
            format!("Elevators {numbers}")
        } else {
            controller.name.clone()
        });
        group.control =
            if controller.takes_destinations { Control::Destination } else { Control::Collective };
        group.kept.clone_from(&controller.kept);
        let id = building.groups.add(group);
        for (_, car) in members {
            if let Some(car) = building.cars.get_mut(car) {
                car.group = Some(id);
            }
        }
    }
}
