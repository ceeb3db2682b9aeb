//! The only ways that the building changes: edits, previews, undo and redo.

use hoistway_sim::building::{Building, Patch, Stock};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::cabs::OpenCab;
use hoistway_sim::edit::components::OpenComponent;
use hoistway_sim::geometry::Mesher;

use super::Editor;
use super::history::WorkingPlace;
use crate::job::catch_panic;

/// At most one of them is open.
type Open = (Option<OpenComponent>, Option<OpenCab>);

impl Editor {
    /// Makes one named undo step, such as `Move wall`. A refusal changes nothing, and is shown.
    pub fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.last_nudge = None;
        self.apply(name, false, change)
    }

    /// Replaces the whole building as one undo step. `mesher` has already meshed the replacement.
    pub fn replace(&mut self, name: &str, replacement: Building, mesher: Mesher) {
        (self.mesher, self.open_component, self.open_cab) = (mesher, None, None);
        self.edit(name, |building| {
            *building = replacement;
            Ok(())
        });
    }

    /// As [`edit`](Self::edit), but quick repeats with the same name merge into one step.
    pub fn nudge<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Option<T> {
        const QUICK_SECONDS: f64 = 0.8;
        let (now, version) = (self.ctx.time(), self.version());
        let joins = self.last_nudge.take().is_some_and(|(last, at)| last == name && now - at < QUICK_SECONDS);
        let made = self.apply(name, joins, change);
        if joins || self.version() != version {
            self.last_nudge = Some((name.into(), now));
        }
        made
    }

    /// Shows a change to the committed building in every view, in place of the last preview.
    /// A refusal ends the preview.
    pub fn preview<T>(
        &mut self,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (stored, open, made) = self.attempt(change).inspect_err(|_| self.cancel_preview())?;
        let building = match open {
            (Some(component), _) => component.building().clone(),
            (_, Some(cab)) => cab.building().clone(),
            _ => stored,
        };
        if !Patch::between(self.building(), &building).is_empty() {
            self.preview = Some(building);
            self.after_change();
        }
        Ok(made)
    }

    /// Makes the preview, if there is one, into an undo step.
    pub fn commit_preview(&mut self, name: &str) {
        if let Some(previewed) = self.preview.clone() {
            self.edit(name, |building| {
                *building = previewed;
                Ok(())
            });
        }
    }

    pub fn cancel_preview(&mut self) {
        if self.preview.take().is_some() {
            self.after_change();
        }
    }

    pub fn undo(&mut self) {
        self.go_to(self.history.head().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to(self.history.head() + 1);
    }

    /// Undoes or redoes until this many steps are in effect.
    pub fn go_to(&mut self, head: usize) {
        if head != self.history.head() && head <= self.history.len() {
            WorkingPlace { selection: self.selection, floor: self.floor } =
                self.history.go_to(head, self.working_place());
            self.last_nudge = None;
            self.reopen_component();
            self.reopen_cab();
            self.after_commit();
        }
    }

    fn working_place(&self) -> WorkingPlace {
        WorkingPlace { selection: self.selection.clone(), floor: self.floor }
    }

    fn attempt<T>(
        &self,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Result<(Building, Open, T), Refusal> {
        let (mut building, mut open) =
            (self.stored().clone(), (self.open_component.clone(), self.open_cab.clone()));
        let change = |building: &mut Building| match &mut open {
            (Some(component), _) => component.change(building, change),
            (_, Some(cab)) => cab.change(building, change),
            _ => change(building),
        };
        let made =
            catch_panic(|| change(&mut building)).map_err(|fault| Refusal::new(fault.to_string()))??;
        Ok((building, open, made))
    }

    fn apply<T>(
        &mut self,
        name: &str,
        joins_previous: bool,
        change: impl FnOnce(&mut Building) -> Result<T, Refusal>,
    ) -> Option<T> {
        let outcome = self.attempt(change).and_then(|(building, open, made)| {
            building.validate_since(self.stored()).map_err(|fault| Refusal::new(fault.message))?;
            Ok((Patch::between(self.stored(), &building), open, made))
        });
        let (patch, open, made) = outcome
            .inspect_err(|refusal| {
                self.log.warn(refusal);
                self.cancel_preview();
            })
            .ok()?;
        if patch.is_empty() {
            self.cancel_preview();
        } else {
            self.history.record(name, patch, self.working_place(), joins_previous);
            (self.open_component, self.open_cab) = open;
            self.after_commit();
        }
        Some(made)
    }

    pub(super) fn after_commit(&mut self) {
        self.preview = None;
        let building = &self.committed().clone();
        self.selection.forget_missing(building);
        self.floor = self.open_cab.as_ref().map_or(building.floors.nearest(self.floor), OpenCab::floor);
        if self.finish.material_mut().is_some_and(|id| !building.materials.contains(*id)) {
            self.finish = Stock::Plaster.into();
        }
        self.after_change();
    }

    fn after_change(&mut self) {
        let building = self.building().clone();
        match catch_panic(|| self.mesher.update(&building)) {
            Ok(scene) => self.scene = scene,
            Err(fault) => {
                self.mesher = Mesher::default();
                self.log.error(fault);
            }
        }
        self.ctx.request_repaint();
    }
}
