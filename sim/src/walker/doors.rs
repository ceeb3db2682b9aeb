//! The doors in walls, which a walker opens and shuts.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::building::{Door, DoorKind, Filling, FloorNumber, PlacedDoor, Shape};
use crate::geometry::{Piece, Surface};
use crate::traffic::{ControlId, DoorOrder};
use crate::units::Seconds;

const SWING_TIME: Seconds = Seconds(0.7);
const WING_TIME: Seconds = Seconds(1.6);
/// A revolving door's speed counts degrees in a hundredth of a second.
const USUAL_TURNING_SPEED: f64 = 0.2;

/// Names one door on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DoorKey {
    id: ControlId,
    kind: DoorKind,
    starts_open: bool,
    /// How long it takes to shut itself, or for a revolving door's motor to turn it by one wing.
    time: Option<Duration>,
}

impl DoorKey {
    /// The door that a surface is a leaf of, if it is in a wall.
    pub fn of(piece: &Piece, floor: Option<FloorNumber>, surface: &Surface) -> Option<Self> {
        let (index, door) = door_of(piece, surface)?;
        Some(Self::new(
            ControlId::of_door(piece.object, piece.part.map(|(_, wall)| wall), index).on(floor),
            door,
        ))
    }

    pub(super) fn placed(placed: &PlacedDoor, floor: FloorNumber) -> Self {
        Self::new(ControlId::of_door_at(placed.address, floor), &placed.door)
    }

    fn new(id: ControlId, door: &Door) -> Self {
        let time = if door.kind == DoorKind::Revolving {
            Some(3.6 / f64::from(door.wings) / door.speed.unwrap_or(USUAL_TURNING_SPEED).abs())
        } else {
            door.auto_close.map(|delay| delay.0)
        };
        let time = time.filter(|time| *time > 0.0).and_then(|time| Duration::try_from_secs_f64(time).ok());
        Self { id, kind: door.kind, starts_open: door.open, time }
    }

    /// How it opens.
    pub fn kind(self) -> DoorKind {
        self.kind
    }

    pub(super) fn id(self) -> ControlId {
        self.id
    }
}

/// The door that a surface is a leaf of, and the index of its opening.
pub(super) fn door_of<'a>(piece: &'a Piece, surface: &Surface) -> Option<(usize, &'a Door)> {
    let (Shape::Wall(wall), Some(index), Some(_)) = (&piece.element.shape, surface.opening, surface.motion)
    else {
        return None;
    };
    if let Filling::Door(door) = &wall.openings.get(index)?.filling { Some((index, door)) } else { None }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct DoorState {
    openness: f64,
    opening: bool,
    /// Whether a revolving door's motor is on.
    turning: bool,
    /// As [`DoorKey::time`], unless an action has changed it.
    time: Option<Seconds>,
    /// How long until it shuts itself.
    shuts_in: Option<Seconds>,
}

/// The doors that have been moved. The rest are as the building has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doors(BTreeMap<DoorKey, DoorState>);

impl Doors {
    fn state(&self, key: DoorKey) -> DoorState {
        self.0.get(&key).copied().unwrap_or(DoorState {
            openness: key.starts_open.into(),
            opening: key.starts_open,
            turning: false,
            time: key.time.map(|time| Seconds(time.as_secs_f64())),
            shuts_in: None,
        })
    }

    /// From 0, shut, to 1.
    pub fn openness(&self, key: DoorKey) -> f64 {
        self.state(key).openness
    }

    /// Whether it is open or on its way there.
    pub fn is_open(&self, key: DoorKey) -> bool {
        self.state(key).opening
    }

    /// Starts it opening or shutting. A revolving door that is opened turns by one wing.
    pub fn set_open(&mut self, key: DoorKey, opening: bool) {
        let state = self.state(key);
        let shuts_in = state.time.filter(|_| opening && key.kind != DoorKind::Revolving);
        self.0.insert(key, DoorState { opening, shuts_in, ..state });
    }

    pub(super) fn apply(&mut self, key: DoorKey, order: DoorOrder) {
        let state = self.state(key);
        match order {
            DoorOrder::Open(opening) => self.set_open(key, opening),
            DoorOrder::Turn(turning) => _ = self.0.insert(key, DoorState { turning, ..state }),
            DoorOrder::CloseAfter(delay) => {
                self.0.insert(key, DoorState { time: (delay.0 > 0.0).then_some(delay), ..state });
            }
        }
    }

    /// Starts a revolving door's motor, unless something has moved the door already.
    pub(super) fn start_motor(&mut self, key: DoorKey) {
        if !self.0.contains_key(&key) {
            self.apply(key, DoorOrder::Turn(true));
        }
    }

    /// Moves the doors on, and says whether any moved.
    pub fn advance(&mut self, elapsed: Seconds) -> bool {
        let mut moved = false;
        for (key, door) in &mut self.0 {
            let before = door.openness;
            if key.kind != DoorKind::Revolving {
                door.shuts_in = door.shuts_in.map(|left| left - elapsed);
                door.opening &= door.shuts_in.take_if(|left| left.0 <= 0.0).is_none();
                let step = elapsed / SWING_TIME;
                door.openness = (before + if door.opening { step } else { -step }).clamp(0.0, 1.0);
            } else if door.turning {
                (door.openness, door.opening) =
                    ((before + elapsed / door.time.unwrap_or(WING_TIME)).fract(), false);
            } else if door.opening {
                door.openness += elapsed / WING_TIME;
                if door.openness >= 1.0 {
                    (door.openness, door.opening) = (0.0, false);
                }
            }
            moved |= door.openness != before;
        }
        moved
    }
}
