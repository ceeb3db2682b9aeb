//! The options of each tool, as the options bar sets them.

use hoistway_sim::building::{
    AssetPath, DoorKind, DoorStyle, FacadeStyle, FloorSet, FurnitureKind, RailingStyle, RoofForm, Side,
    StairForm, StandardCar, Use,
};
use hoistway_sim::edit::elements::CarOptions;
use hoistway_sim::units::{Degrees, Metres};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::measuring::Purpose;
use crate::editor::{PointInput, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlabKind {
    Floor,
    Hole,
    Roof,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum StairKind {
    Stairwell,
    Stair(StairForm),
    Ramp,
}

/// They are saved between launches, except for floors and files, which belong to one building, and what would
/// stop a first drag with the Slab tool from making a plain floor.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    #[serde(skip)]
    pub slab: SlabKind,
    /// Whether slabs, holes, rooms and walls are drawn as circles.
    #[serde(skip)]
    pub circle: bool,
    pub roof: RoofForm,
    pub ceiling_drop: Metres,
    pub ceiling_lamp: Option<FurnitureKind>,
    pub facade: FacadeStyle,
    pub railing: RailingStyle,
    /// Whether a railing is drawn corner by corner, and not put on an edge.
    pub railing_path: bool,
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
    /// Without one, a room takes its floor's.
    pub room_use: Option<Use>,
    pub room_population: u32,
    /// The floors of a new shaft or stairwell, if not all.
    #[serde(skip)]
    pub well_floors: Option<FloorSet>,
    #[serde(serialize_with = "save_car", deserialize_with = "load_car")]
    pub car: CarOptions,
    pub facing: bool,
    pub stair: StairKind,
    pub stair_mirrored: bool,
    pub stair_railed: bool,
    /// Without one, a ramp climbs to the next floor.
    pub ramp_rise: Option<Metres>,
    pub flight_width: Metres,
    pub walkway: bool,
    pub reversed: bool,
    pub furniture: FurnitureKind,
    pub furniture_rotation: Degrees,
    #[serde(skip)]
    pub prop: Option<AssetPath>,
    pub prop_rotation: Degrees,
    #[serde(skip)]
    pub underlay_purpose: Purpose,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            slab: SlabKind::Floor,
            circle: false,
            roof: RoofForm::Flat,
            ceiling_drop: Metres(0.3),
            ceiling_lamp: Some(FurnitureKind::CeilingPanel),
            facade: FacadeStyle::Plain,
            railing: RailingStyle::Glass,
            railing_path: false,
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
            room_use: None,
            room_population: 0,
            well_floors: None,
            car: CarOptions::default(),
            facing: false,
            stair: StairKind::Stairwell,
            stair_mirrored: false,
            stair_railed: true,
            ramp_rise: Some(Metres(0.5)),
            flight_width: Metres(1.2),
            walkway: false,
            reversed: false,
            furniture: FurnitureKind::Desk,
            furniture_rotation: Degrees::ZERO,
            prop: None,
            prop_rotation: Degrees::ZERO,
            underlay_purpose: Purpose::MoveUnderlay,
        }
    }
}

impl Options {
    pub fn usual_width(kind: DoorKind) -> Metres {
        Metres(match kind {
            DoorKind::Sliding => 2.0,
            DoorKind::Revolving => 2.5,
            DoorKind::Turnstile => 2.4,
            _ => 1.0,
        })
    }

    /// Resets the options that name the floors of the last building. The rest are remembered.
    pub fn forget_building(&mut self) {
        (self.well_floors, self.car.serves, self.underlay_purpose) = (None, None, Purpose::MoveUnderlay);
    }

    /// What to do, where an option changes the tool's usual gesture.
    pub fn hint(&self, tool: Tool) -> Option<&'static str> {
        Some(match (tool, self.stair) {
            (Tool::Slab | Tool::Room | Tool::Wall, _) if self.circle => {
                "Drag from the centre of the circle to its edge"
            }
            (Tool::Railing, _) if self.railing_path => "Drag one stretch of railing, or click each corner",
            (Tool::Stair, StairKind::Ramp) => {
                "Drag from the foot of the ramp. It grows to a slope of 1 in 12"
            }
            (Tool::Stair, StairKind::Stair(form)) if form != StairForm::Straight => {
                "Drag from where people come in. R swaps the way that it turns"
            }
            _ => return None,
        })
    }

    pub fn point_input(&self, tool: Tool) -> PointInput {
        match tool {
            Tool::Slab | Tool::Room | Tool::Wall if self.circle => PointInput::Line,
            Tool::Railing if self.railing_path => PointInput::Chain,
            Tool::Slab | Tool::Room => PointInput::Outline,
            Tool::Wall => PointInput::Chain,
            Tool::Column | Tool::Furniture | Tool::Prop => PointInput::Point,
            Tool::Shaft | Tool::Bank => PointInput::Rectangle,
            Tool::Stair if self.stair == StairKind::Stairwell => PointInput::Rectangle,
            Tool::Stair | Tool::Escalator | Tool::Measure | Tool::Underlay => PointInput::Line,
            Tool::Select
            | Tool::Enclose
            | Tool::Curve
            | Tool::Railing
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
            Tool::Stair => self.stair_mirrored = !self.stair_mirrored,
            Tool::Furniture => self.furniture_rotation = Degrees((self.furniture_rotation.0 + 90.0) % 360.0),
            Tool::Prop => self.prop_rotation = Degrees((self.prop_rotation.0 + 90.0) % 360.0),
            _ => {}
        }
    }
}

/// What is saved of the options for a car. The capacity stands for the standard size.
#[derive(Serialize, Deserialize)]
struct SavedCar {
    capacity: u32,
    side: Side,
    style: DoorStyle,
    rear_door: bool,
    double_deck: bool,
}

fn save_car<S: Serializer>(car: &CarOptions, serializer: S) -> Result<S::Ok, S::Error> {
    let CarOptions { size, side, style, rear_door, double_deck, .. } = *car;
    SavedCar { capacity: size.capacity, side, style, rear_door, double_deck }.serialize(serializer)
}

fn load_car<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CarOptions, D::Error> {
    let (saved, mut car) = (SavedCar::deserialize(deserializer)?, CarOptions::default());
    (car.size, car.side, car.style) = (*StandardCar::holding(saved.capacity), saved.side, saved.style);
    (car.rear_door, car.double_deck) = (saved.rear_door, saved.double_deck);
    Ok(car)
}
