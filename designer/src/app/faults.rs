//! Catches a panic in one panel, so that the window and the user's work survive it.

use egui::Ui;

use crate::editor::{Editor, Tab};
use crate::job::catch_panic;
use crate::widgets::{self, Icon};

/// The panels that have panicked. Each stays disabled until the user clicks "Try again".
#[derive(Default)]
pub struct PanickedPanels(Vec<Tab>);

impl PanickedPanels {
    pub fn tabs(&self) -> &[Tab] {
        &self.0
    }

    /// Runs a panel's code, unless the panel has panicked before.
    pub fn guard(&mut self, tab: Tab, editor: &mut Editor, work: impl FnOnce(&mut Editor)) {
        if !self.0.contains(&tab)
            && let Err(fault) = catch_panic(|| work(editor))
        {
            self.0.push(tab);
            editor.cancel_preview();
            editor.log.error(fault);
        }
    }

    /// Shows a message and a retry button in place of a panel that has panicked.
    pub(super) fn explain(&mut self, tab: Tab, ui: &mut Ui) {
        if self.0.contains(&tab) {
            widgets::empty_state(ui, Icon::Bug, "This panel ran into a fault. Your building is unharmed.");
            if ui.vertical_centered(|ui| ui.button("Try again")).inner.clicked() {
                self.0.retain(|&other| other != tab);
            }
        }
    }
}
