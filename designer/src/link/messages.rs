//! What passes between the run and the server's thread.

use hoistway_sim::building::{Building, Car, CarId, FloorNumber};
use hoistway_sim::traffic::{Action, Event, Instant};
use hoistway_sim::units::Seconds;
use serde::{Deserialize, Serialize};

use crate::play::SPEED_RANGE;

/// How the run's time passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub running: bool,
    pub speed: f64,
}

/// The run as it was last published.
pub(super) struct Snapshot {
    pub building: Building,
    /// Counts the edits to the building, so that a client knows when to fetch it again.
    pub revision: u64,
    pub instant: Instant,
    pub clock: Clock,
}

impl Snapshot {
    /// A building whose run has yet to start.
    pub fn of(building: &Building) -> Self {
        let clock = Clock { running: false, speed: 1.0 };
        Self { building: building.clone(), revision: 0, instant: Instant::default(), clock }
    }
}

/// One message of the event stream.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Notice {
    Rewound {
        #[serde(rename = "time_s")]
        time: Seconds,
    },
    BuildingChanged {
        #[serde(rename = "time_s")]
        time: Seconds,
    },
    Missed {
        count: u64,
    },
    #[serde(untagged)]
    Happened(Event),
}

/// What a client asks of the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Act(Action),
    Clock(ClockChange),
}

/// Whatever is left out stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClockChange {
    pub running: Option<bool>,
    pub speed: Option<f64>,
    #[serde(rename = "time_s")]
    pub time: Option<Seconds>,
}

impl Request {
    /// Says why it cannot be done. The engine would ignore it, which leaves a programmer guessing.
    pub(super) fn check(self, building: &Building) -> Result<(), String> {
        match self {
            Self::Act(action) => check_action(action, building),
            Self::Clock(change) if change.speed.is_some_and(|speed| !SPEED_RANGE.contains(&speed)) => {
                Err(format!("speed must be from {} to {}", SPEED_RANGE.start(), SPEED_RANGE.end()))
            }
            Self::Clock(change) if change.time.is_some_and(|time| time < Seconds::ZERO) => {
                Err("time_s must be zero or more".into())
            }
            Self::Clock(_) => Ok(()),
        }
    }
}

fn check_action(action: Action, building: &Building) -> Result<(), String> {
    let find = |id: CarId| building.cars.get(id).ok_or_else(|| format!("there is no car with the id {id}"));
    let group_serves = |car: &Car, floor: FloorNumber| {
        let group = car.group.into_iter().flat_map(|group| building.cars_of(group)).map(|(_, car)| car);
        let is_served = group.chain([car]).any(|car| car.serves().contains(floor));
        is_served.then_some(()).ok_or_else(|| format!("{}'s group does not serve floor {floor}", car.name))
    };
    match action {
        Action::Call { car, floor, .. } => group_serves(find(car)?, floor),
        Action::Keypad { floor, to, .. } if floor == to => {
            Err(format!("the keypad is on floor {to} already"))
        }
        Action::Keypad { car, floor, to } => {
            group_serves(find(car)?, floor).and(group_serves(find(car)?, to))
        }
        Action::Floor { car, deck, floor } => {
            let car = find(car)?;
            let deck = car.decks.get(deck).ok_or_else(|| format!("{} has no deck {deck}", car.name))?;
            let is_served = deck.serves().contains(floor);
            is_served.then_some(()).ok_or_else(|| format!("{} does not serve floor {floor}", car.name))
        }
        Action::OpenDoors(car)
        | Action::CloseDoors(car)
        | Action::Alarm(car)
        | Action::HoldDoorway { car, .. }
        | Action::SetMode { car, .. } => find(car).map(drop),
        _ => Ok(()),
    }
}
