//! The simple figures that stand for people. They face +X.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

use super::batch::{Batch, DrawMaterial, Instance, Rgba};

/// An alpha of 255 marks the parts that take each person's tint.
const TOP: Rgba = [255, 255, 255, 255];
const TOP_COLOURS: [Rgba; 12] = [
    [186, 88, 72, 255],
    [214, 170, 84, 255],
    [108, 150, 190, 255],
    [84, 136, 118, 255],
    [236, 234, 228, 255],
    [126, 106, 158, 255],
    [48, 66, 104, 255],
    [206, 146, 152, 255],
    [62, 64, 70, 255],
    [150, 152, 156, 255],
    [176, 148, 114, 255],
    [112, 48, 60, 255],
];
const SHOES: Rgba = [40, 36, 36, 0];
const BAG: Rgba = [84, 58, 42, 0];
/// The distance covered by a step with each foot.
const STRIDE: f32 = 1.45;

/// One of the figures that people are drawn as.
struct Style {
    /// Its height, as a share of 1.75 m.
    height: f32,
    shoulders: f32,
    hips: f32,
    skin: [u8; 3],
    hair: [u8; 3],
    /// How far down the hair reaches at the back.
    hair_ends: f32,
    legwear: [u8; 3],
    /// The height of the top's hem. A low one is a coat or a dress.
    hem: f32,
    has_bag: bool,
}

#[rustfmt::skip]
const STYLES: [Style; 8] = [
    Style { height: 1.02, shoulders: 0.205, hips: 0.17, skin: [228, 192, 166], hair: [84, 62, 46], hair_ends: 1.58, legwear: [52, 60, 80], hem: 0.88, has_bag: false },
    Style { height: 0.95, shoulders: 0.175, hips: 0.175, skin: [238, 206, 184], hair: [186, 146, 88], hair_ends: 1.38, legwear: [232, 198, 176], hem: 0.54, has_bag: false },
    Style { height: 1.04, shoulders: 0.215, hips: 0.175, skin: [122, 82, 60], hair: [30, 26, 26], hair_ends: 1.6, legwear: [92, 94, 100], hem: 0.8, has_bag: true },
    Style { height: 0.93, shoulders: 0.17, hips: 0.165, skin: [226, 190, 150], hair: [32, 28, 30], hair_ends: 1.48, legwear: [40, 42, 48], hem: 0.92, has_bag: true },
    Style { height: 0.99, shoulders: 0.215, hips: 0.205, skin: [214, 172, 146], hair: [176, 174, 170], hair_ends: 1.58, legwear: [148, 130, 104], hem: 0.86, has_bag: false },
    Style { height: 0.96, shoulders: 0.18, hips: 0.195, skin: [146, 100, 72], hair: [38, 30, 28], hair_ends: 1.44, legwear: [44, 40, 46], hem: 0.6, has_bag: false },
    Style { height: 1.0, shoulders: 0.195, hips: 0.16, skin: [184, 136, 100], hair: [36, 30, 28], hair_ends: 1.58, legwear: [70, 94, 130], hem: 0.92, has_bag: false },
    Style { height: 0.97, shoulders: 0.178, hips: 0.178, skin: [232, 196, 174], hair: [134, 70, 42], hair_ends: 1.4, legwear: [66, 86, 118], hem: 0.84, has_bag: false },
];

/// A level slice through a limb.
#[derive(Clone, Copy, Default)]
struct Ring {
    height: f32,
    /// Half its depth and half its width.
    half: Vec2,
    /// Its centre, forwards and to the left.
    centre: Vec2,
    /// How far forward it goes at the end of a stride. The sign says which foot it moves with.
    swing: f32,
    /// How far forward and up it goes as the knee bends.
    bend: Vec2,
}

fn ring(height: f32, depth: f32, width: f32) -> Ring {
    Ring { height, half: Vec2::new(depth, width), ..Ring::default() }
}

impl Ring {
    fn at(self, forward: f32, left: f32) -> Self {
        Self { centre: Vec2::new(forward, left), ..self }
    }

    fn moving(self, swing: f32, forward: f32, up: f32) -> Self {
        Self { swing, bend: Vec2::new(forward, up), ..self }
    }
}

impl Style {
    fn build(&self) -> Arc<Batch> {
        let Self { shoulders, hips, hem, .. } = *self;
        let [skin, hair, legwear] =
            [self.skin, self.hair, self.legwear].map(|[red, green, blue]| [red, green, blue, 0]);
        let (mut batch, flare, waist) = (Batch::default(), 0.95 - hem, shoulders.min(hips) * 0.88);
        let body = [
            ring(hem, hips * 0.68 + flare * 0.2, hips + 0.008 + flare * 0.08),
            ring(0.96, hips * 0.68, hips),
            ring(1.1, waist * 0.72, waist),
            ring(1.31, shoulders * 0.62, shoulders * 0.9).at(0.008, 0.0),
            ring(1.43, shoulders * 0.42, shoulders * 0.94),
            ring(1.485, 0.045, 0.055),
        ];
        limb(&mut batch, 10, TOP, &body);
        let head = [
            ring(1.47, 0.045, 0.045),
            ring(1.53, 0.055, 0.046).at(0.01, 0.0),
            ring(1.56, 0.084, 0.064).at(0.018, 0.0),
            ring(1.64, 0.098, 0.078).at(0.01, 0.0),
            ring(1.71, 0.07, 0.06).at(0.012, 0.0),
        ];
        limb(&mut batch, 8, skin, &head);
        let locks = [
            ring(self.hair_ends, 0.04, 0.07 + (1.6 - self.hair_ends) * 0.12)
                .at(-0.05 - (1.6 - self.hair_ends) * 0.15, 0.0),
            ring(1.64, 0.088, 0.088).at(-0.02, 0.0),
            ring(1.7, 0.096, 0.078).at(0.002, 0.0),
            ring(1.74, 0.06, 0.05),
            ring(1.752, 0.0, 0.0),
        ];
        limb(&mut batch, 8, hair, &locks);
        for side in [-1.0, 1.0] {
            let (foot, hand) =
                (|ring: Ring| ring.moving(0.32 * side, -0.06, 0.1), shoulders.max(hips) + 0.04);
            let shoe = [
                ring(0.0, 0.125, 0.048).at(0.05, 0.085 * side),
                ring(0.04, 0.12, 0.046).at(0.05, 0.085 * side),
                ring(0.09, 0.045, 0.038).at(0.0, 0.085 * side),
            ];
            limb(&mut batch, 6, SHOES, &shoe.map(foot));
            let leg = [
                foot(ring(0.07, 0.046, 0.04).at(0.0, 0.085 * side)),
                ring(0.49, 0.06, 0.054).at(0.012, 0.085 * side).moving(0.15 * side, 0.13, 0.03),
                ring(0.94, hips * 0.54, hips * 0.48).at(0.0, hips * 0.48 * side),
            ];
            limb(&mut batch, 6, legwear, &leg);
            // The arm that carries a bag hardly swings.
            let carries = self.has_bag && side < 0.0;
            let wrist = |ring: Ring| {
                ring.at(0.035, hand * side).moving(if carries { -0.03 } else { -0.17 } * side, 0.0, 0.0)
            };
            let arm = [
                wrist(ring(0.86, 0.032, 0.028)),
                ring(1.13, 0.046, 0.04).at(-0.02, (hand - 0.01) * side).moving(-0.06 * side, 0.0, 0.0),
                ring(1.39, 0.058, 0.048).at(0.0, (shoulders - 0.005) * side),
                ring(1.44, 0.0, 0.0).at(0.0, (shoulders - 0.03) * side),
            ];
            limb(&mut batch, 6, TOP, &arm);
            limb(
                &mut batch,
                5,
                skin,
                &[ring(0.74, 0.0, 0.0), ring(0.79, 0.04, 0.022), ring(0.87, 0.024, 0.02)].map(wrist),
            );
            if carries {
                let bag = [
                    ring(0.44, 0.0, 0.0),
                    ring(0.445, 0.2, 0.045),
                    ring(0.72, 0.2, 0.04),
                    ring(0.73, 0.05, 0.01),
                    ring(0.78, 0.04, 0.01),
                ];
                limb(&mut batch, 6, BAG, &bag.map(wrist));
            }
        }
        Arc::new(batch)
    }
}

/// A mesh for each style, indexed by [`Person::style`].
pub static NEAR: LazyLock<[Arc<Batch>; STYLES.len()]> = LazyLock::new(|| STYLES.each_ref().map(Style::build));

/// Enough for someone a few pixels tall.
pub static FAR: LazyLock<Arc<Batch>> = LazyLock::new(|| {
    let mut batch = Batch::default();
    limb(&mut batch, 4, TOP, &[ring(0.0, 0.12, 0.14), ring(1.35, 0.2, 0.28), ring(1.75, 0.0, 0.0)]);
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

/// Joins rings, from the lowest up, into a tube.
fn limb(batch: &mut Batch, sides: u32, colour: Rgba, rings: &[Ring]) {
    let material = DrawMaterial { colour, ..DrawMaterial::plain(TOP) };
    let vertices = rings.iter().enumerate().flat_map(|(index, ring)| {
        let (below, above) = (rings[index.saturating_sub(1)], rings[(index + 1).min(rings.len() - 1)]);
        let lean = (below.half.y - above.half.y) / (above.height - below.height);
        // People are matt, so the shader takes the lift from the byte that would hold the gloss.
        let material = DrawMaterial { gloss: (ring.bend.y * 255.0) as u8, ..material };
        (0..sides).map(move |side| {
            let around = Vec2::from_angle(side as f32 / sides as f32 * TAU);
            let position = (ring.centre + around * ring.half).extend(ring.height);
            material.vertex(position, around.extend(lean).normalize(), Vec2::new(ring.swing, ring.bend.x))
        })
    });
    let indices = (0..(rings.len() as u32 - 1) * sides).flat_map(|here| {
        let next = here - here % sides + (here + 1) % sides;
        [here, next, here + sides, next, next + sides, here + sides]
    });
    batch.add(material.kind, vertices, indices);
}

/// Where someone's feet go when they make way for a walker whose eye is here.
pub fn stepping_round(feet: Vec3, eye: Vec3) -> Vec3 {
    const NEAREST: f32 = 0.65;
    const NOTICED: f32 = 1.3;
    let away = (feet - eye).truncate();
    if away.length() >= NOTICED || !(0.8..2.2).contains(&(eye.z - feet.z)) {
        return feet;
    }
    let distance = NEAREST + away.length() * (NOTICED - NEAREST) / NOTICED;
    (eye.truncate() + away.normalize_or(Vec2::X) * distance).extend(feet.z)
}

/// Someone as a view shows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// Tells people apart, and chooses their build and clothes.
    pub number: u32,
    pub feet: Vec3,
    /// A unit vector.
    pub facing: Vec2,
    /// How far they have walked, while they are walking.
    pub walked: Option<f32>,
}

impl Person {
    /// Bits that look random, but are the same for one person in every frame.
    fn chance(&self) -> usize {
        let mixed = self.number.wrapping_mul(0x9E37_79B9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 12) as usize
    }

    pub fn style(&self) -> usize {
        self.chance() % STYLES.len()
    }

    pub fn instance(&self) -> Instance {
        let chance = self.chance();
        let height = STYLES[self.style()].height * (0.96 + (chance >> 3 & 7) as f32 * 0.008);
        let Vec2 { x, y } = self.facing * height * (0.96 + (chance >> 6 & 3) as f32 * 0.045);
        let stride = |walked: f32| TAU + (walked / STRIDE * TAU + (chance & 255) as f32).rem_euclid(TAU);
        Instance {
            rows: [[x, -y, 0.0, self.feet.x], [y, x, 0.0, self.feet.y], [0.0, 0.0, height, self.feet.z]],
            tint: TOP_COLOURS[(chance >> 8) % TOP_COLOURS.len()],
            swing: self.walked.map_or(0.0, stride),
        }
    }
}
