//! The Inspector, the Outline, the Finishes palette and the History, used as a user would.

use egui::{Key, Modifiers};
use hoistway::editor::Tab;
use hoistway_sim::building::{
    Building, Car, CarId, Control, ElementId, Face, Finish, FloorNumber, Object, Shape, Side, Stock, Wall,
};
use hoistway_sim::units::{Kilograms, Metres, Speed};

use crate::driver::Driver;
use crate::shell::small_tower;

fn inspecting(objects: impl IntoIterator<Item = Object>) -> Driver {
    let mut driver = Driver::with(small_tower());
    select(&mut driver, objects);
    driver
}

fn select(driver: &mut Driver, objects: impl IntoIterator<Item = Object>) {
    driver.editor_mut().selection.set(objects);
    driver.frames(3);
}

fn pick(driver: &mut Driver, list: &str, option: &str) {
    driver.click(list);
    driver.click(option);
}

fn car(driver: &Driver, number: u32) -> &Car {
    driver.building().cars.get(CarId(number)).unwrap()
}

fn walls(building: &Building) -> impl Iterator<Item = (ElementId, &Wall)> {
    building.elements.iter().filter_map(|(id, element)| match &element.shape {
        Shape::Wall(wall) => Some((id, wall)),
        _ => None,
    })
}

const BOTH_CARS: [Object; 2] = [Object::Car(CarId(1)), Object::Car(CarId(2))];

#[test]
fn typing_sets_many_alike_and_stepping_shifts_each() {
    let mut driver = inspecting([BOTH_CARS[0]]);
    driver.fill("Speed", "2 * 1,5 m/s");
    select(&mut driver, BOTH_CARS);
    assert_eq!(driver.control("Speed").value().unwrap_or_default(), "");
    driver.click("Speed");
    driver.key(Key::ArrowUp);
    assert_eq!((car(&driver, 1).speed, car(&driver, 2).speed), (Speed(3.5), Speed(1.5)));
    driver.enter("4");
    assert_eq!((car(&driver, 1).speed, car(&driver, 2).speed), (Speed(4.0), Speed(4.0)));
    assert_eq!(driver.editor().history().len(), 3);
}

#[test]
fn a_value_out_of_range_says_why_and_changes_nothing() {
    let mut driver = inspecting(BOTH_CARS);
    driver.click("Speed");
    driver.send(egui::Event::Text("0".into()));
    driver.frames(3);
    assert!(driver.shows("The least is 0.05 m/s"));
    driver.key(Key::Enter);
    driver.fill("Serves", "1 to 99");
    assert!(driver.editor().history().is_empty());
}

#[test]
fn text_left_in_a_field_goes_to_the_object_that_it_was_typed_for() {
    let mut driver = inspecting([BOTH_CARS[0]]);
    driver.show_tab(Tab::Outline);
    driver.click("Cars");
    let other = car(&driver, 2).name.clone();
    driver.key(Key::F2);
    driver.send(egui::Event::Text("Express".into()));
    driver.click(&other);
    assert_eq!((car(&driver, 1).name.as_str(), &car(&driver, 2).name), ("Express", &other));
    assert_eq!(driver.editor().selection.only(), Some(BOTH_CARS[1]));
}

#[test]
fn typing_survives_a_visit_to_another_window() {
    let mut driver = inspecting([BOTH_CARS[0]]);
    driver.click("Name");
    driver.send(egui::Event::Text("Exp".into()));
    for focused in [false, true] {
        driver.harness.input_mut().focused = focused;
        driver.frames(2);
    }
    driver.enter("ress");
    assert_eq!(car(&driver, 1).name, "Express");
}

#[test]
fn a_car_takes_a_standard_size_stops_a_rear_door_and_a_second_deck() {
    let mut driver = inspecting([BOTH_CARS[0]]);
    pick(&mut driver, "Standard size", "1000 kg, 10 people");
    assert_eq!((car(&driver, 1).load, car(&driver, 1).capacity), (Kilograms(1000.0), 10));
    pick(&mut driver, "Dispatcher", "Destination control");
    assert!(driver.building().groups.values().all(|group| group.control == Control::Destination));
    driver.fill("Serves", "g-3");
    assert_eq!(car(&driver, 1).serves().to_string(), "0 to 3");

    driver.click("Double deck");
    let decks: Vec<_> = car(&driver, 1).decks.iter().map(|deck| deck.serves().to_string()).collect();
    assert_eq!(decks, ["0, 2", "1, 3"]);
    driver.click("Double deck");
    assert_eq!(car(&driver, 1).decks[0].serves().to_string(), "0 to 3");

    driver.click("Add a door");
    let sides = |driver: &Driver| Vec::from_iter(car(driver, 1).decks[0].doors.iter().map(|door| door.side));
    assert_eq!(sides(&driver), [Side::Front, Side::Rear]);
    driver.click("Remove this door");
    assert_eq!(sides(&driver), [Side::Front]);
}

#[test]
fn a_cars_parts_become_elements_and_can_be_derived_again() {
    let mut driver = inspecting([BOTH_CARS[0]]);
    driver.click("Parts");
    driver.click("Make editable: Panel and indicator");
    assert!(driver.building().elements.len() > small_tower().elements.len());
    select(&mut driver, [BOTH_CARS[0]]);
    driver.click("Use the standard parts");
    assert_eq!(*driver.building(), small_tower());
}

#[test]
fn shortening_a_shaft_takes_its_stops_along() {
    let mut driver = inspecting([Object::Well(small_tower().cars.get(CarId(1)).unwrap().shaft)]);
    pick(&mut driver, "Top floor", "2");
    assert_eq!(car(&driver, 1).serves().to_string(), "0 to 2");
}

#[test]
fn a_floors_height_lifts_those_above() {
    let mut driver = inspecting([Object::Floor(FloorNumber(1))]);
    driver.fill("Floor to floor", "5");
    driver.fill("Structure", "800 mm");
    assert_eq!(driver.building().floors.elevation(FloorNumber(2)), Metres(3.8 + 5.5));
}

#[test]
fn an_edit_to_this_floor_only_leaves_the_wall_on_the_others() {
    let tower = small_tower();
    let floor = FloorNumber(2);
    let (id, old) =
        walls(&tower).find(|(id, _)| tower.elements.get(*id).unwrap().on.includes(floor)).unwrap();
    let mut driver = inspecting([Object::Element(id)]);
    driver.editor_mut().set_floor(floor);
    driver.editor_mut().this_floor_only = true;
    driver.fill("Thickness", "450 mm");
    let in_line = walls(driver.building()).filter(|(_, wall)| (wall.start, wall.end) == (old.start, old.end));
    let thick: Vec<_> = in_line.filter(|(_, wall)| wall.thickness == Metres(0.45)).collect();
    assert_eq!(thick.len(), 1);
    assert_eq!(driver.building().elements.get(thick[0].0).unwrap().on.floors().to_string(), "2");
    assert_eq!(driver.building().elements.len(), tower.elements.len() + 1);
}

#[test]
fn a_door_is_resized_but_never_past_the_end_of_its_wall() {
    let opening =
        |building: &Building| walls(building).find_map(|(id, wall)| Some((id, wall.openings.first()?.width)));
    let (id, _) = opening(&small_tower()).unwrap();
    let mut driver = inspecting([Object::Opening(id, 0)]);
    driver.fill("Width", "3 ft");
    driver.fill("Along the wall", "0.1");
    assert!(driver.has_said("past the end of its wall"));
    assert_eq!(
        (opening(driver.building()), driver.editor().history().len()),
        (Some((id, Metres(0.9144))), 1)
    );
}

#[test]
fn the_outline_finds_hides_and_locks() {
    let mut driver = Driver::with(small_tower());
    let name = car(&driver, 2).name.clone();
    driver.show_tab(Tab::Outline);
    driver.fill("Search", &name);
    driver.click(&name);
    assert_eq!(driver.editor().selection.only(), Some(BOTH_CARS[1]));
    driver.click(&format!("Hide {name}"));
    driver.shortcut(Modifiers::COMMAND, Key::L);
    assert!(car(&driver, 2).hidden && car(&driver, 2).locked && !car(&driver, 1).hidden);
    driver.command("Show all that is hidden");
    driver.command("Unlock all");
    assert_eq!(*driver.building(), small_tower());
}

#[test]
fn the_palette_paints_with_stock_materials_and_with_dropped_images() {
    let id = walls(&small_tower()).next().unwrap().0;
    let finish = |driver: &Driver| walls(driver.building()).next().unwrap().1.faces.get(Face::Left);
    let mut driver = inspecting([Object::Element(id)]);
    driver.show_tab(Tab::Finishes);
    driver.click("Brick");
    driver.click("Paint the selection");
    assert_eq!(finish(&driver), Some(Stock::Brick.into()));

    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("Marble.png");
    std::fs::write(&image, "not an image").unwrap();
    driver.drop_file(&image);
    assert!(driver.has_said("Marble.png") && driver.building().materials.is_empty());
    image::RgbImage::from_pixel(4, 2, image::Rgb([200, 30, 30])).save(&image).unwrap();
    driver.drop_file(&image);
    driver.click("Paint the selection");
    let (material, marble) = driver.building().materials.iter().next().unwrap();
    assert_eq!((marble.name.as_str(), marble.colour, marble.tile.y), ("Marble", (200, 30, 30), 0.5));
    assert_eq!(finish(&driver), Some(Finish::Material(material)));
}

#[test]
fn the_history_jumps_and_brings_the_selection_back() {
    let mut driver = inspecting(BOTH_CARS);
    driver.fill("Capacity", "9");
    select(&mut driver, []);
    driver.fill("Building name", "Renamed");
    let latest = driver.building().clone();
    driver.show_tab(Tab::History);
    driver.click("As opened");
    assert_eq!((driver.building(), driver.editor().selection.to_vec()), (&small_tower(), BOTH_CARS.to_vec()));
    driver.click("Change building name");
    assert_eq!(*driver.building(), latest);
}

#[test]
fn the_log_is_bounded_and_counts_repeats() {
    let mut log = hoistway::editor::Log::default();
    (0..2000).for_each(|number| log.note(number / 2));
    let last = log.entries().back().unwrap();
    assert_eq!((log.entries().len(), last.text.as_str(), last.count), (500, "999", 2));
}
