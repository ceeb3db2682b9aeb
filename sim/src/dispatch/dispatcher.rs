//! The trait, and what it is told.

use crate::building::{CarId, Direction, FloorNumber};
use crate::units::{Metres, Seconds};

/// Shares a group's hall calls among its cars.
///
/// The same question must always get the same answer, because scrubbing asks it again.
pub trait Dispatcher: Send + Sync {
    /// The index of the offer that should answer a call. There is at least one.
    ///
    /// With `None` the call waits, and is offered again when a car leaves a stop or falls idle.
    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize>;

    /// What reports call it.
    fn name(&self) -> &str {
        "Custom"
    }

    /// How its group works.
    fn policy(&self) -> Policy {
        Policy::default()
    }

    /// Where a car with nothing to do and no parking floor of its own should go, if anywhere.
    ///
    /// By default all return to the lobby while most people board there, and one while many do.
    /// The same goes for another floor that is as busy, such as a sky lobby in the evening.
    fn park(&self, car: &IdleCar) -> Option<FloorNumber> {
        let needs_car = |share: f64, cars: usize| share > 0.65 || (share > 0.25 && cars == 0);
        let lobby = needs_car(car.lobby_share, car.cars_at_lobby).then_some(car.lobby);
        let busy = car.busy_floor.filter(|busy| needs_car(busy.share, busy.cars)).map(|busy| busy.floor);
        busy.filter(|&floor| floor == car.floor).or(lobby).or(busy)
    }
}

/// How a group works, apart from its choice of car. The default has up and down buttons, never
/// takes a call back, and holds no car.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Policy {
    /// People key in their floor at the landing, and take only the car that they are given.
    pub keypads: bool,
    /// Up and down calls are offered again about this often, until their car slows for them.
    pub review: Option<Seconds>,
    /// How long a car with room stays open at a busy lobby.
    pub lobby_hold: Seconds,
}

/// A hall call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// Where it was made.
    pub floor: FloorNumber,
    /// The way it wants to go.
    pub direction: Direction,
    /// The floor keyed in, on a keypad.
    pub destination: Option<FloorNumber>,
    /// How long ago it was made.
    pub age: Seconds,
    /// The people likely to be behind it, judging by recent traffic. On a keypad, the places that the
    /// caller's party needs.
    pub people: f64,
}

/// What would follow if one deck of one car, which serves the call's floors, took it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The car.
    pub car: CarId,
    /// Its deck, counted from the lowest.
    pub deck: usize,
    /// Whether it holds the call already.
    pub current: bool,
    /// Whether the car has no other call, from its panel or from a landing.
    pub idle: bool,
    /// The people on the deck now.
    pub load: u32,
    /// The places likely to be free on the deck, at its fullest during the callers' ride.
    pub room: f64,
    /// How far it would travel to the call, by way of the calls that it has.
    pub distance: Metres,
    /// Until its doors would start to open for the call.
    pub wait: Seconds,
    /// From then until the callers' floor, known or guessed.
    pub ride: Seconds,
    /// The waiting that it would add for others, summed over them. A long wait counts for more.
    pub others_wait: Seconds,
    /// The time to destination that it would add for others, summed over them.
    pub others_journey: Seconds,
    /// How much longer the car would be busy.
    pub added_work: Seconds,
}

/// A car that has just run out of calls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IdleCar {
    /// The car.
    pub car: CarId,
    /// Where it stands.
    pub floor: FloorNumber,
    /// Its group's main floor: the busiest entrance that it serves, or else the nearest to the ground.
    pub lobby: FloorNumber,
    /// The share of recent riders who boarded there, from 0 to 1.
    pub lobby_share: f64,
    /// The group's other idle cars that are there or on their way.
    pub cars_at_lobby: usize,
    /// The busiest other floor, if over a quarter of recent riders boarded there.
    pub busy_floor: Option<BusyFloor>,
}

/// A floor other than the lobby where many people have been boarding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BusyFloor {
    /// Where a car's lowest deck stands for it.
    pub floor: FloorNumber,
    /// The share of recent riders who boarded there, from 0 to 1.
    pub share: f64,
    /// The group's other idle cars that are there or on their way.
    pub cars: usize,
}

impl Call {
    /// After this long, a second more of waiting counts double. It keeps calls from starving.
    pub(super) const PATIENCE: Seconds = Seconds(64.0);
}
