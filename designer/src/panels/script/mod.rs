//! The Script panel: a script's text, which follows the building, and which the building follows.

mod colours;

use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, Frame, Margin, Rect, ScrollArea, Shape, TextEdit, TextStyle, Ui, pos2};
use hoistway_sim::building::FloorNumber;
use hoistway_sim::checks::Severity;

use crate::editor::{Editor, Selection, Version};
use crate::session::OpenScript;
use crate::widgets::{self, Icon};

/// Lines are coloured this many at a time, so that scrolling seldom lays the text out again.
const PAGE: usize = 128;
/// The lines of more selected objects than this are not looked up.
const MOST_SELECTED: usize = 50;

#[derive(Default)]
pub struct ScriptPanel {
    /// The rows that showed in the last frame.
    shown: Range<usize>,
    /// The lines that make the selection, counted from 1, and what they were looked up for.
    marked: Vec<u32>,
    marked_for: Option<(Selection, FloorNumber, Version)>,
}

impl ScriptPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, script: Option<&mut OpenScript>) {
        let Some(script) = script else {
            return widgets::empty_state(
                ui,
                Icon::FileCode,
                "Open a Skyscraper script to see its text follow your edits",
            );
        };
        script.follow_building(editor);
        status(ui, editor, script);
        // Typing would drop the edits that the text does not have.
        let is_editable = script.is_ahead() || (!script.is_behind(editor) && script.unwritten().is_none());
        let is_in_step = !script.is_ahead() && !script.is_behind(editor);
        let wants_scrolling = is_in_step && self.mark_selection(editor, script);
        let (font, theme) = (TextStyle::Monospace.resolve(ui.style()), editor.theme());
        let coloured = self.shown.start / PAGE * PAGE..(self.shown.end / PAGE + 1) * PAGE;
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            ui.fonts_mut(|fonts| {
                fonts.layout_job(colours::layout(text.as_str(), coloured.clone(), &font, theme))
            })
        };
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (behind, room) = (ui.painter().add(Shape::Noop), Margin { left: 52, ..Margin::ZERO });
            let field =
                TextEdit::multiline(&mut script.text).code_editor().frame(Frame::new().inner_margin(room));
            let output =
                field.desired_width(f32::INFINITY).interactive(is_editable).layouter(&mut layouter).show(ui);
            let response = widgets::named(egui::Response::clone(&output.response), "Script text");
            if response.changed() {
                script.note_typing(editor);
                self.marked.clear();
            } else if let Some(cursor) = output.cursor_range.filter(|_| response.clicked() && is_in_step) {
                let line = output.galley.layout_from_cursor(cursor.primary).row as u32 + 1;
                editor.reveal(script.current().objects_of(line));
                self.mark_selection(editor, script);
            }
            let row = |line: &u32| row_rect(ui, &output, *line as usize - 1);
            let marks = self
                .marked
                .iter()
                .filter_map(row)
                .map(|rect| Shape::rect_filled(rect, 0.0, theme.accent_soft));
            ui.painter().set(behind, Shape::Vec(marks.collect()));
            if let Some(first) = self
                .marked
                .first()
                .and_then(row)
                .filter(|it| wants_scrolling && !ui.clip_rect().contains_rect(*it))
            {
                ui.scroll_to_rect(first, Some(Align::Center));
            }
            self.number_lines(ui, &output, editor, script);
        });
    }

    /// Says whether the selection has changed.
    fn mark_selection(&mut self, editor: &Editor, script: &OpenScript) -> bool {
        let wanted = (editor.selection.clone(), editor.floor(), editor.version());
        let last = self.marked_for.replace(wanted.clone());
        if last.as_ref() != Some(&wanted) {
            let objects = editor.selection.iter().take(MOST_SELECTED);
            self.marked =
                objects.flat_map(|object| script.current().lines_of(object, Some(editor.floor()))).collect();
        }
        last != Some(wanted)
    }

    fn number_lines(&mut self, ui: &Ui, output: &TextEditOutput, editor: &Editor, script: &OpenScript) {
        let rows_above =
            |y: f32| output.galley.rows.partition_point(|row| row.rect().bottom() < y - output.galley_pos.y);
        let shown = rows_above(ui.clip_rect().top())..rows_above(ui.clip_rect().bottom()) + 1;
        if (shown.start / PAGE, shown.end / PAGE) != (self.shown.start / PAGE, self.shown.end / PAGE) {
            ui.request_repaint();
        }
        let (errors, theme) =
            (errors(script).map(|(line, _)| line as usize).collect::<Vec<_>>(), editor.theme());
        for (index, rect) in shown.clone().filter_map(|index| Some((index, row_rect(ui, output, index)?))) {
            let colour = if errors.contains(&(index + 1)) { theme.error } else { theme.text_weak };
            let (at, font) =
                (pos2(output.galley_pos.x - 10.0, rect.top()), TextStyle::Monospace.resolve(ui.style()));
            ui.painter().text(at, Align2::RIGHT_TOP, index + 1, font, colour);
        }
        self.shown = shown;
    }
}

/// The full width of a row on the screen.
fn row_rect(ui: &Ui, output: &TextEditOutput, index: usize) -> Option<Rect> {
    let rect = output.galley.rows.get(index)?.rect().translate(output.galley_pos.to_vec2());
    Some(Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range()))
}

/// The script's own lines that cannot be run, and why.
fn errors(script: &OpenScript) -> impl Iterator<Item = (u32, &str)> {
    let entries = script.current().report().entries.iter().map(|entry| &entry.diagnostic);
    let own = entries.filter(|it| {
        it.severity == Severity::Error && it.file.as_deref().is_some_and(hoistway_formats::is_script)
    });
    own.filter_map(|it| Some((it.place?.line, it.message.as_str())))
}

fn status(ui: &mut Ui, editor: &mut Editor, script: &mut OpenScript) {
    let theme = editor.theme();
    let cause = script.unwritten().and_then(|unwritten| unwritten.causes.first());
    let (colour, text) =
        match (script.fault(), cause, errors(script).next(), script.current().warnings().first()) {
            (Some(fault), ..) => (theme.error, format!("This cannot be run: {}", fault.message)),
            _ if script.is_ahead() => (theme.text_weak, "The building is about to follow".into()),
            _ if script.is_behind(editor) => (theme.text_weak, "Writing the edits".into()),
            (_, Some(cause), ..) => {
                (theme.error, format!("The text lacks your latest edits. {}", cause.message))
            }
            (_, _, Some((line, message)), _) => (theme.error, format!("Line {line}: {message}")),
            (.., Some(warning)) => (theme.warning, widgets::sentence(&warning.message)),
            _ => (
                theme.text_weak,
                "Click a line to select what it makes, or type and the building follows".into(),
            ),
        };
    ui.horizontal(|ui| {
        let discard = |ui: &mut Ui| {
            if script.fault().is_some() && ui.button("Discard the typing").clicked() {
                script.discard_typing();
            }
        };
        widgets::ends(ui, discard, |ui| drop(ui.colored_label(colour, text)));
    });
}
