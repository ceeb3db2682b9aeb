//! The Problems panel.

use crate::command::Command;
use crate::editor::Editor;

#[derive(Default)]
pub struct ProblemsPanel {}

impl ProblemsPanel {
    pub fn ui(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, _editor: &mut Editor) {}

    /// Its part of the status bar, laid out from right to left.
    pub fn status(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
