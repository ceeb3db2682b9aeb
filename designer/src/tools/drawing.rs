//! The gestures of the tools that make things: a click, a drag, or a click for each corner.

use egui::CursorIcon;
use glam::DVec2;
use hoistway_sim::building::{Object, rectangle};
use hoistway_sim::edit::elements::{bounds, floors_of, grips};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{Degrees, SquareMetres};

use super::exchange::{GRAB_REACH, Input, Turn};
use super::making::Maker;
use super::options::Options;
use super::tool::{Asks, Tool};
use crate::measure::{counted, number};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Drawing {
    #[default]
    Idle,
    /// The button went down at `press`, which snapped to `from`, and may yet be a click.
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
    pub fn hint(&self, asks: Asks) -> Option<&'static str> {
        Some(match (self, asks) {
            (Self::Idle, _) => return None,
            (Self::Clicking(_), Asks::Outline) => {
                "Click the next corner, or type a length. Enter closes, Backspace goes back"
            }
            (Self::Clicking(_), Asks::Chain) => {
                "Click the next corner, or type a length, Tab and an angle. Esc ends the chain"
            }
            (_, Asks::Outline | Asks::Rectangle) => {
                "Type a size, such as 24 x 18, and press Enter. Alt suspends snapping, Esc cancels"
            }
            _ => "Type a length and press Enter. Shift keeps to an axis, Alt suspends snapping, Esc cancels",
        })
    }

    pub fn step(self, input: Input, tool: Tool, options: &Options, turn: &mut Turn) -> Self {
        let (sheet, snapper, scope) = (turn.sheet, turn.snapper, turn.editor.scope());
        let (maker, asks) = (Maker { tool, options, sheet, snapper, scope }, options.asks(tool));
        turn.feedback.cursor = CursorIcon::Crosshair;
        let Some(at) = self.aim(asks, turn) else { return self };
        let commit = matches!(input, Input::Press | Input::Release | Input::Confirm);
        match (self, input) {
            (Self::Idle, Input::Press | Input::Hover) if matches!(asks, Asks::Target | Asks::Point) => {
                offer(&maker, &[at], commit, turn);
                Self::Idle
            }
            (Self::Idle, Input::Press) => Self::Pressed { press: turn.pointer.at, from: at },
            (Self::Pressed { press, from }, _) if turn.pointer.has_left(press) => {
                Self::Dragging { from }.step(input, tool, options, turn)
            }
            (Self::Pressed { from, .. }, Input::Release) => Self::Clicking(vec![from]),
            (Self::Dragging { from }, Input::Hover | Input::Release | Input::Confirm) => {
                offer_between(&maker, from, at, commit, turn);
                if commit { Self::Idle } else { Self::Dragging { from } }
            }
            (Self::Clicking(mut points), Input::Retract) if asks != Asks::Chain => {
                points.pop();
                if points.is_empty() { Self::Idle } else { Self::Clicking(points) }
            }
            (Self::Clicking(points), Input::Hover | Input::Press | Input::Confirm) => match asks {
                Asks::Outline => outline(&maker, points, at, input, turn),
                Asks::Chain => chain(&maker, points, at, input, turn),
                _ if offer_between(&maker, points[0], at, commit, turn) && commit => Self::Idle,
                _ => Self::Clicking(points),
            },
            (state, _) => state,
        }
    }

    /// The point that the pointer and any typed size come to, unless that size cannot be read.
    fn aim(&self, asks: Asks, turn: &mut Turn) -> Option<DVec2> {
        let (from, is_corner) = match self {
            _ if asks == Asks::Target => return Some(turn.pointer.at),
            Self::Idle | Self::Pressed { .. } => (None, false),
            Self::Dragging { from } => (Some(*from), matches!(asks, Asks::Outline | Asks::Rectangle)),
            Self::Clicking(points) => (points.last().copied(), asks == Asks::Rectangle),
        };
        let mut snapped = turn.snapper.point(turn.pointer.at, from.filter(|_| !is_corner));
        if let Self::Clicking(points) = self
            && points.len() > 2
            && points[0].distance(turn.pointer.at) <= GRAB_REACH * turn.pointer.scale
        {
            snapped.at = points[0];
        }
        turn.feedback.snapped = Some(snapped);
        match from.filter(|_| !turn.typed.is_empty()) {
            Some(from) if is_corner => turn.typed.far_corner(from, snapped.at, turn.editor.units),
            Some(from) => turn.typed.line_end(from, snapped.at, turn.editor.units),
            None => Some(snapped.at),
        }
    }
}

fn outline(maker: &Maker, mut corners: Vec<DVec2>, at: DVec2, input: Input, turn: &mut Turn) -> Drawing {
    let last = corners[corners.len() - 1];
    let is_new = at != last && at != corners[0];
    let closes = match input {
        Input::Press => !is_new,
        Input::Confirm => turn.typed.is_empty(),
        _ => false,
    };
    if closes && corners.len() > 2 {
        return if offer(maker, &corners, true, turn) { Drawing::Idle } else { Drawing::Clicking(corners) };
    }
    if input == Input::Hover {
        let shown: Vec<_> = corners.iter().copied().chain(is_new.then_some(at)).collect();
        if shown.len() > 2 {
            offer(maker, &shown, false, turn);
        }
        turn.feedback.trace = corners.iter().copied().chain([at]).collect();
        turn.feedback.dimensions.push((last, at));
    } else if is_new && !closes {
        turn.typed.clear();
        corners.push(at);
    }
    Drawing::Clicking(corners)
}

/// Each wall is made as its end is clicked, so leaving the chain loses nothing.
fn chain(maker: &Maker, mut ends: Vec<DVec2>, at: DVec2, input: Input, turn: &mut Turn) -> Drawing {
    let (last, commit) = (ends[ends.len() - 1], input != Input::Hover);
    if at == last || (input == Input::Confirm && turn.typed.is_empty()) {
        return if commit { Drawing::Idle } else { Drawing::Clicking(ends) };
    }
    if offer_between(maker, last, at, commit, turn) && commit {
        ends.push(at);
        if at == ends[0] {
            return Drawing::Idle;
        }
    }
    Drawing::Clicking(ends)
}

fn offer_between(maker: &Maker, from: DVec2, to: DVec2, commit: bool, turn: &mut Turn) -> bool {
    let (asks, corners) = (maker.options.asks(maker.tool), rectangle(from, to));
    let points = if asks == Asks::Outline { corners.clone() } else { vec![from, to] };
    let accepted = offer(maker, &points, commit, turn);
    if commit {
        return accepted;
    }
    let (building, made) = (turn.editor.building(), &turn.feedback.made);
    if matches!(asks, Asks::Outline | Asks::Rectangle) {
        let extent = bounds(building, made).unwrap_or((corners[0], corners[2]));
        if made.is_empty() {
            turn.feedback.trace = corners.iter().chain(&corners[..1]).copied().collect();
        }
        turn.measure_box(extent);
    } else {
        let end = made.first().and_then(|&object| grips(building, object).pop()).map_or(to, |(_, end)| end);
        turn.feedback.trace = vec![from, end];
        turn.feedback.dimensions.push((from, end));
        turn.feedback.note = format!("{}° · {}", number(Degrees::of(to - from).0, 1), turn.feedback.note);
    }
    accepted
}

fn offer(maker: &Maker, points: &[DVec2], commit: bool, turn: &mut Turn) -> bool {
    let Some(made) = turn.offer(&maker.name(), commit, |building| maker.make(building, points)) else {
        return false;
    };
    let building = turn.editor.building();
    let mut facts = Vec::new();
    if points.len() > 2 {
        facts.push(turn.editor.units.area(SquareMetres(polygon::area(points))));
    }
    if maker.tool == Tool::Bank {
        facts.push(counted(building.cars.len().saturating_sub(turn.editor.committed().cars.len()), "car"));
    }
    facts.extend(made.first().map(|&object| counted(floors_of(building, object).len(), "floor")));
    if !commit {
        turn.feedback.note = facts.join(" · ");
    } else if maker.tool == Tool::Bank {
        let group = building.groups.ids().next_back();
        turn.editor.selection.set(group.map(Object::Group));
    } else {
        turn.editor.selection.set(made);
    }
    true
}
