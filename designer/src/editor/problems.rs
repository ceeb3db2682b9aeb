//! Rechecks the building in the background after each edit.

use hoistway_formats::{Diagnostic, FileChecker};
use hoistway_sim::building::Building;
use hoistway_sim::checks::{self, Problem};

use super::history::Version;
use crate::job::{Job, Workers};

#[derive(Default)]
pub(super) struct Problems {
    pub(super) of_design: Option<Vec<Problem>>,
    pub(super) of_traffic: Vec<Problem>,
    files: FileChecker,
    /// The version that was last sent to be checked.
    checked: Option<Version>,
    checking: Option<Job<Vec<Problem>>>,
}

impl Problems {
    /// Returns whether the list changed. One check runs at a time, so quick edits do not pile up.
    pub(super) fn follow(
        &mut self,
        building: &Building,
        version: Version,
        workers: &Workers,
    ) -> Result<bool, Diagnostic> {
        let found = Job::finish(&mut self.checking);
        if self.checking.is_none() && self.checked.replace(version) != Some(version) {
            let (building, files) = (building.clone(), self.files.clone());
            self.checking = Some(workers.spawn_after_edit(move |_| {
                let in_files = files.check(&building).into_iter().map(|found| found.problem);
                checks::check(&building).into_iter().chain(in_files).collect()
            }));
        }
        Ok(found.transpose()?.map(|found| self.of_design = Some(found)).is_some())
    }
}
