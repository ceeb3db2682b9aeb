//! The rows for a car's sounds, each with a button to hear it.

use hoistway_formats::sounds::Sound;
use hoistway_sim::building::behaviour::{CabSound, DoorSound, MachineSound, Sounds};
use hoistway_sim::building::{AssetPath, Building, Car, CarId, CarPart};
use hoistway_sim::edit::properties;

use super::is_derived;
use crate::editor::{Editor, FileRequest, chosen_asset};
use crate::panels::inspector::form::{Form, field};
use crate::sound::{CarSound, ask_to_hear};
use crate::widgets::{self, Icon};

use CarSound::{Cab, Door, Machine};

/// Each row's caption, and the sounds that it sets.
const ROWS: &[(&str, &[CarSound])] = &[
    ("Up chime", &[Door(DoorSound::UpChime)]),
    ("Down chime", &[Door(DoorSound::DownChime)]),
    ("Button", &[CarSound::Button]),
    ("Floor beep", &[Cab(CabSound::FloorBeep)]),
    ("Doors opening", &[Door(DoorSound::Open)]),
    ("Doors closing", &[Door(DoorSound::Close)]),
    ("Nudging", &[Door(DoorSound::Nudge)]),
    ("Starting", &[Cab(CabSound::UpStart), Cab(CabSound::DownStart)]),
    ("Running", &[Cab(CabSound::UpRun), Cab(CabSound::DownRun)]),
    ("Stopping", &[Cab(CabSound::UpStop), Cab(CabSound::DownStop)]),
    ("Motor starting", &[Machine(MachineSound::UpStart), Machine(MachineSound::DownStart)]),
    ("Motor running", &[Machine(MachineSound::UpRun), Machine(MachineSound::DownRun)]),
    ("Motor stopping", &[Machine(MachineSound::UpStop), Machine(MachineSound::DownStop)]),
    ("Fan", &[Cab(CabSound::Fan)]),
    ("Music", &[Cab(CabSound::UpMusic), Cab(CabSound::DownMusic)]),
    ("Alarm", &[Cab(CabSound::Alarm)]),
    ("Says the floor", &[Cab(CabSound::FloorMessage)]),
    ("Says going up", &[Cab(CabSound::UpMessage)]),
    ("Says going down", &[Cab(CabSound::DownMessage)]),
    ("Says opening", &[Cab(CabSound::OpenMessage)]),
    ("Says closing", &[Cab(CabSound::CloseMessage)]),
];

#[derive(Clone, Copy, PartialEq)]
enum Choice<'a> {
    Usual,
    Silent,
    File(&'a AssetPath),
    Another,
}

pub(super) fn sounds(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    form.flag("Voice", field!(behaviour.voice));
    let has_derived_buttons = is_derived(form, CarPart::Panel) || is_derived(form, CarPart::LandingFixtures);
    for &(caption, sounds) in
        ROWS.iter().filter(|(_, sounds)| has_derived_buttons || sounds[0] != CarSound::Button)
    {
        row(form, caption, sounds, ids, editor);
    }
}

fn row(
    form: &mut Form<Car>,
    caption: &'static str,
    sounds: &'static [CarSound],
    ids: &[CarId],
    editor: &mut Editor,
) {
    let (Some(&car), building, sound) = (form.items.first(), form.building, sounds[0]) else { return };
    let floor =
        Some(editor.floor()).filter(|&floor| car.serves().contains(floor)).unwrap_or(car.resting_floor());
    let has_usual = sound.usual(building, car, floor).is_some();
    let current = match sound.setting(car) {
        Some(Some(file)) => Choice::File(file),
        Some(None) if has_usual => Choice::Silent,
        _ => Choice::Usual,
    };
    let options =
        [Choice::Usual].into_iter().chain((has_usual && sound != CarSound::Button).then_some(Choice::Silent));
    let options =
        options.chain(matches!(current, Choice::File(_)).then_some(current)).chain([Choice::Another]);
    let label = |choice| match choice {
        Choice::Usual if has_usual => "Hoistway's",
        Choice::Usual | Choice::Silent => "None",
        Choice::File(file) => file.file_name(),
        Choice::Another => "Choose a file…",
    };
    let shared = form.all(|other| sound.setting(other) == sound.setting(car)).then_some(current);
    let chosen = widgets::row(form.ui, caption, |ui| {
        let clip = sound.clip(building, car, floor);
        let hear = ui.add_enabled_ui(clip.is_some(), |ui| {
            widgets::icon_button(ui, Icon::Volume2, &format!("Hear: {caption}"))
        });
        clip.filter(|_| hear.inner.clicked()).into_iter().for_each(|clip| ask_to_hear(ui.ctx(), clip));
        widgets::choose(ui, &format!("Sound: {caption}"), shared, options, label)
    });
    match chosen {
        Some(Choice::Usual) => form.change("sound", |car| set(car, sounds, None)),
        Some(Choice::Silent) => form.change("sound", |car| set(car, sounds, Some(None))),
        Some(Choice::Another) => {
            let ids = ids.to_vec();
            choose_sound(editor, move |file, editor| {
                let is_series = sound == Cab(CabSound::FloorMessage);
                let file = if is_series { pattern_of(file, editor.committed()) } else { file };
                let change = |car: &mut Car| set(car, sounds, Some(Some(file.clone())));
                editor.edit("Change sound", |it| {
                    ids.iter().try_for_each(|&id| properties::change_car(it, id, change))
                });
            });
        }
        _ => {}
    }
}

/// Asks for a recording, and hands it on once it has been read.
pub(in crate::panels::inspector) fn choose_sound(
    editor: &mut Editor,
    then: impl FnOnce(AssetPath, &mut Editor) + Send + 'static,
) {
    editor.choose_file(FileRequest::open("Choose a sound", &["wav", "ogg"]), |path, editor| {
        editor.run_task(
            "Reading the sound",
            move |_| Sound::read(&path).and_then(|_| chosen_asset(&path)),
            then,
        );
    });
}

/// A file whose name ends in a floor's label stands for one for each floor: `floor12.wav` gives `floor*.wav`.
fn pattern_of(file: AssetPath, building: &Building) -> AssetPath {
    let Some((stem, extension)) = file.as_str().rsplit_once('.') else { return file };
    let labels = building.floors.iter().map(|(floor, _)| building.floors.label(floor));
    let starts = labels.filter_map(|label| stem.strip_suffix(&label).filter(|_| !label.is_empty()));
    let start = starts
        .filter(|start| !start.ends_with(|it: char| it.is_ascii_digit()))
        .min_by_key(|start| start.len());
    start.map_or_else(|| file.clone(), |start| AssetPath::File(format!("{start}*.{extension}")))
}

/// `setting` is as [`CarSound::setting`] gives it.
fn set(car: &mut Car, sounds: &[CarSound], setting: Option<Option<AssetPath>>) {
    fn store<Kind: Ord>(sounds: &mut Sounds<Kind>, kind: Kind, setting: &Option<Option<AssetPath>>) {
        match setting {
            Some(file) => sounds.insert(kind, file.clone()),
            None => sounds.remove(&kind),
        };
    }
    for &sound in sounds {
        match sound {
            CarSound::Button => car.behaviour.button_sound = setting.clone().flatten(),
            Machine(kind) => store(&mut car.behaviour.sounds, kind, &setting),
            Cab(kind) => {
                car.decks.iter_mut().for_each(|deck| store(&mut deck.behaviour.sounds, kind, &setting))
            }
            Door(kind) => car.doors_mut().for_each(|door| store(&mut door.behaviour.sounds, kind, &setting)),
        }
    }
}
