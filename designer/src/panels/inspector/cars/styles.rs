//! The rows for a car's cab style, and for the look of fixtures.

use hoistway_sim::building::{
    Building, ButtonShape, CabLighting, CabStyle, CabStyleId, Car, CarId, CarPart, Colour, DisplayKind,
    DoorStyle, FixtureDesign, Handrail, Object, Owner, StandardStyle,
};
use hoistway_sim::edit::elements;
use hoistway_sim::edit::properties::styles;
use hoistway_sim::units::Metres;

use crate::editor::Editor;
use crate::measure::counted;
use crate::panels::inspector::form::{Field, Form, Quantity, field};
use crate::panels::inspector::subject::inspect;
use crate::widgets::{self, Icon};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// A cab that is made of the car's own elements.
    OwnCab,
    Bare,
    Stored(CabStyleId),
    Standard(StandardStyle),
    /// An index into the user's library.
    Library(usize),
}

pub(super) fn rows(form: &mut Form<Car>, ids: &[CarId], editor: &mut Editor) {
    let building = form.building;
    form.section("Cab style");
    let has_own_cab = |car: &Car| car.custom.contains(&CarPart::Cab);
    let current = form.common(|car| {
        if has_own_cab(car) { Choice::OwnCab } else { car.style.map_or(Choice::Bare, Choice::Stored) }
    });
    let is_stored =
        |standard: &StandardStyle| building.cab_styles.values().any(|style| style.name == standard.label());
    let options = building.cab_styles.ids().map(Choice::Stored);
    let options =
        options.chain(StandardStyle::ALL.iter().copied().filter(|it| !is_stored(it)).map(Choice::Standard));
    let library = editor.style_library.styles(&mut editor.log).to_vec();
    let names: Vec<_> = library.iter().map(|(name, _)| format!("{name} (library)")).collect();
    let options = options
        .chain((0..library.len()).map(Choice::Library))
        .chain(form.all(|car| !has_own_cab(car)).then_some(Choice::Bare));
    let label = |choice| match choice {
        Choice::OwnCab => "Its own cab",
        Choice::Bare => "None",
        Choice::Stored(id) => building.cab_styles.get(id).map_or("", |style| &style.name),
        Choice::Standard(standard) => standard.label(),
        Choice::Library(index) => &names[index],
    };
    let chosen =
        widgets::row(form.ui, "Style", |ui| widgets::choose(ui, "Cab style", current, options, label));
    if !form.all(|car| !has_own_cab(car)) {
        form.ui.weak("A style replaces its own cab and panel.");
    }
    if let Some(choice) = chosen {
        editor.edit("Change cab style", |building| {
            let style = match choice {
                Choice::OwnCab | Choice::Bare => None,
                Choice::Stored(id) => Some(id),
                Choice::Standard(standard) => Some(styles::standard_style(building, standard)),
                Choice::Library(index) => Some(elements::paste_cab_style(building, &library[index].1)?),
            };
            styles::set_style(building, ids, style)
        });
    }
    if let (&[id], Some(car)) = (ids, form.items.first()) {
        if has_own_cab(car) && widgets::button(form.ui, Icon::Copy, "Make a style from its cab").clicked() {
            make_style(id, editor);
        }
        for (deck, _) in car.decks.iter().enumerate() {
            let of_deck = if car.decks.len() > 1 { format!(" {}", deck + 1) } else { String::new() };
            form.ui.horizontal_wrapped(|ui| {
                for (part, owner) in [("cab", Owner::Car(id, deck)), ("entrance", Owner::Landing(id, deck))] {
                    if widgets::button(ui, Icon::Pencil, &format!("Edit {part}{of_deck}")).clicked() {
                        editor.edit_cab(owner);
                    }
                }
            });
        }
    }
    let Some(Choice::Stored(id)) = current else { return };
    let groups: Vec<_> = form.items.iter().filter_map(|car| car.group).collect();
    let others = building
        .cars
        .iter()
        .filter(|(_, car)| car.style != Some(id) && car.group.is_some_and(|it| groups.contains(&it)));
    let others: Vec<_> = others.map(|(other, _)| other).collect();
    if !others.is_empty()
        && widgets::button(form.ui, Icon::Paintbrush, "Use it for the whole group").clicked()
    {
        editor.edit("Change cab style", |building| styles::set_style(building, &others, Some(id)));
    }
    form.folded("Edit the style", |form| stored(form, id, ids, editor));
}

fn make_style(car: CarId, editor: &mut Editor) {
    let made = editor.edit("Make a cab style", |building| styles::style_from_cab(building, car));
    if let Some(name) = made.and_then(|id| Some(editor.committed().cab_styles.get(id)?.name.clone())) {
        editor.log.note(format!(
            "“{name}” is now in each car's list of styles. It has the cab's finishes, skirting and handrail, \
             but not its other shapes or its buttons' pictures"
        ));
    }
}

fn stored(form: &mut Form<Car>, id: CabStyleId, cars: &[CarId], editor: &mut Editor) {
    let building = form.building;
    let Some(style) = building.cab_styles.get(id) else { return };
    let users = building.cars.values().filter(|car| car.style == Some(id)).count();
    form.fact("Changes", |_| counted(users, "car"));
    if users > cars.len() && widgets::button(form.ui, Icon::Copy, "Edit a copy for these only").clicked() {
        editor.edit("Copy cab style", |building| styles::copy_style(building, cars));
    }
    if editor.style_library.exists() && widgets::button(form.ui, Icon::Save, "Add to your library").clicked()
    {
        match editor.style_library.add(building, id) {
            Ok(path) => editor.log.note(format!("Added to your library as {}", path.display())),
            Err(why) => editor.log.error(why),
        }
    }
    let store =
        |building: &mut Building, change: &dyn Fn(&mut CabStyle)| styles::change_style(building, id, change);
    inspect(form.ui, building, editor, vec![style], store, |form, _| fit_out(form));
    for (index, part) in style.parts.iter().enumerate() {
        let take = |ui: &mut egui::Ui| {
            if widgets::icon_button(ui, Icon::Pencil, &format!("Take out of the style: {}", part.name))
                .clicked()
                && let Some(made) =
                    editor.edit("Take out of the style", |it| styles::take_from_style(it, cars[0], index))
            {
                editor.selection.set([Object::Element(made)]);
            }
        };
        form.ui.horizontal(|ui| widgets::ends(ui, take, |ui| drop(ui.label(&part.name))));
    }
}

fn fit_out(form: &mut Form<CabStyle>) {
    form.text("Style name", field!(name));
    form.finish("Walls", field!(finishes.walls));
    form.optional_finish("Lower walls", Some("As the walls"), |it| it.dado, |it, finish| it.dado = finish);
    form.finish("Floor", field!(finishes.floor));
    form.optional_finish(
        "Floor border",
        Some("None"),
        |it| it.floor_border,
        |it, finish| it.floor_border = finish,
    );
    form.finish("Ceiling", field!(finishes.ceiling));
    form.finish("Doors", field!(finishes.doors));
    let doors: Vec<_> = [None].into_iter().chain(DoorStyle::ALL.iter().copied().map(Some)).collect();
    form.pick("Kind of door", &doors, |door| door.map_or("Each car's own", DoorStyle::label), field!(door));
    form.finish("Shell", field!(finishes.outside));
    form.finish("Trim", field!(trim));
    form.flag(
        "Wall panels",
        (|it| it.panel_width.is_some(), |it, on| it.panel_width = on.then_some(Metres(0.5))),
    );
    if form.all(|it| it.panel_width.is_some()) {
        let width: Field<CabStyle, f64> =
            (|it| it.panel_width.unwrap_or_default().0, |it, width| it.panel_width = Some(Metres(width)));
        form.number("Panel width", Quantity::Length(0.15..=5.0), width);
        form.number("Joint width", Quantity::Length(0.003..=0.15), field!(joint_width.0));
    }
    form.number("Skirting", Quantity::Length(0.0..=0.6), field!(skirting.0));
    form.pick("Handrail", Handrail::ALL, Handrail::label, field!(handrail));
    form.flag("Mirror", field!(mirror));
    form.pick("Lighting", CabLighting::ALL, CabLighting::label, field!(lighting));
    form.flag("Travel arrows", field!(travel_arrows));
    form.part(|it| Some(&it.fixtures), |it| Some(&mut it.fixtures), design);
}

pub(in crate::panels::inspector) fn design(form: &mut Form<FixtureDesign>) {
    form.pick("Button shape", ButtonShape::ALL, ButtonShape::label, field!(shape));
    form.pick("Indicator", DisplayKind::ALL, DisplayKind::label, field!(display));
    colour(form, "Plate colour", field!(plate));
    colour(form, "Button colour", field!(cap));
    colour(form, "Light colour", field!(light));
}

/// Dragging in the picker makes one undo step.
fn colour(form: &mut Form<FixtureDesign>, caption: &str, (get, set): Field<FixtureDesign, Colour>) {
    let mut channels: [u8; 3] = form.common(get).unwrap_or((128, 128, 128)).into();
    let picker = widgets::row(form.ui, caption, |ui| ui.color_edit_button_srgb(&mut channels));
    if widgets::named(picker, caption).changed() {
        form.change(caption, move |design| set(design, channels.into()));
        form.changes.last_mut().into_iter().for_each(|change| change.is_nudge = true);
    }
}
