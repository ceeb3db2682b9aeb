//! The marked block at the end of a script, which holds the commands that Hoistway adds.

use std::collections::HashMap;

use hoistway_sim::building::{FloorNumber, FloorSet};

use super::draft::Draft;
use super::source::Source;
use crate::legacy::design_notes::{HEADING, note_on};
use crate::legacy::trace::{Pen, Section};

const OPENING: &str = "# ---- Added in Hoistway ----";
const CLOSING: &str = "# ---- End of what was added in Hoistway ----";

/// A cut reaches only what is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stage {
    Holed,
    Cuts,
    Whole,
    /// Sounds, lights and actions, which draw nothing.
    Unseen,
}

/// Lines that stay together, with the sides and the autosizing that they need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Command {
    pub stage: Stage,
    pub lines: Vec<String>,
    pub drawing: Option<([bool; 6], [bool; 2])>,
}

#[derive(Default)]
pub(super) struct Block {
    /// Each with its sections, in the order that they came.
    commands: Vec<(Command, Vec<Section>)>,
    known: HashMap<Command, usize>,
}

/// The lines that change one pen into another.
pub(super) fn pen_lines(from: Pen, to: Pen) -> Vec<String> {
    let word = |shift: f64, words: [&'static str; 2]| {
        if shift == 0.0 { "center" } else { words[usize::from(shift < 0.0)] }
    };
    let lines = |pen: Pen| {
        [
            format!("WallOrientation = {}", word(pen.wall_shift, ["left", "right"])),
            format!("FloorOrientation = {}", word(pen.slab_shift, ["bottom", "top"])),
            format!("DrawWalls = {}", pen.slots.map(|drawn| drawn.to_string()).join(", ")),
            format!("SetAutoSize = {}, {}", pen.autosize[0], pen.autosize[1]),
        ]
    };
    lines(from).into_iter().zip(lines(to)).filter(|(old, new)| old != new).map(|(_, new)| new).collect()
}

/// The opening and closing tags of as few sections as make up these.
fn tags(sections: &[Section]) -> Vec<Vec<(String, String)>> {
    let tag = |name: &str, first: i32, last: i32| match first == last {
        true => (format!("<{name} {first}>"), format!("<End{name}>")),
        false => (format!("<{name}s {first} to {last}>"), format!("<End{name}s>")),
    };
    let floors = sections
        .iter()
        .filter_map(|it| if let Section::Floor(floor) = it { Some(FloorNumber(*floor)) } else { None });
    let floors: FloorSet = floors.collect();
    let others = sections.iter().filter_map(|section| match *section {
        Section::Floor(_) => None,
        Section::Elevator(number) => Some(vec![tag("Elevator", number, number)]),
        Section::Car { elevator, car } => {
            Some(vec![tag("Elevator", elevator, elevator), tag("Car", car, car)])
        }
        _ => Some(Vec::new()),
    });
    floors.runs().iter().map(|(first, last)| vec![tag("Floor", first.0, last.0)]).chain(others).collect()
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub fn add(&mut self, section: Section, command: Command) {
        let earlier = self.known.get(&command).copied();
        match earlier.filter(|&index| !self.commands[index].1.contains(&section)) {
            Some(index) => self.commands[index].1.push(section),
            None if earlier.is_some() && command.stage == Stage::Cuts => {}
            None => {
                self.known.insert(command.clone(), self.commands.len());
                self.commands.push((command, vec![section]));
            }
        }
    }

    /// It leaves the pen as it found it.
    pub fn lines(mut self, found: Pen) -> Vec<String> {
        self.commands.sort_by_key(|(command, _)| command.stage);
        let (mut lines, mut pen) = (Vec::new(), found);
        let mut change_pen =
            |lines: &mut Vec<String>, to: Pen| lines.extend(pen_lines(std::mem::replace(&mut pen, to), to));
        let mut last = found;
        for together in self.commands.chunk_by(|(_, one), (_, other)| one == other) {
            let with = |pen: Pen, (slots, autosize)| Pen { slots, autosize, ..pen };
            let is_plain = together
                .iter()
                .all(|(command, _)| command.stage == Stage::Unseen || command.lines[0].starts_with("Cut"));
            let start = if is_plain { last } else { Pen { wall_shift: 0.0, slab_shift: -0.5, ..last } };
            let start =
                together.iter().find_map(|(command, _)| command.drawing).map_or(start, |it| with(start, it));
            change_pen(&mut lines, start);
            let (mut body, mut inner) = (Vec::new(), start);
            for (command, _) in together {
                let next = command.drawing.map_or(inner, |drawing| with(inner, drawing));
                body.extend(pen_lines(std::mem::replace(&mut inner, next), next));
                body.extend(command.lines.iter().cloned());
                // Like the simulator's own, a flight of stairs leaves the pen changed.
                if ["AddStairs ", "AddEscalator", "AddMovingWalkway"]
                    .iter()
                    .any(|it| command.lines[0].starts_with(it))
                {
                    body.extend(pen_lines(
                        Pen { wall_shift: 0.5, slots: inner.slots.map(|drawn| !drawn), ..inner },
                        inner,
                    ));
                }
            }
            // The next pass of a range begins where this one ends.
            body.extend(pen_lines(inner, start));
            for nested in tags(&together[0].1) {
                let indented = |depth: usize, line: &str| format!("{}{line}", "    ".repeat(depth));
                lines.extend(nested.iter().enumerate().map(|(depth, (open, _))| indented(depth, open)));
                lines.extend(body.iter().map(|line| indented(nested.len(), line)));
                lines.extend(
                    nested.iter().enumerate().rev().map(|(depth, (_, close))| indented(depth, close)),
                );
            }
            last = start;
        }
        change_pen(&mut lines, found);
        lines
    }
}

/// The index after the draft's last line, but for blank ones and design notes.
pub(super) fn end_of_code(draft: &Draft) -> usize {
    let is_after_code = |line: &str| line.trim().is_empty() || line == HEADING || note_on(line).is_some();
    (0..draft.end()).rev().find(|&index| !is_after_code(draft.source.line(index))).map_or(0, |last| last + 1)
}

/// Puts lines at the end of the draft's marked block, which it makes if need be.
pub(super) fn append(draft: &Draft, source: &mut Source, lines: &[String]) {
    match end_of_code(draft) {
        _ if lines.is_empty() => {}
        end @ 1.. if source.line(end - 1) == CLOSING => source.insert(end - 1, lines),
        end => source.insert(end, &[&[String::new(), OPENING.into()], lines, &[CLOSING.into()]].concat()),
    }
}

/// Takes out of the marked block what has no effect since its commands have gone, and the block if that is all.
pub(super) fn tidy(source: &mut Source) {
    let Some(start) = (0..source.len()).rev().find(|&index| source.line(index) == OPENING) else { return };
    let Some(end) = (start..source.len()).find(|&index| source.line(index) == CLOSING) else { return };
    let line = |index: usize| source.line(index).trim();
    let pen = |index: usize| {
        ["WallOrientation", "FloorOrientation", "DrawWalls", "SetAutoSize"]
            .into_iter()
            .find(|it| line(index).starts_with(it))
    };
    let mut kept: Vec<usize> = Vec::new();
    for index in start + 1..end {
        let last_other = kept.iter().rposition(|&it| pen(it).is_none());
        // A section leaves the pen as it found it, so one with no command does nothing.
        let opening =
            last_other.filter(|&at| line(kept[at]).starts_with('<') && !line(kept[at]).starts_with("<End"));
        if let Some(opening) = opening.filter(|_| line(index).starts_with("<End")) {
            kept.truncate(opening);
            continue;
        }
        let settings = kept.split_off(last_other.map_or(0, |at| at + 1));
        kept.extend(settings.into_iter().filter(|&earlier| pen(earlier) != pen(index)).chain([index]));
    }
    let gone = match kept.iter().all(|&index| pen(index).is_some()) {
        true => (start - usize::from(start > 0 && line(start - 1).is_empty())..=end).collect::<Vec<_>>(),
        false => (start + 1..end).filter(|index| kept.binary_search(index).is_err()).collect(),
    };
    source.replace(&gone.into_iter().map(|index| (index, Vec::new())).collect());
}
