//! A car's doors, and how long they take.

use super::behaviour::DoorSetBehaviour;
use super::floor_set::FloorSet;
use super::frame::Side;
use super::shapes::LeafMovement;
use crate::units::{Metres, Seconds};

choice! {
    /// How an elevator door's leaves move, seen from the landing.
    #[non_exhaustive]
    pub enum DoorStyle {
        Centre = "Centre opening",
        ToLeft = "Side opening, to the left",
        ToRight = "Side opening, to the right",
        CentreTwoSpeed = "Centre opening, two-speed",
        SingleToLeft = "One leaf, to the left",
        SingleToRight = "One leaf, to the right",
        ThreeSpeedToLeft = "Three-speed, to the left",
        ThreeSpeedToRight = "Three-speed, to the right",
        GateToLeft = "Gates, to the left",
        GateToRight = "Gates, to the right",
        /// The car has a gate.
        SwingToLeft = "Swing, hinged left",
        /// The car has a gate.
        SwingToRight = "Swing, hinged right",
    }
}

impl DoorStyle {
    /// How many leaves open to the left, and how many to the right.
    pub fn leaves(self) -> [u8; 2] {
        match self {
            Self::Centre => [1, 1],
            Self::CentreTwoSpeed => [2, 2],
            Self::SingleToLeft | Self::GateToLeft | Self::SwingToLeft => [1, 0],
            Self::SingleToRight | Self::GateToRight | Self::SwingToRight => [0, 1],
            Self::ToLeft => [2, 0],
            Self::ToRight => [0, 2],
            Self::ThreeSpeedToLeft => [3, 0],
            Self::ThreeSpeedToRight => [0, 3],
        }
    }

    /// How the car's leaves open, and how those on the landings do.
    pub fn movements(self) -> [LeafMovement; 2] {
        match self {
            Self::GateToLeft | Self::GateToRight => [LeafMovement::Folds; 2],
            Self::SwingToLeft | Self::SwingToRight => [LeafMovement::Folds, LeafMovement::Swings],
            _ => [LeafMovement::Slides; 2],
        }
    }

    pub(crate) fn mirrored(self) -> Self {
        let [left, right] = self.leaves();
        let is_mirrored =
            |other: &Self| other.leaves() == [right, left] && other.movements() == self.movements();
        Self::ALL.iter().copied().find(is_mirrored).unwrap_or(self)
    }
}

record! {
    /// A car door, and the landing doors that open with it.
    pub struct DoorSet {
        required {
            /// The side of the cab that it is in.
            side: Side,
            /// The floors where it opens.
            serves: FloorSet,
        }
        optional {
            /// How its leaves move.
            style: DoorStyle = DoorStyle::Centre,
            /// Its clear width.
            width: Metres = Metres(1.1),
            /// Its clear height.
            height: Metres = Metres(2.1),
            /// How far it is from the middle of its side, in the direction of [`Side::along`].
            offset: Metres = Metres::ZERO,
            /// From the inside of the cab's wall to the landing door.
            reach: Metres = Metres(0.25),
            /// Whether people open and close it by hand.
            manual: bool = false,
            /// How long it and its users take.
            timings: DoorTimings = DoorTimings::default(),
            /// Its sounds and its other timers.
            behaviour: DoorSetBehaviour = DoorSetBehaviour::default(),
        }
    }
}

record! {
    /// How long a door set and its users take.
    #[derive(Copy)]
    pub struct DoorTimings {
        optional {
            /// From shut to fully open.
            open: Seconds = Seconds(2.0),
            /// From fully open to shut.
            close: Seconds = Seconds(2.4),
            /// The least time that it stays fully open.
            dwell: Seconds = Seconds(3.0),
            /// From the last person passing to starting to close.
            close_delay: Seconds = Seconds(2.0),
            /// For one person to get in or out.
            transfer: Seconds = Seconds(1.0),
        }
    }
}
