//! The round-trip calculation against published examples, the verdict, and sizing.

use std::sync::atomic::AtomicBool;

use hoistway_sim::analysis::{RoundTrip, Verdict, calc, verdict};
use hoistway_sim::building::*;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Acceleration, Jerk, Metres, Seconds, Speed};

#[track_caller]
fn assert_near(found: f64, published: f64, tolerance: f64) {
    assert!((found - published).abs() <= tolerance, "{found} is not within {tolerance} of {published}");
}

/// Times are for opening, closing, starting, the delay before closing, and each person's transfer.
fn tower(above: u32, cars: u32, people: u32, height: f64, drive: [f64; 3], times: [f64; 5]) -> Building {
    let mut tower = Tower::new(Use::Office, above + 1, cars);
    (tower.people_per_floor, tower.floor_height) = (people, Metres(height));
    (tower.speed, tower.acceleration, tower.jerk) = (Speed(drive[0]), Acceleration(drive[1]), Jerk(drive[2]));
    let doors = &mut tower.doors;
    [doors.open, doors.close, tower.start_delay, doors.close_delay, doors.transfer] = times.map(Seconds);
    tower.build().unwrap()
}

fn only(building: &Building, load: f64) -> RoundTrip {
    let [group] = calc(building, Some(load)).try_into().unwrap();
    group
}

fn serve(building: &mut Building, cars: std::ops::RangeInclusive<u32>, floors: &str) {
    let group = building.groups.add(Group::new(floors.into()));
    for id in cars {
        let car = building.cars.get_mut(CarId(id)).unwrap();
        (car.group, car.decks[0].doors[0].serves) = (Some(group), floors.parse().unwrap());
    }
}

const ISO_TIMES: [f64; 5] = [2.0, 2.4, 0.6, 2.0, 1.0];

#[test]
fn iso_8100_32_annex_d_low_zone() {
    let low = only(&tower(13, 6, 84, 4.0, [2.5, 1.0, 1.0], ISO_TIMES), 13.1);
    assert_near(low.stops, 8.4, 0.05);
    assert_near(low.highest_floor, 12.5, 0.05);
    assert_near(low.round_trip.0, 164.9, 0.82);
    assert_near(low.interval.0, 27.5, 0.14);
    assert_near(low.handling_capacity, 142.9, 0.71);
    assert_near(low.handling_percent().unwrap(), 13.1, 0.07);
}

#[test]
fn iso_8100_32_annex_d_high_zone() {
    let mut building = tower(26, 6, 84, 4.0, [5.0, 1.0, 1.0], ISO_TIMES);
    serve(&mut building, 1..=6, "0, 14 to 26");
    let high = only(&building, 13.1);
    assert_near(high.highest_floor, 25.5, 0.05);
    assert_near(high.round_trip.0, 173.2, 0.87);
    assert_near(high.interval.0, 28.9, 0.145);
    assert_near(high.handling_capacity, 136.0, 0.82);
}

#[test]
fn cibse_guide_d_2025_example_2() {
    let building = tower(14, 5, 48, 3.89, [2.5, 0.8, 0.5], [1.8, 2.8, 1.0, 0.0, 1.0]);
    let first = only(&building, 8.064);
    assert_near(first.stops, 6.298_226_383, 1e-6);
    assert_near(first.highest_floor, 12.907_602_472, 1e-6);
    assert_near(first.round_trip.0, 131.722_589_701, 1e-6);
    assert_near(first.interval.0, 26.344_517_940, 1e-6);
    assert_near(first.handling_capacity, 91.829_351_575, 1e-6);
    assert_near(first.handling_percent().unwrap(), 13.665_082_080, 1e-6);
    let improved = only(&building, 7.064);
    assert_near(improved.round_trip.0, 123.022_016_316, 1e-6);
    assert_near(improved.interval.0, 24.604_403_263, 1e-6);
}

#[test]
fn khaleel_2013_unequal_floors() {
    let mut building = tower(14, 1, 100, 4.5, [4.0, 1.0, 1.0], [2.0, 3.0, 0.5, 0.0, 1.2]);
    building.floors.update_all(|number, floor| {
        match number.0 {
            0 => floor.height += Metres(0.5),
            11.. => floor.height -= Metres(0.5),
            _ => {}
        }
        match number.0 {
            1 | 2 => floor.population = 150,
            13 | 14 => floor.population = 50,
            _ => {}
        }
    });
    let group = only(&building, 16.8);
    assert_near(group.stops, 9.737, 0.001);
    assert_near(group.round_trip_by_flights.0, 176.33, 0.02);
}

#[test]
fn mmo_697_and_the_ten_floor_puzzle() {
    // The book states a one-floor flight of 6 s, which this acceleration gives.
    let building = tower(9, 1, 10, 3.0, [1.6, 1.0 / 3.0, 1e6], [2.3, 2.9, 0.0, 0.0, 2.2]);
    let small = only(&building, 6.0);
    assert_near(small.highest_floor, 8.16, 0.005);
    assert_near(small.stops, 4.56, 0.005);
    // It rounds those two, and counts transfers for only 80% of the load.
    let rounding = 2.0 * (8.16 - small.highest_floor) * 1.875 + (4.56 - small.stops) * 9.325;
    assert_near(small.round_trip.0 + rounding - 2.0 * 1.2 * 2.2, 103.567, 0.001);
    let large = only(&building, 15.0);
    assert_near(large.highest_floor, 8.8, 0.05);
    assert_near(large.stops, 7.46, 0.005);
    assert_near(only(&tower(10, 1, 10, 3.0, [1.6, 1.0, 1.0], ISO_TIMES), 12.0).stops, 7.176, 0.0005);
}

#[test]
fn a_shuttle_carries_everyone_who_changes_at_its_sky_lobby() {
    let mut building = tower(20, 6, 10, 4.0, [2.5, 1.0, 1.0], ISO_TIMES);
    serve(&mut building, 1..=2, "0 to 10");
    serve(&mut building, 3..=4, "0, 11");
    serve(&mut building, 5..=6, "11 to 20");
    let groups: Vec<_> =
        calc(&building, None).iter().map(|group| (group.lobby.0, group.population)).collect();
    assert_eq!(groups, [(0, 100.0), (0, 100.0), (11, 90.0)]);
}

#[test]
fn double_decks_stop_less_often_for_each_person() {
    let mut building = tower(21, 1, 50, 4.0, [2.5, 1.0, 1.0], ISO_TIMES);
    let single = only(&building, 13.0);
    let car = building.cars.get_mut(CarId(1)).unwrap();
    car.decks.push(car.decks[0].clone());
    car.decks[1].floors_up = 1;
    let double = only(&building, 13.0);
    assert_near(double.stops, 10.0 * (1.0 - 0.9_f64.powi(26)), 1e-9);
    assert!(double.handling_capacity > 1.7 * single.handling_capacity);
}

fn judged(building: &Building) -> Verdict {
    verdict(building, &AtomicBool::new(false)).unwrap()
}

#[test]
fn the_verdict_names_the_group_that_fails() {
    let mut building = tower(12, 5, 30, 4.0, [2.5, 1.0, 1.0], ISO_TIMES);
    assert!(judged(&building).passes());
    serve(&mut building, 1..=4, "0 to 6");
    serve(&mut building, 5..=5, "0, 7 to 12");
    let found = judged(&building);
    assert!(!found.passes() && found.to_string().starts_with("0, 7 to 12: "), "{found}");
    assert!(found.findings.iter().all(|finding| finding.passes() == (finding.cars.len() == 4)));
    assert!(verdict(&building, &AtomicBool::new(true)).is_err());
}

#[test]
fn people_with_no_route_fail_the_verdict() {
    let mut building = tower(4, 3, 10, 4.0, [2.5, 1.0, 1.0], ISO_TIMES);
    building.wells.retain(|_, well| well.kind == WellKind::Shaft);
    serve(&mut building, 1..=3, "0 to 3");
    let found = judged(&building);
    assert!(!found.passes() && found.to_string().ends_with("people have no route"), "{found}");
}

#[test]
fn the_round_trip_counts_a_slower_way_down_and_doors_that_open_early() {
    let plain = tower(13, 6, 84, 4.0, [2.5, 1.0, 1.0], ISO_TIMES);
    let with = |change: fn(&mut Car)| {
        let mut building = plain.clone();
        building.cars.update_all(|_, car| change(car));
        only(&building, 13.1).round_trip.0 - only(&plain, 13.1).round_trip.0
    };
    let usual = only(&plain, 13.1);
    let travel = usual.highest_floor * 4.0;
    assert_near(with(|car| car.behaviour.down_speed = Some(Speed(1.25))), travel / 1.25 - travel / 2.5, 0.01);
    // At a jerk of 1 m/s³, the last 36 mm take 0.6 s.
    assert_near(
        with(|car| car.behaviour.early_opening = Some(Metres(0.036))),
        -0.6 * (usual.stops + 1.0),
        0.01,
    );
}
