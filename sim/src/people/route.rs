//! A way on foot as a chain of sections, each in one space and ending at a gate.
//!
//! Routes that end alike share their ends, so everyone on a stair shares one chain.

use std::sync::{Arc, PoisonError};

use glam::DVec2;

use super::connectors::Steps;
use super::crowd_map::{GateIndex, Lane, SpaceIndex};
use super::flow::Surface;
use super::site::{PassageId, PointId, Site};
use super::walk::{WALKING_SPEED, Walk};
use super::zones::PathPart;
use crate::building::FloorNumber;
use crate::units::{Metres, Seconds, Speed};

/// A walk between two flights that is no longer than this is part of the stair.
const LONGEST_LANDING: Metres = Metres(4.5);
/// The sides of a passage's entry: for those who are on the stair already, and those who join it.
const STAYING: usize = 0;
const JOINING: usize = 1;

pub(crate) type Route = Arc<Section>;
/// The passage that a walk across a floor leads to, and the route from its start.
pub(super) type Onward = Option<(PassageId, Route)>;

pub(crate) struct Section {
    pub path: Walk,
    pub length: Metres,
    pub surface: Surface,
    pub space: Option<SpaceIndex>,
    /// The floor that it crosses, unless it is a passage.
    pub floor: Option<FloorNumber>,
    /// Where people queue at its end.
    pub lane: Option<Lane>,
    pub next: Option<Route>,
}

impl std::fmt::Debug for Section {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Section").field("path", &self.path).finish_non_exhaustive()
    }
}

/// Unlinks the chain in a loop, since one down thousands of floors would overflow the stack.
impl Drop for Section {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut section) = next.and_then(Arc::into_inner) {
            next = section.next.take();
        }
    }
}

/// How fast people go with nobody in their way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    Everyday,
    Given { level: Speed, stair: Speed },
}

impl Section {
    pub fn free_time(&self, pace: Pace) -> Seconds {
        match (pace, self.surface) {
            (Pace::Everyday, _) | (_, Surface::Belt) => self.path.duration(),
            (Pace::Given { level, .. }, Surface::Level) => Seconds(self.length.0 / level.0),
            (Pace::Given { stair, .. }, Surface::Stair) => Seconds(self.length.0 / stair.0),
        }
    }

    /// This section and all that follow it.
    pub fn chain(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |section| section.next.as_deref())
    }
}

impl PathPart {
    pub(super) fn length(&self) -> Metres {
        Metres(self.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum())
    }
}

/// A way across one floor, cut at its gates.
#[derive(Clone)]
pub(super) struct FloorPath {
    pub floor: FloorNumber,
    /// Never empty.
    pub parts: Arc<[PathPart]>,
    first_gate: GateIndex,
}

impl FloorPath {
    pub fn length(&self) -> Metres {
        self.parts.iter().map(PathPart::length).sum()
    }

    pub fn gates(&self) -> impl Iterator<Item = GateIndex> {
        self.parts.iter().filter_map(|part| Some(GateIndex(self.first_gate.0 + part.gate?.0)))
    }

    /// Whether it only turns from one flight to the next.
    pub fn is_landing(&self) -> bool {
        self.parts.len() == 1 && self.length() <= LONGEST_LANDING
    }
}

impl Site {
    /// The way that [`walk`](Self::walk) gives, with its gates and spaces.
    pub(crate) fn route(&self, from: PointId, to: PointId, steps: Steps) -> Option<Route> {
        let routes = &self.crowd_map().routes;
        if let Some(known) = routes.read().unwrap_or_else(PoisonError::into_inner).get(&(from, to, steps)) {
            return known.clone();
        }
        let route = self.search(from, to, steps).and_then(|passages| {
            let (mut end, mut onward) = (to, None);
            for &id in passages.iter().rev() {
                let beyond = self.path_between(self.passage(id).to, end)?;
                (end, onward) = (self.passage(id).from, Some((id, self.route_along(id, &beyond, onward))));
            }
            Some(self.route_across(&self.path_between(from, end)?, onward))
        });
        routes.write().unwrap_or_else(PoisonError::into_inner).insert((from, to, steps), route.clone());
        route
    }

    pub(super) fn path_between(&self, from: PointId, to: PointId) -> Option<FloorPath> {
        let start = self.point(from).filter(|_| from.floor == to.floor)?;
        self.path_from(start.at, start.region?, to)
    }

    /// From anywhere in a region of the same floor.
    pub(super) fn path_from(&self, from: DVec2, region: usize, to: PointId) -> Option<FloorPath> {
        let end = self.point(to).filter(|end| end.region == Some(region))?.at;
        let parts = match &self.storey(to.floor)?.layout {
            Some(layout) => layout.split_path(region, from, end)?,
            None => Arc::from([PathPart { zone: None, corners: vec![from, end], gate: None }]),
        };
        Some(FloorPath { floor: to.floor, parts, first_gate: self.crowd_map().floor(to.floor).first_gate })
    }

    fn legs(&self, floor: FloorNumber, part: &PathPart) -> Vec<(Seconds, glam::DVec3)> {
        let elevation = self.storeys[self.index(floor)].elevation.0;
        let leg =
            |ends: &[DVec2]| (Seconds(ends[0].distance(ends[1]) / WALKING_SPEED), ends[1].extend(elevation));
        part.corners.windows(2).map(leg).collect()
    }

    pub(super) fn route_across(&self, path: &FloorPath, onward: Onward) -> Route {
        let (map, elevation) = (self.crowd_map(), self.storeys[self.index(path.floor)].elevation.0);
        let entry = onward.as_ref().map(|(id, _)| Lane { gate: map.passage(*id).entry, side: JOINING });
        let section = |part: &PathPart, next: Option<Route>| {
            let lane = part.gate.map(|(gate, side)| Lane { gate: GateIndex(path.first_gate.0 + gate), side });
            // The last step through a doorway takes no room.
            let zone = part.zone.filter(|_| next.is_some() || part.length().0 > 0.5);
            Arc::new(Section {
                path: Walk::new(part.corners[0].extend(elevation), self.legs(path.floor, part)),
                length: part.length(),
                surface: Surface::Level,
                space: zone.map(|zone| SpaceIndex(map.floor(path.floor).first_space.0 + zone)),
                floor: Some(path.floor),
                lane: lane.or(entry),
                next,
            })
        };
        let (earlier, last) = path.parts.split_at(path.parts.len() - 1);
        let end = section(&last[0], onward.map(|(_, route)| route));
        earlier.iter().rev().fold(end, |next, part| section(part, Some(next)))
    }

    /// The route from the start of a passage, and then across the floor `beyond` it.
    pub(super) fn route_along(&self, id: PassageId, beyond: &FloorPath, onward: Onward) -> Route {
        let (map, passage) = (self.crowd_map(), self.passage(id));
        let mut legs = passage.legs.clone();
        let (lane, next) = match onward {
            Some((next, route)) if beyond.is_landing() && !passage.is_powered() => {
                legs.extend(self.legs(beyond.floor, &beyond.parts[0]));
                (Some(Lane { gate: map.passage(next).entry, side: STAYING }), route)
            }
            onward => {
                (map.passage(id).exit.map(|gate| Lane { gate, side: 0 }), self.route_across(beyond, onward))
            }
        };
        let path = Walk::new(self.position(passage.from), legs);
        Arc::new(Section {
            length: path.length(),
            path,
            surface: passage.surface(),
            space: map.passage(id).space,
            floor: None,
            lane,
            next: Some(next),
        })
    }
}
