//! The script's word for each typed behaviour. The import and the export read the same tables.

use glam::DVec2;
use hoistway_sim::building::behaviour::{
    ArrivalNotice, CabSound, CarFlag, CarSwitch, DeckFlag, DoorCommand, DoorSide, DoorSound, FireRecall,
    FireService, LightKind, LockedFrom, MachineSound, ShownWhole, SimpleOperation, WaveForm, WaveTarget,
};
use hoistway_sim::building::{Direction, Door, Duty, Side, Use};

/// Words with their meanings. Of two words for one meaning, the first is written.
pub(crate) type Words<T> = &'static [(&'static str, T)];

/// What a word means, in any letter case.
pub(crate) fn meaning_of<T: Copy>(words: Words<T>, word: &str) -> Option<T> {
    words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, meaning)| *meaning)
}

pub(crate) fn word_for<T: PartialEq>(words: Words<T>, meaning: T) -> Option<&'static str> {
    words.iter().find(|(_, known)| *known == meaning).map(|(word, _)| *word)
}

/// Actions with no parameter.
pub(crate) const SIMPLE_OPERATIONS: Words<SimpleOperation> = &[
    ("cancel", SimpleOperation::CancelCall),
    ("estop", SimpleOperation::EmergencyStop),
    ("stop", SimpleOperation::Stop),
    ("run", SimpleOperation::Run),
    ("alarm", SimpleOperation::Alarm),
    ("return", SimpleOperation::Relevel),
    ("peakoff", SimpleOperation::PeakOff),
    ("inputbackspace", SimpleOperation::Backspace),
    ("inputenter", SimpleOperation::Enter),
    ("inputclear", SimpleOperation::Clear),
    ("forward", SimpleOperation::Forward),
    ("reverse", SimpleOperation::Reverse),
    ("open", SimpleOperation::Open),
    ("close", SimpleOperation::Close),
    ("on", SimpleOperation::On),
    ("off", SimpleOperation::Off),
    ("enable", SimpleOperation::Enable),
    ("disable", SimpleOperation::Disable),
];

/// Each is followed by `on` or `off`.
pub(crate) const CAR_SWITCHES: Words<CarSwitch> = &[
    ("ind", CarSwitch::Independent),
    ("ins", CarSwitch::Inspection),
    ("uppeak", CarSwitch::UpPeak),
    ("downpeak", CarSwitch::DownPeak),
    ("acp", CarSwitch::AntiCrime),
    ("fan", CarSwitch::Fan),
    ("music", CarSwitch::Music),
    ("interlocks", CarSwitch::Interlocks),
    ("up", CarSwitch::Up),
    ("down", CarSwitch::Down),
    ("insup", CarSwitch::InspectionUp),
    ("insdown", CarSwitch::InspectionDown),
    ("go", CarSwitch::InspectionGo),
];

/// Each follows `fire1` for a car, or `fire` for a call station.
pub(crate) const FIRE_RECALL: Words<FireRecall> =
    &[("off", FireRecall::Off), ("on", FireRecall::On), ("bypass", FireRecall::Bypass)];

/// Each follows `fire2`.
pub(crate) const FIRE_SERVICE: Words<FireService> =
    &[("off", FireService::Off), ("on", FireService::On), ("hold", FireService::Hold)];

/// Actions by themselves, and after `press` and `access`.
pub(crate) const DIRECTIONS: Words<Direction> = &[("up", Direction::Up), ("down", Direction::Down)];

/// Each starts an action. A word comes before any shorter one that it starts with.
pub(crate) const DOOR_COMMANDS: Words<DoorCommand> = &[
    ("open", DoorCommand::Open),
    ("close", DoorCommand::Close),
    ("hold", DoorCommand::Hold),
    ("reset", DoorCommand::Reset),
    ("stopdoors", DoorCommand::Halt),
    ("sensorreset", DoorCommand::SensorCleared),
    ("sensoron", DoorCommand::SensorOn),
    ("sensoroff", DoorCommand::SensorOff),
    ("sensor", DoorCommand::SensorBlocked),
];

/// Each follows `open` or `close`.
pub(crate) const DOOR_SIDES: Words<DoorSide> =
    &[("int", DoorSide::Car), ("ext", DoorSide::Landing), ("", DoorSide::Both)];

/// Each follows `input`, as digits and letters do.
pub(crate) const KEYPAD_SIGNS: Words<char> = &[("minus", '-'), ("star", '*')];

/// Settings of an elevator.
pub(crate) const CAR_FLAGS: Words<CarFlag> = &[
    ("RunState", CarFlag::Running),
    ("InspectionService", CarFlag::Inspection),
    ("UpPeak", CarFlag::UpPeak),
    ("DownPeak", CarFlag::DownPeak),
    ("ACP", CarFlag::AntiCrime),
    ("OpenOnStart", CarFlag::OpenOnStart),
    ("Interlocks", CarFlag::Interlocks),
    ("ChimeOnArrival", CarFlag::ChimeOnArrival),
    ("ReOpen", CarFlag::ReopenOnCall),
    ("FloorHold", CarFlag::FloorHold),
    ("HoistwayAccessHold", CarFlag::AccessHold),
    ("QueueResets", CarFlag::QueueResets),
    ("LimitQueue", CarFlag::LimitQueue),
];

/// Settings of an elevator's car.
pub(crate) const DECK_FLAGS: Words<DeckFlag> = &[
    ("IndependentService", DeckFlag::Independent),
    ("AutoEnable", DeckFlag::HiddenFromOutside),
    ("MusicOn", DeckFlag::MusicOn),
    ("MusicAlwaysOn", DeckFlag::MusicAlwaysOn),
    ("MusicOnMove", DeckFlag::MusicOnMove),
    ("MessageOnMove", DeckFlag::MessageOnMove),
    ("MessageOnStart", DeckFlag::MessageOnStart),
    ("MessageOnClose", DeckFlag::MessageOnClose),
];

/// The values of `NotifyEarly`.
pub(crate) const ARRIVAL_NOTICES: Words<ArrivalNotice> = &[
    ("-1", ArrivalNotice::Never),
    ("0", ArrivalNotice::Stopping),
    ("1", ArrivalNotice::Levelling),
    ("2", ArrivalNotice::Braking),
    ("3", ArrivalNotice::BrakingAndStopping),
];

/// The last argument of `AddLight`.
pub(crate) const LIGHT_KINDS: Words<LightKind> =
    &[("0", LightKind::Point), ("1", LightKind::Directional), ("2", LightKind::Spot)];

/// The values of `ShowFullStairs`.
pub(crate) const SHOWN_WHOLE: Words<ShownWhole> = &[
    ("false", ShownWhole::Never),
    ("true", ShownWhole::FromInside),
    ("always", ShownWhole::Always),
    ("no", ShownWhole::Never),
    ("inside", ShownWhole::FromInside),
];

/// The second argument of `Transform`.
pub(crate) const WAVE_TARGETS: Words<WaveTarget> = &[
    ("scroll_x", WaveTarget::ScrollAcross),
    ("scroll_y", WaveTarget::ScrollUp),
    ("rotate", WaveTarget::Rotate),
    ("scale_x", WaveTarget::ScaleAcross),
    ("scale_y", WaveTarget::ScaleUp),
];

/// The third argument of `Transform`.
pub(crate) const WAVE_FORMS: Words<WaveForm> = &[
    ("sine", WaveForm::Sine),
    ("triangle", WaveForm::Triangle),
    ("square", WaveForm::Square),
    ("sawtooth", WaveForm::Sawtooth),
    ("inverse_sawtooth", WaveForm::InverseSawtooth),
    ("pwm", WaveForm::Pulse),
];

// In the tables of sounds, a setting for both directions comes before those for one.

pub(crate) const MACHINE_SOUNDS: Words<&[MachineSound]> = &[
    ("MotorStartSound", &[MachineSound::UpStart, MachineSound::DownStart]),
    ("MotorRunSound", &[MachineSound::UpRun, MachineSound::DownRun]),
    ("MotorStopSound", &[MachineSound::UpStop, MachineSound::DownStop]),
    ("MotorUpStartSound", &[MachineSound::UpStart]),
    ("MotorDownStartSound", &[MachineSound::DownStart]),
    ("MotorUpRunSound", &[MachineSound::UpRun]),
    ("MotorDownRunSound", &[MachineSound::DownRun]),
    ("MotorUpStopSound", &[MachineSound::UpStop]),
    ("MotorDownStopSound", &[MachineSound::DownStop]),
    ("MotorIdleSound", &[MachineSound::Idle]),
    ("MotorEmergencyStopSound", &[MachineSound::EmergencyStop]),
    ("CounterweightStartSound", &[MachineSound::CounterweightStart]),
    ("CounterweightMoveSound", &[MachineSound::CounterweightRun]),
    ("CounterweightStopSound", &[MachineSound::CounterweightStop]),
];

pub(crate) const CAB_SOUNDS: Words<&[CabSound]> = &[
    ("CarStartSound", &[CabSound::UpStart, CabSound::DownStart]),
    ("CarMoveSound", &[CabSound::UpRun, CabSound::DownRun]),
    ("CarStopSound", &[CabSound::UpStop, CabSound::DownStop]),
    ("Music", &[CabSound::UpMusic, CabSound::DownMusic]),
    ("CarUpStartSound", &[CabSound::UpStart]),
    ("CarDownStartSound", &[CabSound::DownStart]),
    ("CarUpMoveSound", &[CabSound::UpRun]),
    ("CarDownMoveSound", &[CabSound::DownRun]),
    ("CarUpStopSound", &[CabSound::UpStop]),
    ("CarDownStopSound", &[CabSound::DownStop]),
    ("MusicUp", &[CabSound::UpMusic]),
    ("MusicDown", &[CabSound::DownMusic]),
    ("CarIdleSound", &[CabSound::Fan]),
    ("CarEmergencyStopSound", &[CabSound::EmergencyStop]),
    ("BeepSound", &[CabSound::FloorBeep]),
    ("AlarmSound", &[CabSound::Alarm]),
    ("AlarmSoundStop", &[CabSound::AlarmStop]),
    ("UpMessage", &[CabSound::UpMessage]),
    ("DownMessage", &[CabSound::DownMessage]),
    ("OpenMessage", &[CabSound::OpenMessage]),
    ("CloseMessage", &[CabSound::CloseMessage]),
    ("FloorSound", &[CabSound::FloorMessage]),
    ("StartSound", &[CabSound::UpStart, CabSound::DownStart]),
    ("MoveSound", &[CabSound::UpRun, CabSound::DownRun]),
    ("StopSound", &[CabSound::UpStop, CabSound::DownStop]),
    ("IdleSound", &[CabSound::Fan]),
];

pub(crate) const DOOR_SOUNDS: Words<&[DoorSound]> = &[
    ("ChimeSound", &[DoorSound::UpChime, DoorSound::DownChime]),
    ("UpChimeSound", &[DoorSound::UpChime]),
    ("DownChimeSound", &[DoorSound::DownChime]),
    ("EarlyUpChimeSound", &[DoorSound::EarlyUpChime]),
    ("EarlyDownChimeSound", &[DoorSound::EarlyDownChime]),
    ("OpenSound", &[DoorSound::Open]),
    ("CloseSound", &[DoorSound::Close]),
    ("NudgeSound", &[DoorSound::Nudge]),
];

/// What the sides 0 to 3 of `SetLock` mean for a door in a wall that runs this way. A script's side 1
/// is the one towards − along either axis.
pub(crate) fn lock_sides(door: &Door, along: DVec2) -> [LockedFrom; 4] {
    let opens_towards_plus = (along.perp().element_sum() > 0.0) != door.opens_right;
    let (push, pull) = (LockedFrom::PushSide, LockedFrom::PullSide);
    let (minus, plus) = if opens_towards_plus { (push, pull) } else { (pull, push) };
    [LockedFrom::Neither, minus, plus, LockedFrom::Both]
}

/// Whom an elevator's `Type` says that it is for.
pub(crate) fn duty_of(kind: &str) -> Duty {
    match kind.to_lowercase().as_str() {
        "service" | "freight" | "goods" => Duty::Goods,
        kind if kind.starts_with("fire") => Duty::Fire,
        _ => Duty::Passenger,
    }
}

/// What a floor's `Type` says that it is for.
pub(crate) fn usage_of(kind: &str) -> Use {
    const WORDS: &[(&[&str], Use)] = &[
        (&["lobby", "mezzanine", "atrium", "entrance"], Use::Lobby),
        (&["office", "conference"], Use::Office),
        (&["hotel"], Use::Hotel),
        (&["condo", "apartment", "resid", "penthouse"], Use::Residential),
        (&["retail", "shop", "mall", "store"], Use::Retail),
        (&["restaurant", "cafe", "ballroom"], Use::Restaurant),
        (&["parking", "garage", "basement"], Use::Parking),
        (&["plant", "service", "mech", "communic", "pipe"], Use::Plant),
        (&["roof", "spire"], Use::Roof),
    ];
    let kind = kind.to_lowercase();
    let named = WORDS.iter().find(|(words, _)| words.iter().any(|word| kind.contains(word)));
    named.map_or(if kind.is_empty() { Use::Office } else { Use::Other }, |(_, usage)| *usage)
}

/// What a panel's plate is called unless its call station has a name.
pub(crate) const PLATE_NAME: &str = "Panel";

/// The number that says how a swing door is hung, in a wall that runs this way.
pub(crate) fn swing_code(door: &Door, along: DVec2) -> u8 {
    let hinge = Side::facing(if door.hinged_at_end { along } else { -along });
    let swing = Side::facing(if door.opens_right { -along.perp() } else { along.perp() });
    match (hinge, swing) {
        (Side::Front, Side::Left) => 1,
        (Side::Front, _) => 2,
        (Side::Rear, Side::Right) => 3,
        (Side::Rear, _) => 4,
        (Side::Right, Side::Front) => 5,
        (Side::Right, _) => 6,
        (Side::Left, Side::Rear) => 7,
        (Side::Left, _) => 8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alternative_has_a_word_that_means_it() {
        fn covers<T: Copy + PartialEq + std::fmt::Debug>(words: Words<T>, all: &[T]) {
            for &each in all {
                assert_eq!(word_for(words, each).and_then(|word| meaning_of(words, word)), Some(each));
            }
        }
        fn covers_sounds<T: Copy + PartialEq + std::fmt::Debug>(words: Words<&[T]>, all: &[T]) {
            all.iter().for_each(|each| assert!(words.iter().any(|(_, set)| *set == [*each]), "{each:?}"));
        }
        covers(SIMPLE_OPERATIONS, SimpleOperation::ALL);
        covers(CAR_SWITCHES, CarSwitch::ALL);
        covers(FIRE_RECALL, FireRecall::ALL);
        covers(FIRE_SERVICE, FireService::ALL);
        covers(DOOR_COMMANDS, DoorCommand::ALL);
        covers(DOOR_SIDES, DoorSide::ALL);
        covers(CAR_FLAGS, CarFlag::ALL);
        covers(DECK_FLAGS, DeckFlag::ALL);
        covers(ARRIVAL_NOTICES, ArrivalNotice::ALL);
        covers(LIGHT_KINDS, LightKind::ALL);
        covers(SHOWN_WHOLE, ShownWhole::ALL);
        covers(WAVE_TARGETS, WaveTarget::ALL);
        covers(WAVE_FORMS, WaveForm::ALL);
        covers_sounds(MACHINE_SOUNDS, MachineSound::ALL);
        covers_sounds(CAB_SOUNDS, CabSound::ALL);
        covers_sounds(DOOR_SOUNDS, DoorSound::ALL);
    }
}
