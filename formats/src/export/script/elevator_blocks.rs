//! One section for each elevator, or one range for neighbours that are nearly alike.

use std::collections::BTreeMap;

use super::functions::Functions;
use super::listing::{Chapter, Command, Section, tagged};
use super::printing;

/// The commands of an elevator, or of one of its cars, in one chapter.
pub(super) type Part<'a> = (usize, Option<usize>, Chapter, &'a [Command]);

/// Fewer lines than this are not worth a function.
const SHORTEST_FUNCTION: usize = 4;

pub(super) fn blocks(mut parts: Vec<Part>, mut functions: Option<&mut Functions>) -> Vec<Vec<String>> {
    parts.sort_by_key(|&(number, car, chapter, _)| (number, car, chapter));
    let lines_of = |&(_, _, chapter, commands): &Part| match chapter {
        Chapter::Cabs | Chapter::Landings | Chapter::LateLandings => {
            printing::lines(printing::sorted(commands))
        }
        _ => printing::lines(commands),
    };
    let printed: Vec<_> = parts.iter().map(lines_of).collect();
    let mut uses = BTreeMap::<&[String], usize>::new();
    printed.iter().for_each(|lines| *uses.entry(lines).or_default() += 1);

    let mut bodies = BTreeMap::<usize, BTreeMap<(bool, Option<usize>), Vec<String>>>::new();
    for (&(number, car, chapter, _), lines) in parts.iter().zip(&printed) {
        // Rails are the elevator's own, but have to come after the cuts of its cars' doors.
        let is_last = car.is_none() && chapter == Chapter::Landings;
        let body = bodies.entry(number).or_default().entry((is_last, car)).or_default();
        let is_shared = uses[&lines[..]] > 1 && lines.len() >= SHORTEST_FUNCTION;
        let function = functions.as_deref_mut().filter(|_| car.is_some()).and_then(|functions| {
            let style = functions.cab_styles.get(&number).filter(|_| chapter == Chapter::Cabs);
            let title = style.cloned().or(shared_title(chapter).filter(|_| is_shared).map(str::to_owned))?;
            Some(functions.define(Chapter::Elevators, &title, "", lines.clone()))
        });
        match function {
            Some(name) => body.push(format!("{name}()")),
            None => {
                let is_part = chapter != chapter.whole();
                body.extend(is_part.then(|| format!("# {}", chapter.heading())));
                body.extend(lines.iter().cloned());
            }
        }
    }
    let bodies = bodies.into_iter().map(|(number, sections)| {
        let wrap = |((_, car), lines): ((bool, Option<usize>), _)| match car {
            Some(_) => Section::Elevator(number, car).wrap(lines),
            None => lines,
        };
        (number, sections.into_iter().flat_map(wrap).collect())
    });
    let mut ranges: Vec<Vec<Body>> = Vec::new();
    for body in bodies {
        match ranges.last_mut().filter(|range| functions.is_some() && continues(range, &body)) {
            Some(range) => range.push(body),
            None => ranges.push(vec![body]),
        }
    }
    ranges.iter().map(|range| block(range)).collect()
}

fn shared_title(chapter: Chapter) -> Option<&'static str> {
    match chapter {
        Chapter::CarDoors => Some("Doors"),
        Chapter::Cabs => Some("Cab"),
        Chapter::CarFixtures => Some("Panels"),
        Chapter::Landings => Some("Landings"),
        Chapter::CarBehaviour => Some("Signals"),
        _ => None,
    }
}

/// An elevator's number and its lines.
type Body = (usize, Vec<String>);

/// Whether it is the next elevator, with the same commands and mostly the same arguments.
fn continues(range: &[Body], (number, lines): &Body) -> bool {
    let (last, known) = &range[range.len() - 1];
    if last + 1 != *number || known.len() != lines.len() {
        return false;
    }
    let keyword = |line: &String| line.trim_start().split([' ', '_']).next().map(str::to_owned);
    // A false condition would use up an override, and a tag or a comment cannot have one.
    let can_vary = |index: usize| {
        let is_fixed = |line: &String| ["<", "#", "If", "TextureOverride"].iter().any(|it| begins(line, it));
        keyword(&known[index]) == keyword(&lines[index])
            && !is_fixed(&lines[index])
            && !(index > 0 && begins(&lines[index - 1], "TextureOverride"))
    };
    let differing: Vec<_> = (0..lines.len()).filter(|&index| known[index] != lines[index]).collect();
    differing.len() * 2 <= lines.len() && differing.into_iter().all(can_vary)
}

fn begins(line: &str, start: &str) -> bool {
    line.trim_start().starts_with(start)
}

fn block(range: &[Body]) -> Vec<String> {
    let ((first, lines), (last, _)) = (&range[0], &range[range.len() - 1]);
    if first == last {
        let own = lines.iter().map(|line| line.replace("Elevator %elevator%", &format!("Elevator {first}")));
        return Section::Elevator(*first, None).wrap(own.collect());
    }
    let line = |index: usize| {
        let versions: Vec<_> = range.iter().map(|(number, lines)| (*number, lines[index].as_str())).collect();
        common_line(&versions).map_or_else(|| guarded(&versions), |line| vec![line])
    };
    tagged("Elevators", &format!(" {first} to {last}"), (0..lines.len()).flat_map(line).collect())
}

/// The line that all have, perhaps but for their own number at its end.
fn common_line(versions: &[(usize, &str)]) -> Option<String> {
    let (first, line) = versions[0];
    if versions.iter().all(|(_, other)| *other == line) {
        return Some(line.to_owned());
    }
    let start = line.strip_suffix(&first.to_string())?;
    let is_common = versions.iter().all(|(number, other)| *other == format!("{start}{number}"));
    is_common.then(|| format!("{start}%elevator%"))
}

/// Each version under a condition, one for each run of elevators that share it.
fn guarded(versions: &[(usize, &str)]) -> Vec<String> {
    let runs = versions.chunk_by(|one, other| one.1 == other.1).map(|run| {
        let ((first, line), (last, _)) = (run[0], run[run.len() - 1]);
        let condition = match first == last {
            true => format!("%elevator% = {first}"),
            false => format!("(%elevator% > {}) & (%elevator% < {})", first - 1, last + 1),
        };
        let (indent, command) = line.split_at(line.len() - line.trim_start().len());
        format!("{indent}If[{condition}] {command}")
    });
    runs.collect()
}
