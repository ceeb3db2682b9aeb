//! The verdict with one line for each group, so that many groups can be taken in at a glance.

use egui::{Label, Rect, RichText, Sense, Ui, vec2};
use hoistway_sim::analysis::{Finding, GroupVerdict, Verdict};
use hoistway_sim::building::Object;

use crate::editor::Editor;
use crate::widgets::{self, Icon};

const LEAST_WIDTH: f32 = 310.0;

/// The share of its limit that a finding's wait took, with failures of any kind put over the limit.
fn share(finding: &Finding) -> f64 {
    let share = finding.wait / finding.criterion.wait;
    match finding {
        Finding { saturated: true, .. } => f64::INFINITY,
        _ if finding.passes() => share,
        _ => share.max(1.01),
    }
}

/// Failing groups come first.
pub(super) fn groups(ui: &mut Ui, editor: &mut Editor, verdict: &Verdict) {
    let mut groups = verdict.groups();
    groups.sort_by_key(GroupVerdict::passes);
    let across = ((ui.available_width() / LEAST_WIDTH) as usize).clamp(1, groups.len().clamp(1, 4));
    ui.columns(across, |columns| {
        for (ui, groups) in columns.iter_mut().zip(groups.chunks(groups.len().div_ceil(across).max(1))) {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 18.0;
            groups.iter().for_each(|group| line(ui, editor, group));
        }
    });
}

fn line(ui: &mut Ui, editor: &mut Editor, group: &GroupVerdict) {
    let Some(worst) = group.findings.iter().max_by(|one, other| share(one).total_cmp(&share(other))) else {
        return;
    };
    let theme = editor.theme();
    let (icon, colour) = if group.passes() {
        (Icon::CircleCheck, theme.success)
    } else {
        (Icon::TriangleAlert, theme.warning)
    };
    let row = widgets::list_row(ui, &worst.to_string(), false, |ui| {
        widgets::icon(ui, icon, colour);
        ui.allocate_ui(vec2(84.0, 18.0), |ui| {
            ui.set_width(84.0);
            ui.add(Label::new(&group.name).selectable(false).show_tooltip_when_elided(false));
        });
        // The tick marks the limit.
        let (bar, _) = ui.allocate_exact_size(vec2(48.0, 6.0), Sense::hover());
        let at = |share: f64| bar.left() + bar.width() * (share as f32 / 1.33).min(1.0);
        ui.painter().rect_filled(bar, 2, theme.control);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(bar.left()..=at(share(worst)), bar.y_range()),
            2,
            colour,
        );
        ui.painter().vline(at(1.0), bar.y_range().expand(2.0), (1.0, theme.text));
        let sentence = worst.to_string();
        let words = match worst {
            _ if worst.saturated || worst.wait > worst.criterion.wait || worst.passes() => {
                let wait = if worst.saturated {
                    "Saturated".into()
                } else {
                    format!("{:.0} of {} s", worst.wait.0, worst.criterion.wait.0)
                };
                format!("{wait}, {}", worst.traffic())
            }
            _ => sentence.strip_prefix(&format!("{}: ", worst.name)).unwrap_or(&sentence).to_owned(),
        };
        ui.add(Label::new(RichText::new(words).weak()).selectable(false).show_tooltip_when_elided(false));
    });
    let all: Vec<_> = group.findings.iter().map(Finding::to_string).collect();
    if row.on_hover_text(format!("{}\nClick to select its cars", all.join("\n"))).clicked() {
        editor.reveal(group.cars.iter().copied().map(Object::Car));
    }
}
