//! A car during a run, and the collective rule by which it works through its calls: it keeps
//! going one way while it has any call that way, so nobody is carried away from their floor.

use typed_index_collections::TiVec;

use super::braking::Braking;
use super::door::{DoorMotion, LooseDoor};
use super::flight::{Drive, Flight, Motion};
use super::indices::{DeckIndex, PersonSlot, QueueIndex, StopIndex};
use super::mode::ServiceMode;
use super::spec::CarSpec;
use super::switches::Switches;
use crate::building::behaviour::CarSwitch;
use crate::building::{Direction, DoorTimings};
use crate::units::{Acceleration, Seconds};

/// How often doors reopen for latecomers before a car with riders leaves them for the next.
const MOST_REOPENINGS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Shut,
    Opening,
    Open,
    Closing,
    Flying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorCommand {
    Open,
    Close,
}

/// A hall call that a car has been given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    /// The queue that made it.
    pub queue: QueueIndex,
    /// Whose it is, if it was made on a keypad by someone in the queue.
    pub person: Option<PersonSlot>,
    pub deck: DeckIndex,
    pub stop: StopIndex,
    pub direction: Direction,
    /// The stop that was keyed in.
    pub exit: Option<StopIndex>,
    pub called_at: Seconds,
    /// People a second who usually join this queue.
    pub arrival_rate: f64,
    /// How much of a deck's capacity the caller is known to need.
    pub places: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rider {
    pub person: PersonSlot,
    pub exit: StopIndex,
    /// Where they stand in the cab, counted from the back.
    pub spot: usize,
    /// How much of the deck's capacity they take.
    pub places: usize,
}

/// One deck of a car during a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct RunningDeck {
    pub riders: Vec<Rider>,
    /// The sum of their places.
    pub places_taken: usize,
    /// Whether someone at this stop found too little room in it. It then counts as full until it leaves.
    pub left_someone: bool,
    /// The stops pressed on its panel.
    pub car_calls: Vec<StopIndex>,
    /// Whether someone is on their way in or out.
    pub doorway_busy: bool,
}

/// Everything about a car that changes during a run. The rest is in its [`CarSpec`].
#[derive(Clone, Debug)]
pub(crate) struct RunningCar {
    pub mode: ServiceMode,
    pub phase: Phase,
    /// Where it stands, or where its flight will end.
    pub stop: StopIndex,
    /// Its latest flight.
    pub flight: Flight,
    /// In flight, it is too late to brake for any stop before this one.
    first_possible: StopIndex,
    pub direction: Option<Direction>,
    /// Whether it has answered a call here, which fixes its direction until its doors shut.
    pub committed: bool,
    /// Whether the end of its latest flight was made known beforehand.
    pub is_arriving: bool,
    /// The lantern that it has lit at the end of its flight, until it gets there.
    pub announced: Option<Direction>,
    pub decks: TiVec<DeckIndex, RunningDeck>,
    pub pickups: Vec<Pickup>,
    /// Where it goes when it has no calls.
    pub parking: Option<StopIndex>,
    /// The same as `parking` while that is a crowd that it has been sent to, from which no other may take it.
    pub sent_to_crowd: Option<StopIndex>,
    pub door: DoorMotion,
    /// The timings of the doors at this stop.
    pub timings: DoorTimings,
    /// When the doors last began to open.
    pub opened_at: Seconds,
    /// The earliest that they may begin to close.
    pub close_at: Seconds,
    /// Until when it waits at the lobby for more people, while it has room.
    pub hold_until: Seconds,
    pub reopenings: u8,
    /// Whether the user stands in its doorway.
    pub doorway_blocked: bool,
    /// Whether its doors are closing in spite of that.
    pub is_nudging: bool,
    /// A door button that it has yet to act on.
    pub door_command: Option<DoorCommand>,
    /// Until the user has acted on it, the fields below are as they start and need no look.
    pub user_acted: bool,
    pub switches: Switches,
    /// The stop that cut its flight short, until it flies again. It counts as flying all that time.
    pub braking: Option<Braking>,
    /// The way that it is being driven by hand.
    pub driven: Option<Direction>,
    /// Whether it goes to the floor below once it has braked, if it has no call.
    pub must_level: bool,
    /// While there are any, `door` is shut and these say where the leaves are.
    pub loose_doors: Vec<LooseDoor>,
}

impl RunningCar {
    pub fn new(spec: &CarSpec) -> Self {
        let stop = spec.stop_nearest(spec.car.resting_floor());
        let height = spec.stops[stop].height;
        Self {
            mode: ServiceMode::Normal,
            phase: Phase::Shut,
            stop,
            flight: Flight { drive: spec.drive, start: Seconds::ZERO, from: height, to: height },
            first_possible: stop,
            direction: None,
            committed: false,
            is_arriving: false,
            announced: None,
            decks: spec.decks().map(|_| RunningDeck::default()).collect(),
            pickups: Vec::new(),
            parking: None,
            sent_to_crowd: None,
            door: DoorMotion::default(),
            timings: DoorTimings::default(),
            opened_at: Seconds::ZERO,
            close_at: Seconds::ZERO,
            hold_until: Seconds::ZERO,
            reopenings: 0,
            doorway_blocked: false,
            is_nudging: false,
            door_command: None,
            user_acted: false,
            switches: Switches::new(ServiceMode::Normal),
            braking: None,
            driven: None,
            must_level: false,
            loose_doors: Vec::new(),
        }
    }

    pub fn motion(&self, time: Seconds) -> Motion {
        self.braking.map_or_else(|| self.flight.motion(time), |braking| braking.motion(time))
    }

    pub fn is_on_automatic_flight(&self) -> bool {
        self.phase == Phase::Flying && self.braking.is_none() && self.driven.is_none()
    }

    /// The mode that its switches ask for. A car that cannot answer calls leaves its group meanwhile.
    pub fn wanted_mode(&self) -> ServiceMode {
        let is_held = self.switches.stopped.is_some()
            || self.switches.drive().is_some()
            || self.braking.is_some()
            || self.driven.is_some()
            || !self.loose_doors.is_empty();
        match self.switches.mode() {
            ServiceMode::Normal if is_held => ServiceMode::OutOfService,
            mode => mode,
        }
    }

    /// Where a peak key has it wait open.
    pub fn peak_stop(&self, spec: &CarSpec) -> Option<StopIndex> {
        let up = self.switches.is_on(CarSwitch::UpPeak).then_some(StopIndex(0));
        up.or_else(|| self.switches.is_on(CarSwitch::DownPeak).then(|| spec.top_stop()))
    }

    /// Drops up to this many car calls, the latest first, but none that a rider needs. Returns whether any went.
    pub fn cancel_calls(&mut self, most: usize) -> bool {
        let mut dropped = 0;
        for deck in &mut self.decks {
            for index in (0..deck.car_calls.len()).rev() {
                if dropped < most && !deck.riders.iter().any(|rider| rider.exit == deck.car_calls[index]) {
                    deck.car_calls.remove(index);
                    dropped += 1;
                }
            }
        }
        dropped > 0
    }

    /// Cuts its flight short, and returns when it will be at rest.
    pub fn brake(&mut self, spec: &CarSpec, now: Seconds, rate: Acceleration) -> Seconds {
        let braking = *self.braking.insert(Braking::of(&self.flight, now, rate));
        self.stop = spec.stop_nearest_height(braking.height);
        (self.first_possible, self.driven, self.announced) = (self.stop, None, None);
        braking.end
    }

    /// Flies from rest, at a floor or between two, and returns when it will arrive.
    pub fn fly_from_here(&mut self, spec: &CarSpec, drive: Drive, stop: StopIndex, now: Seconds) -> Seconds {
        let (from, to) = (self.motion(now).height, spec.stops[stop].height);
        let above = spec.stops.partition_point(|stop| stop.height < from);
        let (direction, first) = if to >= from {
            (Direction::Up, above.min(stop))
        } else {
            (Direction::Down, StopIndex(above.0.saturating_sub(1)).max(stop))
        };
        (self.phase, self.direction, self.committed) = (Phase::Flying, Some(direction), false);
        (self.stop, self.first_possible, self.braking, self.must_level) = (stop, first, None, false);
        self.flight = Flight { drive, start: now, from, to };
        self.flight.end()
    }

    /// The people on all its decks.
    pub fn riders(&self) -> impl Iterator<Item = &Rider> {
        self.decks.iter().flat_map(|deck| &deck.riders)
    }

    /// The stops pressed on any of its panels.
    pub fn car_calls(&self) -> impl Iterator<Item = StopIndex> {
        self.decks.iter().flat_map(|deck| deck.car_calls.iter().copied())
    }

    pub fn has_car_calls(&self) -> bool {
        self.decks.iter().any(|deck| !deck.car_calls.is_empty())
    }

    pub fn add_car_call(&mut self, deck: DeckIndex, stop: StopIndex) {
        if !self.decks[deck].car_calls.contains(&stop) {
            self.decks[deck].car_calls.push(stop);
        }
    }

    pub fn clear_car_calls_here(&mut self) {
        for deck in &mut self.decks {
            deck.car_calls.retain(|&stop| stop != self.stop);
        }
    }

    /// Whether it has no call of any kind. It may still be on its way to park.
    pub fn is_idle(&self) -> bool {
        self.pickups.is_empty() && !self.has_car_calls()
    }

    /// Whether its doors are open or opening.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Open)
    }

    /// Whether a deck will have room at a stop, once those bound for it are out.
    pub fn has_room(&self, spec: &CarSpec, deck: DeckIndex, stop: StopIndex) -> bool {
        let deck = &self.decks[deck];
        (deck.places_taken < spec.capacity && !deck.left_someone)
            || deck.riders.iter().any(|rider| rider.exit == stop)
    }

    /// Whether it would still take someone on at the stop where it stands.
    pub fn takes_latecomers(&self) -> bool {
        self.is_open() || self.reopenings < MOST_REOPENINGS || !self.has_car_calls()
    }

    /// Whether it should open where it stands for a hall call in this direction.
    pub fn is_called_here(&self, spec: &CarSpec, direction: Direction) -> bool {
        let answerable = |pickup: &Pickup| {
            pickup.stop == self.stop
                && pickup.direction == direction
                && self.has_room(spec, pickup.deck, self.stop)
        };
        self.pickups.iter().any(answerable) && self.takes_latecomers()
    }

    /// The direction in which it should leave the stop where it stands.
    pub fn next_direction(&self, spec: &CarSpec) -> Option<Direction> {
        if self.committed {
            return self.direction;
        }
        let calls = || self.car_calls().chain(self.pickups.iter().map(|pickup| pickup.stop));
        let wanted = |&direction: &Direction| {
            calls().any(|stop| stop.is_beyond(self.stop, direction)) || self.is_called_here(spec, direction)
        };
        let called_here = || Direction::ALL.iter().copied().find(|&way| self.is_called_here(spec, way));
        let to_oldest = || calls().find(|&stop| stop != self.stop).map(|stop| self.direction_to(stop));
        let first = self.direction.or_else(called_here).or_else(to_oldest)?;
        [first, first.opposite()].into_iter().find(wanted)
    }

    pub fn direction_to(&self, stop: StopIndex) -> Direction {
        if stop > self.stop { Direction::Up } else { Direction::Down }
    }

    /// Where it should stop next, from `first` on. A full deck passes its hall calls by.
    fn next_stop(&self, spec: &CarSpec, first: StopIndex, direction: Direction) -> Option<StopIndex> {
        let ahead = |&stop: &StopIndex| !first.is_beyond(stop, direction);
        let distance = |stop: &StopIndex| stop.distance(first);
        let called = |way: Direction| {
            let answerable = move |pickup: &&Pickup| {
                pickup.direction == way && self.has_room(spec, pickup.deck, pickup.stop)
            };
            self.pickups.iter().filter(answerable).map(|pickup| pickup.stop).filter(ahead)
        };
        let on_the_way = self.car_calls().filter(ahead).chain(called(direction)).min_by_key(distance);
        on_the_way
            .or_else(|| called(direction.opposite()).max_by_key(distance))
            .or(self.parking.filter(ahead))
    }

    /// Leaves its stop, which must not be the last in that direction.
    pub fn depart(&mut self, spec: &CarSpec, direction: Direction, now: Seconds) {
        let from = spec.stops[self.stop].height;
        let drive = match self.mode {
            ServiceMode::Inspection => spec.drive_going(direction).slowed_to(ServiceMode::INSPECTION_SPEED),
            _ => *spec.drive_going(direction),
        };
        self.is_arriving = false;
        self.decks.iter_mut().for_each(|deck| deck.left_someone = false);
        self.first_possible = self.stop.next(direction);
        self.stop = self.next_stop(spec, self.first_possible, direction).unwrap_or(self.first_possible);
        self.flight = Flight { drive, start: now + spec.start_delay, from, to: spec.stops[self.stop].height };
        (self.phase, self.direction, self.reopenings) = (Phase::Flying, Some(direction), 0);
    }

    /// Whether it is flying and has begun to slow for its stop.
    pub fn is_braking(&self, now: Seconds) -> bool {
        self.phase == Phase::Flying && now > self.flight.last_chance(self.flight.to)
    }

    /// The nearest stop that it can still brake for.
    pub fn nearest_stop(&mut self, spec: &CarSpec, now: Seconds) -> StopIndex {
        let (Phase::Flying, Some(direction)) = (self.phase, self.direction) else { return self.stop };
        while self.first_possible != self.stop
            && now > self.flight.last_chance(spec.stops[self.first_possible].height)
        {
            self.first_possible = self.first_possible.next(direction);
        }
        self.first_possible
    }

    /// Moves the end of its flight to where its calls now ask, if it still can. Returns whether it moved.
    pub fn redirect(&mut self, spec: &CarSpec, now: Seconds) -> bool {
        let Some(direction) = self.direction.filter(|_| !self.is_braking(now)) else { return false };
        let first = self.nearest_stop(spec, now);
        let stop = self.next_stop(spec, first, direction).unwrap_or(first);
        self.flight.to = spec.stops[stop].height;
        std::mem::replace(&mut self.stop, stop) != stop
    }
}
