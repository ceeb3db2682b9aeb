//! Imported cars under edits: their buttons, signs and doorways stay true.

use hoistway_formats::export::{Options, export};
use hoistway_formats::{Progress, native};
use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{Scope, delete, move_by};
use hoistway_sim::edit::{floors, properties, stops};
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Doors, Pose, Space};

use super::real_buildings::{folder, import};
use super::{import_at, try_import};

/// Two cars in one shaft, whose lining has holes cut in it and whose casing has a gap for the second.
const BANK: &str = "
<Textures>
Load black.png, Black, 1, 1
AddTextRange 1, 4, Black, Key%number%, sans.ttf, 40, %number%, -1, -1, -1, -1, center, center, 255, 255, 255
AddTextRange 1, 4, Black, Key%number%Lit, sans.ttf, 40, %number%, -1, -1, -1, -1, center, center, 255, 0, 0
<EndTextures>
<Floors 0 to 3>
Height = 10
InterfloorHeight = 2
ID = %floor% + 1
AddFloor Slab, Black, 0.5, -20, -20, 20, 20, 0, 0, false, false, 0, 0, false
AddWall Casing, Black, 0.1, -8, -4.5, 2, -4.5, 10, 10, 0, 0, 0, 0, false
AddWall Casing, Black, 0.1, 6, -4.5, 8, -4.5, 10, 10, 0, 0, 0, 0, false
AddWall StairSign, Key%floorid%, 0, 12, 0, 13, 0, 1, 1, 5, 5, 1, 1, false
<EndFloors>
AddShaft 1, 0, 0, 0, 3
ShaftCut 1, -8, -4, 8, 4, 0, 5
<Floors 0 to 3>
AddShaftWall 1, Lining, Black, 0.3, -8, -4, 8, -4, 12, 12, 0, 0, 0, 0
<EndFloors>
<Elevators 1 to 2>
Speed = 8
Acceleration = 0.3
Deceleration = 0.3
AssignedShaft = 1
ServicedFloors = 0 - 3
CreateElevator true, (%elevator% * 8) - 12, 0, 0
AddFloor Floor, Black, 0.2, -3, -3, 3, 3, 0, 0, false, false, 0, 0
AddDoors 1, Black, Black, 0.1, 0, -3.1, 4, 7, true, 1, 1
AddShaftDoors 1, Black, Black, 0.1, 0, -3.5, 0, 1, 1
AddFloorSigns 1, true, Key, left, 1.9, -4, 0.4, 0.4, 5
CreatePanel Black, 4, 2, left, 2.9, 0, 0.2, 0.2, 0.5, 0.5, 4, 1, 1
AddButton 1, click.wav, Key1, Key1Lit, 3, 1, 0, 1, 1
AddButton 1, click.wav, Key2, Key2Lit, 3, 2, 1, 1, 1
AddButton 1, click.wav, Key3, Key3Lit, 2, 1, 2, 1, 1
AddButton 1, click.wav, Key4, Key4Lit, 2, 2, 3, 1, 1
AddButton 1, , Black, Black, 4, 1, open, 1, 1
<EndElevators>
<Floors 0 to 3>
CallButtonElevators = 1, 2
CreateCallButtons , , Black, Black, Black, Black, Black, -1, -4.6, 4, front, 0.5, 1, true, 1, 1
<EndFloors>
";

fn bank() -> Building {
    try_import(BANK).unwrap().building
}

fn words_on(building: &Building, finish: Finish) -> String {
    let Look::Material(id) = finish.look() else { return String::new() };
    let words = |step: &ImageStep| if let ImageStep::Text(it) = step { Some(it.text.clone()) } else { None };
    building.materials.get(id).unwrap().steps.iter().rev().find_map(words).unwrap_or_default()
}

/// Each floor button of a car: the floor that it asks for, and what each of its pictures says.
fn buttons(building: &Building, car: CarId) -> Vec<(FloorNumber, Vec<String>)> {
    let parts = building.parts().into_iter().filter(|part| part.element.owner == Owner::Car(car, 0));
    let button = |part: Part| match &part.element.shape {
        Shape::Fixture(Fixture { role: Role::Floor(floor), looks, .. }) => {
            Some((*floor, looks.iter().map(|finish| words_on(building, *finish)).collect()))
        }
        _ => None,
    };
    parts.filter_map(button).collect()
}

#[track_caller]
fn assert_a_true_button_for_each_stop(building: &Building, car: CarId) {
    let stops = building.cars.get(car).unwrap().serves();
    let expected = stops.iter().map(|floor| (floor, vec![building.floors.label(floor); 2]));
    assert_eq!(buttons(building, car), expected.collect::<Vec<_>>());
}

fn exported_and_imported(building: &Building) -> Building {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.bld");
    export(building, &path, &Options::default(), &Progress::default()).unwrap();
    import_at(&path, &Progress::default()).unwrap().building
}

/// The walls across a car's first doorway on a floor. `site` has the car, which `building` may have lost.
fn walls_across(building: &Building, site: &Building, id: CarId, floor: FloorNumber) -> usize {
    let (car, frame) = (site.cars.get(id).unwrap(), site.car_frame(id));
    let door = car.doors().find(|door| door.serves.contains(floor)).unwrap();
    let outward = frame.turn(door.side.outward());
    let from =
        (frame.to_world(car.doorway(door)) + outward * 0.6).extend(site.floors.elevation(floor).0 + 1.2);
    let (space, doors, mut walls) = (Space::new(Scene::of(building)), Doors::default(), Vec::new());
    space.cast(&Pose::new(&[], &doors), (from, -outward.extend(0.0)), Metres(0.9), |hit| {
        let is_fixed_wall = hit.piece.element.owner.car().is_none() && hit.surface.motion.is_none();
        walls.extend(Some(hit.piece.object).filter(|it| is_fixed_wall && !walls.contains(it)));
        false
    });
    walls.len()
}

#[test]
fn buttons_and_signs_show_the_right_labels_after_floors_are_inserted_and_relabelled() {
    let mut building = bank();
    floors::repeat(&mut building, FloorNumber(1), 3).unwrap();
    properties::change_floor(&mut building, FloorNumber(0), |floor| floor.label = "L".into()).unwrap();
    let building = native::from_str(&native::to_string(&building).unwrap()).unwrap();
    assert_eq!(building.floors.label(FloorNumber(6)), "7");
    assert_a_true_button_for_each_stop(&building, CarId(2));
    assert_a_true_button_for_each_stop(&exported_and_imported(&building), CarId(2));

    for floor in building.floors.all().iter() {
        let label = building.floors.label(floor);
        let signs = building.elements.values().filter(|it| it.name == "StairSign" && it.on.includes(floor));
        let words = signs.map(|sign| match &sign.shape {
            Shape::Wall(wall) => words_on(&building, *wall.faces.0.values().next().unwrap()),
            other => panic!("{other:?}"),
        });
        assert_eq!(words.collect::<Vec<_>>(), [label.as_str()]);
        // Floor signs and indicators find their pictures by name.
        assert!(building.materials.values().any(|material| material.name == format!("Key{label}")));
    }
}

#[test]
fn a_deleted_car_leaves_walls_where_its_doors_were_and_its_group_keeps_the_call_buttons() {
    for (id, other) in [(CarId(1), CarId(2)), (CarId(2), CarId(1))] {
        let (site, mut building) = (bank(), bank());
        delete(&mut building, &[Object::Car(id)], Scope::AllFloors).unwrap();
        for floor in site.floors.all().iter() {
            assert_eq!(walls_across(&site, &site, id, floor), 0);
            assert_eq!(walls_across(&building, &site, id, floor), 2, "the lining and the casing");
            assert_eq!(walls_across(&building, &site, other, floor), 0);
        }
        let calls = |building: &Building| {
            let is_call =
                |it: &&Element| matches!(&it.shape, Shape::Fixture(it) if matches!(it.role, Role::Call(_)));
            let places = building.elements.values().filter(is_call).map(|call| {
                (call.on.floors(), tidy_point(building.frame(call.owner).to_world(call.shape.footprint()[0])))
            });
            places.collect::<Vec<_>>()
        };
        assert_eq!(calls(&building), calls(&site));
    }
}

#[test]
fn a_doorway_closes_with_its_stop_and_opens_with_it_again() {
    for id in [CarId(1), CarId(2)] {
        let (site, mut building, floor) = (bank(), bank(), FloorNumber(2));
        stops::set_served(&mut building, id, &FloorSet::single(floor), false).unwrap();
        assert_eq!(walls_across(&building, &site, id, floor), 2);
        assert_eq!(walls_across(&building, &site, id, FloorNumber(1)), 0);
        assert_a_true_button_for_each_stop(&building, id);

        stops::set_served(&mut building, id, &FloorSet::single(floor), true).unwrap();
        assert_eq!(walls_across(&building, &site, id, floor), 0);
        assert_a_true_button_for_each_stop(&building, id);
    }
}

#[test]
fn doorways_follow_a_car_that_is_moved() {
    let (site, mut building, car) = (bank(), bank(), CarId(1));
    delete(&mut building, &[Object::Car(CarId(2))], Scope::AllFloors).unwrap();
    move_by(&mut building, &[Object::Car(car)], hoistway_sim::glam::DVec2::X * 1.2, Scope::AllFloors)
        .unwrap();
    for floor in site.floors.all().iter() {
        assert_eq!(walls_across(&building, &building, car, floor), 0);
        assert_eq!(walls_across(&building, &site, car, floor), 2, "where it stood");
    }
}

#[test]
fn a_floor_that_is_moved_among_a_cars_stops_gets_a_doorway() {
    let (mut building, car) = (bank(), CarId(1));
    stops::set_served(&mut building, car, &FloorSet::single(FloorNumber(3)), false).unwrap();
    floors::reorder(&mut building, FloorNumber(3), FloorNumber(1)).unwrap();
    assert_eq!(building.cars.get(car).unwrap().serves(), building.floors.all());
    assert_eq!(walls_across(&building, &building, car, FloorNumber(1)), 0);
}

/// The floors that have a call button for going up, and those that have one for going down.
fn call_floors(building: &Building) -> [String; 2] {
    [Direction::Up, Direction::Down].map(|direction| {
        let is_it =
            |it: &&Element| matches!(&it.shape, Shape::Fixture(it) if it.role == Role::Call(direction));
        building.elements.values().filter(is_it).map(|it| it.on.floors()).collect::<FloorSet>().to_string()
    })
}

#[test]
fn a_new_top_floor_leaves_the_old_one_a_button_for_going_up() {
    let mut building = bank();
    floors::repeat(&mut building, FloorNumber(3), 1).unwrap();
    assert_eq!(call_floors(&building), ["0 to 3", "1 to 4"]);
}

#[test]
fn a_stop_that_becomes_an_end_has_no_button_for_going_beyond_it() {
    let (mut building, top) = (bank(), FloorSet::single(FloorNumber(4)));
    floors::repeat(&mut building, FloorNumber(1), 1).unwrap();
    stops::set_served(&mut building, CarId(1), &top, false).unwrap();
    assert_eq!(call_floors(&building), ["0 to 3", "1 to 4"], "the other car still goes there");
    stops::set_served(&mut building, CarId(2), &top, false).unwrap();
    assert_eq!(call_floors(&building), ["0 to 2", "1 to 3"]);
    stops::set_served(&mut building, CarId(1), &top, true).unwrap();
    assert_eq!(call_floors(&building), ["0 to 3", "1 to 4"]);
}

#[test]
#[ignore = "needs the real buildings"]
fn a_floor_inserted_in_a_real_building_has_its_own_button() {
    let mut building = import("Skyscrapersim Housing Estate");
    floors::repeat(&mut building, FloorNumber(8), 1).unwrap();
    assert_eq!(building.cars.get(CarId(2)).unwrap().serves().len(), 17);
    for building in [exported_and_imported(&building), building] {
        building.cars.ids().take(6).for_each(|car| assert_a_true_button_for_each_stop(&building, car));
    }
}

#[test]
#[ignore = "needs the real buildings"]
fn real_cars_get_a_button_for_a_new_floor_and_leave_no_doorway_open() {
    let (mut cars, mut without_button, mut left_open) = (0, Vec::new(), Vec::new());
    for file in std::fs::read_dir(folder().join("buildings")).unwrap() {
        let path = file.unwrap().path();
        let Ok(site) = import_at(&path, &Progress::default()).map(|it| it.building) else { continue };
        let name = path.file_name().unwrap().display();
        for (id, car) in site.cars.iter().step_by(site.cars.len().div_ceil(3).max(1)) {
            let Some(floor) = car.decks[0].serves().iter().nth(1) else { continue };
            cars += 1;
            let mut taller = site.clone();
            floors::repeat(&mut taller, floor, 1).unwrap();
            let count = |building| buttons(building, id).iter().map(|it| it.0).collect::<FloorSet>().len();
            if buttons(&site, id).iter().any(|it| it.0 == floor) && count(&taller) != count(&site) + 1 {
                without_button.push(format!("{name}, car {id}"));
            }
            let mut emptied = site.clone();
            delete(&mut emptied, &[Object::Car(id)], Scope::AllFloors).unwrap();
            let is_walled = |it: &Element| {
                it.owner == Owner::Well(car.shaft)
                    && it.on.includes(floor)
                    && matches!(it.shape, Shape::Wall(_))
            };
            if site.elements.values().any(is_walled) && walls_across(&emptied, &site, id, floor) == 0 {
                left_open.push(format!("{name}, car {id}"));
            }
        }
    }
    println!("{cars} cars");
    assert_eq!((without_button, left_open), (vec![], vec![]));
}

#[test]
#[ignore = "needs the real buildings"]
fn real_buildings_get_only_notes_about_openings_obstacles_and_buttons() {
    let kinds = [
        "opening",
        "doorway",
        "window",
        "in-cars-way",
        "inside-well",
        "no-button",
        "no-call",
        "button",
        "door-without",
        "empty-shaft",
        "parking",
        "recall",
        "start-",
        "low-ceiling",
    ];
    for file in std::fs::read_dir(folder().join("buildings")).unwrap() {
        let path = file.unwrap().path();
        let Ok(import) = import_at(&path, &Progress::default()) else { continue };
        let problems = hoistway_sim::checks::check(&import.building).into_iter();
        for problem in problems.filter(|it| kinds.iter().any(|kind| it.key.starts_with(kind))) {
            println!(
                "{}: {} x{} {}",
                path.file_name().unwrap().display(),
                problem.key,
                problem.count,
                problem.message
            );
            assert_eq!(problem.severity, hoistway_sim::checks::Severity::Note);
        }
    }
}

#[test]
fn a_style_replaces_an_imported_cab_and_panel_and_leaves_the_doors() {
    let (site, mut building, id) = (bank(), bank(), CarId(1));
    let style = properties::styles::standard_style(&mut building, StandardStyle::Seventies);
    properties::styles::set_style(&mut building, &[id], Some(style)).unwrap();
    let own = building.elements.values().filter(|element| element.owner == Owner::Car(id, 0));
    assert_eq!(own.map(|element| element.shape.label()).collect::<Vec<_>>(), ["Door leaf"; 2]);
    assert_eq!(buttons(&building, id).len(), 4);
    assert_eq!(walls_across(&building, &site, id, FloorNumber(2)), 0);
}
