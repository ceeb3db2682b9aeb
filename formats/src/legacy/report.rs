//! What an import made of each line.

use crate::Diagnostic;

/// How a script was taken.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The commands that were run, counting each pass of a loop. It is the sum of the next three.
    pub commands: usize,
    /// Those that became part of the building, exactly or nearly.
    pub mapped: usize,
    /// Those that were only kept for an export, or ignored.
    pub skipped: usize,
    /// Those that could not be run.
    pub errors: usize,
    /// What there is to say, the most serious first.
    pub entries: Vec<Entry>,
}

/// One thing that happened, however often it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The group that it belongs to.
    pub outcome: Outcome,
    /// What happened, with the file and line where it first did.
    pub diagnostic: Diagnostic,
    /// How often it happened.
    pub count: usize,
}

/// What became of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It is wrong, and was left out.
    Error,
    /// It names a file or a texture that cannot be found.
    Missing,
    /// The original passes over it without a word, and so does the import.
    Ignored,
    /// It became something close to what the original makes.
    Approximated,
    /// It is not modelled, but an export writes it back.
    Kept,
    /// It became part of the building.
    Mapped,
    /// A thing in a model fits none of our kinds, and is shown as it is.
    Faces,
    /// A model lacks it, so the import supplied it or left it out.
    Proposed,
}

impl Outcome {
    /// The heading of its group.
    pub fn label(self) -> &'static str {
        match self {
            Self::Error => "Errors",
            Self::Missing => "Missing files and textures",
            Self::Ignored => "Ignored, as Skyscraper does",
            Self::Approximated => "Approximated",
            Self::Kept => "Skipped, but kept for export",
            Self::Mapped => "Mapped",
            Self::Faces => "Kept as faces",
            Self::Proposed => "Proposed",
        }
    }
}
