//! Spheres, cylinders and the other ready-made shapes, as free faces.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Finish, FreeFace, FreeFaces, Shape};
use hoistway_sim::units::FOOT;

use super::done::{CommandResult, Done, MAPPED};
use super::{objects, targets};
use crate::legacy::fault::{Fault, Result, quoted, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::polygon::{NOISE, normal};

/// Finer than this adds nothing to see, and much to store.
const MOST_SEGMENTS: usize = 48;

/// Rings of points, each anticlockwise from above and the lowest first, joined by faces.
type Rings = Vec<Vec<DVec3>>;

fn segments(count: f64) -> usize {
    (count as usize).clamp(3, MOST_SEGMENTS)
}

/// Spins a profile of radii and heights about the vertical.
fn spun(profile: impl IntoIterator<Item = DVec2>, around: usize) -> Rings {
    let point =
        |at: DVec2, step: usize| (DVec2::from_angle(TAU * step as f64 / around as f64) * at.x).extend(at.y);
    profile.into_iter().map(|at| (0..around).map(|step| point(at, step)).collect()).collect()
}

fn arc(centre: DVec2, radius: f64, from: f64, to: f64, steps: usize) -> impl Iterator<Item = DVec2> {
    (0..=steps)
        .map(move |step| centre + DVec2::from_angle(from + (to - from) * step as f64 / steps as f64) * radius)
}

fn sphere(radius: f64, rings: usize, around: usize) -> Rings {
    spun(arc(DVec2::ZERO, radius, -FRAC_PI_2, FRAC_PI_2, rings), around)
}

fn capsule(radius: f64, straight: f64, rings: usize, around: usize) -> Rings {
    let end = DVec2::Y * straight.max(0.0) / 2.0;
    spun(arc(-end, radius, -FRAC_PI_2, 0.0, rings).chain(arc(end, radius, 0.0, FRAC_PI_2, rings)), around)
}

fn torus(radius: f64, tube: f64, around: usize, section: usize) -> Rings {
    spun(arc(DVec2::X * radius, tube, -PI, PI, section), around)
}

/// Stands an outline on 0. Its top is scaled by `taper`; `drawn` is for its base, sides and top.
fn extruded(outline: &[DVec2], height: f64, taper: f64, drawn: [bool; 3]) -> Vec<Rings> {
    let ring = |scale: f64, height: f64| {
        outline.iter().map(|corner| (corner * scale).extend(height)).collect::<Vec<_>>()
    };
    let rings = [ring(0.0, 0.0), ring(1.0, 0.0), ring(taper, height), ring(0.0, height)];
    rings.windows(2).zip(drawn).filter(|(_, is_drawn)| *is_drawn).map(|(band, _)| band.to_vec()).collect()
}

fn circle(radius: f64, around: usize) -> Vec<DVec2> {
    arc(DVec2::ZERO, radius, 0.0, TAU, around).take(around).collect()
}

fn oblong(size: DVec2) -> [DVec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| DVec2::from(corner) * size)
}

fn icosahedron(radius: f64) -> Rings {
    let (height, twist) = (radius / 5_f64.sqrt(), DVec2::from_angle(TAU / 10.0));
    let mut rings = spun(
        [(0.0, -radius), (2.0 * height, -height), (2.0 * height, height), (0.0, radius)].map(DVec2::from),
        5,
    );
    rings[2].iter_mut().for_each(|point| *point = twist.rotate(point.truncate()).extend(point.z));
    rings
}

fn faces(surfaces: &[Rings], centre: DVec3, finish: Finish, repeats: DVec2, inward: bool) -> Shape {
    let mut faces = Vec::new();
    for rings in surfaces {
        let (bands, around) = (rings.len() - 1, rings[0].len());
        for (band, step) in (0..bands).flat_map(|band| (0..around).map(move |step| (band, step))) {
            let corner = |(up, on): (usize, usize)| {
                let share =
                    DVec2::new((step + on) as f64 / around as f64, 1.0 - (band + up) as f64 / bands as f64);
                (centre + rings[band + up][(step + on) % around], (share * repeats).as_vec2())
            };
            let quad = [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner);
            let [a, b, c, d] = quad.map(|(point, _)| point);
            let is_flat = normal(&[a, b, c, d]).normalize_or_zero().dot(b - a).abs() < NOISE;
            let pieces = if is_flat {
                vec![quad.to_vec()]
            } else {
                vec![vec![quad[0], quad[1], quad[3]], quad[1..].to_vec()]
            };
            for mut piece in pieces {
                piece.dedup_by(|next, kept| next.0.distance(kept.0) < NOISE);
                if inward {
                    piece.reverse();
                }
                let (corners, texture): (Vec<_>, _) = piece.into_iter().unzip();
                if normal(&corners).length() > NOISE * NOISE {
                    let mut face = FreeFace::new(corners, finish);
                    face.texture = texture;
                    faces.push(face);
                }
            }
        }
    }
    Shape::Faces(FreeFaces::new(faces))
}

/// Reads a shape's sizes. Gives its surfaces, and how far their origin is below the point given.
fn read_shape(name: &str, arguments: &Arguments, slots: [bool; 6]) -> Result<(Vec<Rings>, f64)> {
    let (size, count) = (|| arguments.length(), || arguments.number().map(segments));
    let drawn = [slots[5], slots[2] || slots[3], slots[4]];
    let whole = |rings: Rings| (vec![rings], 0.0);
    Ok(match name {
        "AddSphere" => whole(sphere(size()?, count()?, count()?)),
        "AddGeosphere" => {
            let (radius, fineness) = (size()?, 2_f64.powf(arguments.number()?.clamp(0.0, 8.0)));
            whole(if fineness < 2.0 {
                icosahedron(radius)
            } else {
                sphere(radius, segments(3.0 * fineness), segments(5.0 * fineness))
            })
        }
        "AddIcosahedron" => whole(icosahedron(size()?)),
        "AddOctahedron" => whole(sphere(size()? / 2.0, 2, 4)),
        // The original's dome is the lower half.
        "AddDome" => whole(spun(arc(DVec2::ZERO, size()?, -FRAC_PI_2, 0.0, count()? / 2), count()?)),
        "AddTorus" => whole(torus(size()?, size()?, count()?, count()?)),
        "AddCapsule" => {
            let (radius, height) = (size()?, size()?);
            whole(capsule(radius, height - 2.0 * radius, count()? / 2, count()?))
        }
        "AddCylinder" | "AddCone" => {
            let (radius, height) = (size()?, size()?);
            (
                extruded(&circle(radius, count()?), height, f64::from(name == "AddCylinder"), drawn),
                height / 2.0,
            )
        }
        "AddBox" => {
            let size = arguments.point()?;
            (
                extruded(
                    &oblong(size.truncate()),
                    size.z,
                    1.0,
                    [slots[5], slots[..4].contains(&true), slots[4]],
                ),
                size.z / 2.0,
            )
        }
        "AddCircle" => (extruded(&circle(size()?, count()?), 0.0, 1.0, [false, false, true]), 0.0),
        "AddPlane" => {
            let outline = oblong(arguments.lengths()?);
            arguments.skip(2);
            (extruded(&outline, 0.0, 1.0, [false, false, true]), 0.0)
        }
        "AddPyramid" => (
            extruded(
                &oblong(arguments.lengths()?),
                size()?,
                0.0,
                [slots[5], slots[..4].contains(&true), false],
            ),
            0.0,
        ),
        "AddPrism" => {
            let [first, second, third, fourth] = oblong(arguments.lengths()?);
            (extruded(&[first, second, third.midpoint(fourth)], size()?, 1.0, drawn), 0.0)
        }
        _ => {
            let edge = size()?;
            (extruded(&circle(edge / 3_f64.sqrt(), 3), edge * (2.0_f64 / 3.0).sqrt(), 0.0, drawn), 0.0)
        }
    })
}

pub(super) fn shape(world: &mut World, call: Call) -> CommandResult {
    let count = match call.name {
        "AddTetrahedron" | "AddOctahedron" | "AddIcosahedron" => 10,
        "AddCircle" | "AddGeosphere" => 11,
        "AddCapsule" | "AddPlane" | "AddTorus" => 13,
        _ => 12,
    };
    let arguments = call.arguments()?.of(&[count])?;
    let (mesh, name) = (targets::mesh(world, call.section, arguments.text())?, arguments.text());
    require(targets::wall(world, mesh, name)?.is_some(), || format!("there is no wall {}", quoted(name)))?;
    let finish = Finish::Material(world.texture(arguments.text()).id);
    let origin = if let Mesh::Level(_) = mesh { world.origin_on_floor(mesh) } else { world.origin(mesh) };
    let centre = origin + arguments.point()?;
    let (surfaces, drop) = read_shape(call.name, &arguments, world.draw_state.slots)?;
    let shape = faces(&surfaces, centre - DVec3::Z * drop, finish, arguments.pair()?, arguments.flag());
    world.add(mesh, name, Some(shape), Vec::new())?;
    if call.name == "AddGeosphere" {
        Ok(Done::Approximated("it is divided as a plain sphere is"))
    } else {
        MAPPED
    }
}

pub(super) fn primitive(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.at_least(7)?;
    let (parent, name) = (targets::parent(world, arguments.text())?, arguments.text());
    let kind = arguments.text().to_ascii_lowercase();
    let numbers = (0..10)
        .map(|_| if arguments.is_number(0) { arguments.number() } else { Ok(f64::from(arguments.flag())) });
    let given = numbers.collect::<Result<Vec<_>>>()?;
    let (size, count) = (|index: usize| given[index] * FOOT, |index: usize| segments(given[index]));
    let ends = |index: usize| [given[index] != 0.0, true, given[index] != 0.0];
    // Each gives its surfaces, how far they are lowered, and where its repeats are among the numbers.
    let (surfaces, drop, repeats) = match kind.as_str() {
        "plane" => (extruded(&oblong(DVec2::new(size(0), size(1))), 0.0, 1.0, [false, false, true]), 0.0, 4),
        "sphere" => (vec![sphere(size(0), count(3), count(4))], 0.0, 1),
        "icosphere" => (vec![sphere(size(0), 12, 20)], 0.0, 1),
        "cylinder" => (extruded(&circle(size(0), count(4)), size(1), 1.0, ends(6)), 0.0, 2),
        "prism" => (extruded(&circle(size(0), count(2)), size(1), 1.0, ends(4)), 0.0, 8),
        "cone" => (extruded(&circle(size(0), count(4)), size(1), 0.0, [true; 3]), 0.0, 2),
        "torus" | "torusknot" => (vec![torus(size(0), size(1), 16, 16)], 0.0, 2),
        "capsule" => (vec![capsule(size(0), size(1), count(2), count(5))], 0.0, 3),
        "tube" | "spring" => {
            let (inner, outer) =
                if kind == "tube" { (size(0), size(1)) } else { (size(1) - size(0), size(1) + size(0)) };
            let profile = [(inner, 0.0), (outer, 0.0), (outer, size(2)), (inner, size(2)), (inner, 0.0)];
            (vec![spun(profile.map(DVec2::from), 24)], 0.0, if kind == "tube" { 3 } else { 4 })
        }
        "box" | "roundedbox" => {
            let surfaces = extruded(&oblong(DVec2::new(size(0), size(2))), size(1), 1.0, [true; 3]);
            (surfaces, size(1) / 2.0, if kind == "box" { 3 } else { 4 })
        }
        _ => return Err(Fault::new(format!("{} is not a kind of primitive", quoted(&kind))).in_argument(2)),
    };
    let origin =
        if let Mesh::Level(_) = parent { world.origin_on_floor(parent) } else { world.origin(parent) };
    let mesh = Mesh::Object(objects::add(world, parent, name, origin)?);
    let repeats = DVec2::from_slice(&given[repeats..]).map(|count| if count == 0.0 { 1.0 } else { count });
    let finish = Finish::Material(world.texture("Default").id);
    world.add(mesh, name, Some(faces(&surfaces, DVec3::NEG_Z * drop, finish, repeats, false)), Vec::new())?;
    match kind.as_str() {
        "torusknot" | "spring" | "roundedbox" | "icosphere" => {
            Ok(Done::Approximated("a simpler solid stands in"))
        }
        _ => MAPPED,
    }
}
