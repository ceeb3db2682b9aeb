//! What an import remembers of the script it came from.

use serde::{Deserialize, Serialize};

/// A script line that is not modelled, with its variables resolved, for an export to write back.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Kept(pub String);

record! {
    /// The script line that made something.
    #[derive(Copy)]
    pub struct SourceLine {
        required {
            /// Counted from 1.
            line: u32,
        }
        optional {
            /// An index into [`Settings::source_files`](super::Settings::source_files).
            file: u32 = 0,
        }
    }
}
