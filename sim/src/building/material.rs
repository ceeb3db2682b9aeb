//! Materials that belong to one building: the user's images and an import's textures.

use std::path::Path;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::behaviour::MaterialAnimation;
use super::ids::MaterialId;
use super::kept::Kept;
use crate::units::Degrees;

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

impl AssetPath {
    /// The user's own file at this path, unless the path is not text and so could not be saved.
    pub fn of_file(path: &Path) -> Option<Self> {
        let absolute = std::path::absolute(path).ok()?;
        Some(Self::File(absolute.to_str()?.replace(std::path::MAIN_SEPARATOR, "/")))
    }

    /// The path as it is written, with `/` between its parts.
    pub fn as_str(&self) -> &str {
        let (Self::File(path) | Self::Legacy(path)) = self;
        path
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        self.as_str().rsplit('/').next().unwrap_or_default()
    }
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
            /// How it reflects and gives light.
            shine: Shine = Shine::default(),
            /// The image it starts from.
            image: Option<AssetPath> = None,
            /// What is done to that image, in order, to make the one that is shown.
            steps: Vec<ImageStep> = Vec::new(),
            /// Whether its faces can be seen from behind too.
            two_sided: bool = false,
            /// The metres that one repeat of the image covers, across and up.
            tile: DVec2 = DVec2::ONE,
            /// How its image changes with time.
            animation: Option<Box<MaterialAnimation>> = None,
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

record! {
    /// How a material reflects and gives light. Each figure runs from 0 to 1.
    #[derive(Copy)]
    pub struct Shine {
        optional {
            /// From matt to polished.
            gloss: f64 = 0.0,
            /// A metal reflects strongly, and in its own colour.
            metal: f64 = 0.0,
            /// Above 0 it is a lamp, which lights the room that it is in.
            glow: f64 = 0.0,
        }
    }
}

impl Material {
    /// The other materials that its image is made from.
    pub(crate) fn overlays(&self) -> impl Iterator<Item = MaterialId> {
        self.steps.iter().filter_map(|step| match step {
            ImageStep::Overlay(other, _) => Some(*other),
            _ => None,
        })
    }
}

/// One change to a material's image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ImageStep {
    /// Keeps only this part.
    Crop(PixelArea),
    /// Writes on it.
    Text(Lettering),
    /// Stretches another material's image over this part. Without a size it keeps its own.
    Overlay(MaterialId, PixelArea),
    /// Shows a reflection through it.
    Reflect(Reflection),
    /// Turns it clockwise about its middle.
    Rotate(Degrees),
    /// Shifts it right and up, by shares of its size.
    Scroll(DVec2),
    /// Enlarges it about its middle, across and up.
    Scale(DVec2),
}

record! {
    /// Part of an image, in pixels from its top left.
    #[derive(Copy)]
    pub struct PixelArea {
        optional {
            /// Its left edge.
            x: u32 = 0,
            /// Its top edge.
            y: u32 = 0,
            /// Without one it reaches the right edge.
            width: Option<u32> = None,
            /// Without one it reaches the bottom edge.
            height: Option<u32> = None,
        }
    }
}

choice! {
    /// Where text lies in its area.
    pub enum Align {
        /// At the left, or at the top.
        Start = "Start",
        Middle = "Middle",
        /// At the right, or at the bottom.
        End = "End",
    }
}

record! {
    /// One line of text on an image.
    pub struct Lettering {
        required {
            /// What it says.
            text: String,
            /// In points, at 96 pixels to the inch.
            size: f64,
        }
        optional {
            /// A TrueType font. Without one, or if it cannot be found, a built-in one is used.
            font: Option<AssetPath> = None,
            /// Its colour.
            colour: Colour = (255, 255, 255),
            /// The part of the image that it is placed in.
            area: PixelArea = PixelArea::default(),
            /// Its place from left to right.
            across: Align = Align::Middle,
            /// Its place from top to bottom.
            down: Align = Align::Middle,
        }
    }
}

record! {
    /// A fixed picture of the surroundings, mixed into an image.
    pub struct Reflection {
        required {
            /// Laid over the image. Where it is transparent, the surroundings show instead.
            mask: AssetPath,
            /// The surroundings.
            surroundings: AssetPath,
        }
        optional {
            /// Whether the surroundings are wrapped on a sphere rather than a plane.
            spherical: bool = false,
        }
    }
}
