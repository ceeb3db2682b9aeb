//! What a walker sets off by being somewhere, and what actions do to the walker.

use std::collections::BTreeSet;

use glam::DVec3;

use super::body::Walker;
use super::doors::DoorKey;
use super::pose::Pose;
use super::space::Space;
use crate::building::behaviour::{EffectHolder, FloorPoint};
use crate::building::{Building, FloorNumber};
use crate::traffic::{Action, ControlId, Instant, WalkerOrder};
use crate::units::Metres;

/// What a walker knew at the last look.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Noticed {
    /// How many orders there had been.
    orders: Option<usize>,
    /// The triggers round their eye.
    triggers: BTreeSet<ControlId>,
    floor: Option<FloorNumber>,
    in_teleporter: bool,
}

impl Walker {
    /// Takes in what controls have done to locks, doors, escalators and the walker, in a run if one is on.
    /// Returns a step for each trigger that they have entered or left since the last call.
    pub fn observe(&mut self, space: &Space, now: Option<&Instant>) -> Vec<Action> {
        let building = space.scene().building();
        self.controls = now.map(|now| now.controls.clone()).unwrap_or_default();
        let floor = building.floors.floor_at(Metres(self.viewpoint().eye.z));
        if self.noticed.floor.replace(floor) != Some(floor) {
            self.start_revolving_doors(building, floor);
        }
        let controls = self.controls.clone();
        let known = self.noticed.orders.replace(controls.orders.len()).unwrap_or(usize::MAX);
        controls.orders.iter().skip(known).for_each(|&order| _ = self.apply(building, order));
        self.use_teleporter(building, floor);

        let (eye, pose) = (self.viewpoint().eye, Pose::new(now.map_or(&[], |now| &now.cars), &self.doors));
        let mut inside = BTreeSet::new();
        for (holder, effects) in building.effects().filter(|(_, effects)| !effects.triggers.is_empty()) {
            let (frame, height) = pose.origin(building, holder);
            let eye = frame.to_local(eye.truncate()).extend(eye.z - height.0);
            for (index, [one, other]) in effects.triggers.iter().map(|trigger| trigger.corners).enumerate() {
                let eye = if one.z == 0.0 && other.z == 0.0 { eye.with_z(0.0) } else { eye };
                if eye.clamp(one.min(other), one.max(other)) == eye {
                    inside.insert(ControlId::of_trigger(holder, index));
                }
            }
        }
        let before = std::mem::replace(&mut self.noticed.triggers, inside);
        let crossed = before.symmetric_difference(&self.noticed.triggers);
        crossed.map(|&control| Action::Operate { control, back: false }).collect()
    }

    fn apply(&mut self, building: &Building, order: WalkerOrder) -> Option<()> {
        match order {
            WalkerOrder::PutEyeAt(eye) => self.put_eye_at(eye),
            WalkerOrder::GoToFloor(floor) => {
                let rise = building.floors.elevation(floor).0 - self.feet.z;
                self.put_eye_at(self.viewpoint().eye + DVec3::Z * rise);
            }
            WalkerOrder::Door { address, floor, order } => {
                let placed = building.doors_on(floor).into_iter().find(|it| it.address == address)?;
                self.doors.apply(DoorKey::placed(&placed, floor), order);
            }
        }
        Some(())
    }

    fn start_revolving_doors(&mut self, building: &Building, floor: FloorNumber) {
        for placed in building.doors_on(floor).iter().filter(|it| it.door.motorised) {
            self.doors.start_motor(DoorKey::placed(placed, floor));
        }
    }

    /// One that they arrive in does not send them on until they have stepped out of it.
    fn use_teleporter(&mut self, building: &Building, floor: FloorNumber) {
        let mut booths =
            building.effects_of(EffectHolder::Floor(floor)).into_iter().flat_map(|it| &it.teleporters);
        let booth =
            booths.find(|booth| (self.feet.truncate() - booth.at).abs().max_element() < booth.size.x / 2.0);
        let was_inside = std::mem::replace(&mut self.noticed.in_teleporter, booth.is_some());
        if let Some(booth) = booth.filter(|_| !was_inside) {
            self.put_eye_at(FloorPoint::new(booth.to_floor, booth.to).absolute(&building.floors));
        }
    }
}
