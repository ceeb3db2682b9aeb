//! `hoistway update`

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use clap::ValueHint;
use hoistway::measure::counted;
use hoistway_formats::write_back::Script;
use hoistway_formats::{OpenOptions, is_script, open};

use super::input;
use super::output::{self, WrongUsage};
use super::progress;

const EXAMPLES: &str = "\
Only the lines that the edits concern change. The script as it was is kept as SCRIPT.bld.bak.

Examples:
  hoistway convert Simple.bld simple.ron          Then edit simple.ron
  hoistway update Simple.bld simple.ron --dry-run
  hoistway update Simple.bld simple.ron";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The Skyscraper script
    #[arg(value_hint = ValueHint::FilePath)]
    script: PathBuf,
    /// A building that was converted from that script and then edited
    #[arg(value_hint = ValueHint::FilePath)]
    edited: PathBuf,
    /// Write this script, and leave the first as it is
    #[arg(short, long, value_name = "OUT.bld", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Print the changes as a unified diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Go on even if the script has changed since the conversion, which undoes those changes
    #[arg(long)]
    force: bool,
    /// The Skyscraper folder, which holds data/ [default: the nearest above the script]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = input::folder)]
    legacy_root: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (path, out) = (&arguments.script, arguments.output.as_ref().unwrap_or(&arguments.script));
    if let Some(other) = [path, out].into_iter().find(|path| !is_script(path)) {
        return Err(WrongUsage(format!("{} must be a script, ending in .bld", other.display())).into());
    }
    if is_script(&arguments.edited) {
        return Err(WrongUsage(format!("{} must be a .ron file", arguments.edited.display())).into());
    }
    let mut options = OpenOptions::default();
    options.legacy_root = arguments.legacy_root;
    let edited = progress::shown("Opening", |progress| open(&arguments.edited, &options, progress))?.building;
    options.fallback_root = edited.settings.legacy_root.as_ref().map(PathBuf::from);
    let script = progress::shown("Opening", |progress| Script::open(path, &options, progress))?;
    let (name, edited_name) = (path.display(), arguments.edited.display());
    if !edited.is_imported() {
        bail!("{edited_name} was not converted from a script (`hoistway convert` writes a new one)");
    }
    let updated = progress::shown("Proving the edits", |progress| script.updated(&edited, progress));
    let checksum = &edited.settings.source_checksum;
    // Making the same update twice is harmless.
    let is_done = updated.as_ref().is_ok_and(|updated| updated.diff().is_empty());
    if !checksum.is_empty()
        && *checksum != script.building().settings.source_checksum
        && !is_done
        && !arguments.force
    {
        bail!(
            "{edited_name} was not converted from {name} as it is now, so an update would undo what has changed in \
            the script (convert it again, or pass --force)"
        );
    }
    let updated = updated.map_err(|unwritten| {
        anyhow!("{name}: {unwritten}\n`hoistway convert` writes the whole building as a new script")
    })?;
    updated
        .warnings()
        .iter()
        .for_each(|it| output::note(format_args!("{}: {it}", it.severity.label().to_lowercase())));
    let diff = updated.diff();
    if arguments.dry_run {
        return output::print_exactly(&diff);
    }
    updated.save(out)?;
    let count = |sign: char| diff.lines().skip(2).filter(|line| line.starts_with(sign)).count();
    match diff.is_empty() {
        true if arguments.output.is_none() => output::print(format_args!("{name} needs no change")),
        _ => output::print(format_args!(
            "Wrote {}: {} added, {} removed",
            out.display(),
            counted(count('+'), "line"),
            count('-')
        )),
    }
}
