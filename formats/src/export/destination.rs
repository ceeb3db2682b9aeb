//! Keeps an export from replacing a file that the user did not mean to lose.

use std::path::Path;

use hoistway_sim::building::Building;

use crate::files::{self, Target};
use crate::{Diagnostic, assets};

/// Fails if a file made from this building, of the kind that `extension` names, cannot or must not be
/// written here: over a file of another kind, or over an image, font, model or building that it uses.
///
/// Every export makes this check. Call it to refuse before long work, or before writing a file of your own.
pub fn check_destination(building: &Building, path: &Path, extension: &str) -> Result<(), Diagnostic> {
    files::refuse_other_kind(path, extension)?;
    if Target::of(path)?.replaced().is_some() && assets::uses(building, path) {
        let refusal = Diagnostic::error("the building uses this file, which would be lost");
        return Err(refusal.with_hint("write to another file").in_file(path));
    }
    Ok(())
}
