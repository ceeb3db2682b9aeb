//! Saves the document in the background, and never silently overwrites another program's changes.

use std::path::PathBuf;

use hoistway_formats::write_back::Script;
use hoistway_formats::{Diagnostic, is_imported};

use super::script_review::ScriptReview;
use super::watcher::FileStamp;
use super::{ChosenPath, Failed, LeaveAction, Session};
use crate::editor::{Editor, FileRequest, Version};
use crate::job::Job;
use crate::paths::file_name;

/// The file's new stamp, and the script as it now is, if it is one.
type Saved = (Option<FileStamp>, Option<Script>);

pub(super) struct Saving {
    job: Job<Result<Saved, Diagnostic>>,
    path: PathBuf,
    version: Version,
    /// Where to save next, if the user asked again meanwhile.
    again: Option<PathBuf>,
    pub(super) then: Option<LeaveAction>,
}

impl Session {
    pub(super) fn save(&mut self, editor: &mut Editor, then: Option<LeaveAction>) {
        // The watcher may not have noticed a change yet. If there is one, Save As asks before replacing the
        // file.
        let now = editor
            .path()
            .filter(|path| (self.script.is_some() || !is_imported(path)) && self.saving.is_none())
            .and_then(FileStamp::of);
        self.changed_outside |= now.is_some() && now != self.stamp;
        match editor.path().filter(|_| !self.changed_outside) {
            Some(_) if self.script.is_some() => self.review = Some(ScriptReview::new(then)),
            Some(path) if !is_imported(path) => self.save_to(path.to_owned(), editor, then),
            _ => self.save_as(editor, then),
        }
    }

    /// Writes the text that the user has just reviewed.
    pub(super) fn save_script(&mut self, editor: &Editor, then: Option<LeaveAction>) {
        let Some((script, path)) = self.script.as_ref().zip(editor.path()) else { return };
        let (script, target) = (script.current().clone(), path.to_owned());
        let job = editor
            .workers
            .spawn(move |_| script.save(&target).map(|saved| (FileStamp::of(&target), Some(saved))));
        self.saving =
            Some(Saving { job, path: path.to_owned(), version: editor.version(), again: None, then });
    }

    pub(super) fn save_as(&self, editor: &mut Editor, then: Option<LeaveAction>) {
        let title = if self.changed_outside {
            "Another program changed the file. Save where?"
        } else {
            "Save the building"
        };
        let request = FileRequest::save(title, &editor.title(), "ron");
        self.choose(request, editor, |path| ChosenPath::Save(path, then));
    }

    pub(super) fn save_to(&mut self, path: PathBuf, editor: &Editor, then: Option<LeaveAction>) {
        if let Some(saving) = &mut self.saving {
            (saving.again, saving.then) = (Some(path), then);
            return;
        }
        let (building, target) = (editor.stored().clone(), path.clone());
        let job = editor.workers.spawn(move |_| {
            hoistway_formats::save(&building, &target).map(|()| (FileStamp::of(&target), None))
        });
        self.saving = Some(Saving { job, path, version: editor.version(), again: None, then });
    }

    pub(super) fn finish_saving(&mut self, editor: &mut Editor) {
        let Some(outcome) = self.saving.as_ref().and_then(|saving| saving.job.poll()) else { return };
        let Some(Saving { path, version, again, then, .. }) = self.saving.take() else { return };
        match outcome.flatten() {
            Ok((stamp, saved)) => {
                match self.script.as_mut().zip(saved) {
                    Some((script, saved)) => script.note_saved(saved, version),
                    None => (self.script, self.review) = (None, None),
                }
                editor.log.note(format!("Saved {}", file_name(&path)));
                self.set_file(Some(path), stamp, version, editor);
                match (again, then) {
                    (Some(path), then) => self.save_to(path, editor, then),
                    (None, Some(action)) => self.leave(action, editor),
                    (None, None) => {}
                }
            }
            Err(failure) => self.fail(Failed::Saving, failure, editor),
        }
    }
}
