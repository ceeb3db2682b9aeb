//! How the traffic of each use rises and falls through an ordinary day. The curves are our own.

use super::occupants::is_visiting;
use crate::building::Use;
use crate::units::Seconds;

/// The hour at which a whole day's traffic begins.
pub(super) const DAY_BEGINS: f64 = 7.0;

/// The three kinds of trip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Incoming,
    Outgoing,
    Interfloor,
}

/// A bell curve of trips.
struct Peak {
    flow: Flow,
    trips_per_person: f64,
    hour: f64,
    /// Its standard deviation, in hours.
    spread: f64,
    /// Whether people make these trips to eat.
    is_meal: bool,
}

const fn peak(flow: Flow, trips_per_person: f64, hour: f64, spread: f64) -> Peak {
    Peak { flow, trips_per_person, hour, spread, is_meal: false }
}

const fn meal(flow: Flow, trips_per_person: f64, hour: f64, spread: f64) -> Peak {
    Peak { is_meal: true, ..peak(flow, trips_per_person, hour, spread) }
}

const OFFICE_DAY: &[Peak] = &[
    peak(Flow::Incoming, 1.0, 8.75, 0.28),
    meal(Flow::Outgoing, 0.6, 12.35, 0.35),
    meal(Flow::Incoming, 0.6, 13.1, 0.35),
    peak(Flow::Outgoing, 1.0, 17.4, 0.33),
    peak(Flow::Interfloor, 0.6, 13.0, 2.5),
];

const HOME_DAY: &[Peak] = &[
    peak(Flow::Outgoing, 0.8, 8.1, 0.4),
    meal(Flow::Outgoing, 0.7, 13.0, 2.5),
    meal(Flow::Incoming, 0.7, 13.5, 2.5),
    peak(Flow::Incoming, 0.8, 17.8, 0.5),
    peak(Flow::Interfloor, 0.1, 13.0, 2.5),
];

const VISITORS_DAY: &[Peak] = &[peak(Flow::Incoming, 4.5, 13.0, 2.0), peak(Flow::Outgoing, 4.5, 14.0, 2.0)];

fn day_of(usage: Use) -> &'static [Peak] {
    match usage {
        Use::Hotel | Use::Residential => HOME_DAY,
        _ if is_visiting(usage) => VISITORS_DAY,
        _ => OFFICE_DAY,
    }
}

impl Peak {
    fn rate(&self, time: Seconds) -> f64 {
        let hour = (DAY_BEGINS + time.0 / 3600.0) % 24.0;
        self.trips_per_person / self.spread * (-((hour - self.hour) / self.spread).powi(2) / 2.0).exp()
    }
}

/// The trips that one person makes in an ordinary day.
pub(super) fn trips_per_day(usage: Use) -> f64 {
    day_of(usage).iter().map(|peak| peak.trips_per_person).sum()
}

/// The incoming, outgoing and interfloor flows at a time, in no particular unit.
pub(super) fn flows(usage: Use, time: Seconds) -> [f64; 3] {
    let mut flows = [0.0; 3];
    day_of(usage).iter().for_each(|peak| flows[peak.flow as usize] += peak.rate(time));
    flows
}

/// The share of a flow at a time that is on its way to a meal, or back from one.
pub(super) fn meal_share(usage: Use, flow: Flow, time: Seconds) -> f64 {
    let meals = day_of(usage).iter().filter(|peak| peak.flow == flow && peak.is_meal);
    meals.map(|peak| peak.rate(time)).sum::<f64>() / flows(usage, time)[flow as usize]
}
