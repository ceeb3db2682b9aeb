//! The parts that are made from a well, a car or a panel: walls, stairs, cabs, doors and fixtures.
//!
//! They are ordinary elements, never saved. Storing them in the building, with the well no longer
//! `enclosed` or the part listed as `custom`, makes them editable and changes nothing else.

mod cab;
mod doorways;
mod enclosure;
mod fit_out;
mod fixtures;
mod panel;

use std::sync::Arc;

use glam::DVec2;

use super::car::{Car, CarPart};
use super::element::{Element, Owner, Placement, Shape};
use super::finish::Faces;
use super::fixture::Fixture;
use super::floor::Stack;
use super::ids::{CarId, ElementId, FloorNumber, Object, WellId};
use super::label_pictures::LabelPictures;
use super::level::Level;
use super::wall::Wall;
use super::whole::Building;
use crate::units::Metres;
pub(crate) use doorways::Doorways;
pub(crate) use panel::standard_name;

/// An element as it is built: stored or derived, with the doorways of landings cut in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// What picking it selects: the element itself, or the well, car or panel that it is derived from.
    pub object: Object,
    /// The element. Openings for landings come after its own.
    pub element: Arc<Element>,
}

impl Building {
    /// The walls, floor, lid and stairs that a well is given, without the doorways of landings.
    pub(crate) fn well_parts(&self, id: WellId) -> Vec<Element> {
        self.wells.get(id).map_or_else(Vec::new, |well| enclosure::parts(id, well, &self.floors))
    }

    /// The elements of one part of a car, whether or not it is listed as `custom`. Each button of a
    /// panel is an element of its own.
    pub fn car_parts(&self, id: CarId, part: CarPart) -> Vec<Element> {
        let pictures = LabelPictures::new(&self.materials);
        let apart = |mut element: Element| {
            let fixtures = panel::fixtures_on(self, &element, &pictures);
            if let Shape::Fixture(plate) = &mut element.shape {
                plate.panel = None;
            }
            std::iter::once(element).chain(fixtures)
        };
        self.car_elements(id, part).into_iter().flat_map(apart).collect()
    }

    /// One part of a car as it is stored when made editable: a panel is one element.
    pub(crate) fn car_elements(&self, id: CarId, part: CarPart) -> Vec<Element> {
        let Some(car) = self.cars.get(id) else { return Vec::new() };
        let decks = 0..car.decks.len();
        let style = self.style_of(car);
        let fit_out = |deck| {
            let panel = || {
                let plate = fixtures::panel(self, id, car, deck).into_iter().next()?;
                plate.fixture().map(|it| (super::frame::Side::facing(-it.facing.direction()), it.size.x))
            };
            style.map_or_else(Vec::new, |style| fit_out::cab(id, car, deck, style, panel()))
        };
        let mut elements: Vec<_> = match part {
            CarPart::Cab => {
                decks.flat_map(|deck| [cab::shell(id, car, deck), fit_out(deck)]).flatten().collect()
            }
            CarPart::Doors => decks
                .flat_map(|deck| [cab::leaves(id, car, deck), fixtures::door_frames(self, id, car, deck)])
                .flatten()
                .collect(),
            CarPart::Panel => decks.flat_map(|deck| fixtures::panel(self, id, car, deck)).collect(),
            CarPart::LandingFixtures => {
                decks.flat_map(|deck| fixtures::landings(self, id, car, deck)).collect()
            }
            CarPart::Gear => {
                self.wells.get(car.shaft).map_or_else(Vec::new, |shaft| cab::gear(id, car, shaft))
            }
        };
        for element in &mut elements {
            let Shape::Fixture(fixture) = &mut element.shape else { continue };
            fixture.design = style.map_or(fixture.design, |style| style.fixtures);
            let set_sound = |fixture: &mut Fixture| {
                fixture.sound = car.behaviour.button_sound.clone().filter(|_| fixture.role.is_pressed());
            };
            set_sound(fixture);
            fixture.panel.iter_mut().flat_map(|panel| panel.fixtures_mut()).for_each(set_sound);
        }
        elements
    }

    /// Everything that is built: the stored elements in order, then the derived ones, then the parts of
    /// components.
    pub fn parts(&self) -> Vec<Part> {
        let doorways = Doorways::of(self);
        let stored = self
            .elements
            .shared()
            .map(|(id, element)| Part { object: Object::Element(id), element: Arc::clone(element) });
        let with_doorways = |part: Part| Part { element: doorways.cut(&part.element), ..part };
        let placed = self.placed_parts().into_iter();
        let placed = placed
            .map(|part| Part { object: Object::Element(part.copy), element: Arc::new(part.in_place()) });
        stored.chain(self.derived_parts(&doorways)).map(with_doorways).chain(placed).collect()
    }

    /// The derived elements, without the doorways of landings.
    pub(crate) fn derived_parts(&self, doorways: &Doorways) -> impl Iterator<Item = Part> {
        self.well_and_car_parts(doorways).into_iter().chain(self.stored_panel_parts())
    }

    /// The first of the [derived elements](Self::derived_parts).
    pub(crate) fn well_and_car_parts(&self, doorways: &Doorways) -> Vec<Part> {
        let of = |object| move |element| Part { object, element: Arc::new(element) };
        let of_wells =
            self.wells.ids().flat_map(move |id| self.well_parts(id).into_iter().map(of(Object::Well(id))));
        let of_cars = self.cars.iter().flat_map(move |(id, car)| {
            let derived = CarPart::ALL.iter().filter(|part| !car.custom.contains(part));
            derived.flat_map(move |part| self.car_elements(id, *part)).map(of(Object::Car(id)))
        });
        let for_new_stops = doorways.without_leaves.iter().flat_map(move |(&(id, deck, door), floors)| {
            let leaves = self.cars.get(id).map(|car| cab::landing_leaves(id, car, deck, door, floors));
            leaves.into_iter().flatten().map(of(Object::Car(id)))
        });
        let pictures = LabelPictures::new(&self.materials);
        let mut parts = Vec::new();
        for part in of_wells.chain(of_cars).chain(for_new_stops) {
            let fixtures =
                panel::fixtures_on(self, &part.element, &pictures).into_iter().map(of(part.object));
            parts.push(part);
            parts.extend(fixtures);
        }
        parts
    }

    /// The rest of them. They depend on the cars, the groups and the floors' labels, and on no height or well.
    fn stored_panel_parts(&self) -> Vec<Part> {
        let pictures = LabelPictures::new(&self.materials);
        let of_panel = |(id, plate): (ElementId, &Arc<Element>)| {
            let fixtures = panel::fixtures_on(self, plate, &pictures).into_iter();
            fixtures.map(move |element| Part { object: Object::Element(id), element: Arc::new(element) })
        };
        self.stored_panels().flat_map(of_panel).collect()
    }

    fn stored_panels(&self) -> impl Iterator<Item = (ElementId, &Arc<Element>)> {
        self.elements.shared().filter(|(_, element)| element.panel().is_some())
    }

    /// Whether its cab styles, its stored panels and their pictures are untouched since it was cloned from the other.
    pub(crate) fn has_same_panels(&self, other: &Self) -> bool {
        let pointer = |(id, plate): (ElementId, &Arc<Element>)| (id, Arc::as_ptr(plate));
        self.materials.is_clone_of(&other.materials)
            && self.cab_styles.is_clone_of(&other.cab_styles)
            && (self.elements.is_clone_of(&other.elements)
                || self.stored_panels().map(pointer).eq(other.stored_panels().map(pointer)))
    }

    /// The heights of an element's bottom and top above a floor that it is on or passes.
    pub(crate) fn heights_above(&self, element: &Element, floor: FloorNumber) -> (Metres, Metres) {
        let (first, last) =
            if let Placement::Span(first, last) = element.on { (first, last) } else { (floor, floor) };
        let (bottom, top) = element.shape.levels();
        let above = |on, level| (self.floors.level(on, level) - self.floors.elevation(floor)).tidy();
        (above(first, bottom), top.map_or(above(first, bottom), |top| above(last, top)))
    }

    /// The height that an owner's `Fixed` elements are measured from when nothing is playing.
    pub fn resting_height(&self, owner: Owner) -> Metres {
        match (owner, owner.car().and_then(|id| self.cars.get(id))) {
            (Owner::Car(_, deck), Some(car)) => car.resting_height(deck, &self.floors),
            (Owner::Counterweight(_), Some(car)) => {
                car.counterweight_height(car.resting_height(0, &self.floors), &self.floors)
            }
            _ => Metres::ZERO,
        }
    }
}

impl Car {
    /// The height of its counterweight's foot when the floor of its lowest deck is at `height`.
    pub fn counterweight_height(&self, height: Metres, floors: &Stack) -> Metres {
        let positions = self.positions();
        match positions.first().zip(positions.last()) {
            Some((lowest, highest)) => floors.elevation(lowest) + floors.elevation(highest) - height,
            None => height,
        }
    }
}

fn owned(owner: Owner, name: &str, on: Placement, shape: Shape) -> Element {
    Element { owner, name: name.to_owned(), ..Element::new(on, shape) }
}

fn at(height: f64) -> Level {
    Level::Floor(Metres(height).tidy())
}

/// A wall whose ends are not mitred.
fn plain_wall(start: DVec2, end: DVec2, thickness: f64, faces: Faces) -> Wall {
    let (start, end) = (super::frame::tidy_point(start), super::frame::tidy_point(end));
    Wall { thickness: Metres(thickness), faces, joins: false, ..Wall::new(start, end) }
}

/// The wall outside one side of a void that is centred on the origin. Its left face looks in.
/// Front and rear walls cover the corners.
fn side_wall(size: DVec2, side: super::frame::Side, thickness: f64, faces: Faces) -> Wall {
    let corner = if side.along().x == 0.0 { 0.0 } else { thickness };
    let middle = side.outward() * (half_extent(size, side.outward()) + thickness / 2.0);
    let half = side.along() * (half_extent(size, side.along()) + corner);
    plain_wall(middle - half, middle + half, thickness, faces)
}

fn half_extent(size: DVec2, axis: DVec2) -> f64 {
    size.dot(axis).abs() / 2.0
}
