//! Turns the bytes of a text file into text, however it was saved.

use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::{Diagnostic, files};

/// Follows a byte order mark; otherwise reads UTF-8, or Windows-1252 if it is not that.
/// Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, _, _) = unmarked.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// Reads a text file of at most this size as [`decode`] does.
pub fn read(path: &Path, most_bytes: u64) -> Result<String, Diagnostic> {
    from_bytes(&files::read(path, most_bytes)?).map_err(|error| error.in_file(path))
}

/// As [`decode`], but it refuses what is not text.
pub(crate) fn from_bytes(bytes: &[u8]) -> Result<String, Diagnostic> {
    let text = decode(bytes);
    if text.contains('\0') {
        let hint = "if it is UTF-16 without a byte order mark, save it as UTF-8";
        return Err(Diagnostic::error("this is not a text file").with_hint(hint));
    }
    Ok(text)
}

/// The start of a word from a file, short enough to quote in a message.
pub(crate) fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}
