//! What belongs to a building as a whole.

mod evacuation;
mod traffic;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};

use super::behaviour::SiteBehaviour;
use super::design_option::DesignOption;
use super::floor::Use;
use super::floor_set::FloorSet;
use super::kept::Kept;
use super::material::AssetPath;
use super::model_source::SourceModel;
use super::plan_underlay::PlanUnderlay;
use crate::units::{Degrees, Metres};

pub use evacuation::*;
pub use traffic::*;

record! {
    /// Everything about a building that is not one of its parts.
    pub struct Settings {
        optional {
            /// What users call the building.
            name: String = String::new(),
            /// Tells it from other buildings in the ids of an export, whatever it is renamed to.
            identity: String = String::new(),
            /// What the title block of its drawings says.
            project: Project = Project::default(),
            /// What it is mainly for. People on floors with no traffic of their own, such as lobbies, count as this.
            usage: Use = Use::Office,
            /// Whether an import guessed its populations and capacities.
            estimated: bool = false,
            /// What the elevators of its main use are held to. Without any, the preset for that use applies.
            criteria: Vec<Criterion> = Vec::new(),
            /// How the people of each use travel, where that differs from the defaults.
            uses: BTreeMap<Use, UseTraffic> = BTreeMap::new(),
            /// The share of people, from 0 to 1, who take the stairs for a floor or two in the verdict.
            stair_share: f64 = 0.0,
            /// How long the verdict simulates.
            method: Method = Method::HalfHour,
            /// What its time to clear assumes.
            evacuation: Evacuation = Evacuation::default(),
            /// The guests in each hotel room that is counted by its key.
            people_per_key: f64 = 1.5,
            /// The residents for each bedroom that is counted.
            people_per_bedroom: f64 = 1.5,
            /// Its alternative elevators, which [`edit::options`](crate::edit::options) changes.
            options: Vec<DesignOption> = Vec::new(),
            /// Where a walk begins.
            start: Option<Viewpoint> = None,
            /// Scanned plans to trace.
            underlays: Vec<Underlay> = Vec::new(),
            /// DXF and PDF plans to trace.
            plans: Vec<PlanUnderlay> = Vec::new(),
            /// The keys of problems that the user has dismissed.
            dismissed: BTreeSet<String> = BTreeSet::new(),
            /// The Skyscraper folder that its textures came from: absolute in memory, and relative
            /// to the building's file when saved.
            legacy_root: Option<String> = None,
            /// The names of the script and its includes, for [`SourceLine`](super::SourceLine).
            source_files: Vec<String> = Vec::new(),
            /// The IFC model that it came from.
            model: Option<SourceModel> = None,
            /// A checksum of the script's commands, which tells whether they have changed since the import.
            source_checksum: String = String::new(),
            /// The sounds, triggers and actions that belong to no floor or car.
            behaviour: SiteBehaviour = SiteBehaviour::default(),
            /// The kept lines that an edit may have made wrong, until the user changes or accepts them.
            outdated_lines: BTreeSet<String> = BTreeSet::new(),
            /// The script lines that an import did not understand.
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
