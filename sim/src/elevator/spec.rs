//! What never changes about a car during a run: its drive, its stops and its doors.

use std::sync::Arc;

use typed_index_collections::TiVec;

use super::approach::Approach;
use super::flight::Drive;
use super::heights::FloorHeights;
use super::indices::{DeckIndex, StopIndex};
use crate::building::{Building, Car, CarId, Deck, Direction, DoorTimings, FloorNumber, Frame};
use crate::units::{Metres, Seconds};

/// More than any real deck holds. It bounds the work done for each rider.
const MOST_RIDERS: u32 = 500;

/// Where a car can stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The floor that its lowest deck is level with.
    pub position: FloorNumber,
    pub height: Metres,
    /// A bit for each deck that has a door here.
    open_decks: u16,
}

/// A car's fixed figures, in the form that the engine needs.
#[derive(Debug)]
pub(crate) struct CarSpec {
    pub id: CarId,
    pub car: Arc<Car>,
    pub frame: Frame,
    /// Upwards, which also serves for estimates.
    pub drive: Drive,
    drive_down: Drive,
    pub approach: Option<Approach>,
    /// Never empty.
    pub stops: TiVec<StopIndex, Stop>,
    /// The stop at each position from `lowest` up.
    by_position: Vec<Option<StopIndex>>,
    lowest: FloorNumber,
    /// The people that each deck holds.
    pub capacity: usize,
    pub start_delay: Seconds,
    /// What a typical stop takes with its doors, apart from people getting in and out.
    pub door_cycle: Seconds,
    /// What one person typically takes to get in or out.
    pub transfer: Seconds,
}

impl CarSpec {
    /// `None` if it has floors to travel between and limits that keep it from moving.
    pub fn new(id: CarId, car: &Arc<Car>, building: &Building) -> Option<Self> {
        let mut positions = car.positions();
        if positions.is_empty() {
            positions.insert(car.resting_floor());
        }
        let stop = |position: FloorNumber| {
            let served = car.decks.iter().enumerate().filter(|(_, deck)| {
                deck.doors.iter().any(|door| door.serves.contains(position.offset(deck.floors_up)))
            });
            let open_decks = served.fold(0, |bits, (deck, _)| bits | 1 << deck);
            Stop { position, height: FloorHeights(&building.floors).of(position), open_decks }
        };
        let mut stops: TiVec<StopIndex, Stop> = positions.iter().map(stop).collect();
        stops.sort_by(|a, b| a.height.0.total_cmp(&b.height.0));

        let (lowest, highest) = (positions.first()?, positions.last()?);
        let mut by_position = vec![None; (highest.0 - lowest.0) as usize + 1];
        for (index, stop) in stops.iter_enumerated() {
            by_position[(stop.position.0 - lowest.0) as usize] = Some(index);
        }
        let [drive, drive_down] =
            Drive::both_ways(car).or((stops.len() == 1).then(|| [Drive::nominal(); 2]))?;
        let approach = Approach::of(car, &drive);
        let saved = approach.map_or(Seconds::ZERO, |approach| approach.opening);
        let typical = car.doors().max_by_key(|door| door.serves.len()).map(|door| door.timings);
        let typical = slowest(typical.into_iter());
        let standing = (typical.dwell - typical.transfer).max(typical.close_delay);
        Some(Self {
            id,
            car: Arc::clone(car),
            frame: building.car_frame(id),
            drive,
            drive_down,
            approach,
            stops,
            by_position,
            lowest,
            capacity: car.capacity.min(MOST_RIDERS) as usize,
            start_delay: car.start_delay.max(Seconds::ZERO),
            door_cycle: typical.open + standing + typical.close - saved,
            transfer: typical.transfer,
        })
    }

    /// Its decks, lowest first.
    pub fn decks(&self) -> impl Iterator<Item = DeckIndex> + use<> {
        (0..self.car.decks.len()).map(DeckIndex)
    }

    pub fn deck(&self, deck: DeckIndex) -> &Deck {
        &self.car.decks[deck.0]
    }

    /// The people that all its decks hold.
    pub fn total_capacity(&self) -> u32 {
        (self.capacity * self.car.decks.len()) as u32
    }

    pub fn top_stop(&self) -> StopIndex {
        StopIndex(self.stops.len() - 1)
    }

    /// From its lowest stop to its highest.
    pub fn rise(&self) -> Metres {
        self.stops[self.top_stop()].height - self.stops[StopIndex(0)].height
    }

    /// The stop at which this deck opens on this floor.
    pub fn stop_for(&self, deck: DeckIndex, floor: FloorNumber) -> Option<StopIndex> {
        let position = floor.offset(-self.car.decks.get(deck.0)?.floors_up);
        let index = usize::try_from(position.0.checked_sub(self.lowest.0)?).ok()?;
        let stop = (*self.by_position.get(index)?)?;
        self.opens(stop, deck).then_some(stop)
    }

    /// The stop that best serves a floor: with its lowest deck if it can, or else as near as it goes.
    pub fn stop_nearest(&self, floor: FloorNumber) -> StopIndex {
        let serving = self.decks().find_map(|deck| self.stop_for(deck, floor));
        let nearest = || self.stops.keys().min_by_key(|&stop| self.stops[stop].position.0.abs_diff(floor.0));
        serving.or_else(nearest).unwrap_or_default()
    }

    pub fn stop_nearest_height(&self, height: Metres) -> StopIndex {
        let gap = |stop: &StopIndex| (self.stops[*stop].height - height).0.abs();
        self.stops.keys().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
    }

    /// Whether a deck has a door at a stop.
    pub fn opens(&self, stop: StopIndex, deck: DeckIndex) -> bool {
        self.stops[stop].open_decks >> deck.0 & 1 == 1
    }

    /// The floor that a deck is level with at a stop.
    pub fn floor(&self, stop: StopIndex, deck: DeckIndex) -> FloorNumber {
        self.stops[stop].position.offset(self.deck(deck).floors_up)
    }

    /// The timings at a stop. All its door sets there work together, at the pace of the slowest.
    pub fn timings(&self, stop: StopIndex) -> DoorTimings {
        let doors = self.decks().flat_map(|deck| {
            self.deck(deck).doors.iter().filter(move |door| door.serves.contains(self.floor(stop, deck)))
        });
        slowest(doors.map(|door| {
            let mut timings = door.timings;
            if door.manual {
                // Someone has to step up to a manual door, both to open it and to close it.
                timings.open += timings.transfer;
                timings.close_delay = timings.close_delay.max(timings.transfer);
            }
            timings
        }))
    }

    #[inline]
    pub fn drive_going(&self, direction: Direction) -> &Drive {
        if direction == Direction::Up { &self.drive } else { &self.drive_down }
    }

    #[inline]
    pub fn flight_time(&self, from: StopIndex, to: StopIndex) -> Seconds {
        let drive = self.drive_going(if to < from { Direction::Down } else { Direction::Up });
        drive.time((self.stops[to].height - self.stops[from].height).abs())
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
