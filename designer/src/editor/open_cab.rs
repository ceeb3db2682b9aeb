//! Editing a cab or an entrance by itself. Opening and closing one change nothing, so they are not undo steps.

use hoistway_sim::building::{Building, Object, Owner};
use hoistway_sim::edit::cabs::OpenCab;

use super::{CommandId, Editor, Tab};

impl Editor {
    pub fn open_cab(&self) -> Option<&OpenCab> {
        self.open_cab.as_ref()
    }

    /// The building to simulate: [`committed`](Self::committed), unless that is only a cab.
    pub fn whole(&self) -> &Building {
        if self.open_cab.is_some() { self.stored() } else { self.committed() }
    }

    /// Opens a deck, or its landing nearest the current floor.
    pub fn edit_cab(&mut self, owner: Owner) {
        match OpenCab::new(self.stored(), owner, self.floor) {
            Ok(open) => {
                (self.open_component, self.open_cab) = (None, Some(open));
                self.selection.clear();
                self.show_tab(Tab::Plan);
                self.commands.request(CommandId::FitPlan);
                self.after_commit();
            }
            Err(refusal) => self.log.warn(refusal),
        }
    }

    pub fn close_cab(&mut self) {
        if let Some(open) = self.open_cab.take() {
            self.selection.set(open.owner().car().map(Object::Car));
            self.commands.request(CommandId::FitPlan);
            self.after_commit();
        }
    }

    /// Follows an undo or a redo. The cab closes if its car has gone.
    pub(super) fn reopen_cab(&mut self) {
        let open = self.open_cab.take();
        self.open_cab = open.and_then(|open| OpenCab::new(self.stored(), open.owner(), open.floor()).ok());
    }
}
