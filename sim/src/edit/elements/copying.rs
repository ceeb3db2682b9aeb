//! Copies, within a floor, between floors and between buildings.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine2, DVec2};

use super::cars::place_car;
use super::drawing::require_opening_fits;
use super::extent::{footprint, require_in_reach};
use super::scope::{Scope, floors_of, restrict, roots, wall_mut, wall_of};
use super::stairs::open_above;
use super::transform::move_shape;
use super::wells::require_no_new_overlap;
use crate::building::{
    Building, CabStyleId, Car, CarId, Component, ComponentId, Element, ElementId, FloorNumber, FloorSet,
    Group, GroupId, MaterialId, Object, Owner, Placement, Reference, References, Relink, Stack, WellId,
    tidy_point,
};
use crate::edit::names::{free_car_name, free_component_name, free_group_name};
use crate::edit::{Refusal, gone};

/// The most copies in one array.
const MOST_COPIES: usize = 500;
/// The most that one array may add, with all that the copies own, so that its preview stays quick.
const MOST_ADDED: usize = 20_000;

/// A building that holds only these objects and what they need, for [`paste`]. A car brings its
/// shaft; a door or window goes only with its wall.
pub fn copy(building: &Building, objects: &[Object], scope: Scope) -> Result<Building, Refusal> {
    let objects = roots(building, objects);
    let chosen = |object| objects.binary_search(&object).is_ok();
    let mut clip = Building { floors: building.floors.clone(), ..Building::default() };
    // Only the floors' heights are needed, and not the materials of their cameras and indicators.
    clip.floors.update_all(|_, floor| floor.behaviour = Default::default());
    let mut wells = BTreeSet::new();
    for (id, car) in building.cars.iter() {
        if chosen(Object::Car(id)) || chosen(Object::Well(car.shaft)) {
            wells.insert(car.shaft);
            if let Some((id, group)) = car.group.and_then(|id| Some((id, building.groups.get(id)?))) {
                clip.groups.insert(id, group.clone());
            }
            if let Some((id, style)) = car.style.zip(building.style_of(car)) {
                clip.cab_styles.insert(id, style.clone());
            }
            clip.cars.insert(id, car.clone());
        }
    }
    for (id, well) in building.wells.iter().filter(|&(id, _)| wells.contains(&id) || chosen(Object::Well(id)))
    {
        clip.wells.insert(id, well.clone());
    }
    for (id, element) in building.elements.iter() {
        let carried = match element.owner {
            Owner::Well(well) => clip.wells.contains(well),
            owner => owner.car().is_some_and(|car| clip.cars.contains(car)),
        };
        if carried || chosen(Object::Element(id)) {
            clip.elements
                .insert(id, if carried { element.clone() } else { detached(building, element, scope) });
        }
    }
    for (placed, component) in clip.elements.values().filter_map(|element| building.component_of(element)) {
        clip.components.insert(placed.component, component.clone());
    }
    copy_materials(building, &mut clip);
    clip.remove_dangling_references(building);
    if clip.elements.is_empty() && clip.wells.is_empty() {
        return Err(Refusal::new(
            "There is nothing here to copy. Doors and windows are copied with their wall",
        ));
    }
    Ok(clip)
}

/// Gives a clip the materials that it refers to, and those that they are made from.
fn copy_materials(building: &Building, clip: &mut Building) {
    let material_in = |reference| if let Reference::Material(id) = reference { Some(id) } else { None };
    let mut wanted = BTreeSet::new();
    let held = clip.clone();
    held.visit_references(|_, reference| wanted.extend(material_in(reference)));
    while let Some(id) = wanted.pop_first() {
        if let Some(material) = building.materials.get(id).filter(|_| !clip.materials.contains(id)) {
            material.visit(&mut |reference| wanted.extend(material_in(reference)));
            clip.materials.insert(id, material.clone());
        }
    }
}

/// An element as it would be if the building owned it.
fn detached(building: &Building, element: &Element, scope: Scope) -> Element {
    let mut element = within(element, scope);
    move_shape(&mut element.shape, building.frame(element.owner).motion());
    element.owner = Owner::Building;
    element
}

fn within(element: &Element, scope: Scope) -> Element {
    let mut element = element.clone();
    if let Placement::Floors(floors) = &element.on
        && let Some(part) = scope.part_of(floors)
    {
        restrict(&mut element, part);
    }
    element
}

/// Adds what [`copy`] took, moved by an offset, and returns the new objects. Elements that repeat
/// go on the floors given, or else on their own. Wells keep their floors, as far as those exist.
pub fn paste(
    building: &mut Building,
    clip: &Building,
    offset: DVec2,
    on: Option<&FloorSet>,
) -> Result<Vec<Object>, Refusal> {
    paste_as(Pasted::Copy, building, clip, offset, on)
}

/// Adds what was taken out of this building, with the names and IFC ids that it had.
pub(in crate::edit) fn put_back(building: &mut Building, clip: &Building) -> Result<(), Refusal> {
    paste_as(Pasted::Original, building, clip, DVec2::ZERO, None).map(drop)
}

#[derive(Clone, Copy, PartialEq)]
enum Pasted {
    Copy,
    Original,
}

fn paste_as(
    pasted: Pasted,
    building: &mut Building,
    clip: &Building,
    offset: DVec2,
    on: Option<&FloorSet>,
) -> Result<Vec<Object>, Refusal> {
    let is_copy = pasted == Pasted::Copy;
    if building.floors.is_empty() {
        return Err(Refusal::new("There is no floor to put it on. Add one first"));
    }
    let mut ids = NewIds { floors: building.floors.clone(), ..NewIds::default() };
    paste_materials(building, clip, &mut ids);
    paste_components(building, clip, &mut ids);
    paste_cab_styles(building, clip, &mut ids);
    for (id, group) in clip.groups.iter() {
        let name = if is_copy { free_group_name(building) } else { group.name.clone() };
        let copy = Group { name, ..group.clone() };
        let same = building.groups.get(id) == Some(group);
        ids.groups.insert(id, if same { id } else { building.groups.add(copy) });
    }
    let mut added = Vec::new();
    for (id, well) in clip.wells.iter() {
        let mut well = well.clone();
        (well.bottom, well.top) = (ids.nearest_floor(well.bottom), ids.nearest_floor(well.top));
        (well.centre, well.source) = (tidy_point(well.centre + offset), None);
        well.source_id.take_if(|_| is_copy);
        _ = well.relink(&ids);
        let new = building.wells.add(well);
        ids.wells.insert(id, new);
        added.push(Object::Well(new));
    }
    for (id, car) in clip.cars.iter() {
        let mut car = Car { source: None, ..car.clone() };
        if is_copy {
            (car.name, car.source_id) = (free_car_name(building), None);
        }
        ids.cars.insert(id, building.cars.add(car));
    }
    // Cars can refer to one another, so all have their ids before any is relinked.
    for &id in ids.cars.values() {
        if !building.cars.get_mut(id).is_some_and(|car| car.relink(&ids)) {
            return Err(gone());
        }
    }
    for element in clip.elements.values() {
        let mut element = if is_copy {
            element.clone().without_sources()
        } else {
            Element { source: None, ..element.clone() }
        };
        let is_free = element.owner == Owner::Building;
        if is_free {
            move_shape(&mut element.shape, DAffine2::from_translation(offset));
        }
        if let Some(on) = on.filter(|_| is_free) {
            put_on(&mut element, on);
        }
        if element.relink(&ids) {
            let id = building.elements.add(element);
            added.extend(is_free.then_some(Object::Element(id)));
        }
    }
    added.iter().try_for_each(|&object| require_in_reach(&footprint(building, object)))?;
    require_no_new_overlap(building, &added, &[])?;
    for &object in &added {
        if let Object::Element(id) = object {
            open_above(building, id);
        }
    }
    Ok(added)
}

/// A building that holds only this cab style, and the materials that it needs.
pub fn copy_cab_style(building: &Building, id: CabStyleId) -> Result<Building, Refusal> {
    let mut clip = Building::default();
    clip.cab_styles.add(building.cab_styles.get(id).ok_or_else(gone)?.clone());
    copy_materials(building, &mut clip);
    let root = building.settings.legacy_root.clone().filter(|_| !clip.materials.is_empty());
    clip.settings_mut().legacy_root = root;
    Ok(clip)
}

/// Adds what [`copy_cab_style`] took, unless the building has the same already, and returns the style.
pub fn paste_cab_style(building: &mut Building, clip: &Building) -> Result<CabStyleId, Refusal> {
    let mut ids = NewIds { floors: building.floors.clone(), ..NewIds::default() };
    paste_materials(building, clip, &mut ids);
    paste_cab_styles(building, clip, &mut ids);
    if building.settings.legacy_root.is_none() && clip.settings.legacy_root.is_some() {
        building.settings_mut().legacy_root.clone_from(&clip.settings.legacy_root);
    }
    ids.cab_styles.into_values().next().ok_or_else(|| Refusal::new("There is no cab style in that"))
}

fn paste_cab_styles(building: &mut Building, clip: &Building, ids: &mut NewIds) {
    for (id, style) in clip.cab_styles.iter() {
        let mut style = style.clone();
        _ = style.relink(ids);
        let same = building.cab_styles.iter().find(|(_, own)| **own == style).map(|(id, _)| id);
        ids.cab_styles.insert(id, same.unwrap_or_else(|| building.cab_styles.add(style)));
    }
}

/// Gives each of a clip's materials its id in the building, adding those that it lacks.
fn paste_materials(building: &mut Building, clip: &Building, ids: &mut NewIds) {
    let mut added = Vec::new();
    for (id, material) in clip.materials.iter() {
        let overlays_alike =
            material.overlays().all(|other| building.materials.get(other) == clip.materials.get(other));
        let same =
            building.materials.iter().find(|(_, own)| overlays_alike && *own == material).map(|(id, _)| id);
        ids.materials
            .insert(id, same.unwrap_or_else(|| *added.push_mut(building.materials.add(material.clone()))));
    }
    for id in added {
        building.materials.get_mut(id).into_iter().for_each(|material| _ = material.relink(ids));
    }
}

/// A pasted copy follows the building's component if that is the same, and otherwise brings its own.
fn paste_components(building: &mut Building, clip: &Building, ids: &mut NewIds) {
    for (id, component) in clip.components.iter() {
        let mut component = component.clone();
        _ = component.relink(ids);
        let same = building.components.iter().find(|(_, own)| **own == component).map(|(id, _)| id);
        let name = free_component_name(building, &component.name);
        ids.components
            .insert(id, same.unwrap_or_else(|| building.components.add(Component { name, ..component })));
    }
}

fn put_on(element: &mut Element, on: &FloorSet) {
    let Placement::Floors(old) = &element.on else { return };
    // Of openings that differ from floor to floor, those of a floor in common are the ones meant.
    if let Some(floor) = old.intersection(on).first().or(old.first()).filter(|_| old != on) {
        restrict(element, FloorSet::single(floor));
        element.on = Placement::Floors(on.clone());
    }
}

/// Makes one copy of these objects, moved by an offset, and returns the copies.
pub fn duplicate(
    building: &mut Building,
    objects: &[Object],
    offset: DVec2,
    scope: Scope,
) -> Result<Vec<Object>, Refusal> {
    array(building, objects, offset, 1, scope)
}

/// Makes copies of these objects, each a step beyond the last, and returns them. A door stays in its
/// wall, a part with its owner, and a car in its shaft if there is room.
pub fn array(
    building: &mut Building,
    objects: &[Object],
    step: DVec2,
    copies: usize,
    scope: Scope,
) -> Result<Vec<Object>, Refusal> {
    if copies > MOST_COPIES {
        return Err(Refusal::new(format!("An array holds at most {MOST_COPIES} copies")));
    }
    let (original, objects) = (building.clone(), roots(building, objects));
    let mut added = Vec::new();
    for offset in (1..=copies).map(|count| step * count as f64) {
        let mut with_shafts = Vec::new();
        for &object in &objects {
            match object {
                Object::Element(id) => added.push(copy_element(building, id, offset, scope)?),
                Object::Opening(id, index) => added.push(copy_opening(building, id, index, offset, scope)?),
                Object::Car(id) => match with_car_beside(building, id, offset) {
                    Some((changed, car)) => {
                        *building = changed;
                        added.push(Object::Car(car));
                    }
                    None => with_shafts.push(object),
                },
                Object::Well(_) => with_shafts.push(object),
                Object::Floor(_) | Object::Group(_) => {}
            }
        }
        if !with_shafts.is_empty() {
            added.extend(paste(building, &copy(&original, &with_shafts, scope)?, offset, None)?);
        }
        if copies > 1
            && building.elements.len().saturating_sub(original.elements.len()).max(added.len()) > MOST_ADDED
        {
            return Err(Refusal::new(format!("An array adds at most {MOST_ADDED} objects")));
        }
    }
    building.validate().map_err(|fault| Refusal::new(format!("That is too much: {fault}")))?;
    Ok(added)
}

fn copy_element(
    building: &mut Building,
    id: ElementId,
    offset: DVec2,
    scope: Scope,
) -> Result<Object, Refusal> {
    let mut element = within(building.elements.get(id).ok_or_else(gone)?, scope);
    let frame = building.frame(element.owner);
    move_shape(&mut element.shape, DAffine2::from_translation(frame.to_local(frame.origin + offset)));
    require_in_reach(&element.shape.footprint())?;
    let new = building.elements.add(element.without_sources());
    open_above(building, new);
    Ok(Object::Element(new))
}

fn copy_opening(
    building: &mut Building,
    id: ElementId,
    index: usize,
    offset: DVec2,
    scope: Scope,
) -> Result<Object, Refusal> {
    let (element, wall) = wall_of(building, id).ok_or_else(gone)?;
    let mut opening = wall.openings.get(index).ok_or_else(gone)?.clone();
    opening.model_source = None;
    let frame = building.frame(element.owner);
    opening.at = wall
        .centre_line()
        .locate(frame.to_local(frame.to_world(wall.point_at(opening.at)) + offset))
        .0
        .tidy();
    opening.floors = scope.part_of(&floors_of(building, Object::Opening(id, index))).or(opening.floors);
    let new = wall.openings.len();
    wall_mut(building, id).ok_or_else(gone)?.openings.push(opening);
    require_opening_fits(building, id, new)?;
    Ok(Object::Opening(id, new))
}

/// The building with a copy of a car in a shaft that already exists, if there is room there.
fn with_car_beside(building: &Building, id: CarId, offset: DVec2) -> Option<(Building, CarId)> {
    let mut changed = building.clone();
    let new = changed.cars.add(Car {
        name: free_car_name(building),
        source: None,
        source_id: None,
        ..building.cars.get(id)?.clone()
    });
    place_car(&mut changed, new, building.car_frame(id).origin + offset, &[]).ok()?;
    let copied = CopiedCar { original: id, copy: new };
    _ = changed.cars.get_mut(new)?.relink(&copied);
    for part in building.elements.values().filter(|element| element.owner.car() == Some(id)) {
        let mut part = part.clone().without_sources();
        _ = part.relink(&copied);
        changed.elements.add(part);
    }
    Some((changed, new))
}

/// Points what a car's copy says about the original at the copy.
struct CopiedCar {
    original: CarId,
    copy: CarId,
}

impl Relink for CopiedCar {
    fn car(&self, car: CarId) -> Option<CarId> {
        Some(if car == self.original { self.copy } else { car })
    }
}

/// The id that each copied part has in the building that it is pasted into, and that building's floors.
#[derive(Default)]
struct NewIds {
    floors: Stack,
    materials: BTreeMap<MaterialId, MaterialId>,
    groups: BTreeMap<GroupId, GroupId>,
    wells: BTreeMap<WellId, WellId>,
    cars: BTreeMap<CarId, CarId>,
    components: BTreeMap<ComponentId, ComponentId>,
    cab_styles: BTreeMap<CabStyleId, CabStyleId>,
}

impl Relink for NewIds {
    fn cab_style(&self, style: CabStyleId) -> Option<CabStyleId> {
        self.cab_styles.get(&style).copied()
    }

    fn component(&self, component: ComponentId) -> Option<ComponentId> {
        self.components.get(&component).copied()
    }

    fn floor(&self, floor: FloorNumber) -> Option<FloorNumber> {
        self.floors.contains(floor).then_some(floor)
    }

    fn nearest_floor(&self, floor: FloorNumber) -> FloorNumber {
        self.floors.nearest(floor)
    }

    fn floors(&self, floors: &mut FloorSet) {
        *floors = self.floors.all().intersection(floors);
    }

    fn span(&self, bottom: FloorNumber, top: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
        Some((self.nearest_floor(bottom), self.nearest_floor(top)))
    }

    fn well(&self, well: WellId) -> Option<WellId> {
        self.wells.get(&well).copied()
    }

    fn group(&self, group: GroupId) -> Option<GroupId> {
        self.groups.get(&group).copied()
    }

    fn car(&self, car: CarId) -> Option<CarId> {
        self.cars.get(&car).copied()
    }

    fn material(&self, material: MaterialId) -> Option<MaterialId> {
        self.materials.get(&material).copied()
    }
}
