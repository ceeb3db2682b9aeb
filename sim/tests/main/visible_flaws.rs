//! The problems that a person would see at once, their fixes, and their innocent look-alikes.

use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::elements::{add_ceiling, add_stair, make_editable};
use hoistway_sim::glam::{DVec2, dvec2};
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Metres};

const CAR: CarId = CarId(1);

fn tower() -> Building {
    Tower::new(Use::Office, 6, 1).build().unwrap()
}

fn add(building: &mut Building, floors: &str, shape: Shape) -> ElementId {
    building.elements.add(Element::new(Placement::Floors(floors.parse().unwrap()), shape))
}

fn column(middle: DVec2) -> Shape {
    Shape::Column(Column::new(rectangle(middle - 0.2, middle + 0.2)))
}

fn opening(at: f64, width: f64, filling: Filling) -> Opening {
    let is_window = filling == Filling::Window;
    let mut opening = Opening::new(Metres(at), Metres(width), Metres(if is_window { 1.2 } else { 2.1 }));
    (opening.sill, opening.filling) = (Metres(if is_window { 0.9 } else { 0.0 }), filling);
    opening
}

fn door(at: f64) -> Opening {
    opening(at, 0.9, Filling::Door(Door::default()))
}

fn wall(start: (f64, f64), end: (f64, f64), openings: &[Opening]) -> Shape {
    let mut wall = Wall::new(start.into(), end.into());
    wall.openings = openings.to_vec();
    Shape::Wall(wall)
}

/// A tower with a wall along Y = 100, which has this opening, and with something else on some floors.
fn beside(opening: Opening, floors: &str, other: Shape) -> Building {
    let mut building = tower();
    add(&mut building, "1 to 3", wall((0.0, 100.0), (8.0, 100.0), &[opening]));
    add(&mut building, floors, other);
    building
}

fn messages(building: &Building) -> Vec<String> {
    check(building).into_iter().map(|problem| problem.message).collect()
}

#[track_caller]
fn assert_found(building: &Building, words: &str) -> hoistway_sim::checks::Problem {
    let found = check(building).into_iter().find(|problem| problem.message.contains(words));
    found.unwrap_or_else(|| panic!("nothing says `{words}` in {:#?}", messages(building)))
}

#[track_caller]
fn assert_fix_leaves_no_problem(mut building: Building, words: &str) {
    assert_found(&building, words).fix.expect("a fix").apply(&mut building).unwrap();
    assert_eq!(messages(&building), [""; 0]);
}

#[test]
fn a_doorway_or_window_with_something_across_it_is_cleared() {
    let across = || wall((4.0, 100.0), (4.0, 104.0), &[]);
    assert_fix_leaves_no_problem(beside(door(4.0), "2 to 5", column(dvec2(4.1, 100.3))), "on floors 2 to 3");
    assert_fix_leaves_no_problem(beside(door(4.0), "3", across()), "is blocked by Wall");
    assert_fix_leaves_no_problem(beside(opening(4.0, 1.2, Filling::Window), "3", across()), "Window in");
    assert_fix_leaves_no_problem(
        beside(door(4.0), "0 to 5", wall((8.0, 100.2), (0.0, 100.2), &[])),
        "is blocked",
    );
}

#[test]
fn what_only_stands_near_a_doorway_is_no_problem() {
    for (opening, floors, other) in [
        (door(4.0), "4 to 5", column(dvec2(4.0, 100.3))),
        (door(4.0), "2", wall((4.55, 100.0), (4.55, 104.0), &[])),
        (door(4.0), "2", wall((0.0, 101.0), (8.0, 101.0), &[])),
        (door(4.0), "1 to 3", wall((0.0, 100.2), (8.0, 100.2), &[opening(4.0, 1.0, Filling::Nothing)])),
        (opening(4.0, 6.0, Filling::Nothing), "2", column(dvec2(4.0, 100.0))),
    ] {
        assert_eq!(messages(&beside(opening, floors, other)), [""; 0]);
    }
}

#[test]
fn openings_that_overlap_or_leave_their_wall_are_moved_or_trimmed() {
    let with = |openings: &[Opening]| {
        let mut building = tower();
        add(&mut building, "1 to 3", wall((0.0, 100.0), (8.0, 100.0), openings));
        building
    };
    assert_fix_leaves_no_problem(with(&[door(4.0), door(4.2), door(4.4)]), "overlaps a door");
    assert_fix_leaves_no_problem(with(&[door(7.9)]), "runs past the end");
    let mut tall = door(4.0);
    tall.height = Metres(9.0);
    assert_fix_leaves_no_problem(with(&[tall]), "reaches above the top of the wall on floors 1 to 3");

    let [mut lower, mut upper] = [door(4.0), door(4.0)];
    (lower.floors, upper.floors) = ("1".parse().ok(), "2 to 3".parse().ok());
    assert_eq!(messages(&with(&[lower, upper])), [""; 0]);
}

#[test]
fn a_column_in_a_car_a_stairwell_or_a_stair_is_found() {
    let mut building = tower();
    let middle = building.car_frame(CAR).origin;
    add(&mut building, "2 to 4", column(middle + 0.3));
    assert_eq!(messages(&building).len(), 1);
    assert_fix_leaves_no_problem(building, "is in the way of Car 1 on floors 2 to 4");

    let mut building = tower();
    let stairwell = building.wells.values().find(|well| well.kind == WellKind::Stairwell).unwrap().centre;
    add(&mut building, "1", column(stairwell));
    assert_found(&building, "stands inside");

    let mut building = tower();
    add(&mut building, "0", Shape::Stair(Stair::new(dvec2(0.0, 100.0), dvec2(8.0, 100.0), Metres(1.0))));
    add(&mut building, "0", column(dvec2(2.0, 100.0)));
    assert_found(&building, "is blocked by Column");
}

fn with_editable_car(change: impl FnOnce(&mut Building)) -> Building {
    let mut building = tower();
    make_editable(&mut building, Object::Car(CAR), None).unwrap();
    assert_eq!(messages(&building), [""; 0]);
    change(&mut building);
    building
}

fn change_fixtures(building: &mut Building, mut change: impl FnMut(&mut Fixture)) {
    building.elements.update_all(|_, element| {
        if let Shape::Fixture(fixture) = &mut element.shape {
            change(fixture);
        }
    });
}

#[test]
fn a_stop_without_a_button_or_a_call_button_gets_one() {
    let omit = |it: &mut Fixture| {
        let grids = it.panel.iter_mut().flat_map(|panel| &mut panel.grid);
        grids.for_each(|grid| grid.omitted = "4".parse().unwrap())
    };
    assert_fix_leaves_no_problem(
        with_editable_car(|it| change_fixtures(it, omit)),
        "has no button for floor 4",
    );
    let without =
        |name: &'static str| with_editable_car(|it| it.elements.retain(|_, element| element.name != name));
    assert_fix_leaves_no_problem(without("Panel"), "has no button for floors G to 5");
    assert_fix_leaves_no_problem(without("Call button"), "has no call button on floors G to 5");
}

#[test]
fn a_landing_door_a_doorway_or_a_button_that_no_car_answers_is_removed() {
    let skipping = |building: &mut Building| {
        building.cars.get_mut(CAR).unwrap().decks[0].doors[0].serves.remove(FloorNumber(3))
    };
    assert_fix_leaves_no_problem(with_editable_car(skipping), "is on floor 3, where no car opens it");

    let mut building = tower();
    skipping(&mut building);
    let button =
        Fixture::new(Role::Floor(FloorNumber(3)), DVec2::ZERO, Level::FLOOR, Degrees::ZERO, DVec2::ONE);
    let mut button = Element::new(Placement::Fixed, Shape::Fixture(button));
    button.owner = Owner::Car(CAR, 0);
    building.elements.add(button);
    assert_fix_leaves_no_problem(building, "asks for floor 3, where Car 1 does not stop");

    let mut building = tower();
    make_editable(&mut building, Object::Well(WellId(1)), None).unwrap();
    building.elements.update_all(|_, element| {
        if let (Shape::Wall(wall), "Rear wall") = (&mut element.shape, element.name.as_str()) {
            wall.openings.push(opening(1.2, 1.0, Filling::Nothing));
        }
    });
    assert_fix_leaves_no_problem(building, "leads into a shaft");
}

#[test]
fn a_home_floor_is_one_of_the_cars_stops() {
    type Home = fn(&mut Car) -> &mut Option<FloorNumber>;
    let homes: [(Home, &str); 3] = [
        (|car| &mut car.start, "starts at"),
        (|car| &mut car.parking, "parks at"),
        (|car| &mut car.recall, "is recalled to"),
    ];
    for (home, words) in homes {
        let mut building = tower();
        let car = building.cars.get_mut(CAR).unwrap();
        car.decks[0].doors[0].serves.remove(FloorNumber(3));
        *home(car) = Some(FloorNumber(3));
        assert_fix_leaves_no_problem(building, &format!("Car 1 {words} floor 3"));
    }
}

#[test]
fn a_stair_passes_the_suspended_ceiling_of_the_floor_that_it_leaves() {
    let mut building = tower();
    let ceilings = [1, 2].map(|floor| {
        let outline = Contour::polygon(rectangle(dvec2(-1.0, 98.0), dvec2(9.0, 102.0)));
        let floors = FloorSet::single(FloorNumber(floor));
        add_ceiling(&mut building, outline, &floors, Metres(0.4), None).unwrap()[0]
    });
    let stair = Stair::new(dvec2(0.0, 100.0), dvec2(8.0, 100.0), Metres(1.0));
    add_stair(&mut building, stair, &FloorSet::single(FloorNumber(1))).unwrap();

    let holes = ceilings.map(|ceiling| {
        let Object::Element(id) = ceiling else { panic!("a ceiling is an element") };
        building.elements.get(id).unwrap().shape.slab().unwrap().holes.len()
    });
    assert_eq!(holes, [1, 0]);
    assert!(!messages(&building).iter().any(|message| message.contains("runs into the slab")));
}

#[test]
fn a_doorway_is_cut_in_a_curved_wall_where_the_car_opens() {
    let mut building = tower();
    let car = building.cars.get(CAR).unwrap();
    let door = building.car_frame(CAR).to_world(car.doorway(car.doors().next().unwrap()));
    let arc = Curve::with_bulge(door + dvec2(-3.0, -1.5), door + dvec2(3.0, -1.5), Metres(1.0));
    let mut wall = Wall::new(arc.start, arc.end);
    wall.curve = arc.turn;
    let id = add(&mut building, "2", Shape::Wall(wall));

    assert_found(&building, "opens on to").fix.expect("a fix").apply(&mut building).unwrap();
    let wall = building.elements.get(id).unwrap().shape.wall().unwrap();
    assert!((wall.openings[0].at - arc.length() / 2.0).abs() < Metres(1e-3));
}
