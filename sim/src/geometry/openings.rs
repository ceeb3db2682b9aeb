//! Meshes what a wall holds: door leaves, windows, and the mullions of a curtain wall.

use glam::DVec2;

use super::builder::MeshBuilder;
use super::mesh::Motion;
use super::polygon::remainder;
use super::wall::WallGeometry;
use crate::building::{Door, DoorKind, Face, Faces, Filling, Stock, Wall};
use crate::units::{Degrees, Metres};

/// The width of a mullion or of a window's frame.
const BAR: f64 = 0.06;
/// The width of the pedestal on each side of a turnstile's lane.
const PEDESTAL: f64 = 0.08;

/// One leaf of a door in a wall, shut.
pub(super) struct DoorLeaf {
    /// The edge that it turns about or slides towards.
    pub heel: DVec2,
    pub toe: DVec2,
    pub motion: Motion,
}

/// The leaves of a door that fills a wall from `from` to `to` along it.
pub(super) fn door_leaves(geometry: &WallGeometry, door: &Door, from: f64, to: f64) -> Vec<DoorLeaf> {
    let (heel, toe) = if door.hinged_at_end { (to, from) } else { (from, to) };
    let (heel, toe) = (geometry.point(heel, door.inset.0), geometry.point(toe, door.inset.0));
    match door.kind {
        DoorKind::Swing => {
            let angle = if door.opens_right == door.hinged_at_end { 90.0 } else { -90.0 };
            vec![DoorLeaf { heel, toe, motion: Motion::Turn(heel, Degrees(angle)) }]
        }
        DoorKind::Sliding => vec![DoorLeaf { heel, toe, motion: Motion::Slide((heel - toe).extend(0.0)) }],
        DoorKind::Turnstile => {
            let angle = Degrees(if door.opens_right { -90.0 } else { 90.0 });
            let flap = |(one, other): (f64, f64)| {
                let (heel, toe) =
                    (geometry.point(one + PEDESTAL, 0.0), geometry.point(other - PEDESTAL, 0.0));
                DoorLeaf { heel, toe, motion: Motion::Turn(heel, angle) }
            };
            turnstile_lanes(from, to).map(flap).collect()
        }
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

fn turnstile_lanes(from: f64, to: f64) -> impl Iterator<Item = (f64, f64)> {
    let lanes = DoorKind::turnstile_lanes(Metres(to - from));
    let edge = move |lane: u32| from + (to - from) * f64::from(lane) / f64::from(lanes);
    (0..lanes).map(move |lane| (edge(lane), edge(lane + 1)))
}

/// The footprints of a turnstile's pedestals. Other doors have none.
pub(super) fn pedestals(geometry: &WallGeometry, door: &Door, from: f64, to: f64) -> Vec<Vec<DVec2>> {
    let lanes = turnstile_lanes(from, to).filter(|_| door.kind == DoorKind::Turnstile);
    let starts = lanes.flat_map(|(one, other)| [one, other - PEDESTAL]);
    starts.map(|at| geometry.line.band(Metres(at), Metres(at + PEDESTAL), Metres(0.55))).collect()
}

pub(super) fn mesh(builder: &mut MeshBuilder, geometry: &WallGeometry) {
    for (index, opening, low, high) in geometry.openings() {
        builder.opening = Some(index);
        match &opening.filling {
            Filling::Nothing => {}
            Filling::Door(door) => {
                for pedestal in pedestals(geometry, door, low.x, high.x) {
                    builder.prism(Stock::Steel.into(), &pedestal, low.y, low.y + 1.0);
                }
                let (foot, head) = if door.kind == DoorKind::Turnstile {
                    (low.y + 0.25, low.y + 1.1)
                } else {
                    (low.y, high.y)
                };
                for leaf in door_leaves(geometry, door, low.x, high.x) {
                    builder.motion = Some(leaf.motion);
                    let panel = Wall { thickness: door.thickness, ..Wall::new(leaf.heel, leaf.toe) };
                    builder.prism(door.finish, &panel.footprint(), foot, head);
                }
                builder.motion = None;
            }
            Filling::Window => {
                pane(builder, geometry, low, high);
                frame(builder, geometry, low, high, BAR);
                bar(builder, geometry, low + DVec2::X * BAR, DVec2::new(high.x - BAR, low.y + BAR), BAR);
            }
        }
    }
    builder.opening = None;
    if let Some(bays) = geometry.wall.mullion_bays() {
        mullions(builder, geometry, bays);
    }
}

fn mullions(builder: &mut MeshBuilder, geometry: &WallGeometry, bays: f64) {
    let depth = geometry.wall.thickness.0 + 2.0 * BAR;
    let gaps = geometry.openings().map(|(_, _, low, high)| (low - BAR, high + BAR));
    for along in (0..=bays as u32).map(|bay| geometry.length * f64::from(bay) / bays) {
        let crossed = gaps.clone().filter(|(low, high)| (low.x..high.x).contains(&along));
        for (foot, head) in remainder(geometry.heights(along), crossed.map(|(low, high)| (low.y, high.y))) {
            bar(
                builder,
                geometry,
                DVec2::new(along - BAR / 2.0, foot),
                DVec2::new(along + BAR / 2.0, head),
                depth,
            );
        }
    }
    let (foot, head) = geometry.heights(0.0);
    for height in [foot, head - BAR].into_iter().chain(geometry.context.storeys.iter().copied()) {
        let crossed = gaps.clone().filter(|(low, high)| (low.y..high.y).contains(&height));
        for (from, to) in remainder((0.0, geometry.length), crossed.map(|(low, high)| (low.x, high.x))) {
            bar(builder, geometry, DVec2::new(from, height), DVec2::new(to, height + BAR), depth - BAR / 2.0);
        }
    }
    for (low, high) in gaps {
        frame(builder, geometry, low + DVec2::Y * BAR, high, depth);
    }
}

/// Two jambs and a head, just inside a rectangle of the elevation.
fn frame(builder: &mut MeshBuilder, geometry: &WallGeometry, low: DVec2, high: DVec2, depth: f64) {
    bar(builder, geometry, low, DVec2::new(low.x + BAR, high.y), depth);
    bar(builder, geometry, DVec2::new(high.x - BAR, low.y), high, depth);
    bar(builder, geometry, DVec2::new(low.x + BAR, high.y - BAR), high - DVec2::X * BAR, depth);
}

/// A sheet of glass on the centre line, seen from both sides.
fn pane(builder: &mut MeshBuilder, geometry: &WallGeometry, low: DVec2, high: DVec2) {
    let glass = Faces::all(Stock::Glass);
    let corners: Vec<_> = geometry.stations(low.x, high.x).map(|along| geometry.point(along, 0.0)).collect();
    for ends in corners.windows(2) {
        let [a, b, c, d] =
            [ends[0].extend(low.y), ends[1].extend(low.y), ends[1].extend(high.y), ends[0].extend(high.y)];
        builder.polygon(&glass, Face::All, &[a, b, c, d]);
        builder.polygon(&glass, Face::All, &[d, c, b, a]);
    }
}

/// A mullion, a transom or part of a frame, which fills a rectangle of the elevation.
fn bar(builder: &mut MeshBuilder, geometry: &WallGeometry, low: DVec2, high: DVec2, depth: f64) {
    let footprint = geometry.line.band(Metres(low.x), Metres(high.x), Metres(depth / 2.0));
    builder.prism(Stock::DarkMetal.into(), &footprint, low.y, high.y);
}
