//! Keeps an open script's text and the building in step, whichever of them is edited.

use std::collections::VecDeque;
use std::time::Duration;

use hoistway_formats::Diagnostic;
use hoistway_formats::write_back::{Script, Unwritten};
use hoistway_sim::building::Building;
use hoistway_sim::geometry::Mesher;

use crate::editor::{Editor, Version};
use crate::job::Job;

/// Typed text is imported after a pause of this many seconds.
const PAUSE: f64 = 0.5;
/// How many earlier texts are kept for undo to return to.
const MOST_EARLIER: usize = 200;

type Update = Result<(Script, Result<Script, Unwritten>), Diagnostic>;

pub struct OpenScript {
    /// As it was last opened, saved or typed. Each update starts from here, so an edit that is undone leaves no trace.
    base: Script,
    /// Each import gives new ids, so a building that undo brings back needs the text that it came from.
    earlier: VecDeque<(String, String)>,
    /// With the building's edits, as far as they could be written.
    current: Script,
    /// The version of the building that `current` and `unwritten` are about.
    version: Option<Version>,
    unwritten: Option<Unwritten>,
    updating: Option<(Version, Job<Update>)>,
    /// What the Script panel shows.
    pub text: String,
    /// When the text was last typed in, if it has not been imported since.
    typed_at: Option<f64>,
    importing: Option<Job<Result<(Script, Mesher), Diagnostic>>>,
    /// Why the typed text cannot be imported.
    fault: Option<Diagnostic>,
    has_unsaved_typing: bool,
}

fn checksum(building: &Building) -> String {
    building.settings.source_checksum.clone()
}

impl OpenScript {
    /// `before` is the script that a reload replaces.
    pub(super) fn new(script: Script, before: Option<Self>) -> Self {
        let mut earlier = VecDeque::new();
        if let Some(mut before) = before {
            before.remember_base();
            earlier = before.earlier;
        }
        Self {
            text: script.text(),
            current: script.clone(),
            base: script,
            earlier,
            version: None,
            unwritten: None,
            updating: None,
            typed_at: None,
            importing: None,
            fault: None,
            has_unsaved_typing: false,
        }
    }

    fn remember_base(&mut self) {
        let checksum = checksum(self.base.building());
        if self.earlier.iter().all(|(known, _)| *known != checksum) {
            self.earlier.push_front((checksum, self.base.text()));
            self.earlier.truncate(MOST_EARLIER);
        }
    }

    pub fn current(&self) -> &Script {
        &self.current
    }

    pub fn unwritten(&self) -> Option<&Unwritten> {
        self.unwritten.as_ref()
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }

    /// Typing that changes only comments leaves the building as it is.
    pub(super) fn has_unsaved_typing(&self) -> bool {
        self.has_unsaved_typing
    }

    /// Whether the text has been typed in, and the building has yet to follow.
    pub fn is_ahead(&self) -> bool {
        self.typed_at.is_some() || self.importing.is_some() || self.fault.is_some()
    }

    /// Whether the building has been edited, and the text has yet to follow.
    pub fn is_behind(&self, editor: &Editor) -> bool {
        self.version != Some(editor.version())
    }

    pub fn note_typing(&mut self, editor: &Editor) {
        (self.typed_at, self.importing, self.has_unsaved_typing) = (Some(editor.ctx().time()), None, true);
    }

    pub fn discard_typing(&mut self) {
        (self.typed_at, self.importing, self.fault, self.text) = (None, None, None, self.current.text());
    }

    /// Saving will replace what another program has put in the file.
    pub(super) fn overrule_outside_change(&mut self) {
        (self.base, self.current) =
            (self.base.overwriting_outside_changes(), self.current.overwriting_outside_changes());
    }

    pub(super) fn note_saved(&mut self, saved: Script, version: Version) {
        self.remember_base();
        (self.base, self.current, self.version, self.updating) = (saved.clone(), saved, Some(version), None);
        self.has_unsaved_typing = self.is_ahead();
    }

    /// Makes the building follow the typed text. It says whether it has just done so.
    pub(super) fn follow_typing(&mut self, editor: &mut Editor) -> bool {
        if self.typed_at.take_if(|at| editor.ctx().time() - *at >= PAUSE).is_some() {
            let (script, text) = (self.current.clone(), self.text.clone());
            self.importing = Some(editor.workers.spawn(move |progress| {
                let (script, mut mesher) = (script.with_text(&text, progress)?, Mesher::default());
                mesher.update(script.building());
                Ok((script, mesher))
            }));
        } else if self.typed_at.is_some() {
            editor.ctx().request_repaint_after(Duration::from_secs_f64(PAUSE / 4.0));
        }
        let Some(outcome) = Job::finish(&mut self.importing) else { return false };
        let Ok((script, mesher)) = outcome.flatten().map_err(|fault| self.fault = Some(fault)) else {
            return false;
        };
        self.remember_base();
        if self.is_behind(editor) {
            editor.log.warn(
                "The typed script has replaced the edits that were made meanwhile. Undo brings them back",
            );
        }
        editor.replace("Edit the script", script.building().clone(), mesher);
        // The old ids may now be those of other objects.
        editor.selection.clear();
        (self.base, self.current, self.version) = (script.clone(), script, Some(editor.version()));
        (self.fault, self.unwritten, self.updating) = (None, None, None);
        true
    }

    /// Makes the text follow the building. Call it in every frame that needs the text.
    pub fn follow_building(&mut self, editor: &Editor) {
        if self.is_ahead() || !self.is_behind(editor) {
            self.updating = None;
            return;
        }
        let Some((_, job)) = self.updating.as_ref().filter(|(version, _)| *version == editor.version())
        else {
            return self.start_update(editor);
        };
        let Some(outcome) = job.poll() else { return };
        (self.version, self.updating) = (Some(editor.version()), None);
        let outcome = outcome.flatten().map_err(Unwritten::from).and_then(|(base, updated)| {
            self.remember_base();
            self.base = base;
            updated
        });
        self.unwritten = outcome.map(|updated| (self.text, self.current) = (updated.text(), updated)).err();
        editor.ctx().request_repaint();
    }

    fn start_update(&mut self, editor: &Editor) {
        let (base, building) = (self.base.clone(), editor.stored().clone());
        let earlier = self.earlier.iter().find(|(known, _)| *known == checksum(&building));
        let earlier = earlier.filter(|_| checksum(base.building()) != checksum(&building)).cloned();
        let job = editor.workers.spawn(move |progress| {
            let base = earlier.map_or(Ok(base.clone()), |(_, text)| base.with_text(&text, progress))?;
            let updated = base.updated(&building, progress);
            Ok((base, updated))
        });
        self.updating = Some((editor.version(), job));
    }
}
