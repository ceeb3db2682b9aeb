//! The actions that work on the building rather than on a car: materials, sounds, lights, doors and the walker.

use super::state::Step;
use crate::building::behaviour::{
    ActionTarget, EffectHolder, FloorPoint, LockedFrom, Operation, SimpleOperation,
};
use crate::building::{Door, DoorKind, FloorNumber, MaterialId, Object, PlacedDoor, Shape};
use crate::traffic::controls::{ControlId, DoorOrder, WalkerOrder};
use crate::traffic::event::Happening;
use crate::traffic::pace::Pace;

/// The speed of a belt that was drawn stopped, once an action starts it.
const USUAL_BELT_SPEED: f64 = 0.5;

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
            (&Operation::Slideshow(material, runs), _) => return Some(self.run_slideshow(material, runs)),
            (_, ActionTarget::OnFloor(floor, name)) => {
                let on_lights = self.switch_lights(EffectHolder::Floor(*floor), name, operation);
                let on_doors = self.work_doors(*floor, name, operation);
                return Some(self.work_conveyors(*floor, name, operation) || on_doors || on_lights);
            }
            (_, ActionTarget::InDeck(car, deck, name)) => {
                return Some(self.switch_lights(EffectHolder::Deck(*car, *deck), name, operation));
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

    fn run_slideshow(&mut self, material: MaterialId, runs: bool) -> bool {
        let animation = self.setup.building.materials.get(material).and_then(|it| it.animation.as_deref());
        let Some(animation) = animation.filter(|it| it.slideshow.is_some()) else { return false };
        let now = self.state.now;
        let pace =
            self.controls().slideshows.entry(material).or_insert(Pace::steady(animation.starting_rate()));
        *pace = pace.changed_to(runs.into(), now);
        true
    }

    /// Switches a holder's lights of one name.
    fn switch_lights(&mut self, holder: EffectHolder, name: &str, operation: &Operation) -> bool {
        let Operation::Simple(way @ (SimpleOperation::On | SimpleOperation::Off)) = operation else {
            return false;
        };
        let lights = self.setup.building.effects_of(holder).into_iter().flat_map(|effects| &effects.lights);
        let mut found = false;
        for (light, _) in lights.enumerate().filter(|(_, light)| light.name == name) {
            let off = &mut self.controls().lights_off;
            _ = if *way == SimpleOperation::Off {
                off.insert((holder, light))
            } else {
                off.remove(&(holder, light))
            };
            found = true;
        }
        found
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

    /// Works the doors of one name on a floor.
    fn work_doors(&mut self, floor: FloorNumber, name: &str, operation: &Operation) -> bool {
        let mut worked = false;
        for PlacedDoor { address, door, along } in self.setup.building.doors_on(floor) {
            let Some(order) = door_order(&door, operation).filter(|_| door.name == name) else { continue };
            // As in Skyscraper, an action opens a door from the side towards − along either axis.
            let opens_towards_plus = (along.perp().element_sum() > 0.0) != door.opens_right;
            let side = if opens_towards_plus { LockedFrom::PushSide } else { LockedFrom::PullSide };
            let lock = ControlId::of_door_at(address, floor);
            if order != DoorOrder::Open(true) || !self.state.controls.is_locked(lock, door.lock, side) {
                self.controls().orders.push(WalkerOrder::Door { address, floor, order });
                worked = true;
            }
        }
        worked
    }

    /// Works the escalators and walkways of one name on a floor.
    fn work_conveyors(&mut self, floor: FloorNumber, name: &str, operation: &Operation) -> bool {
        let (building, mut worked) = (&self.setup.building, false);
        for (id, element) in building.elements.iter().filter(|(_, element)| element.on.includes(floor)) {
            if let Shape::Escalator(belt) | Shape::Walkway(belt) = &element.shape
                && element.name == name
            {
                let usual = if belt.speed.0 == 0.0 { USUAL_BELT_SPEED } else { belt.speed.0.abs() };
                let speed = match operation {
                    Operation::Simple(SimpleOperation::Forward) => usual,
                    Operation::Simple(SimpleOperation::Reverse) => -usual,
                    Operation::Simple(SimpleOperation::Stop) => 0.0,
                    _ => continue,
                };
                let (now, conveyors) = (self.state.now, &mut self.controls().conveyors);
                let pace =
                    conveyors.entry((Object::Element(id), floor)).or_insert(Pace::steady(belt.speed.0));
                *pace = pace.changed_to(speed, now);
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
