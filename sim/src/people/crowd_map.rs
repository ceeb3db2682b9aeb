//! Every gate that passes only so many people a second, and every space that holds only so many.

use std::sync::RwLock;

use glam::DVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::connectors::{ConnectorKind, Steps};
use super::flow::{FULL_DENSITY, Flow, Surface};
use super::route::Route;
use super::site::{Passage, PassageId, PointId, Site, SiteFloor};
use crate::building::{Building, DoorKind, FloorNumber, Object, Shape};
use crate::index::indices;
use crate::units::{Metres, SquareMetres};

indices! {
    /// A [`Gate`].
    GateIndex,
    /// A [`Space`].
    SpaceIndex,
}

/// One of the two queues of a gate. They take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane {
    pub gate: GateIndex,
    pub side: usize,
}

#[derive(Debug)]
enum GateKind {
    /// A narrow place that is no door.
    Gap,
    Door {
        wall: Object,
        opening: usize,
        name: String,
        kind: Option<DoorKind>,
    },
    /// An end of a stair, a ramp or a belt.
    Connector(Object),
}

/// A door, the mouth of a corridor, or an end of a stair.
#[derive(Debug)]
pub(crate) struct Gate {
    pub floor: FloorNumber,
    pub at: DVec2,
    pub width: Metres,
    pub flow: Flow,
    kind: GateKind,
}

impl Gate {
    /// What to select to change it.
    pub fn object(&self, building: &Building) -> Option<Object> {
        match self.kind {
            GateKind::Gap => None,
            GateKind::Door { wall, opening, .. } => Some(door_object(building, wall, opening)),
            GateKind::Connector(object) => Some(object),
        }
    }

    pub fn name(&self, building: &Building) -> String {
        match &self.kind {
            GateKind::Gap => "Corridor".to_owned(),
            GateKind::Door { name, .. } if !name.is_empty() => name.clone(),
            GateKind::Door { wall, kind, .. } => {
                let what = match kind {
                    Some(DoorKind::Turnstile) => "Turnstile",
                    Some(_) => "Door",
                    None => "Opening",
                };
                let joint = if matches!(wall, Object::Well(_)) { "of" } else { "in" };
                format!("{what} {joint} {}", building.name_of(*wall))
            }
            GateKind::Connector(object) => building.name_of(*object),
        }
    }
}

/// An opening can be selected only in a wall that is stored as it is.
pub(super) fn door_object(building: &Building, wall: Object, opening: usize) -> Object {
    match wall {
        Object::Element(id)
            if building.elements.get(id).is_some_and(|it| matches!(it.shape, Shape::Wall(_))) =>
        {
            Object::Opening(id, opening)
        }
        whole => whole,
    }
}

/// A zone of a floor, or a stair or a ramp between two floors.
#[derive(Debug)]
pub(crate) struct Space {
    pub floor: FloorNumber,
    pub area: SquareMetres,
    /// How wide a queue in it can spread.
    pub breadth: Metres,
    /// People wait outside while it holds this many.
    pub capacity: u32,
}

impl Space {
    fn new(floor: FloorNumber, area: SquareMetres, breadth: Metres) -> Self {
        let area = area.max(SquareMetres(1.2));
        Self { floor, area, breadth, capacity: (area.0 * FULL_DENSITY) as u32 }
    }
}

/// A passage's place in the map. Nobody is held up on a belt, or getting off it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PassageGates {
    pub entry: GateIndex,
    pub exit: Option<GateIndex>,
    pub space: Option<SpaceIndex>,
}

#[derive(Debug)]
pub(super) struct FloorMap {
    /// Those of its layout follow these in order.
    pub first_gate: GateIndex,
    pub first_space: SpaceIndex,
    passages: Vec<PassageGates>,
    /// The zone that each of its points is in.
    points: Vec<Option<SpaceIndex>>,
}

#[derive(Debug, Default)]
pub(crate) struct CrowdMap {
    pub gates: TiVec<GateIndex, Gate>,
    pub spaces: TiVec<SpaceIndex, Space>,
    lowest: FloorNumber,
    floors: Vec<FloorMap>,
    pub(super) routes: RwLock<FxHashMap<(PointId, PointId, Steps), Option<Route>>>,
}

impl Passage {
    pub(super) fn surface(&self) -> Surface {
        match self.kind {
            ConnectorKind::Stair => Surface::Stair,
            ConnectorKind::Ramp => Surface::Level,
            ConnectorKind::Escalator | ConnectorKind::Walkway => Surface::Belt,
        }
    }
}

impl CrowdMap {
    pub(super) fn new(site: &Site) -> Self {
        let mut layouts: Vec<_> = site.storeys.iter().filter_map(|storey| storey.layout.as_deref()).collect();
        layouts.sort_by_key(|layout| std::ptr::from_ref(*layout));
        layouts.dedup_by_key(|layout| std::ptr::from_ref(*layout));
        layouts.par_iter().for_each(|layout| _ = layout.zones());

        let mut map = Self { lowest: site.lowest, ..Self::default() };
        let mut connectors = FxHashMap::default();
        for (floor, storey) in site.floors() {
            let (first_gate, first_space) = (map.gates.next_key(), map.spaces.next_key());
            map.add_layout(floor, storey);
            let zone_at = |at| storey.layout.as_ref()?.zones().zone_at(at);
            let points =
                storey.points.iter().map(|it| zone_at(it.at).map(|zone| SpaceIndex(first_space.0 + zone)));
            let passages =
                storey.passages.iter().map(|passage| map.add_passage(site, passage, &mut connectors));
            let (points, passages) = (points.collect(), passages.collect());
            map.floors.push(FloorMap { first_gate, first_space, passages, points });
        }
        map
    }

    fn add_layout(&mut self, floor: FloorNumber, storey: &SiteFloor) {
        let Some(layout) = &storey.layout else { return };
        for gate in &layout.zones().gates {
            let kind =
                gate.door.map(|door| &layout.doors[door]).map_or(GateKind::Gap, |door| GateKind::Door {
                    wall: door.wall,
                    opening: door.key.1,
                    name: door.name.clone(),
                    kind: door.kind,
                });
            self.gates.push(Gate { floor, at: gate.at, width: gate.width, flow: gate.flow, kind });
        }
        self.spaces
            .extend(layout.zones().zones.iter().map(|zone| Space::new(floor, zone.area, zone.breadth)));
    }

    /// People going up a stair and down it share one space, which `connectors` remembers.
    fn add_passage(
        &mut self,
        site: &Site,
        passage: &Passage,
        connectors: &mut FxHashMap<usize, SpaceIndex>,
    ) -> PassageGates {
        let (width, is_belt) = (passage.width, passage.is_powered());
        let flow = if is_belt { Flow::of_belt(width, passage.speed) } else { passage.surface().flow(width) };
        let mut add_gate = |end: PointId| {
            let (floor, at) = (end.floor(), site.position(end).truncate());
            self.gates.push_and_get_key(Gate {
                floor,
                at,
                width,
                flow,
                kind: GateKind::Connector(passage.object),
            })
        };
        let (entry, exit) = (add_gate(passage.from), (!is_belt).then(|| add_gate(passage.to)));
        let space = (!is_belt).then(|| {
            *connectors.entry(passage.connector).or_insert_with(|| {
                let corners = passage.legs.iter().map(|leg| leg.1);
                let starts = std::iter::once(site.position(passage.from)).chain(corners.clone());
                // With the turn on the landing at its foot.
                let length = starts.zip(corners).map(|(from, to)| from.distance(to)).sum::<f64>() + width.0;
                self.spaces.push_and_get_key(Space::new(
                    passage.from.floor(),
                    SquareMetres(length * width.0),
                    width,
                ))
            })
        });
        PassageGates { entry, exit, space }
    }

    pub(super) fn floor(&self, floor: FloorNumber) -> &FloorMap {
        &self.floors[floor.0.abs_diff(self.lowest.0) as usize]
    }

    pub(super) fn passage(&self, id: PassageId) -> PassageGates {
        self.floor(id.floor).passages[id.index]
    }

    pub fn space_at(&self, point: PointId) -> Option<SpaceIndex> {
        self.floor(point.floor).points[point.index]
    }
}
