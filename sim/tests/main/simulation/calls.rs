//! Calls, lanterns and doors, under each dispatcher.

use hoistway_sim::building::{Deck, Direction, DoorSet, Side};
use hoistway_sim::elevator::flight_time;
use hoistway_sim::traffic::Action;

use super::*;

fn idle(building: &Building, control: Control) -> Simulation {
    Simulation::new(building, &riders(&[], control)).unwrap()
}

#[test]
fn one_trip_takes_what_its_doors_and_flights_take() {
    let building = tower(10, 1);
    let car = building.cars.get(FIRST).unwrap();
    let flight = |from, to| {
        let rise = building.floors.elevation(FloorNumber(to)) - building.floors.elevation(FloorNumber(from));
        car.start_delay + flight_time(rise, car.speed, car.acceleration, car.jerk)
    };
    let doors = car.decks[0].doors[0].timings;
    let stop = doors.open + doors.dwell.max(doors.transfer + doors.close_delay) + doors.close;
    for &control in Control::ALL {
        let trip = outcome(&building, &riders(&[(5.0, 7, 2)], control)).trips[0];
        assert!((trip.wait.unwrap() - flight(0, 7)).abs().0 < 1e-9);
        assert!((trip.time_to_destination.unwrap() - flight(0, 7) - stop - flight(7, 2)).abs().0 < 1e-9);
    }
}

#[test]
fn a_call_where_the_car_stands_opens_it_and_turns_closing_doors_back() {
    let building = tower(6, 1);
    for &control in &[Control::Collective, Control::Eta, Control::Destination] {
        let mut first = Simulation::new(&building, &riders(&[(0.0, 0, 3)], control)).unwrap();
        play_until(&mut first, FIRST, is_open);
        play_until(&mut first, FIRST, |car| car.decks[0].doors[0] < 0.5);
        let both = riders(&[(0.0, 0, 3), (first.now().0, 0, 4)], control);
        let both = finished(Simulation::new(&building, &both).unwrap());
        assert_eq!(openings(&both, FIRST)[..4], [0, 0, 3, 4]);
        assert_eq!(both.outcome().summary.wait.max, Seconds::ZERO);
    }
}

#[test]
fn the_lantern_shows_the_way_the_car_will_leave() {
    for &control in Control::ALL {
        let mut simulation = idle(&tower(10, 1), control);
        simulation.act(Action::Call { car: FIRST, floor: FloorNumber(6), direction: Direction::Down });
        assert!(simulation.instant().call_lit(FIRST, FloorNumber(6), Direction::Down));
        let car = play_until(&mut simulation, FIRST, is_open);
        assert_eq!((car.floor, car.decks[0].lantern), (FloorNumber(6), Some(Direction::Down)));
        assert!(!simulation.instant().call_lit(FIRST, FloorNumber(6), Direction::Down));
        assert!(simulation.events().iter().any(|event| matches!(event.what, Happening::Chime { .. })));

        // At its last stop with no call there it is going nowhere, and says so.
        simulation.act(Action::Floor { car: FIRST, deck: 0, floor: FloorNumber(2) });
        assert_eq!(simulation.car(FIRST).unwrap().decks[0].lamps, [FloorNumber(2)]);
        let car = play_until(&mut simulation, FIRST, |car| car.floor == FloorNumber(2) && is_open(car));
        assert_eq!((car.decks[0].lantern, car.decks[0].lamps.len()), (None, 0));
    }
}

#[test]
fn a_flight_takes_a_new_stop_only_while_it_can_brake() {
    let stops = |called_at: f64| {
        let scenario = riders(&[(0.0, 0, 19), (called_at, 8, 12)], Control::Collective);
        openings(&finished(Simulation::new(&tower(20, 1), &scenario).unwrap()), FIRST)
    };
    assert_eq!(stops(9.0)[..4], [0, 8, 12, 19]);
    assert_eq!(stops(20.0)[..4], [0, 19, 8, 12]);
}

#[test]
fn a_full_car_passes_calls_by() {
    let mut building = tower(10, 1);
    building.cars.get_mut(FIRST).unwrap().capacity = 2;
    for &control in Control::ALL {
        let scenario = riders(&[(0.0, 0, 9), (0.0, 0, 9), (1.0, 4, 6)], control);
        let simulation = finished(Simulation::new(&building, &scenario).unwrap());
        assert_eq!(openings(&simulation, FIRST)[..4], [0, 9, 4, 6], "{control}");
    }
}

#[test]
fn in_a_bank_of_different_ranges_people_wait_for_a_car_that_goes_their_way() {
    let mut building = tower(12, 2);
    serve(&mut building, FIRST, 0..=5);
    for &control in Control::ALL {
        let outcome =
            outcome(&building, &riders(&[(0.0, 0, 11), (0.0, 3, 9), (40.0, 0, 10), (90.0, 8, 1)], control));
        assert!(
            outcome.trips.iter().all(|trip| (trip.rides, trip.first_car) == (1, Some(SECOND))),
            "{control}"
        );
        assert_eq!(outcome.cars[0].carried, 0);
    }
}

#[test]
fn only_the_door_that_serves_a_floor_opens_there() {
    let mut building = tower(6, 1);
    serve(&mut building, FIRST, [0, 1]);
    building.cars.get_mut(FIRST).unwrap().decks[0].doors.push(DoorSet::new(Side::Rear, floors([1, 4])));
    let mut simulation =
        Simulation::new(&building, &riders(&[(0.0, 0, 1), (0.0, 0, 4)], Control::Eta)).unwrap();
    for (floor, doors) in [(0, [1.0, 0.0]), (1, [1.0, 1.0]), (4, [0.0, 1.0])] {
        let car = play_until(&mut simulation, FIRST, |car| car.floor.0 == floor && is_open(car));
        assert_eq!(car.decks[0].doors, doors);
    }
}

#[test]
fn two_decks_serve_two_floors_in_one_stop() {
    let mut building = tower(8, 1);
    serve(&mut building, FIRST, [0, 2, 4, 6]);
    let mut upper = Deck::new(vec![DoorSet::new(Side::Front, floors([1, 3, 5, 7]))]);
    upper.floors_up = 1;
    building.cars.get_mut(FIRST).unwrap().decks.push(upper);
    for &control in Control::ALL {
        let mut simulation =
            Simulation::new(&building, &riders(&[(0.0, 0, 6), (0.0, 1, 7)], control)).unwrap();
        let car = play_until(&mut simulation, FIRST, |car| car.floor.0 == 6 && car.velocity.0 == 0.0);
        assert_eq!(car.decks[1].height, building.floors.elevation(FloorNumber(7)));
        assert_eq!((car.decks[0].load, car.decks[1].load), (1, 1), "{control}");
        assert_eq!(finished(simulation).outcome().summary.delivered, 2);
    }
}

#[test]
fn a_keypad_names_the_car_that_comes_and_goes_unasked() {
    let mut building = tower(12, 2);
    serve(&mut building, FIRST, 0..=5);
    let mut simulation = idle(&building, Control::Destination);
    simulation.act(Action::Keypad { car: FIRST, floor: FloorNumber(3), to: FloorNumber(10) });
    assert_eq!(simulation.instant().assignments[0].car, SECOND);
    play_until(&mut simulation, SECOND, is_open);
    assert_eq!(simulation.instant().assignments[0].car, SECOND);
    assert_eq!(openings(&finished(simulation), SECOND), [3, 10]);
}

#[test]
fn someone_in_the_doorway_holds_the_doors_and_the_buttons_work_them() {
    let mut simulation = idle(&tower(6, 1), Control::Collective);
    simulation.act(Action::OpenDoors(FIRST));
    simulation.act(Action::Floor { car: FIRST, deck: 0, floor: FloorNumber(4) });
    play_until(&mut simulation, FIRST, is_open);
    simulation.act(Action::CloseDoors(FIRST));
    simulation.seek(simulation.now() + Seconds(1.0));
    assert!(!is_open(&simulation.car(FIRST).unwrap()));

    simulation.act(Action::HoldDoorway { car: FIRST, held: true });
    simulation.seek(Seconds(500.0));
    assert!(is_open(&simulation.car(FIRST).unwrap()));
    simulation.act(Action::HoldDoorway { car: FIRST, held: false });
    assert_eq!(openings(&finished(simulation), FIRST), [0, 0, 4]);
}

#[test]
fn an_idle_car_goes_to_its_parking_floor() {
    let mut building = tower(10, 1);
    building.cars.get_mut(FIRST).unwrap().parking = Some(FloorNumber(5));
    for &control in Control::ALL {
        let simulation = finished(Simulation::new(&building, &riders(&[(0.0, 0, 9)], control)).unwrap());
        assert_eq!(
            (openings(&simulation, FIRST), simulation.car(FIRST).unwrap().floor),
            (vec![0, 9], FloorNumber(5))
        );
    }
}

#[test]
fn a_manual_door_takes_someone_a_moment_to_work() {
    let mut building = tower(4, 1);
    let journey = |building: &Building| {
        outcome(building, &riders(&[(0.0, 0, 3)], Control::Collective)).summary.journey.mean
    };
    let automatic = journey(&building);
    let door = &mut building.cars.get_mut(FIRST).unwrap().decks[0].doors[0];
    door.manual = true;
    let working = door.timings.transfer * 2.0;
    assert!((journey(&building) - automatic - working).abs().0 < 1e-9);
}

#[test]
fn a_keypad_says_why_it_names_no_car() {
    use hoistway_sim::elevator::ServiceMode;
    use hoistway_sim::traffic::KeypadStatus;
    let mut building = tower(7, 2);
    serve(&mut building, FIRST, 0..=3);
    serve(&mut building, SECOND, [0, 4, 5, 6]);
    let mut simulation = idle(&building, Control::Destination);
    let answers = |simulation: &Simulation| -> Vec<_> {
        simulation.instant().keypad_messages.iter().map(|message| (message.to.0, message.status)).collect()
    };
    let key = |to| Action::Keypad { car: FIRST, floor: FloorNumber(2), to: FloorNumber(to) };
    simulation.act(key(5));
    assert_eq!(answers(&simulation), [(5, KeypadStatus::NotServed)]);
    simulation.seek(Seconds(5.0));
    simulation.act(key(2));
    simulation.seek(Seconds(12.0));
    assert_eq!(answers(&simulation), [(2, KeypadStatus::AlreadyHere)]);
    simulation.seek(Seconds(14.0));
    assert_eq!(answers(&simulation), []);

    simulation.act(Action::SetMode { car: FIRST, mode: ServiceMode::OutOfService });
    simulation.act(key(0));
    assert_eq!(answers(&simulation), [(0, KeypadStatus::OutOfService)]);
    simulation.act(Action::SetMode { car: FIRST, mode: ServiceMode::Normal });
    assert_eq!((answers(&simulation), simulation.instant().assignments[0].car), (vec![], FIRST));
}
