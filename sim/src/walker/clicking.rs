//! What a walker points at, and what a click on it does.

use glam::DVec3;

use super::body::Walker;
use super::doors::door_of;
use super::pose::Pose;
use super::pressable::Pressable;
use super::space::{Hit, Space};
use crate::building::behaviour::{ActionList, DoorCommand, Lock, LockedFrom, Operation, SimpleOperation};
use crate::building::{AssetPath, Role, Shape};
use crate::geometry::{Piece, Surface};
use crate::traffic::{Action, CarState, ControlId};
use crate::units::Metres;

const ARM: Metres = Metres(3.0);
/// A key is picked up by pointing this near it, since a model has no triangles here.
const KEY_RADIUS: f64 = 0.2;

/// A way to click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Click {
    /// Presses a button, opens a door, or turns a switch on to its next position.
    Forward,
    /// Turns a switch back.
    Back,
    /// Locks or unlocks.
    Lock,
}

/// Something pressable, with what a front end needs to say what a click will do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// What it is.
    pub pressable: Pressable,
    /// Its lock, if it has one.
    pub lock: Option<Lock>,
    /// Whether that stops the walker using it.
    pub is_locked: bool,
    /// Its own sound for a click now.
    pub sound: Option<AssetPath>,
    /// A control's positions.
    pub positions: Vec<ActionList>,
    /// The one that it is in.
    pub position: usize,
    id: ControlId,
    side: LockedFrom,
}

impl Target {
    fn new(pressable: Pressable, id: ControlId) -> Self {
        Self {
            pressable,
            lock: None,
            is_locked: false,
            sound: None,
            positions: Vec::new(),
            position: 0,
            id,
            side: LockedFrom::Both,
        }
    }

    /// Whether it acts for as long as it is pressed, and so needs an [`Action::LetGo`].
    pub fn is_held(&self) -> bool {
        let is_held = |does: &Operation| match does {
            Operation::Doors(operation) => {
                matches!(operation.command, DoorCommand::Open | DoorCommand::Close)
            }
            _ => matches!(does, Operation::Go(_) | Operation::Simple(SimpleOperation::Alarm)),
        };
        matches!(
            self.pressable,
            Pressable::Alarm(_) | Pressable::Button(_, Action::OpenDoors(_) | Action::CloseDoors(_))
        ) || self.positions.iter().flat_map(|position| &position.actions).any(|action| is_held(&action.does))
    }
}

impl Walker {
    /// What they could press along a line of sight, which is a unit vector.
    pub fn pressable(&self, space: &Space, cars: &[CarState], sight: DVec3) -> Option<Pressable> {
        self.target(space, cars, sight).map(|target| target.pressable)
    }

    /// The same, with its lock, sound and positions.
    pub fn target(&self, space: &Space, cars: &[CarState], sight: DVec3) -> Option<Target> {
        let (pose, ray) = (Pose::new(cars, &self.doors), (self.viewpoint().eye, sight));
        let first = space.cast(&pose, ray, ARM, |hit| hit.normal.dot(sight) < 0.0).map(|hit| hit.distance);
        let building = space.scene().building();
        self.key_along(space, &pose, sight, first.unwrap_or(ARM)).or_else(|| {
            // A script often puts a button in the very plane of its plate.
            let hit = space
                .cast(&pose, ray, first? + Metres(0.02), |hit| Pressable::at(hit, building).is_some())?;
            Some(self.describe(&hit, Pressable::at(&hit, building)?))
        })
    }

    fn describe(&self, hit: &Hit, pressable: Pressable) -> Target {
        let mut target = Target::new(pressable, ControlId::of(hit.piece, hit.floor));
        if let (Pressable::Door(key), Some((_, door))) = (&target.pressable, door_of(hit.piece, hit.surface))
        {
            let is_open = self.doors.is_open(*key);
            target.sound = if is_open { door.close_sound.clone() } else { door.open_sound.clone() };
            (target.id, (target.lock, target.side)) =
                (key.id(), door_lock(hit.piece, hit.surface, self.feet));
        } else if let Shape::Fixture(fixture) = &hit.piece.element.shape {
            (target.lock, target.sound) = (fixture.lock, fixture.sound.clone());
            if let Role::Control(positions) = &fixture.role {
                target.positions.clone_from(positions);
                target.position =
                    self.controls.position(target.id, fixture.start_position) % positions.len().max(1);
            }
        }
        target.is_locked = self.controls.is_locked(target.id, target.lock, target.side);
        target
    }

    fn key_along(&self, space: &Space, pose: &Pose, sight: DVec3, reach: Metres) -> Option<Target> {
        let (building, eye) = (space.scene().building(), self.viewpoint().eye);
        space.keys().find_map(|(piece, at)| {
            piece.instances(building).find_map(|instance| {
                let owner = piece.element.owner;
                let origin = if owner.travels() { pose.height(building, owner) } else { instance.height };
                let offset = piece.frame.to_world(at).extend((origin + instance.variant.heights().0).0) - eye;
                let id = ControlId::of(piece, instance.floor);
                let is_hit = (0.0..reach.0 + KEY_RADIUS).contains(&offset.dot(sight))
                    && offset.cross(sight).length() < KEY_RADIUS;
                (is_hit && !self.controls.is_taken(id)).then(|| Target::new(Pressable::Key(id), id))
            })
        })
    }

    /// Clicks on something. Returns what the simulation must be told; a door in a wall just moves.
    pub fn click(&mut self, target: &Target, click: Click) -> Option<Action> {
        match (&target.pressable, click) {
            (_, Click::Lock) => {
                target.lock.map(|_| Action::TurnLock { control: target.id, side: target.side })
            }
            (&Pressable::Door(door), _) => {
                // A lock only stops a door being opened.
                self.doors.set_open(door, !self.doors.is_open(door) && !target.is_locked);
                None
            }
            _ if target.is_locked => None,
            (&(Pressable::Control(control) | Pressable::Key(control)), _) => {
                Some(Action::Operate { control, back: click == Click::Back })
            }
            (&Pressable::Button(_, action), _) => Some(action),
            (&Pressable::Alarm(car), _) => Some(Action::Alarm(car)),
            (Pressable::Keypad(..), _) => None,
        }
    }
}

/// The lock of the door that a surface is a leaf of, and the side of it that a point is on.
pub(super) fn door_lock(piece: &Piece, surface: &Surface, from: DVec3) -> (Option<Lock>, LockedFrom) {
    let (Some((_, door)), Shape::Wall(wall)) = (door_of(piece, surface), &piece.element.shape) else {
        return (None, LockedFrom::Both);
    };
    let is_on_left = (piece.frame.to_local(from.truncate()) - wall.start).dot(wall.direction().perp()) > 0.0;
    (door.lock, if is_on_left == door.opens_right { LockedFrom::PushSide } else { LockedFrom::PullSide })
}
