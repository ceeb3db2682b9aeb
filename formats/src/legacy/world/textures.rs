//! Named textures, and the finish that each face gets from them.

use std::collections::HashMap;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    AssetPath, Finish, Mapping, Material, MaterialId, Repeat, Stock, Table, tidy_point,
};
use hoistway_sim::units::FOOT;

use super::draw_state::Layout;
use super::polygon::{ImageRectangle, facing_axis, normal};
use crate::legacy::fault::quoted;
use crate::legacy::limits;
use crate::legacy::log::Log;
use crate::legacy::report::Outcome;

/// The textures that every script has, and what stands in for each without its file.
const BUILT_IN: [(&str, &str, Stock); 3] = [
    ("Default", "data/default.png", Stock::Concrete),
    ("ConnectionWall", "data/gray2-sm.jpg", Stock::DarkMetal),
    ("Connection", "data/metal1-sm.jpg", Stock::Steel),
];

const MOST_REPEATS: f64 = 1e6;

/// What a texture's own definition says about its size.
#[derive(Clone, Copy)]
pub(in crate::legacy) struct Tiling {
    pub multiplier: DVec2,
    /// Fixes autosize on or off.
    pub force: Option<bool>,
}

impl Tiling {
    pub const ONCE: Self = Self { multiplier: DVec2::ONE, force: None };
}

#[derive(Clone, Copy)]
pub(in crate::legacy) struct Texture {
    pub id: MaterialId,
    pub tiling: Tiling,
    /// False for a name that was used but never loaded.
    pub is_defined: bool,
}

/// How a command wants an image laid.
#[derive(Clone, Copy)]
pub(in crate::legacy) struct TextureFit<'a> {
    /// 0 means 1.
    pub repeats: DVec2,
    /// `None` for faces that are never autosized.
    pub autosize: Option<[bool; 2]>,
    pub layout: &'a Layout,
}

#[derive(Default)]
pub(in crate::legacy) struct Textures {
    pub materials: Table<MaterialId, Material>,
    by_name: HashMap<String, Texture>,
}

impl Textures {
    pub fn get(&self, name: &str) -> Option<Texture> {
        self.by_name.get(name).copied().filter(|texture| texture.is_defined)
    }

    /// What multiplies the repeats of each texture.
    pub fn multipliers(&self) -> HashMap<String, DVec2> {
        self.by_name.iter().map(|(name, texture)| (name.clone(), texture.tiling.multiplier)).collect()
    }

    pub fn define(&mut self, mut material: Material, tiling: Tiling) -> Texture {
        let one_repeat = tidy_point(FOOT / tiling.multiplier.abs().max(DVec2::splat(1e-3)));
        material.tile = if tiling.multiplier.abs() == DVec2::ONE { DVec2::ONE } else { one_repeat };
        let name = material.name.clone();
        let texture = Texture { id: self.materials.add(material), tiling, is_defined: true };
        self.by_name.insert(name, texture);
        texture
    }

    /// The texture of this name, or a plain stand-in for it.
    pub fn require(&mut self, name: &str, log: &mut Log) -> Texture {
        if let Some(texture) = self.by_name.get(name) {
            return *texture;
        }
        let is_default = name.is_empty() || self.materials.len() >= limits::TEXTURES;
        if is_default && name != BUILT_IN[0].0 {
            return self.require(BUILT_IN[0].0, log);
        }
        let mut material = plain(name, "");
        let built_in = BUILT_IN.iter().find(|(built_in, ..)| *built_in == name);
        if let Some((_, path, stock)) = built_in {
            (material.image, material.colour) = (Some(AssetPath::Legacy((*path).to_owned())), stock.colour());
        } else if name == "MapCamera" {
            log.say(Outcome::Approximated, "the live map is shown as a plain finish");
        } else {
            log.say(
                Outcome::Missing,
                format!("no texture is named {}, so a plain finish stands in", quoted(name)),
            );
        }
        let texture = Texture { is_defined: built_in.is_some(), ..self.define(material, Tiling::ONCE) };
        self.by_name.insert(name.to_owned(), texture);
        texture
    }
}

/// A material in the colour that its name or its file suggests, for when the image is missing.
pub(in crate::legacy) fn plain(name: &str, file: &str) -> Material {
    const HINTS: &[(&[&str], Stock)] = &[
        (&["window", "glass", "water"], Stock::Glass),
        (&["black", "button", "rope"], Stock::DarkMetal),
        (&["brick"], Stock::Brick),
        (&["carpet"], Stock::Carpet),
        (&["wood", "oak", "timber"], Stock::Timber),
        (&["brass", "gold"], Stock::Brass),
        (&["grass", "ground"], Stock::Grass),
        (&["road", "street", "sidewalk", "asphalt"], Stock::Paving),
        (&["metal", "steel", "door", "elev", "rail"], Stock::Steel),
        (&["marb", "granite", "stone"], Stock::Stone),
        (&["concrete", "cinder", "stair"], Stock::Concrete),
        (&["tile"], Stock::Tile),
        (&["ceiling", "wall", "white"], Stock::Plaster),
    ];
    let mut material = Material::new(name.to_owned());
    let hinted = [name, file]
        .map(str::to_lowercase)
        .into_iter()
        .find_map(|words| HINTS.iter().find(|(hints, _)| hints.iter().any(|hint| words.contains(hint))));
    if let Some((_, stock)) = hinted {
        material.colour = stock.colour();
    }
    material
}

impl Texture {
    /// Stretched over a whole face, but for the repeats of its own definition.
    pub fn fitted(self, repeats: DVec2) -> Finish {
        self.repeated(TextureFit { repeats, autosize: None, layout: &Layout::PLAIN })
    }

    /// Laid upright and unmirrored, whatever the face.
    pub fn repeated(self, fit: TextureFit) -> Finish {
        let (repeats, autosize) = self.repeats(fit);
        let repeat = |axis: usize| match autosize[axis] {
            true => Repeat::PerMetre((repeats[axis] / FOOT) as f32),
            false => Repeat::Times(repeats[axis] as f32),
        };
        let mut mapping = Mapping::default();
        (mapping.across, mapping.down) = (repeat(0), repeat(1));
        Finish::Mapped(self.id, mapping)
    }

    fn repeats(self, fit: TextureFit) -> (DVec2, [bool; 2]) {
        let repeats =
            fit.repeats.map(|count| if count == 0.0 { 1.0 } else { count }) * self.tiling.multiplier;
        let repeats = repeats.clamp(DVec2::splat(-MOST_REPEATS), DVec2::splat(MOST_REPEATS));
        let forced = |asked| self.tiling.force.map_or(asked, |forced| [forced; 2]);
        (repeats, fit.autosize.map_or([false; 2], forced))
    }

    /// Laid on a face as the original lays it.
    pub fn on(self, corners: &[DVec3], fit: TextureFit) -> Finish {
        let normal = normal(corners);
        let axis = facing_axis(normal);
        let is_underside = axis == 2 && normal.z < 0.0;
        match fit.layout {
            Layout::Planar { mirror, rotate } => {
                let (across, down) = [(1, 2), (0, 2), (0, 1)][axis];
                let row = |mirrored: bool| if mirrored { (-1.0, 1.0) } else { (1.0, 0.0) };
                if !rotate {
                    let ((a, c), (e, f)) = (row(mirror[across] != is_underside), row(mirror[down]));
                    let transform = Some([a, 0.0, c, 0.0, e, f]).filter(|_| a < 0.0 || e < 0.0);
                    return with_transform(self.repeated(fit), transform);
                }
                let image = ImageRectangle::of(corners);
                let ((b, c), (d, f)) = (row(mirror[down] == is_underside), row(mirror[across]));
                self.stretched(fit, [image.down, image.across], [0.0, b, c, d, 0.0, f])
            }
            Layout::Anchored(anchors) => {
                let [first, second, third] =
                    anchors.map(|(at, _)| DVec3::from_array(at.map(|part| part.on(corners))));
                let anchored =
                    ImageRectangle { top_left: first, across: second - first, down: third - first };
                let [base, across, down] = anchors.map(|(_, coordinates)| coordinates);
                let coordinates = |point: DVec3| {
                    let shares = anchored.locate(point);
                    tidy_point(base + (across - base) * shares.x + (down - base) * shares.y)
                };
                let image = ImageRectangle::of(corners);
                let origin = coordinates(image.top_left);
                let [s, t] =
                    [image.across, image.down].map(|side| coordinates(image.top_left + side) - origin);
                let transform = [s.x, t.x, origin.x, s.y, t.y, origin.y]
                    .map(|entry| entry.clamp(-MOST_REPEATS, MOST_REPEATS) as f32);
                self.stretched(fit, [second - first, third - second], transform)
            }
        }
    }

    /// Autosized by these two sides, which are not the face's own width and height.
    fn stretched(self, fit: TextureFit, sides: [DVec3; 2], transform: [f32; 6]) -> Finish {
        let (repeats, autosize) = self.repeats(fit);
        let times =
            |axis: usize| repeats[axis] * if autosize[axis] { sides[axis].length() / FOOT } else { 1.0 };
        let mut mapping = Mapping::default();
        [mapping.across, mapping.down] =
            [0, 1].map(|axis| Repeat::Times(times(axis).clamp(-MOST_REPEATS, MOST_REPEATS) as f32));
        with_transform(Finish::Mapped(self.id, mapping), Some(transform))
    }
}

fn with_transform(mut finish: Finish, transform: Option<[f32; 6]>) -> Finish {
    if let Finish::Mapped(_, mapping) = &mut finish {
        mapping.transform = transform;
    }
    finish
}
