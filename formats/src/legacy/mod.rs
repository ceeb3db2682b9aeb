//! The script buildings of the Skyscraper simulator.
//!
//! [`open`](crate::open) imports one, and gives a [`Report`] on its lines.
//!
//! Inside, the `interpreter` rewrites each line as text, as the original does, and `commands` carry it out
//! on a `world` that keeps the original's meshes and cuts. `recover` then turns that world into
//! walls, slabs, wells and cars that can be edited, and `kept_lines` turns the lines that draw nothing
//! into typed behaviour.

mod commands;
pub(crate) mod design_notes;
mod fault;
mod in_effect;
mod installation;
mod interpreter;
mod kept_lines;
mod limits;
mod log;
mod recover;
mod report;
mod script;
pub(crate) mod trace;
pub(crate) mod vocabulary;
mod world;

use std::path::Path;

use hoistway_sim::building::Building;

use self::fault::Fault;
pub use self::installation::Installation;
pub use self::kept_lines::read_kept_lines;
pub(crate) use self::kept_lines::read_version_1_lines;
pub use self::report::{Entry, Outcome, Report};
use self::trace::Trace;
use self::world::World;
pub(crate) use self::world::polygon::{facing_axis, is_first_side, long_axis};
use crate::options::OpenOptions;
use crate::{Diagnostic, Progress};

/// The seconds that the original's creep to the sill adds to a trip. A car's start delay holds them.
pub(crate) const LEVELLING: f64 = 0.5;

/// A script's cut removes a face that it only touches. A well does not, so it is made this much longer.
pub(crate) const WELL_OVERSHOOT: f64 = 0.001;

/// The size of the largest script that is read.
pub(crate) const MOST_BYTES: u64 = limits::FILE_BYTES;

pub(crate) fn import(
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
) -> Result<(Building, Report), Diagnostic> {
    let (building, report, _) = run(&script::program::read(path)?, path, options, progress, None)?;
    Ok((building, report))
}

/// Imports a text as if it were in this file, and records what each line did.
pub(crate) fn import_traced(
    text: &str,
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
) -> Result<(Building, Report, Trace), Diagnostic> {
    let (building, report, trace) = run(text, path, options, progress, Some(Trace::default()))?;
    Ok((building, report, trace.unwrap_or_default()))
}

/// Spacing and the author's comments do not count, so saving a script another way keeps its checksum.
fn checksum(text: &str) -> String {
    let mut sum = crc32fast::Hasher::new();
    for line in text.lines() {
        let code = design_notes::note_on(line).or(line.split('#').next()).unwrap_or_default();
        let is_space = |letter: char| letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter);
        code.split(is_space).for_each(|word| sum.update(word.as_bytes()));
    }
    format!("{:08x}", sum.finalize())
}

fn run(
    text: &str,
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
    trace: Option<Trace>,
) -> Result<(Building, Report, Option<Trace>), Diagnostic> {
    let root = options.legacy_root.clone().or_else(|| Installation::root_above(path));
    let root =
        root.or_else(|| options.fallback_root.clone()).map(|root| std::path::absolute(&root).unwrap_or(root));
    let mut world = World::new(path, root.as_deref());
    (world.trace, world.settings.source_checksum) = (trace, checksum(text));
    interpreter::run(text, &mut world, progress)?;

    let advance =
        |share: f32| progress.advance_to(0.7 + 0.3 * share).map_err(|stop| Fault::fatal(stop.message));
    let refuse = |message: String| Diagnostic::error(message).in_file(path);
    let building = recover::building(text, &mut world, advance).map_err(|fault| refuse(fault.message))?;
    building.validate().map_err(|fault| refuse(fault.message))?;
    let mut report = world.log.finish();
    in_effect::recount(&mut report, &building);
    if building.floors.is_empty() && report.entries.iter().all(|entry| entry.outcome == Outcome::Ignored) {
        return Err(refuse("this is not a Skyscraper script, as none of its lines builds anything".into()));
    }
    Ok((building, report, world.trace))
}
