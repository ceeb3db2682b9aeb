//! Meshes what a wall holds: door leaves, windows, and the mullions of a curtain wall.

use glam::DVec2;

use super::builder::Builder;
use super::mesh::Motion;
use super::polygon::remainder;
use super::wall::Standing;
use crate::building::{Door, DoorKind, Face, Faces, Filling, Finish, Stock, Wall};
use crate::units::Degrees;

/// The width of a mullion or of a window's frame.
const BAR: f64 = 0.06;
const MOST_MULLIONS: f64 = 500.0;

/// One leaf of a door in a wall, shut.
pub(super) struct DoorLeaf {
    /// The edge that it turns about or slides towards.
    pub heel: DVec2,
    pub toe: DVec2,
    pub motion: Motion,
}

/// The leaves of a door that fills a wall from `from` to `to` along it.
pub(super) fn door_leaves(standing: &Standing, door: &Door, from: f64, to: f64) -> Vec<DoorLeaf> {
    let (heel, toe) = if door.hinged_at_end { (to, from) } else { (from, to) };
    let (heel, toe) = (standing.point(heel, door.inset.0), standing.point(toe, door.inset.0));
    match door.kind {
        DoorKind::Swing => {
            let angle = if door.opens_right == door.hinged_at_end { 90.0 } else { -90.0 };
            vec![DoorLeaf { heel, toe, motion: Motion::Turn(heel, Degrees(angle)) }]
        }
        DoorKind::Sliding => vec![DoorLeaf { heel, toe, motion: Motion::Slide((heel - toe).extend(0.0)) }],
        DoorKind::Revolving => {
            let (axis, wings) = (heel.midpoint(toe), door.wings.clamp(1, 12));
            let step = Degrees(if door.opens_right { -360.0 } else { 360.0 } / f64::from(wings));
            let wing = |index| axis + (step * f64::from(index)).direction().rotate(toe - axis);
            (0..wings)
                .map(|index| DoorLeaf { heel: axis, toe: wing(index), motion: Motion::Turn(axis, step) })
                .collect()
        }
    }
}

pub(super) fn mesh(builder: &mut Builder, standing: &Standing) {
    for (index, opening, low, high) in standing.openings() {
        builder.opening = Some(index);
        match &opening.filling {
            Filling::Nothing => {}
            Filling::Door(door) => {
                for leaf in door_leaves(standing, door, low.x, high.x) {
                    builder.motion = Some(leaf.motion);
                    let panel = Wall { thickness: door.thickness, ..Wall::new(leaf.heel, leaf.toe) };
                    block(builder, door.finish, panel.footprint(), low.y, high.y);
                }
                builder.motion = None;
            }
            Filling::Window => {
                let (start, end) = (standing.point(low.x, 0.0), standing.point(high.x, 0.0));
                let pane = [start.extend(low.y), end.extend(low.y), end.extend(high.y), start.extend(high.y)];
                let glass = Faces::all(Stock::Glass);
                builder.polygon(&glass, Face::All, &pane);
                builder.polygon(&glass, Face::All, &[pane[3], pane[2], pane[1], pane[0]]);
                frame(builder, standing, low, high, BAR);
                bar(builder, standing, low + DVec2::X * BAR, DVec2::new(high.x - BAR, low.y + BAR), BAR);
            }
        }
    }
    builder.opening = None;
    if let Some(spacing) = standing.wall.mullions {
        mullions(builder, standing, spacing.0);
    }
}

pub(crate) fn mullion_bays(length: f64, spacing: f64) -> f64 {
    (length / spacing.max(0.2) - 1e-6).ceil().clamp(1.0, MOST_MULLIONS)
}

fn mullions(builder: &mut Builder, standing: &Standing, spacing: f64) {
    let depth = standing.wall.thickness.0 + 2.0 * BAR;
    let bays = mullion_bays(standing.length, spacing);
    let gaps = standing.openings().map(|(_, _, low, high)| (low - BAR, high + BAR));
    for along in (0..=bays as u32).map(|bay| standing.length * f64::from(bay) / bays) {
        let crossed = gaps.clone().filter(|(low, high)| (low.x..high.x).contains(&along));
        for (foot, head) in remainder(standing.heights(along), crossed.map(|(low, high)| (low.y, high.y))) {
            bar(
                builder,
                standing,
                DVec2::new(along - BAR / 2.0, foot),
                DVec2::new(along + BAR / 2.0, head),
                depth,
            );
        }
    }
    let (foot, head) = standing.heights(0.0);
    for height in [foot, head - BAR].into_iter().chain(standing.setting.storeys.iter().copied()) {
        let crossed = gaps.clone().filter(|(low, high)| (low.y..high.y).contains(&height));
        for (from, to) in remainder((0.0, standing.length), crossed.map(|(low, high)| (low.x, high.x))) {
            bar(builder, standing, DVec2::new(from, height), DVec2::new(to, height + BAR), depth - BAR / 2.0);
        }
    }
    for (low, high) in gaps {
        frame(builder, standing, low + DVec2::Y * BAR, high, depth);
    }
}

/// Two jambs and a head, just inside a rectangle of the elevation.
fn frame(builder: &mut Builder, standing: &Standing, low: DVec2, high: DVec2, depth: f64) {
    bar(builder, standing, low, DVec2::new(low.x + BAR, high.y), depth);
    bar(builder, standing, DVec2::new(high.x - BAR, low.y), high, depth);
    bar(builder, standing, DVec2::new(low.x + BAR, high.y - BAR), high - DVec2::X * BAR, depth);
}

fn bar(builder: &mut Builder, standing: &Standing, low: DVec2, high: DVec2, depth: f64) {
    let corners = [(low.x, -0.5), (high.x, -0.5), (high.x, 0.5), (low.x, 0.5)];
    block(
        builder,
        Stock::DarkMetal.into(),
        corners.map(|(along, side)| standing.point(along, side * depth)),
        low.y,
        high.y,
    );
}

/// A box whose sides belong to no face of the wall. Its footprint runs anticlockwise.
fn block(builder: &mut Builder, finish: Finish, footprint: [DVec2; 4], bottom: f64, top: f64) {
    let ([a, b, c, d], [e, f, g, h]) =
        (footprint.map(|at| at.extend(bottom)), footprint.map(|at| at.extend(top)));
    for side in [[a, b, f, e], [b, c, g, f], [c, d, h, g], [d, a, e, h], [e, f, g, h], [d, c, b, a]] {
        builder.textured(finish, Face::All, &side, &side, &[]);
    }
}
