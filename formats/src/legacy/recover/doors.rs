//! A deck's door sets, from the leaves that a script drew.

use glam::DVec2;
use hoistway_sim::building::{DoorSet, DoorStyle, FloorNumber, FloorSet, Side};
use hoistway_sim::units::{Degrees, Metres, Seconds};

use crate::legacy::world::World;
use crate::legacy::world::elevators::{
    DoorLeaves, ElevatorPosition, ScriptDeck, ScriptDoorSet, ScriptElevator,
};
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::polygon::Bounds;

/// The ordinary door nearest a deck on its first floor, which is the way in if it has no leaves.
pub(super) fn swing_door(world: &World, position: ElevatorPosition, deck: &ScriptDeck) -> Option<DoorLeaves> {
    const FURTHEST: f64 = 3.0;
    let floor = deck.start?;
    let parts = world.parts_of(Mesh::Well(position.well, floor)).chain(world.parts_of(Mesh::Level(floor)));
    let doors = parts.flat_map(|part| &part.cuts).filter(|cut| cut.door.is_some());
    let doors = doors.map(|cut| cut.bounds.moved(-position.origin.extend(world.base(floor))));
    let distance = |door: &Bounds| door.centre().truncate().length();
    let nearest =
        doors.filter(|door| distance(door) < FURTHEST).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|bounds| DoorLeaves { bounds, ..DoorLeaves::default() })
}

/// A served floor without a landing door, as where people open a swing door, goes to the first set.
pub(super) fn door_sets(
    elevator: &ScriptElevator,
    deck: &ScriptDeck,
    cab: DVec2,
    swing: Option<DoorLeaves>,
) -> Vec<DoorSet> {
    let mut sets: Vec<_> = deck.doors.iter().map(|door| door_set(door, deck.turn, cab)).collect();
    if deck.doors.first().is_none_or(|door| door.car.bounds.is_empty() && door.landings.is_empty()) {
        let by_hand = ScriptDoorSet { car: swing.unwrap_or_default(), ..ScriptDoorSet::default() };
        sets.splice(..sets.len().min(1), [door_set(&by_hand, 0.0, cab)]);
        sets[0].manual = true;
    }
    let doorless = deck.serves.iter().map(|&floor| FloorNumber(floor));
    let doorless: FloorSet =
        doorless.filter(|&floor| !sets.iter().any(|set| set.serves.contains(floor))).collect();
    sets[0].serves = sets[0].serves.union(&doorless);
    sets.iter_mut().for_each(|set| set.manual |= elevator.has_manual_doors);
    sets
}

fn door_set(scripted: &ScriptDoorSet, car_turn: f64, cab: DVec2) -> DoorSet {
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
    let longest = |time: fn(&DoorLeaves) -> f64| doorways().map(time).fold(0.0, f64::max);
    let (open, close) = (longest(|doorway| doorway.opening_time), longest(|doorway| doorway.closing_time));
    if open > 0.0 {
        [set.timings.open, set.timings.close] =
            [open, close].map(|time| Seconds((time.min(600.0) * 100.0).ceil() / 100.0));
    }
    set
}
