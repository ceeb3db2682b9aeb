//! The commands that make, open and unlink components.

use egui::{Key, Modifiers, Ui};
use hoistway_sim::building::{Building, ElementId, FloorSet, Object};
use hoistway_sim::edit::{components, elements};

use super::making::new_floors;
use super::selecting::Selecting;
use super::{Gesture, Tool, Tools};
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::measure::counted;
use crate::widgets::{self, Icon};

/// The selected copy of a component, if that is all that is selected.
pub fn selected_copy(editor: &Editor) -> Option<ElementId> {
    let Object::Element(id) = editor.selection.only()? else { return None };
    editor.committed().elements.get(id)?.shape.component().map(|_| id)
}

pub(super) fn is_copy(editor: &Editor, object: Object) -> bool {
    let is_copy = |id| editor.committed().elements.get(id).is_some_and(|it| it.shape.component().is_some());
    matches!(object, Object::Element(id) if is_copy(id))
}

pub(super) fn commands() -> Vec<Command<Tools>> {
    let is_closed = |editor: &Editor| editor.open_component().is_none();
    let has_copies = move |_: &Tools, editor: &Editor| {
        is_closed(editor) && editor.selection.iter().any(|it| is_copy(editor, it))
    };
    let commands = [
        Command::new(Menu::Edit, CommandId::MakeComponent, Icon::Component, |_, editor| make(editor))
            .shortcut(Modifiers::COMMAND, Key::G)
            .enabled(move |_, editor| {
                is_closed(editor) && editor.selection.iter().any(|it| matches!(it, Object::Element(_)))
            })
            .help("Links the selection into one thing. Copies of it follow every change"),
        Command::new(Menu::Edit, CommandId::EditComponent, Icon::Pencil, |tools: &mut Tools, editor| {
            tools.choose(Tool::Select);
            selected_copy(editor).into_iter().for_each(|copy| editor.edit_component(copy));
        })
        .enabled(|_, editor| selected_copy(editor).is_some())
        .help("Opens it, so that every tool works on its parts. A double click does too"),
        Command::new(Menu::Edit, CommandId::FinishComponent, Icon::Check, |tools: &mut Tools, editor| {
            tools.choose(Tool::Select);
            editor.close_component();
        })
        .enabled(move |_, editor| !is_closed(editor)),
        Command::new(Menu::Edit, CommandId::PlaceComponent, Icon::CopyPlus, Tools::place_another)
            .enabled(|_, editor| selected_copy(editor).is_some())
            .help("A new copy follows the pointer until you click"),
        Command::new(Menu::Edit, CommandId::MakeUnique, Icon::Unlink, |_, editor| {
            let (objects, scope) = (editor.selection.to_vec(), editor.scope());
            editor.edit("Make unique", |building| components::make_unique(building, &objects, scope));
        })
        .enabled(has_copies)
        .help("The selected copies stop following the others"),
        Command::new(Menu::Edit, CommandId::ExplodeComponent, Icon::Ungroup, |_, editor| {
            let (objects, scope) = (editor.selection.to_vec(), editor.scope());
            if let Some(parts) =
                editor.edit("Explode component", |building| components::explode(building, &objects, scope))
            {
                editor.selection.set(parts);
            }
        })
        .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::G)
        .enabled(has_copies)
        .help("Turns the selected copies into ordinary elements"),
    ];
    commands.into_iter().map(|command| command.submenu("Component")).collect()
}

fn make(editor: &mut Editor) {
    let (objects, scope) = (editor.selection.to_vec(), editor.scope());
    if let Some(copy) = editor.edit("Make component", |building| components::make(building, &objects, scope))
    {
        editor.selection.set([Object::Element(copy)]);
    }
}

impl Tools {
    fn place_another(&mut self, editor: &mut Editor) {
        if let Ok(clip) = elements::copy(editor.committed(), &editor.selection.to_vec(), editor.scope()) {
            self.start_placing(clip, None, editor);
        }
    }

    /// Lets the user put down a component from the library, on the floors that a new element goes on.
    pub fn place(&mut self, clip: Building, editor: &mut Editor) {
        editor.close_component();
        let floors = new_floors(editor.committed(), editor.floor(), editor.scope());
        self.start_placing(clip, Some(floors), editor);
    }

    fn start_placing(&mut self, clip: Building, on: Option<FloorSet>, editor: &mut Editor) {
        let objects: Vec<_> = clip.elements.ids().map(Object::Element).collect();
        if let Some((low, high)) = elements::bounds(&clip, &objects) {
            self.choose(Tool::Select);
            self.gesture = Gesture::Selecting(Selecting::Placing {
                clip: Box::new(clip),
                on,
                middle: low.midpoint(high),
            });
            editor.show_tab(Tab::Plan);
        }
    }
}

/// Says which component is open, with a button to finish.
pub(super) fn banner(ui: &mut Ui, editor: &mut Editor) {
    let Some(open) = editor.open_component() else { return };
    let building = editor.stored();
    let name = building.components.get(open.component()).map_or("", |component| &component.name);
    let copies: usize =
        building.copies_of(open.component()).map(|(_, copy)| copy.on.floors().len().max(1)).sum();
    let text = format!("Editing {name}, in {}", counted(copies, "place"));
    ui.colored_label(editor.theme().accent, widgets::with_icon(Icon::Component, &text));
    if widgets::primary_button(ui, "Done").on_hover_text("Esc finishes too").clicked() {
        editor.commands.request(CommandId::FinishComponent);
    }
}
