//! Finds what a [`ControlId`] stands for.

use std::collections::{BTreeMap, HashMap};

use super::controls::ControlId;
use crate::building::behaviour::{ActionList, EffectHolder, KeyId, Lock};
use crate::building::{AssetPath, Building, CarId, Doorways, Element, Filling, Object, Owner, Role, Shape};

/// A control or a trigger.
pub(super) struct Ring {
    pub owner: Owner,
    /// Never empty.
    pub positions: Vec<ActionList>,
    pub start: u16,
    pub is_trigger: bool,
    pub sound: Option<AssetPath>,
}

/// Everything that can be operated, locked or picked up. The ids have no floor.
#[derive(Default)]
pub(super) struct Wiring {
    pub rings: HashMap<ControlId, Ring>,
    pub locks: HashMap<ControlId, Lock>,
    pub keys: HashMap<ControlId, KeyId>,
    /// The controls that ride in each car.
    pub in_cars: BTreeMap<CarId, Vec<ControlId>>,
}

impl Wiring {
    pub fn of(building: &Building) -> Self {
        let mut wiring = Self::default();
        building.elements.iter().for_each(|(id, element)| wiring.add(Object::Element(id), None, element));
        for part in building.derived_parts(&Doorways::of(building)) {
            wiring.add(part.object, None, &part.element);
        }
        for part in building.placed_parts() {
            wiring.add(Object::Element(part.copy), Some(part.source.1), &part.element);
        }
        for (holder, effects) in building.effects() {
            let owner = if let EffectHolder::Deck(car, deck) = holder {
                Owner::Car(car, deck)
            } else {
                Owner::Building
            };
            for (index, trigger) in
                effects.triggers.iter().enumerate().filter(|(_, it)| !it.positions.is_empty())
            {
                let ring = Ring {
                    owner,
                    positions: trigger.positions.clone(),
                    start: 0,
                    is_trigger: true,
                    sound: trigger.sound.clone(),
                };
                wiring.rings.insert(ControlId::of_trigger(holder, index), ring);
            }
        }
        wiring
    }

    fn add(&mut self, object: Object, part: Option<usize>, element: &Element) {
        let id = || ControlId::of_element(object, part, element);
        if let Shape::Fixture(fixture) = &element.shape {
            self.locks.extend(fixture.lock.map(|lock| (id(), lock)));
            if let Role::Control(positions) = &fixture.role
                && !positions.is_empty()
            {
                let (owner, start, sound) = (element.owner, fixture.start_position, fixture.sound.clone());
                self.rings.insert(
                    id(),
                    Ring { owner, positions: positions.clone(), start, is_trigger: false, sound },
                );
                if let Owner::Car(car, _) = owner {
                    self.in_cars.entry(car).or_default().push(id());
                }
            }
        } else if let Shape::Prop(placed) = &element.shape {
            self.keys.extend(placed.key.map(|key| (id(), key)));
        } else if let Shape::Wall(wall) = &element.shape {
            for (index, opening) in wall.openings.iter().enumerate() {
                if let Filling::Door(door) = &opening.filling {
                    self.locks.extend(door.lock.map(|lock| (ControlId::of_door(object, part, index), lock)));
                }
            }
        }
    }
}
