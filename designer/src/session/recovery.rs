//! Keeps a recovery file of the unsaved work.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use hoistway_formats::Diagnostic;
use hoistway_sim::building::Building;

use super::abandoned::AbandonedCopy;
use super::recovery_file::{self, RecoveryHeader};
use super::watcher::FileStamp;
use crate::editor::{Editor, Version};
use crate::job::{Job, catch_panic};

/// How long to wait for further edits before writing.
const DELAY: Duration = Duration::from_secs(1);

enum WriterRequest {
    Keep(Building, RecoveryHeader),
    Forget,
    /// Removes a recovered file once this process has written its own.
    Supersede(AbandonedCopy),
}

enum WriterEvent {
    Failed(Diagnostic),
    /// Another window has made this file, to ask whether this one has hung.
    Pinged(PathBuf),
}

/// Writes on its own thread, which keeps working if the window hangs or panics.
pub(super) struct Recovery {
    requests: Option<Sender<WriterRequest>>,
    events: Receiver<WriterEvent>,
    writer: Option<Job<()>>,
    kept: Option<Version>,
}

impl Recovery {
    pub(super) fn new(folder: PathBuf, ctx: &egui::Context) -> Self {
        let ((requests, received), (sender, events)) = (channel(), channel());
        let writer =
            RecoveryWriter { folder, own: None, superseded: Vec::new(), events: sender, ctx: ctx.clone() };
        let writer = Job::service("recovery writer", move |_| writer.run(&received));
        Self { requests: Some(requests), events, writer: Some(writer), kept: None }
    }

    fn request(&self, request: WriterRequest) {
        if let Some(requests) = &self.requests {
            requests.send(request).ok();
        }
    }

    pub(super) fn supersede(&self, abandoned: AbandonedCopy) {
        self.request(WriterRequest::Supersede(abandoned));
    }

    /// `stamp` is that of the document's file when it was last loaded or saved.
    pub(super) fn follow(&mut self, unsaved: bool, stamp: Option<FileStamp>, editor: &mut Editor) {
        let wanted = unsaved.then(|| editor.version());
        if wanted != self.kept {
            self.kept = wanted;
            let origin = editor.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
            let keep = WriterRequest::Keep(
                editor.stored().clone(),
                RecoveryHeader { title: editor.title(), origin, stamp },
            );
            self.request(if unsaved { keep } else { WriterRequest::Forget });
        }
        for event in self.events.try_iter() {
            match event {
                WriterEvent::Failed(why) => {
                    editor.log.warn(format!("Unsaved work is not being copied for recovery. {why}"))
                }
                WriterEvent::Pinged(ping_file) => drop(fs::remove_file(ping_file)),
            }
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.requests = None;
        Job::wait(&mut self.writer);
    }
}

struct RecoveryWriter {
    folder: PathBuf,
    own: Option<(PathBuf, File)>,
    superseded: Vec<AbandonedCopy>,
    events: Sender<WriterEvent>,
    ctx: egui::Context,
}

impl RecoveryWriter {
    fn run(mut self, requests: &Receiver<WriterRequest>) {
        let mut was_failing = false;
        loop {
            self.forward_ping();
            let first = match requests.recv_timeout(DELAY) {
                Ok(request) => request,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let due = Instant::now() + DELAY;
            let gathered = std::iter::from_fn(|| {
                requests.recv_timeout(due.checked_duration_since(Instant::now())?).ok()
            });
            let mut latest = None;
            for request in std::iter::once(first).chain(gathered) {
                latest = None;
                match request {
                    WriterRequest::Keep(building, header) => latest = Some((building, header)),
                    WriterRequest::Forget => self.forget(),
                    WriterRequest::Supersede(old) => self.superseded.push(old),
                }
            }
            if let Some((building, header)) = latest {
                let failure = catch_panic(|| self.write(&building, &header)).flatten().err();
                if !std::mem::replace(&mut was_failing, failure.is_some())
                    && let Some(failure) = failure
                {
                    self.send_event(WriterEvent::Failed(failure));
                }
            }
        }
    }

    fn send_event(&self, event: WriterEvent) {
        self.events.send(event).ok();
        self.ctx.request_repaint();
    }

    /// Passes a ping to the UI thread, since only that can show that it has not hung.
    fn forward_ping(&self) {
        let ping_file = self.own.as_ref().map(|(copy, _)| recovery_file::ping_file(copy));
        if let Some(ping_file) = ping_file.filter(|ping_file| ping_file.exists()) {
            self.send_event(WriterEvent::Pinged(ping_file));
        }
    }

    fn forget(&mut self) {
        self.superseded.drain(..).for_each(AbandonedCopy::discard);
        if let Some((copy, lock)) = self.own.take() {
            recovery_file::remove(&copy, Some(lock));
        }
    }

    fn write(&mut self, building: &Building, header: &RecoveryHeader) -> Result<(), Diagnostic> {
        let (copy, _) = match &self.own {
            Some(own) => own,
            None => {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
                let copy = self.folder.join(format!("{now}-{}.ron", std::process::id()));
                let lock = fs::create_dir_all(&self.folder).and_then(|()| recovery_file::lock(&copy));
                let lock =
                    lock.map_err(|error| Diagnostic::error(error.to_string()).in_file(&self.folder))?;
                self.own.insert((copy, lock))
            }
        };
        recovery_file::write(copy, header, building)?;
        self.superseded.drain(..).for_each(AbandonedCopy::discard);
        Ok(())
    }
}
