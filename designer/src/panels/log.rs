//! The Log panel: the latest messages.

use egui::{Label, ScrollArea, TextWrapMode, Ui};

use crate::editor::Editor;
use crate::widgets::{self, Icon};

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    if editor.log.entries().is_empty() {
        return widgets::empty_state(ui, Icon::ScrollText, "Messages are kept here");
    }
    let mut wanted = None;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        if widgets::icon_button(ui, Icon::Eraser, "Clear the log").clicked() {
            editor.log.clear();
        }
        if widgets::icon_button(ui, Icon::Copy, "Copy the log").clicked() {
            ui.copy_text(editor.log.entries().iter().map(|entry| entry.text.clone() + "\n").collect());
        }
        ui.vertical(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                for entry in editor.log.entries() {
                    ui.horizontal_top(|ui| {
                        widgets::icon(
                            ui,
                            widgets::severity_icon(entry.severity),
                            editor.theme().severity(entry.severity),
                        );
                        let repeats =
                            if entry.count > 1 { format!(" ({} times)", entry.count) } else { String::new() };
                        let text = widgets::sentence(&entry.text) + &repeats;
                        if entry.objects.is_empty() {
                            ui.add(Label::new(text).wrap().selectable(true));
                            return;
                        }
                        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                        if ui.link(text).on_hover_text("Select it and bring it into sight").clicked() {
                            wanted = Some(entry.objects.clone());
                        }
                    });
                }
            });
        });
    });
    if let Some(objects) = wanted {
        editor.reveal(objects);
    }
}
