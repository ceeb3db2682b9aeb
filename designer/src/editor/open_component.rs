//! Editing a component in place. Opening and closing one change nothing, so they are not undo steps.

use hoistway_sim::building::{ElementId, Object};
use hoistway_sim::edit::components::OpenComponent;

use super::Editor;

impl Editor {
    /// The component whose parts are being edited.
    pub fn open_component(&self) -> Option<&OpenComponent> {
        self.open_component.as_ref()
    }

    /// Opens a component at one of its copies.
    pub fn edit_component(&mut self, copy: ElementId) {
        match OpenComponent::new(self.history.building(), copy) {
            Ok(open) => {
                self.open_component = Some(open);
                self.selection.clear();
                self.after_commit();
            }
            Err(refusal) => self.log.warn(refusal),
        }
    }

    pub fn close_component(&mut self) {
        if let Some(open) = self.open_component.take() {
            self.selection.set([Object::Element(open.copy())]);
            self.after_commit();
        }
    }

    /// Follows an undo or a redo. The component closes if its copy has gone.
    pub(super) fn reopen_component(&mut self) {
        let copy = self.open_component.take().map(|open| open.copy());
        self.open_component = copy.and_then(|copy| OpenComponent::new(self.history.building(), copy).ok());
    }
}
