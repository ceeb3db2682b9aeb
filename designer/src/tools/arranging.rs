//! What can be done to the selection without the pointer: nudge, turn, mirror, duplicate and delete.

use glam::DVec2;
use hoistway_sim::building::{Building, Object, tidy_point};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::units::{Degrees, Metres};

use super::components::is_copy;
use super::selecting::{describe, selected_objects};
use crate::editor::Editor;

/// The gap between a copy and its original, in metres. It leaves room for the walls of both.
const GAP: f64 = 0.6;

type Turning = fn(&mut Building, &[Object], DVec2, Degrees, Scope) -> Result<(), Refusal>;

pub(super) fn step_name(verb: &str, editor: &Editor, objects: &[Object]) -> String {
    format!("{verb} {}", describe(editor.committed(), objects))
}

pub(super) fn delete(editor: &mut Editor, verb: &str, objects: &[Object]) {
    let scope = editor.scope();
    if editor
        .edit(&step_name(verb, editor, objects), |building| elements::delete(building, objects, scope))
        .is_some()
    {
        editor.selection.clear();
    }
}

pub(super) fn nudge(editor: &mut Editor, offset: DVec2) {
    let (objects, scope) = (selected_objects(editor), editor.scope());
    let name = step_name("Nudge", editor, &objects);
    editor.nudge(&name, |building| elements::move_with_joins(building, &objects, offset, scope));
}

/// Rotates or mirrors the selection about its middle.
pub(super) fn turn(editor: &mut Editor, verb: &str, how: Turning, angle: Degrees) {
    let (objects, scope) = (selected_objects(editor), editor.scope());
    let Some((low, high)) = elements::bounds(editor.committed(), &objects) else { return };
    let middle = tidy_point(low.midpoint(high));
    editor.edit(&step_name(verb, editor, &objects), |building| how(building, &objects, middle, angle, scope));
}

/// The smallest offset at which a copy of the selection fits.
pub(super) fn free_step(editor: &Editor, objects: &[Object], grid: Metres) -> DVec2 {
    let (low, high) = elements::bounds(editor.committed(), objects).unwrap_or_default();
    let size = high - low;
    let is_cars = objects.iter().all(|object| matches!(object, Object::Car(_)));
    // Copies of a component touch, and so share a party wall.
    let is_copies = objects.iter().all(|&object| is_copy(editor, object)) && size.min_element() > 0.0;
    let pitch = tidy_point(if is_copies {
        size
    } else if is_cars {
        size + GAP
    } else {
        ((size + GAP) / grid.0).ceil() * grid.0
    });
    let (x, y) = (DVec2::X * pitch, DVec2::NEG_Y * pitch);
    // The copy of a long, thin object goes beside it and not at its end.
    let ways = if size.x > 3.0 * size.y { [y, -y, x, -x] } else { [x, -x, y, -y] };
    let mut steps = [1.0, 2.0, 3.0].into_iter().flat_map(|times| ways.map(|way| way * times));
    let fits = |step: &DVec2| {
        elements::duplicate(&mut editor.committed().clone(), objects, *step, editor.scope()).is_ok()
    };
    steps.find(fits).unwrap_or(ways[0])
}

pub(super) fn duplicate(editor: &mut Editor, grid: Metres) {
    let (objects, scope) = (selected_objects(editor), editor.scope());
    let (name, step) = (step_name("Duplicate", editor, &objects), free_step(editor, &objects, grid));
    if let Some(copies) = editor.edit(&name, |building| elements::duplicate(building, &objects, step, scope))
    {
        editor.selection.set(copies);
    }
}
