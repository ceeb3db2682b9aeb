//! The Curve tool: dragging a wall or an edge into an arc.

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Curve, ElementId, Object};
use hoistway_sim::edit::elements;
use hoistway_sim::units::{Degrees, Metres};

use super::context::{GRAB_REACH, Input, ToolContext};
use super::selecting::describe;
use crate::measure::number;

/// One side of an element, as it was before the drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side {
    element: ElementId,
    index: usize,
    line: Curve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Bending {
    #[default]
    Idle,
    Dragging {
        side: Side,
        press: DVec2,
    },
}

impl Bending {
    pub const DRAGGING_HINT: &str =
        "Type how far it bulges and press Enter. Alt suspends snapping, Esc cancels";

    pub fn step(self, input: Input, context: &mut ToolContext) -> Self {
        let Self::Dragging { side, press } = self else {
            let Some(side) = side_under_pointer(context) else { return Self::Idle };
            (context.feedback.cursor, context.feedback.trace) =
                (CursorIcon::Grab, side.line.points().collect());
            context.editor.set_hover(Object::Element(side.element));
            return if input == Input::Press {
                Self::Dragging { side, press: context.pointer.at }
            } else {
                Self::Idle
            };
        };
        let commit = matches!(input, Input::Release | Input::Confirm);
        if context.pointer.has_left(press) || !context.typed.is_empty() {
            bend(side, context.pointer.at - press, commit, context);
        }
        if commit { Self::Idle } else { self }
    }
}

/// The nearest side, of the smallest thing there if several are as near.
fn side_under_pointer(context: &ToolContext) -> Option<Side> {
    let (at, reach, building) =
        (context.pointer.at, GRAB_REACH * context.pointer.scale, context.floor_plan.building());
    let near = context
        .floor_plan
        .figures
        .iter()
        .filter(|it| at.cmpge(it.low - reach).all() && at.cmple(it.high + reach).all());
    let elements = near.rev().filter_map(|figure| match figure.outline.object {
        Object::Element(id) | Object::Opening(id, _) => Some(id),
        _ => None,
    });
    let sides = elements.flat_map(|element| {
        elements::sides(building, element).into_iter().enumerate().map(move |(index, line)| Side {
            element,
            index,
            line,
        })
    });
    let distance = |side: &Side| {
        let wall = building.elements.get(side.element).and_then(|element| element.shape.wall());
        side.line.nearest(at).distance(at) - wall.map_or(0.0, |wall| wall.thickness.0 / 2.0)
    };
    sides
        .filter(|side| distance(side) <= reach)
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

fn bend(side: Side, drag: DVec2, commit: bool, context: &mut ToolContext) {
    let (Curve { start, end, .. }, units, scope) = (side.line, context.editor.units, context.editor.scope());
    let dragged = side.line.bulge().0 + (end - start).normalize_or_zero().perp_dot(drag);
    let typed = context.typed.length(units).map(|typed| typed * dragged.signum());
    let arc = Curve::with_bulge(start, end, typed.unwrap_or(Metres(context.snapper.length(dragged))));
    let object = Object::Element(side.element);
    let name = format!("Curve {}", describe(context.floor_plan.building(), &[object]));
    context.preview_or_commit(&name, commit, |building| {
        elements::bend(building, side.element, side.index, arc.turn, scope).map(|()| vec![object])
    });
    (context.feedback.cursor, context.feedback.trace) = (CursorIcon::Grabbing, vec![start, end]);
    context.feedback.dimensions.push((start.midpoint(end), arc.middle()));
    context.feedback.note = arc.radius().map_or("Straight".into(), |radius| {
        format!("Radius {} · {}°", units.length(radius), number(Degrees::abs(arc.turn).0, 1))
    });
}
