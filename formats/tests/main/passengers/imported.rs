//! Traffic in the original simulator's own buildings.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use hoistway_sim::building::{Building, FloorNumber, FloorSet, Pattern};
use hoistway_sim::traffic::{Fate, Passenger, Scenario, run};
use hoistway_sim::units::Seconds;

fn folder() -> PathBuf {
    std::env::var_os("HOISTWAY_LEGACY").expect("HOISTWAY_LEGACY names the Skyscraper folder").into()
}

fn open(path: &Path) -> Building {
    hoistway_formats::open(path, &Default::default(), &Default::default()).unwrap().building
}

fn named(name: &str) -> Building {
    open(&folder().join(format!("buildings/{name}.bld")))
}

#[test]
#[ignore = "needs the Skyscraper folder in HOISTWAY_LEGACY"]
fn every_building_with_cars_delivers_everyone_who_has_a_route() {
    let files = std::fs::read_dir(folder().join("buildings")).unwrap().map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> = files.filter(|path| hoistway_formats::is_script(path)).collect();
    scripts.sort();
    assert!(!scripts.is_empty());
    for path in scripts {
        let building = open(&path);
        for walking in [false, true].into_iter().filter(|_| !building.cars.is_empty()) {
            let mut scenario = Scenario::new(Pattern::Lunch);
            (scenario.demand, scenario.duration, scenario.walking) = (5.0, Seconds(3600.0), walking);
            let summary = run(&building, &scenario, &AtomicBool::new(false)).unwrap().summary;
            let (name, [all, delivered, unreachable]) = (
                path.file_stem().unwrap().display(),
                [summary.passengers, summary.delivered, summary.unreachable],
            );
            println!(
                "{name}, walking {walking}: {delivered} of {all} delivered, {unreachable} without a route"
            );
            assert_eq!(delivered + unreachable, all, "{name}");
        }
    }
}

#[test]
#[ignore = "needs the Skyscraper folder in HOISTWAY_LEGACY"]
fn every_served_floor_of_the_tallest_towers_is_reached() {
    for (name, count) in [("Triton Center", 150), ("The Spire", 261)] {
        let building = named(name);
        let served = building.cars.values().fold(FloorSet::default(), |all, car| all.union(&car.serves()));
        assert_eq!(served.len(), count, "{name}");
        let there_and_back = |floor| [(FloorNumber::GROUND, floor), (floor, FloorNumber::GROUND)];
        let people =
            served.iter().flat_map(there_and_back).map(|(from, to)| Passenger::new(Seconds::ZERO, from, to));
        let mut scenario = Scenario::of(people.collect::<Vec<_>>());
        scenario.walking = false;
        for trip in run(&building, &scenario, &AtomicBool::new(false)).unwrap().trips {
            assert!(matches!(trip.fate, Fate::Delivered(_)), "{name}: {trip:?}");
        }
    }
}
