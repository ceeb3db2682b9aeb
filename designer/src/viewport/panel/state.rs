//! What the 3D panel remembers.

use hoistway_sim::building::Side;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::Walker;
use serde::{Deserialize, Serialize};

use crate::editor::Editor;
use crate::viewport::camera::StandardView;
use crate::viewport::daylight::Hour;
use crate::viewport::request::Cutaway;

/// The ways to see the building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Whole,
    Floor,
    Section,
    XRay,
    Wireframe,
}

/// The choices that last from one launch to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub effects: bool,
    pub volume: f32,
    pub muted: bool,
}

/// An action that a command leaves for the panel's next frame, because it needs the panel's size or the run.
#[derive(Clone, Debug, PartialEq)]
pub enum ViewAction {
    View(StandardView),
    FrameSelection,
    FollowSelection,
    /// Starts walking, as this walker or else from the building's start.
    Walk(Option<Walker>),
    StopWalking,
    SavePicture,
}

/// All that the panel's commands and controls change.
pub struct Settings {
    pub mode: Mode,
    /// The side that a section takes away, and the X or Y of its plane once the user has moved it.
    pub section: (Side, Option<Metres>),
    pub preferences: Preferences,
    /// The time of day. A run of a whole day moves it on.
    pub hour: Hour,
    pub pending_action: Option<ViewAction>,
    pub walking: bool,
    pub following: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let preferences = Preferences { effects: true, volume: 0.7, muted: false };
        Self {
            mode: Mode::Whole,
            section: (Side::Front, None),
            preferences,
            hour: Hour::default(),
            pending_action: None,
            walking: false,
            following: false,
        }
    }
}

impl Settings {
    pub fn cutaway(&self, editor: &Editor) -> Cutaway {
        match self.mode {
            _ if self.walking => Cutaway::Whole,
            Mode::Whole => Cutaway::Whole,
            Mode::Floor => Cutaway::Floor(editor.floor()),
            Mode::Section => Cutaway::Section(self.section.0, self.section_at(editor)),
            Mode::XRay => Cutaway::XRay,
            Mode::Wireframe => Cutaway::Wireframe,
        }
    }

    /// Until it is moved, the plane passes through the first car.
    pub fn section_at(&self, editor: &Editor) -> Metres {
        let building = editor.building();
        let car = building.cars.ids().next().map(|car| building.car_frame(car).origin).unwrap_or_default();
        self.section.1.unwrap_or(Metres(car.dot(self.section.0.outward().abs())))
    }
}
