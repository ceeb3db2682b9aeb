//! How a building's people travel, and what its elevators are held to.

use crate::units::Seconds;

choice! {
    /// Where people are going at some time of day.
    #[non_exhaustive]
    pub enum Pattern {
        UpPeak = "Up-peak",
        Morning = "Morning",
        Lunch = "Lunch",
        DownPeak = "Down-peak",
        TwoWay = "Two-way",
        Day = "Whole day",
    }
}

impl Pattern {
    /// Its usual mix of trips. That of a whole day changes from hour to hour.
    pub fn mix(self) -> Option<Mix> {
        match self {
            Self::UpPeak => Some(Mix::new(100.0, 0.0, 0.0)),
            Self::Morning => Some(Mix::new(85.0, 10.0, 5.0)),
            Self::Lunch => Some(Mix::new(45.0, 45.0, 10.0)),
            Self::DownPeak => Some(Mix::new(0.0, 100.0, 0.0)),
            Self::TwoWay => Some(Mix::new(50.0, 50.0, 0.0)),
            Self::Day => None,
        }
    }
}

record! {
    /// The proportions of the three kinds of trip, usually as percentages.
    #[derive(Copy)]
    pub struct Mix {
        required {
            /// From an entrance to someone's own floor.
            incoming: f64,
            /// From their floor to an entrance.
            outgoing: f64,
            /// Between two floors of the same use.
            interfloor: f64,
        }
        optional {}
    }
}

record! {
    /// Traffic that the elevators must cope with.
    #[derive(Copy)]
    pub struct Criterion {
        required {
            /// Where people are going.
            pattern: Pattern,
            /// The percentage of the population that travels in five minutes.
            demand: f64,
            /// The longest acceptable mean wait.
            wait: Seconds,
        }
        optional {
            /// The longest acceptable mean time to destination, over all the cars of a trip.
            time_to_destination: Option<Seconds> = None,
            /// The longest acceptable up-peak interval, calculated at this demand.
            interval: Option<Seconds> = None,
            /// In place of the pattern's usual mix.
            mix: Option<Mix> = None,
        }
    }
}

record! {
    /// How the people of one use travel.
    pub struct UseTraffic {
        optional {
            /// What their elevators are held to. Without any, the preset for the use applies.
            criteria: Vec<Criterion> = Vec::new(),
            /// The mean number who travel together.
            party_size: f64 = 1.0,
            /// The share who have luggage, from 0 to 1.
            luggage_share: f64 = 0.0,
            /// The share who use a wheelchair, from 0 to 1.
            wheelchair_share: f64 = 0.0,
        }
    }
}

choice! {
    /// How long the verdict simulates each criterion.
    #[non_exhaustive]
    pub enum Method {
        /// Quick enough to follow every edit.
        HalfHour = "30 minutes",
        /// Leaves out the first 15 minutes and the last 5, as ISO 8100-32 describes.
        TwoHours = "120 minutes",
    }
}
