//! The whole stack as a strip beside the list, for a building too tall to list at once.

use egui::{Rangef, Rect, Sense, Ui};
use hoistway_sim::building::FloorNumber;

use crate::editor::Editor;
use crate::widgets;

pub(super) const WIDTH: f32 = 14.0;

/// Colours each floor by its use. Clicking or dragging goes to a floor.
pub(super) fn show(ui: &mut Ui, rect: Rect, editor: &mut Editor) {
    let response = ui.interact(rect, ui.scope_id().with("overview"), Sense::click_and_drag());
    let response = widgets::named(response, "All floors");
    let (floors, theme) = (editor.building().floors.clone(), editor.theme());
    let row = rect.height() / floors.len() as f32;
    let rows = |bottom: FloorNumber, top: FloorNumber| {
        let from_top = |floor: FloorNumber| rect.top() + (floors.highest().0 - floor.0) as f32 * row;
        Rangef::new(from_top(top), from_top(bottom) + row)
    };
    let all: Vec<_> = floors.iter().collect();
    for run in all.chunk_by(|one, other| one.1.usage == other.1.usage) {
        let band = Rect::from_x_y_ranges(rect.x_range().shrink(3.0), rows(run[0].0, run[run.len() - 1].0));
        ui.painter().rect_filled(band, 0, theme.use_colour(run[0].1.usage).gamma_multiply(0.7));
    }
    ui.painter().hline(
        rect.x_range(),
        rows(editor.floor(), editor.floor()).center(),
        (2.5, theme.text_strong),
    );
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let pointed = floors.nearest(floors.highest().offset(-(((pointer.y - rect.top()) / row) as i32)));
    if response.is_pointer_button_down_on() || response.clicked() {
        editor.set_floor(pointed);
    }
    let usage = floors.get(pointed).map_or("", |floor| floor.usage.label());
    response.on_hover_text_at_pointer(format!("{} · {usage}", floors.label(pointed)));
}
