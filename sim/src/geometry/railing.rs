//! Meshes a railing along any line, level or sloping.

use glam::{DVec2, DVec3};

use super::builder::MeshBuilder;
use crate::building::{Balustrade, Face, Finish, RailingStyle, Stock};

const HANDRAIL: f64 = 0.05;
const POST: f64 = 0.04;
const BAR: f64 = 0.016;
const SOLID_THICKNESS: f64 = 0.1;
/// Between the floor and the glass or the bottom rail.
const GAP_BELOW: f64 = 0.08;
const POST_SPACING: f64 = 1.5;
/// Leaves gaps that a 100 mm ball cannot pass, as building codes ask.
const BAR_SPACING: f64 = 0.11;
/// Beyond this many in one railing, bars and posts are spread out.
const MOST_UPRIGHTS: f64 = 4000.0;
/// The cosine of the least turn that counts as a corner. The facets of an arc turn less.
const CORNER: f64 = 0.94;

/// `line` runs along its foot.
pub(super) fn mesh(builder: &mut MeshBuilder, balustrade: &Balustrade, line: &[DVec3]) {
    let mut line = line.to_vec();
    line.dedup_by(|next, kept| next.truncate().distance(kept.truncate()) < 1e-3);
    let (finish, height) = (balustrade.finish, balustrade.height.0.max(2.0 * GAP_BELOW + HANDRAIL));
    let under_rail = height - HANDRAIL;
    if balustrade.style == RailingStyle::Solid {
        return rail(builder, finish, &line, SOLID_THICKNESS, (0.0, height));
    }
    rail(builder, finish, &line, HANDRAIL, (under_rail, height));
    let least_spacing = length(&line) / MOST_UPRIGHTS;
    for (at, along) in spaced(&line, POST_SPACING.max(least_spacing)) {
        upright(builder, finish, (at, along), POST, (0.0, under_rail));
    }
    if balustrade.style == RailingStyle::Bars {
        rail(builder, finish, &line, POST / 2.0, (GAP_BELOW, GAP_BELOW + POST));
        for (at, along) in spaced(&line, BAR_SPACING.max(least_spacing)) {
            upright(builder, finish, (at, along), BAR, (GAP_BELOW, under_rail));
        }
        return;
    }
    for ends in line.windows(2) {
        let (low, high) = (DVec3::Z * GAP_BELOW, DVec3::Z * under_rail);
        let [a, b, c, d] = [ends[0] + low, ends[1] + low, ends[1] + high, ends[0] + high];
        for pane in [[a, b, c, d], [d, c, b, a]] {
            builder.textured(Stock::Glass.into(), Face::All, &pane, &pane, &[]);
        }
    }
}

fn length(line: &[DVec3]) -> f64 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).truncate().length()).sum()
}

fn direction(ends: &[DVec3]) -> DVec2 {
    (ends[1] - ends[0]).truncate().normalize_or(DVec2::X)
}

/// Points at each corner and evenly between corners, each with the direction of the line there.
fn spaced(line: &[DVec3], most_apart: f64) -> Vec<(DVec3, DVec2)> {
    let sides: Vec<_> = line.windows(2).collect();
    let mut points = Vec::new();
    for stretch in sides.chunk_by(|one, next| direction(one).dot(direction(next)) > CORNER) {
        let total: f64 = stretch.iter().map(|side| length(side)).sum();
        let (spacing, mut next) = (total / (total / most_apart).ceil(), 0.0);
        for side in stretch {
            let side_length = length(side);
            while next < side_length - 1e-6 {
                points.push((side[0].lerp(side[1], next / side_length), direction(side)));
                next += spacing;
            }
            next -= side_length;
        }
    }
    points.extend(sides.last().filter(|last| last[1] != line[0]).map(|last| (last[1], direction(last))));
    points
}

fn upright(
    builder: &mut MeshBuilder,
    finish: Finish,
    (at, along): (DVec3, DVec2),
    width: f64,
    (low, high): (f64, f64),
) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let footprint = corners.map(|corner| at.truncate() + along.rotate(DVec2::from(corner) * width / 2.0));
    builder.prism(finish, &footprint, at.z + low, at.z + high);
}

/// A beam that follows the line between two heights above it, mitred at each corner.
fn rail(builder: &mut MeshBuilder, finish: Finish, line: &[DVec3], width: f64, (low, high): (f64, f64)) {
    let directions: Vec<_> = line.windows(2).map(direction).collect();
    let is_closed = line.len() > 3 && line.first() == line.last();
    let to_left = |side: usize, neighbour: Option<usize>| {
        let (own, other) = (directions[side], directions[neighbour.unwrap_or(side)]);
        let mitre = if own.dot(other) > -0.8 { (own + other) / (1.0 + own.dot(other)) } else { own };
        (mitre.perp() * width / 2.0).extend(0.0)
    };
    for (side, ends) in line.windows(2).enumerate() {
        let before = side.checked_sub(1).or(is_closed.then(|| directions.len() - 1));
        let after = Some(side + 1).filter(|&next| next < directions.len()).or(is_closed.then_some(0));
        let (start, end) = (to_left(side, before), to_left(side, after));
        let foot = [ends[0] - start, ends[1] - end, ends[1] + end, ends[0] + start];
        builder.solid(finish, &foot.map(|at| at + DVec3::Z * low), &foot.map(|at| at + DVec3::Z * high));
    }
}
