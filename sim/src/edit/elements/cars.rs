//! Placing cars in their shafts.

use glam::{DAffine2, DVec2};

use super::extent::convex_overlap;
use super::fire_safety::floors_without_firefighting_car;
use super::shaft_fitting::fit_shaft_ends;
use super::transform::{move_owned, reorient_car};
use crate::building::{
    Building, Car, CarId, Deck, DoorSet, DoorStyle, FloorNumber, FloorSet, Group, Object, Side, StandardCar,
    Well, WellId, WellKind, limits, rectangle, tidy_point,
};
use crate::edit::names::{free_car_name, free_group_name};
use crate::edit::{Refusal, gone};
use crate::units::{Metres, Seconds, Speed};

/// From the inside of a cab to the shaft's wall or the next cab's space, in metres.
const SIDE_ROOM: f64 = 0.2;

/// What a new car is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CarOptions {
    /// Its size and load.
    pub size: StandardCar,
    /// The side of the shaft that its doors are in.
    pub side: Side,
    /// Whether it has a second door opposite the first.
    pub rear_door: bool,
    /// How its doors open.
    pub style: DoorStyle,
    /// Whether it has a second deck on top of the first.
    pub double_deck: bool,
    /// Its stops. Without any it stops where its neighbour in the shaft does, or else everywhere.
    pub serves: Option<FloorSet>,
    /// Its rated speed. Without one it gets a speed that suits its travel.
    pub speed: Option<Speed>,
}

impl Default for CarOptions {
    fn default() -> Self {
        let size = *StandardCar::holding(13);
        Self {
            size,
            side: Side::Front,
            rear_door: false,
            style: DoorStyle::Centre,
            double_deck: false,
            serves: None,
            speed: None,
        }
    }
}

impl CarOptions {
    /// The clear width, along the doors, and depth of shaft that one such car needs.
    pub fn shaft_size(&self) -> DVec2 {
        if !self.rear_door {
            return self.size.shaft_size();
        }
        // Both doors reach the walls, and the counterweight goes to the side.
        let reach = DoorSet::new(self.side, FloorSet::default()).reach.0;
        tidy_point(self.size.size + DVec2::new(1.0, 2.0 * reach))
    }
}

/// Adds a car to a shaft, in the free place nearest to a point. It joins the group of a neighbour
/// with the same stops, and a drawn shaft gets the pit, headroom and machine room that it needs.
///
/// The first car that can serve all of a tall building is equipped for firefighting.
pub fn add_car(
    building: &mut Building,
    shaft: WellId,
    near: DVec2,
    options: &CarOptions,
) -> Result<CarId, Refusal> {
    let well = building.wells.get(shaft).ok_or_else(gone)?;
    if well.kind != WellKind::Shaft {
        return Err(Refusal::new("A car goes in a shaft, not a stairwell"));
    }
    if building.cars.len() >= limits::CARS {
        return Err(Refusal::new(format!("A building holds at most {} cars", limits::CARS)));
    }
    let neighbours = || building.cars_in(shaft).next().map(|(_, car)| car.serves());
    let serves =
        options.serves.clone().or_else(neighbours).unwrap_or(well.floors()).intersection(&well.floors());
    let mut car = Car::new(free_car_name(building), shaft, decks_for(options, &serves)?);
    car.set_standard_size(&options.size);
    car.offset = well.frame().to_local(near);
    let height = |floor: Option<_>| building.floors.elevation(floor.unwrap_or_default());
    let suitable = || Car::speed_for(height(serves.last()) - height(serves.first()), Seconds(25.0));
    car.speed = options.speed.unwrap_or_else(suitable);
    let unprotected = floors_without_firefighting_car(building);
    car.firefighting = !unprotected.is_empty() && building.could_fight_fires(&car, &unprotected);
    let is_drawn = well.source.is_none();
    let stops = car.serves();
    let partner =
        building.cars_in(shaft).find(|(_, other)| other.serves() == stops).map(|(id, it)| (id, it.group));
    if let Some((partner, group)) = partner {
        car.group = Some(group.unwrap_or_else(|| building.groups.add(Group::new(free_group_name(building)))));
        building.cars.get_mut(partner).ok_or_else(gone)?.group = car.group;
    }
    let id = building.cars.add(car);
    crate::edit::properties::styles::style_new_car(building, id)?;
    settle(building, id)?;
    if is_drawn {
        fit_shaft_ends(building, shaft)?;
    }
    Ok(id)
}

/// Lower decks take every other floor from the lowest stop, and upper decks the ones between.
pub(crate) fn decks_for(options: &CarOptions, serves: &FloorSet) -> Result<Vec<Deck>, Refusal> {
    let deck = |floors_up, serves: FloorSet| {
        let sides = [Some(options.side), options.rear_door.then(|| options.side.opposite())];
        let door = |side| DoorSet { style: options.style, ..DoorSet::new(side, serves.clone()) };
        Deck { floors_up, ..Deck::new(sides.into_iter().flatten().map(door).collect()) }
    };
    let (Some(lowest), Some(highest)) = (serves.first(), serves.last()) else {
        return Err(Refusal::new("The shaft passes none of the floors to be served"));
    };
    if !options.double_deck {
        return Ok(vec![deck(0, serves.clone())]);
    }
    if lowest == highest {
        return Err(Refusal::new("A double deck needs at least two floors"));
    }
    let is_lower = |floor: &FloorNumber| *floor != highest && lowest.0.abs_diff(floor.0).is_multiple_of(2);
    let lower: FloorSet = serves.iter().filter(is_lower).collect();
    Ok(vec![deck(0, lower.clone()), deck(1, serves.difference(&lower))])
}

/// Brings a car up to the wall that its first door is in, so that the doorway lies on the shaft's
/// inner face, and keeps it between the other walls. Doors in other sides reach their own walls.
pub(crate) fn seat_car(building: &mut Building, id: CarId) {
    let Some(mut car) = building.cars.get(id).cloned() else { return };
    let Some(half) = building.wells.get(car.shaft).map(|well| well.size / 2.0) else { return };
    let play = (half - car.size / 2.0 - SIDE_ROOM).max(DVec2::ZERO);
    car.offset = car.offset.max(-play).min(play);
    let first = car.doors().next();
    if let Some((out, doorway)) = first.map(|door| (door.side.outward(), car.doorway(door))) {
        car.offset += out * (half.dot(out.abs()) - (car.offset + doorway).dot(out));
    }
    car.offset = tidy_point(car.offset);
    let (offset, size) = (car.offset, car.size);
    for door in car.doors_mut() {
        let out = door.side.outward();
        let gap = (half - size / 2.0).dot(out.abs()) - offset.dot(out);
        door.reach = if gap > 0.0 { Metres(gap).tidy() } else { door.reach };
    }
    if building.cars.get(id) != Some(&car) {
        building.cars.insert(id, car);
    }
}

/// Turns a car so that its first door is in this side of its shaft, and seats it there.
pub fn set_door_side(building: &mut Building, id: CarId, side: Side) -> Result<(), Refusal> {
    let old = building.cars.get(id).ok_or_else(gone)?.main_side().unwrap_or(side).outward();
    let turn = DVec2::new(old.dot(side.outward()), old.perp_dot(side.outward()));
    reorient(building, id, DAffine2::from_cols(turn, turn.perp(), DVec2::ZERO))
}

pub(super) fn reorient(building: &mut Building, id: CarId, motion: DAffine2) -> Result<(), Refusal> {
    reorient_car(building.cars.get_mut(id).ok_or_else(gone)?, motion);
    move_owned(building, |owner| owner.car() == Some(id), motion);
    settle(building, id)
}

/// Seats a car in the free place along its doors' wall that is nearest to where it is.
fn settle(building: &mut Building, id: CarId) -> Result<(), Refusal> {
    seat_car(building, id);
    let Err(refusal) = require_fit(building, id, &[]) else { return Ok(()) };
    let car = building.cars.get(id).ok_or_else(gone)?.clone();
    let along = car.main_side().unwrap_or(Side::Front).along().abs();
    let others = building.cars_in(car.shaft).filter(|&(other, _)| other != id);
    let beside = others.flat_map(|(_, other)| {
        let pitch = (other.size + car.size).dot(along) / 2.0 + 2.0 * SIDE_ROOM;
        [-pitch, pitch].map(|pitch| (other.offset - car.offset).dot(along) + pitch)
    });
    let mut shifts: Vec<_> = beside.collect();
    shifts.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    for shift in shifts {
        building.cars.get_mut(id).ok_or_else(gone)?.offset = car.offset + along * shift;
        seat_car(building, id);
        if require_fit(building, id, &[]).is_ok() {
            return Ok(());
        }
    }
    share_out(building, car.shaft, along).map_err(|_| refusal)
}

/// Spaces a shaft's cars evenly, to make room that none of the gaps had alone.
fn share_out(building: &mut Building, shaft: WellId, along: DVec2) -> Result<(), Refusal> {
    let length = building.wells.get(shaft).ok_or_else(gone)?.size.dot(along);
    let mut cars: Vec<_> = building.cars_in(shaft).map(|(id, car)| (id, car.clone())).collect();
    cars.sort_by(|a, b| a.1.offset.dot(along).total_cmp(&b.1.offset.dot(along)));
    let gap = (length - cars.iter().map(|(_, car)| car.size.dot(along)).sum::<f64>()) / cars.len() as f64;
    let mut edge = -length / 2.0;
    for (id, car) in &cars {
        let slot = car.size.dot(along) + gap;
        let shift = edge + slot / 2.0 - car.offset.dot(along);
        building.cars.get_mut(*id).ok_or_else(gone)?.offset = car.offset + along * shift;
        seat_car(building, *id);
        edge += slot;
    }
    cars.iter().try_for_each(|(id, _)| require_fit(building, *id, &[]))
}

/// Puts a car at a point of its own shaft or another, clear of all cars but those `moving` too.
pub(super) fn place_car(
    building: &mut Building,
    id: CarId,
    at: DVec2,
    moving: &[Object],
) -> Result<(), Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?;
    let (own, stops) = (car.shaft, car.serves());
    let holds = |well: &Well| {
        well.kind == WellKind::Shaft && well.frame().to_local(at).abs().cmple(well.size / 2.0).all()
    };
    let shafts = building.wells.iter().filter(|(_, well)| holds(well));
    let best = shafts.max_by_key(|&(shaft, well)| (shaft == own, stops.intersection(&well.floors()).len()));
    let (shaft, well) =
        best.ok_or_else(|| Refusal::new("A car must stay in a shaft. Drag the shaft to move both"))?;
    let (offset, floors) = (well.frame().to_local(at), well.floors());
    let car = building.cars.get_mut(id).ok_or_else(gone)?;
    (car.shaft, car.offset) = (shaft, offset);
    for door in car.doors_mut().filter(|_| shaft != own) {
        door.serves = door.serves.intersection(&floors);
    }
    seat_car(building, id);
    require_fit(building, id, moving)
}

pub(super) fn require_fit(building: &Building, id: CarId, except: &[Object]) -> Result<(), Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?;
    let well = building.wells.get(car.shaft).ok_or_else(gone)?;
    let half_space = |car: &Car| car.size / 2.0 + SIDE_ROOM;
    if !(car.offset.abs() + half_space(car)).cmple(well.size / 2.0 + 1e-6).all() {
        let shaft = building.name_of(Object::Well(car.shaft));
        return Err(Refusal::new(format!("{shaft} is too small for a {} kg car", car.load.0)));
    }
    let space = |car: &Car| rectangle(car.offset - half_space(car), car.offset + half_space(car));
    let mut others = building
        .cars_in(car.shaft)
        .filter(|&(other, _)| other != id && !except.contains(&Object::Car(other)));
    match others.find(|(_, other)| convex_overlap(&space(car), &space(other))) {
        Some((other, _)) => {
            Err(Refusal::new(format!("There is no room beside {}", building.name_of(Object::Car(other)))))
        }
        None => Ok(()),
    }
}
