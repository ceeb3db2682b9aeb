//! Keeps the list of problems up with the building, off the UI thread.

use hoistway_formats::Diagnostic;
use hoistway_sim::building::Building;
use hoistway_sim::checks::{self, Problem};

use super::history::Version;
use crate::job::{Job, Workers};

#[derive(Default)]
pub(super) struct Problems {
    pub(super) of_design: Option<Vec<Problem>>,
    pub(super) of_traffic: Vec<Problem>,
    /// The version that was last sent to be checked.
    checked: Option<Version>,
    checking: Option<Job<Vec<Problem>>>,
}

impl Problems {
    /// Says whether the list changed. One check runs at a time, so quick edits do not pile up.
    pub(super) fn follow(
        &mut self,
        building: &Building,
        version: Version,
        workers: &Workers,
    ) -> Result<bool, Diagnostic> {
        let found = Job::finish(&mut self.checking);
        if self.checking.is_none() && self.checked.replace(version) != Some(version) {
            let building = building.clone();
            self.checking = Some(workers.spawn_after_edit(move |_| checks::check(&building)));
        }
        Ok(found.transpose()?.map(|found| self.of_design = Some(found)).is_some())
    }
}
