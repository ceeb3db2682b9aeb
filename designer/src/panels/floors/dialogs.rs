//! Asks how often to repeat a floor, and how to label the floors.

use std::ops::ControlFlow;

use egui::{Key, Response, TextEdit, Ui, vec2};
use hoistway_sim::building::{Stack, limits};
use hoistway_sim::edit::floors::{self, LabelRule};

use super::actions;
use crate::editor::Editor;
use crate::measure::parse_number;
use crate::widgets;

pub(super) enum Dialog {
    Repeat { typed: String },
    Relabel { rule: LabelRule, skipped: String },
}

impl Dialog {
    pub(super) fn repeat() -> Self {
        Self::Repeat { typed: String::new() }
    }

    pub(super) fn relabel(editor: &Editor) -> Self {
        let rule = LabelRule::followed_by(&editor.committed().floors);
        let skipped = rule.skipped.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
        Self::Relabel { rule, skipped }
    }

    /// Returns `Break` once the dialog has been confirmed or cancelled.
    pub(super) fn show(&mut self, editor: &mut Editor) -> ControlFlow<()> {
        let ctx = editor.ctx().clone();
        let closed = match self {
            Self::Repeat { typed } => {
                widgets::dialog(&ctx, "Repeat floor", 320.0, |ui| repeat(ui, editor, typed))
            }
            Self::Relabel { rule, skipped } => {
                widgets::dialog(&ctx, "Relabel floors", 360.0, |ui| relabel(ui, editor, rule, skipped))
            }
        };
        if closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn repeat(ui: &mut Ui, editor: &mut Editor, typed: &mut String) {
    let floors = &editor.committed().floors;
    let label = floors.label(editor.floor());
    ui.weak(format!("The copies go above floor {label}. Shafts, stairs and stops follow."));
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    let field = text_row(ui, "Copies", typed, "1");
    let entered = entered && field.lost_focus();
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }

    let room = limits::FLOORS.saturating_sub(floors.len());
    let times = if typed.trim().is_empty() { Some(1.0) } else { parse_number(typed) };
    let times = times.filter(|times| times.fract() == 0.0 && (1.0..=room as f64).contains(times));
    match times {
        Some(times) => ui.label(format!("That makes {} floors in all", floors.len() + times as usize)),
        None => ui.colored_label(editor.theme().error, format!("Type a whole number from 1 to {room}")),
    };
    let accepted = buttons(ui, "Repeat", times.is_some()) || entered;
    if let Some(times) = times.filter(|_| accepted) {
        actions::repeat(editor, times as u32);
        ui.close();
    }
}

fn text_row(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(hint).char_limit(200).margin(vec2(6.0, 3.0));
    widgets::row(ui, name, |ui| widgets::named(ui.add(field), name))
}

fn relabel(ui: &mut Ui, editor: &mut Editor, rule: &mut LabelRule, skipped: &mut String) {
    text_row(ui, "Ground floor", &mut rule.ground, "G");
    let mut first = u32::from(rule.first);
    widgets::row(ui, "Next floor up", |ui| widgets::count_field(ui, "Next floor up", &mut first, 0..=9999));
    rule.first = first as u16;
    text_row(ui, "Basements start with", &mut rule.basement, "");
    text_row(ui, "Numbers to skip", skipped, "Such as 4, 13");

    let numbers = skipped.split([',', ';', ' ']).filter(|part| !part.is_empty()).map(str::parse);
    let readable = numbers.collect::<Result<_, _>>().map(|numbers| rule.skipped = numbers).is_ok();
    ui.add_space(4.0);
    if readable {
        ui.label(preview(rule, &editor.committed().floors));
    } else {
        ui.colored_label(editor.theme().error, "Type whole numbers with commas between them");
    }
    if buttons(ui, "Relabel", readable) {
        editor.edit("Relabel floors", |building| {
            floors::relabel(building, rule);
            Ok(())
        });
        ui.close();
    }
}

fn preview(rule: &LabelRule, floors: &Stack) -> String {
    const SHOWN: usize = 20;
    let mut labels: Vec<_> = rule.labels(floors.lowest()).take(floors.len()).collect();
    if labels.len() > SHOWN + 2 {
        labels.splice(SHOWN..labels.len() - 1, ["…".to_owned()]);
    }
    labels.join(", ")
}

/// Returns whether the user chose to go ahead.
fn buttons(ui: &mut Ui, action: &str, enabled: bool) -> bool {
    let mut chosen = false;
    widgets::dialog_buttons(ui, |ui| {
        chosen = ui.add_enabled_ui(enabled, |ui| widgets::default_button(ui, action)).inner && enabled;
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
    chosen
}
