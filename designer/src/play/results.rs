//! The runs made in the background after each edit, each cancelled by the next.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use hoistway_formats::Progress;
use hoistway_sim::analysis::{RoundTrip, Verdict, calc, evacuate, verdict};
use hoistway_sim::building::{Building, Object, Stack};
use hoistway_sim::checks::{Problem, Severity, crowding_problems};
use hoistway_sim::people::Site;
use hoistway_sim::traffic::{self, Outcome, TrafficError};
use rayon::prelude::*;

use super::setup::Setup;
use crate::editor::Editor;
use crate::job::Job;

/// A job's result, recomputed whenever its key changes. The old result stays available until then.
pub(super) struct LatestResult<K, T> {
    key: Option<K>,
    job: Option<Job<Result<T, TrafficError>>>,
    /// Held by the job that is working. A survey cannot be cancelled midway, so quick edits would pile them up.
    one_at_a_time: Arc<Mutex<()>>,
    pub result: Option<Result<T, String>>,
}

impl<K, T> Default for LatestResult<K, T> {
    fn default() -> Self {
        Self { key: None, job: None, one_at_a_time: Arc::default(), result: None }
    }
}

impl<K: PartialEq, T: Send + 'static> LatestResult<K, T> {
    pub fn want<F>(&mut self, editor: &Editor, key: K, work: impl FnOnce() -> F)
    where
        F: FnOnce(&Building, &AtomicBool) -> Result<T, TrafficError> + Send + 'static,
    {
        if self.key.as_ref() != Some(&key) {
            let (building, work) = (editor.whole().clone(), work());
            self.key = Some(key);
            let one_at_a_time = Arc::clone(&self.one_at_a_time);
            self.job = Some(editor.workers.spawn_after_edit(move |progress: &Progress| {
                let _working = one_at_a_time.lock();
                if progress.is_cancelled() {
                    Err(TrafficError::Cancelled)
                } else {
                    work(&building, progress.cancel_flag())
                }
            }));
        }
    }

    /// Returns whether a new result has come.
    pub fn collect(&mut self) -> bool {
        let Some(finished) = Job::finish(&mut self.job) else { return false };
        let finished = finished.map_err(|fault| fault.to_string());
        self.result = Some(finished.and_then(|result| result.map_err(|error| error.to_string())));
        true
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn key(&self) -> Option<&K> {
        self.key.as_ref()
    }
}

/// The building against its criteria, by simulation and by calculation.
pub struct Assessment {
    pub verdict: Verdict,
    pub round_trips: Vec<RoundTrip>,
}

impl Assessment {
    pub(super) fn of(building: &Building, cancel: &AtomicBool) -> Result<Self, TrafficError> {
        Ok(Self { verdict: verdict(building, cancel)?, round_trips: calc(building, None) })
    }

    /// An import's populations are only estimates, so its verdict raises no problems.
    pub(super) fn problems(&self) -> Vec<Problem> {
        let failed =
            self.verdict.findings.iter().filter(|finding| !finding.passes() && !self.verdict.estimated);
        let problems = failed.map(|finding| {
            let objects: Vec<_> = finding.cars.iter().copied().map(Object::Car).collect();
            let culprit =
                finding.group.map_or_else(|| format!("{objects:?}"), |group| format!("group {group}"));
            let key = format!("traffic {:?} {culprit}", finding.criterion.pattern);
            // Dismissals are saved by key, so the lead use's keys stay the same whatever other uses are added.
            let key = if finding.usage == self.verdict.findings[0].usage {
                key
            } else {
                format!("{key} {:?}", finding.usage)
            };
            let mut problem = Problem::new(key, Severity::Warning, finding.to_string());
            problem.objects = objects;
            problem
        });
        let no_route = self.verdict.no_route().filter(|_| !self.verdict.estimated);
        let no_route = no_route.map(|message| {
            Problem::new("traffic no route", Severity::Warning, format!("In the verdict, {message}"))
        });
        problems.chain(no_route).collect()
    }
}

/// The building with its people taking up room: in the peaks, and in an evacuation.
pub struct Crowds {
    /// Or why it cannot be simulated.
    pub evacuation: Result<Outcome, String>,
    pub(super) problems: Vec<Problem>,
}

impl Crowds {
    pub(super) fn of(building: &Building, cancel: &AtomicBool) -> Result<Self, TrafficError> {
        let evacuation =
            evacuate(building, &building.settings.evacuation, 1, cancel).map_err(|it| it.to_string());
        // The verdict reports whatever stops the peaks from being simulated.
        let mut problems = crowding_problems(building, cancel).unwrap_or_default();
        let clearance = evacuation.iter().flat_map(|outcome| &outcome.clearance);
        problems
            .extend(clearance.filter(|_| !building.settings.estimated).filter_map(|it| it.problem(building)));
        Ok(Self { evacuation, problems })
    }
}

/// Replications of the chosen traffic.
pub struct Study {
    pub setup: Setup,
    /// Never empty.
    pub outcomes: Vec<Outcome>,
    floors: Stack,
    /// The pinned study that this one is compared with, run for run.
    pub baseline: Option<Arc<Study>>,
}

impl Study {
    pub(super) fn of(
        building: &Building,
        setup: Setup,
        baseline: Option<Arc<Self>>,
        cancel: &AtomicBool,
    ) -> Result<Self, TrafficError> {
        let mut scenario = setup.scenario();
        scenario.site = setup.walking.then(|| Arc::new(Site::new(building)));
        let outcomes =
            match baseline.as_ref().filter(|pinned| are_same_floors(&pinned.floors, &building.floors)) {
                None => {
                    traffic::replicate(
                        building,
                        &scenario,
                        if setup.file.is_some() { 1 } else { setup.runs as usize },
                        cancel,
                    )?
                    .outcomes
                }
                Some(pinned) => {
                    let again = pinned.outcomes.par_iter().enumerate().map(|(index, outcome)| {
                        let mut scenario = scenario.clone();
                        scenario.seed += index as u64;
                        scenario.passengers = Some(outcome.trips.iter().map(|trip| trip.passenger).collect());
                        traffic::run(building, &scenario, cancel)
                    });
                    again.collect::<Result<_, _>>()?
                }
            };
        Ok(Self { setup, outcomes, floors: building.floors.clone(), baseline })
    }

    /// Whether it carried the pinned study's very passengers.
    pub fn has_pinned_passengers(&self) -> bool {
        self.baseline.as_ref().is_some_and(|pinned| are_same_floors(&pinned.floors, &self.floors))
    }
}

/// Passengers name floors by number, so they mean other floors once any is added, deleted or moved.
fn are_same_floors(old: &Stack, new: &Stack) -> bool {
    let roles = |floors: &Stack| {
        floors
            .iter()
            .map(|(number, floor)| (number, floor.usage, floor.entrance_share > 0.0))
            .collect::<Vec<_>>()
    };
    roles(old) == roles(new)
}
