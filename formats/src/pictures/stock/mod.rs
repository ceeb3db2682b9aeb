//! The textures of the stock materials. Each tiles, and averages to about the material's colour.

mod noise;
mod patterns;

use glam::Vec2;
use hoistway_sim::building::{Look, Stock};
use hoistway_sim::geometry::Surface;
use image::{Rgba, RgbaImage};

use noise::SIDE;
use patterns::{Shade, shade};

/// A surface's texture coordinates in repeats of its picture, as the 3D view and the exports lay it.
pub fn texture_coordinates(surface: &Surface) -> impl Iterator<Item = Vec2> {
    let size = repeat_size(surface.look);
    surface.uvs.iter().map(move |&uv| uv / size)
}

/// What a mesh's texture coordinates are divided by to count repeats of this material's picture.
pub fn repeat_size(look: Look) -> f32 {
    if let Look::Stock(stock) = look { stock_tile(stock) } else { 1.0 }
}

/// The metres that one repeat of a stock material's picture covers, both across and up.
pub(crate) fn stock_tile(stock: Stock) -> f32 {
    use Stock::*;
    match stock {
        TreadPlate => 0.3,
        Mosaic | Rubber | Lattice | Linen | BlueFabric => 0.4,
        Leather => 0.5,
        Wallpaper | Slats => 0.6,
        HotelCarpet | Gravel => 0.8,
        Brick | BuffBrick => 0.9,
        Carpet | Steel | DarkMetal | Brass | RedCarpet | BeigeCarpet | Chrome | Bronze | Copper | Mirror
        | Lamp | WhiteEnamel | RedEnamel | GreenEnamel | Foliage => 1.0,
        Timber | Tile | CeilingTile | Granite | Slate | Oak | Walnut | Mahogany | Parquet | Terrazzo
        | ChequerTile => 1.2,
        Grass => 6.0,
        _ => 2.4,
    }
}

pub(super) fn texture(stock: Stock) -> RgbaImage {
    use Stock::*;
    let (red, green, blue) = stock.colour();
    let alpha = (stock.opacity() * 255.0).round() as u8;
    if matches!(
        stock,
        Glass | FrostedGlass | TintedGlass | Mirror | Chrome | Lamp | WhiteEnamel | RedEnamel | GreenEnamel
    ) {
        return RgbaImage::from_pixel(1, 1, Rgba([red, green, blue, alpha]));
    }
    let place = |pixel: u32| (pixel as f32 + 0.5) / SIDE as f32;
    let shades: Vec<_> =
        (0..SIDE * SIDE).map(|at| shade(stock, place(at % SIDE), place(at / SIDE))).collect();
    let mean = shades.iter().map(|shade| shade.light).sum::<f32>() / shades.len() as f32;
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let Shade { light, accent: (accent, share), is_hole } = shades[(y * SIDE + x) as usize];
        let channel = |base: u8, accent: u8| {
            (f32::from(base) * (1.0 + light - mean) * (1.0 - share) + f32::from(accent) * share).round() as u8
        };
        Rgba([
            channel(red, accent.0),
            channel(green, accent.1),
            channel(blue, accent.2),
            if is_hole { 0 } else { alpha },
        ])
    })
}
