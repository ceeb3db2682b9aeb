//! The rows for a floor's placed sounds, triggers and lights.

use glam::DVec3;
use hoistway_sim::building::FloorNumber;
use hoistway_sim::building::behaviour::{ActionList, Effects, LightKind, PlacedSound, Trigger};
use hoistway_sim::edit::properties;

use super::actions::{Wiring, positions};
use super::cars::sounds::choose_sound;
use super::form::{Field, Form, POSITION, Quantity, field};
use crate::editor::Editor;
use crate::sound::{Clip, ask_to_hear};
use crate::widgets::{self, Icon};

pub(super) fn rows(form: &mut Form<Effects>, floor: FloorNumber, editor: &mut Editor) {
    let Some(&effects) = form.items.first() else { return };
    // New things go where the walker is, so that they need no typed coordinate.
    let middle = || editor.scene().bounds().map(|(low, high)| low.midpoint(high)).unwrap_or_default();
    let here = |height| editor.walker.map_or_else(middle, |walker| walker.eye).round().with_z(height);
    for (index, placed) in effects.sounds.iter().enumerate() {
        form.apart(("sound", index), |form| {
            form.folded(&format!("Sound: {}", placed.name), |form| {
                if widgets::button(form.ui, Icon::Volume2, placed.file.file_name()).clicked() {
                    ask_to_hear(form.ui.ctx(), Clip::File(placed.file.clone()));
                }
                form.part(|it| it.sounds.get(index), move |it| it.sounds.get_mut(index), sound);
                if widgets::button(form.ui, Icon::Minus, "Remove this sound").clicked() {
                    form.change("sounds", move |it| _ = it.sounds.remove(index));
                }
            });
        });
    }
    for (index, trigger) in effects.triggers.iter().enumerate() {
        form.apart(("trigger", index), |form| {
            form.folded(&format!("Trigger: {}", trigger.name), |form| {
                form.part(
                    |it| it.triggers.get(index),
                    move |it| it.triggers.get_mut(index),
                    |form| trigger_rows(form, floor),
                );
                if widgets::button(form.ui, Icon::Minus, "Remove this trigger").clicked() {
                    form.change("triggers", move |it| _ = it.triggers.remove(index));
                }
            });
        });
    }
    for (index, light) in effects.lights.iter().enumerate().filter(|(_, it)| it.kind == LightKind::Point) {
        form.apart(("light", index), |form| {
            form.folded(&format!("Light: {}", light.name), |form| {
                form.part(
                    |it| Some(&it.lights.get(index)?.offset),
                    move |it| Some(&mut it.lights.get_mut(index)?.offset),
                    |form| point(form, "Place"),
                );
                if widgets::button(form.ui, Icon::Minus, "Remove this light").clicked() {
                    form.change("lights", move |it| _ = it.lights.remove(index));
                }
            });
        });
    }
    if widgets::button(form.ui, Icon::Plus, "Add a trigger").clicked() {
        let corners = [here(0.0) - DVec3::new(1.0, 1.0, 0.0), here(2.5) + DVec3::new(1.0, 1.0, 0.0)];
        let trigger = Trigger::new(
            format!("Trigger{}", effects.triggers.len() + 1),
            corners,
            vec![ActionList::default(); 2],
        );
        form.change("triggers", move |it| it.triggers.push(trigger.clone()));
    }
    if widgets::button(form.ui, Icon::Plus, "Add a sound…").clicked() {
        let at = here(2.0);
        choose_sound(editor, move |file, editor| {
            let name = file.file_name().split('.').next().unwrap_or_default().to_owned();
            let sound = PlacedSound::new(name, file, at);
            editor.edit("Add sound", |it| {
                properties::change_floor(it, floor, |it| it.behaviour.effects.sounds.push(sound.clone()))
            });
        });
    }
}

fn point(form: &mut Form<DVec3>, caption: &str) {
    form.pair(caption, POSITION, (|at| at.truncate(), |at, new| *at = new.extend(at.z)));
    form.number(&format!("{caption} height"), POSITION, field!(z));
}

fn sound(form: &mut Form<PlacedSound>) {
    form.part(|it| Some(&it.at), |it| Some(&mut it.at), |form| point(form, "Place"));
    form.flag("Plays all the time", field!(repeats));
    let volume: Field<PlacedSound, f64> = (|it| it.volume * 100.0, |it, volume| it.volume = volume / 100.0);
    form.number("Volume", Quantity::Number("%", 5.0, 0.0..=100.0), volume);
}

fn trigger_rows(form: &mut Form<Trigger>, floor: FloorNumber) {
    for (corner, caption) in ["From", "To"].into_iter().enumerate() {
        form.part(
            |it| Some(&it.corners[corner]),
            move |it| Some(&mut it.corners[corner]),
            |form| point(form, caption),
        );
    }
    let wiring = Wiring { car: None, floor, is_trigger: true };
    form.part(|it| Some(&it.positions), |it| Some(&mut it.positions), |form| positions(form, wiring));
}
