//! The user's own cab styles: a folder with one small building file for each.

use std::fs;
use std::path::{Path, PathBuf};

use hoistway_formats::{Diagnostic, OpenOptions, Progress};
use hoistway_sim::building::{Building, CabStyleId};
use hoistway_sim::edit::elements;

use super::Log;
use crate::paths;

#[derive(Default)]
pub struct StyleLibrary {
    folder: Option<PathBuf>,
    /// Each file's name without its extension, and what it holds. They are read when first wanted.
    styles: Option<Vec<(String, Building)>>,
}

impl StyleLibrary {
    /// It is kept under `data_folder`. Without one there is no library.
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|folder| folder.join("cab-styles")), styles: None }
    }

    pub fn exists(&self) -> bool {
        self.folder.is_some()
    }

    pub fn styles(&mut self, log: &mut Log) -> &[(String, Building)] {
        self.styles.get_or_insert_with(|| {
            let listing = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
            let mut files: Vec<_> =
                listing.map(|file| file.path()).filter(|it| paths::is_native(it)).collect();
            files.sort();
            files.iter().filter_map(|file| read(file).map_err(|why| log.warn(why)).ok()).collect()
        })
    }

    /// Never replaces another: a name that is taken gets a number.
    pub fn add(&mut self, building: &Building, style: CabStyleId) -> Result<PathBuf, Diagnostic> {
        let folder =
            self.folder.as_ref().ok_or_else(|| Diagnostic::error("there is no folder for a library"))?;
        let clip =
            elements::copy_cab_style(building, style).map_err(|why| Diagnostic::error(why.to_string()))?;
        let name = building.cab_styles.get(style).map_or("", |style| &style.name);
        let path = paths::unused_in(folder, name, "Style");
        fs::create_dir_all(folder)
            .map_err(|why| Diagnostic::error(format!("the library cannot be made: {why}")).in_file(folder))?;
        self.styles = None;
        hoistway_formats::save(&clip, &path).map(|()| path)
    }
}

fn read(path: &Path) -> Result<(String, Building), Diagnostic> {
    let clip = hoistway_formats::open(path, &OpenOptions::default(), &Progress::default())?.building;
    if clip.cab_styles.len() != 1 {
        return Err(Diagnostic::error("a file of the style library must hold one cab style").in_file(path));
    }
    Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), clip))
}
