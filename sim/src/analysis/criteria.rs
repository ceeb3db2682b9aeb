//! What elevators are held to.

use crate::building::{Building, Criterion, Pattern, Use};
use crate::traffic::Scenario;
use crate::units::Seconds;

/// A set of criteria for one kind of building.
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

    /// Every preset, in the order a menu lists them.
    pub const ALL: &[Self] = &[Self::OFFICE, Self::PRIME_OFFICE, Self::HOTEL, Self::RESIDENTIAL];

    /// The one that applies to a building of this use until it is given criteria of its own.
    pub fn for_use(usage: Use) -> Self {
        match usage {
            Use::Hotel => Self::HOTEL,
            Use::Residential => Self::RESIDENTIAL,
            _ => Self::OFFICE,
        }
    }

    /// The one that a building's criteria match, if any.
    pub fn matching(building: &Building) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.criteria == criteria(building))
    }
}

/// What a building is held to: its own criteria, or else the preset for its use.
pub fn criteria(building: &Building) -> &[Criterion] {
    match &building.settings.criteria[..] {
        [] => Preset::for_use(building.settings.usage).criteria,
        own => own,
    }
}

/// A pattern, or else that of the first criterion, at the demand that the building is held to in it.
pub fn design_traffic(building: &Building, pattern: Option<Pattern>) -> Scenario {
    let criterion =
        criteria(building).iter().find(|criterion| pattern.is_none_or(|it| it == criterion.pattern));
    let mut scenario = Scenario::new(pattern.or(criterion.map(|it| it.pattern)).unwrap_or(Pattern::Morning));
    scenario.demand = criterion.map_or(scenario.demand, |criterion| criterion.demand);
    scenario
}
