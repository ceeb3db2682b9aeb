//! Which recording, tone or words a car uses for each of its sounds.

use egui::{Context, Id};
use hoistway_formats::sounds::voice::{floor_words, words_of};
use hoistway_sim::building::behaviour::{CabSound, DoorSound, MachineSound, StandardControl};
use hoistway_sim::building::{AssetPath, Building, Car, Direction, FloorNumber};

use super::tones::Tone;

/// Something that can be played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clip {
    Own(Tone),
    /// In Hoistway's voice.
    Words(String),
    File(AssetPath),
    /// The first of these that can be read.
    FirstOf(Vec<Clip>),
}

/// One of the sounds that a car can have a recording for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CarSound {
    Button,
    Machine(MachineSound),
    Cab(CabSound),
    Door(DoorSound),
}

impl CarSound {
    /// `None` if the car says nothing about this sound, and `Some(None)` if it is to be silent.
    pub fn setting(self, car: &Car) -> Option<Option<&AssetPath>> {
        let file = match self {
            Self::Button => return car.behaviour.button_sound.as_ref().map(Some),
            Self::Machine(sound) => car.behaviour.sounds.get(&sound),
            Self::Cab(sound) => car.decks.iter().find_map(|deck| deck.behaviour.sounds.get(&sound)),
            Self::Door(sound) => car.doors().find_map(|door| door.behaviour.sounds.get(&sound)),
        };
        file.map(Option::as_ref)
    }

    /// What it plays at a floor: its own recording if that can be read, and otherwise ours, if we have one.
    pub fn clip(self, building: &Building, car: &Car, floor: FloorNumber) -> Option<Clip> {
        let usual = self.usual(building, car, floor);
        let Some(file) = self.setting(car) else { return usual };
        let with = |name: String| match file? {
            AssetPath::Legacy(path) => Some(AssetPath::Legacy(path.replace('*', &name))),
            own => Some(AssetPath::File(own.as_str().replace('*', &name))),
        };
        // A script's pattern takes the floor's number, and the user's own its label.
        let name = if matches!(file?, AssetPath::Legacy(_)) {
            floor.to_string()
        } else {
            building.floors.label(floor)
        };
        Some(Clip::FirstOf([Clip::File(with(name)?)].into_iter().chain(usual).collect()))
    }

    /// What it plays without a recording.
    pub fn usual(self, building: &Building, car: &Car, floor: FloorNumber) -> Option<Clip> {
        let say = |words: &str| car.behaviour.voice.then(|| Clip::Words(words.to_owned()));
        Some(Clip::Own(match self {
            Self::Button => Tone::Button,
            Self::Door(DoorSound::UpChime) => Tone::Chime(Direction::Up),
            Self::Door(DoorSound::DownChime) => Tone::Chime(Direction::Down),
            Self::Door(DoorSound::Open) => Tone::DoorsOpening,
            Self::Door(DoorSound::Close) => Tone::DoorsClosing,
            Self::Door(DoorSound::Nudge) => Tone::Buzzer,
            Self::Cab(CabSound::UpRun | CabSound::DownRun) => Tone::Ride,
            Self::Cab(CabSound::EmergencyStop) => Tone::Brake,
            Self::Cab(CabSound::Alarm) => Tone::Alarm,
            Self::Cab(CabSound::AlarmStop) => Tone::AlarmEnding,
            Self::Cab(CabSound::Fan) if car.behaviour.controls.contains(&StandardControl::Fan) => Tone::Fan,
            Self::Cab(CabSound::FloorBeep) if car.behaviour.voice => Tone::FloorBeep,
            Self::Cab(CabSound::FloorMessage) => return say(&floor_words(&building.floors.label(floor))),
            Self::Cab(other) => return words_of(other).and_then(say),
            _ => return None,
        }))
    }
}

/// Has a clip played for the user to hear, wherever the camera is.
pub fn ask_to_hear(ctx: &Context, clip: Clip) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("audition"), Some(clip)));
    ctx.request_repaint();
}

pub fn take_audition(ctx: &Context) -> Option<Clip> {
    ctx.data_mut(|data| data.remove_temp::<Option<Clip>>(Id::unique("audition"))).flatten()
}
