//! The properties of roofs, railings, stairs, ramps, furniture and copies of components.

use egui::Ui;
use hoistway_sim::building::{
    Balustrade, Building, Component, ComponentId, FacadeStyle, Face, Furniture, FurnitureKind, Object,
    PlacedComponent, Railing, RailingStyle, Ramp, Roof, RoofForm, Stair, StairForm, Wall, tidy_point,
};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::Degrees;

use super::{finishes, line, slab};
use crate::editor::{CommandId, Editor};
use crate::panels::inspector::form::{ANGLE, Field, Form, POSITION, Quantity, SIZE, field};
use crate::panels::inspector::subject::{inspect, link};

pub(super) fn roof(form: &mut Form<Roof>) {
    form.section("Roof");
    form.pick("Form", RoofForm::ALL, RoofForm::label, field!(form));
    if form.all(|roof| roof.form == RoofForm::Flat) {
        form.number("Parapet", Quantity::Length(0.0..=10.0), field!(parapet.0));
    } else if form.all(|roof| roof.form != RoofForm::Flat) {
        form.number("Pitch", Quantity::Number("°", 5.0, 0.0..=Roof::STEEPEST.0), field!(pitch.0));
        form.number("Overhang", Quantity::Length(0.0..=5.0), field!(overhang.0));
    }
    let has_gables = form.all(|roof| matches!(roof.form, RoofForm::Shed | RoofForm::Gable));
    if has_gables {
        form.number("Falls towards", ANGLE, field!(falls_towards.0));
    }
    if has_gables || form.all(|roof| roof.form == RoofForm::Flat && roof.parapet.0 > 0.0) {
        form.finish(if has_gables { "Gables" } else { "Parapet finish" }, field!(wall_finish));
    }
    form.part(|roof| Some(&roof.slab), |roof| Some(&mut roof.slab), slab);
}

pub(super) fn facade(form: &mut Form<Wall>) {
    form.section("Facade");
    let style_of = |wall: &Wall| {
        let is_it = |style: &FacadeStyle| {
            let mut styled = wall.clone();
            style.apply(&mut styled);
            styled.facade == wall.facade
        };
        FacadeStyle::ALL.iter().copied().find(is_it)
    };
    let styles: Vec<_> = FacadeStyle::ALL.iter().copied().map(Some).collect();
    let restyle =
        |wall: &mut Wall, style: Option<FacadeStyle>| style.into_iter().for_each(|it| it.apply(wall));
    form.choice(
        "Facade style",
        &styles,
        |style| style.map_or("Your own", FacadeStyle::label),
        (style_of, restyle),
    );
    form.part(
        |wall| wall.facade.as_deref(),
        |wall| wall.facade.as_deref_mut(),
        |form| {
            let length = || Quantity::Length(0.0..=10.0);
            form.number("Spandrel", length(), field!(spandrel.0));
            form.number("Pier width", length(), field!(pier.0));
            if form.all(|facade| facade.pier.0 > 0.0) {
                form.number("Pier depth", length(), field!(pier_depth.0));
            }
            form.number("Balcony", length(), field!(balcony.0));
            form.finish("Cladding", field!(finish));
            form.flag("Outside on left", field!(on_left));
        },
    );
}

pub(super) fn railing(form: &mut Form<Railing>) {
    form.section("Railing");
    form.part(|it| Some(&it.balustrade), |it| Some(&mut it.balustrade), balustrade);
    form.level("Base", field!(level));
    let units = form.units;
    form.fact("Length", |railing| units.length(railing.contour().sides().map(|side| side.length()).sum()));
}

fn balustrade(form: &mut Form<Balustrade>) {
    let restyle = |it: &mut Balustrade, style| {
        // A finish that the user chose is kept.
        it.finish = if it.finish == Balustrade::of(it.style).finish {
            Balustrade::of(style).finish
        } else {
            it.finish
        };
        it.style = style;
    };
    form.pick("Style", RailingStyle::ALL, RailingStyle::label, (|it| it.style, restyle));
    form.number("Railing height", Quantity::Length(0.3..=5.0), field!(height.0));
    form.finish("Railing finish", field!(finish));
}

const HAS_RAILING: Field<Option<Balustrade>, bool> =
    (Option::is_some, |railing, on| *railing = on.then(|| railing.unwrap_or_default()));

fn optional_railing(form: &mut Form<Option<Balustrade>>) {
    form.section("Railing");
    form.flag("Has a railing", HAS_RAILING);
    form.part(Option::as_ref, Option::as_mut, balustrade);
}

pub(super) fn stair(form: &mut Form<Stair>) {
    form.section("Shape");
    form.pick("Form", StairForm::ALL, StairForm::label, field!(form));
    if form.all(|stair| stair.form != StairForm::Straight) {
        form.flag("Turns right", field!(mirrored));
    }
    if form.all(|stair| stair.form != StairForm::Spiral) {
        form.number("Width", SIZE, field!(width.0));
    }
    if form.all(|stair| matches!(stair.form, StairForm::LShaped | StairForm::UShaped)) {
        form.number("Flight width", SIZE, field!(flight_width.0));
    }
    line!(form);
    form.level("Top", field!(top));
    form.level("Bottom", field!(bottom));
    form.flag(
        "Fit the risers",
        (|stair| stair.risers.is_none(), |stair, fit| stair.risers = (!fit).then_some(20)),
    );
    if form.all(|stair| stair.risers.is_some()) {
        form.count(
            "Risers",
            Quantity::Count(1.0..=1000.0),
            (
                |stair| stair.risers.unwrap_or_default().into(),
                |stair, risers| stair.risers = Some(risers as u16),
            ),
        );
    }
    form.part(|it| Some(&it.railing), |it| Some(&mut it.railing), optional_railing);
    finishes(form, field!(faces), &[("Treads", Face::Top), ("Riser faces", Face::Reveal)]);
}

pub(super) fn ramp(form: &mut Form<Ramp>) {
    form.section("Shape");
    form.number("Width", SIZE, field!(width.0));
    line!(form);
    form.level("Top", field!(top));
    form.level("Bottom", field!(bottom));
    form.part(|it| Some(&it.railing), |it| Some(&mut it.railing), optional_railing);
    finishes(form, field!(faces), &[("Upper face", Face::Top)]);
}

pub(super) fn furniture(form: &mut Form<Furniture>) {
    // All of them would be too long a list, and a bed is swapped for another bed.
    if let Some(family) = form.common(|piece| piece.kind.family()) {
        let kinds: Vec<_> =
            FurnitureKind::ALL.iter().copied().filter(|kind| kind.family() == family).collect();
        form.pick("Piece", &kinds, FurnitureKind::label, (|piece| piece.kind, Furniture::set_kind));
    }
    form.finish(
        "Finish",
        (Furniture::finish, |piece, finish| {
            piece.finish = Some(finish).filter(|&finish| finish != piece.kind.finish().into());
        }),
    );
    form.section("Shape");
    let side = || Quantity::Length(Furniture::SIDES);
    form.number("Width", side(), (|it| it.size().x, |it, width| it.set_size(it.size().with_x(width))));
    form.number("Depth", side(), (|it| it.size().y, |it, depth| it.set_size(it.size().with_y(depth))));
    form.number("Height", side(), (|it| it.size().z, |it, height| it.set_size(it.size().with_z(height))));
    form.section("Placing");
    form.pair("Position", POSITION, field!(at));
    form.level("Base", (Furniture::level, |piece, level| piece.level = Some(level)));
    form.number("Rotation", ANGLE, field!(rotation.0));
    form.flag("Mirrored", field!(mirrored));
}

pub(super) fn copy(form: &mut Form<PlacedComponent>) {
    form.section("Placing");
    form.pair("Position", POSITION, field!(at));
    form.number("Rotation", ANGLE, field!(rotation.0));
    form.flag("Mirrored", field!(mirrored));
}

/// What all the copies of a component share.
pub(super) fn component(ui: &mut Ui, building: &Building, id: ComponentId, editor: &mut Editor) {
    let store = |building: &mut Building, change: &dyn Fn(&mut Component)| {
        building.components.get_mut(id).into_iter().for_each(change);
        Ok(())
    };
    inspect(
        ui,
        building,
        editor,
        building.components.get(id).into_iter().collect(),
        store,
        |form, editor| {
            form.section("Component");
            form.text("Called", field!(name));
            form.fact("Parts", |component| component.parts.len().to_string());
            let copies: Vec<_> = building.copies_of(id).map(|(id, _)| Object::Element(id)).collect();
            link(form.ui, building, "Copies", &copies, editor);
            form.ui.horizontal_wrapped(|ui| {
                for command in [CommandId::EditComponent, CommandId::PlaceComponent, CommandId::MakeUnique] {
                    editor.commands.button(ui, command);
                }
            });
        },
    );
}
