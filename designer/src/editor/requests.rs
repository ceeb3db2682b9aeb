//! What a panel can ask of the window around it.

use std::path::{Path, PathBuf};

use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

/// A panel of the dock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Plan,
    Section,
    View,
    Floors,
    Outline,
    Inspector,
    Finishes,
    Traffic,
    Problems,
    Stops,
    History,
    Log,
    ImportReport,
}

impl Tab {
    pub const ALL: [Self; 13] = [
        Self::Plan,
        Self::Section,
        Self::View,
        Self::Floors,
        Self::Outline,
        Self::Inspector,
        Self::Finishes,
        Self::Traffic,
        Self::Problems,
        Self::Stops,
        Self::History,
        Self::Log,
        Self::ImportReport,
    ];

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    pub fn icon(self) -> Icon {
        self.describe().1
    }

    fn describe(self) -> (&'static str, Icon) {
        match self {
            Self::Plan => ("Plan", Icon::LayoutDashboard),
            Self::Section => ("Section", Icon::Rows3),
            Self::View => ("3D", Icon::Box),
            Self::Floors => ("Floors", Icon::Layers),
            Self::Outline => ("Outline", Icon::ListTree),
            Self::Inspector => ("Inspector", Icon::SlidersHorizontal),
            Self::Finishes => ("Finishes", Icon::Palette),
            Self::Traffic => ("Traffic", Icon::ChartLine),
            Self::Problems => ("Problems", Icon::TriangleAlert),
            Self::Stops => ("Stops", Icon::Grid3x3),
            Self::History => ("History", Icon::Clock),
            Self::Log => ("Log", Icon::ScrollText),
            Self::ImportReport => ("Import report", Icon::FileInput),
        }
    }
}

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

    /// Suggests the name `stem.extension`.
    pub fn save(title: &str, stem: &str, extension: &'static str) -> Self {
        Self { purpose: Purpose::Save(format!("{stem}.{extension}")), ..Self::open(title, &[extension]) }
    }

    /// Whether a file has one of the extensions.
    pub fn admits(&self, path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        self.extensions.iter().any(|extension| name.ends_with(&format!(".{extension}")))
    }

    /// Gives a name to save under its extension.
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
