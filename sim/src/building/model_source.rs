//! What a building remembers of the IFC model that it came from.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::ids::FloorNumber;

/// IFC's name for one thing, which it keeps from one version of a model to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GlobalId(pub String);

impl fmt::Display for GlobalId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

record! {
    /// The model that a building was imported from.
    pub struct SourceModel {
        optional {
            /// The model's coordinates of the building's origin. One far from its own origin is moved there.
            origin: DVec3 = DVec3::ZERO,
            /// The ids of its project, its site and its building.
            ids: Vec<GlobalId> = Vec::new(),
            /// Its storeys that are not floors.
            unused_levels: Vec<GlobalId> = Vec::new(),
        }
    }
}

record! {
    /// The things in a model that an element, a door or a window stands for.
    pub struct ModelSource {
        required {
            /// Their IFC class, in capitals, such as `IFCBEAM`.
            class: String,
            /// One for each floor that it repeats on.
            ids: Vec<SourceId>,
        }
        optional {}
    }
}

record! {
    /// The id that something has on one floor.
    pub struct SourceId {
        required {
            /// The floor that its element is measured from.
            floor: FloorNumber,
            /// The id.
            id: GlobalId,
        }
        optional {}
    }
}

impl ModelSource {
    /// Its id on a floor, unless it has been put there since the import.
    pub fn id_on(&self, floor: FloorNumber) -> Option<&GlobalId> {
        self.ids.iter().find(|source| source.floor == floor).map(|source| &source.id)
    }
}
