//! The shortcut sheet and the About box.

use egui::Ui;

use crate::editor::{CommandInfo, Editor, Menu};
use crate::widgets;

/// Returns whether the user has closed it.
pub(super) fn shortcut_sheet(editor: &Editor) -> bool {
    const COLUMNS: usize = 3;
    let groups = Menu::BAR.into_iter().chain([Menu::Unlisted]).map(|menu| {
        let keyed = |command: &&CommandInfo| command.menu == menu && !command.shortcuts.is_empty();
        (menu, editor.commands.all().iter().filter(keyed).collect::<Vec<_>>())
    });
    widgets::dialog(editor.ctx(), "Keyboard shortcuts", 940.0, |ui| {
        let height = ui.ctx().content_rect().height() - 190.0;
        widgets::scroll_beyond(height).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 14.0);
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
            ui.columns(COLUMNS, |columns| {
                let mut rows = [0; COLUMNS];
                for (menu, commands) in groups.filter(|(_, commands)| !commands.is_empty()) {
                    let shortest = (0..COLUMNS).min_by_key(|&column| rows[column]).unwrap_or_default();
                    rows[shortest] += commands.len() + 2;
                    group(&mut columns[shortest], menu, &commands);
                }
            });
        });
        close_button(ui);
    })
}

fn group(ui: &mut Ui, menu: Menu, commands: &[&CommandInfo]) {
    ui.spacing_mut().item_spacing.x = 6.0;
    widgets::section(ui, menu.label());
    for command in commands {
        let keys = command.shortcut_text(ui);
        ui.horizontal(|ui| {
            widgets::ends(
                ui,
                |ui| widgets::key_cap(ui, &keys),
                |ui| {
                    ui.label(command.name.trim_end_matches('…'));
                },
            );
        });
    }
}

/// Returns whether the user has closed it.
pub(super) fn about(editor: &Editor) -> bool {
    widgets::dialog(editor.ctx(), "About Hoistway", 400.0, |ui| {
        ui.horizontal_top(|ui| {
            widgets::logo(ui, 64.0);
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.strong(concat!("Version ", env!("CARGO_PKG_VERSION")));
                ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
                ui.weak("Free software, under the MIT or the Apache 2.0 licence. Icons by Lucide.");
            });
        });
        close_button(ui);
    })
}

fn close_button(ui: &mut Ui) {
    widgets::dialog_buttons(ui, |ui| {
        if widgets::default_button(ui, "Close") {
            ui.close();
        }
    });
}
