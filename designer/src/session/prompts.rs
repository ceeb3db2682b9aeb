//! The questions and notices about the document.

use std::time::Duration;

use egui::{Frame, Label, Margin, Panel, ProgressBar, RichText, Ui};

use super::{Session, Source, file_name};
use crate::editor::Editor;
use crate::measure::counted;
use crate::widgets::{self, Icon};

impl Session {
    /// Notices across the top of the window, which wait without getting in the way.
    pub fn banners(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(abandoned) = self.abandoned.last() {
            let copy = abandoned.copy.clone();
            let age = ago(abandoned.written.elapsed().unwrap_or_default());
            let notice = format!("Hoistway stopped with unsaved work on {}, last changed {age}.", copy.title);
            banner(ui, "recovery", Icon::LifeBuoy, &notice, |ui| {
                if ui.button("Discard").clicked()
                    && let Some(abandoned) = self.abandoned.pop()
                {
                    abandoned.discard();
                }
                if widgets::primary_button(ui, "Recover").clicked() {
                    self.open(Source::Recovered(copy), editor);
                }
            });
        }
        if let Some(path) = editor.path().filter(|_| self.changed_outside) {
            let notice = format!("Another program changed {}. Reloading can be undone.", file_name(path));
            banner(ui, "changed", Icon::RefreshCw, &notice, |ui| {
                self.changed_outside = !ui.button("Ignore").clicked();
                let always =
                    ui.button("Always reload").on_hover_text("For as long as you change nothing here");
                self.reloads_unasked |= always.clicked();
                if widgets::primary_button(ui, "Reload").clicked() || always.clicked() {
                    self.reload(editor);
                }
            });
        }
    }

    pub fn dialogs(&mut self, editor: &mut Editor) {
        self.ask_about_saving(editor);
        self.show_progress(editor);
        self.show_failure(editor.ctx());
    }

    fn ask_about_saving(&mut self, editor: &mut Editor) {
        if self.asking.is_none() {
            return;
        }
        let left = widgets::dialog(&editor.ctx().clone(), "Save your changes?", 380.0, |ui| {
            ui.label(format!("{} has changes that will be lost unless you save them.", editor.title()));
            widgets::dialog_buttons(ui, |ui| {
                if widgets::default_button(ui, "Save") {
                    let departure = self.asking.take();
                    self.save(editor, departure);
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                if ui.button("Don't save").clicked()
                    && let Some(departure) = self.asking.take()
                {
                    self.depart_unasked(departure, editor);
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

    fn show_failure(&mut self, ctx: &egui::Context) {
        let Some((what, failure)) = &self.failure else { return };
        let left = widgets::dialog(ctx, what, 480.0, |ui| {
            let file = failure.file.iter().map(|file| file.display().to_string());
            let place =
                failure.place.iter().map(|place| format!("line {}, column {}", place.line, place.column));
            ui.add(Label::new(RichText::new(file.chain(place).collect::<Vec<_>>().join(", ")).weak()).wrap());
            egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                for text in std::iter::once(&failure.message).chain(&failure.hint) {
                    ui.add(Label::new(widgets::sentence(text)).selectable(true));
                }
            });
            widgets::dialog_buttons(ui, |ui| {
                if widgets::default_button(ui, "OK") {
                    ui.close();
                }
                if ui.button("Copy").clicked() {
                    ui.copy_text(failure.to_string());
                }
            });
        });
        self.failure.take_if(|_| left);
    }
}

fn banner(ui: &mut Ui, id: &str, icon: Icon, notice: &str, buttons: impl FnOnce(&mut Ui)) {
    let theme = crate::theme::Theme::of(ui);
    let frame = Frame::new().fill(theme.accent_soft).inner_margin(Margin::symmetric(14, 7));
    Panel::top(id).frame(frame).resizable(false).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, theme.accent);
            widgets::ends(ui, buttons, |ui| {
                ui.label(notice);
            });
        });
    });
}

fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "a moment ago".into(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
