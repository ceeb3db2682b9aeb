//! The building that a script should make, in the script's own numbers.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::{
    Building, Car, CarPart, FloorNumber, Object, Owner, Placement, Role, Shape, Well, WellKind,
};

use super::draft::Draft;
use super::inventory::{Inventory, Thing};
use super::naming::Names;
use super::numbers::Renumbering;
use crate::export::script::fragments;

pub(super) struct Goal<'a> {
    pub building: &'a Building,
    /// The building that the script stands for now, with the same ids.
    pub before: &'a Building,
    pub names: Names,
    pub inventory: Inventory,
    pub floors: Renumbering,
    pub elevators: Renumbering,
    /// The wells and cars that the full export's writer describes, as the script has no lines for them.
    pub added: BTreeSet<Object>,
    /// The floors that have become or ceased to be a car's last stop, by their identities.
    pub new_ends: BTreeSet<i32>,
}

/// A script's wells and cars have no derived parts.
fn is_scripted_well(well: &Well) -> bool {
    !well.enclosed && well.stair_entry.is_none() && well.rotation.0 == 0.0 && well.round.is_empty()
}

fn is_scripted_car(car: &Car, before: &Car) -> bool {
    CarPart::ALL.iter().all(|part| car.custom.contains(part) || !before.custom.contains(part))
        && car.decks.len() == before.decks.len()
}

/// The identities of the floors where each deck's travel ends.
fn ends(building: &Building, car: &Car) -> BTreeSet<i32> {
    let ends = car.decks.iter().map(|deck| deck.serves()).flat_map(|stops| [stops.first(), stops.last()]);
    ends.flatten().map(|floor| building.floors.identity(floor)).collect()
}

/// A script's car stops where it starts, so if that is no longer a stop, the nearest one takes its place.
pub(super) fn start_of(car: &Car) -> Option<FloorNumber> {
    let start = car.resting_floor();
    car.decks.first()?.serves().iter().min_by_key(|stop| stop.0.abs_diff(start.0))
}

impl<'a> Goal<'a> {
    /// `known` names the parts of `before`, and `exported` are those that an earlier update added.
    pub fn new(
        building: &'a Building,
        before: &'a Building,
        known: &Names,
        exported: &BTreeSet<Object>,
        draft: &Draft,
        mut new_ends: BTreeSet<i32>,
    ) -> Self {
        let mut wells = known.wells.clone();
        wells.retain(|id, _| {
            building.wells.get(*id).is_some_and(is_scripted_well) && !exported.contains(&Object::Well(*id))
        });
        let mut elevators = known.elevators.clone();
        elevators.retain(|id, _| {
            let both = building.cars.get(*id).zip(before.cars.get(*id));
            both.is_some_and(|(car, old)| is_scripted_car(car, old) && wells.contains_key(&car.shaft))
                && !exported.contains(&Object::Car(*id))
        });
        let gone: BTreeSet<_> = known
            .elevators
            .iter()
            .filter(|(id, _)| !elevators.contains_key(id))
            .map(|(_, number)| *number)
            .collect();
        let count = draft.trace.panels.keys().map(|deck| deck.elevator as i32 + 1).max().unwrap_or_default();
        let mut renumbering = Renumbering::new(
            1..=count,
            1,
            (1..=count).filter(|it| !gone.contains(it)).map(|it| (Some(it), true)),
        );
        elevators.values_mut().for_each(|number| *number = renumbering.low(*number));
        for (id, number) in known.elevators.iter().filter(|(_, number)| gone.contains(number)) {
            let partners = before
                .cars
                .get(*id)
                .and_then(|car| car.group)
                .into_iter()
                .flat_map(|group| building.cars_of(group));
            renumbering.heirs.extend(
                partners
                    .filter_map(|(partner, _)| elevators.get(&partner))
                    .next()
                    .map(|heir| (*number, *heir)),
            );
        }

        let mut added = BTreeSet::new();
        for kind in WellKind::ALL.iter().copied() {
            let own = known
                .wells
                .iter()
                .filter(|(id, (it, _))| *it == kind && !exported.contains(&Object::Well(**id)));
            let last = own.map(|(_, (_, number))| *number).max().unwrap_or_default();
            let new: Vec<_> = building
                .wells
                .iter()
                .filter(|(id, well)| well.kind == kind && !wells.contains_key(id))
                .map(|(id, _)| id)
                .collect();
            added.extend(new.iter().copied().map(Object::Well));
            wells.extend(new.into_iter().zip(last + 1..).map(|(id, number)| (id, (kind, number))));
        }
        let new: Vec<_> = building.cars.iter().filter(|(id, _)| !elevators.contains_key(id)).collect();
        for ((id, car), number) in new.into_iter().zip(count - gone.len() as i32 + 1..) {
            let partners = car
                .group
                .into_iter()
                .flat_map(|group| building.cars_of(group))
                .filter(|(it, _)| !added.contains(&Object::Car(*it)));
            let partners: Vec<_> =
                partners.filter_map(|(partner, _)| elevators.get(&partner).copied()).collect();
            renumbering.newcomers.push((number, partners));
            added.insert(Object::Car(id));
            elevators.insert(id, number);
        }

        for (id, old) in before.cars.iter() {
            let now = building.cars.get(id).map(|car| ends(building, car)).unwrap_or_default();
            new_ends.extend(now.symmetric_difference(&ends(before, old)).filter(|_| !now.is_empty()));
        }
        let names = Names::new(building, elevators, wells, texture_names(building, before, known, draft));
        let inventory = Inventory::of(building, &names, |owner: Owner| {
            owner.object().is_none_or(|it| !added.contains(&it))
        });
        Self {
            building,
            before,
            names,
            inventory,
            floors: floor_renumbering(before, building),
            elevators: renumbering,
            added,
            new_ends,
        }
    }

    /// The simulator gives a last stop arrows and call buttons for one way only, whatever a script asks for.
    pub fn is_left_to_simulator(&self, thing: &Thing) -> bool {
        matches!(&thing.element.shape, Shape::Fixture(it) if matches!(it.role, Role::Lantern(_) | Role::Call(_)))
            && thing.floor.is_some_and(|floor| self.new_ends.contains(&self.building.floors.identity(floor)))
    }

    /// The floor of the earlier building that one is, or is a copy of.
    pub fn source_of(&self, floor: FloorNumber) -> Option<FloorNumber> {
        self.floors.source(floor.0).map(FloorNumber)
    }
}

/// A material that is new or changed gets a name that the script does not have.
fn texture_names(
    building: &Building,
    before: &Building,
    known: &Names,
    draft: &Draft,
) -> BTreeMap<hoistway_sim::building::MaterialId, String> {
    let mut taken: BTreeSet<_> =
        draft.names.textures.values().chain(known.textures.values()).cloned().collect();
    let name = |(id, material): (_, &hoistway_sim::building::Material)| {
        let is_same = |old: &hoistway_sim::building::Material| {
            let look = |it: &hoistway_sim::building::Material| {
                (it.image.is_none().then_some(it.colour), it.opacity, it.two_sided)
            };
            let file = |it: &hoistway_sim::building::Material| {
                it.image.as_ref().map(|image| image.file_name().to_lowercase())
            };
            (look(old), file(old), &old.steps, &old.animation)
                == (look(material), file(material), &material.steps, &material.animation)
        };
        let old = known.textures.get(&id).filter(|_| before.materials.get(id).is_some_and(is_same));
        let name = old.cloned().unwrap_or_else(|| {
            let wanted = fragments::title(&material.name, "Material");
            let mut names =
                [wanted.clone()].into_iter().chain((2..).map(|count| format!("{wanted}_{count}")));
            names.find(|name| taken.insert(name.clone())).unwrap_or_default()
        });
        (id, name)
    };
    building.materials.iter().map(name).collect()
}

/// If floors have changed places, none is renumbered, and each is changed where it is.
fn floor_renumbering(before: &Building, building: &Building) -> Renumbering {
    let (old, new) = (&before.floors, &building.floors);
    let numbers: BTreeMap<_, _> = old.iter().map(|(number, _)| (old.identity(number), number.0)).collect();
    let mut owns: Vec<_> =
        new.iter().map(|(number, _)| numbers.get(&new.identity(number)).copied()).collect();
    if !owns.iter().flatten().is_sorted_by(|a, b| a < b) {
        owns = new.iter().map(|(number, _)| old.contains(number).then_some(number.0)).collect();
    }
    let shared = |one: usize, other: usize| {
        let [one, other] = [one, other].map(|index| new.lowest().offset(index as i32));
        let has_both = |on: &Placement| matches!(on, Placement::Floors(floors) if floors.contains(one) && floors.contains(other));
        building.elements.values().filter(|element| has_both(&element.on)).count()
    };
    let mut slots: Vec<_> = owns.iter().map(|own| (*own, own.is_some())).collect();
    let mut first = 0_usize;
    for together in owns.chunk_by(|a, b| a.is_none() && b.is_none()) {
        let (below, above) =
            (first.checked_sub(1), Some(first + together.len()).filter(|it| *it < owns.len()));
        let is_basement = |index: usize| new.lowest().offset(index as i32).0 < 0;
        // Basements are stacked downwards, so a range cannot grow across the ground floor.
        let neighbours = above.into_iter().chain(below).filter(|&it| is_basement(it) == is_basement(first));
        if together[0].is_none() {
            let source = neighbours
                .max_by_key(|&neighbour| shared(first, neighbour))
                .and_then(|neighbour| owns[neighbour]);
            slots[first..first + together.len()].fill((source, false));
        }
        first += together.len();
    }
    Renumbering::new(old.lowest().0..=old.highest().0, new.lowest().0, slots.into_iter())
}
