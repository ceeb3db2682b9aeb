//! Finds the recovery files of other Hoistway processes that have crashed or hung.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use hoistway_formats::Progress;

use super::recovery_file::{self, RecoveryFile};
use crate::job::Job;

const SCAN_PERIOD: Duration = Duration::from_secs(1);
/// A window counts as hung if it has not answered a ping after this many scans.
const SCANS_UNTIL_HUNG: u32 = 4;

pub(super) struct AbandonedCopy {
    pub copy: RecoveryFile,
    /// Stops other windows from offering the same file. `None` if a hung window still holds the lock.
    lock: Option<File>,
}

impl AbandonedCopy {
    fn claim(file: &Path) -> io::Result<Self> {
        let lock = Some(recovery_file::lock(file)?);

        Ok(Self { copy: RecoveryFile::read(file)?, lock })
    }

    pub fn is_hung(&self) -> bool {
        self.lock.is_none()
    }

    pub fn discard(self) {
        recovery_file::remove(&self.copy.file, self.lock);
    }
}

/// Keeps scanning after launch, since a process that is being killed holds its lock for a moment.
pub(super) struct RecoveryScanner {
    /// The oldest first.
    pub found: Vec<AbandonedCopy>,
    later: Receiver<AbandonedCopy>,
    _scanning: Job<()>,
}

impl RecoveryScanner {
    pub fn start(folder: PathBuf, ctx: &egui::Context) -> Self {
        let (mut found, mut pinged) = (Vec::new(), Vec::new());
        for file in recovery_file::all_in(&folder) {
            match AbandonedCopy::claim(&file) {
                Ok(abandoned) => found.push(abandoned),
                Err(_) => pinged.extend(File::create(recovery_file::ping_file(&file)).ok().map(|_| file)),
            }
        }
        found.sort_by_key(|abandoned| abandoned.copy.written);
        let ((sender, later), ctx) = (channel(), ctx.clone());
        let held = found.iter().map(|it| it.copy.file.clone()).collect();
        let scan = move |progress: &Progress| keep_scanning(&folder, &pinged, held, progress, &sender, &ctx);
        Self { found, later, _scanning: Job::service("recovery scanner", scan) }
    }

    /// Adds the files found since the last call.
    pub fn update(&mut self) {
        for new in self.later.try_iter() {
            self.found.retain(|known| known.copy.file != new.copy.file);
            self.found.push(new);
        }
    }

    pub fn take(&mut self, file: &Path) -> Option<AbandonedCopy> {
        self.found.extract_if(.., |abandoned| abandoned.copy.file == file).next()
    }
}

fn keep_scanning(
    folder: &Path,
    pinged: &[PathBuf],
    mut held: Vec<PathBuf>,
    progress: &Progress,
    found: &Sender<AbandonedCopy>,
    ctx: &egui::Context,
) {
    for scan in 1.. {
        std::thread::sleep(SCAN_PERIOD);
        if progress.is_cancelled() {
            return;
        }
        let ended: Vec<_> =
            recovery_file::all_in(folder).filter_map(|file| AbandonedCopy::claim(&file).ok()).collect();
        // This window holds the locks of the files that it offers, so it must answer their pings.
        held.extend(ended.iter().map(|abandoned| abandoned.copy.file.clone()));
        held.iter().for_each(|file| drop(fs::remove_file(recovery_file::ping_file(file))));
        let silent =
            pinged.iter().filter(|file| scan == SCANS_UNTIL_HUNG && recovery_file::ping_file(file).exists());
        let hung = silent
            .filter_map(|file| Some(AbandonedCopy { copy: RecoveryFile::read(file).ok()?, lock: None }));
        for abandoned in hung.chain(ended) {
            found.send(abandoned).ok();
            ctx.request_repaint();
        }
    }
}
