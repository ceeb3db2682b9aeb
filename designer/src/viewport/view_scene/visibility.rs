//! Decides which floors can be seen.

use std::sync::Arc;

use glam::DVec3;
use hoistway_sim::building::FloorNumber;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::Space;

use super::chunk::Chunk;
use super::chunks::Chunks;
use super::occlusion::{Looking, Occluder, SightLines};
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;
use crate::viewport::request::{Cutaway, FrameRequest};

/// With fewer pixels to a metre than this, nothing shows through the doorways of a sealed exterior.
const INTERIOR_VISIBLE_FROM: f32 = 8.0;

pub struct Visibility {
    /// For each floor from the lowest.
    pub storeys: Vec<bool>,
    /// From 0, well outside, to 1 under the building's roof.
    pub indoors: f32,
    /// Upwards and downwards from an eye that is under a roof.
    sight_lines: Vec<SightLines>,
}

impl Visibility {
    /// Whether something that belongs to no floor, such as a car, may show past the slabs.
    pub fn may_see_past_slabs(&self, bounds: Bounds) -> bool {
        self.sight_lines.iter().any(|lines| lines.may_see(bounds))
    }
}

/// `occluder_of` is asked only about floors that are drawn, since it builds their batches.
pub fn visibility(
    space: &Space,
    chunks: &Chunks,
    request: &FrameRequest,
    frustum: Frustum,
    mut occluder_of: impl FnMut(&Chunk, Looking) -> Option<Arc<Occluder>>,
) -> Visibility {
    let (floors, eye) = (&space.scene().building().floors, request.camera.eye);
    let (count, distance) = (chunks.storeys.len(), chunks.bounds.distance_to(eye.as_vec3()));
    let storey_at = |height: f64| floors.index(floors.floor_at(Metres(height))).unwrap_or(0);
    let number = |storey: usize| -> FloorNumber { floors.lowest().offset(storey as i32) };
    let elevation = |storey: usize| floors.elevation(number(storey)).0 as f32;
    // A floor's people and props may stand taller than its solids.
    let extent = |storey: usize| {
        let (solids, foot) = (chunks.storeys[storey].bounds.raised(elevation(storey)), elevation(storey));
        let (plan, height) = (solids.or(chunks.bounds), floors.datums(number(storey)).ceiling.0 as f32);
        solids.union(Bounds { low: plan.low.with_z(foot), high: plan.high.with_z(foot + height) })
    };
    let mut trace =
        |lines: &mut SightLines, looking, order: &mut dyn Iterator<Item = usize>, shown: &mut [bool]| {
            for storey in order {
                if lines.may_see(extent(storey)) {
                    shown[storey] = true;
                    if let Some(occluder) = occluder_of(&chunks.storeys[storey], looking) {
                        lines.add(&occluder, elevation(storey));
                    }
                }
            }
        };
    let sight = |looking| SightLines::new(eye.as_vec3(), looking, frustum, chunks.bounds);
    let those = |shown: &dyn Fn(usize) -> bool| (0..count).map(shown).collect::<Vec<_>>();
    let outside = |storeys, indoors| Visibility { storeys, indoors, sight_lines: Vec::new() };

    match request.cutaway {
        Cutaway::Whole => {}
        Cutaway::Floor(floor) => {
            let cut = floors.index(floors.nearest(floor)).unwrap_or(0);
            let mut storeys = those(&|at| at <= cut && (at + 1 >= cut || !chunks.sealed[at]));
            // Sealed floors still show through the holes of the floor that is cut open.
            if storeys.iter().take(cut).any(|shown| !shown) && eye.z as f32 > elevation(cut) + 0.1 {
                let (mut lines, opening) = (sight(Looking::Down), extent(cut));
                lines.enter_through(Bounds { high: opening.high.with_z(elevation(cut) + 0.05), ..opening });
                trace(&mut lines, Looking::Down, &mut (0..=cut).rev(), &mut storeys);
            }
            return outside(storeys, 0.25);
        }
        _ => return outside(those(&|_| true), 0.45),
    }

    let here = storey_at(eye.z);
    let roofed =
        distance == 0.0 && space.cast(&request.pose(), (eye, DVec3::Z), Metres(200.0), |_| true).is_some();
    let indoors = if chunks.bounds.is_empty() { 0.0 } else { (1.0 - distance / 10.0).max(0.0) };
    if !roofed {
        let (near, ground) = (request.scale_at(distance) > INTERIOR_VISIBLE_FROM, storey_at(0.5));
        // No slab says what shows from a terrace or a yard, so the script is taken at its word.
        let own = floors.get(number(here)).filter(|_| distance < 5.0);
        let is_grouped = |at| own.is_some_and(|floor| floor.behaviour.shown_with.contains(number(at)));
        let peeks = |at: usize| {
            near && (at == ground || at.abs_diff(here) <= usize::from(distance < 5.0) || is_grouped(at))
        };
        return outside(those(&|at| !chunks.sealed[at] || at + 1 == count || peeks(at)), indoors);
    }

    // The floors next to the eye's are always drawn, because they shade it from the sun.
    let mut storeys = those(&|at| at.abs_diff(here) <= 1);
    let (mut up, mut down) = (sight(Looking::Up), sight(Looking::Down));
    trace(&mut up, Looking::Up, &mut (here..count), &mut storeys);
    trace(&mut down, Looking::Down, &mut (0..count.min(here + 1)).rev(), &mut storeys);
    Visibility { storeys, indoors, sight_lines: vec![up, down] }
}
