//! One person's trip, and what they bring with them.

use crate::building::{FloorNumber, Use};
use crate::units::Seconds;

/// One person's trip from floor to floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passenger {
    /// When they set out.
    pub time: Seconds,
    /// Where from.
    pub from: FloorNumber,
    /// Where to.
    pub to: FloorNumber,
    /// The use that they belong to, if that is known.
    pub usage: Option<Use>,
    /// Those with the same number, who follow one another in the list and make the same trip, stay together.
    pub party: Option<u32>,
    /// Whether they have luggage, which takes one more place in a car.
    pub luggage: bool,
    /// Whether they use a wheelchair, which takes four places and no stairs or escalators.
    pub wheelchair: bool,
}

impl Passenger {
    /// Someone who sets out alone at this time.
    pub fn new(time: Seconds, from: FloorNumber, to: FloorNumber) -> Self {
        Self { time, from, to, usage: None, party: None, luggage: false, wheelchair: false }
    }

    /// How much of a car's capacity they take.
    pub(super) fn places(&self) -> usize {
        (if self.wheelchair { 4 } else { 1 }) + usize::from(self.luggage)
    }

    /// How many times longer than usual they take to get in or out.
    pub(super) fn transfer_factor(&self) -> f64 {
        match (self.wheelchair, self.luggage) {
            (true, _) => 3.0,
            (false, true) => 1.5,
            (false, false) => 1.0,
        }
    }

    pub(super) fn travels_with(&self, other: &Self) -> bool {
        self.party.is_some() && (self.party, self.from, self.to) == (other.party, other.from, other.to)
    }
}
