//! The Plan: the current floor from above.

use crate::command::Command;
use crate::editor::Editor;
use crate::play::Play;
use crate::tools::Tools;

#[derive(Default)]
pub struct PlanPanel {}

impl PlanPanel {
    pub fn ui(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor, _tools: &mut Tools, _play: &mut Play) {}

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, _editor: &mut Editor, _tools: &mut Tools, _play: &mut Play) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
