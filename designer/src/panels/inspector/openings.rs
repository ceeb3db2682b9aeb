//! The properties of doors, windows and holes in walls.

use egui::Ui;
use hoistway_sim::building::behaviour::LockedFrom;
use hoistway_sim::building::{Building, Door, DoorKind, ElementId, Filling, Object, Opening, Shape};
use hoistway_sim::edit::{elements, properties};
use hoistway_sim::units::Seconds;

use super::form::{DELAY, Form, POSITION, Quantity, SIZE, THICKNESS, field};
use super::subject::{inspect, link};
use crate::editor::Editor;

pub(super) fn show(ui: &mut Ui, building: &Building, ids: &[(ElementId, usize)], editor: &mut Editor) {
    let (scope, objects) =
        (editor.scope(), Vec::from_iter(ids.iter().map(|&(id, index)| Object::Opening(id, index))));
    let store = |building: &mut Building, change: &dyn Fn(&mut Opening)| {
        elements::split(building, &objects, scope);
        ids.iter().try_for_each(|&(id, index)| properties::change_opening(building, id, index, change))
    };
    let items = ids.iter().filter_map(|&(id, index)| match &building.elements.get(id)?.shape {
        Shape::Wall(wall) => wall.openings.get(index),
        _ => None,
    });
    inspect(ui, building, editor, items.collect(), store, |form, editor| {
        form.pick("Filled with", &Kind::ALL, Kind::label, (Kind::of, |opening, kind| kind.fill(opening)));
        form.number("Width", SIZE, field!(width.0));
        form.number("Height", SIZE, field!(height.0));
        form.number("Sill", POSITION, field!(sill.0));
        form.number("Along the wall", POSITION, field!(at.0));
        let mut walls: Vec<_> = ids.iter().map(|&(id, _)| Object::Element(id)).collect();
        walls.dedup();
        link(form.ui, building, "In", &walls, editor);
        if let Some(everywhere) = form.tick("On all its floors", |opening| opening.floors.is_none()) {
            let here = hoistway_sim::building::FloorSet::single(editor.floor());
            form.change("floors", move |opening| opening.floors = (!everywhere).then(|| here.clone()));
        }
        if form.all(|opening| opening.floors.is_some()) {
            form.floors(
                "On floors",
                (
                    |opening| opening.floors.clone().unwrap_or_default(),
                    |opening, floors| opening.floors = Some(floors),
                ),
            );
        }
        form.part(
            |opening| if let Filling::Door(door) = &opening.filling { Some(door) } else { None },
            |opening| if let Filling::Door(door) = &mut opening.filling { Some(door) } else { None },
            door,
        );
    });
}

fn door(form: &mut Form<Door>) {
    form.section("Door");
    form.text("Door's name", field!(name));
    form.pick("Kind", DoorKind::ALL, DoorKind::label, field!(kind));
    if form.all(|door| door.kind == DoorKind::Revolving) {
        form.count(
            "Wings",
            Quantity::Count(2.0..=8.0),
            (|door| door.wings.into(), |door, wings| door.wings = wings as u8),
        );
        form.flag("Clockwise", field!(opens_right));
    } else if form.all(|door| door.kind == DoorKind::Turnstile) {
        form.flag("Other side", field!(opens_right));
    } else {
        form.flag("Other hand", field!(hinged_at_end));
        form.flag("Other side", field!(opens_right));
        form.flag("Starts open", field!(open));
    }
    form.finish("Finish", field!(finish));
    form.number("Leaf thickness", THICKNESS, field!(thickness.0));
    if form.all(|door| door.kind == DoorKind::Revolving) {
        return form.flag("Turns by itself", field!(motorised));
    }
    form.part(
        |it| Some(&it.lock),
        |it| Some(&mut it.lock),
        |form| super::actions::lock(form, LockedFrom::ALL),
    );
    form.number(
        "Shuts itself after",
        DELAY,
        (
            |it| it.auto_close.unwrap_or_default().0,
            |it, delay| it.auto_close = (delay > 0.0).then_some(Seconds(delay)),
        ),
    );
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Door,
    Window,
    Nothing,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Door, Self::Window, Self::Nothing];

    fn of(opening: &Opening) -> Self {
        match opening.filling {
            Filling::Door(_) => Self::Door,
            Filling::Window => Self::Window,
            _ => Self::Nothing,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Door => "A door",
            Self::Window => "A window",
            Self::Nothing => "Nothing",
        }
    }

    fn fill(self, opening: &mut Opening) {
        opening.filling = match self {
            _ if self == Self::of(opening) => return,
            Self::Door => Filling::Door(Door::default()),
            Self::Window => Filling::Window,
            Self::Nothing => Filling::Nothing,
        };
    }
}
