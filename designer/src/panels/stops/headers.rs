//! The floors' labels and the cars' names, where cars are selected and grouped.

use egui::{Align, Align2, FontId, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, pos2};
use hoistway_sim::building::Object;
use hoistway_sim::edit::groups;

use super::grid::{Cell, Grid, colour_of};
use super::rows::{Folding, Row};
use crate::editor::{CommandId, Editor};
use crate::tools::selected_cars;
use crate::widgets::{self, Icon};

pub(super) fn floors(ui: &mut Ui, editor: &mut Editor, grid: &Grid, pointed: Option<Cell>) {
    let strip = Rect::from_x_y_ranges(grid.body.x_range(), grid.frame.top()..=grid.body.top());
    let theme = editor.theme();
    for floor in grid.floors_in_sight() {
        let rect = Rect::from_x_y_ranges(grid.rect(Cell { row: 0, floor }).x_range(), strip.y_range());
        let label = editor.building().floors.label(floor);
        let response = ui.interact(rect.intersect(strip), ui.scope_id().with(floor), Sense::CLICK);
        let colour = match floor {
            _ if floor == editor.floor() => theme.accent,
            _ if response.hovered() || pointed.is_some_and(|cell| cell.floor == floor) => theme.text_strong,
            _ => theme.text_weak,
        };
        let font = FontId::proportional(if label.chars().count() > 2 { 10.0 } else { 11.5 });
        // The labels keep in step with the pointed floor, so that it always has one.
        let step = grid.floors_per_label();
        if (floor.0 - pointed.map_or(editor.floor(), |cell| cell.floor).0) % step == 0 {
            let room = rect.expand2(egui::vec2((step - 1) as f32 * rect.width() / 2.0, 0.0));
            ui.painter_at(room.intersect(strip)).text(
                rect.center(),
                Align2::CENTER_CENTER,
                &label,
                font,
                colour,
            );
        }
        if widgets::named(response, &format!("Go to floor {label}")).clicked() {
            editor.set_floor(floor);
        }
    }

    let corner = Rect::from_min_max(grid.frame.min, grid.body.min);
    let mut corner =
        ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::left_to_right(Align::Center)));
    for id in [CommandId::GroupCars, CommandId::UngroupCars] {
        editor.commands.icon_button(&mut corner, id);
    }
    corner.add_space(4.0);
    widgets::trailing(&mut corner, |ui| {
        ui.add_space(8.0);
        ui.weak("Floor");
    });
}

pub(super) fn cars(ui: &mut Ui, editor: &mut Editor, grid: &Grid, rows: &[Row], folding: &mut Folding) {
    let strip = Rect::from_min_max(pos2(grid.frame.left(), grid.body.top()), grid.body.left_bottom());
    for index in grid.rows_in_sight() {
        let (row, rect) = (rows[index], grid.row_header(index));
        let mut ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        ui.shrink_clip_rect(strip);
        ui.spacing_mut().interact_size.y = rect.height();
        let name = row.name(editor.building());
        let selected = editor.selection.contains(row.object()) && !matches!(row, Row::Door(_));
        let response = widgets::list_row(&mut ui, &format!("Stops of {name}"), selected, |ui| {
            let text = RichText::new(&name);
            let (indent, text) = match row {
                Row::Group(group) => {
                    let is_folded = folding.is_folded(editor.building(), group);
                    let (icon, verb) =
                        if is_folded { (Icon::ChevronRight, "Show") } else { (Icon::ChevronDown, "Hide") };
                    ui.spacing_mut().item_spacing.x = 3.0;
                    if widgets::icon_button(ui, icon, &format!("{verb} the cars of {name}")).clicked() {
                        folding.toggle(group);
                    }
                    widgets::icon(ui, Icon::Group, colour_of(editor, row));
                    (0.0, text.strong())
                }
                Row::Car(_) if row.group(editor.building()).is_none() => (0.0, text),
                Row::Car(_) => (22.0, text),
                Row::Door(_) => (34.0, text.weak()),
            };
            ui.add_space(indent);
            let count = |ui: &mut Ui| {
                if let Row::Group(group) = row {
                    let cars = editor.building().cars_of(group).count().to_string();
                    ui.add(Label::new(RichText::new(cars).weak().small()).selectable(false));
                }
            };
            widgets::ends(ui, count, |ui| _ = ui.add(Label::new(text).selectable(false)));
        });
        if response.hovered() {
            editor.set_hover(row.object());
            editor.set_hint(
                "Click to select · Shift or Ctrl selects several · Right-click to change the group",
            );
        }
        if response.clicked() || response.secondary_clicked() && !editor.selection.contains(row.object()) {
            editor.selection.click(Some(row.object()), ui.input(|input| input.modifiers));
        }
        response.context_menu(|ui| group_menu(ui, editor));
    }
}

fn group_menu(ui: &mut Ui, editor: &mut Editor) {
    editor.commands.menu_item(ui, CommandId::GroupCars);
    editor.commands.menu_item(ui, CommandId::UngroupCars);
    let building = editor.committed().clone();
    if building.groups.is_empty() {
        return;
    }
    for command in [CommandId::SizeGroup, CommandId::RebalanceZones, CommandId::BestCarsForShafts] {
        editor.commands.menu_item(ui, command);
    }
    ui.menu_button(widgets::with_icon(Icon::ArrowRightToLine, "Move to group"), |ui| {
        egui::ScrollArea::vertical().show(ui, |ui| {
            for group in building.groups.ids() {
                if ui.button(building.name_of(Object::Group(group))).clicked() {
                    let cars = selected_cars(editor);
                    editor.edit("Move to group", |building| groups::set_group(building, &cars, Some(group)));
                }
            }
        });
    });
}
