//! Searches for the elevators that meet a building's criteria in the least floor area.
//!
//! The round-trip calculation ranks every mix of zones, car size, speed and dispatcher. The most
//! promising are then built and simulated, gaining and losing cars until each zone just passes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::calc::Trip;
use super::criteria::criteria;
use super::scheme::{Scheme, Zone, model_car};
use super::verdict::{Verdict, judge};
use crate::building::{Building, Car, Control, Duty, FloorNumber, FloorSet, StandardCar, Use};
use crate::edit::Refusal;
use crate::people::{Site, entrance_floors};
use crate::traffic::FIVE_MINUTES;
use crate::units::{Kilograms, Metres, Seconds, Speed, SquareMetres};

const MOST_ZONES: usize = 10;
const FEWEST_FLOORS_IN_A_ZONE: usize = 6;
/// People cannot get to the far cars of a larger group in time.
const MOST_CARS: u32 = 8;
const MOST_CARS_WITH_DESTINATIONS: u32 = 12;
/// How many of the calculation's favourites are simulated, for each dispatcher.
const SHORTLIST: [(Control, usize); 3] =
    [(Control::Destination, 4), (Control::Eta, 4), (Control::Collective, 2)];
/// Smaller cars suit only apartments, whatever area they would save.
const SMALLEST_PUBLIC_CAR: Kilograms = Kilograms(1000.0);
const MOST_TRIALS: usize = 7;

/// A scheme that met the criteria in simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The elevators.
    pub scheme: Scheme,
    /// The floor area that they take, summed over all floors.
    pub area: SquareMetres,
    /// How they did. If they fit, this is the building's verdict once they are applied.
    pub verdict: Verdict,
    /// Whether the plan has room for them as it is. If not, they were simulated without walking.
    pub fits: bool,
}

/// The schemes found to meet the building's criteria, smallest first. Every zone starts at the entrances.
///
/// `progress` is told the share done, and
/// raising `cancel` ends the search early with an error.
pub fn size(
    building: &Building,
    cancel: &AtomicBool,
    progress: impl Fn(f32) + Sync,
) -> Result<Vec<Suggestion>, Refusal> {
    let brief = Brief::of(building)?;
    let shortlist: Vec<_> =
        SHORTLIST.iter().flat_map(|&(control, count)| brief.best(control, count)).collect();
    let done = AtomicUsize::new(0);
    let confirmed = shortlist.par_iter().map(|scheme| {
        let suggestion = confirm(building, scheme.clone(), cancel);
        progress((done.fetch_add(1, Relaxed) + 1) as f32 / shortlist.len() as f32);
        suggestion
    });
    let mut found: Vec<_> = confirmed.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    // Of equals, the simplest dispatcher comes first.
    found.sort_by(|a, b| a.area.0.total_cmp(&b.area.0).then(a.scheme.control.cmp(&b.scheme.control)));
    Ok(found)
}

fn most_cars(control: Control) -> u32 {
    if control == Control::Destination { MOST_CARS_WITH_DESTINATIONS } else { MOST_CARS }
}

/// What the elevators have to do.
struct Brief<'a> {
    building: &'a Building,
    model: Car,
    lobby: FloorNumber,
    /// The floors to serve other than the entrances, with their people, lowest first.
    floors: Vec<(FloorNumber, f64)>,
}

impl<'a> Brief<'a> {
    fn of(building: &'a Building) -> Result<Self, Refusal> {
        let entrances = entrance_floors(building);
        let passenger_cars = building.cars.values().filter(|car| car.duty == Duty::Passenger);
        let served = passenger_cars.map(Car::serves).collect::<FloorSet>();
        let wanted = |&(floor, people): &(_, u32)| {
            !entrances.contains(floor) && (people > 0 || served.contains(floor))
        };
        let floors: Vec<_> = building
            .populations()
            .into_iter()
            .filter(wanted)
            .map(|(floor, people)| (floor, f64::from(people)))
            .collect();
        if floors.iter().all(|floor| floor.1 == 0.0) {
            return Err(Refusal::new(
                "Nobody needs an elevator yet: give the floors above the entrance a population",
            ));
        }
        let lobby = entrances.iter().min_by_key(|floor| floor.0.unsigned_abs()).unwrap_or_default();
        Ok(Self { building, model: model_car(building), lobby, floors })
    }

    /// The schemes that the calculation expects to take the least area, with as many different zonings as there are.
    fn best(&self, control: Control, count: usize) -> Vec<Scheme> {
        let least = if self.building.settings.usage == Use::Residential {
            Kilograms::ZERO
        } else {
            SMALLEST_PUBLIC_CAR
        };
        let area = |scheme: &Scheme| scheme.area(self.building).0 as u64;
        let mut ranked = Vec::new();
        for zones in 1..=(self.floors.len() / FEWEST_FLOORS_IN_A_ZONE).clamp(1, MOST_ZONES) {
            let zoning = self.split(zones);
            let schemes = StandardCar::ALL.iter().filter(|car| car.load >= least).filter_map(|&car| {
                let zones = zoning
                    .iter()
                    .map(|floors| self.estimate(floors, &car, control))
                    .collect::<Option<_>>()?;
                Some(Scheme { zones, car, control })
            });
            let mut schemes: Vec<_> = schemes.collect();
            schemes.sort_by_cached_key(area);
            ranked.extend(schemes.into_iter().enumerate());
        }
        ranked.sort_by_cached_key(|(rank, scheme)| (*rank, area(scheme)));
        ranked.into_iter().take(count).map(|(_, scheme)| scheme).collect()
    }

    /// Higher zones get fewer people, as their cars spend longer on the way.
    fn split(&self, zones: usize) -> Vec<&[(FloorNumber, f64)]> {
        let weights: Vec<_> = (0..zones).map(|zone| 0.88_f64.powi(zone as i32)).collect();
        let (mut rest, mut parts) = (&self.floors[..], Vec::new());
        for zone in 0..zones - 1 {
            let people: f64 = rest.iter().map(|floor| floor.1).sum();
            let mut room = people * weights[zone] / weights[zone..].iter().sum::<f64>();
            let fitting = rest.iter().take_while(|floor| {
                room -= floor.1;
                room + floor.1 / 2.0 > 0.0
            });
            let (part, above) = rest.split_at(fitting.count());
            parts.push(part);
            rest = above;
        }
        parts.into_iter().chain([rest]).filter(|part| !part.is_empty()).collect()
    }

    /// The fewest cars that the calculation gives a zone, at the lowest speed that needs no more.
    fn estimate(&self, floors: &[(FloorNumber, f64)], size: &StandardCar, control: Control) -> Option<Zone> {
        let stack = &self.building.floors;
        let served: FloorSet = floors.iter().map(|floor| floor.0).collect();
        let demand: BTreeMap<_, _> = floors.iter().copied().collect();
        let rise = served
            .iter()
            .map(|floor| (stack.elevation(floor) - stack.elevation(self.lobby)).0.abs())
            .fold(0.0, f64::max);
        let (slowest, quickest) = match self.building.settings.usage {
            Use::Hotel => (35.0, 25.0),
            Use::Residential => (45.0, 25.0),
            _ => (30.0, 20.0),
        };
        let speed_for = |seconds| Car::speed_for(Metres(rise), Seconds(seconds)).0;
        let mut car = self.model.clone();
        car.decks[0].doors[0].serves = served.union(&FloorSet::single(self.lobby));
        // Sorting people by destination saves stops, and mixed traffic costs some.
        let gain = if control == Control::Destination { 1.0 } else { 0.85 };
        let people: f64 = demand.values().sum();
        let suitable = speed_for(slowest)..=speed_for(quickest);
        let options =
            Car::COMMON_SPEEDS.into_iter().filter(|speed| suitable.contains(speed)).filter_map(|speed| {
                car.speed = Speed(speed);
                let round_trip =
                    |load| Some(Trip::of(&car, stack, self.lobby, &demand, load)?.by_flights / gain);
                let full = 0.8 * f64::from(size.capacity);
                let needs = criteria(self.building).iter().map(|criterion| {
                    let (arrivals, interval) =
                        (people * criterion.demand / 100.0 / FIVE_MINUTES, 1.1 * criterion.wait.0);
                    let load = (arrivals * interval).clamp(1.0, full);
                    Some((round_trip(load)? / interval.min(load / arrivals)).round().max(1.0) as u32)
                });
                Some(Zone {
                    floors: served.clone(),
                    cars: needs.collect::<Option<Vec<_>>>()?.into_iter().max()?,
                    speed: car.speed,
                })
            });
        options.min_by_key(|zone| zone.cars).filter(|zone| zone.cars <= most_cars(control))
    }
}

/// Builds a scheme and simulates it. Also says how much of its allowance each zone took at worst.
fn trial(
    building: &Building,
    scheme: &Scheme,
    cancel: &AtomicBool,
) -> Result<(Suggestion, Vec<f64>), Refusal> {
    let mut built = building.clone();
    let placed = scheme.apply(&mut built)?;
    let mut site = placed.then(|| Arc::new(Site::new(&built)));
    let run = |site: &Option<_>| {
        judge(&built, site.as_ref(), cancel).map_err(|error| Refusal::new(error.to_string()))
    };
    let mut verdict = run(&site)?;
    if verdict.unreachable > 0 && site.take().is_some() {
        verdict = run(&site)?;
    }
    let groups: Vec<_> = built.groups.ids().rev().take(scheme.zones.len()).rev().collect();
    let strain = |group| {
        let findings = verdict.findings.iter().filter(|finding| finding.group == Some(group));
        findings
            .map(|finding| if finding.saturated { f64::INFINITY } else { finding.strain() })
            .fold(0.0, f64::max)
    };
    let strains = groups.into_iter().map(strain).collect();
    Ok((
        Suggestion { scheme: scheme.clone(), area: scheme.area(building), verdict, fits: site.is_some() },
        strains,
    ))
}

/// Adds cars to the zones that fail and takes them from those with plenty in hand.
fn confirm(
    building: &Building,
    mut scheme: Scheme,
    cancel: &AtomicBool,
) -> Result<Option<Suggestion>, Refusal> {
    let mut too_few = vec![0; scheme.zones.len()];
    let mut passed = None;
    for _ in 0..MOST_TRIALS {
        let (suggestion, strains) = trial(building, &scheme, cancel)?;
        if strains.iter().all(|&strain| strain <= 1.0) {
            passed = Some(suggestion);
        }
        let before = scheme.clone();
        for ((zone, strain), too_few) in scheme.zones.iter_mut().zip(strains).zip(&mut too_few) {
            if strain > 1.0 {
                *too_few = zone.cars;
                zone.cars += 1;
            } else if zone.cars > *too_few + 1 && strain * f64::from(zone.cars) < f64::from(zone.cars - 1) {
                zone.cars -= 1;
            }
        }
        let settled = scheme == before || passed.as_ref().is_some_and(|passed| passed.scheme == scheme);
        if settled || scheme.zones.iter().any(|zone| zone.cars > most_cars(scheme.control)) {
            break;
        }
    }
    Ok(passed)
}
