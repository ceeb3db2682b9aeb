//! Pieces of furniture from the catalogue.

mod catalogue;

use glam::{DVec2, DVec3};

use super::finish::Finish;
use super::frame::{Frame, rectangle, tidy_point};
use super::level::Level;
use crate::units::{Degrees, Metres};
pub(crate) use catalogue::Mount;
pub use catalogue::{FurnitureFamily, FurnitureKind};

record! {
    /// One piece from the catalogue. Unturned, its front faces −Y.
    pub struct Furniture {
        required {
            /// Which piece.
            kind: FurnitureKind,
            /// Its middle.
            at: DVec2,
        }
        optional {
            /// Its turn about its middle.
            rotation: Degrees = Degrees::ZERO,
            /// Whether its left and right are swapped before it is turned.
            mirrored: bool = false,
            /// Its width, depth and height, if not the usual ones.
            size: Option<DVec3> = None,
            /// The height of its underside, if not the usual one.
            level: Option<Level> = None,
            /// The finish of its main parts, if not the usual one.
            finish: Option<Finish> = None,
        }
    }
}

impl Furniture {
    /// The least and the most that its width, depth or height may be, in metres.
    pub const SIDES: std::ops::RangeInclusive<f64> = 0.01..=60.0;

    /// Its width, depth and height.
    pub fn size(&self) -> DVec3 {
        self.size.unwrap_or(self.kind.size())
    }

    /// The height of its underside. Unless one is given, a lamp hangs from the ceiling and a picture on the wall.
    pub fn level(&self) -> Level {
        self.level.unwrap_or(match self.kind.mount() {
            Mount::Ceiling => Level::Ceiling(Metres(-self.size().z)),
            Mount::OnWall(height) => Level::Floor(Metres(height)),
            Mount::Free | Mount::AtWall | Mount::OnTop | Mount::Post | Mount::Passable => Level::FLOOR,
        })
    }

    /// The finish of its main parts.
    pub fn finish(&self) -> Finish {
        self.finish.unwrap_or(self.kind.finish().into())
    }

    /// Makes it another piece, of that one's usual size. What backs onto a wall stays against it.
    pub fn set_kind(&mut self, kind: FurnitureKind) {
        if kind != self.kind {
            self.set_size(kind.size());
            let level = self.level.filter(|_| kind.mount() == self.kind.mount());
            *self = Self { kind, size: None, level, ..*self };
        }
    }

    /// Resizes it about its middle, or about the middle of its back if that goes against a wall.
    pub fn set_size(&mut self, size: DVec3) {
        if self.kind.backs_onto_walls() {
            self.at = tidy_point(self.frame().to_world(DVec2::Y * (self.size().y - size.y) / 2.0));
        }
        self.size = Some(size).filter(|&size| size != self.kind.size());
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame { origin: self.at, rotation: self.rotation }
    }

    /// The rectangle round it.
    pub(crate) fn footprint(&self) -> Vec<DVec2> {
        self.rectangle(self.size().truncate() / 2.0)
    }

    /// What people have to walk round, unless they walk over it, under it or through it.
    pub(crate) fn obstacle(&self) -> Option<Vec<DVec2>> {
        match self.kind.mount() {
            Mount::Free | Mount::AtWall => Some(self.footprint()),
            Mount::OnWall(_) => (self.size().y > 0.3).then(|| self.footprint()),
            Mount::Post => Some(self.rectangle(DVec2::splat(0.2))),
            Mount::Ceiling | Mount::OnTop | Mount::Passable => None,
        }
    }

    fn rectangle(&self, half: DVec2) -> Vec<DVec2> {
        rectangle(-half, half).into_iter().map(|corner| self.frame().to_world(corner)).collect()
    }
}
