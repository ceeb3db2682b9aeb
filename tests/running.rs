//! `hoistway run`, as a user runs it.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::command_line::{exits, json_of, text};

fn with_tower() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new a.ron --floors 8 --cars 2 --people-per-floor 40");
    folder
}

#[test]
fn a_run_delivers_everyone_and_repeats_by_its_seed() {
    let folder = with_tower();
    let run =
        |flags: &str| json_of(&exits(0, folder.path(), &format!("run a.ron --json --minutes 10 {flags}")));
    let first = run("--traffic lunch --seed 3");
    assert!(first["passengers"].as_u64() > Some(30) && first["walked"].as_u64() > Some(0));
    assert_eq!((&first["delivered"], &first["unreachable"]), (&first["passengers"], &Value::from(0)));
    assert!(first["mean_wait_s"].as_f64() < first["mean_time_to_destination_s"].as_f64());
    assert!(first["saturated"] == false && first["confidence_95"].is_null());
    assert_eq!(first, run("--traffic lunch --seed 3"));
    assert_ne!(first, run("--traffic lunch --seed 4"));

    let several = run("--traffic two-way --no-walking --dispatcher destination --runs 4");
    assert!(several["walked"] == 0 && several["confidence_95"]["mean_wait_s"].as_f64() > Some(0.0));
}

#[test]
fn a_saturated_run_says_so_and_quotes_no_mean() {
    let folder = with_tower();
    let printed = |demand| {
        text(
            &exits(0, folder.path(), &format!("run a.ron --no-walking --minutes 15 --demand {demand}"))
                .stdout,
        )
    };
    let (calm, swamped) = (printed(8), printed(60));
    assert!(calm.contains("Mean") && !calm.contains("Saturated"), "{calm}");
    assert!(swamped.contains("Saturated") && !swamped.contains("Mean"), "{swamped}");
}

#[test]
fn a_passenger_file_is_run_and_its_events_and_results_written() {
    let folder = with_tower();
    let here = folder.path();
    fs::write(here.join("p.csv"), "time_s,from,to\n9,7,2\n1,0,5\n").unwrap();
    let line =
        "run a.ron --passengers p.csv --no-walking --json --events e.jsonl --report r.html --results r.csv";
    assert_eq!(json_of(&exits(0, here, line))["delivered"], 2);

    let events = fs::read_to_string(here.join("e.jsonl")).unwrap();
    let events: Vec<Value> = events.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.is_sorted_by_key(|event| event["time_s"].as_f64()));
    let first =
        events.iter().filter(|event| event["person"] == 0).map(|event| event["event"].as_str().unwrap());
    assert_eq!(first.collect::<Vec<_>>(), ["appeared", "queued", "boarded", "alighted", "delivered"]);
    assert!(fs::read_to_string(here.join("r.html")).unwrap().contains("</html>"));
    assert_eq!(fs::read_to_string(here.join("r.csv")).unwrap().lines().count(), 3);
}

#[test]
fn bad_input_and_wrong_usage_are_told_apart() {
    let folder = with_tower();
    let here = folder.path();
    fs::write(here.join("p.csv"), "time_s,from,to\n1,0,8\n").unwrap();
    let refused = exits(1, here, "run a.ron --passengers p.csv --json");
    assert!(text(&refused.stderr).contains("p.csv:2:5: there is no floor 8") && refused.stdout.is_empty());

    let building = fs::read(here.join("a.ron")).unwrap();
    let wrong = [
        "--demand -1",
        "--demand NaN",
        "--demand 1e9",
        "--minutes 1e9",
        "--runs 0",
        "--dispatcher psychic",
        "--events ./a.ron",
    ];
    for flags in wrong {
        exits(2, here, &format!("run a.ron {flags}"));
    }
    assert_eq!(fs::read(here.join("a.ron")).unwrap(), building);
}
