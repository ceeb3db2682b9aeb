//! What a car does before it is level: announcing itself, and starting to open.

use super::flight::{Drive, Flight};
use crate::building::Car;
use crate::building::behaviour::ArrivalNotice;
use crate::units::{FOOT, Metres, Seconds};

/// Where levelling starts unless a car says otherwise, as in Skyscraper.
const LEVELLING_DISTANCE: Metres = Metres(0.3 * FOOT);
/// Keeps a step clear of the last instant at which a flight can still be changed.
const MARGIN: Seconds = Seconds(0.001);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    notice: ArrivalNotice,
    /// How long before the stop it starts to level.
    levelling: Seconds,
    /// How long before the stop its doors start.
    pub opening: Seconds,
}

impl Approach {
    /// `None` for a car that does nothing until it has stopped.
    pub fn of(car: &Car, drive: &Drive) -> Option<Self> {
        let behaviour = &car.behaviour;
        // Nobody opens a moving car by hand, and a delay rules early opening out, as in Skyscraper.
        let may_open = car.doors().all(|door| !door.manual)
            && behaviour.arrival_delay.is_none_or(|delay| delay <= Seconds::ZERO);
        let early = behaviour.early_opening.filter(|_| may_open).map(|from| drive.time_to_stop_from(from));
        // No door may be fully open, and so let anyone through, before the car is level.
        let opening =
            car.doors().fold(early.unwrap_or_default(), |most, door| most.min(door.timings.open - MARGIN));
        let approach = Self {
            notice: behaviour.arrival_notice,
            levelling: drive.time_to_stop_from(behaviour.levelling_distance.unwrap_or(LEVELLING_DISTANCE)),
            opening: opening.max(Seconds::ZERO),
        };
        (approach.opening > Seconds::ZERO || approach.notice.is_early()).then_some(approach)
    }

    /// When a flight's end is announced, if that is before it.
    pub fn announces_at(&self, flight: &Flight) -> Option<Seconds> {
        let lead =
            if self.notice == ArrivalNotice::Levelling { self.levelling } else { flight.braking_time() };
        self.notice.is_early().then(|| before_end(flight, lead))
    }

    /// When the doors start, if that is before a flight's end.
    pub fn opens_at(&self, flight: &Flight) -> Option<Seconds> {
        (self.opening > Seconds::ZERO).then(|| before_end(flight, self.opening))
    }
}

fn before_end(flight: &Flight, lead: Seconds) -> Seconds {
    (flight.end() - lead).max(flight.last_chance(flight.to) + MARGIN)
}
