//! Notices across the top of the window, which do not block the user's work.

use std::time::Duration;

use egui::{Frame, Margin, Panel, Ui};
use hoistway_formats::is_imported;

use super::watcher::FileStamp;
use super::{OpenScript, Session, Source};
use crate::editor::{CommandId, Editor, Tab};
use crate::measure::counted;
use crate::paths::file_name;
use crate::widgets::{self, Icon};

impl Session {
    pub fn banners(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.recovery_banner(ui, editor);
        self.file_banner(ui, editor);
        self.missing_files_banner(ui, editor);
    }

    fn recovery_banner(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(abandoned) = self.scanner.as_ref().and_then(|scanner| scanner.found.last()) else { return };
        let (copy, is_hung) = (abandoned.copy.clone(), abandoned.is_hung());
        let age = ago(copy.written.elapsed().unwrap_or_default());
        let who = if is_hung { "Another Hoistway window is not responding," } else { "Hoistway stopped" };
        let notice = format!("{who} with unsaved work on {}, last changed {age}.", copy.header.title);
        banner(ui, "recovery", Icon::LifeBuoy, &notice, |ui| {
            if is_hung {
                if ui.button("Leave it").clicked() {
                    self.scanner.as_mut().and_then(|scanner| scanner.take(&copy.file));
                }
            } else if ui.button("Discard…").clicked() {
                self.discarding = Some(copy.file.clone());
            }
            if widgets::primary_button(ui, "Recover").clicked() {
                self.open(Source::Recovered(copy), editor);
            }
        });
    }

    fn file_banner(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(path) = editor.path() else { return };
        let name = file_name(path);
        if self.is_file_gone() {
            let notice = format!("{name} is no longer there. Save the building to keep it.");
            banner(ui, "gone", Icon::TriangleAlert, &notice, |ui| {
                if widgets::primary_button(ui, "Save as…").clicked() {
                    self.save_as(editor, None);
                }
            });
        } else if self.changed_outside {
            let notice = format!("Another program changed {name}. Reloading can be undone.");
            banner(ui, "changed", Icon::RefreshCw, &notice, |ui| {
                if ui.button("Ignore").clicked() {
                    (self.changed_outside, self.stamp) = (false, FileStamp::of(path));
                    // The file no longer holds the open version, so that counts as unsaved.
                    self.saved.take_if(|_| self.script.is_some() || !is_imported(path));
                    self.script.iter_mut().for_each(OpenScript::overrule_outside_change);
                }
                let always =
                    ui.button("Always reload").on_hover_text("For as long as you change nothing here");
                self.reloads_automatically |= always.clicked();
                if widgets::primary_button(ui, "Reload").clicked() || always.clicked() {
                    self.reload(editor);
                }
            });
        }
    }

    fn missing_files_banner(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let notice = match &self.missing[..] {
            [] => return,
            [only] => only.to_string(),
            all => format!("{} that this building uses cannot be read.", counted(all.len(), "file")),
        };
        banner(ui, "missing", Icon::TriangleAlert, &notice, |ui| {
            if ui.button("Show in the Log").clicked() {
                self.missing.drain(..).for_each(|missing| editor.log.warn(missing));
                editor.log.unread = false;
                editor.show_tab(Tab::Log);
            }
            if editor.committed().is_imported() {
                editor.commands.button(ui, CommandId::LocateSkyscraper);
            }
        });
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
