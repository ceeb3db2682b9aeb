//! The dialog that sets back, tapers and twists a range of floors.

use hoistway_sim::building::{FloorSet, Object};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::massing::{self, Massing};

use crate::editor::Editor;
use crate::measure::counted;
use crate::widgets::{self, FloorNames, NumberField};

type Outcome = Result<Vec<Object>, Refusal>;

/// Asks how floors change shape, and previews it.
pub(super) struct MassingDialog {
    floors: FloorSet,
    massing: Massing,
    /// What was last previewed, and what came of it.
    previewed: Option<(FloorSet, Massing, Outcome)>,
}

impl MassingDialog {
    /// It starts with the selected floors, or else with the current one and all above it.
    pub fn new(editor: &Editor) -> Self {
        let upwards = FloorSet::range(editor.floor(), editor.committed().floors.highest());
        let floors = Some(editor.selection.floors()).filter(|floors| floors.len() > 1).unwrap_or(upwards);
        Self { floors, massing: Massing::default(), previewed: None }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, editor: &mut Editor) -> bool {
        let (ctx, units, stack) = (editor.ctx().clone(), editor.units, editor.committed().floors.clone());
        let (floors, massing) = (self.floors.clone(), self.massing);
        let known =
            self.previewed.take().filter(|old| (&old.0, old.1) == (&floors, massing)).map(|old| old.2);
        let outcome =
            known.unwrap_or_else(|| editor.preview(|building| massing::reshape(building, &floors, massing)));
        let mut accepted = false;
        let cancelled = widgets::dialog(&ctx, "Reshape floors", 320.0, |ui| {
            let names = FloorNames::new(&stack);
            let field = |ui: &mut egui::Ui| {
                widgets::parsed_field(ui, "Floors to reshape", Some(&names.write(&floors)), 160.0, |text| {
                    names.read(text)
                })
            };
            self.floors = widgets::row(ui, "Floors", field).1.unwrap_or(floors.clone());
            let Massing { setback, taper, twist, .. } = &mut self.massing;
            for (caption, length) in [("Set back", setback), ("Taper a floor", taper)] {
                widgets::row(ui, caption, |ui| {
                    ui.add(NumberField::length(caption, length, units).range(-100.0..=100.0))
                });
            }
            widgets::row(ui, "Twist a floor", |ui| {
                ui.add(
                    NumberField::new("Twist a floor", &mut twist.0).unit("°").step(0.5).range(-45.0..=45.0),
                )
            });
            match &outcome {
                Err(refusal) => _ = ui.colored_label(editor.theme().error, refusal.to_string()),
                Ok(outside) if !outside.is_empty() => {
                    let text =
                        format!("{} will stick out, and will be selected", counted(outside.len(), "object"));
                    ui.colored_label(editor.theme().warning, text);
                }
                Ok(_) => _ = ui.weak("Slabs, facades and roofs follow. The core stays."),
            }
            widgets::dialog_buttons(ui, |ui| {
                accepted = widgets::primary_button(ui, "Reshape").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        self.previewed = Some((floors, massing, outcome));
        if accepted {
            let reshaped = editor
                .edit("Reshape floors", |building| massing::reshape(building, &self.floors, self.massing));
            let Some(outside) = reshaped else { return false };
            editor.selection.set(outside);
        } else if cancelled {
            editor.cancel_preview();
        }
        accepted || cancelled
    }
}
