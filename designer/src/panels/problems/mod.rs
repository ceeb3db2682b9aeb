//! The Problems panel: lists what the checks found, selects the cause of each, and offers fixes.

use egui::{Button, Key, Label, RichText, ScrollArea, Ui};
use hoistway_sim::checks::{Problem, Severity};

use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::measure::counted;
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Icon};

const ROW: f32 = ROW_HEIGHT + 4.0;

#[derive(Default)]
pub struct ProblemsPanel {
    show_dismissed: bool,
    /// The key of the problem last visited.
    current: Option<String>,
}

impl ProblemsPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let dismissed = editor.problems().filter(|problem| is_dismissed(editor, problem)).count();
        if dismissed > 0 {
            ui.checkbox(&mut self.show_dismissed, format!("Show {dismissed} dismissed"));
        }
        let listed: Vec<_> = listed(editor, self.show_dismissed).into_iter().cloned().collect();
        if listed.is_empty() {
            let (icon, words) = nothing_listed(editor);
            return widgets::empty_state(ui, icon, words);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, listed.len(), |ui, rows| {
            for problem in &listed[rows] {
                ui.push_id(&problem.key, |ui| self.row(ui, editor, problem));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, problem: &Problem) {
        let (theme, dismissed) = (editor.theme(), is_dismissed(editor, problem));
        ui.spacing_mut().interact_size.y = ROW;
        let response =
            widgets::list_row(ui, &problem.message, self.current.as_ref() == Some(&problem.key), |ui| {
                ui.spacing_mut().interact_size.y = ROW_HEIGHT;
                let colour = if dismissed { theme.text_weak } else { theme.severity(problem.severity) };
                widgets::icon(ui, widgets::severity_icon(problem.severity), colour);
                let actions = |ui: &mut Ui| {
                    buttons(ui, editor, problem, dismissed);
                    if problem.count > 1 {
                        widgets::key_cap(ui, &format!("{} times", problem.count));
                    }
                };
                let message = RichText::new(&problem.message).color(if dismissed {
                    theme.text_weak
                } else {
                    theme.text
                });
                widgets::ends(ui, actions, |ui| _ = ui.add(Label::new(message).selectable(false)));
            });
        if let Some(&culprit) = problem.objects.first().filter(|_| response.contains_pointer()) {
            editor.set_hover(culprit);
            editor.set_hint("Click to select the cause and bring it into sight");
        }
        if response.clicked() {
            self.visit(editor, problem);
        }
    }

    fn visit(&mut self, editor: &mut Editor, problem: &Problem) {
        self.current = Some(problem.key.clone());
        editor.reveal(problem.objects.iter().copied());
        if let Some(floor) = problem.floor {
            editor.set_floor(floor);
        }
    }

    fn visit_next(&mut self, editor: &mut Editor) {
        let listed = listed(editor, false);
        let current = listed.iter().position(|problem| Some(&problem.key) == self.current.as_ref());
        let next = current
            .and_then(|index| listed.get(index + 1))
            .or(listed.first())
            .map(|&problem| problem.clone());
        if let Some(problem) = next {
            self.visit(editor, &problem);
            editor.show_tab(Tab::Problems);
        }
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor) {
        self.current.take_if(|key| editor.problems().all(|problem| problem.key != *key));
    }

    /// Its part of the status bar, laid out from right to left.
    pub fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (listed, theme) = (listed(editor, false), editor.theme());
        let serious = listed.iter().filter(|problem| problem.severity > Severity::Note).count();
        let (icon, colour, words) = match listed.first().map(|worst| worst.severity) {
            None => {
                let (icon, words) = nothing_listed(editor);
                (icon, theme.text_weak, words.into())
            }
            Some(Severity::Note) => (Icon::Info, theme.text_weak, counted(listed.len(), "note")),
            Some(worst) => {
                (widgets::severity_icon(worst), theme.severity(worst), counted(serious, "problem"))
            }
        };
        let button = Button::new(RichText::new(widgets::with_icon(icon, &words)).color(colour))
            .frame_when_inactive(false);
        if widgets::named(ui.add(button), &words).on_hover_text("Show the problems").clicked() {
            editor.show_tab(Tab::Problems);
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let next = Command::new(Menu::View, CommandId::NextProblem, Icon::TriangleAlert, Self::visit_next)
            .help("Selects the cause of the next problem and brings it into sight.")
            .key(Key::F8)
            .enabled(|_, editor| editor.problems().any(|problem| !is_dismissed(editor, problem)));
        vec![next]
    }
}

fn nothing_listed(editor: &Editor) -> (Icon, &'static str) {
    if editor.is_checked() { (Icon::CircleCheck, "No problems") } else { (Icon::Hourglass, "Checking…") }
}

/// Reads the document and not the last check, so that dismissing takes effect at once.
fn is_dismissed(editor: &Editor, problem: &Problem) -> bool {
    editor.committed().settings.dismissed.contains(&problem.key)
}

/// The most serious first, and the dismissed last.
fn listed(editor: &Editor, with_dismissed: bool) -> Vec<&Problem> {
    let mut listed: Vec<_> =
        editor.problems().filter(|it| with_dismissed || !is_dismissed(editor, it)).collect();
    listed.sort_by_key(|problem| (is_dismissed(editor, problem), std::cmp::Reverse(problem.severity)));
    listed
}

fn buttons(ui: &mut Ui, editor: &mut Editor, problem: &Problem, dismissed: bool) {
    let (icon, name) =
        if dismissed { (Icon::Eye, "Restore problem") } else { (Icon::EyeOff, "Dismiss problem") };
    if widgets::icon_button(ui, icon, name).clicked() {
        editor.edit(name, |building| {
            let keys = &mut building.settings_mut().dismissed;
            Ok(if dismissed { keys.remove(&problem.key) } else { keys.insert(problem.key.clone()) })
        });
    }
    if let Some(fix) = &problem.fix
        && widgets::button(ui, Icon::Wrench, fix.label()).clicked()
    {
        editor.edit(fix.label(), |building| fix.apply(building));
    }
}
