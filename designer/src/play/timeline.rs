//! The timeline, which is in the menu bar while a run is on.

use egui::{Pos2, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use hoistway_sim::building::Object;
use hoistway_sim::traffic::{Activity, Clearance, Outcome, Simulation};

use super::playback::Playback;
use super::state::{Follow, Play};
use crate::editor::{CommandId, Editor};
use crate::theme::Theme;
use crate::widgets;

impl Play {
    /// Fills the rest of a row with the run's clock, its timeline and its figures.
    pub fn timeline(&mut self, ui: &mut Ui, editor: &mut Editor) {
        editor.commands.icon_button(ui, CommandId::BackToStart);
        let (following, figures) = (self.describe_followed(editor), self.describe_waits());
        let Some(playback) = &mut self.playback else { return };
        let clock = playback.setup.clone().unwrap_or_default().clock(playback.time);
        ui.add_sized([56.0, 18.0], egui::Label::new(RichText::new(clock).monospace().strong()));
        widgets::trailing(ui, |ui| {
            editor.commands.icon_button(ui, CommandId::FindCommand);
            if following.is_some() {
                editor.commands.icon_button(ui, CommandId::StopFollowing);
            }
            let width = (ui.available_width() * 0.5).min(330.0);
            ui.add_sized([width, 18.0], egui::Label::new(following.unwrap_or(figures)).truncate());
            track(ui, playback);
        });
    }

    fn describe_waits(&self) -> String {
        let Some(instant) = self.instant() else { return "Preparing the building…".into() };
        let Some(Outcome { summary, clearance, .. }) = self.live_outcome() else {
            return "Click a landing to call a car".into();
        };
        if summary.passengers == 0 && self.simulation().is_some_and(Simulation::is_finished) {
            return "Nobody comes: give the floors a population".into();
        }
        if let Some(Clearance { evacuated, people, trapped, .. }) = clearance {
            let trapped = if *trapped > 0 { format!(" · {trapped} trapped") } else { String::new() };
            return format!("Evacuation: {evacuated} of {people} out{trapped}");
        }
        let waiting: u32 = instant.landings.iter().map(|landing| landing.waiting).sum();
        let wait = if summary.saturated {
            "saturated".into()
        } else if summary.wait.count == 0 {
            "no waits yet".into()
        } else {
            format!("mean wait {:.1} s", summary.wait.mean.0)
        };
        let lost = if summary.unreachable > 0 {
            format!(" · {} with no route", summary.unreachable)
        } else {
            String::new()
        };
        format!("{waiting} waiting · {} delivered · {wait}{lost}", summary.delivered)
    }

    fn describe_followed(&self, editor: &Editor) -> Option<String> {
        let (instant, building) = (self.instant()?, editor.committed());
        let name = |car| building.name_of(Object::Car(car));
        Some(match self.followed()? {
            Follow::Car(id) => {
                let car = instant.car(id)?;
                format!(
                    "Following {}: {} of {} people, {:.1} m/s",
                    name(id),
                    car.load,
                    car.capacity,
                    car.velocity.0.abs()
                )
            }
            Follow::Person(id) => {
                let person = instant.people.iter().find(|person| person.id == id)?;
                let doing = match person.activity {
                    Activity::Waiting => format!("has waited {:.0} s", person.waited.0),
                    Activity::Riding(car) => format!("in {}", name(car)),
                    Activity::NoRoute => "has no route".into(),
                    Activity::Queueing => format!("has queued {:.0} s", person.waited.0),
                    Activity::Standing => "has yet to move".into(),
                    _ => "walking".into(),
                };
                format!("Following someone to floor {}: {doing}", building.floors.label(person.to))
            }
        })
    }
}

/// The timeline's bar, with the queues so far drawn along it.
fn track(ui: &mut Ui, playback: &mut Playback) {
    let (theme, length) = (Theme::of(ui), playback.length());
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(1.0), 18.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let time_at =
        |pointer: Pos2| f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0)) * length;
    if let Some(pointer) = response.interact_pointer_pos() {
        playback.seek(time_at(pointer));
        ui.ctx().request_repaint();
    }
    let x = |time: f64| rect.left() + (time / length) as f32 * rect.width();
    let painter = ui.painter();
    painter.rect_filled(rect, 4, theme.control);
    painter.rect_filled(rect.with_max_x(x(playback.time)), 4, theme.accent_soft);
    let queue = playback.run.as_ref().map_or(&[][..], |run| &run.outcome.queue);
    let mut peaks = vec![0; (rect.width().max(0.0) / 2.0) as usize + 1];
    for &(time, people) in queue {
        if let Some(peak) = peaks.get_mut(((x(time.0) - rect.left()) / 2.0) as usize) {
            *peak = people.max(*peak);
        }
    }
    let scale = (rect.height() - 3.0) / peaks.iter().copied().fold(10, u32::max) as f32;
    for (index, &peak) in peaks.iter().enumerate().filter(|peak| *peak.1 > 0) {
        let foot = pos2(rect.left() + 2.0 * index as f32, rect.bottom());
        painter.rect_filled(
            Rect::from_two_pos(foot, foot + vec2(2.0, -scale * peak as f32)),
            0,
            theme.accent.gamma_multiply(0.6),
        );
    }
    painter.rect_filled(
        Rect::from_center_size(pos2(x(playback.time), rect.center().y), vec2(4.0, 22.0)),
        2,
        theme.text_strong,
    );
    if let Some(pointer) = response.hover_pos() {
        response.on_hover_text_at_pointer(playback.setup.clone().unwrap_or_default().clock(time_at(pointer)));
    }
}
