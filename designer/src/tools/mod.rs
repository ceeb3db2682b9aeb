//! The tools that draw and change things in plan.

use crate::command::Command;
use crate::editor::Editor;

#[derive(Default)]
pub struct Tools {}

impl Tools {
    /// The left part of the toolbar.
    pub fn toolbar(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    /// Its part of the status bar, laid out from right to left.
    pub fn status(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
