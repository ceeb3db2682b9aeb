//! Writes text on images.

use std::sync::LazyLock;

use ab_glyph::{Font, FontArc, GlyphId, OutlinedGlyph, PxScale, ScaleFont, point};
use glam::Vec2;
use hoistway_sim::building::Colour;
use image::RgbaImage;

use super::picture::paint;

/// Keeps a huge size or a novel from taking memory and time.
const LARGEST_EM: f32 = 1024.0;
const MOST_CHARACTERS: usize = 256;

pub(crate) static OWN_FONT: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid")
});

/// Whether our own font has every character of this text.
pub(crate) fn can_write(text: &str) -> bool {
    text.chars().all(|character| OWN_FONT.glyph_id(character) != GlyphId(0))
}

/// One line of text, laid out from the start of its baseline.
pub(super) struct Line {
    glyphs: Vec<OutlinedGlyph>,
    /// The top left corner of its ink.
    low: Vec2,
    /// The size of its ink.
    pub(super) size: Vec2,
}

impl Line {
    pub(super) fn new(font: &FontArc, text: &str, em: f32) -> Self {
        let em = if em.is_finite() { em.clamp(1.0, LARGEST_EM) } else { 1.0 };
        let height_per_em = font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
        let scaled = font.as_scaled(PxScale::from(em * height_per_em.clamp(0.5, 3.0)));
        let mut pen = 0.0;
        let glyphs: Vec<_> = (text.chars().take(MOST_CHARACTERS))
            .filter_map(|character| {
                let id = scaled.glyph_id(character);
                let glyph = id.with_scale_and_position(scaled.scale(), point(pen, 0.0));
                pen += scaled.h_advance(id);
                font.outline_glyph(glyph)
            })
            .filter(|glyph| glyph.px_bounds().width().max(glyph.px_bounds().height()) < 4.0 * LARGEST_EM)
            .collect();
        let bounds = || glyphs.iter().map(OutlinedGlyph::px_bounds);
        let low = bounds().map(|ink| Vec2::new(ink.min.x, ink.min.y)).reduce(Vec2::min).unwrap_or_default();
        let high = bounds().map(|ink| Vec2::new(ink.max.x, ink.max.y)).fold(low, Vec2::max);
        Self { glyphs, low, size: high - low }
    }

    /// Draws it with the top left corner of its ink here.
    pub(super) fn draw(&self, image: &mut RgbaImage, corner: Vec2, colour: Colour) {
        for glyph in &self.glyphs {
            let ink = glyph.px_bounds().min;
            let origin = (corner + Vec2::new(ink.x, ink.y) - self.low).round().as_ivec2();
            glyph.draw(|x, y, coverage| {
                let at = origin.x.checked_add_unsigned(x).zip(origin.y.checked_add_unsigned(y));
                if let Some(pixel) = at.and_then(|(x, y)| image.get_pixel_mut_checked(x as u32, y as u32)) {
                    paint(pixel, colour, coverage);
                }
            });
        }
    }
}

/// Writes in our own font, thickened to read from afar, shrunk if need be to fit a width.
pub(super) fn write_centred(image: &mut RgbaImage, text: &str, em: f32, width: f32, colour: Colour) {
    let em = em * (width / Line::new(&OWN_FONT, text, em).size.x).min(1.0);
    let line = Line::new(&OWN_FONT, text, em);
    let corner = (Vec2::new(image.width() as f32, image.height() as f32) - line.size) / 2.0;
    let weight = em / 45.0;
    for nudge in [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        line.draw(image, corner + nudge * weight, colour);
    }
}
