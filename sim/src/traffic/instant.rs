//! Everything that can be seen at one instant of a run.

use std::sync::Arc;

use glam::DVec3;

use super::controls::Controls;
use super::event::PersonId;
use crate::building::{CarId, Direction, FloorNumber};
use crate::elevator::ServiceMode;
use crate::units::{Acceleration, Degrees, Metres, Seconds, Speed};

/// The building's life, frozen.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Instant {
    /// When.
    pub time: Seconds,
    /// Every car, in the order of their ids.
    pub cars: Vec<CarState>,
    /// Everyone who is on their way, or has just found that they have none.
    pub people: Vec<PersonState>,
    /// Every landing with a call or a queue.
    pub landings: Vec<LandingState>,
    /// The user's keypad calls that have yet to be answered, or whose car is open for them.
    pub assignments: Vec<Assignment>,
    /// Those that have been given no car, with the reason.
    pub keypad_messages: Vec<KeypadMessage>,
    /// The switches, locks and keys.
    pub controls: Arc<Controls>,
}

impl Instant {
    /// One car.
    pub fn car(&self, id: CarId) -> Option<&CarState> {
        self.cars.binary_search_by_key(&id, |car| car.car).ok().map(|index| &self.cars[index])
    }

    /// Whether the call button beside a car's landing door is lit.
    pub fn call_lit(&self, car: CarId, floor: FloorNumber, direction: Direction) -> bool {
        let mut there = self.landings.iter().filter(|at| at.floor == floor && at.direction == direction);
        there.any(|landing| landing.lit && landing.cars.contains(&car))
    }
}

/// A car at an instant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CarState {
    /// Which.
    pub car: CarId,
    /// Whom it obeys.
    pub mode: ServiceMode,
    /// The floor nearest its lowest deck.
    pub floor: FloorNumber,
    /// The way it is going, or will leave.
    pub direction: Option<Direction>,
    /// Upwards is positive.
    pub velocity: Speed,
    /// Upwards is positive.
    pub acceleration: Acceleration,
    /// The people on all its decks.
    pub load: u32,
    /// The people that all its decks hold.
    pub capacity: u32,
    /// Its decks, lowest first.
    pub decks: Vec<DeckState>,
    /// Whether its alarm is ringing.
    pub alarm: bool,
    /// Whether its fan is switched on.
    pub fan: bool,
    /// Whether its music is switched on.
    pub music: bool,
    /// Whether its doors are being forced shut, by a recall or after being held too long.
    pub nudging: bool,
}

/// A deck at an instant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeckState {
    /// The height of its floor.
    pub height: Metres,
    /// The floor nearest it, as its indicator shows.
    pub floor: FloorNumber,
    /// The people on it.
    pub load: u32,
    /// Each door set, from 0 for shut to 1 for open. The landing doors at `floor` move with them.
    pub doors: Vec<f64>,
    /// While landing doors are moved apart from the car's: the floor, door set and opening of each that may be open.
    pub landing_doors: Option<Vec<(FloorNumber, usize, f64)>>,
    /// The floors lit on its panel.
    pub lamps: Vec<FloorNumber>,
    /// The lantern that is lit over its landing door at `floor`.
    pub lantern: Option<Direction>,
    /// The lantern that is lit at the floor that it is coming to, if its car gives early notice.
    pub early_lantern: Option<(FloorNumber, Direction)>,
}

/// What someone is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// On foot, on stairs or an escalator, or stepping in or out of a car.
    Walking,
    /// At a landing.
    Waiting,
    /// Standing in this car.
    Riding(CarId),
    /// Standing where they found that they have no way to their floor.
    NoRoute,
    /// In a queue at a door, a stair or another narrow place.
    Queueing,
    /// In an evacuation, yet to move.
    Standing,
}

/// A person at an instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PersonState {
    /// Who.
    pub id: PersonId,
    /// Their feet.
    pub position: DVec3,
    /// The way they face.
    pub heading: Degrees,
    /// What they are doing.
    pub activity: Activity,
    /// The floor nearest them.
    pub floor: FloorNumber,
    /// The floor that they want.
    pub to: FloorNumber,
    /// How long they have been at this landing or in this queue, while they wait.
    pub waited: Seconds,
}

/// The call and the queue for one direction at a landing. There is one for each set of cars that
/// people there can use.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandingState {
    /// The cars that can answer.
    pub cars: Vec<CarId>,
    /// Where.
    pub floor: FloorNumber,
    /// Which way.
    pub direction: Direction,
    /// The people in the queue.
    pub waiting: u32,
    /// Whether the call is registered. It goes out when a car opens for it.
    pub lit: bool,
}

/// What a keypad tells the user.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assignment {
    /// Where the keypad is.
    pub floor: FloorNumber,
    /// The floor keyed in.
    pub to: FloorNumber,
    /// The car to take.
    pub car: CarId,
}

/// What a keypad tells the user in place of a car.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeypadMessage {
    /// Any car of the keypad's group.
    pub car: CarId,
    /// Where the keypad is.
    pub floor: FloorNumber,
    /// The floor keyed in.
    pub to: FloorNumber,
    /// Why there is no car.
    pub status: KeypadStatus,
}

/// Why a keypad names no car.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeypadStatus {
    /// No car of the group runs between the two floors. The call is dropped.
    NotServed,
    /// The floor keyed in is the keypad's own. The call is dropped.
    AlreadyHere,
    /// The cars that could answer are out of normal service. The call waits for one to return.
    OutOfService,
    /// They are all busy. The call waits for one to be free.
    Busy,
}
