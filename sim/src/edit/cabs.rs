//! Editing a cab, or a landing's entrance, by itself.

use glam::{DAffine2, DVec2};

use super::elements::require_unlocked;
use super::{Refusal, gone};
use crate::building::{
    Building, CarId, Element, ElementId, FloorNumber, FloorSet, Object, Owner, Part, Placement, Role, Shape,
    Side, Viewpoint,
};
use crate::units::Degrees;

/// A cab or an entrance as a small building of its own, on which every ordinary edit works.
///
/// It stands at the origin, on one floor. The car's own elements keep their ids there. Its derived parts,
/// and the shaft round an entrance, are there too, but locked.
#[derive(Clone, Debug)]
pub struct OpenCab {
    owner: Owner,
    floor: FloorNumber,
    front: Side,
    own: Vec<ElementId>,
    building: Building,
}

impl OpenCab {
    /// Opens what an [`Owner::Car`] or an [`Owner::Landing`] has, at the stop that is nearest a floor.
    pub fn new(stored: &Building, owner: Owner, near: FloorNumber) -> Result<Self, Refusal> {
        let (Owner::Car(id, deck) | Owner::Landing(id, deck)) = owner else { return Err(gone()) };
        require_unlocked(stored, &[Object::Car(id)])?;
        let car = stored.cars.get(id).ok_or_else(gone)?;
        let doors = &car.decks.get(deck).ok_or_else(gone)?.doors;
        let stops = doors.iter().flat_map(|door| door.serves.iter().map(move |floor| (floor, door)));
        let (floor, door) = (stops.min_by_key(|(floor, _)| floor.0.abs_diff(near.0)))
            .ok_or_else(|| Refusal::new(format!("{} has no stop. Give it one first", car.name)))?;

        let is_shown = |element: &Element| element.owner.travels() || element.on.includes(floor);
        let alone = |element: &Element| Element {
            owner: Owner::Building,
            on: Placement::Floors(FloorSet::single(floor)),
            ..element.clone()
        };
        let mut building = stored.clone();
        (building.cars, building.wells, building.groups) = Default::default();
        building.elements.retain(|_, element| element.owner == owner && is_shown(element));
        building.elements.update_all(|_, element| *element = alone(element));
        let own = building.elements.ids().collect();
        for Part { object, element } in parts_of(stored, id).iter().filter(|part| is_shown(&part.element)) {
            let mut part = Element { locked: true, ..alone(element) };
            // A panel that is open has no car to take its floor buttons from.
            let is_derived = !matches!(object, Object::Element(_))
                || element.fixture().is_some_and(|it| {
                    matches!(it.role, Role::Floor(_)) && !is_stored(stored, *object, element)
                });
            if element.owner == Owner::Well(car.shaft) && !owner.travels() {
                part.shape.transform(DAffine2::from_translation(-car.offset));
            } else if element.owner != owner || !is_derived {
                continue;
            }
            if let Shape::Fixture(fixture) = &mut part.shape {
                fixture.panel = None;
            }
            building.elements.add(part);
        }

        let stand = if owner.travels() { DVec2::ZERO } else { car.doorway(door) + door.side.outward() * 2.5 };
        let eye = stand.extend(building.floors.elevation(floor).0 + 1.6);
        building.settings_mut().start = Some(Viewpoint::new(eye, Degrees::of(-door.side.outward())));
        building.settings_mut().underlays.clear();
        if owner.travels() {
            let elevation = building.floors.elevation(floor);
            building.floors.update(floor, |it| (it.height, it.elevation) = (car.cab_height, Some(elevation)));
        }
        Ok(Self { owner, floor, front: door.side, own, building })
    }

    /// The building to show and to pick from. It is never the one to save.
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// Whose elements are open.
    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// The floor that they are shown on.
    pub fn floor(&self) -> FloorNumber {
        self.floor
    }

    /// The side of the door that opens there.
    pub fn front(&self) -> Side {
        self.front
    }

    /// The car's own elements that are shown.
    pub fn elements(&self) -> &[ElementId] {
        &self.own
    }

    /// Makes an edit of [`building`](Self::building), and gives what it draws or changes to the car in `stored`,
    /// the building that it was opened from. What is new at an entrance goes on every landing of the deck.
    pub fn change<T>(
        &mut self,
        stored: &mut Building,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (old, mut edited) = (&self.building, self.building.clone());
        let made = change(&mut edited)?;
        if !edited.wells.is_empty() || edited.floors != old.floors || edited.settings != old.settings {
            return Err(Refusal::new("That changes more than the car. Finish editing it first"));
        }
        let mut changed = Building { materials: edited.materials.clone(), ..stored.clone() };
        self.own
            .iter()
            .filter(|&&id| !edited.elements.contains(id))
            .for_each(|&id| _ = changed.elements.remove(id));
        let usual = match self.owner {
            Owner::Landing(car, deck) => Placement::Floors(stored.panel_stops(Owner::Car(car, deck))),
            _ => Placement::Fixed,
        };
        for (id, element) in edited.elements.iter() {
            let before = stored.elements.get(id);
            let is_derived = before.is_none() && (element.locked || old.elements.contains(id));
            if is_derived || old.elements.get(id) == Some(element) {
                continue;
            }
            if before.is_none() && !element.shape.can_be_in_a_style() && element.fixture().is_none() {
                return Err(Refusal::new("That cannot be part of a car. Finish editing it first"));
            }
            let on = before.map_or(&usual, |before| &before.on).clone();
            changed.elements.insert(id, Element { owner: self.owner, on, ..element.clone() });
        }
        *self = Self::new(&changed, self.owner, self.floor)?;
        *stored = changed;
        Ok(made)
    }
}

fn is_stored(building: &Building, object: Object, element: &Element) -> bool {
    matches!(object, Object::Element(id) if building.elements.get(id) == Some(element))
}

/// The parts of one car and its shaft, without the work of deriving any others.
fn parts_of(building: &Building, id: CarId) -> Vec<Part> {
    let mut alone = building.clone();
    let shaft = building.cars.get(id).map(|car| car.shaft);
    alone.cars.retain(|other, _| other == id);
    alone.wells.retain(|well, _| Some(well) == shaft);
    alone.elements.retain(|_, element| {
        element.owner.car() == Some(id) || Some(element.owner) == shaft.map(Owner::Well)
    });
    alone.parts()
}
