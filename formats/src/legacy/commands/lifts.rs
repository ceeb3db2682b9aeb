//! A lift's drive, its place in a shaft, and its gear.

use glam::{DVec2, DVec3};
use hoistway_sim::building::WellKind;
use hoistway_sim::units::FOOT;

use super::done::{MAPPED, Ran, set};
use super::{cars, keeping};
use crate::legacy::fault::require;
use crate::legacy::script::arguments::Call;
use crate::legacy::script::math::calc;
use crate::legacy::world::World;
use crate::legacy::world::drawing::{BoxFaces, Brush};
use crate::legacy::world::lifts::{Lift, Site};
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::polygon::Bounds;

fn lift(world: &mut World) -> &mut Lift {
    let index = world.current_deck().lift;
    &mut world.lifts[index]
}

pub(super) fn text(world: &mut World, call: Call) -> Ran {
    let (lift, value) = (lift(world), call.value()?);
    match call.name {
        "Name" => return set(&mut lift.name, value.to_owned()),
        "Type" => return set(&mut lift.kind, value.to_owned()),
        _ => lift.id = calc(value)?.into_owned(),
    }
    keeping::keep(world, call)
}

pub(super) fn number(world: &mut World, call: Call) -> Ran {
    let (lift, value) = (lift(world), call.number()?);
    if call.name.contains("Speed") || call.name.contains("cel") {
        require(value > 0.0 || lift.site.is_none(), || format!("{} must be above 0", call.name))?;
    }
    match call.name {
        "Speed" => (lift.up_speed, lift.down_speed) = (value, value),
        "UpSpeed" => lift.up_speed = value,
        "DownSpeed" => lift.down_speed = value,
        "Acceleration" => lift.acceleration = value,
        "Deceleration" => lift.deceleration = value,
        "AccelJerk" => lift.acceleration_jerk = Some(value),
        "DecelJerk" => lift.deceleration_jerk = Some(value),
        "AssignedShaft" => lift.shaft_number = value as i32,
        "DepartureDelay" => lift.departure_delay = value.clamp(0.0, 3600.0),
        _ => lift.recall = Some(value as i32),
    }
    MAPPED
}

pub(super) fn automatic_doors(world: &mut World, call: Call) -> Ran {
    set(&mut lift(world).has_manual_doors, !call.flag()?)
}

pub(super) fn parking(world: &mut World, call: Call) -> Ran {
    let values = call.values(2)?;
    let (floor, delay) = (values.whole()?, values.number()?);
    set(&mut lift(world).parking, (delay > 0.0).then_some(floor))
}

pub(super) fn motor(world: &mut World, call: Call) -> Ran {
    let position = call.values(3)?.point()?;
    lift(world).motor_height = (position != DVec3::ZERO).then_some(position.z);
    keeping::keep(world, call)
}

pub(super) fn create(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[4, 3])?;
    let is_relative = arguments.count() == 4 && arguments.flag();
    let (position, start) = (arguments.lengths()?, arguments.whole()?);
    let this = lift(world);
    require(this.site.is_none(), || "this elevator has been created already".into())?;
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
    lift(world).site = Some(Site { well, origin, source: world.source });
    cars::start_at(world, world.current_deck(), start).inspect_err(|_| lift(world).site = None)
}

pub(super) fn counterweight(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[8])?;
    let index = world.current_deck().lift;
    world.lift_origin(index)?;
    let (frame, weights) = (arguments.text(), arguments.text());
    let (centre, size, raise) = (arguments.lengths()?, arguments.point()?, arguments.length()?);
    let (mesh, brush) =
        (Mesh::Counterweight(index), |name, texture| Brush::new(name, texture, DVec2::ONE).fitted());
    let sleeve = BoxFaces { top: false, bottom: false, ..BoxFaces::ALL };
    world.draw_box(
        mesh,
        brush("Counterweight frame", frame),
        Bounds::standing(centre.extend(0.0), size),
        sleeve,
    )?;
    let inner = Bounds::standing(centre.extend(raise), (size.truncate() - 0.02 * FOOT).extend(size.z / 2.0));
    world.draw_box(mesh, brush("Counterweight", weights), inner, BoxFaces::OUTER)?;
    keeping::keep(world, call).and(MAPPED)
}

/// A pair of T sections, each of three boxes, from the shaft's foot to the motor.
pub(super) fn rails(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[7])?;
    let deck = world.current_deck();
    let (main, edge, centre) =
        (arguments.text(), arguments.text(), world.lift_origin(deck.lift)? + arguments.lengths()?);
    let (axis, half_span, width) = (usize::from(arguments.flag()), arguments.length()?, arguments.length()?);
    let lift = &world.lifts[deck.lift];
    let shaft = lift.site.map_or(0, |site| site.well);
    let (bottom, top) = (world.wells[shaft].bottom, world.wells[shaft].top);
    let height = lift.motor_height.unwrap_or(world.altitude(top) + world.base(top)) - world.altitude(bottom);
    let (first, outward, across) = (world.parts.len(), DVec2::AXES[axis], DVec2::AXES[1 - axis]);
    for side in [-1.0, 1.0] {
        for (texture, out, deep, wide) in
            [(edge, -0.25, 0.5, 0.125), (main, 0.25, 0.5, 0.125), (main, 0.5, 0.125, 1.0)]
        {
            let foot = (centre + outward * side * (half_span + out * width)).extend(0.0);
            let bounds = Bounds::standing(foot, ((outward * deep + across * wide) * width).extend(height));
            world.draw_box(
                Mesh::Well(shaft, bottom),
                Brush::new("Rail", texture, DVec2::ONE),
                bounds,
                BoxFaces::ALL,
            )?;
        }
    }
    world.give_to_landing(first, deck);
    MAPPED
}
