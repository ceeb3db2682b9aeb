//! What kinds of object are called, and their icons.

use hoistway_sim::building::{Building, Filling, Object, Shape, WellKind};
use lucide_icons::Icon;

/// A kind of object.
#[derive(Clone, Copy)]
pub struct Kind {
    pub noun: &'static str,
    pub icon: Icon,
}

impl Kind {
    pub fn of(building: &Building, object: Object) -> Option<Self> {
        let (noun, icon) = match object {
            Object::Floor(floor) => building.floors.get(floor).map(|_| ("Floor", Icon::Layers))?,
            Object::Element(id) => return Some(Self::of_shape(&building.elements.get(id)?.shape)),
            Object::Opening(id, index) => {
                let Shape::Wall(wall) = &building.elements.get(id)?.shape else { return None };
                match wall.openings.get(index)?.filling {
                    Filling::Door(_) => ("Door", Icon::DoorOpen),
                    Filling::Window => ("Window", Icon::Grid2x2),
                    _ => ("Opening", Icon::SquareDashed),
                }
            }
            Object::Well(id) => match building.wells.get(id)?.kind {
                WellKind::Stairwell => ("Stairwell", Icon::Footprints),
                _ => ("Shaft", Icon::RectangleVertical),
            },
            Object::Car(id) => building.cars.get(id).map(|_| ("Car", Icon::ArrowUpDown))?,
            Object::Group(id) => building.groups.get(id).map(|_| ("Group", Icon::Group))?,
            _ => return None,
        };
        Some(Self { noun, icon })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn of_shape(shape: &Shape) -> Self {
        let icon = match shape {
            Shape::Slab(_) => Icon::Square,
            Shape::Wall(_) => Icon::BrickWall,
            Shape::Column(_) => Icon::Cylinder,
            Shape::Stair(_) => Icon::Footprints,
            Shape::Escalator(_) => Icon::TrendingUp,
            Shape::Walkway(_) => Icon::ChevronsRight,
            Shape::Room(_) => Icon::SquareDashed,
            Shape::Fixture(_) => Icon::CircleDot,
            Shape::Leaf(_) => Icon::Columns2,
            Shape::Prop(_) => Icon::Package,
            Shape::Reference(_) => Icon::Building2,
            Shape::Roof(_) => Icon::House,
            Shape::Railing(_) => Icon::Fence,
            Shape::Ramp(_) => Icon::TriangleRight,
            Shape::Component(_) => Icon::Component,
            Shape::Furniture(_) => return Self { noun: "Furniture", icon: Icon::Sofa },
            Shape::Faces(_) => Icon::Pentagon,
            _ => Icon::Shapes,
        };
        Self { noun: shape.label(), icon }
    }

    pub fn plural(self) -> String {
        match self.noun.strip_suffix("leaf") {
            Some(start) => format!("{start}leaves"),
            None if self.noun == "Furniture" => "Pieces of furniture".into(),
            None => format!("{}s", self.noun.trim_end_matches('s')),
        }
    }

    /// `1 wall`, `3 walls`.
    pub fn counted(self, count: usize) -> String {
        format!("{count} {}", if count == 1 { self.noun.to_owned() } else { self.plural() }.to_lowercase())
    }
}

/// The last word of a name, such as a car's number.
pub fn short_name(name: &str) -> &str {
    name.split_whitespace().next_back().unwrap_or_default()
}
