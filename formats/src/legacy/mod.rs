//! The script buildings of the Skyscraper simulator.
//!
//! The `interpreter` rewrites each line as text, as the original does, and `commands` carry it out
//! on a `world` that keeps the original's meshes and cuts. `recover` then turns that world into
//! walls, slabs, wells and cars that can be edited.

mod commands;
mod fault;
mod installation;
mod interpreter;
mod limits;
mod log;
mod recover;
mod report;
mod script;
mod world;

use std::path::{Path, PathBuf};

use hoistway_sim::building::Building;

use self::fault::Fault;
pub use self::installation::Installation;
pub use self::report::{Entry, Outcome, Report};
use self::world::World;
use crate::{Diagnostic, Progress};

/// The seconds that the original's creep to the sill adds to a trip. A car's start delay holds them.
pub(crate) const LEVELLING: f64 = 0.5;

/// How to import a script.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The Skyscraper folder, which holds `data/`. Without one it is looked for above the script.
    pub root: Option<PathBuf>,
    /// The folder to use if there is none above the script, such as the one last located.
    pub fallback_root: Option<PathBuf>,
}

/// A script as a building.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// What it builds.
    pub building: Building,
    /// What became of its lines.
    pub report: Report,
}

/// Runs a script. A bad line goes into the report; only a script that cannot be run at all fails.
pub fn import(path: &Path, options: &Options, progress: &Progress) -> Result<Import, Diagnostic> {
    let text = script::program::read(path)?;
    let root = options.root.clone().or_else(|| Installation::root_above(path));
    let root =
        root.or_else(|| options.fallback_root.clone()).map(|root| std::path::absolute(&root).unwrap_or(root));
    let mut world = World::new(path, root.as_deref());
    interpreter::run(&text, &mut world, progress)?;

    let advance =
        |share: f32| progress.advance_to(0.7 + 0.3 * share).map_err(|stop| Fault::fatal(stop.message));
    let refuse = |message: String| Diagnostic::error(message).in_file(path);
    let building = recover::building(&mut world, advance).map_err(|fault| refuse(fault.message))?;
    building.validate().map_err(|fault| refuse(fault.message))?;
    let report = world.log.finish();
    if building.floors.is_empty() && report.entries.iter().all(|entry| entry.outcome == Outcome::Ignored) {
        return Err(refuse("this is not a Skyscraper script, as none of its lines builds anything".into()));
    }
    Ok(Import { building, report })
}
