//! A set of elevators, and putting it in a building in place of those it has.

use std::fmt;

use glam::DVec2;

use super::core_layout;
use super::resize::{move_stops, refill_shafts};
use crate::building::{
    Building, Car, CarId, Control, Deck, DoorSet, Duty, FloorSet, GroupId, Object, Side, StandardCar, WellId,
};
use crate::edit::elements::{self, Scope};
use crate::edit::{Refusal, gone};
use crate::units::{Speed, SquareMetres};

/// Passenger elevators for a whole building, or for some of its groups. It displays as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scheme {
    /// One group for each, lowest first.
    pub zones: Vec<Zone>,
    /// The size of every car, but in the zones that have their own.
    pub car: StandardCar,
    /// Every group's dispatcher, but in the zones that have their own.
    pub control: Control,
    pub(super) replaces: Replaces,
}

/// What a scheme takes the place of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Replaces {
    /// All passenger cars, and their shafts.
    Everything,
    /// The cars and shafts of its zones' groups.
    Groups,
    /// The cars of those groups, in the shafts that they have.
    Cars,
    /// Only the stops of those groups.
    Stops,
}

/// A group of cars, and the floors that it links to its lobby.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// The group's name.
    pub name: String,
    /// Where people board for it: the entrances, or a sky lobby.
    pub lobbies: FloorSet,
    /// The floors, without the lobbies. A shuttle's only floor is its sky lobby.
    pub floors: FloorSet,
    /// How many cars.
    pub cars: u32,
    /// Their rated speed.
    pub speed: Speed,
    /// Whether they have two decks, for alternate floors.
    pub double_deck: bool,
    /// Their size, if it is not the scheme's.
    pub car: Option<StandardCar>,
    /// Their dispatcher, if it is not the scheme's.
    pub control: Option<Control>,
    /// The group of the building that it changes.
    pub(super) group: Option<GroupId>,
}

impl Zone {
    /// Its lobbies and its floors.
    pub fn stops(&self) -> FloorSet {
        self.floors.union(&self.lobbies)
    }

    /// The floors that its shafts pass.
    pub(super) fn span(&self) -> FloorSet {
        let stops = self.stops();
        FloorSet::range(stops.first().unwrap_or_default(), stops.last().unwrap_or_default())
    }

    /// Its shafts on every floor that they pass, and its lobby on every floor served.
    pub(super) fn area(&self, car: StandardCar) -> SquareMetres {
        let (shafts, lobby) = core_layout::areas(self.cars, car);
        SquareMetres(shafts * self.span().len() as f64 + lobby * self.stops().len() as f64)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cars: Vec<_> = self.zones.iter().map(|zone| zone.cars.to_string()).collect();
        let noun = if self.cars() == 1 { "car" } else { "cars" };
        let loads = self.zones.iter().map(|zone| self.car_of(zone).load.0);
        let (least, most) = (loads.clone().fold(f64::INFINITY, f64::min), loads.fold(0.0, f64::max));
        let from = if least < most { format!("{least} to ") } else { String::new() };
        write!(
            formatter,
            "{} {noun} of {from}{most} kg, {}",
            cars.join(" + "),
            self.features().to_lowercase()
        )
    }
}

impl Scheme {
    /// From zones that each state their car and dispatcher. The largest zone's become the scheme's.
    pub(super) fn new(mut zones: Vec<Zone>, replaces: Replaces) -> Self {
        let largest = zones.iter().max_by_key(|zone| (zone.control == Some(Control::Destination), zone.cars));
        let car = largest.and_then(|zone| zone.car).unwrap_or(StandardCar::ALL[0]);
        let control = largest.and_then(|zone| zone.control).unwrap_or(Control::Collective);
        for zone in &mut zones {
            (zone.car, zone.control) =
                (zone.car.filter(|it| *it != car), zone.control.filter(|it| *it != control));
        }
        Self { zones, car, control, replaces }
    }

    /// The cars of all its zones.
    pub fn cars(&self) -> u32 {
        self.zones.iter().map(|zone| zone.cars).sum()
    }

    /// The size of a zone's cars.
    pub fn car_of(&self, zone: &Zone) -> StandardCar {
        zone.car.unwrap_or(self.car)
    }

    /// A zone's dispatcher.
    pub fn control_of(&self, zone: &Zone) -> Control {
        zone.control.unwrap_or(self.control)
    }

    /// The floors where people change from one of its groups to another, above the entrances.
    pub fn sky_lobbies(&self) -> FloorSet {
        let (lobbies, floors): (FloorSet, FloorSet) = (
            self.zones.iter().map(|zone| &zone.lobbies).collect(),
            self.zones
                .iter()
                .filter(|zone| zone.floors.len() == 1 && zone.span().len() > 3)
                .map(|zone| &zone.floors)
                .collect(),
        );
        lobbies.intersection(&floors)
    }

    /// What sets it apart, such as `Destination control, double decks, sky lobby`.
    pub fn features(&self) -> String {
        let mut features = vec![match self.control {
            Control::Eta => "Conventional control".to_owned(),
            control => control.label().to_owned(),
        }];
        features.extend(self.zones.iter().any(|zone| zone.double_deck).then(|| "double decks".into()));
        features.extend(match self.sky_lobbies().len() {
            0 => None,
            1 => Some("sky lobby".into()),
            count => Some(format!("{count} sky lobbies")),
        });
        features.join(", ")
    }

    /// What its shafts take from every floor that they pass, and its lobbies from every floor served.
    pub fn area(&self, _building: &Building) -> SquareMetres {
        self.zones.iter().map(|zone| zone.area(self.car_of(zone))).sum()
    }

    /// Replaces the building's passenger cars and their shafts, or only the groups that it was made
    /// for. The new banks form a core in the free places nearest to the old ones, and keep their
    /// door times, acceleration and jerk. If one of the old cars fought fires, a firefighting car is added.
    ///
    /// Says whether all found a free place. One that did not crosses walls or overhangs the floors.
    pub fn apply(&self, building: &mut Building) -> Result<bool, Refusal> {
        let groups: Vec<_> = self.zones.iter().filter_map(|zone| zone.group).collect();
        if !groups.iter().all(|&group| building.groups.contains(group)) {
            return Err(gone());
        }
        let is_replaced = |car: &Car| match self.replaces {
            Replaces::Everything => car.duty == Duty::Passenger,
            _ => car.group.is_some_and(|group| groups.contains(&group)),
        };
        let replaced: Vec<_> =
            building.cars.iter().filter(|(_, car)| is_replaced(car)).map(|(id, _)| id).collect();
        let model = model_car(replaced.first().and_then(|&id| building.cars.get(id)));
        match self.replaces {
            Replaces::Stops => {
                self.zones.iter().try_for_each(|zone| move_stops(building, zone)).map(|()| true)
            }
            Replaces::Cars => self
                .zones
                .iter()
                .try_for_each(|zone| refill_shafts(building, self, zone, &model))
                .map(|()| true),
            Replaces::Everything | Replaces::Groups => {
                let lacks_fire_car =
                    |it: &Building| !elements::floors_without_firefighting_car(it).is_empty();
                let had_fire_car = !lacks_fire_car(building);
                let near = delete_with_shafts(building, &replaced)?;
                let fits = core_layout::add(building, self, &model, near)?;
                let lost_fire_car = had_fire_car && lacks_fire_car(building);
                Ok((!lost_fire_car || elements::add_firefighting_car(building).is_ok()) && fits)
            }
        }
    }
}

/// A car with one door, and with the drive and door times of another.
pub(super) fn model_car(like: Option<&Car>) -> Car {
    let mut door = DoorSet::new(Side::Front, FloorSet::default());
    let mut model = Car::new(String::new(), WellId(0), Vec::new());
    if let Some(car) = like {
        (model.acceleration, model.jerk, model.start_delay) = (car.acceleration, car.jerk, car.start_delay);
        door.timings = car.doors().next().map_or(door.timings, |own| own.timings);
    }
    model.decks.push(Deck::new(vec![door]));
    model
}

/// Gives a car the drive and door times of a model.
pub(super) fn follow_model(car: &mut Car, model: &Car) {
    (car.acceleration, car.jerk, car.start_delay) = (model.acceleration, model.jerk, model.start_delay);
    car.doors_mut().for_each(|door| door.timings = model.decks[0].doors[0].timings);
}

/// Deletes cars with the shafts that hold no others, and returns the middle of where they were.
fn delete_with_shafts(building: &mut Building, cars: &[CarId]) -> Result<Option<DVec2>, Refusal> {
    if cars.is_empty() {
        return Ok(None);
    }
    let middle = cars.iter().map(|&id| building.car_frame(id).origin).sum::<DVec2>() / cars.len() as f64;
    let with_shaft = |&id: &CarId| {
        let shaft = building.cars.get(id)?.shaft;
        let is_emptied = building.cars_in(shaft).all(|(other, _)| cars.contains(&other));
        Some(if is_emptied { Object::Well(shaft) } else { Object::Car(id) })
    };
    let mut objects: Vec<_> = cars.iter().filter_map(with_shaft).collect();
    objects.sort_unstable();
    objects.dedup();
    elements::delete(building, &objects, Scope::AllFloors)?;
    Ok(Some(middle))
}
