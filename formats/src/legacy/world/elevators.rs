//! Elevators, their controllers and their call stations, in the script's own terms.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Kept, Side, SourceLine};
use hoistway_sim::units::Seconds;

use super::polygon::Bounds;

#[derive(Default)]
pub(in crate::legacy) struct ScriptElevator {
    pub name: String,
    pub kind: String,
    pub id: String,
    /// In feet per second.
    pub up_speed: f64,
    pub down_speed: f64,
    /// As shares of the speed per second.
    pub acceleration: f64,
    pub deceleration: f64,
    pub acceleration_jerk: Option<f64>,
    pub deceleration_jerk: Option<f64>,
    pub shaft_number: i32,
    pub departure_delay: f64,
    pub has_manual_doors: bool,
    pub recall: Option<i32>,
    /// The floor, and how long the elevator is idle first.
    pub parking: Option<(i32, Seconds)>,
    pub motor_height: Option<f64>,
    /// There once `CreateElevator` has run.
    pub position: Option<ElevatorPosition>,
    pub decks: Vec<ScriptDeck>,
    pub kept: Vec<Kept>,
}

#[derive(Clone, Copy)]
pub(in crate::legacy) struct ElevatorPosition {
    pub well: usize,
    pub origin: DVec2,
    pub source: SourceLine,
}

#[derive(Default)]
pub(in crate::legacy) struct ScriptDeck {
    pub serves: BTreeSet<i32>,
    pub door_count: Option<usize>,
    pub door_speed: Option<f64>,
    /// There once it has been created.
    pub start: Option<i32>,
    /// Clockwise, in degrees.
    pub turn: f64,
    pub doors: Vec<ScriptDoorSet>,
    pub panels: Vec<Panel>,
    pub kept: Vec<Kept>,
}

#[derive(Clone, Default)]
pub(in crate::legacy) struct ScriptDoorSet {
    pub speed: Option<f64>,
    /// In seconds.
    pub dwell: Option<f64>,
    /// The thickness and middle that `SetShaftDoors` gave.
    pub preset: Option<(f64, DVec2)>,
    pub car: DoorLeaves,
    pub landings: BTreeMap<i32, DoorLeaves>,
}

/// The leaves that close one opening.
#[derive(Clone)]
pub(in crate::legacy) struct DoorLeaves {
    /// Those that do not yet know how far they travel.
    pub unfinished: Vec<Sliding>,
    /// Round all its leaves, from the elevator's origin and the walking surface.
    pub bounds: Bounds,
    /// Clockwise about the elevator's origin, in degrees.
    pub turn: f64,
    /// Whether any leaf slides towards − and towards + along the opening.
    pub slides: [bool; 2],
    /// In seconds.
    pub opening_time: f64,
    pub closing_time: f64,
}

impl Default for DoorLeaves {
    fn default() -> Self {
        let bounds = Bounds::NOTHING;
        Self {
            unfinished: Vec::new(),
            bounds,
            turn: 0.0,
            slides: [false; 2],
            opening_time: 0.0,
            closing_time: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::legacy) enum Slide {
    Up,
    Down,
    /// Towards − along the opening.
    Left,
    Right,
}

#[derive(Clone)]
pub(in crate::legacy) struct Sliding {
    pub part: usize,
    pub bounds: Bounds,
    pub slide: Slide,
    /// Opening and closing, in the original's own measure.
    pub speeds: DVec2,
}

/// A grid of buttons.
#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub centre: DVec3,
    pub facing: Side,
    /// Its columns and rows.
    pub cells: DVec2,
    pub button: DVec2,
    /// Between buttons and round the edge, in buttons.
    pub gap: DVec2,
}

impl Panel {
    pub fn size(&self) -> DVec2 {
        ((self.cells + 1.0) * self.gap + self.cells) * self.button
    }

    /// The middle of a cell, counted from 1 at the top left, then moved by some buttons.
    pub fn cell(&self, column_and_row: DVec2, nudge: DVec2) -> DVec3 {
        let from_corner = (column_and_row * (self.gap + 1.0) - 0.5) * self.button - self.size() / 2.0;
        let offset = from_corner * DVec2::new(1.0, -1.0) + nudge * self.button;
        self.centre + (self.facing.along() * offset.x).extend(offset.y)
    }
}

#[derive(Default)]
pub(in crate::legacy) struct Controller {
    pub name: String,
    /// Their indices.
    pub elevators: BTreeSet<usize>,
    pub takes_destinations: bool,
    pub kept: Vec<Kept>,
}

pub(in crate::legacy) struct Station {
    pub floor: i32,
    /// Its number among the stations of its floor.
    pub number: i32,
    /// An index, though perhaps of a controller that is never made.
    pub controller: Option<usize>,
    /// Its height is above the walking surface.
    pub position: DVec3,
    pub panel: Option<Panel>,
    pub kept: Vec<Kept>,
}
