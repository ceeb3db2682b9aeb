//! Traffic in the original simulator's own buildings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use hoistway_sim::building::{Building, FloorNumber, FloorSet, Pattern};
use hoistway_sim::traffic::{Action, Fate, Happening, Passenger, Scenario, Simulation, run};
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

#[test]
#[ignore = "needs the Skyscraper folder in HOISTWAY_LEGACY"]
fn trips_take_as_long_as_they_do_in_the_original() {
    let (mut buildings, mut errors) = (BTreeMap::new(), Vec::new());
    for row in csv::Reader::from_path(folder().join("trips.csv")).unwrap().deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let building = buildings.entry(row["building"].clone()).or_insert_with_key(|name| named(name));
        let (car, stated) = building.cars.iter().nth(number("car") as usize - 1).unwrap();
        let mut simulation = Simulation::new(building, &Scenario::empty()).unwrap();
        // Going first to the start of the trip, and stopping the clock there so that no car parks.
        let [_, taken] = ["from", "to"].map(|end| {
            let (floor, since) = (FloorNumber(number(end) as i32), simulation.events().len());
            let deck = stated.decks.iter().position(|deck| deck.serves().contains(floor)).unwrap();
            simulation.act(Action::Floor { car, deck, floor });
            while !simulation.car(car).unwrap().decks[deck].lamps.is_empty() {
                simulation.seek(simulation.now() + Seconds(1.0));
            }
            let flight = simulation.events()[since..].iter().map(|event| match event.what {
                Happening::Departed { .. } => -event.time - stated.start_delay,
                Happening::Stopped { .. } => event.time,
                _ => Seconds::ZERO,
            });
            flight.sum::<Seconds>().0
        });
        errors.push((taken - number("seconds")).abs());
        assert!(errors[errors.len() - 1] <= 1.5, "{taken:.2} s for {row:?}");
    }
    assert!(!errors.is_empty());
    println!("{} trips, at most {:.2} s apart", errors.len(), errors.iter().copied().fold(0.0, f64::max));
}
