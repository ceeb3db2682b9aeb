//! Changes the line of a setting, or adds one.

use super::draft::Draft;
use super::rewriting::{Argument, Changes};
use super::statement::decimal;
use crate::legacy::trace::{RunId, Section, number};

/// The settings of one floor, elevator or deck.
pub(super) struct Settings<'a> {
    pub draft: &'a Draft,
    pub changes: &'a mut Changes,
    /// Where its lines may be.
    pub sections: Vec<Section>,
    /// A new line goes after the last of the first of these commands that it has.
    pub anchors: &'static [&'static str],
}

impl Settings<'_> {
    pub fn runs(&self, key: &'static str) -> Vec<RunId> {
        let mut runs: Vec<_> =
            self.sections.iter().flat_map(|section| self.draft.runs(*section, key)).copied().collect();
        runs.sort_unstable();
        runs
    }

    pub fn last(&self, key: &'static str) -> Option<RunId> {
        self.runs(key).pop()
    }

    pub fn value(&self, key: &'static str) -> Option<f64> {
        number(self.draft.trace[self.last(key)?].values().first()?)
    }

    pub fn add(&mut self, line: String) {
        if let Some(anchor) = self.anchors.iter().find_map(|key| self.last(key)) {
            self.changes.of(anchor).then.push(line);
        }
    }

    /// `unset` is its value without a line.
    pub fn set_number(&mut self, key: &'static str, value: f64, unset: f64) {
        let old = self.value(key).unwrap_or(unset);
        // The shortest number that is as good, since the building's own figures are rounded.
        let short = (0..6).map(|places| (value * 10_f64.powi(places)).round() / 10_f64.powi(places));
        let value = short
            .into_iter()
            .find(|short| (short - value).abs() < 1e-5 * value.abs().min(2.0))
            .unwrap_or(value);
        match self.last(key) {
            _ if (value - old).abs() <= 1e-5 * value.abs().min(2.0) + 1e-6 => {}
            Some(run) => self.changes.set(run, 0, Argument::Shift(value - old)),
            None => self.add(format!("{key} = {}", decimal(value))),
        }
    }

    /// Without a value, it has no line.
    pub fn set_text(&mut self, key: &'static str, value: Option<String>) {
        let Some(value) = value.filter(|value| !value.is_empty()) else {
            return self.runs(key).into_iter().for_each(|run| self.changes.remove(run));
        };
        // A line break would start a command. Without it the text differs, and the proof says so.
        let line = format!("{key} = {}", value.replace(char::is_control, " "));
        match self.last(key) {
            Some(run) => self.changes.of(run).instead = Some(vec![line]),
            None => self.add(line),
        }
    }

    /// For a list that each of its lines adds to.
    pub fn set_list(&mut self, key: &'static str, list: String) {
        self.set_text(key, None);
        self.set_text(key, Some(list));
    }
}
