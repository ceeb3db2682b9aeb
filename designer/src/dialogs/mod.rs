//! The dialogs that belong to the window as a whole.

mod file_browser;
mod file_chooser;
mod help;
mod new_building;
mod palette;

use egui::{Key, Modifiers};
use hoistway_sim::building::Use;

use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::session::Session;
use crate::widgets::Icon;
pub use file_chooser::FileChooser;
use new_building::NewBuilding;
pub use new_building::typical_tower;
use palette::Palette;

/// The dialog that is open, if any.
#[derive(Default)]
pub enum Dialog {
    #[default]
    None,
    NewBuilding(Box<NewBuilding>),
    Palette(Palette),
    Shortcuts,
    About,
}

impl Dialog {
    pub fn new_building(usage: Use) -> Self {
        Self::NewBuilding(Box::new(NewBuilding::new(usage)))
    }

    pub fn show(&mut self, session: &mut Session, editor: &mut Editor) {
        let left = match self {
            Self::None => false,
            Self::NewBuilding(dialog) => dialog.show(session, editor),
            Self::Palette(palette) => palette.show(editor),
            Self::Shortcuts => help::shortcut_sheet(editor),
            Self::About => help::about(editor),
        };
        if left {
            *self = Self::None;
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let opens = |menu, id, icon, dialog: fn() -> Self| {
            Command::new(menu, id, icon, move |open: &mut Self, _| *open = dialog()).without_document()
        };
        vec![
            opens(Menu::File, CommandId::NewBuilding, Icon::FilePlus, || Self::new_building(Use::Office))
                .shortcut(Modifiers::COMMAND, Key::N),
            opens(Menu::Help, CommandId::FindCommand, Icon::Search, || Self::Palette(Palette::default()))
                .shortcut(Modifiers::COMMAND, Key::K)
                .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::P),
            opens(Menu::Help, CommandId::Shortcuts, Icon::Keyboard, || Self::Shortcuts).key(Key::F1),
            opens(Menu::Help, CommandId::About, Icon::Info, || Self::About).starts_group(),
        ]
    }
}
