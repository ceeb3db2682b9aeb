//! The height and areas of the current floor, under the list.

use egui::Ui;
use hoistway_sim::building::{Building, FloorNumber};
use hoistway_sim::edit::elements::{FloorAreas, areas};
use hoistway_sim::edit::floors;

use super::actions;
use crate::editor::Editor;
use crate::job::Job;
use crate::measure::counted;
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Entered, NumberField};

#[derive(Default)]
pub(super) struct Summary {
    measured: (Building, FloorNumber),
    measuring: Option<Job<FloorAreas>>,
    areas: Option<FloorAreas>,
}

impl Summary {
    pub(super) fn height(ui: &Ui) -> f32 {
        5.0 * (ROW_HEIGHT + ui.spacing().item_spacing.y) + 12.0
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.measure(editor);
        let (chosen, stack) = (actions::chosen(editor), &editor.building().floors);
        let Some(mut height) = stack.get(editor.floor()).map(|floor| floor.floor_to_floor()) else { return };
        let mixed =
            chosen.iter().filter_map(|floor| stack.get(floor)).any(|floor| floor.floor_to_floor() != height);
        widgets::section(ui, &format!("Floor {}", stack.label(editor.floor())));

        let caption = if chosen.len() == 1 { "Height".into() } else { counted(chosen.len(), "height") };
        let field =
            NumberField::length("Floor to floor", &mut height, editor.units).range(0.5..=1000.0).mixed(mixed);
        match widgets::row(ui, &caption, |ui| ui.push_id(&chosen, |ui| field.show(ui).1).inner) {
            Some(Entered::Typed(_)) => {
                editor.edit("Change floor height", |it| floors::set_height(it, &chosen, height))
            }
            Some(Entered::Stepped(_)) => {
                editor.nudge("Change floor height", |it| floors::set_height(it, &chosen, height))
            }
            None => None,
        };

        let Some(areas) = &self.areas else { return };
        let share = if areas.gross.0 > 0.0 {
            format!(" · {:.0}%", 100.0 * (areas.core / areas.gross))
        } else {
            String::new()
        };
        widgets::row(ui, "Gross area", |ui| ui.label(editor.units.area(areas.gross)));
        widgets::row(ui, "Core", |ui| ui.label(editor.units.area(areas.core) + &share));
        widgets::row(ui, "Net area", |ui| ui.label(editor.units.area(areas.net)));
    }

    /// The last areas stay on show until the next are ready.
    fn measure(&mut self, editor: &mut Editor) {
        if let Some(outcome) = Job::finish(&mut self.measuring) {
            self.areas = outcome.ok();
        }
        let (building, floor) = (editor.building().clone(), editor.floor());
        if self.measuring.is_none() && !(self.measured.0.is_clone_of(&building) && self.measured.1 == floor) {
            self.measured = (building.clone(), floor);
            self.measuring = Some(editor.workers.spawn(move |_| areas(&building, floor)));
        }
    }
}
