//! Walls, slabs, boxes, polygons and cuts in any mesh.

use glam::{DVec2, DVec3};
use hoistway_sim::units::FOOT;

use super::done::{CommandResult, Done, MAPPED};
use super::targets;
use crate::legacy::fault::{Result, quoted, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::draw_state::BOTH_SIDES;
use crate::legacy::world::drawing::{BoxFaces, FaceTexture, SlabArea, WallLine};
use crate::legacy::world::parts::{Cut, Mesh};
use crate::legacy::world::polygon::{Bounds, split};

/// Reads a wall's 13 arguments.
pub(super) fn read_wall<'a>(arguments: &'a Arguments) -> Result<(FaceTexture<'a>, WallLine)> {
    let (name, texture, thickness) = (arguments.text(), arguments.text(), arguments.length()?);
    let [from, to, heights, feet] =
        [arguments.lengths()?, arguments.lengths()?, arguments.lengths()?, arguments.lengths()?];
    let ends = [(from.extend(feet.x), heights.x), (to.extend(feet.y), heights.y)];
    Ok((FaceTexture::new(name, texture, arguments.pair()?), WallLine { ends, thickness }))
}

/// Reads a slab's 13 arguments, or the 11 of the old form.
pub(super) fn read_slab<'a>(world: &World, arguments: &'a Arguments) -> Result<(FaceTexture<'a>, SlabArea)> {
    let is_old = arguments.remaining() < 13;
    let (name, texture, thickness) = (arguments.text(), arguments.text(), arguments.length()?);
    let [from, to, heights] = [arguments.lengths()?, arguments.lengths()?, arguments.lengths()?];
    let (slopes_along_x, rotates_texture) =
        if is_old { (world.draw_state.reverse_axis, false) } else { (arguments.flag(), arguments.flag()) };
    let corners = [from.extend(heights.x), to.extend(heights.y)];
    let area = SlabArea { corners, thickness, slopes_along_x, rotates_texture, is_old };
    Ok((FaceTexture::new(name, texture, arguments.pair()?), area))
}

pub(super) fn place_wall(
    world: &mut World,
    mesh: Mesh,
    origin: DVec3,
    (face_texture, line): (FaceTexture, WallLine),
) -> CommandResult {
    let ends = line.ends.map(|(foot, height)| (origin + foot, height));
    world.draw_wall(mesh, face_texture, WallLine { ends, ..line }).and(MAPPED)
}

pub(super) fn place_slab(
    world: &mut World,
    mesh: Mesh,
    origin: DVec3,
    (face_texture, area): (FaceTexture, SlabArea),
) -> CommandResult {
    world
        .draw_slab(
            mesh,
            face_texture,
            SlabArea { corners: area.corners.map(|corner| origin + corner), ..area },
        )
        .and(MAPPED)
}

/// Draws the wall that the remaining arguments describe, from the mesh's own origin.
pub(super) fn wall_in(world: &mut World, mesh: Mesh, arguments: &Arguments) -> CommandResult {
    place_wall(world, mesh, world.origin(mesh), read_wall(arguments)?)
}

pub(super) fn slab_in(world: &mut World, mesh: Mesh, arguments: &Arguments) -> CommandResult {
    place_slab(world, mesh, world.origin(mesh), read_slab(world, arguments)?)
}

/// Draws the box that the remaining arguments describe. A command ending in 2 gives its middle and size.
pub(super) fn box_in(world: &mut World, mesh: Mesh, call: Call, arguments: &Arguments) -> CommandResult {
    let (name, texture) = (arguments.text(), arguments.text());
    let [first, second, up] = [arguments.lengths()?, arguments.lengths()?, arguments.lengths()?];
    let bounds = match call.name.ends_with('2') {
        true => Bounds::standing(first.extend(up.y), second.extend(up.x)),
        false => {
            Bounds::between(DVec3::new(first.x, second.x, up.y), DVec3::new(first.y, second.y, up.y + up.x))
        }
    };
    let mut face_texture = FaceTexture::new(name, texture, arguments.pair()?);
    let mut faces = BoxFaces::ALL;
    if arguments.remaining() > 0 {
        [faces.inside, faces.outside, faces.top, faces.bottom] = std::array::from_fn(|_| arguments.flag());
    }
    face_texture.may_autosize = arguments.remaining() == 0 || arguments.flag();
    world.draw_box(mesh, face_texture, bounds.moved(world.origin_on_floor(mesh)), faces).and(MAPPED)
}

/// Reads two corners, and whether walls and floors are cut.
pub(super) fn read_cut(arguments: &Arguments, origin: DVec3) -> Result<Cut> {
    let bounds = Bounds::between(arguments.point()?, arguments.point()?).moved(origin);
    Ok(Cut::new(bounds, arguments.flag(), arguments.flag()))
}

pub(super) fn wall(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[14])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    wall_in(world, mesh, &arguments)
}

pub(super) fn slab(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[14, 12])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    slab_in(world, mesh, &arguments)
}

pub(super) fn wall_box(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[15, 11])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    box_in(world, mesh, call, &arguments)
}

pub(super) fn polygon(world: &mut World, call: Call) -> CommandResult {
    let is_level = call.name == "AddCustomFloor";
    let arguments = call.arguments()?.at_least(if is_level { 12 } else { 14 })?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    let (name, texture) = (arguments.text(), arguments.text());
    if call.name == "AddPolygon" {
        require(targets::wall(world, mesh, name)?.is_some(), || {
            format!("there is no wall {}", quoted(name))
        })?;
    }
    let origin = match (call.name, arguments.is_number(0), mesh) {
        ("AddCustomWall", true, Mesh::Level(floor)) => DVec3::NEG_Z * world.altitude(floor),
        ("AddCustomWall", is_number, _) if is_number || !arguments.flag() => world.origin(mesh),
        _ => world.origin_on_floor(mesh),
    };
    let (each, trailing) = if is_level { (2, 3) } else { (3, 2) };
    let coordinates = arguments.remaining() - trailing;
    require(coordinates.is_multiple_of(each), || format!("each corner takes {each} numbers"))?;
    let next =
        |_| if is_level { arguments.lengths().map(|point| point.extend(0.0)) } else { arguments.point() };
    let corners = (0..coordinates / each).map(next).collect::<Result<Vec<_>>>()?;
    let origin = origin + DVec3::Z * if is_level { arguments.length()? } else { 0.0 };
    let corners = corners.into_iter().map(|corner| origin + corner).collect();
    world.draw_polygon(mesh, FaceTexture::new(name, texture, arguments.pair()?), corners).and(MAPPED)
}

/// One slab, with a repeat of the image for each of the original's tiles.
pub(super) fn ground(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[9])?;
    let (name, texture) = (arguments.text(), arguments.text());
    let (from, to, height, tile) =
        (arguments.lengths()?, arguments.lengths()?, arguments.length()?, arguments.lengths()?);
    require(tile.min_element() >= FOOT, || "the ground's tiles must be at least 1 foot".into())?;
    let face_texture = FaceTexture::new(name, texture, (to - from).abs() / tile).fitted();
    let area = SlabArea::flat(from.extend(height), to);
    world.with_slots(BOTH_SIDES, |world| world.draw_slab(Mesh::Landscape, face_texture, area)).and(MAPPED)
}

pub(super) fn cut(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[9])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    world.cut(mesh, &read_cut(&arguments, world.origin(mesh))?)?;
    if call.name == "Cut" {
        MAPPED
    } else {
        Ok(Done::Approximated("slanting faces lose the box's whole projection"))
    }
}

pub(super) fn wall_object(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[2])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    world.add(mesh, arguments.text(), None, Vec::new()).and(MAPPED)
}

pub(super) fn wall_extents(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[3])?;
    let mesh = targets::mesh(world, call.section, arguments.text())?;
    let origin =
        if let Mesh::Level(floor) = mesh { DVec3::NEG_Z * world.altitude(floor) } else { world.origin(mesh) };
    let face = targets::wall(world, mesh, arguments.text())?.and_then(|wall| wall.polygons.first());
    let (height, margin) = (origin.z + arguments.length()?, 0.001 * FOOT);
    let slice = face.map(|face| split(&split(&face.corners, 2, height - margin).1, 2, height + margin).0);
    let found = Some(Bounds::of(slice.iter().flatten())).filter(|bounds| !bounds.is_empty());
    let [low, high] =
        found.map_or([DVec2::ZERO; 2], |at| [at.low, at.high].map(|end| (end - origin).truncate() / FOOT));
    world.extents = [low.x, low.y, high.x, high.y];
    MAPPED
}
