//! The difference between two states of a building, which is all that undo needs.

use std::mem;
use std::sync::Arc;

use super::car::{CabStyle, Car};
use super::component::Component;
use super::element::Element;
use super::floor::Stack;
use super::group::Group;
use super::ids::{CabStyleId, CarId, ComponentId, ElementId, GroupId, Id, MaterialId, WellId};
use super::material::Material;
use super::settings::Settings;
use super::table::Table;
use super::well::Well;
use super::whole::Building;

/// Holds whichever version of each changed part is not in the building.
///
/// ```
/// use hoistway_sim::building::{Building, Patch};
///
/// let mut building = Building::default();
/// let mut edited = building.clone();
/// edited.settings_mut().name = "Tower".into();
///
/// let mut patch = Patch::between(&building, &edited);
/// patch.swap(&mut building);
/// assert_eq!(building, edited);
/// patch.swap(&mut building);
/// assert_eq!(building, Building::default());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Patch {
    settings: Option<Arc<Settings>>,
    floors: Option<Stack>,
    wells: Entries<WellId, Well>,
    groups: Entries<GroupId, Group>,
    cars: Entries<CarId, Car>,
    elements: Entries<ElementId, Element>,
    materials: Entries<MaterialId, Material>,
    components: Entries<ComponentId, Component>,
    cab_styles: Entries<CabStyleId, CabStyle>,
}

/// What differs in one table.
#[derive(Clone, Debug)]
struct Entries<K, V> {
    /// `None` stands for an entry that is absent.
    changed: Vec<(K, Option<Arc<V>>)>,
    /// The highest id that the table has given out. It means nothing while no entry has changed.
    highest: u32,
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self { changed: Vec::new(), highest: 0 }
    }
}

impl<K, V> Entries<K, V> {
    fn is_empty(&self) -> bool {
        self.changed.is_empty()
    }
}

impl Patch {
    /// What turns `from` into `to`.
    pub fn between(from: &Building, to: &Building) -> Self {
        Self {
            settings: differs(&from.settings, &to.settings).then(|| Arc::clone(&to.settings)),
            floors: (!from.floors.is_clone_of(&to.floors) && from.floors != to.floors)
                .then(|| to.floors.clone()),
            wells: changes(&from.wells, &to.wells),
            groups: changes(&from.groups, &to.groups),
            cars: changes(&from.cars, &to.cars),
            elements: changes(&from.elements, &to.elements),
            materials: changes(&from.materials, &to.materials),
            components: changes(&from.components, &to.components),
            cab_styles: changes(&from.cab_styles, &to.cab_styles),
        }
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.settings.is_none()
            && self.floors.is_none()
            && self.wells.is_empty()
            && self.groups.is_empty()
            && self.cars.is_empty()
            && self.elements.is_empty()
            && self.materials.is_empty()
            && self.components.is_empty()
            && self.cab_styles.is_empty()
    }

    /// Exchanges its parts with the building's, so it serves as do, undo and redo.
    pub fn swap(&mut self, building: &mut Building) {
        if let Some(settings) = &mut self.settings {
            mem::swap(settings, &mut building.settings);
        }
        if let Some(floors) = &mut self.floors {
            mem::swap(floors, &mut building.floors);
        }
        swap_entries(&mut self.wells, &mut building.wells);
        swap_entries(&mut self.groups, &mut building.groups);
        swap_entries(&mut self.cars, &mut building.cars);
        swap_entries(&mut self.elements, &mut building.elements);
        swap_entries(&mut self.materials, &mut building.materials);
        swap_entries(&mut self.components, &mut building.components);
        swap_entries(&mut self.cab_styles, &mut building.cab_styles);
    }

    /// Joins the patch that was applied right after this one, so that one swap undoes both.
    pub fn absorb(&mut self, later: Self) {
        self.settings = self.settings.take().or(later.settings);
        self.floors = self.floors.take().or(later.floors);
        absorb_entries(&mut self.wells, later.wells);
        absorb_entries(&mut self.groups, later.groups);
        absorb_entries(&mut self.cars, later.cars);
        absorb_entries(&mut self.elements, later.elements);
        absorb_entries(&mut self.materials, later.materials);
        absorb_entries(&mut self.components, later.components);
        absorb_entries(&mut self.cab_styles, later.cab_styles);
    }
}

fn differs<V: PartialEq>(old: &Arc<V>, new: &Arc<V>) -> bool {
    !Arc::ptr_eq(old, new) && old != new
}

fn changes<K: Id, V: Clone + PartialEq>(from: &Table<K, V>, to: &Table<K, V>) -> Entries<K, V> {
    if from.is_clone_of(to) {
        return Entries::default();
    }
    let mut changed = Vec::new();
    let mut old = from.shared().peekable();
    for (id, new) in to.shared() {
        while let Some((removed, _)) = old.next_if(|(old_id, _)| *old_id < id) {
            changed.push((removed, None));
        }
        if old.next_if(|(old_id, _)| *old_id == id).is_none_or(|(_, old)| differs(old, new)) {
            changed.push((id, Some(Arc::clone(new))));
        }
    }
    changed.extend(old.map(|(removed, _)| (removed, None)));
    Entries { changed, highest: to.highest() }
}

fn swap_entries<K: Id, V: Clone>(entries: &mut Entries<K, V>, table: &mut Table<K, V>) {
    for (id, other) in &mut entries.changed {
        *other = table.swap(*id, other.take());
    }
    if !entries.is_empty() {
        entries.highest = table.swap_highest(entries.highest);
    }
}

fn absorb_entries<K: Id, V>(earlier: &mut Entries<K, V>, later: Entries<K, V>) {
    if earlier.is_empty() {
        earlier.highest = later.highest;
    }
    // The sort is stable, so the older version of an entry is the one that stays.
    earlier.changed.extend(later.changed);
    earlier.changed.sort_by_key(|(id, _)| *id);
    earlier.changed.dedup_by_key(|(id, _)| *id);
}
