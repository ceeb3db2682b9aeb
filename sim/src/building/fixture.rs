//! Buttons, panels, lanterns, indicators and signs.

mod design;

pub use design::*;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::behaviour::{ActionList, Lock};
use super::finish::Finish;
use super::frame::Direction;
use super::ids::FloorNumber;
use super::level::Level;
use super::material::AssetPath;
use super::panel::ButtonPanel;
use crate::units::{Degrees, Seconds};

record! {
    /// An upright rectangle that does or shows something. It acts for the car that owns it, and on
    /// a landing for that car's whole group.
    pub struct Fixture {
        required {
            /// What it does or shows.
            role: Role,
            /// Its middle in plan.
            at: DVec2,
            /// The height of its middle.
            level: Level,
            /// The way its face points.
            facing: Degrees,
            /// Its width and height.
            size: DVec2,
        }
        optional {
            /// Its face at rest, then lit; or one for each position of a switch. Without any, the
            /// face is drawn from its role.
            looks: Vec<Finish> = Vec::new(),
            /// The look of a face that is drawn from its role. What is on a panel takes the plate's.
            design: FixtureDesign = FixtureDesign::default(),
            /// For an indicator or sign: shows the material named this followed by the floor's label.
            prefix: Option<String> = None,
            /// Plays when it is pressed, or when a display changes.
            sound: Option<AssetPath> = None,
            /// Its lock.
            lock: Option<Lock> = None,
            /// The position that a control starts in, counted from 0.
            start_position: u16 = 0,
            /// Whether a lantern shows the way that its car is moving, and not its arrival.
            shows_travel: bool = false,
            /// How long a keypad's display shows what it was told.
            display_time: Option<Seconds> = None,
            /// For a plate: the buttons, switches and indicators on it, which are derived from this.
            panel: Option<Box<ButtonPanel>> = None,
        }
    }
}

/// What a fixture does or shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// The plate behind other fixtures.
    Panel,
    /// Calls a car to this landing.
    Call(Direction),
    /// Asks for a floor: in a car, or on a landing under destination control.
    Floor(FloorNumber),
    /// Opens the doors.
    OpenDoors,
    /// Closes the doors.
    CloseDoors,
    /// Rings the alarm.
    Alarm,
    /// A destination keypad as a whole.
    Keypad,
    /// A button or switch with a script's word for each of its positions, as format version 1 had them.
    /// A migration or an export reads it as a [`Control`](Self::Control).
    Switch(Vec<String>),
    /// Lights when the car is about to leave this way.
    Lantern(Direction),
    /// Shows where the car is.
    Indicator,
    /// Shows the car that a destination call was given.
    Assignment,
    /// Shows the label of the floor that it is on.
    FloorSign,
    /// Shows these words.
    Sign(String),
    /// Any other button or switch. A click steps it to its next position, whose actions then run.
    Control(Vec<ActionList>),
    /// Stands for the button of every floor in a [`ButtonGrid`](super::ButtonGrid).
    EachFloor,
}

impl Role {
    /// Whether it is a button, a switch or a keypad.
    pub fn is_pressed(&self) -> bool {
        !matches!(
            self,
            Self::Panel
                | Self::Lantern(_)
                | Self::Indicator
                | Self::Assignment
                | Self::FloorSign
                | Self::Sign(_)
        )
    }
}
