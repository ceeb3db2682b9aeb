//! The banner of a cab or an entrance that is being edited.

use egui::Ui;
use hoistway_sim::building::Object;
use hoistway_sim::edit::properties::styles;

use crate::editor::Editor;
use crate::widgets::{self, Icon};

/// Says what is open, with buttons to finish.
pub(super) fn banner(ui: &mut Ui, editor: &mut Editor) {
    let Some((open, car)) = editor.open_cab().and_then(|open| Some((open, open.owner().car()?))) else {
        return;
    };
    let (building, part) = (editor.stored(), if open.owner().travels() { "cab" } else { "entrance" });
    let text = format!("Editing the {part} of {}", building.name_of(Object::Car(car)));
    ui.colored_label(editor.theme().accent, widgets::with_icon(Icon::Pencil, &text));
    let can_join = |id: &_| building.elements.get(*id).is_some_and(|it| styles::can_join_style(building, it));
    let joining: Vec<_> = open.elements().iter().copied().filter(can_join).collect();
    let share = "Finishes, and puts what is drawn here in every cab of this style";
    if !joining.is_empty()
        && widgets::button(ui, Icon::Paintbrush, "Add to the style").on_hover_text(share).clicked()
    {
        editor.close_cab();
        editor.edit("Add to the cab style", |it| {
            joining.iter().try_for_each(|&id| styles::add_to_style(it, id))
        });
    }
    if widgets::primary_button(ui, "Done").on_hover_text("Esc finishes too").clicked() {
        editor.close_cab();
    }
}
