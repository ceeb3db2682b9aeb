//! The traffic report: one HTML file that needs nothing else.

mod charts;
mod design;
mod page;
mod run;

use hoistway_sim::analysis;
use hoistway_sim::building::Building;
use hoistway_sim::traffic::{Outcome, Scenario};

use self::page::Page;
use super::output::Output;
use super::words::building_name;
use crate::{Diagnostic, Progress};

pub(super) fn write(
    building: &Building,
    scenario: &Scenario,
    outcomes: &[Outcome],
    progress: &Progress,
) -> Result<Output, Diagnostic> {
    let verdict = analysis::verdict(building, progress.cancel_flag())
        .map_err(|error| Diagnostic::error(error.to_string()))?;
    let mut page = Page::new("Traffic report", building_name(building));
    design::summary(&mut page, building, &verdict);
    design::verdicts(&mut page, building, &verdict);
    design::elevators(&mut page, building);
    run::describe(&mut page, building, scenario, outcomes);
    design::assumptions(&mut page, building);
    Ok(Output { bytes: page.finish().into_bytes(), ..Output::default() })
}
