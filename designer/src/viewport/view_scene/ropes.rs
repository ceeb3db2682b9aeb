//! Hangs each car that has a counterweight, and the counterweight, from the head of its shaft.

use glam::{Affine3A, DVec3, Vec3};
use hoistway_sim::building::{Building, CarId, Look, Owner};
use hoistway_sim::units::FOOT;
use hoistway_sim::walker::Pose;

use super::chunks::Chunks;
use super::dynamic::DynamicBatch;
use crate::viewport::batch::DrawMaterial;
use crate::viewport::bounds::Bounds;
use crate::viewport::materials::MaterialCache;

/// How far below the counterweight's top its rope is fixed.
const HITCH: f32 = 0.5 * FOOT as f32;
/// Of the three strands that stand for a rope with no material of its own.
const STRAND_RADIUS: f32 = 0.009;
const STRAND_SPACING: f32 = 0.07;

/// The car's rope and the counterweight's, each as an upright rectangle half as wide as the counterweight.
/// `weight` is the counterweight's box, measured from its foot.
fn ropes(building: &Building, pose: &Pose, id: CarId, weight: Bounds) -> Option<[Bounds; 2]> {
    let car = building.cars.get(id)?;
    let (own, floors) = (&car.behaviour, &building.floors);
    let head = building.wells.get(car.shaft)?.extent(floors).1.0;
    let motor = own.motor.map_or(head, |motor| motor.absolute(floors).z);
    let height = |owner| pose.height(building, owner).0;
    let anchor = own.rope_anchor.unwrap_or(DVec3::Z * (car.cab_height.0 + 0.1));
    let roof = anchor.z + height(Owner::Car(id, car.decks.len().saturating_sub(1)));
    let roof = building.car_frame(id).to_world(anchor.truncate()).extend(roof).as_vec3();
    let hitch = weight.centre().with_z(weight.high.z - HITCH + height(Owner::Counterweight(id)) as f32);
    let half = weight.size() * if weight.size().x > weight.size().y { Vec3::X } else { Vec3::Y } / 4.0;
    let ends = [(roof, motor + own.rope_offset.unwrap_or_default().0), (hitch, motor)];
    Some(ends.map(|(foot, top)| Bounds { low: foot - half, high: foot.with_z(top as f32) + half }))
}

impl DynamicBatch<'_> {
    pub fn add_ropes(&mut self, materials: &mut MaterialCache, chunks: &Chunks, shown: Bounds) {
        let (building, pose) = (self.scene.building(), self.request.pose());
        for (&owner, weight) in &chunks.travelling {
            let Owner::Counterweight(id) = owner else { continue };
            let own = building.cars.get(id).and_then(|car| car.behaviour.rope_material);
            for Bounds { low, high } in ropes(building, &pose, id, weight.bounds).into_iter().flatten() {
                let rope = Bounds {
                    low: low.with_z(low.z.max(shown.low.z)),
                    high: high.with_z(high.z.min(shown.high.z)),
                };
                if rope.low.z < rope.high.z && self.frustum.meets(rope) {
                    match own {
                        Some(material) => self.add_ribbon(rope, materials.look(Look::Material(material))),
                        None => self.add_strands(rope),
                    }
                }
            }
        }
    }

    /// A script's picture of ropes, seen from either side.
    fn add_ribbon(&mut self, Bounds { low, high }: Bounds, material: DrawMaterial) {
        for (left, right) in [(low, high), (high, low)] {
            let corners = [(left, low), (right, low), (right, high), (left, high)];
            self.batch.add_quad(corners.map(|(in_plan, level)| in_plan.with_z(level.z)), material);
        }
    }

    fn add_strands(&mut self, rope: Bounds) {
        let strand = Bounds::around(rope.centre(), Vec3::splat(STRAND_RADIUS).with_z(rope.size().z / 2.0));
        let across = rope.size().with_z(0.0).normalize_or(Vec3::X) * STRAND_SPACING;
        for shift in [-across, Vec3::ZERO, across] {
            self.batch.add_box(
                strand,
                Affine3A::from_translation(shift),
                DrawMaterial::plain([44, 46, 52, 255]),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use hoistway_sim::building::FloorNumber;
    use hoistway_sim::geometry::Scene;
    use hoistway_sim::traffic::{Action, Scenario, Simulation};
    use hoistway_sim::units::Seconds;
    use hoistway_sim::walker::Doors;

    use super::*;

    const SCRIPT: &str = "<Floors 0 to 4>\nHeight = 9\nInterfloorHeight = 1\n<EndFloors>\nAddShaft 1, 0, 10, 0, 4\n\
        <Elevator 1>\nSpeed = 6\nAcceleration = 0.4\nDeceleration = 0.4\nAssignedShaft = 1\n\
        ServicedFloors = 0, 4\nMotorPosition = 0, 51, 0\nCreateElevator true, 0, 0, 0\n\
        RopePosition = 0, 8, 0\nRopeOffset = 2\nCreateCounterweight A, B, 0, 4.3, 2, 6, 0.5, 0.5\n<EndElevator>\n";

    #[test]
    fn ropes_run_from_the_car_and_its_counterweight_to_the_motor() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ropes.bld");
        std::fs::write(&path, SCRIPT).unwrap();
        let building =
            hoistway_formats::open(&path, &Default::default(), &Default::default()).unwrap().building;
        let (car, doors) = (building.cars.ids().next().unwrap(), Doors::default());
        let weight = Chunks::of(&Scene::of(&building)).travelling[&Owner::Counterweight(car)].bounds;
        let mut run = Simulation::new(&building, &Scenario::empty()).unwrap();
        run.act(Action::Floor { car, deck: 0, floor: FloorNumber(4) });
        // The foot, the top, and the widths along X and Y, in feet.
        for (time, expected) in [
            (0.0, [[9.0, 53.0, 1.0, 0.0], [46.5, 51.0, 1.0, 0.0]]),
            (20.0, [[49.0, 53.0, 1.0, 0.0], [6.5, 51.0, 1.0, 0.0]]),
        ] {
            run.seek(Seconds(time));
            let found = ropes(&building, &Pose::new(&run.instant().cars, &doors), car, weight).unwrap();
            let in_feet = |length: f32| (length / FOOT as f32 * 100.0).round() / 100.0;
            assert_eq!(
                found.map(|it| [it.low.z, it.high.z, it.size().x, it.size().y].map(in_feet)),
                expected
            );
        }
    }
}
