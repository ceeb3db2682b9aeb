//! The four dispatchers that a group can name.
//!
//! Costs are in seconds of people's time. Their weights were chosen by simulating morning, lunch and
//! down-peak traffic on 14 and on 40 floors.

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

/// A call's wait for an offer, in which each second counts for more than the last.
fn weighted_wait(call: &Call, offer: &Offer) -> f64 {
    offer.wait.0 * (1.0 + (call.age + offer.wait / 2.0) / Call::PATIENCE)
}

/// A call waits until some car has nothing else to do.
struct FirstAvailable;

impl Dispatcher for FirstAvailable {
    fn name(&self) -> &str {
        Control::FirstAvailable.label()
    }

    fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
        cheapest(offers, |offer| offer.idle.then_some(offer.wait.0))
    }
}

/// A call goes to the car with room that is nearest along its way.
struct Collective;

impl Dispatcher for Collective {
    fn name(&self) -> &str {
        Control::Collective.label()
    }

    fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
        // In metres: a full car comes last, and a call moves only to a car that is clearly nearer.
        const FULL: f64 = 1e6;
        const KEEPING: f64 = 2.0;
        cheapest(offers, |offer| {
            let full = if offer.room < 1.0 { FULL } else { 0.0 };
            Some(offer.distance.0 + full - if offer.current { KEEPING } else { 0.0 })
        })
    }

    fn policy(&self) -> Policy {
        Policy { review: Some(Seconds(12.0)), ..Policy::default() }
    }
}

/// A call goes to the car that adds least to everybody's time, and moves when another would do better.
struct Eta;

impl Dispatcher for Eta {
    fn name(&self) -> &str {
        Control::Eta.label()
    }

    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
        cheapest(offers, |offer| {
            let waiting = call.people * weighted_wait(call, offer) + offer.others_wait.0;
            let journeys = call.people * (offer.wait + offer.ride).0 + offer.others_journey.0;
            let left_behind = (call.people - offer.room).clamp(0.0, call.people) * 30.0;
            let full = if offer.room < 0.5 { 300.0 } else { 0.0 };
            let keeping = if offer.current { 10.0 } else { 0.0 };
            Some(waiting + 0.7 * journeys + offer.added_work.0 + left_behind + full - keeping)
        })
    }

    fn policy(&self) -> Policy {
        Policy { review: Some(Seconds(12.0)), lobby_hold: Seconds(8.0), ..Policy::default() }
    }
}

/// Each person is given the car with room that adds least to everybody's time, once and for all.
struct Destination;

impl Dispatcher for Destination {
    fn name(&self) -> &str {
        Control::Destination.label()
    }

    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
        // The longer the cars take to come, the more callers will be held up by any work that is added now.
        let mean_wait = offers.iter().map(|offer| offer.wait.0).sum::<f64>() / offers.len() as f64;
        let cost_of_work = 0.5 + mean_wait / 120.0;
        cheapest(offers, |offer| {
            let waiting = 0.75 * (offer.wait.0 + weighted_wait(call, offer)) + 0.8 * offer.others_wait.0;
            // Counting the ride for more gathers people by floor, which raises the up-peak capacity.
            let journeys = 1.5 * offer.ride.0 + 1.2 * offer.others_journey.0;
            let cost = waiting + journeys + cost_of_work * offer.added_work.0;
            (offer.room >= call.people).then_some(cost)
        })
    }

    fn policy(&self) -> Policy {
        Policy { keypads: true, ..Policy::default() }
    }
}
