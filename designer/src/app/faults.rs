//! Keeps a panic in one panel from taking the window, and the user's work, with it.

use egui::Ui;

use crate::editor::{Editor, Tab};
use crate::job::catch_panic;
use crate::widgets::{self, Icon};

/// The panels that have panicked. Each is left alone until the user asks for it again.
#[derive(Default)]
pub struct PanickedPanels(Vec<Tab>);

impl PanickedPanels {
    pub fn tabs(&self) -> &[Tab] {
        &self.0
    }

    /// Does a panel's work, unless it is at fault.
    pub fn guard(&mut self, tab: Tab, editor: &mut Editor, work: impl FnOnce(&mut Editor)) {
        if !self.0.contains(&tab)
            && let Err(fault) = catch_panic(|| work(editor))
        {
            self.0.push(tab);
            editor.cancel_preview();
            editor.log.error(fault);
        }
    }

    /// Stands in for a panel that is at fault.
    pub(super) fn explain(&mut self, tab: Tab, ui: &mut Ui) {
        if self.0.contains(&tab) {
            widgets::empty_state(ui, Icon::Bug, "This panel ran into a fault. Your building is unharmed.");
            if ui.vertical_centered(|ui| ui.button("Try again")).inner.clicked() {
                self.0.retain(|&other| other != tab);
            }
        }
    }
}
