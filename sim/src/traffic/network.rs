//! The building as a map of areas joined by rides and walks.
//!
//! An area is a connected part of a floor. Without walking, each floor is one area.

use std::collections::BTreeMap;
use std::sync::Arc;

use typed_index_collections::{TiSlice, TiVec, ti_vec};

use crate::building::{Building, Duty, FloorNumber, FloorSet};
use crate::elevator::{CarDeck, CarIndex, CarSpec, FloorHeights};
use crate::index::indices;
use crate::people::{AreaIndex, AreaLink, PointId, Site, entrance_floors};
use crate::units::Seconds;

/// The floors that people climb, and that they walk down, by choice.
const STAIRS_UP_BY_CHOICE: u32 = 1;
const STAIRS_DOWN_BY_CHOICE: u32 = 2;
/// The floors of stairs that they take when there is no other way.
const MOST_STAIRS: u32 = 6;
/// The stairs and escalators in one walk, which bounds the search for walks.
const MOST_LINKS: usize = 12;
/// What stairs add to the cost of a route: those taken by choice, and those taken as a last resort.
const STAIRS_COST: Seconds = Seconds(25.0);
const LAST_RESORT_STAIRS_COST: Seconds = Seconds(10_000.0);

indices! {
    /// A group, or a car that is in none, in the order of [`Building::car_groups`].
    GroupIndex,
    /// A [`Line`].
    LineIndex,
}

/// The ways between floors that someone will take on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mobility {
    /// Escalators, and stairs for a floor or two or where no car goes.
    StairsByChoice,
    /// Escalators, and stairs only where no car goes.
    StairsAsLastResort,
    /// Escalators, and ramps where no car goes.
    NoStairs,
    /// Ramps where no car goes.
    StepFree,
}

/// A way on foot from one area to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footway {
    pub to: AreaIndex,
    time: Seconds,
    /// The floors that it takes by stairs or ramps.
    stairs: u32,
    /// Whether that is few enough to be taken by choice.
    is_short: bool,
    /// Whether ramps and walkways alone lead there too.
    is_step_free: bool,
}

impl Footway {
    /// What it adds to the cost of a route, for someone who will take it.
    pub fn cost(&self, mobility: Mobility) -> Option<Seconds> {
        let extra = match mobility {
            Mobility::StepFree if !self.is_step_free => return None,
            _ if self.stairs == 0 => Seconds::ZERO,
            Mobility::NoStairs if !self.is_step_free => return None,
            Mobility::StairsByChoice if self.is_short => STAIRS_COST,
            _ => LAST_RESORT_STAIRS_COST + Seconds(100.0) * f64::from(self.stairs),
        };
        Some(self.time + extra)
    }
}

/// Where someone is, or wants to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    pub floor: FloorNumber,
    pub area: AreaIndex,
    /// `None` where they start or end at the landing.
    pub point: Option<PointId>,
}

/// One door set of one deck at one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LandingDoor {
    pub deck: CarDeck,
    /// Its index among the deck's door sets.
    pub door_set: usize,
    pub floor: FloorNumber,
}

/// An area that a line opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineStop {
    pub floor: FloorNumber,
    pub area: AreaIndex,
}

/// The decks of a group that open on the same areas. Routes are planned over lines, as on a metro map.
pub(super) struct Line {
    pub group: GroupIndex,
    /// Whether people take it only where nothing else serves, as with a goods car.
    pub is_reserved: bool,
    pub decks: Vec<CarDeck>,
    /// In the order of travel upwards. The difference between two times is about the ride between them.
    pub stops: Vec<(LineStop, Seconds)>,
    /// The people that one of its decks holds.
    pub capacity: usize,
}

pub(super) struct Network {
    pub site: Option<Arc<Site>>,
    lowest: FloorNumber,
    entrances: FloorSet,
    /// The imported floors whose walkable space is not known.
    pub unrecovered: FloorSet,
    pub lines: TiVec<LineIndex, Line>,
    /// For each area, the lines that stop there, each with the index into its `stops`.
    pub lines_at: TiVec<AreaIndex, Vec<(LineIndex, usize)>>,
    /// For each area, the ways on foot to others.
    pub walks: TiVec<AreaIndex, Vec<Footway>>,
}

impl Network {
    pub fn new(
        building: &Building,
        cars: &TiSlice<CarIndex, CarSpec>,
        group_of: impl Fn(CarIndex) -> GroupIndex,
        site: Option<Arc<Site>>,
    ) -> Self {
        let mut network = Self {
            unrecovered: site.as_ref().map(|site| site.unrecovered_floors()).unwrap_or_default(),
            site,
            lowest: building.floors.lowest(),
            entrances: entrance_floors(building),
            lines: TiVec::new(),
            lines_at: TiVec::new(),
            walks: TiVec::new(),
        };
        network.find_lines(FloorHeights(&building.floors), cars, group_of);

        let stops = network.lines.iter().flat_map(|line| &line.stops);
        let mut floor_of: BTreeMap<_, _> = stops.map(|(stop, _)| (stop.area, stop.floor)).collect();
        for floor in building.floors.all().iter() {
            match &network.site {
                Some(site) => {
                    let points = site.entrances(floor).iter().chain(site.desks(floor));
                    floor_of.extend(points.map(|&point| (site.area(point), floor)));
                }
                None => drop(floor_of.insert(network.whole_floor(floor).area, floor)),
            }
        }
        let areas = floor_of.last_key_value().map_or(0, |(area, _)| area.0 + 1);
        network.lines_at = ti_vec![Vec::new(); areas];
        for (index, line) in network.lines.iter_enumerated() {
            for (position, (stop, _)) in line.stops.iter().enumerate() {
                network.lines_at[stop.area].push((index, position));
            }
        }
        network.walks = ti_vec![Vec::new(); areas];
        network.find_walks(&floor_of);
        network
    }

    fn find_lines(
        &mut self,
        heights: FloorHeights,
        cars: &TiSlice<CarIndex, CarSpec>,
        group_of: impl Fn(CarIndex) -> GroupIndex,
    ) {
        /// What a stop that the car may make on the way adds to a ride, on average.
        const PER_STOP_PASSED: Seconds = Seconds(1.5);
        let mut public_floors = BTreeMap::<GroupIndex, FloorSet>::new();
        for (car, spec) in cars.iter_enumerated().filter(|(_, spec)| spec.car.duty == Duty::Passenger) {
            let floors = public_floors.entry(group_of(car)).or_default();
            *floors = floors.union(&spec.car.serves());
        }
        let mut known = BTreeMap::new();
        for (car, spec) in cars.iter_enumerated().filter(|(_, spec)| spec.capacity > 0) {
            for deck in spec.decks().map(|deck| CarDeck { car, deck }) {
                let (group, stops) = (group_of(car), self.stops_of(heights, spec, deck));
                // A firefighting car in a passenger group works with it, on that group's own floors.
                let shared =
                    public_floors.get(&group).filter(|_| spec.car.duty == Duty::Fire).map(|floors| {
                        (
                            group,
                            false,
                            stops.iter().copied().filter(|stop| floors.contains(stop.floor)).collect(),
                        )
                    });
                for key in [(group, spec.car.duty != Duty::Passenger, stops)].into_iter().chain(shared) {
                    let line = *known.entry(key).or_insert_with_key(|&(_, is_reserved, ref stops)| {
                        let timed = |(index, stop): (usize, &LineStop)| {
                            let travel = spec.drive.time_at_speed(heights.of(stop.floor));
                            (*stop, travel + PER_STOP_PASSED * index as f64)
                        };
                        let stops = stops.iter().enumerate().map(timed).collect();
                        let line =
                            Line { group, is_reserved, decks: Vec::new(), stops, capacity: spec.capacity };
                        self.lines.push_and_get_key(line)
                    });
                    self.lines[line].decks.push(deck);
                }
            }
        }
    }

    /// The areas that a deck opens on, in the order of travel upwards.
    fn stops_of(&self, heights: FloorHeights, spec: &CarSpec, deck: CarDeck) -> Vec<LineStop> {
        let mut stops = Vec::<LineStop>::new();
        for floor in spec.stops.keys().map(|stop| spec.floor(stop, deck.deck)) {
            // On a split level an upper deck can come to floors out of their order.
            let last = stops.last().map(|stop| stop.floor);
            if last.is_none_or(|last| (heights.of(floor), floor) > (heights.of(last), last)) {
                let first = stops.len();
                for (_, landing) in self.doors(spec, deck, floor) {
                    if !stops[first..].iter().any(|stop| stop.area == landing.area) {
                        stops.push(LineStop { floor, area: landing.area });
                    }
                }
            }
        }
        stops
    }

    fn find_walks(&mut self, floor_of: &BTreeMap<AreaIndex, FloorNumber>) {
        let Some(site) = &self.site else { return };
        let mut leaving = BTreeMap::<AreaIndex, Vec<_>>::new();
        for link in site.links() {
            leaving.entry(link.from).or_default().push(link);
        }
        for (&start, &from) in floor_of {
            let found = walks_from(start, &leaving, |_| true);
            let step_free = walks_from(start, &leaving, |link| link.is_step_free);
            let footway = |(area, (flights, time)): (AreaIndex, (u32, Seconds))| {
                let to = *floor_of.get(&area).filter(|_| area != start)?;
                let stairs = flights.min(to.0.abs_diff(from.0));
                let is_short = stairs <= if to > from { STAIRS_UP_BY_CHOICE } else { STAIRS_DOWN_BY_CHOICE };
                let is_step_free = step_free.contains_key(&area);
                (stairs <= MOST_STAIRS).then_some(Footway { to: area, time, stairs, is_short, is_step_free })
            };
            self.walks[start] = found.into_iter().filter_map(footway).collect();
        }
    }

    fn whole_floor(&self, floor: FloorNumber) -> Location {
        Location { floor, area: AreaIndex(floor.0.abs_diff(self.lowest.0) as usize), point: None }
    }

    /// Where someone starts or ends on a floor: one of its entrances if it has them, or else a desk.
    pub fn end_of_trip(&self, floor: FloorNumber, random: u64) -> Location {
        let Some(site) = &self.site else { return self.whole_floor(floor) };
        let points = if self.entrances.contains(floor) { site.entrances(floor) } else { site.desks(floor) };
        let point = points[(random % points.len() as u64) as usize];
        let known = !self.unrecovered.contains(floor);
        Location { floor, area: site.area(point), point: known.then_some(point) }
    }

    /// A point of the site.
    pub fn location(&self, point: PointId) -> Location {
        let Some(site) = &self.site else { return self.whole_floor(point.floor()) };
        Location { floor: point.floor(), area: site.area(point), point: Some(point) }
    }

    /// The landing outside a door, if people can get to it.
    pub fn landing(&self, spec: &CarSpec, door: LandingDoor) -> Option<Location> {
        let Some(site) = &self.site else { return Some(self.whole_floor(door.floor)) };
        let point = site.landing(spec.id, door.deck.deck.0, door.door_set, door.floor)?;
        Some(Location { floor: door.floor, area: site.area(point), point: Some(point) })
    }

    /// The doors that people can use between a deck and a floor, each with its landing.
    pub fn doors(
        &self,
        spec: &CarSpec,
        deck: CarDeck,
        floor: FloorNumber,
    ) -> impl Iterator<Item = (LandingDoor, Location)> {
        let sets = spec.deck(deck.deck).doors.iter().enumerate();
        sets.filter(move |(_, set)| set.serves.contains(floor)).filter_map(move |(door_set, _)| {
            let door = LandingDoor { deck, door_set, floor };
            Some((door, self.landing(spec, door)?))
        })
    }

    /// The door of a deck that opens on an area, or else any that it has on that floor.
    pub fn door_to(&self, spec: &CarSpec, deck: CarDeck, to: LineStop) -> Option<(LandingDoor, Location)> {
        self.doors(spec, deck, to.floor).min_by_key(|(_, landing)| landing.area != to.area)
    }
}

/// For each area that these links lead to: the fewest flights of stairs to it, and the least time with so few.
fn walks_from(
    start: AreaIndex,
    leaving: &BTreeMap<AreaIndex, Vec<&AreaLink>>,
    is_usable: impl Fn(&AreaLink) -> bool,
) -> BTreeMap<AreaIndex, (u32, Seconds)> {
    let mut found = BTreeMap::from([(start, (0, Seconds::ZERO))]);
    let mut frontier = vec![start];
    for _ in 0..MOST_LINKS {
        for area in std::mem::take(&mut frontier) {
            let (flights, time) = found[&area];
            for link in leaving.get(&area).into_iter().flatten().filter(|link| is_usable(link)) {
                let further = (flights + u32::from(link.stairs), time + link.time);
                if found.get(&link.to).is_none_or(|best| further < *best) {
                    found.insert(link.to, further);
                    frontier.push(link.to);
                }
            }
        }
        frontier.sort_unstable();
        frontier.dedup();
    }
    found
}
