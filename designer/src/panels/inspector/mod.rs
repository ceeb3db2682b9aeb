//! The Inspector: the properties of whatever is selected, however many there are.

mod actions;
mod building;
mod cars;
mod effects;
mod elements;
mod form;
mod openings;
mod population;
mod script_lines;
mod subject;
mod wells;

use std::collections::BTreeMap;

use egui::{Key, RichText, ScrollArea, Ui};
use hoistway_sim::building::{Building, Object};

use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Selection, Tab};
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct InspectorPanel {
    /// The previous frame's selection. Clicking another object makes a field commit its text in that same
    /// frame, and the text must go to the object that was selected before.
    shown: Selection,
    wants_name: bool,
}

impl InspectorPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let building = editor.building().clone();
        let mut kinds = BTreeMap::<_, Vec<Object>>::new();
        for object in self.shown.iter() {
            if let Some(kind) = widgets::Kind::of(&building, object) {
                kinds.entry(kind.noun).or_default().push(object);
            }
        }
        let objects: Vec<_> = kinds.values().flatten().copied().collect();
        if objects.is_empty() && editor.open_cab().is_some() {
            return widgets::empty_state(
                ui,
                Icon::Pencil,
                "Draw something, or select one of the car's own parts.",
            );
        }
        heading(ui, &building, &objects, kinds.len(), editor);
        let scroll = ScrollArea::vertical().id_salt(kinds.keys().collect::<Vec<_>>()).auto_shrink(false);
        scroll.show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 4.0);
            if kinds.len() > 1 {
                narrowing(ui, &building, &kinds, editor);
            }
            if std::mem::take(&mut self.wants_name) {
                widgets::focus_next_field(ui);
            }
            properties(ui, &building, &objects, editor);
            script_lines::show(ui, &building, &objects, editor);
        });
    }

    pub fn update(&mut self, editor: &Editor) {
        if self.shown != editor.selection {
            self.shown = editor.selection.clone();
            editor.ctx().request_repaint();
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let rename = Command::new(
            Menu::Edit,
            CommandId::Rename,
            Icon::TextCursorInput,
            |inspector: &mut Self, editor| {
                inspector.wants_name = true;
                editor.show_tab(Tab::Inspector);
            },
        );
        let has_name = |object| !matches!(object, Object::Opening(..));
        vec![
            rename
                .key(Key::F2)
                .starts_group()
                .enabled(move |_, editor| editor.selection.only().is_some_and(has_name)),
        ]
    }
}

fn heading(ui: &mut Ui, building: &Building, objects: &[Object], kinds: usize, editor: &Editor) {
    let kind = objects.first().and_then(|&object| widgets::Kind::of(building, object));
    let (icon, title) = match (kind, objects) {
        (Some(kind), &[object]) => (kind.icon, building.name_of(object)),
        (Some(kind), _) if kinds == 1 => (kind.icon, kind.counted(objects.len())),
        (Some(_), _) => (Icon::Shapes, format!("{} objects", objects.len())),
        (None, _) => (Icon::Building2, "Building".into()),
    };
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, editor.theme().accent);
        ui.add(egui::Label::new(RichText::new(title).size(15.0).strong()).truncate());
    });
}

/// For a mixed selection, a row for each kind. Clicking one narrows the selection to that kind.
fn narrowing(ui: &mut Ui, building: &Building, kinds: &BTreeMap<&str, Vec<Object>>, editor: &mut Editor) {
    for objects in kinds.values() {
        let Some(kind) = widgets::Kind::of(building, objects[0]) else { continue };
        let title = kind.counted(objects.len());
        let row = widgets::list_row(ui, &title, false, |ui| {
            widgets::icon(ui, kind.icon, editor.theme().text_weak);
            ui.label(&title);
            widgets::trailing(ui, |ui| widgets::icon(ui, Icon::ChevronRight, editor.theme().text_weak));
        });
        if row.on_hover_text("Keep only these selected").clicked() {
            editor.selection.set(objects.iter().copied());
        }
    }
}

fn properties(ui: &mut Ui, building: &Building, objects: &[Object], editor: &mut Editor) {
    macro_rules! if_all {
        ($pattern:pat => $id:expr, $show:path) => {
            let ids = objects.iter().map(|&object| if let $pattern = object { Some($id) } else { None });
            if let Some(ids) = ids.collect::<Option<Vec<_>>>() {
                return $show(ui, building, &ids, editor);
            }
        };
    }
    if objects.is_empty() {
        return building::show(ui, building, editor);
    }
    if_all!(Object::Floor(floor) => floor, building::floors);
    if_all!(Object::Element(id) => id, elements::show);
    if_all!(Object::Opening(id, index) => (id, index), openings::show);
    if_all!(Object::Well(id) => id, wells::show);
    if_all!(Object::Car(id) => id, cars::show);
    if_all!(Object::Group(id) => id, cars::groups);
}
