//! Writes a set of files so that a failure leaves all of them as they were.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempPath;

use super::target::{Target, folder_of};
use super::write_failure;
use crate::Diagnostic;

/// Writes a file and those that go with it, whose folders are made if need be.
///
/// Every file is written under a temporary name before any is put in place, and the main one is put
/// there last, so that it never refers to one that is missing.
pub(crate) fn write_all(main: (&Path, &[u8]), companions: &[(PathBuf, Vec<u8>)]) -> Result<(), Diagnostic> {
    // Declared first, so that it is dropped after the temporary files in its folders.
    let mut folders = NewFolders::default();
    let main = Pending::prepare(main.0, main.1)?;
    companions.iter().try_for_each(|(path, _)| folders.make(folder_of(path)))?;
    let changed = companions.par_iter().filter(|(path, bytes)| !holds(path, bytes));
    let pending =
        changed.map(|(path, bytes)| Pending::prepare(path, bytes)).collect::<Result<Vec<_>, _>>()?;
    pending.into_iter().chain([main]).try_for_each(Pending::commit)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    super::read(path, bytes.len() as u64).is_ok_and(|old| old == bytes)
}

struct Pending<'a> {
    path: &'a Path,
    step: LastStep<'a>,
}

enum LastStep<'a> {
    Rename(TempPath, PathBuf),
    /// A pipe is only opened now, since that waits for its reader.
    OpenAndWrite(&'a [u8]),
    Write(File, &'a [u8]),
}

impl<'a> Pending<'a> {
    fn prepare(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let step = match Target::of(path)? {
            Target::File(real, old) => {
                let temporary = write_temporary(folder_of(&real), bytes, old.as_ref());
                LastStep::Rename(temporary.map_err(|error| write_failure(path, &error))?, real)
            }
            Target::Stream => LastStep::OpenAndWrite(bytes),
            Target::Standard(stream) => LastStep::Write(stream, bytes),
        };
        Ok(Self { path, step })
    }

    fn commit(self) -> Result<(), Diagnostic> {
        let done = match self.step {
            LastStep::Rename(temporary, real) => {
                temporary.persist(&real).map_err(|failed| rename_error(&real, failed.error)).map(|()| {
                    // This makes the new name outlast a power cut, on the systems that allow it.
                    File::open(folder_of(&real)).and_then(|folder| folder.sync_all()).ok();
                })
            }
            LastStep::OpenAndWrite(bytes) => {
                File::options().write(true).open(self.path).and_then(|mut stream| stream.write_all(bytes))
            }
            LastStep::Write(mut stream, bytes) => stream.write_all(bytes),
        };
        match done {
            // A reader such as `head` may stop when it has seen enough.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_failure(self.path, &error)),
            _ => Ok(()),
        }
    }
}

/// Windows says only "access denied" for a file that another program holds. Opening it alone tells which.
#[cfg(windows)]
fn rename_error(file: &Path, error: io::Error) -> io::Error {
    use std::os::windows::fs::OpenOptionsExt;
    let alone = File::options().read(true).share_mode(0).open(file);
    alone.err().filter(|cause| cause.kind() != ErrorKind::NotFound).unwrap_or(error)
}

#[cfg(not(windows))]
fn rename_error(_: &Path, error: io::Error) -> io::Error {
    error
}

fn write_temporary(folder: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<TempPath> {
    // Opened here, so that it has a new file's usual permissions and errors do not name it.
    let created =
        tempfile::Builder::new().prefix(".hoistway-").make_in(folder, |path| File::create_new(path));
    let (mut file, path) = created
        .map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied => {
                io::Error::other("you do not have permission to write in its folder")
            }
            _ => error,
        })?
        .into_parts();
    if let Some(old) = old {
        // Some drives have no owners or permissions, and only the superuser can give a file away.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())))
                .ok();
        }
        file.set_permissions(old.permissions()).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(path)
}

/// Folders made for a write, outermost first. Those that end up empty are removed.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let is_lacking = |folder: &&Path| *folder != Path::new("") && !folder.is_dir();
        for folder in folder.ancestors().take_while(is_lacking).collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir(folder).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => {
                    Diagnostic::error("a folder of this name is needed, but it is a file").in_file(folder)
                }
                _ => write_failure(folder, &error),
            })?;
            self.0.push(folder.to_owned());
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
