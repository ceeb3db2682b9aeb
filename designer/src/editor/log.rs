//! What the program has told the user.

use std::collections::VecDeque;
use std::time::Instant;

use hoistway_formats::{Diagnostic, Severity};
use hoistway_sim::building::Object;

pub struct Entry {
    pub severity: Severity,
    pub text: String,
    /// What it is about, which a click selects.
    pub objects: Vec<Object>,
    /// How many times in a row it was logged.
    pub count: u32,
    pub at: Instant,
}

/// The latest messages. The newest also shows for a moment over the window.
#[derive(Default)]
pub struct Log {
    entries: VecDeque<Entry>,
    /// Whether the newest has yet to be dismissed.
    pub(crate) unread: bool,
}

impl Log {
    const MOST: usize = 500;

    pub fn note(&mut self, text: impl ToString) {
        self.add(Severity::Note, text);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Severity::Warning, text);
    }

    pub fn error(&mut self, text: impl ToString) {
        self.add(Severity::Error, text);
    }

    pub fn add(&mut self, severity: Severity, text: impl ToString) {
        self.push(severity, text.to_string(), Vec::new());
    }

    /// Adds a diagnostic, with the objects that it is about.
    pub fn report(&mut self, diagnostic: &Diagnostic) {
        self.push(diagnostic.severity, diagnostic.to_string(), diagnostic.objects.clone());
    }

    /// In another document, the same ids mean other things.
    pub(super) fn forget_objects(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.objects.clear());
    }

    fn push(&mut self, severity: Severity, text: String, objects: Vec<Object>) {
        let earlier = self.entries.pop_back_if(|last| last.text == text).map_or(0, |last| last.count);
        if self.entries.len() == Self::MOST {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry {
            severity,
            text,
            objects,
            count: earlier.saturating_add(1),
            at: Instant::now(),
        });
        self.unread = true;
    }

    /// Oldest first.
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
