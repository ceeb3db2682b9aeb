//! The building that a command reads.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use hoistway::job::catch_panic;
use hoistway::measure::counted;
use hoistway_formats::{OpenOptions, Opened, export, files};
use hoistway_sim::building::Building;

use super::output::{self, WrongUsage};
use super::progress;

#[derive(clap::Args)]
pub(super) struct Input {
    /// The building: .ron, an IFC model (.ifc or .ifczip), or a Skyscraper .bld script
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The Skyscraper folder, which holds data/ [default: the nearest above the file]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = folder)]
    pub legacy_root: Option<PathBuf>,
}

impl Input {
    /// The building with its import report, for a command that shows the report itself.
    pub fn open(&self) -> Result<Opened, hoistway_formats::Diagnostic> {
        let mut options = OpenOptions::default();
        options.legacy_root.clone_from(&self.legacy_root);
        progress::shown("Opening", |progress| {
            catch_panic(|| hoistway_formats::open(&self.file, &options, progress)).flatten()
        })
    }

    /// The building, with a warning if a script's lines were left out of it or its files are missing.
    pub fn building(&self) -> anyhow::Result<Building> {
        let opened = self.open()?;
        if let Some(report) = opened.import.filter(|report| report.errors > 0) {
            let (noun, verb) =
                if opened.building.settings.model.is_some() { ("shape", "read") } else { ("command", "run") };
            let (file, failed) = (self.file.display(), counted(report.errors, noun));
            output::note(format_args!("warning: {file}: {failed} could not be {verb}; see `hoistway check`"));
        }
        if let [first, rest @ ..] = &opened.missing[..] {
            let more = format!(", and {}; see `hoistway check`", counted(rest.len(), "other file"));
            output::note(format_args!("warning: {first}{}", if rest.is_empty() { "" } else { &more }));
        }
        Ok(opened.building)
    }

    /// Refuses, before any work is done, to write a file of this extension's kind where it would
    /// replace the input or anything else that the user cannot have meant to lose.
    pub fn check_output(&self, building: &Building, path: &Path, extension: &str) -> anyhow::Result<()> {
        refuse_to_replace(&self.file, path)?;
        Ok(export::check_destination(building, path, extension)?)
    }

    /// As [`check_output`](Self::check_output), but a building may be saved over its own file.
    pub fn check_save(&self, building: &Building, path: &Path) -> anyhow::Result<()> {
        if files::is_same_file(&self.file, path) && !hoistway_formats::ifc::is_model(path) {
            Ok(())
        } else {
            self.check_output(building, path, "ron")
        }
    }
}

pub(super) fn refuse_to_replace(input: &Path, output: &Path) -> Result<(), WrongUsage> {
    if files::is_same_file(input, output) {
        return Err(WrongUsage(format!("{} is being read; write to another file", output.display())));
    }
    Ok(())
}

pub(super) fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
