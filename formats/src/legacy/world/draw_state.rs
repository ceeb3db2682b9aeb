//! The drawing state that lasts from line to line.

use std::rc::Rc;

use glam::{DVec2, DVec3};
use hoistway_sim::building::Kept;

/// The faces of a wall or slab that are drawn, in the order of `DrawWalls`.
pub(crate) type Slots = [bool; 6];

pub(in crate::legacy) const BOTH_SIDES: Slots = [true, true, false, false, false, false];

/// How images are laid on faces.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::legacy) enum Layout {
    /// On the rectangle round each face, mirrored along the flagged axes.
    Planar { mirror: [bool; 3], rotate: bool },
    /// By three points and the texture coordinates at each.
    Anchored(Rc<[([Coordinate; 3], DVec2); 3]>),
}

impl Layout {
    pub const PLAIN: Self = Self::Planar { mirror: [false; 3], rotate: false };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::legacy) enum Coordinate {
    Fixed(f64),
    OfCorner { corner: usize, axis: usize },
}

impl Coordinate {
    pub fn on(self, corners: &[DVec3]) -> f64 {
        match self {
            Self::Fixed(value) => value,
            Self::OfCorner { corner, axis } => corners.get(corner).map_or(0.0, |corner| corner[axis]),
        }
    }
}

/// Gives custom polygons a depth.
#[derive(Clone)]
pub(in crate::legacy) struct Extrusion {
    pub texture: String,
    pub thickness: f64,
    pub repeats: DVec2,
}

#[derive(Clone)]
pub(in crate::legacy) struct DrawState {
    pub slots: Slots,
    /// How far a wall's middle lies to the + side of its line, as a share of its thickness.
    pub wall_shift: f64,
    /// How far a slab's middle lies above its height, likewise.
    pub slab_shift: f64,
    pub reverse_axis: bool,
    pub autosize: [bool; 2],
    pub layout: Layout,
    pub previous_layout: Layout,
    pub extrusion: Option<Extrusion>,
    /// The `SetLock` line in force, and the `SetKey` line that waits for a model.
    pub lock: Option<Kept>,
    pub key: Option<Kept>,
    /// The `SetAccessPoint` line in force for doors.
    pub access_point: Option<Kept>,
    /// A texture for each slot, for one line only.
    pub overrides: Option<Rc<[String; 6]>>,
    /// What multiplies each slot's repeats, for one line only.
    pub flips: Option<[DVec2; 6]>,
    /// Whether this line set `overrides` or `flips`, so that both apply to the next line.
    pub overriding: bool,
}

impl Default for DrawState {
    fn default() -> Self {
        Self {
            slots: BOTH_SIDES,
            wall_shift: 0.0,
            slab_shift: -0.5,
            reverse_axis: false,
            autosize: [true; 2],
            layout: Layout::PLAIN,
            previous_layout: Layout::PLAIN,
            extrusion: None,
            lock: None,
            key: None,
            access_point: None,
            overrides: None,
            flips: None,
            overriding: false,
        }
    }
}

impl DrawState {
    pub fn end_line(&mut self) {
        if !std::mem::take(&mut self.overriding) {
            (self.overrides, self.flips) = (None, None);
        }
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.previous_layout = std::mem::replace(&mut self.layout, layout);
    }
}
