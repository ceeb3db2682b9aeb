//! What an exporter makes, before any of it is written.

use std::path::PathBuf;

use crate::{Diagnostic, Severity};

#[derive(Debug, Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// Files that go with it. Their folders are made if need be.
    pub companions: Vec<(PathBuf, Vec<u8>)>,
    pub notes: Notes,
}

/// What could not be carried, each thing said once.
#[derive(Debug, Default)]
pub(super) struct Notes(Vec<(Diagnostic, usize)>);

impl Notes {
    /// Something about this building that came out differently. Repeats are counted.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.add(Diagnostic::new(Severity::Warning, message));
    }

    /// Something that the format never carries.
    pub fn remark(&mut self, message: impl Into<String>) {
        self.add(Diagnostic::new(Severity::Note, message));
    }

    pub fn add(&mut self, note: Diagnostic) {
        match self.0.iter_mut().find(|(known, _)| *known == note) {
            Some((_, count)) => *count += 1,
            None => self.0.push((note, 1)),
        }
    }

    pub fn extend(&mut self, notes: impl IntoIterator<Item = Diagnostic>) {
        notes.into_iter().for_each(|note| self.add(note));
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let counted = |(mut note, count): (Diagnostic, usize)| {
            if count > 1 {
                note.message += &format!(" ({count} times)");
            }
            note
        };
        self.0.into_iter().map(counted).collect()
    }
}
