//! What an import remembers of the script it came from.

use serde::{Deserialize, Serialize};

/// A script line that Hoistway does not understand, with its variables resolved, for an export to write back.
///
/// It belongs in the section of whatever holds it, and names that as `%floor%`, `%elevator%` or
/// `%well%`, so it stays true when they are renumbered. No edit updates any other number in it.
///
/// Format version 1 also kept sounds, locks, actions and the like this way. `hoistway_formats` turns such
/// lines into the fields of [`behaviour`](super::behaviour) when it migrates a file or exports a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Kept(pub String);

impl Kept {
    /// Whether a word that holds one of these lower-case nouns is followed by a number, as in `Floor(3)`,
    /// `Floors 1 to 4` or `GotoFloor 2`.
    pub(crate) fn numbers_any_of(&self, nouns: &[&str]) -> bool {
        let line = self.0.to_ascii_lowercase();
        nouns.iter().flat_map(|noun| line.match_indices(noun)).any(|(start, _)| {
            let after_word = line[start..].trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
            after_word
                .trim_start_matches([' ', '(', '=', '-'])
                .starts_with(|digit: char| digit.is_ascii_digit())
        })
    }
}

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
