//! The simple figures that stand for people. They face +X.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

use super::batch::{Batch, DrawMaterial, Instance, Rgba};

/// An alpha of 255 marks what is dyed with each person's tint.
const SHIRT: Rgba = [255, 255, 255, 255];
const TROUSERS: Rgba = [58, 66, 84, 0];
const HAIR: Rgba = [74, 60, 52, 0];
const SKIN: Rgba = [226, 200, 176, 0];
const SHIRT_COLOURS: [Rgba; 8] = [
    [226, 96, 74, 255],
    [240, 178, 62, 255],
    [62, 146, 200, 255],
    [70, 166, 140, 255],
    [240, 238, 232, 255],
    [138, 112, 190, 255],
    [52, 88, 140, 255],
    [224, 132, 150, 255],
];
/// The distance covered by a step with each foot.
const STRIDE: f32 = 1.45;

/// A slice through a limb: its height, half depth, half width, and swing.
type Ring = (f32, f32, f32, f32);

pub static NEAR: LazyLock<Arc<Batch>> = LazyLock::new(|| {
    let mut batch = Batch::default();
    let body = [
        (0.84, 0.125, 0.19, 0.0),
        (1.08, 0.11, 0.165, 0.0),
        (1.36, 0.12, 0.205, 0.0),
        (1.44, 0.085, 0.2, 0.0),
    ];
    limb(&mut batch, 0.0, 8, SHIRT, &[&body[..], &[(1.49, 0.03, 0.04, 0.0)]].concat());
    let round = |(height, radius): (f32, f32)| (height, radius * 1.08, radius * 0.92, 0.0);
    limb(&mut batch, 0.0, 8, HAIR, &[(1.65, 0.103), (1.715, 0.082), (1.75, 0.0)].map(round));
    limb(&mut batch, 0.0, 8, SKIN, &[(1.47, 0.04), (1.54, 0.082), (1.65, 0.1)].map(round));
    for side in [-1.0, 1.0] {
        let leg = [(0.0, 0.055, 0.045, 0.3 * side), (0.86, 0.085, 0.078, 0.0)];
        limb(&mut batch, 0.08 * side, 6, TROUSERS, &leg);
        let arm = [(0.8, 0.032, 0.03, -0.2 * side), (1.39, 0.06, 0.05, 0.0), (1.425, 0.0, 0.0, 0.0)];
        limb(&mut batch, 0.21 * side, 5, SHIRT, &arm);
    }
    Arc::new(batch)
});

/// Enough for someone a few pixels tall.
pub static FAR: LazyLock<Arc<Batch>> = LazyLock::new(|| {
    let mut batch = Batch::default();
    limb(&mut batch, 0.0, 4, SHIRT, &[(0.0, 0.12, 0.14, 0.0), (1.35, 0.2, 0.28, 0.0), (1.75, 0.0, 0.0, 0.0)]);
    Arc::new(batch)
});

/// The soft patch of shade under someone's feet.
pub static SHADE: LazyLock<Arc<Batch>> = LazyLock::new(|| {
    let at = |point: Vec2, alpha| {
        DrawMaterial::plain([16, 20, 32, alpha]).glowing().vertex(point.extend(0.015), Vec3::Z, point)
    };
    let rim = (0..8).map(|corner| at(Vec2::from_angle(corner as f32 / 8.0 * TAU) * 0.42, 0));
    let mut batch = Batch::default();
    let fan = (0..8).flat_map(|corner| [8, corner, (corner + 1) % 8]);
    batch.add(DrawMaterial::plain([0; 4]).kind, rim.chain([at(Vec2::ZERO, 120)]), fan);
    Arc::new(batch)
});

fn limb(batch: &mut Batch, left: f32, sides: u32, colour: Rgba, rings: &[Ring]) {
    let material = DrawMaterial { colour, ..DrawMaterial::plain(SHIRT) };
    let vertices = rings.iter().enumerate().flat_map(|(index, &(height, depth, width, swing))| {
        let (below, above) = (rings[index.saturating_sub(1)], rings[(index + 1).min(rings.len() - 1)]);
        let lean = (below.2 - above.2) / (above.0 - below.0);
        (0..sides).map(move |side| {
            let around = Vec2::from_angle(side as f32 / sides as f32 * TAU);
            let position = Vec3::new(around.x * depth, around.y * width + left, height);
            material.vertex(position, around.extend(lean).normalize(), Vec2::X * swing)
        })
    });
    let indices = (0..(rings.len() as u32 - 1) * sides).flat_map(|here| {
        let next = here - here % sides + (here + 1) % sides;
        [here, next, here + sides, next, next + sides, here + sides]
    });
    batch.add(material.kind, vertices, indices);
}

/// Someone as a view shows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// Tells people apart, and chooses their height and clothes.
    pub number: u32,
    pub feet: Vec3,
    /// A unit vector.
    pub facing: Vec2,
    /// How far they have walked, while they are walking.
    pub walked: Option<f32>,
}

impl Person {
    pub fn instance(&self) -> Instance {
        let chance = self.number.wrapping_mul(0x9E37_79B9) >> 16;
        let scale = 0.93 + (chance >> 3 & 15) as f32 * 0.008;
        let Vec2 { x, y } = self.facing * scale;
        Instance {
            rows: [[x, -y, 0.0, self.feet.x], [y, x, 0.0, self.feet.y], [0.0, 0.0, scale, self.feet.z]],
            tint: SHIRT_COLOURS[chance as usize % SHIRT_COLOURS.len()],
            swing: self.walked.map_or(0.0, |walked| (walked / STRIDE * TAU + chance as f32).sin()),
        }
    }
}
