//! Plans to trace over: the lines of a DXF drawing or of a page of a PDF, by layer.
//!
//! Both readers are our own, as they need only lines, and the crates would add minutes to a clean build.

mod dxf;
mod pdf;
mod scale;
mod walls;

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec2;
use hoistway_sim::building::PlanUnderlay;
use hoistway_sim::geometry::polygon;

pub use self::scale::Scale;
pub use self::walls::walls;
use crate::{Diagnostic, Progress, files};

/// The extensions of the files that can be read.
pub const EXTENSIONS: &[&str] = &["dxf", "pdf"];
const MOST_BYTES: u64 = 256 << 20;
/// Counting every copy of a block, and each copy itself as one.
const MOST_POINTS: usize = 5_000_000;
/// Of blocks in blocks, or of a PDF's forms.
const DEEPEST_NESTING: usize = 32;

/// Whether a name is that of a DXF or a PDF, in any case.
pub fn is_plan(path: &Path) -> bool {
    files::has_extension(path, EXTENSIONS)
}

/// A drawing seen from above, in its own units.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// In order of name.
    pub layers: Vec<Layer>,
    /// How many there are of each kind of thing that is not read, such as text.
    pub left_out: BTreeMap<String, usize>,
    /// The scale that its header names, which is often wrong.
    pub stated_scale: Option<Scale>,
    /// How many pages its file has; 0 for a DXF.
    pub pages: u32,
    /// The radius of each quarter circle, since most are the swings of doors.
    swings: Vec<f64>,
}

/// The lines of one layer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layer {
    /// What the drawing calls it.
    pub name: String,
    /// Whether the drawing has it frozen or off.
    pub is_hidden: bool,
    /// Each has two or more points. A closed one ends where it began.
    pub lines: Vec<Vec<DVec2>>,
}

impl Layer {
    /// Each straight stretch of its lines.
    fn segments(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.lines.iter().flat_map(|line| line.windows(2).map(|ends| (ends[0], ends[1])))
    }

    /// Its stretches where an underlay puts them, without what is cropped away.
    pub fn placed(&self, underlay: &PlanUnderlay) -> impl Iterator<Item = (DVec2, DVec2)> {
        let (scale, origin, turn) = (underlay.scale, underlay.origin, underlay.rotation.direction());
        let scaled = self.segments().map(move |(from, to)| (from * scale, to * scale));
        let cropped =
            scaled.filter_map(|segment| underlay.crop.map_or(Some(segment), |crop| clip(segment, crop)));
        cropped.map(move |(from, to)| (origin + turn.rotate(from), origin + turn.rotate(to)))
    }

    /// The length of all its lines.
    pub fn length(&self) -> f64 {
        self.segments().map(|(from, to)| from.distance(to)).fold(0.0, |sum, length| sum + length)
    }
}

/// The part of a segment that is in a box, by Liang and Barsky's method.
fn clip((from, to): (DVec2, DVec2), [low, high]: [DVec2; 2]) -> Option<(DVec2, DVec2)> {
    let (run, mut first, mut last) = (to - from, 0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if run[axis] == 0.0 {
            (low[axis]..=high[axis]).contains(&from[axis]).then_some(())?;
        } else {
            let [one, other] = [low, high].map(|edge| (edge[axis] - from[axis]) / run[axis]);
            (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
        }
    }
    (first < last).then(|| (from + run * first, from + run * last))
}

impl Plan {
    /// Reads a DXF's model space, or one page of a PDF, counted from 1.
    pub fn read(path: &Path, page: u32, progress: &Progress) -> Result<Self, Diagnostic> {
        let bytes = files::read(path, MOST_BYTES)?;
        let is_pdf = files::has_extension(path, &["pdf"]);
        let plan = if is_pdf { pdf::read(&bytes, page, progress) } else { dxf::read(&bytes, progress) };
        plan.map_err(|error| error.in_file(path))
    }

    /// The lowest and highest coordinates of its lines, if it has any.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        polygon::bounds(self.layers.iter().flat_map(|layer| &layer.lines).flatten().copied())
    }
}

/// Collects a plan, within the limits.
struct PlanBuilder<'a> {
    plan: Plan,
    layers: BTreeMap<String, Vec<Vec<DVec2>>>,
    points: usize,
    /// How many blocks or forms are being drawn, one inside another.
    depth: usize,
    progress: &'a Progress,
}

impl<'a> PlanBuilder<'a> {
    fn new(progress: &'a Progress) -> Self {
        Self { plan: Plan::default(), layers: BTreeMap::new(), points: 0, depth: 0, progress }
    }

    fn spend(&mut self, points: usize) -> Result<(), Diagnostic> {
        self.points = self.points.saturating_add(points);
        if self.points > MOST_POINTS {
            return Err(Diagnostic::error(format!(
                "the drawing has over {MOST_POINTS} points, which is the limit"
            )));
        }
        self.progress.advance_to(self.progress.fraction())
    }

    fn add(&mut self, layer: &str, line: Vec<DVec2>) -> Result<(), Diagnostic> {
        self.spend(line.len())?;
        if !line.iter().all(|point| point.abs().cmplt(DVec2::splat(1e12)).all()) {
            self.leave_out("line beyond any map");
        } else if line.len() > 1 {
            self.layers.entry(layer.to_owned()).or_default().push(line);
        }
        Ok(())
    }

    fn leave_out(&mut self, kind: &str) {
        *self.plan.left_out.entry(kind.to_lowercase()).or_default() += 1;
    }

    fn finish(self, is_hidden: impl Fn(&str) -> bool) -> Plan {
        let layers =
            self.layers.into_iter().map(|(name, lines)| Layer { is_hidden: is_hidden(&name), name, lines });
        Plan { layers: layers.collect(), ..self.plan }
    }
}

fn too_deep(what: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} holds itself, or is nested over {DEEPEST_NESTING} deep"))
}
