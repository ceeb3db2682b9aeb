//! What Skyscraper shows from inside a well. It draws only the walker's own floor unless told otherwise.

use crate::building::FloorSet;

choice! {
    /// When all the floors of a stairwell are shown at once.
    pub enum ShownWhole {
        Never = "Never",
        FromInside = "From inside",
        Always = "Always",
    }
}

record! {
    /// What is shown to someone in a shaft or stairwell.
    pub struct WellVisibility {
        optional {
            /// The floors that can be seen from it.
            floors: FloorSet = FloorSet::default(),
            /// Whether all of those are shown at once, and not only the nearest.
            all_at_once: bool = false,
            /// The floors whose structure can be seen from a shaft.
            interfloors: FloorSet = FloorSet::default(),
            /// The floors on which the outdoors can be seen from a shaft.
            outside: FloorSet = FloorSet::default(),
            /// For a stairwell.
            stairs: ShownWhole = ShownWhole::Never,
        }
    }
}
