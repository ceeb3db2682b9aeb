//! Finds the files that a building names.

use std::path::{Path, PathBuf};

use hoistway_sim::building::{AssetPath, Building};

use crate::Diagnostic;
use crate::legacy::Installation;

/// The file on this computer that an asset path stands for. A path of the Skyscraper installation
/// may be in any letter case, and cannot lead out of the installation.
pub fn locate(building: &Building, asset: &AssetPath) -> Result<PathBuf, Diagnostic> {
    let AssetPath::Legacy(path) = asset else { return Ok(PathBuf::from(asset.as_str())) };
    let missing = |cause: &str| Diagnostic::error(cause).in_file(Path::new(path));
    let root = building.settings.legacy_root.as_ref();
    let root = root.ok_or_else(|| missing("not found, because no Skyscraper folder is known"))?;
    let found = Installation::new([PathBuf::from(root)]).find(path);
    found.ok_or_else(|| missing("not found in the Skyscraper folder"))
}
