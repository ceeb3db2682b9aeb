//! Drawing and changing elements, wells and cars.

use hoistway_sim::building::*;
use hoistway_sim::edit::elements::*;
use hoistway_sim::edit::{Refusal, properties};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec2, dvec2};
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Metres};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const ALL: Scope = Scope::AllFloors;

fn floors(text: &str) -> FloorSet {
    text.parse().unwrap()
}

fn on(text: &str, shape: Shape) -> Element {
    Element::new(Placement::Floors(floors(text)), shape)
}

fn bare(count: usize) -> Building {
    let mut building = Building::default();
    let floor = Floor::new(String::new(), Metres(3.0), Metres(0.5));
    building.floors = Stack::new(FloorNumber::GROUND, vec![floor; count]);
    building
}

fn wall_pattern(floors: &str) -> Element {
    on(floors, Shape::Wall(Wall::new(DVec2::ZERO, DVec2::X)))
}

/// A slab of 20 by 10 m on five floors, and its walls from the south one anticlockwise.
fn walled() -> (Building, ElementId, Vec<ElementId>) {
    let mut building = bare(5);
    let slab = on("0 to 4", Shape::Slab(Slab::new(rectangle(DVec2::ZERO, dvec2(20.0, 10.0)))));
    let slab = add_element(&mut building, slab).unwrap();
    let walls = wall_round(&mut building, slab, &wall_pattern("0 to 4")).unwrap();
    (building, slab, walls)
}

fn wall(building: &Building, id: ElementId) -> &Wall {
    let Shape::Wall(wall) = &building.elements.get(id).unwrap().shape else { panic!("not a wall") };
    wall
}

fn door(at: f64) -> Opening {
    let mut door = Opening::new(Metres(at), Metres(1.0), Metres(2.1));
    door.filling = Filling::Door(Door::default());
    door
}

fn shaft(building: &mut Building, centre: DVec2, size: DVec2) -> Result<WellId, Refusal> {
    let top = building.floors.highest();
    add_well(building, Well::new(WellKind::Shaft, centre, size, FloorNumber::GROUND, top))
}

fn doorway(building: &Building, id: CarId) -> DVec2 {
    let car = building.cars.get(id).unwrap();
    tidy_point(building.car_frame(id).to_world(car.doorway(&car.decks[0].doors[0])))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Refusal>, words: &str) {
    let reason = result.unwrap_err().to_string();
    assert!(reason.contains(words), "{reason}");
}

#[test]
fn moving_a_wall_on_one_floor_splits_it_and_the_walls_joined_to_it() {
    let (mut building, _, walls) = walled();
    let scope = Scope::ThisFloor(FloorNumber(2));
    move_with_joins(&mut building, &[Object::Element(walls[0])], dvec2(0.0, 2.0), scope).unwrap();
    assert_eq!(floors_of(&building, Object::Element(walls[0])), floors("2"));
    assert_eq!(wall(&building, walls[1]).start, dvec2(20.0, 2.0));
    assert_eq!(wall(&building, walls[3]).end, dvec2(0.0, 2.0));
    let others =
        building.elements.iter().filter(|(_, element)| element.on.floors() == floors("0 to 1, 3 to 4"));
    let starts: Vec<_> = others.map(|(id, _)| wall(&building, id).start.y).collect();
    assert_eq!((starts.len(), starts.iter().sum::<f64>()), (3, 10.0));
}

#[test]
fn a_slab_takes_its_walls_along_when_it_is_resized_and_their_doors_stay_put() {
    let (mut building, slab, walls) = walled();
    add_opening(&mut building, walls[0], door(5.0), ALL).unwrap();
    drag_grip(&mut building, Object::Element(slab), Grip::Edge(3), dvec2(-4.0, 77.0), ALL).unwrap();
    assert_eq!(wall(&building, walls[3]).start, dvec2(-4.0, 10.0));
    let south = wall(&building, walls[0]);
    assert_eq!(south.point_at(south.openings[0].at), dvec2(5.0, 0.0));
    assert_eq!(areas(&building, FloorNumber(1)).net.0, 240.0);
}

#[test]
fn shapes_that_make_no_sense_are_refused_with_a_reason() {
    let (building, slab, walls) = walled();
    let mut with_door = building.clone();
    add_opening(&mut with_door, walls[0], door(5.0), ALL).unwrap();
    assert_refused(add_opening(&mut with_door, walls[0], door(5.5), ALL), "in the way");
    assert_refused(add_opening(&mut building.clone(), walls[0], door(19.9), ALL), "end of the wall");
    assert_refused(wall_round(&mut building.clone(), slab, &wall_pattern("0 to 4")), "already");
    let hole = rectangle(dvec2(18.0, 2.0), dvec2(22.0, 4.0));
    assert_refused(add_hole(&mut building.clone(), slab, &hole, ALL), "inside its slab");
    let slab = Object::Element(slab);
    assert_refused(drag_grip(&mut building.clone(), slab, Grip::Corner(0), dvec2(30.0, 5.0), ALL), "cross");
    assert_refused(move_by(&mut building.clone(), &[slab], DVec2::splat(f64::NAN), ALL), "100 km");
    let many = array(&mut building.clone(), &[slab], DVec2::X, usize::MAX, ALL);
    assert_refused(many, "at most 500 copies");
    let mut locked = building;
    locked.elements.get_mut(walls[0]).unwrap().locked = true;
    assert_refused(delete(&mut locked, &[Object::Element(walls[0])], ALL), "locked");
}

#[test]
fn a_door_can_be_taken_from_one_floor_of_its_wall() {
    let (mut building, _, walls) = walled();
    let door = add_opening(&mut building, walls[0], door(5.0), ALL).unwrap();
    delete(&mut building, &[door], Scope::ThisFloor(FloorNumber(3))).unwrap();
    assert_eq!(floors_of(&building, door), floors("0 to 2, 4"));
    assert_eq!(building.elements.len(), 5);
}

#[test]
fn cars_dropped_in_a_shaft_make_room_sit_at_its_wall_and_share_a_group() {
    let mut building = bare(10);
    let id = shaft(&mut building, dvec2(10.0, 5.0), dvec2(5.0, 2.5)).unwrap();
    let add = |building: &mut Building| add_car(building, id, dvec2(10.0, 5.0), &CarOptions::default());
    let cars = [add(&mut building).unwrap(), add(&mut building).unwrap()];
    assert_eq!(cars.map(|car| doorway(&building, car)), [dvec2(8.75, 3.75), dvec2(11.25, 3.75)]);
    assert_eq!(building.cars_of(building.groups.ids().next().unwrap()).count(), 2);
    assert_refused(add(&mut building.clone()), "no room");
    assert_refused(shaft(&mut building.clone(), dvec2(12.0, 5.0), dvec2(2.0, 2.0)), "overlap Shaft 1");

    set_door_side(&mut building, cars[0], Side::Rear).unwrap();
    assert_eq!(doorway(&building, cars[0]), dvec2(8.75, 6.25));
    drag_grip(&mut building, Object::Well(id), Grip::Edge(0), dvec2(0.0, 3.0), ALL).unwrap();
    assert_eq!(cars.map(|car| doorway(&building, car)), [dvec2(8.75, 6.25), dvec2(11.25, 3.0)]);
    assert_refused(
        drag_grip(&mut building, Object::Well(id), Grip::Edge(0), dvec2(0.0, 5.0), ALL),
        "too small",
    );
}

#[test]
fn one_drag_makes_a_bank_that_faces_across_its_lobby() {
    let mut building = bare(40);
    let mut options = CarOptions::default();
    options.serves = Some(floors("0, 21 to 30"));
    let shafts =
        add_bank(&mut building, &Bank::filling(DVec2::ZERO, dvec2(5.0, -8.8), true, options)).unwrap();
    assert_eq!(
        bounds(&building, &shafts).map(|(low, high)| (tidy_point(low), tidy_point(high))),
        Some((dvec2(0.0, -8.8), dvec2(5.2, 0.0)))
    );
    let doorways: Vec<_> = building.cars.ids().map(|car| doorway(&building, car)).collect();
    assert_eq!(doorways, [dvec2(1.3, -2.2), dvec2(3.9, -2.2), dvec2(1.3, -6.6), dvec2(3.9, -6.6)]);
    assert!(building.wells.values().all(|well| well.top == FloorNumber(30)));
    assert_eq!(
        (building.groups.len(), building.cars.values().filter(|car| car.group.is_some()).count()),
        (1, 4)
    );
}

#[test]
fn mirroring_a_shaft_mirrors_its_cars_and_their_own_parts() {
    let mut building = bare(3);
    let id = shaft(&mut building, dvec2(10.0, 5.0), dvec2(6.0, 2.5)).unwrap();
    let car = add_car(&mut building, id, dvec2(8.5, 5.0), &CarOptions::default()).unwrap();
    let parts = make_editable(&mut building, Object::Car(car), Some(CarPart::Panel)).unwrap();
    let (low, high) = bounds(&building, &parts).unwrap();
    mirror(&mut building, &[Object::Well(id), Object::Car(car)], DVec2::ZERO, Degrees(0.0), ALL).unwrap();
    assert_eq!(doorway(&building, car), dvec2(8.5, -3.75));
    assert!(bounds(&building, &parts).unwrap().0.abs_diff_eq(dvec2(low.x, -high.y), 1e-5));
}

#[test]
fn making_parts_editable_changes_nothing_that_is_seen() {
    let mut building = Tower::new(Use::Office, 3, 1).build().unwrap();
    let before = Scene::of(&building);
    for object in objects(&building).into_iter().filter(|it| matches!(it, Object::Well(_) | Object::Car(_))) {
        make_editable(&mut building, object, None).unwrap();
    }
    let after = Scene::of(&building);
    assert!(after.pieces().iter().all(|piece| matches!(piece.object, Object::Element(_))));
    assert_eq!(after.pieces().len(), before.pieces().len());
    assert!(before.pieces().iter().all(|old| after.pieces().iter().any(|new| new.element == old.element)));
}

#[test]
fn a_copy_pastes_into_a_lower_building_with_its_materials_and_no_missing_floor() {
    let mut tower = Tower::new(Use::Office, 12, 2).build().unwrap();
    let marble = Finish::Material(tower.materials.add(Material::new("Marble".into())));
    let car = Object::Car(tower.cars.ids().next().unwrap());
    paint(&mut tower, car, Face::Top, marble, ALL).unwrap();
    make_editable(&mut tower, car, Some(CarPart::Panel)).unwrap();

    let mut low = bare(3);
    low.materials.add(Material::new("Other".into()));
    paste(&mut low, &copy(&tower, &[car], ALL).unwrap(), DVec2::ZERO, None).unwrap();
    assert_eq!(low.validate(), Ok(()));
    let (id, pasted) = low.cars.iter().next().unwrap();
    assert_eq!((low.cars.len(), pasted.serves()), (1, floors("0 to 2")));
    assert_eq!(finish_of(&low, Object::Car(id), Face::Top), Some(Finish::Material(MaterialId(2))));
}

#[test]
fn a_pasted_material_brings_those_that_it_overlays() {
    let (mut from, slab, _) = walled();
    let logo = from.materials.add(Material::new("Logo".into()));
    let mut signed = Material::new("Signed".into());
    signed.steps.push(ImageStep::Overlay(logo, PixelArea::default()));
    let signed = Finish::Material(from.materials.add(signed));
    paint(&mut from, Object::Element(slab), Face::Top, signed, ALL).unwrap();
    let clip = copy(&from, &[Object::Element(slab)], ALL).unwrap();

    let mut into = bare(1);
    into.materials.add(Material::new("Other".into()));
    paste(&mut into, &clip, DVec2::ZERO, None).unwrap();
    let names: Vec<_> = into.materials.values().map(|material| material.name.as_str()).collect();
    assert_eq!(names, ["Other", "Logo", "Signed"]);
    assert_eq!(
        into.materials.get(MaterialId(3)).unwrap().steps,
        [ImageStep::Overlay(MaterialId(2), PixelArea::default())]
    );

    paste(&mut from, &clip, DVec2::ZERO, None).unwrap();
    assert_eq!(from.materials.len(), 2);
    from.materials.remove(logo);
    assert!(from.validate().unwrap_err().message.contains("Signed refers to material 1"));
}

#[test]
fn new_elements_go_on_the_floors_that_share_a_slab_or_have_none() {
    let mut building = bare(8);
    assert_eq!(typical_floors(&building, FloorNumber(2)), floors("0 to 7"));
    add_element(&mut building, on("1 to 4", Shape::Slab(Slab::new(rectangle(DVec2::ZERO, DVec2::ONE)))))
        .unwrap();
    let like = [0, 2, 6].map(|floor| typical_floors(&building, FloorNumber(floor)));
    assert_eq!(like, ["0", "1 to 4", "5 to 7"].map(floors));
}

#[test]
fn a_stair_is_made_long_enough_and_opens_the_slabs_that_it_climbs_through() {
    let (mut building, ..) = walled();
    let stair = Stair::new(dvec2(2.0, 5.0), dvec2(3.0, 5.0), Metres(1.0));
    let stair = Object::Element(add_stair(&mut building, stair, &floors("2 to 4")).unwrap());
    assert_eq!(floors_of(&building, stair), floors("2 to 3"));
    // Twenty risers of 175 mm have nineteen treads.
    assert_eq!(bounds(&building, &[stair]).unwrap().1.x, 7.32);
    let net = [2, 3, 4].map(|floor| areas(&building, FloorNumber(floor)).net.tidy().0.round());
    assert_eq!(net, [200.0, 195.0, 195.0]);

    move_by(&mut building, &[stair], dvec2(0.0, 2.0), ALL).unwrap();
    delete(&mut building, &[stair], Scope::ThisFloor(FloorNumber(3))).unwrap();
    let holes = building.elements.values().flat_map(|element| match &element.shape {
        Shape::Slab(slab) => slab.holes.iter().map(|hole| (element.on.floors(), hole[0])).collect(),
        _ => Vec::new(),
    });
    assert_eq!(holes.collect::<Vec<_>>(), [(floors("3"), dvec2(2.0, 6.5))]);
}

#[test]
fn the_hole_over_a_stair_follows_a_width_that_is_typed() {
    let (mut building, ..) = walled();
    let stair =
        add_stair(&mut building, Stair::new(dvec2(2.0, 5.0), dvec2(12.0, 5.0), Metres(1.0)), &floors("0"))
            .unwrap();
    let widen = |element: &mut Element| {
        if let Shape::Stair(stair) = &mut element.shape {
            stair.width = Metres(3.0)
        }
    };
    properties::change_element(&mut building, stair, widen).unwrap();
    assert_eq!(areas(&building, FloorNumber(1)).net.0.round(), 170.0);
}

fn objects(building: &Building) -> Vec<Object> {
    let mut all: Vec<_> = building.wells.ids().map(Object::Well).collect();
    all.extend(building.cars.ids().map(Object::Car).chain(building.groups.ids().map(Object::Group)));
    for (id, element) in building.elements.iter() {
        all.push(Object::Element(id));
        if let Shape::Wall(wall) = &element.shape {
            all.extend((0..wall.openings.len()).map(|index| Object::Opening(id, index)));
        }
    }
    all
}

const KINDS_OF_EDIT: usize = 21;

fn random_edit(building: &mut Building, kind: usize, random: &mut Pcg64) -> Result<(), Refusal> {
    let all = objects(building);
    let cores: Vec<_> =
        all.iter().copied().filter(|it| matches!(it, Object::Well(_) | Object::Car(_))).collect();
    let mut pick = || {
        let among = if random.random_bool(0.4) { &cores } else { &all };
        among.choose(random).copied().unwrap_or(Object::Floor(FloorNumber::GROUND))
    };
    let chosen = [pick(), pick()];
    let (one, some) = (chosen[0], &chosen[..random.random_range(1..=2)]);
    let mut point = || dvec2(random.random_range(-20.0..20.0), random.random_range(-20.0..20.0));
    let (here, there) = (point(), point());
    let floor = FloorNumber(random.random_range(0..4));
    let scope = if random.random() { Scope::ThisFloor(floor) } else { ALL };
    let angle = Degrees(f64::from(random.random_range(0..8)) * 45.0);
    let mut options = CarOptions::default();
    options.side = *Side::ALL.choose(random).unwrap();
    (options.rear_door, options.double_deck) = random.random();
    let element = if let Object::Element(id) = one { id } else { ElementId(0) };
    let well = building.wells.ids().next_back().unwrap_or(WellId(0));
    let car = building.cars.ids().next_back().unwrap_or(CarId(0));
    match kind {
        0 => add_element(building, on("0 to 3", Shape::Slab(Slab::new(rectangle(here, there))))).map(drop),
        1 => add_walls(building, &wall_pattern("1 to 3"), &[here, there, DVec2::ZERO]).map(drop),
        2 => wall_round(building, element, &wall_pattern("0 to 2")).map(drop),
        3 => add_opening(building, element, door(here.x.abs() / 2.0), scope).map(drop),
        4 => add_hole(building, element, &rectangle(here / 4.0, there / 4.0), scope),
        5 => shaft(building, here * 3.0, there.abs() / 2.0).map(drop),
        6 => add_car(building, well, here, &options).map(drop),
        7 => {
            add_bank(building, &Bank::filling(here * 4.0, here * 4.0 + there / 4.0, random.random(), options))
                .map(drop)
        }
        8 => move_with_joins(building, some, here / 10.0, scope),
        9 => rotate(building, some, here, angle, scope),
        10 => mirror(building, some, here, angle, scope),
        11 => array(building, some, here, 2, scope).map(drop),
        12 => paste(building, &copy(building, some, scope)?, here, Some(&FloorSet::single(floor))).map(drop),
        13 => paint(building, one, Face::Left, Stock::Brick.into(), scope),
        14 => make_editable(building, one, CarPart::ALL.choose(random).copied()).map(drop),
        15 => {
            let (grip, at) = *grips(building, one).choose(random).ok_or(Refusal::new("no grips"))?;
            drag_grip(building, one, grip, at + here / 10.0, scope)
        }
        16 => set_door_side(building, car, options.side),
        17 => duplicate(building, some, here / 5.0, scope).map(drop),
        18 => {
            add_stair(building, Stair::new(here / 3.0, there / 3.0, Metres(1.2)), &floors("1 to 3")).map(drop)
        }
        19 => {
            add_escalator(building, Conveyor::new(here / 3.0, there / 3.0, Level::NEXT_FLOOR), &floors("0"))
                .map(drop)
        }
        _ => delete(building, some, scope),
    }
}

#[test]
fn random_edits_of_every_kind_leave_nothing_dangling_and_undo_and_redo_exactly() {
    let mut made = [0; KINDS_OF_EDIT];
    for seed in 0..12 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut building = Tower::new(Use::Office, 4, 2).build().unwrap();
        let (first, mut history) = (building.clone(), Vec::new());
        for _ in 0..150 {
            let (kind, mut edited) = (random.random_range(0..KINDS_OF_EDIT), building.clone());
            if random_edit(&mut edited, kind, &mut random).is_ok() {
                assert_eq!(edited.validate(), Ok(()), "seed {seed}, kind {kind}");
                let mut patch = Patch::between(&building, &edited);
                made[kind] += usize::from(!patch.is_empty());
                patch.swap(&mut building);
                history.push(patch);
            }
        }
        let last = building.clone();
        history.iter_mut().rev().for_each(|patch| patch.swap(&mut building));
        assert!(building == first, "seed {seed}");
        history.iter_mut().for_each(|patch| patch.swap(&mut building));
        assert!(building == last, "seed {seed}");
    }
    assert!(made.iter().all(|&count| count > 0), "{made:?}");
}
