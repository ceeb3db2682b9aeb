//! Problems, and their fixes.

use hoistway_sim::building::*;
use hoistway_sim::checks::{Problem, Severity, check};
use hoistway_sim::glam::DVec2;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Metres, Speed};

const CAR: CarId = CarId(1);
const SHAFT: WellId = WellId(1);
const STAIRWELL: WellId = WellId(2);

fn tower() -> Building {
    Tower::new(Use::Office, 6, 1).build().unwrap()
}

#[track_caller]
fn problem(building: &Building, words: &str) -> Problem {
    let problems = check(building);
    let found = problems.iter().find(|problem| problem.message.contains(words));
    found.unwrap_or_else(|| panic!("nothing says `{words}` in {problems:#?}")).clone()
}

#[track_caller]
fn assert_found_and_mended(mut building: Building, words: &str, culprit: Object) {
    let found = problem(&building, words);
    assert_eq!(found.objects[0], culprit);
    found.fix.unwrap().apply(&mut building).unwrap();
    let left = check(&building);
    assert!(left.iter().all(|problem| !problem.message.contains(words)), "{left:#?}");
}

fn with_car(change: impl FnOnce(&mut Car)) -> Building {
    let mut building = tower();
    change(building.cars.get_mut(CAR).unwrap());
    building
}

fn with_well(id: WellId, change: impl FnOnce(&mut Well)) -> Building {
    let mut building = tower();
    change(building.wells.get_mut(id).unwrap());
    building
}

#[test]
fn templates_have_no_problems() {
    for (usage, floors, cars) in [(Use::Office, 2, 1), (Use::Hotel, 15, 6), (Use::Residential, 30, 14)] {
        let problems = check(&Tower::new(usage, floors, cars).build().unwrap());
        assert!(problems.is_empty(), "{problems:#?}");
    }
}

#[test]
fn cars_that_cannot_work_are_found_and_mended() {
    let car = Object::Car(CAR);
    assert_found_and_mended(
        with_car(|car| car.speed = Speed::ZERO),
        "Car 1 cannot move: its speed is 0",
        car,
    );
    assert_found_and_mended(with_car(|car| car.capacity = 0), "has room for nobody", car);
    assert_found_and_mended(with_car(|car| car.size.x = 4.0), "is too big for Shaft 1", car);
    assert_found_and_mended(with_car(|car| car.offset.x = 1.0), "sticks out of Shaft 1", car);
    assert_found_and_mended(with_car(|car| car.cab_height = Metres(9.0)), "hits the top of Shaft 1", car);
    assert_found_and_mended(
        with_car(|car| car.decks[0].doors[0].serves = FloorSet::default()),
        "fewer than two stops",
        car,
    );
    assert_found_and_mended(with_well(SHAFT, |well| well.size.y += 1.0), "does not reach the wall", car);
    assert_found_and_mended(
        with_well(SHAFT, |well| well.top = FloorNumber(3)),
        "floors 4 to 5, outside Shaft 1",
        car,
    );
}

#[test]
fn a_floor_with_no_stop_and_no_stair_is_unreachable() {
    let mut building = with_car(|car| car.decks[0].doors[0].serves.remove(FloorNumber(3)));
    assert!(check(&building).is_empty());
    building.wells.remove(STAIRWELL);
    assert_eq!(problem(&building, "Nobody can reach floor 3").severity, Severity::Error);
    assert_found_and_mended(building, "Nobody can reach", Object::Floor(FloorNumber(3)));
}

#[test]
fn a_stop_needs_a_slab_and_no_wall_across_it() {
    let mut building = tower();
    let car = building.cars.get(CAR).unwrap();
    let outside = building.car_frame(CAR).to_world(car.doorway(&car.decks[0].doors[0])) - DVec2::Y * 0.35;
    let wall = Wall::new(outside - DVec2::X * 2.0, outside + DVec2::X * 2.0);
    building.elements.add(Element::new(Placement::Floors("2".parse().unwrap()), Shape::Wall(wall)));
    assert_eq!(problem(&building, "Car 1 opens on to Wall").floor, Some(FloorNumber(2)));
    assert_found_and_mended(building, "opens on to", Object::Car(CAR));

    let mut building = tower();
    building.elements.update_all(|_, element| {
        if element.name == "Typical floor" {
            element.on = Placement::Floors("1 to 4".parse().unwrap());
        }
    });
    assert_found_and_mended(building, "no slab to stand on, on floor 5", Object::Car(CAR));
}

#[test]
fn steep_stairs_are_lengthened() {
    assert_found_and_mended(
        with_well(STAIRWELL, |well| well.size.y = 4.0),
        "is too steep",
        Object::Well(STAIRWELL),
    );
    let mut building = tower();
    let stair = Stair::new(DVec2::new(8.0, -4.0), DVec2::new(8.0, -2.0), Metres(1.0));
    let id =
        building.elements.add(Element::new(Placement::Floors("0".parse().unwrap()), Shape::Stair(stair)));
    assert_found_and_mended(building, "is too steep", Object::Element(id));
}

#[test]
fn a_stair_under_a_whole_slab_gets_its_hole() {
    let mut building = tower();
    let stair = Stair::new(DVec2::new(-3.0, -4.0), DVec2::new(4.0, -4.0), Metres(1.0));
    let id =
        building.elements.add(Element::new(Placement::Floors("0".parse().unwrap()), Shape::Stair(stair)));
    assert_found_and_mended(building, "runs into the slab of floor 1", Object::Element(id));
}

#[test]
fn wells_overlap_only_where_they_share_floors() {
    let mut building = with_well(SHAFT, |well| well.top = FloorNumber(2));
    let mut above = building.wells.get(SHAFT).unwrap().clone();
    (above.name, above.bottom, above.top) = ("Upper".into(), FloorNumber(3), FloorNumber(5));
    let above = building.wells.add(above);
    assert!(check(&building).iter().all(|problem| !problem.message.contains("overlaps")));
    building.wells.get_mut(above).unwrap().bottom = FloorNumber(1);
    assert_eq!(
        problem(&building, "Shaft 1 overlaps Upper on floors 1 to 2").objects,
        [Object::Well(SHAFT), Object::Well(above)]
    );
}

#[test]
fn a_self_crossing_slab_is_an_error_unless_a_script_made_it() {
    let mut building = tower();
    let bow_tie = [(40.0, 0.0), (42.0, 2.0), (42.0, 0.0), (40.0, 2.0)].map(DVec2::from);
    let id = building.elements.add(Element::new(Placement::Fixed, Shape::Slab(Slab::new(bow_tie.to_vec()))));
    assert_eq!(problem(&building, "crosses itself").severity, Severity::Error);
    building.elements.get_mut(id).unwrap().source = Some(SourceLine::new(1));
    assert_eq!(problem(&building, "crosses itself").severity, Severity::Warning);
}

#[test]
fn repeats_share_a_row_that_stays_dismissed_until_it_gains_a_culprit() {
    let mut building = Tower::new(Use::Office, 6, 3).build().unwrap();
    building.cars.update_all(|id, car| car.capacity = u32::from(id.0 == 3));
    let row = problem(&building, "room for nobody");
    assert_eq!((row.count, row.objects.len(), row.dismissed), (2, 2, false));

    building.settings_mut().dismissed.insert(row.key);
    assert!(problem(&building, "room for nobody").dismissed);
    building.cars.update_all(|_, car| car.capacity = 0);
    assert!(!problem(&building, "room for nobody").dismissed);
}
