//! Everything that one picture needs, worked out with no graphics context.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use glam::{Mat4, Vec3, Vec4};

use super::batch::{Batch, Instance, Rgba, TexturePage};

/// The plane that keeps everything.
pub const UNCUT: Vec4 = Vec4::W;

/// How much work goes into the look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    /// Textures and plain shading.
    Off,
    /// Also shadows and edge lines.
    Some,
    /// Also soft shading in corners, and smooth edges.
    All,
}

/// How a batch is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// With its textures and edges.
    Solid,
    /// In the mean colours of its textures, which is all that shows from far away.
    Distant,
    /// As people: tinted, and swinging their limbs.
    Person,
    /// As a faint veil in the instance's tint, with edges.
    Ghost,
    /// As edges alone.
    Wire,
    /// As land that fades into the horizon.
    Ground,
    /// As land that hides nothing, so that basements show through it.
    GroundBehind,
    /// Behind everything else.
    Sky,
}

/// A batch, and the places where it stands.
#[derive(Clone, Debug)]
pub struct Draw {
    pub batch: Arc<Batch>,
    /// A range of [`Frame::instances`].
    pub instances: Range<usize>,
    pub style: Style,
    /// Whether the frame's cutting plane applies.
    pub cut: bool,
    /// How strongly its edges show, from 0 to 1.
    pub edges: f32,
}

/// What casts shadows, as the sun sees it.
#[derive(Clone, Debug)]
pub struct Shadows {
    pub view_projection: Mat4,
    /// The metres across the larger side of the map.
    pub span: f32,
    pub casters: Vec<Draw>,
    /// The same while the map would come out the same.
    pub key: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    pub towards_sun: Vec3,
    pub sun: Vec3,
    pub ambient: Vec3,
    pub horizon: Vec3,
    /// How far away the ground begins to fade.
    pub haze: f32,
}

/// An image and its smaller versions, on their way to a layer of a page.
#[derive(Debug)]
pub struct Upload {
    pub page: TexturePage,
    pub layer: u32,
    pub levels: Vec<Vec<u8>>,
}

/// Images that the renderer has yet to take. A new queue stands for a new set of pages.
pub type Uploads = Arc<Mutex<Vec<Upload>>>;

#[derive(Clone, Debug)]
pub struct Frame {
    pub view: Mat4,
    pub projection: Mat4,
    pub eye: Vec3,
    /// Keeps what is on its positive side.
    pub cut: Vec4,
    pub light: Light,
    pub ink: Rgba,
    pub effects: Effects,
    /// Roughly nearest first, so that hidden pixels are not shaded.
    pub draws: Vec<Draw>,
    pub instances: Vec<Instance>,
    pub shadows: Option<Shadows>,
    pub uploads: Uploads,
}

impl Frame {
    /// How many people it shows.
    pub fn people(&self) -> usize {
        self.draws.iter().filter(|draw| draw.style == Style::Person).map(|draw| draw.instances.len()).sum()
    }
}

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub draw_calls: usize,
    pub triangles: usize,
}
