//! Whole buildings, from an empty site.

use egui::{Key, Modifiers};
use hoistway::app::Startup;
use hoistway::editor::Tab;
use hoistway_formats::native;
use hoistway_sim::building::{CarId, FloorNumber, Side, Use, WellKind};
use hoistway_sim::traffic::Activity;

use super::{problems, site, walls};
use crate::driver::Driver;

#[test]
fn a_zoned_tower_of_forty_floors_takes_at_most_25_gestures_and_has_no_problem() {
    let mut driver = site(1);
    driver.draw_one(Key::S, (-18.0, -12.0), (18.0, 12.0));
    driver.key(Key::E);
    driver.tap((0.0, 0.0));
    driver.key(Key::D);
    driver.tap((0.0, -12.0));
    driver.shortcut(Modifiers::COMMAND, Key::R);
    driver.enter("39");
    driver.key(Key::B);
    driver.fill("Stops to draw", "G to 20");
    driver.draw((-14.0, 3.0), (-3.5, 5.0));
    driver.fill("Stops to draw", "G, 21 to 39");
    driver.draw((3.5, 3.0), (14.0, 5.0));
    driver.draw_one(Key::T, (-1.5, 3.0), (1.5, 9.0));
    driver.settle();
    driver.show_tab(Tab::Problems);
    driver.click("Add a firefighting car");
    assert!(driver.gestures <= 25, "{} gestures", driver.gestures);
    println!("{} gestures", driver.gestures);

    let building = driver.building();
    let uses: Vec<_> = building.floors.iter().map(|(_, floor)| (floor.usage, floor.population > 0)).collect();
    assert_eq!((uses[0], &uses[1..]), ((Use::Lobby, false), &[(Use::Office, true); 39][..]));
    let zone = |group| building.cars_of(group).map(|(_, car)| car.serves().to_string()).collect::<Vec<_>>();
    assert_eq!(building.groups.ids().map(zone).collect::<Vec<_>>(), [["0 to 20"; 4], ["0, 21 to 39"; 4]]);
    assert!(
        building.wells.values().any(|well| well.kind == WellKind::Stairwell && well.floors().len() == 40)
    );
    assert_eq!(walls(building).iter().filter(|wall| wall.mullions.is_some()).count(), 4);
    assert_eq!(problems(building), "");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tower.ron");
    hoistway_formats::save(building, &file).unwrap();
    let checked =
        std::process::Command::new(env!("CARGO_BIN_EXE_hoistway")).arg("check").arg(&file).output().unwrap();
    assert!(checked.status.success(), "{checked:?}");
}

fn draw_an_office(driver: &mut Driver) {
    driver.draw_one(Key::S, (-12.0, -8.0), (12.0, 8.0));
    driver.key(Key::W);
    for corner in [(-12.0, -8.0), (12.0, -8.0), (12.0, 8.0), (-12.0, 8.0), (-12.0, -8.0)] {
        driver.tap(corner);
    }
    driver.key(Key::D);
    driver.tap((3.0, -7.9));
    driver.click("Add floor on top");
    driver.shortcut(Modifiers::COMMAND, Key::R);
    driver.enter("20");
    driver.click("Add basement");
    driver.draw_one(Key::H, (-3.0, 2.0), (2.5, 4.5));
    driver.key(Key::C);
    driver.key(Key::R);
    driver.key(Key::R);
    driver.fill("Stops to draw", "B1 to 4, 6 to 21");
    driver.tap((-1.5, 3.0));
    driver.tap((1.0, 3.0));
    driver.key(Key::Escape);
}

#[test]
fn a_building_is_drawn_changed_undone_saved_reopened_and_played() {
    let mut driver = Driver::start(Startup::default());
    driver.click("Empty site");
    driver.settle();
    let empty = driver.building().clone();
    draw_an_office(&mut driver);
    let building = driver.building();
    assert_eq!((building.floors.lowest(), building.floors.highest()), (FloorNumber(-1), FloorNumber(21)));
    let doors = building.cars.values().map(|car| &car.decks[0].doors[0]);
    let doors: Vec<_> = doors.map(|door| (door.side, door.serves.to_string())).collect();
    assert_eq!(doors, vec![(Side::Rear, "-1 to 4, 6 to 21".to_owned()); 2]);

    driver.draw((-1.5, 3.0), (-1.5, 0.0));
    driver.draw((2.5, 0.25), (3.5, 0.25));
    assert_eq!(driver.selected_box(), ((-3.0, -1.0), (3.5, 1.5)));
    driver.tap((-1.5, 0.5));
    driver.fill("Speed", "2 * 2");
    assert_eq!(driver.building().cars.get(CarId(1)).unwrap().speed.0, 4.0);
    driver.key(Key::O);
    driver.tap((8.0, 4.0));
    driver.key(Key::Delete);
    let last = ["Add car", "Move shaft", "Resize shaft"];
    assert!(driver.steps().windows(3).any(|steps| steps == last), "{:?}", driver.steps());
    assert_eq!(driver.steps().last(), Some(&"Delete column"));

    let (drawn, steps) = (native::to_string(driver.building()).unwrap(), driver.steps().len());
    (0..steps).for_each(|_| driver.shortcut(Modifiers::COMMAND, Key::Z));
    assert!(*driver.building() == empty);
    (0..steps).for_each(|_| driver.shortcut(Modifiers::COMMAND, Key::Y));
    assert_eq!(native::to_string(driver.building()).unwrap(), drawn);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("office.ron");
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.choose_file(&file);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), drawn);
    let document = driver.editor().document();
    driver.shortcut(Modifiers::COMMAND, Key::O);
    driver.choose_file(&file);
    assert_ne!(driver.editor().document(), document);
    assert_eq!(native::to_string(driver.building()).unwrap(), drawn);

    driver.key(Key::F5);
    driver.settle();
    (0..6).for_each(|_| driver.key(Key::Period));
    driver.wait_until("someone rides", |driver| {
        let people = &driver.app().parts.play.instant().unwrap().people;
        people.iter().any(|person| matches!(person.activity, Activity::Riding(_)))
    });
    driver.show_tab(Tab::Section);
    driver.wait_until("people arrive", |driver| {
        driver.app().parts.play.live_outcome().unwrap().summary.delivered > 5
    });
    assert!(driver.shows("Mean wait") && driver.shows("waiting ·"));
    driver.key(Key::F5);
    let now = |driver: &Driver| driver.app().parts.play.instant().unwrap().time;
    let paused = now(&driver);
    driver.click_at(driver.control("Timeline").rect().lerp_inside([0.005, 0.5]));
    assert!(now(&driver) < paused);
}

#[test]
fn a_click_on_a_landing_calls_a_car_in_play() {
    let mut driver = site(4);
    driver.draw_one(Key::S, (-12.0, -8.0), (12.0, 8.0));
    driver.draw_one(Key::B, (0.0, 0.0), (2.5, 2.0));
    driver.key(Key::Escape);
    (0..3).for_each(|_| driver.key(Key::PageUp));
    driver.menu("Play", "Play with nobody");
    driver.settle();
    (0..2).for_each(|_| driver.key(Key::Period));
    driver.tap((1.3, -0.7));
    driver.wait_until("the car opens here", |driver| {
        let deck = &driver.app().parts.play.instant().unwrap().cars[0].decks[0];
        deck.floor == FloorNumber(3) && deck.doors[0] > 0.0
    });
}
