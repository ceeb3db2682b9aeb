//! Play: the simulation instant that every view draws.

use crate::command::Command;
use crate::editor::Editor;

#[derive(Default)]
pub struct Play {}

impl Play {
    /// Runs in every frame that a building is open, before the panels.
    pub fn update(&mut self, _editor: &mut Editor) {}

    /// The right end of the toolbar, laid out from right to left.
    pub fn toolbar(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    /// Adds an `egui::Panel::bottom` above the status bar while there is a run to scrub.
    pub fn timeline(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    /// Its part of the status bar, laid out from right to left.
    pub fn status(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
