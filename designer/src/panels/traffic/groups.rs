//! Each group's round-trip calculation, beside what the simulation made of it.

use egui::{Grid, RichText, Ui};
use hoistway_sim::building::Object;
use hoistway_sim::traffic::{Estimate, GroupResult, Times};

use super::figures::{Results, mostly, quote};
use crate::editor::Editor;
use crate::measure::estimate_time;
use crate::play::Play;

const CALCULATED: [&str; 3] = ["Round trip", "Interval", "In 5 min"];
const SIMULATED: [&str; 3] = ["Mean wait", "To destination", "In 5 min"];

pub(super) fn table(ui: &mut Ui, editor: &mut Editor, play: &Play, results: &Results) {
    let theme = editor.theme();
    let round_trips = play.assessment().map_or(&[][..], |found| &found.round_trips);
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("groups").striped(true).spacing([18.0, 2.0]).show(ui, |ui| {
        let simulated = format!("Simulated: {}", results.setup);
        for heading in ["", "", "Calculated: up-peak", "", "", &simulated] {
            ui.label(RichText::new(heading).small().color(theme.accent));
        }
        ui.end_row();
        ["Group", "Cars"]
            .into_iter()
            .chain(CALCULATED)
            .chain(SIMULATED)
            .for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (index, group) in results.runs[0].groups.iter().enumerate() {
            if ui.link(&group.name).on_hover_text("Select its cars").clicked() {
                editor.reveal(group.cars.iter().copied().map(Object::Car));
            }
            ui.label(group.cars.len().to_string());
            let calculated =
                round_trips.iter().find(|trip| trip.cars.first() == group.cars.first()).map(|trip| {
                    let percent =
                        trip.handling_percent().map_or(String::new(), |percent| format!(" ({percent:.1}%)"));
                    [
                        format!("{:.1} s", trip.round_trip.0),
                        format!("{:.1} s", trip.interval.0),
                        format!("{:.0}{percent}", trip.handling_capacity),
                    ]
                });
            calculated.unwrap_or_default().into_iter().for_each(|cell| _ = ui.label(cell));
            let estimate = |figure: fn(&GroupResult) -> f64| {
                Estimate::of(results.runs.iter().map(|run| figure(&run.groups[index])))
            };
            let mean = |of: fn(&GroupResult) -> Times| {
                estimate_time(results.runs.iter().map(|run| of(&run.groups[index])), |times| times.mean)
            };
            for time in [mean(|group| group.wait), mean(|group| group.time_to_destination)] {
                match (mostly(results.runs, |run| run.groups[index].saturated), time) {
                    (true, _) => ui.colored_label(theme.warning, "Saturated"),
                    (false, None) => ui.weak("Unused"),
                    (false, Some(time)) => ui.label(quote(time, 1, " s")),
                };
            }
            ui.label(quote(estimate(|group| group.handling_capacity), 0, ""));
            ui.end_row();
        }
    });
}
