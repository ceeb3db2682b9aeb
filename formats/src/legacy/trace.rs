//! What each line of a script did, and which lines made each thing, for writing edits back.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;

use glam::DVec2;
use hoistway_sim::building::{CarId, Element, ElementId, FloorNumber, Table, WellId, WellKind};

pub(crate) use super::script::math::number;
pub(crate) use super::script::section::Section;
pub(crate) use super::world::elevators::Panel;
pub(crate) use super::world::parts::{DeckIndex, Mesh, RunId};
pub(crate) use super::world::polygon::Bounds;

#[derive(Default)]
pub(crate) struct Trace {
    /// Every line that holds code, with those of includes after the script's own.
    pub lines: Vec<TracedLine>,
    pub runs: Vec<Run>,
    pub failures: Vec<Failure>,
    /// The index of the line that ran last, and the pen that it left.
    pub last_line: usize,
    pub last_pen: Pen,
    pub ends_in_section: bool,
    pub parts: Vec<TracedPart>,
    /// The parts of each element, as indices, with the floor of each if it repeats.
    pub origins: BTreeMap<ElementId, Vec<(Option<FloorNumber>, usize)>>,
    /// The elements as they were before buttons were gathered into panels.
    pub loose: Table<ElementId, Element>,
    pub floors: BTreeMap<i32, TracedFloor>,
    pub interfloor_on_top: bool,
    pub wells: BTreeMap<WellId, TracedWell>,
    /// The number of each car's elevator.
    pub elevators: BTreeMap<CarId, i32>,
    /// The elevators of each controller, by their numbers.
    pub controllers: Vec<Vec<i32>>,
    /// The most call stations that any floor has.
    pub stations: usize,
    pub panels: HashMap<DeckIndex, Vec<Panel>>,
    /// What multiplies the repeats of each texture.
    pub multipliers: HashMap<String, DVec2>,
}

pub(crate) struct TracedLine {
    /// 0 is the script itself.
    pub file: u32,
    /// Counted from 1.
    pub number: u32,
    /// As written, without its indent and comment.
    pub code: String,
}

/// One execution of a line whose conditions held.
pub(crate) struct Run {
    /// An index into [`Trace::lines`].
    pub line: usize,
    pub kind: RunKind,
    /// Without its conditions, and with its variables replaced.
    pub text: String,
    pub section: Section,
    /// The variable of each open `For`, outermost first.
    pub loops: Vec<(String, i32)>,
    /// The call of the function that it is in.
    pub caller: Option<RunId>,
    pub pen: Pen,
    /// Whether a `TextureOverride` or `TextureFlip` applies to it.
    pub is_overridden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunKind {
    Command(&'static str),
    Set,
    Call,
    Ignored,
}

/// The drawing state that scripts change most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pen {
    pub slots: [bool; 6],
    pub wall_shift: f64,
    pub slab_shift: f64,
    pub autosize: [bool; 2],
}

pub(crate) struct Failure {
    pub line: usize,
    /// `None` if the line failed before its command began.
    pub run: Option<RunId>,
    pub message: String,
}

pub(crate) struct TracedPart {
    pub run: RunId,
    pub mesh: Mesh,
    pub cuts: Vec<TracedCut>,
}

pub(crate) struct TracedCut {
    pub run: RunId,
    /// With absolute heights, but in a car.
    pub bounds: Bounds,
    pub has_door: bool,
}

/// In metres.
#[derive(Clone, Copy, Default)]
pub(crate) struct TracedFloor {
    pub altitude: f64,
    /// From the altitude up to the walking surface.
    pub base: f64,
    pub interfloor: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct TracedWell {
    pub kind: WellKind,
    pub number: i32,
    /// What [`Mesh::Well`] calls it.
    pub index: usize,
    pub origin: DVec2,
    pub is_cut: bool,
}

impl Index<RunId> for Trace {
    type Output = Run;

    fn index(&self, run: RunId) -> &Run {
        &self.runs[run.0]
    }
}

impl Trace {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (RunId, &Run)> {
        self.runs.iter().enumerate().map(|(index, run)| (RunId(index), run))
    }

    /// The run itself if the script has its line, or else the script's call that led to it.
    pub fn in_script(&self, run: RunId) -> Option<RunId> {
        std::iter::successors(Some(run), |&run| self[run].caller)
            .find(|&run| self.lines[self[run].line].file == 0)
    }
}

impl Run {
    /// Empty for anything but a command.
    pub fn command(&self) -> &'static str {
        if let RunKind::Command(name) = self.kind { name } else { "" }
    }

    /// The value of each argument, or of each item after an `=`.
    pub fn values(&self) -> Vec<String> {
        let rest = self.text.get(self.command().len()..).unwrap_or_default();
        let rest = rest.split_once('=').or(rest.split_once(' ')).map_or("", |(_, list)| list);
        let value = |item: &str| super::script::math::calc(item.trim()).map_or(String::new(), Into::into);
        rest.split(',').map(value).collect()
    }
}
