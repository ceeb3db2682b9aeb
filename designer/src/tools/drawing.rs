//! The gestures of the tools that make things: a click, a drag, or a click for each corner.

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Object, rectangle};
use hoistway_sim::edit::elements::{bounds, floors_of, grips};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{Degrees, SquareMetres};

use super::context::{GRAB_REACH, Input, ToolContext};
use super::making::ObjectMaker;
use super::options::Options;
use crate::editor::{PointInput, Tool};
use crate::measure::{counted, number};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Drawing {
    #[default]
    Idle,
    /// The button went down at `press`, which snapped to `from`. It is not yet known whether this is a click
    /// or a drag.
    Pressed {
        press: DVec2,
        from: DVec2,
    },
    Dragging {
        from: DVec2,
    },
    /// The points clicked so far.
    Clicking(Vec<DVec2>),
}

impl Drawing {
    pub fn hint(&self, point_input: PointInput) -> Option<&'static str> {
        Some(match (self, point_input) {
            (Self::Idle, _) => return None,
            (Self::Clicking(_), PointInput::Outline) => {
                "Click the next corner, or type a length. Enter closes, Backspace goes back"
            }
            (Self::Clicking(_), PointInput::Chain) => {
                "Click the next corner, or type a length, Tab and an angle. Esc ends the chain"
            }
            (_, PointInput::Outline | PointInput::Rectangle) => {
                "Type a size, such as 24 x 18, and press Enter. Alt suspends snapping, Esc cancels"
            }
            _ => "Type a length and press Enter. Shift keeps to an axis, Alt suspends snapping, Esc cancels",
        })
    }

    pub fn step(self, input: Input, tool: Tool, options: &Options, context: &mut ToolContext) -> Self {
        let (floor_plan, snapper, scope) = (context.floor_plan, context.snapper, context.editor.scope());
        let (maker, point_input) =
            (ObjectMaker { tool, options, floor_plan, snapper, scope }, options.point_input(tool));
        context.feedback.cursor = CursorIcon::Crosshair;
        if tool == Tool::Furniture {
            context.snapper = context.snapper.for_furniture();
        }
        let Some(at) = self.aim(point_input, context) else { return self };
        let commit = matches!(input, Input::Press | Input::Release | Input::Confirm);
        match (self, input) {
            (Self::Idle, Input::Press | Input::Hover)
                if matches!(point_input, PointInput::Target | PointInput::Point) =>
            {
                preview_or_commit(&maker, &[at], commit, context);
                Self::Idle
            }
            (Self::Idle, Input::Press) => Self::Pressed { press: context.pointer.at, from: at },
            (Self::Pressed { press, from }, _) if context.pointer.has_left(press) => {
                Self::Dragging { from }.step(input, tool, options, context)
            }
            (Self::Pressed { from, .. }, Input::Release) => Self::Clicking(vec![from]),
            (Self::Dragging { from }, Input::Hover | Input::Release | Input::Confirm) => {
                preview_or_commit_between(&maker, from, at, commit, context);
                if commit { Self::Idle } else { Self::Dragging { from } }
            }
            (Self::Clicking(mut points), Input::Backspace) if point_input != PointInput::Chain => {
                points.pop();
                if points.is_empty() { Self::Idle } else { Self::Clicking(points) }
            }
            (Self::Clicking(points), Input::Hover | Input::Press | Input::Confirm) => match point_input {
                PointInput::Outline => outline(&maker, points, at, input, context),
                PointInput::Chain => chain(&maker, points, at, input, context),
                _ if preview_or_commit_between(&maker, points[0], at, commit, context) && commit => {
                    Self::Idle
                }
                _ => Self::Clicking(points),
            },
            (state, _) => state,
        }
    }

    /// The target point, from the snapped pointer and any typed size. `None` if that size cannot be parsed.
    fn aim(&self, point_input: PointInput, context: &mut ToolContext) -> Option<DVec2> {
        let (from, is_corner) = match self {
            _ if point_input == PointInput::Target => return Some(context.pointer.at),
            Self::Idle | Self::Pressed { .. } => (None, false),
            Self::Dragging { from } => {
                (Some(*from), matches!(point_input, PointInput::Outline | PointInput::Rectangle))
            }
            Self::Clicking(points) => (points.last().copied(), point_input == PointInput::Rectangle),
        };
        let mut snapped = context.snapper.point(context.pointer.at, from.filter(|_| !is_corner));
        if let Self::Clicking(points) = self
            && points.len() > 2
            && points[0].distance(context.pointer.at) <= GRAB_REACH * context.pointer.scale
        {
            snapped.at = points[0];
        }
        context.feedback.snapped = Some(snapped);
        match from.filter(|_| !context.typed.is_empty()) {
            Some(from) if is_corner => context.typed.far_corner(from, snapped.at, context.editor.units),
            Some(from) => context.typed.line_end(from, snapped.at, context.editor.units),
            None => Some(snapped.at),
        }
    }
}

fn outline(
    maker: &ObjectMaker,
    mut corners: Vec<DVec2>,
    at: DVec2,
    input: Input,
    context: &mut ToolContext,
) -> Drawing {
    let last = corners[corners.len() - 1];
    let is_new = at != last && at != corners[0];
    let closes = match input {
        Input::Press => !is_new,
        Input::Confirm => context.typed.is_empty(),
        _ => false,
    };
    if closes && corners.len() > 2 {
        return if preview_or_commit(maker, &corners, true, context) {
            Drawing::Idle
        } else {
            Drawing::Clicking(corners)
        };
    }
    if input == Input::Hover {
        let shown: Vec<_> = corners.iter().copied().chain(is_new.then_some(at)).collect();
        if shown.len() > 2 {
            preview_or_commit(maker, &shown, false, context);
        }
        context.feedback.trace = corners.iter().copied().chain([at]).collect();
        context.feedback.dimensions.push((last, at));
    } else if is_new && !closes {
        context.typed.clear();
        corners.push(at);
    }
    Drawing::Clicking(corners)
}

/// Each wall is made as its end is clicked, so leaving the chain loses nothing.
fn chain(
    maker: &ObjectMaker,
    mut ends: Vec<DVec2>,
    at: DVec2,
    input: Input,
    context: &mut ToolContext,
) -> Drawing {
    let (last, commit) = (ends[ends.len() - 1], input != Input::Hover);
    if at == last || (input == Input::Confirm && context.typed.is_empty()) {
        return if commit { Drawing::Idle } else { Drawing::Clicking(ends) };
    }
    if preview_or_commit_between(maker, last, at, commit, context) && commit {
        ends.push(at);
        if at == ends[0] {
            return Drawing::Idle;
        }
    }
    Drawing::Clicking(ends)
}

fn preview_or_commit_between(
    maker: &ObjectMaker,
    from: DVec2,
    to: DVec2,
    commit: bool,
    context: &mut ToolContext,
) -> bool {
    let (point_input, corners) = (maker.options.point_input(maker.tool), rectangle(from, to));
    let points = if point_input == PointInput::Outline { corners.clone() } else { vec![from, to] };
    let accepted = preview_or_commit(maker, &points, commit, context);
    if commit {
        return accepted;
    }
    let (building, made) = (context.editor.building(), &context.feedback.made);
    if matches!(point_input, PointInput::Outline | PointInput::Rectangle) {
        let extent = bounds(building, made).unwrap_or((corners[0], corners[2]));
        if made.is_empty() {
            context.feedback.trace = corners.iter().chain(&corners[..1]).copied().collect();
        }
        context.measure_box(extent);
    } else {
        // A stair may have grown longer than the drag.
        let grown = made.first().filter(|_| matches!(maker.tool, Tool::Stair | Tool::Escalator));
        let ends = grown.map(|&object| grips(building, object)).unwrap_or_default();
        let end = if let [start, end] = ends[..] { from + end.1 - start.1 } else { to };
        context.feedback.trace = vec![from, end];
        context.feedback.dimensions.push((from, end));
        context.feedback.note =
            format!("{}° · {}", number(Degrees::of(to - from).0, 1), context.feedback.note);
    }
    accepted
}

fn preview_or_commit(maker: &ObjectMaker, points: &[DVec2], commit: bool, context: &mut ToolContext) -> bool {
    let Some(made) =
        context.preview_or_commit(&maker.name(), commit, |building| maker.make(building, points))
    else {
        return false;
    };
    let building = context.editor.building();
    let mut facts = Vec::new();
    if points.len() > 2 {
        facts.push(context.editor.units.area(SquareMetres(polygon::area(points))));
    }
    if maker.tool == Tool::Bank {
        facts.push(counted(building.cars.len().saturating_sub(context.editor.committed().cars.len()), "car"));
    }
    facts.extend(made.first().map(|&object| counted(floors_of(building, object).len(), "floor")));
    if !commit {
        context.feedback.note = facts.join(" · ");
    } else if maker.tool == Tool::Bank {
        let group = building.groups.ids().next_back();
        context.editor.selection.set(group.map(Object::Group));
    } else {
        context.editor.selection.set(made);
    }
    true
}
