//! The ways on foot from anywhere in a building to each exit, and to the refuge floors.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::connectors::ConnectorKind;
use super::crowd_map::GateIndex;
use super::exits::{Exit, is_same_name};
use super::route::{FloorPath, Pace, Route};
use super::site::{AreaIndex, PassageId, PointId, Site};
use super::space::cheapest_first;
use super::starts::Start;
use crate::building::{Building, FloorNumber, Object};
use crate::units::{Metres, Seconds, Speed};

/// People stay on a stair unless leaving it for another saves this much.
const CHANGE_OF_STAIR: Seconds = Seconds(60.0);
/// How many of the nearest stairs and exits someone chooses among, and how many exits beyond each stair.
const CHOICES: usize = 6;
const EXITS_BEYOND: usize = 4;

/// A building surveyed for an evacuation.
pub(crate) struct EscapeSite {
    pub site: Arc<Site>,
    /// Those that are closed have no points.
    pub exits: Vec<Exit>,
    /// Every stair by name, closed or not.
    pub stairs: BTreeMap<Object, String>,
    pub starts: Vec<Start>,
}

/// Where a walk in an evacuation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// By its index among the site's.
    Exit(usize),
    /// A landing, to ride from.
    Landing(PointId),
}

/// The best way from the start of a passage to one goal.
#[derive(Clone)]
pub(crate) struct Descent {
    passage: PassageId,
    route: Route,
    goal: Goal,
    /// With a penalty for each change of stair.
    time: Seconds,
    /// Where most people will have joined it: the gates of its last floor, and then its narrowest.
    gates: Vec<GateIndex>,
    /// The lowest and highest floors that it comes to.
    floors: (FloorNumber, FloorNumber),
}

/// One way that someone could go.
pub(crate) struct Way<'a> {
    path: FloorPath,
    descent: Option<&'a Descent>,
    pub goal: Goal,
    /// With nobody else about.
    pub time: Seconds,
}

/// The descents from each floor, for people who can use certain passages.
pub(crate) struct Descents {
    by_floor: FxHashMap<FloorNumber, Vec<Vec<Descent>>>,
    walking_speed: Speed,
}

impl Way<'_> {
    /// The gates where it is likely to meet a queue. Some may be repeated.
    pub fn gates(&self) -> impl Iterator<Item = GateIndex> {
        self.path.gates().chain(self.descent.iter().flat_map(|descent| descent.gates.iter().copied()))
    }

    /// How far it goes on the floor where it starts.
    pub fn travel(&self) -> Metres {
        self.path.length()
    }

    pub fn line(&self) -> Vec<DVec2> {
        let mut line: Vec<_> = self.path.parts.iter().flat_map(|part| part.corners.iter().copied()).collect();
        line.dedup();
        line
    }
}

impl EscapeSite {
    /// The error is a name among `closed` that means nothing, with the names that do.
    pub fn new(building: &Building, closed: &[String]) -> Result<Self, (String, Vec<String>)> {
        let mut site = Site::new(building);
        let (mut exits, stairs) = (site.find_exits(building), site.stairs(building));
        let starts = site.starts(building, &exits);
        let closures = match site.closures(building, &exits, closed) {
            Ok(closures) => closures,
            Err(unknown) => {
                site.place_exits(building, &mut exits, |_| true);
                let exits = exits.into_iter().filter(|exit| !exit.points.is_empty()).map(|exit| exit.name);
                return Err((unknown.to_owned(), exits.chain(stairs.into_values()).collect()));
            }
        };
        if !closed.is_empty() {
            site = Site::with_closures(building, &closures);
        }
        let is_open = |exit: &Exit| !closed.iter().any(|name| exit.is_called(building, name));
        site.place_exits(building, &mut exits, is_open);
        exits.retain(|exit| exit.width.is_some() || !exit.points.is_empty() || !is_open(exit));
        Ok(Self { site: Arc::new(site), exits, stairs, starts })
    }

    /// Works back from each exit, and from the landings of the refuge floors.
    pub fn descents(
        &self,
        pace: Pace,
        refuges: &[PointId],
        can_use: impl Fn(ConnectorKind) -> bool,
    ) -> Descents {
        let site = &self.site;
        let walking_speed = if let Pace::Given { level, .. } = pace { level } else { Speed(1.0) };
        let mut arriving = FxHashMap::<AreaIndex, Vec<PassageId>>::default();
        for (id, passage) in site.floors().flat_map(|(floor, _)| site.passages(floor)) {
            if can_use(passage.kind) {
                arriving.entry(site.area(passage.to)).or_default().push(id);
            }
        }
        let search = Search { escape: self, arriving, pace, walking_speed };
        let mut by_passage = BTreeMap::<PassageId, Vec<Descent>>::new();
        for (index, exit) in self.exits.iter().enumerate() {
            for descent in search.back_from(exit.points.iter().map(|&point| (point, Goal::Exit(index)))) {
                by_passage.entry(descent.passage).or_default().push(descent);
            }
        }
        for descents in by_passage.values_mut() {
            descents.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
            let best = descents[0].time;
            descents.retain(|descent| descent.time < best + CHANGE_OF_STAIR * 2.0);
            descents.truncate(EXITS_BEYOND);
        }
        for descent in search.back_from(refuges.iter().map(|&point| (point, Goal::Landing(point)))) {
            if descent.floors.1 < descent.passage.floor {
                by_passage.entry(descent.passage).or_default().push(descent);
            }
        }
        let is_direct = |it: &&Descent| !(it.floors.0..=it.floors.1).contains(&it.passage.floor);
        let direct = by_passage.values().flatten().filter(is_direct).map(|it| site.passage(it.passage).from);
        let exits = self.exits.iter().flat_map(|exit| exit.points.iter().copied());
        let with_direct_way: BTreeSet<_> = direct.chain(exits).map(|point| site.area(point)).collect();
        let mut by_floor = FxHashMap::<_, Vec<_>>::default();
        for (id, mut descents) in by_passage {
            // Nobody climbs a stair to come down past their own floor again, if they have another way.
            let is_level = id.floor == site.passage(id).to.floor;
            let is_detour = |it: &Descent| !is_level && (it.floors.0..=it.floors.1).contains(&id.floor);
            let area = site.area(site.passage(id).from);
            descents.retain(|it| !(is_detour(it) && with_direct_way.contains(&area)));
            by_floor.entry(id.floor).or_default().extend((!descents.is_empty()).then_some(descents));
        }
        Descents { by_floor, walking_speed }
    }

    /// The part of its floor that a point is in, and a point of the site there.
    pub fn locate(&self, floor: FloorNumber, at: DVec2) -> Option<(usize, Option<PointId>)> {
        let storey = self.site.storey(floor)?;
        let region = storey.region_at(at)?;
        let index = storey.points.iter().position(|point| point.region == Some(region));
        Some((region, index.map(|index| PointId { floor, index })))
    }

    /// The ways on foot from a point of a region: to the nearest few exits and stairs, or else to `named`.
    pub fn ways<'a>(
        &self,
        (floor, at, region): (FloorNumber, DVec2, usize),
        descents: &'a Descents,
        named: Option<(&Building, &str)>,
    ) -> Vec<Way<'a>> {
        enum End<'a> {
            Exit(usize),
            Passage(&'a [Descent]),
        }
        let site = &self.site;
        let is_here = |&point: &PointId| site.point(point).is_some_and(|it| it.region == Some(region));
        let away = |point: PointId| site.position(point).truncate().distance(at);
        let exits = self.exits.iter().enumerate().filter(|(_, exit)| exit.floor == floor);
        let exits = exits.filter_map(|(index, exit)| {
            let points = exit.points.iter().copied().filter(is_here);
            Some((points.min_by(|&a, &b| away(a).total_cmp(&away(b)))?, End::Exit(index)))
        });
        let passages = descents.by_floor.get(&floor).into_iter().flatten();
        let passages = passages.map(|it| (site.passage(it[0].passage).from, End::Passage(it)));
        let mut ends: Vec<_> = exits.chain(passages.filter(|(point, _)| is_here(point))).collect();
        ends.sort_by(|a, b| away(a.0).total_cmp(&away(b.0)));

        let is_wanted = |goal: Goal, stair: Option<Object>| {
            named.is_none_or(|(building, name)| {
                matches!(goal, Goal::Exit(index) if self.exits[index].is_called(building, name))
                    || stair.and_then(|it| self.stairs.get(&it)).is_some_and(|own| is_same_name(own, name))
            })
        };
        let (mut ways, mut reached) = (Vec::new(), 0);
        for (point, end) in ends {
            let Some(path) = site.path_from(at, region, point) else { continue };
            let (time, before) = (Seconds(path.length().0 / descents.walking_speed.0), ways.len());
            match end {
                End::Exit(index)
                    if self.exits[index].is_left_by(&path) && is_wanted(Goal::Exit(index), None) =>
                {
                    ways.push(Way { path, descent: None, goal: Goal::Exit(index), time });
                }
                End::Exit(_) => {}
                End::Passage(onward) => {
                    let wanted =
                        onward.iter().filter(|it| is_wanted(it.goal, Some(site.passage(it.passage).object)));
                    ways.extend(wanted.map(|it| Way {
                        path: path.clone(),
                        descent: Some(it),
                        goal: it.goal,
                        time: time + it.time,
                    }));
                }
            }
            reached += usize::from(ways.len() > before);
            if reached == CHOICES {
                break;
            }
        }
        ways
    }

    /// The way across a floor to one of its landings.
    pub fn way_to_landing(
        &self,
        at: DVec2,
        region: usize,
        landing: PointId,
        descents: &Descents,
    ) -> Option<Way<'static>> {
        let path = self.site.path_from(at, region, landing)?;
        let time = Seconds(path.length().0 / descents.walking_speed.0);
        Some(Way { path, descent: None, goal: Goal::Landing(landing), time })
    }

    /// Where a way that stays on its floor ends.
    pub fn end_of(&self, way: &Way) -> Option<PointId> {
        let (Goal::Exit(index), None) = (way.goal, way.descent) else { return None };
        let end = *way.path.parts.last()?.corners.last()?;
        self.exits[index].points.iter().copied().find(|&point| self.site.position(point).truncate() == end)
    }

    pub fn route(&self, way: &Way) -> Route {
        self.site.route_across(&way.path, way.descent.map(|it| (it.passage, Arc::clone(&it.route))))
    }

    /// Points just inside the corners of a floor's region, where the longest walk is likely to start.
    pub fn corners(&self, floor: FloorNumber, region: usize) -> Vec<DVec2> {
        let Some(layout) = self.site.storey(floor).and_then(|it| it.layout.as_ref()) else {
            return Vec::new();
        };
        let inside = &layout.regions[region];
        let inset = crate::polygon::grown(&inside.region.outline, -0.05);
        inset.into_iter().filter(|&at| inside.contains(at)).collect()
    }

    /// The entry of each passage of a stair.
    pub fn stair_gates(&self) -> impl Iterator<Item = (Object, GateIndex)> {
        let passages = self.site.floors().flat_map(|(floor, _)| self.site.passages(floor));
        passages.map(|(id, passage)| (passage.object, self.site.crowd_map().passage(id).entry))
    }
}

/// Dijkstra's search backwards over the passages.
struct Search<'a> {
    escape: &'a EscapeSite,
    arriving: FxHashMap<AreaIndex, Vec<PassageId>>,
    pace: Pace,
    walking_speed: Speed,
}

impl Search<'_> {
    fn back_from(&self, goals: impl Iterator<Item = (PointId, Goal)>) -> Vec<Descent> {
        let site = &self.escape.site;
        let mut best = FxHashMap::<PassageId, Descent>::default();
        let mut open = BinaryHeap::new();
        let offer = |open: &mut BinaryHeap<_>, best: &mut FxHashMap<_, Descent>, descent: Descent| {
            if best.get(&descent.passage).is_none_or(|known| descent.time < known.time) {
                open.push((cheapest_first(descent.time.0), descent.passage));
                best.insert(descent.passage, descent);
            }
        };
        for (point, goal) in goals {
            for &id in self.arriving.get(&site.area(point)).into_iter().flatten() {
                let is_way_out = |path: &FloorPath| match goal {
                    Goal::Exit(index) => self.escape.exits[index].is_left_by(path),
                    Goal::Landing(_) => true,
                };
                if let Some(path) = site.path_between(site.passage(id).to, point).filter(is_way_out) {
                    offer(&mut open, &mut best, self.descent(id, &path, goal, None));
                }
            }
        }
        while let Some((cost, id)) = open.pop() {
            let (onward, passage) = (best[&id].clone(), site.passage(id));
            if cost != cheapest_first(onward.time.0) {
                continue;
            }
            for &before in self.arriving.get(&site.area(passage.from)).into_iter().flatten() {
                let is_open = site.passage(before).connector != passage.connector
                    && best.get(&before).is_none_or(|known| known.time > onward.time);
                if let Some(path) =
                    is_open.then(|| site.path_between(site.passage(before).to, passage.from)).flatten()
                {
                    offer(&mut open, &mut best, self.descent(before, &path, onward.goal, Some(&onward)));
                }
            }
        }
        let mut found: Vec<_> = best.into_values().collect();
        found.sort_by_key(|descent| descent.passage);
        found
    }

    fn descent(&self, id: PassageId, beyond: &FloorPath, goal: Goal, onward: Option<&Descent>) -> Descent {
        let (site, map) = (&self.escape.site, self.escape.site.crowd_map());
        let route = site.route_along(id, beyond, onward.map(|it| (it.passage, Arc::clone(&it.route))));
        let across = match (route.lane, onward) {
            (Some(lane), Some(onward)) if lane.gate == map.passage(onward.passage).entry => Seconds::ZERO,
            (_, Some(_)) => Seconds(beyond.length().0 / self.walking_speed.0) + CHANGE_OF_STAIR,
            (_, None) => Seconds(beyond.length().0 / self.walking_speed.0),
        };
        let mut own = beyond.gates().chain([map.passage(id).entry]).collect::<Vec<_>>();
        let gates = match onward {
            None => own,
            Some(onward) => {
                let flow = |gate: &GateIndex| map.gates[*gate].flow.0;
                let narrowest = onward.gates.iter().map(flow).fold(f64::INFINITY, f64::min);
                own.retain(|gate| flow(gate) < narrowest - 1e-9);
                [&onward.gates[..], &own].concat()
            }
        };
        let floors = onward.map_or((beyond.floor, beyond.floor), |it| it.floors);
        Descent {
            passage: id,
            time: route.free_time(self.pace) + across + onward.map_or(Seconds::ZERO, |it| it.time),
            route,
            goal,
            gates,
            floors: (floors.0.min(beyond.floor), floors.1.max(beyond.floor)),
        }
    }
}
