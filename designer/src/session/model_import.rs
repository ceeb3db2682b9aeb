//! The dialog that confirms an IFC model's levels and shafts, over the building as it is proposed.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use hoistway_formats::ifc::{Model, Proposal};
use hoistway_sim::units::Metres;

use super::{Session, Source};
use crate::editor::Editor;
use crate::measure::{Units, counted};
use crate::widgets;

/// A model that has been read, and what is to be made of it.
#[derive(Clone)]
pub struct ModelImport {
    pub(super) path: PathBuf,
    pub(super) model: Arc<Model>,
    pub(super) proposal: Proposal,
}

pub(super) struct Confirming {
    chosen: ModelImport,
    /// What the open building was made from.
    built: Proposal,
}

impl Confirming {
    pub(super) fn new(import: ModelImport) -> Self {
        Self { built: import.proposal.clone(), chosen: import }
    }
}

impl Session {
    pub(super) fn confirm_model(&mut self, editor: &Editor) {
        let is_waiting = self.loading.is_some() || self.failure.is_some();
        let Some(Confirming { chosen, built }) = self.confirming.as_mut().filter(|_| !is_waiting) else {
            return;
        };
        let mut is_changed = false;
        let left = widgets::dialog(editor.ctx(), "Confirm levels and shafts", 480.0, |ui| {
            widgets::scroll_beyond(editor.ctx().content_rect().height() - 240.0).show(ui, |ui| {
                levels(ui, &mut chosen.proposal, editor.units);
                shafts(ui, &mut chosen.proposal, editor.units);
            });
            widgets::dialog_buttons(ui, |ui| {
                if !chosen.proposal.levels.iter().any(|level| level.is_floor) {
                    ui.weak("At least one level must be a floor");
                } else if widgets::default_button(ui, "Confirm") {
                    is_changed = chosen.proposal != *built;
                    ui.close();
                }
            });
        });
        // The dialog stays until the new building opens, so that it comes back if that fails.
        if is_changed {
            let source = Source::Model(chosen.clone());
            self.load(source, editor);
        } else if left {
            self.confirming = None;
        }
    }
}

fn levels(ui: &mut Ui, proposal: &mut Proposal, units: Units) {
    widgets::section(ui, "Levels");
    ui.weak("Ticked levels become floors. What stands on the others is still imported.");
    for level in proposal.levels.iter_mut().rev() {
        let name = if level.name.is_empty() { "Unnamed level" } else { &level.name };
        tick_row(ui, &mut level.is_floor, name, &units.length(level.elevation));
    }
}

fn shafts(ui: &mut Ui, proposal: &mut Proposal, units: Units) {
    widgets::section(ui, "Elevator shafts");
    ui.weak(match proposal.shafts.is_empty() {
        true => "None was found. Draw one, or use Suggest in the Traffic panel.",
        false => "Ticked shafts get cars that fit, which stop wherever there is a doorway.",
    });
    for shaft in &mut proposal.shafts {
        let [x, y, width, depth] =
            [shaft.centre.x, shaft.centre.y, shaft.size.x, shaft.size.y].map(|it| units.length(Metres(it)));
        let name = if shaft.name.is_empty() { format!("Shaft at {x}, {y}") } else { shaft.name.clone() };
        let detail = format!("{width} × {depth}, {}", counted(shaft.stops.len(), "stop"));
        tick_row(ui, &mut shaft.is_accepted, &name, &detail);
    }
}

fn tick_row(ui: &mut Ui, is_ticked: &mut bool, name: &str, detail: &str) {
    ui.horizontal(|ui| {
        widgets::ends(ui, |ui| drop(ui.weak(detail)), |ui| drop(ui.checkbox(is_ticked, name)))
    });
}
