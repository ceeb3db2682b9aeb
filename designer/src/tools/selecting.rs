//! The Select tool: picking, boxing, moving and reshaping.

use std::collections::BTreeSet;

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Building, CarId, FloorSet, Object, Shape};
use hoistway_sim::edit::elements::{self, Grip, bounds, floors_of, footprint, grips};
use hoistway_sim::geometry::polygon;

use super::context::{GRAB_REACH, Input, ToolContext};
use super::snap::Snapper;
use crate::editor::{Editor, Selection};
use crate::measure::counted;
use crate::widgets::Kind;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Selecting {
    #[default]
    Idle,
    /// The button is down. It is not yet known whether this is a click or a drag.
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

    pub fn step(self, input: Input, context: &mut ToolContext) -> Self {
        let (at, commit) = (context.pointer.at, matches!(input, Input::Release | Input::Confirm));
        match (self, input) {
            (Self::Idle, Input::Press) => match (context.editor.selection.only(), grip_at(context)) {
                (Some(object), Some((grip, from))) => Self::Reshaping { press: at, object, grip, from },
                _ => Self::Pressed { press: at },
            },
            (Self::Idle, Input::Hover) => {
                if grip_at(context).is_some() {
                    context.feedback.cursor = CursorIcon::Crosshair;
                } else if let Some(figure) = context.floor_plan.under(at, context.reach()).first() {
                    context.editor.set_hover(figure.outline.object);
                }
                Self::Idle
            }
            (Self::Pressed { press }, _) if context.pointer.has_left(press) => {
                start_drag(press, context).step(input, context)
            }
            (Self::Pressed { press }, Input::Release) => {
                click(press, context);
                Self::Idle
            }
            (Self::Boxing { press }, Input::Release) => {
                let boxed = context.floor_plan.objects_within(press.min(at), press.max(at));
                if !context.pointer.modifiers.shift && !context.pointer.modifiers.command {
                    context.editor.selection.clear();
                }
                context.editor.selection.extend(boxed);
                Self::Idle
            }
            (state @ Self::Boxing { press }, _) => {
                context.feedback.marquee = Some((press, at));
                state
            }
            (state @ Self::Moving { press, handle }, _) => {
                move_selection(at - press, handle, commit, context);
                if commit { Self::Idle } else { state }
            }
            (state @ Self::Reshaping { press, object, grip, from }, _) => {
                if context.pointer.has_left(press) || !context.typed.is_empty() {
                    reshape(object, grip, from, commit, context);
                }
                if commit { Self::Idle } else { state }
            }
            (Self::Placing { clip, on, middle }, Input::Hover | Input::Press | Input::Confirm) => {
                let offset = (at - middle).map(|distance| context.snapper.length(distance));
                let commit = input != Input::Hover;
                match context.preview_or_commit("Paste", commit, |building| {
                    elements::paste(building, &clip, offset, on.as_ref())
                }) {
                    Some(pasted) if commit => context.editor.selection.set(pasted),
                    _ => return Self::Placing { clip, on, middle },
                }
                Self::Idle
            }
            (state, _) => state,
        }
    }
}

fn grip_at(context: &ToolContext) -> Option<(Grip, DVec2)> {
    let (grips, at) = (selected_grips(context.editor), context.pointer.at);
    let span = polygon::bounds(grips.iter().map(|grip| grip.1)).map(|(low, high)| high - low)?;
    // The grips of something small must leave its middle free, or it could never be moved.
    let reach = (GRAB_REACH * context.pointer.scale).min(span.max_element() / 4.0);
    let near = grips.into_iter().filter(|grip| grip.1.distance(at) <= reach);
    near.min_by(|one, other| one.1.distance(at).total_cmp(&other.1.distance(at)))
}

fn click(at: DVec2, context: &mut ToolContext) {
    let (under, modifiers) =
        (context.floor_plan.objects_under(at, context.reach()), context.pointer.modifiers);
    let selection = &mut context.editor.selection;
    let selected = under.iter().position(|&object| selection.contains(object)).filter(|_| modifiers.alt);
    selection.click(under.get(selected.map_or(0, |index| (index + 1) % under.len())).copied(), modifiers);
}

/// Starts a drag. It moves the selection if that is under the pointer, and otherwise the object there. On an
/// unselected car it moves the whole shaft, and on an unselected slab it starts a selection box.
fn start_drag(press: DVec2, context: &mut ToolContext) -> Selecting {
    let (under, building) = (context.floor_plan.under(press, context.reach()), context.floor_plan.building());
    let selection = &mut context.editor.selection;
    let Some(top) = under.first() else { return Selecting::Boxing { press } };
    let mut movable = under.iter().filter(|figure| top.is_backdrop() || !figure.is_backdrop());
    if !movable.any(|figure| selection.contains(figure.outline.object)) {
        if top.is_backdrop() || context.pointer.modifiers.shift {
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
pub(super) fn selected_objects(editor: &Editor) -> Vec<Object> {
    let building = editor.committed();
    let expand = |object| match object {
        Object::Group(id) => building.cars_of(id).map(|(_, car)| Object::Well(car.shaft)).collect(),
        Object::Floor(_) => Vec::new(),
        object => vec![object],
    };
    let unique: BTreeSet<_> = editor.selection.iter().flat_map(expand).collect();
    unique.into_iter().collect()
}

/// The selected cars, with those of the selected groups and shafts.
pub fn selected_cars(editor: &Editor) -> Vec<CarId> {
    let has = |object| editor.selection.contains(object);
    let cars = editor.committed().cars.iter().filter(|(id, car)| {
        has(Object::Car(*id))
            || has(Object::Well(car.shaft))
            || car.group.is_some_and(|it| has(Object::Group(it)))
    });
    cars.map(|(id, _)| id).collect()
}

fn is_furniture(building: &Building, object: Object) -> bool {
    let Object::Element(id) = object else { return false };
    building.elements.get(id).is_some_and(|element| matches!(element.shape, Shape::Furniture(_)))
}

fn move_selection(drag: DVec2, handle: DVec2, commit: bool, context: &mut ToolContext) {
    let (objects, scope) = (selected_objects(context.editor), context.editor.scope());
    let floor_plan = context.floor_plan;
    let is_one_piece = matches!(objects[..], [only] if is_furniture(floor_plan.building(), only));
    let snapper = if is_one_piece { context.snapper.for_furniture() } else { context.snapper };
    let fits = is_one_piece && snapper.on && !snapper.axis_locked && context.typed.is_empty();
    let snapped = Snapper { except: &objects, ..snapper }.dragged_point(handle, drag);
    let to = context.typed.line_end(handle, snapped.at, context.editor.units).unwrap_or(snapped.at);
    let copies = context.pointer.modifiers.command;
    let name = format!(
        "{} {}",
        if copies { "Duplicate" } else { "Move" },
        describe(context.floor_plan.building(), &objects)
    );
    let made = context.preview_or_commit(&name, commit, |building| {
        let made = match copies {
            _ if to == handle => return Ok(Vec::new()),
            true => elements::duplicate(building, &objects, to - handle, scope)?,
            false => {
                elements::move_with_joins(building, &objects, to - handle, scope).map(|()| Vec::new())?
            }
        };
        if let (true, Some(&Object::Element(id))) = (fits, made.first().or(objects.first())) {
            elements::fit_furniture(building, id, floor_plan.outlines());
        }
        Ok(made)
    });
    if !commit {
        context.feedback.cursor = if copies { CursorIcon::Copy } else { CursorIcon::Grabbing };
        context.feedback.snapped = Some(snapped);
        context.feedback.trace = vec![handle, to];
        context.feedback.dimensions.push((handle, to));
        note_floors(&objects, context);
    } else if let Some(made) = made.filter(|_| to != handle) {
        match copies {
            true => context.editor.selection.set(made),
            false => report_left_behind(floor_plan.building(), &objects, context.editor),
        }
    }
}

/// Says what of a core did not move with its wells.
fn report_left_behind(before: &Building, moved: &[Object], editor: &mut Editor) {
    let left = elements::left_behind(before, moved);
    let names: Vec<_> = left.iter().take(3).map(|&object| before.name_of(object)).collect();
    let others = if left.len() > names.len() {
        format!(" and {} more", left.len() - names.len())
    } else {
        String::new()
    };
    if !left.is_empty() {
        editor.log.warn(format!(
            "{}{others} stayed behind. To move the whole core, undo and drag a box round it first",
            names.join(", ")
        ));
    }
}

fn reshape(object: Object, grip: Grip, from: DVec2, commit: bool, context: &mut ToolContext) {
    let (before, scope) = (context.floor_plan.building(), context.editor.scope());
    let other_end = match grips(before, object)[..] {
        [first, second] => Some(if first.0 == grip { second.1 } else { first.1 }),
        _ => None,
    };
    let snapper =
        if is_furniture(before, object) { context.snapper.for_furniture() } else { context.snapper };
    let snapped = Snapper { except: &[object], ..snapper }.point(context.pointer.at, other_end);
    let to = context
        .typed
        .line_end(other_end.unwrap_or(from), snapped.at, context.editor.units)
        .unwrap_or(snapped.at);
    let name = format!("Resize {}", describe(before, &[object]));
    context.preview_or_commit(&name, commit, |building| {
        elements::drag_grip(building, object, grip, to, scope).map(|()| Vec::new())
    });
    if commit {
        return;
    }
    (context.feedback.cursor, context.feedback.snapped) = (CursorIcon::Crosshair, Some(snapped));
    match (&grips(context.editor.building(), object)[..], bounds(context.editor.building(), &[object])) {
        ([start, end], _) => context.feedback.dimensions.push((start.1, end.1)),
        (_, Some(extent)) => context.measure_box(extent),
        _ => {}
    }
    note_floors(&[object], context);
}

fn note_floors(objects: &[Object], context: &mut ToolContext) {
    let building = context.editor.building();
    let shown = if context.feedback.made.is_empty() { objects } else { &context.feedback.made };
    let floors =
        shown.iter().fold(FloorSet::default(), |all, &object| all.union(&floors_of(building, object)));
    if !floors.is_empty() {
        context.feedback.note = counted(floors.len(), "floor");
    }
}
