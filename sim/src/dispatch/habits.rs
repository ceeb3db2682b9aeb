//! What a group's controller has learnt of recent traffic, by weighing its cars.

use crate::building::Direction;

/// The seconds over which old traffic is forgotten.
const MEMORY: f64 = 600.0;

/// A count that fades with time.
#[derive(Clone, Copy, Debug, Default)]
struct Fading {
    count: f64,
    as_of: f64,
}

impl Fading {
    fn at(self, now: f64) -> f64 {
        self.count * ((self.as_of - now) / MEMORY).exp()
    }

    fn add_one(&mut self, now: f64) {
        *self = Self { count: self.at(now) + 1.0, as_of: now };
    }
}

/// Recent boardings: at the lobby, and elsewhere in each direction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    at_lobby: Fading,
    elsewhere: [Fading; 2],
    /// Stops at the lobby with the doors open.
    lobby_stops: Fading,
    first_seen: Option<f64>,
}

impl Habits {
    pub fn note_boarding(&mut self, at_lobby: bool, direction: Direction, now: f64) {
        self.first_seen.get_or_insert(now);
        if at_lobby { &mut self.at_lobby } else { &mut self.elsewhere[direction as usize] }.add_one(now);
    }

    pub fn note_lobby_stop(&mut self, now: f64) {
        self.lobby_stops.add_one(now);
    }

    fn per_second(&self, count: Fading, now: f64) -> f64 {
        let watched = (now - self.first_seen.unwrap_or(now)).max(60.0);
        count.at(now) / (MEMORY * (1.0 - (-watched / MEMORY).exp()))
    }

    /// People a second who board at the lobby.
    pub fn lobby_rate(&self, now: f64) -> f64 {
        self.per_second(self.at_lobby, now)
    }

    /// People a second who board at all other floors together to go this way.
    pub fn rate_elsewhere(&self, direction: Direction, now: f64) -> f64 {
        self.per_second(self.elsewhere[direction as usize], now)
    }

    /// The share of riders who board at the lobby. One rider alone is no trend.
    pub fn lobby_share(&self, now: f64) -> f64 {
        let at_lobby = self.at_lobby.at(now);
        at_lobby / (at_lobby + self.elsewhere[0].at(now) + self.elsewhere[1].at(now) + 1.0)
    }

    /// The people who usually get into a car at the lobby.
    pub fn lobby_crowd(&self) -> f64 {
        self.at_lobby.count / (self.lobby_stops.count + 1.0)
    }
}
