//! Decides which floors can be seen.

use glam::{DVec3, Vec2, Vec3};
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Hit, Space};

use super::chunks::Chunks;
use crate::viewport::batch::AlphaMode;
use crate::viewport::materials::MaterialCache;
use crate::viewport::request::{Cutaway, FrameRequest};

/// With fewer pixels to a metre than this, nothing shows through the doorways of a sealed exterior.
const INTERIOR_VISIBLE_FROM: f32 = 8.0;

pub struct Visibility {
    /// For each floor from the lowest.
    pub storeys: Vec<bool>,
    /// From 0, well outside, to 1 under the building's roof.
    pub indoors: f32,
}

pub fn visibility(
    space: &Space,
    chunks: &Chunks,
    materials: &mut MaterialCache,
    request: &FrameRequest,
) -> Visibility {
    let (floors, eye, pose) = (&space.scene().building().floors, request.camera.eye, request.pose());
    let storey_at = |height: f64| floors.index(floors.floor_at(Metres(height))).unwrap_or(0);
    let those = |shown: &dyn Fn(usize) -> bool| (0..chunks.storeys.len()).map(shown).collect();
    match request.cutaway {
        Cutaway::Whole => {}
        Cutaway::Floor(floor) => {
            let cut = floors.index(floors.nearest(floor)).unwrap_or(0);
            // The slab over a floor may belong to the next, but is above the cut.
            return Visibility {
                storeys: those(&|at| at <= cut && (at + 1 >= cut || !chunks.sealed[at])),
                indoors: 0.25,
            };
        }
        _ => return Visibility { storeys: those(&|_| true), indoors: 0.45 },
    }

    let (here, distance) = (storey_at(eye.z), chunks.bounds.distance_to(eye.as_vec3()));
    let roofed = distance == 0.0 && space.cast(&pose, (eye, DVec3::Z), Metres(200.0), |_| true).is_some();
    let indoors = if chunks.bounds.is_empty() { 0.0 } else { (1.0 - distance / 10.0).max(0.0) };
    if !roofed {
        let last = chunks.storeys.len().saturating_sub(1);
        let (near, ground) = (request.scale_at(distance) > INTERIOR_VISIBLE_FROM, storey_at(0.5));
        let peeks = |at: usize| near && (at == ground || at.abs_diff(here) <= usize::from(distance < 5.0));
        return Visibility { storeys: those(&|at| !chunks.sealed[at] || at == last || peeks(at)), indoors };
    }

    // An atrium or a glass shaft shows more floors than the next, so look and see how far sight goes.
    let (mut lowest, mut highest) = (here, here);
    let reach = Metres(f64::from(chunks.bounds.size().length()));
    for probe in 0..PROBES.x as u32 * PROBES.y as u32 {
        let cell = Vec2::new((probe % PROBES.x as u32) as f32, (probe / PROBES.x as u32) as f32);
        let ray = request.ray(cell / (PROBES - 1.0) * 2.0 - 1.0);
        let stops = |hit: &Hit| {
            hit.normal.dot(ray.1) < 0.0
                && materials.look(hit.surface.look).kind.alpha_mode == AlphaMode::Opaque
        };
        let hit = space.cast(&pose, ray, reach, stops).map(|hit| hit.point + hit.normal * 0.02);
        if let Some(point) =
            hit.filter(|point| chunks.bounds.distance_to(point.as_vec3() + Vec3::Z * 0.1) < 0.1)
        {
            (lowest, highest) = (lowest.min(storey_at(point.z)), highest.max(storey_at(point.z)));
        }
    }
    Visibility { storeys: those(&|at| at + 1 >= lowest && at <= highest + 1), indoors }
}

/// The rays across and up the picture.
const PROBES: Vec2 = Vec2::new(5.0, 4.0);
