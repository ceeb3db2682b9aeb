//! What faces look like.

mod stock;

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::ids::MaterialId;
use crate::units::Metres;
pub use stock::{Stock, StockFamily};

/// The material of a face, and how its image lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Finish {
    /// A stock material.
    Stock(Stock),
    /// One of the building's materials, repeated at its own tile size.
    Material(MaterialId),
    /// One of the building's materials, laid out as the mapping says.
    Mapped(MaterialId, Mapping),
}

/// A material, without the way it is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Look {
    /// A stock material.
    Stock(Stock),
    /// One of the building's materials.
    Material(MaterialId),
}

impl Finish {
    /// Its material.
    pub fn look(self) -> Look {
        match self {
            Self::Stock(stock) => Look::Stock(stock),
            Self::Material(id) | Self::Mapped(id, _) => Look::Material(id),
        }
    }

    /// The building's material that it uses, to point it at another.
    pub fn material_mut(&mut self) -> Option<&mut MaterialId> {
        match self {
            Self::Stock(_) => None,
            Self::Material(id) | Self::Mapped(id, _) => Some(id),
        }
    }
}

impl From<Stock> for Finish {
    fn from(stock: Stock) -> Self {
        Self::Stock(stock)
    }
}

impl From<Look> for Finish {
    /// The material laid at its own size.
    fn from(look: Look) -> Self {
        match look {
            Look::Stock(stock) => Self::Stock(stock),
            Look::Material(id) => Self::Material(id),
        }
    }
}

/// How often an image repeats along one axis of a face. A negative number mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Repeat {
    /// This many times over the whole face.
    Times(f32),
    /// This many times in each metre.
    PerMetre(f32),
}

impl Repeat {
    /// How often the image repeats along a side of this length.
    pub fn along(self, side: Metres) -> f32 {
        match self {
            Self::Times(times) => times,
            Self::PerMetre(rate) => rate * side.0 as f32,
        }
    }
}

record! {
    /// Lays an image on the rectangle round a face, as it was before any opening was cut.
    ///
    /// A point of that rectangle is (s, t), from (0, 0) at the image's top left to (1, 1). An upright
    /// face is seen from the front; on a level one s runs along +X and t along −Y. `transform` is
    /// applied first, then the repeats.
    #[derive(Copy)]
    pub struct Mapping {
        optional {
            /// Repeats of s.
            across: Repeat = Repeat::Times(1.0),
            /// Repeats of t.
            down: Repeat = Repeat::Times(1.0),
            /// `[a, b, c, d, e, f]` takes (s, t) to (a·s + b·t + c, d·s + e·t + f).
            transform: Option<[f32; 6]> = None,
        }
    }
}

impl Mapping {
    /// The texture coordinates at the point (s, t) of a rectangle of this size.
    pub fn coordinates(&self, at: Vec2, size: DVec2) -> Vec2 {
        let transformed =
            |[a, b, c, d, e, f]: [f32; 6]| Vec2::new(a * at.x + b * at.y + c, d * at.x + e * at.y + f);
        self.transform.map_or(at, transformed)
            * Vec2::new(self.across.along(Metres(size.x)), self.down.along(Metres(size.y)))
    }
}

/// One face of an element, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Face {
    /// Every face that has no finish of its own.
    All,
    /// The side of a wall on the left, walking from its start to its end.
    Left,
    /// The side of a wall on the right.
    Right,
    /// The narrow face at a wall's start.
    Start,
    /// The narrow face at a wall's end.
    End,
    /// The upper face, or a stair's treads.
    Top,
    /// The underside.
    Bottom,
    /// The upright face of a slab or column that runs from this corner of its outline to the next.
    Edge(u16),
    /// The lining of holes and openings, or a stair's risers.
    Reveal,
}

/// The finish of each face of an element. A face without one is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Faces(pub BTreeMap<Face, Finish>);

impl Faces {
    /// The same finish all over.
    pub fn all(finish: impl Into<Finish>) -> Self {
        Self::default().with(Face::All, finish)
    }

    /// These faces with one more finished.
    pub fn with(mut self, face: Face, finish: impl Into<Finish>) -> Self {
        self.0.insert(face, finish.into());
        self
    }

    /// The finish that a face shows, if it is drawn.
    pub fn get(&self, face: Face) -> Option<Finish> {
        self.0.get(&face).or_else(|| self.0.get(&Face::All)).copied()
    }
}
