//! What the user can do to a run, and the record of all that happens in it.

use serde::{Deserialize, Serialize};

use super::controls::ControlId;
use crate::building::behaviour::{EffectHolder, LockedFrom};
use crate::building::{CarId, Direction, FloorNumber};
use crate::elevator::ServiceMode;
use crate::units::Seconds;

/// Names a passenger by their place in the order of arrival, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct PersonId(pub u32);

/// Something that the user does. One that makes no sense, such as a floor that the car does not
/// serve, does nothing and lights no lamp. A keypad says why, in [`Instant`](super::Instant).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Presses a call button. At the end of the cars' travel, either direction calls them.
    Call {
        /// Any car of the group.
        car: CarId,
        /// The landing.
        floor: FloorNumber,
        /// The button.
        direction: Direction,
    },
    /// Keys in a floor at a landing. The car that it is given goes there without being asked again.
    Keypad {
        /// Any car of the group.
        car: CarId,
        /// The landing.
        floor: FloorNumber,
        /// The floor wanted.
        to: FloorNumber,
    },
    /// Presses a floor on a car's panel.
    Floor {
        /// The car.
        car: CarId,
        /// The deck that the panel is in.
        deck: usize,
        /// The floor wanted.
        floor: FloorNumber,
    },
    /// Opens a standing car's doors, or keeps them open longer.
    OpenDoors(CarId),
    /// Closes a car's doors as soon as its doorway is clear.
    CloseDoors(CarId),
    /// Steps into a doorway that is not shut, or out of it.
    HoldDoorway {
        /// The car.
        car: CarId,
        /// Whether the doorway is now blocked.
        held: bool,
    },
    /// Turns a car's key switch.
    SetMode {
        /// The car.
        car: CarId,
        /// Its new mode.
        mode: ServiceMode,
    },
    /// Rings a car's alarm until it is let go.
    Alarm(CarId),
    /// Steps a control or a trigger to its next position and runs that, or picks up a key.
    Operate {
        /// Which.
        control: ControlId,
        /// Whether it goes to the position before instead.
        back: bool,
    },
    /// Lets go of whatever button is pressed. Only the alarm, a drive button, and the door buttons of a
    /// car under a key take any notice.
    LetGo,
    /// Locks or unlocks a door or a control, if the user has its key.
    TurnLock {
        /// Which.
        control: ControlId,
        /// The side of a door that the user is on.
        side: LockedFrom,
    },
}

/// One line of a run's record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// When.
    #[serde(rename = "time_s")]
    pub time: Seconds,
    /// What.
    #[serde(flatten)]
    pub what: Happening,
}

/// What can happen. A `group` is an index into [`Outcome::groups`](super::Outcome::groups), and the
/// `floor` of a car as a whole is where its lowest deck is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Happening {
    /// Someone sets out.
    #[non_exhaustive]
    Appeared { person: PersonId, from: FloorNumber, to: FloorNumber },
    /// They find that there is no way to their floor.
    #[non_exhaustive]
    NoRoute { person: PersonId, floor: FloorNumber },
    /// They start to wait at a landing.
    #[non_exhaustive]
    Queued { person: PersonId, floor: FloorNumber, group: usize },
    /// They give up on cars that have left service, for another way.
    #[non_exhaustive]
    LeftQueue { person: PersonId, floor: FloorNumber, group: usize },
    /// They get in. Their wait ended when the doors started to open.
    #[non_exhaustive]
    Boarded {
        person: PersonId,
        car: CarId,
        deck: usize,
        floor: FloorNumber,
        #[serde(rename = "wait_s")]
        wait: Seconds,
    },
    /// They get out. Their transit ended when the doors started to open.
    #[non_exhaustive]
    Alighted {
        person: PersonId,
        car: CarId,
        deck: usize,
        floor: FloorNumber,
        #[serde(rename = "transit_s")]
        transit: Seconds,
    },
    /// They are where they were going.
    #[non_exhaustive]
    Delivered { person: PersonId },
    /// A car starts to leave. It moves after its start delay.
    #[non_exhaustive]
    Departed { car: CarId, floor: FloorNumber, direction: Direction },
    /// A car comes to rest.
    #[non_exhaustive]
    Stopped { car: CarId, floor: FloorNumber },
    /// Its lantern lights and its chime sounds. `called` is whether a hall call waited for it.
    #[non_exhaustive]
    Chime { car: CarId, floor: FloorNumber, direction: Direction, called: bool },
    /// Its doors start to open.
    #[non_exhaustive]
    DoorsOpening { car: CarId, floor: FloorNumber },
    /// Its doors start to close.
    #[non_exhaustive]
    DoorsClosing { car: CarId, floor: FloorNumber },
    /// The user does something.
    #[non_exhaustive]
    Acted { action: Action },
    /// In an evacuation, someone leaves the floor where they began, by a stair or a car.
    #[non_exhaustive]
    LeftFloor { person: PersonId, floor: FloorNumber },
    /// A control or a trigger moves to a position, and does not spring back. `by_hand` is false for a trigger.
    #[non_exhaustive]
    Stepped { control: ControlId, by_hand: bool },
    /// A car starts to brake for no floor.
    #[non_exhaustive]
    Braked { car: CarId, emergency: bool },
    /// Its alarm starts or stops.
    #[non_exhaustive]
    Alarm { car: CarId, ringing: bool },
    /// An action plays one of a holder's sounds once, or stops it.
    #[non_exhaustive]
    Sounded { holder: EffectHolder, sound: u32, starts: bool },
    /// A car that is still moving announces the floor where it will open, or starts to open there.
    #[non_exhaustive]
    Arriving { car: CarId, floor: FloorNumber },
}
