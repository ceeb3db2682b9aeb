//! The traffic that the user has chosen to put through the building.

use std::fmt;
use std::sync::Arc;

use hoistway_sim::analysis::design_traffic;
use hoistway_sim::building::{Building, Control, Evacuation, Pattern};
use hoistway_sim::dispatch;
use hoistway_sim::traffic::{Passenger, Scenario};
use hoistway_sim::units::Seconds;

use crate::measure::number;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub pattern: Pattern,
    /// The percentage of the population that sets out in five minutes.
    pub demand: f64,
    pub minutes: f64,
    pub seed: u32,
    pub walking: bool,
    /// The share of people who take the stairs for a floor or two.
    pub stair_share: f64,
    /// In place of each group's own dispatcher.
    pub control: Option<Control>,
    /// A passenger file's name and people, in place of the pattern.
    pub file: Option<(String, Arc<[Passenger]>)>,
    /// The replications behind the Traffic panel's figures.
    pub runs: u32,
    /// In place of any traffic.
    pub evacuation: Option<Evacuation>,
}

impl Default for Setup {
    fn default() -> Self {
        Self::for_building(&Building::default())
    }
}

impl Setup {
    /// The traffic of the building's first criterion.
    pub fn for_building(building: &Building) -> Self {
        let Scenario { pattern, demand, stair_share, .. } = design_traffic(building, None);
        Self {
            pattern,
            demand,
            minutes: 30.0,
            seed: 1,
            walking: true,
            stair_share,
            control: None,
            file: None,
            runs: 5,
            evacuation: None,
        }
    }

    pub fn set_pattern(&mut self, pattern: Pattern) {
        if (pattern == Pattern::Day) != (self.pattern == Pattern::Day) {
            self.minutes = Scenario::new(pattern).duration.0 / 60.0;
        }
        self.pattern = pattern;
    }

    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::new(self.pattern);
        (scenario.demand, scenario.duration) = (self.demand, Seconds(self.minutes * 60.0));
        (scenario.seed, scenario.walking) = (self.seed.into(), self.walking);
        scenario.stair_share = self.stair_share;
        scenario.dispatcher = self.control.map(dispatch::built_in);
        scenario.passengers = self.file.as_ref().map(|(_, people)| Arc::clone(people));
        if self.evacuation.is_some() {
            (scenario.evacuation, scenario.passengers) = (self.evacuation.clone(), Some(Arc::default()));
        }
        scenario
    }

    /// When the last person sets out.
    pub fn arrivals_end(&self) -> f64 {
        if let Some(evacuation) = &self.evacuation {
            return evacuation.pre_movement.0;
        }
        let last = |people: &[Passenger]| people.iter().map(|person| person.time.0).fold(0.0, f64::max);
        self.file.as_ref().map_or(self.minutes * 60.0, |(_, people)| last(people))
    }

    /// Formats a time in the run: as a time of day for a whole day, and otherwise as elapsed time such as
    /// `12:05`.
    pub fn clock(&self, time: f64) -> String {
        let of_day = self.pattern == Pattern::Day && self.file.is_none() && self.evacuation.is_none();
        let seconds = (time + if of_day { Scenario::DAY_BEGINS * 3600.0 } else { 0.0 }) as u64;
        match seconds / 3600 {
            0 => format!("{}:{:02}", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            _ if self.evacuation.is_some() => formatter.write_str("Evacuation"),
            Some((name, _)) => formatter.write_str(name),
            None => write!(formatter, "{} {}%", self.pattern, number(self.demand, 1)),
        }
    }
}
