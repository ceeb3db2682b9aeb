//! Finds the lamps in a chunk, and how far each one's light goes before it meets a wall.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3};
use hoistway_sim::building::{Level, Shape};
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Doors, Hit, Pose, Space};

use super::chunk::Chunk;
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;
use crate::viewport::frame::{LAMP_RAYS, LAMP_REACH, Lamp, MOST_LAMPS};

/// Lamps further than this from the eye still glow, but light nothing.
const FARTHEST: f32 = 45.0;
/// Walls are looked for at least this far above the floor, so that furniture does not count as one.
const WALL_HEIGHT: f64 = 2.15;

/// A lamp in its chunk's frame, with no room yet.
fn lamps_in(scene: &Scene, chunk: &Chunk) -> Vec<Lamp> {
    let building = scene.building();
    let lamps = chunk.solids.iter().filter_map(|member| {
        let (piece, mesh) = member.of(scene);
        let (mut bounds, mut facing, mut light, mut area) = (Bounds::default(), Vec3::ZERO, Vec3::ZERO, 0.0);
        for surface in mesh.surfaces.iter().filter(|surface| building.look_shine(surface.look).glow > 0.0) {
            let place = piece.transform(member.height);
            let ((red, green, blue), _) = building.look_colour(surface.look);
            let glow = building.look_shine(surface.look).glow.min(1.0) as f32;
            for corners in surface.indices.as_chunks::<3>().0 {
                let [a, b, c] =
                    corners.map(|index| place.transform_point3(surface.positions[index as usize]));
                let normal = (b - a).cross(c - a) / 2.0;
                bounds = bounds.union([a, b, c].into_iter().collect());
                (facing, area) = (facing + normal, area + normal.length());
                light += Vec3::from([red, green, blue].map(f32::from)) / 255.0 * glow * normal.length();
            }
        }
        (area > 0.0).then(|| Lamp {
            bounds,
            facing: facing / area,
            // A small lamp is taken to be brighter for its size, as a downlight is.
            light: light / area * 11.0 * area.sqrt().clamp(0.45, 1.3),
            room: [0.0; 2],
            walls: [0; LAMP_RAYS],
        })
    });
    lamps.collect()
}

/// A column or a tree would throw a hard wedge of shadow, which a broad lamp does not.
fn is_slender(shape: &Shape) -> bool {
    matches!(shape, Shape::Column(_) | Shape::Furniture(_))
}

/// Where a lamp's light ends.
#[derive(Clone, Copy)]
struct Room {
    heights: [f32; 2],
    walls: [u8; LAMP_RAYS],
}

impl Room {
    /// Measures the room round a lamp that does not move.
    fn around(space: &Space, lamp: Bounds) -> Self {
        let (building, doors, centre) =
            (space.scene().building(), Doors::default(), lamp.centre().as_dvec3());
        let cast = |from: DVec3, direction: DVec3| {
            let blocks = |hit: &Hit| {
                hit.normal.dot(direction) < 0.0
                    && !hit.piece.element.owner.travels()
                    && !is_slender(&hit.piece.element.shape)
                    && building.look_colour(hit.surface.look).1 >= 1.0
                    && building.look_shine(hit.surface.look).glow <= 0.0
            };
            space.cast(
                &Pose::new(&[], &doors),
                (from, direction),
                Metres(2.0 * f64::from(LAMP_REACH)),
                blocks,
            )
        };
        let (floors, under) = (&building.floors, centre.with_z(f64::from(lamp.low.z) - 0.03));
        let ground = cast(under, DVec3::NEG_Z).map_or(under.z - f64::from(LAMP_REACH), |hit| hit.point.z);
        let floor = floors.elevation(floors.floor_at(Metres(ground + 0.05))).0.min(ground);
        let own_ceiling = floors.level(floors.floor_at(Metres(under.z)), Level::CEILING).0;
        let ceiling =
            cast(under, DVec3::Z).map_or(f64::MAX, |hit| hit.point.z).clamp(own_ceiling, own_ceiling + 30.0);
        let level = centre.with_z(under.z.max(floor + WALL_HEIGHT).min(ceiling - 0.05));
        let walls = Self::walls(|direction| {
            cast(level, direction.extend(0.0)).map_or(f64::MAX, |hit| hit.distance.0)
        });
        Self { heights: [floor as f32 - 0.05, ceiling as f32 + 0.05], walls }
    }

    /// The inside of a cab.
    fn of_cab(cab: Bounds, lamp: Bounds) -> Self {
        let [low, high] = [cab.low, cab.high].map(|corner| (corner - lamp.centre()).truncate().as_dvec2());
        let walls = Self::walls(|direction| (low / direction).max(high / direction).min_element());
        Self { heights: [cab.low.z, cab.high.z], walls }
    }

    fn walls(distance: impl Fn(DVec2) -> f64) -> [u8; LAMP_RAYS] {
        std::array::from_fn(|ray| {
            let direction = DVec2::from_angle((ray as f64 + 0.5) / LAMP_RAYS as f64 * TAU - PI);
            (distance(direction) / (2.0 * f64::from(LAMP_REACH)) * 255.0).ceil() as u8
        })
    }
}

/// A chunk that is drawn, and the height of its origin.
pub struct PlacedChunk<'a> {
    pub chunk: &'a Chunk,
    pub origin: f32,
    pub is_cab: bool,
}

/// What is known of the lamps of one scene.
#[derive(Default)]
pub struct LampCache {
    /// By the chunk's signature.
    lamps: HashMap<u64, Vec<Lamp>>,
    /// By the bits of the lamp's centre.
    rooms: HashMap<[u32; 3], Room>,
}

impl LampCache {
    /// The nearest lamps that light something in view, and from 0 to 1 how near the eye is to any lamp
    /// that has a shape. `shapeless` are further lamps, each with its cab.
    pub fn nearest(
        &mut self,
        space: &Space,
        chunks: &[PlacedChunk],
        shapeless: Vec<(Lamp, Option<Bounds>)>,
        eye: Vec3,
        frustum: Frustum,
    ) -> (Vec<Lamp>, f32) {
        // Lamps on other floors, and those of a cab that the eye is not in, matter less.
        let ranked = |(lamp, cab): (Lamp, Option<Bounds>)| {
            let offset = (lamp.bounds.low - eye).max(eye - lamp.bounds.high).max(Vec3::ZERO);
            let other_floor =
                (eye.z - lamp.bounds.high.z - 1.0).max(lamp.bounds.low.z - eye.z - 3.0).max(0.0);
            let outside = cab.map_or(0.0, |cab| cab.distance_to(eye).min(2.0));
            (offset.length() + 6.0 * other_floor + 8.0 * outside, lamp, cab)
        };
        let mut found = Vec::new();
        for placed in chunks.iter().filter(|it| it.chunk.bounds.raised(it.origin).distance_to(eye) < FARTHEST)
        {
            let lamps = self
                .lamps
                .entry(placed.chunk.signature)
                .or_insert_with(|| lamps_in(space.scene(), placed.chunk));
            let cab = placed.is_cab.then(|| placed.chunk.bounds.raised(placed.origin));
            let in_place = |lamp: &Lamp| (Lamp { bounds: lamp.bounds.raised(placed.origin), ..*lamp }, cab);
            found.extend(lamps.iter().map(in_place).map(ranked));
        }
        let nearest = found.iter().map(|lamp| lamp.0).reduce(f32::min);
        let nearness = nearest.map_or(0.0, |nearest| ((14.0 - nearest) / 8.0).clamp(0.0, 1.0));
        found.extend(shapeless.into_iter().map(ranked));
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        found.retain(|(remoteness, lamp, cab)| {
            let lit = cab.unwrap_or(Bounds::around(lamp.bounds.centre(), lamp.bounds.size() / 2.0 + 5.0));
            *remoteness < FARTHEST && frustum.meets(lit)
        });
        // The last lamps fade, so that none comes on suddenly as the eye moves.
        let cutoff = found.get(MOST_LAMPS).map_or(FARTHEST, |first_left_out| first_left_out.0);
        let lamps = found.into_iter().take(MOST_LAMPS).map(|(remoteness, lamp, cab)| {
            let key = lamp.bounds.centre().to_array().map(f32::to_bits);
            let room = match cab {
                Some(cab) => Room::of_cab(cab, lamp.bounds),
                None => *self.rooms.entry(key).or_insert_with(|| Room::around(space, lamp.bounds)),
            };
            let fade = ((1.0 - remoteness / cutoff.max(0.01)) * 5.0).clamp(0.0, 1.0);
            // A flat lamp on the ceiling shines down, even if its hidden top glows too.
            let is_on_ceiling = room.heights[1] - lamp.bounds.low.z < 0.25;
            let facing = if is_on_ceiling { Vec3::NEG_Z * 0.95 } else { lamp.facing };
            Lamp { facing, light: lamp.light * fade, room: room.heights, walls: room.walls, ..lamp }
        });
        (lamps.collect(), nearness)
    }
}
