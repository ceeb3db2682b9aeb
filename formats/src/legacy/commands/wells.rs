//! Shafts and stairwells.

use hoistway_sim::building::{WellKind, limits};

use super::done::{CommandResult, Done, MAPPED, set};
use super::{geometry, targets};
use crate::legacy::fault::{require, within};
use crate::legacy::script::arguments::Call;
use crate::legacy::world::{ScriptWell, World};

pub(super) fn create(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(if kind == WellKind::Shaft { &[5, 6] } else { &[5] })?;
    let number = arguments.whole()?;
    arguments.skip(arguments.count() - 5);
    let (centre, bottom, top) = (arguments.lengths()?, arguments.whole()?, arguments.whole()?);
    world.storey(bottom).and(world.storey(top))?;
    require(bottom <= top, || format!("its first floor, {bottom}, is above its last, {top}"))?;
    require(world.well_index(kind, number).is_err(), || format!("{kind} {number} exists already"))?;
    within(world.wells.len() + 1, limits::WELLS, "shafts and stairwells")?;
    world.wells.push(ScriptWell {
        kind,
        number,
        centre,
        bottom,
        top,
        void: None,
        shown_whole: false,
        source: world.source,
        kept: Vec::new(),
    });
    MAPPED
}

pub(super) fn cut(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(&[7])?;
    let index = world.well_index(kind, arguments.whole()?)?;
    world.cut_well(index, [arguments.lengths()?, arguments.lengths()?], arguments.lengths()?).and(MAPPED)
}

pub(super) fn wall(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(&[14])?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    geometry::wall_in(world, mesh, &arguments)
}

pub(super) fn slab(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(&[14, 12])?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    geometry::slab_in(world, mesh, &arguments)
}

pub(super) fn visibility(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let index = world.well_index(kind, call.subject()?)?;
    let kept = world.kept(format!("{} %well% = {}", call.name, call.value()?))?;
    world.wells[index].kept.push(kept);
    Ok(Done::Kept)
}

pub(super) fn show_whole(world: &mut World, call: Call) -> CommandResult {
    let index = world.well_index(WellKind::Shaft, call.subject()?)?;
    set(&mut world.wells[index].shown_whole, call.flag()?)
}
