//! What the floor commands do, and which floor each leaves the user on.

use hoistway_sim::building::{FloorNumber, FloorSet, Object};
use hoistway_sim::edit::{elements, floors};

use crate::editor::Editor;

/// The selected floors if the current one is among them, or else just that one.
pub(super) fn chosen(editor: &Editor) -> FloorSet {
    let selected = editor.selection.floors();
    if selected.contains(editor.floor()) { selected } else { FloorSet::single(editor.floor()) }
}

/// Goes to a floor after an edit that may have renumbered the selected ones.
fn arrive(editor: &mut Editor, floor: Option<FloorNumber>) {
    let Some(floor) = floor else { return };
    editor.set_floor(floor);
    if !editor.selection.floors().is_empty() {
        editor.selection.set([Object::Floor(editor.floor())]);
    }
}

pub(super) fn add_on_top(editor: &mut Editor) {
    let added = editor.edit("Add floor", |building| floors::repeat(building, building.floors.highest(), 1));
    arrive(editor, added.and_then(|added| added.last()));
}

pub(super) fn add_basement(editor: &mut Editor) {
    let added = editor.edit("Add basement", floors::add_basement);
    arrive(editor, added);
}

/// After one copy the user moves to it, and after several stays on the original.
pub(super) fn repeat(editor: &mut Editor, times: u32) {
    let floor = editor.floor();
    let name = if times == 1 { "Insert floor".into() } else { format!("Repeat floor {times} times") };
    let first =
        editor.edit(&name, |building| floors::repeat(building, floor, times)).and_then(|added| added.first());
    arrive(editor, first.map(|first| if times == 1 { first } else { first.offset(-1) }));
}

pub(super) fn insert_below(editor: &mut Editor) {
    let floor = editor.floor();
    let added = editor.edit("Insert floor", |building| floors::insert_below(building, floor));
    arrive(editor, added);
}

pub(super) fn shift(editor: &mut Editor, by: i32) {
    reorder(editor, editor.floor(), editor.floor().offset(by));
}

pub(super) fn reorder(editor: &mut Editor, from: FloorNumber, to: FloorNumber) {
    let moved = editor.edit("Move floor", |building| floors::reorder(building, from, to));
    arrive(editor, moved.map(|()| to));
}

pub(super) fn delete(editor: &mut Editor) {
    let doomed = editor.selection.floors();
    let name = if doomed.len() == 1 { "Delete floor" } else { "Delete floors" };
    let deleted = editor.edit(name, |building| floors::delete(building, &doomed));
    arrive(editor, deleted.and(doomed.first()));
}

pub(super) fn select_alike(editor: &mut Editor) {
    let alike = elements::typical_floors(editor.committed(), editor.floor());
    editor.selection.set(alike.iter().map(Object::Floor));
}

pub(super) fn select_use(editor: &mut Editor) {
    let floors = editor.committed().floors.clone();
    let usage = floors.get(editor.floor()).map(|floor| floor.usage);
    let alike = floors.iter().filter(|(_, floor)| Some(floor.usage) == usage);
    editor.selection.set(alike.map(|(number, _)| Object::Floor(number)));
}
