//! The plan itself: the grid, the floor below, and this floor as an architect draws it.

use egui::Color32;
use hoistway_sim::building::{Building, ElementId, Object, Shape};
use hoistway_sim::geometry::{OutlineKind, polygon};
use hoistway_sim::units::{Metres, SquareMetres};

use super::pen::Pen;
use crate::measure::Units;
use crate::play::group_colour;
use crate::tools::{FloorPlan, PlanFigure};
use crate::widgets::short_name;

/// Draws the background grid. The step is enlarged until the lines are far enough apart, and every fifth is
/// stronger.
pub(super) fn grid(pen: &Pen, step: Metres) {
    pen.painter.rect_filled(pen.camera.rect, 0, pen.theme.canvas);
    let mut step = step.0;
    for factor in [2.0, 5.0].into_iter().cycle() {
        if pen.points(step) >= 9.0 {
            break;
        }
        step *= factor;
    }
    let ((low, high), rect) = (pen.camera.sight(), pen.camera.rect);
    let (first, last) = ((low / step).ceil().as_i64vec2(), (high / step).floor().as_i64vec2());
    let stroke = |index: i64| (1.0, if index % 5 == 0 { pen.theme.grid_major } else { pen.theme.grid_minor });
    let at = |index: i64| pen.camera.to_screen(glam::DVec2::splat(index as f64 * step));
    for index in first.x..=last.x {
        pen.painter.vline(at(index).x, rect.y_range(), stroke(index));
    }
    for index in first.y..=last.y {
        pen.painter.hline(rect.x_range(), at(index).y, stroke(index));
    }
}

/// The ground and the slabs, which let the grid show through.
pub(super) fn surfaces(pen: &Pen, floor_plan: &FloorPlan) {
    let theme = pen.theme;
    for figure in floor_plan.figures.iter().filter(|figure| pen.sees(figure)) {
        let (fill, edge) = match figure.outline.kind {
            OutlineKind::Ground => (theme.ground.gamma_multiply(0.3), theme.ghost.gamma_multiply(0.6)),
            OutlineKind::Slab => (theme.slab.gamma_multiply(0.7), theme.slab_edge),
            _ => break,
        };
        pen.fill(figure, fill);
        pen.edge(figure, (1.0, edge));
    }
}

pub(super) fn floor_below(pen: &Pen, below: &FloorPlan) {
    use OutlineKind::{Column, Conveyor, Glazing, Slab, Stair, Wall};
    for figure in below.figures.iter().filter(|figure| pen.sees(figure)) {
        match figure.outline.kind {
            // Only outlined, since a fill would cover this floor's slab.
            Slab | Stair | Conveyor => pen.edge(figure, (1.0, pen.theme.ghost.gamma_multiply(0.6))),
            Wall | Glazing | Column if figure.outline.regions.is_empty() => {
                pen.details(figure, (1.0, pen.theme.ghost))
            }
            Wall | Glazing | Column => pen.fill(figure, pen.theme.ghost.gamma_multiply(0.7)),
            _ => {}
        }
    }
}

/// Draws everything above the slabs. In play, `live` draws the cars and their doors instead.
pub(super) fn contents(pen: &Pen, floor_plan: &FloorPlan, units: Units, playing: bool) {
    some_contents(pen, floor_plan, units, playing, |_| true);
}

/// Fades all that has been drawn, and draws the parts of an open component again over it.
pub(super) fn open_component(pen: &Pen, floor_plan: &FloorPlan, units: Units, parts: &[ElementId]) {
    pen.painter.rect_filled(pen.camera.rect, 0, pen.theme.canvas.gamma_multiply(0.65));
    let is_part =
        |object| matches!(object, Object::Element(id) | Object::Opening(id, _) if parts.contains(&id));
    some_contents(pen, floor_plan, units, false, is_part);
}

fn some_contents(
    pen: &Pen,
    floor_plan: &FloorPlan,
    units: Units,
    playing: bool,
    wanted: impl Fn(Object) -> bool,
) {
    let (theme, building) = (pen.theme, floor_plan.building());
    let solid = |figure: &PlanFigure, fill: Color32, edge: Color32| {
        pen.fill(figure, fill);
        pen.edge(figure, (1.0, edge));
    };
    // Treads closer than this would merge into a smear.
    let detailed = pen.points(0.28) > 2.0;
    for figure in floor_plan.figures.iter().filter(|figure| wanted(figure.outline.object) && pen.sees(figure))
    {
        match figure.outline.kind {
            OutlineKind::Ground | OutlineKind::Slab => {}
            OutlineKind::Car | OutlineKind::Leaf if playing => {}
            OutlineKind::Room => {
                solid(figure, theme.room.gamma_multiply(0.12), theme.room.gamma_multiply(0.5));
                room_caption(pen, figure, building, units);
            }
            OutlineKind::Void => {
                solid(figure, theme.well, theme.slab_edge);
                if !matches!(figure.outline.object, Object::Well(id) if building.cars_in(id).next().is_some())
                {
                    pen.details(figure, (1.0, theme.ghost));
                }
            }
            OutlineKind::Landing => solid(figure, theme.slab, theme.slab),
            OutlineKind::Stair | OutlineKind::Conveyor => {
                solid(figure, theme.slab.lerp_to_gamma(theme.stair, 0.12), theme.stair);
                pen.details(figure, (if detailed { 1.0 } else { 0.4 }, theme.stair));
            }
            OutlineKind::Car => car(pen, figure, building),
            OutlineKind::LowWall => {
                solid(figure, theme.wall.gamma_multiply(0.2), theme.wall.gamma_multiply(0.45));
                pen.details(figure, (1.0, theme.wall.gamma_multiply(0.45)));
            }
            OutlineKind::Wall | OutlineKind::Column => {
                solid(figure, theme.wall, theme.wall);
                pen.details(figure, (1.5, theme.wall));
            }
            OutlineKind::Glazing => {
                solid(figure, theme.glazing.gamma_multiply(0.35), theme.glazing);
                pen.details(figure, (1.0, theme.glazing));
            }
            OutlineKind::Door => {
                pen.fill(figure, theme.door.gamma_multiply(0.25));
                pen.details(figure, (1.0, theme.door));
            }
            OutlineKind::Leaf => solid(figure, theme.door, theme.door),
            OutlineKind::Fixture if detailed => solid(figure, theme.stair, theme.stair),
            OutlineKind::Railing => solid(figure, theme.stair, theme.stair),
            OutlineKind::Roof => pen.details(figure, (1.0, theme.stair.gamma_multiply(0.55))),
            OutlineKind::Fixture => {}
            kind => {
                let ink = theme.stair.gamma_multiply(if kind == OutlineKind::Overhead { 0.35 } else { 0.8 });
                match kind {
                    OutlineKind::Overhead => pen.edge(figure, (1.0, ink)),
                    OutlineKind::Furniture => solid(figure, theme.slab.lerp_to_gamma(theme.stair, 0.12), ink),
                    _ => solid(figure, theme.stair.gamma_multiply(0.1), ink),
                }
                // From further away, the lines inside a symbol would fill it.
                if pen.points(0.1) > 1.5 || figure.outline.regions.is_empty() {
                    pen.details(figure, (0.7, ink));
                }
            }
        }
    }
}

/// A car that passes this floor without stopping is only an outline.
fn car(pen: &Pen, figure: &PlanFigure, building: &Building) {
    let Object::Car(id) = figure.outline.object else { return };
    let group = building.cars.get(id).and_then(|car| car.group);
    let (colour, stops) = (group_colour(pen.theme, building, group), !figure.outline.lines.is_empty());
    if stops {
        pen.fill(figure, pen.theme.well.lerp_to_gamma(colour, 0.3));
    }
    pen.edge(figure, (1.0, colour.gamma_multiply(if stops { 1.0 } else { 0.4 })));
    pen.details(figure, (2.0, pen.theme.door));
    let name = building.name_of(figure.outline.object);
    let ink = if stops { pen.theme.text } else { pen.theme.text_weak };
    if !pen.caption(figure, &name, ink) {
        pen.caption(figure, short_name(&name), ink);
    }
}

fn room_caption(pen: &Pen, figure: &PlanFigure, building: &Building, units: Units) {
    let Some((name, Shape::Room(room))) = figure.outline.element.as_ref().map(|it| (&it.name, &it.shape))
    else {
        return;
    };
    let name = if name.is_empty() { room.usage.label() } else { name };
    let area = units.area(SquareMetres(polygon::area(&room.outline)));
    let people = match building.room_population(room).round() as u32 {
        0 => String::new(),
        1 => " · 1 person".into(),
        people => format!(" · {people} people"),
    };
    if !pen.caption(figure, &format!("{name}\n{area}{people}"), pen.theme.text_weak) {
        pen.caption(figure, name, pen.theme.text_weak);
    }
}
