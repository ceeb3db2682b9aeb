//! The points in a building where people start, wait and end.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock, RwLock};

use glam::{DVec2, DVec3};

use super::connectors::{ConnectorKind, Steps};
use super::crowd_map::CrowdMap;
use super::faults::Fault;
use super::layout::Layout;
use super::walk::Walk;
use crate::building::{CarId, FloorNumber, FloorSet, Object};
use crate::index::indices;
use crate::units::{Metres, Seconds, Speed};

const QUEUE_SPACING: f64 = 0.55;

indices! {
    /// A part of one floor within which people can walk anywhere. A site numbers them without gaps.
    AreaIndex,
}

/// Somewhere on a floor that a walk can start or end. It has meaning only to its own [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PointId {
    pub(super) floor: FloorNumber,
    pub(super) index: usize,
}

impl PointId {
    /// The floor that it is on.
    pub fn floor(self) -> FloorNumber {
        self.floor
    }
}

/// A stair, an escalator or a walkway, as the way from one area to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AreaLink {
    pub from: AreaIndex,
    pub to: AreaIndex,
    /// Whether people climb it by their own effort, as they do a ramp too.
    pub stairs: bool,
    pub is_step_free: bool,
    pub time: Seconds,
}

/// What a [`PointId`] names.
#[derive(Debug)]
pub(super) struct Point {
    pub at: DVec2,
    /// Away from the landing door, if it is before one.
    pub facing: DVec2,
    /// `None` where there is nothing to stand on.
    pub region: Option<usize>,
    pub area: AreaIndex,
    /// Where people stand to wait here, nearest first. Worked out when first needed.
    pub queue: OnceLock<Vec<DVec2>>,
}

/// One way along a stair, an escalator or a walkway.
#[derive(Debug)]
pub(super) struct Passage {
    pub from: PointId,
    pub to: PointId,
    /// The time to each corner from the one before.
    pub legs: Vec<(Seconds, DVec3)>,
    pub object: Object,
    pub kind: ConnectorKind,
    pub width: Metres,
    /// Zero unless it is a belt.
    pub speed: Speed,
    /// The same for both ways along one stair.
    pub connector: usize,
}

impl Passage {
    pub fn is_powered(&self) -> bool {
        self.speed != Speed::ZERO
    }
}

/// A passage, by the floor that it starts on and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PassageId {
    pub(super) floor: FloorNumber,
    pub(super) index: usize,
}

#[derive(Debug, Default)]
pub(super) struct SiteFloor {
    pub elevation: Metres,
    /// `None` on an imported floor that could not be recovered, where nothing is in anyone's way.
    pub layout: Option<Arc<Layout>>,
    pub points: Vec<Point>,
    /// The regions that have a landing, a stair or an escalator.
    pub served: BTreeSet<usize>,
    pub entrances: Vec<PointId>,
    pub desks: Vec<PointId>,
    /// The passages that start on this floor.
    pub passages: Vec<Passage>,
}

/// A car's door set on one of its decks, at a floor.
pub(super) type LandingKey = (CarId, usize, usize, FloorNumber);

/// A building as people on foot find it. Routes are worked out when first asked for, and kept.
#[derive(Debug, Default)]
pub struct Site {
    pub(super) lowest: FloorNumber,
    pub(super) storeys: Vec<SiteFloor>,
    pub(super) landings: BTreeMap<LandingKey, PointId>,
    pub(super) entrance_floors: FloorSet,
    /// Areas with the same number are joined by stairs or escalators.
    pub(super) joined: HashMap<AreaIndex, usize>,
    pub(super) walks: RwLock<HashMap<(PointId, PointId, Steps), Option<Walk>>>,
    pub(super) links: Vec<AreaLink>,
    pub(super) faults: Vec<Fault>,
    pub(super) crowd_map: OnceLock<CrowdMap>,
}

impl Site {
    pub(super) fn index(&self, floor: FloorNumber) -> usize {
        usize::try_from(i64::from(floor.0) - i64::from(self.lowest.0)).unwrap_or(usize::MAX)
    }

    pub(super) fn storey(&self, floor: FloorNumber) -> Option<&SiteFloor> {
        self.storeys.get(self.index(floor))
    }

    pub(super) fn floors(&self) -> impl Iterator<Item = (FloorNumber, &SiteFloor)> {
        (self.lowest.0..).map(FloorNumber).zip(&self.storeys)
    }

    pub(super) fn point(&self, id: PointId) -> Option<&Point> {
        self.storey(id.floor)?.points.get(id.index)
    }

    pub(super) fn passage(&self, id: PassageId) -> &Passage {
        &self.storeys[self.index(id.floor)].passages[id.index]
    }

    /// The passages that start on a floor.
    pub(super) fn passages(&self, floor: FloorNumber) -> impl Iterator<Item = (PassageId, &Passage)> {
        let passages = self.storey(floor).map_or(&[][..], |storey| &storey.passages).iter().enumerate();
        passages.map(move |(index, passage)| (PassageId { floor, index }, passage))
    }

    /// Its gates and spaces, which are worked out when first asked for.
    pub(crate) fn crowd_map(&self) -> &CrowdMap {
        self.crowd_map.get_or_init(|| CrowdMap::new(self))
    }

    /// Whether someone can stand at a point of a floor, and see another from there.
    pub(crate) fn is_in_sight(&self, floor: FloorNumber, from: DVec2, to: DVec2) -> bool {
        let Some(layout) = self.storey(floor).and_then(|storey| storey.layout.as_ref()) else { return true };
        layout.region_at(to).is_some_and(|region| {
            // `from` may lie on the very edge, as the corners of a path do.
            layout.regions[region].has_line_of_sight(from.move_towards(to, 0.02), to)
        })
    }

    /// The connected part of a floor that a point is in.
    pub(crate) fn area(&self, id: PointId) -> AreaIndex {
        self.point(id).map_or(AreaIndex(0), |point| point.area)
    }

    /// Each way along every stair, escalator and walkway.
    pub(crate) fn links(&self) -> &[AreaLink] {
        &self.links
    }

    /// Where people come in and leave on a floor. Without a way in, they start where its desks are.
    /// Empty only if there is no such floor.
    pub(crate) fn entrances(&self, floor: FloorNumber) -> &[PointId] {
        self.storey(floor).map_or(&[], |storey| &storey.entrances)
    }

    /// Where a floor's own people belong, each point standing for about as many of them. Some may be
    /// cut off. Empty only if there is no such floor.
    pub(crate) fn desks(&self, floor: FloorNumber) -> &[PointId] {
        self.storey(floor).map_or(&[], |storey| &storey.desks)
    }

    /// Where people wait for a door set of a car's deck, unless they cannot get to it on this floor.
    pub(crate) fn landing(
        &self,
        car: CarId,
        deck: usize,
        door: usize,
        floor: FloorNumber,
    ) -> Option<PointId> {
        self.landings.get(&(car, deck, door, floor)).copied()
    }

    /// Where someone's feet are at a point.
    pub(crate) fn position(&self, id: PointId) -> DVec3 {
        let elevation = self.storey(id.floor).map_or(0.0, |storey| storey.elevation.0);
        self.point(id).map_or(DVec2::ZERO, |point| point.at).extend(elevation)
    }

    /// Where the person with this rank would like to stand at a landing. A long queue packs tighter.
    pub(crate) fn queue_position(&self, landing: PointId, rank: usize) -> DVec3 {
        let (Some(storey), Some(point)) = (self.storey(landing.floor), self.point(landing)) else {
            return DVec3::ZERO;
        };
        let points = point.queue.get_or_init(|| {
            let region =
                storey.layout.as_ref().zip(point.region).map(|(layout, region)| &layout.regions[region]);
            // The row nearest the door leaves a lane for those getting out.
            let grid = (0..10)
                .flat_map(|row| (-5..=5).map(move |column| (column, row)))
                .filter(|&cell| cell != (0, 0));
            let mut cells: Vec<_> =
                grid.map(|(column, row)| DVec2::new(f64::from(row), f64::from(column))).collect();
            let away = |cell: &DVec2| (*cell * DVec2::new(1.0, 1.3)).length();
            cells.sort_by(|a, b| away(a).total_cmp(&away(b)));
            let points = cells.into_iter().map(|cell| point.at + point.facing.rotate(cell) * QUEUE_SPACING);
            points
                .filter(|&at| region.is_none_or(|region| region.has_line_of_sight(point.at, at)))
                .chain([point.at])
                .collect()
        });
        let squeeze = 0.83_f64.powi((rank / points.len() % 8) as i32);
        point.at.lerp(points[rank % points.len()], squeeze).extend(storey.elevation.0)
    }

    /// Whether one can walk between two points without leaving their floor.
    pub(crate) fn connected(&self, from: PointId, to: PointId) -> bool {
        self.area(from) == self.area(to)
    }

    /// The imported floors whose walkable space could not be recovered. People start at their landings.
    pub fn unrecovered_floors(&self) -> FloorSet {
        self.floors().filter(|(_, storey)| storey.layout.is_none()).map(|(floor, _)| floor).collect()
    }

    /// What stops people from using the building as drawn. Imported parts are never blamed.
    pub(crate) fn faults(&self) -> &[Fault] {
        &self.faults
    }
}
