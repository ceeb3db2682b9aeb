//! The building as a whole.

use std::sync::Arc;

use super::car::{Car, Group};
use super::element::{Element, Owner, Shape};
use super::floor::Stack;
use super::frame::Frame;
use super::ids::{CarId, ElementId, FloorNumber, GroupId, MaterialId, Object, WellId};
use super::material::Material;
use super::settings::Settings;
use super::table::Table;
use super::wall::Filling;
use super::well::Well;

/// A building. Cloning one takes no time, whatever its size.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// Its name and the like. Change them through [`settings_mut`](Self::settings_mut).
    pub settings: Arc<Settings>,
    /// Its floors.
    pub floors: Stack,
    /// Its shafts and stairwells.
    pub wells: Table<WellId, Well>,
    /// Its groups of cars.
    pub groups: Table<GroupId, Group>,
    /// Its cars.
    pub cars: Table<CarId, Car>,
    /// Everything else drawn in it.
    pub elements: Table<ElementId, Element>,
    /// Its own materials.
    pub materials: Table<MaterialId, Material>,
}

impl Building {
    /// The settings, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.settings)
    }

    /// Whether one is an untouched clone of the other. Takes no time, unlike `==`.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.settings, &other.settings)
            && self.floors.is_clone_of(&other.floors)
            && self.wells.is_clone_of(&other.wells)
            && self.groups.is_clone_of(&other.groups)
            && self.cars.is_clone_of(&other.cars)
            && self.elements.is_clone_of(&other.elements)
            && self.materials.is_clone_of(&other.materials)
    }

    /// Where an owner stands in plan.
    pub fn frame(&self, owner: Owner) -> Frame {
        match owner {
            Owner::Building => Frame::default(),
            Owner::Well(id) => self.wells.get(id).map(Well::frame).unwrap_or_default(),
            Owner::Car(id, _) | Owner::Landing(id, _) | Owner::Counterweight(id) => self.car_frame(id),
        }
    }

    /// Where a car stands in plan.
    pub fn car_frame(&self, id: CarId) -> Frame {
        self.cars.get(id).map_or_else(Frame::default, |car| {
            let shaft = self.frame(Owner::Well(car.shaft));
            Frame { origin: shaft.to_world(car.offset), ..shaft }
        })
    }

    /// The cars that run in a shaft.
    pub fn cars_in(&self, shaft: WellId) -> impl Iterator<Item = (CarId, &Car)> + Clone {
        self.cars.iter().filter(move |(_, car)| car.shaft == shaft)
    }

    /// The cars of a group.
    pub fn cars_of(&self, group: GroupId) -> impl Iterator<Item = (CarId, &Car)> + Clone {
        self.cars.iter().filter(move |(_, car)| car.group == Some(group))
    }

    /// The people who belong on each floor, those of its rooms included, lowest floor first.
    pub fn populations(&self) -> Vec<(FloorNumber, u32)> {
        let mut people: Vec<_> =
            self.floors.iter().map(|(number, floor)| (number, floor.population)).collect();
        for element in self.elements.values() {
            if let Shape::Room(room) = &element.shape {
                for index in element.on.floors().iter().filter_map(|floor| self.floors.index(floor)) {
                    people[index].1 = people[index].1.saturating_add(room.population);
                }
            }
        }
        people
    }

    /// What users call an object, or `None` if it does not exist.
    pub fn name_of(&self, object: Object) -> Option<String> {
        let or_numbered = |name: &str, kind: &str, number: u32| match name {
            "" => format!("{kind} {number}"),
            name => name.to_owned(),
        };
        Some(match object {
            Object::Floor(floor) => {
                self.floors.get(floor).map(|_| format!("Floor {}", self.floors.label(floor)))?
            }
            Object::Element(id) => {
                let element = self.elements.get(id)?;
                or_numbered(&element.name, element.shape.label(), id.0)
            }
            Object::Opening(id, index) => {
                let Shape::Wall(wall) = &self.elements.get(id)?.shape else { return None };
                let kind = match wall.openings.get(index)?.filling {
                    Filling::Nothing => "Opening",
                    Filling::Door(_) => "Door",
                    Filling::Window => "Window",
                };
                format!("{kind} in {}", self.name_of(Object::Element(id))?)
            }
            Object::Well(id) => {
                self.wells.get(id).map(|well| or_numbered(&well.name, well.kind.label(), id.0))?
            }
            Object::Car(id) => or_numbered(&self.cars.get(id)?.name, "Car", id.0),
            Object::Group(id) => or_numbered(&self.groups.get(id)?.name, "Group", id.0),
        })
    }
}
