//! Writes a building for other programs.

mod options;

use std::path::Path;

use hoistway_sim::building::Building;

pub use self::options::{Exported, Format, Options};
use crate::{Diagnostic, Progress};

/// Writes a building in the format that the path's extension names. Nothing is written until all of
/// it is ready, and each file is replaced atomically.
pub fn export(
    _building: &Building,
    path: &Path,
    _options: &Options,
    progress: &Progress,
) -> Result<Exported, Diagnostic> {
    let format = Format::required_by(path)?;
    progress.advance_to(0.0)?;
    Err(Diagnostic::error(format!("{} cannot be written yet", format.label())))
}
