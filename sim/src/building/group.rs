//! Cars that work together.

use super::behaviour::GroupBehaviour;
use super::kept::Kept;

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
