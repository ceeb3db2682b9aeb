//! Finds the unsaved work of runs that have ended or hung.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::spare_copy::{self, SpareCopy};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// How many looks a window has to answer in before it counts as hung.
const PATIENCE: u32 = 4;

pub(super) struct Abandoned {
    pub copy: SpareCopy,
    /// Keeps other windows from offering it too. A hung window still holds it.
    lock: Option<File>,
}

impl Abandoned {
    fn claim(file: &Path) -> io::Result<Self> {
        let lock = Some(spare_copy::lock(file)?);

        Ok(Self { copy: SpareCopy::read(file)?, lock })
    }

    pub fn is_hung(&self) -> bool {
        self.lock.is_none()
    }

    pub fn discard(self) {
        spare_copy::remove(&self.copy.file, self.lock);
    }
}

/// Goes on looking, since a window that is being killed holds its lock a little longer.
pub(super) struct Lookout {
    /// The oldest first.
    pub found: Vec<Abandoned>,
    later: Receiver<Abandoned>,
    _alive: Arc<()>,
}

impl Lookout {
    pub fn start(folder: PathBuf, ctx: &egui::Context) -> Self {
        let (mut found, mut asked) = (Vec::new(), Vec::new());
        for file in spare_copy::all_in(&folder) {
            match Abandoned::claim(&file) {
                Ok(abandoned) => found.push(abandoned),
                Err(_) => asked.extend(File::create(spare_copy::question(&file)).ok().map(|_| file)),
            }
        }
        found.sort_by_key(|abandoned| abandoned.copy.written);
        let ((sender, later), alive, ctx) = (channel(), Arc::new(()), ctx.clone());
        let (wanted, held) = (Arc::downgrade(&alive), found.iter().map(|it| it.copy.file.clone()).collect());
        std::thread::spawn(move || keep_looking(&folder, &asked, held, &wanted, &sender, &ctx));
        Self { found, later, _alive: alive }
    }

    /// Takes in what has been found since the last call.
    pub fn update(&mut self) {
        for new in self.later.try_iter() {
            self.found.retain(|known| known.copy.file != new.copy.file);
            self.found.push(new);
        }
    }

    pub fn take(&mut self, file: &Path) -> Option<Abandoned> {
        self.found.extract_if(.., |abandoned| abandoned.copy.file == file).next()
    }
}

fn keep_looking(
    folder: &Path,
    asked: &[PathBuf],
    mut held: Vec<PathBuf>,
    wanted: &Weak<()>,
    found: &Sender<Abandoned>,
    ctx: &egui::Context,
) {
    for look in 1.. {
        std::thread::sleep(LOOK_EVERY);
        if wanted.strong_count() == 0 {
            return;
        }
        let ended: Vec<_> =
            spare_copy::all_in(folder).filter_map(|file| Abandoned::claim(&file).ok()).collect();
        // This window answers for the copies that it offers.
        held.extend(ended.iter().map(|abandoned| abandoned.copy.file.clone()));
        held.iter().for_each(|file| drop(fs::remove_file(spare_copy::question(file))));
        let silent = asked.iter().filter(|file| look == PATIENCE && spare_copy::question(file).exists());
        let hung =
            silent.filter_map(|file| Some(Abandoned { copy: SpareCopy::read(file).ok()?, lock: None }));
        for abandoned in hung.chain(ended) {
            found.send(abandoned).ok();
            ctx.request_repaint();
        }
    }
}
