//! Meshes one solid, and outlines it in plan.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::solids::{Form, Solid};
use crate::building::{Face, Frame, rectangle};
use crate::geometry::builder::MeshBuilder;

/// The most that a cushion's edges are rounded by, in metres.
const SOFTNESS: f64 = 0.05;

/// Positions from the middle of a solid, with their normals, anticlockwise about its axis.
type Ring = Vec<(DVec3, DVec3)>;

pub(super) fn outline(solid: &Solid) -> Vec<DVec2> {
    let (middle, half) = (solid.low.midpoint(solid.high).xy(), (solid.high - solid.low).xy() / 2.0);
    match solid.form {
        Form::Block(_) | Form::Wheel | Form::Dial => rectangle(middle - half, middle + half),
        Form::Cushion => {
            let rings = cushion((solid.high - solid.low) / 2.0);
            rings[1].iter().map(|(at, _)| middle + at.xy()).collect()
        }
        Form::Round(_) | Form::Ball => circle(half.max_element()).map(|way| middle + way * half).collect(),
    }
}

pub(super) fn mesh(builder: &mut MeshBuilder, solid: &Solid, frame: Frame) {
    let (middle, half) = (solid.low.midpoint(solid.high), (solid.high - solid.low) / 2.0);
    let place = |at: DVec3| frame.to_world((middle + at).xy()).extend(middle.z + at.z);
    let lying = |rings: Vec<Ring>, turn: fn(DVec3) -> DVec3| -> Vec<Ring> {
        rings
            .into_iter()
            .map(|ring| ring.into_iter().map(|(at, way)| (turn(at), turn(way))).collect())
            .collect()
    };
    let rings = match solid.form {
        Form::Block(top) => {
            let ring = |half: DVec2, z| -> Vec<_> {
                rectangle(-half, half).into_iter().map(|at| place(at.extend(z))).collect()
            };
            return builder.solid(solid.finish, &ring(half.xy(), -half.z), &ring(half.xy() * top, half.z));
        }
        Form::Cushion => cushion(half),
        Form::Round(shares) => cone(half, shares),
        Form::Wheel => lying(cone(half.yzx(), [1.0, 1.0]), DVec3::zxy),
        Form::Dial => lying(cone(half.zxy(), [1.0, 1.0]), DVec3::yzx),
        Form::Ball => ball(half),
    };
    for pair in rings.windows(2) {
        let (lower, upper) = (&pair[0], &pair[1]);
        for (this, next) in (0..lower.len()).map(|corner| (corner, (corner + 1) % lower.len())) {
            let mut corners = vec![lower[this], lower[next], upper[next], upper[this]];
            corners.dedup_by(|one, other| one.0.abs_diff_eq(other.0, 1e-9));
            corners
                .iter_mut()
                .for_each(|(at, way)| (*at, *way) = (place(*at), frame.turn(way.xy()).extend(way.z)));
            builder.smooth_polygon(solid.finish, &corners);
        }
    }
    let underside = rings[0].iter().rev().collect::<Vec<_>>();
    for end in [underside, rings[rings.len() - 1].iter().collect()] {
        let mut corners: Vec<_> = end.into_iter().map(|(at, _)| place(*at)).collect();
        corners.dedup_by(|one, other| one.abs_diff_eq(*other, 1e-9));
        builder.textured(solid.finish, Face::All, &corners, &corners, &[]);
    }
}

/// Directions round a circle: more of them for a larger one.
fn circle(radius: f64) -> impl Iterator<Item = DVec2> {
    let count = [(0.04, 4), (0.15, 8), (0.3, 12), (1.0, 16)]
        .iter()
        .find(|(most, _)| radius < *most)
        .map_or(24, |it| it.1);
    (0..count).map(move |step| DVec2::from_angle(TAU * f64::from(step) / f64::from(count)))
}

fn cone(half: DVec3, [base, top]: [f64; 2]) -> Vec<Ring> {
    let vertex = |way: DVec2, share: f64, z: f64| {
        ((way * share).extend(z) * half, (way.extend((base - top) / 2.0) / half).normalize())
    };
    let ring = |(share, z)| circle(half.xy().max_element()).map(|way| vertex(way, share, z)).collect();
    [(base, -1.0), (top, 1.0)].map(ring).into()
}

fn ball(half: DVec3) -> Vec<Ring> {
    let bands: u8 = if half.max_element() < 0.3 { 4 } else { 6 };
    let ring = |step: u8| {
        let (z, share) = (PI * (f64::from(step) / f64::from(bands) - 0.5)).sin_cos();
        // Foliage is most of the balls, and needs few sides however large it is.
        let points = circle(half.xy().max_element().min(0.2)).map(|way| (way * share).extend(z));
        points.map(|at| (at * half, (at / half).normalize())).collect()
    };
    (0..=bands).map(ring).collect()
}

/// A block with its edges cut off. Each vertex has the normal of its flat face, so the cuts shade as curves.
fn cushion(half: DVec3) -> Vec<Ring> {
    let soft = SOFTNESS.min(half.min_element() * 0.8);
    let ring = |(z, is_end): (f64, bool)| {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| {
            let mut sides = [DVec3::X * x, DVec3::Y * y];
            if x != y {
                sides.reverse();
            }
            let ways = if is_end { [DVec3::Z * z; 2] } else { sides };
            ways.map(|way| (DVec3::new(x, y, z) * (half - soft) + way * soft, way))
        });
        corners.concat()
    };
    [(-1.0, true), (-1.0, false), (1.0, false), (1.0, true)].map(ring).into()
}
