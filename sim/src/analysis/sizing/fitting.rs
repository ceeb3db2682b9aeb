//! Finds a group's cars by simulating it alone, on the parts of the building's trips that it carries.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::estimate::area_of;
use super::scheme::{Zone, follow_model};
use super::zoning::{Brief, Service};
use crate::analysis::verdict::DesignPassengers;
use crate::analysis::{Finding, VerdictOptions};
use crate::building::{Car, Side, StandardCar, WellId};
use crate::edit::Refusal;
use crate::edit::elements::{CarOptions, decks_for};
use crate::traffic::TrafficError;

/// The seeds of the draws. The verdict's own begin at 1, so it checks a scheme on fresh ones.
const SEEDS: [u64; 4] = [1000, 2000, 3000, 4000];
/// A group is simulated until it has carried about this many, as fewer give too noisy a mean.
const RIDES: usize = 3000;
/// The share of its allowance that a group may take on average, which leaves room for other seeds.
const TARGET: f64 = 0.92;

/// One of a zone's cars, in no shaft.
pub(super) fn car_for(zone: &Zone, size: StandardCar, model: &Car) -> Car {
    let options = CarOptions { side: Side::Front, double_deck: zone.double_deck, ..CarOptions::default() };
    let decks = decks_for(&options, &zone.stops()).unwrap_or_else(|_| model.decks.clone());
    let mut car = Car { speed: zone.speed, ..Car::new(String::new(), WellId(0), decks) };
    car.set_standard_size(&size);
    follow_model(&mut car, model);
    car
}

pub(super) fn refusal(error: TrafficError) -> Refusal {
    Refusal::new(error.to_string())
}

/// The share of its allowance that the worst finding took. Saturation counts as far over.
pub(super) fn worst_strain<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> f64 {
    let strain =
        |finding: &Finding| if finding.saturated { finding.strain().max(2.0) } else { finding.strain() };
    findings.into_iter().map(strain).fold(0.0, f64::max)
}

type Fitted = Result<Option<Zone>, Refusal>;

/// Fits groups, and remembers them, since schemes have many in common.
pub(super) struct Fitter<'a> {
    brief: &'a Brief<'a>,
    cancel: &'a AtomicBool,
    draws: Vec<DesignPassengers>,
    known: Mutex<HashMap<Service, Arc<OnceLock<Fitted>>>>,
}

impl<'a> Fitter<'a> {
    pub fn new(brief: &'a Brief<'a>, cancel: &'a AtomicBool) -> Result<Self, Refusal> {
        let draw = |seed| {
            DesignPassengers::draw(
                brief.building,
                &VerdictOptions { seed, most_runs: 2, ..VerdictOptions::default() },
            )
        };
        let draws = SEEDS.into_iter().map(draw).collect::<Result<_, _>>().map_err(refusal)?;
        Ok(Self { brief, cancel, draws, known: Mutex::default() })
    }

    /// The cars that carry a service in the least area, unless it needs too many.
    pub fn fit(&self, service: &Service) -> Fitted {
        let known = Arc::clone(
            self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(service.clone()).or_default(),
        );
        // Not `get_or_init`: a thread that waits inside rayon may be handed this same service.
        if known.get().is_none() {
            _ = known.set(self.search(service));
        }
        known.get().cloned().unwrap_or(Ok(None))
    }

    fn search(&self, service: &Service) -> Fitted {
        let (brief, sizes) = (self.brief, self.brief.options.sizes(service.usage).collect::<Vec<_>>());
        let Some(estimate) = brief.smallest(service) else { return Ok(None) };
        let mut first = self.fewest_cars(service, estimate.clone())?;
        if first.is_none() && estimate.car != sizes.last().copied() {
            let largest = sizes.last().and_then(|&size| brief.estimate(service, size));
            let cars = brief.most_cars(service);
            first =
                largest.map(|zone| self.fewest_cars(service, Zone { cars, ..zone })).transpose()?.flatten();
        }
        let Some((mut best, strain)) = first else { return Ok(None) };
        // One car fewer but larger, or as many but smaller, may take less area.
        let index = sizes.iter().position(|size| Some(*size) == best.car).unwrap_or(0);
        let fewer = sizes[index + 1..].iter().take(2).map(|&size| Zone {
            cars: best.cars - 1,
            car: Some(size),
            ..best.clone()
        });
        let fewer =
            fewer.rev().find(|zone| zone.cars >= brief.options.least_cars && area_of(zone) < area_of(&best));
        let smaller = sizes[..index]
            .last()
            .filter(|_| strain < 0.85)
            .map(|&size| Zone { car: Some(size), ..best.clone() });
        for zone in [fewer, smaller].into_iter().flatten() {
            if area_of(&zone) < area_of(&best) && self.strain(service, &zone)? <= TARGET {
                best = zone;
            }
        }
        Ok(Some(best))
    }

    /// Adds cars to a zone until it passes, or takes them away while it does. Also gives its strain.
    fn fewest_cars(&self, service: &Service, mut zone: Zone) -> Result<Option<(Zone, f64)>, Refusal> {
        let (mut too_few, mut best) = (self.brief.options.least_cars - 1, None);
        while zone.cars > too_few && zone.cars <= self.brief.most_cars(service) {
            let strain = self.strain(service, &zone)?;
            if strain <= TARGET {
                best = Some((zone.clone(), strain));
                // The wait grows at least as fast as the interval between cars.
                if strain * f64::from(zone.cars) > TARGET * f64::from(zone.cars - 1) {
                    break;
                }
                zone.cars -= 1;
            } else if best.is_some() {
                break;
            } else {
                (too_few, zone.cars) = (zone.cars, zone.cars + 1);
            }
        }
        Ok(best)
    }

    /// The share of its allowance that a zone takes, averaged over the draws.
    fn strain(&self, service: &Service, zone: &Zone) -> Result<f64, Refusal> {
        let size = zone.car.unwrap_or(StandardCar::ALL[0]);
        let cars = vec![car_for(zone, size, &self.brief.model); zone.cars as usize];
        let (mut strains, mut rides) = (Vec::new(), 0);
        for draw in &self.draws {
            let findings = draw
                .judge_group(&cars, service.control, |from, to| service.leg(from, to), self.cancel)
                .map_err(refusal)?;
            rides += findings.iter().map(|finding| finding.rides).sum::<usize>();
            strains.push(worst_strain(&findings));
            let mean = strains.iter().sum::<f64>() / strains.len() as f64;
            let is_decided = !(0.6..1.2).contains(&mean);
            if is_decided || rides >= RIDES && strains.len() >= 2 {
                break;
            }
        }
        let (mean, worst) =
            (strains.iter().sum::<f64>() / strains.len() as f64, strains.iter().copied().fold(0.0, f64::max));
        Ok(mean.max(worst * TARGET))
    }
}
