//! The dialog that sets what an evacuation assumes.

use egui::Ui;
use hoistway_sim::building::{Building, Egress, Evacuation};

use crate::editor::{CommandId, Editor};
use crate::play::Play;
use crate::widgets::{self, NumberField};

/// Returns whether the dialog has closed. Each change is an undo step.
pub(super) fn dialog(editor: &mut Editor, play: &Play) -> bool {
    let (building, ctx) = (editor.committed().clone(), editor.ctx().clone());
    let mut evacuation = building.settings.evacuation.clone();
    let close = widgets::dialog(&ctx, "Evacuation settings", 460.0, |ui| {
        widgets::row(ui, "Leave by", |ui| {
            let options: Vec<_> = Egress::ALL.iter().map(|&by| (by, by.label())).collect();
            widgets::segmented(ui, &mut evacuation.by, &options);
        });
        if evacuation.by == Egress::Both {
            widgets::row(ui, "", |ui| ui.weak("Mark refuge floors in the Inspector"));
        }
        alarm(ui, &building, &mut evacuation);
        widgets::section(ui, "People");
        super::criteria::percent_row(
            ui,
            "In wheelchairs",
            &mut evacuation.wheelchair_share,
            "cannot use stairs",
        );
        for (caption, speed) in [
            ("Walking speed", &mut evacuation.walking_speed),
            ("Speed on stairs", &mut evacuation.stair_speed),
        ] {
            widgets::row(ui, caption, |ui| {
                ui.add(NumberField::new(caption, &mut speed.0).unit("m/s").range(0.1..=5.0).step(0.05))
            });
        }
        closures(ui, play, &mut evacuation.closed);
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, "Done").clicked() {
                ui.close();
            }
            if ui.button("Watch it").clicked() {
                editor.commands.request(CommandId::Evacuate);
                ui.close();
            }
        });
    });
    if evacuation != building.settings.evacuation {
        editor.edit("Change evacuation", |building: &mut Building| {
            building.settings_mut().evacuation = evacuation;
            Ok(())
        });
    }
    close
}

fn alarm(ui: &mut Ui, building: &Building, evacuation: &mut Evacuation) {
    let seconds = |ui: &mut Ui, caption: &str, value: &mut f64, note: &str| {
        widgets::row(ui, caption, |ui| {
            ui.add(NumberField::new(caption, value).unit("s").range(0.0..=7200.0).step(10.0));
            ui.weak(note);
        });
    };
    seconds(ui, "People move within", &mut evacuation.pre_movement.0, "of their alarm");
    widgets::row(ui, "Alarm", |ui| {
        widgets::segmented(ui, &mut evacuation.phased, &[(false, "Total"), (true, "Phased")])
    });
    if evacuation.phased {
        seconds(ui, "Between phases", &mut evacuation.phase_interval.0, "of two floors each");
        widgets::row(ui, "Fire floor", |ui| {
            let all = building.floors.all();
            let floors = std::iter::once(None).chain(all.iter().rev().map(Some));
            let label = |floor: Option<_>| {
                floor.map_or("None: from the top down".into(), |it| building.floors.label(it))
            };
            let chosen = widgets::choose(ui, "Fire floor", Some(evacuation.fire_floor), floors, label);
            evacuation.fire_floor = chosen.unwrap_or(evacuation.fire_floor);
        });
    }
}

/// A tick for each exit and stair, and for any closed name that no longer means one.
fn closures(ui: &mut Ui, play: &Play, closed: &mut Vec<String>) {
    let mut names: Vec<_> =
        play.clearance().into_iter().flat_map(|it| &it.ways_out).map(|way| way.name.clone()).collect();
    names.extend(closed.iter().cloned());
    let mut seen = std::collections::BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    if names.is_empty() {
        return;
    }
    widgets::section(ui, "Closed");
    widgets::scroll_beyond(150.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for name in names {
                let mut is_closed = closed.contains(&name);
                if widgets::named(ui.checkbox(&mut is_closed, &name), &format!("Close {name}")).changed() {
                    closed.retain(|other| *other != name);
                    closed.extend(is_closed.then_some(name));
                }
            }
        });
    });
}
