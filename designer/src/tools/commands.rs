//! The tools' commands.

use egui::{Key, Modifiers};
use glam::DVec2;
use hoistway_sim::building::Object;
use hoistway_sim::edit::elements::{mirror, rotate};
use hoistway_sim::units::Degrees;

use super::array::ArrayDialog;
use super::massing::MassingDialog;
use super::selecting::selected_objects;
use super::{Tool, Tools, arranging, clipboard, components, measuring, options_bar};
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::widgets::Icon;

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;

impl Tools {
    pub fn commands() -> Vec<Command<Self>> {
        let mut all = clipboard_commands();
        all.extend(selection_commands());
        all.extend(components::commands());
        all.push(
            Command::new(Menu::Edit, CommandId::ReshapeFloors, Icon::Pyramid, |tools: &mut Self, editor| {
                tools.choose(Tool::Select);
                tools.end_preview(editor);
                editor.close_component();
                editor.close_cab();
                tools.massing = Some(MassingDialog::new(editor));
            })
            .help("Reshapes the slabs and the facade of a range of floors"),
        );
        all.extend(nudge_commands());
        for group in Tool::GROUPS {
            let mut commands = group.iter().map(|&tool| tool_command(tool));
            all.extend(commands.next().map(Command::starts_group).into_iter().chain(commands));
        }
        all.extend([
            Command::new(Menu::Draw, CommandId::ThisFloorOnly, Icon::Layers2, |_, editor| {
                editor.this_floor_only = !editor.this_floor_only;
            })
            .key(Key::A)
            .checked(|_, editor| editor.this_floor_only)
            .help("Switches between editing this floor and every floor that shares what you change")
            .starts_group(),
            Command::new(Menu::Draw, CommandId::Snap, Icon::Magnet, |tools: &mut Self, _| {
                tools.grid.snaps = !tools.grid.snaps
            })
            .key(Key::G)
            .checked(|tools, _| tools.grid.snaps)
            .help("To the grid, ends, midpoints, edges, angles and the floor below"),
        ]);
        all
    }
}

fn tool_command(tool: Tool) -> Command<Tools> {
    let info = tool.info();
    let choose = move |tools: &mut Tools, editor: &mut Editor| {
        tools.choose(tool);
        match tool {
            Tool::Select | Tool::Pick => {}
            Tool::Paint => editor.show_tab(Tab::Finishes),
            Tool::Furniture => [Tab::Plan, Tab::Catalogue].into_iter().for_each(|tab| editor.show_tab(tab)),
            _ => editor.show_tab(Tab::Plan),
        }
        if tool == Tool::Prop && tools.options.prop.is_none() {
            options_bar::choose_model(editor);
        }
        if tool == Tool::Underlay && !measuring::has_underlay(editor.committed(), editor.floor()) {
            measuring::choose_underlay(editor);
        }
    };
    Command::new(Menu::Draw, CommandId::ChooseTool(tool), info.icon, choose)
        .key(info.key)
        .help(info.hint)
        .checked(move |tools, _| tools.tool == tool)
}

fn on_selection(
    menu: Menu,
    id: CommandId,
    icon: Icon,
    run: impl Fn(&mut Tools, &mut Editor) + 'static,
) -> Command<Tools> {
    Command::new(menu, id, icon, run).enabled(|_, editor| editor.selection.iter().any(is_drawn))
}

fn is_drawn(object: Object) -> bool {
    !matches!(object, Object::Floor(_))
}

fn clipboard_commands() -> Vec<Command<Tools>> {
    vec![
        on_selection(Menu::Edit, CommandId::Cut, Icon::Scissors, |_, editor| {
            if clipboard::copy(editor) {
                arranging::delete(editor, "Cut", &selected_objects(editor));
            }
        })
        .shortcut(CTRL, Key::X)
        .starts_group(),
        on_selection(Menu::Edit, CommandId::Copy, Icon::Copy, |_, editor| _ = clipboard::copy(editor))
            .shortcut(CTRL, Key::C),
        Command::new(Menu::Edit, CommandId::Paste, Icon::ClipboardPaste, |_, editor| {
            editor.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        })
        .shortcut(CTRL, Key::V)
        .help("In the same place on this floor, or where you click if that place is taken"),
        on_selection(Menu::Edit, CommandId::Duplicate, Icon::CopyPlus, |tools, editor| {
            arranging::duplicate(editor, tools.grid_step(editor));
        })
        .shortcut(CTRL, Key::D),
        on_selection(Menu::Edit, CommandId::Array, Icon::LayoutGrid, |tools, editor| {
            tools.choose(Tool::Select);
            tools.end_preview(editor);
            tools.array = Some(ArrayDialog::new(editor, tools.grid_step(editor)));
        })
        .shortcut(CTRL | SHIFT, Key::D)
        .help("Copies the selection in rows and columns"),
        on_selection(Menu::Edit, CommandId::Delete, Icon::Trash2, |_, editor| {
            arranging::delete(editor, "Delete", &selected_objects(editor))
        })
        .key(Key::Delete)
        .key(Key::Backspace),
    ]
}

fn selection_commands() -> Vec<Command<Tools>> {
    let rotation = |id: CommandId, icon, angle: f64| {
        on_selection(Menu::Edit, id, icon, move |_, editor| {
            arranging::turn(editor, "Rotate", rotate, Degrees(angle))
        })
    };
    let reflection = |id: CommandId, icon, axis: f64| {
        on_selection(Menu::Edit, id, icon, move |_, editor| {
            arranging::turn(editor, "Mirror", mirror, Degrees(axis))
        })
    };
    let turns = [
        rotation(CommandId::RotateLeft, Icon::RotateCcw, 90.0).key(Key::R).starts_group(),
        rotation(CommandId::RotateRight, Icon::RotateCw, -90.0).shortcut(SHIFT, Key::R),
        rotation(CommandId::RotateLeft15, Icon::RotateCcw, 15.0).key(Key::Q),
        rotation(CommandId::RotateRight15, Icon::RotateCw, -15.0).shortcut(SHIFT, Key::Q),
        reflection(CommandId::MirrorLeftToRight, Icon::FlipHorizontal2, 90.0).key(Key::X),
        reflection(CommandId::MirrorFrontToBack, Icon::FlipVertical2, 0.0).shortcut(SHIFT, Key::X),
    ];
    let mut all = vec![
        Command::new(Menu::Unlisted, CommandId::TurnPlaced, Icon::RotateCcw, |tools: &mut Tools, _| {
            tools.options.turn(tools.tool);
        })
        .key(Key::R)
        .enabled(|tools, _| {
            matches!(
                tools.tool,
                Tool::Door | Tool::Car | Tool::Bank | Tool::Furniture | Tool::Prop | Tool::Stair
            )
        }),
    ];
    all.extend(turns.map(|command| command.submenu("Rotate and mirror")));
    all.extend([
        Command::new(
            Menu::Edit,
            CommandId::SelectAll,
            Icon::SquareDashedMousePointer,
            |tools: &mut Tools, editor| {
                tools.choose(Tool::Select);
                let everything =
                    tools.floor_plan(editor).objects_within(DVec2::NEG_INFINITY, DVec2::INFINITY);
                editor.selection.set(everything);
            },
        )
        .shortcut(CTRL, Key::A)
        .help("Everything on this floor that is not hidden or locked"),
        Command::new(Menu::Unlisted, CommandId::BackOut, Icon::ArrowLeft, Tools::back_out)
            .key(Key::Escape)
            .enabled(|tools, editor| {
                tools.tool != Tool::Select
                    || tools.is_busy()
                    || !editor.selection.is_empty()
                    || editor.open_component().is_some()
                    || editor.open_cab().is_some()
            })
            .help("Cancels the gesture, then the tool, then the selection"),
    ]);
    all
}

fn nudge_commands() -> impl Iterator<Item = Command<Tools>> {
    let ways = [
        (CommandId::NudgeLeft, Icon::ArrowLeft, Key::ArrowLeft, DVec2::NEG_X),
        (CommandId::NudgeRight, Icon::ArrowRight, Key::ArrowRight, DVec2::X),
        (CommandId::NudgeUp, Icon::ArrowUp, Key::ArrowUp, DVec2::Y),
        (CommandId::NudgeDown, Icon::ArrowDown, Key::ArrowDown, DVec2::NEG_Y),
    ];
    ways.into_iter().map(|(id, icon, key, direction)| {
        on_selection(Menu::Unlisted, id, icon, move |tools, editor| {
            // Stops the arrow key from also moving the keyboard focus.
            editor.ctx().memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            arranging::nudge(editor, direction * tools.grid_step(editor).0);
        })
        .key(key)
        .help("Moves the selection by one step of the grid")
    })
}
