//! The quickest way on foot between two places, and which floors can be reached at all.

use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::Hash;
use std::sync::PoisonError;

use glam::DVec3;

use super::connectors::Steps;
use super::site::{AreaIndex, AreaLink, PassageId, PointId, Site};
use super::space::cheapest_first;
use super::walk::{WALKING_SPEED, Walk};
use crate::building::{CarId, FloorSet};
use crate::units::Seconds;

/// People would rather ride an escalator than climb a stair, unless it is this many times slower.
const STAIR_RELUCTANCE: f64 = 3.0;

/// Everything that can be reached along edges from the starts, the starts included.
fn reachable<T: Copy + Eq + Hash>(
    starts: impl IntoIterator<Item = T>,
    edges: &HashMap<T, Vec<T>>,
) -> HashSet<T> {
    let mut front: Vec<_> = starts.into_iter().collect();
    let mut reached = HashSet::new();
    while let Some(next) = front.pop() {
        if reached.insert(next) {
            front.extend(edges.get(&next).into_iter().flatten());
        }
    }
    reached
}

fn duration(legs: &[(Seconds, DVec3)]) -> Seconds {
    legs.iter().map(|leg| leg.0).sum()
}

impl Site {
    /// The way that someone would walk, by stairs, escalators and walkways if need be.
    pub(crate) fn walk(&self, from: PointId, to: PointId, steps: Steps) -> Option<Walk> {
        if let Some(known) = self.walks.read().unwrap_or_else(PoisonError::into_inner).get(&(from, to, steps))
        {
            return known.clone();
        }
        let walk = self.search(from, to, steps).and_then(|passages| self.walk_by(from, &passages, to));
        self.walks.write().unwrap_or_else(PoisonError::into_inner).insert((from, to, steps), walk.clone());
        walk
    }

    /// The floors that nobody can get to from an entrance, by any car, stair or escalator.
    pub fn unreachable_floors(&self) -> FloorSet {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Node {
            Area(AreaIndex),
            Deck(CarId, usize),
        }
        let mut edges: HashMap<Node, Vec<Node>> = HashMap::new();
        for link in &self.links {
            edges.entry(Node::Area(link.from)).or_default().push(Node::Area(link.to));
        }
        let area = |&id: &PointId| Node::Area(self.area(id));
        for (&(car, deck, ..), landing) in &self.landings {
            edges.entry(area(landing)).or_default().push(Node::Deck(car, deck));
            edges.entry(Node::Deck(car, deck)).or_default().push(area(landing));
        }
        let reached =
            reachable(self.entrance_floors.iter().flat_map(|floor| self.entrances(floor)).map(area), &edges);
        let floors =
            self.floors().map(|(floor, _)| floor).filter(|&floor| !self.entrance_floors.contains(floor));
        floors.filter(|&floor| !self.desks(floor).iter().any(|desk| reached.contains(&area(desk)))).collect()
    }

    /// Numbers the areas, and finds those that stairs and escalators join.
    pub(super) fn join_floors(&mut self) {
        let mut areas = HashMap::new();
        for (index, storey) in self.storeys.iter_mut().enumerate() {
            for (number, point) in storey.points.iter_mut().enumerate() {
                let next = AreaIndex(areas.len());
                point.area = *areas.entry((index, point.region.ok_or(number))).or_insert(next);
            }
        }
        let passages = self.storeys.iter().flat_map(|storey| &storey.passages);
        let links = passages.map(|passage| AreaLink {
            from: self.area(passage.from),
            to: self.area(passage.to),
            stairs: !passage.is_powered(),
            is_step_free: passage.kind.is_step_free(),
            time: duration(&passage.legs),
        });
        self.links = links.collect();
        self.joined.clear();
        let mut edges: HashMap<AreaIndex, Vec<AreaIndex>> = HashMap::new();
        for (from, to) in self.links.iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]) {
            edges.entry(from).or_default().push(to);
        }
        for (number, &area) in edges.keys().enumerate() {
            if !self.joined.contains_key(&area) {
                self.joined.extend(reachable([area], &edges).into_iter().map(|area| (area, number)));
            }
        }
    }

    /// The timed legs across one floor.
    fn walk_on_floor(&self, from: PointId, to: PointId) -> Option<Vec<(Seconds, DVec3)>> {
        let region = self.point(from)?.region.filter(|_| self.connected(from, to))?;
        let (start, end) = (self.position(from), self.position(to));
        let Some(layout) = &self.storey(from.floor())?.layout else {
            return Some(vec![(Seconds(start.distance(end) / WALKING_SPEED), end)]);
        };
        let path = layout.path(region, start.truncate(), end.truncate())?;
        Some(
            path.windows(2)
                .map(|leg| (Seconds(leg[0].distance(leg[1]) / WALKING_SPEED), leg[1].extend(start.z)))
                .collect(),
        )
    }

    fn walk_by(&self, from: PointId, passages: &[PassageId], to: PointId) -> Option<Walk> {
        let (mut legs, mut here) = (Vec::new(), from);
        for passage in passages.iter().map(|&id| self.passage(id)) {
            legs.extend(self.walk_on_floor(here, passage.from)?);
            legs.extend_from_slice(&passage.legs);
            here = passage.to;
        }
        if passages.is_empty() && from == to {
            return Some(Walk::new(self.position(from), []));
        }
        legs.extend(self.walk_on_floor(here, to)?);
        Some(Walk::new(self.position(from), legs))
    }

    /// The passages to take, in order, by Dijkstra's search over their ends.
    pub(super) fn search(&self, from: PointId, to: PointId, steps: Steps) -> Option<Vec<PassageId>> {
        let joined = |id| self.joined.get(&self.area(id));
        if !self.connected(from, to) && (joined(from).is_none() || joined(from) != joined(to)) {
            return None;
        }
        // For each place: its cost, the place before it, and the link taken from that one's floor.
        let mut best: HashMap<PointId, (f64, PointId, Option<PassageId>)> = HashMap::new();
        let mut open = BinaryHeap::from([(cheapest_first(0.0), from)]);
        let mut done = HashSet::new();
        while let Some((_, here)) = open.pop().filter(|&(_, here)| here != to) {
            if !done.insert(here) {
                continue;
            }
            let cost = best.get(&here).map_or(0.0, |step| step.0);
            // Once on the right floor and in reach, only a walkway can do better.
            let arrived = self.connected(here, to);
            let links = self.passages(here.floor()).filter(|(_, link)| {
                (!arrived || link.to.floor() == to.floor())
                    && (steps == Steps::Allowed || link.kind.is_step_free())
            });
            for (id, link) in links.map(|(id, link)| (Some(id), Some(link))).chain([(None, None)]) {
                let (via, next) = link.map_or((to, to), |link| (link.from, link.to));
                let Some(level) = (!done.contains(&next)).then(|| self.walk_on_floor(here, via)).flatten()
                else {
                    continue;
                };
                let effort = link.map_or(0.0, |link| {
                    duration(&link.legs).0 * if link.is_powered() { 1.0 } else { STAIR_RELUCTANCE }
                });
                let cost = cost + duration(&level).0 + effort;
                if best.get(&next).is_none_or(|known| cost < known.0) {
                    best.insert(next, (cost, here, id));
                    open.push((cheapest_first(cost), next));
                }
            }
        }
        let (mut passages, mut here) = (Vec::new(), to);
        while here != from {
            let &(_, before, link) = best.get(&here)?;
            passages.extend(link);
            here = before;
        }
        passages.reverse();
        Some(passages)
    }
}
