//! Editing a cab and an entrance by themselves, door styles, cab styles, and what moves.

use egui::Key;
use glam::DVec2;
use hoistway::app::Startup;
use hoistway::editor::{CommandId, Tab};
use hoistway_sim::building::behaviour::ArrivalNotice;
use hoistway_sim::building::{
    Building, CarId, CarPart, DoorStyle, Handrail, Object, Owner, Placement, Shape, StandardStyle, Use,
};
use hoistway_sim::edit::properties::styles::{self, style_bare_cars};
use hoistway_sim::edit::{elements, floors};
use hoistway_sim::geometry::Motion;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Metres, Seconds, Speed};

use crate::driver::Driver;

fn tower() -> Building {
    style_bare_cars(Tower::new(Use::Office, 3, 2).build().unwrap()).unwrap()
}

fn select_first_car(driver: &mut Driver) -> CarId {
    let car = driver.building().cars.ids().next().unwrap();
    driver.editor_mut().selection.set([Object::Car(car)]);
    driver.frames(3);
    car
}

#[test]
fn what_is_drawn_in_an_open_cab_belongs_to_the_car_and_then_to_its_style() {
    let mut driver = Driver::with(tower());
    let (before, car) = (driver.building().clone(), select_first_car(&mut driver));
    driver.click("Edit cab");
    assert!(
        driver.shows("Editing the cab of Car 1") && driver.building().elements.values().all(|it| it.locked)
    );
    driver.draw_one(Key::W, (-0.5, 0.5), (0.5, 0.5));
    driver.key(Key::V);
    let ((_, low), (_, high)) = driver.selected_box();
    driver.draw((0.25, low.midpoint(high)), (0.25, -0.5));
    let drawn = |driver: &Driver| {
        let mut new =
            driver.editor().stored().elements.iter().filter(|(id, _)| !before.elements.contains(*id));
        new.next().map(|(_, it)| (it.owner, it.on.clone(), it.shape.footprint().iter().all(|at| at.y < 0.0)))
    };
    assert_eq!(drawn(&driver), Some((Owner::Car(car, 0), Placement::Fixed, true)));
    assert_eq!(driver.editor().stored().elements.len(), before.elements.len() + 1);
    driver.editor_mut().undo();
    assert_eq!(drawn(&driver), Some((Owner::Car(car, 0), Placement::Fixed, false)));

    let top = before.floors.highest();
    assert!(driver.editor_mut().edit("Add floors", |it| floors::repeat(it, top, 1)).is_none());
    assert!(driver.has_said("That changes more than the car"));
    for tab in [Tab::Section, Tab::View, Tab::Traffic, Tab::Stops, Tab::Outline, Tab::Problems, Tab::Plan] {
        driver.editor_mut().show_tab(tab);
        driver.frames(2);
    }

    driver.click("Add to the style");
    assert_eq!((drawn(&driver), driver.building().cars.len()), (None, 2));
    assert!(
        driver.building().cars.values().all(|car| driver.building().style_of(car).unwrap().parts.len() == 1)
    );
}

#[test]
fn what_is_drawn_at_an_entrance_is_on_every_landing_and_a_cars_own_parts_are_kept() {
    let mut building = tower();
    let car = building.cars.ids().next().unwrap();
    elements::make_editable(&mut building, Object::Car(car), None).unwrap();
    let mut driver = Driver::with(building.clone());
    select_first_car(&mut driver);
    driver.click("Edit entrance");
    driver.draw_one(Key::W, (-0.5, 0.5), (0.5, 0.5));
    driver.click("Done");
    let (new, old): (Vec<_>, Vec<_>) =
        driver.building().elements.iter().partition(|(id, _)| !building.elements.contains(*id));
    assert_eq!(old, Vec::from_iter(building.elements.iter()));
    let stops = Placement::Floors(building.cars.get(car).unwrap().serves());
    assert_eq!(
        Vec::from_iter(new.iter().map(|(_, it)| (it.owner, &it.on))),
        [(Owner::Landing(car, 0), &stops)]
    );
}

#[test]
fn the_leaves_of_every_door_style_cover_the_doorway_and_then_clear_it() {
    let mut building = tower();
    for &style in DoorStyle::ALL {
        building.cars.update_all(|_, car| car.decks[0].doors[0].style = style);
        let (id, car) = building.cars.iter().next().unwrap();
        let (along, half) = (car.decks[0].doors[0].side.along(), car.decks[0].doors[0].width.0 / 2.0);
        for (rides, movement) in [true, false].into_iter().zip(style.movements()) {
            let (mut covered, mut counts) = (0.0, [0, 0]);
            for part in building.car_parts(id, CarPart::Doors).iter().filter(|it| it.owner.travels() == rides)
            {
                let Shape::Leaf(leaf) = &part.shape else { continue };
                let [shut, open] = [0.0, 1.0].map(|openness| {
                    let motion = Motion::of_leaf(leaf).transform(openness);
                    [leaf.panel.start, leaf.panel.end]
                        .map(|end| motion.transform_point3(end.extend(0.0).as_vec3()).truncate().as_dvec2())
                });
                let is_clear =
                    |end: &DVec2| end.dot(along) * leaf.travel.truncate().dot(along).signum() > half - 0.01;
                assert!(open.iter().all(is_clear), "{style}: {open:?}");
                // Nothing opens into the cab.
                assert!(
                    open.iter().all(|end| end.perp_dot(along) > shut[0].perp_dot(along) - 1e-4),
                    "{style}"
                );
                let [from, to] = shut.map(|end| end.dot(along).clamp(-half, half));
                covered += (to - from).abs();
                counts[usize::from(leaf.travel.truncate().dot(along) > 0.0)] +=
                    u8::from(leaf.movement == movement);
            }
            assert!((covered - 2.0 * half).abs() < 0.03 && counts == style.leaves(), "{style}");
        }
    }
}

#[test]
fn the_cage_comes_with_gates_which_go_with_it() {
    let mut driver = Driver::with(tower());
    let car = select_first_car(&mut driver);
    for (style, door) in [("1920s cage", DoorStyle::GateToLeft), ("Light oak", DoorStyle::Centre)] {
        ["Cab style", style].into_iter().for_each(|name| driver.click(name));
        assert_eq!(driver.building().cars.get(car).unwrap().decks[0].doors[0].style, door);
    }
}

#[test]
fn a_style_is_made_from_a_cab_of_a_cars_own() {
    let mut building = tower();
    let first = building.cars.ids().next().unwrap();
    let walnut = styles::standard_style(&mut building, StandardStyle::WalnutAndBrass);
    styles::set_style(&mut building, &[first], Some(walnut)).unwrap();
    elements::make_editable(&mut building, Object::Car(first), None).unwrap();
    let mut driver = Driver::with(building);
    select_first_car(&mut driver);
    driver.click("Make a style from its cab");
    let (original, made) =
        (StandardStyle::WalnutAndBrass.style(), driver.building().cab_styles.values().last().unwrap());
    assert_eq!((&made.finishes, made.dado, made.trim), (&original.finishes, original.dado, original.trim));
    assert_eq!((made.name.as_str(), made.handrail), ("Like Car 1", Handrail::Flat));
}

#[test]
fn a_style_in_the_library_is_given_to_a_car_of_another_building() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut driver =
            Driver::start(Startup { data_folder: Some(folder.path().into()), ..Startup::default() });
        driver.harness.state_mut().open(tower());
        driver.frames(3);
        (select_first_car(&mut driver), driver)
    };
    let (_, mut driver) = start();
    driver.click("Edit the style");
    driver.fill("Style name", "Mine");
    ["Handrail", "Bumper rails", "Add to your library"].into_iter().for_each(|name| driver.click(name));
    drop(driver);
    std::fs::write(folder.path().join("cab-styles/other.ron"), "not a building").unwrap();

    let (car, mut driver) = start();
    assert!(driver.has_said("other.ron"));
    ["Cab style", "Mine (library)"].into_iter().for_each(|name| driver.click(name));
    let style = driver.building().style_of(driver.building().cars.get(car).unwrap()).unwrap();
    assert_eq!((style.name.as_str(), style.handrail), ("Mine", Handrail::Bumpers));
}

#[test]
fn the_outline_follows_a_cab_as_it_opens_and_closes() {
    let mut driver = Driver::with(tower());
    driver.editor_mut().show_tab(Tab::Outline);
    select_first_car(&mut driver);
    assert!(driver.shows("Unfold Cars"));
    driver.click("Edit cab");
    assert!(!driver.shows("Unfold Cars"));
    driver.draw_one(Key::W, (-0.5, 0.5), (0.5, 0.5));
    driver.click("Done");
    assert!(driver.shows("Unfold Cars"));
}

#[test]
fn the_elevators_cannot_be_studied_while_a_cab_is_open() {
    let studies = [CommandId::Margins, CommandId::SuggestElevators, CommandId::CompareOptions];
    let enabled = |driver: &Driver| {
        driver.editor().commands.all().iter().filter(|it| it.enabled && studies.contains(&it.id)).count()
    };
    let mut driver = Driver::with(tower());
    select_first_car(&mut driver);
    assert_eq!(enabled(&driver), 3);
    driver.click("Edit cab");
    assert_eq!(enabled(&driver), 0);
}

#[test]
fn a_cars_arrival_and_a_finishs_animation_are_set_in_the_window() {
    let mut driver = Driver::with(tower());
    let id = select_first_car(&mut driver);
    ["Arrival notice", "On braking"].into_iter().for_each(|name| driver.click(name));
    for (field, text) in [("Speed down", "1.25"), ("Opens before level", "0.1"), ("Nudges after", "20")] {
        driver.fill(field, text);
    }
    let car = driver.building().cars.get(id).unwrap();
    assert_eq!(
        (
            car.behaviour.arrival_notice,
            car.behaviour.down_speed,
            car.behaviour.early_opening,
            car.nudges_after()
        ),
        (ArrivalNotice::Braking, Some(Speed(1.25)), Some(Metres(0.1)), Some(Seconds(20.0)))
    );

    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.png", "second.png"].map(|name| folder.path().join(name));
    [&first, &second].into_iter().for_each(|path| image::RgbImage::new(4, 4).save(path).unwrap());
    driver.drop_file(&first);
    driver.wait_until("the finish is added", |driver| driver.shows("Animation"));
    driver.click("Animation");
    driver.fill("Scroll right", "0.5");
    driver.click("Add a picture…");
    driver.choose_file(&second);
    let animation = |driver: &Driver| driver.building().materials.values().last().unwrap().animation.clone();
    let made = animation(&driver).unwrap();
    let frames: Vec<_> = made.frames.iter().map(|frame| frame.image.file_name()).collect();
    assert_eq!((made.scroll.x, frames), (0.5, vec!["first.png", "second.png"]));
    driver.click("Keep it still");
    assert_eq!(animation(&driver), None);
}
