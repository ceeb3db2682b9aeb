//! The dialog that searches for elevators, lists those that pass, and applies one.

use std::time::Duration;

use egui::{ProgressBar, RichText, ScrollArea, Ui};
use hoistway_sim::analysis::{Suggestion, size};
use hoistway_sim::edit::Refusal;
use hoistway_sim::units::SquareMetres;

use crate::editor::Editor;
use crate::job::Job;
use crate::measure::{counted, number};
use crate::widgets::{self, Icon};

pub(super) struct Suggest {
    job: Option<Job<Result<Vec<Suggestion>, Refusal>>>,
    found: Result<Vec<Suggestion>, String>,
    chosen: usize,
}

impl Suggest {
    pub fn start(editor: &Editor) -> Self {
        let building = editor.committed().clone();
        let job = editor.workers.spawn(move |progress| {
            size(&building, progress.cancel_flag(), |done| _ = progress.advance_to(done))
        });
        Self { job: Some(job), found: Ok(Vec::new()), chosen: 0 }
    }

    /// Returns whether the dialog has closed.
    pub fn dialog(&mut self, editor: &mut Editor) -> bool {
        if let Some(finished) = Job::finish(&mut self.job) {
            self.found = finished
                .map_err(|fault| fault.to_string())
                .and_then(|found| found.map_err(|refusal| refusal.to_string()));
        }
        widgets::dialog(&editor.ctx().clone(), "Suggest elevators", 620.0, |ui| {
            match (&self.job, &self.found) {
                (Some(job), _) => {
                    ui.label("Simulating the most promising zones, cars and dispatchers…");
                    let bar = ProgressBar::new(job.progress().fraction())
                        .fill(editor.theme().accent)
                        .desired_height(6.0);
                    widgets::named(ui.add(bar), "Search");
                    ui.ctx().request_repaint_after(Duration::from_millis(100));
                }
                (None, Err(cause)) => _ = ui.label(cause),
                (None, Ok(found)) if found.is_empty() => {
                    ui.label("No scheme of zones from the entrance meets the criteria. The building may need a sky lobby.");
                }
                (None, Ok(found)) => list(ui, editor, found, &mut self.chosen),
            }
            widgets::dialog_buttons(ui, |ui| {
                if let Some(suggestion) = self.found.as_ref().ok().and_then(|found| found.get(self.chosen))
                    && widgets::primary_button(ui, "Apply").clicked()
                {
                    if editor.edit("Apply suggested elevators", |building| suggestion.scheme.apply(building))
                        == Some(false)
                    {
                        editor.log.warn(
                            "The plan has no room for the new shafts. Move them, or what is in their way.",
                        );
                    }
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }
}

fn list(ui: &mut Ui, editor: &Editor, found: &[Suggestion], chosen: &mut usize) {
    let (theme, floors) = (editor.theme(), &editor.committed().floors);
    ui.weak(
        "These met the criteria in simulation. The area is that of their shafts and lobbies on all floors.",
    );
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, suggestion) in found.iter().enumerate() {
            let name = suggestion.scheme.to_string();
            let row = widgets::list_row(ui, &name, index == *chosen, |ui| {
                ui.label(&name);
                widgets::trailing(ui, |ui| {
                    ui.strong(editor.units.area(SquareMetres(suggestion.area.0.round())));
                    ui.weak(format!("wait {:.0} s", suggestion.verdict.longest_wait().0));
                    if !suggestion.fits {
                        widgets::icon(ui, Icon::TriangleAlert, theme.warning);
                    }
                });
            });
            *chosen = if row.clicked() { index } else { *chosen };
        }
    });
    let Some(suggestion) = found.get(*chosen) else { return };
    ui.separator();
    for zone in &suggestion.scheme.zones {
        let [bottom, top] =
            [zone.floors.first(), zone.floors.last()].map(|floor| floors.label(floor.unwrap_or_default()));
        let cars = counted(zone.cars as usize, "car");
        ui.label(format!("Floors {bottom} to {top}: {cars} at {} m/s", number(zone.speed.0, 1)));
    }
    if !suggestion.fits {
        ui.label(
            RichText::new(
                "The plan has no free place for these shafts, so they were simulated without walking.",
            )
            .color(theme.warning),
        );
    }
    if suggestion.verdict.estimated {
        ui.weak("The populations are the import's estimates.");
    }
    ui.weak("Applying replaces the passenger cars and their shafts, in one step that can be undone.");
}
