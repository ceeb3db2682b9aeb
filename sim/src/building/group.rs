//! Cars that work together.

use super::behaviour::GroupBehaviour;
use super::kept::Kept;
use super::{Building, FloorNumber, FloorSet};

choice! {
    /// How a group shares out its calls.
    #[non_exhaustive]
    pub enum Control {
        FirstAvailable = "First available",
        Collective = "Collective",
        Eta = "Estimated time of arrival",
        Destination = "Destination control",
    }
}

record! {
    /// Cars that share hall calls and a dispatcher. Each car names its group.
    pub struct Group {
        required {
            /// What users call it, such as `High zone`.
            name: String,
        }
        optional {
            /// Its dispatcher.
            control: Control = Control::Collective,
            /// Its dispatcher's settings in a script.
            behaviour: GroupBehaviour = GroupBehaviour::default(),
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Building {
    /// The busiest entrance among some floors, or else the nearest to the ground.
    pub(crate) fn lobby_among(&self, floors: &FloorSet) -> FloorNumber {
        let share = |floor: FloorNumber| self.floors.get(floor).map_or(0.0, |floor| floor.entrance_share);
        let nearness = |floor: &FloorNumber| (floor.0.unsigned_abs(), floor.0 < 0);
        let better = |a: &FloorNumber, b: &FloorNumber| {
            share(*b).total_cmp(&share(*a)).then(nearness(a).cmp(&nearness(b)))
        };
        floors.iter().min_by(better).unwrap_or_default()
    }
}
