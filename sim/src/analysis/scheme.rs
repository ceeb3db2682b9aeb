//! A set of elevators, and putting it in a building in place of those it has.

use std::fmt;

use glam::DVec2;

use super::siting::{Plot, Siting};
use crate::building::{
    Building, Car, Control, Deck, DoorSet, Duty, FloorSet, GroupId, Object, Side, StandardCar, WellId,
};
use crate::edit::elements::{self, Bank, CarOptions, Scope};
use crate::edit::{Refusal, groups};
use crate::people::entrance_floors;
use crate::units::{Speed, SquareMetres};

/// More cars than this face each other across a lobby.
const SINGLE_ROW: u32 = 4;
const WALL: f64 = 0.2;
/// The lobby's depth before each row.
const LOBBY: f64 = 1.8;
/// Room to walk round a bank.
const AISLE: f64 = 1.2;

/// Passenger elevators for a whole building. It displays as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scheme {
    /// One group for each, lowest first.
    pub zones: Vec<Zone>,
    /// The size of every car.
    pub car: StandardCar,
    /// Every group's dispatcher.
    pub control: Control,
}

/// A group of cars, and the floors that it links to the entrances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// The floors, without the entrances.
    pub floors: FloorSet,
    /// How many cars.
    pub cars: u32,
    /// Their rated speed.
    pub speed: Speed,
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cars: Vec<_> = self.zones.iter().map(|zone| zone.cars.to_string()).collect();
        let (noun, control) =
            (if self.cars() == 1 { "car" } else { "cars" }, self.control.label().to_lowercase());
        write!(formatter, "{} {noun} of {} kg, {control}", cars.join(" + "), self.car.load.0)
    }
}

impl Scheme {
    /// The cars of all its zones.
    pub fn cars(&self) -> u32 {
        self.zones.iter().map(|zone| zone.cars).sum()
    }

    /// What its shafts take from every floor that they pass, and its lobbies from every floor served.
    pub fn area(&self, building: &Building) -> SquareMetres {
        let (entrances, bay) = (entrance_floors(building), self.car.shaft_size());
        let of_zone = |zone: &Zone| {
            let stops = zone.floors.union(&entrances);
            let frontage = bay.x * f64::from(zone.cars) + 2.0 * WALL * rows(zone.cars).count() as f64;
            frontage * ((bay.y + 2.0 * WALL) * span(&stops).len() as f64 + LOBBY * stops.len() as f64)
        };
        SquareMetres(self.zones.iter().map(of_zone).sum())
    }

    /// Replaces the building's passenger cars and their shafts. The new banks go in the free places
    /// nearest to the old ones, and keep their door times, acceleration and jerk.
    ///
    /// Says whether all found a free place. One that did not crosses walls or overhangs the floors.
    pub fn apply(&self, building: &mut Building) -> Result<bool, Refusal> {
        let (model, entrances) = (model_car(building), entrance_floors(building));
        let near = clear_passenger_cars(building)?;
        let (mut taken, mut fits) = (Vec::new(), true);
        // The tallest banks choose first, as they must fit on the most floors.
        let mut plots = Vec::new();
        for zone in self.zones.iter().rev() {
            let siting = Siting::new(building, &span(&zone.floors.union(&entrances)), &taken);
            let (plot, free) = siting.find(near, self.plot_size(zone));
            fits &= free;
            taken.push(plot);
            plots.insert(0, plot);
        }
        for (index, (zone, plot)) in self.zones.iter().zip(plots).enumerate() {
            let id = self.add_zone(building, zone, plot, &zone.floors.union(&entrances))?;
            if let Some(group) = building.groups.get_mut(id) {
                (group.name, group.control) = (zone_name(index, self.zones.len()), self.control);
            }
            building.cars.update_all(|_, car| {
                if car.group == Some(id) {
                    (car.speed, car.acceleration, car.jerk) = (zone.speed, model.acceleration, model.jerk);
                    car.start_delay = model.start_delay;
                    car.decks[0].doors[0].timings = model.decks[0].doors[0].timings;
                }
            });
        }
        Ok(fits)
    }

    /// Along its rows and across them, with its lobby and a way round.
    fn plot_size(&self, zone: &Zone) -> DVec2 {
        let bay = self.car.shaft_size();
        let longest = f64::from(rows(zone.cars).max().unwrap_or(1));
        let depth = (bay.y + 2.0 * WALL + LOBBY) * rows(zone.cars).count() as f64;
        DVec2::new(bay.x * longest + 2.0 * WALL + 2.0 * AISLE, depth + AISLE)
    }

    fn add_zone(
        &self,
        building: &mut Building,
        zone: &Zone,
        plot: Plot,
        stops: &FloorSet,
    ) -> Result<GroupId, Refusal> {
        let first = if plot.turned { Side::Right } else { Side::Front };
        let back = (self.plot_size(zone).y - AISLE - self.car.shaft_size().y) / 2.0 - WALL;
        let mut cars = Vec::new();
        for (count, side) in rows(zone.cars).zip([first, first.opposite()]) {
            let options = CarOptions {
                size: self.car,
                side,
                serves: Some(stops.clone()),
                speed: Some(zone.speed),
                ..CarOptions::default()
            };
            let bank = Bank::new(plot.centre - side.outward() * back, count as usize, options);
            for shaft in elements::add_bank(building, &bank)? {
                let Object::Well(shaft) = shaft else { continue };
                cars.extend(building.cars_in(shaft).map(|(id, _)| id));
            }
        }
        groups::form_group(building, &cars)
    }
}

fn rows(cars: u32) -> impl Iterator<Item = u32> {
    let second = if cars > SINGLE_ROW { cars / 2 } else { 0 };
    [cars - second, second].into_iter().filter(|&count| count > 0)
}

fn span(floors: &FloorSet) -> FloorSet {
    FloorSet::range(floors.first().unwrap_or_default(), floors.last().unwrap_or_default())
}

fn zone_name(index: usize, zones: usize) -> String {
    match (index, zones) {
        (_, 1) => "Main".into(),
        (0, 2 | 3) => "Low zone".into(),
        (1, 3) => "Middle zone".into(),
        (_, 2 | 3) => "High zone".into(),
        _ => format!("Zone {}", index + 1),
    }
}

/// A car with one door, whose drive and door times are those of the building's first passenger car.
pub(super) fn model_car(building: &Building) -> Car {
    let mut door = DoorSet::new(Side::Front, FloorSet::default());
    let mut model = Car::new(String::new(), WellId(0), Vec::new());
    if let Some(car) = building.cars.values().find(|car| car.duty == Duty::Passenger) {
        (model.acceleration, model.jerk, model.start_delay) = (car.acceleration, car.jerk, car.start_delay);
        door.timings = car.doors().next().map_or(door.timings, |own| own.timings);
    }
    model.decks.push(Deck::new(vec![door]));
    model
}

/// Deletes them with the shafts that hold no others, and returns the middle of where they were.
fn clear_passenger_cars(building: &mut Building) -> Result<Option<DVec2>, Refusal> {
    let cars: Vec<_> = building.cars.iter().filter(|(_, car)| car.duty == Duty::Passenger).collect();
    let middle = cars.iter().map(|&(id, _)| building.car_frame(id).origin).sum::<DVec2>() / cars.len() as f64;
    let alone = |shaft| building.cars_in(shaft).all(|(_, car)| car.duty == Duty::Passenger);
    let mut doomed: Vec<_> = cars
        .iter()
        .map(|&(id, car)| if alone(car.shaft) { Object::Well(car.shaft) } else { Object::Car(id) })
        .collect();
    doomed.sort_unstable();
    doomed.dedup();
    if doomed.is_empty() {
        return Ok(None);
    }
    elements::delete(building, &doomed, Scope::AllFloors)?;
    Ok(Some(middle))
}
