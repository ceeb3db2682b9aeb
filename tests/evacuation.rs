//! Evacuation, on the command line and in the window.

use hoistway::editor::Tab;
use hoistway::samples;
use hoistway_sim::analysis::evacuate;
use hoistway_sim::building::{Building, Egress, Use};
use hoistway_sim::checks::crowding_problems;
use hoistway_sim::template::Tower;
use hoistway_sim::units::Seconds;

use crate::command_line::{exits, json_of, text};
use crate::driver::Driver;

#[test]
fn the_command_gives_the_figures_and_a_report_and_names_what_can_be_closed() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    exits(0, here, "new a.ron --floors 6 --cars 2 --people-per-floor 50");
    let stairs = json_of(&exits(0, here, "evacuate a.ron --pre-movement 0 --json --report a.html"));
    assert!(stairs["people"] == 250 && stairs["evacuated"] == 250 && stairs["trapped"] == 0);
    let [simulated, by_hand] =
        [&stairs, &stairs["hand_calculation"]].map(|it| it["clear_time_s"].as_f64().unwrap());
    assert!(simulated > 250.0 / 0.924 && (simulated / by_hand - 1.0).abs() < 0.1, "{stairs}");
    assert_eq!(stairs["floors"].as_array().unwrap().len(), 5);
    assert_eq!(stairs, json_of(&exits(0, here, "evacuate a.ron --pre-movement 0 --json")));
    let report = std::fs::read_to_string(here.join("a.html")).unwrap();
    assert!(
        report.contains(&format!("Everyone is out in {}", Seconds(simulated).in_words()))
            && report.contains("no smoke or fire")
    );

    let stair = stairs["stairs"][0]["name"].as_str().unwrap();
    assert_eq!(json_of(&exits(0, here, &format!("evacuate a.ron --close {stair} --json")))["trapped"], 250);
    assert_eq!(
        json_of(&exits(0, here, &format!("evacuate a.ron --close {stair} --by both --json")))["by_car"],
        250
    );
    assert!(
        text(&exits(2, here, "evacuate a.ron --close Hatch").stderr)
            .contains(&format!("there are Exit 1, {stair}"))
    );
    exits(2, here, "evacuate a.ron --pre-movement -1");
    exits(2, here, "evacuate a.ron --report a.ron");
}

#[test]
fn everyone_can_leave_every_sample_and_cars_help_the_supertall() {
    for sample in samples::ALL {
        let building = sample.building().unwrap();
        let clear_time = |by| {
            let mut evacuation = building.settings.evacuation.clone();
            evacuation.by = by;
            let clearance =
                evacuate(&building, &evacuation, 1, &Default::default()).unwrap().clearance.unwrap();
            assert_eq!(clearance.evacuated as u64, building.population(), "{}", sample.name);
            clearance.clear_time
        };
        let by_stairs = clear_time(Egress::Stairs);
        assert!(sample.name != "Supertall" || clear_time(Egress::Both) < by_stairs * 0.9);
        let crowding = crowding_problems(&building, &Default::default()).unwrap();
        assert!(crowding.is_empty(), "{}: {crowding:?}", sample.name);
    }
}

#[test]
fn the_time_to_clear_follows_an_edit_and_the_evacuation_can_be_watched() {
    let clears = |building: &Building| {
        let outcome = evacuate(building, &building.settings.evacuation, 1, &Default::default()).unwrap();
        format!("Clears in {}", outcome.clearance.unwrap().clear_time.in_words())
    };
    let mut driver = Driver::with(Tower::new(Use::Office, 5, 2).build().unwrap());
    driver.settle();
    let by_stairs = clears(driver.building());
    driver.click(&by_stairs);
    assert!(driver.shows("By hand") && driver.shows("Longest travel"));

    driver.click("Evacuation settings…");
    driver.click("Close Stairwell");
    driver.settle();
    assert!(
        driver.shows("160 trapped") && driver.editor().problems().any(|it| it.message.contains("no way out"))
    );
    driver.click("Stairs and cars");
    driver.click("Watch it");
    driver.settle();
    assert!(driver.shows(&clears(driver.building())) && !driver.shows(&by_stairs));

    driver.menu("View", "Crowd density");
    driver.show_tab(Tab::Plan);
    driver.harness.state_mut().parts.play.seek(Seconds(1e6));
    driver.wait_until("everyone is out", |driver| driver.shows("Evacuation: 160 of 160 out"));
    driver.command("Back to the start");
    driver.wait_until("they are back", |driver| driver.shows("Evacuation: 0 of 160 out"));
    driver.command("Stop");
    driver.command("Play");
    assert!(!driver.app().parts.play.is_evacuating());
}
