//! An elevator's drive, its place in a shaft, and its gear.

use glam::{DVec2, DVec3};
use hoistway_sim::building::WellKind;
use hoistway_sim::units::{FOOT, Seconds};

use super::done::{CommandResult, MAPPED, set};
use super::{cars, keeping};
use crate::legacy::fault::require;
use crate::legacy::script::arguments::Call;
use crate::legacy::script::math::calc;
use crate::legacy::world::World;
use crate::legacy::world::drawing::{BoxFaces, FaceTexture};
use crate::legacy::world::elevators::{ElevatorPosition, ScriptElevator};
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::polygon::Bounds;

fn elevator(world: &mut World) -> &mut ScriptElevator {
    let index = world.current_deck().elevator;
    &mut world.elevators[index]
}

pub(super) fn text(world: &mut World, call: Call) -> CommandResult {
    let (elevator, value) = (elevator(world), call.value()?);
    match call.name {
        "Name" => return set(&mut elevator.name, value.to_owned()),
        "Type" => return set(&mut elevator.kind, value.to_owned()),
        _ => elevator.id = calc(value)?.into_owned(),
    }
    keeping::keep(world, call)
}

pub(super) fn number(world: &mut World, call: Call) -> CommandResult {
    let (elevator, value) = (elevator(world), call.number()?);
    if call.name.contains("Speed") || call.name.contains("cel") {
        require(value > 0.0 || elevator.position.is_none(), || format!("{} must be above 0", call.name))?;
    }
    match call.name {
        "Speed" => (elevator.up_speed, elevator.down_speed) = (value, value),
        "UpSpeed" => elevator.up_speed = value,
        "DownSpeed" => elevator.down_speed = value,
        "Acceleration" => elevator.acceleration = value,
        "Deceleration" => elevator.deceleration = value,
        "AccelJerk" => elevator.acceleration_jerk = Some(value),
        "DecelJerk" => elevator.deceleration_jerk = Some(value),
        "AssignedShaft" => elevator.shaft_number = value as i32,
        "DepartureDelay" => elevator.departure_delay = value.clamp(0.0, 3600.0),
        _ => elevator.recall = Some(value as i32),
    }
    MAPPED
}

pub(super) fn automatic_doors(world: &mut World, call: Call) -> CommandResult {
    set(&mut elevator(world).has_manual_doors, !call.flag()?)
}

pub(super) fn parking(world: &mut World, call: Call) -> CommandResult {
    let values = call.values(2)?;
    let (floor, delay) = (values.whole()?, values.number()?);
    set(&mut elevator(world).parking, (delay > 0.0).then_some((floor, Seconds(delay))))
}

pub(super) fn motor(world: &mut World, call: Call) -> CommandResult {
    let position = call.values(3)?.point()?;
    elevator(world).motor_height = (position != DVec3::ZERO).then_some(position.z);
    keeping::keep(world, call)
}

pub(super) fn create(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[4, 3])?;
    let is_relative = arguments.count() == 4 && arguments.flag();
    let (position, start) = (arguments.lengths()?, arguments.whole()?);
    let this = elevator(world);
    require(this.position.is_none(), || "this elevator has been created already".into())?;
    let drive = [
        ("Speed", this.up_speed.min(this.down_speed)),
        ("Acceleration", this.acceleration),
        ("Deceleration", this.deceleration),
        ("AccelJerk", this.acceleration_jerk.unwrap_or(1.0)),
        ("DecelJerk", this.deceleration_jerk.unwrap_or(1.0)),
        ("AssignedShaft", f64::from(this.shaft_number)),
    ];
    for (name, value) in drive {
        require(value > 0.0, || format!("the elevator's {name} must first be set above 0"))?;
    }
    let number = this.shaft_number;
    let well = world.well_index(WellKind::Shaft, number)?;
    let origin = position + if is_relative { world.wells[well].centre } else { DVec2::ZERO };
    elevator(world).position = Some(ElevatorPosition { well, origin, source: world.source });
    cars::start_at(world, world.current_deck(), start).inspect_err(|_| elevator(world).position = None)
}

pub(super) fn counterweight(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[8])?;
    let index = world.current_deck().elevator;
    world.elevator_origin(index)?;
    let (frame, weights) = (arguments.text(), arguments.text());
    let (centre, size, raise) = (arguments.lengths()?, arguments.point()?, arguments.length()?);
    let (mesh, face_texture) =
        (Mesh::Counterweight(index), |name, texture| FaceTexture::new(name, texture, DVec2::ONE).fitted());
    let sleeve = BoxFaces { top: false, bottom: false, ..BoxFaces::ALL };
    world.draw_box(
        mesh,
        face_texture("Counterweight frame", frame),
        Bounds::standing(centre.extend(0.0), size),
        sleeve,
    )?;
    let inner = Bounds::standing(centre.extend(raise), (size.truncate() - 0.02 * FOOT).extend(size.z / 2.0));
    world.draw_box(mesh, face_texture("Counterweight", weights), inner, BoxFaces::OUTER)?;
    keeping::keep(world, call).and(MAPPED)
}

/// A pair of T sections, each of three boxes, from the shaft's foot to the motor.
pub(super) fn rails(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[7])?;
    let deck = world.current_deck();
    let (main, edge, centre) =
        (arguments.text(), arguments.text(), world.elevator_origin(deck.elevator)? + arguments.lengths()?);
    let (axis, half_span, width) = (usize::from(arguments.flag()), arguments.length()?, arguments.length()?);
    let elevator = &world.elevators[deck.elevator];
    let shaft = elevator.position.map_or(0, |position| position.well);
    let (bottom, top) = (world.wells[shaft].bottom, world.wells[shaft].top);
    let height =
        elevator.motor_height.unwrap_or(world.altitude(top) + world.base(top)) - world.altitude(bottom);
    let (first, outward, across) = (world.parts.len(), DVec2::AXES[axis], DVec2::AXES[1 - axis]);
    for side in [-1.0, 1.0] {
        for (texture, out, deep, wide) in
            [(edge, -0.25, 0.5, 0.125), (main, 0.25, 0.5, 0.125), (main, 0.5, 0.125, 1.0)]
        {
            let foot = (centre + outward * side * (half_span + out * width)).extend(0.0);
            let bounds = Bounds::standing(foot, ((outward * deep + across * wide) * width).extend(height));
            world.draw_box(
                Mesh::Well(shaft, bottom),
                FaceTexture::new("Rail", texture, DVec2::ONE),
                bounds,
                BoxFaces::ALL,
            )?;
        }
    }
    world.give_to_landing(first, deck);
    MAPPED
}
