//! Reading within a limit, and writing all or nothing.

mod target;
mod write;

use std::fs;
use std::io;
use std::path::Path;

pub use self::target::is_same_file;
pub(crate) use self::target::{Target, folder_of, refuse_other_kind};
pub(crate) use self::write::write_all;
use crate::Diagnostic;

/// Windows's codes for a sharing violation and a lock violation.
const IN_USE: [i32; 2] = [32, 33];

/// Whether a name ends in one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|its| extensions.iter().any(|known| its.eq_ignore_ascii_case(known)))
}

/// Reads a plain file of at most this size.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    check(path, most_bytes)?;
    fs::read(path).map_err(|error| read_failure(path, &error))
}

/// Fails unless a plain file of at most this size is there.
pub(crate) fn check(path: &Path, most_bytes: u64) -> Result<(), Diagnostic> {
    let about = fs::metadata(path).map_err(|error| read_failure(path, &error))?;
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
///
/// A link is followed, even to a file that is not there yet. A pipe or a device is written to, and stays.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_all((path, bytes), &[])
}

fn read_failure(path: &Path, error: &io::Error) -> Diagnostic {
    let cause =
        if error.kind() == io::ErrorKind::NotFound { "there is no such file".into() } else { cause(error) };
    Diagnostic::error(format!("cannot be read: {cause}")).in_file(path)
}

fn write_failure(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot be written: {}", cause(error))).in_file(path)
}

fn cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        // Our own errors are in plain words already.
        _ if error.raw_os_error().is_none() => return error.to_string(),
        _ if cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE.contains(&code)) => {
            "another program has it open"
        }
        NotFound => "its folder or drive is not there",
        NotADirectory => "a file stands where one of its folders should be",
        StorageFull => "the disk is full",
        QuotaExceeded => "your share of the disk is full",
        FileTooLarge => "it is larger than this drive or account allows",
        InvalidFilename => "its name is too long, or has a character that the drive forbids",
        ReadOnlyFilesystem => "the drive is read-only",
        PermissionDenied => "you do not have permission",
        _ => return error.to_string(),
    }
    .into()
}
