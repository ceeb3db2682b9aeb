//! Asks how often to repeat a floor, and how to label the floors.

use std::ops::ControlFlow;

use egui::{Key, Ui};
use hoistway_sim::building::{Stack, limits};
use hoistway_sim::edit::floors::{self, LabelRule};

use super::actions;
use crate::editor::Editor;
use crate::widgets::{self, NumberField};

pub(super) enum Dialog {
    Repeat { times: f64, just_opened: bool },
    Relabel { rule: LabelRule, skipped: String },
}

impl Dialog {
    pub(super) fn repeat() -> Self {
        Self::Repeat { times: 10.0, just_opened: true }
    }

    pub(super) fn relabel(editor: &Editor) -> Self {
        let rule = LabelRule::followed_by(&editor.committed().floors);
        let skipped = rule.skipped.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
        Self::Relabel { rule, skipped }
    }

    /// Breaks once it has been answered or left.
    pub(super) fn show(&mut self, editor: &mut Editor) -> ControlFlow<()> {
        let ctx = editor.ctx().clone();
        let closed = match self {
            Self::Repeat { times, just_opened } => {
                widgets::dialog(&ctx, "Repeat floor", 320.0, |ui| repeat(ui, editor, times, just_opened))
            }
            Self::Relabel { rule, skipped } => {
                widgets::dialog(&ctx, "Relabel floors", 360.0, |ui| relabel(ui, editor, rule, skipped))
            }
        };
        if closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn repeat(ui: &mut Ui, editor: &mut Editor, times: &mut f64, just_opened: &mut bool) {
    let floors = &editor.committed().floors;
    let label = floors.label(editor.floor());
    ui.weak(format!("The copies go above floor {label}. Shafts, stairs and stops follow."));
    let room = limits::FLOORS.saturating_sub(floors.len()).max(1) as f64;
    let was_typing = ui.data(|data| data.get_temp::<bool>(ui.scope_id())).unwrap_or_default();
    let field =
        widgets::row(ui, "Copies", |ui| ui.add(NumberField::new("Copies", times).whole().range(1.0..=room)));
    if *just_opened && !ui.is_sizing_pass() {
        *just_opened = false;
        field.request_focus();
    }
    // Enter on a count that could not be read must not go ahead with the one before it.
    let typing =
        was_typing || ui.input(|input| input.events.iter().any(|it| matches!(it, egui::Event::Text(_))));
    let id = ui.scope_id();
    ui.data_mut(|data| data.insert_temp(id, typing && field.has_focus()));
    let entered = ui.input(|input| input.key_pressed(Key::Enter)) && field.lost_focus();
    let accepted = entered && (field.changed() || !typing);
    if entered && !accepted {
        field.request_focus();
    }
    if buttons(ui, "Repeat", true) || accepted {
        actions::repeat(editor, *times as u32);
        ui.close();
    }
}

fn relabel(ui: &mut Ui, editor: &mut Editor, rule: &mut LabelRule, skipped: &mut String) {
    let text = |ui: &mut Ui, name: &str, text: &mut String, hint: &str| {
        let field =
            egui::TextEdit::singleline(text).hint_text(hint).char_limit(200).margin(egui::vec2(6.0, 3.0));
        widgets::row(ui, name, |ui| widgets::named(ui.add(field), name));
    };
    text(ui, "Ground floor", &mut rule.ground, "G");
    let mut first = u32::from(rule.first);
    widgets::row(ui, "Next floor up", |ui| widgets::count_field(ui, "Next floor up", &mut first, 0..=9999));
    rule.first = first as u16;
    text(ui, "Basements start with", &mut rule.basement, "");
    text(ui, "Numbers to skip", skipped, "Such as 4, 13");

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

/// Says whether the user chose to go ahead.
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
