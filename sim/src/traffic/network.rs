//! The building as a map of areas joined by rides and walks.
//!
//! An area is a connected part of a floor. Without walking, each floor is one area.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::building::{Building, Duty, FloorNumber, FloorSet};
use crate::elevator::{Cab, Levels, Machine};
use crate::people::{Place, Site, entrance_floors};

/// The stairs that people take by choice: floors up, and floors down.
const WILLING: (u32, u32) = (1, 2);
/// The floors of stairs that they take when there is no other way.
const MOST_STAIRS: u32 = 6;
/// The stairs and escalators in one walk, which bounds the search for walks.
const MOST_LINKS: usize = 12;
/// The bother of stairs, in seconds: within what people are willing to do, and beyond it.
const STAIRS_BOTHER: (f64, f64) = (25.0, 10_000.0);

/// Where someone is, or wants to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub floor: FloorNumber,
    pub area: usize,
    /// `None` where they start or end at the landing.
    pub place: Option<Place>,
}

/// One door set of one deck at one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Doorway {
    pub cab: Cab,
    pub door: usize,
    pub floor: FloorNumber,
}

/// An area that a line opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Halt {
    pub floor: FloorNumber,
    pub area: usize,
}

/// The decks of a bank that open on the same areas.
pub(super) struct Line {
    pub bank: usize,
    pub goods: bool,
    pub cabs: Vec<Cab>,
    /// In the order of travel upwards, with the time that a ride from the first takes.
    pub halts: Vec<(Halt, f64)>,
    /// The people that one of its decks holds.
    pub capacity: usize,
}

pub(super) struct Network {
    pub site: Option<Arc<Site>>,
    lowest: FloorNumber,
    entrances: FloorSet,
    pub unrecovered: FloorSet,
    pub lines: Vec<Line>,
    /// For each area, the lines that halt there, with the index of the halt.
    pub lines_at: Vec<Vec<(usize, usize)>>,
    /// For each area, those on other floors that people would walk to, with the bother in seconds.
    pub walks: Vec<Vec<(usize, f64)>>,
}

impl Network {
    pub fn new(building: &Building, machines: &[Machine], banks: &[usize], site: Option<Arc<Site>>) -> Self {
        let mut network = Self {
            unrecovered: site.as_ref().map(|site| site.unrecovered_floors()).unwrap_or_default(),
            site,
            lowest: building.floors.lowest(),
            entrances: entrance_floors(building),
            lines: Vec::new(),
            lines_at: Vec::new(),
            walks: Vec::new(),
        };
        network.find_lines(Levels(&building.floors), machines, banks);

        let halts =
            network.lines.iter().flat_map(|line| &line.halts).map(|(halt, _)| (halt.area, halt.floor));
        let mut floor_of: BTreeMap<usize, FloorNumber> = halts.collect();
        for floor in building.floors.all().iter() {
            match &network.site {
                Some(site) => {
                    let places = site.entrances(floor).iter().chain(site.desks(floor));
                    floor_of.extend(places.map(|&place| (site.area(place) as usize, floor)));
                }
                None => drop(floor_of.insert(network.whole_floor(floor).area, floor)),
            }
        }
        let areas = floor_of.last_key_value().map_or(0, |(area, _)| area + 1);
        network.lines_at = vec![Vec::new(); areas];
        for (index, line) in network.lines.iter().enumerate() {
            for (place, (halt, _)) in line.halts.iter().enumerate() {
                network.lines_at[halt.area].push((index, place));
            }
        }
        network.walks = vec![Vec::new(); areas];
        network.find_walks(&floor_of);
        network
    }

    fn find_lines(&mut self, levels: Levels, machines: &[Machine], banks: &[usize]) {
        /// What a stop that the car may make on the way adds to a ride, on average.
        const PASSING: f64 = 1.5;
        let mut known = BTreeMap::<(usize, bool, Vec<Halt>), usize>::new();
        for (lift, machine) in machines.iter().enumerate().filter(|(_, machine)| machine.capacity > 0) {
            for deck in 0..machine.car.decks.len() {
                let (cab, mut halts) = (Cab { lift, deck }, Vec::<Halt>::new());
                for stop in 0..machine.stops.len() {
                    let floor = machine.floor(stop, deck);
                    // On a split level an upper deck can come to floors out of their order.
                    let last = halts.last().map(|halt| halt.floor);
                    if last.is_none_or(|last| (levels.height(floor), floor) > (levels.height(last), last)) {
                        let first = halts.len();
                        for (_, spot) in self.doorways(machine, cab, floor) {
                            if !halts[first..].iter().any(|halt| halt.area == spot.area) {
                                halts.push(Halt { floor, area: spot.area });
                            }
                        }
                    }
                }
                let (bank, goods) = (banks[lift], machine.car.duty == Duty::Goods);
                let line = *known.entry((bank, goods, halts)).or_insert_with_key(|(_, _, halts)| {
                    let timed = |(index, halt): (usize, &Halt)| {
                        (*halt, levels.height(halt.floor) / machine.drive.speed + index as f64 * PASSING)
                    };
                    let halts = halts.iter().enumerate().map(timed).collect();
                    self.lines.push(Line {
                        bank,
                        goods,
                        cabs: Vec::new(),
                        halts,
                        capacity: machine.capacity,
                    });
                    self.lines.len() - 1
                });
                self.lines[line].cabs.push(cab);
            }
        }
    }

    fn find_walks(&mut self, floor_of: &BTreeMap<usize, FloorNumber>) {
        let Some(site) = &self.site else { return };
        let mut leaving = BTreeMap::<usize, Vec<_>>::new();
        for link in site.links() {
            leaving.entry(link.from as usize).or_default().push(link);
        }
        for (&start, &from) in floor_of {
            // The seconds and the flights of stairs to each area found, with fewest links first.
            let mut found = BTreeMap::from([(start, (0.0, 0_u32))]);
            let mut edge = vec![start];
            for _ in 0..MOST_LINKS {
                for area in std::mem::take(&mut edge) {
                    let (time, flights) = found[&area];
                    for link in leaving.get(&area).into_iter().flatten() {
                        let (to, further) =
                            (link.to as usize, (time + link.time.0, flights + u32::from(link.stairs)));
                        if found.get(&to).is_none_or(|best| (further.1, further.0) < (best.1, best.0)) {
                            found.insert(to, further);
                            edge.push(to);
                        }
                    }
                }
                edge.sort_unstable();
                edge.dedup();
            }
            let bother = |(area, (time, flights)): (usize, (f64, u32))| {
                let to = *floor_of.get(&area).filter(|_| area != start)?;
                let (stairs, willing) =
                    (flights.min(to.0.abs_diff(from.0)), if to > from { WILLING.0 } else { WILLING.1 });
                let extra = match stairs {
                    0 => 0.0,
                    _ if stairs <= willing => STAIRS_BOTHER.0,
                    _ if stairs <= MOST_STAIRS => STAIRS_BOTHER.1 + 100.0 * f64::from(stairs),
                    _ => return None,
                };
                Some((area, time + extra))
            };
            self.walks[start] = found.into_iter().filter_map(bother).collect();
        }
    }

    fn whole_floor(&self, floor: FloorNumber) -> Spot {
        Spot { floor, area: floor.0.abs_diff(self.lowest.0) as usize, place: None }
    }

    /// Where someone starts or ends on a floor: an entrance if it has them, or else a desk.
    pub fn end_of_trip(&self, floor: FloorNumber, whim: u64) -> Spot {
        let Some(site) = &self.site else { return self.whole_floor(floor) };
        let places = if self.entrances.contains(floor) { site.entrances(floor) } else { site.desks(floor) };
        let place = places[(whim % places.len() as u64) as usize];
        let known = !self.unrecovered.contains(floor);
        Spot { floor, area: site.area(place) as usize, place: known.then_some(place) }
    }

    /// The landing outside a doorway, if people can get to it.
    pub fn landing(&self, machine: &Machine, doorway: Doorway) -> Option<Spot> {
        let Some(site) = &self.site else { return Some(self.whole_floor(doorway.floor)) };
        let place = site.landing(machine.id, doorway.cab.deck, doorway.door, doorway.floor)?;
        Some(Spot { floor: doorway.floor, area: site.area(place) as usize, place: Some(place) })
    }

    /// The doorways that people can use between a deck and a floor, each with its landing.
    pub fn doorways(
        &self,
        machine: &Machine,
        cab: Cab,
        floor: FloorNumber,
    ) -> impl Iterator<Item = (Doorway, Spot)> {
        let doors = machine.car.decks[cab.deck].doors.iter().enumerate();
        doors.filter(move |(_, set)| set.serves.contains(floor)).filter_map(move |(door, _)| {
            let doorway = Doorway { cab, door, floor };
            Some((doorway, self.landing(machine, doorway)?))
        })
    }

    /// The doorway of a deck that opens on an area, or else any that it has on that floor.
    pub fn doorway_to(&self, machine: &Machine, cab: Cab, to: Halt) -> Option<(Doorway, Spot)> {
        self.doorways(machine, cab, to.floor).min_by_key(|(_, spot)| spot.area != to.area)
    }
}
