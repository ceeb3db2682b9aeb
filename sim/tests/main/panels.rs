//! Panels follow the stops and the labels, and a deleted id stays retired.

mod styles;

use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{Scope, delete, make_editable, move_by};
use hoistway_sim::edit::{floors, panels, properties, stops};
use hoistway_sim::geometry::{Mesher, Scene};
use hoistway_sim::glam::DVec2;
use hoistway_sim::template::Tower;

const CAR: CarId = CarId(1);

fn tower(floors: u32) -> Building {
    Tower::new(Use::Office, floors, 1).build().unwrap()
}

fn with_editable_panel(floors: u32) -> (Building, ElementId) {
    let mut building = tower(floors);
    let made = make_editable(&mut building, Object::Car(CAR), Some(CarPart::Panel)).unwrap();
    let Object::Element(plate) = made[0] else { panic!("{made:?}") };
    (building, plate)
}

fn cab_fixtures(scene: &Scene) -> Vec<Fixture> {
    let riding = scene.pieces().iter().filter(|piece| piece.element.owner == Owner::Car(CAR, 0));
    riding
        .filter_map(|it| if let Shape::Fixture(it) = &it.element.shape { Some(it.clone()) } else { None })
        .collect()
}

fn buttons(scene: &Scene) -> Vec<(FloorNumber, Fixture)> {
    let with_floor = |it: Fixture| if let Role::Floor(floor) = it.role { Some((floor, it)) } else { None };
    cab_fixtures(scene).into_iter().filter_map(with_floor).collect()
}

fn button_floors(scene: &Scene) -> String {
    buttons(scene).iter().map(|(floor, _)| *floor).collect::<FloorSet>().to_string()
}

#[test]
fn an_editable_panel_gains_and_loses_buttons_with_the_stops() {
    let (mut building, plate) = with_editable_panel(12);
    let mut mesher = Mesher::default();
    assert_eq!(button_floors(&mesher.update(&building)), "0 to 11");
    floors::repeat(&mut building, FloorNumber(8), 1).unwrap();
    assert_eq!(button_floors(&mesher.update(&building)), "0 to 12");
    stops::set_served(&mut building, CAR, &"3 to 4".parse().unwrap(), false).unwrap();
    assert_eq!(button_floors(&mesher.update(&building)), "0 to 2, 5 to 12");

    let before = buttons(&mesher.update(&building));
    move_by(&mut building, &[Object::Element(plate)], DVec2::Y * 0.25, Scope::AllFloors).unwrap();
    for ((_, old), (_, new)) in before.iter().zip(buttons(&mesher.update(&building))) {
        assert!((new.at - old.at).abs_diff_eq(DVec2::Y * 0.25, 1e-5));
    }
}

#[test]
fn any_number_of_buttons_fits_the_plate_in_order_and_covers_nothing() {
    for added in [1, 3, 4, 20, 150] {
        let (mut building, _) = with_editable_panel(12);
        floors::repeat(&mut building, FloorNumber(5), added).unwrap();
        let scene = Scene::of(&building);
        let fixtures = cab_fixtures(&scene);
        let plate = fixtures.iter().find(|it| it.role == Role::Panel).unwrap();
        let place = |it: &Fixture| {
            let right = (it.at - plate.at).dot(plate.facing.direction().perp());
            DVec2::new(right, (it.level.offset() - plate.level.offset()).0)
        };
        let buttons = buttons(&scene);
        assert_eq!(buttons.len() as u32, 12 + added);
        for (_, button) in &buttons {
            assert!((place(button).abs() + button.size / 2.0).cmple(plate.size / 2.0 + 1e-5).all());
            let others =
                fixtures.iter().filter(|it| *it != button && *it != plate && it.facing == plate.facing);
            for other in others {
                assert!(
                    (place(other) - place(button)).abs().cmpge((other.size + button.size) / 2.0 - 1e-4).any(),
                    "{added}: {button:?} on {other:?}"
                );
            }
        }
        assert!(buttons.is_sorted_by_key(|(_, it)| (place(it).y, place(it).x)));
    }
}

/// A car whose panel is loose fixtures, with a picture for each button as a script would draw it.
fn with_loose_buttons(place: impl Fn(i32) -> DVec2) -> Building {
    let mut building = tower(8);
    let mut origin = None;
    for mut part in building.car_parts(CAR, CarPart::Panel) {
        let Shape::Fixture(fixture) = &mut part.shape else { continue };
        if let Role::Floor(floor) = fixture.role {
            let (at, level) = *origin.get_or_insert((fixture.at, fixture.level));
            let offset = place(floor.0) * 0.075;
            fixture.at = tidy_point(at + fixture.facing.direction().perp() * offset.x);
            fixture.level = level.raised(hoistway_sim::units::Metres(offset.y));
            let label = building.floors.label(floor);
            let mut picture = Material::new(format!("Button{label}"));
            picture.steps.push(ImageStep::Text(Lettering::new(label, 40.0)));
            fixture.looks = vec![Finish::Material(building.materials.add(picture))];
        }
        building.elements.add(part);
    }
    building.cars.get_mut(CAR).unwrap().custom.push(CarPart::Panel);
    building
}

#[track_caller]
fn assert_each_button_shows_its_label(building: &Building) {
    let buttons = buttons(&Scene::of(building));
    assert_eq!(buttons.len(), building.cars.get(CAR).unwrap().serves().len());
    for (floor, button) in buttons {
        let Look::Material(id) = button.looks[0].look() else { panic!("{button:?}") };
        let [ImageStep::Text(lettering)] = &building.materials.get(id).unwrap().steps[..] else { panic!() };
        assert_eq!(lettering.text, building.floors.label(floor));
    }
}

#[test]
fn loose_buttons_in_any_order_become_one_panel_whose_pictures_follow_the_labels() {
    let layouts: [fn(i32) -> (i32, i32); 4] = [
        |floor| (floor % 3, floor / 3),
        |floor| (2 - floor % 3, floor / 3),
        |floor| (floor / 3, floor % 3),
        |floor| if floor == 0 { (1, 0) } else { ((floor + 1) % 2 * 2, (floor - 1) / 2) },
    ];
    for layout in layouts {
        let loose = with_loose_buttons(|floor| DVec2::new(layout(floor).0.into(), layout(floor).1.into()));
        let mut building = loose.clone();
        panels::gather(&mut building);
        assert_eq!(loose.elements.len() - building.elements.len(), 8 + 4);
        assert_eq!(buttons(&Scene::of(&building)), buttons(&Scene::of(&loose)));

        floors::repeat(&mut building, FloorNumber(3), 2).unwrap();
        assert_each_button_shows_its_label(&building);
        properties::change_floor(&mut building, FloorNumber(4), |floor| floor.label = "Spa".into()).unwrap();
        assert_each_button_shows_its_label(&building);
    }
}

#[test]
fn a_loose_button_gets_the_picture_of_its_floors_new_label() {
    let mut building = with_loose_buttons(|floor| DVec2::Y * f64::from(floor));
    let mut rule = floors::LabelRule::default();
    (rule.first, rule.skipped) = (2, vec![4]);
    floors::relabel(&mut building, &rule);
    assert_each_button_shows_its_label(&building);
}

#[test]
fn a_deleted_id_is_not_given_out_again_and_undo_gives_it_back() {
    let mut building = tower(3);
    let last = building.elements.ids().next_back().unwrap();
    let element = building.elements.get(last).unwrap().clone();
    let mut edited = building.clone();
    delete(&mut edited, &[Object::Element(last)], Scope::AllFloors).unwrap();
    let mut patch = Patch::between(&building, &edited);
    patch.swap(&mut building);
    assert_eq!(building.elements.next_id_after_gap(), Some(ElementId(last.0 + 1)));

    let mut edited = building.clone();
    assert_eq!(edited.elements.add(element), ElementId(last.0 + 1));
    let mut later = Patch::between(&building, &edited);
    later.swap(&mut building);
    patch.absorb(later);
    patch.swap(&mut building);
    assert_eq!(
        (building.elements.ids().next_back(), building.elements.next_id_after_gap()),
        (Some(last), None)
    );
}
