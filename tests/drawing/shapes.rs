//! Arcs, roofs, railings, ramps, stairs, massing and components, through the window.

use egui::{Key, Modifiers};
use hoistway_formats::native;
use hoistway_sim::building::{Building, FloorNumber, RoofForm, Shape, StairForm, Use};
use hoistway_sim::edit::elements::areas;
use hoistway_sim::geometry::OutlineKind;
use hoistway_sim::units::Degrees;

use super::{problems, site, walls};
use crate::driver::Driver;

fn count(building: &Building, label: &str) -> usize {
    building.all_elements().filter(|(_, element)| element.shape.label() == label).count()
}

/// A component of a room 4 by 6 m with walls, a door and a column, selected.
fn guest_room(driver: &mut Driver, (x, y): (f64, f64)) {
    driver.draw_one(Key::M, (x, y), (x + 4.0, y + 6.0));
    driver.key(Key::E);
    driver.click("Wall");
    driver.tap((x + 2.0, y + 3.0));
    driver.key(Key::D);
    driver.tap((x + 1.0, y));
    driver.key(Key::O);
    driver.tap((x + 3.0, y + 4.0));
    driver.key(Key::V);
    driver.draw((x - 0.8, y - 1.5), (x + 4.8, y + 6.8));
    driver.shortcut(Modifiers::COMMAND, Key::G);
}

#[test]
fn a_facade_is_bent_with_its_slab_and_roof_and_takes_a_door() {
    let mut driver = site(3);
    driver.draw_one(Key::S, (-10.0, -4.0), (10.0, 6.0));
    driver.key(Key::E);
    driver.tap((0.0, 0.0));
    driver.draw_one(Key::K, (0.0, -4.0), (0.0, -8.0));
    driver.key(Key::D);
    driver.tap((0.0, -8.0));

    let building = driver.building();
    let front = walls(building)[0];
    assert!(front.point_at(front.openings[0].at).distance((0.0, -8.0).into()) < 0.26);
    let bent = |shape: &Shape| shape.slab().is_some_and(|slab| slab.curves.get(0) == front.curve);
    assert_eq!(building.elements.values().filter(|element| bent(&element.shape)).count(), 2);
    assert_eq!(driver.steps(), ["Add slab", "Add glazing", "Curve wall", "Add door"]);

    driver.draw_one(Key::K, (5.0, -7.1), (5.0, -3.1));
    assert_eq!(walls(driver.building())[0].curve, Degrees::ZERO);
}

#[test]
fn a_round_floor_gets_a_railed_hole_round_walls_and_a_pitched_roof() {
    let mut driver = site(2);
    driver.key(Key::S);
    driver.click("Circle");
    driver.draw((0.0, 0.0), (10.0, 0.0));
    driver.click("Hole");
    driver.draw((0.0, 0.0), (3.0, 0.0));
    assert!((areas(driver.building(), FloorNumber(1)).net.0 - 91.0 * std::f64::consts::PI).abs() < 0.5);
    driver.key(Key::Slash);
    driver.tap((1.0, 0.0));
    driver.key(Key::E);
    driver.click("Roof to draw");
    driver.click("Hip");
    driver.tap((6.0, 0.0));

    let building = driver.building();
    assert_eq!((count(building, "Railing"), walls(building).len()), (1, 4));
    assert!(
        building
            .elements
            .values()
            .any(|it| matches!(&it.shape, Shape::Roof(roof) if roof.form == RoofForm::Hip))
    );
}

#[test]
fn stairs_of_each_form_a_ramp_and_a_path_of_railing_are_drawn() {
    let mut driver = site(2);
    driver.draw_one(Key::S, (-20.0, -12.0), (20.0, 10.0));
    driver.key(Key::T);
    for (form, x) in [(StairForm::LShaped, -15.0), (StairForm::UShaped, -5.0), (StairForm::Spiral, 5.0)] {
        driver.click(form.label());
        driver.key(Key::R);
        driver.draw((x, -5.0), (x, -3.0));
        assert!(
            matches!(&driver.selected_element().shape, Shape::Stair(stair) if stair.form == form && stair.mirrored == (x != -5.0))
        );
    }
    driver.click("Ramp");
    driver.draw((10.0, -10.0), (12.0, -10.0));
    assert_eq!(driver.selected_box(), ((10.0, -10.6), (16.0, -9.4)));

    driver.key(Key::Slash);
    driver.click("Along a path");
    [(10.0, 2.0), (15.0, 2.0), (15.0, 6.0), (10.0, 2.0)].into_iter().for_each(|corner| driver.tap(corner));
    assert!(
        matches!(&driver.selected_element().shape, Shape::Railing(it) if it.closed && it.path.len() == 3)
    );
    assert_eq!(problems(driver.building()), "");
}

#[test]
fn a_component_is_edited_in_one_place_as_one_line_of_the_file() {
    let mut driver = site(3);
    driver.draw_one(Key::S, (-18.0, -10.0), (18.0, 9.0));
    guest_room(&mut driver, (-12.0, 0.0));
    (0..2).for_each(|_| driver.shortcut(Modifiers::COMMAND, Key::D));
    driver.key(Key::X);
    assert_eq!((driver.building().elements.len(), count(driver.building(), "Wall")), (4, 10));
    let before = native::to_string(driver.editor().stored()).unwrap();

    driver.click("Edit component");
    assert!(driver.shows("Editing Component, in 9 places"));
    driver.draw((-3.0, 4.0), (-3.0, 2.0));
    let after = native::to_string(driver.editor().stored()).unwrap();
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);

    driver.key(Key::O);
    driver.tap((-1.0, 5.0));
    assert_eq!(count(driver.building(), "Column"), 6);
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!(count(driver.building(), "Column"), 3);
    driver.click("Done");
    assert!(driver.editor().open_component().is_none() && driver.building().elements.len() == 4);

    driver.click("Make unique");
    driver.click("Place another");
    driver.tap((8.0, -5.0));
    assert_eq!((driver.building().components.len(), driver.building().elements.len()), (2, 5));
}

#[test]
fn floors_are_twisted_from_a_dialog_in_one_step() {
    let mut driver = site(5);
    driver.draw_one(Key::S, (-8.0, -8.0), (8.0, 8.0));
    driver.key(Key::E);
    driver.tap((0.0, 0.0));
    driver.key(Key::PageUp);
    driver.command("Set back, taper or twist floors…");
    driver.fill("Twist a floor", "5");
    driver.click("Reshape");
    let angles = walls(driver.building()).into_iter().map(|wall| Degrees::of(wall.direction()).0.round());
    assert_eq!(
        angles.filter(|angle| (0.0..45.0).contains(angle)).collect::<Vec<_>>(),
        [0.0, 5.0, 10.0, 15.0, 20.0]
    );
    assert_eq!(driver.steps().last(), Some(&"Reshape floors"));
}

#[test]
fn an_edit_to_a_range_of_floors_leaves_the_rest_and_keeps_its_corners_joined() {
    let mut driver = site(6);
    driver.draw_one(Key::S, (-8.0, -8.0), (8.0, 8.0));
    driver.key(Key::E);
    driver.tap((0.0, 0.0));
    driver.key(Key::V);
    driver.click("Range");
    driver.fill("Floors to edit", "2 to 4");
    driver.draw((3.0, -8.0), (3.0, -6.0));
    assert!(driver.shows("Edits 2 to 4"));
    let corners = |driver: &Driver, floor| {
        let here = driver.building().elements.values().filter(|it| it.on.includes(FloorNumber(floor)));
        let ends = here.filter_map(|it| it.shape.wall()).flat_map(|wall| [wall.start.y, wall.end.y]);
        ends.filter(|y| *y < 0.0).collect::<Vec<_>>()
    };
    assert_eq!(
        [1, 2, 4, 5].map(|floor| corners(&driver, floor)),
        [[-8.0; 4], [-6.0; 4], [-6.0; 4], [-8.0; 4]]
    );

    driver.key(Key::O);
    driver.tap((0.0, 0.0));
    assert_eq!(driver.selected_floors(), "2 to 4");
    driver.key(Key::PageDown);
    driver.tap((2.0, 0.0));
    assert_eq!(driver.selected_floors(), "1");
}

#[test]
fn a_room_takes_its_floors_use_a_lit_ceiling_and_no_wall_over_the_glazing() {
    let mut driver = site(1);
    driver.draw_one(Key::S, (-8.0, -8.0), (8.0, 6.0));
    driver.key(Key::E);
    driver.click("Facade to draw");
    driver.click("Stone bays");
    driver.tap((0.0, 0.0));
    driver.draw_one(Key::M, (-8.0, -8.0), (-1.0, -1.0));
    assert!(matches!(&driver.selected_element().shape, Shape::Room(room) if room.usage == Use::Lobby));
    driver.key(Key::E);
    driver.click("Wall");
    driver.tap((-4.0, -4.0));
    let clad: Vec<_> = walls(driver.building()).iter().map(|wall| wall.facade.is_some()).collect();
    assert_eq!(clad, [true, true, true, true, false, false]);

    driver.key(Key::S);
    driver.click("Ceiling");
    driver.draw((-8.0, -8.0), (-1.0, -1.0));
    assert_eq!((count(driver.building(), "Slab"), count(driver.building(), "Light panel")), (2, 4));
    assert_eq!(areas(driver.building(), FloorNumber(0)).net.0, 16.0 * 14.0);
    driver.fill("Drop to draw", "3");
    driver.draw((0.0, 0.0), (4.0, 4.0));
    assert!(driver.has_said("less than 2.1 m of headroom"));
}

#[test]
fn a_round_shaft_cuts_a_round_hole_and_stays_flat_at_its_doors() {
    let mut driver = site(3);
    driver.draw_one(Key::S, (-8.0, -8.0), (8.0, 8.0));
    driver.draw_one(Key::H, (-1.5, -1.5), (1.5, 1.5));
    driver.key(Key::C);
    driver.tap((0.0, 0.0));
    driver.key(Key::V);
    driver.tap((1.6, 0.5));
    let before = problems(driver.building());
    driver.click("Round");
    assert_eq!(problems(driver.building()), before);
    let plan = driver.editor().scene().plan(FloorNumber(1)).outlines;
    let slab = plan.iter().find(|outline| outline.kind == OutlineKind::Slab).unwrap();
    // Three quarters of the circle through its corners, and a triangle to the front.
    let hole = 0.75 * std::f64::consts::PI * 4.5 + 2.25;
    assert!((256.0 - slab.regions[0].area() - hole).abs() < 0.05);
    let is_walled = |x, y| {
        let mut walls = plan.iter().filter(|it| it.kind == OutlineKind::Wall).flat_map(|it| &it.regions);
        walls.any(|wall| wall.contains((x, y).into()))
    };
    assert_eq!(
        [(0.0, 2.22), (0.0, 1.6), (1.2, -1.6), (0.0, -1.6)].map(|(x, y)| is_walled(x, y)),
        [true, false, true, false]
    );

    driver.tap((0.0, -0.5));
    driver.key(Key::R);
    assert!(problems(driver.building()).contains("door on a round side"));
}
