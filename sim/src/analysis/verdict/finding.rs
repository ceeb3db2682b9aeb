//! How one group did against one criterion.

use std::fmt;

use crate::building::{CarId, Criterion, GroupId, Use};
use crate::units::{Seconds, tidy};

/// How one group served the people of one use, against one criterion. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it was held to.
    pub criterion: Criterion,
    /// The group's name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// The mean wait for this group, which says little if it was saturated.
    pub wait: Seconds,
    /// The mean time to destination of its riders, over all the cars of their trips.
    pub time_to_destination: Seconds,
    /// Whether its queues kept growing.
    pub saturated: bool,
    /// Whose criterion it is.
    pub usage: Use,
    /// The rides that the means are taken over.
    pub rides: usize,
    /// The share of those riders, from 0 to 1, who also took another car.
    pub transfer_share: f64,
    /// The calculated up-peak interval at this demand, if the criterion limits it.
    pub interval: Option<Seconds>,
    /// Whether the building has other uses, so that a sentence must say which is meant.
    pub(super) is_mixed_use: bool,
}

impl Finding {
    /// Whether the group met the criterion.
    pub fn passes(&self) -> bool {
        !self.saturated && self.strain() <= 1.0
    }

    /// The traffic in words, as in `morning`, or in a building of several uses `hotel two-way`.
    pub fn traffic(&self) -> String {
        let usage = if self.is_mixed_use { format!("{} ", self.usage) } else { String::new() };
        format!("{usage}{}", self.criterion.pattern).to_lowercase()
    }

    /// The share of its limit that the worst figure took.
    pub(in crate::analysis) fn strain(&self) -> f64 {
        self.limited_figures().map(|(_, found, limit)| found / limit).fold(0.0, f64::max)
    }

    /// Orders findings from the most comfortable to the worst.
    pub(super) fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.saturated.cmp(&other.saturated).then(self.strain().total_cmp(&other.strain()))
    }

    /// The name, value and limit of the first figure that is over its limit, or else of the wait.
    pub(super) fn deciding_figure(&self) -> (&'static str, Seconds, Seconds) {
        let failed = self.limited_figures().find(|(_, found, limit)| found > limit);
        failed.unwrap_or(("wait", self.wait, self.criterion.wait))
    }

    /// The name, value and limit of each figure that has a limit.
    fn limited_figures(&self) -> impl Iterator<Item = (&'static str, Seconds, Seconds)> {
        let journey = if self.transfer_share > 0.5 { "whole trip" } else { "time to destination" };
        let figures = [
            ("wait", Some(self.wait), Some(self.criterion.wait)),
            (journey, Some(self.time_to_destination), self.criterion.time_to_destination),
            ("interval", self.interval, self.criterion.interval),
        ];
        figures.into_iter().filter_map(|(name, found, limit)| Some((name, found?, limit?)))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, traffic) = (&self.name, self.traffic());
        if self.saturated {
            return write!(
                formatter,
                "{name}: saturated by {traffic} traffic at {}%",
                tidy(self.criterion.demand)
            );
        }
        let (what, Seconds(found), Seconds(limit)) = self.deciding_figure();
        // "35 s, over the 35 s criterion" would read as a mistake.
        let decimals = usize::from(found > limit && found.round() <= limit);
        let side = if found > limit { "over" } else { "within" };
        write!(formatter, "{name}: {traffic} {what} {found:.decimals$} s, {side} the {limit} s criterion")
    }
}
