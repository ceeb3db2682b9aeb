//! Writes a building for other programs.
//!
//! Nothing is written until all of an export is ready, and each file is replaced atomically.

mod drawings;
mod gltf;
mod ifc;
mod options;
mod output;
mod report;
mod script;
mod tables;
mod words;

use std::fs;
use std::path::Path;

use hoistway_sim::building::Building;
use hoistway_sim::traffic::{self, Outcome, Scenario};
use rayon::prelude::*;

pub use self::options::{Exported, Format, Options};
use self::output::Output;
use crate::{Diagnostic, Progress, files};

/// Writes a building in the format that the path's extension names.
pub fn export(
    building: &Building,
    path: &Path,
    options: &Options,
    progress: &Progress,
) -> Result<Exported, Diagnostic> {
    let format = Format::required_by(path)?;
    building.validate().map_err(|fault| Diagnostic::error(fault.to_string()))?;
    let output = match format {
        Format::Script => script::write(building, path, progress)?,
        Format::Gltf => gltf::write(building, options, progress)?,
        Format::Ifc => ifc::write(building, progress)?,
        Format::Pdf | Format::Svg => drawings::write(building, format, options, progress)?,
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
    deliver(output, path)
}

/// Writes the traffic report on one or more runs of a scenario that have been made already.
pub fn report(
    building: &Building,
    scenario: &Scenario,
    outcomes: &[Outcome],
    path: &Path,
    progress: &Progress,
) -> Result<Exported, Diagnostic> {
    deliver(report::write(building, scenario, outcomes, progress)?, path)
}

/// Writes a run's results for each passenger as CSV, and those for each car to a second file whose
/// name ends in `-cars.csv`.
pub fn results(building: &Building, outcome: &Outcome, path: &Path) -> Result<Exported, Diagnostic> {
    deliver(tables::write(building, outcome, path)?, path)
}

/// The main file comes last, so that it never refers to one that is not there.
fn deliver(output: Output, path: &Path) -> Result<Exported, Diagnostic> {
    if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        return Err(Diagnostic::error("cannot be written: its folder or drive is not there").in_file(path));
    }
    output.companions.par_iter().try_for_each(|(companion, bytes)| {
        let folder = companion.parent().unwrap_or(path);
        fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::error(format!("cannot be made: {error}")).in_file(folder))?;
        if fs::read(companion).is_ok_and(|old| old == *bytes) {
            Ok(())
        } else {
            files::write_atomically(companion, bytes)
        }
    })?;
    let written = [path.to_owned()]
        .into_iter()
        .chain(output.companions.into_iter().map(|(companion, _)| companion))
        .collect();
    files::write_atomically(path, &output.bytes)?;
    Ok(Exported { files: written, notes: output.notes.into_diagnostics() })
}
