//! The characters of an indicator, as each kind of display forms them.

use glam::Vec2;
use hoistway_sim::building::{Colour, DisplayKind, FixtureDesign};

use super::faces::{Canvas, DISPLAY, SHORT_SIDE, WHITE, mixed, rounded_box};
use super::lettering::write_centred;

/// The rows of dots of a dot matrix.
const DOT_ROWS: f32 = 13.0;

pub(super) fn draw(text: &str, size: Vec2, design: FixtureDesign) -> Canvas {
    let write = |mut canvas: Canvas, ink: Colour| {
        write_centred(&mut canvas.0, text, 0.72 * SHORT_SIDE, 0.82 * size.x, ink);
        canvas
    };
    let mut canvas = match (design.display, text.chars().map(segments_of).collect::<Option<Vec<_>>>()) {
        (DisplayKind::Segments, Some(characters)) if characters.len() <= 4 => {
            segments(&characters, size, design.light)
        }
        (DisplayKind::DotMatrix, _) => {
            let mut written = Canvas::new(size, (0, 0, 0));
            write_centred(&mut written.0, text, SHORT_SIDE, 0.86 * size.x, WHITE);
            dots(&written, design.light)
        }
        (DisplayKind::Screen, _) => {
            let mut canvas = Canvas::new(size, DISPLAY);
            for (_, y, pixel) in canvas.0.enumerate_pixels_mut() {
                let (red, green, blue) = mixed(DISPLAY, design.light, 0.15 + 0.5 * y as f32 / size.y);
                pixel.0 = [red, green, blue, 255];
            }
            write(canvas, WHITE)
        }
        (DisplayKind::Backlit, _) => write(Canvas::new(size, mixed(design.light, WHITE, 0.55)), DISPLAY),
        _ => write(Canvas::new(size, DISPLAY), design.light),
    };
    canvas.border(design.plate);
    canvas
}

/// Lights each dot that the writing covers.
fn dots(written: &Canvas, light: Colour) -> Canvas {
    let size = Vec2::new(written.0.width() as f32, written.0.height() as f32);
    let pitch = size.min_element() / DOT_ROWS;
    let is_lit = |middle: Vec2| {
        let ink = |nudge: Vec2| {
            let at = (middle + nudge * pitch).as_uvec2();
            written.0.get_pixel_checked(at.x, at.y).map_or(0, |pixel| u32::from(pixel.0[0]))
        };
        [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|way| ink(way * 0.3)).iter().sum::<u32>()
            > 440
    };
    let mut canvas = Canvas::new(size, DISPLAY);
    for (x, y, pixel) in canvas.0.enumerate_pixels_mut() {
        let at = Vec2::new(x as f32, y as f32) + 0.5;
        let middle = ((at - size / 2.0) / pitch).round() * pitch + size / 2.0;
        let colour = if is_lit(middle) { light } else { mixed(DISPLAY, light, 0.1) };
        super::picture::paint(pixel, colour, 0.45 * pitch + 0.5 - at.distance(middle));
    }
    canvas
}

/// The lit segments of a character, as bits from the top one clockwise and then the middle one.
fn segments_of(character: char) -> Option<u8> {
    const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
    Some(match character {
        '0'..='9' => DIGITS[character as usize - '0' as usize],
        '-' => 0x40,
        'A' => 0x77,
        'B' => 0x7c,
        'C' => 0x39,
        'E' => 0x79,
        'G' => 0x3d,
        'H' => 0x76,
        'L' => 0x38,
        'P' => 0x73,
        'U' => 0x3e,
        _ => return None,
    })
}

fn segments(characters: &[u8], size: Vec2, light: Colour) -> Canvas {
    const MIDDLES: [(f32, f32); 7] =
        [(0.0, -2.0), (1.0, -1.0), (1.0, 1.0), (0.0, 2.0), (-1.0, 1.0), (-1.0, -1.0), (0.0, 0.0)];
    let count = characters.len().max(2);
    // Half the length of a segment.
    let unit = (size.x / SHORT_SIDE * 0.56 / count as f32).min(0.31);
    let mut canvas = Canvas::new(size, DISPLAY);
    let padded = std::iter::repeat_n(0, count - characters.len()).chain(characters.iter().copied());
    for (index, bits) in padded.enumerate() {
        let origin = Vec2::X * (index as f32 - (count - 1) as f32 / 2.0) * unit * 3.1;
        for (bit, middle) in MIDDLES.into_iter().enumerate() {
            let half = if middle.0 == 0.0 { Vec2::new(0.82, 0.2) } else { Vec2::new(0.2, 0.82) } * unit;
            let colour = if bits >> bit & 1 == 1 { light } else { mixed(DISPLAY, light, 0.09) };
            canvas.fill(colour, |at| rounded_box(at - origin - Vec2::from(middle) * unit, half, 0.2 * unit));
        }
    }
    canvas
}
