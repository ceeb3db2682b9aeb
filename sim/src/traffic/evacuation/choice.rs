//! Each person takes the way that should get them out soonest, given who has chosen it before them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;
use typed_index_collections::{TiVec, ti_vec};

use super::outcome::Travel;
use super::plan::Evacuee;
use crate::building::{Egress, Evacuation, FloorNumber};
use crate::people::{AreaIndex, ConnectorKind, Descents, EscapeSite, GateIndex, Goal, PointId, Start, Way};
use crate::traffic::event::PersonId;
use crate::traffic::network::{GroupIndex, LineStop, Mobility};
use crate::traffic::passenger::Passenger;
use crate::traffic::planner::{Leg, NextLeg, Planner};
use crate::traffic::setup::{Choice, RunSetup};
use crate::units::{Metres, Seconds};

/// The most cars that anyone changes between on the way out.
const MOST_RIDES: u8 = 8;
/// How many of a floor's corners are tried as the start of its longest walk.
const CORNERS_TRIED: usize = 200;

/// When a gate or a group will have passed everyone who has chosen it so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    pub busy_until: Seconds,
    pub people: usize,
    /// Their share of its time, added up.
    pub work: Seconds,
    /// When the first of them gets there.
    pub first: Option<Seconds>,
    /// The quickest of their rides.
    pub ride: Option<Seconds>,
}

/// The rest of the way out from a landing.
struct CarTrip<'a> {
    /// Where the first car is boarded.
    landing: PointId,
    /// For each ride: its group, the ride itself, and one person's share of the group's time.
    rides: Vec<(GroupIndex, Seconds, Seconds)>,
    exit: (usize, PointId),
    /// From the last car to the exit, if that is on one floor.
    way_out: Option<Way<'a>>,
}

pub(super) struct Chooser<'a> {
    setup: &'a RunSetup,
    escape: &'a EscapeSite,
    by: Egress,
    planner: Planner,
    /// For those who can use stairs, and those who cannot.
    descents: Arc<[Descents; 2]>,
    /// An open exit in each area that has any, those nearest the ground first.
    exit_areas: Vec<(usize, PointId)>,
    has_refuges: bool,
    /// When each gate will have passed everyone who has chosen it so far.
    gate_loads: TiVec<GateIndex, Seconds>,
    pub car_loads: TiVec<GroupIndex, Load>,
    longest_travel: BTreeMap<FloorNumber, Travel>,
    /// The parts of floors that people start in.
    regions: BTreeSet<(FloorNumber, usize)>,
    notes: BTreeSet<String>,
}

impl<'a> Chooser<'a> {
    pub fn new(setup: &'a RunSetup, escape: &'a EscapeSite, evacuation: &Evacuation) -> Self {
        let (site, by) = (&escape.site, evacuation.by);
        let exits = escape.exits.iter().enumerate();
        let mut exit_areas: Vec<_> =
            exits.flat_map(|(index, it)| it.points.iter().map(move |&at| (index, at))).collect();
        exit_areas.sort_by_key(|&(_, point)| (point.floor().0.unsigned_abs(), site.area(point)));
        exit_areas.dedup_by_key(|(_, point)| site.area(*point));
        let none = || escape.descents(setup.pace, &[], |_| false);
        let mut chooser = Self {
            setup,
            escape,
            by,
            planner: Planner::new(Arc::clone(&setup.network), ti_vec![true; setup.cars.len()]),
            descents: Arc::new([none(), none()]),
            exit_areas,
            has_refuges: false,
            gate_loads: ti_vec![Seconds::ZERO; site.crowd_map().gates.len()],
            car_loads: ti_vec![Load::default(); setup.groups.len()],
            longest_travel: BTreeMap::new(),
            regions: BTreeSet::new(),
            notes: BTreeSet::new(),
        };
        let refuges = if by == Egress::Both { chooser.refuge_landings() } else { Vec::new() };
        chooser.has_refuges = !refuges.is_empty();
        chooser.descents = Arc::new([
            escape.descents(setup.pace, &refuges, |kind| by != Egress::Cars || kind != ConnectorKind::Stair),
            escape.descents(setup.pace, &[], ConnectorKind::is_step_free),
        ]);
        if by != Egress::Stairs && setup.cars.is_empty() {
            chooser.notes.insert("The building has no cars.".into());
        }
        chooser
    }

    /// A landing in each part of each refuge floor from which cars lead out.
    fn refuge_landings(&mut self) -> Vec<PointId> {
        let (floors, descents) = (&self.setup.building.floors, Arc::clone(&self.descents));
        let mut landings = Vec::new();
        for (floor, _) in floors.iter().filter(|(_, floor)| floor.refuge) {
            let stops = self.setup.network.lines.iter().flat_map(|line| &line.stops);
            let areas: BTreeSet<_> =
                stops.filter(|(stop, _)| stop.floor == floor).map(|(stop, _)| stop.area).collect();
            let trips =
                areas.into_iter().filter_map(|area| self.car_trip(area, PersonId(0), false, &descents[0]));
            let before = landings.len();
            landings.extend(trips.map(|trip| trip.landing).filter(|landing| landing.floor() == floor));
            if landings.len() == before {
                self.notes.insert(format!("No car leads out from refuge floor {}.", floors.label(floor)));
            }
        }
        landings
    }

    pub fn choose(&mut self, id: PersonId, passenger: &Passenger, start: Start) -> Evacuee {
        let (escape, all_descents) = (self.escape, Arc::clone(&self.descents));
        let descents = &all_descents[usize::from(passenger.wheelchair)];
        let mut evacuee = Evacuee { start, route: None, ride: None, exit: None, needs_step_free_way: false };
        let Start { floor, at, ref exit, .. } = evacuee.start;
        let Some((region, point)) = escape.locate(floor, at) else { return evacuee };
        let from = (floor, at, region);
        self.regions.insert((floor, region));

        let mut ways = escape.ways(from, descents, None);
        if !passenger.wheelchair {
            self.note_travel(floor, &ways);
        }
        let mut is_assigned = false;
        if let Some(name) = exit {
            let named = escape.ways(from, descents, Some((&self.setup.building, name)));
            is_assigned = !named.is_empty();
            if is_assigned {
                ways = named;
            } else if !passenger.wheelchair {
                let room = evacuee.start.room.map(|it| self.setup.building.name_of(it)).unwrap_or_default();
                self.notes.insert(format!("{room} has no way to \"{name}\", so its people choose another."));
            }
        }
        let is_refuge = self.setup.building.floors.get(floor).is_some_and(|floor| floor.refuge);
        let rides_from_here = match self.by {
            Egress::Stairs => false,
            Egress::Cars => true,
            Egress::Both => !self.has_refuges || is_refuge || ways.is_empty(),
        };
        let mut options: Vec<_> = ways
            .into_iter()
            .filter_map(|way| match way.goal {
                Goal::Exit(_) => Some((way, None)),
                Goal::Landing(landing) => {
                    let trip = self.car_trip(escape.site.area(landing), id, false, descents)?;
                    Some((way, Some(CarTrip { landing, ..trip })))
                }
            })
            .collect();
        if let Some(point) = point.filter(|_| rides_from_here && !is_assigned)
            && let Some(trip) = self.car_trip(escape.site.area(point), id, passenger.wheelchair, descents)
        {
            // Where the cars are a walk away by escalator, the trip begins from any point of this floor.
            let landing = if trip.landing.floor() == floor { trip.landing } else { point };
            let way = escape.way_to_landing(at, region, landing, descents);
            options.extend(way.map(|way| (way, Some(CarTrip { landing, ..trip }))));
        }

        let timed =
            options.iter().map(|(way, trip)| (self.time_out(passenger.time, way, trip.as_ref()), way, trip));
        let Some((_, way, trip)) = timed.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) else {
            evacuee.needs_step_free_way =
                passenger.wheelchair && !escape.ways(from, &all_descents[0], None).is_empty();
            return evacuee;
        };
        self.add_load(passenger.time, way, trip.as_ref());
        evacuee.route = Some(escape.route(way));
        evacuee.ride = trip.as_ref().map(|trip| (trip.landing, trip.exit.1));
        evacuee.exit = match way.goal {
            Goal::Exit(exit) => Some(exit),
            Goal::Landing(_) => trip.as_ref().map(|trip| trip.exit.0),
        };
        evacuee
    }

    /// When someone who moves at this time should be out: their own way, after the longest queue on it.
    fn time_out(&self, moves: Seconds, way: &Way, trip: Option<&CarTrip>) -> Seconds {
        let gates = way.gates().chain(trip.iter().flat_map(|trip| &trip.way_out).flat_map(Way::gates));
        let rides = trip.iter().flat_map(|trip| &trip.rides);
        let cars = rides.clone().map(|&(group, ..)| self.car_loads[group].busy_until);
        let queue = gates.map(|gate| self.gate_loads[gate]).chain(cars).fold(moves, Seconds::max);
        // They wait for a car as long as it takes to come up to them.
        let riding: Seconds = rides.map(|&(_, ride, _)| ride * 2.0).sum();
        queue
            + way.time
            + riding
            + trip.and_then(|it| it.way_out.as_ref()).map_or(Seconds::ZERO, |it| it.time)
    }

    fn add_load(&mut self, moves: Seconds, way: &Way, trip: Option<&CarTrip>) {
        let mut gates: Vec<_> =
            way.gates().chain(trip.iter().flat_map(|it| &it.way_out).flat_map(Way::gates)).collect();
        gates.sort_unstable();
        gates.dedup();
        for gate in gates {
            let flow = self.escape.site.crowd_map().gates[gate].flow;
            self.gate_loads[gate] = self.gate_loads[gate].max(moves) + Seconds(1.0 / flow.0);
        }
        let mut arrives = moves + way.time;
        for &(group, ride, share) in trip.iter().flat_map(|trip| &trip.rides) {
            let load = &mut self.car_loads[group];
            load.busy_until = load.busy_until.max(moves) + share;
            (load.people, load.work) = (load.people + 1, load.work + share);
            load.first = Some(load.first.map_or(arrives, |first| first.min(arrives)));
            load.ride = Some(load.ride.map_or(ride, |quickest| quickest.min(ride)));
            arrives += ride;
        }
    }

    /// The cars that someone would take out from an area, as the engine will choose them.
    fn car_trip<'d>(
        &self,
        from: AreaIndex,
        id: PersonId,
        wheelchair: bool,
        descents: &'d Descents,
    ) -> Option<CarTrip<'d>> {
        let (setup, site) = (self.setup, &self.escape.site);
        let mobility = if wheelchair { Mobility::StepFree } else { Mobility::NoStairs };
        let landing_of = |leg: &Leg, stop: LineStop| {
            let deck = leg.decks[(setup.random(id, Choice::Door) % leg.decks.len() as u64) as usize];
            setup.network.door_to(&setup.cars[deck.car], deck, stop)?.1.point
        };
        let areas = setup.network.walks.len();
        let to_exit = |&(exit, point): &(usize, PointId)| {
            let (mut legs, mut area, goal) = (Vec::new(), from, site.area(point));
            (from.0.max(goal.0) < areas).then_some(())?;
            for rides in 0..MOST_RIDES {
                match self.planner.next_leg(
                    area,
                    goal,
                    mobility,
                    setup.random(id, Choice::Group(rides)),
                    |_| 0.0,
                )? {
                    NextLeg::Walk => break,
                    NextLeg::Ride(leg) => area = legs.push_mut(leg).to.area,
                }
            }
            let (landing, last) = (landing_of(legs.first()?, legs.first()?.from)?, legs.last()?);
            let rides = legs.iter().map(|leg| self.ride(leg, if wheelchair { 4 } else { 1 })).collect();
            let set_down = landing_of(last, last.to)?;
            let at = site.position(set_down).truncate();
            let region = self.escape.locate(set_down.floor(), at)?.0;
            let ways = self.escape.ways((set_down.floor(), at, region), descents, None).into_iter();
            let ways = ways.filter_map(|way| {
                Some((self.time_out(Seconds::ZERO, &way, None), self.escape.end_of(&way)?, way))
            });
            Some(match ways.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) {
                Some((_, end, way @ Way { goal: Goal::Exit(exit), .. })) => {
                    CarTrip { landing, rides, exit: (exit, end), way_out: Some(way) }
                }
                _ => CarTrip { landing, rides, exit: (exit, point), way_out: None },
            })
        };
        let time = |trip: &CarTrip| trip.rides.iter().map(|ride| ride.1.0).sum::<f64>();
        self.exit_areas.iter().filter_map(to_exit).min_by(|a, b| time(a).total_cmp(&time(b)))
    }

    /// A ride's time, and one person's share of the round trip of cars that fill at one floor.
    fn ride(&self, leg: &Leg, places: usize) -> (GroupIndex, Seconds, Seconds) {
        let (spec, heights) = (&self.setup.cars[leg.decks[0].car], self.setup.heights());
        let flight = spec.drive.time((heights.of(leg.from.floor) - heights.of(leg.to.floor)).abs());
        let ride = flight + spec.start_delay + spec.door_cycle + spec.transfer * spec.capacity as f64;
        let share = ride * 2.0 * places as f64 / (spec.capacity * leg.decks.len()) as f64;
        (leg.group, ride, share)
    }

    fn note_travel(&mut self, floor: FloorNumber, ways: &[Way]) {
        let Some(nearest) = ways.iter().min_by(|a, b| a.travel().0.total_cmp(&b.travel().0)) else { return };
        if nearest.travel() > self.longest_travel.get(&floor).map_or(Metres::ZERO, |it| it.distance) {
            self.longest_travel.insert(floor, Travel { distance: nearest.travel(), path: nearest.line() });
        }
    }

    /// The longest walk on each floor, and what the user should know.
    pub fn finish(mut self) -> (BTreeMap<FloorNumber, Travel>, Vec<String>) {
        let descents = Arc::clone(&self.descents);
        for (floor, region) in std::mem::take(&mut self.regions) {
            let corners: Vec<DVec2> = self.escape.corners(floor, region);
            for &at in corners.iter().step_by(corners.len().div_ceil(CORNERS_TRIED).max(1)) {
                self.note_travel(floor, &self.escape.ways((floor, at, region), &descents[0], None));
            }
        }
        let (building, unknown) = (&self.setup.building, &self.setup.network.unrecovered);
        if !unknown.is_empty() {
            let floors = building.floors.labels(unknown);
            self.notes.insert(format!(
                "The walkable space of floors {floors} is not known, so nothing holds people up there."
            ));
        }
        if self.exit_areas.is_empty() {
            self.notes.insert("No entrance floor has an outside door that is open.".into());
        }
        if self.escape.stairs.is_empty() && building.floors.len() > 1 {
            self.notes.insert("The building has no stair, so only its cars lead to other floors.".into());
        }
        if building.settings.estimated {
            self.notes.insert("The populations are the import's estimates.".into());
        }
        (self.longest_travel, self.notes.into_iter().collect())
    }
}
