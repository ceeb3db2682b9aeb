//! The building as a whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Colour;
use super::car::{CabStyle, Car};
use super::component::Component;
use super::element::{Element, Owner, Shape};
use super::finish::Look;
use super::floor::Stack;
use super::frame::Frame;
use super::group::{Control, Group};
use super::ids::{CabStyleId, CarId, ComponentId, ElementId, GroupId, MaterialId, Object, WellId};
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
    /// Everything else drawn in it, as it is stored. [`all_elements`](Self::all_elements) is for reading.
    pub elements: Table<ElementId, Element>,
    /// Its own materials.
    pub materials: Table<MaterialId, Material>,
    /// What its copies of components are copies of.
    pub components: Table<ComponentId, Component>,
    /// The styles of its cars.
    pub cab_styles: Table<CabStyleId, CabStyle>,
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
            && self.components.is_clone_of(&other.components)
            && self.cab_styles.is_clone_of(&other.cab_styles)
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

    /// The cars that answer the same calls: each group that has any, and each car that is in none.
    /// They are in the order of their first cars.
    pub fn car_groups(&self) -> Vec<(Object, Vec<CarId>)> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (id, car) in self.cars.iter() {
            members.entry(car.group.map_or(Object::Car(id), Object::Group)).or_default().push(id);
        }
        let mut groups: Vec<_> = members.into_iter().collect();
        groups.sort_by_key(|(_, cars)| cars[0]);
        groups
    }

    /// How a car is given its calls.
    pub fn control_of(&self, car: &Car) -> Control {
        car.group.and_then(|group| self.groups.get(group)).map_or(Control::Collective, |group| group.control)
    }

    /// Whether it was read from a script, rather than drawn.
    pub fn is_imported(&self) -> bool {
        !self.settings.source_files.is_empty()
    }

    /// Whether an object is in the building.
    pub fn contains(&self, object: Object) -> bool {
        self.find_name(object).is_some()
    }

    /// What users call an object. It is empty if there is no such object.
    pub fn name_of(&self, object: Object) -> String {
        self.find_name(object).unwrap_or_default()
    }

    /// What users call a material. It is empty if there is no such material.
    pub fn look_name(&self, look: Look) -> &str {
        match look {
            Look::Stock(stock) => stock.label(),
            Look::Material(id) => self.materials.get(id).map_or("", |material| &material.name),
        }
    }

    /// A material's plain colour and its opacity, for where its image is not at hand.
    pub fn look_colour(&self, look: Look) -> (Colour, f64) {
        match look {
            Look::Stock(stock) => (stock.colour(), stock.opacity()),
            Look::Material(id) => {
                self.materials.get(id).map_or(((200, 200, 200), 1.0), |it| (it.colour, it.opacity))
            }
        }
    }

    /// How a material reflects and gives light.
    pub fn look_shine(&self, look: Look) -> super::Shine {
        match look {
            Look::Stock(stock) => stock.shine(),
            Look::Material(id) => self.materials.get(id).map(|it| it.shine).unwrap_or_default(),
        }
    }

    /// Whether faces in a material can be seen from behind too.
    pub fn is_two_sided(&self, look: Look) -> bool {
        matches!(look, Look::Material(id) if self.materials.get(id).is_some_and(|material| material.two_sided))
    }

    fn find_name(&self, object: Object) -> Option<String> {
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
                match self
                    .component_of(element)
                    .filter(|(_, it)| element.name.is_empty() && !it.name.is_empty())
                {
                    Some((_, component)) => format!("{} ({id})", component.name),
                    None => or_numbered(&element.name, element.shape.label(), id.0),
                }
            }
            Object::Opening(id, index) => {
                let Shape::Wall(wall) = &self.elements.get(id)?.shape else { return None };
                let kind = match wall.openings.get(index)?.filling {
                    Filling::Nothing => "Opening",
                    Filling::Door(_) => "Door",
                    Filling::Window => "Window",
                };
                format!("{kind} in {}", self.find_name(Object::Element(id))?)
            }
            Object::Well(id) => {
                self.wells.get(id).map(|well| or_numbered(&well.name, well.kind.label(), id.0))?
            }
            Object::Car(id) => or_numbered(&self.cars.get(id)?.name, "Car", id.0),
            Object::Group(id) => or_numbered(&self.groups.get(id)?.name, "Group", id.0),
        })
    }
}
