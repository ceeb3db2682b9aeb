//! Options in the window, `hoistway compare`, the schedules, and the panels of a large building.

use std::path::Path;

use hoistway::editor::Tab;
use hoistway_formats::native;
use hoistway_sim::building::{Building, FloorNumber, Use};
use hoistway_sim::edit::{floors, options};
use hoistway_sim::template::Tower;

use crate::command_line::{exits, json_of};
use crate::driver::Driver;

fn mixed_tower() -> Building {
    native::from_str(include_str!("traffic-cases/mixed-conventional.ron")).unwrap()
}

fn steer(driver: &mut Driver, field: &str, choice: &str) {
    driver.click(field);
    driver.click(choice);
}

fn add_first_scheme(driver: &mut Driver) {
    driver.settle();
    driver.click("Add as option");
}

/// Exports the report from the Options dialog, and returns its text.
fn report(driver: &mut Driver, folder: &Path) -> String {
    driver.click("Export the report…");
    driver.choose_file(&folder.join("client.html"));
    std::fs::read_to_string(folder.join("client.html")).unwrap()
}

#[test]
#[ignore = "slow"]
fn the_mixed_tower_gets_three_passing_options_one_with_double_decks_and_its_report() {
    let mut driver = Driver::with(mixed_tower());
    driver.menu("Play", "Suggest elevators…");
    steer(&mut driver, "Double decks", "Excluded");
    steer(&mut driver, "Dispatcher", "Estimated time of arrival");
    add_first_scheme(&mut driver);
    steer(&mut driver, "Dispatcher", "Destination control");
    add_first_scheme(&mut driver);
    steer(&mut driver, "Double decks", "Required");
    add_first_scheme(&mut driver);
    driver.click("Compare options…");
    driver.click("Delete As drawn");
    driver.settle();

    let all = options::each(driver.building()).unwrap();
    let double_decks: Vec<_> =
        all.iter().map(|(_, it)| it.cars.values().any(|car| car.decks.len() == 2)).collect();
    assert_eq!(double_decks, [false, false, true]);
    for (name, building) in &all {
        let verdict = hoistway_sim::analysis::verdict(building, &Default::default()).unwrap();
        assert!(verdict.passes(), "{name}: {verdict}");
    }
    let folder = tempfile::tempdir().unwrap();
    let report = report(&mut driver, folder.path());
    assert!(all.iter().all(|(name, _)| report.contains(name)) && !report.contains('✗'));
}

#[test]
fn a_suggestion_is_kept_as_an_option_compared_switched_to_and_reported() {
    let mut driver = Driver::with(Tower::new(Use::Office, 5, 1).build().unwrap());
    driver.menu("Play", "Suggest elevators…");
    driver.fill("Fewest cars", "3");
    add_first_scheme(&mut driver);
    assert_eq!(driver.building().cars.len(), 1);
    driver.click("Compare options…");
    driver.settle();
    driver.fill("Name of option 2", "Three cars");
    driver.click("Switch to Three cars");
    driver.settle();
    assert!(driver.building().cars.len() == 3 && driver.shows("Meets the criteria"));
    let folder = tempfile::tempdir().unwrap();
    let report = report(&mut driver, folder.path());
    assert!(
        ["As drawn", "Three cars", "Lift schedule", "Passes up to"]
            .iter()
            .all(|words| report.contains(words))
    );
}

#[test]
fn options_are_saved_follow_new_floors_and_come_back_as_they_were() {
    let mut building = Tower::new(Use::Office, 5, 2).build().unwrap();
    let mut other = building.clone();
    other.cars.update_all(|id, car| (car.name, car.capacity) = (format!("Small {id}"), 8));
    options::add(&mut building, "Small", &other).unwrap();
    floors::repeat(&mut building, FloorNumber(2), 3).unwrap();
    let mut building = native::from_str(&native::to_string(&building).unwrap()).unwrap();
    let cars = |building: &Building| {
        let cars = building.cars.values();
        cars.map(|car| format!("{}, {}, {}", car.name, car.capacity, car.serves())).collect::<Vec<_>>()
    };
    options::switch_to(&mut building, 1).unwrap();
    assert_eq!(cars(&building), ["Small 1, 8, 0 to 7", "Small 2, 8, 0 to 7"]);
    options::remove(&mut building, 1).unwrap();
    assert_eq!(cars(&building), ["Car 1, 16, 0 to 7", "Car 2, 16, 0 to 7"]);
    assert_eq!(building.groups.values().map(|group| group.name.as_str()).collect::<Vec<_>>(), ["Main"]);
}

#[test]
fn compare_gives_the_files_in_order_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    exits(0, folder, "new one.ron --floors 6 --cars 1 --people-per-floor 60 --name Mean");
    exits(0, folder, "new four.ron --floors 6 --cars 4 --people-per-floor 60 --name Ample");
    let compared = json_of(&exits(0, folder, "compare one.ron four.ron --json --report both.html"));
    let [one, four] = &compared["options"].as_array().unwrap()[..] else { panic!("{compared}") };
    assert_eq!((one["name"].as_str(), one["passes"].as_bool()), (Some("Mean"), Some(false)));
    assert_eq!((four["groups"][0]["cars"].as_u64(), four["passes"].as_bool()), (Some(4), Some(true)));
    assert!(one["core_area_m2"].as_f64() < four["core_area_m2"].as_f64());
    let report = std::fs::read_to_string(folder.join("both.html")).unwrap();
    assert!(report.contains("Mean") && report.contains("Ample"));
    exits(2, folder, "compare one.ron");
}

#[test]
fn schedules_give_each_cars_shaft_and_each_floors_areas() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    exits(0, folder, "new tower.ron --floors 6 --cars 2 --floor-height 4 --speed 4");
    let schedule = |which: &str| {
        exits(0, folder, &format!("convert tower.ron {which}.csv --schedule {which}"));
        std::fs::read_to_string(folder.join(format!("{which}.csv"))).unwrap()
    };
    assert_eq!(
        schedule("lifts").lines().nth(2),
        Some(
            "Car 2,Main,Passenger,Collective,G to 5,6,20,1,1600,16,4,1,1,2.1,1.6,2.4,Centre opening,1.1,2.1,Shaft 1,5.4,2.4,3.8,5.7,2.8"
        )
    );
    let areas = schedule("areas");
    let last: Vec<f64> =
        areas.lines().nth(6).unwrap().split(',').skip(4).map(|it| it.parse().unwrap()).collect();
    assert!(
        last[..2] == [20.0, 40.0] && last[3] > 5.8 * 2.8 && (last[2] - last[3] - last[4]).abs() < 0.02,
        "{areas}"
    );
    exits(2, folder, "convert tower.ron tower.pdf --schedule lifts");
}

#[test]
fn a_large_buildings_groups_are_folded_and_its_floors_have_an_overview() {
    let mut driver = Driver::with(mixed_tower());
    driver.show_tab(Tab::Stops);
    assert!(driver.shows("Stops of Hotel") && !driver.shows("Stops of LR1"));
    driver.click("Show the cars of Low");
    assert!(driver.shows("Stops of LR1"));
    driver.click_at(driver.control("All floors").rect().lerp_inside([0.5, 0.005]));
    assert_eq!(driver.editor().floor(), FloorNumber(59));
}

#[test]
fn a_pinned_result_does_not_flatter_a_building_with_more_floors() {
    let mut driver = Driver::with(Tower::new(Use::Office, 5, 3).build().unwrap());
    driver.settle();
    driver.click("Pin result");
    driver.editor_mut().edit("Repeat floor", |building| floors::repeat(building, FloorNumber(1), 3));
    driver.frames(1);
    driver.settle();
    let study = driver.app().parts.play.study().unwrap().clone().unwrap();
    let (now, then) = (&study.outcomes[0], &study.baseline.as_ref().unwrap().outcomes[0]);
    assert!(now.trips.iter().any(|trip| trip.passenger.to == FloorNumber(7)));
    assert!(now.summary.time_to_destination.mean > then.summary.time_to_destination.mean);
    assert!(driver.shows("whose floors and passengers differ"));
}
