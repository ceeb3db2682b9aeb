//! A model's material, reduced to pictures that repeat, which is all that the view and the exports draw.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::source::Source;
use crate::Diagnostic;
use crate::pictures::Picture;

/// The most widths of a clamped texture that its stretched edges are drawn over.
const MOST_TILES: i32 = 16;

pub(super) struct Material {
    pub base: Layer,
    pub emission: Option<Layer>,
    pub two_sided: bool,
    pub unlit: bool,
}

/// What a texture shows outside the range 0 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// How a texture lies on a mesh.
#[derive(Clone, Copy, Default)]
pub(super) struct Mapping {
    /// Which of the mesh's sets of coordinates it follows.
    pub uv_set: usize,
    pub transform: Affine2,
    /// Across and down.
    pub wrap: [Wrap; 2],
}

/// An image, or one pixel of colour, on its way to being a [`Layer`].
pub(super) struct Texture {
    pub pixels: RgbaImage,
    pub mapping: Mapping,
}

impl Default for Texture {
    fn default() -> Self {
        Self { pixels: RgbaImage::from_pixel(1, 1, Rgba([255; 4])), mapping: Mapping::default() }
    }
}

impl Texture {
    /// Multiplies it by a colour in sRGB.
    pub fn tinted(mut self, tint: Vec4) -> Self {
        if tint != Vec4::ONE {
            for pixel in self.pixels.pixels_mut() {
                pixel.0 =
                    std::array::from_fn(|channel| (f32::from(pixel[channel]) * tint[channel]).round() as u8);
            }
        }
        self
    }

    /// Multiplies its alpha by what `opacity` makes of each pixel of a mask that lies over it.
    pub fn masked(mut self, mask: Self, opacity: impl Fn(Rgba<u8>) -> f32) -> Self {
        if self.pixels.dimensions() == (1, 1) {
            let pixels =
                RgbaImage::from_pixel(mask.pixels.width(), mask.pixels.height(), self.pixels[(0, 0)]);
            self = Self { pixels, mapping: mask.mapping };
        }
        let (width, height) = self.pixels.dimensions();
        for (x, y, pixel) in self.pixels.enumerate_pixels_mut() {
            let over = mask.pixels[(x * mask.pixels.width() / width, y * mask.pixels.height() / height)];
            pixel[3] = (f32::from(pixel[3]) * opacity(over)).round() as u8;
        }
        self
    }

    pub fn into_layer(self) -> Layer {
        let picture = Arc::new(Picture::new(self.pixels, u32::MAX));
        Layer { picture, mapping: self.mapping, tiled: HashMap::new() }
    }

    /// As light of this colour in sRGB, which may be brighter than white. `None` if it is all dark.
    pub fn into_emission(mut self, colour: Vec3) -> Option<Layer> {
        for pixel in self.pixels.pixels_mut() {
            let light = Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()) * colour.max(Vec3::ZERO);
            let strength = light.max_element();
            pixel.0 =
                (light * 255.0 / strength.max(1e-3)).extend(strength).round().to_array().map(|it| it as u8);
        }
        self.pixels.pixels().any(|pixel| pixel[3] > 0).then(|| self.into_layer())
    }
}

pub(super) struct Layer {
    picture: Arc<Picture>,
    pub mapping: Mapping,
    /// The picture with its mirrored or stretched surroundings, by the tiles that they cover.
    tiled: HashMap<[Range<i32>; 2], Arc<Picture>>,
}

impl Layer {
    /// A picture and `count` coordinates that look, with the picture repeating, as this layer should.
    pub fn map(
        &mut self,
        mut uvs: Vec<Vec2>,
        count: usize,
        source: &mut Source,
    ) -> (Arc<Picture>, Vec<Vec2>) {
        if uvs.is_empty() && !self.picture.is_plain() {
            source.warn(Diagnostic::error(
                "a textured face has no texture coordinates, so it shows one colour",
            ));
        }
        uvs.resize(count, Vec2::ZERO);
        uvs.iter_mut().for_each(|uv| *uv = self.mapping.transform.transform_point2(*uv));
        let tiles = [0, 1].map(|axis| self.tiles(axis, &uvs, source));
        if self.picture.is_plain() || tiles == [0..1, 0..1] {
            return (Arc::clone(&self.picture), uvs);
        }
        if !self.tiled.contains_key(&tiles) {
            let Some(pixels) = source.texture(|source| Ok(self.tile(&tiles, source.longest_side))) else {
                return (Arc::clone(&self.picture), uvs);
            };
            self.tiled.insert(tiles.clone(), Arc::new(Picture::new(pixels, u32::MAX)));
        }
        let start = Vec2::new(tiles[0].start as f32, tiles[1].start as f32);
        let size = Vec2::new(tiles[0].len() as f32, tiles[1].len() as f32);
        uvs.iter_mut().for_each(|uv| *uv = (*uv - start) / size);
        (Arc::clone(&self.tiled[&tiles]), uvs)
    }

    /// The widths or heights of the texture that one repeat has to cover.
    fn tiles(&self, axis: usize, uvs: &[Vec2], source: &mut Source) -> Range<i32> {
        const OVERSHOOT: f32 = 0.005;
        let (low, high) =
            uvs.iter().fold((0.0_f32, 1.0_f32), |(low, high), uv| (low.min(uv[axis]), high.max(uv[axis])));
        let reached = (low + OVERSHOOT).floor() as i32..(high - OVERSHOOT).ceil() as i32;
        match self.mapping.wrap[axis] {
            Wrap::Mirror if reached != (0..1) => 0..2,
            Wrap::Clamp if reached.end.saturating_sub(reached.start) <= MOST_TILES => reached,
            Wrap::Clamp => {
                source.warn(Diagnostic::error("a texture repeats where its edge should be stretched"));
                0..1
            }
            Wrap::Mirror | Wrap::Repeat => 0..1,
        }
    }

    fn tile(&self, tiles: &[Range<i32>; 2], longest_side: u32) -> RgbaImage {
        let sides = self.picture.size();
        let [width, height] = [0, 1].map(|axis| (sides[axis] * tiles[axis].len() as u32).min(longest_side));
        let source = |axis: usize, at: u32, length: u32| {
            let along =
                tiles[axis].start as f32 + (at as f32 + 0.5) / length as f32 * tiles[axis].len() as f32;
            let along =
                if self.mapping.wrap[axis] == Wrap::Mirror { 1.0 - (1.0 - along).abs() } else { along };
            ((along * sides[axis] as f32) as u32).min(sides[axis] - 1)
        };
        RgbaImage::from_fn(width, height, |x, y| {
            self.picture.pixels[(source(0, x, width), source(1, y, height))]
        })
    }
}

impl Default for Material {
    /// Light grey.
    fn default() -> Self {
        let base = Texture::default().tinted(Vec3::splat(0.8).extend(1.0)).into_layer();
        Self { base, emission: None, two_sided: false, unlit: false }
    }
}

impl Material {
    /// For a mesh that has its own colours and no material.
    pub fn white() -> Self {
        Self { base: Texture::default().into_layer(), ..Self::default() }
    }
}

pub(super) fn undefined_material(name: &str) -> Diagnostic {
    Diagnostic::error(format!("the material `{name}` is not defined, so it is grey"))
}

/// A colour whose channels run from 0 to 1, as bytes.
pub(super) fn bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0).round().to_array().map(|channel| channel as u8)
}
