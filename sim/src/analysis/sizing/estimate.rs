//! A group's cars by the round-trip calculation, which is quick enough to rank every zoning.

use std::collections::BTreeMap;

use super::fitting::car_for;
use super::scheme::Zone;
use super::zoning::{Brief, Role, Service};
use crate::analysis::calc::Trip;
use crate::building::{Car, Control, StandardCar, Use};
use crate::units::{Metres, Seconds, Speed, SquareMetres};

const MOST_ZONES: usize = 10;
/// Smaller zones would save shaft area, but only by splitting a tenant's floors among many lobbies.
const USUAL_FLOORS_IN_A_ZONE: usize = 7;
const FEWEST_FLOORS_IN_A_ZONE: usize = 3;

/// The area of a zone that states its own car.
pub(super) fn area_of(zone: &Zone) -> SquareMetres {
    zone.car.map(|car| zone.area(car)).unwrap_or_default()
}

/// The common speeds that cover a rise in the time that is usual for a use, slowest first.
pub(super) fn speeds(usage: Use, rise: Metres) -> impl DoubleEndedIterator<Item = Speed> {
    let (slowest, quickest) = match usage {
        Use::Hotel => (35.0, 25.0),
        Use::Residential => (45.0, 25.0),
        _ => (30.0, 20.0),
    };
    let suitable = Car::speed_for(rise, Seconds(slowest)).0..=Car::speed_for(rise, Seconds(quickest)).0;
    Car::COMMON_SPEEDS.into_iter().filter(move |speed| suitable.contains(speed)).map(Speed)
}

impl Brief<'_> {
    /// The cars of one size that the calculation gives a service, at the lowest speed that needs no more.
    pub fn estimate(&self, service: &Service, size: StandardCar) -> Option<Zone> {
        let stack = &self.building.floors;
        let carried = service.floors.union(&service.beyond);
        let mut demand = BTreeMap::new();
        for floor in carried.iter() {
            *demand.entry(service.leg(service.lobby, floor)?.1).or_default() += self.rate(floor);
        }
        let arrivals = demand.values().sum::<f64>().max(1e-6);
        let busy = carried
            .iter()
            .filter_map(|floor| self.loads.get(&floor))
            .filter(|load| load.rate * 50.0 > arrivals / carried.len() as f64);
        let interval = 1.1 * busy.map(|load| load.wait.0).reduce(f64::min).unwrap_or(40.0);
        let rise = |floor| (stack.elevation(floor) - stack.elevation(service.lobby)).abs();
        let rise = service.floors.iter().map(rise).fold(Metres::ZERO, Metres::max);
        // Sorting people by destination saves stops, and traffic in both directions costs some.
        let gain = match (service.role, service.control) {
            (Role::Local, Control::Destination) => 1.05,
            (Role::Local, _) => 0.85,
            _ => 1.0,
        };
        let decks = if service.double_deck { 2.0 } else { 1.0 };
        let load = (arrivals * interval / decks).clamp(1.0, 0.8 * f64::from(size.capacity));
        let at_speed = |speed| {
            let mut zone = Zone {
                name: String::new(),
                lobbies: service.lobbies.clone(),
                floors: service.floors.clone(),
                cars: 1,
                speed,
                double_deck: service.double_deck,
                car: Some(size),
                control: Some(service.control),
                group: None,
            };
            let trip = Trip::of(&car_for(&zone, size, &self.model), stack, service.lobby, &demand, load)?;
            let cars = trip.by_flights / gain / interval.min(load * decks / arrivals);
            zone.cars = (cars.round() as u32).max(self.options.least_cars);
            Some(zone)
        };
        speeds(service.usage, rise).filter_map(at_speed).min_by_key(|zone| zone.cars)
    }

    pub fn most_cars(&self, service: &Service) -> u32 {
        self.options.most_cars(service.control, service.role == Role::Shuttle)
    }

    /// The estimate that takes the least area, of those with few enough cars.
    pub fn smallest(&self, service: &Service) -> Option<Zone> {
        let zones = self.options.sizes(service.usage).filter_map(|size| self.estimate(service, size));
        let allowed = zones.filter(|zone| zone.cars <= self.most_cars(service));
        allowed.min_by(|one, other| area_of(one).0.total_cmp(&area_of(other).0))
    }

    /// The ways to split a service into zones, with their estimated areas, smallest first. Those with
    /// unusually small zones come last.
    pub fn zonings(&self, service: &Service) -> Vec<(SquareMetres, Vec<Service>)> {
        let most =
            if service.role == Role::Local { service.floors.len() / FEWEST_FLOORS_IN_A_ZONE } else { 1 };
        let zoning = |zones| {
            let parts = self.split(service, zones);
            let area = parts
                .iter()
                .map(|part| self.smallest(part).map(|zone| area_of(&zone)))
                .sum::<Option<SquareMetres>>()?;
            Some((area, parts))
        };
        // Past the first few that work, more zones only add shafts.
        let mut zonings: Vec<_> = (1..=most.clamp(1, MOST_ZONES)).filter_map(zoning).take(4).collect();
        let usual = service.floors.len() / (USUAL_FLOORS_IN_A_ZONE * (1 + usize::from(service.double_deck)));
        let too_many_zones =
            |zoning: &(SquareMetres, Vec<Service>)| (zoning.1.len() > usual).then_some(zoning.1.len());
        zonings.sort_by(|one, other| {
            too_many_zones(one).cmp(&too_many_zones(other)).then(one.0.0.total_cmp(&other.0.0))
        });
        zonings
    }
}
