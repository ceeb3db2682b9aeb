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
    if editor.is_keyboard_taken() && !typing && !egui::Popup::is_any_open(&ctx) {
        keep_focus_off_controls(&ctx);
    }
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
            let command_for = |pressed: KeyboardShortcut| {
                commands.all.iter().position(|command| {
                    let heard = !typing || (command.menu == Menu::File && pressed.modifiers.command);
                    command.enabled
                        && heard
                        && command.shortcuts.iter().any(|wanted| matches(pressed, wanted))
                })
            };
            let found = command_for(pressed).or_else(|| command_for(digit_row_shortcut(event)?));
            commands.requested.extend(found);
            found.is_none()
        });
    });
    if typing && !commands.requested.is_empty() {
        // A field commits its text when it loses the focus, so this makes Save include it.
        ctx.memory_mut(|memory| memory.stop_text_input());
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

/// A key of the digit row as its digit. On French and Czech keyboards it types a symbol unless Shift is down.
fn digit_row_shortcut(event: &Event) -> Option<KeyboardShortcut> {
    let Event::Key { physical_key: Some(key), modifiers, .. } = *event else { return None };
    key.name().parse::<u8>().is_ok().then(|| KeyboardShortcut::new(modifiers, key))
}

fn matches(pressed: KeyboardShortcut, wanted: &KeyboardShortcut) -> bool {
    // The layout decides which digits and symbols need Shift or Alt, so those do not count.
    let mut modifiers = pressed.modifiers;
    if is_digit_or_symbol(wanted.logical_key) {
        modifiers.shift &= wanted.modifiers.shift;
        modifiers.alt &= wanted.modifiers.alt;
    }
    pressed.logical_key == wanted.logical_key && modifiers.matches_exact(wanted.modifiers)
}

fn is_digit_or_symbol(key: Key) -> bool {
    key == Key::Minus || matches!(key.symbol_or_name().as_bytes(), [sign] if !sign.is_ascii_alphabetic())
}

/// While a gesture or the walker has the keyboard, Tab and the arrows must not move egui's focus, or
/// the next Enter would press a control. egui moves it as controls are added, so this must run before any is.
fn keep_focus_off_controls(ctx: &egui::Context) {
    ctx.memory_mut(|memory| {
        memory.move_focus(egui::FocusDirection::None);
        if let Some(control) = memory.focused() {
            memory.surrender_focus(control);
        }
    });
}
