//! The actions that work on the building rather than on a car: materials, sounds, doors and the walker.

use super::state::Step;
use crate::building::behaviour::{
    ActionTarget, EffectHolder, FloorPoint, LockedFrom, Operation, SimpleOperation,
};
use crate::building::{Door, DoorKind, Filling, FloorNumber, MaterialId, Object, Shape};
use crate::traffic::controls::{ControlId, DoorOrder, WalkerOrder};
use crate::traffic::event::Happening;

impl Step<'_> {
    /// Returns whether it did anything, or `None` if it is not such an action.
    pub fn run_effect(&mut self, target: &ActionTarget, operation: &Operation) -> Option<bool> {
        let floors = &self.setup.building.floors;
        match (operation, target) {
            (&Operation::Teleport(floor, eye), _) => {
                self.controls()
                    .orders
                    .push(WalkerOrder::PutEyeAt(FloorPoint::new(floor, eye).absolute(floors)));
            }
            (&Operation::GoToFloor(floor), _) => self.controls().orders.push(WalkerOrder::GoToFloor(floor)),
            (&Operation::ChangeMaterial(old, new), _) => self.change_material(target, old, new),
            (&Operation::SetMaterial(own, shown), _) => {
                let materials = &mut self.controls().materials;
                materials.retain(|(on, other, _)| (on, *other) != (&ActionTarget::Building, own));
                materials.push((ActionTarget::Building, own, shown));
            }
            (Operation::PlaySound(name, repeats), _) => return Some(self.play(target, name, Some(*repeats))),
            (Operation::StopSound(name), _) => return Some(self.play(target, name, None)),
            (_, ActionTarget::OnFloor(floor, name)) => {
                return Some(self.run_on_named(*floor, name, operation));
            }
            _ => return None,
        }
        Some(true)
    }

    fn change_material(&mut self, target: &ActionTarget, old: MaterialId, new: MaterialId) {
        let materials = &mut self.controls().materials;
        if !materials.iter().any(|(on, own, _)| on == target && *own == old) {
            materials.push((target.clone(), old, old));
        }
        materials.iter_mut().filter(|(on, _, shown)| on == target && *shown == old).for_each(|it| it.2 = new);
        materials.retain(|(_, own, shown)| own != shown);
    }

    /// Plays a target's sounds of one name, once or over and over. Without either, it stops them.
    fn play(&mut self, target: &ActionTarget, name: &str, repeats: Option<bool>) -> bool {
        let holder = match *target {
            ActionTarget::Floor(floor) => EffectHolder::Floor(floor),
            ActionTarget::Deck(car, deck) => EffectHolder::Deck(car, deck),
            _ => EffectHolder::Site,
        };
        let sounds = self.setup.building.effects_of(holder).into_iter().flat_map(|effects| &effects.sounds);
        let mut found = false;
        for (sound, _) in sounds.enumerate().filter(|(_, sound)| sound.name == name) {
            found = true;
            self.controls().repeating.insert((holder, sound), repeats == Some(true));
            if repeats != Some(true) {
                self.record(Happening::Sounded { holder, sound: sound as u32, starts: repeats.is_some() });
            }
        }
        found
    }

    /// Works the doors, escalators and walkways of one name on a floor.
    fn run_on_named(&mut self, floor: FloorNumber, name: &str, operation: &Operation) -> bool {
        let (building, mut worked) = (&self.setup.building, false);
        for (id, element) in building.elements.iter().filter(|(_, element)| element.on.includes(floor)) {
            if let Shape::Wall(wall) = &element.shape {
                let along = building.frame(element.owner).turn(wall.direction());
                for (index, opening) in wall.openings.iter().enumerate().filter(|(_, it)| it.is_on(floor)) {
                    let Filling::Door(door) = &opening.filling else { continue };
                    let Some(order) = door_order(door, operation).filter(|_| door.name == name) else {
                        continue;
                    };
                    // As in Skyscraper, an action opens a door from the side towards − along either axis.
                    let opens_towards_plus = (along.perp().element_sum() > 0.0) != door.opens_right;
                    let side = if opens_towards_plus { LockedFrom::PushSide } else { LockedFrom::PullSide };
                    let lock = ControlId::of_door(Object::Element(id), None, index).on(Some(floor));
                    if order != DoorOrder::Open(true) || !self.state.controls.is_locked(lock, door.lock, side)
                    {
                        self.controls().orders.push(WalkerOrder::Door {
                            wall: id,
                            opening: index,
                            floor,
                            order,
                        });
                        worked = true;
                    }
                }
            } else if matches!(element.shape, Shape::Escalator(_) | Shape::Walkway(_)) && element.name == name
            {
                let way = match operation {
                    Operation::Simple(SimpleOperation::Forward) => 1,
                    Operation::Simple(SimpleOperation::Reverse) => -1,
                    Operation::Simple(SimpleOperation::Stop) => 0,
                    _ => continue,
                };
                self.controls().conveyors.insert((Object::Element(id), floor), way);
                worked = true;
            }
        }
        worked
    }
}

fn door_order(door: &Door, operation: &Operation) -> Option<DoorOrder> {
    Some(match (operation, door.kind == DoorKind::Revolving) {
        (Operation::Simple(SimpleOperation::Open), false) => DoorOrder::Open(true),
        (Operation::Simple(SimpleOperation::Close), false) => DoorOrder::Open(false),
        (Operation::AutoClose(delay), false) => DoorOrder::CloseAfter(*delay),
        (Operation::Simple(SimpleOperation::On), true) => DoorOrder::Turn(true),
        (Operation::Simple(SimpleOperation::Off), true) => DoorOrder::Turn(false),
        _ => return None,
    })
}
