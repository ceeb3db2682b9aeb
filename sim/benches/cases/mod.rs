//! The building and traffic on which Hoistway is compared with elevator-core.

use std::sync::Arc;

use hoistway_sim::building::{Building, Control, Pattern, Use};
use hoistway_sim::dispatch::built_in;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::Scenario;
use hoistway_sim::units::{Acceleration, Jerk, Metres, Seconds, Speed};

pub const FLOORS: u32 = 40;

/// The peer has no jerk limit, and passes one person through a door in each tick of 0.1 s.
pub fn peer_tower(cars: u32) -> Building {
    let mut tower = Tower::new(Use::Office, FLOORS, cars);
    (tower.floor_height, tower.people_per_floor, tower.capacity) = (Metres(4.0), 100, 21);
    (tower.speed, tower.acceleration, tower.jerk) = (Speed(6.0), Acceleration(1.0), Jerk(1000.0));
    let doors = &mut tower.doors;
    [doors.open, doors.close, doors.dwell, doors.close_delay, doors.transfer] =
        [2.0, 2.0, 3.0, 0.0, 0.1].map(Seconds);
    tower.start_delay = Seconds::ZERO;
    tower.build().expect("the figures are within the template's limits")
}

/// An hour of lunch traffic, with 375 people for each car and no walking.
pub fn peer_hour(building: &Building, control: Control, seed: u64) -> Scenario {
    let mut lunch = Scenario::new(Pattern::Lunch);
    let per_five_minutes = 375.0 * building.cars.len() as f64 / 12.0;
    (lunch.demand, lunch.duration, lunch.seed) =
        (per_five_minutes / f64::from(FLOORS - 1), Seconds(3600.0), seed);
    let people: Arc<[_]> = lunch.passengers_for(building).expect("the traffic is within the limits");
    let mut scenario = Scenario::of(people);
    (scenario.walking, scenario.dispatcher) = (false, Some(built_in(control)));
    scenario
}
