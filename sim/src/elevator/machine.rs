//! What never changes about a car during a run: its drive, its stops and its doors.

use std::sync::Arc;

use super::flight::Drive;
use crate::building::{Building, Car, CarId, Direction, DoorTimings, FloorNumber, Frame, Stack};
use crate::units::{Metres, Seconds};

/// More than any real deck holds. It bounds the work done for each rider.
const MOST_RIDERS: u32 = 500;

/// One deck of one car, by their indices in the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cab {
    pub lift: usize,
    pub deck: usize,
}

/// Heights of floors, continued past both ends for the deck that overhangs a terminal floor.
#[derive(Clone, Copy)]
pub(crate) struct Levels<'a>(pub &'a Stack);

impl Levels<'_> {
    pub fn height(self, floor: FloorNumber) -> f64 {
        let nearest = self.0.nearest(floor);
        let storey = self.0.get(nearest).map_or(0.0, |floor| floor.floor_to_floor().0);
        self.0.elevation(nearest).0 + storey * f64::from(floor.0 - nearest.0)
    }

    /// The way from one floor to another. A split level can lie below a floor of a lower number.
    pub fn direction(self, from: FloorNumber, to: FloorNumber) -> Direction {
        if (self.height(to), to) > (self.height(from), from) { Direction::Up } else { Direction::Down }
    }

    /// The floor whose walking surface is closest to this height.
    pub fn nearest(self, height: f64) -> FloorNumber {
        let below = self.0.floor_at(Metres(height));
        let above = self.0.nearest(below.offset(1));
        if (self.height(above) - height).abs() < (self.height(below) - height).abs() { above } else { below }
    }
}

/// Where a car can stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The floor that its lowest deck is level with.
    pub position: FloorNumber,
    pub height: f64,
    /// A bit for each deck that has a door here.
    decks: u16,
}

/// A car as the engine needs it. Its stops are counted upwards from 0, and there is always one.
#[derive(Debug)]
pub(crate) struct Machine {
    pub id: CarId,
    pub car: Arc<Car>,
    pub frame: Frame,
    pub drive: Drive,
    pub stops: Vec<Stop>,
    /// The stop at each position from `lowest` up.
    by_position: Vec<Option<u32>>,
    lowest: FloorNumber,
    pub capacity: usize,
    pub start_delay: f64,
    /// What a typical stop takes with its doors, apart from people getting in and out.
    pub door_cycle: f64,
    /// What one person typically takes to get in or out.
    pub transfer: f64,
}

impl Machine {
    /// `None` if it has floors to travel between and limits that keep it from moving.
    pub fn new(id: CarId, car: &Arc<Car>, building: &Building) -> Option<Self> {
        let floors = &building.floors;
        let mut positions = car.positions();
        if positions.is_empty() {
            positions.insert(car.resting_floor());
        }
        let stop = |position: FloorNumber| {
            let served = car.decks.iter().enumerate().filter(|(_, deck)| {
                deck.doors.iter().any(|door| door.serves.contains(position.offset(deck.floors_up)))
            });
            let decks = served.fold(0, |bits, (deck, _)| bits | 1 << deck);
            Stop { position, height: Levels(floors).height(position), decks }
        };
        let mut stops: Vec<Stop> = positions.iter().map(stop).collect();
        stops.sort_by(|a, b| a.height.total_cmp(&b.height));

        let (lowest, highest) = (positions.first()?, positions.last()?);
        let mut by_position = vec![None; (highest.0 - lowest.0) as usize + 1];
        for (index, stop) in stops.iter().enumerate() {
            by_position[(stop.position.0 - lowest.0) as usize] = Some(index as u32);
        }
        let drive = Drive::new(car.speed, car.acceleration, car.jerk);
        let doors = car.doors();
        let typical = doors.max_by_key(|door| door.serves.len()).map(|door| door.timings);
        let typical = slowest(typical.into_iter());
        let standing = (typical.dwell - typical.transfer).max(typical.close_delay);
        Some(Self {
            id,
            car: Arc::clone(car),
            frame: building.car_frame(id),
            drive: drive.or((stops.len() == 1).then(Drive::nominal))?,
            stops,
            by_position,
            lowest,
            capacity: car.capacity.min(MOST_RIDERS) as usize,
            start_delay: car.start_delay.0.max(0.0),
            door_cycle: (typical.open + standing + typical.close).0,
            transfer: typical.transfer.0,
        })
    }

    /// The people that all its decks hold.
    pub fn places(&self) -> u32 {
        (self.capacity * self.car.decks.len()) as u32
    }

    pub fn rise(&self) -> f64 {
        self.stops[self.stops.len() - 1].height - self.stops[0].height
    }

    /// The stop at which this deck opens on this floor.
    pub fn stop_for(&self, deck: usize, floor: FloorNumber) -> Option<usize> {
        let position = floor.offset(-self.car.decks.get(deck)?.floors_up);
        let index = usize::try_from(position.0.checked_sub(self.lowest.0)?).ok()?;
        let stop = (*self.by_position.get(index)?)? as usize;
        self.opens(stop, deck).then_some(stop)
    }

    /// The stop that best serves a floor: with its lowest deck if it can, or else as near as it goes.
    pub fn stop_nearest(&self, floor: FloorNumber) -> usize {
        let serving = (0..self.car.decks.len()).find_map(|deck| self.stop_for(deck, floor));
        let nearest =
            || (0..self.stops.len()).min_by_key(|&stop| self.stops[stop].position.0.abs_diff(floor.0));
        serving.or_else(nearest).unwrap_or_default()
    }

    pub fn opens(&self, stop: usize, deck: usize) -> bool {
        self.stops[stop].decks >> deck & 1 == 1
    }

    /// The floor that a deck is level with at a stop.
    pub fn floor(&self, stop: usize, deck: usize) -> FloorNumber {
        self.stops[stop].position.offset(self.car.decks[deck].floors_up)
    }

    /// The timings at a stop. All its door sets there work together, at the pace of the slowest.
    pub fn timings(&self, stop: usize) -> DoorTimings {
        let doors = self.car.decks.iter().enumerate().flat_map(|(index, deck)| {
            deck.doors.iter().filter(move |door| door.serves.contains(self.floor(stop, index)))
        });
        slowest(doors.map(|door| {
            let mut timings = door.timings;
            if door.manual {
                // Someone must step up to it before it moves, and it waits for no timer.
                timings.open += timings.transfer;
                timings.close_delay = timings.close_delay.max(timings.transfer);
            }
            timings
        }))
    }

    pub fn flight_time(&self, from: usize, to: usize) -> f64 {
        self.drive.time((self.stops[to].height - self.stops[from].height).abs())
    }
}

/// The longest of each timing, none below zero.
fn slowest(all: impl Iterator<Item = DoorTimings>) -> DoorTimings {
    let zero = Seconds::ZERO;
    let none = DoorTimings { open: zero, close: zero, dwell: zero, close_delay: zero, transfer: zero };
    all.fold(none, |most, next| DoorTimings {
        open: most.open.max(next.open),
        close: most.close.max(next.close),
        dwell: most.dwell.max(next.dwell),
        close_delay: most.close_delay.max(next.close_delay),
        transfer: most.transfer.max(next.transfer),
    })
}
