//! What the program has told the user.

use std::collections::VecDeque;
use std::time::Instant;

use hoistway_formats::Severity;

pub struct Entry {
    pub severity: Severity,
    pub text: String,
    /// How many times running it was said.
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
        let text = text.to_string();
        let earlier = self.entries.pop_back_if(|last| last.text == text).map_or(0, |last| last.count);
        if self.entries.len() == Self::MOST {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry {
            severity,
            text,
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
