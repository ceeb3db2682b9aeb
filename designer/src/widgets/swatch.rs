//! A grid of small captioned pictures to choose from.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use hoistway_sim::building::Colour;

use crate::theme::RADIUS;

/// How many swatches fit in a row, and the size of each.
pub fn swatch_grid(ui: &Ui) -> (usize, Vec2) {
    let gap = ui.spacing().item_spacing.x;
    let columns = ((ui.available_width() + gap) / 72.0).floor().max(1.0);
    let side = ((ui.available_width() + gap) / columns - gap).floor().max(8.0);
    (columns as usize, vec2(side, side * 0.75 + 18.0))
}

/// It shows the colour until it has a picture.
pub fn swatch(
    ui: &mut Ui,
    size: Vec2,
    name: &str,
    (red, green, blue): Colour,
    picture: Option<egui::TextureId>,
    chosen: bool,
) -> egui::Response {
    let theme = crate::theme::Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, chosen, name));
    let tile = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 18.0));
    let backdrop = if picture.is_some() { theme.control } else { egui::Color32::from_rgb(red, green, blue) };
    ui.painter().rect_filled(tile, RADIUS, backdrop);
    if let Some(picture) = picture {
        egui::Image::new((picture, tile.size())).corner_radius(RADIUS).paint_at(ui, tile);
    }
    let edge = match (chosen, response.hovered() || response.has_focus()) {
        (true, _) => (2.5, theme.accent),
        (false, true) => (1.5, theme.hover),
        (false, false) => (1.0, theme.border),
    };
    ui.painter().rect_stroke(tile, RADIUS, edge, StrokeKind::Inside);
    let colour = if chosen { theme.text_strong } else { theme.text_weak };
    let corner = Align2::LEFT_BOTTOM.pos_in_rect(&tile) + vec2(1.0, 2.0);
    if ui.is_rect_visible(rect) {
        let mut caption = LayoutJob::simple_singleline(name.into(), FontId::proportional(11.0), colour);
        caption.wrap = TextWrapping::truncate_at_width(size.x);
        ui.painter().galley(corner, ui.painter().layout_job(caption), colour);
    }
    response.on_hover_text(name)
}
