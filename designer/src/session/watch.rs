//! Notices when another program changes or removes the document's file, or changes one that it includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use hoistway_formats::is_script;
use hoistway_formats::legacy::Installation;
use hoistway_sim::building::{Building, Settings};
use serde::{Deserialize, Serialize};

/// Enough about a file to tell that it has been written.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    modified: SystemTime,
    bytes: u64,
}

impl Stamp {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        Some(Self { modified: about.modified().ok()?, bytes: about.len() })
    }
}

/// Looks at a file until it is dropped. It polls, which also works on network drives.
pub(super) struct Watch(Arc<Seen>);

#[derive(Default)]
struct Seen {
    changed: AtomicBool,
    gone: AtomicBool,
}

impl Watch {
    /// `stamp` is how the file was when `building` was read from it or written to it.
    pub(super) fn start(path: &Path, stamp: Option<Stamp>, building: &Building, ctx: &egui::Context) -> Self {
        let watch = Self(Arc::default());
        let (shared, path, ctx) = (Arc::downgrade(&watch.0), path.to_owned(), ctx.clone());
        let settings = Arc::clone(&building.settings);
        std::thread::spawn(move || {
            let includes = includes(&path, &settings);
            let stamps =
                |own| Vec::from_iter([own].into_iter().chain(includes.iter().map(|file| Stamp::of(file))));
            let mut known = stamps(stamp);
            let mut seen = known.clone();
            loop {
                std::thread::sleep(Duration::from_millis(400));
                let Some(shared) = shared.upgrade() else { return };
                let now = stamps(Stamp::of(&path));
                let gone = now[0].is_none() && seen[0].is_none();
                if shared.gone.swap(gone, Relaxed) != gone {
                    ctx.request_repaint();
                }
                // Seeing the same twice means that the writer has finished.
                if now[0].is_some() && now == seen && now != known {
                    known.clone_from(&now);
                    shared.changed.store(true, Relaxed);
                    ctx.request_repaint();
                }
                seen = now;
            }
        });
        watch
    }

    pub(super) fn take_change(&self) -> bool {
        self.0.changed.swap(false, Relaxed)
    }

    pub(super) fn is_gone(&self) -> bool {
        self.0.gone.load(Relaxed)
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
