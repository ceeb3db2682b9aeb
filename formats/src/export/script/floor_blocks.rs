//! Gathers the commands that the same floors have into one section.

use std::collections::BTreeMap;

use hoistway_sim::building::{FloorNumber, FloorSet};

use super::listing::{Chapter, Command, Section};
use super::printing;

pub(super) type Run = (FloorNumber, FloorNumber);

/// The lines of each section of a chapter, from the lowest floor up.
pub(super) fn blocks(chapter: Chapter, runs: &[(Run, &[Command])]) -> Vec<Vec<String>> {
    let mut groups = if chapter.is_ordered() { by_floor(chapter, runs) } else { by_command(runs) };
    groups.sort_by(|one, other| one.0.runs().cmp(other.0.runs()));
    let blocks = groups.into_iter().filter_map(|(floors, commands)| {
        let mut lines = printing::lines(commands);
        if let Some(only) = floors.first().filter(|_| floors.len() == 1 && chapter.is_ordered()) {
            lines.iter_mut().for_each(|line| *line = line.replace("Floor %floor%", &format!("Floor {only}")));
        }
        block(&floors, lines)
    });
    blocks.collect()
}

/// Each command goes with all the floors that have it.
fn by_command<'a>(runs: &[(Run, &'a [Command])]) -> Vec<(FloorSet, Vec<&'a Command>)> {
    // A command that a floor has twice is in two sets.
    let mut sets = BTreeMap::<&Command, Vec<FloorSet>>::new();
    for &((first, last), commands) in runs {
        for command in commands {
            let (sets, mut left) = (sets.entry(command).or_default(), FloorSet::range(first, last));
            for set in sets.iter_mut() {
                (*set, left) = (set.union(&left), set.intersection(&left));
            }
            // One cut goes through all the skins of a wall.
            if !left.is_empty() && (sets.is_empty() || !command.text.starts_with("CutAll")) {
                sets.push(left);
            }
        }
    }
    let mut groups = BTreeMap::<Vec<Run>, (FloorSet, Vec<&Command>)>::new();
    for (command, floors) in sets.iter().flat_map(|(command, sets)| sets.iter().map(|set| (*command, set))) {
        groups.entry(floors.runs().to_vec()).or_insert_with(|| (floors.clone(), Vec::new())).1.push(command);
    }
    groups.into_values().collect()
}

/// Each floor goes with those that have the same commands in the same order.
fn by_floor<'a>(chapter: Chapter, runs: &[(Run, &'a [Command])]) -> Vec<(FloorSet, Vec<&'a Command>)> {
    let mut of_floor = BTreeMap::<i32, Vec<&Command>>::new();
    for &((first, last), commands) in runs {
        (first.0..=last.0).for_each(|floor| of_floor.entry(floor).or_default().extend(commands));
    }
    let mut groups = BTreeMap::<Vec<&Command>, FloorSet>::new();
    for (floor, mut commands) in of_floor {
        // The simulator numbers call buttons as it comes to them, and actions count on this order.
        if chapter == Chapter::CallButtons {
            commands.sort_by_key(|command| &command.text);
        }
        groups.entry(commands).or_default().insert(FloorNumber(floor));
    }
    groups.into_iter().map(|(commands, floors)| (floors, commands)).collect()
}

/// One range, which leaves early on the floors that are not wanted.
fn block(floors: &FloorSet, lines: Vec<String>) -> Option<Vec<String>> {
    let exits = floors.runs().windows(2).map(|pair| match (pair[0].1, pair[1].0) {
        (below, above) if below.offset(2) == above => format!("If[%floor% = {}] Exit", below.offset(1)),
        (below, above) => format!("If[(%floor% > {below}) & (%floor% < {above})] Exit"),
    });
    Some(Section::Floors(floors.first()?, floors.last()?).wrap(exits.chain(lines).collect()))
}
