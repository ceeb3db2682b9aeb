//! The dialog that edits the criteria that the elevators must meet.

use egui::{Grid, Ui, vec2};
use hoistway_sim::analysis::{Preset, criteria};
use hoistway_sim::building::{Criterion, Pattern};
use hoistway_sim::units::Seconds;

use crate::editor::Editor;
use crate::widgets::{self, Icon, NumberField};

/// Returns whether the dialog has closed. Each change is an undo step.
pub(super) fn dialog(editor: &mut Editor) -> bool {
    let building = editor.committed().clone();
    let (mut list, preset) = (criteria(&building).to_vec(), Preset::matching(&building));
    // Each pattern can have one criterion. A whole day has none, since its demand varies.
    let free: Vec<_> = Pattern::ALL
        .iter()
        .copied()
        .filter(|&pattern| pattern != Pattern::Day && list.iter().all(|own| own.pattern != pattern))
        .collect();
    let close = widgets::dialog(&editor.ctx().clone(), "Criteria", 480.0, |ui| {
        widgets::row(ui, "Preset", |ui| {
            let label = |preset: Option<Preset>| preset.map_or("Your own", |preset| preset.name);
            if let Some(Some(chosen)) =
                widgets::choose(ui, "Preset", Some(preset), Preset::ALL.iter().copied().map(Some), label)
            {
                list = chosen.criteria.to_vec();
            }
        });
        let basis = preset.map_or(String::new(), |preset| {
            format!(" These figures are based on {}; meeting them does not show compliance.", preset.based_on)
        });
        ui.weak(format!(
            "After each edit, every group is simulated for half an hour of each kind of traffic.{basis}"
        ));
        Grid::new("criteria").spacing([10.0, 6.0]).show(ui, |ui| {
            ["Traffic", "Demand", "Mean wait", "To destination"]
                .into_iter()
                .for_each(|heading| _ = ui.weak(heading));
            ui.end_row();
            let removable = list.len() > 1;
            list.retain_mut(|criterion| row(ui, criterion, &free, removable));
        });
        if let Some(&pattern) = free.first()
            && widgets::button(ui, Icon::Plus, "Add a criterion").clicked()
        {
            list.push(Criterion::new(pattern, 12.0, Seconds(30.0)));
        }
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, "Done").clicked() {
                ui.close();
            }
        });
    });
    if list != criteria(&building) {
        if list == Preset::for_use(building.settings.usage).criteria {
            list.clear();
        }
        editor.edit("Change criteria", |building| {
            building.settings_mut().criteria = list;
            Ok(())
        });
    }
    close
}

/// Returns whether to keep it.
fn row(ui: &mut Ui, criterion: &mut Criterion, free: &[Pattern], removable: bool) -> bool {
    let name = |what| format!("{} {what}", criterion.pattern);
    let [traffic, demand, wait, journey, limit, removal] =
        ["traffic", "demand", "wait", "time to destination", "time limit", "removal"].map(name);
    let seconds =
        |name, value| NumberField::new(name, value).unit("s").range(1.0..=3600.0).step(1.0).width(64.0);
    ui.allocate_ui(vec2(120.0, ui.spacing().interact_size.y), |ui| {
        ui.set_min_width(120.0);
        let options = [criterion.pattern].into_iter().chain(free.iter().copied());
        criterion.pattern = widgets::choose(ui, &traffic, Some(criterion.pattern), options, Pattern::label)
            .unwrap_or(criterion.pattern);
    });
    ui.add(
        NumberField::new(&demand, &mut criterion.demand).unit("%").range(0.1..=100.0).step(1.0).width(64.0),
    );
    ui.add(seconds(&wait, &mut criterion.wait.0));
    let (mut limited, mut most) = (
        criterion.time_to_destination.is_some(),
        criterion.time_to_destination.map_or(110.0, |limit| limit.0),
    );
    let field = seconds(&journey, &mut most);
    ui.horizontal(|ui| {
        widgets::named(ui.checkbox(&mut limited, ""), &limit);
        ui.add_enabled(limited, field);
    });
    criterion.time_to_destination = limited.then_some(Seconds(most));
    let removed = removable
        && widgets::bare_icon_toggle(ui, Icon::Trash2, &removal, None).on_hover_text("Remove").clicked();
    ui.end_row();
    !removed
}
