//! Saving edits into the script that a building was imported from, so that only the lines they concern change.
//!
//! ```
//! use hoistway_formats::write_back::Script;
//! use hoistway_formats::{OpenOptions, Progress};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("Tower.bld");
//! # std::fs::write(&path, "<Globals>\n  Name = Tower  # for now\n<EndGlobals>\n")?;
//! let script = Script::open(&path, &OpenOptions::default(), &Progress::default())?;
//! let mut building = script.building().clone();
//! building.settings_mut().name = "Spire".into();
//!
//! let updated = script.updated(&building, &Progress::default())?;
//! assert!(updated.diff().contains("+  Name = Spire  # for now"));
//! updated.save(&path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, an import is traced, so that each thing is known by the runs of the lines that made it. `rounds` then
//! changes those lines, imports the result and compares it with the `goal`, until nothing differs or it gives up.

mod additions;
mod behaviour;
mod block;
mod difference;
mod draft;
mod elements;
mod faces;
mod goal;
mod guards;
mod inventory;
mod layouts;
mod line_index;
mod naming;
mod notes;
mod numbers;
mod patching;
mod plain;
mod proof;
mod renumbering;
mod rewriting;
mod rounds;
mod settings;
mod source;
mod statement;
mod structure;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hoistway_sim::building::{Building, FloorNumber, Object};

use self::draft::Draft;
use self::goal::Goal;
use self::line_index::LineIndex;
use self::naming::Names;
use self::source::Source;
use crate::legacy::{self, Report};
use crate::{Diagnostic, OpenOptions, Progress, files, text};

/// A script's text, and the building that it has been shown to make. Cloning one takes little time.
#[derive(Clone)]
pub struct Script {
    path: PathBuf,
    options: OpenOptions,
    /// The bytes that the file had when it was last read or saved.
    stored: Arc<[u8]>,
    draft: Arc<Draft>,
    building: Building,
    names: Arc<Names>,
    /// The wells and cars whose lines the full export's writer made.
    exported: BTreeSet<Object>,
    new_ends: BTreeSet<i32>,
    lines: Arc<LineIndex>,
    /// The images that saving writes too.
    images: Arc<Vec<(String, Vec<u8>)>>,
    warnings: Vec<Diagnostic>,
}

/// The edits that could not be written into a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unwritten {
    /// One for each, with the objects that it concerns.
    pub causes: Vec<Diagnostic>,
}

impl fmt::Display for Unwritten {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CAUSES: usize = 12;
        formatter.write_str("these edits cannot be written into the script, so it is left as it is:")?;
        self.causes.iter().take(MOST_CAUSES).try_for_each(|cause| write!(formatter, "\n  {cause}"))?;
        match self.causes.len().saturating_sub(MOST_CAUSES) {
            0 => Ok(()),
            more => write!(formatter, "\n  and {more} more"),
        }
    }
}

impl std::error::Error for Unwritten {}

impl From<Diagnostic> for Unwritten {
    fn from(cause: Diagnostic) -> Self {
        Self { causes: vec![cause] }
    }
}

impl Script {
    /// Imports a script as [`open`](crate::open) does, and keeps its text.
    pub fn open(path: &Path, options: &OpenOptions, progress: &Progress) -> Result<Self, Diagnostic> {
        let stored = files::read(path, legacy::MOST_BYTES)?;
        Self::import(Source::new(&stored), stored.into(), path, options, progress)
    }

    fn import(
        source: Source,
        stored: Arc<[u8]>,
        path: &Path,
        options: &OpenOptions,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let draft = Draft::new(source, path, options, progress).map_err(|error| error.in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            options: options.clone(),
            stored,
            building: draft.building.clone(),
            names: Arc::new(draft.names.clone()),
            exported: BTreeSet::new(),
            new_ends: BTreeSet::new(),
            lines: Arc::new(LineIndex::of_import(&draft)),
            images: Arc::default(),
            warnings: Vec::new(),
            draft: Arc::new(draft),
        })
    }

    /// The same file with another text, imported afresh. Nothing is saved.
    pub fn with_text(&self, text: &str, progress: &Progress) -> Result<Self, Diagnostic> {
        if !self.draft.source.can_hold(text) {
            let refusal =
                Diagnostic::error("the script is in Windows-1252, which lacks one of these characters");
            return Err(refusal.in_file(&self.path));
        }
        let script = Self::import(
            self.draft.source.with_text(text),
            self.stored.clone(),
            &self.path,
            &self.options,
            progress,
        )?;
        Ok(Self { images: self.images.clone(), ..script })
    }

    /// The script that makes an edited version of [`building`](Self::building). Nothing is saved.
    ///
    /// The new text is imported and compared with the edited building before it is given.
    pub fn updated(&self, edited: &Building, progress: &Progress) -> Result<Self, Unwritten> {
        if edited.is_clone_of(&self.building) {
            return Ok(self.clone());
        }
        edited.validate().map_err(|fault| Diagnostic::error(fault.message))?;
        let goal = Goal::new(
            edited,
            &self.building,
            &self.names,
            &self.exported,
            &self.draft,
            self.new_ends.clone(),
        );
        let proved = rounds::run(self, &goal, progress).map_err(|causes| Unwritten { causes })?;
        let mut images = proved.added.files;
        let earlier: Vec<_> = self
            .images
            .iter()
            .filter(|(path, _)| images.iter().all(|(other, _)| other != path))
            .cloned()
            .collect();
        images.extend(earlier);
        Ok(Self {
            building: edited.clone(),
            lines: Arc::new(LineIndex::of_goal(&goal, &proved.draft, &proved.difference)),
            draft: proved.draft,
            images: Arc::new(images),
            warnings: [notes::losses(&goal), proved.added.notes].concat(),
            exported: goal.added,
            new_ends: goal.new_ends,
            names: Arc::new(goal.names),
            ..self.clone()
        })
    }

    /// The building that it makes: its import, or the one that it was last updated to.
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// What became of its lines.
    pub fn report(&self) -> &Report {
        &self.draft.report
    }

    /// What the last update could not carry.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its text, with `\n` at the end of each line.
    pub fn text(&self) -> String {
        text::decode(&self.draft.source.bytes())
    }

    /// The lines that make an object, counted from 1. With a floor, those that make it there, if any do.
    pub fn lines_of(&self, object: Object, floor: Option<FloorNumber>) -> Vec<u32> {
        self.lines.lines_of(object, floor)
    }

    /// The objects that a line makes.
    pub fn objects_of(&self, line: u32) -> Vec<Object> {
        self.lines.objects_of(line)
    }

    /// A unified diff from the file as it was last read or saved. It is empty if no line differs.
    pub fn diff(&self) -> String {
        let (old, new) = (Source::new(&self.stored).text_for_diff(), self.draft.source.text_for_diff());
        let name = self.path.to_string_lossy();
        similar::TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string()
    }

    /// Whether its file has changed since it was last read or saved. One that is gone has not.
    fn is_changed_outside(&self) -> bool {
        self.path.exists()
            && !files::read(&self.path, legacy::MOST_BYTES).is_ok_and(|bytes| *bytes == *self.stored)
    }

    /// An image goes in the Skyscraper folder only if the script is in it. An import also looks beside the script.
    fn place_of(&self, image: &str, script: &Path) -> PathBuf {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let folder = std::path::absolute(script).ok().and_then(|script| real(script.parent()?));
        let root = self.draft.building.settings.legacy_root.as_ref().and_then(|root| real(root.as_ref()));
        match root.filter(|root| folder.is_some_and(|folder| folder.starts_with(root))) {
            Some(root) => root.join(image),
            None => script.with_file_name(image.trim_start_matches("data/")),
        }
    }

    /// The same text, to be compared with the file as it is now, and saved over it.
    pub fn overwriting_outside_changes(&self) -> Self {
        let stored =
            files::read(&self.path, legacy::MOST_BYTES).map_or_else(|_| self.stored.clone(), Arc::from);
        Self { stored, ..self.clone() }
    }

    /// Writes it and any new images, all or nothing, and gives the script as it then is.
    ///
    /// What it replaces is kept with `.bak` added to its name. It refuses to replace its own file if that
    /// has changed.
    pub fn save(&self, path: &Path) -> Result<Self, Diagnostic> {
        let is_own = files::is_same_file(path, &self.path);
        if is_own && self.is_changed_outside() {
            let refusal = Diagnostic::error(
                "the script has been changed by another program, and those changes would be lost",
            );
            return Err(refusal.with_hint("open it again, or save under another name").in_file(path));
        }
        files::refuse_other_kind(path, "bld")?;
        let bytes = self.draft.source.bytes();
        let mut companions: Vec<_> =
            self.images.iter().map(|(name, image)| (self.place_of(name, path), image.clone())).collect();
        let old = files::Target::of(path)?
            .replaced()
            .map(|old| files::read(old, legacy::MOST_BYTES))
            .transpose()?;
        let is_same = old.as_ref() == Some(&bytes);
        companions.extend(old.filter(|_| !is_same).map(|old| (path.with_added_extension("bak"), old)));
        if !is_same || !companions.is_empty() {
            files::write_all((path, &bytes), &companions)?;
        }
        Ok(Self {
            path: path.to_owned(),
            stored: bytes.into(),
            images: Arc::default(),
            warnings: Vec::new(),
            ..self.clone()
        })
    }
}
