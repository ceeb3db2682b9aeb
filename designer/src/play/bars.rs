//! Play's parts of the toolbar and the status bar.

use egui::{Button, RichText, Ui, vec2};
use hoistway_sim::traffic::Clearance;

use super::state::{Play, SPEEDS};
use crate::editor::{CommandId, Editor, Tab};
use crate::measure::number;
use crate::widgets::{self, Icon};

impl Play {
    /// The right end of the toolbar, laid out from right to left.
    pub fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.allocate_ui(vec2(66.0, ui.spacing().interact_size.y), |ui| {
            let label = |speed| format!("{}×", number(speed, 2));
            if let Some(speed) = widgets::choose(ui, "Speed of play", Some(self.speed()), SPEEDS, label) {
                self.set_speed(speed);
            }
        });
        editor.commands.icon_button(ui, CommandId::Stop);
        let theme = editor.theme();
        let (id, icon) =
            if self.is_running() { (CommandId::Pause, Icon::Pause) } else { (CommandId::Play, Icon::Play) };
        let name = &id.label();
        let button = Button::new(RichText::new(widgets::with_icon(icon, name)).color(theme.on_accent));
        let button = ui.add(button.fill(theme.accent).min_size(vec2(76.0, 0.0)));
        if widgets::named(button, name).on_hover_text(format!("{name} (F5)")).clicked() {
            editor.commands.request(id);
        }
    }

    /// The time to clear, in the status bar.
    pub fn evacuation_status(&self, ui: &mut Ui, editor: &mut Editor) {
        let theme = editor.theme();
        let (colour, text) =
            match self.crowds().map(|it| it.evacuation.as_ref().map(|it| it.clearance.as_ref())) {
                Some(Err(_)) => (theme.error, "No time to clear".to_owned()),
                Some(Ok(Some(clearance))) if clearance.trapped > 0 => {
                    (theme.warning, format!("{} trapped", clearance.trapped))
                }
                Some(Ok(Some(clearance))) if clearance.people > 0 => {
                    (theme.text, format!("Clears in {}", clearance.clear_time.in_words()))
                }
                _ => return,
            };
        let is_sure = !self.crowds.is_working() && !editor.committed().settings.estimated;
        let words = RichText::new(widgets::with_icon(Icon::Siren, &text)).color(if is_sure {
            colour
        } else {
            theme.text_weak
        });
        let help = format!("The time to evacuate. Click for the figures.\n{}", Clearance::CAVEAT);
        if widgets::named(ui.add(Button::new(words).frame(false)), &text).on_hover_text(help).clicked() {
            editor.commands.request(CommandId::EvacuationResults);
        }
    }

    /// The verdict, in the status bar.
    pub fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let theme = editor.theme();
        let (icon, colour, text) = match &self.assessment.result {
            _ if editor.committed().cars.is_empty() => return,
            None => (Icon::Hourglass, theme.text_weak, "Testing the elevators…".to_owned()),
            Some(Err(cause)) => (Icon::CircleX, theme.error, format!("No verdict: {cause}")),
            Some(Ok(found)) => match &found.verdict {
                verdict if verdict.estimated || (verdict.findings.is_empty() && verdict.passes()) => {
                    (Icon::Info, theme.text_weak, verdict.to_string())
                }
                verdict if verdict.passes() => (Icon::CircleCheck, theme.success, verdict.to_string()),
                verdict => (Icon::TriangleAlert, theme.warning, verdict.to_string()),
            },
        };
        let colour = if self.assessment.is_working() { theme.text_weak } else { colour };
        let button =
            Button::new(RichText::new(widgets::with_icon(icon, &text)).color(colour)).frame(false).truncate();
        let button = ui.scope(|ui| {
            ui.set_max_width(ui.available_width() * 0.4);
            ui.add(button)
        });
        if widgets::named(button.inner, &text)
            .on_hover_text("The verdict on the elevators. Click for the figures.")
            .clicked()
        {
            editor.show_tab(Tab::Traffic);
        }
    }
}
