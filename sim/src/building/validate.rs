//! What must hold of any building before it is used: sizes within limits and no dangling reference.
//!
//! A design that is merely wrong, such as a car that cannot fit its shaft, is a matter for
//! [`checks`](crate::checks) and can always be saved.

use std::sync::Arc;

use super::car::{CabStyle, Car};
use super::component::Component;
use super::element::{Element, Placement};
use super::ids::Object;
use super::references::{Reference, References};
use super::size::{limits, validate_shape};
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
            let ends = self.require(Reference::Span(well.bottom, well.top));
            ends.and_then(|()| self.require_all(well)).map_err(blame(Object::Well(id)))?;
        }
        for (id, car) in self.cars.iter() {
            self.validate_car(car).map_err(blame(Object::Car(id)))?;
        }
        for (id, group) in self.groups.iter() {
            self.require_all(group).map_err(blame(Object::Group(id)))?;
        }
        // A part that has not changed needs no second look, unless something has been taken away.
        let trusts_old = self.has_all_parts_of(before);
        for (number, floor) in
            self.floors.iter().filter(|_| !(trusts_old && self.floors.is_clone_of(&before.floors)))
        {
            self.require_all(floor).map_err(blame(Object::Floor(number)))?;
        }
        let mut old = before.elements.shared().filter(|_| trusts_old).peekable();
        for (id, element) in self.elements.shared() {
            while old.next_if(|(old, _)| *old < id).is_some() {}
            if !old.peek().is_some_and(|(_, old)| Arc::ptr_eq(old, element)) {
                let valid = validate_shape(&element.shape).and_then(|()| self.require_all(&**element));
                valid.map_err(blame(Object::Element(id)))?;
            }
        }
        let whole = |message| Fault { object: None, message };
        let same_materials = trusts_old && self.materials.is_clone_of(&before.materials);
        for material in self.materials.values().filter(|_| !same_materials) {
            self.require_all(material)
                .map_err(|cause| whole(format!("the material {} {cause}", material.name)))?;
        }
        let same_components = trusts_old && self.components.is_clone_of(&before.components);
        for component in self.components.values().filter(|_| !same_components) {
            for (number, part) in (1..).zip(&component.parts) {
                self.validate_part(part).map_err(|cause| {
                    whole(format!("part {number} of the component {} {cause}", component.name))
                })?;
            }
        }
        for style in self.cab_styles.values() {
            self.validate_style(style)
                .map_err(|cause| whole(format!("the cab style {} {cause}", style.name)))?;
        }
        self.require_all(&self.settings.underlays).map_err(|cause| whole(format!("an underlay {cause}")))?;
        self.require_all(&*self.settings).map_err(|cause| whole(format!("a setting {cause}")))
    }

    fn has_all_parts_of(&self, before: &Self) -> bool {
        let has_decks_of =
            |(id, old): (_, &Car)| self.cars.get(id).is_some_and(|car| car.decks.len() >= old.decks.len());
        self.has(Reference::Floors(&before.floors.all()))
            && before.wells.ids().all(|id| self.wells.contains(id))
            && before.groups.ids().all(|id| self.groups.contains(id))
            && before.cars.iter().all(has_decks_of)
            && before.components.ids().all(|id| self.components.contains(id))
            && before.cab_styles.ids().all(|id| self.cab_styles.contains(id))
            && (self.materials.is_clone_of(&before.materials)
                || before.materials.ids().all(|id| self.materials.contains(id)))
    }

    fn validate_style(&self, style: &CabStyle) -> Result<(), String> {
        /// Each is built once for every deck of the style.
        const MOST_PARTS: usize = 200;
        if style.parts.len() > MOST_PARTS {
            return Err(format!("has {} parts; the limit is {MOST_PARTS}", style.parts.len()));
        }
        if let Some(part) = style.parts.iter().find(|part| !part.shape.can_be_in_a_style()) {
            return Err(format!(
                "has a part that a style cannot hold: this {}",
                part.shape.label().to_lowercase()
            ));
        }
        style.parts.iter().try_for_each(|part| validate_shape(&part.shape))?;
        self.require_all(style)
    }

    fn validate_car(&self, car: &Car) -> Result<(), String> {
        if !self.wells.contains(car.shaft) {
            return Err(format!("refers to shaft {}, which does not exist", car.shaft));
        }
        let most = limits::DECKS_OR_DOORS;
        if !(1..=most).contains(&car.decks.len()) || car.decks.iter().any(|deck| deck.doors.len() > most) {
            return Err(format!("must have 1 to {most} decks, each with at most {most} door sets"));
        }
        if car.decks.iter().any(|deck| deck.floors_up.unsigned_abs() as usize > limits::FLOORS) {
            return Err(format!("has decks more than {} floors apart", limits::FLOORS));
        }
        self.require_all(car)
    }

    fn validate_part(&self, part: &Element) -> Result<(), String> {
        if let Some(objection) = Component::objection_to(part) {
            return Err(format!("cannot be a part: it {objection}"));
        }
        let mut openings = part.shape.wall().into_iter().flat_map(|wall| &wall.openings);
        if part.on != Placement::Fixed || openings.any(|opening| opening.floors.is_some()) {
            return Err(
                "names floors, but a part is `Fixed` and stands wherever its component is placed".into()
            );
        }
        validate_shape(&part.shape).and_then(|()| self.require_all(part))
    }

    fn require_all(&self, part: &impl References) -> Result<(), String> {
        let mut dangling = None;
        part.visit(&mut |reference| {
            if dangling.is_none() && !self.has(reference) {
                dangling = Some(reference);
            }
        });
        dangling.map_or(Ok(()), |reference| self.require(reference))
    }

    fn require(&self, reference: Reference) -> Result<(), String> {
        let missing = match reference {
            _ if self.has(reference) => return Ok(()),
            Reference::File(_) | Reference::Text(_) => return Ok(()),
            Reference::Floors(floors) => {
                let mut ends = floors.first().into_iter().chain(floors.last());
                return ends.try_for_each(|floor| self.require(Reference::Floor(floor)));
            }
            Reference::Span(bottom, top) if top < bottom => {
                return Err(format!("has its top, floor {top}, below its bottom, floor {bottom}"));
            }
            Reference::Span(bottom, top) => {
                return self.require(Reference::Floor(bottom)).and(self.require(Reference::Floor(top)));
            }
            Reference::Floor(floor) => format!("floor {floor}"),
            Reference::Well(well) => format!("well {well}"),
            Reference::Group(group) => format!("group {group}"),
            Reference::Car(car) => format!("car {car}"),
            Reference::Deck(car, deck) => format!("deck {deck} of car {car}"),
            Reference::Material(material) => format!("material {material}"),
            Reference::Component(component) => format!("component {component}"),
            Reference::CabStyle(style) => format!("cab style {style}"),
        };
        Err(format!("refers to {missing}, which does not exist"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::building::{
        Element, Finish, Floor, FloorNumber, Material, MaterialId, Placement, Shape, Stack, Wall,
    };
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
