//! The list of tools, and what users are told about each.

use egui::Key;

use crate::widgets::Icon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Slab,
    Wall,
    Enclose,
    Door,
    Window,
    Column,
    Room,
    Curve,
    Railing,
    Shaft,
    Car,
    Bank,
    Stair,
    Escalator,
    Furniture,
    Prop,
    Paint,
    Pick,
    Measure,
    Underlay,
}

/// The points that a tool asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointInput {
    /// One click on something that is already there.
    Target,
    /// One click.
    Point,
    /// Two ends.
    Line,
    /// Two opposite corners.
    Rectangle,
    /// A drag for a rectangle, or a click for each corner.
    Outline,
    /// A drag for one line, or a click for each end of several.
    Chain,
}

pub(crate) struct ToolInfo {
    pub name: &'static str,
    pub icon: Icon,
    pub key: Key,
    pub hint: &'static str,
}

impl Tool {
    /// As the toolbar groups them.
    pub(crate) const GROUPS: [&[Self]; 4] = [
        &[Self::Select],
        &[
            Self::Slab,
            Self::Wall,
            Self::Enclose,
            Self::Door,
            Self::Window,
            Self::Column,
            Self::Room,
            Self::Curve,
            Self::Railing,
        ],
        &[Self::Shaft, Self::Car, Self::Bank, Self::Stair, Self::Escalator],
        &[Self::Furniture, Self::Prop, Self::Paint, Self::Pick, Self::Measure, Self::Underlay],
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.into_iter().flatten().copied()
    }

    #[rustfmt::skip]
    pub(crate) fn info(self) -> ToolInfo {
        let (name, icon, key, hint) = match self {
            Self::Select => ("Select", Icon::MousePointer2, Key::V, "Click to select, or drag a box. Shift adds, Alt+click picks what lies beneath"),
            Self::Slab => ("Slab", Icon::Square, Key::S, "Drag out a rectangular slab, or click each corner of any shape"),
            Self::Wall => ("Wall", Icon::BrickWall, Key::W, "Drag one wall, or click each corner of a chain"),
            Self::Enclose => ("Enclose", Icon::Frame, Key::E, "Click a slab or a room to put walls or glazing all round it"),
            Self::Door => ("Door", Icon::DoorOpen, Key::D, "Click a wall on the side that the door opens to. R swaps its hinge"),
            Self::Window => ("Window", Icon::Grid2x2, Key::N, "Click a wall to put a window in it"),
            Self::Column => ("Column", Icon::Cylinder, Key::O, "Click to stand a column"),
            Self::Room => ("Room", Icon::SquareDashed, Key::M, "Drag out a room, or click each of its corners"),
            Self::Curve => ("Curve", Icon::Spline, Key::K, "Drag a wall or an edge sideways to bend it. What runs along it bends too"),
            Self::Railing => ("Railing", Icon::Fence, Key::Slash, "Click a slab's edge, a hole, a stair or a ramp to rail it"),
            Self::Shaft => ("Shaft", Icon::SquareX, Key::H, "Drag out the inside of a shaft"),
            Self::Car => ("Car", Icon::ArrowUpDown, Key::C, "Click in a shaft to drop a car there. R turns its doors"),
            Self::Bank => ("Bank", Icon::Columns3, Key::B, "Drag out a whole bank: the longer the drag, the more cars. R turns their doors"),
            Self::Stair => ("Stair", Icon::Footprints, Key::T, "Drag from where people come in, the way that they climb"),
            Self::Escalator => ("Escalator", Icon::TrendingUp, Key::L, "Drag from the foot of an escalator or walkway to its head"),
            Self::Furniture => ("Furniture", Icon::Sofa, Key::Semicolon, "Click to place the piece that is chosen in the Catalogue. R turns it, and Alt keeps it off walls"),
            Self::Prop => ("Prop", Icon::Package, Key::J, "Click to place a glTF or OBJ model. R turns it"),
            Self::Paint => ("Paint", Icon::PaintBucket, Key::P, "Click a face to give it the chosen finish. Shift paints every face"),
            Self::Pick => ("Pick", Icon::Pipette, Key::I, "Click a face to paint with its finish"),
            Self::Measure => ("Measure", Icon::Ruler, Key::U, "Drag between two points to measure"),
            Self::Underlay => ("Underlay", Icon::Image, Key::Y, "Lay a DXF, a PDF or a scan under this floor, then move it and set its scale"),
        };
        ToolInfo { name, icon, key, hint }
    }
}
