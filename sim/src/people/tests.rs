//! People use the building as it is drawn.

use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};

use super::{FaultKind, PointId, Site, Steps, Walk};
use crate::building::*;
use crate::geometry::polygon;
use crate::template::Tower;
use crate::units::{Metres, Seconds, Speed};

const CAR: CarId = CarId(1);

fn at(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn on(floors: &str) -> Placement {
    Placement::Floors(floors.parse().unwrap())
}

/// Four open floors, 30 m by 20 m, with one car at (15, 15) that opens to the south.
fn open_floors() -> Building {
    let floor = |number: i32| {
        let mut floor = Floor::new(number.to_string(), Metres(3.3), Metres(0.3));
        floor.population = if number == 0 { 0 } else { 20 };
        floor
    };
    let mut building =
        Building { floors: Stack::new(FloorNumber(0), (0..4).map(floor)), ..Building::default() };
    building
        .elements
        .add(Element::new(on("0 to 3"), Shape::Slab(Slab::new(rectangle(at(0.0, 0.0), at(30.0, 20.0))))));
    let shaft = building.wells.add(Well::new(
        WellKind::Shaft,
        at(15.0, 15.0),
        at(2.6, 2.2),
        FloorNumber(0),
        FloorNumber(3),
    ));
    let doors = vec![DoorSet::new(Side::Front, building.floors.all())];
    building.cars.add(Car::new("Car".into(), shaft, vec![Deck::new(doors)]));
    building
}

fn add_wall(building: &mut Building, floors: &str, from: DVec2, to: DVec2, door: Option<f64>) -> ElementId {
    let mut wall = Wall::new(from, to);
    wall.openings.extend(door.map(|along| Opening::new(Metres(along), Metres(0.9), Metres(2.1))));
    building.elements.add(Element::new(on(floors), Shape::Wall(wall)))
}

/// A room across the south of floor 2, behind a wall.
fn add_room(building: &mut Building, door: Option<f64>) -> ElementId {
    building.floors.update(FloorNumber(2), |floor| floor.population = 0);
    add_wall(building, "2", at(0.0, 6.0), at(30.0, 6.0), door);
    let mut room = Room::new(rectangle(at(0.0, 0.0), at(30.0, 6.0)));
    room.population = 12;
    building.elements.add(Element::new(on("2"), Shape::Room(room)))
}

fn landing(site: &Site, floor: i32) -> PointId {
    site.landing(CAR, 0, 0, FloorNumber(floor)).unwrap()
}

fn footsteps(walk: &Walk) -> Vec<DVec3> {
    (0..=(walk.duration().0 * 20.0).ceil() as u32)
        .map(|step| walk.at(Seconds(f64::from(step) / 20.0)).0)
        .collect()
}

fn faults(building: &Building) -> Vec<(FaultKind, Object, String)> {
    Site::new(building)
        .faults()
        .iter()
        .map(|fault| (fault.kind, fault.object, fault.floors.to_string()))
        .collect()
}

#[test]
fn a_new_tower_is_entered_by_its_door_and_has_no_faults() {
    for cars in [2, 8] {
        let building = Tower::new(Use::Office, 6, cars).build().unwrap();
        let site = Site::new(&building);
        assert_eq!((site.faults(), site.unreachable_floors()), (&[][..], FloorSet::default()));
        let &[entrance] = site.entrances(FloorNumber(0)) else { panic!("one entrance") };
        assert!(site.position(entrance).x.abs() < 0.01 && site.position(entrance).y < -8.0);

        let desk = site.desks(FloorNumber(2))[0];
        let stairs = site.walk(entrance, desk, Steps::Allowed).unwrap();

        assert!(footsteps(&stairs).windows(2).all(|pair| pair[0].distance(pair[1]) < 0.08), "nobody jumps");
        assert!(stairs.at(stairs.duration()).0.distance(site.position(desk)) < 1e-9);
        assert!(
            site.walk(desk, entrance, Steps::Allowed).unwrap().duration() < stairs.duration(),
            "going down is quicker"
        );
    }
}

#[test]
fn people_go_round_a_wall_and_through_its_door() {
    let mut building = open_floors();
    add_room(&mut building, Some(2.0));
    let site = Site::new(&building);
    assert_eq!(site.faults(), []);
    for &desk in site.desks(FloorNumber(2)) {
        let walk = site.walk(desk, landing(&site, 2), Steps::Allowed).unwrap();
        assert!(
            footsteps(&walk)
                .iter()
                .filter(|step| (step.y - 6.0).abs() < 0.1)
                .all(|step| (step.x - 2.0).abs() < 0.45)
        );
        let door = DVec3::new(2.0, 6.0, 7.2);
        let shortest = site.position(desk).distance(door) + door.distance(site.position(landing(&site, 2)));
        assert!((walk.duration().0 * 1.3 - shortest).abs() < 1.2, "{walk:?} against {shortest} m");
    }
}

#[test]
fn among_random_walls_nobody_passes_through_one() {
    for seed in 0..8 {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let mut building = open_floors();
        let walls: Vec<_> = (0..14)
            .map(|_| {
                let from = at(random.random_range(0.0..30.0), random.random_range(0.0..20.0));
                let to = from + DVec2::from_angle(random.random_range(0.0..6.3)) * 6.0;
                add_wall(&mut building, "1", from, to, None);
                Wall::new(from, to).footprint()
            })
            .collect();
        let site = Site::new(&building);
        let desks = site.desks(FloorNumber(1));
        assert!(desks.len() > 10);
        for pair in desks.windows(2) {
            for step in footsteps(&site.walk(pair[0], pair[1], Steps::Allowed).unwrap()) {
                assert!(
                    !walls.iter().any(|wall| polygon::contains(wall, step.truncate())),
                    "seed {seed}: {step}"
                );
            }
        }
    }
}

#[test]
fn a_walled_in_room_is_a_fault_and_its_people_have_no_way_out() {
    let mut building = open_floors();
    let room = add_room(&mut building, None);
    assert_eq!(faults(&building), [(FaultKind::WalledIn, Object::Element(room), "2".into())]);
    let site = Site::new(&building);
    assert!(
        site.desks(FloorNumber(2))
            .iter()
            .all(|&desk| site.walk(desk, landing(&site, 2), Steps::Allowed).is_none())
    );
}

#[test]
fn a_stop_needs_a_floor_and_a_clear_doorway() {
    let mut building = open_floors();
    building.elements.get_mut(ElementId(1)).unwrap().on = on("0 to 2");
    let wall = add_wall(&mut building, "1", at(10.0, 13.6), at(20.0, 13.6), None);
    add_wall(&mut building, "2", at(10.0, 13.6), at(20.0, 13.6), Some(5.0));
    let car = Object::Car(CAR);
    assert_eq!(
        faults(&building),
        [(FaultKind::NoLanding, car, "3".into()), (FaultKind::WallAcrossStop, car, "1".into())]
    );
    let site = Site::new(&building);
    assert_eq!(site.faults()[1].blocker, Some(Object::Element(wall)));
    assert_eq!(site.unreachable_floors().to_string(), "1, 3");
}

#[test]
fn a_stair_needs_a_floor_at_both_ends() {
    let mut building = open_floors();
    let stair = Stair::new(at(3.0, 3.0), at(3.0, 9.0), Metres(1.2));
    let stair = building.elements.add(Element::new(on("0 to 3"), Shape::Stair(stair)));
    assert_eq!(faults(&building), [(FaultKind::StairLandsNowhere, Object::Element(stair), "3".into())]);
}

#[test]
fn escalators_run_one_way_and_walkways_save_time() {
    let mut building = open_floors();
    let walk = |building: &Building, from, to| {
        let site = Site::new(building);
        site.walk(landing(&site, from), landing(&site, to), Steps::Allowed)
    };
    let escalator = Conveyor::new(at(3.0, 3.0), at(3.0, 10.0), Level::NEXT_FLOOR);
    building.elements.add(Element::new(on("0"), Shape::Escalator(escalator)));
    assert!(walk(&building, 0, 1).is_some());
    assert_eq!(walk(&building, 1, 0), None);

    let without = walk(&building, 0, 1).unwrap().duration();
    let mut walkway = Conveyor::new(at(14.0, 12.0), at(5.0, 3.0), Level::FLOOR);
    walkway.speed = Speed(0.75);
    building.elements.add(Element::new(on("0"), Shape::Walkway(walkway)));
    assert!(walk(&building, 0, 1).unwrap().duration() < without - Seconds(2.0));
}

#[test]
fn a_queue_stays_on_its_own_side_of_a_wall() {
    let mut building = open_floors();
    add_wall(&mut building, "0", at(5.0, 11.5), at(25.0, 11.5), None);
    let site = Site::new(&building);
    let points: Vec<_> = (0..60).map(|rank| site.queue_position(landing(&site, 0), rank)).collect();
    assert!(points.iter().all(|point| (11.6..13.7).contains(&point.y)));
    assert!(
        points[..20].iter().enumerate().all(|(rank, a)| points[..rank].iter().all(|b| a.distance(*b) > 0.5))
    );
}

#[test]
fn on_an_imported_floor_with_no_slab_people_start_at_the_landing() {
    let mut building = open_floors();
    building.elements.get_mut(ElementId(1)).unwrap().on = on("0 to 2");
    building.cars.get_mut(CAR).unwrap().source = Some(SourceLine::new(1));
    let site = Site::new(&building);
    assert_eq!(site.unrecovered_floors().to_string(), "3");
    assert_eq!(site.desks(FloorNumber(3)), [landing(&site, 3)]);
    assert_eq!((site.faults(), site.unreachable_floors()), (&[][..], FloorSet::default()));
}

#[test]
fn a_building_too_intricate_to_survey_falls_back_to_its_landings() {
    let mut building = Tower::new(Use::Office, 2100, 1).build().unwrap();
    let mut wall = Wall::new(at(0.0, 0.0), at(1.0, 0.0));
    wall.top = Level::Floor(Metres(1e6));
    building.elements.add(Element::new(on("0 to 2099"), Shape::Wall(wall)));
    assert_eq!(Site::new(&building).unrecovered_floors(), building.floors.all());
}

fn add_furniture(building: &mut Building, kind: FurnitureKind, middle: DVec2, size: DVec3) -> Vec<DVec2> {
    let piece = Furniture { size: Some(size), ..Furniture::new(kind, middle) };
    let footprint = piece.footprint();
    building.elements.add(Element::new(on("2"), Shape::Furniture(piece)));
    footprint
}

#[test]
fn people_go_round_furniture_and_over_a_rug() {
    let mut building = open_floors();
    add_room(&mut building, Some(15.0));
    let counter =
        add_furniture(&mut building, FurnitureKind::ReceptionDesk, at(15.0, 10.0), DVec3::new(8.0, 1.0, 1.1));
    let tables =
        add_furniture(&mut building, FurnitureKind::MeetingTable, at(20.0, 3.0), DVec3::new(9.0, 3.0, 1.0));
    let rug = add_furniture(&mut building, FurnitureKind::Rug, at(15.0, 7.0), DVec3::new(3.0, 1.5, 0.03));
    let site = Site::new(&building);
    assert_eq!(site.faults(), []);
    for &desk in site.desks(FloorNumber(2)) {
        let steps = footsteps(&site.walk(desk, landing(&site, 2), Steps::Allowed).unwrap());
        let crosses =
            |outline: &Vec<DVec2>| steps.iter().any(|step| polygon::contains(outline, step.truncate()));
        assert_eq!([&counter, &tables, &rug].map(crosses), [false, false, true]);
    }
}

#[test]
fn furniture_cuts_nobody_off_and_is_no_gate() {
    let mut building = open_floors();
    add_room(&mut building, Some(15.0));
    let gates =
        |site: &Site| site.storey(FloorNumber(2)).unwrap().layout.as_ref().unwrap().zones().gates.len();
    let bare = gates(&Site::new(&building));
    add_furniture(&mut building, FurnitureKind::Sofa, at(15.0, 3.0), DVec3::new(29.8, 5.8, 0.8));
    add_furniture(&mut building, FurnitureKind::Lockers, at(14.5, 9.0), DVec3::new(29.0, 0.5, 1.8));
    let site = Site::new(&building);
    assert_eq!((site.faults(), gates(&site)), (&[][..], bare));
    let desks = site.desks(FloorNumber(2));
    assert!(
        !desks.is_empty()
            && desks.iter().all(|&desk| site.walk(desk, landing(&site, 2), Steps::Allowed).is_some())
    );
}
