//! The point lights of a script, which have no shape, as lamps.

use glam::Vec3;
use hoistway_sim::building::behaviour::{EffectHolder, LightKind};
use hoistway_sim::building::{Building, Owner};

use super::chunks::Chunks;
use super::visibility::Visibility;
use crate::viewport::bounds::Bounds;
use crate::viewport::frame::{LAMP_RAYS, Lamp};
use crate::viewport::request::FrameRequest;

/// Weak, since a script's pictures are made to be seen with no light at all.
const LIGHT: Vec3 = Vec3::new(3.0, 2.8, 2.4);

/// Those that are on, each with the cab that it is in.
pub fn script_lights(
    building: &Building,
    chunks: &Chunks,
    visible: &Visibility,
    request: &FrameRequest,
) -> Vec<(Lamp, Option<Bounds>)> {
    let (pose, floors, mut lamps) = (request.pose(), &building.floors, Vec::new());
    for (holder, effects) in building.effects().filter(|(_, effects)| !effects.lights.is_empty()) {
        let (frame, height) = pose.origin(building, holder);
        let (mut origin, mut cab) = (height, None);
        let is_shown = match holder {
            EffectHolder::Floor(floor) => {
                // A script measures from the underside of a floor's structure.
                let below = floors.get(floor.offset(-1)).or(floors.get(floor));
                origin -= below.map(|below| below.interfloor).unwrap_or_default();
                floors.index(floor).is_some_and(|storey| visible.storeys[storey])
            }
            EffectHolder::Deck(car, deck) => {
                let owner = Owner::Car(car, deck);
                cab = chunks.travelling.get(&owner).map(|chunk| chunk.bounds.raised(height.0 as f32));
                cab.is_some_and(|cab| cab.distance_to(request.camera.eye.as_vec3()) == 0.0)
                    || pose.deck(owner).is_some_and(|deck| deck.doors.iter().any(|&open| open > 0.0))
            }
            _ => true,
        };
        let lit = effects.lights.iter().enumerate().filter(|(index, light)| {
            is_shown
                && light.kind == LightKind::Point
                && request.instant.is_none_or(|now| now.controls.is_lit(holder, *index))
        });
        lamps.extend(lit.map(|(_, light)| {
            let at = frame.to_world(light.offset.truncate()).extend(light.offset.z + origin.0).as_vec3();
            let bounds = Bounds::around(at, Vec3::splat(0.05));
            (Lamp { bounds, facing: Vec3::ZERO, light: LIGHT, room: [0.0; 2], walls: [0; LAMP_RAYS] }, cab)
        }));
    }
    lamps
}
