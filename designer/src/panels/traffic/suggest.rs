//! The dialog that searches for elevators, shows those that pass, and applies one or keeps it as an option.

use std::time::Duration;

use egui::{Align, Grid, Layout, ProgressBar, RichText, ScrollArea, Ui, vec2};
use hoistway_sim::analysis::{SizingOptions, Suggestion, resize, size_with};
use hoistway_sim::building::Object;
use hoistway_sim::edit::{Refusal, options};
use hoistway_sim::units::{Seconds, SquareMetres};

use super::diagrams;
use super::sizing_form::{SizingForm, Task};
use crate::editor::{CommandId, Editor};
use crate::job::Job;
use crate::measure::{counted, number};
use crate::play::group_colour;
use crate::tools::selected_cars;
use crate::widgets::{self, Icon};

const FORM_WIDTH: f32 = 280.0;

pub(super) struct Suggest {
    form: SizingForm,
    /// What `job` or `found` is the search for.
    searched: Option<SizingForm>,
    job: Option<Job<Result<Vec<Suggestion>, Refusal>>>,
    found: Result<Vec<Suggestion>, String>,
    chosen: usize,
    /// The indices of those found that have been added as options.
    added: Vec<usize>,
}

impl Suggest {
    /// The groups to change are those of the selection.
    pub fn new(task: Task, editor: &Editor) -> Self {
        let building = editor.committed();
        let cars = selected_cars(editor);
        let is_selected = |group| {
            editor.selection.contains(Object::Group(group))
                || building.cars_of(group).any(|(id, _)| cars.contains(&id))
        };
        let groups = building.groups.ids().filter(|&group| is_selected(group)).collect();
        let form = SizingForm { task, groups, options: SizingOptions::default() };
        Self { form, searched: None, job: None, found: Ok(Vec::new()), chosen: 0, added: Vec::new() }
    }

    fn search(&mut self, editor: &Editor) {
        let (building, options, part) =
            (editor.committed().clone(), self.form.options.clone(), self.form.part());
        self.job = Some(editor.workers.spawn(move |progress| {
            let report = |done| _ = progress.advance_to(done);
            match &part {
                Some(part) => resize(&building, part, &options, progress.cancel_flag(), report),
                None => size_with(&building, &options, progress.cancel_flag(), report),
            }
        }));
        (self.searched, self.found, self.chosen) = (Some(self.form.clone()), Ok(Vec::new()), 0);
        self.added.clear();
    }

    /// Says whether the user has finished with it.
    pub fn dialog(&mut self, editor: &mut Editor) -> bool {
        if let Some(finished) = Job::finish(&mut self.job) {
            self.found = finished
                .map_err(|fault| fault.to_string())
                .and_then(|found| found.map_err(|it| it.to_string()));
        }
        let ctx = editor.ctx().clone();
        let height = (ctx.content_rect().height() - 190.0).clamp(200.0, 660.0);
        widgets::dialog(&ctx, "Suggest elevators", 1120.0, |ui| {
            ui.horizontal_top(|ui| {
                let column = |ui: &mut Ui, name: &str, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                    ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
                        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents);
                    });
                };
                column(ui, "form", FORM_WIDTH, &mut |ui| self.form.show(ui, editor.committed()));
                if self.searched.as_ref() != Some(&self.form) {
                    self.search(editor);
                }
                ui.add_space(14.0);
                column(ui, "results", ui.available_width(), &mut |ui| self.results(ui, editor));
            });
            widgets::dialog_buttons(ui, |ui| self.buttons(ui, editor));
        })
    }

    fn buttons(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(suggestion) = self.found.as_ref().ok().and_then(|found| found.get(self.chosen)) {
            if widgets::primary_button(ui, "Apply").on_hover_text(self.form.task.effect()).clicked() {
                if editor.edit("Apply suggested elevators", |building| suggestion.scheme.apply(building))
                    == Some(false)
                {
                    editor
                        .log
                        .warn("The plan has no room for the new shafts. Move them, or what is in their way.");
                }
                ui.close();
            }
            let add = ui.add_enabled(!self.added.contains(&self.chosen), egui::Button::new("Add as option"));
            if add.on_hover_text("Keeps it beside the elevators that the building has, to compare").clicked()
            {
                let name = match (self.form.task, &suggestion.scheme.zones[..]) {
                    (Task::Zones, _) => "Rebalanced zones".into(),
                    (Task::Group | Task::Shafts, [zone]) => {
                        format!("{} with {}", zone.name, counted(zone.cars as usize, "car"))
                    }
                    _ => suggestion.scheme.features(),
                };
                let added =
                    editor.edit("Add option", |building| options::add(building, &name, &suggestion.building));
                self.added.extend(added.map(|_| self.chosen));
            }
        }
        if editor.committed().settings.options.len() > 1 && ui.button("Compare options…").clicked() {
            editor.commands.request(CommandId::CompareOptions);
            ui.close();
        }
        if ui.button("Close").clicked() {
            ui.close();
        }
    }

    fn results(&mut self, ui: &mut Ui, editor: &Editor) {
        let theme = editor.theme();
        let found = match (&self.job, &self.found) {
            (Some(job), _) => {
                ui.label("Simulating the most promising zones, cars and dispatchers…");
                let bar = ProgressBar::new(job.progress().fraction()).fill(theme.accent).desired_height(6.0);
                widgets::named(ui.add(bar), "Search");
                return ui.ctx().request_repaint_after(Duration::from_millis(100));
            }
            (None, Err(cause)) => return widgets::empty_state(ui, Icon::Info, cause),
            (None, Ok(found)) if found.is_empty() => {
                let advice = "No scheme within these limits meets the criteria. Allow more cars, sky lobbies or double decks.";
                return widgets::empty_state(ui, Icon::Info, advice);
            }
            (None, Ok(found)) => found,
        };
        ui.weak("These met the criteria, on fresh passengers too. The area is that of their shafts and lobbies on all floors.");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, suggestion) in found.iter().enumerate() {
                let name = suggestion.scheme.to_string();
                let figures = |ui: &mut Ui| {
                    ui.strong(editor.units.area(SquareMetres(suggestion.area.0.round())));
                    ui.label(counted(suggestion.scheme.cars() as usize, "car"));
                    if !suggestion.fits {
                        widgets::icon(ui, Icon::TriangleAlert, theme.warning);
                    }
                    if self.added.contains(&index) {
                        widgets::icon(ui, Icon::Check, theme.success);
                    }
                };
                let row = |ui: &mut Ui| {
                    widgets::ends(ui, figures, |ui| _ = ui.add(egui::Label::new(&name).selectable(false)))
                };
                if widgets::list_row(ui, &format!("Scheme: {name}"), index == self.chosen, row).clicked() {
                    self.chosen = index;
                }
            }
        });
        let Some(suggestion) = found.get(self.chosen) else { return };
        ui.horizontal(|ui| {
            let width = ui.available_width() - ui.spacing().item_spacing.x;
            diagrams::stacking(ui, &suggestion.building, vec2(width * 0.58, 250.0));
            diagrams::core_plan(ui, &suggestion.building, vec2(width * 0.42, 250.0));
        });
        if !suggestion.fits {
            let warning =
                "The plan has no free place for these shafts, so they were simulated on open floors.";
            ui.label(RichText::new(warning).color(theme.warning));
        }
        zones(ui, editor, suggestion);
        if suggestion.verdict.estimated {
            ui.weak("The populations are the import's estimates.");
        }
    }
}

fn zones(ui: &mut Ui, editor: &Editor, suggestion: &Suggestion) {
    let Suggestion { scheme, building, verdict, .. } = suggestion;
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("zones").striped(true).spacing([16.0, 2.0]).show(ui, |ui| {
        ["Group", "Stops", "Cars", "Speed", "Dispatcher", "Mean wait"]
            .into_iter()
            .for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for zone in &scheme.zones {
            let group = building.groups.iter().rfind(|(_, group)| group.name == zone.name).map(|(id, _)| id);
            ui.colored_label(group_colour(editor.theme(), building, group), &zone.name);
            ui.label(building.floors.labels(&zone.stops()));
            ui.label(format!(
                "{}{} × {} kg",
                zone.cars,
                if zone.double_deck { " double" } else { "" },
                scheme.car_of(zone).load.0
            ));
            ui.label(format!("{} m/s", number(zone.speed.0, 1)));
            ui.label(scheme.control_of(zone).label());
            let waits = verdict
                .findings
                .iter()
                .filter(|finding| finding.name == zone.name)
                .map(|finding| finding.wait);
            ui.label(waits.reduce(Seconds::max).map_or("Unused".into(), |wait| format!("{:.0} s", wait.0)));
            ui.end_row();
        }
    });
}
