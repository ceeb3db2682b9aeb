//! Which way someone goes next: on foot, or by which cars to which floor.
//!
//! A route's cost is about the time that it takes, with penalties for what people avoid.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use super::network::{GroupIndex, Line, LineStop, Mobility, Network};
use crate::elevator::{CarDeck, CarIndex};
use crate::people::AreaIndex;
use crate::units::Seconds;

/// The cost of waiting for a car and boarding it.
const BOARDING_COST: Seconds = Seconds(90.0);
/// The same for a goods or firefighting car, which people take only where nothing else serves.
const RESERVED_BOARDING_COST: Seconds = Seconds(2_000.0);
const NO_ROUTE: Seconds = Seconds(f64::INFINITY);
/// The most directions that are cached, over all destinations: 256 MB, and enough for 5,000 floors.
const CACHE_LIMIT: usize = 32_000_000;

/// One ride, and the decks that can give it.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub group: GroupIndex,
    pub decks: Arc<[CarDeck]>,
    pub from: LineStop,
    pub to: LineStop,
}

pub(super) enum NextLeg {
    /// The rest is on foot.
    Walk,
    /// Walk to the start of this leg, and ride.
    Ride(Leg),
}

/// What to do in one area to reach some destination. There is one for each pair of areas, so it is kept small.
#[derive(Clone, Copy)]
struct Directions {
    /// The area to board in, or the destination: this one, or one to walk to.
    walk_to: u32,
    /// For those who board here: the area to get out in.
    ride_to: u32,
}

impl Directions {
    const NONE: Self = Self { walk_to: u32::MAX, ride_to: 0 };

    fn walk_to(self) -> Option<AreaIndex> {
        (self.walk_to != Self::NONE.walk_to).then_some(AreaIndex(self.walk_to as usize))
    }

    fn ride_to(self) -> AreaIndex {
        AreaIndex(self.ride_to as usize)
    }
}

#[derive(Default)]
struct Cache {
    /// By destination, and then by the area that someone is in.
    directions: FxHashMap<(AreaIndex, Mobility), TiVec<AreaIndex, Directions>>,
    /// The groups that run between two areas, each with its share of the riders.
    legs: FxHashMap<(AreaIndex, AreaIndex), Vec<(Leg, f64)>>,
}

/// Plans with some of the cars. Its answers do not depend on what it was asked before.
pub(super) struct Planner {
    network: Arc<Network>,
    usable: TiVec<CarIndex, bool>,
    cache: Mutex<Cache>,
}

impl Planner {
    pub fn new(network: Arc<Network>, usable: TiVec<CarIndex, bool>) -> Self {
        Self { network, usable, cache: Mutex::default() }
    }

    /// `None` if there is no route. Among groups that make the same ride, `random` picks in
    /// proportion to what they can carry. If that group already has a carload waiting, as
    /// `loads_waiting` tells, the one with the least waiting for each deck is taken instead.
    pub fn next_leg(
        &self,
        from: AreaIndex,
        to: AreaIndex,
        mobility: Mobility,
        random: u64,
        loads_waiting: impl Fn(&Leg) -> f64,
    ) -> Option<NextLeg> {
        let cache = &mut *self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.directions.len() * self.network.walks.len() + cache.legs.len() * 100 > CACHE_LIMIT {
            *cache = Cache::default();
        }
        let directions =
            cache.directions.entry((to, mobility)).or_insert_with(|| self.directions_to(to, mobility));
        let board = directions[from].walk_to()?;
        if board == to {
            return Some(NextLeg::Walk);
        }
        let alight = directions[board].ride_to();
        let legs = cache.legs.entry((board, alight)).or_insert_with(|| self.legs(board, alight));
        let mut left = (random % 4096) as f64 / 4096.0 * legs.iter().map(|(_, share)| share).sum::<f64>();
        let chosen = legs.iter().find(|(_, share)| {
            left -= share;
            left < 0.0
        });
        let mut leg = &chosen.or(legs.first())?.0;
        if legs.len() > 1 && loads_waiting(leg) >= 1.0 {
            let backlog = |leg: &Leg| loads_waiting(leg) / leg.decks.len() as f64;
            leg = legs.iter().map(|(leg, _)| leg).min_by(|a, b| backlog(a).total_cmp(&backlog(b)))?;
        }
        Some(NextLeg::Ride(leg.clone()))
    }

    fn usable_decks<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = CarDeck> + 'a {
        line.decks.iter().copied().filter(|deck| self.usable[deck.car])
    }

    /// Works back from the destination, allowing one more ride in each round.
    fn directions_to(&self, goal: AreaIndex, mobility: Mobility) -> TiVec<AreaIndex, Directions> {
        let areas = self.network.walks.len();
        let mut directions: TiVec<AreaIndex, _> = ti_vec![Directions::NONE; areas];
        // The cost from each area: for those who board there, and for those who may walk first.
        let mut boarding: TiVec<AreaIndex, _> = ti_vec![NO_ROUTE; areas];
        let mut walking = boarding.clone();
        boarding[goal] = Seconds::ZERO;
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (area, walks) in self.network.walks.iter_enumerated() {
                let walks = walks.iter().filter_map(|way| Some((way.to, way.cost(mobility)?)));
                for (to, cost) in [(area, Seconds::ZERO)].into_iter().chain(walks) {
                    if cost + boarding[to] < walking[area] {
                        (walking[area], directions[area].walk_to) = (cost + boarding[to], to.0 as u32);
                    }
                }
            }
            for line in self.network.lines.iter().filter(|line| self.usable_decks(line).next().is_some()) {
                let entry = if line.is_reserved { RESERVED_BOARDING_COST } else { BOARDING_COST };
                // Goes along the line, keeping the best place to get out among the stops passed.
                let mut sweep = |floors: &mut dyn Iterator<Item = &[(LineStop, Seconds)]>, sign: f64| {
                    let (mut onward, mut exit) = (NO_ROUTE, goal);
                    for floor in floors {
                        for &(stop, time) in floor {
                            let cost = entry + time * sign + onward;
                            if cost < boarding[stop.area] - Seconds(1e-6) {
                                (boarding[stop.area], directions[stop.area].ride_to) = (cost, exit.0 as u32);
                                improved = true;
                            }
                        }
                        for &(stop, time) in floor {
                            if walking[stop.area] - time * sign < onward {
                                (onward, exit) = (walking[stop.area] - time * sign, stop.area);
                            }
                        }
                    }
                };
                let floors = || line.stops.chunk_by(|a, b| a.0.floor == b.0.floor);
                sweep(&mut floors(), 1.0);
                sweep(&mut floors().rev(), -1.0);
            }
        }
        directions
    }

    /// One leg for each group that runs between two areas, with its share of the riders.
    fn legs(&self, from: AreaIndex, to: AreaIndex) -> Vec<(Leg, f64)> {
        let network = &self.network;
        let mut direct: Vec<_> = network.lines_at[from]
            .iter()
            .filter_map(|&(index, first)| {
                let &(_, last) = network.lines_at[to].iter().find(|(other, _)| *other == index)?;
                let line = &network.lines[index];
                self.usable_decks(line).next().map(|_| (line, line.stops[first], line.stops[last]))
            })
            .collect();
        if direct.iter().any(|(line, ..)| !line.is_reserved) {
            direct.retain(|(line, ..)| !line.is_reserved);
        }
        direct.sort_by_key(|(line, ..)| line.group);
        let by_group = direct.chunk_by(|a, b| a.0.group == b.0.group).map(|lines| {
            let mut decks: Vec<_> = lines.iter().flat_map(|(line, ..)| self.usable_decks(line)).collect();
            decks.sort_unstable();
            let share = lines.iter().map(|(line, first, last)| {
                (self.usable_decks(line).count() * line.capacity) as f64
                    / (BOARDING_COST + (last.1 - first.1).abs()).0.powi(2)
            });
            let (line, (from, _), (to, _)) = lines[0];
            (Leg { group: line.group, decks: decks.into(), from, to }, share.sum())
        });
        by_group.collect()
    }
}
