//! The dialog that shows how much each group has in hand: more demand, and a car out of service.

use std::collections::BTreeSet;

use egui::{Grid, RichText, Ui};
use hoistway_sim::analysis::{DemandStep, GroupMargin, Margins, VerdictOptions, margins};
use hoistway_sim::traffic::TrafficError;

use crate::editor::Editor;
use crate::job::Job;
use crate::theme::Theme;
use crate::widgets;

pub(super) struct MarginsDialog {
    job: Option<Job<Result<Margins, TrafficError>>>,
    found: Option<Result<Margins, String>>,
}

impl MarginsDialog {
    pub fn start(editor: &Editor) -> Self {
        let building = editor.committed().clone();
        let job = editor
            .workers
            .spawn(move |progress| margins(&building, &VerdictOptions::default(), progress.cancel_flag()));
        Self { job: Some(job), found: None }
    }

    /// Returns whether the dialog has closed.
    pub fn dialog(&mut self, editor: &Editor) -> bool {
        if let Some(finished) = Job::finish(&mut self.job) {
            let finished = finished.map_err(|fault| fault.to_string());
            self.found = Some(finished.and_then(|found| found.map_err(|error| error.to_string())));
        }
        widgets::dialog(editor.ctx(), "Margins", 780.0, |ui| {
            match &self.found {
                None => _ = ui.label("Simulating more and more demand, and each group with a car out…"),
                Some(Err(cause)) => _ = ui.label(widgets::sentence(cause)),
                Some(Ok(found)) if found.groups.is_empty() => _ = ui.label(found.verdict.to_string()),
                Some(Ok(found)) => {
                    let height = (ui.ctx().content_rect().height() - 200.0).max(120.0);
                    widgets::scroll_beyond(height).hscroll(true).show(ui, |ui| {
                        if let Some(no_route) = found.verdict.no_route() {
                            ui.colored_label(Theme::of(ui).warning, no_route);
                        }
                        summary(ui, &found.groups);
                        steps(ui, &found.groups);
                    });
                }
            }
            widgets::dialog_buttons(ui, |ui| {
                if widgets::primary_button(ui, if self.found.is_some() { "Done" } else { "Cancel" }).clicked()
                {
                    ui.close();
                }
            });
        })
    }
}

fn summary(ui: &mut Ui, groups: &[GroupMargin]) {
    let theme = Theme::of(ui);
    let coloured = |text: String, passes: bool| {
        RichText::new(text).color(if passes { theme.success } else { theme.warning })
    };
    ui.weak("Percentages are of the demand in the criteria, raised for every use alike.");
    Grid::new("margins").striped(true).spacing([24.0, 4.0]).show(ui, |ui| {
        ["Group", "Cars", "Passes up to", "Saturates at", "With one car out"]
            .into_iter()
            .for_each(|it| _ = ui.weak(it));
        ui.end_row();
        for group in groups {
            let [passes, saturates, one_car_out] = group.in_words();
            ui.label(&group.name);
            ui.label(group.cars.len().to_string());
            ui.label(coloured(passes, group.passes_up_to().is_some_and(|step| step.percent >= 100)));
            ui.label(saturates);
            let cell = ui.label(coloured(one_car_out, group.passes_with_one_car_out()));
            if let Some(finding) = &group.one_car_out {
                cell.on_hover_text(finding.to_string());
            }
            ui.end_row();
        }
    });
}

fn steps(ui: &mut Ui, groups: &[GroupMargin]) {
    let theme = Theme::of(ui);
    widgets::section(ui, "Mean wait in the worst traffic, as demand rises");
    let percents: BTreeSet<u32> =
        groups.iter().flat_map(|group| &group.steps).map(|step| step.percent).collect();
    Grid::new("steps").striped(true).min_col_width(34.0).spacing([10.0, 4.0]).show(ui, |ui| {
        ui.weak("Group");
        for &percent in &percents {
            let heading = RichText::new(format!("{percent}%"));
            ui.label(if percent == 100 { heading.strong() } else { heading.weak() });
        }
        ui.end_row();
        for group in groups {
            ui.label(&group.name);
            for &percent in &percents {
                let Some(DemandStep { finding, .. }) =
                    group.steps.iter().find(|step| step.percent == percent)
                else {
                    ui.label("");
                    continue;
                };
                let wait = format!("{:.0} s", finding.wait.0);
                let (text, colour) = match finding.passes() {
                    true => (wait, theme.success),
                    false if finding.saturated => ("sat.".to_owned(), theme.error),
                    false => (wait, theme.warning),
                };
                ui.colored_label(colour, text).on_hover_text(finding.to_string());
            }
            ui.end_row();
        }
    });
}
