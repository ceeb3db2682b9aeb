//! Combines daylight and lamps into the light of one frame.

use std::sync::Arc;

use hoistway_sim::building::Owner;
use hoistway_sim::walker::Space;

use super::chunks::Chunks;
use super::lamps::{LampCache, PlacedChunk};
use super::script_lights::script_lights;
use super::visibility::Visibility;
use crate::viewport::batch::Batch;
use crate::viewport::camera::Frustum;
use crate::viewport::daylight::{Daylight, Exposure, Hour};
use crate::viewport::frame::{Effects, Lamp, Light};
use crate::viewport::request::{Cutaway, FrameRequest};
use crate::viewport::scenery;

pub struct Lighting {
    hour: Hour,
    daylight: Daylight,
    pub sky: Arc<Batch>,
    lamps: LampCache,
}

impl Default for Lighting {
    fn default() -> Self {
        let (hour, daylight) = (Hour::default(), Daylight::at(Hour::default()));
        Self { hour, daylight, sky: scenery::sky(&daylight), lamps: LampCache::default() }
    }
}

impl Lighting {
    /// Returns whether the hour changed.
    pub fn set_hour(&mut self, hour: Hour) -> bool {
        let changed = std::mem::replace(&mut self.hour, hour) != hour;
        if changed {
            self.daylight = Daylight::at(hour);
            self.sky = scenery::sky(&self.daylight);
        }
        changed
    }

    /// Call it when the building changes.
    pub fn forget_lamps(&mut self) {
        self.lamps = LampCache::default();
    }

    pub fn light(
        &mut self,
        space: &Space,
        chunks: &Chunks,
        visible: &Visibility,
        request: &FrameRequest,
        frustum: Frustum,
    ) -> (Light, Vec<Lamp>) {
        let (building, eye) = (space.scene().building(), request.camera.eye.as_vec3());
        let (has_effects, is_cut_open) = (request.effects > Effects::Off, request.cutaway != Cutaway::Whole);
        let (lamps, nearness) = if has_effects && !is_cut_open {
            let storeys = building
                .floors
                .iter()
                .zip(&chunks.storeys)
                .zip(&visible.storeys)
                .filter(|(_, shown)| **shown);
            let storeys =
                storeys.map(|(((floor, _), chunk), _)| (chunk, building.floors.elevation(floor).0, false));
            let cabs = (chunks.travelling.iter().filter(|(owner, _)| matches!(owner, Owner::Car(..))))
                .map(|(&owner, chunk)| (chunk, request.pose().height(building, owner).0, true));
            let placed = (storeys
                .chain(cabs)
                .chain([(&chunks.shell, 0.0, false), (&chunks.surroundings, 0.0, false)]))
            .map(|(chunk, origin, is_cab)| PlacedChunk { chunk, origin: origin as f32, is_cab });
            let shapeless = script_lights(building, chunks, visible, request);
            self.lamps.nearest(space, &placed.collect::<Vec<_>>(), shapeless, eye, frustum)
        } else {
            Default::default()
        };
        let exposure = Exposure {
            indoors: visible.indoors,
            lamplit: nearness * visible.indoors,
            has_roof_shadows: has_effects && !chunks.bounds.is_empty(),
            is_cut_open,
            distance: chunks.subject().distance_to(eye),
        };
        (self.daylight.light(exposure), lamps)
    }
}
