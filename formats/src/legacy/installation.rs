//! Finds the files that a script names, and only inside the folders that it may read.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The folders that a script's paths are relative to: the Skyscraper folder, and the script's own.
#[derive(Debug, Default)]
pub struct Installation {
    roots: Vec<PathBuf>,
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
}

/// A folder's entries by their names in lower case.
type Listing = HashMap<String, Vec<OsString>>;

impl Installation {
    /// Looks in these folders, in order. Those that do not exist are left out.
    pub fn new(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let roots = roots.into_iter().filter_map(|root| dunce::canonicalize(root).ok()).collect();
        Self { roots, listings: Mutex::default() }
    }

    /// The nearest folder above a file that holds `data/`.
    pub fn root_above(file: &Path) -> Option<PathBuf> {
        let file = dunce::canonicalize(file).ok()?;
        file.ancestors().skip(1).find(|folder| Self::is_root(folder)).map(Path::to_owned)
    }

    /// Whether a folder holds `data/`, as the Skyscraper folder does.
    pub fn is_root(folder: &Path) -> bool {
        ["data", "Data", "DATA"].iter().any(|name| folder.join(name).is_dir())
    }

    /// The file that a script means, whatever its letter case or slashes. A path that leads out of
    /// the folders, by `..`, from the root of a drive or through a link, finds nothing.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        let mut names = Vec::new();
        for name in path.trim().split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop()?),
                name => names.push(name),
            }
        }
        self.roots.iter().find_map(|root| {
            let found = names.iter().try_fold(root.clone(), |folder, name| self.entry(&folder, name))?;
            let real = dunce::canonicalize(found).ok()?;
            (real.is_file() && self.roots.iter().any(|root| real.starts_with(root))).then_some(real)
        })
    }

    fn entry(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let listing = self.listing(folder);
        let alike = listing.get(&name.to_lowercase())?;
        alike.iter().find(|entry| *entry == name).or(alike.first()).map(|entry| folder.join(entry))
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            names.sort();
            let mut listing = Listing::new();
            for name in names {
                listing.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
            }
            Arc::new(listing)
        });
        Arc::clone(listing)
    }
}
