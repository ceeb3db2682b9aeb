//! The traffic simulation.

mod arrivals;
mod calls;
#[path = "../../benches/cases/mod.rs"]
mod cases;
mod figures;
mod margins;
mod modes;
mod properties;
mod routes;
mod uses;

use std::sync::atomic::AtomicBool;

use hoistway_sim::building::{Building, CarId, Control, FloorNumber, FloorSet, Use};
use hoistway_sim::dispatch::built_in;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{CarState, Happening, Outcome, Passenger, Scenario, Simulation, run};
use hoistway_sim::units::Seconds;

const FIRST: CarId = CarId(1);
const SECOND: CarId = CarId(2);

fn tower(floors: u32, cars: u32) -> Building {
    Tower::new(Use::Office, floors, cars).build().unwrap()
}

fn floors(numbers: impl IntoIterator<Item = i32>) -> FloorSet {
    numbers.into_iter().map(FloorNumber).collect()
}

fn serve(building: &mut Building, car: CarId, numbers: impl IntoIterator<Item = i32>) {
    building.cars.get_mut(car).unwrap().decks[0].doors[0].serves = floors(numbers);
}

/// These trips of time, from and to, without walking.
fn riders(trips: &[(f64, i32, i32)], control: Control) -> Scenario {
    let passenger = |&(time, from, to)| Passenger::new(Seconds(time), FloorNumber(from), FloorNumber(to));
    let mut scenario = Scenario::of(trips.iter().map(passenger).collect::<Vec<_>>());
    (scenario.walking, scenario.dispatcher) = (false, Some(built_in(control)));
    scenario
}

fn outcome(building: &Building, scenario: &Scenario) -> Outcome {
    run(building, scenario, &AtomicBool::new(false)).unwrap()
}

fn finished(mut simulation: Simulation) -> Simulation {
    simulation.finish(&AtomicBool::new(false)).unwrap();
    simulation
}

/// Plays on until a car is as wanted, which must be within ten minutes.
#[track_caller]
fn play_until(simulation: &mut Simulation, car: CarId, wanted: impl Fn(&CarState) -> bool) -> CarState {
    for _ in 0..6000 {
        let state = simulation.car(car).unwrap();
        if wanted(&state) {
            return state;
        }
        simulation.seek(simulation.now() + Seconds(0.1));
    }
    panic!("the car is still {:?}", simulation.car(car));
}

fn is_open(car: &CarState) -> bool {
    car.decks.iter().any(|deck| deck.doors.contains(&1.0))
}

/// The floors where a car has opened, in order.
fn openings(simulation: &Simulation, of: CarId) -> Vec<i32> {
    let opening = |what| match what {
        Happening::DoorsOpening { car, floor, .. } if car == of => Some(floor.0),
        _ => None,
    };
    simulation.events().iter().filter_map(|event| opening(event.what)).collect()
}
