//! What opening a file is asked for, and what it answers.

use std::path::PathBuf;

use hoistway_sim::building::Building;

use crate::Diagnostic;
use crate::legacy::Report;

/// How to open a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The Skyscraper folder, which holds `data/`. It overrides the one that is found or recorded.
    pub legacy_root: Option<PathBuf>,
    /// The Skyscraper folder to use when no other is there, such as the one last located.
    pub fallback_root: Option<PathBuf>,
}

/// A building read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The building, which is valid.
    pub building: Building,
    /// What became of the lines of a Skyscraper script; `None` for Hoistway's own files.
    pub import: Option<Report>,
    /// A warning for each image, font or model that one of Hoistway's own files names and that cannot
    /// be read. A script's are in its report.
    pub missing: Vec<Diagnostic>,
}
