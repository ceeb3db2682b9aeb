//! Asset paths are absolute in memory and relative in a file, so a folder can be moved whole.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use hoistway_sim::building::Building;

/// Resolves the paths of a building just read from this file.
pub(crate) fn make_absolute(building: &mut Building, file: &Path) {
    let folder = Folder::of(file);
    let resolve = |path: &mut String| {
        let written = PathBuf::from(path.replace('\\', "/"));
        let base = if written.starts_with("..") { &folder.real } else { &folder.named };
        *path = with_slashes(&normalise(&base.join(written)));
    };
    building.settings_mut().legacy_root.iter_mut().for_each(resolve);
    building.change_own_files(resolve);
}

/// Prepares a building to be written to this file.
pub(crate) fn make_relative(building: &mut Building, file: &Path) {
    let folder = Folder::of(file);
    let relate = |path: &mut String| {
        let asset = absolute(Path::new(path));
        let inside = asset.strip_prefix(&folder.named).ok().map(Path::to_owned);
        let relative = inside.or_else(|| route(&folder.real, &asset)).unwrap_or(asset);
        *path = if relative.as_os_str().is_empty() { ".".into() } else { with_slashes(&relative) };
    };
    // An installation stays where it is when a building is moved, unless one is inside the other.
    let moves_along =
        |root: &&mut String| folder.real.starts_with(&**root) || Path::new(root).starts_with(&folder.named);
    building.settings_mut().legacy_root.iter_mut().filter(moves_along).for_each(relate);
    building.change_own_files(relate);
}

struct Folder {
    /// As the user named it.
    named: PathBuf,
    /// With links followed, which is where `..` leads from.
    real: PathBuf,
}

impl Folder {
    fn of(file: &Path) -> Self {
        let mut named = absolute(file);
        named.pop();
        // Windows takes `..` from the name, and its canonical paths have a prefix of their own.
        let real = named.canonicalize().ok().filter(|_| !cfg!(windows)).unwrap_or_else(|| named.clone());
        Self { named, real }
    }
}

/// The way from a folder to a path, unless they have no folder in common.
fn route(from: &Path, to: &Path) -> Option<PathBuf> {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let share_a_folder = from.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    share_a_folder.then(|| up.chain(to.components().skip(shared)).collect())
}

fn absolute(path: &Path) -> PathBuf {
    normalise(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            part => plain.push(part),
        }
    }
    plain
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
