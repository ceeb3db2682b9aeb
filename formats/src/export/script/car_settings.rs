//! The signals, modes and sounds of an elevator, its cars and their doors.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::{ArrivalNotice, CabSound, Sounds};
use hoistway_sim::building::{AssetPath, Car, CarId, Deck, Object};

use super::effects::{self, Host};
use super::kept;
use super::listing::{Chapter, Section};
use super::words::{self, feet, floor_list, number};
use super::writer::Writer;
use crate::legacy::vocabulary::{
    ARRIVAL_NOTICES, CAB_SOUNDS, CAR_FLAGS, DECK_FLAGS, DOOR_SOUNDS, MACHINE_SOUNDS, Words, word_for,
};
use crate::sounds::voice;

/// A car with a voice beeps at each floor, which in a script is this sound of the simulator's.
const SIMULATOR_BEEP: &str = "beep1.wav";

fn setting(key: &str, value: Option<impl std::fmt::Display>) -> Option<String> {
    value.map(|value| format!("{key} = {value}"))
}

/// The motor's sounds, which the simulator loads as it creates the elevator.
pub(super) fn machine_sounds(writer: &mut Writer, id: CarId, car: &Car) -> Vec<String> {
    sounds(writer, id, &car.behaviour.sounds, MACHINE_SOUNDS, "")
}

/// Writes the settings that need the elevator to exist.
pub(super) fn write(writer: &mut Writer, id: CarId, car: &Car) {
    let (behaviour, section) = (&car.behaviour, Section::Elevator(writer.layout.elevator(id), None));
    let notice = word_for(ARRIVAL_NOTICES, behaviour.arrival_notice);
    let settings = [
        setting("LevelingSpeed", behaviour.levelling_speed.map(|speed| feet(speed.0))),
        setting("LevelingOffset", behaviour.levelling_distance.map(|distance| feet(distance.0))),
        setting("LevelingOpen", behaviour.early_opening.map(|distance| feet(distance.0))),
        setting("ArrivalDelay", behaviour.arrival_delay.map(|delay| number(delay.0))),
        setting("NotifyEarly", notice.filter(|_| behaviour.arrival_notice != ArrivalNotice::Stopping)),
        setting("AlternateRecallFloor", behaviour.alternate_recall),
        setting("ACPFloor", behaviour.anti_crime_floor),
        setting("FloorSkipText", Some(words::phrase(&behaviour.skip_text)).filter(|text| !text.is_empty())),
    ];
    for line in settings.into_iter().flatten().chain(flags(&behaviour.flags, CAR_FLAGS)) {
        writer.listing.add(Chapter::Extras, section, line);
    }
    kept::lines(writer, Some(Object::Car(id)), section, &car.kept);
    car.decks.iter().enumerate().for_each(|(index, deck)| write_deck(writer, (id, car), index, deck));
}

fn write_deck(writer: &mut Writer, (id, car): (CarId, &Car), index: usize, deck: &Deck) {
    let (behaviour, section) =
        (&deck.behaviour, Section::Elevator(writer.layout.elevator(id), Some(index + 1)));
    let displayed = Some(&behaviour.display_floors).filter(|floors| !floors.is_empty());
    let mut lines = Vec::from_iter(setting("DisplayFloors", displayed.map(floor_list)));
    lines.extend(flags(&behaviour.flags, DECK_FLAGS));
    let in_cab = with_announcements(writer, (id, car), deck);
    lines.extend(sounds(writer, id, &in_cab, CAB_SOUNDS, ""));
    for (door, number_of_door) in deck.doors.iter().map(|door| &door.behaviour).zip(1..) {
        let milliseconds = door.quick_close.map(|time| number((time.0 * 1000.0).round()));
        lines.extend(setting(&format!("QuickClose {number_of_door}"), milliseconds));
        lines.extend(setting(
            &format!("NudgeTimer {number_of_door}"),
            door.nudge_after.map(|time| number(time.0)),
        ));
        lines.extend(sounds(writer, id, &door.sounds, DOOR_SOUNDS, &format!(" {number_of_door}")));
    }
    lines.into_iter().for_each(|line| writer.listing.add(Chapter::Extras, section, line));

    let (object, frame) = (Some(Object::Car(id)), writer.building.car_frame(id));
    let car = if index == 0 { String::new() } else { format!(":Car {}", index + 1) };
    let host = Host { object, section, name: format!("Elevator %elevator%{car}"), frame };
    effects::write(writer, &host, &behaviour.effects);
    kept::lines(writer, object, section, &deck.kept);
}

/// A deck's sounds, with files of the script's own for its voice and for a pattern of the user's.
fn with_announcements(writer: &mut Writer, (id, car): (CarId, &Car), deck: &Deck) -> Sounds<CabSound> {
    let (mut sounds, has_voice) = (deck.behaviour.sounds.clone(), car.behaviour.voice);
    let installed = |name: &str| Some(AssetPath::Legacy(format!("data/{name}")));
    let pattern = match deck.behaviour.sounds.get(&CabSound::FloorMessage) {
        Some(Some(AssetPath::File(path))) if path.contains('*') => Some(Some(path.as_str())),
        None if has_voice => Some(None),
        _ => None,
    };
    if let Some(pattern) = pattern {
        let (served, floors) = (deck.serves(), &writer.building.floors);
        let labels = served.iter().map(|floor| (floor, floors.label(floor)));
        let (name, failures) = writer.recordings.floors(pattern, has_voice, labels);
        sounds.insert(CabSound::FloorMessage, installed(&name));
        if let Some(first) = failures.first() {
            let cause = format!("{} of its floors are not announced: {first}", failures.len());
            writer.notes.warn_about(Object::Car(id), cause);
        }
    }
    if has_voice {
        for (sound, words) in CabSound::ALL.iter().filter_map(|&sound| Some((sound, voice::words_of(sound)?)))
        {
            sounds.entry(sound).or_insert_with(|| installed(&writer.recordings.words(words)));
        }
        sounds.entry(CabSound::FloorBeep).or_insert_with(|| installed(SIMULATOR_BEEP));
    }
    sounds
}

fn flags<Flag: Copy + PartialEq>(
    flags: &BTreeMap<Flag, bool>,
    words: Words<Flag>,
) -> impl Iterator<Item = String> {
    flags.iter().filter_map(move |(flag, on)| setting(word_for(words, *flag)?, Some(on)))
}

/// Uses one setting for both directions where they have the same recording.
fn sounds<Kind: Copy + Ord>(
    writer: &mut Writer,
    car: CarId,
    sounds: &Sounds<Kind>,
    words: Words<&[Kind]>,
    door: &str,
) -> Vec<String> {
    let (mut written, mut lines) = (BTreeSet::new(), Vec::new());
    for (key, kinds) in words {
        let Some(file) = sounds.get(&kinds[0]) else { continue };
        if kinds.iter().all(|kind| sounds.get(kind) == Some(file) && !written.contains(kind)) {
            written.extend(kinds.iter().copied());
            lines.push(format!("{key}{door} = {}", writer.sound(Some(Object::Car(car)), file)));
        }
    }
    lines
}
