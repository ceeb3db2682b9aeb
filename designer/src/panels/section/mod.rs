//! The Section: floors as rows and shafts as columns.

use crate::command::Command;
use crate::editor::Editor;
use crate::play::Play;

#[derive(Default)]
pub struct SectionPanel {}

impl SectionPanel {
    pub fn ui(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor, _play: &mut Play) {}

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, _editor: &mut Editor, _play: &mut Play) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
