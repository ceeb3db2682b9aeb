//! The templates, and edits to the stack of floors and to stops.

use hoistway_sim::building::*;
use hoistway_sim::edit::floors::{self, LabelRule};
use hoistway_sim::edit::groups;
use hoistway_sim::edit::stops::{self, Doorway};
use hoistway_sim::glam::DVec2;
use hoistway_sim::template::{self, Tower};
use hoistway_sim::units::{Degrees, Metres, Speed};

const CAR: CarId = CarId(1);
const SHAFT: WellId = WellId(1);

fn tower(floors: u32) -> Building {
    Tower::new(Use::Office, floors, 2).build().unwrap()
}

fn set(text: &str) -> FloorSet {
    text.parse().unwrap()
}

fn element<'a>(building: &'a Building, name: &str) -> &'a Element {
    building.elements.values().find(|element| element.name == name).unwrap()
}

fn floors_of(building: &Building, name: &str) -> String {
    element(building, name).on.floors().to_string()
}

fn served(building: &Building) -> String {
    building.cars.get(CAR).unwrap().serves().to_string()
}

fn span(building: &Building) -> String {
    building.wells.get(SHAFT).unwrap().floors().to_string()
}

fn labels(building: &Building) -> String {
    building.floors.iter().map(|(_, floor)| floor.label.as_str()).collect::<Vec<_>>().join(" ")
}

fn entrance_floors(building: &Building) -> String {
    let Shape::Wall(wall) = &element(building, "South facade").shape else { panic!("not a wall") };
    wall.openings[0].floors.as_ref().unwrap().to_string()
}

#[test]
fn towers_of_any_size_have_nothing_wrong_with_them() {
    for (usage, floors, cars) in
        [(Use::Office, 2, 1), (Use::Hotel, 9, 4), (Use::Residential, 30, 7), (Use::Office, 12, 15)]
    {
        let building = Tower::new(usage, floors, cars).build().unwrap();
        assert_eq!((building.floors.len(), building.cars.len()), (floors as usize, cars as usize));
        assert!(building.cars.values().all(|car| car.serves() == building.floors.all()));
        building.validate().unwrap();
        let problems: Vec<_> =
            hoistway_sim::checks::check(&building).into_iter().map(|it| it.message).collect();
        assert_eq!(problems, [""; 0], "{usage}, {floors} floors, {cars} cars");
    }
}

#[test]
fn a_tower_names_the_figure_that_is_out_of_range() {
    for speed in [0.0, f64::NAN, f64::INFINITY] {
        let mut tower = Tower::default();
        tower.speed = Speed(speed);
        assert!(tower.build().unwrap_err().to_string().starts_with("The speed must be"));
    }
    let huge = Tower::new(Use::Office, 1_000_000_000, 2).build();
    assert!(huge.unwrap_err().to_string().contains("number of floors"));
}

#[test]
fn repeating_the_top_floor_raises_the_roof_and_the_shafts_and_deleting_lowers_them() {
    let mut building = tower(4);
    assert_eq!(floors::repeat(&mut building, FloorNumber(3), 20).unwrap(), set("4 to 23"));
    assert_eq!(floors_of(&building, "Roof"), "23");
    assert_eq!(floors_of(&building, "North parapet"), "23");
    assert_eq!(floors_of(&building, "Typical floor"), "1 to 23");
    assert_eq!([span(&building), served(&building)], ["0 to 23"; 2]);

    floors::delete(&mut building, &set("4 to 23")).unwrap();
    assert_eq!(building, tower(4));
}

#[test]
fn copies_of_the_entrance_floor_are_ordinary_floors() {
    let mut building = tower(2);
    floors::repeat(&mut building, FloorNumber(0), 2).unwrap();
    let copy = building.floors.get(FloorNumber(2)).unwrap();
    assert_eq!((copy.usage, copy.entrance_share, copy.population), (Use::Office, 0.0, 40));
    assert_eq!(entrance_floors(&building), "0");
    assert_eq!(labels(&building), "G 1 2 3");
}

#[test]
fn copies_of_the_entrance_floor_take_its_inside_ramp_and_not_the_one_from_the_street() {
    let mut building = tower(2);
    let ramps = [(-0.6, 0.0), (0.0, 0.6)].map(|(bottom, top)| {
        let mut ramp = Ramp::new(DVec2::ZERO, DVec2::X * 8.0);
        (ramp.bottom, ramp.top) = (Level::Floor(Metres(bottom)), Level::Floor(Metres(top)));
        building.elements.add(Element::new(Placement::Floors(set("0")), Shape::Ramp(ramp)))
    });
    floors::repeat(&mut building, FloorNumber(0), 2).unwrap();
    assert_eq!(ramps.map(|id| building.elements.get(id).unwrap().on.floors().to_string()), ["0", "0 to 2"]);
}

#[test]
fn a_basement_gets_structure_and_service_but_no_glass() {
    let mut building = tower(3);
    assert_eq!(floors::add_basement(&mut building), Ok(FloorNumber(-1)));
    assert_eq!(floors::add_basement(&mut building), Ok(FloorNumber(-2)));
    assert_eq!(labels(&building), "B2 B1 G 1 2");
    assert_eq!([span(&building), served(&building)], ["-2 to 2"; 2]);
    assert_eq!(floors_of(&building, "Lobby floor"), "-2 to 0");
    assert_eq!(floors_of(&building, "South facade"), "0 to 2");
    let is_basement_wall =
        |it: &&Element| matches!(it.shape, Shape::Wall(_)) && it.on.floors() == set("-2 to -1");
    assert_eq!(building.elements.values().filter(is_basement_wall).count(), 4);
    assert_eq!(building.floors.elevation(FloorNumber(0)), Metres::ZERO);

    floors::delete(&mut building, &set("-2 to -1")).unwrap();
    assert_eq!(building, tower(3));
}

#[test]
fn deleting_floors_takes_what_stood_only_there_and_leaves_an_entrance() {
    let mut building = tower(6);
    stops::set_span(&mut building, SHAFT, FloorNumber(0), FloorNumber(1)).unwrap();
    floors::delete(&mut building, &set("0 to 1")).unwrap();
    assert_eq!((building.cars.len(), building.groups.len(), building.wells.len()), (0, 0, 1));
    assert_eq!(building.floors.get(FloorNumber(0)).unwrap().entrance_share, 1.0);
    assert_eq!(labels(&building), "G 1 2 3");
    assert!(floors::delete(&mut building, &set("0 to 3")).is_err());
}

#[test]
fn a_moved_floor_keeps_its_own_things_and_joins_the_zone_it_lands_in() {
    let mut building = tower(10);
    stops::set_span(&mut building, SHAFT, FloorNumber(0), FloorNumber(4)).unwrap();
    building.floors.update(FloorNumber(9), |floor| floor.label = "Club".into());
    let room = Shape::Room(Room::new(rectangle(DVec2::ZERO, DVec2::ONE)));
    let room = building.elements.add(Element::new(Placement::Floors(set("9")), room));

    floors::reorder(&mut building, FloorNumber(9), FloorNumber(2)).unwrap();
    assert_eq!(labels(&building), "G 1 Club 3 4 5 6 7 8 9");
    assert_eq!(building.elements.get(room).unwrap().on.floors(), set("2"));
    assert_eq!(floors_of(&building, "Roof"), "9");
    assert_eq!([span(&building), served(&building)], ["0 to 5"; 2]);

    floors::reorder(&mut building, FloorNumber(2), FloorNumber(8)).unwrap();
    assert_eq!([span(&building), served(&building)], ["0 to 4"; 2]);
}

#[test]
fn a_split_level_keeps_its_step_when_floors_below_it_change() {
    let mut building = tower(4);
    building.floors.update(FloorNumber(2), |floor| floor.elevation = Some(Metres(5.0)));
    floors::set_height(&mut building, &set("0"), Metres(4.8)).unwrap();
    assert_eq!(building.floors.elevation(FloorNumber(2)), Metres(6.0));
    floors::repeat(&mut building, FloorNumber(1), 1).unwrap();
    assert_eq!(building.floors.elevation(FloorNumber(3)), Metres(9.8));
    for height in [0.4, f64::NAN, 1e12] {
        assert!(floors::set_height(&mut building, &set("1"), Metres(height)).is_err());
    }
}

#[test]
fn labels_keep_to_their_rule_as_floors_are_added() {
    let mut building = template::blank();
    floors::repeat(&mut building, FloorNumber(0), 13).unwrap();
    floors::add_basement(&mut building).unwrap();
    let mut rule = LabelRule::default();
    (rule.ground, rule.first, rule.basement, rule.skipped) = ("L".into(), 2, "P".into(), vec![13]);
    floors::relabel(&mut building, &rule);
    assert_eq!(LabelRule::followed_by(&building.floors), rule);

    floors::insert_below(&mut building, FloorNumber(3)).unwrap();
    floors::add_basement(&mut building).unwrap();
    assert_eq!(labels(&building), "P2 P1 L 2 3 4 5 6 7 8 9 10 11 12 14 15 16");
}

#[test]
fn names_and_descriptions_that_count_the_floors_go_on_counting() {
    let mut building = tower(7);
    let mut rule = LabelRule::default();
    (rule.ground, rule.first) = ("L".into(), 2);
    floors::relabel(&mut building, &rule);
    let names = ["Lobby", "Offices", "Offices", "Zone 4", "Suites 5", "Suites 6", "Club"];
    building.floors.update_all(|number, floor| {
        floor.name = names[number.0 as usize].into();
        floor.behaviour.description = format!("Level {number}");
    });
    for floor in [6, 4, 1] {
        floors::repeat(&mut building, FloorNumber(floor), 1).unwrap();
    }
    let names: Vec<_> = building.floors.iter().map(|(_, floor)| floor.name.as_str()).collect();
    assert_eq!(names.join("|"), "Lobby|Offices|Offices|Offices|Zone 4|Suites 6|Suites 7|Suites 8|Club|");
    for (number, floor) in building.floors.iter() {
        assert_eq!(floor.behaviour.description, format!("Level {number}"));
    }
}

#[test]
fn too_many_floors_are_refused() {
    let mut building = tower(2);
    assert!(floors::repeat(&mut building, FloorNumber(1), u32::MAX).is_err());
    assert_eq!(building, tower(2));
}

#[test]
fn stops_stay_inside_the_shaft_and_follow_its_ends() {
    let mut building = tower(10);
    building.cars.get_mut(CAR).unwrap().parking = Some(FloorNumber(8));
    stops::set_served(&mut building, CAR, &set("2 to 3"), false).unwrap();
    stops::set_span(&mut building, SHAFT, FloorNumber(0), FloorNumber(5)).unwrap();
    assert_eq!(served(&building), "0 to 1, 4 to 5");
    assert_eq!(building.cars.get(CAR).unwrap().parking, None);

    assert!(stops::set_served(&mut building, CAR, &set("7"), true).is_err());
    stops::set_served(&mut building, CAR, &set("3 to 9"), true).unwrap();
    assert_eq!(served(&building), "0 to 1, 3 to 5");
    stops::set_span(&mut building, SHAFT, FloorNumber(0), FloorNumber(7)).unwrap();
    assert_eq!(served(&building), "0 to 1, 3 to 7");
}

#[test]
fn double_decks_take_alternate_floors() {
    let mut building = tower(8);
    let deck = |floors_up, serves| {
        let mut deck = Deck::new(vec![DoorSet::new(Side::Front, set(serves))]);
        deck.floors_up = floors_up;
        deck
    };
    building.cars.get_mut(CAR).unwrap().decks = vec![deck(0, "0"), deck(1, "1")];
    stops::set_served(&mut building, CAR, &set("4 to 7"), true).unwrap();
    let decks: Vec<_> = building.cars.get(CAR).unwrap().decks.iter().map(Deck::serves).collect();
    assert_eq!(decks, [set("0, 4, 6"), set("1, 5, 7")]);
}

#[test]
fn a_cars_own_landing_fixtures_follow_its_stops() {
    let mut building = tower(6);
    stops::set_served(&mut building, CAR, &set("4 to 5"), false).unwrap();
    let fixture = Fixture::new(Role::Indicator, DVec2::ZERO, Level::FLOOR, Degrees::ZERO, DVec2::ONE);
    let mut indicator = Element::new(Placement::Floors(set("0 to 3")), Shape::Fixture(fixture));
    (indicator.name, indicator.owner) = ("Indicator".into(), Owner::Landing(CAR, 0));
    building.elements.add(indicator);

    let door = Doorway { car: CAR, deck: 0, door: 0 };
    stops::set_door_served(&mut building, door, &set("5"), true).unwrap();
    stops::set_door_served(&mut building, door, &set("1"), false).unwrap();
    assert_eq!(floors_of(&building, "Indicator"), "0, 2 to 3, 5");
}

#[test]
fn a_group_goes_with_its_last_car() {
    let mut building = tower(3);
    let group = groups::form_group(&mut building, &[CAR]).unwrap();
    assert_eq!(building.groups.len(), 2);
    groups::set_group(&mut building, &[CarId(2)], Some(group)).unwrap();
    assert_eq!(building.groups.ids().collect::<Vec<_>>(), [group]);
}
