//! What a script's commands become.

use std::sync::atomic::AtomicBool;

use hoistway_formats::legacy::Outcome;
use hoistway_formats::native;
use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{Scope, move_by};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec2, dvec2};
use hoistway_sim::traffic::{Scenario, run};
use hoistway_sim::units::{FOOT, Metres};

use super::{TOWER, after_floors, entries, named, try_import};

fn tower() -> Building {
    try_import(TOWER).unwrap().building
}

fn wall<'a>(building: &'a Building, name: &str) -> &'a Wall {
    match &named(building, name)[0].shape {
        Shape::Wall(wall) => wall,
        other => panic!("{name} is a {}", other.label()),
    }
}

fn square_feet(building: &Building) -> f64 {
    (Scene::of(building).surface_area().0 / FOOT / FOOT * 100.0).round() / 100.0
}

fn feet(point: DVec2) -> DVec2 {
    (point / FOOT * 100.0).round() / 100.0
}

fn sound(name: &str) -> Option<AssetPath> {
    Some(AssetPath::Legacy(format!("data/{name}")))
}

#[test]
fn a_lone_script_imports_whole_and_survives_saving() {
    let import = try_import(TOWER).unwrap();
    assert_eq!([entries(&import, Outcome::Error), entries(&import, Outcome::Ignored)].concat(), [""; 0]);
    let building = import.building;
    let mut kinds: Vec<_> = building.elements.values().map(|element| element.shape.label()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds.len(), 11, "every kind but a room: {kinds:?}");
    assert!(native::from_str(&native::to_string(&building).unwrap()).unwrap() == building);
    let start = building.settings.start.unwrap();
    assert_eq!((start.eye.y, start.eye.z, start.heading.0), (-15.24, 1.524, 0.0));
}

#[test]
fn a_wall_is_one_wall_with_its_door_on_its_floors() {
    let building = tower();
    let [element] = named(&building, "Partition")[..] else { panic!("not merged") };
    assert_eq!(element.on.floors().to_string(), "-1 to 4");
    assert!(
        TOWER
            .lines()
            .nth(element.source.unwrap().line as usize - 1)
            .unwrap()
            .starts_with("AddWall Partition")
    );
    let wall = wall(&building, "Partition");
    assert_eq!((wall.bottom, wall.top, wall.thickness), (Level::FLOOR, Level::CEILING, Metres(0.12192)));
    let doors: Vec<_> = wall.openings.iter().map(|opening| (opening.at.0, opening.floors.clone())).collect();
    assert_eq!(doors, [(3.048, None), (4.8768, Some(FloorSet::single(FloorNumber::GROUND)))]);
    let Filling::Door(door) = &wall.openings[0].filling else { panic!("no door") };
    assert!(door.hinged_at_end && door.opens_right);
    assert_eq!([&door.open_sound, &door.close_sound], [&sound("open.wav"), &sound("shut.wav")]);
}

#[test]
fn two_skins_become_one_wall_with_two_finishes() {
    let skin = |sides: &str, texture: &str, z: f64| {
        format!(
            "DrawWalls = {sides}, false, false, false, false\nAddWall W, {texture}, 0, 9, {z}, 0, {z}, 9, 9, 0, 0, 2, 0, false\n"
        )
    };
    let lines = format!(
        "<Floors 0 to 2>\n{}SetAutoSize = false, true\n{}<EndFloors>",
        skin("true, false", "A", 0.0),
        skin("false, true", "B", 1.0)
    );
    let building =
        after_floors(&lines.replace("<Floors 0 to 2>\n", "<Floors 0 to 2>\nSetAutoSize = true, true\n"))
            .building;
    let wall = wall(&building, "W");
    assert_eq!((building.elements.len(), wall.thickness.0, feet(wall.start)), (1, FOOT, dvec2(0.0, 0.5)));
    let repeats = [Face::Right, Face::Left].map(|face| match wall.faces.get(face) {
        Some(Finish::Mapped(_, mapping)) => (mapping.across, mapping.down),
        other => panic!("{other:?}"),
    });
    let per_foot = |count: f64| Repeat::PerMetre((count / FOOT) as f32);
    assert_eq!(repeats, [(per_foot(2.0), per_foot(1.0)), (Repeat::Times(1.0), per_foot(2.0))]);
}

#[test]
fn a_cut_takes_only_what_was_there_and_only_the_faces_it_reaches() {
    let wall = "AddWall W, A, 2, 0, 0, 10, 0, 10, 10, 0, 0, 1, 1, false\n";
    let slab = "AddFloor S, A, 0, 0, 0, 10, 10, 0, 0, false, false, 1, 1, false\n";
    let ramp = "AddFloor S, A, 0, 0, 0, 10, 4, 0, 3, false, false, 1, 1, false\n";
    for (lines, area) in [
        (format!("{wall}Cut 2, 2, -5, 4, 7, 5, true, false"), 180.0),
        (format!("Cut 2, 2, -5, 4, 7, 5, true, false\n{wall}"), 200.0),
        (format!("{wall}Cut 2, 2, 0, 4, 7, 5, true, false"), 190.0),
        (format!("{wall}{slab}Cut 2, 0, -5, 4, 7, 5, false, true"), 380.0),
        (format!("{ramp}Cut 2, 0, -5, 4, 9, 5, false, true"), 100.0),
        (format!("{ramp}Cut 2, 0, -5, 4, 9, 5, true, false"), 80.0),
        ("CreateWallBox floor, B, A, 0, 20, 0, 20, 10, 0, 1, 1, true, true, false, false\nCut 2, 2, -1, 4, 7, 1, true, true".into(), 1580.0),
    ] {
        assert_eq!(square_feet(&after_floors(&format!("<Floor 0>\n{lines}\n<EndFloor>")).building), area, "{lines}");
    }
}

#[test]
fn stairs_leave_the_pen_changed_and_an_old_slab_can_be_inside_out() {
    let building = after_floors(
        "CreateStairwell 1, 0, 0, 0, 2\nDrawWalls = true, false, false, false, false, false\n<Floor 0>\n\
         AddFloor Old, A, 0, 0, 5, 10, 0, 0, 0, 1, 1, false\nAddStairs 1, Run, A, left, 0, 0, 4, 0.6, 1, 20, 0, 1, 1\n\
         AddWall W, A, 1, 0, 9, 10, 9, 9, 9, 0, 0, 1, 1, false\n<EndFloor>",
    )
    .building;
    assert_eq!((feet(wall(&building, "W").start), wall(&building, "W").faces.0.len()), (dvec2(0.0, 9.5), 2));
    let Shape::Stair(stair) = &named(&building, "Run")[0].shape else { panic!("not a stair") };
    assert_eq!((feet(stair.start), stair.top, stair.risers), (dvec2(-9.5, 0.0), Level::NEXT_FLOOR, Some(20)));
    let Shape::Slab(slab) = &named(&building, "Old")[0].shape else { panic!("not a slab") };
    assert_eq!(slab.faces.0.keys().collect::<Vec<_>>(), [&Face::Top]);
}

#[test]
fn a_moved_shaft_takes_its_casing_holes_doors_and_buttons_along() {
    let mut building = tower();
    let places = |building: &Building| {
        ["Casing", "Lining", "Left", "Call button", "Switch", "Rail"].map(|name| {
            let element = named(building, name).into_iter().find(|element| !element.owner.travels()).unwrap();
            building.frame(element.owner).to_world(element.shape.footprint()[0])
        })
    };
    let is_floored = |building: &Building, x: f64| {
        let scene = Scene::of(building);
        let plates = scene.pieces().iter().filter(|piece| piece.element.name == "Plate");
        let mut regions =
            plates.flat_map(|piece| piece.variants.iter().flat_map(|variant| piece.slab_regions(variant)));
        regions.any(|region| region.contains(dvec2(x, 20.0) * FOOT))
    };
    let before = places(&building);
    assert!(!is_floored(&building, 7.0) && is_floored(&building, -12.0));
    move_by(&mut building, &[Object::Well(WellId(1))], dvec2(-2.0, 0.0), Scope::AllFloors).unwrap();
    assert!(is_floored(&building, 7.0) && !is_floored(&building, -12.0));
    for (old, new) in before.into_iter().zip(places(&building)) {
        assert!((new - old).abs_diff_eq(dvec2(-2.0, 0.0), 1e-5));
    }
}

#[test]
fn lifts_become_cars_that_carry_people() {
    let building = tower();
    let cars: Vec<_> = building.cars.values().collect();
    let (car, door) = (cars[0], &cars[0].decks[0].doors[0]);
    assert_eq!((car.speed.0, car.acceleration.0, car.jerk.0), (3.048, 0.762, 0.381));
    assert_eq!((car.duty, cars[1].duty, car.parking), (Duty::Passenger, Duty::Goods, Some(FloorNumber(2))));
    assert!(car.group.is_some() && car.group == cars[1].group);
    assert_eq!((door.side, door.style, door.width.0), (Side::Front, DoorStyle::Centre, 1.2192));
    assert_eq!(feet(building.car_frame(CarId(1)).to_world(car.doorway(door))), dvec2(-4.0, 16.5));
    assert_eq!((door.timings.open.0, door.timings.dwell.0), (3.0, 4.0));
    assert_eq!(door.behaviour.sounds[&behaviour::DoorSound::Open], sound("open.wav"));

    let outcome = run(&building, &Scenario::new(Pattern::Lunch), &AtomicBool::new(false)).unwrap();
    assert!(building.settings.estimated && outcome.summary.passengers > 0);
    assert_eq!(outcome.summary.delivered, outcome.summary.passengers);
}

fn lift(lines: &str) -> Building {
    let drive = "Speed = 5\nAcceleration = 1\nDeceleration = 1\nAssignedShaft = 1";
    let import = after_floors(&format!(
        "<Include data/scripts/elevator_doors.txt>\nAddShaft 1, 0, 0, 0, 2\n<Elevator 1>\n{drive}\n{lines}"
    ));
    assert_eq!(entries(&import, Outcome::Error), [""; 0], "{lines}");
    import.building
}

#[test]
fn our_door_functions_make_leaves_that_clear_the_opening() {
    for (function, slide, style, travels) in [
        ("center", "", DoorStyle::Centre, &[-2.0, 2.0][..]),
        ("center_classic", "", DoorStyle::Centre, &[-2.0, 2.0]),
        ("single", "right, ", DoorStyle::ToRight, &[4.0]),
        ("dualspeed_left", "", DoorStyle::ToLeft, &[-4.0, -2.0]),
        ("dualspeed_right", "", DoorStyle::ToRight, &[2.0, 4.0]),
        ("center_dualspeed", "", DoorStyle::Centre, &[-2.0, 2.0, -1.0, 1.0]),
    ] {
        let call = |x: f64, landing: bool| {
            format!("elevdoor_{function}(1, A, B, 0.2, {x}, 0, 4, 7, right, {slide}0.3, {landing})")
        };
        let building =
            lift(&format!("CreateElevator true, 0, 0, 0\n{}\n{}", call(3.0, false), call(3.5, true)));
        let door = &building.cars.get(CarId(1)).unwrap().decks[0].doors[0];
        assert_eq!((door.side, door.style), (Side::Right, style), "{function}");
        let landing = building.elements.values().filter(|element| !element.owner.travels());
        let travel = |element: &Element| {
            if let Shape::Leaf(leaf) = &element.shape { Some(feet(leaf.travel.truncate()).y) } else { None }
        };
        assert_eq!(landing.filter_map(travel).collect::<Vec<_>>(), travels, "{function}");
    }
}

#[test]
fn the_oldest_dialect_double_decks_and_swing_doors_all_make_cars() {
    let oldest = lift(
        "OpenSpeed = 0.5\nServicedFloors = 0 - 2\nCreateElevator 0, 1, 0\nAddDoors A, 0.2, 0, 3, 4, 8, true, 0, 0\nAddShaftDoors A, 0.2, 0, 3.3, 0, 0",
    );
    let door = &oldest.cars.get(CarId(1)).unwrap().decks[0].doors[0];
    assert_eq!((door.side, door.serves.len(), door.timings.open.0), (Side::Rear, 3, 3.0));

    let double = lift("CreateElevator true, 0, 0, 0\n<Car 2>\nServicedFloors = 1, 2\nCreateCar 1\n<EndCar>");
    let decks: Vec<_> = double
        .cars
        .get(CarId(1))
        .unwrap()
        .decks
        .iter()
        .map(|deck| (deck.floors_up, deck.serves().to_string()))
        .collect();
    assert_eq!(decks, [(0, "0".to_owned()), (1, "1 to 2".to_owned())]);

    let by_hand = lift(
        "CreateElevator true, 0, 0, 0\n<EndElevator>\n<Floor 0>\nAddDoor A, 0.2, 1, -4, 0, 3, 7, 0, 1, 1",
    );
    let door = &by_hand.cars.get(CarId(1)).unwrap().decks[0].doors[0];
    assert_eq!((door.side, door.manual), (Side::Left, true));
}

#[test]
fn what_draws_nothing_goes_to_its_owner() {
    let building = tower();
    assert_eq!(building.floors.get(FloorNumber(3)).unwrap().behaviour.effects.lights[0].name, "Lamp");
    assert_eq!(building.wells.get(WellId(1)).unwrap().visibility.floors.to_string(), "0 to 1");
    let Shape::Reference(annex) = &named(&building, "Annex")[0].shape else { panic!("not placed") };
    assert_eq!(
        (&annex.file, annex.at.x, annex.rotation.0),
        (&AssetPath::Legacy("buildings/Annex.bld".into()), 60.96, -90.0)
    );
}

#[test]
fn a_shaft_that_is_shown_whole_from_outside_is_exterior() {
    let layer = |lines: &str| {
        let wall = "<Floor 1>\nAddShaftWall 1, W, A, 0, 0, 0, 9, 0, 9, 9, 0, 0, 1, 1\n<EndFloor>";
        named(&after_floors(&format!("AddShaft 1, 0, 0, 0, 2\n{wall}\n{lines}")).building, "W")[0].layer
    };
    assert_eq!(layer("ShowFullShaft 1 = true"), Layer::Interior);
    assert_eq!(layer("ShowFullShaft 1 = True\nShaftShowOutside 1 = 0 - 2"), Layer::Exterior);
}
