//! Tiling patterns and noise, for the stock textures. Coordinates run from 0 to 1 over the texture.

pub const SIDE: u32 = 256;

/// One unit of a pattern of bricks, boards or tiles.
pub struct Bond {
    /// From −1 to 1, and the same all over the unit.
    pub tone: f32,
    pixels_from_edge: f32,
}

impl Bond {
    /// Each course is shifted by `stagger` units from the one before.
    pub fn at(along: f32, across: f32, units: u32, courses: u32, stagger: f32) -> Self {
        let course = across * courses as f32;
        let unit = along * units as f32 + course.floor() * stagger;
        let from_edge = |at: f32, count: u32| (0.5 - (at.fract() - 0.5).abs()) * SIDE as f32 / count as f32;
        Self {
            tone: random(unit as u32 % units + 977, course as u32),
            pixels_from_edge: from_edge(unit, units).min(from_edge(course, courses)),
        }
    }

    /// How much of this pixel is in a joint that reaches this many pixels into each unit.
    pub fn joint(&self, reach: f32) -> f32 {
        (reach + 0.5 - self.pixels_from_edge).clamp(0.0, 1.0)
    }
}

/// Smooth noise from −1 to 1 with this many cells each way.
pub fn tiling_noise(u: f32, v: f32, across: u32, down: u32) -> f32 {
    let (x, y) = (u * across as f32, v * down as f32);
    let corner =
        |right: u32, below: u32| random((x as u32 + right) % across + 31 * down, (y as u32 + below) % down);
    let ease = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
    let row = |below| ease(corner(0, below), corner(1, below), x.fract());
    ease(row(0), row(1), y.fract())
}

/// A number from −1 to 1 that depends only on the arguments.
pub fn random(x: u32, y: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_add(7).wrapping_mul(0x85EB_CA77);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// The cell of a random tiling that a point is in, with this many cells each way.
pub struct Pebble {
    /// From −1 to 1, and the same all over the cell.
    pub tone: f32,
    /// From the cell's edge, in cells.
    pub from_edge: f32,
}

impl Pebble {
    pub fn at(u: f32, v: f32, cells: u32) -> Self {
        let (x, y) = (u * cells as f32, v * cells as f32);
        let mut nearest = [(f32::MAX, 0.0); 9];
        for (index, found) in (0..).zip(&mut nearest) {
            let (column, row) = (x as i32 + index % 3 - 1, y as i32 + index / 3 - 1);
            let [a, b] = [column, row].map(|cell| cell.rem_euclid(cells as i32) as u32);
            let middle = |cell: i32, salt: u32| cell as f32 + 0.5 + 0.45 * random(a + salt, b);
            *found = ((middle(column, 300) - x).hypot(middle(row, 600) - y), random(a + 900, b));
        }
        nearest.sort_by(|one, other| one.0.total_cmp(&other.0));
        Self { tone: nearest[0].1, from_edge: (nearest[1].0 - nearest[0].0) / 2.0 }
    }
}
