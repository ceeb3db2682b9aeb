//! The sky and the ground.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

use super::batch::{Batch, DrawMaterial, Vertex, WHITE};
use super::daylight::Daylight;

/// A dome of radius 1. Its colours are at the vertices, so that it is cheap to draw.
pub fn sky(daylight: &Daylight) -> Arc<Batch> {
    let rings: Vec<f32> = (0..=16).map(|ring| (ring as f32 / 16.0).powf(1.9) * TAU / 4.0).collect();
    let cloud_colour = (daylight.horizon * 1.1).min(Vec3::splat(0.98));
    web(&rings, 64, |elevation, around| {
        let direction = (around * elevation.cos()).extend(elevation.sin());
        let clear = daylight.horizon.lerp(daylight.zenith, direction.z.max(0.0).powf(0.55));
        let halo = daylight.sun
            * direction.dot(daylight.towards_sun).max(0.0).powi(24)
            * (direction.z * 20.0).min(0.7);
        let colour = (clear.lerp(cloud_colour, cloud(direction)) + halo) * 255.0;
        let material = DrawMaterial::plain([colour.x as u8, colour.y as u8, colour.z as u8, 255]).glowing();
        material.vertex(direction, -direction, Vec2::ZERO)
    })
}

/// Level land out to the horizon, in rings so that haze can be worked out at the vertices.
pub static GROUND: LazyLock<Arc<Batch>> = LazyLock::new(|| {
    let rings: Vec<f32> = (0..20).rev().map(|ring| 30.0 * (1.55_f32.powi(ring) - 1.0)).collect();
    web(&rings, 20, |radius, around| {
        let mirrored = Vec2::new(around.x, -around.y);
        DrawMaterial::plain(WHITE).vertex((mirrored * radius).extend(0.0), Vec3::Z, Vec2::ZERO)
    })
});

/// How much thin, high cloud there is in a direction.
fn cloud(direction: Vec3) -> f32 {
    let overhead = direction.truncate() / (direction.z + 0.16);
    let wave = |x: f32, y: f32, phase: f32| (overhead.dot(Vec2::new(x, y)) + phase).sin();
    let density =
        wave(1.1, 2.1, 0.4) * wave(-1.7, 0.6, 2.0) + 0.45 * wave(2.9, -3.1, 1.1) * wave(0.8, 3.7, 4.0);
    ((density - 0.1) * 0.7).clamp(0.0, 0.6) * (direction.z * 9.0).min(1.0)
}

/// Joins rings of vertices into a surface.
fn web(rings: &[f32], spokes: u32, vertex: impl Fn(f32, Vec2) -> Vertex) -> Arc<Batch> {
    let around = |spoke: u32| Vec2::from_angle(spoke as f32 / spokes as f32 * TAU);
    let vertices = rings.iter().flat_map(|&ring| (0..spokes).map(move |spoke| (ring, around(spoke))));
    let indices = (0..(rings.len() as u32 - 1) * spokes).flat_map(|here| {
        let next = here - here % spokes + (here + 1) % spokes;
        [here, here + spokes, next, next, here + spokes, next + spokes]
    });
    let mut batch = Batch::default();
    batch.add(DrawMaterial::plain(WHITE).kind, vertices.map(|(ring, around)| vertex(ring, around)), indices);
    Arc::new(batch)
}
