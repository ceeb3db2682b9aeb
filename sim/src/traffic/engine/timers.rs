//! What the engine has scheduled, in order of time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::elevator::{CarDeck, CarIndex, PersonSlot};
use crate::people::GateIndex;
use crate::units::Seconds;

#[derive(Clone, Copy, Debug)]
pub(super) enum Timer {
    /// Someone's walk ends, or their pause with no route.
    WalkEnds(PersonSlot),
    /// Someone is through a deck's doorway. If they were getting out, this says who.
    DoorwayClears { deck: CarDeck, alighted: Option<PersonSlot> },
    /// A car's phase ends, unless it has been rescheduled with a later version since.
    PhaseEnds { car: CarIndex, version: u32 },
    /// A car gives notice of its arrival, unless its flight has changed since.
    Announces { car: CarIndex, version: u32 },
    /// A car's doors may start before it is level, unless its flight has changed since.
    OpensEarly { car: CarIndex, version: u32 },
    /// A car that opened early comes to rest.
    ComesLevel(CarIndex),
    /// Someone in a crowd comes to the end of a section, or looks again at their speed.
    StepsEnd(PersonSlot),
    /// A gate can pass its next person.
    GateOpens(GateIndex),
    /// It is time to look for full spaces that wait on one another.
    JamCheck,
    /// The user may have finished typing on a keypad.
    TypingPauses,
    /// A keypad has shown a refusal for long enough.
    RefusalExpires,
}

/// Timers with the same time fire in the order in which they were set.
#[derive(Clone, Debug, Default)]
pub(super) struct Timers {
    heap: BinaryHeap<Entry>,
    count: u64,
}

impl Timers {
    pub fn push(&mut self, time: Seconds, timer: Timer) {
        self.count += 1;
        self.heap.push(Entry { time: time.abs(), serial: self.count, timer });
    }

    pub fn next_time(&self) -> Option<Seconds> {
        self.heap.peek().map(|entry| entry.time)
    }

    pub fn pop(&mut self) -> Option<Timer> {
        self.heap.pop().map(|entry| entry.timer)
    }
}

/// Ordered so that the next to fire is the greatest.
#[derive(Clone, Copy, Debug)]
struct Entry {
    time: Seconds,
    serial: u64,
    timer: Timer,
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        // Times are never negative, so their bits are in order, and one comparison needs no branch.
        let key = |entry: &Self| u128::from(entry.time.0.to_bits()) << 64 | u128::from(entry.serial);
        key(other).cmp(&key(self))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Entry {}
