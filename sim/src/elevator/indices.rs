//! How a run refers to its cars, decks, stops, queues and people.

use crate::building::Direction;
use crate::index::indices;

indices! {
    /// A car, counted in the order of their ids.
    CarIndex,
    /// A deck of one car, counted from the lowest.
    DeckIndex,
    /// A stop of one car, counted from the lowest.
    StopIndex,
    /// A queue at a landing.
    QueueIndex,
    /// Someone who is on their way. The slot goes to someone else once they have arrived.
    PersonSlot,
}

/// One deck of one car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CarDeck {
    pub car: CarIndex,
    pub deck: DeckIndex,
}

impl StopIndex {
    /// Whether it comes after `other` for a car that travels in this direction.
    pub fn is_beyond(self, other: Self, direction: Direction) -> bool {
        if direction == Direction::Up { self > other } else { self < other }
    }

    /// The neighbouring stop in this direction, which must exist.
    pub fn next(self, direction: Direction) -> Self {
        Self(if direction == Direction::Up { self.0 + 1 } else { self.0 - 1 })
    }

    /// How many stops apart the two are.
    pub fn distance(self, other: Self) -> usize {
        self.0.abs_diff(other.0)
    }
}
