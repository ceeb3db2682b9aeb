//! Each tool, snapping, and typed sizes.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use hoistway::measure::Units;
use hoistway::tools::Tool;
use hoistway_sim::building::{Face, Filling, Finish, FloorNumber, Shape, Stock};
use hoistway_sim::edit::elements::{areas, finish_of};

use super::{ends, problems, site, walls};

#[test]
fn a_drag_previews_and_says_why_it_is_refused_and_escape_leaves_nothing() {
    let mut driver = site(3);
    driver.draw_one(Key::H, (0.0, 0.0), (4.0, 3.0));
    driver.button((8.0, 6.0), true);
    driver.point_at((5.0, 4.0));
    assert_eq!((driver.editor().building().wells.len(), driver.building().wells.len()), (2, 1));
    driver.point_at((2.0, 2.0));
    assert_eq!(driver.editor().building().wells.len(), 1);
    assert!(driver.shows("It would overlap Shaft 1"));
    driver.point_at((5.0, 4.0));
    driver.key(Key::Escape);
    driver.button((5.0, 4.0), false);
    assert_eq!((driver.editor().building().wells.len(), driver.steps()), (1, vec!["Add shaft"]));
}

#[test]
fn sizes_are_typed_in_the_middle_of_a_gesture_in_any_units() {
    let mut driver = site(1);
    driver.key(Key::S);
    driver.button((-10.0, 5.0), true);
    driver.point_at((-5.0, 2.0));
    driver.enter("12,25 x 2*4");
    driver.button((-5.0, 2.0), false);
    assert_eq!(driver.selected_box(), ((-10.0, -3.0), (2.25, 5.0)));

    driver.editor_mut().units = Units::Imperial;
    driver.key(Key::W);
    driver.tap((2.2, 5.1));
    driver.point_at((15.0, 5.1));
    driver.enter("11'6\"");
    driver.send(Event::Text("2 m".into()));
    driver.key(Key::Tab);
    driver.enter("-90");
    let drawn: Vec<_> = walls(driver.building()).into_iter().map(ends).collect();
    assert_eq!(drawn, [((2.25, 5.0), (5.7552, 5.0)), ((5.7552, 5.0), (5.7552, 3.0))]);
}

#[test]
fn points_snap_to_the_grid_to_angles_and_to_the_floor_below_unless_alt_is_held() {
    let mut driver = site(2);
    driver.key(Key::A);
    driver.key(Key::W);
    driver.draw_with(Modifiers::ALT, (-9.13, 1.21), (-3.13, 5.21));
    driver.key(Key::PageUp);
    driver.draw((-9.0, 1.3), (-9.1, -6.7));
    driver.draw((-6.0, 3.3), (3.1, -1.4));
    driver.draw((5.1, 0.1), (13.7, 5.05));
    let drawn: Vec<_> = walls(driver.building()).into_iter().map(ends).collect();
    assert_eq!(drawn[1], ((-9.13, 1.21), (-9.13, -6.79)));
    assert_eq!(drawn[2], ((-6.13, 3.21), (3.0, -1.5)));
    assert_eq!(drawn[3], ((5.0, 0.0), (13.660254, 5.0)));
}

#[test]
fn a_polygon_slab_is_clicked_out_and_holed_and_its_areas_follow() {
    let mut driver = site(1);
    driver.key(Key::S);
    for corner in [(-10.0, -10.0), (10.0, -10.0), (10.0, 0.0), (15.0, 9.0)] {
        driver.tap(corner);
    }
    driver.key(Key::Backspace);
    for corner in [(0.0, 0.0), (0.0, 10.0), (-10.0, 10.0), (-10.0, -10.0)] {
        driver.tap(corner);
    }
    driver.click("Hole");
    driver.draw((-8.0, -8.0), (-3.0, -4.0));
    assert_eq!(areas(driver.building(), FloorNumber::GROUND).net.0, 280.0);
    assert!(driver.shows("Net 280 m²"));
    assert_eq!(driver.steps(), ["Add slab", "Cut hole"]);
}

#[test]
fn every_other_tool_makes_something_that_the_checks_accept() {
    let mut driver = site(2);
    driver.draw_one(Key::S, (-20.0, -12.0), (20.0, 12.0));
    driver.draw_one(Key::M, (-18.0, 2.0), (-10.0, 10.0));
    driver.key(Key::E);
    driver.click("Wall");
    driver.tap((-14.0, 6.0));
    driver.key(Key::D);
    driver.click("Sliding");
    driver.tap((-14.0, 2.0));
    driver.key(Key::N);
    driver.tap((-10.0, 6.0));
    driver.key(Key::O);
    driver.click("Round");
    driver.tap((15.0, -8.0));
    driver.key(Key::T);
    driver.click("Switchback");
    driver.draw((0.0, 0.0), (0.0, 2.0));
    driver.draw_one(Key::L, (5.0, 0.0), (5.0, 4.0));
    driver.click("Walkway");
    driver.draw((-15.0, -8.0), (0.0, -8.0));
    driver.key(Key::B);
    for option in ["Facing", "Rear door"] {
        driver.click(option);
    }
    driver.draw((10.0, -4.0), (16.0, 4.0));
    let made = ["slab", "room", "walls", "door", "window", "column", "stair", "escalator", "walkway", "bank"];
    assert_eq!(driver.steps(), made.map(|thing| format!("Add {thing}")));
    let building = driver.building();
    let fillings: Vec<_> =
        walls(building).iter().flat_map(|wall| &wall.openings).map(|gap| &gap.filling).collect();
    assert!(matches!(fillings[..], [Filling::Door(_), Filling::Window]));
    assert_eq!(building.cars.values().map(|car| car.decks[0].doors.len()).collect::<Vec<_>>(), [2; 4]);
    assert_eq!(problems(building), "");
}

#[test]
fn one_side_of_a_wall_is_painted_and_its_finish_picked_for_another() {
    let mut driver = site(1);
    driver.draw_one(Key::S, (-10.0, -5.0), (10.0, 5.0));
    let slab = driver.editor().selection.only().unwrap();
    driver.draw_one(Key::W, (-5.0, 0.0), (5.0, 0.0));
    let wall = driver.editor().selection.only().unwrap();
    driver.key(Key::I);
    driver.tap((0.0, 3.0));
    driver.tap((0.0, -0.2));
    let finish = |object, face| finish_of(driver.building(), object, face).unwrap();
    assert_eq!(finish(wall, Face::Right), finish(slab, Face::Top));
    assert_eq!(finish(wall, Face::Left), Finish::Stock(Stock::Plaster));
}

#[test]
fn measuring_shows_a_length_and_changes_nothing() {
    let mut driver = site(1);
    driver.draw_one(Key::U, (0.0, 0.0), (6.0, 8.0));
    assert!(driver.shows("6 m × 8 m · 53.1°") && driver.steps().is_empty());
}

#[test]
fn a_scan_is_laid_under_the_floor_and_scaled_by_a_known_length() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scan.png");
    image::RgbaImage::new(8, 4).save(&file).unwrap();
    let mut driver = site(1);
    driver.key(Key::Y);
    driver.choose_file(file.as_path());
    driver.draw((0.0, 0.0), (2.0, 0.0));
    driver.click("Set scale");
    driver.draw((0.0, 0.0), (10.0, 0.0));
    driver.enter("5");
    let underlay = &driver.building().settings.underlays[0];
    assert_eq!((underlay.width.0, underlay.centre.x), (20.0, 1.0));
    assert_eq!(driver.steps(), ["Add underlay", "Move underlay", "Scale underlay"]);
}

#[test]
fn a_model_is_placed_as_a_prop_and_one_that_cannot_be_read_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (broken, desk) = (folder.path().join("broken.glb"), folder.path().join("desk.obj"));
    std::fs::write(&broken, "not a model").unwrap();
    std::fs::write(&desk, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let mut driver = site(1);
    for file in [&broken, &desk] {
        assert!(driver.steps().is_empty());
        driver.key(Key::J);
        driver.choose_file(file.as_path());
        driver.key(Key::R);
        driver.tap((3.0, 2.0));
    }
    let prop = driver.selected_element();
    let Shape::Prop(placed) = &prop.shape else { panic!("not a prop") };
    assert_eq!((prop.name.as_str(), placed.at.into(), placed.rotation.0), ("desk", (3.0, 2.0), 180.0));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_two_fingers_pan() {
    let mut driver = site(1);
    let scroll = |unit, delta, source| Event::MouseWheel {
        unit,
        delta,
        source,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    let (held, other) = (driver.spot((5.0, 5.0)), driver.spot((10.0, 5.0)));
    driver.point_at((5.0, 5.0));
    driver.send(scroll(MouseWheelUnit::Line, vec2(0.0, 2.0), MouseWheelSource::Unknown));
    assert!(driver.spot((5.0, 5.0)).distance(held) < 0.01 && driver.spot((10.0, 5.0)).x > other.x + 10.0);
    driver.send(scroll(MouseWheelUnit::Point, vec2(30.0, -12.0), MouseWheelSource::Trackpad));
    assert!(driver.spot((5.0, 5.0)).distance(held + vec2(30.0, -12.0)) < 0.01);
    driver.key(Key::Z);
    assert_eq!(driver.spot((10.0, 5.0)), other);
}

#[test]
fn a_key_pressed_in_the_frame_that_ends_a_drag_still_chooses_its_tool() {
    let mut driver = site(1);
    driver.key(Key::S);
    driver.button((0.0, 0.0), true);
    driver.point_at((5.0, 5.0));
    let (pos, modifiers) = (driver.spot((5.0, 5.0)), Modifiers::NONE);
    let release =
        Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed: false, modifiers };
    driver.harness.input_mut().events.push(release);
    driver.send(Event::Key { key: Key::W, physical_key: None, pressed: true, repeat: false, modifiers });
    assert_eq!((driver.steps(), driver.app().parts.tools.tool()), (vec!["Add slab"], Tool::Wall));
}
