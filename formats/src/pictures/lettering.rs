//! Writes text on images.

use std::path::Path;

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{IVec2, Vec2};
use hoistway_sim::building::Colour;
use image::RgbaImage;

use super::picture::paint;
use crate::fonts::{Font, OWN_FONT, PathStep, ShapedLine};
use crate::{Diagnostic, files};

const MOST_FONT_BYTES: u64 = 64 << 20;
/// These keep a huge size or a long text from taking much memory and time.
const LARGEST_EM: f32 = 1024.0;
const MOST_CHARACTERS: usize = 256;

pub(crate) fn read_font(file: &Path) -> Result<Font, Diagnostic> {
    Font::from_bytes(files::read(file, MOST_FONT_BYTES)?)
        .ok_or_else(|| Diagnostic::error("this is not a TrueType or OpenType font").in_file(file))
}

/// Whether every character of this text is in our own font or in one of the system's.
pub(crate) fn can_write(text: &str) -> bool {
    ShapedLine::new(text, &OWN_FONT).is_complete()
}

/// One line of text at one size, in pixels with Y down.
pub(super) struct Line {
    glyphs: Vec<Outline>,
    /// The top left corner of its ink.
    low: Vec2,
    /// The size of its ink.
    pub(super) size: Vec2,
}

impl Line {
    pub(super) fn new(font: &Font, text: &str, em: f32) -> Self {
        let em = if em.is_finite() { em.clamp(1.0, LARGEST_EM) } else { 1.0 };
        let shaped = ShapedLine::new(&text.chars().take(MOST_CHARACTERS).collect::<String>(), font);
        let outlines = shaped.glyphs.iter().filter_map(|glyph| {
            let place = |at: Vec2| (glyph.at + at) * Vec2::new(em, -em);
            Outline::new(glyph.font.outline(glyph.id), place, glyph.font.is_light())
        });
        let glyphs: Vec<_> = outlines.collect();
        let low = glyphs.iter().map(|glyph| glyph.low).reduce(Vec2::min).unwrap_or_default();
        let high = glyphs.iter().map(|glyph| glyph.high).fold(low, Vec2::max);
        Self { glyphs, low, size: high - low }
    }

    /// Draws it with the top left corner of its ink here.
    pub(super) fn draw(&self, image: &mut RgbaImage, corner: Vec2, colour: Colour) {
        self.glyphs.iter().for_each(|glyph| glyph.draw(image, corner - self.low, colour));
    }
}

struct Outline {
    steps: Vec<PathStep>,
    /// The corners of the whole pixels that it touches.
    low: Vec2,
    high: Vec2,
    is_light: bool,
}

impl Outline {
    /// `None` if there is nothing to draw, or more than any sound font holds.
    fn new(mut steps: Vec<PathStep>, place: impl Fn(Vec2) -> Vec2, is_light: bool) -> Option<Self> {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        let points = steps.iter_mut().flat_map(|step| match step {
            PathStep::Move(to) | PathStep::Line(to) => std::slice::from_mut(to),
            PathStep::Curve(points) => points,
        });
        for at in points {
            *at = place(*at);
            (low, high) = (low.min(at.floor()), high.max(at.ceil()));
        }
        (!steps.is_empty() && (high - low).max_element() < 4.0 * LARGEST_EM).then_some(Self {
            steps,
            low,
            high,
            is_light,
        })
    }

    fn draw(&self, image: &mut RgbaImage, shift: Vec2, colour: Colour) {
        let size = (self.high - self.low).as_usizevec2() + 1;
        let mut raster = Rasterizer::new(size.x, size.y);
        let local = |at: Vec2| point(at.x - self.low.x, at.y - self.low.y);
        let (mut start, mut last) = (local(self.low), local(self.low));
        for &step in &self.steps {
            last = match step {
                PathStep::Move(to) => {
                    raster.draw_line(last, start);
                    start = local(to);
                    start
                }
                PathStep::Line(to) => {
                    raster.draw_line(last, local(to));
                    local(to)
                }
                PathStep::Curve([one, other, to]) => {
                    raster.draw_cubic(last, local(one), local(other), local(to));
                    local(to)
                }
            };
        }
        raster.draw_line(last, start);
        let origin: IVec2 = (self.low + shift).round().as_ivec2();
        raster.for_each_pixel_2d(|x, y, coverage| {
            let at = origin.x.checked_add_unsigned(x).zip(origin.y.checked_add_unsigned(y));
            if let Some(pixel) = at.and_then(|(x, y)| image.get_pixel_mut_checked(x as u32, y as u32)) {
                paint(pixel, colour, coverage);
            }
        });
    }
}

/// Writes in the middle, shrunk if need be to fit a width. Light fonts are thickened to read from afar.
pub(super) fn write_centred(image: &mut RgbaImage, text: &str, em: f32, width: f32, colour: Colour) {
    let em = em * (width / Line::new(&OWN_FONT, text, em).size.x).min(1.0);
    let line = Line::new(&OWN_FONT, text, em);
    let corner = (Vec2::new(image.width() as f32, image.height() as f32) - line.size) / 2.0;
    line.draw(image, corner, colour);
    for glyph in line.glyphs.iter().filter(|glyph| glyph.is_light) {
        for nudge in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            glyph.draw(image, corner - line.low + nudge * em / 45.0, colour);
        }
    }
}
