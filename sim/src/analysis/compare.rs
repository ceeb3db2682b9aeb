//! The figures by which designs are compared, group by group.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::{Finding, Verdict, calc, design_traffic, verdict};
use crate::building::{Building, Car, CarId, FloorSet, Object};
use crate::edit::elements::areas;
use crate::geometry::polygon;
use crate::traffic::{self, TrafficError};
use crate::units::{Seconds, SquareMetres};

/// One design's figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DesignFigures {
    /// What users call the design.
    pub name: String,
    /// The design.
    pub building: Building,
    /// Whether it meets its criteria.
    pub verdict: Verdict,
    /// Each group, and each car that works alone.
    pub groups: Vec<GroupFigures>,
    /// The shafts and stairwells, summed over all floors.
    pub core_area: SquareMetres,
    /// The rest of the floors.
    pub net_area: SquareMetres,
    /// Of all its cars.
    pub energy_per_day_kwh: f64,
}

/// One group's figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupFigures {
    /// Its name, or that of its only car.
    pub name: String,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// Where they stop.
    pub floors: FloorSet,
    /// Whether it met every criterion.
    pub passes: bool,
    /// Whether its queues kept growing in any.
    pub saturated: bool,
    /// Its longest mean wait in any criterion's traffic, unless it carried nobody or was saturated.
    pub wait: Option<Seconds>,
    /// The same for the time to destination.
    pub time_to_destination: Option<Seconds>,
    /// The people that it can carry in five minutes of up-peak, by calculation.
    pub handling_capacity: Option<f64>,
    /// That as a percentage of those who depend on it.
    pub handling_percent: Option<f64>,
    /// Its cars' share of their shafts, with the walls, summed over all floors.
    pub shaft_area: SquareMetres,
    /// Of its cars.
    pub energy_per_day_kwh: f64,
}

impl GroupFigures {
    /// Its cars in brief, such as `6 × 1600 kg, 4 m/s`.
    pub fn describe_cars(&self, building: &Building) -> String {
        let cars = || self.cars.iter().filter_map(|&id| building.cars.get(id));
        let range = |figure: fn(&Car) -> f64| {
            let (least, most) =
                (cars().map(figure).fold(f64::MAX, f64::min), cars().map(figure).fold(0.0, f64::max));
            let [least, most] = [least, most].map(|value| (value * 100.0).round() / 100.0);
            if least < most { format!("{least}–{most}") } else { most.to_string() }
        };
        let decks = if cars().any(|car| car.decks.len() > 1) { " double" } else { "" };
        format!(
            "{}{decks} × {} kg, {} m/s",
            self.cars.len(),
            range(|car| car.load.0),
            range(|car| car.speed.0)
        )
    }
}

/// Works out the figures of named designs, in their order. Raising `cancel` ends it early with an error.
pub fn compare(
    designs: &[(String, Building)],
    cancel: &AtomicBool,
) -> Result<Vec<DesignFigures>, TrafficError> {
    designs.par_iter().map(|(name, building)| figures(name, building, cancel)).collect()
}

fn figures(name: &str, building: &Building, cancel: &AtomicBool) -> Result<DesignFigures, TrafficError> {
    let (verdict, trips) = (verdict(building, cancel)?, calc(building, None));
    let outcome = traffic::run(building, &design_traffic(building, None), cancel)?;
    let group = |(object, cars): (Object, Vec<CarId>)| {
        let findings = || verdict.findings.iter().filter(|finding| finding.cars.first() == cars.first());
        let saturated = findings().any(|finding| finding.saturated);
        let longest =
            |time: fn(&Finding) -> Seconds| findings().map(time).reduce(Seconds::max).filter(|_| !saturated);
        let trip = trips.iter().find(|trip| trip.cars.first() == cars.first() && trip.population > 0.0);
        let own = || cars.iter().filter_map(|&id| building.cars.get(id));
        let results = outcome.cars.iter().filter(|result| cars.contains(&result.car));
        GroupFigures {
            name: building.name_of(object),
            floors: own().map(Car::serves).collect(),
            passes: findings().all(Finding::passes),
            saturated,
            wait: longest(|finding| finding.wait),
            time_to_destination: longest(|finding| finding.time_to_destination),
            handling_capacity: trip.map(|trip| trip.handling_capacity),
            handling_percent: trip.and_then(|trip| trip.handling_percent()),
            shaft_area: own().map(|car| share_of_shaft(building, car)).sum(),
            energy_per_day_kwh: results.map(|result| result.energy_per_day_kwh).sum(),
            cars,
        }
    };
    let floors: Vec<_> = building.floors.all().iter().map(|floor| areas(building, floor)).collect();
    Ok(DesignFigures {
        name: name.to_owned(),
        building: building.clone(),
        groups: building.car_groups().into_iter().map(group).collect(),
        verdict,
        core_area: floors.iter().map(|floor| floor.core).sum(),
        net_area: floors.iter().map(|floor| floor.net).sum(),
        energy_per_day_kwh: outcome.summary.energy_per_day_kwh,
    })
}

fn share_of_shaft(building: &Building, car: &Car) -> SquareMetres {
    let Some(shaft) = building.wells.get(car.shaft) else { return SquareMetres::ZERO };
    let whole = polygon::area(&shaft.outside(0.0)) * shaft.floors_taken(&building.floors).len() as f64;
    SquareMetres(whole / building.cars_in(car.shaft).count() as f64)
}
