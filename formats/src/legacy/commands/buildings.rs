//! Other buildings that a script places.

use glam::DVec3;
use hoistway_sim::building::{Placed, Shape};
use hoistway_sim::units::Degrees;

use super::done::{CommandResult, MAPPED};
use crate::legacy::fault::{quoted, require};
use crate::legacy::report::Outcome;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::program;
use crate::legacy::script::text::after;
use crate::legacy::world::World;
use crate::legacy::world::drawing::at;
use crate::legacy::world::parts::Mesh;

/// Only refers to the other script. Whatever shows the building reads it.
pub(super) fn load(world: &mut World, call: Call) -> CommandResult {
    let name = call.literal_arguments().of(&[5, 1, 11])?.text().to_owned();
    let numbers = Arguments::computed(call.name, call.line.split_once(',').unwrap_or_default().1)?;
    let (mut position, turn) = (numbers.point()?, numbers.number()?);
    let path = format!("buildings/{name}");
    let found = world.files.find(&path);
    world.search(20_000)?;
    let is_itself = found.as_ref().is_some_and(|found| world.files.is_script(found));
    require(!is_itself, || format!("{} loads itself", quoted(&name)))?;
    if let Some(found) = found.filter(|_| position == DVec3::ZERO) {
        let text = program::read(&found).unwrap_or_default();
        world.search(5 * text.len())?;
        position = own_position(&text).unwrap_or_default();
    }
    let (file, is_there) = world.files.asset(&path);
    if !is_there {
        world.log.say(Outcome::Missing, format!("the building {} was not found", quoted(&name)));
    }
    let mut placed = Placed::new(file, position.truncate());
    (placed.level, placed.rotation) = (at(position.z), Degrees(-turn).tidy());
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let index = world.add(Mesh::Neighbours, stem, Some(Shape::Reference(placed)), Vec::new())?;
    if numbers.remaining() > 0 {
        let corners: Vec<_> = (0..6).map(|_| numbers.text()).collect();
        let kept = world.kept(format!("Bounds = {}", corners.join(", ")))?;
        world.parts[index].kept.push(kept);
    }
    MAPPED
}

/// Where a script asks to stand if it is loaded without a position.
fn own_position(script: &str) -> Option<DVec3> {
    let mut lines = script.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let value = lines.find_map(|line| after(line, "Position")?.trim_start().strip_prefix('='))?;
    Arguments::computed("Position", value).and_then(|numbers| numbers.point()).ok()
}
