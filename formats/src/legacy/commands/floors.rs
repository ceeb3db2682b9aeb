//! A floor's own settings, walls, slabs and cuts.

use glam::{DVec2, DVec3};

use super::done::{CommandResult, MAPPED, set};
use super::geometry::{box_in, place_slab, place_wall, read_cut, read_slab, read_wall, slab_in, wall_in};
use super::keeping;
use crate::legacy::fault::Fault;
use crate::legacy::script::arguments::{Call, require_feet};
use crate::legacy::script::math::calc;
use crate::legacy::world::drawing::FaceTexture;
use crate::legacy::world::parts::{Cut, Mesh};
use crate::legacy::world::polygon::Bounds;
use crate::legacy::world::{ScriptFloor, World};

/// The number of the floor whose section this is.
pub(super) fn current(world: &World) -> i32 {
    world.floor().unwrap_or_default()
}

fn storey(world: &mut World) -> &mut ScriptFloor {
    world.floors.entry(current(world)).or_default()
}

/// The mesh that a floor's inside or outside is drawn in, and the origin of its commands.
pub(super) fn inside_or_outside(world: &World, is_external: bool) -> (Mesh, DVec3) {
    let floor = current(world);
    match is_external {
        true => (Mesh::External, DVec3::Z * world.altitude(floor)),
        false => (Mesh::Level(floor), DVec3::Z * world.base(floor)),
    }
}

pub(super) fn text(world: &mut World, call: Call) -> CommandResult {
    let written = call.value()?;
    let value = if matches!(call.name, "Type" | "Description") { written.into() } else { calc(written)? }
        .into_owned();
    world.store(value.len())?;
    let storey = storey(world);
    match call.name {
        "ID" => return set(&mut storey.id, value),
        "Name" => return set(&mut storey.name, value),
        "Type" => return set(&mut storey.kind, value),
        "NumberID" => storey.number_id = value,
        _ => storey.description = value,
    }
    keeping::keep(world, call)
}

/// Once both heights are given, a floor that is still at 0 stacks on its neighbour.
pub(super) fn height(world: &mut World, call: Call) -> CommandResult {
    let (floor, value, is_interfloor) = (current(world), call.number()?, call.name != "Height");
    require_feet(value)?;
    let this = storey(world);
    *(if is_interfloor { &mut this.interfloor } else { &mut this.height }) = value;
    let (altitude, full_height) = (this.altitude, this.height + this.interfloor);
    world.heights_given[usize::from(is_interfloor)] = true;
    if world.heights_given != [true; 2] {
        return MAPPED;
    }
    world.heights_given = [false; 2];
    let neighbour = if floor >= 0 { floor - 1 } else { floor + 1 };
    let stacked = match (world.floors.get(&neighbour), floor) {
        _ if altitude != 0.0 => altitude,
        (Some(below), 0..) => below.altitude + below.height + below.interfloor,
        (Some(above), _) => above.altitude - full_height,
        (None, 0) => 0.0,
        (None, -1) => -full_height,
        (None, _) => {
            let fault =
                Fault::new(format!("floor {floor} cannot be placed, as there is no floor {neighbour} yet"));
            return Err(fault.with_hint("define floors upwards from 0, and basements downwards from -1"));
        }
    };
    set(&mut storey(world).altitude, require_feet(stacked)?)
}

pub(super) fn altitude(world: &mut World, call: Call) -> CommandResult {
    set(&mut storey(world).altitude, require_feet(call.number()?)?)
}

pub(super) fn wall(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[14])?;
    let wall = read_wall(&arguments)?;
    let (mesh, origin) = inside_or_outside(world, arguments.flag());
    place_wall(world, mesh, origin, wall)
}

pub(super) fn slab(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[14, 12])?;
    let slab = read_slab(world, &arguments)?;
    let (mesh, origin) = inside_or_outside(world, arguments.flag());
    place_slab(world, mesh, origin, slab)
}

pub(super) fn interfloor_wall(world: &mut World, call: Call) -> CommandResult {
    wall_in(world, Mesh::Interfloor(current(world)), &call.arguments()?.of(&[13])?)
}

pub(super) fn interfloor_slab(world: &mut World, call: Call) -> CommandResult {
    slab_in(world, Mesh::Interfloor(current(world)), &call.arguments()?.of(&[13, 11])?)
}

pub(super) fn column(world: &mut World, call: Call) -> CommandResult {
    box_in(world, Mesh::Columns(current(world)), call, &call.arguments()?.of(&[14])?)
}

pub(super) fn cut(world: &mut World, call: Call) -> CommandResult {
    let (floor, cut) = (current(world), read_cut(&call.arguments()?.of(&[8])?, DVec3::ZERO)?);
    if call.name == "CutAll" { world.cut_all(floor, &cut) } else { world.cut_floor(floor, &cut) }.and(MAPPED)
}

pub(super) fn filler_walls(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[11, 10])?;
    let (texture, thickness, centre) = (arguments.text(), arguments.length()?, arguments.lengths()?);
    let (size, sill, axis) = (arguments.lengths()?, arguments.length()?, usize::from(!arguments.flag()));
    let face_texture = FaceTexture::new("Reveal", texture, arguments.pair()?);
    let (mesh, origin) = inside_or_outside(world, arguments.flag());
    let (along, through) = (DVec2::AXES[axis], DVec2::AXES[1 - axis] * thickness);
    let foot = (centre + through * world.draw_state.wall_shift).extend(origin.z + sill);
    let opening = Bounds::standing(foot, (along * size.x + through).extend(size.y));
    let on_floor = opening.moved(DVec3::NEG_Z * if mesh == Mesh::External { origin.z } else { 0.0 });
    world.cut_all(current(world), &Cut::new(on_floor, true, false))?;
    world.draw_reveal(mesh, face_texture, [opening.low, opening.high], axis).and(MAPPED)
}
