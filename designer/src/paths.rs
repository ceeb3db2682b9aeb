//! Questions about the paths that users give.

use std::path::{Path, PathBuf};

/// Whether a file to be written is named as Hoistway's own.
pub fn is_native(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path in `folder` for a new `.ron` file. A name that is taken gets a number.
pub fn unused_in(folder: &Path, name: &str, otherwise: &str) -> PathBuf {
    let name: String =
        name.chars().map(|it| if it.is_alphanumeric() || it == '-' { it } else { ' ' }).take(60).collect();
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(otherwise);
    let mut path = folder.join(format!("{name}.ron"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{name} {number}.ron"));
    }
    path
}
