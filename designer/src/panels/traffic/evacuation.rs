//! The Traffic panel's page on how the building empties.

use egui::{Grid, RichText, ScrollArea, Ui};
use hoistway_sim::building::{FloorNumber, Object};
use hoistway_sim::traffic::{Clearance, Outcome};
use hoistway_sim::units::Seconds;

use super::charts;
use crate::editor::{CommandId, Editor};
use crate::play::Play;
use crate::widgets::{self, Icon};

const QUEUES_LISTED: usize = 8;

fn time(time: Option<Seconds>) -> String {
    time.map_or("–".into(), Seconds::in_words)
}

/// The buttons at the right of the panel's bar, laid out from right to left.
pub(super) fn buttons(ui: &mut Ui, editor: &mut Editor) {
    editor.commands.button(ui, CommandId::Evacuate);
    for id in [CommandId::EvacuationSettings, CommandId::ShowWaysOut, CommandId::ShowDensity] {
        editor.commands.icon_button(ui, id);
    }
}

pub(super) fn page(ui: &mut Ui, editor: &mut Editor, play: &Play) {
    let outcome = match play.crowds().map(|crowds| &crowds.evacuation) {
        None => return widgets::empty_state(ui, Icon::Hourglass, "Simulating…"),
        Some(Err(cause)) => return widgets::empty_state(ui, Icon::CircleX, &widgets::sentence(cause)),
        Some(Ok(outcome)) => outcome,
    };
    let Some(clearance) = outcome.clearance.as_ref().filter(|it| it.people > 0) else {
        return widgets::empty_state(
            ui,
            Icon::Siren,
            "Give the floors a population to see how long they take to empty",
        );
    };
    let now = play.instant().filter(|_| play.is_evacuating()).map(|instant| instant.time);
    let figures = |ui: &mut Ui, editor: &mut Editor| {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            summary(ui, editor, clearance);
            ways_out(ui, editor, clearance);
            queues(ui, editor, outcome);
            floors(ui, editor, clearance);
        });
    };
    if ui.available_width() < 620.0 {
        return figures(ui, editor);
    }
    ui.columns_const(|[left, right]| {
        figures(left, editor);
        charts::clearance(right, clearance, play.setup(), now);
    });
}

fn summary(ui: &mut Ui, editor: &Editor, clearance: &Clearance) {
    let (theme, building) = (editor.theme(), editor.committed());
    ui.horizontal(|ui| {
        let by_hand = clearance.hand_calculation.as_ref();
        let tiles = [
            ("Time to clear", time(Some(clearance.clear_time).filter(|_| clearance.evacuated > 0))),
            ("By hand", time(by_hand.map(|it| it.clear_time()))),
            ("People out", clearance.evacuated.to_string()),
            ("By car", clearance.by_car.to_string()),
        ];
        for (caption, value) in tiles {
            let tile = widgets::card(theme).inner_margin(egui::Margin::symmetric(6, 4)).show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new(caption).small().weak());
                    ui.label(RichText::new(value).strong().size(16.0));
                });
            });
            if let Some(by_hand) = by_hand.filter(|_| caption == "By hand") {
                tile.response.on_hover_text(by_hand.to_string());
            }
        }
    });
    if let Some(trapped) = clearance.describe_trapped(building) {
        ui.colored_label(theme.error, widgets::with_icon(Icon::CircleX, &trapped));
    }
    for note in clearance.notes.iter().map(String::as_str).chain([Clearance::CAVEAT]) {
        ui.add(egui::Label::new(RichText::new(note).small().weak()).wrap());
    }
}

/// Clicking the first cell of a row shows its floor, and its object if it has one.
fn table<const N: usize>(
    ui: &mut Ui,
    editor: &mut Editor,
    headings: [&str; N],
    rows: impl Iterator<Item = (Option<FloorNumber>, Option<Object>, [String; N])>,
) {
    ui.add_space(4.0);
    Grid::new(headings[0]).striped(true).spacing([16.0, 2.0]).show(ui, |ui| {
        headings.into_iter().for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (floor, object, cells) in rows {
            if ui.add(egui::Button::new(&cells[0]).frame(false)).clicked() {
                editor.reveal(object);
                floor.into_iter().for_each(|floor| editor.set_floor(floor));
            }
            cells[1..].iter().for_each(|cell| _ = ui.label(cell));
            ui.end_row();
        }
    });
}

fn ways_out(ui: &mut Ui, editor: &mut Editor, clearance: &Clearance) {
    let units = editor.units;
    let rows = clearance.ways_out.iter().map(|way| {
        let cells = [
            way.name.clone(),
            way.width.map_or("–".into(), |width| units.length(width)),
            if way.closed { "Closed".into() } else { way.people.to_string() },
            way.flow().map_or("–".into(), |flow| format!("{flow:.2}")),
        ];
        (way.place.map(|(floor, _)| floor), way.object, cells)
    });
    table(ui, editor, ["Way out", "Width", "People", "A second"], rows);
}

fn queues(ui: &mut Ui, editor: &mut Editor, outcome: &Outcome) {
    let floors = editor.committed().floors.clone();
    let rows = outcome.bottlenecks.iter().take(QUEUES_LISTED).map(|place| {
        let cells = [
            place.name.clone(),
            floors.label(place.floor),
            place.longest_queue.to_string(),
            place.longest_wait.in_words(),
        ];
        (Some(place.floor), place.object, cells)
    });
    if !outcome.bottlenecks.is_empty() {
        table(ui, editor, ["Queue at", "Floor", "People", "Longest wait"], rows);
    }
}

fn floors(ui: &mut Ui, editor: &mut Editor, clearance: &Clearance) {
    let (floors, units) = (editor.committed().floors.clone(), editor.units);
    let rows = clearance.floors.iter().rev().map(|floor| {
        let travel = floor.longest_travel.as_ref().map(|it| units.rough_length(it.distance));
        let cells = [
            floors.label(floor.floor),
            floor.people.to_string(),
            travel.unwrap_or("–".into()),
            time(floor.clear_time),
            time(floor.out_time),
        ];
        (Some(floor.floor), None, cells)
    });
    table(ui, editor, ["Floor", "People", "Longest travel", "Clear", "All out"], rows);
}
