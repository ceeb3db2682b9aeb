//! Whether the elevators meet the building's criteria, by simulation.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::criteria::criteria;
use crate::building::{Building, CarId, Criterion, GroupId};
use crate::people::Site;
use crate::traffic::{self, FIVE_MINUTES, GroupResult, Scenario, Times, TrafficError};
use crate::units::Seconds;

/// Long enough for an overloaded group's queues to show, and short enough to follow every edit.
const DURATION: Seconds = Seconds(30.0 * 60.0);

/// Runs are repeated until about this many people have travelled, as a small building's are noisy.
const SAMPLE: f64 = 4000.0;
const MOST_RUNS: f64 = 4.0;

/// How every group did against every criterion. It displays as one line about the worst of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// By criterion and then by group. Groups that carried nobody are left out.
    pub findings: Vec<Finding>,
    /// The most people in any one run who had no route.
    pub unreachable: usize,
    /// Whether it rests on populations that an import guessed.
    pub estimated: bool,
}

/// How one group did against one criterion. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it was held to.
    pub criterion: Criterion,
    /// The group's name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// The mean wait, which says little if the group was saturated.
    pub wait: Seconds,
    /// The mean time to destination.
    pub time_to_destination: Seconds,
    /// Whether its queues kept growing.
    pub saturated: bool,
}

impl Finding {
    /// Whether the group met the criterion.
    pub fn passes(&self) -> bool {
        !self.saturated && self.strain() <= 1.0
    }

    /// The share of its allowance that the worse figure took.
    pub(super) fn strain(&self) -> f64 {
        let journey =
            self.criterion.time_to_destination.map_or(0.0, |limit| self.time_to_destination / limit);
        (self.wait / self.criterion.wait).max(journey)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, criterion) = (&self.name, self.criterion);
        let traffic = criterion.pattern.label().to_lowercase();
        if self.saturated {
            return write!(formatter, "{name}: saturated by {traffic} traffic at {}%", criterion.demand);
        }
        let (what, found, limit) = match criterion.time_to_destination {
            Some(limit) if self.time_to_destination > limit && self.wait <= criterion.wait => {
                ("time to destination", self.time_to_destination.0, limit.0)
            }
            _ => ("wait", self.wait.0, criterion.wait.0),
        };
        // "35 s, over the 35 s criterion" would read as a mistake.
        let decimals = usize::from(found > limit && found.round() <= limit);
        let side = if found > limit { "over" } else { "within" };
        write!(formatter, "{name}: {traffic} {what} {found:.decimals$} s, {side} the {limit} s criterion")
    }
}

impl Verdict {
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
        self.findings
            .iter()
            .max_by(|a, b| a.saturated.cmp(&b.saturated).then(a.strain().total_cmp(&b.strain())))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.worst(), self.unreachable) {
            (Some(worst), unreachable) if unreachable == 0 || !worst.passes() => worst.fmt(formatter)?,
            (_, 0) => formatter.write_str("Nobody needs an elevator")?,
            (_, 1) => formatter.write_str("1 person has no route")?,
            (_, people) => write!(formatter, "{people} people have no route")?,
        }
        formatter.write_str(if self.estimated { " (estimated populations)" } else { "" })
    }
}

/// Simulates half an hour of each of the building's [`criteria`], with people walking.
///
/// A small building gets up to four runs of each, which are averaged. The same building always gets
/// the same verdict. Raising `cancel` ends it early with an error.
pub fn verdict(building: &Building, cancel: &AtomicBool) -> Result<Verdict, TrafficError> {
    judge(building, Some(&Arc::new(Site::new(building))), cancel)
}

/// Without a site, people start at the landings.
pub(super) fn judge(
    building: &Building,
    site: Option<&Arc<Site>>,
    cancel: &AtomicBool,
) -> Result<Verdict, TrafficError> {
    let people = building.population() as f64;
    let outcomes = criteria(building).par_iter().map(|&criterion| {
        let mut scenario = Scenario::new(criterion.pattern);
        (scenario.demand, scenario.duration) = (criterion.demand, DURATION);
        (scenario.walking, scenario.site) = (site.is_some(), site.cloned());
        let travellers = people * criterion.demand / 100.0 * DURATION.0 / FIVE_MINUTES;
        let runs = (SAMPLE / travellers.max(1.0)).round().clamp(1.0, MOST_RUNS) as usize;
        Ok((criterion, traffic::replicate(building, &scenario, runs, cancel)?.outcomes))
    });
    let mut verdict =
        Verdict { findings: Vec::new(), unreachable: 0, estimated: building.settings.estimated };
    for (criterion, runs) in outcomes.collect::<Result<Vec<_>, TrafficError>>()? {
        verdict.unreachable =
            runs.iter().map(|run| run.summary.unreachable).fold(verdict.unreachable, usize::max);
        for (index, group) in runs.iter().take(1).flat_map(|first| &first.groups).enumerate() {
            let results = || runs.iter().map(|run| &run.groups[index]);
            let mean = |times: fn(&GroupResult) -> Times| {
                let total: Seconds = results().map(times).map(|times| times.mean * times.count as f64).sum();
                total / results().map(|group| times(group).count).sum::<usize>().max(1) as f64
            };
            verdict.findings.extend(results().any(|group| group.wait.count > 0).then(|| Finding {
                criterion,
                name: group.name.clone(),
                group: group.group,
                cars: group.cars.clone(),
                wait: mean(|group| group.wait),
                time_to_destination: mean(|group| group.time_to_destination),
                saturated: results().filter(|group| group.saturated).count() * 2 >= runs.len(),
            }));
        }
    }
    Ok(verdict)
}
