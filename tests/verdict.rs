//! The verdict, on buildings that each stand for one way of getting it wrong.

use std::path::{Path, PathBuf};

use hoistway_formats::native;
use hoistway_sim::analysis::{calc, uses, verdict};
use hoistway_sim::building::{Building, FloorNumber, Method, Occupancy, Pattern, Use};
use hoistway_sim::checks::check;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Passenger, Scenario};
use serde_json::Value;

use crate::command_line::{exits, json_of, text};
use crate::driver::Driver;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/traffic-cases")
}

fn case(name: &str) -> Building {
    native::from_str(&std::fs::read_to_string(folder().join(name)).unwrap()).unwrap()
}

fn json(status: i32, line: &str) -> Value {
    json_of(&exits(status, &folder(), &format!("{line} --json")))
}

fn group<'a>(printed: &'a Value, name: &str) -> &'a Value {
    printed["groups"].as_array().unwrap().iter().find(|group| group["name"] == name).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_crowd_at_an_upper_landing_gets_every_car_it_needs() {
    for dispatcher in ["first-available", "collective", "eta", "destination"] {
        let run = json(
            0,
            &format!(
                "run shuttle8.ron --traffic down-peak --demand 12 --no-walking --dispatcher {dispatcher}"
            ),
        );
        assert!(number(&run["mean_wait_s"]) < 30.0, "{dispatcher}: {run}");
        assert!(
            run["cars"].as_array().unwrap().iter().all(|car| number(&car["carried"]) > 0.0),
            "{dispatcher}"
        );
    }
}

#[test]
fn an_under_lifted_building_fails_unless_its_people_are_said_to_take_the_stairs() {
    let found = json(1, "verdict over.ron");
    let morning = &group(&found, "Main")["criteria"][0];
    assert!(found["passes"] == false && group(&found, "Main")["passes"] == false);
    assert!(morning["traffic"] == "morning" && morning["wait_limit_s"] == 35.0);
    assert!((42.0..75.0).contains(&number(&morning["mean_wait_s"])), "{morning}");
    assert_eq!(json(0, "verdict over.ron --stairs 100")["passes"], true);
    assert!(text(&exits(1, &folder(), "verdict over.ron").stdout).contains("Fails. Main: morning wait"));
    assert!(number(&json(0, "run over.ron")["walked"]) > 0.0);
    assert_eq!(json(0, "run over.ron --stairs 0")["walked"], 0);
}

#[test]
fn each_use_is_held_to_its_own_criteria() {
    for file in ["mixed-conventional.ron", "mixed-destination.ron", "mixed-double-deck.ron"] {
        let found = verdict(&case(file), &Default::default()).unwrap();
        let of = |name: &str| -> Vec<_> {
            let own = found.findings.iter().filter(|finding| finding.name == name);
            own.map(|finding| (finding.usage, finding.criterion.wait.0, finding.passes())).collect()
        };
        assert_eq!(of("Flats"), [(Use::Residential, 60.0, true)], "{file}");
        assert_eq!(of("Hotel"), [(Use::Hotel, 40.0, true)], "{file}");
        assert_eq!(of("Shuttle").len(), 2, "{file}");
    }
    let mut offices = case("mixed-conventional.ron");
    offices.floors.update_all(|_, floor| floor.usage = Use::Office);
    let found = verdict(&offices, &Default::default()).unwrap();
    let flats = found.findings.iter().find(|finding| finding.name == "Flats").unwrap();
    assert!(flats.criterion.pattern == Pattern::Morning && !flats.passes(), "{flats}");
}

#[test]
fn a_restaurant_draws_the_buildings_people_at_lunch_and_nobody_in_the_morning() {
    let building = case("restaurant.ron");
    let diners = |pattern| {
        let people = Scenario::new(pattern).passengers_for(&building).unwrap();
        let dines = |it: &&Passenger| it.from.0 == 15 || it.to.0 == 15;
        assert!(people.iter().filter(dines).all(|it| it.from.0 > 0 && it.to.0 > 0));
        people.iter().filter(dines).count() as f64 / people.len() as f64
    };
    assert_eq!(diners(Pattern::Morning), 0.0);
    // 300 seats for 840 people, and nine trips in ten are in or out.
    assert!((diners(Pattern::Lunch) - 0.9 * 300.0 / 840.0).abs() < 0.05);
}

#[test]
fn a_firefighting_car_leaves_the_public_to_their_own_groups() {
    let run = json(0, "run fire-lift-takes-tower.ron --minutes 10");
    assert_eq!(group(&run, "Fire")["rides"], 0);
    assert!(number(&group(&run, "Hotel")["rides"]) > 80.0 && number(&group(&run, "Flats")["rides"]) > 20.0);
}

#[test]
fn a_trip_through_a_sky_lobby_is_judged_whole() {
    let found = json(1, "verdict sky.ron");
    let morning = &group(&found, "Local")["criteria"][0];
    assert!(morning["passes"] == false && number(&morning["mean_wait_s"]) < 25.0);
    assert!((120.0..145.0).contains(&number(&morning["mean_time_to_destination_s"])), "{morning}");
    // With people taking the stairs from the sky lobby, fewer ride twice.
    let morning = &json(1, "verdict sky.ron --stairs 100")["groups"][1]["criteria"][0];
    assert!((115.0..135.0).contains(&number(&morning["mean_time_to_destination_s"])), "{morning}");
}

#[test]
fn an_upper_deck_with_no_lobby_is_reported_and_carries_nobody_until_it_is_fixed() {
    let mut building = case("double-deck-ticked.ron");
    let capacity = |building: &Building| {
        calc(building, None).iter().find(|it| it.name == "High").unwrap().handling_capacity
    };
    let problem = |building: &Building| {
        check(building).into_iter().find(|it| it.message.contains("no lobby for its upper deck"))
    };
    assert!((capacity(&building) - 225.0).abs() < 15.0);
    problem(&building).unwrap().fix.unwrap().apply(&mut building).unwrap();
    assert!(problem(&building).is_none() && capacity(&building) > 380.0);
    assert!(problem(&case("mixed-double-deck.ron")).is_none());
}

#[test]
fn the_calculation_counts_every_entrance() {
    let main = &json(0, "calc basements.ron")["groups"][0];
    assert!((number(&main["round_trip_s"]) - 215.0).abs() < 1.0, "{main}");
    assert_eq!(main["entrances"].as_array().unwrap().len(), 3);
    // The car park's shuttle carries a tenth of the tower, and not only the 60 people of the shops.
    let tower = json(0, "calc mixed-conventional.ron");
    assert!((20.0..40.0).contains(&number(&group(&tower, "Parking")["handling_percent"])));
}

#[test]
fn the_window_sets_a_use_its_people_and_its_criteria_and_shows_the_margins() {
    let mut building = Tower::new(Use::Office, 6, 2).build().unwrap();
    building
        .floors
        .update(FloorNumber(5), |floor| (floor.usage, floor.occupancy) = (Use::Hotel, Occupancy::Keys(20)));
    let mut driver = Driver::with(building);
    driver.settle();
    driver.menu("Play", "Criteria…");
    driver.fill("Morning interfloor", "25");
    driver.click("Hotel");
    driver.fill("Two-way wait", "2");
    driver.fill("With luggage", "40");
    driver.fill("Stair use", "10");
    driver.click("Done");
    driver.settle();
    let building = driver.editor().committed().clone();
    let (settings, hotel) = (&building.settings, &building.settings.uses[&Use::Hotel]);
    assert_eq!((hotel.criteria[0].wait.0, hotel.luggage_share, settings.stair_share), (2.0, 0.4, 0.1));
    assert_eq!((settings.criteria[0].mix.unwrap().interfloor, settings.method), (25.0, Method::HalfHour));
    assert_eq!(uses(&building)[1], (Use::Hotel, 30.0));
    assert!(driver.shows("hotel two-way wait") && driver.shows("over the 2 s criterion"));

    driver.menu("Play", "Margins…");
    driver.settle();
    assert!(driver.shows("With one car out") && driver.shows("under 50%"));
}
