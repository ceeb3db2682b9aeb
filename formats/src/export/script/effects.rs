//! Sounds, lights, cameras, teleporters and triggers.

use glam::DVec3;
use hoistway_sim::building::behaviour::{Effects, FloorPoint, MaterialCamera, PlacedSound};
use hoistway_sim::building::{Frame, Object, Owner};

use super::actions::material_name;
use super::listing::{Chapter, Section};
use super::words::{feet, number, point, point_in_space, title, triple};
use super::writer::Writer;
use crate::legacy::vocabulary::{LIGHT_KINDS, word_for};

/// A floor, a deck or the site.
pub(super) struct Host {
    pub object: Option<Object>,
    pub section: Section,
    /// What the script calls it.
    pub name: String,
    /// A script's cars cannot be turned, so their points are.
    pub frame: Frame,
}

impl Host {
    fn point(&self, at: DVec3) -> String {
        point_in_space(self.frame.turn(at.truncate()).extend(at.z))
    }
}

pub(super) fn write_site(writer: &mut Writer) {
    let (behaviour, floors) = (&writer.building.settings.behaviour, &writer.building.floors);
    for list in &behaviour.actions {
        writer.actions.name(list, Owner::Building, None);
    }
    for corners in &behaviour.open_areas {
        let corners = corners.map(|corner| point_in_space(corner.absolute(floors))).join(", ");
        writer.listing.add(Chapter::Extras, Section::Outside, format!("AddFloorAutoArea {corners}"));
    }
    let host =
        Host { object: None, section: Section::Outside, name: "Global".into(), frame: Frame::default() };
    write(writer, &host, &behaviour.effects);
}

pub(super) fn write(writer: &mut Writer, host: &Host, effects: &Effects) {
    let mut lines = Vec::new();
    lines.extend(effects.sounds.iter().filter_map(|it| sound(writer, host, it)));
    for reverb in &effects.reverbs {
        let (name, preset) = (title(&reverb.name, "Reverb"), title(&reverb.preset, "Generic"));
        let reach = format!("{}, {}", feet(reverb.near.0), feet(reverb.far.0));
        lines.push(format!("AddReverb {name}, {preset}, {}, {reach}", host.point(reverb.at)));
    }
    for light in &effects.lights {
        let named = format!("{}, {}", host.name, title(&light.name, "Light"));
        lines.push(format!("AddLight {named}, {}", word_for(LIGHT_KINDS, light.kind).unwrap_or("0")));
        lines.extend(
            (light.offset != DVec3::ZERO).then(|| format!("MoveLight {named}, {}", host.point(light.offset))),
        );
    }
    for teleporter in &effects.teleporters {
        let sounds =
            [&teleporter.idle_sound, &teleporter.sound].map(|sound| writer.sound(host.object, sound));
        let to = FloorPoint::new(teleporter.to_floor, teleporter.to).absolute(&writer.building.floors);
        let booth = format!("{}, {}", point(teleporter.at), point(teleporter.size));
        let name = title(&teleporter.name, "Teleporter");
        lines.push(format!(
            "CreateTeleporter {name}, {}, {booth}, {}",
            sounds.join(", "),
            point_in_space(to)
        ));
    }
    lines.into_iter().for_each(|line| writer.listing.add(Chapter::Extras, host.section, line));
    effects.cameras.iter().for_each(|it| camera(writer, host, it));
    for trigger in effects.triggers.iter().filter(|trigger| !trigger.positions.is_empty()) {
        let names: Vec<_> = trigger
            .positions
            .iter()
            .map(|list| writer.actions.name(list, Owner::Building, host.object))
            .collect();
        let (name, sound) = (title(&trigger.name, "Trigger"), writer.sound(host.object, &trigger.sound));
        let corners = trigger.corners.map(|corner| host.point(corner)).join(", ");
        let line = format!("AddTrigger {name}, {sound}, {corners}, {}", names.join(", "));
        writer.listing.add(Chapter::Triggers, host.section, line);
    }
}

fn sound(writer: &mut Writer, host: &Host, sound: &PlacedSound) -> Option<String> {
    let file = Some(writer.sound(host.object, &Some(sound.file.clone()))).filter(|file| !file.is_empty())?;
    let line = format!(
        "AddSound {}, {file}, {}, {}",
        title(&sound.name, "Sound"),
        host.point(sound.at),
        sound.repeats
    );
    let mut plain = PlacedSound::new(sound.name.clone(), sound.file.clone(), sound.at);
    plain.repeats = sound.repeats;
    if *sound == plain {
        return Some(line);
    }
    let reach = format!("{}, {}", feet(sound.near.0), sound.far.map_or("-1".into(), |far| feet(far.0)));
    let [volume, speed] = [sound.volume, sound.speed * 100.0].map(number);
    let cone =
        [sound.doppler, sound.inner_cone.0, sound.outer_cone.0, sound.outer_volume].map(number).join(", ");
    Some(format!("{line}, {volume}, {speed}, {reach}, {cone}, {}", triple(sound.direction)))
}

fn camera(writer: &mut Writer, host: &Host, camera: &MaterialCamera) {
    let name = material_name(writer, camera.material);
    if !writer.cameras.insert(camera.material) {
        return writer
            .warn(host.object, format!("its camera is left out, because another already draws on {name}"));
    }
    let aim = match camera.looks_at {
        Some(target) => format!("false, {}", host.point(target)),
        None => format!("true, {}", triple(camera.rotation)),
    };
    let lens = format!("{}, {}", camera.quality, number(camera.field_of_view.0));
    // Its picture is a texture, so it comes as early as its host allows.
    let chapter =
        if matches!(host.section, Section::Elevator(..)) { Chapter::Elevators } else { Chapter::Cameras };
    let line = format!("AddCameraTexture {}, {name}, {lens}, {}, {aim}", host.name, host.point(camera.at));
    writer.listing.add(chapter, host.section, line);
}
