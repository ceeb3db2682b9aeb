//! How a building is emptied in an evacuation.

use crate::building::ids::FloorNumber;
use crate::units::{Seconds, Speed};

choice! {
    /// How people get down in an evacuation.
    #[non_exhaustive]
    pub enum Egress {
        Stairs = "Stairs",
        Cars = "Cars",
        /// Each takes whichever should get them out sooner.
        Both = "Stairs and cars",
    }
}

record! {
    /// The assumptions of an evacuation.
    pub struct Evacuation {
        optional {
            /// How people get down.
            by: Egress = Egress::Stairs,
            /// People start to move at times spread evenly from their alarm until this long after it.
            pre_movement: Seconds = Seconds(60.0),
            /// Whether floors get the alarm two at a time, rather than all at once.
            phased: bool = false,
            /// From one phase's alarm to the next.
            phase_interval: Seconds = Seconds(120.0),
            /// The first phase is this floor and the one above. Without one, phases go from the top down.
            fire_floor: Option<FloorNumber> = None,
            /// The share of people, from 0 to 1, who use a wheelchair.
            wheelchair_share: f64 = 0.0,
            /// On the level, with nobody in the way.
            walking_speed: Speed = Speed(1.19),
            /// Along the slope of a stair, with nobody in the way.
            stair_speed: Speed = Speed(0.92),
            /// The names of the exits, doors and stairs that cannot be used.
            closed: Vec<String> = Vec::new(),
        }
    }
}
