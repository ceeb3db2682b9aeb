//! Whether the elevators meet the building's criteria, by simulation.

mod design_passengers;
mod finding;
mod margins;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(super) use design_passengers::DesignPassengers;
pub use finding::Finding;
pub use margins::{DemandStep, GroupMargin, Margins, margins};

use crate::building::{Building, CarId, GroupId, Method};
use crate::people::Site;
use crate::traffic::{Fate, TrafficError};
use crate::units::Seconds;

/// How a verdict is reached. The default is the building's own verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerdictOptions {
    /// The seed of the first run. Further runs count up from it.
    pub seed: u64,
    /// In place of the building's own.
    pub method: Option<Method>,
    /// In place of the building's own.
    pub stair_share: Option<f64>,
    /// Multiplies the demand of every criterion.
    pub demand_factor: f64,
    /// The most runs of each criterion that a small building gets.
    pub most_runs: usize,
    /// Without walking, everyone starts at a landing and rides.
    pub walking: bool,
    /// This same building's walkable space, if the caller has it already.
    pub site: Option<Arc<Site>>,
}

impl Default for VerdictOptions {
    fn default() -> Self {
        Self {
            seed: 1,
            method: None,
            stair_share: None,
            demand_factor: 1.0,
            most_runs: 4,
            walking: true,
            site: None,
        }
    }
}

impl VerdictOptions {
    fn site_for(&self, building: &Building) -> Option<Arc<Site>> {
        self.walking.then(|| self.site.clone().unwrap_or_else(|| Arc::new(Site::new(building))))
    }
}

/// How every group did against every criterion. It displays as one line about the worst of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// By use, then by criterion, and then by group. A group is held to the criteria of the uses that ride it.
    pub findings: Vec<Finding>,
    /// The most people in any one run who had no route.
    pub unreachable: usize,
    /// Whether it rests on populations that an import guessed.
    pub estimated: bool,
    /// What kind of route those people lacked.
    lacking: Route,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    Any,
    WithoutStairs,
    StepFree,
}

/// One group's part of a verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupVerdict {
    /// Its name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// Never empty.
    pub findings: Vec<Finding>,
}

impl GroupVerdict {
    /// Whether it met every criterion.
    pub fn passes(&self) -> bool {
        self.findings.iter().all(Finding::passes)
    }
}

impl Verdict {
    fn of(
        building: &Building,
        passengers: &DesignPassengers,
        site: Option<&Arc<Site>>,
        cancel: &AtomicBool,
    ) -> Result<Self, TrafficError> {
        let outcomes = passengers.run(building, site, cancel)?;
        let mut stranded =
            outcomes.iter().flat_map(|run| &run.trips).filter(|trip| trip.fate == Fate::Unreachable);
        let lacking = if stranded.all(|trip| trip.passenger.wheelchair) {
            Route::StepFree
        } else if !passengers.takes_stairs()
            && site.is_some_and(|site| site.unreachable_floors().is_empty() && site.faults().is_empty())
        {
            Route::WithoutStairs
        } else {
            Route::Any
        };
        Ok(Self {
            findings: passengers.findings(building, &outcomes),
            unreachable: outcomes.iter().map(|run| run.summary.unreachable).max().unwrap_or(0),
            estimated: building.settings.estimated,
            lacking,
        })
    }

    /// Whether everyone had a route, and every group met every criterion.
    pub fn passes(&self) -> bool {
        self.unreachable == 0 && self.findings.iter().all(Finding::passes)
    }

    /// The highest mean wait of any group in any traffic.
    pub fn longest_wait(&self) -> Seconds {
        self.findings.iter().map(|finding| finding.wait).fold(Seconds::ZERO, Seconds::max)
    }

    /// The finding that fails by the most, or else comes closest to failing.
    pub fn worst(&self) -> Option<&Finding> {
        self.findings.iter().max_by(|a, b| a.compare(b))
    }

    /// The findings of each group that carried anyone, in the order of their first cars.
    pub fn groups(&self) -> Vec<GroupVerdict> {
        let mut findings = self.findings.clone();
        findings.sort_by_key(|finding| finding.cars.first().copied());
        let group = |findings: &[Finding]| {
            let Finding { name, group, cars, .. } = findings[0].clone();
            GroupVerdict { name, group, cars, findings: findings.to_vec() }
        };
        findings.chunk_by(|a, b| a.cars == b.cars).map(group).collect()
    }

    /// A sentence about the people who had no route, if any had none.
    pub fn no_route(&self) -> Option<String> {
        let who = match self.unreachable {
            0 => return None,
            1 => "1 person has".to_owned(),
            people => format!("{people} people have"),
        };
        Some(match self.lacking {
            Route::Any => format!("{who} no route"),
            Route::WithoutStairs => format!("{who} no route but the stairs"),
            Route::StepFree => format!("{who} no route that a wheelchair can take"),
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.worst(), self.no_route()) {
            (Some(worst), no_route) if no_route.is_none() || !worst.passes() => worst.fmt(formatter)?,
            (_, Some(no_route)) => formatter.write_str(&no_route)?,
            (_, None) => formatter.write_str("Nobody needs an elevator")?,
        }
        formatter.write_str(if self.estimated { " (estimated populations)" } else { "" })
    }
}

/// Simulates the criteria of each use, with people walking, by the building's method and stair share.
///
/// A small building gets up to four runs of each, which are averaged. The same building always gets
/// the same verdict. Raising `cancel` ends it early with an error.
pub fn verdict(building: &Building, cancel: &AtomicBool) -> Result<Verdict, TrafficError> {
    verdict_with(building, &VerdictOptions::default(), cancel)
}

/// As [`verdict`], but with other seeds, another method or another demand.
pub fn verdict_with(
    building: &Building,
    options: &VerdictOptions,
    cancel: &AtomicBool,
) -> Result<Verdict, TrafficError> {
    building.validate()?;
    let passengers = DesignPassengers::draw(building, options)?;
    Verdict::of(building, &passengers, options.site_for(building).as_ref(), cancel)
}
