//! The criteria that come with each use.

use crate::building::{Criterion, Pattern, Use};
use crate::units::Seconds;

/// A set of criteria for one use.
///
/// The figures are based on restatements of the standards named. Meeting them does not show compliance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preset {
    /// What users call it.
    pub name: &'static str,
    /// The publication that its figures are based on.
    pub based_on: &'static str,
    /// The traffic to cope with.
    pub criteria: &'static [Criterion],
}

const ISO: &str = "ISO 8100-32:2020";

const fn wait(pattern: Pattern, demand: f64, seconds: f64) -> Criterion {
    Criterion {
        pattern,
        demand,
        wait: Seconds(seconds),
        time_to_destination: None,
        interval: None,
        mix: None,
    }
}

impl Preset {
    const OFFICE: Self = Self {
        name: "Office",
        based_on: ISO,
        criteria: &[wait(Pattern::Morning, 12.0, 35.0), wait(Pattern::Lunch, 11.0, 40.0)],
    };
    const PRIME_OFFICE: Self = Self {
        name: "Prime office",
        based_on: "BCO 2014",
        criteria: &[
            Criterion { time_to_destination: Some(Seconds(110.0)), ..wait(Pattern::Morning, 12.0, 25.0) },
            wait(Pattern::Lunch, 13.0, 40.0),
        ],
    };
    const HOTEL: Self = Self { name: "Hotel", based_on: ISO, criteria: &[wait(Pattern::TwoWay, 12.0, 40.0)] };
    const RESIDENTIAL: Self =
        Self { name: "Residential", based_on: ISO, criteria: &[wait(Pattern::TwoWay, 7.0, 60.0)] };
    /// A visit of about an hour makes two trips for each place, or about 15% in five minutes.
    const VISITORS: Self = Self {
        name: "Visitors",
        based_on: "Hoistway's own planning figures",
        criteria: &[wait(Pattern::TwoWay, 15.0, 60.0)],
    };

    /// Every preset, in the order a menu lists them.
    pub const ALL: &[Self] =
        &[Self::OFFICE, Self::PRIME_OFFICE, Self::HOTEL, Self::RESIDENTIAL, Self::VISITORS];

    /// The one that applies to a use until it is given criteria of its own.
    pub fn for_use(usage: Use) -> Self {
        match usage {
            Use::Hotel => Self::HOTEL,
            Use::Residential => Self::RESIDENTIAL,
            Use::Retail | Use::Restaurant | Use::ViewingDeck => Self::VISITORS,
            Use::Office | Use::Lobby | Use::Parking | Use::Plant | Use::Roof | Use::Other => Self::OFFICE,
        }
    }
}
