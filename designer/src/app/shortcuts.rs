//! Turns key presses into commands.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::editor::{Editor, Menu};

/// Requests the enabled commands whose keys were pressed, and takes those presses from the input.
pub(super) fn read(editor: &mut Editor, was_typing: bool) {
    let ctx = editor.ctx().clone();
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let typing = was_typing || ctx.text_edit_focused();
    // Space and Enter press the control that Tab has reached, and Esc closes a menu.
    let on_control = ctx.memory(|memory| memory.focused().is_some());
    let plain_keys_taken = editor.is_keyboard_taken() || egui::Popup::is_any_open(&ctx);
    let commands = &mut editor.commands;
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let Some(pressed) = shortcut_of(event) else { return true };
            let presses_control = on_control && matches!(pressed.logical_key, Key::Space | Key::Enter);
            if !pressed.modifiers.command && (plain_keys_taken || presses_control) {
                return true;
            }
            let found = commands.all.iter().position(|command| {
                let heard = !typing || (command.menu == Menu::File && pressed.modifiers.command);
                command.enabled && heard && command.shortcuts.iter().any(|wanted| matches(pressed, wanted))
            });
            commands.requested.extend(found);
            found.is_none()
        });
    });
    if typing && !commands.requested.is_empty() {
        // The field hands over its text as it loses the keyboard, so Save includes it.
        ctx.memory_mut(|remembered| remembered.stop_text_input());
    }
}

fn shortcut_of(event: &Event) -> Option<KeyboardShortcut> {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => Some(KeyboardShortcut::new(*modifiers, *key)),
        Event::Copy => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::C)),
        Event::Cut => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::X)),
        _ => None,
    }
}

fn matches(pressed: KeyboardShortcut, wanted: &KeyboardShortcut) -> bool {
    // Which symbols need Shift depends on the keyboard's layout.
    let shifted_symbol =
        matches!(wanted.logical_key, Key::Plus | Key::Questionmark | Key::Slash | Key::Equals);
    let modifiers = Modifiers { shift: pressed.modifiers.shift && !shifted_symbol, ..pressed.modifiers };
    pressed.logical_key == wanted.logical_key && modifiers.matches_exact(wanted.modifiers)
}
