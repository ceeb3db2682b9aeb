//! Spreads a burst of input over several frames.
//!
//! A click or a shortcut can change what receives the keyboard, but only once a frame has been drawn.
//! When frames are slow, the keys typed straight afterwards arrive in the same frame, and would go to
//! the old receiver: `4` meant as a length would switch to the X-ray.

use egui::{Event, Key};

/// An event that may change where later input goes.
#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Button,
    Key(Key),
}

#[derive(Default)]
pub(super) struct InputQueue {
    waiting: Vec<Event>,
    /// The last switch, and how many more frames it needs. A dialog takes one to get the focus, and a field
    /// that closes with its dialog takes two to lose it.
    settling: Option<(Switch, u8)>,
}

impl InputQueue {
    /// Leaves in `events` those that this frame can handle, and keeps the rest in order for later frames.
    /// `is_typing` says whether plain keys now go to a field or a gesture rather than to the shortcuts.
    pub fn filter(&mut self, events: &mut Vec<Event>, is_typing: bool) {
        self.waiting.append(events);
        let (previous, mut latest) = (self.settling.take(), None);
        let first_to_wait = self.waiting.iter().position(|event| {
            let waits = latest.or(previous.map(|it| it.0)).is_some_and(|switch| must_wait(event, switch));
            if !waits {
                latest = switch_of(event, is_typing).or(latest);
            }
            waits
        });
        let unsettled = previous.filter(|it| it.1 > 1).map(|(switch, frames)| (switch, frames - 1));
        let closes_field = |switch| is_typing && matches!(switch, Switch::Key(Key::Enter | Key::Escape));
        self.settling = latest.map(|switch| (switch, 1 + u8::from(closes_field(switch)))).or(unsettled);
        events.extend(self.waiting.drain(..first_to_wait.unwrap_or(self.waiting.len())));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}

fn switch_of(event: &Event, is_typing: bool) -> Option<Switch> {
    match *event {
        Event::PointerButton { .. } => Some(Switch::Button),
        Event::Key { key, pressed: true, modifiers, .. } => {
            let ends_typing = modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab);
            (!is_typing || ends_typing).then_some(Switch::Key(key))
        }
        _ => None,
    }
}

/// A held key's repeats and a double click's presses are not delayed, since their timing matters.
fn must_wait(event: &Event, after: Switch) -> bool {
    match *event {
        Event::Key { key, pressed: true, .. } => after != Switch::Key(key),
        Event::PointerButton { pressed: true, .. } => after != Switch::Button,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many presses each frame gets.
    fn frames(keys: &[Key], is_typing: bool) -> Vec<usize> {
        let modifiers = egui::Modifiers::NONE;
        let press = |&key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let (mut queue, mut counts) = (InputQueue::default(), Vec::new());
        let mut events: Vec<_> = keys.iter().map(press).collect();
        while !events.is_empty() || !queue.is_empty() {
            queue.filter(&mut events, is_typing);
            counts.push(events.drain(..).count());
        }
        counts
    }

    #[test]
    fn keys_wait_for_a_shortcut_or_enter_to_take_effect() {
        assert_eq!(frames(&[Key::W, Key::Num4], false), [1, 0, 1]);
        assert_eq!(frames(&[Key::Num1, Key::Num0, Key::Enter, Key::Num5, Key::Num2], true), [3, 0, 0, 2]);
    }

    #[test]
    fn a_held_key_builds_no_backlog() {
        assert_eq!(frames(&[Key::ArrowLeft; 9], false), [9]);
    }
}
