//! Typed references to the parts of a building.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key of a [`Table`](super::Table).
pub trait Id: Copy + Ord + fmt::Display {
    /// The id with this number.
    fn from_number(number: u32) -> Self;
    /// The number that a file shows.
    fn number(self) -> u32;
}

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl Id for $name {
            fn from_number(number: u32) -> Self {
                Self(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// Names an [`Element`](super::Element).
    ElementId,
    /// Names a [`Well`](super::Well).
    WellId,
    /// Names a [`Car`](super::Car).
    CarId,
    /// Names a [`Group`](super::Group).
    GroupId,
    /// Names a [`Material`](super::Material).
    MaterialId,
    /// Names a [`Component`](super::Component).
    ComponentId,
    /// Names a [`CabStyle`](super::CabStyle).
    CabStyleId,
}

/// A floor's place in the stack: 0 is the ground floor and basements are negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FloorNumber(pub i32);

impl FloorNumber {
    /// Floor 0.
    pub const GROUND: Self = Self(0);

    /// The floor this many higher, or lower if `floors` is negative.
    pub fn offset(self, floors: i32) -> Self {
        Self(self.0.saturating_add(floors))
    }
}

impl fmt::Display for FloorNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Anything that can be selected or blamed for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Object {
    /// A floor.
    Floor(FloorNumber),
    /// An element.
    Element(ElementId),
    /// A door, window or hole, by its index in [`Wall::openings`](super::Wall::openings).
    Opening(ElementId, usize),
    /// A shaft or stairwell.
    Well(WellId),
    /// A car.
    Car(CarId),
    /// A group of cars.
    Group(GroupId),
}
