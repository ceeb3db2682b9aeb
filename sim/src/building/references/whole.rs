//! The walk over a whole building.

use std::collections::BTreeSet;

use super::{Reference, References, Relink};
use crate::building::{
    AssetPath, Building, CabStyleId, CarId, ComponentId, FloorNumber, FloorSet, GroupId, Id, Kept,
    MaterialId, Object, Table, WellId,
};

/// What an edit has given new numbers to, in the script that an export would write.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Renumbered {
    Floors,
    CarsOrWells,
}

impl Building {
    /// Reports every reference, with the object that holds it unless that is a material, a component or the settings.
    pub(crate) fn visit_references<'a>(&'a self, mut visit: impl FnMut(Option<Object>, Reference<'a>)) {
        let Self { settings, floors, wells, groups, cars, elements, materials, components, cab_styles } =
            self;
        let mut of = |object, part: &'a dyn References| part.visit(&mut |reference| visit(object, reference));
        of(None, &**settings);
        floors.iter().for_each(|(number, floor)| of(Some(Object::Floor(number)), floor));
        wells.iter().for_each(|(id, well)| of(Some(Object::Well(id)), well));
        groups.iter().for_each(|(id, group)| of(Some(Object::Group(id)), group));
        cars.iter().for_each(|(id, car)| of(Some(Object::Car(id)), car));
        elements.iter().for_each(|(id, element)| of(Some(Object::Element(id)), element));
        materials.values().for_each(|material| of(None, material));
        components.values().for_each(|component| of(None, component));
        cab_styles.values().for_each(|cab_style| of(None, cab_style));
    }

    /// Relinks the parts that hold a reference which `is_affected`, and removes those that cannot stay.
    /// The others stay shared. Says whether any part was removed.
    pub(crate) fn relink(&mut self, links: &dyn Relink, is_affected: &dyn Fn(Reference) -> bool) -> bool {
        let Self { settings, floors, wells, groups, cars, elements, materials, components, cab_styles } =
            self;
        if holds(&**settings, is_affected) {
            _ = std::sync::Arc::make_mut(settings).relink(links);
        }
        if floors.iter().any(|(_, floor)| holds(floor, is_affected)) {
            floors.update_all(|_, floor| _ = floor.relink(links));
        }
        relink_table(wells, links, is_affected)
            | relink_table(groups, links, is_affected)
            | relink_table(cars, links, is_affected)
            | relink_table(elements, links, is_affected)
            | relink_table(materials, links, is_affected)
            | relink_table(components, links, is_affected)
            | relink_table(cab_styles, links, is_affected)
    }

    /// Follows a deletion: removes whatever needed a part that is gone, and every mention of one.
    /// `before` still has those parts, and tells which cars they worked with.
    pub(crate) fn remove_dangling_references(&mut self, before: &Self) {
        loop {
            let now = self.clone();
            if !self.relink(&Existing { now: &now, before }, &|reference| !now.has(reference)) {
                return;
            }
        }
    }

    /// Whether what a reference names is in the building.
    pub(crate) fn has(&self, reference: Reference) -> bool {
        match reference {
            Reference::Floor(floor) => self.floors.contains(floor),
            Reference::Floors(floors) => {
                floors.first().into_iter().chain(floors.last()).all(|floor| self.floors.contains(floor))
            }
            Reference::Span(bottom, top) => {
                bottom <= top && self.floors.contains(bottom) && self.floors.contains(top)
            }
            Reference::Well(id) => self.wells.contains(id),
            Reference::Group(id) => self.groups.contains(id),
            Reference::Car(id) => self.cars.contains(id),
            Reference::Deck(id, deck) => self.cars.get(id).is_some_and(|car| deck < car.decks.len()),
            Reference::Material(id) => self.materials.contains(id),
            Reference::Component(id) => self.components.contains(id),
            Reference::CabStyle(id) => self.cab_styles.contains(id),
            Reference::File(_) | Reference::Text(_) => true,
        }
    }

    /// Notes the kept script lines that seem to name what has been renumbered, for the user to look at.
    pub(crate) fn mark_outdated_lines(&mut self, renumbered: Renumbered) {
        let nouns: &[&str] = match renumbered {
            Renumbered::Floors => &["floor", "level"],
            Renumbered::CarsOrWells => &["elevator", "shaft", "stair", "controller", "securefloors"],
        };
        let mut outdated = BTreeSet::new();
        self.visit_references(|_, reference| {
            if let Reference::Text(line) = reference
                && (line.numbers_any_of(nouns) || self.settings.outdated_lines.contains(&line.0))
            {
                outdated.insert(line.0.clone());
            }
        });
        if outdated != self.settings.outdated_lines {
            self.settings_mut().outdated_lines = outdated;
        }
    }

    /// Every kept script line, with the object that holds it unless that is a material, a component or the settings.
    pub fn kept_lines(&self) -> Vec<(Option<Object>, &Kept)> {
        let mut lines = Vec::new();
        self.visit_references(|object, reference| {
            if let Reference::Text(line) = reference {
                lines.push((object, line));
            }
        });
        lines
    }

    /// Every image, font, model, sound and building that it names, with its holder as for [`kept_lines`](Self::kept_lines).
    pub fn files(&self) -> Vec<(Option<Object>, &AssetPath)> {
        let mut files = Vec::new();
        self.visit_references(|object, reference| {
            if let Reference::File(file) = reference {
                files.push((object, file));
            }
        });
        files
    }

    /// Offers the path of each of the user's own files for change.
    pub fn change_own_files(&mut self, change: impl Fn(&mut String)) {
        struct OwnFiles<F>(F);

        impl<F: Fn(&mut String)> Relink for OwnFiles<F> {
            fn file(&self, file: &mut AssetPath) {
                if let AssetPath::File(path) = file {
                    self.0(path);
                }
            }
        }
        self.relink(&OwnFiles(change), &|reference| matches!(reference, Reference::File(AssetPath::File(_))));
    }
}

fn holds(part: &impl References, is_affected: &dyn Fn(Reference) -> bool) -> bool {
    let mut holds = false;
    part.visit(&mut |reference| holds = holds || is_affected(reference));
    holds
}

fn relink_table<K: Id, V: Clone + References>(
    table: &mut Table<K, V>,
    links: &dyn Relink,
    is_affected: &dyn Fn(Reference) -> bool,
) -> bool {
    let affected: Vec<_> =
        table.iter().filter(|(_, part)| holds(*part, is_affected)).map(|(id, _)| id).collect();
    let mut removed = false;
    for id in affected {
        if table.get_mut(id).is_some_and(|part| !part.relink(links)) {
            removed |= table.remove(id);
        }
    }
    removed
}

/// Keeps the references to what a building has, and no others.
struct Existing<'a> {
    now: &'a Building,
    before: &'a Building,
}

impl Relink for Existing<'_> {
    fn floor(&self, floor: FloorNumber) -> Option<FloorNumber> {
        self.now.floors.contains(floor).then_some(floor)
    }

    fn nearest_floor(&self, floor: FloorNumber) -> FloorNumber {
        self.now.floors.nearest(floor)
    }

    fn floors(&self, floors: &mut FloorSet) {
        if !self.now.has(Reference::Floors(floors)) {
            *floors = self.now.floors.all().intersection(floors);
        }
    }

    fn span(&self, bottom: FloorNumber, top: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
        Some((self.nearest_floor(bottom), self.nearest_floor(top)))
    }

    fn well(&self, well: WellId) -> Option<WellId> {
        self.now.wells.contains(well).then_some(well)
    }

    fn group(&self, group: GroupId) -> Option<GroupId> {
        self.now.groups.contains(group).then_some(group)
    }

    fn car(&self, car: CarId) -> Option<CarId> {
        self.now.cars.contains(car).then_some(car)
    }

    fn group_member(&self, car: CarId) -> Option<CarId> {
        let partner = || self.now.cars_of(self.before.cars.get(car)?.group?).next().map(|(id, _)| id);
        self.car(car).or_else(partner)
    }

    fn deck(&self, car: CarId, deck: usize) -> Option<CarId> {
        self.now.has(Reference::Deck(car, deck)).then_some(car)
    }

    fn cab_style(&self, style: CabStyleId) -> Option<CabStyleId> {
        self.now.cab_styles.contains(style).then_some(style)
    }

    fn component(&self, component: ComponentId) -> Option<ComponentId> {
        self.now.components.contains(component).then_some(component)
    }

    fn material(&self, material: MaterialId) -> Option<MaterialId> {
        self.now.materials.contains(material).then_some(material)
    }
}
