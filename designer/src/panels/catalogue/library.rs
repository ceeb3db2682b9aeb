//! The user's own components: a folder with one small building file for each.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use egui::TextureHandle;
use hoistway_formats::{Diagnostic, OpenOptions, Progress};
use hoistway_sim::building::{Building, ElementId, Object, Shape};
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::units::Degrees;

use crate::editor::Editor;
use crate::job::Job;
use crate::paths;

pub(super) struct Entry {
    pub name: String,
    pub path: PathBuf,
    /// One copy of the component, as the clipboard would hold it.
    pub clip: Building,
    pub thumbnail: Option<TextureHandle>,
}

pub(super) struct Library {
    pub entries: Vec<Entry>,
    folder: Option<PathBuf>,
    is_stale: bool,
    reading: Option<Job<Vec<Result<Entry, Diagnostic>>>>,
}

impl Library {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { entries: Vec::new(), folder, is_stale: true, reading: None }
    }

    pub fn exists(&self) -> bool {
        self.folder.is_some()
    }

    /// Reads the folder in the background, at first and after each change.
    pub fn update(&mut self, editor: &mut Editor) {
        if let Some(folder) = self.folder.clone().filter(|_| std::mem::take(&mut self.is_stale)) {
            self.reading = Some(editor.workers.spawn(move |progress| read_all(&folder, progress)));
        }
        if let Some(read) = Job::finish(&mut self.reading) {
            let read = read.unwrap_or_else(|fault| vec![Err(fault)]).into_iter();
            self.entries = read.filter_map(|entry| entry.map_err(|why| editor.log.warn(why)).ok()).collect();
        }
    }

    pub fn add(&mut self, copy: ElementId, editor: &mut Editor) {
        let Some(folder) = &self.folder else { return };
        match save(editor.stored(), copy, folder) {
            Ok(path) => editor.log.note(format!("Added to your library as {}", path.display())),
            Err(why) => editor.log.error(why),
        }
        self.is_stale = true;
    }

    pub fn remove(&mut self, path: &Path, editor: &mut Editor) {
        if let Err(why) = fs::remove_file(path) {
            editor.log.error(format!("{} cannot be deleted: {why}", path.display()));
        }
        self.is_stale = true;
    }
}

fn read_all(folder: &Path, progress: &Progress) -> Vec<Result<Entry, Diagnostic>> {
    let listing = match fs::read_dir(folder) {
        Ok(listing) => listing,
        Err(why) if why.kind() == ErrorKind::NotFound => return Vec::new(),
        Err(why) => {
            return vec![
                Err(Diagnostic::error(format!("the library cannot be read: {why}")).in_file(folder)),
            ];
        }
    };
    let mut files: Vec<_> =
        listing.flatten().map(|file| file.path()).filter(|it| paths::is_native(it)).collect();
    files.sort_by(|one, other| one.file_stem().cmp(&other.file_stem()));
    let read = |path: PathBuf| {
        let clip = hoistway_formats::open(&path, &OpenOptions::default(), progress)?.building;
        let is_copy =
            clip.elements.len() == 1 && clip.elements.values().all(|it| it.shape.component().is_some());
        if !is_copy || !clip.wells.is_empty() {
            return Err(
                Diagnostic::error("a file of the library must hold one copy of a component").in_file(&path)
            );
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Entry { name, path, clip, thumbnail: None })
    };
    files.into_iter().map(read).collect()
}

/// Never replaces another: a name that is taken gets a number.
fn save(building: &Building, copy: ElementId, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let mut clip = elements::copy(building, &[Object::Element(copy)], Scope::AllFloors)
        .map_err(|why| Diagnostic::error(why.to_string()))?;
    clip.elements.update_all(|_, element| {
        if let Shape::Component(placed) = &mut element.shape {
            (placed.rotation, placed.mirrored) = (Degrees::ZERO, false);
        }
    });
    let name = clip.components.values().next().map_or("", |component| &component.name);
    let path = paths::unused_in(folder, name, "Component");
    fs::create_dir_all(folder)
        .map_err(|why| Diagnostic::error(format!("the library cannot be made: {why}")).in_file(folder))?;
    hoistway_formats::save(&clip, &path).map(|()| path)
}
