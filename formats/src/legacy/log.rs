//! Gathers the report, with one entry for each thing however often it happens.

use std::collections::HashMap;
use std::path::PathBuf;

use super::limits;
use super::report::{Entry, Outcome, Report};
use crate::{Diagnostic, Severity};

/// Where a line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// An index into [`Log::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// What makes two events the same entry.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Line(Position),
    Command(&'static str),
    Text(String),
}

#[derive(Default)]
pub(super) struct Log {
    /// The script, then its includes.
    pub files: Vec<PathBuf>,
    /// The line being run.
    pub position: Position,
    report: Report,
    entries: HashMap<(Outcome, Topic), usize>,
    unlisted: usize,
}

impl Log {
    /// Counts a command that was run.
    pub fn count(&mut self, outcome: Outcome) {
        self.report.commands += 1;
        match outcome {
            Outcome::Mapped | Outcome::Approximated | Outcome::Faces | Outcome::Proposed => {
                self.report.mapped += 1
            }
            Outcome::Kept | Outcome::Ignored | Outcome::Missing => self.report.skipped += 1,
            Outcome::Error => self.report.errors += 1,
        }
    }

    /// Records an event on the current line. Only the first of its topic is described.
    pub fn record(
        &mut self,
        outcome: Outcome,
        topic: Topic,
        describe: impl FnOnce() -> (String, Option<String>),
    ) {
        // There are only so many commands, so their entries always fit.
        let is_full = self.entries.len() >= limits::ENTRIES && !matches!(topic, Topic::Command(_));
        let key = (outcome, topic);
        if let Some(&index) = self.entries.get(&key) {
            self.report.entries[index].count += 1;
        } else if is_full {
            self.unlisted += 1;
        } else {
            let (message, hint) = describe();
            let diagnostic = self.diagnostic(outcome, message, hint);
            self.entries.insert(key, self.report.entries.len());
            self.report.entries.push(Entry { outcome, diagnostic, count: 1 });
        }
    }

    /// Records an event that its message identifies.
    pub fn say(&mut self, outcome: Outcome, message: impl Into<String>) {
        let message = message.into();
        self.record(outcome, Topic::Text(message.clone()), || (message, None));
    }

    /// A diagnostic about the current line.
    pub fn diagnostic(&self, outcome: Outcome, message: String, hint: Option<String>) -> Diagnostic {
        let severity = match outcome {
            Outcome::Error => Severity::Error,
            Outcome::Missing | Outcome::Ignored => Severity::Warning,
            Outcome::Approximated | Outcome::Kept | Outcome::Mapped | Outcome::Faces | Outcome::Proposed => {
                Severity::Note
            }
        };
        let Position { file, line, column } = self.position;
        let mut diagnostic = Diagnostic::new(severity, message);
        diagnostic.file = self.files.get(file as usize).cloned();
        diagnostic.hint = hint;
        if line == 0 { diagnostic } else { diagnostic.at(line, column) }
    }

    pub fn finish(mut self) -> Report {
        if self.unlisted > 0 {
            self.position = Position::default();
            let message = "the report is full, so further problems are only counted".to_owned();
            let diagnostic = self.diagnostic(Outcome::Ignored, message, None);
            self.report.entries.push(Entry { outcome: Outcome::Ignored, diagnostic, count: self.unlisted });
        }
        self.report.entries.sort_by_key(|entry| entry.outcome);
        self.report
    }
}
