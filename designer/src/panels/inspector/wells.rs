//! The properties of shafts and stairwells.

use egui::Ui;
use hoistway_sim::building::{Building, Level, Object, Side, Well, WellId, WellKind};
use hoistway_sim::edit::{elements, properties};
use hoistway_sim::units::Metres;

use super::form::{ANGLE, Form, POSITION, Quantity, THICKNESS, field};
use super::subject::{inspect, link, source};
use crate::editor::Editor;
use crate::widgets::{self, Icon};

pub(super) fn show(ui: &mut Ui, building: &Building, ids: &[WellId], editor: &mut Editor) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Well)| {
        ids.iter().try_for_each(|&id| properties::change_well(building, id, change))
    };
    let items = ids.iter().filter_map(|&id| building.wells.get(id)).collect();
    inspect(ui, building, editor, items, store, |form, editor| {
        form.text("Name", field!(name));
        let cars = building.cars.iter().filter(|(_, car)| ids.contains(&car.shaft));
        link(form.ui, building, "Holds", &cars.map(|(id, _)| Object::Car(id)).collect::<Vec<_>>(), editor);
        form.section("Height");
        form.floor("Top floor", field!(top));
        form.floor("Bottom floor", field!(bottom));
        if form.all(|well| well.kind == WellKind::Shaft) {
            pit_and_head(form);
        }
        form.section("In plan");
        form.pair("Clear size", Quantity::Length(1.0..=1000.0), field!(size));
        form.pair("Centre", POSITION, field!(centre));
        form.number("Rotation", ANGLE, field!(rotation.0));
        if form.all(|well| well.kind == WellKind::Shaft && well.source.is_none())
            && let Some(on) = form.tick("Round", |well| !well.round.is_empty())
        {
            editor.edit("Change round", |building| {
                ids.iter().try_for_each(|&id| elements::set_round(building, id, on))
            });
        }
        if form.all(|well| well.kind == WellKind::Stairwell) {
            let sides: Vec<_> = Side::ALL.iter().copied().map(Some).chain([None]).collect();
            form.pick(
                "Way in",
                &sides,
                |side| side.map_or("No standard stair", Side::label),
                field!(stair_entry),
            );
        }
        walls(form, ids, editor);
        source(form, |well| well.source);
    });
}

fn pit_and_head(form: &mut Form<Well>) {
    form.number(
        "Pit depth",
        Quantity::Length(-100.0..=100.0),
        (
            |well| -well.base_level().offset().0,
            |well, depth| {
                well.base = Some(well.base_level().raised(Metres(-depth) - well.base_level().offset()))
            },
        ),
    );
    form.level("Head", field!(head));
    let (floors, units) = (&form.building.floors, form.units);
    form.fact("Headroom", |well| units.length(well.extent(floors).1 - floors.level(well.top, Level::FLOOR)));
    if !form.all(|well| well.enclosed) {
        return;
    }
    if let Some(has_room) = form.tick("Machine room", |well| well.machine_room.is_some()) {
        form.change("machine room", move |well| well.machine_room = has_room.then_some(Metres(2.8)));
    }
    if form.all(|well| well.machine_room.is_some()) {
        form.number(
            "Its height",
            Quantity::Length(1.0..=20.0),
            (
                |well| well.machine_room.unwrap_or_default().0,
                |well, height| well.machine_room = Some(Metres(height)),
            ),
        );
    }
}

fn walls(form: &mut Form<Well>, ids: &[WellId], editor: &mut Editor) {
    form.section("Walls");
    form.flag("Enclosed", field!(enclosed));
    // Only an import's exterior hides the floors behind it.
    if form.building.is_imported() && form.all(|well| well.kind == WellKind::Shaft) {
        form.flag("Shown whole", field!(shown_whole));
    }
    if !form.all(|well| well.enclosed) {
        return;
    }
    form.number("Thickness", THICKNESS, field!(wall_thickness.0));
    form.finish("Finish", field!(finish));
    let button = widgets::button(form.ui, Icon::Ungroup, "Make its parts editable");
    if button.on_hover_text("They become ordinary walls and slabs, and stop following its size").clicked() {
        editor.edit("Make parts editable", |building| {
            ids.iter().try_for_each(|&id| elements::make_editable(building, Object::Well(id), None).map(drop))
        });
    }
}
