//! What a script calls the parts of a building, so that two buildings with different ids can be compared.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use hoistway_sim::building::{Building, CarId, GroupId, Look, MaterialId, WellId, WellKind};

use crate::export::script::fragments;
use crate::legacy::trace::Trace;

/// Numbers closer than this, in their own units, are the same.
pub(super) const TOLERANCE: f64 = 1.5e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub elevators: BTreeMap<CarId, i32>,
    pub wells: BTreeMap<WellId, (WellKind, i32)>,
    /// The lowest elevator of each group.
    groups: BTreeMap<GroupId, i32>,
    pub textures: BTreeMap<MaterialId, String>,
}

/// A value as a hash of its words, and its numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Description {
    pub words: u64,
    pub numbers: Vec<f64>,
}

pub(super) fn is_close(one: f64, other: f64) -> bool {
    (one - other).abs() <= TOLERANCE + 1e-5 * one.abs()
}

pub(super) fn are_close(one: &[f64], other: &[f64]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_close(*one, *other))
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl PartialEq for Description {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words && are_close(&self.numbers, &other.numbers)
    }
}

impl Names {
    pub fn of_import(building: &Building, trace: &Trace) -> Self {
        let wells = trace.wells.iter().map(|(id, well)| (*id, (well.kind, well.number))).collect();
        let textures = building.materials.iter().map(|(id, material)| (id, material.name.clone())).collect();
        Self::new(building, trace.elevators.clone(), wells, textures)
    }

    pub fn new(
        building: &Building,
        elevators: BTreeMap<CarId, i32>,
        wells: BTreeMap<WellId, (WellKind, i32)>,
        textures: BTreeMap<MaterialId, String>,
    ) -> Self {
        let lowest =
            |group| building.cars_of(group).filter_map(|(car, _)| elevators.get(&car).copied()).min();
        let groups = building.groups.ids().filter_map(|group| Some((group, lowest(group)?))).collect();
        Self { elevators, wells, groups, textures }
    }

    pub fn car(&self, elevator: i32) -> Option<CarId> {
        self.elevators.iter().find(|(_, number)| **number == elevator).map(|(id, _)| *id)
    }

    pub fn well(&self, name: (WellKind, i32)) -> Option<WellId> {
        self.wells.iter().find(|(_, it)| **it == name).map(|(id, _)| *id)
    }

    pub fn texture(&self, look: Look) -> String {
        match look {
            Look::Stock(stock) => fragments::stock_name(stock),
            Look::Material(id) => self.textures.get(&id).cloned().unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// It reads the value's `Debug` text, so a field that is added to a record is compared without more ado.
    pub fn describe(&self, value: &impl Debug) -> Description {
        let text = format!("{value:?}");
        let (mut words, mut numbers, mut rest) = (DefaultHasher::new(), Vec::new(), text.as_str());
        while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
            let is_part = |letter: char| letter.is_ascii_digit() || ".e-".contains(letter);
            let end =
                rest[start..].find(|letter| !is_part(letter)).map_or(rest.len(), |length| start + length);
            let (before, digits) = (&rest[..start], &rest[start..end]);
            let id = |kind: &str| digits.parse().ok().filter(|_| before.ends_with(kind));
            if let Some(value) = digits.parse::<f64>().ok().filter(|_| digits.contains(['.', 'e'])) {
                before.trim_end_matches('-').hash(&mut words);
                numbers.push(if before.ends_with('-') { -value } else { value });
            } else if let Some(id) = id("CarId(") {
                (before, self.elevators.get(&CarId(id))).hash(&mut words);
            } else if let Some(id) = id("WellId(") {
                (before, self.wells.get(&WellId(id))).hash(&mut words);
            } else if let Some(id) = id("GroupId(") {
                (before, self.groups.get(&GroupId(id))).hash(&mut words);
            } else if let Some(id) = id("MaterialId(") {
                (before, self.textures.get(&MaterialId(id))).hash(&mut words);
            } else {
                rest[..end].hash(&mut words);
            }
            rest = &rest[end..];
        }
        rest.hash(&mut words);
        Description { words: words.finish(), numbers }
    }
}
