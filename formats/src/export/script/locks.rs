//! Locks, which a script sets before a command and lifts after it.

use glam::DVec2;
use hoistway_sim::building::Door;
use hoistway_sim::building::behaviour::{Lock, LockedFrom};

use crate::legacy::vocabulary::lock_sides;

fn locked(command: String, side: usize, lock: Lock) -> String {
    format!("SetLock {side}, {}\n{command}\nSetLock 0, 0", lock.key.map_or(0, |key| key.0))
}

pub(super) fn control(command: String, lock: Option<Lock>) -> String {
    match lock {
        Some(lock) => locked(command, usize::from(lock.from != LockedFrom::Neither), lock),
        None => command,
    }
}

/// `along` is the direction of the door's wall.
pub(super) fn door(command: String, door: &Door, along: DVec2) -> String {
    let Some(lock) = door.lock else { return command };
    locked(
        command,
        lock_sides(door, along).iter().position(|side| *side == lock.from).unwrap_or_default(),
        lock,
    )
}
