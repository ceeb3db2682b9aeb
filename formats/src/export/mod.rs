//! Writes a building for other programs.
//!
//! Nothing is written until all of an export is ready, and a failure leaves every file as it was.

mod destination;
mod drawings;
mod dxf;
mod gltf;
mod ifc;
mod options;
mod output;
mod report;
mod schedules;
pub(crate) mod script;
mod tables;
mod words;

use std::path::Path;

use hoistway_sim::analysis::DesignFigures;
use hoistway_sim::building::{Building, Evacuation};
use hoistway_sim::traffic::{self, Outcome, Scenario};

pub use self::destination::check_destination;
pub use self::options::{Exported, Format, Options, Schedule};
use self::output::Output;
pub use self::tables::cars_file;
use crate::{Diagnostic, Progress, files};

/// Writes a building in the format that the path's extension names.
pub fn export(
    building: &Building,
    path: &Path,
    options: &Options,
    progress: &Progress,
) -> Result<Exported, Diagnostic> {
    let format = Format::required_by(path)?;
    let has_geometry = !matches!(format, Format::Html | Format::Csv);
    let valid =
        building.validate().and_then(|()| if has_geometry { building.validate_for_output() } else { Ok(()) });
    valid.map_err(|fault| Diagnostic::error(fault.to_string()))?;
    check_destination(building, path, format.extension())?;
    let output = match format {
        Format::Script => script::write(building, path, progress)?,
        Format::Gltf => gltf::write(building, options, progress)?,
        Format::Ifc => ifc::write(building, progress)?,
        Format::Pdf | Format::Svg => drawings::write(building, format, options, progress)?,
        Format::Dxf => dxf::write(building, options, progress)?,
        Format::Csv if let Some(schedule) = options.schedule => schedules::write(building, schedule)?,
        Format::Html | Format::Csv => {
            let scenario = options.scenario(building);
            let outcome = traffic::run(building, &scenario, progress.cancel_flag());
            let outcome = outcome.map_err(|error| Diagnostic::error(error.to_string()))?;
            progress.advance_to(0.4)?;
            match format {
                Format::Html => report::write(building, &scenario, &[outcome], progress)?,
                _ => tables::write(building, &outcome, path)?,
            }
        }
    };
    progress.advance_to(0.95)?;
    save(output, building, path)
}

/// Writes the traffic report on one or more runs of a scenario that have been made already.
pub fn report(
    building: &Building,
    scenario: &Scenario,
    outcomes: &[Outcome],
    path: &Path,
    progress: &Progress,
) -> Result<Exported, Diagnostic> {
    check_destination(building, path, Format::Html.extension())?;
    save(report::write(building, scenario, outcomes, progress)?, building, path)
}

/// Writes the report on an evacuation that has been run already.
pub fn evacuation_report(
    building: &Building,
    evacuation: &Evacuation,
    outcome: &Outcome,
    path: &Path,
) -> Result<Exported, Diagnostic> {
    check_destination(building, path, Format::Html.extension())?;
    save(report::of_evacuation(building, evacuation, outcome), building, path)
}

/// Writes a report that sets designs side by side.
pub fn comparison(designs: &[DesignFigures], path: &Path) -> Result<Exported, Diagnostic> {
    let first = designs.first().ok_or_else(|| Diagnostic::error("there are no designs to compare"))?;
    designs
        .iter()
        .try_for_each(|design| check_destination(&design.building, path, Format::Html.extension()))?;
    save(report::comparison(designs), &first.building, path)
}

/// Writes a run's results for each passenger as CSV, and those for each car to a second file whose
/// name ends in `-cars.csv`.
pub fn results(building: &Building, outcome: &Outcome, path: &Path) -> Result<Exported, Diagnostic> {
    check_destination(building, path, Format::Csv.extension())?;
    save(tables::write(building, outcome, path)?, building, path)
}

fn save(output: Output, building: &Building, path: &Path) -> Result<Exported, Diagnostic> {
    for (companion, _) in output.companions.iter().filter(|(companion, _)| companion.is_symlink()) {
        files::refuse_other_kind(companion, &companion.extension().unwrap_or_default().to_string_lossy())?;
    }
    files::write_all((path, &output.bytes), &output.companions)?;
    let companions = output.companions.into_iter().map(|(companion, _)| companion);
    Ok(Exported {
        files: [path.to_owned()].into_iter().chain(companions).collect(),
        notes: output.notes.into_diagnostics(building),
    })
}
