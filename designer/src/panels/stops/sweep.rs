//! Clicking and sweeping cells. A sweep that begins beyond a shaft lengthens it.

use egui::{Key, Sense, Ui};
use hoistway_sim::building::{Building, Direction, FloorNumber, FloorSet};
use hoistway_sim::edit::{Refusal, stops};

use super::grid::{Cell, Grid};
use super::rows::Row;
use crate::editor::Editor;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub(super) struct Sweep {
    /// Where the drag began, and the cell that its preview reaches.
    dragging: Option<(Cell, Option<Cell>)>,
    menu_for: Option<(Row, FloorNumber)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Serve,
    Unserve,
    Lengthen,
}

impl Effect {
    fn at(building: &Building, row: Row, floor: FloorNumber) -> Self {
        let served = |stops: &FloorSet| stops.contains(floor);
        let mut in_reach =
            row.cars(building).into_iter().filter(|(car, _)| Row::Car(*car).reach(building).contains(floor));
        let stops = row.stops(building);
        match row {
            Row::Group(_) if in_reach.any(|(_, car)| !served(&car.serves())) => Self::Serve,
            _ if stops.iter().any(served) => Self::Unserve,
            _ if row.reach(building).contains(floor) => Self::Serve,
            _ => Self::Lengthen,
        }
    }

    /// The name of its undo step, and what a click does.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Serve => ("Add stops", "add this stop"),
            Self::Unserve => ("Remove stops", "remove this stop"),
            Self::Lengthen => ("Lengthen shaft", "lengthen the shaft to here"),
        }
    }
}

impl Sweep {
    /// Returns the cell under the pointer.
    pub(super) fn interact(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        grid: &Grid,
        rows: &[Row],
    ) -> Option<Cell> {
        let response = ui.interact(grid.body, ui.scope_id().with("cells"), Sense::click_and_drag());
        let response = widgets::named(response, "Stops table");
        let pointed = response.interact_pointer_pos().or(response.hover_pos()).map(|at| grid.nearest(at));
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.dragging = ui.input(|input| input.pointer.press_origin()).map(|at| (grid.nearest(at), None));
        }
        if response.secondary_clicked() {
            self.menu_for = pointed.map(|cell| (rows[cell.row], cell.floor));
        }
        response.context_menu(|ui| {
            self.menu_for.into_iter().for_each(|(row, floor)| shaft_menu(ui, editor, row, floor))
        });

        let to = pointed?;
        let from = self.dragging.map(|(from, _)| from).filter(|from| from.row < rows.len()).unwrap_or(to);
        let effect = Effect::at(editor.committed(), rows[from.row], from.floor);
        let (step, click) = effect.words();
        let change = |building: &mut Building| apply(building, rows, from, to, effect);
        editor.set_hover(rows[to.row].object());
        match &mut self.dragging {
            Some(_) if response.drag_stopped() && !ui.input(|input| input.key_pressed(Key::Escape)) => {
                self.dragging = None;
                editor.edit(step, change);
            }
            Some((_, previewed)) => {
                editor.set_hint(format!("Release to {} · Esc cancels", step.to_lowercase()));
                editor.take_keyboard();
                if previewed.replace(to) != Some(to) {
                    grid.bring_into_sight(ui, to);
                    // A refusal is shown on release.
                    _ = editor.preview(change);
                }
            }
            None if response.clicked() => _ = editor.edit(step, change),
            None => {
                editor.set_hint(format!("Click to {click} · Drag to sweep · Right-click to end the shaft"))
            }
        }
        pointed
    }

    /// Cancels the preview on Esc, or if the panel was hidden during the drag.
    pub(super) fn end_if_abandoned(&mut self, editor: &mut Editor) {
        let abandoned =
            editor.ctx().input(|input| !input.pointer.primary_down() || input.key_pressed(Key::Escape));
        if self.dragging.take_if(|_| abandoned).is_some() {
            editor.cancel_preview();
        }
    }
}

fn apply(building: &mut Building, rows: &[Row], from: Cell, to: Cell, effect: Effect) -> Result<(), Refusal> {
    let (bottom, top) = (from.floor.min(to.floor), from.floor.max(to.floor));
    let swept = &rows[from.row.min(to.row)..=from.row.max(to.row)];
    // Only rows of the same kind as the first are changed, so that sweeping cars does not change whole
    // groups.
    let is_like_first = |row: &&Row| std::mem::discriminant(*row) == std::mem::discriminant(&rows[from.row]);
    for row in swept.iter().filter(is_like_first) {
        if effect == Effect::Lengthen {
            set_spans(building, *row, |old_bottom, old_top| (old_bottom.min(bottom), old_top.max(top)))?;
        }
        row.set_served(building, &FloorSet::range(bottom, top), effect != Effect::Unserve)?;
    }
    Ok(())
}

fn set_spans(
    building: &mut Building,
    row: Row,
    ends: impl Fn(FloorNumber, FloorNumber) -> (FloorNumber, FloorNumber),
) -> Result<(), Refusal> {
    for id in row.shafts(building) {
        if let Some((bottom, top)) = building.wells.get(id).map(|shaft| ends(shaft.bottom, shaft.top)) {
            stops::set_span(building, id, bottom, top)?;
        }
    }
    Ok(())
}

fn shaft_menu(ui: &mut Ui, editor: &mut Editor, row: Row, floor: FloorNumber) {
    let label = editor.committed().floors.label(floor);
    for (end, icon, word) in
        [(Direction::Up, Icon::ArrowUpToLine, "top"), (Direction::Down, Icon::ArrowDownToLine, "bottom")]
    {
        if widgets::button(ui, icon, &format!("Make floor {label} the {word} of the shaft")).clicked() {
            let ends = |bottom, top| if end == Direction::Up { (bottom, floor) } else { (floor, top) };
            editor.edit("Move shaft end", |building| set_spans(building, row, ends));
        }
    }
}
