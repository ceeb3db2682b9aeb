//! Keeps a spare copy of unsaved work, and finds the copies that earlier runs left behind.
//!
//! A run's copy is `NAME.ron`, whose first line is a comment that says whose copy it is. The run
//! holds a lock on `NAME.lock`, which the system releases however the run ends.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use hoistway_formats::{Diagnostic, files, native};
use hoistway_sim::building::Building;

use crate::editor::{Editor, Version};
use crate::job::guarded;

/// How long edits gather before they are copied.
const DELAY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct SpareCopy {
    pub(super) file: PathBuf,
    pub(super) title: String,
    /// The document's own file, if it had one.
    pub(super) origin: Option<PathBuf>,
}

/// A copy whose run has ended. Holding it keeps other windows from offering it too.
pub(super) struct Abandoned {
    pub(super) copy: SpareCopy,
    pub(super) written: SystemTime,
    lock: File,
}

impl Abandoned {
    /// The oldest first.
    pub(super) fn find(folder: &Path) -> Vec<Self> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let copies = files.filter(|file| file.extension().is_some_and(|extension| extension == "ron"));
        let mut found: Vec<_> = copies.filter_map(|file| Self::claim(file).ok()).collect();
        found.sort_by_key(|abandoned| abandoned.written);
        found
    }

    fn claim(file: PathBuf) -> io::Result<Self> {
        let lock = lock(&file)?;
        let mut heading = String::new();
        BufReader::new(File::open(&file)?.take(1 << 16)).read_line(&mut heading)?;
        let about = ron::from_str(heading.trim_start_matches('/'));
        let (title, origin) = about.unwrap_or_else(|_| ("Untitled".to_owned(), None));
        Ok(Self { written: file.metadata()?.modified()?, copy: SpareCopy { file, title, origin }, lock })
    }

    pub(super) fn discard(self) {
        remove(&self.copy.file, self.lock);
    }
}

fn lock(copy: &Path) -> io::Result<File> {
    let lock = File::options().create(true).append(true).read(true).open(copy.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

fn remove(copy: &Path, lock: File) {
    // What cannot be removed is only offered once more.
    fs::remove_file(copy).ok();
    drop(lock);
    fs::remove_file(copy.with_extension("lock")).ok();
}

enum Order {
    Keep {
        building: Building,
        title: String,
        origin: Option<PathBuf>,
    },
    Forget,
    /// Makes a recovered copy this run's own.
    TakeOver(Abandoned),
}

/// Writes on a thread of its own, which goes on if the window hangs or panics.
pub(super) struct Recovery {
    orders: Option<Sender<Order>>,
    failures: Receiver<Diagnostic>,
    thread: Option<JoinHandle<()>>,
    kept: Option<Version>,
}

impl Recovery {
    pub(super) fn new(folder: PathBuf) -> Self {
        let ((orders, received), (failed, failures)) = (channel(), channel());
        let thread = std::thread::spawn(move || Copier { folder, own: None }.obey(&received, &failed));
        Self { orders: Some(orders), failures, thread: Some(thread), kept: None }
    }

    fn order(&self, order: Order) {
        self.orders.iter().zip([order]).for_each(|(orders, order)| drop(orders.send(order)));
    }

    pub(super) fn take_over(&mut self, abandoned: Abandoned) {
        self.order(Order::TakeOver(abandoned));
    }

    pub(super) fn follow(&mut self, unsaved: bool, editor: &mut Editor) {
        let wanted = unsaved.then(|| editor.version());
        if wanted != self.kept {
            self.kept = wanted;
            let origin = editor.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
            let keep = Order::Keep { building: editor.committed().clone(), title: editor.title(), origin };
            self.order(if unsaved { keep } else { Order::Forget });
        }
        if let Ok(failure) = self.failures.try_recv() {
            editor.log.warn(format!("Unsaved work is not being copied for recovery. {failure}"));
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Copier {
    folder: PathBuf,
    own: Option<(PathBuf, File)>,
}

impl Copier {
    fn obey(mut self, orders: &Receiver<Order>, failed: &Sender<Diagnostic>) {
        let mut was_failing = false;
        while let Ok(first) = orders.recv() {
            let due = Instant::now() + DELAY;
            let gathered =
                std::iter::from_fn(|| orders.recv_timeout(due.checked_duration_since(Instant::now())?).ok());
            let mut latest = None;
            for order in std::iter::once(first).chain(gathered) {
                match order {
                    Order::Keep { building, title, origin } => latest = Some((building, (title, origin))),
                    Order::Forget => (latest, _) = (None, self.adopt(None)),
                    Order::TakeOver(old) => (latest, _) = (None, self.adopt(Some((old.copy.file, old.lock)))),
                }
            }
            if let Some((building, about)) = latest {
                let failure = guarded(|| self.write(&building, &about)).flatten().err();
                if !std::mem::replace(&mut was_failing, failure.is_some()) {
                    failure.map(|failure| failed.send(failure));
                }
            }
        }
    }

    fn adopt(&mut self, own: Option<(PathBuf, File)>) {
        if let Some((copy, lock)) = std::mem::replace(&mut self.own, own) {
            remove(&copy, lock);
        }
    }

    fn write(&mut self, building: &Building, about: &(String, Option<PathBuf>)) -> Result<(), Diagnostic> {
        let (copy, _) = match &self.own {
            Some(own) => own,
            None => {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
                let copy = self.folder.join(format!("{now}-{}.ron", std::process::id()));
                let lock = fs::create_dir_all(&self.folder).and_then(|()| lock(&copy));
                let lock =
                    lock.map_err(|error| Diagnostic::error(error.to_string()).in_file(&self.folder))?;
                self.own.insert((copy, lock))
            }
        };
        let heading = ron::to_string(about).unwrap_or_default();
        files::write_atomically(copy, format!("// {heading}\n{}", native::to_string(building)?).as_bytes())
    }
}
