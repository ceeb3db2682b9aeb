//! The Array dialog.

use glam::DVec2;
use hoistway_sim::building::{Building, Object};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::units::Metres;

use super::arranging::{free_step, step_name};
use super::selecting::selected_objects;
use crate::editor::Editor;
use crate::widgets::{self, NumberField};

/// Asks for rows and columns of copies, and previews them.
pub(super) struct ArrayDialog {
    objects: Vec<Object>,
    columns: u32,
    rows: u32,
    across: Metres,
    up: Metres,
    /// The values last previewed, and why they were refused if they were.
    tried: Option<(Figures, Option<Refusal>)>,
}

type Figures = (u32, u32, Metres, Metres);

impl ArrayDialog {
    pub fn new(editor: &Editor, grid: Metres) -> Self {
        let objects = selected_objects(editor);
        let step = free_step(editor, &objects, grid);
        let (columns, rows) = if step.y == 0.0 { (3, 1) } else { (1, 3) };
        let [across, up] = step.to_array().map(|part| Metres(if part == 0.0 { step.length() } else { part }));
        Self { objects, columns, rows, across, up, tried: None }
    }

    fn apply(&self, building: &mut Building, scope: Scope) -> Result<Vec<Object>, Refusal> {
        let mut all = self.objects.clone();
        for (count, step) in [(self.columns, DVec2::X * self.across.0), (self.rows, DVec2::Y * self.up.0)] {
            all.extend(elements::array(building, &all, step, count as usize - 1, scope)?);
        }
        Ok(all)
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, editor: &mut Editor) -> bool {
        let (ctx, scope, units) = (editor.ctx().clone(), editor.scope(), editor.units);
        let figures = (self.columns, self.rows, self.across, self.up);
        let known = self.tried.take().filter(|(tried, _)| *tried == figures).map(|(_, refusal)| refusal);
        let refusal = known.unwrap_or_else(|| editor.preview(|building| self.apply(building, scope)).err());
        self.tried = Some((figures, refusal.clone()));
        let mut accepted = false;
        let left = widgets::dialog(&ctx, "Array", 300.0, |ui| {
            widgets::row(ui, "Columns", |ui| widgets::count_field(ui, "Columns", &mut self.columns, 1..=50));
            widgets::row(ui, "Column spacing", |ui| {
                ui.add(NumberField::length("Column spacing", &mut self.across, units))
            });
            widgets::row(ui, "Rows", |ui| widgets::count_field(ui, "Rows", &mut self.rows, 1..=50));
            widgets::row(ui, "Row spacing", |ui| {
                ui.add(NumberField::length("Row spacing", &mut self.up, units))
            });
            if let Some(refusal) = &refusal {
                ui.colored_label(editor.theme().error, refusal.to_string());
            }
            widgets::dialog_buttons(ui, |ui| {
                accepted = widgets::primary_button(ui, "Make copies").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if accepted {
            let name = step_name("Array", editor, &self.objects);
            let Some(all) = editor.edit(&name, |building| self.apply(building, scope)) else { return false };
            editor.selection.set(all);
        } else if left {
            editor.cancel_preview();
        }
        accepted || left
    }
}
