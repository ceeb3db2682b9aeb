//! Towers: stairs, cars, phases, refuge floors, closures and those who are trapped.

use hoistway_sim::building::*;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Activity, Happening, TrafficError};

use super::rooms::{add_wall, at, hall, stair_tower};
use super::*;

fn by(egress: Egress) -> Evacuation {
    let mut evacuation = at_once();
    evacuation.by = egress;
    evacuation
}

#[test]
fn a_tower_clears_as_the_hand_calculation_for_its_stairwell_doors_says() {
    let building = stair_tower(5, 1000);
    let both = clearance(&building, &at_once());
    assert_near("two stairs", both.clear_time.0, 2500.0 / 0.924, 0.05);
    assert_near("the west stair", people_by(&both, "West") as f64, 2500.0, 0.03);
    let by_hand = both.hand_calculation.unwrap();
    assert!(by_hand.place.starts_with("Door of") && by_hand.place.ends_with("floor 0"), "{by_hand}");
    assert_near("by hand", by_hand.clear_time().0, both.clear_time.0, 0.03);
    assert!(both.floors.iter().all(|floor| floor.clear_time.unwrap() < floor.out_time.unwrap()));
    // From a far corner, to the nearer stairwell's door and across its landing.
    assert_near("longest travel", both.floors[0].longest_travel.as_ref().unwrap().distance.0, 43.0, 0.05);

    let one = clearance(&stair_tower(3, 200), &closing(&["West"]));
    assert_near("one stair", one.clear_time.0, 600.0 / 0.924, 0.08);
    assert_eq!(people_by(&one, "East"), 600);
}

#[test]
fn whoever_has_no_way_out_is_counted_and_stays_in_view() {
    let mut building = stair_tower(2, 30);
    add_wall(&mut building, "2", at(-24.0, -10.0), at(24.0, -10.0), &[]);
    let room = add_room(&mut building, "2", (at(-24.0, -20.0), at(24.0, -10.0)), 12, "");
    let found = clearance(&building, &at_once());
    assert_eq!((found.evacuated, found.trapped), (60, 12));
    assert_eq!(found.problem(&building).unwrap().objects, [Object::Element(room)]);

    let mut simulation = simulation(&building, &at_once());
    simulation.seek(Seconds(3600.0));
    let left = simulation.instant().people;
    assert!(
        left.len() == 12 && left.iter().all(|it| it.activity == Activity::NoRoute && it.position.y < -10.0)
    );

    assert_eq!(clearance(&building, &closing(&["West", "East"])).trapped, 72);
    assert_eq!(clearance(&hall(), &closing(&["A", "B", "C", "D"])).trapped, 1000);
}

#[test]
fn closing_what_is_not_there_names_what_is() {
    let error = evacuate(&hall(), &closing(&["Stage door"]), 1, &AtomicBool::new(false)).unwrap_err();
    assert!(matches!(error, TrafficError::NothingToClose { .. }));
    assert_eq!(error.to_string(), "no exit, door or stair is called \"Stage door\"; there are A, B, C, D");
}

#[test]
fn cars_shorten_an_evacuation_and_carry_those_who_cannot_use_stairs() {
    let building = Tower::new(Use::Office, 20, 6).build().unwrap();
    let [stairs, cars, both] =
        [Egress::Stairs, Egress::Cars, Egress::Both].map(|it| clearance(&building, &by(it)));
    println!("stairs, cars and both: {:.0?}", [&stairs, &cars, &both].map(|it| (it.clear_time.0, it.by_car)));
    assert_eq!((stairs.by_car, cars.by_car, both.trapped), (0, cars.people, 0));
    assert!(both.clear_time < stairs.clear_time.min(cars.clear_time) * 0.85);
    assert_near("cars by hand", cars.hand_calculation.unwrap().clear_time().0, cars.clear_time.0, 0.25);

    let [mut without_cars, mut with_cars] = [by(Egress::Stairs), by(Egress::Both)];
    (without_cars.wheelchair_share, with_cars.wheelchair_share) = (0.05, 0.05);
    let left_behind = clearance(&building, &without_cars);
    assert_near("wheelchair users", left_behind.trapped as f64, 0.05 * stairs.people as f64, 0.3);
    assert!(left_behind.describe_trapped(&building).unwrap().contains("that a wheelchair can take"));
    assert_eq!(clearance(&building, &with_cars).trapped, 0);
}

#[test]
fn with_refuge_floors_people_walk_down_to_one_before_they_ride() {
    let mut building = Tower::new(Use::Office, 16, 4).build().unwrap();
    building.floors.update(FloorNumber(10), |floor| floor.refuge = true);
    let outcome = outcome(&building, &by(Egress::Both));
    assert!(outcome.rides.len() > 50 && outcome.rides.iter().all(|ride| ride.from == FloorNumber(10)));
    let came_from =
        |ride: &hoistway_sim::traffic::Ride| outcome.trips[ride.person.0 as usize].passenger.from.0;
    assert!(
        outcome.rides.iter().all(|ride| came_from(ride) >= 10)
            && outcome.rides.iter().any(|ride| came_from(ride) > 12)
    );
    assert_eq!(outcome.clearance.unwrap().evacuated as u64, building.population());
}

#[test]
fn phases_begin_at_the_fire_and_go_up_and_then_down() {
    let mut phased = at_once();
    (phased.phased, phased.fire_floor) = (true, Some(FloorNumber(4)));
    let trips = outcome(&stair_tower(7, 5), &phased).trips;
    let alarm =
        |floor| trips.iter().find(|trip| trip.passenger.from == FloorNumber(floor)).unwrap().passenger.time.0;
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(alarm), [360.0, 240.0, 240.0, 0.0, 0.0, 120.0, 120.0]);
}

#[test]
fn scrubbing_back_through_an_evacuation_changes_nothing() {
    let building = Tower::new(Use::Office, 10, 3).build().unwrap();
    let mut evacuation = Evacuation::default();
    evacuation.by = Egress::Both;
    let mut simulation = simulation(&building, &evacuation);
    simulation.seek(Seconds(150.0));
    let first = simulation.instant();
    simulation.finish(&AtomicBool::new(false)).unwrap();
    assert_eq!(simulation.outcome().clearance.unwrap(), clearance(&building, &evacuation));
    let left = simulation.events().iter().filter(|event| matches!(event.what, Happening::LeftFloor { .. }));
    assert_eq!(left.count() as u64, building.population());
    simulation.seek(Seconds(150.0));
    assert_eq!(simulation.instant(), first);
}
