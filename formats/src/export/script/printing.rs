//! Prints a listing chapter by chapter, with the sticky settings that its commands need.

use std::collections::BTreeMap;

use super::functions::Functions;
use super::layout::Target;
use super::listing::{Chapter, Command, Listing, Section, Style};
use super::{elevator_blocks, floor_blocks};

/// Fewer commands than this in one mesh need no comment.
const SHORTEST_TOPIC: usize = 3;

/// Without functions, the lines can be put anywhere in another script.
pub(super) fn print(listing: &Listing, mut functions: Option<&mut Functions>) -> String {
    let mut chapters = BTreeMap::<Chapter, Vec<(Chapter, Section, &[Command])>>::new();
    for ((chapter, section), commands) in &listing.0 {
        chapters.entry(chapter.whole()).or_default().push((*chapter, *section, commands));
    }
    let mut script = String::new();
    for (chapter, parts) in chapters {
        let (mut blocks, mut of_floors, mut of_elevators) = (Vec::new(), Vec::new(), Vec::new());
        for (part, section, commands) in parts {
            match section {
                Section::Floors(first, last) => of_floors.push(((first, last), commands)),
                Section::Elevator(number, car) => of_elevators.push((number, car, part, commands)),
                Section::Outside if chapter == Chapter::Fabric || chapter == Chapter::Fixtures => {
                    blocks.push((section, lines(sorted(commands))));
                }
                _ => blocks.push((section, section.wrap(lines(commands)))),
            }
        }
        let (outside, before): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|it| it.0 == Section::Outside);
        let floors = floor_blocks::blocks(chapter, &of_floors);
        let elevators = elevator_blocks::blocks(of_elevators, functions.as_deref_mut());
        let definitions = functions.as_deref_mut().map(|it| it.take_definitions(chapter)).unwrap_or_default();
        let [before, outside] = [before, outside].map(|blocks| blocks.into_iter().map(|(_, lines)| lines));
        script += &format!("\n# ---- {} ----\n", chapter.heading());
        for block in definitions.into_iter().chain(before).chain(floors).chain(elevators).chain(outside) {
            script.extend(["\n", &block.join("\n"), "\n"]);
        }
    }
    script
}

pub(super) fn sorted(commands: &[Command]) -> Vec<&Command> {
    let mut sorted: Vec<_> = commands.iter().collect();
    sorted.sort();
    sorted
}

/// A range or a function runs its lines again from the top, so the draw state is unknown as they begin.
pub(super) fn lines<'a>(commands: impl IntoIterator<Item = &'a Command>) -> Vec<String> {
    const UNPIN: &str = "ResetTextureMapping = true";
    let commands: Vec<_> = commands.into_iter().collect();
    let (mut lines, mut current) = (Vec::new(), Style::default());
    for topic in commands.chunk_by(|one, other| one.target == other.target) {
        let comment = topic[0].target.and_then(comment).filter(|_| topic.len() >= SHORTEST_TOPIC);
        lines.extend(comment.map(|comment| format!("# {comment}")));
        for Command { text, style, .. } in topic {
            if let Some(sides) = style.sides.filter(|sides| current.sides != Some(*sides)) {
                lines.push(format!("DrawWalls = {}", sides.map(|drawn| drawn.to_string()).join(", ")));
            }
            if let Some([across, up]) = style.autosize.filter(|auto| current.autosize != Some(*auto)) {
                lines.push(format!("SetAutoSize = {across}, {up}"));
            }
            if style.pinning != current.pinning {
                lines.push(style.pinning.clone().unwrap_or_else(|| UNPIN.to_owned()));
            }
            lines.extend(text.lines().map(str::to_owned));
            // Stairs, doors and fixtures choose their own sides, and may leave them chosen.
            current = Style { autosize: style.autosize.or(current.autosize), ..style.clone() };
        }
    }
    lines.extend(current.pinning.map(|_| UNPIN.to_owned()));
    lines
}

fn comment(target: Target) -> Option<String> {
    Some(match target {
        Target::Level => "Inside".into(),
        Target::Interfloor => "Between the floors".into(),
        Target::External | Target::Site("external") => "Seen from outside".into(),
        Target::Shaft(number) => format!("Shaft {number}"),
        Target::Stairwell(number) => format!("Stairwell {number}"),
        Target::Site("landscape") => "Landscape".into(),
        Target::Site(_) => "Neighbours".into(),
        Target::Car => return None,
    })
}
