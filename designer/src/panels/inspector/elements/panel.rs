//! The rows for a panel: its grid of floor buttons, and its other controls.

use hoistway_sim::building::{ButtonGrid, ButtonPanel, Element, ElementId, Fixture, Owner, Role, Shape};
use hoistway_sim::edit::properties::styles;
use hoistway_sim::glam::DVec2;

use super::{Wiring, behaviour, role, role_name};
use crate::editor::Editor;
use crate::panels::inspector::cars::styles::design;
use crate::panels::inspector::form::{Form, Quantity, field};
use crate::widgets::{self, Icon};

const BUTTON: Quantity = Quantity::Length(0.005..=2.0);
const ON_PLATE: Quantity = Quantity::Length(-10.0..=10.0);

/// The look of fixtures with no pictures of their own, and what is on a plate.
pub(super) fn section(form: &mut Form<Element>, wiring: Wiring) {
    let building = form.building;
    let doors = form.common(|element| match element.owner {
        Owner::Car(car, deck) => {
            building.cars.get(car).and_then(|it| it.decks.get(deck)).map_or(0, |it| it.doors.len())
        }
        _ => 0,
    });
    form.part(
        |element| if let Shape::Fixture(it) = &element.shape { Some(it) } else { None },
        |element| if let Shape::Fixture(it) = &mut element.shape { Some(it) } else { None },
        |form| {
            if form.all(|it| it.role == Role::Panel && it.looks.is_empty()) {
                form.part(|it| Some(&it.design), |it| Some(&mut it.design), design);
            }
            form.part(
                |it| it.panel.as_deref(),
                |it| it.panel.as_deref_mut(),
                |form| rows(form, doors.unwrap_or(0), wiring),
            );
        },
    );
}

/// Offers to make what is drawn in a styled cab part of the style.
pub(super) fn add_to_style(form: &mut Form<Element>, ids: &[ElementId], editor: &mut Editor) {
    let building = form.building;
    if form.all(|element| styles::can_join_style(building, element))
        && widgets::button(form.ui, Icon::Paintbrush, "Add to the cab style").clicked()
    {
        editor.edit("Add to the cab style", |it| ids.iter().try_for_each(|&id| styles::add_to_style(it, id)));
    }
}

/// `doors` is how many door sets the panel's deck has.
fn rows(form: &mut Form<ButtonPanel>, doors: usize, wiring: Wiring) {
    form.section("Floor buttons");
    form.flag(
        "One for each stop",
        (|panel| panel.grid.is_some(), |panel, on| panel.grid = on.then(new_grid)),
    );
    form.part(|panel| panel.grid.as_ref(), |panel| panel.grid.as_mut(), |form| grid(form, doors));

    form.section("Other controls");
    let Some(count) = form.common(|panel| panel.controls.len()) else { return };
    for index in 0..count {
        let name = form.common(|panel| role_name(&panel.controls[index].role)).unwrap_or("Control");
        form.apart(index, |form| {
            form.folded(name, |form| {
                form.part(
                    |panel| panel.controls.get(index),
                    move |panel| panel.controls.get_mut(index),
                    |form| control(form, wiring),
                );
                if widgets::button(form.ui, Icon::Minus, "Remove this control").clicked() {
                    form.change("controls", move |panel| _ = panel.controls.remove(index));
                }
            })
        });
    }
    if widgets::button(form.ui, Icon::Plus, "Add a control").clicked() {
        form.change("controls", add_control);
    }
}

fn new_grid() -> ButtonGrid {
    let button = Fixture::on_plate(Role::EachFloor, DVec2::new(-0.075, 0.0), DVec2::splat(0.055));
    ButtonGrid::new(button, DVec2::splat(0.075), 3)
}

/// It goes under the lowest of the others.
fn add_control(panel: &mut ButtonPanel) {
    let feet = panel.controls.iter().map(|it| it.place_on_plate().y - it.size.y / 2.0);
    let place = DVec2::Y * (feet.fold(0.0, f64::min) - 0.035);
    panel.controls.push(Fixture::on_plate(Role::Alarm, place, DVec2::splat(0.05)));
}

fn grid(form: &mut Form<ButtonGrid>, doors: usize) {
    // A script's own places give way as soon as the grid is laid out by hand.
    let old = form.changes.len();
    form.count(
        "Columns",
        Quantity::Count(1.0..=30.0),
        (|it| it.columns.into(), |it, count| it.columns = count as u16),
    );
    form.flag("Up each column", field!(by_columns));
    form.pair("Spacing", BUTTON, (|it| it.pitch.abs(), |it, pitch| it.pitch = pitch.copysign(it.pitch)));
    form.pair(
        "First button",
        ON_PLATE,
        (|it| it.button.place_on_plate(), |it, place| it.button.set_place_on_plate(place)),
    );
    for change in &mut form.changes[old..] {
        let apply = std::mem::replace(&mut change.apply, Box::new(|_| ()));
        change.apply = Box::new(move |grid| {
            apply(grid);
            grid.places.clear();
        });
    }
    let resize = |grid: &mut ButtonGrid, size| {
        grid.exceptions.iter_mut().chain([&mut grid.button]).for_each(|it| it.size = size)
    };
    form.pair("Button size", BUTTON, (|it| it.button.size, resize));
    if doors > 1 {
        let options: Vec<_> = std::iter::once(None).chain((0..doors).map(Some)).collect();
        let label =
            |door: Option<usize>| door.map_or("Every door".into(), |door| format!("Door {}", door + 1));
        form.choice(
            "Stops of",
            &options,
            label,
            (|it: &ButtonGrid| it.door, |it: &mut ButtonGrid, door| it.door = door),
        );
    }
    form.floors("Leaves out", field!(omitted));
}

fn control(form: &mut Form<Fixture>, wiring: Wiring) {
    role(form);
    form.pair("Place on the plate", ON_PLATE, (Fixture::place_on_plate, Fixture::set_place_on_plate));
    form.pair("Control size", BUTTON, field!(size));
    behaviour(form, wiring);
}
