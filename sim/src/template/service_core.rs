//! The shafts and the stairwell in the middle of a tower.

use glam::DVec2;

use crate::building::{Building, Car, FloorNumber, Level, Side, Stair, Well, WellKind, tidy_point};
use crate::units::{Degrees, Metres};

/// The most cars that stand in one row facing the entrance. More face each other across lobbies.
const SINGLE_ROW: u32 = 4;
const CARS_PER_LOBBY: u32 = 12;
const LOBBY_WIDTH: f64 = 3.6;
const WALL: f64 = 0.2;
const STAIR_WIDTH: f64 = 2.8;

/// One shaft and the number of cars that stand side by side in it.
struct Row {
    cars: u32,
    centre: DVec2,
    rotation: Degrees,
}

/// Adds copies of a car in shafts, with a stairwell beside them, all centred on the origin.
/// `bay` is the part of a shaft that one car needs. Returns the width and depth of the whole.
pub(super) fn add(building: &mut Building, car: &Car, bay: DVec2, cars: u32) -> DVec2 {
    let (rows, bank) = lay_out_rows(bay, cars);
    let (bottom, top) = (FloorNumber::GROUND, building.floors.highest());
    let stair = stair_size(building.floors.datums(bottom).next_floor);
    let core = DVec2::new(bank.x + stair.x + 2.0 * WALL, bank.y.max(stair.y + 2.0 * WALL));
    let corner = -core / 2.0;

    for (index, row) in rows.iter().enumerate() {
        let size = tidy_point(DVec2::new(bay.x * f64::from(row.cars), bay.y));
        let mut shaft = Well::new(WellKind::Shaft, tidy_point(corner + row.centre), size, bottom, top);
        shaft.name = format!("Shaft {}", index + 1);
        shaft.rotation = row.rotation;
        shaft.head = Level::NextFloor(Metres(1.0));
        let shaft = building.wells.add(shaft);
        for place in 0..row.cars {
            let doorway = DVec2::new((f64::from(place) + 0.5) * bay.x, 0.0) - size / 2.0;
            building.cars.add(Car {
                name: format!("Car {}", building.cars.len() + 1),
                shaft,
                offset: tidy_point(doorway - car.doorway(&car.decks[0].doors[0])),
                ..car.clone()
            });
        }
    }

    let centre = corner + DVec2::new(bank.x, 0.0) + stair / 2.0 + WALL;
    let mut stairwell = Well::new(WellKind::Stairwell, tidy_point(centre), stair, bottom, top);
    stairwell.name = "Stairwell".into();
    stairwell.stair_entry = Some(Side::Front);
    building.wells.add(stairwell);
    core
}

/// The rows, measured from the front left corner of the rectangle round them, and that rectangle's size.
fn lay_out_rows(bay: DVec2, cars: u32) -> (Vec<Row>, DVec2) {
    let length = |cars: u32| bay.x * f64::from(cars) + 2.0 * WALL;
    let depth = bay.y + 2.0 * WALL;
    if cars <= SINGLE_ROW {
        let size = DVec2::new(length(cars), depth);
        return (vec![Row { cars, centre: size / 2.0, rotation: Degrees::ZERO }], size);
    }
    let lobbies = cars.div_ceil(CARS_PER_LOBBY);
    let count = 2 * lobbies;
    let pitch = 2.0 * depth + LOBBY_WIDTH;
    let rows = (0..count).map(|index| {
        let cars = cars / count + u32::from(index < cars % count);
        let (across, rotation) =
            if index % 2 == 0 { (depth / 2.0, 90.0) } else { (pitch - depth / 2.0, -90.0) };
        let centre = DVec2::new(f64::from(index / 2) * pitch + across, length(cars) / 2.0);
        Row { cars, centre, rotation: Degrees(rotation) }
    });
    (rows.collect(), DVec2::new(f64::from(lobbies) * pitch, length(cars.div_ceil(count))))
}

/// Room for two flights of comfortable steps, with a landing at each end.
fn stair_size(rise: Metres) -> DVec2 {
    let treads = (rise / Stair::FITTED_RISER / 2.0).ceil() - 1.0;
    tidy_point(DVec2::new(STAIR_WIDTH, ((treads * Stair::FITTED_TREAD.0 + STAIR_WIDTH) * 5.0).ceil() / 5.0))
}
