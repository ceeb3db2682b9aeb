//! Makes a material's image by following its steps.

use std::sync::Arc;

use glam::{Mat2, Vec2};
use hoistway_sim::building::{Align, AssetPath, ImageStep, Lettering, Material, PixelArea, Reflection};
use image::imageops::{self, FilterType};
use image::{Pixel, RgbaImage};

use super::lettering::Line;
use super::picture::{paint, plain};
use crate::fonts::Font;

/// The size of the plain image that steps are applied to when a material has no other.
const BLANK_SIDE: u32 = 128;

/// Supplies the images and fonts that steps name.
pub(super) trait AssetReader {
    fn image(&self, path: &AssetPath) -> Option<Arc<RgbaImage>>;
    fn font(&self, path: Option<&AssetPath>) -> Font;
}

/// A material with the materials that it overlays, which is all that its picture depends on.
#[derive(Debug)]
pub(super) struct MaterialSteps<'a> {
    pub(super) material: &'a Material,
    /// One for each of its `Overlay` steps.
    pub(super) overlays: Vec<Option<MaterialSteps<'a>>>,
}

impl MaterialSteps<'_> {
    pub(super) fn make(&self, assets: &impl AssetReader) -> RgbaImage {
        let Material { colour, opacity, image, steps, .. } = self.material;
        let mut pixels = match image.as_ref().and_then(|path| assets.image(path)) {
            Some(pixels) => Arc::unwrap_or_clone(pixels),
            None => plain(*colour, if steps.is_empty() { 1 } else { BLANK_SIDE }),
        };
        let mut overlays = self.overlays.iter();
        for step in steps {
            match step {
                ImageStep::Crop(area) => {
                    let [x, y, width, height] = within(area, &pixels);
                    pixels = imageops::crop_imm(&pixels, x, y, width, height).to_image();
                }
                ImageStep::Text(lettering) => write(&mut pixels, lettering, assets),
                ImageStep::Overlay(_, area) => {
                    if let Some(Some(overlay)) = overlays.next() {
                        lay_over(&mut pixels, &overlay.make(assets), *area);
                    }
                }
                ImageStep::Reflect(reflection) => reflect(&mut pixels, reflection, assets),
                ImageStep::Rotate(angle) => {
                    let back = Mat2::from_angle(-angle.0.to_radians() as f32);
                    pixels = resample(&pixels, |at| back * at);
                }
                ImageStep::Scroll(by) => {
                    pixels = resample(&pixels, |at| at - by.as_vec2() * Vec2::new(1.0, -1.0))
                }
                ImageStep::Scale(by) => pixels = resample(&pixels, |at| at / by.as_vec2()),
                _ => {}
            }
        }
        if *opacity < 1.0 {
            pixels.pixels_mut().for_each(|pixel| pixel[3] = (f64::from(pixel[3]) * opacity).round() as u8);
        }
        pixels
    }
}

/// The left, top, width and height of the part of an area that is in an image; at least a pixel.
fn within(area: &PixelArea, image: &RgbaImage) -> [u32; 4] {
    let (x, y) = (area.x.min(image.width() - 1), area.y.min(image.height() - 1));
    let fitted = |wanted: Option<u32>, room: u32| wanted.unwrap_or(room).clamp(1, room);
    [x, y, fitted(area.width, image.width() - x), fitted(area.height, image.height() - y)]
}

fn write(pixels: &mut RgbaImage, lettering: &Lettering, assets: &impl AssetReader) {
    let font = assets.font(lettering.font.as_ref());
    let line = Line::new(&font, &lettering.text, lettering.size as f32 * 96.0 / 72.0);
    let [x, y, width, height] = within(&lettering.area, pixels).map(|length| length as f32);
    let share = |align| match align {
        Align::Start => 0.0,
        Align::Middle => 0.5,
        Align::End => 1.0,
    };
    let spare = Vec2::new(width, height) - line.size;
    let corner = Vec2::new(x, y) + spare * Vec2::new(share(lettering.across), share(lettering.down));
    line.draw(pixels, corner, lettering.colour);
}

fn lay_over(pixels: &mut RgbaImage, overlay: &RgbaImage, mut area: PixelArea) {
    area.width.get_or_insert(overlay.width());
    area.height.get_or_insert(overlay.height());
    let [x, y, width, height] = within(&area, pixels);
    let stretched = imageops::resize(overlay, width, height, FilterType::Triangle);
    imageops::replace(pixels, &stretched, x.into(), y.into());
}

/// A reflection slides as the eye moves, so a fixed picture shows only its mean colour.
fn reflect(pixels: &mut RgbaImage, reflection: &Reflection, assets: &impl AssetReader) {
    let Some((mask, surroundings)) =
        assets.image(&reflection.mask).zip(assets.image(&reflection.surroundings))
    else {
        return;
    };
    let sky = imageops::thumbnail(&*surroundings, 1, 1)[(0, 0)];
    let (width, height) = pixels.dimensions();
    for (x, y, pixel) in pixels.enumerate_pixels_mut() {
        let over = mask[(x * mask.width() / width, y * mask.height() / height)];
        pixel.blend(&over);
        paint(pixel, (sky[0], sky[1], sky[2]), f32::from(over[3]) / 255.0);
    }
}

/// `source` says where each point comes from, in shares of the size from the middle. The image repeats.
fn resample(pixels: &RgbaImage, source: impl Fn(Vec2) -> Vec2) -> RgbaImage {
    let size = Vec2::new(pixels.width() as f32, pixels.height() as f32);
    RgbaImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let from = (source((Vec2::new(x as f32, y as f32) + 0.5) / size - 0.5) + 0.5).fract_gl() * size;
        pixels[((from.x as u32).min(pixels.width() - 1), (from.y as u32).min(pixels.height() - 1))]
    })
}
