//! What opening a file is asked for.

use std::path::PathBuf;

/// How to open a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The Skyscraper folder, which holds `data/`. It overrides the one that is found or recorded.
    pub legacy_root: Option<PathBuf>,
    /// The Skyscraper folder to use when no other is there, such as the one last located.
    pub fallback_root: Option<PathBuf>,
}
