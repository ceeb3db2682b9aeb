//! The Plan's footer and scale bar.

use egui::{Align2, FontId, Ui, pos2};
use hoistway_sim::building::{FloorSet, Object};
use hoistway_sim::edit::elements::{FloorAreas, floors_of};
use hoistway_sim::units::Metres;

use super::pen::Pen;
use crate::editor::Editor;
use crate::measure::number;
use crate::tools::Tool;
use crate::widgets::{self, FloorNames, Icon};

/// The floors that the next edit will change. `typical` are those that share the current floor's slab.
pub(super) fn reach(editor: &Editor, tool: Tool, typical: &FloorSet) -> FloorSet {
    let (building, scope) = (editor.committed(), editor.scope().floors());
    let of = |object| match (object, &scope) {
        (Object::Element(_) | Object::Opening(..), Some(scope)) => {
            scope.intersection(&floors_of(building, object))
        }
        _ => floors_of(building, object),
    };
    let selected = editor.selection.iter().filter(|_| tool == Tool::Select);
    let floors = selected.fold(FloorSet::default(), |floors, object| floors.union(&of(object)));
    if floors.is_empty() { scope.unwrap_or_else(|| typical.clone()) } else { floors }
}

/// The row under the plan.
pub(super) fn footer(ui: &mut Ui, editor: &Editor, reach: &FloorSet, areas: FloorAreas) {
    let (stack, theme, units) = (&editor.building().floors, editor.theme(), editor.units);
    ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.strong(format!("Floor {}", stack.label(editor.floor())));
    let (icon, text, colour) = match reach.len() {
        0 | 1 if editor.scope().floors().is_some() => {
            (Icon::Pencil, "Edits this floor only".into(), theme.warning)
        }
        0 | 1 => (Icon::Pencil, "Edits this floor".into(), theme.text_weak),
        _ => (Icon::Layers, format!("Edits {}", FloorNames::new(stack).write(reach)), theme.accent),
    };
    ui.colored_label(colour, widgets::with_icon(icon, &text)).on_hover_text(
        "The floors that your next edit changes. A switches between this floor and all that share it",
    );
    if areas.gross.0 > 0.0 {
        let [gross, core, net] = [areas.gross, areas.core, areas.net].map(|area| units.area(area));
        let share = number(areas.core / areas.gross * 100.0, 0);
        let text = match ui.available_width() {
            ..250.0 => format!("Net {net} · core {share}%"),
            _ => format!("Net {net} · core {core} ({share}%)"),
        };
        let detail = format!("Gross {gross}, less {core} of shafts and stairwells with their walls");
        widgets::trailing(ui, |ui| ui.weak(text).on_hover_text(detail));
    }
}

pub(super) fn scale_bar(pen: &Pen, editor: &Editor) {
    let unit = editor.units.unit().0;
    let most = 90.0 / f64::from(pen.points(unit));
    let decade = 10_f64.powf(most.log10().floor());
    let length =
        Metres([5.0, 2.0].into_iter().find(|times| times * decade <= most).unwrap_or(1.0) * decade * unit);
    let (left, y) = (pen.camera.rect.left() + 10.0, pen.camera.rect.bottom() - 10.0);
    let (right, ink) = (left + pen.points(length.0), pen.theme.text_weak);
    pen.painter
        .line(vec![pos2(left, y - 4.0), pos2(left, y), pos2(right, y), pos2(right, y - 4.0)], (1.0, ink));
    let text = editor.units.length(length);
    pen.painter.text(pos2(right + 5.0, y + 2.0), Align2::LEFT_BOTTOM, text, FontId::proportional(11.0), ink);
}

/// Says how to begin, on a floor with nothing on it.
pub(super) fn empty_floor_hint(pen: &Pen) {
    let (middle, ink) = (pen.camera.rect.center(), pen.theme.text_weak);
    let write = |below: f32, text: &str, size: f32| {
        pen.painter.text(
            middle + egui::vec2(0.0, below),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            ink,
        );
    };
    write(-28.0, &Icon::PencilRuler.unicode().to_string(), 26.0);
    write(2.0, "This floor is empty", 13.0);
    write(20.0, "Press S and drag out a slab", 13.0);
}
