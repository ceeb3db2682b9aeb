//! The dialog that shows a building's options side by side.

use egui::{Align, Grid, Layout, RichText, Ui, vec2};
use hoistway_formats::export::Format;
use hoistway_sim::analysis::{DesignFigures, compare};
use hoistway_sim::edit::options;
use hoistway_sim::units::{Seconds, SquareMetres};

use super::diagrams;
use crate::editor::{CommandId, Editor, Version};
use crate::job::Job;
use crate::play::group_colour;
use crate::widgets::{self, Icon};

const CARD_WIDTH: f32 = 470.0;

#[derive(Default)]
pub(super) struct OptionsDialog {
    compared: Option<Version>,
    job: Option<Job<Result<Vec<DesignFigures>, String>>>,
    /// They stay in sight while an edit's are worked out.
    designs: Option<Result<Vec<DesignFigures>, String>>,
}

impl OptionsDialog {
    /// Says whether the user has finished with it.
    pub fn show(&mut self, editor: &mut Editor) -> bool {
        if self.compared.replace(editor.version()) != Some(editor.version()) {
            let building = editor.committed().clone();
            self.job = Some(editor.workers.spawn(move |progress| {
                let designs = options::each(&building).map_err(|refusal| refusal.to_string())?;
                compare(&designs, progress.cancel_flag()).map_err(|error| error.to_string())
            }));
        }
        if let Some(finished) = Job::finish(&mut self.job) {
            self.designs = Some(finished.map_err(|fault| fault.to_string()).flatten());
        }
        let ctx = editor.ctx().clone();
        let count = editor.committed().settings.options.len().max(1);
        let height = (ctx.content_rect().height() - 190.0).clamp(200.0, 720.0);
        widgets::dialog(&ctx, "Compare options", (count as f32 * (CARD_WIDTH + 26.0)).max(720.0), |ui| {
            ui.weak("Each option has its own shafts, cars and escalators. All else is common to them.");
            if let Some(Err(cause)) = &self.designs {
                ui.colored_label(editor.theme().error, widgets::sentence(cause));
            }
            widgets::scroll_beyond(height).hscroll(true).auto_shrink(false).show(ui, |ui| {
                ui.horizontal_top(|ui| (0..count).for_each(|index| self.card(ui, editor, index)));
            });
            widgets::dialog_buttons(ui, |ui| buttons(ui, editor));
        })
    }

    fn card(&self, ui: &mut Ui, editor: &mut Editor, index: usize) {
        let (theme, named) = (editor.theme(), editor.committed().settings.options.clone());
        let is_current = options::current(editor.committed()).unwrap_or(0) == index;
        let designs = self.designs.as_ref().and_then(|designs| designs.as_deref().ok());
        let designs = designs.filter(|designs| designs.len() == named.len().max(1)).unwrap_or_default();
        let frame = widgets::card(theme)
            .inner_margin(8)
            .stroke((1.0, if is_current { theme.accent } else { theme.border }));
        frame.show(ui, |ui| {
            ui.allocate_ui_with_layout(vec2(CARD_WIDTH, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(CARD_WIDTH);
                ui.push_id(index, |ui| {
                    if let Some(option) = named.get(index) {
                        ui.horizontal(|ui| heading(ui, editor, index, &option.name, is_current));
                    }
                    match designs.get(index) {
                        Some(design) => {
                            _ = ui.add_enabled_ui(self.job.is_none(), |ui| {
                                figures(ui, editor, design, &designs[0])
                            })
                        }
                        None if self.job.is_some() => _ = ui.weak("Simulating…"),
                        None => {}
                    }
                });
            });
        });
    }
}

fn heading(ui: &mut Ui, editor: &mut Editor, index: usize, name: &str, is_current: bool) {
    widgets::trailing(ui, |ui| {
        if widgets::icon_button(ui, Icon::Trash, &format!("Delete {name}")).clicked() {
            editor.edit("Delete option", |building| options::remove(building, index));
        }
        if is_current {
            ui.colored_label(editor.theme().accent, "In the building");
        } else if widgets::named(ui.button("Switch to it"), &format!("Switch to {name}")).clicked() {
            editor.edit("Switch option", |building| options::switch_to(building, index));
        }
        if let Some(name) = widgets::text_field(ui, &format!("Name of option {}", index + 1), Some(name)) {
            editor.edit("Rename option", |building| options::rename(building, index, &name));
        }
    });
}

/// Totals are given with their difference from the first option's.
fn figures(ui: &mut Ui, editor: &Editor, design: &DesignFigures, first: &DesignFigures) {
    let (theme, building) = (editor.theme(), &design.building);
    let (icon, colour, verdict) = match design.verdict.passes() {
        true => (Icon::CircleCheck, theme.success, "Meets the criteria".to_owned()),
        false => (Icon::TriangleAlert, theme.warning, design.verdict.to_string()),
    };
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, colour);
        ui.add(egui::Label::new(RichText::new(verdict).color(colour)).truncate());
    });
    let area = |area: f64| editor.units.area(SquareMetres(area.round()));
    type Total<'a> = (&'a str, fn(&DesignFigures) -> f64, &'a dyn Fn(f64) -> String);
    let totals: [Total; 4] = [
        ("Cars", |it| it.building.cars.len() as f64, &|cars| format!("{cars}")),
        ("Core area", |it| it.core_area.0, &area),
        ("Net area", |it| it.net_area.0, &area),
        ("Energy a day", |it| it.energy_per_day_kwh, &|energy| format!("{energy:.0} kWh")),
    ];
    ui.columns(totals.len(), |columns| {
        for (ui, (caption, figure, write)) in columns.iter_mut().zip(totals) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(caption).small().weak());
            ui.label(RichText::new(write(figure(design))).strong().size(16.0));
            let change = (figure(design) - figure(first)).round();
            let sign = if change > 0.0 { "+" } else { "−" };
            let change = if change == 0.0 { String::new() } else { format!("{sign}{}", write(change.abs())) };
            ui.label(RichText::new(change).small().weak());
        }
    });
    diagrams::stacking(ui, building, vec2(CARD_WIDTH, 230.0));
    ui.spacing_mut().interact_size.y = 16.0;
    let small = |text: String| RichText::new(text).size(11.5);
    Grid::new("groups").striped(true).min_col_width(0.0).spacing([7.0, 3.0]).show(ui, |ui| {
        let headings = [
            ("Group", ""),
            ("Cars", ""),
            ("Wait", "The longest mean wait in any criterion's traffic"),
            ("Trip", "The longest mean time to destination"),
            (
                "5 min",
                "Handling capacity: the share of its people that it can carry in five minutes of up-peak",
            ),
            ("Shafts", "Their area, summed over all floors"),
            ("kWh", "Energy in a day"),
        ];
        for (heading, help) in headings {
            let label = ui.label(small(heading.into()).weak());
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        }
        ui.end_row();
        for group in &design.groups {
            let id = group.cars.first().and_then(|&car| building.cars.get(car)?.group);
            ui.scope(|ui| {
                ui.set_width(78.0);
                ui.add(
                    egui::Label::new(small(group.name.clone()).color(group_colour(theme, building, id)))
                        .truncate(),
                );
            });
            ui.label(small(group.describe_cars(building)));
            let lacking = if group.saturated { "Full" } else { "–" };
            let time =
                |time: Option<Seconds>| small(time.map_or(lacking.into(), |time| format!("{:.0} s", time.0)));
            for time in [time(group.wait), time(group.time_to_destination)] {
                ui.label(if group.passes { time } else { time.color(theme.warning) });
            }
            ui.label(small(group.handling_percent.map_or("–".into(), |percent| format!("{percent:.0}%"))));
            ui.label(small(area(group.shaft_area.0)));
            ui.label(small(format!("{:.0}", group.energy_per_day_kwh)));
            ui.end_row();
        }
    });
}

fn buttons(ui: &mut Ui, editor: &mut Editor) {
    if widgets::primary_button(ui, "Done").clicked() {
        ui.close();
    }
    for (label, command) in [
        ("Export the report…", CommandId::Export(Format::Html)),
        ("Suggest more…", CommandId::SuggestElevators),
    ] {
        if ui.button(label).clicked() {
            editor.commands.request(command);
            ui.close();
        }
    }
    let copy = ui
        .button("Add a copy")
        .on_hover_text("Copies the elevators in the building as a new option, and switches to it");
    if copy.clicked() {
        editor.edit("Add option", |building| {
            let name = format!("Option {}", building.settings.options.len().max(1) + 1);
            let added = options::add(building, &name, &building.clone())?;
            options::switch_to(building, added)
        });
    }
}
