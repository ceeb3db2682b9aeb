//! The properties of cars and of their groups.

mod controls;
mod motion;
pub(super) mod sounds;
pub(super) mod styles;

use egui::Ui;
use glam::Vec2Swizzles;
use hoistway_sim::building::{
    Building, Car, CarId, CarPart, Control, DoorSet, DoorStyle, Duty, FloorSet, Group, GroupId, Object, Side,
    StandardCar,
};
use hoistway_sim::edit::stops::DoorSetId;
use hoistway_sim::edit::{Refusal, elements, groups, properties};
use hoistway_sim::units::Metres;

use super::form::{DELAY, Form, POSITION, Quantity, field};
use super::subject::{inspect, link, source};
use crate::editor::Editor;
use crate::widgets::{self, Icon};

const CAB: Quantity = Quantity::Length(0.3..=50.0);

pub(super) fn show(ui: &mut Ui, building: &Building, ids: &[CarId], editor: &mut Editor) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Car)| {
        ids.iter().try_for_each(|&id| properties::change_car(building, id, change))
    };
    let items = ids.iter().filter_map(|&id| building.cars.get(id)).collect();
    inspect(ui, building, editor, items, store, |form, editor| {
        form.text("Name", field!(name));
        form.pick("Duty", Duty::ALL, Duty::label, field!(duty));
        if form.all(|car| car.duty != Duty::Fire) {
            form.flag("Also firefighting", field!(firefighting));
        }
        membership(form, ids, editor);
        styles::rows(form, ids, editor);
        form.folded("Buttons and keys", controls::controls);
        form.folded("Sounds", |form| sounds::sounds(form, ids, editor));
        size(form, ids, editor);
        doors(form, ids, editor);
        motion::rows(form);
        form.folded("Shaft needed", shaft_space);
        form.folded("Home floors", home_floors);
        if is_derived(form, CarPart::Cab) || is_derived(form, CarPart::Doors) {
            form.folded("Cab finishes", finishes);
        }
        form.folded("Parts", |form| parts(form, ids, editor));
        source(form, |car| car.source);
    });
}

/// Whether this part of every car is made from the car's fields. Those of a part of its own do nothing.
fn is_derived(form: &Form<Car>, part: CarPart) -> bool {
    form.all(|car| !car.custom.contains(&part))
}

fn finishes(form: &mut Form<Car>) {
    if is_derived(form, CarPart::Cab) {
        form.finish("Cab walls", field!(finishes.walls));
        form.finish("Cab floor", field!(finishes.floor));
        form.finish("Cab ceiling", field!(finishes.ceiling));
        form.finish("Outside", field!(finishes.outside));
    }
    form.finish(
        if is_derived(form, CarPart::Doors) { "Door leaves" } else { "Round the door" },
        field!(finishes.doors),
    );
}

/// The planning figures for its speed and load.
fn shaft_space(form: &mut Form<Car>) {
    let units = form.units;
    form.fact("Pit", |car| units.length(car.shaft_space().pit));
    form.fact("Headroom", |car| units.length(car.shaft_space().headroom));
    form.fact("Machine room", |car| {
        car.shaft_space().machine_room.map_or("None".into(), |it| units.length(it))
    });
    form.fact("Beside the cab", |car| units.length(car.shaft_space().beside));
    form.fact("Counterweight", |car| units.length(car.shaft_space().counterweight));
}

fn edit_each(
    editor: &mut Editor,
    name: &str,
    ids: &[CarId],
    edit: impl Fn(&mut Building, CarId) -> Result<(), Refusal>,
) {
    editor.edit(name, |building| ids.iter().try_for_each(|&id| edit(building, id)));
}

fn membership(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    #[derive(Clone, Copy, PartialEq)]
    enum Membership {
        Of(Option<GroupId>),
        New,
    }
    let groups = &form.building.groups;
    let current = form.common(|car| Membership::Of(car.group));
    let options = groups.ids().map(Some).chain([None]).map(Membership::Of).chain([Membership::New]);
    let label = |option| match option {
        Membership::Of(Some(id)) => form.building.name_of(Object::Group(id)),
        Membership::Of(None) => "On its own".into(),
        Membership::New => "A new group".into(),
    };
    match widgets::row(form.ui, "Group", |ui| widgets::choose(ui, "Group", current, options, label)) {
        Some(Membership::Of(group)) => {
            editor.edit("Change group", |building| groups::set_group(building, ids, group))
        }
        Some(Membership::New) => {
            editor.edit("Group cars", |building| groups::form_group(building, ids).map(drop))
        }
        None => None,
    };
    if let Some(Membership::Of(Some(id))) = current {
        inspect_groups(form.ui, form.building, &[id], editor, |form, _| dispatcher(form));
    }
    if let Some(shaft) = form.common(|car| car.shaft) {
        link(form.ui, form.building, "Runs in", &[Object::Well(shaft)], editor);
    }
}

fn size(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    form.section("Size");
    let standards: Vec<_> = StandardCar::ALL.iter().map(Some).collect();
    let standard_of = |car: &Car| {
        let same_cab = |size| car.size == size || car.size.yx() == size;
        StandardCar::ALL.iter().find(|standard| standard.load == car.load && same_cab(standard.size))
    };
    let label = |standard: Option<&StandardCar>| {
        standard.map_or("Custom".into(), |standard| {
            format!("{} kg, {} people", standard.load.0, standard.capacity)
        })
    };
    let set = |car: &mut Car, standard: Option<&'static StandardCar>| {
        standard.into_iter().for_each(|it| car.set_standard_size(it))
    };
    // Doors of its own would stay behind if the cab changed size.
    let can_resize = is_derived(form, CarPart::Cab) && is_derived(form, CarPart::Doors);
    if can_resize {
        form.choice("Standard size", &standards, label, (standard_of, set));
    }
    form.count("Capacity", Quantity::Count(1.0..=1000.0), field!(capacity));
    form.number("Rated load", Quantity::Number("kg", 25.0, 1.0..=100_000.0), field!(load.0));
    if can_resize {
        form.pair("Cab size", CAB, field!(size));
    } else {
        let units = form.units;
        form.fact("Cab size", |car| car.size.to_array().map(|side| units.length(Metres(side))).join(" × "));
    }
    if is_derived(form, CarPart::Cab) {
        form.number("Cab height", CAB, field!(cab_height.0));
    }
    if form.all(|car| car.decks.len() > 1) {
        form.number(
            "Deck adjustment",
            Quantity::Length(0.0..=5.0),
            (
                |car| car.decks.last().map_or(0.0, |deck| deck.adjustment.0),
                |car, range| car.decks.iter_mut().skip(1).for_each(|deck| deck.adjustment.0 = range),
            ),
        );
    }
    if form.all(|car| car.custom.is_empty())
        && let Some(double) = form.tick("Double deck", |car| car.decks.len() > 1)
    {
        edit_each(editor, "Change decks", ids, |building, id| {
            properties::set_double_deck(building, id, double)
        });
    }
}

/// The door sets that all the cars have.
fn doors(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    let decks = form.items.iter().map(|car| car.decks.len()).min().unwrap_or(0);
    let (is_shaped, is_standard) = (is_derived(form, CarPart::Doors), form.all(|car| car.custom.is_empty()));
    for deck in 0..decks {
        let doors = form.items.iter().map(|car| car.decks[deck].doors.len()).min().unwrap_or(0);
        for door in 0..doors {
            let number = if doors > 1 { format!(" {}", door + 1) } else { String::new() };
            form.section(&match (decks, deck) {
                (1, _) => format!("Door{number}"),
                (2, _) => format!("{} deck's door{number}", ["Lower", "Upper"][deck]),
                _ => format!("Deck {}'s door{number}", deck + 1),
            });
            form.apart((deck, door), |form| {
                form.part(
                    |car| car.decks.get(deck)?.doors.get(door),
                    move |car| car.decks.get_mut(deck)?.doors.get_mut(door),
                    |form| door_set(form, is_shaped),
                );
                if doors > 1
                    && is_standard
                    && widgets::button(form.ui, Icon::Minus, "Remove this door").clicked()
                {
                    edit_each(editor, "Remove door", ids, |building, car| {
                        properties::remove_door(building, DoorSetId { car, deck, door })
                    });
                }
            });
        }
    }
    if is_standard
        && widgets::button(form.ui, Icon::Plus, "Add a door")
            .on_hover_text("At the rear, if that side is free")
            .clicked()
    {
        edit_each(editor, "Add door", ids, properties::add_door);
    }
}

/// `is_shaped` is whether its leaves and doorways are made from these fields.
fn door_set(form: &mut Form<DoorSet>, is_shaped: bool) {
    form.floors("Serves", field!(serves));
    if is_shaped {
        form.pick("Side", Side::ALL, Side::label, field!(side));
        form.pick("Style", DoorStyle::ALL, DoorStyle::label, field!(style));
        form.number("Door width", CAB, field!(width.0));
    } else {
        let units = form.units;
        form.fact("Side", |door| door.side.label().into());
        form.fact("Door width", |door| units.length(door.width));
    }
    form.folded("Timings and more", |form| {
        form.number("Opening time", DELAY, field!(timings.open.0));
        form.number("Closing time", DELAY, field!(timings.close.0));
        form.number("Least dwell", DELAY, field!(timings.dwell.0));
        form.number("Close delay", DELAY, field!(timings.close_delay.0));
        form.number("Each person", DELAY, field!(timings.transfer.0));
        if is_shaped {
            form.number("Door height", CAB, field!(height.0));
            form.number("Off centre", POSITION, field!(offset.0));
        }
        form.flag("Worked by hand", field!(manual));
    });
}

fn home_floors(form: &mut Form<Car>) {
    let shared = form.items.iter().map(|car| car.positions()).reduce(|all, next| all.intersection(&next));
    let shared: FloorSet = shared.unwrap_or_default();
    form.optional_floor("Starts at", &shared, "Nearest the ground", field!(start));
    form.optional_floor("Parks at", &shared, "Dispatcher decides", field!(parking));
    form.optional_floor("Fire recall to", &shared, "Not set", field!(recall));
}

fn parts(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    let building = form.building;
    for &part in CarPart::ALL {
        let is_own = form.all(|car| car.custom.contains(&part));
        let action = |ui: &mut Ui| {
            if is_own {
                ui.weak("Its own");
            } else if widgets::icon_button(ui, Icon::Pencil, &format!("Make editable: {part}")).clicked() {
                let made = editor.edit("Make parts editable", |building| {
                    let each =
                        ids.iter().map(|&id| elements::make_editable(building, Object::Car(id), Some(part)));
                    each.collect::<Result<Vec<_>, _>>()
                });
                made.into_iter().for_each(|made| editor.selection.set(made.into_iter().flatten()));
            }
        };
        form.ui.horizontal(|ui| widgets::ends(ui, action, |ui| drop(ui.label(part.label()))));
    }
    let owned = building
        .elements
        .iter()
        .filter(|(_, element)| element.owner.car().is_some_and(|car| ids.contains(&car)));
    let owned: Vec<_> = owned.map(|(id, _)| Object::Element(id)).collect();
    if !owned.is_empty() && widgets::button(form.ui, Icon::MousePointer2, "Select its own parts").clicked() {
        editor.selection.set(owned.iter().copied());
    }
    let has_own = !owned.is_empty() || !form.all(|car| car.custom.is_empty());
    if has_own && widgets::button(form.ui, Icon::RotateCcw, "Use the standard parts").clicked() {
        edit_each(editor, "Use the standard parts", ids, properties::use_standard_parts);
    }
}

pub(super) fn groups(ui: &mut Ui, building: &Building, ids: &[GroupId], editor: &mut Editor) {
    inspect_groups(ui, building, ids, editor, |form, editor| {
        form.text("Name", field!(name));
        dispatcher(form);
        let cars: Vec<_> =
            ids.iter().flat_map(|&id| building.cars_of(id)).map(|(id, _)| Object::Car(id)).collect();
        link(form.ui, building, "Cars", &cars, editor);
    });
}

fn dispatcher(form: &mut Form<Group>) {
    form.pick("Dispatcher", Control::ALL, Control::label, field!(control));
}

fn inspect_groups(
    ui: &mut Ui,
    building: &Building,
    ids: &[GroupId],
    editor: &mut Editor,
    rows: impl FnOnce(&mut Form<Group>, &mut Editor),
) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Group)| {
        ids.iter().for_each(|&id| building.groups.get_mut(id).into_iter().for_each(change));
        Ok(())
    };
    inspect(
        ui,
        building,
        editor,
        ids.iter().filter_map(|&id| building.groups.get(id)).collect(),
        store,
        rows,
    );
}
