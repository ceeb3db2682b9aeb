//! What can be done to the selection without the pointer: nudge, turn, mirror, copy, array and delete.

use glam::DVec2;
use hoistway_sim::building::{Building, Object, tidy_point};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::units::{Degrees, Metres};

use super::selecting::{describe, subjects};
use crate::editor::Editor;
use crate::widgets::{self, NumberField};

/// Leaves room between a copy and its original for the walls of both, in metres.
const GAP: f64 = 0.6;

type Turning = fn(&mut Building, &[Object], DVec2, Degrees, Scope) -> Result<(), Refusal>;

fn step_name(verb: &str, editor: &Editor, objects: &[Object]) -> String {
    format!("{verb} {}", describe(editor.committed(), objects))
}

pub(super) fn delete(editor: &mut Editor, verb: &str, objects: &[Object]) {
    let scope = editor.scope();
    if editor
        .edit(&step_name(verb, editor, objects), |building| elements::delete(building, objects, scope))
        .is_some()
    {
        editor.selection.clear();
    }
}

pub(super) fn nudge(editor: &mut Editor, offset: DVec2) {
    let (objects, scope) = (subjects(editor), editor.scope());
    let name = step_name("Nudge", editor, &objects);
    editor.nudge(&name, |building| elements::move_with_joins(building, &objects, offset, scope));
}

/// Rotates or mirrors the selection about its middle.
pub(super) fn turn(editor: &mut Editor, verb: &str, how: Turning, angle: Degrees) {
    let (objects, scope) = (subjects(editor), editor.scope());
    let Some((low, high)) = elements::bounds(editor.committed(), &objects) else { return };
    let middle = tidy_point(low.midpoint(high));
    editor.edit(&step_name(verb, editor, &objects), |building| how(building, &objects, middle, angle, scope));
}

/// The nearest step beside the selection that leaves room for a copy.
fn free_step(editor: &Editor, objects: &[Object], grid: Metres) -> DVec2 {
    let (low, high) = elements::bounds(editor.committed(), objects).unwrap_or_default();
    let size = high - low;
    let is_cars = objects.iter().all(|object| matches!(object, Object::Car(_)));
    let pitch = tidy_point(if is_cars { size + GAP } else { ((size + GAP) / grid.0).ceil() * grid.0 });
    let (x, y) = (DVec2::X * pitch, DVec2::NEG_Y * pitch);
    // Something long and thin is wanted alongside itself.
    let ways = if size.x > 3.0 * size.y { [y, -y, x, -x] } else { [x, -x, y, -y] };
    let mut steps = [1.0, 2.0, 3.0].into_iter().flat_map(|times| ways.map(|way| way * times));
    let fits = |step: &DVec2| {
        elements::duplicate(&mut editor.committed().clone(), objects, *step, editor.scope()).is_ok()
    };
    steps.find(fits).unwrap_or(ways[0])
}

pub(super) fn duplicate(editor: &mut Editor, grid: Metres) {
    let (objects, scope) = (subjects(editor), editor.scope());
    let (name, step) = (step_name("Duplicate", editor, &objects), free_step(editor, &objects, grid));
    if let Some(copies) = editor.edit(&name, |building| elements::duplicate(building, &objects, step, scope))
    {
        editor.selection.set(copies);
    }
}

/// Asks for rows and columns of copies, and previews them.
pub(super) struct ArrayDialog {
    objects: Vec<Object>,
    columns: u32,
    rows: u32,
    across: Metres,
    up: Metres,
    /// The figures last previewed, and why they were refused.
    tried: Option<(Figures, Option<Refusal>)>,
}

type Figures = (u32, u32, Metres, Metres);

impl ArrayDialog {
    pub fn new(editor: &Editor, grid: Metres) -> Self {
        let objects = subjects(editor);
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

    /// Says whether it has closed.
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
