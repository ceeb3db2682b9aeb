//! What moves by itself: animated materials, and the steps of escalators and walkways.

use glam::{Affine3A, Vec2};
use hoistway_sim::building::behaviour::MaterialAnimation;
use hoistway_sim::building::{Building, Look, MaterialId, Shape};
use hoistway_sim::geometry::{Mesh, Piece, Surface};
use hoistway_sim::units::{Metres, Seconds};

use super::batch_cache::{add_surface, shown_look};
use super::chunk::{Chunk, ChunkMember};
use super::dynamic::DynamicBatch;
use crate::viewport::batch::{Batch, DrawMaterial};
use crate::viewport::bounds::Bounds;
use crate::viewport::materials::MaterialCache;

/// The pixels in a metre from which steps are seen to move.
const STEPS_MOVE_FROM: f32 = 30.0;

fn animation_of(building: &Building, look: Look) -> Option<(MaterialId, &MaterialAnimation)> {
    let Look::Material(id) = look else { return None };
    building.materials.get(id)?.animation.as_deref().filter(|it| it.moves()).map(|animation| (id, animation))
}

/// Whether a surface that is no door leaf is left out of the batches that never change.
pub fn moves(building: &Building, piece: &Piece, surface: &Surface) -> bool {
    surface.motion.is_none()
        && (matches!(piece.element.shape, Shape::Escalator(_) | Shape::Walkway(_))
            || animation_of(building, surface.look).is_some())
}

impl DynamicBatch<'_> {
    /// A run's time, so that scrubbing takes these back too.
    fn time(&self) -> Seconds {
        self.request.instant.map_or(Seconds(self.request.clock), |now| now.time)
    }

    /// Adds the surfaces of a chunk that [`moves`] accepts, as they are now.
    pub fn add_moving(
        &mut self,
        materials: &mut MaterialCache,
        chunk: &Chunk,
        origin: Metres,
        replaced: &[(MaterialId, MaterialId)],
    ) {
        let building = self.scene.building();
        for member in &chunk.solids {
            let (piece, mesh) = member.of(self.scene);
            if !mesh.surfaces.iter().any(|surface| moves(building, piece, surface)) {
                continue;
            }
            let place = piece.transform(origin + member.height);
            let bounds = Bounds { low: mesh.low, high: mesh.high }.moved(place);
            if self.frustum.meets(bounds) {
                let running = self.running_mesh(member, bounds);
                let surfaces = running.as_ref().unwrap_or(mesh).surfaces.iter();
                for surface in surfaces.filter(|surface| moves(building, piece, surface)) {
                    self.add_surface(materials, surface, shown_look(surface.look, replaced), place);
                }
            }
        }
    }

    /// Steps stand still while the building is only being edited, so that the picture can settle.
    fn running_mesh(&mut self, member: &ChunkMember, bounds: Bounds) -> Option<Mesh> {
        let (piece, request) = (member.of(self.scene).0, self.request);
        let (Shape::Escalator(conveyor) | Shape::Walkway(conveyor)) = &piece.element.shape else {
            return None;
        };
        let is_near = request.scale_at(bounds.distance_to(request.camera.eye.as_vec3())) > STEPS_MOVE_FROM;
        if !is_near || (request.instant.is_none() && !self.is_walking) {
            return None;
        }
        let (speed, gone) = match request.instant.zip(member.floor) {
            Some((now, floor)) => now.controls.conveyor(piece.object, floor, conveyor, now.time),
            None => (conveyor.speed, Metres(conveyor.speed.0 * self.time().0)),
        };
        self.follows_time |= speed.0 != 0.0;
        piece.variants[member.variant].running_mesh(piece, self.scene.building(), gone)
    }

    pub fn add_surface(
        &mut self,
        materials: &mut MaterialCache,
        surface: &Surface,
        look: Look,
        place: Affine3A,
    ) {
        let (building, material) = (self.scene.building(), materials.look(look));
        self.add_in_look(materials, look, material, |batch, material| {
            add_surface(batch, building, surface, place, material, &|_, _| true);
        });
    }

    /// Has `add` add triangles in the picture that a look shows now, and moves that picture over them.
    pub fn add_in_look(
        &mut self,
        materials: &mut MaterialCache,
        look: Look,
        at_rest: DrawMaterial,
        add: impl FnOnce(&mut Batch, DrawMaterial),
    ) {
        let Some((id, animation)) = animation_of(self.scene.building(), look) else {
            return add(&mut self.batch, at_rest);
        };
        let (time, first) = (self.time(), self.batch.vertices.len());
        let shown_for = match self.request.instant {
            Some(now) => now.controls.time_shown(id, animation, time),
            None => time * animation.starting_rate(),
        };
        let frame = animation.frame_at(shown_for).and_then(|frame| {
            // Asking for the next has it ready when its turn comes.
            materials.frame(id, (frame + 1) % animation.frames.len());
            materials.frame(id, frame)
        });
        add(&mut self.batch, frame.unwrap_or(at_rest));
        let placement = animation.placement_at(time);
        for vertex in &mut self.batch.vertices[first..] {
            vertex.uv = placement.transform_point2(Vec2::from(vertex.uv)).to_array();
        }
        self.follows_time = true;
    }
}
