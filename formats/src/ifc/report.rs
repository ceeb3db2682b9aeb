//! What became of the things in a model.

use std::collections::BTreeMap;
use std::path::Path;

use super::geometry::ShapeError;
use super::products::{Contents, Product};
use crate::legacy::{Entry, Outcome, Report};
use crate::{Diagnostic, Severity};

pub(super) struct Reporter<'a> {
    path: &'a Path,
    report: Report,
    /// Each message's index among the entries.
    known: BTreeMap<String, usize>,
}

impl<'a> Reporter<'a> {
    pub fn new(path: &'a Path, contents: &Contents) -> Self {
        let mut reporter = Self { path, report: Report::default(), known: BTreeMap::new() };
        for failure in &contents.failures {
            let message = format!("{} left out: {}", noun(&failure.class), failure.cause);
            if failure.cause == ShapeError::NoFaces {
                reporter.add(Outcome::Proposed, Severity::Note, message, Some(failure.line));
            } else {
                reporter.add(Outcome::Error, Severity::Warning, message, Some(failure.line));
                reporter.report.errors += 1;
            }
        }
        reporter
    }

    /// Records what became of a product. `what` follows the name of its class.
    pub fn product(&mut self, product: &Product, outcome: Outcome, what: &str) {
        *if outcome == Outcome::Faces { &mut self.report.skipped } else { &mut self.report.mapped } += 1;
        self.add(outcome, Severity::Note, format!("{} {what}", noun(&product.class)), Some(product.line));
    }

    pub fn propose(&mut self, message: String) {
        self.add(Outcome::Proposed, Severity::Note, message, None);
    }

    pub fn warn(&mut self, message: String) {
        self.add(Outcome::Proposed, Severity::Warning, message, None);
    }

    fn add(&mut self, outcome: Outcome, severity: Severity, message: String, line: Option<u32>) {
        let entries = &mut self.report.entries;
        let index = *self.known.entry(message).or_insert_with_key(|message| {
            let diagnostic = Diagnostic::new(severity, message).in_file(self.path);
            let diagnostic = line.into_iter().fold(diagnostic, |diagnostic, line| diagnostic.at(line, 1));
            entries.push(Entry { outcome, diagnostic, count: 0 });
            entries.len() - 1
        });
        entries[index].count += 1;
    }

    pub fn finish(mut self) -> Report {
        self.report.commands = self.report.mapped + self.report.skipped + self.report.errors;
        self.report.entries.sort_by_key(|entry| entry.outcome);
        self.report
    }
}

fn noun(class: &str) -> String {
    match class {
        "BUILDINGELEMENTPROXY" => "object of no class".into(),
        "CURTAINWALL" => "curtain wall".into(),
        "STAIRFLIGHT" => "stair flight".into(),
        "RAMPFLIGHT" => "ramp flight".into(),
        "FURNISHINGELEMENT" => "furniture".into(),
        "OPENINGELEMENT" => "opening".into(),
        class => {
            let spaced = |name: String, word| name.replace(word, &format!(" {word}"));
            let words = ["element", "terminal", "segment", "fitting", "appliance", "accessory", "fixture"];
            words.into_iter().fold(class.to_lowercase(), spaced).trim().to_owned()
        }
    }
}
