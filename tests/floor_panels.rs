//! The Floors, Stops and Problems panels, driven with pointer and keys.

use egui::{Key, Modifiers, PointerButton, Pos2};
use hoistway::editor::Tab;
use hoistway_sim::building::{CarId, FloorNumber, Object, Use, WellId};
use hoistway_sim::edit::stops;
use hoistway_sim::template::{self, Tower};
use hoistway_sim::units::Metres;

use crate::driver::Driver;

fn tower() -> Driver {
    Driver::with(Tower::new(Use::Office, 8, 2).build().unwrap())
}

fn middle(driver: &Driver, name: &str) -> Pos2 {
    driver.control(name).rect().center()
}

fn labels(driver: &Driver) -> String {
    driver.building().floors.iter().map(|(_, floor)| floor.label.as_str()).collect::<Vec<_>>().join(" ")
}

fn served(driver: &Driver) -> Vec<String> {
    driver.building().cars.values().map(|car| car.serves().to_string()).collect()
}

#[test]
fn a_floor_is_repeated_in_two_gestures_and_one_undo_step() {
    let mut driver = Driver::with(template::blank());
    driver.shortcut(Modifiers::COMMAND, Key::R);
    driver.enter("20");
    assert_eq!((driver.building().floors.len(), driver.gestures), (21, 2));
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.building().floors.len(), 1);
}

#[test]
fn a_count_that_cannot_be_read_repeats_nothing() {
    let mut driver = Driver::with(template::blank());
    driver.click("Repeat floor…");
    driver.enter("many");
    assert_eq!(driver.building().floors.len(), 1);
    driver.shortcut(Modifiers::COMMAND, Key::A);
    driver.enter("3");
    assert_eq!(driver.building().floors.len(), 4);
}

#[test]
fn floors_are_added_relabelled_resized_moved_and_deleted_in_the_list() {
    let mut driver = tower();
    driver.click("Add basement");
    assert_eq!(driver.editor().floor(), FloorNumber(-1));
    driver.click("Relabel floors…");
    driver.fill("Numbers to skip", "4");
    driver.click("Relabel");
    assert_eq!(labels(&driver), "B1 G 1 2 3 5 6 7 8");

    driver.click("Floor 2");
    driver.fill("Floor height", "5");
    driver.drag(middle(&driver, "Floor 2"), middle(&driver, "Floor 7"));
    assert_eq!(driver.editor().floor(), FloorNumber(6));
    assert_eq!(driver.building().floors.get(FloorNumber(6)).unwrap().floor_to_floor(), Metres(5.0));

    let third = middle(&driver, "Floor 5");
    driver.drag_with(PointerButton::Primary, Modifiers::SHIFT, third, third);
    driver.key(Key::Delete);
    assert_eq!(labels(&driver), "B1 G 1 2 3 5");
}

#[test]
fn stops_are_clicked_and_swept_and_cars_grouped_in_the_table() {
    let mut driver = tower();
    driver.show_tab(Tab::Stops);
    driver.drag(middle(&driver, "Car 1 stops at 2"), middle(&driver, "Car 2 stops at 4"));
    driver.click_at(middle(&driver, "Car 2 stops at 3"));
    assert_eq!(served(&driver), ["0 to 1, 5 to 7", "0 to 1, 3, 5 to 7"]);
    driver.click_at(middle(&driver, "Main stops at 3"));
    assert_eq!(served(&driver), ["0 to 1, 3, 5 to 7"; 2]);
    assert_eq!(driver.editor().history().len(), 3);

    driver.click("Stops of Car 2");
    driver.click("Group cars");
    assert_eq!(driver.building().groups.len(), 2);
}

#[test]
fn a_click_beyond_a_shaft_lengthens_it() {
    let mut driver = tower();
    driver.editor_mut().edit("Shorten", |it| stops::set_span(it, WellId(1), FloorNumber(0), FloorNumber(3)));
    driver.show_tab(Tab::Stops);
    driver.click_at(middle(&driver, "Car 1 stops at 6"));
    assert_eq!(served(&driver), ["0 to 6"; 2]);
}

#[test]
fn a_problem_selects_its_culprit_and_is_dismissed_restored_and_fixed() {
    let mut building = Tower::new(Use::Office, 4, 1).build().unwrap();
    building.wells.get_mut(WellId(1)).unwrap().top = FloorNumber(2);
    let problem = hoistway_sim::checks::check(&building).into_iter().find(|it| it.fix.is_some()).unwrap();
    let mut driver = Driver::with(building);
    driver.wait_until("it is checked", |driver| driver.editor().problems().next().is_some());
    driver.settle();
    driver.key(Key::F8);
    assert!(driver.editor().selection.contains(Object::Car(CarId(1))) && driver.shows(&problem.message));

    let dismiss = middle(&driver, "Dismiss problem");
    driver.click_at(Pos2::new(dismiss.x, middle(&driver, &problem.message).y));
    assert!(driver.building().settings.dismissed.contains(&problem.key) && !driver.shows(&problem.message));
    driver.click("Show 1 dismissed");
    driver.click("Restore problem");
    driver.click(problem.fix.unwrap().label());
    driver.wait_until("it is mended", |driver| driver.editor().problems().all(|it| it.key != problem.key));
}
