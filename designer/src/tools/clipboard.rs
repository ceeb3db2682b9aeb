//! Cut, copy and paste, through the system's clipboard so that they work between windows.

use std::collections::BTreeSet;

use egui::Event;
use glam::DVec2;
use hoistway_formats::native;
use hoistway_sim::building::{Building, FloorSet, Object, Owner};
use hoistway_sim::edit::elements::{self, Scope};

use super::making::new_floors;
use super::selecting::{Selecting, selected_objects};
use crate::editor::{Editor, Tab};

/// A comment put before copied text, to tell our own copies from other text on the clipboard.
const HEADING: &str = "// Copied from Hoistway\n";

/// Returns whether the selection is now on the clipboard.
pub(super) fn copy(editor: &mut Editor) -> bool {
    let clip = elements::copy(editor.committed(), &selected_objects(editor), editor.scope())
        .map_err(|why| why.to_string());
    match clip.and_then(|clip| native::to_string(&clip).map_err(|why| why.to_string())) {
        Ok(text) => editor.ctx().copy_text(format!("{HEADING}{text}")),
        Err(why) => {
            editor.log.warn(why);
            return false;
        }
    }
    true
}

/// Handles a paste event by pasting in the original position. If that is occupied, returns the gesture that
/// lets the user place the copy.
pub(super) fn receive(editor: &mut Editor) -> Option<Selecting> {
    let ctx = editor.ctx().clone();
    let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    let text = ctx.input(|input| input.events.iter().find_map(pasted))?;
    if ctx.text_edit_focused() || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    if !text.starts_with(HEADING.trim_end()) {
        editor.log.warn("The clipboard holds nothing that was copied from a building");
        return None;
    }
    let clip = native::from_str(&text)
        .map_err(|why| editor.log.warn(format!("That cannot be pasted: {why}")))
        .ok()?;
    let on = destination(&clip, editor);
    let in_place = |building: &mut Building| elements::paste(building, &clip, DVec2::ZERO, on.as_ref());
    if !is_already_here(&clip, editor) && in_place(&mut editor.committed().clone()).is_ok() {
        let pasted = editor.edit("Paste", in_place)?;
        editor.selection.set(pasted);
        return None;
    }
    let whole: Vec<_> =
        clip.elements.ids().map(Object::Element).chain(clip.wells.ids().map(Object::Well)).collect();
    let (low, high) = elements::bounds(&clip, &whole)?;
    editor.show_tab(Tab::Plan);
    Some(Selecting::Placing { clip: Box::new(clip), on, middle: low.midpoint(high) })
}

/// The floors to paste on, or `None` to keep the copy's own. It keeps them if its parts are on different
/// floors and some are on the current one.
fn destination(clip: &Building, editor: &Editor) -> Option<FloorSet> {
    let free = clip.elements.values().filter(|element| element.owner == Owner::Building);
    let placements: BTreeSet<_> = free.map(|element| element.on.floors()).collect();
    let keeps = editor.scope() == Scope::AllFloors
        && placements.len() > 1
        && placements.iter().any(|floors| floors.contains(editor.floor()));
    (!keeps).then(|| new_floors(editor.committed(), editor.floor(), editor.scope()))
}

fn is_already_here(clip: &Building, editor: &Editor) -> bool {
    let here = editor.committed().elements.values().filter(|element| element.on.includes(editor.floor()));
    let first = clip.elements.values().find(|element| element.owner == Owner::Building);
    first.is_some_and(|first| {
        let outline = first.shape.footprint();
        here.into_iter().any(|element| {
            element.shape.label() == first.shape.label() && element.shape.footprint() == outline
        })
    })
}
