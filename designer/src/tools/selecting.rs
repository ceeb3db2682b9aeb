//! The Select tool: picking, boxing, moving and reshaping.

use std::collections::BTreeSet;

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Building, FloorSet, Object};
use hoistway_sim::edit::elements::{self, Grip, bounds, floors_of, footprint, grips};
use hoistway_sim::geometry::polygon;

use super::exchange::{GRAB_REACH, Input, Turn};
use super::snap::Snapper;
use crate::editor::{Editor, Selection};
use crate::measure::counted;
use crate::widgets::Kind;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Selecting {
    #[default]
    Idle,
    /// The button is down, and may yet be a click.
    Pressed {
        press: DVec2,
    },
    Boxing {
        press: DVec2,
    },
    /// `handle` is the point of the selection that snaps.
    Moving {
        press: DVec2,
        handle: DVec2,
    },
    Reshaping {
        press: DVec2,
        object: Object,
        grip: Grip,
        from: DVec2,
    },
    /// A paste that waits to be put down.
    Placing {
        clip: Box<Building>,
        on: Option<FloorSet>,
        middle: DVec2,
    },
}

/// What an undo step calls these objects: `wall`, `3 walls` or `5 objects`.
pub(super) fn describe(building: &Building, objects: &[Object]) -> String {
    let mut kinds = objects.iter().filter_map(|&object| Kind::of(building, object));
    match kinds.next() {
        Some(kind) if objects.len() == 1 => kind.noun.to_lowercase(),
        Some(kind) if kinds.all(|other| other.noun == kind.noun) => kind.counted(objects.len()),
        _ => counted(objects.len(), "object"),
    }
}

/// The grips to show: those of a lone selected object that is on this floor.
pub fn selected_grips(editor: &Editor) -> Vec<(Grip, DVec2)> {
    let building = editor.building();
    let is_here = |object: &Object| {
        let floors = floors_of(building, *object);
        floors.is_empty() || floors.contains(editor.floor())
    };
    editor.selection.only().filter(is_here).map(|object| grips(building, object)).unwrap_or_default()
}

impl Selecting {
    pub fn hint(&self, selection: &Selection) -> Option<&'static str> {
        Some(match self {
            Self::Idle | Self::Pressed { .. } if selection.is_empty() => return None,
            Self::Idle | Self::Pressed { .. } => {
                "Drag to move, Ctrl+drag to copy, drag a grip to resize. Arrows nudge, R rotates, right-click for more"
            }
            Self::Boxing { .. } => "Whatever lies wholly in the box is selected. Shift adds to the selection",
            Self::Moving { .. } => {
                "Type a distance and press Enter. Shift keeps to an axis, Ctrl copies, Alt suspends snapping"
            }
            Self::Reshaping { .. } => "Type a length and press Enter. Alt suspends snapping, Esc cancels",
            Self::Placing { .. } => "Click to put it down. Esc cancels",
        })
    }

    pub fn step(self, input: Input, turn: &mut Turn) -> Self {
        let (at, commit) = (turn.pointer.at, matches!(input, Input::Release | Input::Confirm));
        match (self, input) {
            (Self::Idle, Input::Press) => match (turn.editor.selection.only(), grip_at(turn)) {
                (Some(object), Some((grip, from))) => Self::Reshaping { press: at, object, grip, from },
                _ => Self::Pressed { press: at },
            },
            (Self::Idle, Input::Hover) => {
                if grip_at(turn).is_some() {
                    turn.feedback.cursor = CursorIcon::Crosshair;
                } else if let Some(figure) = turn.sheet.under(at, turn.reach()).first() {
                    turn.editor.set_hover(figure.outline.object);
                }
                Self::Idle
            }
            (Self::Pressed { press }, _) if turn.pointer.has_left(press) => {
                start_drag(press, turn).step(input, turn)
            }
            (Self::Pressed { press }, Input::Release) => {
                click(press, turn);
                Self::Idle
            }
            (Self::Boxing { press }, Input::Release) => {
                let boxed = turn.sheet.objects_within(press.min(at), press.max(at));
                if !turn.pointer.modifiers.shift && !turn.pointer.modifiers.command {
                    turn.editor.selection.clear();
                }
                turn.editor.selection.extend(boxed);
                Self::Idle
            }
            (state @ Self::Boxing { press }, _) => {
                turn.feedback.marquee = Some((press, at));
                state
            }
            (state @ Self::Moving { press, handle }, _) => {
                carry(at - press, handle, commit, turn);
                if commit { Self::Idle } else { state }
            }
            (state @ Self::Reshaping { press, object, grip, from }, _) => {
                if turn.pointer.has_left(press) || !turn.typed.is_empty() {
                    reshape(object, grip, from, commit, turn);
                }
                if commit { Self::Idle } else { state }
            }
            (Self::Placing { clip, on, middle }, Input::Hover | Input::Press | Input::Confirm) => {
                let offset = (at - middle).map(|distance| turn.snapper.length(distance));
                let commit = input != Input::Hover;
                match turn
                    .offer("Paste", commit, |building| elements::paste(building, &clip, offset, on.as_ref()))
                {
                    Some(pasted) if commit => turn.editor.selection.set(pasted),
                    _ => return Self::Placing { clip, on, middle },
                }
                Self::Idle
            }
            (state, _) => state,
        }
    }
}

fn grip_at(turn: &Turn) -> Option<(Grip, DVec2)> {
    let (grips, at) = (selected_grips(turn.editor), turn.pointer.at);
    let span = polygon::bounds(grips.iter().map(|grip| grip.1)).map(|(low, high)| high - low)?;
    // The grips of something small must leave its middle free, or it could never be moved.
    let reach = (GRAB_REACH * turn.pointer.scale).min(span.max_element() / 4.0);
    let near = grips.into_iter().filter(|grip| grip.1.distance(at) <= reach);
    near.min_by(|one, other| one.1.distance(at).total_cmp(&other.1.distance(at)))
}

fn click(at: DVec2, turn: &mut Turn) {
    let (under, modifiers) = (turn.sheet.objects_under(at, turn.reach()), turn.pointer.modifiers);
    let selection = &mut turn.editor.selection;
    let selected = under.iter().position(|&object| selection.contains(object)).filter(|_| modifiers.alt);
    selection.click(under.get(selected.map_or(0, |index| (index + 1) % under.len())).copied(), modifiers);
}

/// A drag moves what is selected under it, or else what it starts on. It takes a car's whole
/// shaft, and starts a box on a slab, until that car or slab has been clicked.
fn start_drag(press: DVec2, turn: &mut Turn) -> Selecting {
    let (under, building) = (turn.sheet.under(press, turn.reach()), turn.sheet.building());
    let selection = &mut turn.editor.selection;
    let Some(top) = under.first() else { return Selecting::Boxing { press } };
    let mut movable = under.iter().filter(|figure| top.is_backdrop() || !figure.is_backdrop());
    if !movable.any(|figure| selection.contains(figure.outline.object)) {
        if top.is_backdrop() || turn.pointer.modifiers.shift {
            return Selecting::Boxing { press };
        }
        selection.set(match top.outline.object {
            Object::Car(id) => building.cars.get(id).map(|car| Object::Well(car.shaft)),
            object => Some(object),
        });
    }
    let corners = selection.iter().flat_map(|object| match &grips(building, object)[..] {
        [] => footprint(building, object),
        grips => grips.iter().map(|grip| grip.1).collect(),
    });
    let handle = corners.min_by(|one, other| one.distance(press).total_cmp(&other.distance(press)));
    Selecting::Moving { press, handle: handle.unwrap_or(press) }
}

/// The selection, with the shafts of any selected group in place of it.
pub(super) fn subjects(editor: &Editor) -> Vec<Object> {
    let building = editor.committed();
    let expand = |object| match object {
        Object::Group(id) => building.cars_of(id).map(|(_, car)| Object::Well(car.shaft)).collect(),
        Object::Floor(_) => Vec::new(),
        object => vec![object],
    };
    let unique: BTreeSet<_> = editor.selection.iter().flat_map(expand).collect();
    unique.into_iter().collect()
}

fn carry(drag: DVec2, handle: DVec2, commit: bool, turn: &mut Turn) {
    let (objects, scope) = (subjects(turn.editor), turn.editor.scope());
    let snapped = Snapper { except: &objects, ..turn.snapper }.carried(handle, drag);
    let to = turn.typed.line_end(handle, snapped.at, turn.editor.units).unwrap_or(snapped.at);
    let copies = turn.pointer.modifiers.command;
    let name = format!(
        "{} {}",
        if copies { "Duplicate" } else { "Move" },
        describe(turn.sheet.building(), &objects)
    );
    let made = turn.offer(&name, commit, |building| match copies {
        true if to != handle => elements::duplicate(building, &objects, to - handle, scope),
        _ if to == handle => Ok(Vec::new()),
        _ => elements::move_with_joins(building, &objects, to - handle, scope).map(|()| Vec::new()),
    });
    if !commit {
        turn.feedback.cursor = if copies { CursorIcon::Copy } else { CursorIcon::Grabbing };
        turn.feedback.snapped = Some(snapped);
        turn.feedback.trace = vec![handle, to];
        turn.feedback.dimensions.push((handle, to));
        note_floors(&objects, turn);
    } else if let Some(copies) = made.filter(|made| !made.is_empty()) {
        turn.editor.selection.set(copies);
    }
}

fn reshape(object: Object, grip: Grip, from: DVec2, commit: bool, turn: &mut Turn) {
    let (before, scope) = (turn.sheet.building(), turn.editor.scope());
    let other_end = match grips(before, object)[..] {
        [first, second] => Some(if first.0 == grip { second.1 } else { first.1 }),
        _ => None,
    };
    let snapped = Snapper { except: &[object], ..turn.snapper }.point(turn.pointer.at, other_end);
    let to =
        turn.typed.line_end(other_end.unwrap_or(from), snapped.at, turn.editor.units).unwrap_or(snapped.at);
    let name = format!("Resize {}", describe(before, &[object]));
    turn.offer(&name, commit, |building| {
        elements::drag_grip(building, object, grip, to, scope).map(|()| Vec::new())
    });
    if commit {
        return;
    }
    (turn.feedback.cursor, turn.feedback.snapped) = (CursorIcon::Crosshair, Some(snapped));
    match (&grips(turn.editor.building(), object)[..], bounds(turn.editor.building(), &[object])) {
        ([start, end], _) => turn.feedback.dimensions.push((start.1, end.1)),
        (_, Some(extent)) => turn.measure_box(extent),
        _ => {}
    }
    note_floors(&[object], turn);
}

fn note_floors(objects: &[Object], turn: &mut Turn) {
    let building = turn.editor.building();
    let shown = if turn.feedback.made.is_empty() { objects } else { &turn.feedback.made };
    let floors =
        shown.iter().fold(FloorSet::default(), |all, &object| all.union(&floors_of(building, object)));
    if !floors.is_empty() {
        turn.feedback.note = counted(floors.len(), "floor");
    }
}
