//! The Outline: everything in the building, to search, select, hide and lock.

mod rows;

use egui::{Key, Modifiers, ScrollArea, Ui};
use hoistway_sim::building::{Building, Object};
use hoistway_sim::edit::Mark;

use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Icon};
use rows::{Filter, Node, Row};

#[derive(Default)]
pub struct OutlinePanel {
    filter: Filter,
    this_floor_only: bool,
    rows: Vec<Row>,
    /// What `rows` was made from. Opening a cab or a component changes the building but not its version.
    listed: Option<(Building, Filter)>,
    /// Where a Shift-click's range begins.
    anchor: Option<Node>,
}

impl OutlinePanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            widgets::trailing(ui, |ui| {
                self.this_floor_only ^=
                    widgets::icon_toggle(ui, Icon::ListFilter, "List only this floor", self.this_floor_only)
                        .clicked();
                widgets::search_field(ui, "Search", &mut self.filter.query);
            });
        });
        self.filter.floor = self.this_floor_only.then(|| editor.floor());
        if self.listed.as_ref().is_none_or(|(building, filter)| {
            !building.is_clone_of(editor.committed()) || *filter != self.filter
        }) {
            self.rows = rows::rows(editor.committed(), &self.filter);
            self.listed = Some((editor.committed().clone(), self.filter.clone()));
        }
        if self.rows.is_empty() {
            let message =
                if self.filter.query.is_empty() { "What you draw is listed here" } else { "Nothing matches" };
            return widgets::empty_state(ui, Icon::ListTree, message);
        }
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 0.0);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            range.for_each(|index| self.row(ui, index, editor));
        });
    }

    fn row(&mut self, ui: &mut Ui, index: usize, editor: &mut Editor) {
        let (row, theme, building) = (&self.rows[index], editor.theme(), editor.committed().clone());
        let (name, selected) = match row.node {
            Node::Heading(..) => (row.kind.plural(), false),
            Node::Object(object) => (building.name_of(object), editor.selection.contains(object)),
        };
        let mut unfolds = false;
        let response = widgets::list_row(ui, &name, selected, |ui| {
            let pointed = ui.rect_contains_pointer(ui.max_rect());
            ui.spacing_mut().interact_size.y = 16.0;
            ui.add_space(f32::from(row.depth) * 10.0 + if row.open.is_none() { 19.0 } else { 0.0 });
            if let Some(open) = row.open {
                let (icon, verb) =
                    if open { (Icon::ChevronDown, "Fold") } else { (Icon::ChevronRight, "Unfold") };
                unfolds = widgets::bare_icon_toggle(ui, icon, &format!("{verb} {name}"), None).clicked();
            }
            widgets::icon(ui, row.kind.icon, theme.text_weak);
            ui.add_space(2.0);
            let hidden = is_marked(&building, Mark::Hidden, &row.objects) == Some(true);
            let right = |ui: &mut Ui| {
                marks(ui, &building, row, &name, pointed, editor);
                if matches!(row.node, Node::Heading(..)) && !pointed {
                    ui.weak(row.objects.len().to_string());
                }
            };
            widgets::ends(ui, right, |ui| {
                drop(ui.colored_label(if hidden { theme.text_weak } else { theme.text }, &name))
            });
        });
        if let (Node::Object(object), true) = (row.node, response.hovered()) {
            editor.set_hover(object);
        }
        if response.secondary_clicked() && !selected {
            editor.selection.set(row.objects.iter().copied());
        }
        response.context_menu(|ui| {
            for command in [
                CommandId::GoToSelection,
                CommandId::Rename,
                CommandId::Hide,
                CommandId::Lock,
                CommandId::Duplicate,
                CommandId::Delete,
            ] {
                editor.commands.menu_item(ui, command);
            }
        });
        let node = row.node;
        match node {
            Node::Heading(..) if response.clicked() && !response.double_clicked() => unfolds = true,
            _ if response.double_clicked() => editor.reveal(row.objects.iter().copied()),
            Node::Object(object) if response.clicked() => {
                self.click(index, object, ui.input(|input| input.modifiers), editor)
            }
            _ => {}
        }
        if unfolds && !self.filter.open.remove(&node) {
            self.filter.open.insert(node);
        }
    }

    fn click(&mut self, index: usize, object: Object, modifiers: Modifiers, editor: &mut Editor) {
        match self.rows.iter().position(|row| Some(row.node) == self.anchor).filter(|_| modifiers.shift) {
            Some(anchor) => {
                let between = self.rows[anchor.min(index)..=anchor.max(index)].iter();
                editor
                    .selection
                    .set(between.filter(|row| matches!(row.node, Node::Object(_))).map(|row| row.objects[0]));
            }
            None => {
                editor.selection.click(Some(object), modifiers);
                self.anchor = Some(Node::Object(object));
            }
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let mark = |id, icon, mark: Mark, key| {
            Command::new(Menu::Edit, id, icon, move |_, editor| {
                set_mark(editor, mark, &editor.selection.to_vec(), true)
            })
            .shortcut(Modifiers::COMMAND, key)
            .enabled(move |_, editor| {
                editor.selection.iter().any(|it| mark.is_on(editor.committed(), it) == Some(false))
            })
        };
        let clear = |id, icon, mark: Mark, key| {
            Command::new(Menu::Edit, id, icon, move |_, editor| {
                let building = editor.committed();
                let elements = building.elements.ids().map(Object::Element);
                let all = elements
                    .chain(building.wells.ids().map(Object::Well))
                    .chain(building.cars.ids().map(Object::Car));
                set_mark(editor, mark, &all.collect::<Vec<_>>(), false);
            })
            .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, key)
        };
        vec![
            mark(CommandId::Hide, Icon::EyeOff, Mark::Hidden, Key::H),
            clear(CommandId::ShowAll, Icon::Eye, Mark::Hidden, Key::H),
            mark(CommandId::Lock, Icon::Lock, Mark::Locked, Key::L),
            clear(CommandId::UnlockAll, Icon::LockOpen, Mark::Locked, Key::L),
            Command::new(Menu::Unlisted, CommandId::GoToSelection, Icon::Locate, |_, editor| {
                editor.reveal(editor.selection.to_vec())
            })
            .enabled(|_, editor| !editor.selection.is_empty()),
        ]
    }
}

/// Whether all the objects have the mark. `None` if their kind cannot have it.
fn is_marked(building: &Building, mark: Mark, objects: &[Object]) -> Option<bool> {
    mark.is_on(building, *objects.first()?)?;
    Some(objects.iter().all(|&object| mark.is_on(building, object) == Some(true)))
}

fn verb(mark: Mark, on: bool) -> &'static str {
    match (mark == Mark::Hidden, on) {
        (true, true) => "Hide",
        (true, false) => "Show",
        (false, true) => "Lock",
        (false, false) => "Unlock",
    }
}

fn set_mark(editor: &mut Editor, mark: Mark, objects: &[Object], on: bool) {
    editor.edit(verb(mark, on), |building| {
        mark.set(building, objects.iter().copied(), on);
        Ok(())
    });
}

/// The toggles show while they are on, or the pointer is on their row.
fn marks(ui: &mut Ui, building: &Building, row: &Row, name: &str, pointed: bool, editor: &mut Editor) {
    ui.spacing_mut().interact_size.y = 18.0;
    for (mark, icons) in
        [(Mark::Hidden, [Icon::Eye, Icon::EyeOff]), (Mark::Locked, [Icon::LockOpen, Icon::Lock])]
    {
        if let Some(on) = is_marked(building, mark, &row.objects).filter(|&on| on || pointed)
            && widgets::icon_button(ui, icons[usize::from(on)], &format!("{} {name}", verb(mark, !on)))
                .clicked()
        {
            set_mark(editor, mark, &row.objects, !on);
        }
    }
}
