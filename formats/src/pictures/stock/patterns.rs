//! The pattern of each stock material.

use std::f32::consts::{PI, TAU};

use hoistway_sim::building::{Colour, Stock};

use super::noise::{Bond, Pebble, SIDE, random, tiling_noise};

/// One pixel of a pattern.
#[derive(Clone, Copy)]
pub struct Shade {
    /// Added to a brightness of 1.
    pub light: f32,
    /// A second colour, such as mortar or a vein, and its share of the pixel.
    pub accent: (Colour, f32),
    pub is_hole: bool,
}

fn plain(light: f32) -> Shade {
    accented(light, (0, 0, 0), 0.0)
}

fn accented(light: f32, colour: Colour, share: f32) -> Shade {
    Shade { light, accent: (colour, share.clamp(0.0, 1.0)), is_hole: false }
}

/// How far a coordinate is from the middle of its cell: 0 there, and 1 at the cell's edges.
fn off_centre(at: f32, cells: f32) -> f32 {
    ((at * cells).rem_euclid(1.0) - 0.5).abs() * 2.0
}

/// `u` and `v` run from 0 to 1 over the texture.
pub fn shade(stock: Stock, u: f32, v: f32) -> Shade {
    let noise = |across: u32, down: u32| tiling_noise(u, v, across, down);
    let grain = || random((u * SIDE as f32) as u32, (v * SIDE as f32) as u32);
    let clouds = || 0.5 * noise(4, 4) + 0.3 * noise(11, 11) + 0.2 * noise(29, 29);
    let pile = || 0.025 * noise(70, 70) + 0.05 * grain();
    match stock {
        Stock::Concrete => plain(0.04 * clouds() + 0.018 * grain() - 0.06 * f32::from(grain() > 0.992)),
        Stock::Stone => {
            let block = Bond::at(u, v, 2, 4, 0.5);
            let vein = (TAU * (3.0 * u + 5.0 * v + block.tone) + 5.0 * clouds()).sin().powi(8);
            plain(
                0.022 * block.tone + 0.02 * clouds() - 0.018 * vein + 0.008 * grain()
                    - 0.12 * block.joint(0.6),
            )
        }
        Stock::Marble | Stock::GreenMarble => {
            let slab = Bond::at(u, v, 2, 2, 0.0);
            let vein = |waves: f32, sharpness: i32| {
                (PI * (waves * (u + 2.0 * v) + 3.0 * slab.tone) + 3.2 * clouds()).sin().powi(sharpness)
            };
            let share =
                0.3 * vein(2.0, 60) * (0.7 + 0.6 * noise(6, 6)) + 0.1 * vein(2.0, 6) + 0.12 * vein(5.0, 40);
            let colour = if stock == Stock::Marble { (140, 140, 144) } else { (150, 180, 164) };
            accented(0.012 * slab.tone + 0.02 * clouds() - 0.12 * slab.joint(0.3), colour, share)
        }
        Stock::Granite => {
            let crystal = (noise(120, 120) + grain() - 0.9) * 0.3;
            accented(
                0.14 * noise(60, 60) - 0.4 * Bond::at(u, v, 2, 2, 0.0).joint(0.3),
                (170, 170, 176),
                crystal,
            )
        }
        Stock::Travertine => {
            let block = Bond::at(u, v, 2, 4, 0.5);
            let strata = |down| tiling_noise(u, (v + block.tone + 1.0).fract(), 3, down);
            let pit = f32::from(noise(50, 200) > 0.82);
            plain(
                0.02 * block.tone + 0.035 * strata(40) + 0.025 * strata(130)
                    - 0.06 * pit
                    - 0.12 * block.joint(0.4),
            )
        }
        Stock::Slate => {
            let tile = Bond::at(u, v, 2, 4, 0.5);
            plain(0.08 * tile.tone + 0.05 * noise(7, 30) + 0.03 * grain() - 0.3 * tile.joint(0.7))
        }
        Stock::Brick | Stock::BuffBrick => {
            let (brick, variety) =
                (Bond::at(u, v, 4, 12, 0.5), if stock == Stock::Brick { 1.0 } else { 0.6 });
            let light = 0.11 * brick.tone + 0.05 * noise(40, 40) + 0.035 * grain();
            accented(light * variety, (196, 188, 176), 0.75 * brick.joint(1.3))
        }
        Stock::Timber | Stock::Oak => {
            let board = Bond::at(v, u, 1, 8, 0.375);
            let fibre = tiling_noise(u, (v + board.tone + 1.0).fract(), 96, 3);
            plain(0.05 * board.tone + 0.045 * fibre + 0.02 * noise(200, 14) - 0.13 * board.joint(0.5))
        }
        Stock::Walnut | Stock::Mahogany => {
            let rings = (TAU * (14.0 * u + 1.1 * noise(4, 2) + 0.2 * noise(12, 5))).sin();
            plain(0.06 * rings + 0.1 * noise(9, 1) + 0.06 * noise(170, 8))
        }
        Stock::Parquet => {
            let is_upright = ((u * 4.0) as u32 + (v * 4.0) as u32).is_multiple_of(2);
            let (along, across) = if is_upright { (v, u) } else { (u, v) };
            let strip = Bond::at(along, across, 4, 16, 0.0);
            let fibre = tiling_noise(along, across, 8, 150);
            plain(0.08 * strip.tone + 0.04 * fibre + 0.05 * f32::from(is_upright) - 0.18 * strip.joint(0.4))
        }
        Stock::Slats => {
            let gap = ((off_centre(u, 8.0) - 0.7) * 16.0).clamp(0.0, 1.0);
            plain(0.07 * random((u * 8.0) as u32, 3) + 0.05 * noise(110, 3) - 0.85 * gap)
        }
        Stock::Carpet => {
            let pile = if (u < 0.5) == (v < 0.5) { noise(128, 24) } else { noise(24, 128) };
            plain(0.03 * pile + 0.04 * grain())
        }
        Stock::RedCarpet | Stock::BeigeCarpet => plain(pile()),
        Stock::HotelCarpet => {
            let diamond = off_centre(u, 2.0) + off_centre(v, 2.0);
            let line = (1.5 - (diamond - 1.0).abs() * 30.0).max((0.2 - diamond) * 30.0);
            accented(pile(), (176, 150, 96), line.min(0.7))
        }
        Stock::Tile => {
            let tile = Bond::at(u, v, 2, 2, 0.0);
            plain(0.012 * tile.tone + 0.012 * clouds() + 0.005 * grain() - 0.17 * tile.joint(0.8))
        }
        Stock::ChequerTile => {
            let is_white = ((u * 2.0 + 0.25) as u32 + (v * 2.0 + 0.25) as u32).is_multiple_of(2);
            plain(if is_white { 0.7 } else { -0.7 } + 0.04 * clouds())
        }
        Stock::Mosaic => {
            let tile = Bond::at(u, v, 10, 10, 0.0);
            accented(0.16 * tile.tone, (222, 224, 220), 0.8 * tile.joint(0.8))
        }
        Stock::Terrazzo => {
            let chip = Pebble::at(u, v, 44);
            let colours = [(96, 94, 92), (176, 122, 96), (246, 244, 240), (150, 152, 146), (240, 236, 226)];
            let colour = colours[((chip.tone + 1.0) * 2.49) as usize];
            accented(0.015 * grain(), colour, ((chip.from_edge - 0.16) * 8.0).min(0.85))
        }
        Stock::Rubber => {
            let from_stud = off_centre(u, 8.0).hypot(off_centre(v, 8.0));
            plain(0.2 * f32::from(from_stud < 0.55) - 0.3 * (1.0 - (from_stud - 0.62).abs() * 10.0).max(0.0))
        }
        Stock::CeilingTile => plain(
            0.012 * grain() - 0.05 * f32::from(grain() > 0.9) - 0.14 * Bond::at(u, v, 2, 2, 0.0).joint(2.0),
        ),
        Stock::Wallpaper => {
            let stripe = off_centre(u, 4.0);
            plain(
                0.05 * f32::from(stripe < 0.5) - 0.07 * f32::from((0.5..0.56).contains(&stripe))
                    + 0.01 * grain(),
            )
        }
        // Brushing is much finer than the grain of wood, and must stay faint or it looks like it.
        Stock::Steel | Stock::DarkMetal | Stock::Bronze => plain(0.012 * noise(256, 6) + 0.004 * grain()),
        Stock::Brass | Stock::Copper => plain(0.012 * clouds()),
        Stock::TreadPlate => {
            let leans = ((u * 6.0) as u32 + (v * 6.0) as u32).is_multiple_of(2);
            let (x, y) = ((u * 6.0).fract() - 0.5, (v * 6.0).fract() - 0.5);
            let (along, across) = if leans { (x + y, x - y) } else { (x - y, x + y) };
            let is_rib = (along / 0.8).hypot(across / 0.17) < 1.0;
            plain(0.02 * clouds() + if is_rib { 0.06 + across * 2.0 } else { 0.0 })
        }
        Stock::Lattice => {
            let from_bar = (off_centre(u, 3.0) + off_centre(v, 2.0) - 1.0).abs();
            Shade { is_hole: from_bar > 0.2, ..plain(0.0) }
        }
        Stock::Leather => plain(0.07 * clouds() + 0.12 * Pebble::at(u, v, 60).from_edge),
        Stock::Linen | Stock::BlueFabric => {
            plain(0.025 * (noise(200, 16) + noise(16, 200)) + 0.015 * grain())
        }
        Stock::Grass => plain(0.08 * clouds() + 0.05 * noise(90, 90) + 0.06 * grain()),
        Stock::Paving => {
            let flag = Bond::at(u, v, 4, 6, 0.5);
            plain(0.04 * flag.tone + 0.02 * clouds() + 0.025 * grain() - 0.16 * flag.joint(0.7))
        }
        Stock::Asphalt => plain(0.05 * clouds() + 0.12 * grain()),
        Stock::Gravel | Stock::Foliage => {
            let (cells, variety) = if stock == Stock::Gravel { (30, 0.16) } else { (16, 0.3) };
            let pebble = Pebble::at(u, v, cells);
            plain(variety * pebble.tone + 1.2 * pebble.from_edge.min(0.25))
        }
        Stock::Water => plain(0.06 * noise(9, 14) + 0.04 * noise(23, 31)),
        _ => plain(0.008 * clouds() + 0.006 * grain()),
    }
}
