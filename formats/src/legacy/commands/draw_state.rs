//! The commands that set how later ones draw.

use std::rc::Rc;

use glam::DVec2;
use hoistway_sim::units::FOOT;

use super::done::{CommandResult, Done, MAPPED, set};
use crate::legacy::fault::{Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::math::require_number;
use crate::legacy::world::World;
use crate::legacy::world::draw_state::{Coordinate, Extrusion, Layout};

pub(super) fn draw_walls(world: &mut World, call: Call) -> CommandResult {
    let values = Arguments::literal(call.name, call.value()?).of(&[6])?;
    set(&mut world.draw_state.slots, std::array::from_fn(|_| values.flag()))
}

pub(super) fn wall_orientation(world: &mut World, call: Call) -> CommandResult {
    let choices = [("left", 0.5), ("center", 0.0), ("right", -0.5)];
    set(&mut world.draw_state.wall_shift, Arguments::literal(call.name, call.value()?).choice(&choices)?)
}

pub(super) fn floor_orientation(world: &mut World, call: Call) -> CommandResult {
    let choices = [("bottom", 0.5), ("center", 0.0), ("top", -0.5)];
    set(&mut world.draw_state.slab_shift, Arguments::literal(call.name, call.value()?).choice(&choices)?)
}

pub(super) fn autosize(world: &mut World, call: Call) -> CommandResult {
    let values = call.values(2)?;
    set(&mut world.draw_state.autosize, [values.flag(), values.flag()])
}

pub(super) fn texture_override(world: &mut World, call: Call) -> CommandResult {
    let names = call.literal_arguments().of(&[6])?;
    world.draw_state.overriding = true;
    set(&mut world.draw_state.overrides, Some(Rc::new(std::array::from_fn(|_| names.text().to_owned()))))
}

pub(super) fn texture_flip(world: &mut World, call: Call) -> CommandResult {
    let (modes, mut flips) = (call.literal_arguments().of(&[6])?, [DVec2::ONE; 6]);
    for flip in &mut flips {
        let mode = modes.whole()?;
        *flip = DVec2::from_array([1, 2].map(|axis| if mode == axis || mode == 3 { -1.0 } else { 1.0 }));
    }
    world.draw_state.overriding = true;
    set(&mut world.draw_state.flips, Some(flips))
}

pub(super) fn planar_mapping(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[5, 4])?;
    let [_flat, x, up, y, rotate] = std::array::from_fn(|_| arguments.flag());
    world.draw_state.set_layout(Layout::Planar { mirror: [x, y, up], rotate });
    MAPPED
}

fn anchor(
    world: &mut World,
    arguments: &Arguments,
    point: impl Fn() -> Result<[Coordinate; 3]>,
) -> CommandResult {
    let next = || Ok((point()?, arguments.pair()?));
    world.draw_state.set_layout(Layout::Anchored(Rc::new([next()?, next()?, next()?])));
    MAPPED
}

pub(super) fn corner_mapping(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[9])?;
    anchor(world, &arguments, || {
        let corner = arguments.whole()? as usize;
        Ok([0, 1, 2].map(|axis| Coordinate::OfCorner { corner, axis }))
    })
}

pub(super) fn point_mapping(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[15])?;
    let coordinate = || -> Result<Coordinate> {
        let text = arguments.text().to_ascii_lowercase();
        Ok(match ['x', 'z', 'y'].iter().position(|axis| text.starts_with(*axis)) {
            Some(axis) => Coordinate::OfCorner { corner: require_number(&text[1..])? as usize, axis },
            None => Coordinate::Fixed(require_number(&text)? * FOOT),
        })
    };
    anchor(world, &arguments, || {
        let (x, up, y) = (coordinate()?, coordinate()?, coordinate()?);
        Ok([x, y, up])
    })
}

pub(super) fn reset_mapping(world: &mut World, call: Call) -> CommandResult {
    world.draw_state.set_layout(if call.flag()? {
        Layout::PLAIN
    } else {
        world.draw_state.previous_layout.clone()
    });
    MAPPED
}

pub(super) fn extrude(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[4])?;
    let (texture, thickness) = (arguments.text().to_owned(), arguments.length()?);
    set(&mut world.draw_state.extrusion, Some(Extrusion { texture, thickness, repeats: arguments.pair()? }))
}

pub(super) fn lock(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[2])?;
    let (side, key) = (arguments.whole()?, arguments.whole()?);
    world.draw_state.lock = None;
    require((0..=3).contains(&side) && key >= 0, || {
        "a lock takes a side from 0 to 3, and a key from 0".into()
    })?;
    if (side, key) != (0, 0) {
        world.draw_state.lock = Some(world.kept(format!("SetLock {side}, {key}"))?);
    }
    Ok(Done::Kept)
}

pub(super) fn key(world: &mut World, call: Call) -> CommandResult {
    let key = call.arguments()?.of(&[1])?.whole()?;
    world.draw_state.key = Some(world.kept(format!("SetKey {key}"))?);
    Ok(Done::Kept)
}

pub(super) fn access_point(world: &mut World, call: Call) -> CommandResult {
    let is_none = call.literal_arguments().text().eq_ignore_ascii_case("none");
    world.draw_state.access_point = if is_none { None } else { Some(world.kept(call.line.trim())?) };
    Ok(Done::Kept)
}
