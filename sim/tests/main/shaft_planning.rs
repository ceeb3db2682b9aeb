//! Pits, headroom, machine rooms, clearances, and what a tall building needs in a fire.

use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::elements::{Bank, CarOptions, Scope, add_bank, areas, delete};
use hoistway_sim::glam::DVec2;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Metres, Speed};

const SHAFT: WellId = WellId(1);
const STAIRWELL: WellId = WellId(2);

fn messages(building: &Building) -> Vec<String> {
    check(building).into_iter().map(|problem| problem.message).collect()
}

#[track_caller]
fn mend_all(building: &mut Building) {
    for problem in check(building) {
        problem.fix.unwrap_or_else(|| panic!("no fix for {}", problem.message)).apply(building).unwrap();
    }
    assert_eq!(messages(building), [""; 0]);
}

#[test]
fn a_fast_overloaded_car_in_a_slow_cars_shaft_is_found_and_mended() {
    let mut building = Tower::new(Use::Office, 6, 2).build().unwrap();
    building.cars.update_all(|_, car| (car.speed, car.capacity) = (Speed(10.0), 40));
    building.wells.get_mut(SHAFT).unwrap().base = Some(Level::Floor(Metres(-0.3)));
    assert_eq!(
        messages(&building),
        [
            "Shaft 1 has 4.80 m of headroom, but 1600 kg at 10 m/s needs 8.50 m",
            "Shaft 1 has no machine room, which 1600 kg at 10 m/s needs",
            "Car 1 has a capacity of 40 people, but its rated load of 1600 kg allows 21",
            "Shaft 1 has 0.30 m of pit, but 1600 kg at 10 m/s needs 6.50 m",
        ]
    );
    mend_all(&mut building);
    let shaft = building.wells.get(SHAFT).unwrap();
    assert_eq!((shaft.base_level().offset(), shaft.machine_room), (Metres(-6.5), Some(Metres(3.5))));
    assert!(building.cars.values().all(|car| car.capacity == 16));
}

#[test]
fn a_tight_shaft_grows_away_from_its_doors() {
    let mut building = Tower::new(Use::Office, 6, 1).build().unwrap();
    let door = |building: &Building| {
        let car = building.cars.get(CarId(1)).unwrap();
        building.car_frame(CarId(1)).to_world(car.doorway(&car.decks[0].doors[0]))
    };
    building.wells.get_mut(SHAFT).unwrap().size = DVec2::new(2.3, 2.0);
    building.cars.get_mut(CarId(1)).unwrap().offset.y = 0.05;
    let before = door(&building);
    assert_eq!(
        messages(&building),
        ["Shaft 1 is 2.30 × 2.00 m, but its cars need 2.50 × 2.25 m with their clearances"]
    );
    mend_all(&mut building);
    assert!(door(&building).distance(before) < 1e-6);
}

#[test]
fn a_tall_building_needs_a_stair_and_a_firefighting_car() {
    let mut building = Tower::new(Use::Office, 20, 2).build().unwrap();
    building.wells.remove(STAIRWELL);
    building.cars.update_all(|_, car| car.firefighting = false);
    assert_eq!(
        messages(&building),
        [
            "No firefighting car serves floors 1 to 19 of this tall building",
            "No stair leads down from floors 1 to 19 of this tall building"
        ]
    );
    mend_all(&mut building);
    assert_eq!(building.cars.len(), 2);

    // With the floors shared between two cars, neither will do.
    building.cars.update_all(|id, car| {
        car.firefighting = false;
        car.decks[0].doors[0].serves = if id.0 == 1 { "0 to 9" } else { "0, 10 to 19" }.parse().unwrap();
    });
    mend_all(&mut building);
    assert_eq!(building.cars.values().filter(|car| car.duty == Duty::Fire).count(), 1);
}

#[test]
fn newly_drawn_banks_check_clean_at_any_height() {
    for (floors, double_deck, rear_door) in
        [(3, false, true), (12, true, false), (60, false, false), (60, false, true)]
    {
        let mut building = Tower::new(Use::Office, floors, 1).build().unwrap();
        delete(&mut building, &[Object::Well(SHAFT)], Scope::AllFloors).unwrap();
        let mut options = CarOptions::default();
        (options.double_deck, options.rear_door) = (double_deck, rear_door);
        add_bank(&mut building, &Bank::new(DVec2::new(-5.0, 0.0), 2, options)).unwrap();
        let left = messages(&building);
        assert!(left.iter().all(|message| double_deck && message.contains("deck")), "{floors}: {left:?}");
    }
}

#[test]
fn an_overrun_takes_floor_area_and_may_clash_with_a_pit_above() {
    let mut building = Tower::new(Use::Office, 8, 1).build().unwrap();
    let core = |building: &Building, floor| areas(building, FloorNumber(floor)).core.0;
    let shaft = building.wells.get_mut(SHAFT).unwrap();
    (shaft.top, shaft.machine_room) = (FloorNumber(2), Some(Metres(2.8)));
    let upper = Well::new(WellKind::Shaft, shaft.centre, shaft.size, FloorNumber(4), FloorNumber(7));
    assert!(core(&building, 3) == core(&building, 2) && core(&building, 4) < core(&building, 3));
    building.wells.add(upper);
    assert!(messages(&building).iter().any(|message| message == "Shaft 1 rises into the foot of Shaft 3"));
}
