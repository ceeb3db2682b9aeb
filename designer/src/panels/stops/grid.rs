//! Where the cells are, and how they look. The headers stay in sight while the cells scroll.

use std::ops::Range;

use egui::{Color32, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use hoistway_sim::building::{FloorNumber, Stack};

use super::rows::Row;
use crate::editor::Editor;
use crate::play::group_colour;
use crate::theme::ROW_HEIGHT;

/// The width of the cars' names, and the height of the floors' labels.
const HEADERS: Vec2 = vec2(168.0, ROW_HEIGHT + 2.0);
const NARROWEST: f32 = 12.0;
const WIDEST: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub row: usize,
    pub floor: FloorNumber,
}

pub(super) struct Grid {
    /// All that is in sight, headers included.
    pub frame: Rect,
    /// The part of the frame that shows cells.
    pub body: Rect,
    /// Where the first cell would be, however far it has scrolled away.
    origin: Pos2,
    cell: Vec2,
    lowest: FloorNumber,
    columns: usize,
    rows: usize,
}

impl Grid {
    pub(super) fn allocate(ui: &mut Ui, viewport: Rect, floors: &Stack, rows: usize) -> Self {
        let fitted = ((viewport.width() - HEADERS.x - 12.0) / floors.len().max(1) as f32).floor();
        let cell = vec2(fitted.clamp(NARROWEST, WIDEST), ROW_HEIGHT - 2.0);
        let (whole, _) =
            ui.allocate_exact_size(HEADERS + cell * vec2(floors.len() as f32, rows as f32), Sense::hover());
        let frame = viewport.translate(whole.min.to_vec2());
        let body = Rect::from_min_max(frame.min + HEADERS, frame.max.min(whole.max));
        Self {
            frame,
            body,
            origin: whole.min + HEADERS,
            cell,
            lowest: floors.lowest(),
            columns: floors.len(),
            rows,
        }
    }

    pub(super) fn rect(&self, cell: Cell) -> Rect {
        let steps = vec2((cell.floor.0 - self.lowest.0) as f32, cell.row as f32);
        Rect::from_min_size(self.origin + self.cell * steps, self.cell)
    }

    pub(super) fn nearest(&self, point: Pos2) -> Cell {
        let steps = (point - self.origin) / self.cell;
        let column = (steps.x as usize).min(self.columns.saturating_sub(1));
        Cell { row: (steps.y as usize).min(self.rows - 1), floor: self.lowest.offset(column as i32) }
    }

    pub(super) fn rows_in_sight(&self) -> Range<usize> {
        self.nearest(self.body.min).row..self.nearest(self.body.max).row + 1
    }

    pub(super) fn floors_in_sight(&self) -> impl Iterator<Item = FloorNumber> + use<> {
        (self.nearest(self.body.min).floor.0..=self.nearest(self.body.max).floor.0).map(FloorNumber)
    }

    /// Scrolls until a cell is clear of the headers.
    pub(super) fn bring_into_sight(&self, ui: &Ui, cell: Cell) {
        let rect = self.rect(cell);
        ui.scroll_to_rect(Rect::from_min_max(rect.min - HEADERS, rect.max), None);
    }

    pub(super) fn paint_cells(&self, ui: &Ui, editor: &Editor, rows: &[Row], pointed: Option<Cell>) {
        let (building, theme, painter) = (editor.building(), editor.theme(), ui.painter_at(self.body));
        let current = self.rect(Cell { row: 0, floor: editor.floor() });
        let column = Rect::from_x_y_ranges(current.x_range(), self.body.y_range());
        painter.rect_filled(column, 0, theme.accent_soft.gamma_multiply(0.45));

        for (index, &row) in self.rows_in_sight().map(|index| (index, &rows[index])) {
            let rect = |floor| self.rect(Cell { row: index, floor });
            let (reach, stops, name) = (row.reach(building), row.stops(building), row.name(building));
            let colour = colour_of(editor, row);
            if index > 0 && matches!(row, Row::Group(_)) {
                painter.hline(self.body.x_range(), rect(self.lowest).top(), (1.0, theme.border));
            }
            let has_car_rows = matches!((row, rows.get(index + 1)), (Row::Group(_), Some(next @ Row::Car(_))) if next.group(building).is_some());
            for &(bottom, top) in reach.runs().iter().filter(|_| !has_car_rows) {
                let shaft = rect(bottom).union(rect(top)).shrink2(vec2(2.0, 2.0));
                painter.rect_filled(shaft, shaft.height() / 2.0, theme.control);
            }
            for floor in self.floors_in_sight() {
                let serving = stops.iter().filter(|stops| stops.contains(floor)).count();
                let (centre, inside) = (rect(floor).center(), reach.contains(floor));
                let colour = if inside { colour } else { theme.error };
                if pointed == Some(Cell { row: index, floor }) {
                    painter.circle_stroke(centre, 8.0, (1.5, theme.hover));
                }
                match row {
                    _ if serving == 0 => {
                        painter.circle_filled(centre, if inside { 1.5 } else { 0.8 }, theme.ghost)
                    }
                    Row::Group(_) => {
                        let mark = Rect::from_center_size(centre, vec2((self.cell.x - 3.0).min(12.0), 6.0));
                        let fill = if serving == stops.len() { colour } else { Color32::TRANSPARENT };
                        painter.rect(mark, 2, fill, (1.0, colour), egui::StrokeKind::Inside)
                    }
                    Row::Car(_) => painter.circle_filled(centre, 5.0, colour),
                    Row::Door(_) => painter.circle_filled(centre, 3.5, colour),
                };
                ui.interact(rect(floor), ui.scope_id().with((index, floor)), Sense::hover()).widget_info(
                    || {
                        let name = format!("{name} stops at {}", building.floors.label(floor));
                        WidgetInfo::selected(Role::CheckBox, true, serving > 0, name)
                    },
                );
            }
        }
    }

    /// Narrow columns have room to label only one floor in this many.
    pub(super) fn floors_per_label(&self) -> i32 {
        if self.cell.x < 19.0 { 2 } else { 1 }
    }

    /// Where a row's name goes.
    pub(super) fn row_header(&self, row: usize) -> Rect {
        let cell = self.rect(Cell { row, floor: self.lowest });
        Rect::from_min_max(pos2(self.frame.left(), cell.top()), pos2(self.body.left() - 4.0, cell.bottom()))
    }
}

pub(super) fn colour_of(editor: &Editor, row: Row) -> Color32 {
    group_colour(editor.theme(), editor.building(), row.group(editor.building()))
}
