//! A car during a run, and the collective rule by which it works through its calls: it keeps
//! going one way while it has any reason to, so nobody is carried away from their floor.

use super::door::Door;
use super::flight::Flight;
use super::machine::Machine;
use super::mode::ServiceMode;
use crate::building::{Direction, DoorTimings};

/// How often doors turn back for latecomers before a car with riders leaves them for the next.
const MOST_REOPENINGS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Shut,
    Opening,
    Open,
    Closing,
    Flying,
}

/// A hall call that a car has been given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    /// The queue that made it.
    pub queue: usize,
    /// Whose it is, if it was made on a keypad by someone in the queue.
    pub person: Option<usize>,
    pub deck: usize,
    pub stop: usize,
    pub direction: Direction,
    /// The stop that was keyed in.
    pub exit: Option<usize>,
    pub since: f64,
    /// People a second who usually join this queue.
    pub rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rider {
    pub person: usize,
    pub exit: usize,
    /// Their place in the cab, counted from the back.
    pub spot: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cabin {
    pub riders: Vec<Rider>,
    /// The stops pressed on its panel.
    pub lamps: Vec<usize>,
    /// Whether someone is on their way in or out.
    pub doorway_busy: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Lift {
    pub mode: ServiceMode,
    pub phase: Phase,
    /// Where it stands, or where its flight will end.
    pub stop: usize,
    /// Its latest flight.
    pub flight: Flight,
    /// In flight, no stop before this one can still be made.
    first_possible: usize,
    pub direction: Option<Direction>,
    /// Whether it has answered a call here, which fixes its direction until its doors shut.
    pub committed: bool,
    pub cabins: Vec<Cabin>,
    pub pickups: Vec<Pickup>,
    /// Where it goes when it has no calls.
    pub parking: Option<usize>,
    pub door: Door,
    /// The timings of the doors at this stop.
    pub timings: DoorTimings,
    /// When the doors last began to open.
    pub opened_at: f64,
    /// The earliest that they may begin to close.
    pub close_at: f64,
    /// Until when it waits for more people while it has room.
    pub linger_until: f64,
    pub reopenings: u8,
    /// Whether someone stands in its doorway.
    pub held: bool,
    /// A door button that it has yet to obey: true to open.
    pub door_order: Option<bool>,
}

/// Whether `stop` comes after `from` on the way in this direction.
fn beyond(stop: usize, from: usize, direction: Direction) -> bool {
    if direction == Direction::Up { stop > from } else { stop < from }
}

fn step(stop: usize, direction: Direction) -> usize {
    if direction == Direction::Up { stop + 1 } else { stop - 1 }
}

impl Lift {
    pub fn new(machine: &Machine) -> Self {
        let stop = machine.stop_nearest(machine.car.resting_floor());
        let height = machine.stops[stop].height;
        Self {
            mode: ServiceMode::Normal,
            phase: Phase::Shut,
            stop,
            flight: Flight { drive: machine.drive, start: 0.0, from: height, to: height },
            first_possible: stop,
            direction: None,
            committed: false,
            cabins: vec![Cabin::default(); machine.car.decks.len()],
            pickups: Vec::new(),
            parking: None,
            door: Door::default(),
            timings: DoorTimings::default(),
            opened_at: 0.0,
            close_at: 0.0,
            linger_until: 0.0,
            reopenings: 0,
            held: false,
            door_order: None,
        }
    }

    pub fn load(&self) -> usize {
        self.cabins.iter().map(|cabin| cabin.riders.len()).sum()
    }

    pub fn lamps(&self) -> impl Iterator<Item = usize> {
        self.cabins.iter().flat_map(|cabin| cabin.lamps.iter().copied())
    }

    pub fn light(&mut self, deck: usize, stop: usize) {
        if !self.cabins[deck].lamps.contains(&stop) {
            self.cabins[deck].lamps.push(stop);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.pickups.is_empty() && self.lamps().next().is_none()
    }

    /// Whether its doors are open, or on their way to be.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Open)
    }

    /// Whether a deck will have room at a stop, once those bound for it are out.
    pub fn has_room(&self, machine: &Machine, deck: usize, stop: usize) -> bool {
        let riders = &self.cabins[deck].riders;
        riders.len() < machine.capacity || riders.iter().any(|rider| rider.exit == stop)
    }

    /// Whether it would still take someone on at the stop where it stands.
    pub fn takes_latecomers(&self) -> bool {
        self.is_open() || self.reopenings < MOST_REOPENINGS || self.lamps().next().is_none()
    }

    /// Whether it should open where it stands for a hall call in this direction.
    pub fn is_called_here(&self, machine: &Machine, direction: Direction) -> bool {
        let answerable = |pickup: &Pickup| {
            pickup.stop == self.stop
                && pickup.direction == direction
                && self.has_room(machine, pickup.deck, self.stop)
        };
        self.pickups.iter().any(answerable) && self.takes_latecomers()
    }

    /// The way it should leave the stop where it stands.
    pub fn next_direction(&self, machine: &Machine) -> Option<Direction> {
        if self.committed {
            return self.direction;
        }
        let calls = || self.lamps().chain(self.pickups.iter().map(|pickup| pickup.stop));
        let wanted = |&direction: &Direction| {
            calls().any(|stop| beyond(stop, self.stop, direction)) || self.is_called_here(machine, direction)
        };
        let called_here = || Direction::ALL.iter().copied().find(|&way| self.is_called_here(machine, way));
        let to_oldest = || calls().find(|&stop| stop != self.stop).map(|stop| self.way_to(stop));
        let first = self.direction.or_else(called_here).or_else(to_oldest)?;
        [first, first.opposite()].into_iter().find(wanted)
    }

    pub fn way_to(&self, stop: usize) -> Direction {
        if stop > self.stop { Direction::Up } else { Direction::Down }
    }

    /// Where it should stop next, from `first` on. A full deck passes its hall calls by.
    fn next_stop(&self, machine: &Machine, first: usize, direction: Direction) -> Option<usize> {
        let ahead = |&stop: &usize| !beyond(first, stop, direction);
        let distance = |stop: &usize| stop.abs_diff(first);
        let called = |way: Direction| {
            let answerable = move |pickup: &&Pickup| {
                pickup.direction == way && self.has_room(machine, pickup.deck, pickup.stop)
            };
            self.pickups.iter().filter(answerable).map(|pickup| pickup.stop).filter(ahead)
        };
        let on_the_way = self.lamps().filter(ahead).chain(called(direction)).min_by_key(distance);
        on_the_way
            .or_else(|| called(direction.opposite()).max_by_key(distance))
            .or(self.parking.filter(ahead))
    }

    /// Leaves its stop, which must not be the last in that direction.
    pub fn depart(&mut self, machine: &Machine, direction: Direction, now: f64) {
        let from = machine.stops[self.stop].height;
        let drive = match self.mode {
            ServiceMode::Inspection => machine.drive.slowed_to(ServiceMode::INSPECTION_SPEED),
            _ => machine.drive,
        };
        self.first_possible = step(self.stop, direction);
        self.stop = self.next_stop(machine, self.first_possible, direction).unwrap_or(self.first_possible);
        self.flight =
            Flight { drive, start: now + machine.start_delay, from, to: machine.stops[self.stop].height };
        (self.phase, self.direction, self.reopenings) = (Phase::Flying, Some(direction), 0);
    }

    /// Whether it is flying and has begun to slow for its stop.
    pub fn is_landing(&self, now: f64) -> bool {
        self.phase == Phase::Flying && now > self.flight.last_chance(self.flight.to)
    }

    /// The nearest stop that it can still make.
    pub fn nearest_stop(&mut self, machine: &Machine, now: f64) -> usize {
        let (Phase::Flying, Some(direction)) = (self.phase, self.direction) else { return self.stop };
        while self.first_possible != self.stop
            && now > self.flight.last_chance(machine.stops[self.first_possible].height)
        {
            self.first_possible = step(self.first_possible, direction);
        }
        self.first_possible
    }

    /// Ends its flight where its calls now ask, if it still can. Says whether that is a change.
    pub fn redirect(&mut self, machine: &Machine, now: f64) -> bool {
        let Some(direction) = self.direction.filter(|_| !self.is_landing(now)) else { return false };
        let first = self.nearest_stop(machine, now);
        let stop = self.next_stop(machine, first, direction).unwrap_or(first);
        self.flight.to = machine.stops[stop].height;
        std::mem::replace(&mut self.stop, stop) != stop
    }
}
