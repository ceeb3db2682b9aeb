//! An atrium hotel, from an empty site.

use egui::{Key, Modifiers};
use hoistway::editor::Tab;
use hoistway_formats::native;
use hoistway_sim::building::{Building, Duty, Finish, FloorNumber, FurnitureKind, Shape, Stock, Use};
use hoistway_sim::traffic::Activity;

use super::{problems, site, walls};
use crate::driver::Driver;

fn on_floor(building: &Building, floor: i32, label: &str) -> usize {
    let here = building.all_elements().filter(|(_, element)| element.on.includes(FloorNumber(floor)));
    here.filter(|(_, element)| element.shape.label() == label).count()
}

fn choose(driver: &mut Driver, list: &str, choice: &str) {
    driver.click(list);
    driver.click(choice);
}

/// Twelve glazed floors under a roof, with a bowed front, and a railed atrium above the lobby.
fn shell(driver: &mut Driver) {
    choose(driver, "Main use", "Hotel");
    driver.draw_one(Key::S, (-16.0, -11.0), (16.0, 11.0));
    driver.key(Key::E);
    driver.tap((0.0, 0.0));
    driver.draw_one(Key::K, (-16.0, 0.0), (-19.0, 0.0));
    driver.key(Key::D);
    driver.tap((-19.0, 0.0));
    driver.shortcut(Modifiers::COMMAND, Key::R);
    driver.enter("11");
    driver.key(Key::T);
    driver.click("Ramp");
    driver.draw((-12.0, -8.0), (-6.0, -8.0));
    driver.click("Range");
    driver.fill("Floors to edit", "1 to 11");
    driver.key(Key::S);
    driver.click("Hole");
    driver.draw((-12.0, -3.0), (4.5, 3.0));
}

/// One furnished room as a component, and then a row of eight on each side of the atrium.
fn rooms(driver: &mut Driver) {
    driver.key(Key::M);
    driver.fill("People in a new room", "2");
    driver.draw((-16.0, 5.0), (-12.0, 11.0));
    driver.key(Key::E);
    driver.click("Wall");
    driver.tap((-14.0, 8.0));
    driver.key(Key::D);
    driver.tap((-15.0, 5.1));
    driver.show_tab(Tab::Catalogue);
    driver.fill("Search the catalogue", "hotel");
    let pieces = [
        ("Double bed", (-12.6, 9.0)),
        ("Wardrobe", (-12.3, 6.0)),
        ("Writing desk", (-15.6, 9.5)),
        ("Television", (-15.8, 8.0)),
        ("Ceiling light", (-14.0, 8.0)),
    ];
    for (name, spot) in pieces {
        driver.drag(driver.control(name).rect().center(), driver.spot(spot));
    }
    driver.key(Key::V);
    driver.draw((-11.0, 4.0), (-17.0, 12.0));
    driver.shortcut(Modifiers::COMMAND, Key::G);
    driver.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::D);
    driver.fill("Columns", "8");
    driver.click("Make copies");
    driver.draw_with(Modifiers::COMMAND, (-12.6, 9.0), (-12.6, -7.0));
    driver.shortcut(Modifiers::SHIFT, Key::X);
}

/// Two glass cars at the end of the atrium, a service car and a stair.
fn core(driver: &mut Driver) {
    driver.show_tab(Tab::Inspector);
    driver.key(Key::B);
    driver.key(Key::R);
    driver.draw((2.5, -2.5), (5.0, 2.5));
    driver.draw((10.0, 0.5), (12.5, 3.0));
    driver.key(Key::T);
    driver.click("Stairwell");
    driver.draw((9.0, -3.5), (15.5, -0.5));
    driver.key(Key::Slash);
    driver.tap((-5.0, 0.0));
    driver.key(Key::V);
    driver.tap((11.5, 1.75));
    choose(driver, "Duty", "Goods");
    driver.tap((4.0, 1.3));
    choose(driver, "Cab style", "Panoramic glass");
    driver.click("Use it for the whole group");
    driver.tap((2.4, 0.0));
    choose(driver, "Finish", "Glass");
}

#[test]
fn an_atrium_hotel_takes_at_most_80_gestures_checks_clean_and_plays() {
    let mut driver = site(1);
    shell(&mut driver);
    rooms(&mut driver);
    core(&mut driver);
    println!("{} gestures", driver.gestures);
    assert!(driver.gestures <= 80, "{} gestures", driver.gestures);

    let building = driver.building();
    assert_eq!(problems(building), "");
    assert_eq!(building.floors.len(), 12);
    assert!(walls(building).iter().any(|wall| !wall.centre_line().is_straight() && wall.openings.len() == 1));
    for (floor, label, count) in [
        (0, "Ramp", 1),
        (11, "Roof", 1),
        (0, "Room", 0),
        (1, "Room", 16),
        (11, "Double bed", 16),
        (6, "Railing", 1),
    ] {
        assert_eq!(on_floor(building, floor, label), count, "{label} on floor {floor}");
    }
    assert!(
        building
            .all_elements()
            .all(|(_, it)| !matches!(&it.shape, Shape::Room(room) if room.usage != Use::Hotel))
    );
    assert_eq!(
        (building.components.len(), building.components.values().map(|it| it.parts.len()).sum()),
        (1, 9)
    );
    let glass = Finish::from(Stock::Glass);
    let in_glass = |shaft| building.wells.get(shaft).is_some_and(|it| it.finish == glass);
    let cars: Vec<_> = building
        .cars
        .values()
        .map(|car| (car.finishes.walls == glass, in_glass(car.shaft), car.duty))
        .collect();
    assert_eq!(
        cars,
        [(true, true, Duty::Passenger), (true, true, Duty::Passenger), (false, false, Duty::Goods)]
    );

    let before = native::to_string(driver.editor().stored()).unwrap();
    driver.tap((3.4, 9.0));
    driver.click("Edit component");
    driver.tap((3.4, 9.0));
    choose(&mut driver, "Piece", FurnitureKind::KingBed.label());
    driver.click("Done");
    let after = native::to_string(driver.editor().stored()).unwrap();
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
    assert_eq!((1..=11).map(|floor| on_floor(driver.building(), floor, "King bed")).sum::<usize>(), 176);

    driver.key(Key::F5);
    driver.settle();
    (0..6).for_each(|_| driver.key(Key::Period));
    driver.wait_until("guests ride", |driver| {
        let people = &driver.app().parts.play.instant().unwrap().people;
        people.iter().any(|person| matches!(person.activity, Activity::Riding(_)))
    });
}
