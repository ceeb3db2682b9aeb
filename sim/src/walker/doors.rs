//! The doors in walls, which a walker opens and shuts.

use std::collections::BTreeMap;

use crate::building::{DoorKind, Filling, FloorNumber, Object, Shape};
use crate::geometry::{Piece, Surface};
use crate::units::Seconds;

const SWING_TIME: Seconds = Seconds(0.7);
const WING_TIME: Seconds = Seconds(1.6);

/// Names one door on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DoorKey {
    object: Object,
    /// In a copy of a component, which all have one object: the wall's index, and the opening's.
    part: Option<(usize, usize)>,
    floor: Option<FloorNumber>,
    kind: DoorKind,
    starts_open: bool,
}

impl DoorKey {
    /// The door that a surface is a leaf of, if it is in a wall.
    pub fn of(piece: &Piece, floor: Option<FloorNumber>, surface: &Surface) -> Option<Self> {
        let (Shape::Wall(wall), Some(index), Some(_)) =
            (&piece.element.shape, surface.opening, surface.motion)
        else {
            return None;
        };
        let Filling::Door(door) = &wall.openings.get(index)?.filling else { return None };
        let part = piece.part.map(|(_, wall)| (wall, index));
        Some(Self {
            object: piece.opening_object(index),
            part,
            floor,
            kind: door.kind,
            starts_open: door.open,
        })
    }

    /// How it opens.
    pub fn kind(self) -> DoorKind {
        self.kind
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct DoorState {
    openness: f64,
    opening: bool,
}

/// The doors that have been moved. The rest are as the building has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doors(BTreeMap<DoorKey, DoorState>);

impl Doors {
    fn swing(&self, key: DoorKey) -> DoorState {
        let untouched =
            DoorState { openness: f64::from(u8::from(key.starts_open)), opening: key.starts_open };
        self.0.get(&key).copied().unwrap_or(untouched)
    }

    /// From 0, shut, to 1.
    pub fn openness(&self, key: DoorKey) -> f64 {
        self.swing(key).openness
    }

    /// Whether it is open or on its way there.
    pub fn is_open(&self, key: DoorKey) -> bool {
        self.swing(key).opening
    }

    /// Starts it opening or shutting. A revolving door that is opened turns by one wing.
    pub fn set_open(&mut self, key: DoorKey, opening: bool) {
        self.0.insert(key, DoorState { opening, ..self.swing(key) });
    }

    /// Moves the doors on, and says whether any moved.
    pub fn advance(&mut self, elapsed: Seconds) -> bool {
        let mut moved = false;
        for (key, swing) in &mut self.0 {
            let revolves = key.kind == DoorKind::Revolving;
            let step = elapsed / if revolves { WING_TIME } else { SWING_TIME };
            let before = swing.openness;
            swing.openness = (before + if swing.opening { step } else { -step }).clamp(0.0, 1.0);
            moved |= swing.openness != before;
            if revolves && swing.openness == 1.0 {
                *swing = DoorState { openness: 0.0, opening: false };
            }
        }
        moved
    }
}
