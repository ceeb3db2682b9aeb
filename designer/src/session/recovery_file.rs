//! The recovery files, which hold unsaved work.
//!
//! A process writes `NAME.ron`, whose first line is a comment holding a [`RecoveryHeader`]. It also locks
//! `NAME.lock`, which the system unlocks however the process ends. Another process tests whether it has hung
//! by creating `NAME.ask`, which the owner removes in its next frame.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hoistway_formats::{Diagnostic, files, native};
use hoistway_sim::building::Building;
use serde::{Deserialize, Serialize};

use super::watcher::FileStamp;

/// Says which document a recovery file belongs to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecoveryHeader {
    pub title: String,
    /// The document's own file, if it had one.
    pub origin: Option<PathBuf>,
    /// That file's stamp when it was last loaded or saved.
    pub stamp: Option<FileStamp>,
}

#[derive(Clone)]
pub struct RecoveryFile {
    pub(super) file: PathBuf,
    pub(super) header: RecoveryHeader,
    pub(super) written: SystemTime,
}

impl RecoveryFile {
    pub(super) fn read(file: &Path) -> io::Result<Self> {
        let mut line = String::new();
        BufReader::new(File::open(file)?.take(1 << 16)).read_line(&mut line)?;
        let unknown = |_| RecoveryHeader { title: "Untitled".into(), origin: None, stamp: None };
        let header = ron::from_str(line.trim_start_matches('/')).unwrap_or_else(unknown);
        Ok(Self { file: file.to_owned(), header, written: file.metadata()?.modified()? })
    }
}

pub(super) fn write(copy: &Path, header: &RecoveryHeader, building: &Building) -> Result<(), Diagnostic> {
    let header = ron::to_string(header).unwrap_or_default();
    files::write_atomically(copy, format!("// {header}\n{}", native::to_string(building)?).as_bytes())
}

pub(super) fn all_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "ron"))
}

pub(super) fn ping_file(copy: &Path) -> PathBuf {
    copy.with_extension("ask")
}

pub(super) fn lock(copy: &Path) -> io::Result<File> {
    let lock = File::options().create(true).append(true).read(true).open(copy.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

pub(super) fn remove(copy: &Path, lock: Option<File>) {
    // Errors are ignored: at worst the file is offered for recovery again.
    fs::remove_file(copy).ok();
    drop(lock);
    fs::remove_file(copy.with_extension("lock")).ok();
    fs::remove_file(ping_file(copy)).ok();
}
