//! The four dispatchers that a group can name.

use std::sync::Arc;

use super::dispatcher::{Call, Dispatcher, Offer, Policy};
use crate::building::Control;
use crate::units::Seconds;

/// The dispatcher behind a group's setting.
pub fn built_in(control: Control) -> Arc<dyn Dispatcher> {
    match control {
        Control::FirstAvailable => Arc::new(FirstAvailable),
        Control::Collective => Arc::new(Collective),
        Control::Eta => Arc::new(Eta),
        Control::Destination => Arc::new(Destination),
    }
}

/// The offer with the lowest cost, among those that have one.
fn cheapest(offers: &[Offer], cost: impl Fn(&Offer) -> Option<f64>) -> Option<usize> {
    let costs = offers.iter().enumerate().filter_map(|(index, offer)| Some((index, cost(offer)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// A call waits until some car has nothing else to do.
struct FirstAvailable;

impl Dispatcher for FirstAvailable {
    fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
        cheapest(offers, |offer| offer.idle.then_some(offer.wait.0))
    }
}

/// A call goes to the car with room that is nearest along its way.
struct Collective;

impl Dispatcher for Collective {
    fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
        const FULL: f64 = 1e6;
        const KEEPING: f64 = 2.0;
        cheapest(offers, |offer| {
            let full = if offer.room < 1.0 { FULL } else { 0.0 };
            Some(offer.distance.0 + full - if offer.current { KEEPING } else { 0.0 })
        })
    }

    fn policy(&self) -> Policy {
        Policy { review: Some(Seconds(5.0)), ..Policy::default() }
    }
}

/// A call goes to the car that adds least to everybody's time, and moves when another would do better.
struct Eta;

impl Dispatcher for Eta {
    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
        cheapest(offers, |offer| {
            let wait = offer.wait.0 * (1.0 + (call.age.0 + offer.wait.0 / 2.0) / Call::PATIENCE);
            let waiting = call.people * wait + offer.others_wait.0;
            let journeys = call.people * (offer.wait + offer.ride).0 + offer.others_journey.0;
            let left_behind = (call.people - offer.room).clamp(0.0, call.people) * 100.0;
            let full = if offer.room < 0.5 { 300.0 } else { 0.0 };
            let keeping = if offer.current { 10.0 } else { 0.0 };
            Some(waiting + 0.5 * journeys + offer.added_work.0 + left_behind + full - keeping)
        })
    }

    fn policy(&self) -> Policy {
        Policy { review: Some(Seconds(5.0)), lobby_hold: Seconds(10.0), ..Policy::default() }
    }
}

/// Each person is given the car with room that adds least to everybody's time, once and for all.
struct Destination;

impl Dispatcher for Destination {
    fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
        cheapest(offers, |offer| {
            let waiting = offer.wait + offer.others_wait;
            let journeys = offer.wait + offer.ride + offer.others_journey;
            (offer.room >= 1.0).then_some(0.6 * waiting.0 + journeys.0 + offer.added_work.0)
        })
    }

    fn policy(&self) -> Policy {
        Policy { keypads: true, ..Policy::default() }
    }
}
