//! What an import remembers of the script it came from.

use serde::{Deserialize, Serialize};

/// A script line that is not modelled, with its variables resolved, for an export to write back.
///
/// It belongs in the section of whatever holds it, and names that as `%floor%`, `%elevator%` or
/// `%well%`, so it stays true when they are renumbered. On an element or a door it is either a line
/// that goes before its command, such as `SetLock 1, 1`, or arguments of that command which the
/// model has no field for, such as `Sound = open.wav, close.wav`.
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
