//! The dialogs about the document.

use std::time::Duration;

use egui::{Label, ProgressBar, RichText};

use super::abandoned::AbandonedCopy;
use super::{Failed, Session};
use crate::editor::Editor;
use crate::widgets;

impl Session {
    pub fn dialogs(&mut self, editor: &mut Editor) {
        self.ask_about_saving(editor);
        self.review_script(editor);
        self.show_progress(editor);
        self.show_failure(editor);
        self.confirm_model(editor);
        self.ask_about_discarding(editor.ctx());
    }

    fn ask_about_discarding(&mut self, ctx: &egui::Context) {
        let (Some(file), Some(scanner)) = (&self.discarding, &mut self.scanner) else { return };
        let left = widgets::dialog(ctx, "Discard the unsaved work?", 380.0, |ui| {
            ui.label("This is its only copy, and discarding it cannot be undone.");
            widgets::dialog_buttons(ui, |ui| {
                if widgets::default_button(ui, "Keep it") {
                    ui.close();
                }
                if ui.button("Discard").clicked() {
                    scanner.take(file).into_iter().for_each(AbandonedCopy::discard);
                    ui.close();
                }
            });
        });
        self.discarding.take_if(|_| left);
    }

    fn ask_about_saving(&mut self, editor: &mut Editor) {
        if self.asking.is_none() {
            return;
        }
        let left = widgets::dialog(&editor.ctx().clone(), "Save your changes?", 380.0, |ui| {
            ui.label(format!("{} has changes that will be lost unless you save them.", editor.title()));
            widgets::dialog_buttons(ui, |ui| {
                if widgets::default_button(ui, "Save") {
                    let action = self.asking.take();
                    self.save(editor, action);
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                if ui.button("Don't save").clicked()
                    && let Some(action) = self.asking.take()
                {
                    self.leave_without_asking(action, editor);
                }
            });
        });
        self.asking.take_if(|_| left);
    }

    fn show_progress(&mut self, editor: &Editor) {
        let Some(loading) = &self.loading else { return };
        editor.ctx().request_repaint_after(Duration::from_millis(80));
        let left = widgets::dialog(editor.ctx(), "Opening", 380.0, |ui| {
            ui.add(Label::new(loading.subject()).truncate());
            let bar = ProgressBar::new(loading.job.progress().fraction()).fill(editor.theme().accent);
            widgets::named(ui.add(bar.desired_height(6.0)), "Progress");
            widgets::dialog_buttons(ui, |ui| {
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        self.loading.take_if(|_| left);
    }

    fn show_failure(&mut self, editor: &mut Editor) {
        let Some((what, failure)) = &self.failure else { return };
        let title = match what {
            Failed::Opening => "The building cannot be opened",
            Failed::Saving => "The building was not saved",
            Failed::Updating => "The building was not updated",
            Failed::Locating => "This is not the Skyscraper folder",
        };
        let left = widgets::dialog(&editor.ctx().clone(), title, 480.0, |ui| {
            let file = failure.file.iter().map(|file| file.display().to_string());
            let place =
                failure.place.iter().map(|place| format!("line {}, column {}", place.line, place.column));
            ui.add(Label::new(RichText::new(file.chain(place).collect::<Vec<_>>().join(", ")).weak()).wrap());
            widgets::scroll_beyond(240.0).show(ui, |ui| {
                for text in std::iter::once(&failure.message).chain(&failure.hint) {
                    ui.add(Label::new(widgets::sentence(text)).selectable(true));
                }
            });
            widgets::dialog_buttons(ui, |ui| {
                if widgets::default_button(ui, "OK") {
                    ui.close();
                }
                if *what == Failed::Saving && ui.button("Save elsewhere…").clicked() {
                    self.save_as(editor, None);
                    ui.close();
                }
                if ui.button("Copy the message").clicked() {
                    ui.copy_text(failure.to_string());
                }
            });
        });
        self.failure.take_if(|_| left);
    }
}
