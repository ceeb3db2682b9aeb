//! The ways that people find through a building.

use std::collections::HashMap;

use hoistway_sim::building::{Duty, Pattern};
use hoistway_sim::traffic::{Activity, Fate};

use super::*;

#[test]
fn people_change_cars_at_a_sky_lobby() {
    let mut building = tower(20, 2);
    serve(&mut building, FIRST, [0, 10]);
    serve(&mut building, SECOND, 10..20);
    building.cars.get_mut(SECOND).unwrap().group = None;
    for walking in [false, true] {
        let mut scenario = riders(&[(0.0, 0, 17), (0.0, 19, 0)], Control::Eta);
        scenario.walking = walking;
        let outcome = outcome(&building, &scenario);
        assert_eq!((outcome.summary.delivered, outcome.summary.transferred), (2, 2));
        let legs = outcome.rides.iter().filter(|ride| ride.person.0 == 0);
        assert_eq!(legs.map(|ride| (ride.car, ride.from.0)).collect::<Vec<_>>(), [(FIRST, 0), (SECOND, 10)]);
    }
}

#[test]
fn someone_bound_for_a_floor_that_no_car_serves_is_counted_and_shown() {
    let mut building = tower(10, 1);
    serve(&mut building, FIRST, 0..8);
    for &control in Control::ALL {
        let mut simulation =
            Simulation::new(&building, &riders(&[(0.0, 0, 9), (0.0, 0, 7)], control)).unwrap();
        simulation.seek(Seconds(1.0));
        assert_eq!(simulation.instant().people[0].activity, Activity::NoRoute);
        let outcome = finished(simulation).outcome();
        assert_eq!((outcome.trips[0].fate, outcome.summary.delivered), (Fate::Unreachable, 1));
    }
}

#[test]
fn goods_cars_are_ridden_only_where_nothing_else_serves() {
    let mut building = tower(10, 2);
    serve(&mut building, FIRST, 0..8);
    building.cars.get_mut(SECOND).unwrap().duty = Duty::Goods;
    let outcome = outcome(&building, &riders(&[(0.0, 0, 7), (0.0, 5, 0), (0.0, 0, 9)], Control::Eta));
    assert_eq!(
        outcome.trips.iter().map(|trip| trip.first_car.unwrap()).collect::<Vec<_>>(),
        [FIRST, FIRST, SECOND]
    );
}

#[test]
fn cars_outside_any_group_share_the_traffic() {
    let mut building = tower(10, 2);
    building.cars.update_all(|_, car| car.group = None);
    let trips: Vec<_> = (0..100).map(|n| (f64::from(n) * 10.0, 0, 5)).collect();
    let outcome = outcome(&building, &riders(&trips, Control::Collective));
    assert!(outcome.cars.iter().all(|car| car.carried > 30), "{:?}", outcome.groups);
}

#[test]
fn people_take_the_stairs_for_a_floor_or_two_and_where_no_car_goes() {
    let mut building = tower(10, 1);
    serve(&mut building, FIRST, 0..7);
    let mut scenario = riders(&[(0.0, 0, 1), (0.0, 5, 3), (0.0, 3, 5), (0.0, 0, 9)], Control::Eta);
    scenario.walking = true;
    let outcome = outcome(&building, &scenario);
    assert_eq!(outcome.trips.iter().map(|trip| trip.rides).collect::<Vec<_>>(), [0, 0, 1, 1]);
    assert_eq!((outcome.summary.delivered, outcome.summary.walked, outcome.summary.wait.count), (4, 2, 2));
}

#[test]
fn nobody_jumps_from_place_to_place() {
    const STEP: f64 = 0.1;
    let building = tower(6, 2);
    let mut scenario = Scenario::new(Pattern::Lunch);
    scenario.duration = Seconds(200.0);
    for control in [Control::Eta, Control::Destination] {
        scenario.dispatcher = Some(built_in(control));
        let mut simulation = Simulation::new(&building, &scenario).unwrap();
        let mut seen = HashMap::new();
        while !simulation.is_finished() {
            simulation.seek(simulation.now() + Seconds(STEP));
            for person in simulation.instant().people {
                if let Some(before) = seen.insert(person.id, person) {
                    assert!(before.position.distance(person.position) < 1.0, "{before:?} {person:?}");
                }
            }
        }
        assert!(seen.len() > 10);
    }
}

#[test]
fn a_firefighting_car_works_with_its_passenger_group_on_that_groups_floors_only() {
    let mut building = tower(12, 3);
    serve(&mut building, FIRST, 0..=5);
    building.cars.get_mut(SECOND).unwrap().duty = Duty::Fire;
    serve(&mut building, CarId(3), [0, 6, 7, 8, 9, 10]);
    building.cars.get_mut(CarId(3)).unwrap().group = None;
    let trips: Vec<_> = (0..110).map(|n| (f64::from(n) * 3.0, 0, n % 11 + 1)).collect();
    let outcome = outcome(&building, &riders(&trips, Control::Eta));
    let by_fire_car = outcome.trips.iter().filter(|trip| trip.first_car == Some(SECOND));
    let reached: FloorSet = by_fire_car.map(|trip| trip.passenger.to).collect();
    assert_eq!(reached, floors([1, 2, 3, 4, 5, 11]));
}
