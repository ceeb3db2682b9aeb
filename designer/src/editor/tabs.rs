//! The panels of the dock.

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
    Catalogue,
    Traffic,
    Problems,
    Stops,
    History,
    Log,
    ImportReport,
    Script,
}

impl Tab {
    pub const ALL: [Self; 15] = [
        Self::Plan,
        Self::Section,
        Self::View,
        Self::Floors,
        Self::Outline,
        Self::Inspector,
        Self::Finishes,
        Self::Catalogue,
        Self::Traffic,
        Self::Problems,
        Self::Stops,
        Self::History,
        Self::Log,
        Self::ImportReport,
        Self::Script,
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
            Self::Catalogue => ("Catalogue", Icon::Sofa),
            Self::Traffic => ("Traffic", Icon::ChartLine),
            Self::Problems => ("Problems", Icon::TriangleAlert),
            Self::Stops => ("Stops", Icon::Grid3x3),
            Self::History => ("History", Icon::Clock),
            Self::Log => ("Log", Icon::ScrollText),
            Self::ImportReport => ("Import report", Icon::FileInput),
            Self::Script => ("Script", Icon::FileCode),
        }
    }
}
