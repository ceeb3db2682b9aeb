//! The Import report: how each line of a script, or each thing in a model, was imported.

use std::collections::BTreeMap;

use egui::{ScrollArea, Ui};
use hoistway_formats::legacy::{Entry, Outcome, Report};

use crate::editor::{CommandId, Editor};
use crate::measure::{counted, model_summary};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct ImportReportPanel {
    query: String,
    /// The groups that the user has folded or unfolded.
    open: BTreeMap<Outcome, bool>,
}

enum Row<'a> {
    /// With how many entries it has, and whether they show.
    Group(Outcome, usize, bool),
    Entry(&'a Entry),
}

impl ImportReportPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, report: Option<&Report>) {
        let Some(report) = report else {
            return widgets::empty_state(
                ui,
                Icon::FileInput,
                "Import an IFC model or a Skyscraper script to see what became of it",
            );
        };
        let (commands, errors) = (counted(report.commands, "command"), counted(report.errors, "error"));
        let summary = match editor.stored().settings.model {
            Some(_) => model_summary(report),
            None => format!("{commands}: {} mapped, {} skipped, {errors}", report.mapped, report.skipped),
        };
        ui.horizontal(|ui| {
            let right = |ui: &mut Ui| {
                ui.allocate_ui(egui::vec2(130.0, ROW_HEIGHT), |ui| {
                    widgets::search_field(ui, "Filter", &mut self.query)
                });
                if report.entries.iter().any(|entry| entry.outcome == Outcome::Missing) {
                    editor.commands.button(ui, CommandId::LocateSkyscraper);
                }
            };
            widgets::ends(ui, right, |ui| drop(ui.label(summary)));
        });
        let rows = self.rows(report);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            for row in &rows[range] {
                match *row {
                    Row::Entry(entry) => show_entry(ui, entry, editor),
                    Row::Group(outcome, count, open) => {
                        let heading = widgets::list_row(ui, outcome.label(), false, |ui| {
                            widgets::icon(
                                ui,
                                if open { Icon::ChevronDown } else { Icon::ChevronRight },
                                editor.theme().text_weak,
                            );
                            ui.strong(outcome.label());
                            ui.weak(count.to_string());
                        });
                        self.open.extend(heading.clicked().then_some((outcome, !open)));
                    }
                }
            }
        });
    }

    fn rows<'a>(&self, report: &'a Report) -> Vec<Row<'a>> {
        let query = self.query.trim().to_lowercase();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for entry in &report.entries {
            if query.is_empty() || entry.diagnostic.to_string().to_lowercase().contains(&query) {
                groups.entry(entry.outcome).or_default().push(Row::Entry(entry));
            }
        }
        let rows = groups.into_iter().flat_map(|(outcome, entries)| {
            let open =
                !query.is_empty() || self.open.get(&outcome).copied().unwrap_or(is_open_at_first(outcome));
            std::iter::once(Row::Group(outcome, entries.len(), open))
                .chain(entries.into_iter().filter(move |_| open))
        });
        rows.collect()
    }
}

fn is_open_at_first(outcome: Outcome) -> bool {
    outcome <= Outcome::Ignored || outcome == Outcome::Proposed
}

fn show_entry(ui: &mut Ui, entry: &Entry, editor: &Editor) {
    let about = &entry.diagnostic;
    let message =
        about.hint.iter().fold(widgets::sentence(&about.message), |text, hint| format!("{text} ({hint})"));
    let file =
        about.file.as_deref().and_then(std::path::Path::file_name).unwrap_or_default().to_string_lossy();
    let place = about.place.map_or(file.to_string(), |place| format!("{file}, line {}", place.line));
    let row = widgets::list_row(ui, &message, false, |ui| {
        ui.add_space(20.0);
        widgets::icon(ui, widgets::severity_icon(about.severity), editor.theme().severity(about.severity));
        let right = |ui: &mut Ui| {
            ui.weak(place);
            if entry.count > 1 {
                widgets::key_cap(ui, &format!("{} times", entry.count));
            }
        };
        widgets::ends(ui, right, |ui| drop(ui.label(&message)));
    });
    row.context_menu(|ui| {
        if ui.button("Copy").clicked() {
            ui.copy_text(about.to_string());
        }
    });
}
