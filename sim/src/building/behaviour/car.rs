//! The sounds, signals and modes of a car, its decks and its doors.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{Effects, FloorPoint, StandardControl};
use crate::building::{AssetPath, FloorNumber, FloorSet, MaterialId};
use crate::units::{Acceleration, Jerk, Metres, Seconds, Speed};

/// The recordings that replace the usual sounds. `None` stands for silence.
pub type Sounds<Kind> = BTreeMap<Kind, Option<AssetPath>>;

choice! {
    /// A sound of the motor or the counterweight.
    #[non_exhaustive]
    pub enum MachineSound {
        UpStart = "Motor starting up",
        UpRun = "Motor running up",
        UpStop = "Motor stopping up",
        DownStart = "Motor starting down",
        DownRun = "Motor running down",
        DownStop = "Motor stopping down",
        Idle = "Motor idling",
        EmergencyStop = "Motor in an emergency stop",
        CounterweightStart = "Counterweight starting",
        CounterweightRun = "Counterweight running",
        CounterweightStop = "Counterweight stopping",
    }
}

choice! {
    /// A sound heard in a cab.
    #[non_exhaustive]
    pub enum CabSound {
        UpStart = "Starting up",
        UpRun = "Running up",
        UpStop = "Stopping up",
        DownStart = "Starting down",
        DownRun = "Running down",
        DownStop = "Stopping down",
        Fan = "Fan",
        EmergencyStop = "Emergency stop",
        FloorBeep = "Floor beep",
        Alarm = "Alarm",
        AlarmStop = "Alarm ending",
        UpMusic = "Music going up",
        DownMusic = "Music going down",
        UpMessage = "Going up announcement",
        DownMessage = "Going down announcement",
        OpenMessage = "Doors opening announcement",
        CloseMessage = "Doors closing announcement",
        /// A `*` in its file's name stands for the floor's number.
        FloorMessage = "Floor announcement",
    }
}

choice! {
    /// A sound of a door set.
    #[non_exhaustive]
    pub enum DoorSound {
        Open = "Opening",
        Close = "Closing",
        Nudge = "Nudging buzzer",
        UpChime = "Up chime",
        DownChime = "Down chime",
        EarlyUpChime = "Early up chime",
        EarlyDownChime = "Early down chime",
    }
}

choice! {
    /// A yes-or-no setting of a car's controller. The modes say how it starts.
    #[non_exhaustive]
    pub enum CarFlag {
        Running = "Switched on",
        Inspection = "In inspection",
        UpPeak = "In up peak",
        DownPeak = "In down peak",
        AntiCrime = "Makes the anti-crime stop",
        OpenOnStart = "Starts with its doors open",
        Interlocks = "Has interlocks",
        ChimeOnArrival = "Chimes for car calls too",
        ReopenOnCall = "Reopens for a hall call",
        FloorHold = "Floor buttons must be held",
        AccessHold = "The access key must be held",
        QueueResets = "Drops calls on reversing",
        LimitQueue = "Refuses calls behind it",
    }
}

choice! {
    /// A yes-or-no setting of a deck.
    #[non_exhaustive]
    pub enum DeckFlag {
        Independent = "In independent service",
        HiddenFromOutside = "Its inside is hidden from outside",
        MusicOn = "Music is on",
        MusicAlwaysOn = "Music plays with nobody inside",
        MusicOnMove = "Music plays only while moving",
        MessageOnMove = "Announces the direction on departure",
        MessageOnStart = "Announces the direction on opening",
        MessageOnClose = "Announces the direction on closing",
    }
}

choice! {
    /// When the chime and lantern announce a car.
    #[non_exhaustive]
    pub enum ArrivalNotice {
        Never = "Never",
        Stopping = "On stopping",
        Levelling = "On levelling",
        Braking = "On braking",
        BrakingAndStopping = "On braking and on stopping",
    }
}

impl ArrivalNotice {
    /// Whether it comes while the car is still moving.
    pub(crate) fn is_early(self) -> bool {
        !matches!(self, Self::Never | Self::Stopping)
    }
}

record! {
    /// How a car behaves, beyond its size and its usual drive. A setting that is `None` has Skyscraper's default.
    pub struct CarBehaviour {
        optional {
            /// A script's own word for its duty, such as `Express`.
            kind: String = String::new(),
            /// The letter or number that a destination display shows for it.
            designation: String = String::new(),
            /// Its speed downwards, if that differs.
            down_speed: Option<Speed> = None,
            /// Its limit when slowing down, if that differs.
            deceleration: Option<Acceleration> = None,
            /// Its jerk when slowing down, if that differs.
            braking_jerk: Option<Jerk> = None,
            /// The speed at which it creeps to the sill.
            levelling_speed: Option<Speed> = None,
            /// How far from the sill it starts to creep.
            levelling_distance: Option<Metres> = None,
            /// How far from the sill its doors start to open.
            early_opening: Option<Metres> = None,
            /// From stopping to opening.
            arrival_delay: Option<Seconds> = None,
            /// When its arrival is announced.
            arrival_notice: ArrivalNotice = ArrivalNotice::Stopping,
            /// How long it is idle before it goes to its parking floor.
            parking_delay: Seconds = Seconds(30.0),
            /// Where a recall sends it when the usual floor is on fire.
            alternate_recall: Option<FloorNumber> = None,
            /// Where it stops on every trip past, while the anti-crime stop is on.
            anti_crime_floor: Option<FloorNumber> = None,
            /// What its indicators show on floors that it does not serve.
            skip_text: String = String::new(),
            /// Where its motor is. In plan this is measured from the car.
            motor: Option<FloorPoint> = None,
            /// Where its rope is fixed, measured from its top deck.
            rope_anchor: Option<DVec3> = None,
            /// How far above the motor the car's rope ends.
            rope_offset: Option<Metres> = None,
            /// What its ropes are made of.
            rope_material: Option<MaterialId> = None,
            /// How far the weights stand above the foot of the counterweight's frame.
            weights_height: Metres = Metres::ZERO,
            /// The special buttons and key switches of its derived panel and landings.
            controls: Vec<StandardControl> = Vec::new(),
            /// What its derived buttons play, in place of Hoistway's own click.
            button_sound: Option<AssetPath> = None,
            /// Whether Hoistway's voice makes the announcements for which it has no recording.
            voice: bool = false,
            /// The settings that are stated.
            flags: BTreeMap<CarFlag, bool> = BTreeMap::new(),
            /// Its own recordings.
            sounds: Sounds<MachineSound> = Sounds::new(),
        }
    }
}

record! {
    /// How one deck of a car behaves.
    pub struct DeckBehaviour {
        optional {
            /// The only floors that its indicators show. Without any, they show all.
            display_floors: FloorSet = FloorSet::default(),
            /// The settings that are stated.
            flags: BTreeMap<DeckFlag, bool> = BTreeMap::new(),
            /// Its own recordings.
            sounds: Sounds<CabSound> = Sounds::new(),
            /// Its unseen things.
            effects: Effects = Effects::default(),
        }
    }
}

record! {
    /// How a door set behaves, beyond its timings.
    pub struct DoorSetBehaviour {
        optional {
            /// Its dwell once a floor has been asked for.
            quick_close: Option<Seconds> = None,
            /// How long it can be held open before it forces itself shut. 0 means never.
            nudge_after: Option<Seconds> = None,
            /// Its own recordings.
            sounds: Sounds<DoorSound> = Sounds::new(),
        }
    }
}

record! {
    /// The settings of Skyscraper's destination dispatcher.
    #[derive(Copy)]
    pub struct GroupBehaviour {
        optional {
            /// Whether the floor buttons in its cars work too.
            hybrid: bool = false,
            /// How many floors apart the destinations of one trip may be.
            range: Option<u32> = None,
            /// The most requests that one car is given.
            most_passengers: Option<u32> = None,
            /// Whether requests are given to another car when theirs drops out.
            reassigns: bool = false,
        }
    }
}
