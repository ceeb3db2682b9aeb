//! The marks and dimensions that follow the pointer in the Section.

use egui::{Align2, FontId, Pos2, Rect, StrokeKind, pos2, vec2};
use hoistway_sim::building::{Object, WellKind};

use super::drag::Drag;
use super::structure::{SectionPainter, void};
use super::target::{Target, height_line};

/// Marks what a click would act on.
pub(super) fn highlight(section: &SectionPainter, target: Option<Target>) {
    let (view, floors, playing) = (section.view, &section.building.floors, section.instant.is_some());
    let column = |id| section.columns.cars.iter().find(|car| car.id == id);
    match target {
        Some(Target::Cell(car, floor, false)) => {
            if let Some(column) = column(car).filter(|column| !playing || column.serves.contains(floor)) {
                let cell = Rect::from_x_y_ranges(view.across(column.x), view.row(floors, floor));
                section.painter.rect_stroke(cell, 2, (1.0, section.theme.hover), StrokeKind::Inside);
            }
        }
        Some(Target::Landing(car, floor, direction)) => {
            if let Some(bank) = column(car).map(|column| &section.columns.banks[column.bank]) {
                let landing = Rect::from_x_y_ranges(view.across(bank.landing), view.row(floors, floor));
                section.painter.rect_stroke(landing, 2, (1.0, section.theme.hover), StrokeKind::Inside);
                section.arrow(landing.left_center() + vec2(8.0, 0.0), 4.0, direction, section.theme.hover);
            }
        }
        _ => {}
    }
}

/// Writes the dimensions of what is hovered, dragged or selected, and why a drag is refused.
pub(super) fn annotate(section: &SectionPainter, target: Option<Target>, drag: Option<&Drag>) {
    let (view, building, theme, units) =
        (section.view, section.building, section.theme, section.editor.units);
    let tag = |at: Pos2, text: String, fill| {
        let galley = section.painter.layout_no_wrap(text, FontId::proportional(11.0), theme.on_accent);
        let rect = Align2::LEFT_CENTER.anchor_size(at, galley.size() + vec2(8.0, 4.0));
        let rect = rect.translate((view.rect.max - rect.max).min(vec2(0.0, 0.0)));
        section.painter.rect_filled(rect, 3, fill);
        section.painter.galley(rect.min + vec2(4.0, 2.0), galley, theme.on_accent);
    };
    if let Some(Target::Height(floor)) = target {
        let y = view.y(height_line(building, floor));
        section.painter.hline(view.rect.x_range(), y, (1.5, theme.guide));
        let height = units.length(building.floors.datums(floor).next_floor);
        tag(
            pos2(view.body().left(), y),
            format!("Floor {}: {height}", building.floors.label(floor)),
            theme.guide,
        );
    }
    let shown = match (target.and_then(Target::object), section.editor.selection.only()) {
        (Some(Object::Well(id)), _) | (_, Some(Object::Well(id))) => {
            section.columns.wells.iter().find(|well| well.0 == id)
        }
        _ => None,
    };
    if let Some((well, x)) = shown.and_then(|&(id, x)| Some((building.wells.get(id)?, x))) {
        let (rect, (base, head)) = (void(building, view, well, x), well.extent(&building.floors));
        let ends = [
            (rect.top(), "To", well.top, "headroom", head - building.floors.elevation(well.top)),
            (rect.bottom(), "From", well.bottom, "pit", building.floors.elevation(well.bottom) - base),
        ];
        for (y, word, floor, name, length) in
            ends.into_iter().filter(|end| view.body().y_range().contains(end.0))
        {
            section.painter.hline(rect.x_range(), y, (3.0, theme.selection));
            let clearance = if well.kind == WellKind::Shaft {
                format!(", {name} {}", units.length(length))
            } else {
                String::new()
            };
            tag(
                pos2(rect.right() + 4.0, y),
                format!("{word} {}{clearance}", building.floors.label(floor)),
                theme.selection,
            );
        }
    }
    if let Some((pointer, refusal)) = drag.and_then(|drag| drag.refusal.as_ref()) {
        tag(*pointer + vec2(14.0, 20.0), refusal.to_string(), theme.error);
    }
}
