//! What a group's controller has learnt of recent traffic from the load in its cars.

use std::collections::BTreeMap;

use crate::building::{Direction, FloorNumber};
use crate::units::Seconds;

/// The time over which old traffic is forgotten.
const MEMORY: Seconds = Seconds(600.0);

/// A count that decays exponentially with time.
#[derive(Clone, Copy, Debug, Default)]
struct DecayingCount {
    count: f64,
    as_of: Seconds,
}

impl DecayingCount {
    fn at(self, now: Seconds) -> f64 {
        self.count * ((self.as_of - now) / MEMORY).exp()
    }

    fn add_one(&mut self, now: Seconds) {
        *self = Self { count: self.at(now) + 1.0, as_of: now };
    }
}

/// Recent boardings: at the lobby, and elsewhere in each direction.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecentTraffic {
    at_lobby: DecayingCount,
    elsewhere: [DecayingCount; 2],
    /// The same boardings as `elsewhere`, by floor.
    by_floor: BTreeMap<FloorNumber, DecayingCount>,
    /// The highest of those.
    busiest: Option<(FloorNumber, DecayingCount)>,
    /// Stops at the lobby with the doors open.
    lobby_stops: DecayingCount,
    first_boarding: Option<Seconds>,
}

impl RecentTraffic {
    /// Counts someone who boards at a floor, or without one, at the lobby.
    pub fn note_boarding(&mut self, floor: Option<FloorNumber>, direction: Direction, now: Seconds) {
        self.first_boarding.get_or_insert(now);
        let Some(floor) = floor else { return self.at_lobby.add_one(now) };
        self.elsewhere[direction as usize].add_one(now);
        let here = self.by_floor.entry(floor).or_default();
        here.add_one(now);
        if self.busiest.is_none_or(|(_, most)| here.count > most.at(now)) {
            self.busiest = Some((floor, *here));
        }
    }

    /// The busiest floor other than the lobby, with its share of riders, if that is over a quarter.
    pub fn busy_floor(&self, now: Seconds) -> Option<(FloorNumber, f64)> {
        /// Fewer boardings than this can be chance.
        const FEWEST: f64 = 5.0;
        let (floor, count) = self.busiest.map(|(floor, count)| (floor, count.at(now)))?;
        let share = count / self.total(now);
        (count >= FEWEST && share > 0.25).then_some((floor, share))
    }

    /// All boardings. The added 1 keeps a single rider from making a share of 100%.
    fn total(&self, now: Seconds) -> f64 {
        self.at_lobby.at(now) + self.elsewhere[0].at(now) + self.elsewhere[1].at(now) + 1.0
    }

    pub fn note_lobby_stop(&mut self, now: Seconds) {
        self.lobby_stops.add_one(now);
    }

    fn per_second(&self, count: DecayingCount, now: Seconds) -> f64 {
        let observed = (now - self.first_boarding.unwrap_or(now)).max(Seconds(60.0));
        count.at(now) / (MEMORY.0 * (1.0 - (-observed / MEMORY).exp()))
    }

    /// People a second who board at the lobby.
    pub fn lobby_rate(&self, now: Seconds) -> f64 {
        self.per_second(self.at_lobby, now)
    }

    /// People a second who board at all other floors together to go this way.
    pub fn rate_elsewhere(&self, direction: Direction, now: Seconds) -> f64 {
        self.per_second(self.elsewhere[direction as usize], now)
    }

    /// The share of riders who board at the lobby.
    pub fn lobby_share(&self, now: Seconds) -> f64 {
        self.at_lobby.at(now) / self.total(now)
    }

    /// The people who usually get into a car at the lobby.
    pub fn lobby_crowd(&self) -> f64 {
        self.at_lobby.count / (self.lobby_stops.count + 1.0)
    }
}
