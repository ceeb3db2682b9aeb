//! The buildings of a Skyscraper folder, which `HOISTWAY_LEGACY` names.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use hoistway_formats::legacy::{self, Options};
use hoistway_formats::{Progress, native};
use hoistway_sim::building::{Building, CarId, FloorNumber, FloorSet, Pattern, Shape};
use hoistway_sim::elevator::flight_time;
use hoistway_sim::geometry::Scene;
use hoistway_sim::traffic::{Passenger, Scenario, run};
use hoistway_sim::units::Seconds;

fn folder() -> PathBuf {
    std::env::var_os("HOISTWAY_LEGACY")
        .expect("set HOISTWAY_LEGACY to the folder that holds buildings/")
        .into()
}

fn import(name: &str) -> Building {
    let path = folder().join(format!("buildings/{name}.bld"));
    legacy::import(&path, &Options::default(), &Progress::default()).unwrap().building
}

#[test]
#[ignore = "needs the real buildings"]
fn trips_take_the_time_they_take_in_the_original() {
    let (mut buildings, mut worst, mut count) = (HashMap::new(), 0.0_f64, 0);
    for row in std::fs::read_to_string(folder().join("trips.csv")).unwrap().lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        let building: &Building = buildings.entry(cells[0].to_owned()).or_insert_with(|| import(cells[0]));
        let car = building.cars.get(CarId(cells[1].parse().unwrap())).unwrap();
        let [from, to] =
            [5, 6].map(|cell| building.floors.elevation(FloorNumber(cells[cell].parse().unwrap())));
        let ours = car.start_delay + flight_time(to - from, car.speed, car.acceleration, car.jerk);
        let difference = (ours.0 - cells[8].parse::<f64>().unwrap()).abs();
        assert!(difference <= 1.5, "{row}: {ours:?}");
        (worst, count) = (worst.max(difference), count + 1);
    }
    println!("{count} trips, the worst {worst:.2} s out");
    assert!(count > 0);
}

#[test]
#[ignore = "needs the real buildings"]
fn towers_are_real_elements_and_typical_floors_cost_little() {
    for name in ["Triton Center", "Sears Tower", "Glass Tower"] {
        let scene = Scene::of(&import(name));
        let real = scene.pieces().iter().filter(|piece| !matches!(piece.element.shape, Shape::Faces(_)));
        let share = real.map(|piece| piece.surface_area().0).sum::<f64>() / scene.surface_area().0;
        println!("{name}: {:.1}% of the area is real elements", 100.0 * share);
        assert!(share >= 0.9);
    }
    let [tall, small] =
        ["Simple - 500 Floors", "Simple"].map(|name| native::to_string(&import(name)).unwrap().len());
    println!("500 floors save to {:.2} times the bytes of 11", tall as f64 / small as f64);
    assert!(tall < 4 * small);
}

#[test]
#[ignore = "needs the real buildings"]
fn every_served_floor_of_the_largest_towers_can_be_reached() {
    for (name, count) in [("Triton Center", 150), ("The Spire", 261)] {
        let building = import(name);
        let served =
            building.cars.values().fold(FloorSet::default(), |floors, car| floors.union(&car.serves()));
        let upper = served.iter().filter(|floor| *floor != FloorNumber::GROUND);
        let trips = upper.map(|floor| Passenger::new(Seconds::ZERO, FloorNumber::GROUND, floor));
        let mut scenario = Scenario::of(trips.collect::<Vec<_>>());
        scenario.walking = false;
        let summary = run(&building, &scenario, &AtomicBool::new(false)).unwrap().summary;
        assert_eq!((served.len(), summary.delivered + 1), (count, count), "{name}");
    }
}

#[test]
#[ignore = "needs the real buildings"]
fn every_building_with_cars_delivers_everyone_who_has_a_route() {
    let mut runs = 0;
    for entry in std::fs::read_dir(folder().join("buildings")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        let building = import(&name);
        if building.populations().iter().all(|(_, people)| *people == 0) {
            continue;
        }
        let mut scenario = Scenario::new(Pattern::TwoWay);
        (scenario.duration, scenario.demand) = (Seconds(3600.0), 3.0);
        let summary = run(&building, &scenario, &AtomicBool::new(false)).unwrap().summary;
        let (people, unreachable, wait) = (summary.passengers, summary.unreachable, summary.wait.mean.0);
        let unwalked = summary.started_at_landing.len();
        println!(
            "{name}: {people} people, {unreachable} without a route, mean wait {wait:.0} s, {unwalked} floors not walked"
        );
        assert_eq!(summary.delivered + unreachable, people, "{name}");
        runs += 1;
    }
    assert!(runs > 0);
}
