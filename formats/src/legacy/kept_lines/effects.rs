//! The lines that make sounds, lights, cameras, teleporters and triggers.

use hoistway_sim::building::behaviour::{
    Effects, FloorPoint, Light, MaterialCamera, PlacedSound, Reverb, Teleporter, Trigger,
};
use hoistway_sim::building::{Building, tidy_point};
use hoistway_sim::units::{Degrees, tidy};

use super::actions::NamedActions;
use super::line::{Line, length, material_named, point, sound_file};
use super::targets::host_named;
use super::{Host, ScriptNumbers};
use crate::legacy::script::arguments::Arguments;
use crate::legacy::vocabulary::{LIGHT_KINDS, meaning_of};

/// Changes a host's effects, and gives what `change` gives.
pub(super) fn change_effects(
    building: &mut Building,
    host: Host,
    change: impl FnOnce(&mut Effects) -> Option<()>,
) -> Option<()> {
    match host {
        Host::Site => change(&mut building.settings_mut().behaviour.effects),
        Host::Floor(number) => {
            let mut changed = None;
            building.floors.update(number, |floor| changed = change(&mut floor.behaviour.effects));
            changed
        }
        Host::Deck(car, deck) => {
            change(&mut building.cars.get_mut(car)?.decks.get_mut(deck)?.behaviour.effects)
        }
    }
}

/// Every host with its effects.
pub(super) fn all_effects(building: &Building) -> impl Iterator<Item = (Host, &Effects)> {
    let floors =
        building.floors.iter().map(|(number, floor)| (Host::Floor(number), &floor.behaviour.effects));
    let decks = building.cars.iter().flat_map(|(id, car)| {
        car.decks
            .iter()
            .enumerate()
            .map(move |(index, deck)| (Host::Deck(id, index), &deck.behaviour.effects))
    });
    [(Host::Site, &building.settings.behaviour.effects)].into_iter().chain(floors).chain(decks)
}

fn add<T>(
    building: &mut Building,
    host: Host,
    list: fn(&mut Effects) -> &mut Vec<T>,
    effect: T,
) -> Option<()> {
    change_effects(building, host, |effects| {
        list(effects).push(effect);
        Some(())
    })
}

pub(super) fn read(building: &mut Building, numbers: &ScriptNumbers, host: Host, line: Line) -> Option<()> {
    let parent =
        |building: &Building, arguments: &Arguments| host_named(building, numbers, host, arguments.text());
    match line.command().as_str() {
        "addsound" => add(building, host, |it| &mut it.sounds, sound(&line.arguments(&[5, 6, 13, 17])?)?),
        "addreverb" => {
            let arguments = line.arguments(&[7])?;
            let (name, preset) = (arguments.text().to_owned(), arguments.text().to_owned());
            let reverb =
                Reverb::new(name, preset, point(&arguments)?, length(&arguments)?, length(&arguments)?);
            add(building, host, |it| &mut it.reverbs, reverb)
        }
        "addlight" => {
            let arguments = line.arguments(&[3])?;
            let (host, mut light) = (parent(building, &arguments)?, Light::new(arguments.text().to_owned()));
            light.kind = meaning_of(LIGHT_KINDS, arguments.text())?;
            add(building, host, |it| &mut it.lights, light)
        }
        "movelight" => {
            let arguments = line.arguments(&[5])?;
            let (host, name, by) = (parent(building, &arguments)?, arguments.text(), point(&arguments)?);
            change_effects(building, host, |effects| {
                let light = effects.lights.iter_mut().find(|light| light.name == name)?;
                light.offset = (light.offset + by).map(tidy);
                Some(())
            })
        }
        "addcameratexture" => {
            let arguments = line.arguments(&[11])?;
            let host = parent(building, &arguments)?;
            let camera = camera(building, &arguments)?;
            add(building, host, |it| &mut it.cameras, camera)
        }
        "createteleporter" if matches!(host, Host::Floor(_)) => {
            let teleporter = teleporter(building, &line.arguments(&[10])?)?;
            add(building, host, |it| &mut it.teleporters, teleporter)
        }
        "addfloorautoarea" => {
            let arguments = line.arguments(&[6])?;
            let corner = || FloorPoint::of(point(&arguments)?, &building.floors);
            let corners = [corner()?, corner()?];
            building.settings_mut().behaviour.open_areas.push(corners);
            Some(())
        }
        _ => None,
    }
}

pub(super) fn read_trigger(
    building: &mut Building,
    host: Host,
    line: Line,
    actions: &mut NamedActions,
) -> Option<()> {
    let arguments =
        Some(line).filter(|line| line.command() == "addtrigger")?.any_arguments()?.at_least(9).ok()?;
    let (name, sound) = (arguments.text().to_owned(), sound_file(arguments.text()));
    let corners = [point(&arguments)?, point(&arguments)?];
    let positions = (0..arguments.remaining()).map(|_| actions.list(arguments.text())).collect();
    let mut trigger = Trigger::new(name, corners, positions);
    trigger.sound = sound;
    add(building, host, |it| &mut it.triggers, trigger)
}

/// The old forms have no flag for repeating, and no cone.
fn sound(arguments: &Arguments) -> Option<PlacedSound> {
    let count = arguments.count();
    let mut sound =
        PlacedSound::new(arguments.text().to_owned(), sound_file(arguments.text())?, point(arguments)?);
    sound.repeats = matches!(count, 5 | 13) || arguments.flag();
    if count >= 13 {
        (sound.volume, sound.speed) = (arguments.number().ok()?, arguments.number().ok()? / 100.0);
        (sound.near, sound.far) = (length(arguments)?, Some(length(arguments)?).filter(|far| far.0 >= 0.0));
        sound.doppler = arguments.number().ok()?;
        if count == 17 {
            (sound.inner_cone, sound.outer_cone) =
                (Degrees(arguments.number().ok()?), Degrees(arguments.number().ok()?));
            sound.outer_volume = arguments.number().ok()?;
        }
        sound.direction = arguments.triple().ok()?;
    }
    Some(sound)
}

/// Reads the arguments after the parent.
fn camera(building: &Building, arguments: &Arguments) -> Option<MaterialCamera> {
    let material = material_named(building, arguments.text())?;
    let (quality, field_of_view) = (arguments.whole().ok()?, Degrees(arguments.number().ok()?));
    let mut camera = MaterialCamera::new(material, point(arguments)?);
    (camera.quality, camera.field_of_view) = (u8::try_from(quality).ok()?, field_of_view);
    if arguments.flag() {
        camera.rotation = arguments.triple().ok()?;
    } else {
        camera.looks_at = Some(point(arguments)?);
    }
    Some(camera)
}

fn teleporter(building: &Building, arguments: &Arguments) -> Option<Teleporter> {
    let (name, sounds) =
        (arguments.text().to_owned(), (sound_file(arguments.text()), sound_file(arguments.text())));
    let (at, size) = (tidy_point(arguments.lengths().ok()?), tidy_point(arguments.lengths().ok()?));
    let to = FloorPoint::of(point(arguments)?, &building.floors)?;
    let mut teleporter = Teleporter::new(name, at, size, to.floor, to.at);
    (teleporter.idle_sound, teleporter.sound) = sounds;
    Some(teleporter)
}
