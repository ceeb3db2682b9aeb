//! What is drawn over the plan: the selection, and what the current tool is doing.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use glam::DVec2;
use hoistway_sim::building::Object;
use hoistway_sim::checks::{Problem, Severity};
use hoistway_sim::edit::elements::Grip;
use hoistway_sim::geometry::OutlineKind;
use hoistway_sim::units::Metres;

use super::pen::Pen;
use crate::editor::Editor;
use crate::tools::{Feedback, FloorPlan, PlanFigure, SnapKind, Snapped, selected_grips};

/// Tints whatever is selected, hovered or about to be made.
pub(super) fn highlights(pen: &Pen, floor_plan: &FloorPlan, editor: &Editor, made: &[Object]) {
    let (theme, building) = (pen.theme, floor_plan.building());
    for figure in floor_plan.figures.iter().filter(|figure| pen.sees(figure)) {
        let object = figure.outline.object;
        let group =
            if let Object::Car(id) = object { building.cars.get(id).and_then(|car| car.group) } else { None };
        if made.contains(&object) {
            tint(pen, figure, theme.preview, 1.0);
        } else if editor.selection.contains(object)
            || group.is_some_and(|id| editor.selection.contains(Object::Group(id)))
        {
            tint(pen, figure, theme.selection, 1.0);
        } else if editor.hover() == Some(object) {
            tint(pen, figure, theme.hover, 0.4);
        }
    }
}

fn tint(pen: &Pen, figure: &PlanFigure, colour: Color32, strength: f32) {
    let depth = match figure.outline.kind {
        OutlineKind::Wall | OutlineKind::Column => 0.9,
        OutlineKind::Landing | OutlineKind::Fixture => return,
        _ if figure.is_backdrop() => 0.08,
        _ => 0.18,
    };
    pen.fill(figure, colour.gamma_multiply(depth * strength));
    pen.edge(figure, (0.5 + strength, colour));
    if figure.outline.regions.is_empty() || figure.outline.kind == OutlineKind::Door {
        pen.details(figure, (1.0 + strength, colour));
    }
}

/// Marks the objects that have errors or warnings, and shows the message of the one under the pointer.
pub(super) fn problems(pen: &Pen, floor_plan: &FloorPlan, editor: &Editor, pointer: Option<DVec2>) {
    const MOST_MARKS: usize = 40;
    let is_here = |problem: &&Problem| {
        !problem.dismissed
            && problem.severity != Severity::Note
            && problem.floor.is_none_or(|floor| floor == floor_plan.floor())
    };
    for problem in editor.problems().filter(is_here).take(MOST_MARKS) {
        let Some(&culprit) = problem.objects.first() else { continue };
        let figure =
            floor_plan.figures.iter().find(|figure| figure.outline.object == culprit && pen.sees(figure));
        let Some(figure) = figure else { continue };
        let (at, colour) =
            (pen.camera.to_screen(figure.high) - vec2(0.0, 4.0), pen.theme.severity(problem.severity));
        pen.painter.circle(at, 6.5, colour, (1.5, pen.theme.canvas));
        pen.painter.text(
            at,
            Align2::CENTER_CENTER,
            "!",
            egui::FontId::proportional(11.0),
            pen.theme.on_accent,
        );
        if pointer.is_some_and(|pointer| pen.camera.to_screen(pointer).distance(at) < 8.0) {
            pen.tag(
                at - vec2(0.0, 10.0),
                Align2::CENTER_BOTTOM,
                &problem.message,
                (pen.theme.on_accent, colour),
            );
        }
    }
}

pub(super) fn grips(pen: &Pen, editor: &Editor) {
    let (fill, stroke) = (pen.theme.panel, Stroke::new(1.5, pen.theme.selection));
    for (grip, at) in selected_grips(editor) {
        let at = pen.camera.to_screen(at);
        match grip {
            Grip::Edge(_) => pen.painter.circle(at, 3.0, fill, stroke),
            _ => pen.painter.rect(
                Rect::from_center_size(at, Vec2::splat(7.0)),
                1,
                fill,
                stroke,
                StrokeKind::Middle,
            ),
        };
    }
}

pub(super) fn feedback(pen: &Pen, editor: &Editor, feedback: &Feedback, pointer: Option<Pos2>) {
    let theme = pen.theme;
    if let Some((from, to)) = feedback.marquee {
        let rect = Rect::from_two_pos(pen.camera.to_screen(from), pen.camera.to_screen(to));
        pen.painter.rect(
            rect,
            0,
            theme.selection.gamma_multiply(0.1),
            (1.0, theme.selection),
            StrokeKind::Inside,
        );
    }
    if let Some((edge, (red, green, blue))) = &feedback.paint_preview {
        pen.line(edge, (6.0, theme.selection));
        pen.line(edge, (4.0, Color32::from_rgb(*red, *green, *blue)));
    }
    pen.line(&feedback.trace, (1.0, if feedback.refusal.is_some() { theme.error } else { theme.preview }));
    for &(from, to) in feedback.dimensions.iter().filter(|(from, to)| from != to) {
        dimension(pen, from, to, &editor.units.length(Metres(from.distance(to))));
    }
    if let Some(snapped) = feedback.snapped {
        snap_mark(pen, snapped);
    }
    let refusal = feedback.refusal.as_ref().map(ToString::to_string).unwrap_or_default();
    let typed = if feedback.typed.is_empty() { String::new() } else { format!("{}|", feedback.typed) };
    let note = if refusal.is_empty() { feedback.note.as_str() } else { "" };
    let clear = vec2(16.0, if feedback.dimensions.is_empty() { 18.0 } else { 30.0 });
    let Some(mut at) = pointer.map(|pointer| pointer + clear) else { return };
    let tags = [
        (typed.as_str(), (theme.on_accent, theme.accent)),
        (&refusal, (theme.error, theme.control)),
        (note, (theme.text, theme.control)),
    ];
    for (text, colours) in tags.into_iter().filter(|(text, _)| !text.is_empty()) {
        at.y = pen.tag(at, Align2::LEFT_TOP, text, colours).bottom() + 3.0;
    }
}

/// A dimension line with ticks, beside the line that it measures.
fn dimension(pen: &Pen, from: DVec2, to: DVec2, text: &str) {
    let (from, to) = (pen.camera.to_screen(from), pen.camera.to_screen(to));
    let along = (to - from).normalized();
    let (aside, stroke) = (-along.rot90(), Stroke::new(1.0, pen.theme.guide));
    let ends = [from, to].map(|end| end + aside * 16.0);
    pen.painter.line_segment(ends, stroke);
    for end in ends {
        pen.painter.line_segment([end - aside * 11.0, end + aside * 4.0], stroke);
        pen.painter.line_segment([end - (along + aside) * 3.0, end + (along + aside) * 3.0], stroke);
    }
    let middle = ends[0].lerp(ends[1], 0.5) + aside * aside.x.abs() * 14.0;
    if pen.camera.rect.contains(middle) || pen.camera.rect.contains(to) {
        pen.tag(middle, Align2::CENTER_CENTER, text, (pen.theme.on_accent, pen.theme.guide));
    }
}

fn snap_mark(pen: &Pen, snapped: Snapped) {
    let (at, stroke) = (pen.camera.to_screen(snapped.at), Stroke::new(1.5, pen.theme.guide));
    let corners: &[(f32, f32)] = match snapped.to {
        SnapKind::End => &[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)],
        SnapKind::Midpoint => &[(0.0, -6.0), (6.0, 4.0), (-6.0, 4.0)],
        SnapKind::Edge => &[(0.0, -6.0), (6.0, 0.0), (0.0, 6.0), (-6.0, 0.0)],
        SnapKind::Angle | SnapKind::Grid => {
            pen.painter.circle_filled(at, 2.5, stroke.color);
            return;
        }
        SnapKind::Nothing => return,
    };
    pen.painter
        .add(egui::Shape::closed_line(corners.iter().map(|&(x, y)| at + vec2(x, y)).collect(), stroke));
}
