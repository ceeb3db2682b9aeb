//! Takes the model out of an `.ifczip`.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::MOST_BYTES;
use crate::Diagnostic;

const FIRST_ENTRY: &[u8] = b"PK\x03\x04";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const DIRECTORY_END: &[u8] = b"PK\x05\x06";
const STORED: usize = 0;
const DEFLATED: usize = 8;

/// The bytes themselves, unless they are a zip archive.
pub(super) fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    if !bytes.starts_with(FIRST_ENTRY) {
        return Ok(bytes);
    }
    let damaged = || Diagnostic::error("the zip archive is cut short or damaged");
    let entries = entries(&bytes).ok_or_else(damaged)?;
    let models: Vec<_> = entries.iter().filter(|entry| entry.is_model()).collect();
    let entry = match models[..] {
        [entry] => entry,
        [] => return Err(Diagnostic::error("the zip archive holds no .ifc file")),
        _ => {
            let message = format!("the zip archive holds {} .ifc files", models.len());
            return Err(Diagnostic::error(message).with_hint("unpack it and open one of them"));
        }
    };
    if entry.is_encrypted {
        return Err(Diagnostic::error("the zip archive needs a password").with_hint("unpack it first"));
    }
    if entry.size as u64 > MOST_BYTES {
        let (size, limit) = (entry.size.div_ceil(1 << 20), MOST_BYTES >> 20);
        return Err(Diagnostic::error(format!("the model unpacks to {size} MiB; the limit is {limit} MiB")));
    }
    let packed = entry.packed(&bytes).ok_or_else(damaged)?;
    match entry.method {
        STORED => Ok(packed.to_vec()),
        DEFLATED => decompress_to_vec_with_limit(packed, entry.size).map_err(|_| damaged()),
        _ => {
            Err(Diagnostic::error("the zip archive is not compressed with deflate")
                .with_hint("unpack it first"))
        }
    }
}

struct Entry {
    name: String,
    is_encrypted: bool,
    method: usize,
    packed_size: usize,
    size: usize,
    header: usize,
}

impl Entry {
    /// macOS adds a hidden file of the same name.
    fn is_model(&self) -> bool {
        self.name.ends_with(".ifc") && !self.name.starts_with("__macosx/")
    }

    fn packed<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let header = bytes.get(self.header..)?;
        header.get(30 + number(header, 26, 2)? + number(header, 28, 2)?..)?.get(..self.packed_size)
    }
}

fn entries(bytes: &[u8]) -> Option<Vec<Entry>> {
    let end = &bytes[bytes.windows(4).rposition(|window| window == DIRECTORY_END)?..];
    let (mut rest, mut entries) = (bytes.get(number(end, 16, 4)?..)?, Vec::new());
    while rest.starts_with(DIRECTORY_ENTRY) {
        let name_end = 46 + number(rest, 28, 2)?;
        entries.push(Entry {
            name: String::from_utf8_lossy(rest.get(46..name_end)?).to_lowercase(),
            is_encrypted: number(rest, 8, 2)? & 1 == 1,
            method: number(rest, 10, 2)?,
            packed_size: number(rest, 20, 4)?,
            size: number(rest, 24, 4)?,
            header: number(rest, 42, 4)?,
        });
        rest = rest.get(name_end + number(rest, 30, 2)? + number(rest, 32, 2)?..)?;
    }
    Some(entries)
}

/// A little-endian number.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    Some(bytes.get(at..at + length)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}
