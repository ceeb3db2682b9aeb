//! Turns a scene and a request into a frame, caching whatever can be reused.

mod batch_cache;
mod caps;
mod chunk;
mod chunks;
mod component_batches;
mod draw_list;
mod dynamic;
mod frame_builder;
mod lamps;
mod lighting;
mod models;
mod moving;
mod occlusion;
mod ropes;
mod script_lights;
mod sealing;
mod visibility;

use glam::{Affine3A, DVec3, Vec4};
use hoistway_formats::Diagnostic;
use hoistway_sim::building::{Building, Face, FloorNumber, Object, Owner};
use hoistway_sim::edit::Mark;
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Hit, Pose, Space};

use super::batch::AlphaMode;
use super::bounds::Bounds;
use super::camera::{Camera, StandardView};
use super::daylight::Hour;
use super::frame::{Frame, Uploads};
use super::materials::{Arrived, MaterialCache};
use super::request::{Cutaway, FrameRequest};
use crate::job::Workers;
use batch_cache::BatchCache;
use chunk::Chunk;
use chunks::{Chunks, is_marked};
use frame_builder::{Changes, FrameBuilder};
use lighting::Lighting;
use models::{ModelCache, placement};

#[derive(Default)]
pub struct ViewScene {
    workers: Workers,
    space: Space,
    chunks: Chunks,
    materials: MaterialCache,
    batches: BatchCache,
    models: ModelCache,
    lighting: Lighting,
    last_plane: Vec4,
    is_walking: bool,
    changes: Changes,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub object: Object,
    pub face: Face,
    pub point: DVec3,
    pub normal: DVec3,
    pub floor: Option<FloorNumber>,
}

impl ViewScene {
    /// An empty scene whose textures and models are read by these workers.
    pub fn new(workers: Workers) -> Self {
        Self { workers, ..Self::default() }
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn building(&self) -> &Building {
        self.space.scene().building()
    }

    /// Updates to this scene. Returns whether it had changed.
    pub fn show(&mut self, scene: &Scene) -> bool {
        if scene.is_clone_of(self.space.scene()) && scene.building().is_clone_of(self.building()) {
            return false;
        }
        if scene.building().settings.legacy_root != self.building().settings.legacy_root {
            self.models = ModelCache::default();
        }
        if self.materials.follow(scene.building()) {
            self.batches = BatchCache::default();
        }
        self.batches.drop_unused();
        self.lighting.forget_lamps();
        (self.space, self.chunks) =
            (Space::new(scene.clone()), std::mem::take(&mut self.chunks).updated(scene));
        true
    }

    /// Stores the textures and models that have finished loading. Returns whether there were any.
    pub fn receive(&mut self, wait: bool) -> bool {
        let arrived = self.materials.receive(wait);
        if arrived == Arrived::Looks {
            self.batches = BatchCache::default();
        }
        self.models.receive(wait) || arrived != Arrived::Nothing
    }

    /// Whether textures or files that the last frame wanted are still on their way.
    pub fn is_busy(&self) -> bool {
        self.materials.is_busy() || self.models.is_busy()
    }

    /// The textures that have been made, and wait for a renderer.
    pub fn uploads(&self) -> &Uploads {
        &self.materials.textures.uploads
    }

    /// Sets the time of day. Returns whether it changed.
    pub fn set_hour(&mut self, hour: Hour) -> bool {
        self.lighting.set_hour(hour)
    }

    /// Escalators and walkways run during a walk, even if nothing is playing.
    pub fn set_walking(&mut self, is_walking: bool) {
        self.is_walking = is_walking;
    }

    /// Whether the last frame had something that moves by the request's clock.
    pub fn is_animated(&self) -> bool {
        self.changes.with_clock
    }

    /// Whether it had something that moves with the time of the run.
    pub fn follows_run(&self) -> bool {
        self.changes.with_run
    }

    /// The files that could not be shown since the last call.
    pub fn take_failures(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.models.failures)
    }

    /// Builds a frame at once. Textures that are still loading are drawn as plain colours.
    pub fn frame(&mut self, request: &FrameRequest) -> Frame {
        let plane = request.cutaway.plane(self.building());
        if std::mem::replace(&mut self.last_plane, plane) != plane {
            self.batches.forget_caps();
        }
        let Self { space, chunks, materials, batches, models, lighting, is_walking, .. } = self;
        let (frame, changes) =
            FrameBuilder::build((space, chunks), materials, batches, models, lighting, request, *is_walking);
        self.changes = changes;
        self.materials.fetch(&self.workers);
        self.models.fetch(self.space.scene().building(), &self.materials.textures, &self.workers);
        frame
    }

    /// Builds a frame after waiting for all its textures and models.
    pub fn finished_frame(&mut self, request: &FrameRequest) -> Frame {
        loop {
            let frame = self.frame(request);
            if !self.is_busy() {
                return frame;
            }
            self.receive(true);
        }
    }

    /// The bounds for a camera to frame, with this cutaway.
    pub fn subject(&self, cutaway: Cutaway) -> Bounds {
        let (Cutaway::Floor(floor), whole) = (cutaway, self.chunks.subject()) else {
            return self.chunks.subject();
        };
        let floors = &self.building().floors;
        let storey =
            floors.index(floor).map(|index| self.chunks.storeys[index].bounds).unwrap_or_default().or(whole);
        let elevation = floors.elevation(floor).0 as f32;
        Bounds { low: storey.low.with_z(elevation - 3.0), high: storey.high.with_z(elevation + 2.0) }
    }

    /// A camera that takes in the building from a standard direction.
    pub fn camera_for(&self, view: StandardView, cutaway: Cutaway, aspect: f32) -> Camera {
        let mut camera = Camera::default().turned_to(view);
        if view == StandardView::Corner && matches!(cutaway, Cutaway::Floor(_)) {
            camera.pitch.0 = -38.0;
        }
        camera.framing(self.subject(cutaway), aspect)
    }

    /// Every chunk, and the height of its origin.
    fn chunks(&self, pose: &Pose) -> impl Iterator<Item = (&Chunk, Metres)> {
        let (building, chunks, pose) = (self.building(), &self.chunks, *pose);
        let storeys = chunks
            .storeys
            .iter()
            .zip(building.floors.iter().map(|(floor, _)| building.floors.elevation(floor)));
        let heights: Vec<_> = chunks.travelling.keys().map(|&owner| pose.height(building, owner)).collect();
        storeys
            .chain(chunks.travelling.values().zip(heights))
            .chain([(&chunks.shell, Metres::ZERO), (&chunks.surroundings, Metres::ZERO)])
    }

    /// Each prop and placed building: what it is, its box, and where that box stands.
    pub fn placed(&self, pose: &Pose) -> impl Iterator<Item = (Object, Bounds, Affine3A)> {
        let members = self
            .chunks(pose)
            .flat_map(|(chunk, origin)| chunk.placed.iter().map(move |member| (member, origin)));
        members.filter_map(|(member, origin)| {
            let piece = member.of(self.space.scene()).0;
            let (placed, place) = placement(piece, &piece.variants[member.variant], origin + member.height)?;
            Some((piece.object, self.models.bounds(&placed.file), place * self.models.centring(placed)))
        })
    }

    /// The first visible, unlocked object along a ray.
    pub fn pick(&mut self, request: &FrameRequest, ray: (DVec3, DVec3)) -> Option<Pick> {
        let (building, pose, materials) =
            (self.space.scene().building(), request.pose(), &mut self.materials);
        let plane = request.cutaway.plane(building).as_dvec4();
        // Starting the ray at the cutting plane skips the floors that are cut away.
        let (depth, closing) = (plane.dot(ray.0.extend(1.0)), plane.truncate().dot(ray.1));
        let start = if depth < 0.0 && closing > 0.0 { ray.0 + ray.1 * (-depth / closing) } else { ray.0 };
        let shows = |hit: &Hit| {
            let owner = hit.piece.element.owner;
            let solid = request.cutaway != Cutaway::XRay || owner != Owner::Building;
            // A back face counts only just behind the cut, where it stands for the cut face, and never for
            // glass.
            let faces_us = hit.normal.dot(ray.1) < 0.0
                || (start != ray.0
                    && hit.distance.0 < 2.5
                    && materials.look(hit.surface.look).kind.alpha_mode == AlphaMode::Opaque);
            let casing = request.cutaway == Cutaway::XRay
                && matches!(owner, Owner::Well(_))
                && hit.normal.truncate().dot(hit.point.truncate() - hit.piece.frame.origin) > 0.0;
            solid
                && faces_us
                && !casing
                && plane.dot(hit.point.extend(1.0)) >= -1e-4
                && !is_marked(building, hit.piece, Mark::Hidden)
                && !is_marked(building, hit.piece, Mark::Locked)
        };
        let hit = self.space.cast(&pose, (start, ray.1), Metres(100_000.0), shows);
        let surface = hit.map(|hit| Pick {
            object: hit.object(),
            face: hit.surface.face,
            point: hit.point,
            normal: hit.normal,
            floor: hit.floor,
        });
        let boxes = self.placed(&pose).filter_map(|(object, bounds, place)| {
            let back = place.inverse();
            let distance = bounds
                .entry(back.transform_point3(start.as_vec3()), back.transform_vector3(ray.1.as_vec3()))?;
            Some(Pick {
                object,
                face: Face::All,
                point: start + ray.1 * f64::from(distance),
                normal: -ray.1,
                floor: None,
            })
        });
        let picks =
            surface.into_iter().chain(boxes.filter(|pick| plane.dot(pick.point.extend(1.0)) >= -1e-4));
        picks.min_by(|one, other| one.point.distance(start).total_cmp(&other.point.distance(start)))
    }
}
