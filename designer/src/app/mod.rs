//! The window: the bars, the dock and the dialogs round the editor.

mod bars;
mod dock;
mod parts;
mod shortcuts;

use std::path::PathBuf;

use egui::{Key, Modifiers, Ui};
use hoistway_sim::building::Building;

use crate::command::Command;
use crate::editor::{Editor, Menu};
use crate::widgets::Icon;
use dock::Dock;
pub use parts::Parts;

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct Startup {
    /// The file to open, in place of the start screen.
    pub file: Option<PathBuf>,
    /// The Skyscraper folder, in place of the one found or remembered.
    pub legacy_root: Option<PathBuf>,
    /// Where unsaved work is copied for recovery. Without one, it is not.
    pub data_folder: Option<PathBuf>,
    /// Whether to try the system's file chooser before our own.
    pub system_dialogs: bool,
}

pub struct App {
    pub editor: Editor,
    pub parts: Parts,
    dock: Dock,
    commands: Vec<Command<Parts>>,
}

impl App {
    pub fn new(creation: &eframe::CreationContext, _startup: Startup) -> Self {
        crate::theme::install(&creation.egui_ctx);
        let mut editor = Editor::new(&creation.egui_ctx);
        editor.open(hoistway_sim::template::blank());
        let mut commands = vec![
            Command::new(Menu::Edit, "Undo", Icon::Undo2, |_, editor| editor.undo())
                .shortcut(Modifiers::COMMAND, Key::Z),
            Command::new(Menu::Edit, "Redo", Icon::Redo2, |_, editor| editor.redo())
                .shortcut(Modifiers::COMMAND, Key::Y),
        ];
        commands.extend(Parts::commands());
        editor.commands.all = commands.iter().map(|command| command.info.clone()).collect();
        Self { editor, parts: Parts::new(creation), dock: Dock::default(), commands }
    }

    /// Opens a building as an untitled document.
    pub fn open(&mut self, building: Building) {
        self.editor.open(building);
    }

    fn run_commands(&mut self) {
        for index in std::mem::take(&mut self.editor.commands.requested) {
            let command = &self.commands[index];
            if (command.enabled)(&self.parts, &self.editor) {
                (command.run)(&mut self.parts, &mut self.editor);
                self.editor.ctx().request_repaint();
            }
        }
        for (index, command) in self.commands.iter().enumerate() {
            let enabled = command.needs_document && (command.enabled)(&self.parts, &self.editor);
            let checked = command.checked.as_ref().map(|test| test(&self.parts, &self.editor));
            let info = &mut self.editor.commands.all[index];
            (info.enabled, info.checked) = (enabled, checked);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        shortcuts::read(&mut self.editor);
        self.run_commands();
        let Self { editor, parts, dock, .. } = self;
        std::mem::take(&mut editor.wanted_tabs).into_iter().for_each(|tab| dock.show_tab(tab));
        parts.play.update(editor);
        bars::menus(ui, editor);
        bars::toolbar(ui, parts, editor);
        bars::status(ui, parts, editor);
        parts.play.timeline(ui, editor);
        dock.ui(ui, parts, editor);
        parts.update(frame, editor);
        editor.end_frame();
        self.run_commands();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.parts.viewport.on_exit();
    }
}
