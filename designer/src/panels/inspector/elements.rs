//! The properties of each kind of element.

mod shapes;

mod panel;

use egui::Ui;
use hoistway_sim::building::behaviour::{ActionList, LockedFrom, StandardControl};
use hoistway_sim::building::{
    Building, Column, Conveyor, Curve, Direction, Element, ElementId, Face, Faces, Fixture, FloorSet,
    FreeFaces, Layer, Leaf, LeafMovement, Object, Placed, Placement, Role, Room, Shape, Slab, Use, Wall,
    tidy_point,
};
use hoistway_sim::edit::{elements, properties};
use hoistway_sim::geometry::polygon;
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::{Degrees, Metres, SquareMetres};

use super::actions::{self, Wiring};
use super::form::{ANGLE, Field, Form, POSITION, Quantity, SIZE, THICKNESS, field};
use super::subject::{inspect, link, source};
use crate::editor::Editor;

pub(super) fn show(ui: &mut Ui, building: &Building, ids: &[ElementId], editor: &mut Editor) {
    let objects: Vec<_> = ids.iter().copied().map(Object::Element).collect();
    let items: Vec<_> = ids.iter().filter_map(|&id| building.elements.get(id)).collect();
    let store = |scope| {
        let objects = &objects;
        move |building: &mut Building, change: &dyn Fn(&mut Element)| {
            elements::split(building, objects, scope);
            ids.iter().try_for_each(|&id| properties::change_element(building, id, change))
        }
    };
    // Which floors it stands on is a property of the whole element, whatever the scope.
    inspect(ui, building, editor, items.clone(), store(elements::Scope::AllFloors), |form, editor| {
        form.text("Name", field!(name));
        if editor.open_cab().is_none() {
            placement(form, editor);
        }
        if let Some(Some(owner)) = form.common(|element| element.owner.object()) {
            link(form.ui, building, "Part of", &[owner], editor);
        }
    });
    inspect(ui, building, editor, items, store(editor.scope()), |form, editor| {
        if form.all(|element| element.shape.component().is_none()) {
            form.pick("Layer", Layer::ALL, Layer::label, field!(layer));
        }
        macro_rules! rows_by_shape {
            ($($($kind:ident)|+ => $rows:path,)*) => {$(
                form.part(
                    |element| if let $(Shape::$kind(shape))|+ = &element.shape { Some(shape) } else { None },
                    |element| if let $(Shape::$kind(shape))|+ = &mut element.shape { Some(shape) } else { None },
                    $rows,
                );
            )*};
        }
        rows_by_shape! {
            Slab => slab, Wall => wall, Column => column, Stair => shapes::stair, Escalator | Walkway => conveyor,
            Room => room, Fixture => fixture, Leaf => leaf, Prop | Reference => placed, Faces => free_faces,
            Roof => shapes::roof, Railing => shapes::railing, Ramp => shapes::ramp, Component => shapes::copy,
            Furniture => shapes::furniture,
        }
        let car = form.common(|element| element.owner.car()).flatten();
        let wiring = Wiring { car, floor: editor.floor(), is_trigger: false };
        form.part(
            |element| if let Shape::Fixture(it) = &element.shape { Some(it) } else { None },
            |element| if let Shape::Fixture(it) = &mut element.shape { Some(it) } else { None },
            |form| behaviour(form, wiring),
        );
        form.part(
            |element| if let Shape::Prop(it) = &element.shape { Some(&it.key) } else { None },
            |element| if let Shape::Prop(it) = &mut element.shape { Some(&mut it.key) } else { None },
            |form| actions::key(form, "Is key"),
        );
        panel::section(form, wiring);
        panel::add_to_style(form, ids, editor);
        source(form, |element| element.source);
    });
    let mut components = ids.iter().map(|&id| Some(building.elements.get(id)?.shape.component()?.component));
    if let Some(first) =
        components.next().flatten().filter(|&first| components.all(|other| other == Some(first)))
    {
        shapes::component(ui, building, first, editor);
    }
}

fn placement(form: &mut Form<Element>, editor: &Editor) {
    if !form.all(|element| element.on != Placement::Fixed) {
        return;
    }
    form.floors(
        "On floors",
        (|element| element.on.floors(), |element, floors| stand(element, floors, is_span(element))),
    );
    if form.all(|element| matches!(element.shape, Shape::Wall(_) | Shape::Column(_))) {
        form.flag("In one piece", (is_span, |element, span| stand(element, element.on.floors(), span)));
    }
    let repeats = |element: &Element| matches!(&element.on, Placement::Floors(floors) if floors.len() > 1);
    if !form.all(|element| !repeats(element)) {
        let text = match editor.scope().floors() {
            Some(floors) => format!(
                "Floor{} {} only",
                if floors.len() > 1 { "s" } else { "" },
                form.building.floors.labels(&floors)
            ),
            None => "All of those floors".into(),
        };
        form.fact("Edits change", |_| text.clone());
    }
}

fn is_span(element: &Element) -> bool {
    matches!(element.on, Placement::Span(..))
}

fn stand(element: &mut Element, floors: FloorSet, span: bool) {
    element.on = match floors.first().zip(floors.last()) {
        Some((bottom, top)) if span => Placement::Span(bottom, top),
        _ => Placement::Floors(floors),
    };
}

/// Rows for the overall finish and for each of the given faces.
fn finishes<T: 'static>(form: &mut Form<T>, (get, set): Field<T, Faces>, faces: &[(&str, Face)]) {
    form.section("Finishes");
    let has_base = form.all(|item| get(item).0.contains_key(&Face::All));
    for &(caption, face) in [("All over", Face::All)].iter().chain(faces) {
        let otherwise = if face != Face::All && has_base { "As all over" } else { "Not drawn" };
        form.optional_finish(
            caption,
            Some(otherwise),
            |item| get(item).0.get(&face).copied(),
            move |item, finish| {
                let mut faces = get(item);
                faces.0.remove(&face);
                faces.0.extend(finish.map(|finish| (face, finish)));
                set(item, faces);
            },
        );
    }
}

/// Rows for the size and position of an outline's bounding box. Editing them stretches or moves the outline.
fn outline(form: &mut Form<Vec<DVec2>>) {
    fn bounds(outline: &[DVec2]) -> (DVec2, DVec2) {
        polygon::bounds(outline.iter().copied()).map(|(low, high)| (low, high - low)).unwrap_or_default()
    }
    fn fit(outline: &mut [DVec2], corner: DVec2, size: DVec2) {
        let (low, old) = bounds(outline);
        let stretch = DVec2::select(old.cmpgt(DVec2::ZERO), size / old, DVec2::ONE);
        outline.iter_mut().for_each(|point| *point = tidy_point(corner + (*point - low) * stretch));
    }
    form.pair(
        "Size",
        SIZE,
        (
            |outline| bounds(outline).1,
            |outline, size| {
                let corner = bounds(outline).0;
                fit(outline, corner, size);
            },
        ),
    );
    form.pair(
        "Corner",
        POSITION,
        (
            |outline| bounds(outline).0,
            |outline, corner| {
                let size = bounds(outline).1;
                fit(outline, corner, size);
            },
        ),
    );
}

/// Rows for the length, angle and ends of a shape that has a `start` and an `end`.
macro_rules! line {
    ($form:ident) => {
        $form.number(
            "Length",
            SIZE,
            (
                |it| it.start.distance(it.end),
                |it, length| {
                    it.end = tidy_point(it.start + (it.end - it.start).normalize_or(DVec2::X) * length);
                },
            ),
        );
        $form.number(
            "Angle",
            ANGLE,
            (
                |it| Degrees::of(it.end - it.start).0,
                |it, angle| {
                    it.end = tidy_point(it.start + Degrees(angle).direction() * it.start.distance(it.end));
                },
            ),
        );
        $form.pair("Start", POSITION, field!(start));
        $form.pair("End", POSITION, field!(end));
    };
}
use line;

fn area<T: 'static>(form: &mut Form<T>, boundary: fn(&T) -> Vec<DVec2>) {
    let units = form.units;
    form.fact("Area", |item| units.area(SquareMetres(polygon::area(&boundary(item)))));
}

fn slab(form: &mut Form<Slab>) {
    form.section("Shape");
    form.part(|slab| Some(&slab.outline), |slab| Some(&mut slab.outline), outline);
    area(form, |slab| slab.curves.flatten(&slab.outline));
    form.number("Thickness", THICKNESS, field!(thickness.0));
    form.level("Top", field!(top));
    if !form.all(|slab| slab.holes.is_empty()) {
        form.fact("Holes", |slab| slab.holes.len().to_string());
        if crate::widgets::button(form.ui, crate::widgets::Icon::Square, "Fill its holes").clicked() {
            form.change("holes", |slab| slab.set_contours(slab.contours()[..1].to_vec()));
        }
    }
    finishes(form, field!(faces), &[("Upper face", Face::Top), ("Underside", Face::Bottom)]);
}

fn wall(form: &mut Form<Wall>) {
    form.section("Shape");
    form.number("Thickness", THICKNESS, field!(thickness.0));
    line!(form);
    form.number(
        "Curve",
        Quantity::Number("°", 15.0, -Curve::MOST_TURN.0..=Curve::MOST_TURN.0),
        field!(curve.0),
    );
    if form.all(|wall| wall.centre_line().radius().is_some()) {
        let units = form.units;
        form.fact("Radius", |wall| units.length(wall.centre_line().radius().unwrap_or_default()));
        form.fact("Along the curve", |wall| units.length(wall.length()));
    }
    form.level("Top", field!(top));
    form.level("Bottom", field!(bottom));
    form.flag("Mitred ends", field!(joins));
    form.flag(
        "Mullions",
        (
            |wall| wall.mullions.is_some(),
            |wall, on| (wall.mullions, wall.facade) = (on.then_some(Metres(1.5)), None),
        ),
    );
    if form.all(|wall| wall.mullions.is_some()) {
        form.number(
            "Mullion spacing",
            Quantity::Length(0.2..=100.0),
            (
                |wall| wall.mullions.unwrap_or_default().0,
                |wall, spacing| wall.mullions = Some(Metres(spacing)),
            ),
        );
    }
    if form.all(|wall| wall.mullions.is_some()) {
        shapes::facade(form);
    }
    finishes(form, field!(faces), &[("Left side", Face::Left), ("Right side", Face::Right)]);
}

fn column(form: &mut Form<Column>) {
    form.section("Shape");
    form.part(|column| Some(&column.outline), |column| Some(&mut column.outline), outline);
    area(form, |column| column.curves.flatten(&column.outline));
    form.level("Top", field!(top));
    form.level("Bottom", field!(bottom));
    finishes(form, field!(faces), &[]);
}

fn conveyor(form: &mut Form<Conveyor>) {
    form.section("Motion");
    form.number(
        "Speed",
        Quantity::Number("m/s", 0.05, 0.0..=10.0),
        (|it| it.speed.0.abs(), |it, speed| it.speed.0 = speed.copysign(it.speed.0)),
    );
    form.flag(
        "Reversed",
        (|it| it.speed.0 < 0.0, |it, back| it.speed.0 = it.speed.0.abs() * if back { -1.0 } else { 1.0 }),
    );
    form.section("Shape");
    form.number("Width", SIZE, field!(width.0));
    line!(form);
    form.level("Top", field!(top));
    form.level("Bottom", field!(bottom));
    finishes(
        form,
        field!(faces),
        &[("Treads", Face::Top), ("Left side", Face::Left), ("Right side", Face::Right)],
    );
}

fn room(form: &mut Form<Room>) {
    form.pick("Use", Use::ALL, Use::label, field!(usage));
    super::population::room(form);
    form.section("Shape");
    form.part(|room| Some(&room.outline), |room| Some(&mut room.outline), outline);
    area(form, |room| room.curves.flatten(&room.outline));
}

fn fixture(form: &mut Form<Fixture>) {
    form.section("Function");
    role(form);
    form.section("Shape");
    form.pair("Size", SIZE, field!(size));
    form.pair("Position", POSITION, field!(at));
    form.number("Facing", ANGLE, field!(facing.0));
    form.level("Middle", field!(level));
    form.section("Finishes");
    for (index, caption) in ["At rest", "Lit"].into_iter().enumerate() {
        form.optional_finish(
            caption,
            Some("Standard"),
            |it| it.looks.get(index).copied(),
            move |it, finish| match finish {
                Some(finish) if index < it.looks.len() => it.looks[index] = finish,
                Some(finish) => it.looks.resize(index + 1, finish),
                None => it.looks.truncate(index),
            },
        );
    }
}

fn role(form: &mut Form<Fixture>) {
    let roles = [
        Role::Call(Direction::Up),
        Role::Call(Direction::Down),
        Role::Floor(form.building.floors.lowest()),
        Role::OpenDoors,
        Role::CloseDoors,
        Role::Alarm,
        Role::Keypad,
        Role::Lantern(Direction::Up),
        Role::Lantern(Direction::Down),
        Role::Indicator,
        Role::Assignment,
        Role::FloorSign,
        Role::Sign("Sign".into()),
        Role::Panel,
        Role::Control(vec![ActionList::default()]),
    ];
    let roles: Vec<_> =
        roles.into_iter().chain(StandardControl::ALL.iter().map(|control| control.role())).collect();
    let names: Vec<_> = roles.iter().map(role_name).collect();
    let set = move |fixture: &mut Fixture, name| {
        if let Some(role) =
            roles.iter().find(|role| role_name(role) == name && role_name(&fixture.role) != name)
        {
            fixture.role = role.clone();
        }
    };
    form.choice("Works as", &names, |name| name, (|fixture: &Fixture| role_name(&fixture.role), set));
    form.part(
        |it| if let Role::Floor(floor) = &it.role { Some(floor) } else { None },
        |it| if let Role::Floor(floor) = &mut it.role { Some(floor) } else { None },
        |form| form.floor("Asks for", (|floor| *floor, |floor, new| *floor = new)),
    );
    form.part(
        |it| if let Role::Sign(words) = &it.role { Some(words) } else { None },
        |it| if let Role::Sign(words) = &mut it.role { Some(words) } else { None },
        |form| form.text("Words", (String::clone, |words, new| *words = new)),
    );
    if form.all(|it| matches!(it.role, Role::Lantern(_))) {
        form.flag("Lit while moving", field!(shows_travel));
    }
}

/// A button's lock, and what a control does.
fn behaviour(form: &mut Form<Fixture>, wiring: Wiring) {
    if form.all(|it| it.role.is_pressed()) {
        form.part(
            |it| Some(&it.lock),
            |it| Some(&mut it.lock),
            |form| actions::lock(form, &[LockedFrom::Neither, LockedFrom::Both]),
        );
    }
    form.part(
        |it| if let Role::Control(positions) = &it.role { Some(positions) } else { None },
        |it| if let Role::Control(positions) = &mut it.role { Some(positions) } else { None },
        |form| actions::positions(form, wiring),
    );
}

fn role_name(role: &Role) -> &'static str {
    match role {
        Role::Panel => "Back plate",
        Role::Call(Direction::Up) => "Up call button",
        Role::Call(Direction::Down) => "Down call button",
        Role::Floor(_) => "Floor button",
        Role::OpenDoors => "Open doors button",
        Role::CloseDoors => "Close doors button",
        Role::Alarm => "Alarm button",
        Role::Keypad => "Destination keypad",
        Role::Lantern(Direction::Up) => "Up lantern",
        Role::Lantern(Direction::Down) => "Down lantern",
        Role::Indicator => "Floor indicator",
        Role::Assignment => "Car assignment display",
        Role::FloorSign => "Floor sign",
        Role::Sign(_) => "Sign",
        _ => StandardControl::of(role).map_or("Switch", StandardControl::label),
    }
}

fn leaf(form: &mut Form<Leaf>) {
    form.pick("Movement", LeafMovement::ALL, LeafMovement::label, field!(movement));
    form.pair(
        "Slides by",
        POSITION,
        (|leaf| leaf.travel.truncate(), |leaf, by| leaf.travel = by.extend(leaf.travel.z)),
    );
    if form.all(|leaf| leaf.movement == LeafMovement::Slides) {
        form.number("Rises by", POSITION, field!(travel.z));
    }
    form.part(|leaf| Some(&leaf.panel), |leaf| Some(&mut leaf.panel), wall);
}

fn placed(form: &mut Form<Placed>) {
    form.fact("File", |placed| placed.file.file_name().to_owned());
    form.section("Placing");
    form.pair("Position", POSITION, field!(at));
    form.level("Base", field!(level));
    form.number("Rotation", ANGLE, field!(rotation.0));
    form.number("Tilt about X", ANGLE, field!(tilt.x));
    form.number("Tilt about Y", ANGLE, field!(tilt.y));
    form.number("Scale", Quantity::Number("", 0.1, 0.0001..=10_000.0), field!(scale));
}

fn free_faces(form: &mut Form<FreeFaces>) {
    form.fact("Faces", |free| free.faces.len().to_string());
    form.level("Base", field!(level));
    form.optional_finish(
        "Finish",
        None,
        |free| free.faces.first().map(|face| face.finish),
        |free, finish| {
            free.faces.iter_mut().for_each(|face| face.finish = finish.unwrap_or(face.finish));
        },
    );
}
