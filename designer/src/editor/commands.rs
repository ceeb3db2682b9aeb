//! The commands as any panel sees them, so that it can show a button or a menu item for one.

use egui::{Button, KeyboardShortcut, Response, RichText, Ui};
use lucide_icons::Icon;

use super::command_id::CommandId;
use crate::theme::Theme;
use crate::widgets;

/// Where a command is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Draw,
    Floors,
    View,
    Play,
    Help,
    /// Only in the palette and on the shortcut sheet.
    Unlisted,
}

impl Menu {
    /// The menus of the menu bar.
    pub const BAR: [Self; 7] =
        [Self::File, Self::Edit, Self::Draw, Self::Floors, Self::View, Self::Play, Self::Help];

    pub fn label(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Edit => "Edit",
            Self::Draw => "Draw",
            Self::Floors => "Floors",
            Self::View => "View",
            Self::Play => "Play",
            Self::Help => "Help",
            Self::Unlisted => "Other",
        }
    }
}

/// How a command looks in this frame.
#[derive(Clone, Debug)]
pub struct CommandInfo {
    pub id: CommandId,
    pub menu: Menu,
    pub submenu: Option<&'static str>,
    pub starts_group: bool,
    pub name: String,
    /// Text appended to the name in menus and tooltips, as in "Undo move wall".
    pub subject: Option<String>,
    pub icon: Icon,
    pub help: &'static str,
    pub shortcuts: Vec<KeyboardShortcut>,
    pub enabled: bool,
    pub checked: Option<bool>,
}

impl CommandInfo {
    pub(crate) fn new(menu: Menu, id: CommandId, icon: Icon) -> Self {
        let (help, shortcuts) = ("", Vec::new());
        Self {
            menu,
            submenu: None,
            starts_group: false,
            subject: None,
            id,
            name: id.label(),
            icon,
            help,
            shortcuts,
            enabled: true,
            checked: None,
        }
    }

    /// Its first shortcut as this system writes it, or nothing.
    pub fn shortcut_text(&self, ctx: &egui::Context) -> String {
        let Some(shortcut) = self.shortcuts.first() else { return String::new() };
        let (text, key) = (ctx.format_shortcut(shortcut), shortcut.logical_key);
        // egui spells punctuation out, as in OpenBracket.
        let is_punctuation =
            key.symbol_or_name().chars().all(|sign| sign.is_ascii_punctuation() || sign == '−');
        if is_punctuation { text.replace(key.name(), key.symbol_or_name()) } else { text }
    }

    fn title(&self) -> String {
        self.subject.as_ref().map_or_else(|| self.name.clone(), |subject| format!("{} {subject}", self.name))
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.strong(self.title().trim_end_matches('…'));
            if !self.shortcuts.is_empty() {
                widgets::key_cap(ui, &self.shortcut_text(ui.ctx()));
            }
        });
        if !self.help.is_empty() {
            ui.weak(self.help);
        }
    }
}

/// Every command, and those that have been asked for in this frame.
#[derive(Default)]
pub struct Commands {
    pub(crate) all: Vec<CommandInfo>,
    pub(crate) requested: Vec<usize>,
}

impl Commands {
    pub fn all(&self) -> &[CommandInfo] {
        &self.all
    }

    fn index(&self, id: CommandId) -> Option<usize> {
        let index = self.all.iter().position(|command| command.id == id);
        // An editor outside a window has no commands at all.
        debug_assert!(index.is_some() || self.all.is_empty(), "{id:?} has no definition");
        index
    }

    pub(crate) fn set_subject(&mut self, id: CommandId, subject: Option<String>) {
        if let Some(index) = self.index(id) {
            self.all[index].subject = subject;
        }
    }

    /// Runs a command at the end of this frame, if it is enabled.
    pub fn request(&mut self, id: CommandId) {
        self.requested.extend(self.index(id));
    }

    /// A row of a menu or a context menu.
    pub fn menu_item(&mut self, ui: &mut Ui, id: CommandId) {
        self.show(ui, id, |ui, command| {
            let theme = Theme::of(ui);
            let (icon, colour) = match command.checked {
                Some(true) => (Icon::Check, theme.accent),
                _ => (command.icon, theme.text_weak),
            };
            let icon = RichText::new(icon.unicode()).color(colour);
            let button =
                Button::new((icon, command.title())).gap(8.0).shortcut_text(command.shortcut_text(ui));
            let response = widgets::named(ui.add(button), &command.name);
            if command.help.is_empty() { response } else { response.on_hover_text(command.help) }
        });
    }

    /// A toolbar's icon, with the name, shortcut and help in its tooltip.
    pub fn icon_button(&mut self, ui: &mut Ui, id: CommandId) {
        self.show(ui, id, |ui, command| {
            widgets::bare_icon_toggle(ui, command.icon, &command.name, command.checked)
                .on_hover_ui(|ui| command.tooltip(ui))
                .on_disabled_hover_ui(|ui| command.tooltip(ui))
        });
    }

    /// A button with the icon and the name.
    pub fn button(&mut self, ui: &mut Ui, id: CommandId) {
        self.show(ui, id, |ui, command| {
            widgets::button(ui, command.icon, &command.name).on_hover_ui(|ui| command.tooltip(ui))
        });
    }

    fn show(&mut self, ui: &mut Ui, id: CommandId, show: impl FnOnce(&mut Ui, &CommandInfo) -> Response) {
        let Some(index) = self.index(id) else { return };
        let command = &self.all[index];
        if ui.add_enabled(command.enabled, |ui: &mut Ui| show(ui, command)).clicked() {
            self.requested.push(index);
        }
    }
}
