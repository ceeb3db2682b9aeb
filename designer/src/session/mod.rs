//! Opens, saves and closes the document without losing work.

mod abandoned;
mod banners;
mod commands;
mod exporting;
mod loading;
mod model_import;
mod open_script;
mod prompts;
mod recovery;
mod recovery_file;
mod saving;
mod script_review;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use hoistway_formats::legacy::{Installation, Report};
use hoistway_formats::{Diagnostic, OpenOptions, is_script};
use hoistway_sim::building::Building;
use serde::{Deserialize, Serialize};

use crate::editor::{Editor, FileRequest, Tab, Version};
use abandoned::RecoveryScanner;
pub use exporting::commands as export_commands;
use loading::{Loaded, Loading};
pub use loading::{Source, blank_building};
use model_import::Confirming;
pub use open_script::OpenScript;
use recovery::Recovery;
use saving::Saving;
use script_review::ScriptReview;
use watcher::{FileStamp, FileWatcher};

/// An action that closes the open document, and so first asks about unsaved work.
pub enum LeaveAction {
    Open(Source),
    Close,
    Quit,
}

/// What is remembered from one run to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RememberedFiles {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub skyscraper_folder: Option<PathBuf>,
}

/// What came back from a file chooser.
enum ChosenPath {
    Open(PathBuf),
    Save(PathBuf, Option<LeaveAction>),
    SkyscraperFolder(PathBuf),
    NewerModel(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SessionState {
    StartScreen,
    Editing,
    Quitting,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Failed {
    Opening,
    Saving,
    Locating,
    Updating,
}

pub struct Session {
    pub remembered: RememberedFiles,
    /// What became of the script's lines or the model's things, if the document was imported.
    pub report: Option<Report>,
    /// The document's text, while it is a script.
    pub script: Option<OpenScript>,
    review: Option<ScriptReview>,
    state: SessionState,
    legacy_root: Option<PathBuf>,
    /// The version that is on disk, or that can be closed without asking.
    saved: Option<Version>,
    loading: Option<Loading>,
    confirming: Option<Confirming>,
    saving: Option<Saving>,
    asking: Option<LeaveAction>,
    /// What failed, and why.
    failure: Option<(Failed, Diagnostic)>,
    chosen: (Sender<ChosenPath>, Receiver<ChosenPath>),
    watcher: Option<FileWatcher>,
    /// The file's stamp when we last read or wrote it, or when the user chose to ignore a change.
    stamp: Option<FileStamp>,
    changed_outside: bool,
    reloads_automatically: bool,
    recovery: Option<Recovery>,
    scanner: Option<RecoveryScanner>,
    /// The recovery file that the user is being asked about discarding.
    discarding: Option<PathBuf>,
    /// Errors for the building's files that could not be read, until the user dismisses the banner.
    missing: Vec<Diagnostic>,
}

impl Session {
    pub fn new(
        remembered: RememberedFiles,
        legacy_root: Option<PathBuf>,
        data_folder: Option<&Path>,
        ctx: &egui::Context,
    ) -> Self {
        let folder = data_folder.map(|folder| folder.join("recovery"));
        Self {
            remembered,
            report: None,
            script: None,
            review: None,
            state: SessionState::StartScreen,
            legacy_root,
            saved: None,
            loading: None,
            confirming: None,
            saving: None,
            asking: None,
            failure: None,
            chosen: channel(),
            watcher: None,
            changed_outside: false,
            reloads_automatically: false,
            stamp: None,
            discarding: None,
            missing: Vec::new(),
            scanner: folder.clone().map(|folder| RecoveryScanner::start(folder, ctx)),
            recovery: folder.map(|folder| Recovery::new(folder, ctx)),
        }
    }

    pub fn has_document(&self) -> bool {
        self.state == SessionState::Editing
    }

    pub fn is_unsaved(&self, editor: &Editor) -> bool {
        let is_typed_in = self.script.as_ref().is_some_and(OpenScript::has_unsaved_typing);
        self.has_document() && (self.saved != Some(editor.version()) || self.is_file_gone() || is_typed_in)
    }

    fn is_file_gone(&self) -> bool {
        self.watcher.as_ref().is_some_and(FileWatcher::is_gone)
    }

    /// Performs the action once any unsaved work has been saved or discarded.
    pub fn leave(&mut self, action: LeaveAction, editor: &mut Editor) {
        editor.ctx().request_repaint();
        if let Some(saving) = &mut self.saving {
            saving.then = Some(action);
        } else if self.is_unsaved(editor) {
            self.asking = Some(action);
        } else {
            self.leave_without_asking(action, editor);
        }
    }

    pub fn open(&mut self, source: Source, editor: &mut Editor) {
        self.leave(LeaveAction::Open(source), editor);
    }

    fn leave_without_asking(&mut self, action: LeaveAction, editor: &mut Editor) {
        match action {
            LeaveAction::Open(source) => self.load(source, editor),
            LeaveAction::Close => {
                self.begin(Loaded::untitled(Building::default()), editor);
                self.state = SessionState::StartScreen;
            }
            LeaveAction::Quit => {
                self.state = SessionState::Quitting;
                editor.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn load(&mut self, source: Source, editor: &Editor) {
        let mut options = OpenOptions::default();
        options.legacy_root.clone_from(&self.legacy_root);
        options.fallback_root.clone_from(&self.remembered.skyscraper_folder);
        self.loading = Some(Loading::start(source, options, &editor.workers));
    }

    /// Opens a building as an untitled document, at once.
    pub fn begin_untitled(&mut self, building: Building, editor: &mut Editor) {
        self.begin(Loaded::untitled(building), editor);
    }

    fn begin(&mut self, loaded: Loaded, editor: &mut Editor) {
        editor.open_meshed(loaded.building, loaded.mesher);
        self.state = SessionState::Editing;
        self.reloads_automatically = false;
        self.confirming = loaded.to_confirm.map(Confirming::new);
        (self.script, self.review) = (loaded.script.map(|script| OpenScript::new(script, None)), None);
        (self.report, self.missing) = (loaded.report, loaded.missing);
        self.set_file(loaded.path, loaded.stamp, editor.version(), editor);
        if self.script.is_some() {
            editor.show_tab(Tab::Script);
        }
        if self.report.is_some() {
            editor.show_tab(Tab::ImportReport);
        }
    }

    fn set_file(
        &mut self,
        path: Option<PathBuf>,
        stamp: Option<FileStamp>,
        version: Version,
        editor: &mut Editor,
    ) {
        const MOST_RECENT: usize = 8;
        (self.saved, self.stamp) = (Some(version), stamp);
        self.changed_outside = false;
        self.watcher =
            path.as_deref().map(|path| FileWatcher::start(path, stamp, editor.stored(), editor.ctx()));
        // The list is stored as text, and one path that is not UTF-8 would make storing it fail.
        if let Some(path) = path.as_ref().filter(|path| path.to_str().is_some()) {
            self.remembered.recent.retain(|other| other != path);
            self.remembered.recent.insert(0, path.clone());
            self.remembered.recent.truncate(MOST_RECENT);
        }
        editor.path = path;
    }

    fn finish_loading(&mut self, source: Source, loaded: Loaded, editor: &mut Editor) {
        match source {
            // Reloading is an undo step, so that the cameras and any unsaved edits are not lost.
            Source::Reload(_) => {
                editor.replace("Reload from disk", loaded.building, loaded.mesher);
                // The old ids may now refer to other objects, and any error about the old version no longer
                // applies.
                editor.selection.clear();
                editor.log.unread = false;
                self.script = loaded.script.map(|script| OpenScript::new(script, self.script.take()));
                (self.report, self.missing) = (loaded.report, loaded.missing);
                self.set_file(loaded.path, loaded.stamp, editor.version(), editor);
            }
            Source::NewerModel(path, _) => {
                editor.replace("Update from a newer IFC", loaded.building, loaded.mesher);
                editor.selection.clear();
                editor.show_tab(Tab::ImportReport);
                self.report = loaded.report;
                if editor.path() == Some(&path) {
                    (self.changed_outside, self.stamp) = (false, FileStamp::of(&path));
                }
            }
            Source::Recovered(copy) => {
                self.begin(loaded, editor);
                self.saved = None;
                let taken = self.scanner.as_mut().and_then(|scanner| scanner.take(&copy.file));
                if let (Some(recovery), Some(taken)) = (&self.recovery, taken) {
                    recovery.supersede(taken);
                }
                editor.log.note("Recovered your unsaved work. Save it to keep it.");
            }
            _ => self.begin(loaded, editor),
        }
    }

    fn choose(
        &self,
        request: FileRequest,
        editor: &mut Editor,
        chosen: impl FnOnce(PathBuf) -> ChosenPath + 'static,
    ) {
        let sender = self.chosen.0.clone();
        editor.choose_file(request, move |path, _| drop(sender.send(chosen(path))));
    }

    fn fail(&mut self, what: Failed, failure: Diagnostic, editor: &mut Editor) {
        editor.log.error(&failure);
        editor.log.unread = false;
        self.failure = Some((what, failure));
    }

    fn reload(&mut self, editor: &Editor) {
        self.changed_outside = false;
        if let Some(path) = editor.path() {
            self.load(Source::Reload(path.to_owned()), editor);
        }
    }

    fn use_skyscraper_folder(&mut self, picked: &Path, editor: &mut Editor) {
        let root = Installation::is_root(picked).then(|| picked.to_owned());
        let Some(root) = root.or_else(|| Installation::root_above(picked)) else {
            let failure = Diagnostic::error("there is no folder called data in it").in_file(picked);
            return self.fail(Failed::Locating, failure, editor);
        };
        self.remembered.skyscraper_folder = Some(root.clone()).filter(|root| root.to_str().is_some());
        self.missing.clear();
        editor.log.note(format!("Textures now come from {}", root.display()));
        if editor.path().is_some_and(is_script) && !self.is_unsaved(editor) {
            // The script's includes may be there too.
            let given = self.legacy_root.replace(root);
            self.reload(editor);
            self.legacy_root = given;
        } else if editor.committed().is_imported() {
            editor.edit("Locate the Skyscraper folder", |building| {
                building.settings_mut().legacy_root = Some(root.to_string_lossy().into_owned());
                Ok(())
            });
        }
    }

    /// Handles the close button, chosen files, finished loads and saves, and changes on disk.
    pub fn update(&mut self, editor: &mut Editor) {
        let ctx = editor.ctx().clone();
        if ctx.input(|input| input.viewport().close_requested()) && self.state != SessionState::Quitting {
            if self.saving.is_some() || self.is_unsaved(editor) {
                ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            }
            self.leave(LeaveAction::Quit, editor);
        }
        while let Ok(chosen) = self.chosen.1.try_recv() {
            match chosen {
                ChosenPath::Open(path) => self.open(Source::File(path), editor),
                ChosenPath::Save(path, then) => self.save_to(path, editor, then),
                ChosenPath::NewerModel(path) => {
                    self.load(Source::NewerModel(path, editor.stored().clone()), editor)
                }
                ChosenPath::SkyscraperFolder(path) => self.use_skyscraper_folder(&path, editor),
            }
        }
        if let Some(outcome) = self.loading.as_ref().and_then(|loading| loading.job.poll())
            && let Some(loading) = self.loading.take()
        {
            match outcome.flatten() {
                Ok(loaded) => self.finish_loading(loading.source, loaded, editor),
                Err(failure) if self.reloads_automatically && loading.is_reload() => {
                    editor.log.error(failure)
                }
                Err(failure) if matches!(loading.source, Source::NewerModel(..)) => {
                    self.fail(Failed::Updating, failure, editor)
                }
                Err(failure) => self.fail(Failed::Opening, failure, editor),
            }
        }
        self.finish_saving(editor);
        if let Some(script) = &mut self.script
            && script.follow_typing(editor)
        {
            self.report = Some(script.current().report().clone());
        }
        self.scanner.iter_mut().for_each(RecoveryScanner::update);
        if self.saving.is_none()
            && self.loading.is_none()
            && self.watcher.as_ref().is_some_and(FileWatcher::take_change)
        {
            self.changed_outside = true;
            if self.reloads_automatically && !self.is_unsaved(editor) {
                self.reload(editor);
            }
        }
    }

    /// Keeps the recovery file in step with the unsaved work.
    pub fn update_recovery(&mut self, editor: &mut Editor) {
        let unsaved = self.is_unsaved(editor);
        if let Some(recovery) = &mut self.recovery {
            recovery.follow(unsaved, self.stamp, editor);
        }
    }
}
