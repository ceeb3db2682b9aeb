//! Early notice, doors that open while levelling or nudge shut, and another speed downwards.

use hoistway_sim::building::behaviour::{ArrivalNotice, CarBehaviour};
use hoistway_sim::building::{Direction, Pattern};
use hoistway_sim::elevator::{ServiceMode, flight_time};
use hoistway_sim::traffic::Action;
use hoistway_sim::units::{Metres, Speed};

use super::*;

fn tower_with(cars: u32, change: impl Fn(&mut CarBehaviour)) -> Building {
    let mut building = tower(12, cars);
    building.cars.update_all(|_, car| change(&mut car.behaviour));
    building
}

/// A car is called from the ground to go down from floor 9.
fn called(building: &Building) -> Simulation {
    let mut run = Simulation::new(building, &Scenario::empty()).unwrap();
    run.act(Action::Call { car: FIRST, floor: FloorNumber(9), direction: Direction::Down });
    run.seek(Seconds(40.0));
    run
}

fn times(run: &Simulation, is_it: impl Fn(Happening) -> bool) -> Vec<Seconds> {
    run.events().iter().filter(|event| is_it(event.what)).map(|event| event.time).collect()
}

fn stops(run: &Simulation) -> Vec<Seconds> {
    times(run, |what| matches!(what, Happening::Stopped { .. }))
}

fn chimes(run: &Simulation) -> Vec<Seconds> {
    times(run, |what| matches!(what, Happening::Chime { .. }))
}

fn car_at(run: &mut Simulation, time: Seconds) -> CarState {
    run.seek(time);
    run.car(FIRST).unwrap()
}

#[test]
fn doors_start_at_their_distance_from_the_sill_and_the_car_stops_when_it_would_have() {
    let building = tower_with(1, |it| it.early_opening = Some(Metres(0.1)));
    let (mut early, plain) = (called(&building), called(&tower(12, 1)));
    let opens = times(&early, |what| matches!(what, Happening::DoorsOpening { .. }))[0];
    assert_eq!(stops(&early)[0], stops(&plain)[0]);
    let to_go = building.floors.elevation(FloorNumber(9)) - car_at(&mut early, opens).decks[0].height;
    assert!((to_go.0 - 0.1).abs() < 1e-6, "{to_go:?}");
    let levelling = car_at(&mut early, opens + Seconds(0.5));
    assert!(levelling.velocity.0 > 0.0 && levelling.decks[0].doors[0] > 0.0);
    assert_eq!(car_at(&mut early, opens - Seconds(0.1)).decks[0].doors[0], 0.0);
}

#[test]
fn the_lantern_lights_on_braking_on_levelling_or_never() {
    let with = |notice| called(&tower_with(1, |it| it.arrival_notice = notice));
    let lit = Some((FloorNumber(9), Direction::Down));

    let mut run = with(ArrivalNotice::Braking);
    let (stop, &[chime]) = (stops(&run)[0], &chimes(&run)[..]) else { panic!("{:?}", run.events()) };
    let [before, after] = [-0.05, 0.05].map(|by| car_at(&mut run, chime + Seconds(by)));
    assert!(before.acceleration.0.abs() < 1e-9 && after.acceleration.0 < 0.0);
    assert_eq!((before.decks[0].early_lantern, after.decks[0].early_lantern), (None, lit));
    assert_eq!(car_at(&mut run, stop + Seconds(0.1)).decks[0].lantern, Some(Direction::Down));
    assert_eq!(chimes(&with(ArrivalNotice::BrakingAndStopping)), [chime, stop]);

    let levelling = chimes(&with(ArrivalNotice::Levelling))[0];
    assert!(chime < levelling && levelling < stop);
    assert_eq!(car_at(&mut with(ArrivalNotice::Never), stop + Seconds(1.0)).decks[0].lantern, None);
}

#[test]
fn a_recall_puts_an_early_lantern_out() {
    let mut run = called(&tower_with(1, |it| it.arrival_notice = ArrivalNotice::Braking));
    let chime = chimes(&run)[0];
    run.seek(chime + Seconds(0.2));
    run.act(Action::SetMode { car: FIRST, mode: ServiceMode::FireRecall });
    assert_eq!(run.car(FIRST).unwrap().decks[0].early_lantern, None);
    play_until(&mut run, FIRST, is_open);
    assert_eq!(openings(&run, FIRST), [0]);
}

#[test]
fn a_car_comes_down_at_its_own_speed() {
    let building = tower_with(1, |it| it.down_speed = Some(Speed(0.5)));
    let scenario = riders(&[(0.0, 9, 0)], Control::Collective);
    let run = finished(Simulation::new(&building, &scenario).unwrap());
    let departures = times(&run, |what| matches!(what, Happening::Departed { .. }));
    let (car, rise) = (building.cars.get(FIRST).unwrap(), building.floors.elevation(FloorNumber(9)));
    for (flight, speed) in [car.speed, Speed(0.5)].into_iter().enumerate() {
        let expected = car.start_delay + flight_time(rise, speed, car.acceleration, car.jerk);
        assert!((stops(&run)[flight] - departures[flight] - expected).0.abs() < 1e-9);
    }
}

#[test]
fn doors_that_are_held_too_long_nudge_shut_and_take_everyone() {
    let mut building = tower(12, 1);
    building.cars.update_all(|_, car| car.decks[0].doors[0].behaviour.nudge_after = Some(Seconds(20.0)));
    let scenario = riders(&[(0.0, 0, 4), (23.0, 0, 6)], Control::Collective);
    let mut run = Simulation::new(&building, &scenario).unwrap();
    play_until(&mut run, FIRST, is_open);
    run.act(Action::HoldDoorway { car: FIRST, held: true });
    let opened = run.now();
    assert!(is_open(&car_at(&mut run, opened + Seconds(19.8))));
    assert!(car_at(&mut run, opened + Seconds(20.2)).nudging);
    run.act(Action::OpenDoors(FIRST));
    let shut = play_until(&mut run, FIRST, |car| !car.nudging);
    assert!(shut.decks[0].doors[0] < 0.02 && run.now() > opened + Seconds(24.0), "{shut:?}");
    assert_eq!(finished(run).outcome().summary.delivered, 2);
}

#[test]
fn everyone_is_delivered_and_nobody_steps_through_a_moving_doorway() {
    for (&notice, &control) in ArrivalNotice::ALL.iter().zip(Control::ALL.iter().cycle()) {
        let building = tower_with(3, |it| {
            (it.arrival_notice, it.early_opening) = (notice, Some(Metres(5.0)));
            it.down_speed = Some(Speed(1.0));
        });
        let mut scenario = Scenario::new(Pattern::Lunch);
        (scenario.walking, scenario.dispatcher) = (false, Some(built_in(control)));
        let run = finished(Simulation::new(&building, &scenario).unwrap());
        let summary = outcome(&building, &scenario).summary;
        assert!(summary.passengers > 100 && summary.delivered == summary.passengers);
        let mut moving = std::collections::BTreeSet::new();
        for event in run.events() {
            match event.what {
                Happening::Departed { car, .. } => assert!(moving.insert(car)),
                Happening::Stopped { car, .. } => assert!(moving.remove(&car)),
                Happening::Boarded { car, .. } | Happening::Alighted { car, .. } => {
                    assert!(!moving.contains(&car), "{notice}: {event:?}")
                }
                _ => {}
            }
        }
    }
}
