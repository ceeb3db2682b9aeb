//! The rows of the Floors panel: click to go to a floor, and drag to move it.

use egui::style::ScrollAnimation;
use egui::{Align, CursorIcon, Label, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use hoistway_sim::building::{Building, FloorNumber, FloorSet, Object};
use hoistway_sim::edit::elements::typical_floors;

use super::actions;
use crate::editor::{CommandId, DocumentId, Editor};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub(super) struct FloorList {
    /// The document, floor, floor count and list height when the list last scrolled to the current floor.
    in_sight: Option<(DocumentId, FloorNumber, usize, f32)>,
    stats: FloorStats,
}

/// Figures that are cached because they take a pass over the whole building.
#[derive(Default)]
struct FloorStats {
    of: (Building, FloorNumber),
    populations: Vec<(FloorNumber, u32)>,
    /// The floors that an edit to the current one also changes.
    typical: FloorSet,
}

impl FloorStats {
    fn refresh(&mut self, building: &Building, floor: FloorNumber) {
        if !(self.of.0.is_clone_of(building) && self.of.1 == floor) {
            let (populations, typical) = (building.populations(), typical_floors(building, floor));
            *self = Self { of: (building.clone(), floor), populations, typical };
        }
    }
}

impl FloorList {
    pub(super) fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.stats.refresh(editor.committed(), editor.floor());
        let (count, highest) = (editor.building().floors.len(), editor.building().floors.highest());
        ui.spacing_mut().item_spacing.y = 0.0;
        let current = Some((editor.document(), editor.floor(), count, ui.available_height()));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            let top = ui.max_rect().top() - rows.start as f32 * ROW_HEIGHT;
            let (left, width) = (ui.max_rect().left(), ui.available_width());
            let rect_of = |floor: FloorNumber| {
                Rect::from_min_size(
                    pos2(left, top + (highest.0 - floor.0) as f32 * ROW_HEIGHT),
                    vec2(width, ROW_HEIGHT),
                )
            };
            if std::mem::replace(&mut self.in_sight, current) != current {
                ui.scroll_to_rect_animation(rect_of(editor.floor()), None, ScrollAnimation::none());
            }
            for floor in rows.map(|row| highest.offset(-(row as i32))) {
                let response = ui.push_id(floor, |ui| self.row(ui, editor, floor)).inner;
                respond(&response, editor, floor);
                if floor == FloorNumber::GROUND && count > highest.0 as usize + 1 {
                    ui.painter().hline(
                        response.rect.x_range(),
                        response.rect.bottom(),
                        (1.0, editor.theme().border),
                    );
                }
            }
            drag(ui, editor, |y| highest.offset(-((y - top) / ROW_HEIGHT).floor() as i32), rect_of);
        });
    }

    fn row(&self, ui: &mut Ui, editor: &Editor, number: FloorNumber) -> Response {
        let (floors, theme) = (&editor.building().floors, editor.theme());
        let (label, is_current) = (floors.label(number), number == editor.floor());
        let people =
            floors.index(number).and_then(|index| self.stats.populations.get(index)).map_or(0, |it| it.1);
        let selected = is_current || editor.selection.contains(Object::Floor(number));
        let response = widgets::list_row(ui, &format!("Floor {label}"), selected, |ui| {
            let Some(floor) = floors.get(number) else { return };
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.add_space(2.0);
            ui.allocate_ui_with_layout(vec2(30.0, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(30.0);
                let colour = if is_current { theme.text_strong } else { theme.text };
                ui.add(Label::new(RichText::new(&label).color(colour)).selectable(false));
            });
            let figures = |ui: &mut Ui| {
                let weak = |text: String| Label::new(RichText::new(text).weak().small()).selectable(false);
                if people > 0 {
                    ui.add(weak(format!("{people} {}", Icon::User.unicode())));
                }
                if floor.entrance_share > 0.0 {
                    widgets::icon(ui, Icon::LogIn, theme.text_weak);
                }
            };
            widgets::ends(ui, figures, |ui| {
                let name = if floor.name.is_empty() { floor.usage.label() } else { &floor.name };
                ui.add(Label::new(RichText::new(name).weak()).selectable(false));
            });
        });
        if is_current || editor.scope().floors().as_ref().unwrap_or(&self.stats.typical).contains(number) {
            let bar = Rect::from_min_size(response.rect.min, vec2(2.0, ROW_HEIGHT));
            ui.painter().rect_filled(
                bar,
                0,
                if is_current { theme.accent } else { theme.accent.gamma_multiply(0.5) },
            );
        }
        response.interact(Sense::drag())
    }
}

fn respond(response: &Response, editor: &mut Editor, floor: FloorNumber) {
    let object = Object::Floor(floor);
    if response.hovered() {
        editor.set_hover(object);
        let elevation = editor.units.length(editor.building().floors.elevation(floor));
        editor.set_hint(format!(
            "At {elevation} · Click to go there · Shift or Ctrl selects several · Drag to reorder"
        ));
    }
    if response.clicked() {
        let (modifiers, from) = (response.ctx.input(|input| input.modifiers), editor.floor());
        if modifiers.shift {
            editor.selection.set(FloorSet::range(from.min(floor), from.max(floor)).iter().map(Object::Floor));
        } else {
            editor.selection.click(Some(object), modifiers);
            if editor.selection.contains(object) {
                editor.set_floor(floor);
            }
        }
    }
    if response.secondary_clicked() {
        if !editor.selection.contains(object) {
            editor.selection.set([object]);
        }
        editor.set_floor(floor);
    }
    response.dnd_set_drag_payload(floor);
    response.context_menu(|ui| {
        for group in [
            &[CommandId::RepeatFloor, CommandId::InsertFloorAbove, CommandId::InsertFloorBelow][..],
            &[
                CommandId::MoveFloorUp,
                CommandId::MoveFloorDown,
                CommandId::SelectTypicalFloors,
                CommandId::SelectFloorsOfUse,
            ],
        ] {
            group.iter().for_each(|&id| editor.commands.menu_item(ui, id));
            ui.separator();
        }
        editor.commands.menu_item(ui, CommandId::DeleteFloors);
    });
}

/// Shows where a dragged floor would go, and puts it there on release.
fn drag(
    ui: &mut Ui,
    editor: &mut Editor,
    floor_at: impl Fn(f32) -> FloorNumber,
    rect_of: impl Fn(FloorNumber) -> Rect,
) {
    let dragged = egui::DragAndDrop::payload::<FloorNumber>(ui).map(|floor| *floor);
    let pointer =
        ui.input(|input| input.pointer.latest_pos()).filter(|at| ui.clip_rect().x_range().contains(at.x));
    let (Some(from), Some(pointer)) = (dragged, pointer) else { return };
    let to = editor.building().floors.nearest(floor_at(pointer.y));
    let target = rect_of(to);
    ui.set_cursor_icon(CursorIcon::Grabbing);
    ui.scroll_to_rect(target, None);
    editor.set_hint("Release to move the floor here · Esc cancels");
    if to != from {
        let edge = if to > from { target.top() } else { target.bottom() };
        ui.painter().hline(target.x_range(), edge, (2.0, editor.theme().accent));
    }
    if ui.input(|input| input.pointer.any_released()) {
        actions::reorder(editor, from, to);
    }
}
