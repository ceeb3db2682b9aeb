//! Lines through a building's own corners, which may repeat or double back.

use egui::{Pos2, Shape, Stroke};

/// The cosine of the sharpest turn that is mitred. Its mitre is about three widths of the line long.
const SHARPEST_MITRE: f32 = -0.8;

fn coincide(a: Pos2, b: Pos2) -> bool {
    a.distance_sq(b) < 1e-4
}

/// A line through `corners`. Repeats are dropped, since egui finds no direction between them.
pub fn open_line(mut corners: Vec<Pos2>, stroke: Stroke) -> Shape {
    corners.dedup_by(|a, b| coincide(*a, *b));
    Shape::line(corners, stroke)
}

/// A line round `corners`. egui mitres a closed line without limit, so a hairpin would cover the panel.
/// It cuts the sharp corners of an open one.
pub fn closed_line(mut corners: Vec<Pos2>, stroke: Stroke) -> Shape {
    let Some(&first) = corners.first() else { return Shape::Noop };
    corners.push(first);
    corners.dedup_by(|a, b| coincide(*a, *b));
    let sides = corners.windows(2).map(|ends| (ends[1] - ends[0]).normalized());
    let mut turns = sides.clone().zip(sides.cycle().skip(1));
    if turns.any(|(before, after)| before.dot(after) < SHARPEST_MITRE) {
        return Shape::line(corners, stroke);
    }
    corners.pop();
    Shape::closed_line(corners, stroke)
}
