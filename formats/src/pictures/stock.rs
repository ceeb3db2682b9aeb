//! The textures of the stock materials. Each tiles, and averages to the material's colour.

use std::f32::consts::TAU;

use hoistway_sim::building::{Look, Stock};
use image::{Rgba, RgbaImage};

const SIDE: u32 = 256;

/// What a mesh's texture coordinates are divided by to count repeats of this material's picture.
pub fn repeat_size(look: Look) -> f32 {
    if let Look::Stock(stock) = look { stock_tile(stock) } else { 1.0 }
}

/// The metres that one repeat of a stock material's picture covers, both across and up.
pub(crate) fn stock_tile(stock: Stock) -> f32 {
    match stock {
        Stock::Brick => 0.9,
        Stock::Steel | Stock::DarkMetal | Stock::Brass | Stock::Carpet => 1.0,
        Stock::Timber | Stock::Tile => 1.2,
        Stock::Grass => 6.0,
        _ => 2.4,
    }
}

pub(super) fn texture(stock: Stock) -> RgbaImage {
    let (red, green, blue) = stock.colour();
    let alpha = (stock.opacity() * 255.0).round() as u8;
    if stock == Stock::Glass {
        return RgbaImage::from_pixel(1, 1, Rgba([red, green, blue, alpha]));
    }
    let place = |pixel: u32| (pixel as f32 + 0.5) / SIDE as f32;
    let shades: Vec<_> =
        (0..SIDE * SIDE).map(|at| shade(stock, place(at % SIDE), place(at / SIDE))).collect();
    let mean = shades.iter().map(|shade| shade.light).sum::<f32>() / shades.len() as f32;
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let Shade { light, mortar } = shades[(y * SIDE + x) as usize];
        let channel = |base: u8, grey: f32| {
            (f32::from(base) * (1.0 + light - mean) * (1.0 - mortar) + grey * mortar).round() as u8
        };
        Rgba([channel(red, 196.0), channel(green, 188.0), channel(blue, 176.0), alpha])
    })
}

#[derive(Clone, Copy)]
struct Shade {
    /// Added to a brightness of 1.
    light: f32,
    /// The share of the pixel that is mortar.
    mortar: f32,
}

/// `u` and `v` run from 0 to 1 over the tile.
fn shade(stock: Stock, u: f32, v: f32) -> Shade {
    let noise = |across: u32, down: u32| tiling_noise(u, v, across, down);
    let grain = || random((u * SIDE as f32) as u32, (v * SIDE as f32) as u32);
    let clouds = || 0.5 * noise(4, 4) + 0.3 * noise(11, 11) + 0.2 * noise(29, 29);
    let light = match stock {
        Stock::Concrete => 0.04 * clouds() + 0.018 * grain() - 0.06 * f32::from(grain() > 0.992),
        Stock::Stone => {
            let block = Bond::at(u, v, 2, 4, 0.5);
            let vein = (TAU * (3.0 * u + 5.0 * v + block.tone) + 5.0 * clouds()).sin().powi(8);
            0.022 * block.tone + 0.02 * clouds() - 0.018 * vein + 0.008 * grain() - 0.12 * block.joint(0.6)
        }
        Stock::Brick => {
            let brick = Bond::at(u, v, 4, 12, 0.5);
            let light = 0.11 * brick.tone + 0.05 * noise(40, 40) + 0.035 * grain();
            return Shade { light, mortar: 0.75 * brick.joint(1.3) };
        }
        Stock::Timber => {
            let board = Bond::at(v, u, 1, 8, 0.375);
            let fibre = tiling_noise(u, (v + board.tone + 1.0).fract(), 96, 3);
            0.05 * board.tone + 0.045 * fibre + 0.02 * noise(200, 14) - 0.13 * board.joint(0.5)
        }
        Stock::Carpet => {
            let pile = if (u < 0.5) == (v < 0.5) { noise(128, 24) } else { noise(24, 128) };
            0.03 * pile + 0.04 * grain()
        }
        Stock::Tile => {
            let tile = Bond::at(u, v, 2, 2, 0.0);
            0.012 * tile.tone + 0.012 * clouds() + 0.005 * grain() - 0.17 * tile.joint(0.8)
        }
        Stock::Steel | Stock::DarkMetal | Stock::Brass => {
            0.02 * noise(256, 3) + 0.012 * noise(64, 2) + 0.025 * (TAU * u).sin()
        }
        Stock::Grass => 0.08 * clouds() + 0.05 * noise(90, 90) + 0.06 * grain(),
        Stock::Paving => {
            let flag = Bond::at(u, v, 4, 6, 0.5);
            0.04 * flag.tone + 0.02 * clouds() + 0.025 * grain() - 0.16 * flag.joint(0.7)
        }
        _ => 0.008 * clouds() + 0.006 * grain(),
    };
    Shade { light, mortar: 0.0 }
}

/// One unit of a pattern of bricks, boards or tiles.
struct Bond {
    /// From −1 to 1, and the same all over the unit.
    tone: f32,
    pixels_from_edge: f32,
}

impl Bond {
    /// Each course is shifted by `stagger` units from the one before.
    fn at(along: f32, across: f32, units: u32, courses: u32, stagger: f32) -> Self {
        let course = across * courses as f32;
        let unit = along * units as f32 + course.floor() * stagger;
        let from_edge = |at: f32, count: u32| (0.5 - (at.fract() - 0.5).abs()) * SIDE as f32 / count as f32;
        Self {
            tone: random(unit as u32 % units + 977, course as u32),
            pixels_from_edge: from_edge(unit, units).min(from_edge(course, courses)),
        }
    }

    /// How much of this pixel is in a joint that reaches this many pixels into each unit.
    fn joint(&self, reach: f32) -> f32 {
        (reach + 0.5 - self.pixels_from_edge).clamp(0.0, 1.0)
    }
}

/// Smooth noise from −1 to 1 with this many cells each way.
fn tiling_noise(u: f32, v: f32, across: u32, down: u32) -> f32 {
    let (x, y) = (u * across as f32, v * down as f32);
    let corner =
        |right: u32, below: u32| random((x as u32 + right) % across + 31 * down, (y as u32 + below) % down);
    let ease = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
    let row = |below| ease(corner(0, below), corner(1, below), x.fract());
    ease(row(0), row(1), y.fract())
}

/// A number from −1 to 1 that depends only on the arguments.
fn random(x: u32, y: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_add(7).wrapping_mul(0x85EB_CA77);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}
