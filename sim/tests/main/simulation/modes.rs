//! The key switches.

use hoistway_sim::building::Direction;
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::Action;

use super::*;

fn press(floor: i32) -> Action {
    Action::Floor { car: FIRST, deck: 0, floor: FloorNumber(floor) }
}

fn switched_to(mode: ServiceMode) -> Simulation {
    let mut simulation = Simulation::new(&tower(10, 1), &Scenario::empty()).unwrap();
    simulation.act(Action::SetMode { car: FIRST, mode });
    simulation.act(Action::Call { car: FIRST, floor: FloorNumber(2), direction: Direction::Up });
    simulation
}

#[test]
fn riders_and_calls_are_handed_to_another_car_in_or_out_of_the_group() {
    let mut apart = tower(20, 2);
    apart.cars.get_mut(SECOND).unwrap().group = None;
    for building in [tower(20, 2), apart] {
        for (&mode, &control) in
            ServiceMode::ALL[1..].iter().flat_map(|mode| Control::ALL.iter().map(move |by| (mode, by)))
        {
            let scenario = riders(&[(0.0, 0, 19), (0.0, 0, 18), (1.0, 15, 17)], control);
            let mut simulation = Simulation::new(&building, &scenario).unwrap();
            simulation.act(Action::SetMode { car: SECOND, mode: ServiceMode::OutOfService });
            play_until(&mut simulation, FIRST, |car| car.floor.0 == 3);
            simulation.act(Action::SetMode { car: SECOND, mode: ServiceMode::Normal });
            simulation.act(Action::SetMode { car: FIRST, mode });
            let outcome = finished(simulation).outcome();
            assert_eq!((outcome.summary.delivered, outcome.cars[1].carried), (3, 3), "{mode}, {control}");
        }
    }
}

#[test]
fn a_car_out_of_service_obeys_nothing_until_it_is_back() {
    let mut simulation = switched_to(ServiceMode::OutOfService);
    simulation.act(press(5));
    simulation.act(Action::OpenDoors(FIRST));
    let mut simulation = finished(simulation);
    assert_eq!(openings(&simulation, FIRST), [0; 0]);
    simulation.act(Action::SetMode { car: FIRST, mode: ServiceMode::Normal });
    assert_eq!(openings(&finished(simulation), FIRST), [2]);
}

#[test]
fn an_independent_car_ignores_landings_and_waits_open() {
    let mut simulation = finished(switched_to(ServiceMode::Independent));
    assert!(is_open(&simulation.car(FIRST).unwrap()));
    simulation.act(press(5));
    let simulation = finished(simulation);
    assert_eq!(openings(&simulation, FIRST), [0, 5]);
    assert!(is_open(&simulation.car(FIRST).unwrap()));
}

#[test]
fn a_car_on_inspection_creeps_and_stays_shut() {
    let mut simulation = switched_to(ServiceMode::Inspection);
    simulation.act(press(5));
    assert!((play_until(&mut simulation, FIRST, |car| car.floor.0 == 3).velocity.0 - 0.63).abs() < 1e-9);
    let simulation = finished(simulation);
    assert_eq!((simulation.car(FIRST).unwrap().floor.0, openings(&simulation, FIRST).len()), (5, 0));
}

#[test]
fn a_recalled_car_turns_back_without_opening_and_a_firefighter_takes_it_on() {
    let mut building = tower(20, 1);
    building.cars.get_mut(FIRST).unwrap().recall = Some(FloorNumber(1));
    let mut simulation = Simulation::new(&building, &riders(&[(0.0, 0, 19)], Control::Eta)).unwrap();
    play_until(&mut simulation, FIRST, |car| car.floor.0 == 6);
    simulation.act(Action::SetMode { car: FIRST, mode: ServiceMode::FireRecall });
    simulation.act(press(9));
    let mut simulation = finished(simulation);
    let car = simulation.car(FIRST).unwrap();
    assert_eq!((openings(&simulation, FIRST), car.load, is_open(&car)), (vec![0, 1], 0, true));

    simulation.act(Action::SetMode { car: FIRST, mode: ServiceMode::Firefighter });
    simulation.act(press(9));
    let mut simulation = finished(simulation);
    assert_eq!((simulation.car(FIRST).unwrap().floor.0, openings(&simulation, FIRST).len()), (9, 2));
    simulation.act(Action::OpenDoors(FIRST));
    assert!(is_open(&finished(simulation).car(FIRST).unwrap()));
}
