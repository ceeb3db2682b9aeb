//! The simulation on this floor: cars, doors, people, and call buttons to click.

use egui::{Shape, vec2};
use glam::DVec2;
use hoistway_sim::building::{
    CarId, Direction, LeafMovement, Object, Owner, Shape as ElementShape, Viewpoint,
};
use hoistway_sim::geometry::{Motion, OutlineKind};
use hoistway_sim::traffic::{Activity, Instant};
use hoistway_sim::units::{Degrees, Metres};

use super::pen::Pen;
use crate::editor::Editor;
use crate::play::{car_colour, person_colour};
use crate::tools::{FloorPlan, PlanFigure};
use crate::widgets::Icon;

/// From a landing door to its call buttons, and between the two of them, in metres.
const BUTTON_SPACING: f64 = 0.7;
/// The radius of a person's dot, in metres.
const PERSON: f64 = 0.2;

/// The mark on a landing that calls a car one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CallButton {
    pub car: CarId,
    pub direction: Direction,
    at: DVec2,
}

pub(super) fn call_buttons(floor_plan: &FloorPlan) -> Vec<CallButton> {
    let (building, floor) = (floor_plan.building(), floor_plan.floor());
    let mut buttons = Vec::new();
    for (id, car) in building.cars.iter().filter(|(_, car)| !car.hidden) {
        let frame = building.car_frame(id);
        for door in car.doors().filter(|door| door.serves.contains(floor)) {
            let stops = car.serves();
            let ways = [(Direction::Up, stops.last(), -0.5), (Direction::Down, stops.first(), 0.5)];
            let middle = car.doorway(door) + door.side.outward() * BUTTON_SPACING;
            for (direction, _, aside) in ways.into_iter().filter(|(_, end, _)| *end != Some(floor)) {
                let aside =
                    if stops.first() == Some(floor) || stops.last() == Some(floor) { 0.0 } else { aside };
                let at = frame.to_world(middle + door.side.along() * aside * BUTTON_SPACING);
                buttons.push(CallButton { car: id, direction, at });
            }
        }
    }
    buttons
}

/// The button that a click on a landing presses.
pub(super) fn button_at(buttons: &[CallButton], point: DVec2) -> Option<CallButton> {
    let near = buttons.iter().filter(|button| button.at.distance(point) <= BUTTON_SPACING * 1.2);
    near.min_by(|one, other| one.at.distance(point).total_cmp(&other.at.distance(point))).copied()
}

/// Over a heat map, people have one colour, since theirs would be lost in it.
pub(super) fn cars_and_people(pen: &Pen, floor_plan: &FloorPlan, instant: &Instant, is_over_heat_map: bool) {
    for figure in floor_plan.figures.iter().filter(|figure| pen.sees(figure)) {
        match (figure.outline.kind, figure.outline.object) {
            (OutlineKind::Car, Object::Car(id)) => car(pen, figure, id, floor_plan, instant),
            (OutlineKind::Leaf, _) => {
                leaf(pen, figure, opening(figure, floor_plan, instant).unwrap_or_default())
            }
            _ => {}
        }
    }
    let radius = pen.points(PERSON).max(2.0);
    for person in instant.people.iter().filter(|person| person.floor == floor_plan.floor()) {
        let is_plain = is_over_heat_map && person.activity != Activity::NoRoute;
        let colour = if is_plain { pen.theme.text } else { person_colour(pen.theme, person) };
        let at = person.position.truncate();
        pen.painter.circle_filled(pen.camera.to_screen(at), radius, colour);
        if radius > 3.5 && person.activity != Activity::NoRoute {
            let head = pen.camera.to_screen(at + person.heading.direction() * PERSON * 0.35);
            pen.painter.circle_filled(head, radius * 0.45, colour.lerp_to_gamma(pen.theme.canvas, 0.55));
        }
    }
}

/// A dot for the walker, with a wedge the way that they look.
pub(super) fn walker(pen: &Pen, editor: &Editor) {
    let is_here =
        |walker: &Viewpoint| editor.building().floors.floor_at(Metres(walker.eye.z)) == editor.floor();
    let Some(walker) = editor.walker.filter(is_here) else { return };
    let (at, radius) = (pen.camera.to_screen(walker.eye.truncate()), pen.points(PERSON).max(5.0));
    let edge = |turn: f64| {
        let way = (walker.heading + Degrees(turn)).direction().as_vec2();
        at + vec2(way.x, -way.y) * radius * 5.0
    };
    let wedge = vec![at, edge(30.0), edge(0.0), edge(-30.0)];
    pen.painter.add(Shape::convex_polygon(wedge, pen.theme.accent.gamma_multiply(0.35), egui::Stroke::NONE));
    pen.painter.circle(at, radius, pen.theme.accent, (1.5, pen.theme.on_accent));
}

fn leaf(pen: &Pen, figure: &PlanFigure, openness: f64) {
    let outline = &figure.outline;
    if let Some(ElementShape::Leaf(leaf)) = outline.element.as_ref().map(|element| &element.shape)
        && leaf.movement != LeafMovement::Slides
    {
        let motion = Motion::of_leaf(leaf).transform(openness);
        let moved = |end: DVec2| motion.transform_point3(end.extend(0.0).as_vec3()).truncate().as_dvec2();
        let ends = [leaf.panel.start, leaf.panel.end].map(|end| outline.frame.to_world(moved(end)));
        return pen.line(&ends, (pen.points(leaf.panel.thickness.0).max(1.5), pen.theme.door));
    }
    let shift = outline.travel.map_or(DVec2::ZERO, |(_, travel)| travel * openness);
    pen.fill_moved(figure, shift, pen.theme.door);
    pen.edge_moved(figure, shift, (1.0, pen.theme.door).into());
}

/// How far a landing door's leaf is open.
fn opening(leaf: &PlanFigure, floor_plan: &FloorPlan, instant: &Instant) -> Option<f64> {
    let (Owner::Landing(car, deck), Some((door, _))) = (leaf.outline.owner, leaf.outline.travel) else {
        return None;
    };
    let deck = instant.car(car)?.decks.get(deck).filter(|deck| deck.floor == floor_plan.floor())?;
    deck.doors.get(door).copied()
}

/// A car on another floor is drawn as an outline with that floor's label.
fn car(pen: &Pen, figure: &PlanFigure, id: CarId, floor_plan: &FloorPlan, instant: &Instant) {
    let Some(state) = instant.car(id) else { return };
    let colour = car_colour(pen.theme, state);
    if state.decks.iter().any(|deck| deck.floor == floor_plan.floor()) {
        pen.fill(figure, pen.theme.well.lerp_to_gamma(colour, 0.4));
        return pen.edge(figure, (1.5, colour));
    }
    pen.edge(figure, (1.0, colour.gamma_multiply(0.4)));
    let floor = floor_plan.building().floors.label(state.floor);
    let arrow = state.direction.map(|way| if way == Direction::Up { Icon::ArrowUp } else { Icon::ArrowDown });
    if !arrow.is_some_and(|arrow| pen.caption(figure, &format!("{}{floor}", arrow.unicode()), colour)) {
        pen.caption(figure, &floor, colour);
    }
}

pub(super) fn buttons(
    pen: &Pen,
    buttons: &[CallButton],
    hovered: Option<CallButton>,
    floor_plan: &FloorPlan,
    instant: &Instant,
) {
    for &button in buttons {
        let (colour, size) = match instant.call_lit(button.car, floor_plan.floor(), button.direction) {
            _ if hovered == Some(button) => (pen.theme.hover, 1.3),
            true => (pen.theme.lamp, 1.0),
            false => (pen.theme.slab_edge, 1.0),
        };
        let (at, size) = (pen.camera.to_screen(button.at), pen.points(0.22).clamp(2.5, 9.0) * size);
        let up = if button.direction == Direction::Up { size } else { -size };
        let corners = [vec2(0.0, -up), vec2(up, up * 0.7), vec2(-up, up * 0.7)].map(|corner| at + corner);
        pen.painter.add(Shape::convex_polygon(corners.to_vec(), colour, egui::Stroke::NONE));
    }
}
