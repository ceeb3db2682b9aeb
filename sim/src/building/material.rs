//! Materials that belong to one building: the user's images and an import's textures.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::kept::Kept;

/// Red, green and blue, in sRGB.
pub type Colour = (u8, u8, u8);

/// A file that a building uses. Separators are `/` on every system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AssetPath {
    /// The user's own file: absolute in memory, and relative to the building's file when saved.
    File(String),
    /// A file of the Skyscraper installation, as a script names it, such as `data/brick.jpg`.
    Legacy(String),
}

record! {
    /// A colour or an image that faces can be finished in.
    pub struct Material {
        required {
            /// What the palette calls it.
            name: String,
        }
        optional {
            /// Its colour where it has no image, or the image cannot be found.
            colour: Colour = (200, 200, 200),
            /// From 0, invisible, to 1.
            opacity: f64 = 1.0,
            /// The image it starts from.
            image: Option<AssetPath> = None,
            /// The metres that one repeat of the image covers, across and up.
            tile: DVec2 = DVec2::ONE,
            /// What an import kept without modelling.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}
