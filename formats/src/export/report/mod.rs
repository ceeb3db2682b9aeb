//! The traffic report: one HTML file that needs nothing else.

mod charts;
mod design;
mod evacuation;
mod options;
mod page;
mod run;

use hoistway_sim::analysis::{self, DesignFigures, VerdictOptions};
use hoistway_sim::building::{Building, Evacuation};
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
    let margins = analysis::margins(building, &VerdictOptions::default(), progress.cancel_flag())
        .map_err(|error| Diagnostic::error(error.to_string()))?;
    progress.advance_to(0.8)?;
    let verdict = &margins.verdict;
    let mut page = Page::new("Traffic report", building_name(building));
    design::summary(&mut page, building, verdict);
    if building.settings.options.len() > 1 {
        let designs =
            hoistway_sim::edit::options::each(building).map_err(|it| Diagnostic::error(it.to_string()))?;
        let compared = analysis::compare(&designs, progress.cancel_flag());
        options::describe(&mut page, &compared.map_err(|error| Diagnostic::error(error.to_string()))?);
    }
    design::verdicts(&mut page, building, verdict);
    design::margins(&mut page, &margins);
    design::elevators(&mut page, building);
    run::describe(&mut page, building, scenario, outcomes);
    page.section("Evacuation");
    let settings = &building.settings.evacuation;
    match analysis::evacuate(building, settings, scenario.seed, progress.cancel_flag()) {
        Ok(outcome) => evacuation::describe(&mut page, building, settings, &outcome),
        Err(error) => page.paragraph(&format!("It could not be simulated: {error}.")),
    }
    progress.advance_to(0.9)?;
    design::assumptions(&mut page, building);
    Ok(Output { bytes: page.finish().into_bytes(), ..Output::default() })
}

pub(super) fn of_evacuation(building: &Building, settings: &Evacuation, outcome: &Outcome) -> Output {
    let mut page = Page::new("Evacuation report", building_name(building));
    design::project(&mut page, building);
    evacuation::describe(&mut page, building, settings, outcome);
    Output { bytes: page.finish().into_bytes(), ..Output::default() }
}

/// The options side by side, then each one's criteria and elevators. There must be at least one.
pub(super) fn comparison(designs: &[DesignFigures]) -> Output {
    let name = building_name(&designs[0].building);
    let is_one_building = designs.iter().all(|design| building_name(&design.building) == name);
    let mut page = Page::new("Comparison", if is_one_building { name } else { "Elevator options" });
    design::project(&mut page, &designs[0].building);
    options::describe(&mut page, designs);
    for design in designs {
        page.section(&design.name);
        design::findings(&mut page, &design.building, &design.verdict);
        design::lift_schedule(&mut page, &design.building);
    }
    design::assumptions(&mut page, &designs[0].building);
    Output { bytes: page.finish().into_bytes(), ..Output::default() }
}
