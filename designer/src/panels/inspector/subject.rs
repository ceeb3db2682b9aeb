//! Connects a form to the objects that it edits.

use egui::Ui;
use hoistway_sim::building::{Building, Object, SourceLine};
use hoistway_sim::edit::Refusal;

use super::form::Form;
use crate::editor::Editor;
use crate::widgets;

/// Shows the rows for these items, and makes each change an undo step by way of `store`.
pub(super) fn inspect<T: 'static>(
    ui: &mut Ui,
    building: &Building,
    editor: &mut Editor,
    items: Vec<&T>,
    store: impl Fn(&mut Building, &dyn Fn(&mut T)) -> Result<(), Refusal>,
    rows: impl FnOnce(&mut Form<T>, &mut Editor),
) {
    let mut form = Form { ui, building, units: editor.units, items, changes: Vec::new() };
    rows(&mut form, editor);
    for change in form.changes {
        let edit = |building: &mut Building| store(building, &change.apply);
        if change.is_nudge {
            editor.nudge(&change.name, edit)
        } else {
            editor.edit(&change.name, edit)
        };
    }
}

/// A row that names other objects, and selects them when clicked.
pub(super) fn link(ui: &mut Ui, building: &Building, caption: &str, objects: &[Object], editor: &mut Editor) {
    let text = match objects {
        [] => None,
        &[object] => Some(building.name_of(object)),
        [first, ..] => widgets::Kind::of(building, *first).map(|kind| kind.counted(objects.len())),
    };
    let Some(text) = text else { return };
    let link = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.link(text)
    };
    if widgets::row(ui, caption, link).on_hover_text("Select").clicked() {
        editor.selection.set(objects.iter().copied());
    }
}

/// The script line that an imported object came from.
pub(super) fn source<T: 'static>(form: &mut Form<T>, get: fn(&T) -> Option<SourceLine>) {
    if let Some(Some(source)) = form.common(get) {
        let file = form.building.settings.source_files.get(source.file as usize).map_or("", String::as_str);
        form.section("Imported from");
        form.fact("Script", |_| file.to_owned());
        form.fact("Line", |_| source.line.to_string());
    }
}
