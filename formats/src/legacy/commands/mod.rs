//! What each command does to the world, and which section takes which.

mod buildings;
mod cars;
mod controls;
mod done;
mod doors;
mod draw_state;
mod elevators;
mod fixtures;
mod floors;
mod geometry;
mod ignored;
mod indicators;
mod keeping;
mod lanterns;
mod leaves;
mod lookups;
mod objects;
mod solids;
mod stairs;
mod stations;
mod table;
mod targets;
mod textures;
mod wells;

use self::done::Done;
pub(super) use self::lookups::{look_up_points, look_up_values};
use self::table::{Handling, find, tables_of};
use super::fault::Result;
use super::log::Topic;
use super::report::Outcome;
use super::script::arguments::Call;
use super::script::section::Section;
use super::world::World;

/// Whether a line is a command whose text is free of math functions and calls.
pub(super) fn takes_literal_text(line: &str, section: Section) -> bool {
    matches!(section, Section::Globals | Section::Textures) && find(&tables_of(section)[..1], line).is_some()
}

/// The command that a line is, as the manual spells it.
pub(super) fn name_of(line: &str, section: Section) -> Option<&'static str> {
    find(tables_of(section), line).map(|(name, _)| name.trim_end())
}

pub(super) fn run(line: &str, section: Section, world: &mut World) -> Result {
    // Access control is newer than the interpreter that we follow, so all its lines are kept unread.
    let unread = (section == Section::Access).then_some(("<Access>", Handling::Keep));
    let Some((name, handling)) = find(tables_of(section), line).or(unread) else {
        world.log.count(Outcome::Ignored);
        world
            .log
            .record(Outcome::Ignored, Topic::Line(world.log.position), || ignored::explain(line, section));
        return Ok(());
    };
    let (name, call) = (name.trim_end(), Call { section, name: name.trim_end(), line });
    world.set_section(section);
    let done = match handling {
        Handling::Run(handler) => handler(world, call)?,
        Handling::Keep => keeping::keep(world, call)?,
    };
    let (outcome, how) = match done {
        Done::Mapped => (Outcome::Mapped, None),
        Done::Approximated(how) => (Outcome::Approximated, Some(how)),
        Done::Kept => (Outcome::Kept, None),
    };
    world.log.count(outcome);
    world.log.record(outcome, Topic::Command(name), || {
        (how.map_or_else(|| name.to_owned(), |how| format!("{name}: {how}")), None)
    });
    Ok(())
}
