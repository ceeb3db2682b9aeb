//! Everything that one picture needs, worked out with no graphics context.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use glam::{Mat4, Vec3, Vec4};

use super::batch::{Batch, Instance, Rgba, TexturePage};
use super::bounds::Bounds;

/// A cutting plane that cuts nothing.
pub const UNCUT: Vec4 = Vec4::W;

/// Which rendering effects are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    /// Textures and plain shading.
    Off,
    /// Also shadows, lamps and edge lines.
    Some,
    /// Also reflections, soft shading in corners, and smooth edges.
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
    /// Translucent, in the instance's tint, with edges.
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
    /// A hash of all that affects the shadow map, so that it is redrawn only when needed.
    pub key: u64,
}

/// The light of the sun and the sky.
#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    /// Straight up at night, so that the shadow map tells indoors from outdoors.
    pub towards_sun: Vec3,
    pub sun: Vec3,
    pub ambient: Vec3,
    /// Added to `ambient` outside the shadows. It is negative at night, when rooms are brighter than the street.
    pub unshaded: Vec3,
    /// How many metres an overhang may project without the wall below counting as indoors.
    pub eaves: f32,
    pub horizon: Vec3,
    pub zenith: Vec3,
    /// How far away the ground begins to fade.
    pub haze: f32,
    /// From 0, when the eye is well outside, to 1 in the building.
    pub indoors: f32,
}

/// The most lamps that light one frame. The shaders have the same figure.
pub const MOST_LAMPS: usize = 24;
/// The directions in plan in which a lamp's distance to the walls is known.
pub const LAMP_RAYS: usize = 96;
/// How many metres a lamp's light reaches.
pub const LAMP_REACH: f32 = 12.0;

/// A glowing surface that lights its room.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub bounds: Bounds,
    /// The mean normal of its faces: a unit vector for a panel, and zero for a globe.
    pub facing: Vec3,
    /// Its colour times its power.
    pub light: Vec3,
    /// The heights of its room's floor and ceiling.
    pub room: [f32; 2],
    /// Anticlockwise from −X, the distance to the nearest wall. 255 stands for twice [`LAMP_REACH`].
    pub walls: [u8; LAMP_RAYS],
}

/// An image and its mipmaps, waiting to be copied to a layer of a texture page.
#[derive(Debug)]
pub struct Upload {
    pub page: TexturePage,
    pub layer: u32,
    pub levels: Vec<Vec<u8>>,
}

/// The queue of images for the renderer. When it gets a different queue, it discards its texture pages.
pub type Uploads = Arc<Mutex<Vec<Upload>>>;

#[derive(Clone, Debug)]
pub struct Frame {
    pub view: Mat4,
    pub projection: Mat4,
    pub eye: Vec3,
    /// The cutting plane. Only its positive side is drawn.
    pub cut: Vec4,
    pub light: Light,
    pub ink: Rgba,
    pub effects: Effects,
    /// Roughly nearest first, so that hidden pixels are not shaded.
    pub draws: Vec<Draw>,
    pub instances: Vec<Instance>,
    pub shadows: Option<Shadows>,
    pub lamps: Vec<Lamp>,
    /// What surrounds the eye, for polished surfaces to reflect. Without it they reflect a generic sky or room.
    pub surroundings: Vec<Draw>,
    /// The plane of the largest mirror in view. The surroundings are drawn again for it, exactly.
    pub mirror: Option<Vec4>,
    pub uploads: Uploads,
}

impl Frame {
    /// How many people it shows.
    pub fn people(&self) -> usize {
        self.draws.iter().filter(|draw| draw.style == Style::Person).map(|draw| draw.instances.len()).sum()
    }
}

/// The draw calls and triangles of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub draw_calls: usize,
    pub triangles: usize,
}
