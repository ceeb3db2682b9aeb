//! A site for an evacuation: its exits by name, and whatever is closed left out.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::connectors::ConnectorKind;
use super::crowd_map::{GateIndex, door_object};
use super::layout::{Layout, WallDoor};
use super::placing::Closures;
use super::route::FloorPath;
use super::site::{PointId, Site};
use crate::building::{Building, FloorNumber, Object};
use crate::geometry::polygon;
use crate::units::Metres;

/// An open side of a floor is left at points this far apart, at most.
const OPEN_SIDE_SPACING: f64 = 6.0;

/// An outside door, or all the open sides of an entrance floor.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub name: String,
    pub floor: FloorNumber,
    pub object: Option<Object>,
    /// `None` for the open sides.
    pub width: Option<Metres>,
    door: Option<WallDoor>,
    /// Where people are out. Empty if it is closed.
    pub points: Vec<PointId>,
    pub gate: Option<GateIndex>,
}

impl Exit {
    /// Whether a path ends by leaving through it, and not by coming up to it from outside.
    pub(super) fn is_left_by(&self, path: &FloorPath) -> bool {
        self.gate.is_none() || path.gates().last() == self.gate
    }

    /// The middle of its door.
    pub fn place(&self) -> Option<DVec2> {
        self.door.as_ref().map(|door| door.at)
    }

    /// By its own name, or that of its wall.
    pub fn is_called(&self, building: &Building, name: &str) -> bool {
        is_same_name(&self.name, name)
            || self.door.as_ref().is_some_and(|door| door.is_called(building, name))
    }
}

impl WallDoor {
    fn is_called(&self, building: &Building, name: &str) -> bool {
        let is_own_wall = matches!(self.wall, Object::Element(_));
        is_same_name(&self.name, name) || (is_own_wall && is_same_name(&building.name_of(self.wall), name))
    }
}

pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    !one.is_empty() && one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// Where people step off the open sides of a floor.
fn open_sides(layout: &Layout) -> Vec<DVec2> {
    let sides = layout.regions.iter().flat_map(|it| polygon::edges(&it.region.outline));
    let points = sides.filter(|(from, to)| from.distance(*to) > 0.3).flat_map(|(from, to)| {
        let count = (from.distance(to) / OPEN_SIDE_SPACING).ceil().min(16.0);
        let outward = (from - to).normalize().perp() * 0.05;
        (0..count as u32).map(move |index| (from.lerp(to, (f64::from(index) + 0.5) / count), outward))
    });
    let is_open = |&(at, outward): &(DVec2, DVec2)| {
        !layout.has_ground_at(at + outward)
            && layout.is_open_towards(at - outward, outward)
            && layout.doors.iter().all(|door| door.at.distance(at) > door.width.0 / 2.0 + 1.0)
            && !layout.stairwells.iter().any(|it| polygon::contains(it, at + outward))
    };
    points.filter(is_open).map(|(at, outward)| at - outward).collect()
}

impl Site {
    /// Its exits, which have no points yet. They are numbered before anything is closed.
    pub(super) fn find_exits(&self, building: &Building) -> Vec<Exit> {
        let mut exits = Vec::new();
        let mut doors = 0;
        for floor in self.entrance_floors.iter() {
            let layout = self.storey(floor).and_then(|storey| storey.layout.as_deref());
            let sides = Exit {
                name: format!("Open sides of floor {}", building.floors.label(floor)),
                floor,
                object: None,
                width: None,
                door: None,
                points: Vec::new(),
                gate: None,
            };
            for door in layout.iter().flat_map(|it| &it.doors).filter(|door| door.outward.is_some()) {
                doors += 1;
                let name = if door.name.is_empty() { format!("Exit {doors}") } else { door.name.clone() };
                let object = Some(door_object(building, door.wall, door.key.1));
                exits.push(Exit {
                    name,
                    object,
                    width: Some(door.width),
                    door: Some(door.clone()),
                    ..sides.clone()
                });
            }
            exits.push(sides);
        }
        exits
    }

    /// The stairs, ramps and escalators that lead to another floor, by name.
    pub(crate) fn stairs(&self, building: &Building) -> BTreeMap<Object, String> {
        let passages = self.storeys.iter().flat_map(|storey| &storey.passages);
        let objects: BTreeSet<_> =
            passages.filter(|it| it.kind != ConnectorKind::Walkway).map(|it| it.object).collect();
        objects.into_iter().map(|object| (object, building.name_of(object))).collect()
    }

    /// What some names close. The error is a name that means nothing.
    pub(super) fn closures<'a>(
        &self,
        building: &Building,
        exits: &[Exit],
        names: &'a [String],
    ) -> Result<Closures, &'a str> {
        let mut closures = Closures::default();
        for name in names {
            let named_exits: Vec<_> = exits.iter().filter(|exit| exit.is_called(building, name)).collect();
            let mut doors: Vec<_> =
                named_exits.iter().filter_map(|exit| Some((exit.floor, exit.door.as_ref()?.key))).collect();
            for (floor, storey) in self.floors() {
                let here = storey.layout.iter().flat_map(|layout| &layout.doors);
                doors
                    .extend(here.filter(|door| is_same_name(&door.name, name)).map(|door| (floor, door.key)));
            }
            let stairs = self.stairs(building).into_iter().filter(|(_, own)| is_same_name(own, name));
            let stairs: Vec<_> = stairs.map(|(object, _)| object).collect();
            if named_exits.is_empty() && doors.is_empty() && stairs.is_empty() {
                return Err(name);
            }
            closures.doors.extend(doors);
            closures.connectors.extend(stairs);
        }
        Ok(closures)
    }

    /// Gives each exit that `is_open` its points, and makes those the entrances of their floors.
    pub(super) fn place_exits(
        &mut self,
        building: &Building,
        exits: &mut [Exit],
        is_open: impl Fn(&Exit) -> bool,
    ) {
        for exits in exits.chunk_by_mut(|a, b| a.floor == b.floor) {
            let (floor, has_doors) = (exits[0].floor, exits.len() > 1);
            let index = self.index(floor);
            let storey = &mut self.storeys[index];
            let layout = storey.layout.clone();
            for exit in exits.iter_mut().filter(|exit| is_open(exit)) {
                let mut places = match (&exit.door, &layout) {
                    (Some(door), _) => vec![door.at + door.outward.unwrap_or_default() * 0.15],
                    (None, Some(layout)) => open_sides(layout),
                    (None, None) => Vec::new(),
                };
                // A script's ways in are often scenery, so to reach its entrance floor is to be out.
                if places.is_empty() && !has_doors && (layout.is_none() || building.is_imported()) {
                    places =
                        storey.points.iter().filter(|it| it.facing != DVec2::ZERO).map(|it| it.at).collect();
                }
                places.retain(|&at| storey.region_at(at).is_some());
                exit.points = places.into_iter().map(|at| storey.add(floor, at, DVec2::ZERO)).collect();
            }
            storey.entrances.extend(exits.iter().flat_map(|exit| &exit.points));
        }
        self.join_floors();
        for exit in exits {
            let (Some(door), Some(layout)) = (&exit.door, &self.storeys[self.index(exit.floor)].layout)
            else {
                continue;
            };
            let mut gates = layout.zones().gates.iter();
            let gate = gates.position(|gate| gate.door.is_some_and(|it| layout.doors[it].key == door.key));
            exit.gate = gate.map(|gate| GateIndex(self.crowd_map().floor(exit.floor).first_gate.0 + gate));
        }
    }
}
