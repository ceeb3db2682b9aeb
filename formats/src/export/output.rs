//! What an exporter makes, before any of it is written.

use std::collections::HashSet;
use std::path::PathBuf;

use hoistway_sim::building::{Building, Object};

use crate::{Diagnostic, Severity};

/// A warning counts the rest of its objects.
const MOST_NAMES: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// Files that go with it. Their folders are made if need be.
    pub companions: Vec<(PathBuf, Vec<u8>)>,
    pub notes: Notes,
}

/// What could not be carried. Each cause is said once, with all the objects that it concerns.
#[derive(Debug, Default)]
pub(super) struct Notes(Vec<Note>);

#[derive(Debug)]
struct Note {
    /// Without its objects.
    cause: Diagnostic,
    objects: Vec<Object>,
    count: usize,
}

impl Notes {
    /// Something about one object that came out differently. Its name is put before the message.
    pub fn warn_about(&mut self, object: Object, message: impl Into<String>) {
        self.add(Diagnostic::new(Severity::Warning, message).about(object));
    }

    /// Something about the whole building that came out differently.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.add(Diagnostic::new(Severity::Warning, message));
    }

    /// Something that the format never carries.
    pub fn remark(&mut self, message: impl Into<String>) {
        self.add(Diagnostic::new(Severity::Note, message));
    }

    pub fn add(&mut self, mut cause: Diagnostic) {
        let objects = std::mem::take(&mut cause.objects);
        match self.0.iter_mut().find(|known| known.cause == cause) {
            Some(known) => {
                known.objects.extend(objects);
                known.count += 1;
            }
            None => self.0.push(Note { cause, objects, count: 1 }),
        }
    }

    pub fn extend(&mut self, notes: impl IntoIterator<Item = Diagnostic>) {
        notes.into_iter().for_each(|note| self.add(note));
    }

    pub fn into_diagnostics(self, building: &Building) -> Vec<Diagnostic> {
        let finish = |Note { mut cause, mut objects, count }: Note| {
            let mut seen = HashSet::new();
            objects.retain(|&object| seen.insert(object));
            if objects.is_empty() && count > 1 {
                cause.message += &format!(" ({count} times)");
            } else if !objects.is_empty() {
                cause.message = format!("{}: {}", names(building, &objects), cause.message);
            }
            cause.objects = objects;
            cause
        };
        self.0.into_iter().map(finish).collect()
    }
}

/// Such as `Desk, Lamp, Chair and 4 more`.
fn names(building: &Building, objects: &[Object]) -> String {
    let mut names: Vec<_> = objects.iter().take(MOST_NAMES).map(|&object| building.name_of(object)).collect();
    names.dedup();
    match objects.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
