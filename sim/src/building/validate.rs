//! What must hold of any building before it is used: sizes within limits and no dangling reference.
//!
//! A design that is merely wrong, such as a car that cannot fit its shaft, is a matter for
//! [`checks`](crate::checks) and can always be saved.

use std::sync::Arc;

use super::car::Car;
use super::element::{Element, Owner, Placement, Shape};
use super::finish::{Finish, Look};
use super::fixture::Role;
use super::floor_set::FloorSet;
use super::ids::{FloorNumber, Object};
use super::size::{limits, validate_shape};
use super::well::Well;
use super::whole::Building;

/// Why a building cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Fault {
    /// The part at fault, unless it is the building as a whole.
    pub object: Option<Object>,
    /// The cause, as a sentence for the user.
    pub message: String,
}

impl Building {
    /// Finds the first dangling reference or exceeded limit. Every edit keeps a valid building valid.
    pub fn validate(&self) -> Result<(), Fault> {
        self.validate_since(&Self::default())
    }

    /// As [`validate`](Self::validate), but quick for an edited clone of a building known to be valid.
    pub fn validate_since(&self, before: &Self) -> Result<(), Fault> {
        self.validate_size().map_err(|message| Fault { object: None, message })?;
        let blame = |object: Object| {
            move |cause: String| Fault {
                object: Some(object),
                message: format!("{} {cause}", self.name_of(object)),
            }
        };
        for (id, well) in self.wells.iter() {
            self.validate_well(well).map_err(blame(Object::Well(id)))?;
        }
        for (id, car) in self.cars.iter() {
            self.validate_car(car).map_err(blame(Object::Car(id)))?;
        }
        let trusts_old = self.has_all_that_elements_refer_to_in(before);
        let mut old = before.elements.shared().filter(|_| trusts_old).peekable();
        for (id, element) in self.elements.shared() {
            while old.next_if(|(old, _)| *old < id).is_some() {}
            if !old.peek().is_some_and(|(_, old)| Arc::ptr_eq(old, element)) {
                self.validate_element(element).map_err(blame(Object::Element(id)))?;
            }
        }
        for material in self.materials.values().filter(|_| !self.materials.is_clone_of(&before.materials)) {
            let found =
                material.overlays().try_for_each(|other| self.require_finish(Finish::Material(other)));
            found.map_err(|cause| Fault {
                object: None,
                message: format!("the material {} {cause}", material.name),
            })?;
        }
        let mut underlays = self.settings.underlays.iter();
        underlays
            .try_for_each(|underlay| self.require_floors(&underlay.floors))
            .map_err(|cause| Fault { object: None, message: format!("an underlay {cause}") })
    }

    fn has_all_that_elements_refer_to_in(&self, before: &Self) -> bool {
        let has_decks_of =
            |(id, old): (_, &Car)| self.cars.get(id).is_some_and(|car| car.decks.len() >= old.decks.len());
        before.floors.iter().all(|(floor, _)| self.floors.contains(floor))
            && before.wells.ids().all(|id| self.wells.contains(id))
            && before.cars.iter().all(has_decks_of)
            && (self.materials.is_clone_of(&before.materials)
                || before.materials.ids().all(|id| self.materials.contains(id)))
    }

    fn validate_well(&self, well: &Well) -> Result<(), String> {
        self.require_span(well.bottom, well.top)?;
        self.require_finish(well.finish)
    }

    fn validate_car(&self, car: &Car) -> Result<(), String> {
        require(self.wells.contains(car.shaft), || format!("shaft {}", car.shaft))?;
        if let Some(group) = car.group {
            require(self.groups.contains(group), || format!("group {group}"))?;
        }
        let most = limits::DECKS_OR_DOORS;
        if !(1..=most).contains(&car.decks.len()) || car.decks.iter().any(|deck| deck.doors.len() > most) {
            return Err(format!("must have 1 to {most} decks, each with at most {most} door sets"));
        }
        if car.decks.iter().any(|deck| deck.floors_up.unsigned_abs() as usize > limits::FLOORS) {
            return Err(format!("has decks more than {} floors apart", limits::FLOORS));
        }
        for door in car.doors() {
            self.require_floors(&door.serves)?;
        }
        [car.start, car.parking, car.recall]
            .into_iter()
            .flatten()
            .try_for_each(|at| self.require_floor(at))?;
        car.finishes.clone().each_mut().into_iter().try_for_each(|finish| self.require_finish(*finish))
    }

    fn validate_element(&self, element: &Element) -> Result<(), String> {
        validate_shape(&element.shape)?;
        match &element.on {
            Placement::Floors(floors) => self.require_floors(floors)?,
            Placement::Span(bottom, top) => self.require_span(*bottom, *top)?,
            Placement::Fixed => {}
        }
        match element.owner {
            Owner::Building => {}
            Owner::Well(well) => require(self.wells.contains(well), || format!("well {well}"))?,
            Owner::Counterweight(car) => require(self.cars.contains(car), || format!("car {car}"))?,
            Owner::Car(car, deck) | Owner::Landing(car, deck) => {
                let exists = self.cars.get(car).is_some_and(|car| deck < car.decks.len());
                require(exists, || format!("deck {deck} of car {car}"))?;
            }
        }
        match &element.shape {
            Shape::Wall(wall) => {
                let mut sets = wall.openings.iter().filter_map(|opening| opening.floors.as_ref());
                sets.try_for_each(|floors| self.require_floors(floors))?;
            }
            Shape::Slab(slab) => {
                for well in &slab.uncut_by {
                    require(self.wells.contains(*well), || format!("well {well}"))?;
                }
            }
            Shape::Fixture(fixture) => {
                if let Role::Floor(floor) = fixture.role {
                    self.require_floor(floor)?;
                }
            }
            _ => {}
        }
        let mut found = Ok(());
        element.shape.clone().for_each_finish(|finish| {
            if found.is_ok() {
                found = self.require_finish(*finish);
            }
        });
        found
    }

    fn require_floor(&self, floor: FloorNumber) -> Result<(), String> {
        require(self.floors.contains(floor), || format!("floor {floor}"))
    }

    fn require_floors(&self, floors: &FloorSet) -> Result<(), String> {
        floors.first().into_iter().chain(floors.last()).try_for_each(|floor| self.require_floor(floor))
    }

    fn require_span(&self, bottom: FloorNumber, top: FloorNumber) -> Result<(), String> {
        if top < bottom {
            return Err(format!("has its top, floor {top}, below its bottom, floor {bottom}"));
        }
        self.require_floor(bottom).and(self.require_floor(top))
    }

    fn require_finish(&self, finish: Finish) -> Result<(), String> {
        match finish.look() {
            Look::Stock(_) => Ok(()),
            Look::Material(id) => require(self.materials.contains(id), || format!("material {id}")),
        }
    }
}

fn require(exists: bool, what: impl FnOnce() -> String) -> Result<(), String> {
    if exists { Ok(()) } else { Err(format!("refers to {}, which does not exist", what())) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::building::{Floor, Material, MaterialId, Stack, Wall};
    use crate::units::Metres;

    #[test]
    fn an_untouched_element_is_checked_again_once_what_it_refers_to_goes() {
        let floor = Floor::new(String::new(), Metres(3.0), Metres(0.5));
        let mut before = Building {
            floors: Stack::new(FloorNumber(0), [floor.clone(), floor.clone()]),
            ..Building::default()
        };
        let mut wall = Wall::new(glam::DVec2::ZERO, glam::DVec2::X);
        wall.faces = crate::building::Faces::all(Finish::Material(
            before.materials.add(Material::new("Paint".into())),
        ));
        let id = before.elements.add(Element::new(Placement::Floors(before.floors.all()), Shape::Wall(wall)));
        let is_valid_after = |edit: &dyn Fn(&mut Building)| {
            let mut after = before.clone();
            edit(&mut after);
            after.validate_since(&before).is_ok()
        };
        assert!(is_valid_after(&|after| after.settings_mut().name = "Tower".into()));
        assert!(!is_valid_after(&|after| after.floors = Stack::new(FloorNumber(0), [floor.clone()])));
        assert!(!is_valid_after(&|after| after.materials.retain(|id, _| id != MaterialId(1))));
        assert!(!is_valid_after(
            &|after| after.elements.get_mut(id).unwrap().on = Placement::Span(FloorNumber(0), FloorNumber(5))
        ));
    }
}
