//! Says what a click will do to whatever the walker points at.

use hoistway_sim::building::{Building, Direction};
use hoistway_sim::traffic::{Action, Instant};
use hoistway_sim::walker::{Pressable, Target, Walker};

pub fn control_hint(target: &Target, walker: &Walker, building: &Building, now: Option<&Instant>) -> String {
    let can_turn = |lock| now.map(|now| now.controls.clone()).unwrap_or_default().can_turn(lock);
    match (target.lock, target.is_locked) {
        (Some(lock), true) if can_turn(lock) => "Locked · Ctrl+Shift+click to unlock".into(),
        (Some(lock), true) => format!("Locked · It needs key {}", lock.key.map_or(0, |key| key.0)),
        (Some(lock), false) if can_turn(lock) => {
            format!("{} · Ctrl+Shift+click to lock", purpose(target, walker, building))
        }
        _ => purpose(target, walker, building),
    }
}

fn purpose(target: &Target, walker: &Walker, building: &Building) -> String {
    let does = match target.pressable {
        Pressable::Control(_) => return positions(target, building),
        Pressable::Button(_, Action::Call { direction: Direction::Up, .. }) => "call a car to go up".into(),
        Pressable::Button(_, Action::Call { .. }) => "call a car to go down".into(),
        Pressable::Button(_, Action::Floor { floor: to, .. } | Action::Keypad { to, .. }) => {
            format!("go to floor {}", building.floors.label(to))
        }
        Pressable::Button(_, Action::CloseDoors(_)) => "close the doors; under a key, hold it".into(),
        Pressable::Keypad(..) => "key in a floor".into(),
        Pressable::Door(door) if walker.doors.is_open(door) => "shut the door".into(),
        Pressable::Door(_) => "open the door".into(),
        Pressable::Alarm(_) => "ring the alarm".into(),
        Pressable::Key(_) => "pick up the key".into(),
        _ => "open the doors".into(),
    };
    format!("Click to {does}")
}

fn positions(target: &Target, building: &Building) -> String {
    let count = target.positions.len();
    let describe = |steps: usize| {
        let position = target.positions.get((target.position + steps) % count.max(1));
        let actions = position.iter().flat_map(|position| &position.actions).take(3);
        let words: Vec<_> = actions.map(|action| action.describe(building)).collect();
        if words.is_empty() { "Nothing".into() } else { words.join(", ") }
    };
    let verb = if target.is_held() { "Hold" } else { "Click" };
    match count {
        ..=2 => format!("{verb}: {}", describe(1)),
        _ => format!("{verb}: {} · Right-click: {}", describe(1), describe(count - 1)),
    }
}
