//! The characters of an indicator, as each kind of display forms them.

use glam::Vec2;
use hoistway_sim::building::{Colour, DisplayKind, FixtureDesign};

use super::faces::{Canvas, DISPLAY, SHORT_SIDE, WHITE, mixed, rounded_box};
use super::lettering::write_centred;

/// The rows of dots of a dot matrix.
const DOT_ROWS: f32 = 13.0;

/// The most lamps of a strip. In a taller building each stands for several floors.
const MOST_LAMPS: usize = 10;

/// Where a floor is among all of them, counted from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FloorPlace {
    pub index: usize,
    pub count: usize,
}

pub(super) fn draw(text: &str, place: Option<FloorPlace>, size: Vec2, design: FixtureDesign) -> Canvas {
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
        (DisplayKind::Dial, _) if let Some(place) = place => dial(text, place, size, design),
        (DisplayKind::LampStrip, _) if let Some(place) = place => lamp_strip(text, place, size, design.light),
        (DisplayKind::Backlit | DisplayKind::Dial, _) => {
            write(Canvas::new(size, mixed(design.light, WHITE, 0.55)), DISPLAY)
        }
        _ => write(Canvas::new(size, DISPLAY), design.light),
    };
    canvas.border(design.plate);
    canvas
}

/// Writes a label in a band across a display, between two shares of its height.
fn write_in_band(canvas: &mut Canvas, text: &str, [top, bottom]: [f32; 2], [ink, ground]: [Colour; 2]) {
    let size = Vec2::new(canvas.0.width() as f32, canvas.0.height() as f32);
    let mut band = Canvas::new(size * Vec2::new(1.0, bottom - top), ground).0;
    write_centred(&mut band, text, size.y * (bottom - top) * 0.9, 0.8 * size.x, ink);
    image::imageops::replace(&mut canvas.0, &band, 0, (size.y * top) as i64);
}

fn dial(text: &str, FloorPlace { index, count }: FloorPlace, size: Vec2, design: FixtureDesign) -> Canvas {
    let face = mixed(design.light, WHITE, 0.7);
    let (mut canvas, pivot, radius) =
        (Canvas::new(size, face), Vec2::Y * 0.25, (size.x / SHORT_SIDE - 0.15).min(1.1));
    write_in_band(&mut canvas, text, [0.68, 0.97], [DISPLAY, face]);
    let mut stroke = |colour, share: f32, [from, to]: [f32; 2], width: f32| {
        let way = Vec2::from_angle((0.97 - 0.94 * share) * -std::f32::consts::PI);
        canvas.fill(colour, |at| (at - pivot).distance(way * (at - pivot).dot(way).clamp(from, to)) - width);
    };
    let marks = count.clamp(2, 13);
    (0..marks)
        .for_each(|mark| stroke(DISPLAY, mark as f32 / (marks - 1) as f32, [0.85 * radius, radius], 0.025));
    stroke((140, 24, 20), index as f32 / (count.max(2) - 1) as f32, [0.0, 0.8 * radius], 0.045);
    canvas.fill(DISPLAY, |at| at.distance(pivot) - 0.1);
    canvas
}

fn lamp_strip(text: &str, FloorPlace { index, count }: FloorPlace, size: Vec2, light: Colour) -> Canvas {
    let (mut canvas, lamps) = (Canvas::new(size, DISPLAY), count.min(MOST_LAMPS));
    write_in_band(&mut canvas, text, [0.06, 0.66], [light, DISPLAY]);
    let pitch = (2.0 * size.x / SHORT_SIDE - 0.3) / lamps as f32;
    for lamp in 0..lamps {
        let middle = Vec2::new((lamp as f32 - (lamps - 1) as f32 / 2.0) * pitch, 0.6);
        let colour = if lamp == index * lamps / count { light } else { mixed(DISPLAY, light, 0.2) };
        canvas.fill(colour, |at| at.distance(middle) - (0.4 * pitch).min(0.2));
    }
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
