//! Collects the draws of a frame, for the picture and for the shadow map.

use std::collections::HashMap;
use std::sync::Arc;

use glam::camera::rh::{proj::opengl, view};
use glam::{Vec3, Vec4};

use crate::viewport::batch::{Batch, BatchId, Instance, hash};
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;
use crate::viewport::frame::{Draw, Shadows, Style};

/// Draws that share a batch and a style are joined into one instanced draw.
#[derive(Default)]
pub struct DrawList {
    draws: Vec<(Draw, Vec<Instance>)>,
    places: HashMap<(BatchId, Style), usize>,
}

impl DrawList {
    pub fn add(
        &mut self,
        batch: &Arc<Batch>,
        style: Style,
        cut: bool,
        edges: f32,
        instances: impl IntoIterator<Item = Instance>,
    ) {
        let mut instances = instances.into_iter().peekable();
        if batch.is_empty() || instances.peek().is_none() {
            return;
        }
        let place = *self.places.entry((batch.id, style)).or_insert(self.draws.len());
        if place == self.draws.len() {
            self.draws.push((Draw { batch: batch.clone(), instances: 0..0, style, cut, edges }, Vec::new()));
        }
        self.draws[place].1.extend(instances);
    }

    pub fn finish(self, all: &mut Vec<Instance>) -> Vec<Draw> {
        let place = |(draw, instances): (Draw, Vec<Instance>)| {
            all.extend_from_slice(&instances);
            Draw { instances: all.len() - instances.len()..all.len(), ..draw }
        };
        self.draws.into_iter().map(place).collect()
    }
}

/// Fits the sun's view round what casts shadows.
pub fn shadows(
    mut casters: DrawList,
    mut bounds: Bounds,
    towards_sun: Vec3,
    plane: Vec4,
    instances: &mut Vec<Instance>,
) -> Shadows {
    if plane.z < 0.0 {
        bounds.high.z = bounds.high.z.min(plane.w);
    }
    // The sum does not depend on the order, which changes as the eye moves.
    let placed = casters.draws.iter().flat_map(|(draw, all)| {
        all.iter().map(|at| hash((draw.batch.id, at.rows.map(|row| row.map(f32::to_bits)))))
    });
    let key = placed.fold(
        hash((plane.to_array().map(f32::to_bits), towards_sun.to_array().map(f32::to_bits))),
        u64::wrapping_add,
    );
    for (_, copies) in &mut casters.draws {
        copies.sort_by(|one, other| other.rows[2][3].total_cmp(&one.rows[2][3]));
    }
    let view = view::look_to_mat4(
        bounds.centre(),
        -towards_sun,
        if towards_sun.z > 0.99 { Vec3::Y } else { Vec3::Z },
    );
    let seen: Bounds = bounds.corners().map(|corner| view.transform_point3(corner)).into_iter().collect();
    let Bounds { low, high } = Bounds::around(seen.centre(), seen.size() * 0.51 + 0.5);
    let projection = opengl::orthographic(low.x, high.x, low.y, high.y, -high.z, -low.z);
    let span = (high - low).truncate().max_element();
    Shadows { view_projection: projection * view, span, casters: casters.finish(instances), key }
}

/// The plane of the mirror that looks largest from the eye.
pub fn largest_mirror(draws: &[Draw], instances: &[Instance], eye: Vec3, frustum: Frustum) -> Option<Vec4> {
    let triangles = draws.iter().flat_map(|draw| {
        let copies = &instances[draw.instances.clone()];
        draw.batch
            .mirrors
            .iter()
            .flat_map(|corners| copies.iter().map(|copy| corners.map(|at| copy.transform(at))))
    });
    let seen =
        triangles.filter(|corners| frustum.meets(corners.iter().copied().collect())).map(|[a, b, c]| {
            let (area, to_eye) = ((b - a).cross(c - a), eye - (a + b + c) / 3.0);
            let normal = area.normalize_or_zero();
            (area.dot(to_eye) / (to_eye.length() + 0.5).powi(3), normal.extend(-normal.dot(a)))
        });
    seen.filter(|(size, _)| *size > 0.0)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, plane)| plane)
}
