//! Crowds and evacuation.

mod crowding;
#[path = "../../benches/cases/rooms.rs"]
mod rooms;
mod scenarios;
mod verification;

use std::sync::atomic::AtomicBool;

use hoistway_sim::analysis::evacuate;
use hoistway_sim::building::{Building, ElementId, Evacuation, Room, Shape, rectangle};
use hoistway_sim::glam::DVec2;
use hoistway_sim::traffic::{Clearance, Outcome, Scenario, Simulation};
use hoistway_sim::units::Seconds;

fn at_once() -> Evacuation {
    let mut evacuation = Evacuation::default();
    evacuation.pre_movement = Seconds::ZERO;
    evacuation
}

fn closing(names: &[&str]) -> Evacuation {
    let mut evacuation = at_once();
    evacuation.closed = names.iter().map(|&name| name.into()).collect();
    evacuation
}

fn outcome(building: &Building, evacuation: &Evacuation) -> Outcome {
    evacuate(building, evacuation, 1, &AtomicBool::new(false)).unwrap()
}

fn clearance(building: &Building, evacuation: &Evacuation) -> Clearance {
    let clearance = outcome(building, evacuation).clearance.unwrap();
    assert_eq!(clearance.evacuated + clearance.trapped, clearance.people);
    clearance
}

fn simulation(building: &Building, evacuation: &Evacuation) -> Simulation {
    Simulation::new(building, &Scenario::evacuate(evacuation.clone())).unwrap()
}

fn add_room(
    building: &mut Building,
    floors: &str,
    (low, high): (DVec2, DVec2),
    people: u32,
    exit: &str,
) -> ElementId {
    let mut room = Room::new(rectangle(low, high));
    (room.population, room.exit) = (people, exit.into());
    rooms::add(building, floors, Shape::Room(room))
}

fn people_by(clearance: &Clearance, name: &str) -> usize {
    clearance.ways_out.iter().find(|way| way.name == name).unwrap().people
}

#[track_caller]
fn assert_near(what: &str, found: f64, wanted: f64, share: f64) {
    println!("{what}: {found:.2}, against {wanted:.2}");
    assert!((found - wanted).abs() <= wanted * share, "{what}: {found} is not within {share} of {wanted}");
}
