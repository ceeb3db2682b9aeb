//! Which way someone goes next: on foot, or by which cars to which floor.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::network::{Halt, Line, Network};
use crate::elevator::Cab;

/// The bother of waiting for a car and boarding it, in seconds.
const BOARDING: f64 = 90.0;
/// The same for a goods car, which people take only where nothing else serves.
const BOARDING_GOODS: f64 = 2_000.0;
/// The most steps that are remembered, over all destinations.
const MOST_REMEMBERED: usize = 2_000_000;

/// One ride, and the decks that can give it.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub bank: usize,
    pub cabs: Arc<[Cab]>,
    pub from: Halt,
    pub to: Halt,
}

pub(super) enum Next {
    /// The rest is on foot.
    Walk,
    /// Walk to the start of this leg, and ride.
    Ride(Leg),
}

/// What to do in one area to reach some destination.
#[derive(Clone, Copy)]
struct Step {
    /// The area to board in, or the destination: this one, or one to walk to.
    go_to: u32,
    /// For those who board here: the area to get out in.
    ride_to: u32,
}

const NOWHERE: u32 = u32::MAX;

#[derive(Default)]
struct Memory {
    steps: HashMap<usize, Vec<Step>>,
    /// The banks that run between two areas, each with its share of the riders.
    legs: HashMap<(u32, u32), Vec<(Leg, f64)>>,
}

/// Plans with some of the cars. Its answers do not depend on what it was asked before.
pub(super) struct Planner {
    network: Arc<Network>,
    /// Whether each car counts.
    working: Vec<bool>,
    memory: Mutex<Memory>,
}

impl Planner {
    pub fn new(network: Arc<Network>, working: Vec<bool>) -> Self {
        Self { network, working, memory: Mutex::default() }
    }

    /// `None` if there is no route. Among banks that do the same ride, `whim` picks in proportion
    /// to what they can carry.
    pub fn next(&self, from: usize, to: usize, whim: u64) -> Option<Next> {
        let memory = &mut *self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        if memory.steps.len() * self.network.walks.len() + memory.legs.len() * 10 > MOST_REMEMBERED {
            *memory = Memory::default();
        }
        let steps = memory.steps.entry(to).or_insert_with(|| self.steps_to(to));
        let board = Some(steps[from].go_to).filter(|&area| area != NOWHERE)?;
        if board as usize == to {
            return Some(Next::Walk);
        }
        let alight = steps[board as usize].ride_to;
        let legs =
            memory.legs.entry((board, alight)).or_insert_with(|| self.legs(board as usize, alight as usize));
        let mut ticket = (whim % 4096) as f64 / 4096.0 * legs.iter().map(|(_, share)| share).sum::<f64>();
        let chosen = legs.iter().find(|(_, share)| {
            ticket -= share;
            ticket < 0.0
        });
        chosen.or(legs.first()).map(|(leg, _)| Next::Ride(leg.clone()))
    }

    fn working_cabs<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = Cab> + 'a {
        line.cabs.iter().copied().filter(|cab| self.working[cab.lift])
    }

    /// Works back from the destination, allowing one more ride in each round.
    fn steps_to(&self, goal: usize) -> Vec<Step> {
        let areas = self.network.walks.len();
        let mut steps = vec![Step { go_to: NOWHERE, ride_to: NOWHERE }; areas];
        // The bother from each area: for those who board there, and for those free to walk first.
        let (mut boarding, mut free) = (vec![f64::INFINITY; areas], vec![f64::INFINITY; areas]);
        boarding[goal] = 0.0;
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (area, walks) in self.network.walks.iter().enumerate() {
                for &(to, bother) in [(area, 0.0)].iter().chain(walks) {
                    if bother + boarding[to] < free[area] {
                        (free[area], steps[area].go_to) = (bother + boarding[to], to as u32);
                    }
                }
            }
            for line in self.network.lines.iter().filter(|line| self.working_cabs(line).next().is_some()) {
                let entry = if line.goods { BOARDING_GOODS } else { BOARDING };
                let mut sweep = |floors: &mut dyn Iterator<Item = &[(Halt, f64)]>, sign: f64| {
                    let mut best = (f64::INFINITY, NOWHERE);
                    for floor in floors {
                        for (halt, time) in floor {
                            let bother = entry + sign * time + best.0;
                            if bother < boarding[halt.area] - 1e-6 {
                                (boarding[halt.area], steps[halt.area].ride_to, improved) =
                                    (bother, best.1, true);
                            }
                        }
                        for (halt, time) in floor {
                            if free[halt.area] - sign * time < best.0 {
                                best = (free[halt.area] - sign * time, halt.area as u32);
                            }
                        }
                    }
                };
                let floors = || line.halts.chunk_by(|a, b| a.0.floor == b.0.floor);
                sweep(&mut floors(), 1.0);
                sweep(&mut floors().rev(), -1.0);
            }
        }
        steps
    }

    fn legs(&self, from: usize, to: usize) -> Vec<(Leg, f64)> {
        let network = &self.network;
        let mut direct: Vec<_> = network.lines_at[from]
            .iter()
            .filter_map(|&(index, first)| {
                let &(_, last) = network.lines_at[to].iter().find(|(other, _)| *other == index)?;
                let line = &network.lines[index];
                self.working_cabs(line).next().map(|_| (line, line.halts[first], line.halts[last]))
            })
            .collect();
        if direct.iter().any(|(line, ..)| !line.goods) {
            direct.retain(|(line, ..)| !line.goods);
        }
        direct.sort_by_key(|(line, ..)| line.bank);
        let by_bank = direct.chunk_by(|a, b| a.0.bank == b.0.bank).map(|lines| {
            let mut cabs: Vec<Cab> = lines.iter().flat_map(|(line, ..)| self.working_cabs(line)).collect();
            cabs.sort_unstable();
            let share = lines.iter().map(|(line, first, last)| {
                (self.working_cabs(line).count() * line.capacity) as f64
                    / (BOARDING + (last.1 - first.1).abs()).powi(2)
            });
            let (line, (from, _), (to, _)) = lines[0];
            (Leg { bank: line.bank, cabs: cabs.into(), from, to }, share.sum())
        });
        by_bank.collect()
    }
}
