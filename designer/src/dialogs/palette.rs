//! Finds a command by typing.

use egui::{Align2, Frame, Id, Key, Modal, Modifiers, Ui, vec2};

use crate::editor::{CommandInfo, Editor};
use crate::widgets;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    /// Returns whether the dialog has closed.
    pub(super) fn show(&mut self, editor: &mut Editor) -> bool {
        let (ctx, id) = (editor.ctx().clone(), Id::unique("palette"));
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let frame = Frame::window(&ctx.global_style()).inner_margin(8);
        Modal::new(id).area(area).frame(frame).show(&ctx, |ui| self.contents(ui, editor)).should_close()
    }

    fn contents(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.set_width(520.0);
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (up, down, enter) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter));
        let field = widgets::search_field(ui, "Type a command", &mut self.query);
        field.request_focus();
        let found = search(editor.commands.all(), &self.query);
        let moved = (self.chosen + usize::from(down)).saturating_sub(usize::from(up));
        self.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };

        let theme = editor.theme();
        let mut picked = found.get(self.chosen).filter(|_| enter);
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::scroll_beyond(350.0).show(ui, |ui| {
            for (index, command) in found.iter().enumerate() {
                let row = widgets::list_row(ui, &command.name, index == self.chosen, |ui| {
                    widgets::icon(ui, command.icon, theme.text_weak);
                    ui.label(&command.name);
                    widgets::trailing(ui, |ui| {
                        ui.weak(command.submenu.unwrap_or(command.menu.label()));
                        if !command.shortcuts.is_empty() {
                            widgets::key_cap(ui, &command.shortcut_text(ui));
                        }
                    });
                });
                if index == self.chosen && (up || down || field.changed()) {
                    row.scroll_to_me(None);
                }
                picked = picked.or(row.clicked().then_some(command));
            }
            if found.is_empty() {
                widgets::empty_state(ui, widgets::Icon::SearchX, "No command that works now matches that");
            }
        });
        if let Some(id) = picked.map(|command| command.id) {
            editor.commands.request(id);
            ui.close();
        }
    }
}

/// The enabled commands that mention every word, those that begin with the query first.
fn search<'a>(commands: &'a [CommandInfo], query: &str) -> Vec<&'a CommandInfo> {
    let query = query.trim().to_lowercase();
    let rank = |command: &CommandInfo| {
        let name = command.name.to_lowercase();
        let around =
            format!("{name} {} {} {}", command.submenu.unwrap_or(""), command.menu.label(), command.help);
        let mentions = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        [name == query, name.starts_with(&query), mentions(&name), mentions(&around.to_lowercase())]
            .into_iter()
            .position(|holds| holds)
    };
    let enabled = commands.iter().filter(|command| command.enabled);
    let mut found: Vec<_> = enabled.filter_map(|command| Some((rank(command)?, command))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, command)| command).collect()
}
