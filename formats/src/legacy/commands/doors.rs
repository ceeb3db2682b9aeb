//! Swing, sliding and revolving doors.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Door, DoorKind, Side, WellKind};
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::done::{CommandResult, Done, MAPPED};
use super::{floors, objects, targets};
use crate::legacy::fault::{Fault, Result};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::drawing::WallLine;
use crate::legacy::world::parts::{Cut, Mesh};
use crate::legacy::world::polygon::{Bounds, long_axis};

/// A door before it has a wall.
struct DoorSpec {
    door: Door,
    /// The middle of its foot.
    foot: DVec3,
    /// The axis that it lies along.
    axis: usize,
    size: DVec2,
}

fn new_door(world: &mut World, name: &str, sounds: [&str; 2], speed: f64) -> Result<Door> {
    let mut door = Door::default();
    world.store(name.len())?;
    door.name = name.to_owned();
    door.kept.extend(world.draw_state.lock.iter().chain(&world.draw_state.access_point).cloned());
    if sounds != ["", ""] {
        door.kept.push(world.kept(format!("Sound = {}, {}", sounds[0], sounds[1]))?);
    }
    if speed > 0.0 {
        door.kept.push(world.kept(format!("Speed = {speed}"))?);
    }
    Ok(door)
}

/// Sets which way it moves, and gives the axis that it lies along. In a script, the way a door
/// faces also says which end is hinged.
fn orient(door: &mut Door, facing: Side, opens: Side) -> usize {
    let axis = usize::from(matches!(facing, Side::Left | Side::Right));
    door.hinged_at_end = match door.kind {
        DoorKind::Sliding => matches!(opens, Side::Right | Side::Rear),
        _ => matches!(facing, Side::Right | Side::Front),
    };
    door.opens_right = opens.outward().dot(DVec2::AXES[axis].perp()) < 0.0;
    axis
}

/// Reads the arguments that all swing doors share, in any of their forms.
fn read_swing(world: &mut World, arguments: &Arguments) -> Result<DoorSpec> {
    let count = arguments.remaining();
    let sounds = [arguments.text_if(count > 10, ""), arguments.text_if(count > 10, "")];
    let is_open = count >= 14 && arguments.flag();
    let (texture, thickness, direction) = (arguments.text(), arguments.length()?, arguments.whole()?);
    let (facing, opens) = match direction {
        1 | 2 => (Side::Left, if direction == 1 { Side::Left } else { Side::Right }),
        3 | 4 => (Side::Right, if direction == 4 { Side::Left } else { Side::Right }),
        5 | 6 => (Side::Front, if direction == 5 { Side::Front } else { Side::Rear }),
        7 | 8 => (Side::Rear, if direction == 8 { Side::Front } else { Side::Rear }),
        _ => {
            return Err(arguments.blame(Fault::new(format!("a door's direction is 1 to 8, not {direction}"))));
        }
    };
    let speed = if count >= 13 { arguments.number()? } else { 0.0 };
    let (centre, size, sill, repeats) =
        (arguments.lengths()?, arguments.lengths()?, arguments.length()?, arguments.pair()?);
    arguments.skip(2);
    let mut door = new_door(world, arguments.text(), sounds, speed)?;
    (door.open, door.thickness, door.finish) =
        (is_open, Metres(thickness.abs()).tidy(), world.texture(texture).fitted(repeats));
    Ok(DoorSpec { axis: orient(&mut door, facing, opens), door, foot: centre.extend(sill), size })
}

impl DoorSpec {
    fn leaf(&self, foot: DVec3) -> WallLine {
        let half = DVec3::AXES[self.axis] * self.size.x / 2.0;
        WallLine::level(foot - half, (foot + half).truncate(), self.size.y, self.door.thickness.0)
    }

    /// Cuts what the original cuts for a door of this mesh, then hangs it.
    fn hang(self, world: &mut World, mesh: Mesh) -> CommandResult {
        let opening = |foot: DVec3, depth: f64| {
            let size = DVec2::AXES[self.axis] * self.size.x + DVec2::AXES[1 - self.axis] * depth * FOOT;
            Bounds::standing(foot, size.extend(self.size.y))
        };
        let mut foot = self.foot + world.origin(mesh);
        let reached = match mesh {
            Mesh::Level(floor) => {
                foot.z += world.base(floor);
                world.cut_all(floor, &Cut::new(opening(foot, 2.0), true, false))?
            }
            Mesh::Well(_, floor) => {
                // A shaft measures from the altitude, so the original cuts its own wall too low.
                let drop = world.base(floor) - world.origin(mesh).z;
                foot.z += drop;
                world.cut_doorway(mesh, opening(foot, 1.0), drop, Some(mesh))?
            }
            _ => Vec::new(),
        };
        world.hang_door(mesh, self.leaf(foot), self.door, &reached).and(MAPPED)
    }
}

pub(super) fn on_floor(world: &mut World, call: Call) -> CommandResult {
    read_swing(world, &call.arguments()?.of(&[17, 14, 13, 12, 10])?)?
        .hang(world, Mesh::Level(floors::current(world)))
}

pub(super) fn external(world: &mut World, call: Call) -> CommandResult {
    let mut spec = read_swing(world, &call.arguments()?.of(&[17, 14])?)?;
    let floor = floors::current(world);
    spec.foot.z -= world.base(floor);
    spec.hang(world, Mesh::Level(floor))
}

pub(super) fn in_well(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(&[18, 17, 15, 14, 13, 11])?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    read_swing(world, &arguments)?.hang(world, mesh)
}

pub(super) fn in_car(world: &mut World, call: Call) -> CommandResult {
    read_swing(world, &call.arguments()?.of(&[14, 13, 12])?)?.hang(world, Mesh::Car(world.current_deck()))
}

pub(super) fn of_parent(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[21])?;
    let (mesh, name) = (targets::parent(world, arguments.text())?, arguments.text());
    let (sounds, is_open) = ([arguments.text(), arguments.text()], arguments.flag());
    let (texture, _edges, thickness) = (arguments.text(), arguments.text(), arguments.length()?);
    let (facing, opens, speeds) = (arguments.side()?, read_way(&arguments), arguments.pair()?);
    let (centre, size, sill) = (arguments.lengths()?, arguments.lengths()?, arguments.length()?);
    let mut door = new_door(world, name, sounds, speeds.x)?;
    door.kind = if call.name == "AddSlidingDoor" { DoorKind::Sliding } else { DoorKind::Swing };
    (door.open, door.thickness) = (is_open, Metres(thickness.abs()).tidy());
    door.finish = world.texture(texture).fitted(arguments.pair()?);
    DoorSpec { axis: orient(&mut door, facing, opens), door, foot: centre.extend(sill), size }
        .hang(world, mesh)
}

/// Reads the way a door opens. One that goes up or down goes to the left here.
fn read_way(arguments: &Arguments) -> Side {
    arguments.side().unwrap_or(Side::Left)
}

pub(super) fn revolving(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[17, 15])?;
    let name = arguments.text_if(arguments.count() == 17, "");
    let motorised = arguments.count() == 17 && arguments.flag();
    let (sound, texture, thickness) = (arguments.text(), arguments.text(), arguments.length()?);
    let (clockwise, wings, speed, turn) =
        (arguments.flag(), arguments.whole()?, arguments.number()?, arguments.number()?);
    let (centre, size, sill) = (arguments.lengths()?, arguments.lengths()?, arguments.length()?);
    let mut door = new_door(world, name, [sound, ""], speed)?;
    (door.kind, door.opens_right, door.thickness) =
        (DoorKind::Revolving, clockwise, Metres(thickness.abs()).tidy());
    door.motorised = motorised;
    door.wings = if (3..=4).contains(&wings) { wings as u8 } else { 2 };
    door.finish = world.texture(texture).fitted(arguments.pair()?);
    let (mesh, origin) = floors::inside_or_outside(world, arguments.flag());
    // Its wings turn, so only the nearer axis of its first position matters.
    let axis = long_axis(Degrees(turn + 1.0).direction() * DVec2::new(1.1, 1.0));
    let spec = DoorSpec { door, foot: origin + centre.extend(sill), axis, size };
    let leaf = WallLine { thickness: 0.0, ..spec.leaf(spec.foot) };
    world.hang_door(mesh, leaf, spec.door, &[]).and(MAPPED)
}

/// A custom door is an object whose leaves are doors of their own.
pub(super) fn custom(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[5])?;
    let parent = targets::parent(world, arguments.text())?;
    let origin = if parent == Mesh::External { DVec3::ZERO } else { world.origin_on_floor(parent) };
    objects::add(world, parent, arguments.text(), origin).and(MAPPED)
}

pub(super) fn custom_leaf(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[21])?;
    let object = targets::next_object(world, &arguments)?;
    let (name, texture, _edges, thickness) =
        (arguments.text(), arguments.text(), arguments.text(), arguments.length()?);
    let (facing, opens, _clockwise, speeds) =
        (arguments.side()?, read_way(&arguments), arguments.flag(), arguments.pair()?);
    let (from, to, up) = (arguments.lengths()?, arguments.lengths()?, arguments.lengths()?);
    let mut door = new_door(world, name, ["", ""], speeds.x)?;
    (door.kind, door.thickness) = (DoorKind::Sliding, Metres(thickness.abs()).tidy());
    door.finish = world.texture(texture).fitted(arguments.pair()?);
    orient(&mut door, facing, opens);
    world.hang_door(
        Mesh::Object(object),
        WallLine::level(from.extend(up.y), to, up.x, thickness),
        door,
        &[],
    )?;
    Ok(Done::Approximated("each leaf becomes a door that slides sideways"))
}

pub(super) fn finish_custom(world: &mut World, call: Call) -> CommandResult {
    targets::next_object(world, &call.arguments()?.of(&[3])?).and(MAPPED)
}

pub(super) fn move_custom(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[5])?;
    let Ok(object) = targets::next_object(world, &arguments) else {
        return super::keeping::keep(world, call);
    };
    world.objects[object].position += arguments.point()?;
    MAPPED
}
