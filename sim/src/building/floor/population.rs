//! How many people belong on each floor, and what they are there for.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Use;
use crate::building::{Building, Face, FloorNumber, Owner, Room, Shape};
use crate::polygon::{self, Region};
use crate::units::SquareMetres;

/// A slab whose top is further than this from a floor's level is not that floor's.
const LEVEL_TOLERANCE: f64 = 0.36;

/// Where the population of a floor or a room comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Occupancy {
    /// Its `population` field.
    #[default]
    Counted,
    /// Its area, with this much for each person. A floor's area is that of its slabs, without its
    /// wells and the rooms that have people of their own.
    Area(SquareMetres),
    /// This many hotel rooms, each with [`people_per_key`](crate::building::Settings::people_per_key).
    Keys(u32),
    /// This many bedrooms, each with [`people_per_bedroom`](crate::building::Settings::people_per_bedroom).
    Bedrooms(u32),
}

impl Building {
    /// The people who belong on each floor, those of its rooms included, lowest floor first.
    pub fn populations(&self) -> Vec<(FloorNumber, u32)> {
        let mut people: Vec<_> = self.floors.iter().map(|(number, _)| (number, 0.0)).collect();
        for (floor, _, count) in self.populations_by_use() {
            if let Some(index) = self.floors.index(floor) {
                people[index].1 += count;
            }
        }
        people.into_iter().map(|(floor, count): (_, f64)| (floor, count.round() as u32)).collect()
    }

    /// The people who belong in the whole building.
    pub fn population(&self) -> u64 {
        self.populations().iter().map(|&(_, people)| u64::from(people)).sum()
    }

    /// The people who belong in a room, on each of its floors. Keys and bedrooms can give fractions.
    pub fn room_population(&self, room: &Room) -> f64 {
        self.people_from(room.occupancy, room.population, || {
            polygon::area(&room.curves.flatten(&room.outline))
        })
    }

    /// The people of each floor and of each room on it, with their use, in no particular order.
    pub(crate) fn populations_by_use(&self) -> Vec<(FloorNumber, Use, f64)> {
        let areas = self.open_plan_areas();
        let of_floors = self.floors.iter().map(|(number, floor)| {
            let area = || areas.get(&number).copied().unwrap_or_default();
            (number, floor.usage, self.people_from(floor.occupancy, floor.population, area))
        });
        let mut people: Vec<_> = of_floors.collect();
        for (element, shape) in self.all_shapes() {
            let Shape::Room(room) = shape else { continue };
            let count = self.room_population(room);
            for number in element.on.floors().iter() {
                let Some(floor) = self.floors.get(number) else { continue };
                // A room is an office until told otherwise, which on a floor of homes is not meant.
                let follows_floor =
                    room.usage == Use::Office && matches!(floor.usage, Use::Hotel | Use::Residential);
                people.push((number, if follows_floor { floor.usage } else { room.usage }, count));
            }
        }
        people.retain(|&(.., count)| count > 0.0);
        people
    }

    fn people_from(&self, occupancy: Occupancy, counted: u32, area: impl FnOnce() -> f64) -> f64 {
        let people = match occupancy {
            Occupancy::Counted => f64::from(counted),
            Occupancy::Area(each) => (area() / each.0).round(),
            Occupancy::Keys(keys) => f64::from(keys) * self.settings.people_per_key,
            Occupancy::Bedrooms(bedrooms) => f64::from(bedrooms) * self.settings.people_per_bedroom,
        };
        if people.is_finite() { people.clamp(0.0, f64::from(u32::MAX)) } else { 0.0 }
    }

    /// The area that [`Occupancy::Area`] divides, for the floors that use it.
    fn open_plan_areas(&self) -> HashMap<FloorNumber, f64> {
        let by_area = self.floors.iter().filter(|(_, floor)| matches!(floor.occupancy, Occupancy::Area(_)));
        // For each floor, the indices into `regions` of its slabs, and of what is taken out of them.
        let mut plans: HashMap<_, [Vec<usize>; 2]> =
            by_area.map(|(number, _)| (number, [vec![], vec![]])).collect();
        if plans.is_empty() {
            return HashMap::new();
        }
        let mut regions = Vec::new();
        for (_, element) in self.all_elements().filter(|(_, element)| element.owner == Owner::Building) {
            let (region, level) = match &element.shape {
                Shape::Slab(slab)
                    if !element.layer.is_surroundings() && slab.faces.get(Face::Top).is_some() =>
                {
                    let mut region = Region::of(&slab.outline);
                    let holes =
                        slab.holes.iter().map(|hole| Region::of(hole).outline.into_iter().rev().collect());
                    region.holes.extend(holes);
                    (region, Some(slab.top))
                }
                Shape::Room(room) if self.room_population(room) > 0.0 => {
                    (Region::of(&room.curves.flatten(&room.outline)), None)
                }
                _ => continue,
            };
            for floor in element.on.floors().iter() {
                let is_level = |top| self.floors.datums(floor).height(top).0.abs() <= LEVEL_TOLERANCE;
                if let Some(plan) = plans.get_mut(&floor).filter(|_| level.is_none_or(is_level)) {
                    plan[usize::from(level.is_none())].push(regions.len());
                }
            }
            regions.push(region);
        }
        for well in self.wells.values() {
            for floor in well.floors().iter() {
                plans.entry(floor).and_modify(|[_, removed]| removed.push(regions.len()));
            }
            regions.push(Region::of(&well.outside(0.0)));
        }
        // Most floors repeat, and each distinct plan is cut only once.
        let mut known = HashMap::new();
        let area = |plan: &[Vec<usize>; 2]| -> f64 {
            let [slabs, removed] = plan
                .each_ref()
                .map(|list| list.iter().map(|&index| regions[index].clone()).collect::<Vec<_>>());
            polygon::difference(&slabs, &removed).iter().map(Region::area).sum()
        };
        plans.into_iter().map(|(floor, plan)| (floor, *known.entry(plan).or_insert_with_key(area))).collect()
    }
}
