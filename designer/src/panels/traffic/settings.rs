//! The dialog that chooses the traffic.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Ui;
use hoistway_formats::passengers;
use hoistway_sim::building::{Control, Pattern};
use hoistway_sim::traffic::Passenger;

use crate::editor::{Editor, FileRequest};
use crate::paths::file_name;
use crate::play::{Play, Setup};
use crate::widgets::{self, Icon, NumberField};

type File = (String, Arc<[Passenger]>);

/// A channel for the chosen passenger file, since the file dialog's callback can reach only the editor.
pub(super) struct ChosenFile(Sender<File>, Receiver<File>);

impl Default for ChosenFile {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self(sender, receiver)
    }
}

impl ChosenFile {
    fn ask(&self, editor: &mut Editor) {
        let sender = self.0.clone();
        editor.choose_file(FileRequest::open("Open a passenger file", &["csv"]), move |path, editor| {
            let (floors, name) = (editor.committed().floors.clone(), file_name(&path));
            let read = move |_: &_| passengers::read(&path, &floors);
            editor.run_task("Reading passengers", read, move |mut people, editor| {
                passengers::start_at_zero(&mut people)
                    .iter()
                    .for_each(|note| editor.log.note(format!("{name}: {note}")));
                _ = sender.send((name, people.into()))
            });
        });
    }

    pub fn hand_to(&self, play: &mut Play) {
        if let Ok(file) = self.1.try_recv() {
            play.set_setup(Setup { file: Some(file), ..play.setup().clone() });
        }
    }
}

/// Returns whether the dialog has closed.
pub(super) fn dialog(editor: &mut Editor, play: &mut Play, file: &ChosenFile) -> bool {
    let mut setup = play.setup().clone();
    let close = widgets::dialog(&editor.ctx().clone(), "Traffic settings", 400.0, |ui| {
        if play.is_pinned() {
            ui.weak("The passengers are those of the pinned result. Take the pin out to choose others.");
        }
        ui.add_enabled_ui(!play.is_pinned(), |ui| people(ui, editor, &mut setup, file));
        widgets::row(ui, "Dispatcher", |ui| {
            let options = std::iter::once(None).chain(Control::ALL.iter().copied().map(Some));
            let label = |control: Option<Control>| control.map_or("Each group's own", Control::label);
            setup.control = widgets::choose(ui, "Dispatcher to try", Some(setup.control), options, label)
                .unwrap_or(setup.control);
        });
        widgets::row(ui, "", |ui| {
            ui.checkbox(&mut setup.walking, "People walk to the cars")
                .on_hover_text("Otherwise everyone starts at a landing and rides")
        });
        if setup.walking {
            super::criteria::percent_row(ui, "Stair use", &mut setup.stair_share, "for a floor or two");
        }
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, "Done").clicked() {
                ui.close();
            }
        });
    });
    if setup != *play.setup() {
        play.set_setup(setup);
    }
    close
}

fn people(ui: &mut Ui, editor: &mut Editor, setup: &mut Setup, file: &ChosenFile) {
    widgets::row(ui, "Passenger file", |ui| match setup.file.clone() {
        Some((name, people)) => {
            if widgets::icon_button(ui, Icon::X, "Use a pattern instead").clicked() {
                setup.file = None;
            }
            ui.add(egui::Label::new(format!("{name}, {} people", people.len())).truncate());
        }
        None => {
            if widgets::button(ui, Icon::FolderOpen, "Choose a file…")
                .on_hover_text("A table of time_s, from and to")
                .clicked()
            {
                file.ask(editor);
            }
        }
    });
    ui.add_enabled_ui(setup.file.is_none(), |ui| {
        widgets::row(ui, "Pattern", |ui| {
            if let Some(pattern) = widgets::choose(
                ui,
                "Traffic pattern",
                Some(setup.pattern),
                Pattern::ALL.iter().copied(),
                Pattern::label,
            ) {
                setup.set_pattern(pattern);
            }
        });
        widgets::row(ui, "Demand", |ui| {
            ui.add(NumberField::new("Demand", &mut setup.demand).unit("%").range(0.0..=100.0).step(1.0));
            ui.weak("of the people in 5 min");
        });
        widgets::row(ui, "Arrivals last", |ui| {
            ui.add(
                NumberField::new("Arrivals last", &mut setup.minutes)
                    .unit("min")
                    .range(1.0..=1440.0)
                    .step(5.0),
            )
        });
        widgets::row(ui, "Runs", |ui| widgets::count_field(ui, "Runs", &mut setup.runs, 1..=100));
        widgets::row(ui, "Seed", |ui| widgets::count_field(ui, "Seed", &mut setup.seed, 0..=u32::MAX));
    });
}
