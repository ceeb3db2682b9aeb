//! How a panel asks for a file.

use std::path::{Path, PathBuf};

use hoistway_formats::Diagnostic;
use hoistway_sim::building::AssetPath;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// With the name to suggest.
    Save(String),
    Folder,
}

/// A file or folder for the user to choose.
#[derive(Clone, Debug)]
pub struct FileRequest {
    pub title: String,
    pub purpose: Purpose,
    /// In lower case, without dots. A saved file gets the first if it has none of them.
    pub extensions: Vec<&'static str>,
    /// Where to begin, if not beside the document.
    pub folder: Option<PathBuf>,
}

impl FileRequest {
    pub fn open(title: &str, extensions: &[&'static str]) -> Self {
        Self { title: title.into(), purpose: Purpose::Open, extensions: extensions.to_vec(), folder: None }
    }

    pub fn image(title: &str) -> Self {
        Self::open(title, &["png", "jpg", "jpeg", "gif", "bmp", "tga"])
    }

    /// Suggests the name `stem.extension`.
    pub fn save(title: &str, stem: &str, extension: &'static str) -> Self {
        Self { purpose: Purpose::Save(format!("{stem}.{extension}")), ..Self::open(title, &[extension]) }
    }

    /// Whether a file has one of the extensions.
    pub fn admits(&self, path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        self.extensions.iter().any(|extension| name.ends_with(&format!(".{extension}")))
    }

    /// Adds the extension to a name to save under, if it is missing.
    pub fn complete(&self, mut path: PathBuf) -> PathBuf {
        if let (Purpose::Save(_), Some(extension), false) =
            (&self.purpose, self.extensions.first(), self.admits(&path))
        {
            path.add_extension(extension);
        }
        path
    }

    pub fn folder(title: &str) -> Self {
        Self { purpose: Purpose::Folder, ..Self::open(title, &[]) }
    }
}

/// A chosen image or model, as a building refers to it.
pub fn chosen_asset(path: &Path) -> Result<AssetPath, Diagnostic> {
    AssetPath::of_file(path)
        .ok_or_else(|| Diagnostic::error("its name cannot be written in a building's file").in_file(path))
}
