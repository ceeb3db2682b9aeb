//! The tools' parts of the toolbar and the status bar.

use egui::Ui;
use hoistway_sim::building::FloorSet;
use hoistway_sim::units::Metres;

use super::snap::Grid;
use super::{Tool, Tools};
use crate::editor::{CommandId, Editor};
use crate::widgets::{self, FloorNames, Icon};

impl Tools {
    /// The left part of the toolbar.
    pub fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        for group in Tool::GROUPS {
            for &tool in group {
                editor.commands.icon_button(ui, CommandId::ChooseTool(tool));
            }
            widgets::divider(ui);
        }
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 24.0;
            scope(ui, editor);
        });
    }

    /// Its part of the status bar, laid out from right to left.
    pub fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let units = editor.units;
        let text = if self.grid.snaps { units.length(self.grid.step(units)) } else { "Off".into() };
        let button = egui::Button::new(widgets::with_icon(Icon::Magnet, &text)).frame_when_inactive(false);
        let button = widgets::named(ui.add(button), "Grid")
            .on_hover_text("Snapping and the grid. Hold Alt to suspend");
        egui::Popup::menu(&button).show(|ui| {
            editor.commands.menu_item(ui, CommandId::Snap);
            ui.separator();
            for (coarseness, step) in Grid::steps(units).into_iter().enumerate() {
                ui.selectable_value(&mut self.grid.coarseness, coarseness, units.length(step));
            }
        });
        if let Some(cursor) = self.cursor {
            let [x, y] =
                cursor.to_array().map(|part| units.length(Metres((part * 100.0).round() / 100.0 + 0.0)));
            ui.weak(format!("{x}, {y}"));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ScopeKind {
    All,
    Range,
    One,
}

/// The choice of the floors that an edit changes.
fn scope(ui: &mut Ui, editor: &mut Editor) {
    let mut kind = match editor.floor_range {
        _ if editor.this_floor_only => ScopeKind::One,
        Some(_) => ScopeKind::Range,
        None => ScopeKind::All,
    };
    let kinds = [(ScopeKind::All, "All floors"), (ScopeKind::Range, "Range"), (ScopeKind::One, "This floor")];
    let choice = ui.scope(|ui| widgets::segmented(ui, &mut kind, &kinds));
    choice
        .response
        .on_hover_text("Whether an edit reaches every floor that shares what you change. A switches");
    let stack = editor.committed().floors.clone();
    if choice.inner {
        let selected = editor.selection.floors();
        let selected = selected.first().zip(selected.last()).filter(|(bottom, top)| bottom != top);
        editor.this_floor_only = kind == ScopeKind::One;
        editor.floor_range =
            (kind == ScopeKind::Range).then(|| selected.unwrap_or((editor.floor(), stack.highest())));
    }
    let Some((bottom, top)) = editor.floor_range.filter(|_| kind == ScopeKind::Range) else { return };
    let names = FloorNames::new(&stack);
    let read = |text: &str| match names.read(text)?.runs() {
        &[range] => Ok(range),
        _ => Err("Give one unbroken range of floors".to_owned()),
    };
    let text = names.write(&FloorSet::range(stack.nearest(bottom), stack.nearest(top)));
    if let (_, Some((bottom, top))) = widgets::parsed_field(ui, "Floors to edit", Some(&text), 72.0, read) {
        editor.floor_range = Some((bottom, top));
        editor.set_floor(editor.floor().clamp(bottom, top));
    }
}
