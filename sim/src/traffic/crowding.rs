//! Where people queued on foot, and which lobbies were too small for those who waited in them.

use glam::DVec2;

use super::engine::{Crowd, GateTally};
use super::setup::RunSetup;
use crate::building::{FloorNumber, Object};
use crate::units::{Metres, Seconds, SquareMetres};

/// A queue that nobody stood in for this long is not worth reporting.
const NOTICED_WAIT: Seconds = Seconds(5.0);

/// A door, a corridor or a stair where people had to queue.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bottleneck {
    /// What it is.
    pub name: String,
    /// The door, the stair or its well. A corridor has none.
    pub object: Option<Object>,
    /// Its floor.
    pub floor: FloorNumber,
    /// Where it is on that floor.
    pub at: DVec2,
    /// Its clear width.
    pub width: Metres,
    /// The most people that it can pass in a second.
    pub capacity: f64,
    /// Those who passed it.
    pub people: usize,
    /// Their mean wait there.
    pub mean_wait: Seconds,
    /// The longest of their waits.
    pub longest_wait: Seconds,
    /// The most who were queueing at once.
    pub longest_queue: usize,
    /// Whether it was mostly a crowd beyond it that held people up, and not its own width.
    pub held_up_beyond: bool,
}

/// A space where those who waited for a car had under half a square metre each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdedLobby {
    /// Its floor.
    pub floor: FloorNumber,
    /// Its area.
    pub area: SquareMetres,
    /// The most who waited in it at once.
    pub most_waiting: usize,
    /// For how long it was crowded, in all.
    pub crowded_for: Seconds,
}

/// The most time lost first.
pub(super) fn bottlenecks(setup: &RunSetup, crowd: &Crowd) -> Vec<Bottleneck> {
    let gates = setup.crowd_map().into_iter().flat_map(|map| map.gates.iter_enumerated().zip(&crowd.gates));
    let mut queued: Vec<_> = gates.filter(|(_, state)| state.tally.longest_wait >= NOTICED_WAIT).collect();
    queued.sort_by(|a, b| b.1.tally.waited.0.total_cmp(&a.1.tally.waited.0));
    let describe = queued.into_iter().map(|((index, gate), state)| {
        let mut exits = setup.evacuation.iter().flat_map(|plan| &plan.escape.exits);
        let exit = exits.find(|exit| exit.gate == Some(index));
        let GateTally { passed, queued, waited, longest_wait, longest_queue, held_up, .. } = state.tally;
        Bottleneck {
            name: exit.map_or_else(|| gate.name(&setup.building), |exit| exit.name.clone()),
            object: gate.object(&setup.building),
            floor: gate.floor,
            at: gate.at,
            width: gate.width,
            capacity: gate.flow.0,
            people: passed as usize,
            mean_wait: waited / f64::from(passed),
            longest_wait,
            longest_queue: longest_queue as usize,
            held_up_beyond: held_up * 3 > queued,
        }
    });
    describe.collect()
}

/// The longest crowded first.
pub(super) fn crowded_lobbies(setup: &RunSetup, crowd: &Crowd, until: Seconds) -> Vec<CrowdedLobby> {
    let spaces = setup.crowd_map().into_iter().flat_map(|map| map.spaces.iter().zip(&crowd.spaces));
    let lobbies = spaces.filter_map(|(space, state)| {
        let crowded_for =
            state.crowded_for + state.crowded_since.map_or(Seconds::ZERO, |since| until - since);
        let most_waiting = state.most_waiting as usize;
        (crowded_for > Seconds::ZERO).then_some(CrowdedLobby {
            floor: space.floor,
            area: space.area,
            most_waiting,
            crowded_for,
        })
    });
    let mut lobbies: Vec<_> = lobbies.collect();
    lobbies.sort_by(|a, b| b.crowded_for.0.total_cmp(&a.crowded_for.0));
    lobbies
}
