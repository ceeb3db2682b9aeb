//! The Floors panel: the stack, from the top down.

mod actions;
mod dialogs;
mod list;
mod overview;

use egui::{Key, Modifiers};
use hoistway_sim::building::Building;
use hoistway_sim::edit::floors;

use self::dialogs::Dialog;
use self::list::FloorList;
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::measure::counted;
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Entered, Icon, NumberField};

#[derive(Default)]
pub struct FloorsPanel {
    list: FloorList,
    dialog: Option<Dialog>,
}

impl FloorsPanel {
    pub fn ui(&mut self, ui: &mut egui::Ui, editor: &mut Editor) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().interact_size.y = 26.0;
            for id in [
                CommandId::AddFloor,
                CommandId::RepeatFloor,
                CommandId::AddBasement,
                CommandId::RelabelFloors,
                CommandId::DeleteFloors,
            ] {
                editor.commands.icon_button(ui, id);
            }
        });
        if editor.building().floors.is_empty() {
            return widgets::empty_state(ui, Icon::Layers, "No floors yet");
        }
        let list_height = (ui.available_height() - ROW_HEIGHT - 10.0).max(60.0);
        let area = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), list_height));
        let overflows = editor.building().floors.len() as f32 * ROW_HEIGHT > list_height;
        let (list, strip) =
            area.split_left_right_at_x(area.right() - if overflows { overview::WIDTH } else { 0.0 });
        if overflows {
            overview::show(ui, strip, editor);
        }
        ui.allocate_ui(list.size(), |ui| self.list.ui(ui, editor));
        ui.separator();
        height_row(ui, editor);
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor) {
        if self.dialog.as_mut().is_some_and(|dialog| dialog.show(editor).is_break()) {
            self.dialog = None;
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let command = |id, icon, run: fn(&mut Editor)| {
            Command::new(Menu::Floors, id, icon, move |_: &mut Self, editor| run(editor))
        };
        let has_floor = |step: i32| {
            move |_: &Self, editor: &Editor| editor.committed().floors.contains(editor.floor().offset(step))
        };
        let dialog = |id, icon, open: fn(&Editor) -> Dialog| {
            Command::new(Menu::Floors, id, icon, move |panel: &mut Self, editor| {
                panel.dialog = Some(open(editor))
            })
            .enabled(has_floor(0))
        };
        vec![
            command(CommandId::FloorAbove, Icon::ChevronUp, |editor| {
                editor.set_floor(editor.floor().offset(1))
            })
            .key(Key::PageUp)
            .shortcut(Modifiers::COMMAND, Key::PageUp)
            .enabled(has_floor(1)),
            command(CommandId::FloorBelow, Icon::ChevronDown, |editor| {
                editor.set_floor(editor.floor().offset(-1))
            })
            .key(Key::PageDown)
            .shortcut(Modifiers::COMMAND, Key::PageDown)
            .enabled(has_floor(-1)),
            command(CommandId::AddFloor, Icon::Plus, actions::add_on_top)
                .help("A copy of the highest floor. The roof, shafts and stops follow.")
                .starts_group(),
            dialog(CommandId::RepeatFloor, Icon::CopyPlus, |_| Dialog::repeat())
                .help("Stacks copies of this floor, which share its walls and slabs.")
                .shortcut(Modifiers::COMMAND, Key::R),
            command(CommandId::AddBasement, Icon::ArrowDownFromLine, actions::add_basement)
                .help("A floor under the lowest. Shafts and stairs go down to it.")
                .enabled(has_floor(0)),
            command(CommandId::InsertFloorAbove, Icon::BetweenHorizontalStart, |editor| {
                actions::repeat(editor, 1)
            })
            .enabled(has_floor(0)),
            command(CommandId::InsertFloorBelow, Icon::BetweenHorizontalEnd, actions::insert_below)
                .enabled(has_floor(0)),
            command(CommandId::MoveFloorUp, Icon::MoveUp, |editor| actions::shift(editor, 1))
                .shortcut(Modifiers::ALT, Key::PageUp)
                .enabled(has_floor(1))
                .starts_group(),
            command(CommandId::MoveFloorDown, Icon::MoveDown, |editor| actions::shift(editor, -1))
                .shortcut(Modifiers::ALT, Key::PageDown)
                .enabled(has_floor(-1)),
            dialog(CommandId::RelabelFloors, Icon::ListOrdered, Dialog::relabel)
                .help("Labels every floor by a rule, such as B1, L, 2, 3, skipping 13."),
            command(CommandId::SelectTypicalFloors, Icon::Layers2, actions::select_alike)
                .help("Selects the floors that share this one's slab.")
                .enabled(has_floor(0)),
            command(CommandId::SelectFloorsOfUse, Icon::Layers, actions::select_use)
                .help("Selects every floor that has this one's use, to change them together.")
                .enabled(has_floor(0)),
            command(CommandId::DeleteFloors, Icon::Trash, actions::delete)
                .help("Deletes the selected floors, with all that stands only on them.")
                .key(Key::Delete)
                .key(Key::Backspace)
                .enabled(|_, editor| !editor.selection.floors().is_empty())
                .starts_group(),
        ]
    }
}

/// The height of the current floor, or of the selected ones.
fn height_row(ui: &mut egui::Ui, editor: &mut Editor) {
    const STEP: &str = "Change floor height";
    let (chosen, stack) = (actions::chosen(editor), &editor.building().floors);
    let mut heights = chosen.iter().filter_map(|floor| stack.get(floor)).map(|floor| floor.floor_to_floor());
    let Some(mut height) = heights.next() else { return };
    let mixed = heights.any(|other| other != height);

    let caption = if chosen.len() == 1 { "Height".into() } else { counted(chosen.len(), "height") };
    let field =
        NumberField::length("Floor height", &mut height, editor.units).range(0.5..=1000.0).mixed(mixed);
    let entered = widgets::row(ui, &caption, |ui| ui.push_id(&chosen, |ui| field.show(ui).1).inner);
    let change = |building: &mut Building| floors::set_height(building, &chosen, height);
    match entered {
        Some(Entered::Typed(_)) => editor.edit(STEP, change),
        Some(Entered::Stepped(_)) => editor.nudge(STEP, change),
        None => None,
    };
}
