//! Asset paths are absolute in memory and relative in a file, so a folder can be moved whole.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use hoistway_sim::building::{AssetPath, Building, ImageStep, Shape};

/// Resolves the paths of a building just read from this file.
pub(crate) fn make_absolute(building: &mut Building, file: &Path) {
    let folder = Folder::of(file);
    for_each_path(building, |path| {
        let written = PathBuf::from(path.replace('\\', "/"));
        let base = if written.starts_with("..") { &folder.real } else { &folder.named };
        *path = with_slashes(&normalise(&base.join(written)));
    });
}

/// Prepares a building to be written to this file.
pub(crate) fn make_relative(building: &mut Building, file: &Path) {
    let folder = Folder::of(file);
    for_each_path(building, |path| {
        let asset = absolute(Path::new(path));
        let inside = asset.strip_prefix(&folder.named).ok().map(Path::to_owned);
        let relative = inside.or_else(|| route(&folder.real, &asset)).unwrap_or(asset);
        *path = if relative.as_os_str().is_empty() { ".".into() } else { with_slashes(&relative) };
    });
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

/// The way from a folder to a path, unless they are on different drives.
fn route(from: &Path, to: &Path) -> Option<PathBuf> {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    (shared > 0).then(|| up.chain(to.components().skip(shared)).collect())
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

fn for_each_path(building: &mut Building, change: impl Fn(&mut String)) {
    let visit = |asset: &mut AssetPath| {
        if let AssetPath::File(path) = asset {
            change(path);
        }
    };
    let settings = building.settings_mut();
    settings.legacy_root.iter_mut().for_each(&change);
    settings.underlays.iter_mut().for_each(|underlay| visit(&mut underlay.image));
    building.materials.update_all(|_, material| {
        material.image.iter_mut().for_each(visit);
        for step in &mut material.steps {
            match step {
                ImageStep::Text(lettering) => lettering.font.iter_mut().for_each(visit),
                ImageStep::Reflect(reflection) => {
                    visit(&mut reflection.mask);
                    visit(&mut reflection.surroundings);
                }
                _ => {}
            }
        }
    });
    let placed =
        building.elements.iter().filter(|(_, it)| matches!(it.shape, Shape::Prop(_) | Shape::Reference(_)));
    for id in placed.map(|(id, _)| id).collect::<Vec<_>>() {
        if let Some(Shape::Prop(placed) | Shape::Reference(placed)) =
            building.elements.get_mut(id).map(|element| &mut element.shape)
        {
            visit(&mut placed.file);
        }
    }
}
