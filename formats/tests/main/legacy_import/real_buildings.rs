//! The buildings of a Skyscraper folder, which `HOISTWAY_LEGACY` names.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use hoistway_formats::legacy::Outcome;
use hoistway_formats::{Progress, native};
use hoistway_sim::building::{Building, Car, CarId, FloorNumber, FloorSet, Pattern, Shape};
use hoistway_sim::elevator::flight_time;
use hoistway_sim::geometry::Scene;
use hoistway_sim::traffic::{Fate, Passenger, Scenario, run};
use hoistway_sim::units::Seconds;

use super::import_at;

pub(super) fn folder() -> PathBuf {
    std::env::var_os("HOISTWAY_LEGACY")
        .expect("set HOISTWAY_LEGACY to the folder that holds buildings/")
        .into()
}

pub(super) fn import(name: &str) -> Building {
    let path = folder().join(format!("buildings/{name}.bld"));
    import_at(&path, &Progress::default()).unwrap().building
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
fn every_building_with_cars_delivers_everyone_who_has_a_route() {
    let files = std::fs::read_dir(folder().join("buildings")).unwrap().map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> = files.filter(|path| hoistway_formats::is_script(path)).collect();
    scripts.sort();
    assert!(!scripts.is_empty());
    for path in scripts {
        let building = import(&path.file_stem().unwrap().to_string_lossy());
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
#[ignore = "needs the real buildings"]
fn every_served_floor_of_the_tallest_towers_is_reached() {
    for (name, count) in [("Triton Center", 150), ("The Spire", 261)] {
        let building = import(name);
        let served = building.cars.values().map(Car::serves).collect::<FloorSet>();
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
#[ignore = "needs the real buildings"]
fn moving_a_facade_of_triton_center_leaves_no_wall_or_slab_behind() {
    use hoistway_sim::building::{Object, Owner};
    use hoistway_sim::edit::elements::{Scope, move_with_joins};
    use hoistway_sim::glam::DVec2;

    let (mut building, floor) = (import("Triton Center"), FloorNumber(10));
    let own = |building: &Building| -> Vec<_> {
        let here =
            building.elements.iter().filter(|(_, it)| it.owner == Owner::Building && it.on.includes(floor));
        here.map(|(id, it)| (id, it.name.clone(), it.shape.footprint())).collect()
    };
    let at_front = |building: &Building, y: f64| {
        own(building).iter().filter(|(.., corners)| corners.iter().any(|at| (at.y - y).abs() < 0.2)).count()
    };
    let (front, _, corners) =
        own(&building).into_iter().find(|(_, name, _)| name == "FrontWindowsInt").unwrap();
    let (y, before) = (corners[0].y, at_front(&building, corners[0].y));
    let mut other = building.clone();
    move_with_joins(&mut building, &[Object::Element(front)], DVec2::Y * -2.0, Scope::AllFloors).unwrap();
    assert!(before > 4);
    assert_eq!((at_front(&building, y), at_front(&building, y - 2.0)), (0, before));

    let walls =
        own(&other).into_iter().filter(|(id, ..)| other.elements.get(*id).unwrap().shape.wall().is_some());
    for (wall, name, _) in walls.collect::<Vec<_>>() {
        let moved = move_with_joins(&mut other, &[Object::Element(wall)], DVec2::Y * 0.01, Scope::AllFloors);
        assert!(moved.is_ok(), "{name}: {moved:?}");
    }
}

#[test]
#[ignore = "needs the real buildings"]
fn few_commands_of_the_real_buildings_are_skipped() {
    let files = std::fs::read_dir(folder().join("buildings")).unwrap().map(|entry| entry.unwrap().path());
    let (mut skipped, mut by_command) = (0, BTreeMap::<_, usize>::new());
    for path in files.filter(|path| hoistway_formats::is_script(path)) {
        let report =
            hoistway_formats::open(&path, &Default::default(), &Progress::default()).unwrap().import.unwrap();
        skipped += report.skipped;
        for entry in report.entries.into_iter().filter(|entry| entry.outcome == Outcome::Kept) {
            *by_command.entry(entry.diagnostic.message).or_default() += entry.count;
        }
    }
    println!("{skipped} commands are skipped, of which these are kept: {by_command:?}");
    assert!((1..1500).contains(&skipped));
}
