//! The options of each tool, as the options bar sets them.

use hoistway_sim::building::{AssetPath, DoorKind, FloorSet, Side, StairForm, Use};
use hoistway_sim::edit::elements::CarOptions;
use hoistway_sim::units::{Degrees, Metres};

use crate::editor::{PointInput, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlabKind {
    Floor,
    Hole,
    Roof,
}

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub slab: SlabKind,
    pub glazed_wall: bool,
    pub glazed_enclosure: bool,
    pub roofed: bool,
    pub wall_thickness: Metres,
    pub door: DoorKind,
    pub door_width: Metres,
    pub hinged_at_end: bool,
    pub window_width: Metres,
    pub window_height: Metres,
    pub window_sill: Metres,
    pub round_column: bool,
    pub column_width: Metres,
    pub room_use: Use,
    pub room_population: u32,
    /// The floors of a new shaft or stairwell, if not all.
    pub well_floors: Option<FloorSet>,
    pub car: CarOptions,
    pub facing: bool,
    /// `None` draws a whole stairwell.
    pub stair: Option<StairForm>,
    pub flight_width: Metres,
    pub walkway: bool,
    pub reversed: bool,
    pub prop: Option<AssetPath>,
    pub prop_rotation: Degrees,
    pub scaling_underlay: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            slab: SlabKind::Floor,
            glazed_wall: false,
            glazed_enclosure: true,
            roofed: true,
            wall_thickness: Metres(0.2),
            door: DoorKind::Swing,
            door_width: Self::usual_width(DoorKind::Swing),
            hinged_at_end: false,
            window_width: Metres(1.5),
            window_height: Metres(1.4),
            window_sill: Metres(0.9),
            round_column: false,
            column_width: Metres(0.5),
            room_use: Use::Office,
            room_population: 0,
            well_floors: None,
            car: CarOptions::default(),
            facing: false,
            stair: None,
            flight_width: Metres(1.2),
            walkway: false,
            reversed: false,
            prop: None,
            prop_rotation: Degrees::ZERO,
            scaling_underlay: false,
        }
    }
}

impl Options {
    pub fn usual_width(kind: DoorKind) -> Metres {
        Metres(match kind {
            DoorKind::Sliding => 2.0,
            DoorKind::Revolving => 2.5,
            _ => 1.0,
        })
    }

    pub fn point_input(&self, tool: Tool) -> PointInput {
        match tool {
            Tool::Slab | Tool::Room => PointInput::Outline,
            Tool::Wall => PointInput::Chain,
            Tool::Column | Tool::Prop => PointInput::Point,
            Tool::Shaft | Tool::Bank => PointInput::Rectangle,
            Tool::Stair if self.stair.is_none() => PointInput::Rectangle,
            Tool::Stair | Tool::Escalator | Tool::Measure | Tool::Underlay => PointInput::Line,
            Tool::Select
            | Tool::Enclose
            | Tool::Door
            | Tool::Window
            | Tool::Car
            | Tool::Paint
            | Tool::Pick => PointInput::Target,
        }
    }

    /// Turns what the tool is about to make.
    pub fn turn(&mut self, tool: Tool) {
        match tool {
            Tool::Door => self.hinged_at_end = !self.hinged_at_end,
            Tool::Car | Tool::Bank => self.car.side = Side::facing(self.car.side.along()),
            Tool::Prop => self.prop_rotation = Degrees((self.prop_rotation.0 + 90.0) % 360.0),
            _ => {}
        }
    }
}
