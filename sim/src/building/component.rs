//! Components: elements that are stored once and placed many times.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::element::{Element, Owner, Shape};
use super::frame::{Frame, rectangle};
use super::ids::{ComponentId, ElementId};
use super::party_walls;
use super::transform::FLIP_X;
use super::whole::Building;
use crate::polygon;
use crate::units::Degrees;

record! {
    /// Something that repeats, such as a guest room with its bathroom.
    pub struct Component {
        required {
            /// What users call it.
            name: String,
            /// Its elements, measured from its own origin. Each is `Fixed`, and takes its floors from
            /// wherever the component is placed.
            parts: Vec<Element>,
        }
        optional {}
    }
}

record! {
    /// One copy of a component, which follows every change to it.
    pub struct PlacedComponent {
        required {
            /// Which.
            component: ComponentId,
            /// Where its origin stands.
            at: DVec2,
        }
        optional {
            /// Its turn about that origin.
            rotation: Degrees = Degrees::ZERO,
            /// Whether its left and right are swapped before it is turned.
            mirrored: bool = false,
        }
    }
}

impl Component {
    /// Why an element cannot be a part, as words to follow its name.
    pub(crate) fn objection_to(element: &Element) -> Option<&'static str> {
        match &element.shape {
            _ if element.owner != Owner::Building => Some("belongs to a shaft, a stairwell or a car"),
            Shape::Stair(_) | Shape::Escalator(_) | Shape::Walkway(_) | Shape::Ramp(_) => {
                Some("leads to another place, which differs for each copy")
            }
            Shape::Fixture(_) | Shape::Leaf(_) => Some("works with an elevator"),
            Shape::Reference(_) | Shape::Component(_) => Some("is itself a copy of something"),
            Shape::Slab(_)
            | Shape::Wall(_)
            | Shape::Column(_)
            | Shape::Room(_)
            | Shape::Prop(_)
            | Shape::Furniture(_)
            | Shape::Faces(_)
            | Shape::Roof(_)
            | Shape::Railing(_) => None,
        }
    }

    /// The lowest and highest coordinates of its parts. Walls count by their centre lines, so that
    /// copies whose boxes touch share a party wall.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let corners = |part: &Element| match part.shape.wall() {
            Some(wall) => wall.centre_line().points().collect(),
            None => part.shape.footprint(),
        };
        // A prop's true size is in its file, and furniture stands inside the walls.
        let is_fabric = |part: &Element| !matches!(part.shape, Shape::Prop(_) | Shape::Furniture(_));
        let has_fabric = self.parts.iter().any(is_fabric);
        let measured = self.parts.iter().filter(|part| is_fabric(part) || !has_fabric);
        polygon::bounds(measured.flat_map(corners)).unwrap_or_default()
    }
}

impl PlacedComponent {
    /// Where it stands. Mirroring comes before this.
    pub fn frame(&self) -> Frame {
        Frame { origin: self.at, rotation: self.rotation }
    }

    /// Takes the component's coordinates to the building's.
    pub(crate) fn motion(&self) -> DAffine2 {
        if self.mirrored { self.frame().motion() * FLIP_X } else { self.frame().motion() }
    }
}

/// One part of one copy of a component. It stays in the copy's frame, so that copies can share a mesh.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedPart {
    /// The element that places the component.
    pub copy: ElementId,
    /// The component, and the part's index in it.
    pub source: (ComponentId, usize),
    pub frame: Frame,
    /// Mirrored if the copy is, and on the copy's floors.
    pub element: Arc<Element>,
}

impl PlacedPart {
    /// The element in the building's coordinates.
    pub fn in_place(&self) -> Element {
        let mut element = Element::clone(&self.element);
        element.shape.transform(self.frame.motion());
        element
    }
}

impl Building {
    /// Every element that is drawn in the building, for reading: the stored ones, and in place of each
    /// copy of a component its parts, under the copy's id. Curved outlines come as plain polygons.
    ///
    /// Loop over [`elements`](Self::elements) itself only to edit, save or list what is stored.
    pub fn all_elements(&self) -> impl Iterator<Item = (ElementId, Cow<'_, Element>)> {
        let stored = self.elements.iter().filter(|(_, element)| element.shape.component().is_none());
        let placed = self.placed_parts().into_iter().map(|part| (part.copy, Cow::Owned(part.in_place())));
        stored.map(|(id, element)| (id, Cow::Borrowed(element))).chain(placed).map(|(id, mut element)| {
            if element.shape.has_curved_sides() {
                element.to_mut().shape.flatten();
            }
            (id, element)
        })
    }

    /// The elements that place a component.
    pub fn copies_of(&self, component: ComponentId) -> impl Iterator<Item = (ElementId, &Element)> + Clone {
        let places_it =
            move |element: &Element| element.shape.component().is_some_and(|it| it.component == component);
        self.elements.iter().filter(move |(_, element)| places_it(element))
    }

    /// The shape of every element and of every part of a copy, with the element that gives its floors.
    /// Cheaper than [`all_elements`](Self::all_elements), for counting.
    pub(crate) fn all_shapes(&self) -> impl Iterator<Item = (&Element, &Shape)> + Clone {
        self.elements.values().flat_map(|element| {
            let parts = self.component_of(element).into_iter().flat_map(|(_, component)| &component.parts);
            std::iter::once(element).chain(parts).map(move |part| (element, &part.shape))
        })
    }

    /// The box round a copy of a component, in the building's coordinates.
    pub(crate) fn component_footprint(&self, element: &Element) -> Option<Vec<DVec2>> {
        let (placed, component) = self.component_of(element)?;
        let (low, high) = component.bounds();
        Some(
            rectangle(low, high).into_iter().map(|corner| placed.motion().transform_point2(corner)).collect(),
        )
    }

    /// How an element places a component, and the component, if it does.
    pub fn component_of<'a>(&'a self, element: &'a Element) -> Option<(&'a PlacedComponent, &'a Component)> {
        let placed = element.shape.component()?;
        Some((placed, self.components.get(placed.component)?))
    }

    /// The parts of every copy, with each party wall once.
    pub(crate) fn placed_parts(&self) -> Vec<PlacedPart> {
        if self.components.is_empty() {
            return Vec::new();
        }
        party_walls::share(self, self.elements.iter().flat_map(|(id, copy)| self.parts_of_copy(id, copy)))
    }

    /// The parts of one copy, whatever stands next to it.
    pub(crate) fn parts_of_copy<'a>(
        &'a self,
        id: ElementId,
        copy: &'a Element,
    ) -> impl Iterator<Item = PlacedPart> {
        self.component_of(copy).into_iter().flat_map(move |(placed, component)| {
            component.parts.iter().enumerate().map(move |(index, part)| {
                let (hidden, locked) = (part.hidden || copy.hidden, part.locked || copy.locked);
                let mut element = Element { on: copy.on.clone(), hidden, locked, ..part.clone() };
                if placed.mirrored {
                    element.shape.transform(FLIP_X);
                }
                let (source, frame) = ((placed.component, index), placed.frame());
                PlacedPart { copy: id, source, frame, element: Arc::new(element) }
            })
        })
    }

    /// Removes the components of which no copy is left.
    pub(crate) fn remove_unplaced_components(&mut self) {
        let unplaced: Vec<_> =
            self.components.ids().filter(|&id| self.copies_of(id).next().is_none()).collect();
        unplaced.into_iter().for_each(|id| _ = self.components.remove(id));
    }
}
