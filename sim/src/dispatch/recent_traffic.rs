//! What a group's controller has learnt of recent traffic from the load in its cars.

use crate::building::Direction;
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
    /// Stops at the lobby with the doors open.
    lobby_stops: DecayingCount,
    first_boarding: Option<Seconds>,
}

impl RecentTraffic {
    pub fn note_boarding(&mut self, at_lobby: bool, direction: Direction, now: Seconds) {
        self.first_boarding.get_or_insert(now);
        if at_lobby { &mut self.at_lobby } else { &mut self.elsewhere[direction as usize] }.add_one(now);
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

    /// The share of riders who board at the lobby. The added 1 keeps a single rider from making it 100%.
    pub fn lobby_share(&self, now: Seconds) -> f64 {
        let at_lobby = self.at_lobby.at(now);
        at_lobby / (at_lobby + self.elsewhere[0].at(now) + self.elsewhere[1].at(now) + 1.0)
    }

    /// The people who usually get into a car at the lobby.
    pub fn lobby_crowd(&self) -> f64 {
        self.at_lobby.count / (self.lobby_stops.count + 1.0)
    }
}
