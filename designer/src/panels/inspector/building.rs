//! The properties of the building and of its floors.

use egui::Ui;
use hoistway_sim::building::{Building, Floor, FloorNumber, Settings, Use};
use hoistway_sim::edit::properties;
use hoistway_sim::units::Metres;

use super::form::{Form, POSITION, Quantity, THICKNESS, field};
use super::subject::inspect;
use crate::editor::Editor;

const STOREY: Quantity = Quantity::Length(0.1..=1000.0);

pub(super) fn show(ui: &mut Ui, building: &Building, editor: &mut Editor) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Settings)| {
        change(building.settings_mut());
        Ok(())
    };
    inspect(ui, building, editor, vec![&*building.settings], store, |form, editor| {
        form.text("Building name", field!(name));
        form.pick("Main use", Use::ALL, Use::label, field!(usage));
        let floors = &building.floors;
        let height = floors.level(floors.highest(), hoistway_sim::building::Level::NEXT_FLOOR);
        let people = building.population();
        let estimated = if building.settings.estimated { ", estimated" } else { "" };
        form.fact("Floors", |_| floors.len().to_string());
        form.fact("Height", |_| editor.units.length(height));
        form.fact("People", |_| format!("{people}{estimated}"));
        super::population::settings(form);
        form.fact("Cars", |_| building.cars.len().to_string());
        if building.settings.estimated {
            form.flag("Estimated", field!(estimated));
        }
        form.folded("Title block", |form| {
            form.text("Client", field!(project.client));
            form.text("Project number", field!(project.number));
            form.text("Drawn by", field!(project.author));
            form.text("Revision", field!(project.revision));
            form.text("Date", field!(project.date));
        });
    });
    if building.floors.contains(editor.floor()) {
        crate::widgets::section(ui, &format!("Floor {}", building.floors.label(editor.floor())));
        floors(ui, building, &[editor.floor()], editor);
    }
}

pub(super) fn floors(ui: &mut Ui, building: &Building, numbers: &[FloorNumber], editor: &mut Editor) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Floor)| {
        numbers.iter().try_for_each(|&number| properties::change_floor(building, number, change))
    };
    let items = numbers.iter().filter_map(|&number| building.floors.get(number)).collect();
    inspect(ui, building, editor, items, store, |form, editor| {
        form.text("Label", field!(label));
        form.text("Name", field!(name));
        form.pick("Use", Use::ALL, Use::label, field!(usage));
        super::population::floor(form, numbers);
        form.number(
            "Share of arrivals",
            Quantity::Number("%", 5.0, 0.0..=100.0),
            (|floor| floor.entrance_share * 100.0, |floor, share| floor.entrance_share = share / 100.0),
        );
        super::population::open_to(form);
        form.flag("Refuge floor", field!(refuge));
        form.number(
            "Floor to floor",
            STOREY,
            (
                |floor| floor.floor_to_floor().0,
                |floor, height| floor.height = Metres(height) - floor.interfloor,
            ),
        );
        form.number("Clear height", STOREY, field!(height.0));
        form.number("Structure", THICKNESS, field!(interfloor.0));
        if let &[number] = numbers {
            elevation(form, building.floors.elevation(number));
            form.folded("Sounds and triggers", |form| {
                form.floors("Also hears", field!(behaviour.shown_with));
                form.part(
                    |it| Some(&it.behaviour.effects),
                    |it| Some(&mut it.behaviour.effects),
                    |form| super::effects::rows(form, number, editor),
                );
            });
        }
    });
}

fn elevation(form: &mut Form<Floor>, stacked: Metres) {
    if form.all(|floor| floor.elevation.is_some()) {
        form.number(
            "Elevation",
            POSITION,
            (
                |floor| floor.elevation.unwrap_or_default().0,
                |floor, height| floor.elevation = Some(Metres(height)),
            ),
        );
    } else {
        let units = form.units;
        form.fact("Elevation", |_| units.length(stacked));
    }
    if let Some(pinned) = form.tick("Split level", |floor| floor.elevation.is_some()) {
        form.change("split level", move |floor| floor.elevation = pinned.then_some(stacked));
    }
}
