//! The tools' parts of the toolbar and the status bar.

use egui::Ui;
use hoistway_sim::units::Metres;

use super::snap::Grid;
use super::{Tool, Tools};
use crate::editor::{CommandId, Editor};
use crate::widgets::{self, Icon};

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
            widgets::segmented(
                ui,
                &mut editor.this_floor_only,
                &[(false, "All floors"), (true, "This floor")],
            );
        })
        .response
        .on_hover_text("Whether an edit reaches every floor that shares what you change. A switches");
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
