//! Shows what saving would change in a script, and saves only once the user agrees.

use egui::{Label, RichText, TextStyle, Ui};
use hoistway_formats::export::Format;

use super::{LeaveAction, OpenScript, Session};
use crate::editor::{CommandId, Editor, Tab, Version};
use crate::measure::counted;
use crate::paths::file_name;
use crate::widgets;

pub(super) struct ScriptReview {
    then: Option<LeaveAction>,
    /// The lines of the diff, and the version of the building that they are for.
    diff: Option<(Version, Vec<String>)>,
}

enum Choice {
    Save,
    SaveAsBuilding,
    Export,
    ShowEdits,
    ShowScript,
}

impl ScriptReview {
    pub(super) fn new(then: Option<LeaveAction>) -> Self {
        Self { then, diff: None }
    }
}

impl Session {
    pub(super) fn review_script(&mut self, editor: &mut Editor) {
        let (Some(review), Some(script), None) = (&mut self.review, &mut self.script, &self.saving) else {
            return;
        };
        script.follow_building(editor);
        let is_ready = !script.is_ahead() && !script.is_behind(editor);
        review.diff.take_if(|(version, _)| *version != editor.version() || !is_ready);
        if is_ready && script.unwritten().is_none() && review.diff.is_none() {
            review.diff = Some((
                editor.version(),
                script.current().diff().lines().skip(2).map(str::to_owned).collect(),
            ));
        }
        let diff = review.diff.as_ref().map(|(_, lines)| &lines[..]);
        let is_trivial = diff.is_some_and(<[_]>::is_empty) && script.current().warnings().is_empty();
        let mut choice = is_trivial.then_some(Choice::Save);
        let left = is_trivial
            || widgets::dialog(editor.ctx(), "Save into the script", 860.0, |ui| {
                let offered = describe(ui, editor, script, diff, is_ready);
                widgets::dialog_buttons(ui, |ui| choice = buttons(ui, offered));
            });
        let Some(ScriptReview { then, .. }) = self.review.take_if(|_| left) else { return };
        match choice {
            Some(Choice::Save) => self.save_script(editor, then),
            Some(Choice::SaveAsBuilding) => self.save_as(editor, then),
            Some(Choice::Export) => editor.commands.request(CommandId::Export(Format::Script)),
            Some(Choice::ShowEdits) => {
                let causes = script.unwritten().into_iter().flat_map(|unwritten| &unwritten.causes);
                editor.reveal(causes.flat_map(|cause| cause.objects.iter().copied()));
            }
            Some(Choice::ShowScript) => editor.show_tab(Tab::Script),
            None => {}
        }
    }
}

/// Shows the diff, or why there is none. Returns the buttons to offer, the default first.
fn describe(
    ui: &mut Ui,
    editor: &Editor,
    script: &OpenScript,
    diff: Option<&[String]>,
    is_ready: bool,
) -> Vec<(&'static str, Choice)> {
    let (name, theme) = (editor.path().map(file_name).unwrap_or_default(), editor.theme());
    let save_as = ("Save as a Hoistway file…", Choice::SaveAsBuilding);
    if let Some(fault) = script.fault() {
        ui.label(format!("What you typed cannot be run, so {name} is left as it is: {}", fault.message));
        vec![("Show the script", Choice::ShowScript), save_as]
    } else if let Some(unwritten) = script.unwritten().filter(|_| is_ready) {
        ui.label(format!("These edits cannot be written into {name}, so it is left as it is."));
        let causes: Vec<_> = unwritten.causes.iter().map(|cause| cause.message.clone()).collect();
        list(ui, &causes, TextStyle::Body, |_| theme.text);
        vec![save_as, ("Export a new script…", Choice::Export), ("Select them", Choice::ShowEdits)]
    } else if let Some(lines) = diff {
        let count = |sign: char| lines.iter().filter(|line| line.starts_with(sign)).count();
        let (added, removed) = (counted(count('+'), "line"), count('-'));
        ui.label(format!(
            "{name}: {added} added and {removed} removed. The script as it was is kept as {name}.bak."
        ));
        list(ui, lines, TextStyle::Monospace, |line| match line.chars().next() {
            Some('+') => theme.success,
            Some('-') => theme.error,
            _ => theme.text_weak,
        });
        for warning in script.current().warnings() {
            ui.colored_label(theme.warning, widgets::sentence(&warning.message));
        }
        vec![("Save", Choice::Save), save_as]
    } else {
        ui.horizontal(|ui| (ui.spinner(), ui.label("Writing the edits, and checking the result")));
        Vec::new()
    }
}

/// Any of them closes the dialog, as Cancel does.
fn buttons(ui: &mut Ui, offered: Vec<(&str, Choice)>) -> Option<Choice> {
    let mut chosen = None;
    for (index, (label, choice)) in offered.into_iter().enumerate() {
        let is_pressed =
            if index == 0 { widgets::default_button(ui, label) } else { ui.button(label).clicked() };
        chosen = chosen.or(is_pressed.then_some(choice));
    }
    if ui.button("Cancel").clicked() || chosen.is_some() {
        ui.close();
    }
    chosen
}

fn list(ui: &mut Ui, lines: &[String], style: TextStyle, colour: impl Fn(&str) -> egui::Color32) {
    let frame = egui::Frame::new().fill(crate::theme::Theme::of(ui).field).inner_margin(8);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = widgets::scroll_beyond(ui.content_rect().height() * 0.55)
            .hscroll(true)
            .auto_shrink([false, true]);
        area.show_rows(ui, ui.text_style_height(&style), lines.len(), |ui, shown| {
            for line in &lines[shown] {
                ui.add(
                    Label::new(RichText::new(line).text_style(style.clone()).color(colour(line))).extend(),
                );
            }
        });
    });
}
