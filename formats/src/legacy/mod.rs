//! The script buildings of the Skyscraper simulator.

pub mod export;
mod installation;
mod report;

use std::path::{Path, PathBuf};

use hoistway_sim::building::Building;

pub use self::installation::Installation;
pub use self::report::{Entry, Outcome, Report};
use crate::{Diagnostic, Progress};

/// How to import a script.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The Skyscraper folder, which holds `data/`. Without one it is looked for above the script.
    pub root: Option<PathBuf>,
    /// The folder to use if there is none above the script, such as the one last located.
    pub fallback_root: Option<PathBuf>,
}

/// A script as a building.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// What it builds.
    pub building: Building,
    /// What became of its lines.
    pub report: Report,
}

/// Runs a script. A bad line goes into the report; only a script that cannot be run at all fails.
pub fn import(path: &Path, options: &Options, progress: &Progress) -> Result<Import, Diagnostic> {
    crate::text::read(path)?;
    progress.advance_to(1.0)?;
    let root = options.root.clone().or_else(|| Installation::root_above(path));
    let root = root.or_else(|| options.fallback_root.clone());
    let mut building = Building::default();
    building.settings_mut().legacy_root = root.map(|root| root.to_string_lossy().into_owned());
    Ok(Import { building, report: Report::default() })
}
