//! Making components, and changing them.

use glam::DAffine2;

use super::elements::{Scope, require_unlocked, restrict, roots};
use super::names::free_component_name;
use super::{Refusal, gone};
use crate::building::{
    Building, Component, ComponentId, Element, ElementId, Object, PlacedComponent, Placement, Shape,
    tidy_point,
};

/// Turns elements into one copy of a new component, on the floors that they all stand on, and returns
/// that copy. Copies of other components among them bring their parts.
pub fn make(building: &mut Building, objects: &[Object], scope: Scope) -> Result<ElementId, Refusal> {
    let objects = roots(building, objects);
    require_unlocked(building, &objects)?;
    let chosen = objects.iter().map(|&object| chosen_element(building, object));
    let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
    let shared =
        chosen.iter().map(|(_, element)| element.on.floors()).reduce(|all, own| all.intersection(&own));
    let mut floors = shared.ok_or_else(|| Refusal::new("Select what the component is made of"))?;
    if let Some(own) = scope.floors() {
        floors = floors.intersection(&own);
    }
    if floors.is_empty() {
        return Err(Refusal::new("The parts of a component must stand on a floor in common"));
    }

    let mut parts = Vec::new();
    for (id, element) in chosen {
        let (mut taken, mut left) = (element.clone(), element);
        restrict(&mut taken, floors.clone());
        if taken.shape.wall().is_some_and(|wall| wall.openings.iter().any(|it| it.floors.is_some())) {
            let name = building.name_of(Object::Element(id));
            return Err(Refusal::new(format!("{name} has a door or window on only some of these floors")));
        }
        match taken.shape.component() {
            Some(_) => parts.extend(building.parts_of_copy(id, &taken).map(|part| part.in_place())),
            None => parts.push(taken),
        }
        match left.on.floors().difference(&floors) {
            others if others.is_empty() => _ = building.elements.remove(id),
            others => {
                restrict(&mut left, others);
                building.elements.insert(id, left);
            }
        }
    }

    let mut component = Component::new(free_component_name(building, name_for(&parts)), parts);
    let (low, high) = component.bounds();
    let origin = tidy_point(low.midpoint(high));
    component.parts.iter_mut().for_each(|part| into_part(part, DAffine2::from_translation(-origin)));
    let placed = PlacedComponent::new(building.components.add(component), origin);
    let id = building.elements.add(Element::new(Placement::Floors(floors), Shape::Component(placed)));
    building.remove_unplaced_components();
    Ok(id)
}

fn chosen_element(building: &Building, object: Object) -> Result<(ElementId, Element), Refusal> {
    let refusal = |why: &str| {
        Refusal::new(format!("{} cannot be part of a component: it {why}", building.name_of(object)))
    };
    let Object::Element(id) = object else {
        return Err(refusal(if matches!(object, Object::Opening(..)) {
            "goes with its wall"
        } else {
            "serves many floors"
        }));
    };
    let element = building.elements.get(id).ok_or_else(gone)?;
    match Component::objection_to(element).filter(|_| element.shape.component().is_none()) {
        Some(why) => Err(refusal(why)),
        None if !matches!(element.on, Placement::Floors(_)) => Err(refusal("does not repeat floor by floor")),
        None => Ok((id, element.clone())),
    }
}

/// Moves an element into a component's frame, and drops what ties it to one place in the building.
fn into_part(element: &mut Element, to_component: DAffine2) {
    *element = Element { on: Placement::Fixed, ..element.clone().without_sources() };
    element.shape.transform(to_component);
    if let Shape::Wall(wall) = &mut element.shape {
        wall.openings.iter_mut().for_each(|opening| opening.floors = None);
    }
    if let Some(slab) = element.shape.slab_mut() {
        slab.uncut_by.clear();
    }
}

/// The name of a room among the parts, if there is one.
fn name_for(parts: &[Element]) -> &str {
    let room = parts.iter().find(|part| matches!(part.shape, Shape::Room(_)) && !part.name.is_empty());
    room.map_or("Component", |room| &room.name)
}

/// Gives these copies a component of their own, so that they no longer follow the others.
pub fn make_unique(building: &mut Building, objects: &[Object], scope: Scope) -> Result<(), Refusal> {
    require_unlocked(building, objects)?;
    super::elements::split(building, objects, scope);
    let mut any = false;
    for (old, component) in building.components.clone().iter() {
        let (chosen, others): (Vec<_>, Vec<_>) =
            building.copies_of(old).map(|(id, _)| id).partition(|&id| objects.contains(&Object::Element(id)));
        if !(chosen.is_empty() || others.is_empty()) {
            let new = building
                .components
                .add(Component { name: free_component_name(building, &component.name), ..component.clone() });
            chosen.into_iter().for_each(|id| set_component(building, id, new));
            any = true;
        }
    }
    if any { Ok(()) } else { Err(Refusal::new("No other copy follows the same component")) }
}

fn set_component(building: &mut Building, copy: ElementId, component: ComponentId) {
    if let Some(Shape::Component(placed)) = building.elements.get_mut(copy).map(|element| &mut element.shape)
    {
        placed.component = component;
    }
}

/// Replaces copies of components with ordinary elements, and returns those.
pub fn explode(building: &mut Building, objects: &[Object], scope: Scope) -> Result<Vec<Object>, Refusal> {
    require_unlocked(building, objects)?;
    let is_copy = |(id, element): &(ElementId, &Element)| {
        element.shape.component().is_some() && objects.contains(&Object::Element(*id))
    };
    let copies: Vec<_> = building.elements.iter().filter(is_copy).map(|(id, _)| id).collect();
    super::elements::split(building, &copies.iter().copied().map(Object::Element).collect::<Vec<_>>(), scope);
    // As they are built, so that a party wall between two of them is not doubled.
    let parts: Vec<_> =
        building.placed_parts().into_iter().filter(|part| copies.contains(&part.copy)).collect();
    copies.into_iter().for_each(|id| _ = building.elements.remove(id));
    building.remove_unplaced_components();
    Ok(parts.iter().map(|part| Object::Element(building.elements.add(part.in_place()))).collect())
}

/// A component opened for editing at one of its copies.
///
/// In its [`building`](Self::building) that copy's parts are ordinary elements, so every edit works on
/// them. Whatever is drawn there joins the component, and the other copies follow.
///
/// ```
/// use hoistway_sim::building::*;
/// use hoistway_sim::edit::components::{self, OpenComponent};
/// use hoistway_sim::edit::elements::{self, Scope};
/// use hoistway_sim::glam::DVec2;
///
/// let mut building = hoistway_sim::template::blank();
/// let wall = Shape::Wall(Wall::new(DVec2::ZERO, DVec2::X));
/// let wall = building.elements.add(Element::new(Placement::Floors(building.floors.all()), wall));
/// let copy = components::make(&mut building, &[Object::Element(wall)], Scope::AllFloors)?;
/// elements::duplicate(&mut building, &[Object::Element(copy)], DVec2::Y, Scope::AllFloors)?;
///
/// let mut open = OpenComponent::new(&building, copy)?;
/// let part = Object::Element(open.parts()[0]);
/// open.change(&mut building, |it| elements::duplicate(it, &[part], DVec2::X, Scope::AllFloors))?;
/// assert_eq!(building.all_elements().count(), 4);
/// # Ok::<(), hoistway_sim::edit::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpenComponent {
    copy: ElementId,
    component: ComponentId,
    /// An empty component. The copy places this while it is open, and so still follows edits of floors.
    stand_in: ComponentId,
    /// In the order of the component's parts.
    parts: Vec<ElementId>,
    building: Building,
}

impl OpenComponent {
    /// Opens the component that this element places.
    pub fn new(stored: &Building, copy: ElementId) -> Result<Self, Refusal> {
        require_unlocked(stored, &[Object::Element(copy)])?;
        let element = stored.elements.get(copy).ok_or_else(gone)?;
        let (placed, component) =
            stored.component_of(element).ok_or_else(|| Refusal::new("That is not a component"))?;
        let mut building = stored.clone();
        let stand_in = building.components.add(Component::new(component.name.clone(), Vec::new()));
        set_component(&mut building, copy, stand_in);
        let parts =
            stored.parts_of_copy(copy, element).map(|part| building.elements.add(part.in_place())).collect();
        Ok(Self { copy, component: placed.component, stand_in, parts, building })
    }

    /// The building to show and to pick from. It is never the one to save.
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// The element that was opened.
    pub fn copy(&self) -> ElementId {
        self.copy
    }

    /// The component.
    pub fn component(&self) -> ComponentId {
        self.component
    }

    /// The elements of [`building`](Self::building) that are the component's parts.
    pub fn parts(&self) -> &[ElementId] {
        &self.parts
    }

    /// Makes an edit of [`building`](Self::building), and the same change to `stored`, the building
    /// that it was opened from. After a refusal both are as they were.
    pub fn change<T>(
        &mut self,
        stored: &mut Building,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut edited = self.building.clone();
        let made = change(&mut edited)?;
        let copy = edited.elements.get(self.copy).cloned();
        let Some((copy, motion)) =
            copy.and_then(|copy| copy.shape.component().map(|it| it.motion()).map(|it| (copy, it)))
        else {
            return Err(Refusal::new(
                "That would delete the component that is open. Finish editing it first",
            ));
        };
        let mut component = stored.components.get(self.component).ok_or_else(gone)?.clone();
        let mut parts: Vec<_> =
            self.parts.iter().copied().filter(|&id| edited.elements.contains(id)).collect();
        parts.extend(self.drawn_in(&edited));
        if parts.is_empty() {
            return Err(Refusal::new("A component needs at least one part"));
        }

        let old_parts = std::mem::take(&mut component.parts);
        for &id in &parts {
            let element = edited.elements.get(id).ok_or_else(gone)?;
            let is_same = |old: &Element| *element == Element { on: element.on.clone(), ..old.clone() };
            // Moving an untouched part there and back could change its last digits.
            let untouched = self
                .parts
                .iter()
                .position(|&old| old == id)
                .filter(|_| self.building.elements.get(id).is_some_and(is_same));
            let part = untouched.and_then(|index| old_parts.get(index).cloned()).unwrap_or_else(|| {
                let mut part = element.clone();
                into_part(&mut part, motion.inverse());
                part
            });
            if untouched.is_none() || element.on != copy.on {
                let mut shown = Element { on: copy.on.clone(), ..part.clone() };
                shown.shape.transform(motion);
                edited.elements.insert(id, shown);
            }
            component.parts.push(part);
        }
        if edited.components.get(self.component) != Some(&component) {
            edited.components.insert(self.component, component);
        }
        self.store(&edited, &parts, stored);
        (self.building, self.parts) = (edited, parts);
        Ok(made)
    }

    /// The new elements that join the component. None does if the edit reached beyond it, since they
    /// may then have been split off something else.
    fn drawn_in(&self, edited: &Building) -> Vec<ElementId> {
        let old = &self.building;
        let new = edited.elements.iter().filter(|(id, _)| !old.elements.contains(*id));
        let mut outside = old.elements.iter().filter(|(id, _)| !self.parts.contains(id));
        let joins = new.clone().all(|(_, element)| Component::objection_to(element).is_none())
            && edited.floors.is_clone_of(&old.floors)
            && outside.all(|(id, element)| edited.elements.get(id) == Some(element));
        new.filter(|_| joins).map(|(id, _)| id).collect()
    }

    /// Copies entry by entry, so that the ids of the open parts are never used up in what is saved.
    fn store(&self, edited: &Building, parts: &[ElementId], stored: &mut Building) {
        let (mut elements, mut components) = (stored.elements.clone(), stored.components.clone());
        elements.retain(|id, _| edited.elements.contains(id));
        for (id, element) in edited.elements.iter() {
            if !parts.contains(&id) && elements.get(id) != Some(element) {
                elements.insert(id, element.clone());
            }
        }
        components.retain(|id, _| edited.components.contains(id));
        for (id, component) in edited.components.iter() {
            if id != self.stand_in && components.get(id) != Some(component) {
                components.insert(id, component.clone());
            }
        }
        *stored = Building { elements, components, ..edited.clone() };
        set_component(stored, self.copy, self.component);
    }
}
