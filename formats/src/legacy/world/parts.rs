//! What a script has drawn, in the meshes that its cuts go by.

use glam::DVec3;
use hoistway_sim::building::{Door, Face, Finish, Kept, Shape, SourceLine};

use super::polygon::Bounds;

/// One execution of a line, as an index into the runs of a trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RunId(pub usize);

/// A deck of an elevator, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DeckIndex {
    pub elevator: usize,
    pub deck: usize,
}

/// What a part is drawn in. Plan coordinates are the building's, but in a car, a counterweight, a
/// station or an object. Heights are above the altitude of the mesh's floor, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mesh {
    Level(i32),
    Interfloor(i32),
    Columns(i32),
    /// A well's index, and a floor.
    Well(usize, i32),
    External,
    Landscape,
    Neighbours,
    Car(DeckIndex),
    Counterweight(usize),
    Station(usize),
    Object(usize),
}

impl Mesh {
    pub fn floor(self) -> Option<i32> {
        match self {
            Self::Level(floor) | Self::Interfloor(floor) | Self::Columns(floor) | Self::Well(_, floor) => {
                Some(floor)
            }
            _ => None,
        }
    }
}

/// One face of a part, before any cut.
#[derive(Clone)]
pub(in crate::legacy) struct Polygon {
    pub corners: Vec<DVec3>,
    pub finish: Finish,
    /// Which face of the part's shape it is.
    pub face: Face,
    /// Whether it is the inner side of a box.
    pub inside: bool,
}

/// A box taken out of what was there before it.
#[derive(Clone)]
pub(in crate::legacy) struct Cut {
    pub bounds: Bounds,
    pub walls: bool,
    pub floors: bool,
    /// The index of the well whose void this is.
    pub well: Option<usize>,
    /// The door that hangs in it, in the one wall that holds that.
    pub door: Option<Box<Door>>,
    /// What made it, once it is in a part.
    pub run: RunId,
}

impl Cut {
    pub fn new(bounds: Bounds, walls: bool, floors: bool) -> Self {
        Self { bounds, walls, floors, well: None, door: None, run: RunId::default() }
    }

    /// Whether it reaches a face with these bounds, which then loses the box's whole projection.
    pub fn reaches(&self, face: &Bounds) -> bool {
        (if face.is_level() { self.floors } else { self.walls }) && self.bounds.touches(face)
    }
}

pub(in crate::legacy) struct Part {
    pub mesh: Mesh,
    /// The floor whose section drew it.
    pub floor: Option<i32>,
    /// The deck whose landing it is part of.
    pub landing: Option<DeckIndex>,
    pub name: String,
    pub source: SourceLine,
    pub run: RunId,
    /// Its levels are all `Level::Floor`, measured as the mesh measures. A wall, slab or column
    /// gets its finishes from `polygons`. Without one, the polygons are all there is.
    pub shape: Option<Shape>,
    pub polygons: Vec<Polygon>,
    pub cuts: Vec<Cut>,
    pub kept: Vec<Kept>,
}

/// Something that is drawn about its own origin and then placed as a whole.
pub(in crate::legacy) struct Object {
    pub name: String,
    pub parent: Mesh,
    /// The origin that its position is given from, in its parent's coordinates.
    pub origin: DVec3,
    pub position: DVec3,
    /// In degrees about X, the plan's Y and the vertical, in the original's senses.
    pub rotation: DVec3,
    pub scale: f64,
}
