//! The buttons, lanterns and indicators in a cab and on its landings.

use glam::DVec2;

use super::{at, half_extent, owned};
use crate::building::behaviour::StandardControl;
use crate::building::{
    Building, ButtonGrid, ButtonPanel, Car, CarId, Control, Direction, DoorSet, Element, Fixture, FloorSet,
    Owner, Placement, Role, Shape, Side, tidy_point,
};
use crate::units::Degrees;

/// How far a plate stands off its wall, and a button off its plate.
const RELIEF: f64 = 0.006;
/// From one special button or key switch to the next.
const KEY_PITCH: f64 = 0.09;

/// A place on a wall from which fixtures are measured.
#[derive(Clone, Copy)]
struct Mount {
    at: DVec2,
    facing: DVec2,
}

impl Mount {
    /// `middle` is to the right of the mount, for someone facing it, and above the floor.
    fn fixture(self, role: Role, middle: DVec2, size: DVec2) -> Shape {
        let relief = if role == Role::Panel { RELIEF } else { 2.0 * RELIEF };
        let place = tidy_point(self.at + self.facing * relief + self.facing.perp() * middle.x);
        Shape::Fixture(Fixture::new(role, place, at(middle.y), Degrees::of(self.facing), tidy_point(size)))
    }
}

pub(super) fn panel(building: &Building, id: CarId, car: &Car, deck: usize) -> Vec<Element> {
    let doors = &car.decks[deck].doors;
    let Some(door) = doors.first() else { return Vec::new() };
    let on_wall = |side: Side| Mount {
        at: side.outward() * half_extent(car.size, side.outward()),
        facing: -side.outward(),
    };
    let sides = [Side::facing(door.side.along()), Side::facing(-door.side.along()), door.side.opposite()];
    let wall = sides.into_iter().find(|side| doors.iter().all(|door| door.side != *side)).unwrap_or(sides[0]);
    let mount = on_wall(wall);

    // Under destination control the landing has already asked for the floor.
    let floors = if building.control_of(car) == Control::Destination {
        FloorSet::default()
    } else {
        car.decks[deck].serves()
    };
    let columns = ((floors.len() as f64 / 2.0).sqrt().ceil() as usize).max(3);
    let rows = floors.len().div_ceil(columns) + 1;
    let pitch = (0.85 / rows as f64).min(0.075);
    let width = columns as f64 * pitch + 0.1;
    let has = |control: &&StandardControl| car.behaviour.controls.contains(control);
    let keys: Vec<_> =
        StandardControl::ALL.iter().filter(has).filter(|it| **it != StandardControl::FireRecall).collect();
    let key_rows = keys.chunks(((width / KEY_PITCH) as usize).max(1));
    let (bottom, top) = (0.9 - key_rows.len() as f64 * KEY_PITCH, 1.0 + rows as f64 * pitch + 0.24);
    let (middle, size) = (bottom.midpoint(top), DVec2::new(width, top - bottom));
    let button = |role, column: usize, row: f64| {
        let across = column as f64 - (columns - 1) as f64 / 2.0;
        let place = DVec2::new(across * pitch, 1.0 + row * pitch - middle);
        Fixture::on_plate(role, place, tidy_point(DVec2::splat(pitch * 0.75)))
    };
    let mut controls = vec![
        Fixture::on_plate(Role::Indicator, DVec2::new(0.0, top - 0.12 - middle), DVec2::new(0.2, 0.13)),
        button(Role::OpenDoors, 0, 0.0),
        button(Role::Alarm, columns / 2, 0.0),
        button(Role::CloseDoors, columns - 1, 0.0),
    ];
    for (row, keys) in key_rows.enumerate() {
        controls.extend(keys.iter().enumerate().map(|(column, key)| {
            let cell = DVec2::new(column as f64 - (keys.len() - 1) as f64 / 2.0, -(row as f64));
            let side = if matches!(key.role(), Role::Control(positions) if positions.len() > 1) {
                0.08
            } else {
                0.06
            };
            Fixture::on_plate(key.role(), cell * KEY_PITCH + DVec2::Y * (0.89 - middle), DVec2::splat(side))
        }));
    }
    let grid = (!floors.is_empty()).then(|| {
        ButtonGrid::new(button(Role::EachFloor, 0, 1.0), tidy_point(DVec2::splat(pitch)), columns as u16)
    });
    let mut plate = mount.fixture(Role::Panel, DVec2::new(0.0, middle), size);
    if let Shape::Fixture(plate) = &mut plate {
        plate.panel = Some(Box::new(ButtonPanel { grid, controls }));
    }
    let mut shapes = vec![("Panel", plate)];
    for door in doors.iter().filter(|door| (car.cab_height - door.height).0 >= 0.2) {
        let over_door = DVec2::new(-door.offset.0, door.height.0 + 0.12);
        shapes.push((
            "Indicator",
            on_wall(door.side).fixture(Role::Indicator, over_door, DVec2::new(0.24, 0.15)),
        ));
        let has_arrows = building.style_of(car).is_some_and(|style| style.travel_arrows);
        for (direction, across) in
            [(Direction::Up, -0.21), (Direction::Down, 0.21)].into_iter().filter(|_| has_arrows)
        {
            let mut arrow = on_wall(door.side).fixture(
                Role::Lantern(direction),
                over_door + DVec2::X * across,
                DVec2::splat(0.13),
            );
            if let Shape::Fixture(arrow) = &mut arrow {
                arrow.shows_travel = true;
            }
            shapes.push(("Travel arrow", arrow));
        }
    }
    shapes
        .into_iter()
        .map(|(name, shape)| owned(Owner::Car(id, deck), name, Placement::Fixed, shape))
        .collect()
}

pub(super) fn landings(building: &Building, id: CarId, car: &Car, deck: usize) -> Vec<Element> {
    let own_stops = car.serves();
    let group_stops = car.group.map_or_else(
        || own_stops.clone(),
        |group| building.cars_of(group).map(|(_, car)| car.serves()).collect::<FloorSet>(),
    );
    let mut parts = Vec::new();
    for door in &car.decks[deck].doors {
        let mount = landing_mount(building, car, door);
        let mut add = |name, floors: FloorSet, role, middle: [f64; 2], size: [f64; 2]| {
            if !floors.is_empty() {
                let shape = mount.fixture(role, middle.into(), size.into());
                parts.push(owned(Owner::Landing(id, deck), name, Placement::Floors(floors), shape));
            }
        };
        // The door's floors, without the last of `stops` in this direction.
        let towards = |direction, stops: &FloorSet| {
            let mut floors = door.serves.clone();
            let end = if direction == Direction::Up { stops.last() } else { stops.first() };
            end.into_iter().for_each(|end| floors.remove(end));
            floors
        };
        let (beside, above) = (door.width.0 / 2.0 + 0.22, door.height.0 + 0.16);
        let all = || door.serves.clone();

        add("Indicator plate", all(), Role::Panel, [0.0, above], [0.64, 0.2]);
        add("Indicator", all(), Role::Indicator, [0.0, above], [0.24, 0.15]);
        for (direction, across) in [(Direction::Up, -0.22), (Direction::Down, 0.22)] {
            add(
                "Lantern",
                towards(direction, &own_stops),
                Role::Lantern(direction),
                [across, above],
                [0.13, 0.13],
            );
        }
        add("Floor sign", all(), Role::FloorSign, [-beside, 1.6], [0.16, 0.16]);
        if car.behaviour.controls.contains(&StandardControl::FireRecall) {
            let recall = FloorSet::single(car.recall.unwrap_or_else(|| building.lobby_among(&group_stops)));
            let floors = door.serves.intersection(&recall);
            add("Fire recall", floors, StandardControl::FireRecall.role(), [beside, 1.62], [0.12, 0.12]);
        }
        if building.control_of(car) == Control::Destination {
            add("Keypad plate", all(), Role::Panel, [beside, 1.27], [0.22, 0.42]);
            add("Keypad", all(), Role::Keypad, [beside, 1.2], [0.18, 0.24]);
            add("Assignment", all(), Role::Assignment, [beside, 1.4], [0.18, 0.11]);
            add("Car sign", all(), Role::Sign(car.name.clone()), [beside, 1.85], [0.3, 0.16]);
        } else {
            add("Call plate", all(), Role::Panel, [beside, 1.15], [0.12, 0.26]);
            for (direction, height) in [(Direction::Up, 1.2), (Direction::Down, 1.1)] {
                add(
                    "Call button",
                    towards(direction, &group_stops),
                    Role::Call(direction),
                    [beside, height],
                    [0.07, 0.07],
                );
            }
        }
    }
    parts
}

/// The middle of a doorway on the landing's side of the shaft wall.
fn landing_mount(building: &Building, car: &Car, door: &DoorSet) -> Mount {
    let (doorway, facing) = (car.doorway(door), door.side.outward());
    let through_wall = building.wells.get(car.shaft).map_or(0.0, |shaft| {
        let to_inner_face = half_extent(shaft.size, facing) - (car.offset + doorway).dot(facing);
        (to_inner_face + shaft.wall_thickness.0).clamp(0.0, 1.0)
    });
    Mount { at: doorway + facing * through_wall, facing }
}

/// The frames round a deck's landing doors, which its style gives them.
pub(super) fn door_frames(building: &Building, id: CarId, car: &Car, deck: usize) -> Vec<Element> {
    let Some(style) = building.style_of(car) else { return Vec::new() };
    let frames = car.decks[deck].doors.iter().filter(|door| !door.serves.is_empty()).flat_map(|door| {
        let mount = landing_mount(building, car, door).at;
        let shapes = super::fit_out::entrance(door, style, mount, mount.distance(car.doorway(door)));
        shapes.into_iter().map(|it| {
            owned(Owner::Landing(id, deck), "Door frame", Placement::Floors(door.serves.clone()), it)
        })
    });
    frames.collect()
}
