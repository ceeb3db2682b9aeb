//! The buildings that come inside the program.

use hoistway_formats::{Diagnostic, native};
use hoistway_sim::building::Building;

/// A building to open from the start screen.
pub struct Sample {
    pub name: &'static str,
    /// One line on what it shows.
    pub description: &'static str,
    text: &'static str,
}

impl Sample {
    pub fn building(&self) -> Result<Building, Diagnostic> {
        native::from_str(self.text)
    }
}

/// Every sample, simplest first.
pub const ALL: &[Sample] = &[
    Sample {
        name: "Small office",
        description: "Six floors, a basement and two cars",
        text: include_str!("../../samples/small-office.ron"),
    },
    Sample {
        name: "Hotel",
        description: "Guest rooms over a podium, with a service car",
        text: include_str!("../../samples/hotel.ron"),
    },
    Sample {
        name: "Atrium hotel",
        description: "Glass cars rise past eleven galleries",
        text: include_str!("../../samples/atrium-hotel.ron"),
    },
    Sample {
        name: "Twisted tower",
        description: "Flats that turn 6° on each floor",
        text: include_str!("../../samples/twisted-tower.ron"),
    },
    Sample {
        name: "Zoned tower",
        description: "Offices in low, middle and high zones",
        text: include_str!("../../samples/zoned-tower.ron"),
    },
    Sample {
        name: "Supertall",
        description: "A sky lobby reached by double-deck shuttles",
        text: include_str!("../../samples/supertall.ron"),
    },
];
