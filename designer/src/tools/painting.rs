//! The Paint and Pick tools in the Plan.

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Building, Colour, Face, Finish, Object, Shape};
use hoistway_sim::edit::elements::{self, footprint};
use hoistway_sim::geometry::OutlineKind;

use super::context::ToolContext;
use super::selecting::describe;
use crate::editor::Editor;

/// Shows what a click would paint or pick, and returns it.
pub(super) fn aim(picking: bool, context: &mut ToolContext) -> Option<(Object, Face)> {
    let (at, building) = (context.pointer.at, context.floor_plan.building());
    let under = context.floor_plan.under(at, context.reach() * 2.0);
    let outline = &under.into_iter().find(|figure| figure.outline.kind != OutlineKind::Room)?.outline;
    let object = outline.object;
    let mut edge = footprint(building, object);
    let face = match (outline.kind, wall_face(building, object, at)) {
        _ if context.pointer.modifiers.shift => Face::All,
        (_, Some(side)) => {
            let left = edge.split_off(edge.len() / 2);
            edge = if side == Face::Left { left } else { edge };
            side
        }
        (OutlineKind::Slab | OutlineKind::Ground | OutlineKind::Landing, _) => Face::Top,
        (OutlineKind::Leaf, _) if matches!(object, Object::Car(_)) => Face::Reveal,
        _ => Face::All,
    };
    let finish = if picking { elements::finish_of(building, object, face)? } else { context.editor.finish };
    let (name, colour) = look(building, finish);
    edge.extend(edge.first().copied().filter(|_| !matches!(face, Face::Left | Face::Right)));
    (context.feedback.note, context.feedback.paint_preview) = (name, Some((edge, colour)));
    context.feedback.cursor = CursorIcon::Crosshair;
    Some((object, face))
}

/// The side of a wall that a point is on.
fn wall_face(building: &Building, object: Object, point: DVec2) -> Option<Face> {
    let Object::Element(id) = object else { return None };
    let element = building.elements.get(id)?;
    let Shape::Wall(wall) = &element.shape else { return None };
    let side = wall.centre_line().locate(building.frame(element.owner).to_local(point)).1.0;
    Some(if side > 0.0 { Face::Left } else { Face::Right })
}

/// A finish's name and its colour from afar.
pub(super) fn look(building: &Building, finish: Finish) -> (String, Colour) {
    (building.look_name(finish.look()).into(), building.look_colour(finish.look()).0)
}

pub(super) fn paint(editor: &mut Editor, object: Object, face: Face) {
    let (finish, scope) = (editor.finish, editor.scope());
    let name = format!("Paint {}", describe(editor.committed(), &[object]));
    editor.edit(&name, |building| elements::paint(building, object, face, finish, scope));
}
