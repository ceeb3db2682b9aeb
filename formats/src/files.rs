//! Reading within a limit, and writing all or nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Diagnostic;

/// Reads a plain file of at most this size.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    check(path, most_bytes)?;
    fs::read(path).map_err(|error| failure("read", path, &error))
}

/// Fails unless a plain file of at most this size is there.
pub(crate) fn check(path: &Path, most_bytes: u64) -> Result<(), Diagnostic> {
    let about = fs::metadata(path).map_err(|error| failure("read", path, &error))?;
    if !about.is_file() {
        return Err(Diagnostic::error("this is a folder or a device, not a file").in_file(path));
    }
    if about.len() > most_bytes {
        let (size, limit) = (about.len().div_ceil(1 << 20), most_bytes >> 20);
        return Err(
            Diagnostic::error(format!("the file is {size} MiB; the limit is {limit} MiB")).in_file(path)
        );
    }
    Ok(())
}

/// Replaces a file so that, whatever happens, it holds either all the old bytes or all the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    // Writing through a link keeps the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || {
        if fs::metadata(&target).is_ok_and(|about| about.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let mut file = AtomicWriteFile::open(&target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| failure("written", path, &error))
}

fn failure(done: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if done == "read" => "there is no such file".to_owned(),
        io::ErrorKind::NotFound => "its folder or drive is not there".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the drive is read-only".to_owned(),
        io::ErrorKind::PermissionDenied if error.raw_os_error().is_some() => {
            "you do not have permission".to_owned()
        }
        _ => error.to_string(),
    };
    Diagnostic::error(format!("cannot be {done}: {cause}")).in_file(path)
}
