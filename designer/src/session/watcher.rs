//! Notices when another program changes or removes the document's file, or changes one that it includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use hoistway_formats::is_script;
use hoistway_formats::legacy::Installation;
use hoistway_sim::building::{Building, Settings};
use serde::{Deserialize, Serialize};

use crate::job::Job;

/// A file's time and size, which show whether it has been written since.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FileStamp {
    modified: SystemTime,
    bytes: u64,
}

impl FileStamp {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        Some(Self { modified: about.modified().ok()?, bytes: about.len() })
    }
}

/// Watches a file until it is dropped. It polls, because that also works on network drives.
pub(super) struct FileWatcher {
    flags: Arc<WatchFlags>,
    _polling: Job<()>,
}

#[derive(Default)]
struct WatchFlags {
    changed: AtomicBool,
    gone: AtomicBool,
}

impl FileWatcher {
    /// `stamp` is the file's when `building` was read from it or written to it.
    pub(super) fn start(
        path: &Path,
        stamp: Option<FileStamp>,
        building: &Building,
        ctx: &egui::Context,
    ) -> Self {
        let flags = Arc::<WatchFlags>::default();
        let (shared, path, ctx) = (Arc::clone(&flags), path.to_owned(), ctx.clone());
        let settings = Arc::clone(&building.settings);
        let polling = Job::service("file watcher", move |progress| {
            let includes = includes(&path, &settings);
            let stamps = |own| {
                Vec::from_iter([own].into_iter().chain(includes.iter().map(|file| FileStamp::of(file))))
            };
            let mut known = stamps(stamp);
            let mut seen = known.clone();
            loop {
                std::thread::sleep(Duration::from_millis(400));
                if progress.is_cancelled() {
                    return;
                }
                let now = stamps(FileStamp::of(&path));
                let gone = now[0].is_none() && seen[0].is_none();
                if shared.gone.swap(gone, Relaxed) != gone {
                    ctx.request_repaint();
                }
                // Two equal readings in a row mean that the other program has finished writing.
                if now[0].is_some() && now == seen && now != known {
                    known.clone_from(&now);
                    shared.changed.store(true, Relaxed);
                    ctx.request_repaint();
                }
                seen = now;
            }
        });
        Self { flags, _polling: polling }
    }

    pub(super) fn take_change(&self) -> bool {
        self.flags.changed.swap(false, Relaxed)
    }

    pub(super) fn is_gone(&self) -> bool {
        self.flags.gone.load(Relaxed)
    }
}

/// The other files that a script was read from.
fn includes(path: &Path, settings: &Settings) -> Vec<PathBuf> {
    if !is_script(path) {
        return Vec::new();
    }
    let folders = Installation::new(settings.legacy_root.iter().map(Path::new).chain(path.parent()));
    settings.source_files.iter().skip(1).filter_map(|name| folders.find(name)).collect()
}
