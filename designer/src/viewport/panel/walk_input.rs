//! The keys and the mouse in walk mode.

use std::collections::HashSet;

use egui::{Area, CursorGrab, CursorIcon, Event, Id, Key, Order, Pos2, Sense, Ui, ViewportCommand};

/// The keys that move the walker, by their place on a US keyboard.
const MOVEMENT_KEYS: [Key; 6] = [Key::W, Key::A, Key::S, Key::D, Key::Q, Key::E];

/// Tracks keys by their position, so that W, A, S and D form the same cluster in every layout.
#[derive(Default)]
pub struct WalkKeys {
    held: HashSet<Key>,
    pressed: HashSet<Key>,
}

impl WalkKeys {
    /// Reads this frame's events. Without the keyboard, every key counts as released.
    pub fn update(&mut self, ui: &Ui, has_keyboard: bool) {
        self.pressed.clear();
        ui.input(|input| {
            if !has_keyboard || !input.focused || input.modifiers.command {
                return self.held.clear();
            }
            for event in &input.events {
                let Event::Key { key, physical_key, pressed, repeat, .. } = *event else { continue };
                let position = physical_key.unwrap_or(key);
                if !pressed {
                    self.held.remove(&position);
                    continue;
                }
                self.held.insert(position);
                // A toggle answers to its letter and to its position, since on Colemak the F is a movement key.
                if !repeat && !MOVEMENT_KEYS.contains(&position) {
                    self.pressed.extend([key, position]);
                }
            }
        });
    }

    pub fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// 1 if one of `more` is held, −1 if one of `less` is, and 0 for both or neither.
    pub fn axis(&self, more: &[Key], less: &[Key]) -> f64 {
        let is_held = |keys: &[Key]| f64::from(keys.iter().any(|key| self.held.contains(key)));
        is_held(more) - is_held(less)
    }
}

/// Mouse look: the pointer is hidden and grabbed, and moving the mouse turns the head.
#[derive(Default)]
pub struct MouseLook {
    is_on: bool,
    /// The middle of the view, where the pointer reappears.
    centre: Pos2,
}

impl MouseLook {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn set(&mut self, ctx: &egui::Context, on: bool) {
        if std::mem::replace(&mut self.is_on, on) == on {
            return;
        }
        if !on && ctx.input(|input| input.focused) {
            ctx.send_viewport_cmd(ViewportCommand::CursorPosition(self.centre));
        }
        // Each system supports only one of the two kinds of grab.
        let grabs = if on { [CursorGrab::Confined, CursorGrab::Locked] } else { [CursorGrab::None; 2] };
        grabs.into_iter().for_each(|grab| ctx.send_viewport_cmd(ViewportCommand::CursorGrab(grab)));
        ctx.request_repaint();
    }

    /// Covers the window with an invisible layer, so that the hidden pointer can reach no control.
    pub fn block_pointer(&mut self, ui: &Ui, centre: Pos2) {
        self.centre = centre;
        if self.is_on {
            let window = ui.ctx().content_rect();
            let layer = Area::new(Id::unique("mouse look")).order(Order::Tooltip).fixed_pos(window.min);
            layer.default_size(window.size()).show(ui.ctx(), |ui| {
                let cover = ui.allocate_rect(window, Sense::CLICK | Sense::DRAG);
                crate::widgets::named(cover, "Mouse look");
            });
            ui.set_cursor_icon(CursorIcon::None);
        }
    }
}
