//! The menu bar, the toolbar and the status bar.

use std::time::Duration;

use egui::{Panel, ProgressBar, Ui};

use super::parts::Parts;
use crate::editor::{CommandId, CommandInfo, Editor, Menu};
use crate::paths;
use crate::play::Play;
use crate::session::{Session, Source};
use crate::widgets::{self, Icon};

pub(super) fn menus(ui: &mut Ui, session: &mut Session, play: &mut Play, editor: &mut Editor) {
    widgets::window_bar(ui, Panel::top("menus"), 28.0).show(ui, |ui| {
        ui.add_space(4.0);
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            let has_document = session.has_document();
            let has_use = |menu: &Menu| has_document || matches!(menu, Menu::File | Menu::View | Menu::Help);
            for menu in Menu::BAR.into_iter().filter(has_use) {
                let button = ui.menu_button(menu.label(), |ui| {
                    let listed = editor.commands.all().iter().filter(|command| command.menu == menu);
                    let listed: Vec<_> = listed.cloned().collect();
                    let height = ui.ctx().content_rect().height() - 60.0;
                    widgets::scroll_beyond(height).show(ui, |ui| {
                        let (start, rest) = listed.split_at(
                            listed.iter().position(|it| it.id == CommandId::Open).map_or(0, |at| at + 1),
                        );
                        items(ui, editor, start);
                        if !start.is_empty() {
                            recent_files(ui, session, editor);
                        }
                        items(ui, editor, rest);
                    });
                });
                widgets::named(button.response, &format!("{} menu", menu.label()));
            }
            // The timeline takes the title's place. A bar of its own would resize every panel under the
            // pointer when a click starts a run.
            if play.is_on() {
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.add_space(12.0);
                play.timeline(ui, editor);
            } else if session.has_document() {
                title(ui, session, editor);
            }
        });
    });
}

fn title(ui: &mut Ui, session: &Session, editor: &mut Editor) {
    let (bar, menus) = (ui.max_rect(), ui.cursor().left() - ui.max_rect().left());
    widgets::trailing(ui, |ui| editor.commands.icon_button(ui, CommandId::FindCommand));
    let room = bar.shrink2(egui::vec2(menus.min(bar.width() / 2.0 - 1.0), 0.0));
    let centred = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
    let title = widgets::with_icon(Icon::Building2, &editor.title())
        + if session.is_unsaved(editor) { " · edited" } else { "" };
    ui.new_child(egui::UiBuilder::new().max_rect(room).layout(centred))
        .add(egui::Label::new(egui::RichText::new(title).weak()).truncate());
}

fn items(ui: &mut Ui, editor: &mut Editor, listed: &[CommandInfo]) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (index, command) in listed.iter().enumerate() {
        let submenu = command.submenu;
        if submenu.is_some() && listed[..index].iter().any(|earlier| earlier.submenu == submenu) {
            continue;
        }
        if command.starts_group && index > 0 {
            ui.separator();
        }
        let Some(title) = submenu else {
            editor.commands.menu_item(ui, command.id);
            continue;
        };
        let members = listed.iter().filter(|member| member.submenu == submenu);
        let members: Vec<_> = members.map(|member| CommandInfo { submenu: None, ..member.clone() }).collect();
        open_submenu(ui, command.icon, title, |ui| items(ui, editor, &members));
    }
}

fn open_submenu(ui: &mut Ui, icon: Icon, title: &str, contents: impl FnOnce(&mut Ui)) {
    let icon = egui::RichText::new(icon.unicode()).weak();
    let button =
        egui::Button::new((icon, title)).gap(8.0).right_text(Icon::ChevronRight.unicode().to_string());
    widgets::named(egui::menu::SubMenuButton::from_button(button).ui(ui, contents).0, title);
}

fn recent_files(ui: &mut Ui, session: &mut Session, editor: &mut Editor) {
    let recent = session.remembered.recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        open_submenu(ui, Icon::Clock, "Open recent", |ui| {
            for path in recent {
                let row = ui.button(paths::file_name(&path));
                if row.on_hover_text(path.display().to_string()).clicked() {
                    session.open(Source::File(path), editor);
                }
            }
        });
    });
}

pub(super) fn toolbar(ui: &mut Ui, parts: &mut Parts, editor: &mut Editor) {
    widgets::window_bar(ui, Panel::top("toolbar"), 38.0).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 28.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_centered(|ui| {
            editor.commands.icon_button(ui, CommandId::Undo);
            editor.commands.icon_button(ui, CommandId::Redo);
            widgets::divider(ui);
            widgets::trailing(ui, |ui| {
                parts.play.toolbar(ui, editor);
                ui.add_space(8.0);
                // In a narrow window the tools scroll, so that Play stays in reach.
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.style_mut().always_scroll_the_only_direction = true;
                    egui::ScrollArea::horizontal().show(ui, |ui| parts.tools.toolbar(ui, editor));
                });
            });
        });
    });
}

pub(super) fn status(ui: &mut Ui, parts: &mut Parts, editor: &mut Editor) {
    widgets::window_bar(ui, Panel::bottom("status"), 26.0).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.spacing_mut().button_padding.y = 1.0;
        for style in [egui::TextStyle::Body, egui::TextStyle::Button] {
            ui.style_mut().text_styles.insert(style, egui::FontId::proportional(12.0));
        }
        widgets::trailing(ui, |ui| {
            parts.play.status(ui, editor);
            parts.play.evacuation_status(ui, editor);
            parts.problems.status(ui, editor);
            parts.link.status(ui, editor);
            parts.tools.status(ui, editor);
            tasks(ui, editor);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let hint = widgets::key_hint(ui.ctx(), editor.hint());
                ui.add(egui::Label::new(egui::RichText::new(hint).weak()).truncate());
            });
        });
    });
}

fn tasks(ui: &mut Ui, editor: &mut Editor) {
    let accent = editor.theme().accent;
    editor.tasks.retain(|task| {
        let cancelled = widgets::icon_button(ui, Icon::X, &format!("Cancel: {}", task.title)).clicked();
        let bar = ProgressBar::new(task.job.progress().fraction()).fill(accent);
        widgets::named(ui.add(bar.desired_width(80.0).desired_height(5.0)), &task.title);
        ui.label(&task.title);
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        !cancelled
    });
}
