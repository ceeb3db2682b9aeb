//! Conditions that pick some of the times that a line runs.

use std::collections::{BTreeMap, BTreeSet};

use super::statement::Statement;
use crate::legacy::trace::{Run, Section};

/// A test of the variables of sections and loops.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Guard(Vec<Term>);

/// All the variables are within their ranges.
type Term = Vec<(String, i32, i32)>;

/// The variables that a condition on this run can read, the likeliest first.
fn variables(run: &Run) -> Vec<(&str, i32)> {
    let of_section = match run.section {
        Section::Floor(floor) => vec![("floor", floor)],
        Section::CallStation { floor, station } => vec![("floor", floor), ("callstation", station)],
        Section::Elevator(elevator) => vec![("elevator", elevator)],
        Section::Car { elevator, car } => vec![("elevator", elevator), ("car", car)],
        Section::Controller(number) => vec![("controller", number)],
        Section::Vehicle(number) => vec![("vehicle", number)],
        _ => Vec::new(),
    };
    of_section.into_iter().chain(run.loops.iter().map(|(name, value)| (name.as_str(), *value))).collect()
}

fn ranges(values: &BTreeSet<i32>) -> Vec<(i32, i32)> {
    let mut ranges: Vec<(i32, i32)> = Vec::new();
    for &value in values {
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == value => *last = value,
            _ => ranges.push((value, value)),
        }
    }
    ranges
}

impl Guard {
    /// Holds for the chosen runs and not for the others, if any condition can tell them apart.
    pub fn between(chosen: &[&Run], others: &[&Run]) -> Option<Self> {
        let [chosen, others] =
            [chosen, others].map(|runs| runs.iter().map(|run| variables(run)).collect::<Vec<_>>());
        let value =
            |run: &[(&str, i32)], name: &str| run.iter().find(|(it, _)| *it == name).map(|(_, value)| *value);
        // A variable that some runs lack would be compared as text.
        let names = chosen.first()?.iter().map(|(name, _)| *name);
        let names: Vec<_> =
            names.filter(|name| chosen.iter().chain(&others).all(|run| value(run, name).is_some())).collect();
        let choices = names.iter().map(|name| vec![*name]).chain([names.clone()]);
        choices.filter(|names| !names.is_empty()).find_map(|names| {
            let values = |runs: &[Vec<(&str, i32)>]| -> BTreeSet<Vec<i32>> {
                runs.iter().map(|run| names.iter().filter_map(|name| value(run, name)).collect()).collect()
            };
            let wanted = values(&chosen);
            wanted.is_disjoint(&values(&others)).then(|| Self::of(&names, &wanted))
        })
    }

    fn of(names: &[&str], wanted: &BTreeSet<Vec<i32>>) -> Self {
        let mut by_rest = BTreeMap::<&[i32], BTreeSet<i32>>::new();
        for values in wanted {
            by_rest.entry(&values[1..]).or_default().insert(values[0]);
        }
        let terms = by_rest.into_iter().flat_map(|(rest, firsts)| {
            ranges(&firsts).into_iter().map(move |range| {
                let bounds = [range].into_iter().chain(rest.iter().map(|value| (*value, *value)));
                names.iter().zip(bounds).map(|(name, (low, high))| ((*name).to_owned(), low, high)).collect()
            })
        });
        Self(terms.collect())
    }

    fn condition(&self, holds: bool) -> String {
        let (all, any) = if holds { (" & ", " | ") } else { (" | ", " & ") };
        let comparisons = |(name, low, high): &(String, i32, i32)| match (low == high, holds) {
            (true, true) => vec![format!("%{name}% = {low}")],
            (true, false) => vec![format!("%{name}% ! {low}")],
            (false, true) => vec![format!("%{name}% > {}", low - 1), format!("%{name}% < {}", high + 1)],
            (false, false) => vec![format!("%{name}% < {low}"), format!("%{name}% > {high}")],
        };
        let term = |term: &Term| match &term.iter().flat_map(comparisons).collect::<Vec<_>>()[..] {
            several @ [_, _, ..] if self.0.len() > 1 => format!("({})", several.join(all)),
            others => others.join(all),
        };
        self.0.iter().map(term).collect::<Vec<_>>().join(any)
    }

    /// The guards of a line that runs as this one does, but only where this holds.
    pub fn only(&self, line: &Statement) -> String {
        let names: BTreeSet<_> = self.0.iter().flatten().map(|(name, ..)| name.as_str()).collect();
        // The line's own conditions held for every chosen value, so those on the same variables say no more.
        let is_implied = !line.guards.contains(").")
            && line.guards.split('%').skip(1).step_by(2).all(|name| names.contains(name));
        format!("If[{}] {}", self.condition(true), if is_implied { "" } else { line.guards })
    }

    /// The guards of a line that runs as before, but not where this holds.
    pub fn except(&self, guards: &str) -> String {
        let condition = self.condition(false);
        let earlier = guards.split_once(']').filter(|(first, _)| !first.contains('|') && first.contains('!'));
        match earlier.filter(|_| !condition.contains(['|', '('])) {
            Some((first, rest)) => format!("{first} & {condition}]{rest}"),
            None => format!("If[{condition}] {guards}"),
        }
    }
}
