//! What belongs to a building as a whole.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use super::floor::Use;
use super::floor_set::FloorSet;
use super::kept::Kept;
use super::material::AssetPath;
use crate::units::{Degrees, Metres, Seconds};

record! {
    /// Everything about a building that is not one of its parts.
    pub struct Settings {
        optional {
            /// What users call the building.
            name: String = String::new(),
            /// What the title block of its drawings says.
            project: Project = Project::default(),
            /// What it is mainly for, which chooses its traffic criteria.
            usage: Use = Use::Office,
            /// Whether an import guessed its populations and capacities.
            estimated: bool = false,
            /// What its elevators are held to. Without any, the preset for its use applies.
            criteria: Vec<Criterion> = Vec::new(),
            /// Where a walk begins.
            start: Option<Viewpoint> = None,
            /// Scanned plans to trace.
            underlays: Vec<Underlay> = Vec::new(),
            /// The keys of problems that the user has dismissed.
            dismissed: BTreeSet<String> = BTreeSet::new(),
            /// The Skyscraper folder that its textures came from: absolute in memory, and relative
            /// to the building's file when saved.
            legacy_root: Option<String> = None,
            /// The names of the script and its includes, for [`SourceLine`](super::SourceLine).
            source_files: Vec<String> = Vec::new(),
            /// What an import kept without modelling.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

record! {
    /// Whom a design is for and who made it, as a title block states them.
    pub struct Project {
        optional {
            /// Whom it is for.
            client: String = String::new(),
            /// The office's number for the job.
            number: String = String::new(),
            /// The person or office that made it.
            author: String = String::new(),
            /// Which issue of the drawings this is, such as `B`.
            revision: String = String::new(),
            /// When that issue was made, as it is to be printed.
            date: String = String::new(),
        }
    }
}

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
            /// The longest acceptable mean time to destination.
            time_to_destination: Option<Seconds> = None,
        }
    }
}

record! {
    /// Someone's eye, and the way they look.
    #[derive(Copy)]
    pub struct Viewpoint {
        required {
            /// Their eye.
            eye: DVec3,
            /// The way they face.
            heading: Degrees,
        }
        optional {
            /// How far they look up.
            pitch: Degrees = Degrees::ZERO,
        }
    }
}

record! {
    /// An image under the plan.
    pub struct Underlay {
        required {
            /// The image.
            image: AssetPath,
            /// The floors that show it.
            floors: FloorSet,
            /// Where its middle lies.
            centre: DVec2,
            /// The length that its width stands for.
            width: Metres,
        }
        optional {
            /// From 0, invisible, to 1.
            opacity: f64 = 0.5,
        }
    }
}
