//! The 3D panel, driven with pointer and keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use hoistway::editor::Tab;
use hoistway::viewport::Camera;
use hoistway_sim::building::behaviour::StandardControl;
use hoistway_sim::building::{Control, Direction, FloorNumber, Object, Role, Shape, Use, Viewpoint};
use hoistway_sim::glam::DVec3;
use hoistway_sim::template::Tower;
use hoistway_sim::units::Degrees;

use crate::driver::Driver;

fn open() -> Driver {
    let mut driver = Driver::with(Tower::new(Use::Office, 3, 1).build().unwrap());
    driver.show_tab(Tab::View);
    driver.frames(20);
    driver
}

fn camera(driver: &Driver) -> Camera {
    driver.app().parts.viewport.camera()
}

/// Where a point of the building shows in the panel.
fn on_screen(driver: &Driver, point: DVec3) -> Pos2 {
    let (rect, camera) = (driver.control("3D view").rect(), camera(driver));
    let seen = (camera.projection(rect.aspect_ratio(), 0.1) * camera.view()).project_point3(point.as_vec3());
    rect.center() + vec2(seen.x, -seen.y) * rect.size() / 2.0
}

#[test]
fn a_car_is_picked_through_the_cut_and_a_wall_moves_on_the_grid_in_one_step() {
    let mut driver = open();
    let car = driver.building().cars.ids().next().unwrap();
    let cab = driver.building().car_frame(car).origin.extend(1.9);
    driver.click_at(on_screen(&driver, cab));
    assert!(matches!(driver.editor().selection.only(), Some(Object::Element(_))), "the facade is in the way");

    let before = driver.building().clone();
    let from = on_screen(&driver, cab);
    driver.drag(from, from + vec2(0.0, 12.0));
    assert_ne!(driver.building(), &before);
    assert_eq!(driver.editor().history().len(), 1);
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.building(), &before);

    driver.click("Cut at this floor");
    driver.frames(20);
    driver.click_at(on_screen(&driver, cab));
    assert_eq!(driver.editor().selection.only(), Some(Object::Car(car)));
}

#[test]
fn dragging_turns_and_pans_and_a_standard_view_comes_back() {
    let mut driver = open();
    let (home, middle) = (camera(&driver), driver.control("3D view").rect().center());
    driver.drag_with(PointerButton::Secondary, Modifiers::NONE, middle, middle + vec2(80.0, 0.0));
    let turned = camera(&driver);
    assert!(turned.heading.0 < home.heading.0 - 15.0);
    driver.drag_with(PointerButton::Middle, Modifiers::NONE, middle, middle + vec2(80.0, 0.0));
    assert_eq!(camera(&driver).heading, turned.heading);
    assert!((camera(&driver).eye - turned.eye).dot(turned.right()) < -1.0);
    driver.key(Key::Num0);
    driver.frames(30);
    assert!(camera(&driver).eye.distance(home.eye) < 1e-6);
}

#[test]
fn keys_walk_from_the_start_and_escape_leaves() {
    let mut driver = open();
    let (home, start) = (camera(&driver), driver.building().settings.start.unwrap());
    driver.click("Walk");
    driver.frames(5);
    assert!(camera(&driver).eye.distance(start.eye) < 0.3);
    let key = |pressed| Event::Key {
        key: Key::W,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    driver.send(key(true));
    driver.frames(20);
    driver.send(key(false));
    let walked = (camera(&driver).eye - start.eye).truncate().dot(start.heading.direction());
    assert!((1.5..2.5).contains(&walked), "{walked} m in a second");
    driver.key(Key::Escape);
    driver.frames(2);
    assert_eq!(camera(&driver), home);
}

/// A window in walk mode in front of a landing's fixture, which has just been clicked.
fn click_on_landing(control: Control, role: &Role) -> Driver {
    let mut building = Tower::new(Use::Office, 4, 1).build().unwrap();
    building.groups.update_all(|_, group| group.control = control);
    let found = building.parts().into_iter().find_map(|part| match &part.element.shape {
        Shape::Fixture(fixture) if fixture.role == *role => {
            Some((building.frame(part.element.owner), fixture.clone()))
        }
        _ => None,
    });
    let (frame, fixture) = found.unwrap();
    let (at, facing) = (frame.to_world(fixture.at), frame.turn(fixture.facing.direction()));
    building.settings_mut().start =
        Some(Viewpoint::new((at + facing * 1.2).extend(1.6), Degrees::of(-facing)));
    let mut driver = Driver::with(building);
    driver.click("Walk");
    driver.frames(5);
    driver.click_at(on_screen(&driver, at.extend(fixture.level.offset().0)));
    driver
}

#[test]
fn a_walker_clicks_a_call_button_and_the_doors_open() {
    let mut driver = click_on_landing(Control::Collective, &Role::Call(Direction::Up));
    driver.wait_until("the doors open", |driver| {
        driver.app().parts.play.instant().is_some_and(|now| now.cars[0].decks[0].doors[0] > 0.0)
    });
}

#[test]
fn a_keypad_names_the_walkers_car() {
    let mut driver = click_on_landing(Control::Destination, &Role::Keypad);
    driver.frames(2);
    driver.click("Go to floor 3");
    driver.wait_until("a car is named", |driver| driver.shows("Take Car 1 for floor 3"));
}

#[test]
fn a_bank_is_restyled_given_a_fire_key_and_a_voice_ridden_and_recalled() {
    let mut driver = Driver::with(Tower::new(Use::Office, 3, 2).build().unwrap());
    let cars: Vec<_> = driver.building().cars.ids().collect();
    driver.editor_mut().selection.set(cars.iter().copied().map(Object::Car));
    driver.frames(3);
    let gestures = [
        "Cab style",
        "Light oak",
        "Edit the style",
        "Handrail",
        "Flat",
        "Buttons and keys",
        "Fire service key",
    ];
    gestures
        .into_iter()
        .chain(["Sounds", "Voice", "Hear: Says the floor"])
        .for_each(|name| driver.click(name));
    assert!(
        driver.building().cars.values().all(|car| car.behaviour.voice && car.behaviour.controls.len() == 2)
    );

    // Stands in front of the first such fixture, in the cab or on the ground floor, and clicks it.
    let click = |driver: &mut Driver, role: Role| {
        let parts = driver.building().parts();
        let (owner, fixture) = (parts.iter())
            .find_map(|part| match &part.element.shape {
                Shape::Fixture(fixture) if fixture.role == role => Some((part.element.owner, fixture)),
                _ => None,
            })
            .unwrap();
        let frame = driver.building().frame(owner);
        let (at, facing) = (frame.to_world(fixture.at), frame.turn(fixture.facing.direction()));
        driver.editor_mut().wanted_walk = Some(((at + facing * 1.3).extend(0.0), Degrees::of(-facing)));
        driver.frames(6);
        driver.click_at(on_screen(driver, at.extend(fixture.level.offset().0)));
    };
    let car = |driver: &Driver| driver.app().parts.play.instant().map(|now| now.cars[0].clone());
    click(&mut driver, Role::Floor(FloorNumber(1)));
    driver.wait_until("the Plan follows the ride", |driver| driver.editor().floor() == FloorNumber(1));
    click(&mut driver, StandardControl::FireRecall.role());
    driver.wait_until("it is recalled", |it| {
        car(it).is_some_and(|car| car.floor.0 == 0 && car.decks[0].doors[0] == 1.0)
    });
    click(&mut driver, StandardControl::FireService.role());
    driver.wait_until("the fire key turns", |driver| driver.shows("Firefighter operation"));
    assert!(driver.gestures < 20);
}
