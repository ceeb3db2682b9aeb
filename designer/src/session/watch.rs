//! Notices when another program changes the document's file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

/// Enough about a file to tell that it has been written.
#[derive(Clone, Copy, PartialEq, Eq)]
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
pub(super) struct Watch(Arc<AtomicBool>);

impl Watch {
    pub(super) fn start(path: &Path, mut known: Option<Stamp>, ctx: &egui::Context) -> Self {
        let watch = Self(Arc::default());
        let (changed, path, ctx) = (Arc::downgrade(&watch.0), path.to_owned(), ctx.clone());
        std::thread::spawn(move || {
            let mut seen = known;
            loop {
                std::thread::sleep(Duration::from_millis(400));
                let Some(changed) = changed.upgrade() else { return };
                let now = Stamp::of(&path);
                // Seeing the same twice means that the writer has finished.
                if now.is_some() && now == seen && now != known {
                    known = now;
                    changed.store(true, Relaxed);
                    ctx.request_repaint();
                }
                seen = now;
            }
        });
        watch
    }

    pub(super) fn take_change(&self) -> bool {
        self.0.swap(false, Relaxed)
    }
}
