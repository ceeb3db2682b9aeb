//! Cab styles: who gets which, and what a change to one reaches.

use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{Scope, copy, paste, set_door_side};
use hoistway_sim::edit::properties::{change_car, styles};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec2, dvec2};
use hoistway_sim::template::Tower;

use super::CAR;

fn style_name(building: &Building, id: CarId) -> &str {
    &building.style_of(building.cars.get(id).unwrap()).unwrap().name
}

fn named(building: &Building, id: CarId, name: &str) -> Vec<Element> {
    building.car_parts(id, CarPart::Cab).into_iter().filter(|part| part.name == name).collect()
}

#[test]
fn a_new_car_gets_a_style_for_its_building_which_follows_its_duty_until_one_is_chosen() {
    let mut hotel = Tower::new(Use::Hotel, 5, 2).build().and_then(styles::style_bare_cars).unwrap();
    assert_eq!((style_name(&hotel, CAR), hotel.cab_styles.len()), ("Walnut and brass", 1));
    let cage = styles::standard_style(&mut hotel, StandardStyle::Cage);
    styles::set_style(&mut hotel, &[CarId(2)], Some(cage)).unwrap();
    for id in [CAR, CarId(2)] {
        change_car(&mut hotel, id, |car| car.duty = Duty::Goods).unwrap();
    }
    assert_eq!([CAR, CarId(2)].map(|id| style_name(&hotel, id)), ["Goods", "1920s cage"]);
    assert_eq!(hotel.cab_styles.len(), 2);
}

#[test]
fn a_changed_style_reaches_its_cars_but_not_a_finish_of_their_own() {
    let mut building = Tower::new(Use::Office, 5, 2).build().and_then(styles::style_bare_cars).unwrap();
    change_car(&mut building, CAR, |car| car.finishes.walls = Stock::Brick.into()).unwrap();
    assert!(!named(&building, CarId(2), "Handrail").is_empty());
    let style = building.cars.get(CAR).unwrap().style.unwrap();
    styles::change_style(&mut building, style, |it| {
        (it.finishes.walls, it.handrail) = (Stock::Oak.into(), Handrail::None)
    })
    .unwrap();
    let walls: Vec<_> = building.cars.values().map(|car| car.finishes.walls).collect();
    assert_eq!(walls, [Stock::Brick, Stock::Oak].map(Finish::from));
    assert!(named(&building, CarId(2), "Handrail").is_empty());

    let mut other = Tower::new(Use::Hotel, 5, 1).build().and_then(styles::style_bare_cars).unwrap();
    paste(
        &mut other,
        &copy(&building, &[Object::Car(CAR)], Scope::AllFloors).unwrap(),
        DVec2::X * 50.0,
        None,
    )
    .unwrap();
    assert_eq!(other.style_of(other.cars.values().next_back().unwrap()), building.cab_styles.get(style));
}

#[test]
fn a_part_of_a_style_is_in_every_cab_and_keeps_to_its_wall() {
    let mut building = Tower::new(Use::Office, 5, 1).build().and_then(styles::style_bare_cars).unwrap();
    set_door_side(&mut building, CAR, Side::Front).unwrap();
    let back = building.cars.get(CAR).unwrap().size.y / 2.0;
    let mut seat = Element::new(
        Placement::Fixed,
        Shape::Column(Column::new(rectangle(dvec2(-0.2, back - 0.3), dvec2(0.2, back)))),
    );
    (seat.name, seat.owner) = ("Seat".into(), Owner::Car(CAR, 0));
    let id = building.elements.add(seat.clone());
    styles::add_to_style(&mut building, id).unwrap();
    assert_eq!((named(&building, CAR, "Seat"), building.elements.contains(id)), (vec![seat], false));

    let car = building.cars.get_mut(CAR).unwrap();
    (car.size, car.decks[0].doors[0].side) = (dvec2(3.0, 2.0), Side::Left);
    let outline = named(&building, CAR, "Seat")[0].shape.footprint();
    assert_eq!(hoistway_sim::geometry::polygon::bounds(outline), Some((dvec2(1.2, -0.2), dvec2(1.5, 0.2))));
}

#[test]
fn every_standard_style_stays_within_its_cab_at_any_size() {
    for (standard, size) in
        StandardStyle::ALL.iter().flat_map(|it| [(it, dvec2(1.1, 1.4)), (it, dvec2(3.0, 5.0))])
    {
        let mut building = Tower::new(Use::Office, 2, 1).build().and_then(styles::style_bare_cars).unwrap();
        let style = styles::standard_style(&mut building, *standard);
        styles::set_style(&mut building, &[CAR], Some(style)).unwrap();
        building.cars.get_mut(CAR).unwrap().size = size;
        assert_eq!(building.validate(), Ok(()));
        let scene = Scene::of(&building);
        let riding = scene.pieces().iter().filter(|it| it.element.owner == Owner::Car(CAR, 0));
        for piece in riding.filter(|it| !["Sill", "Car door"].contains(&it.element.name.as_str())) {
            let mesh = &piece.variants[0].mesh;
            let reach = mesh.low.abs().max(mesh.high.abs()).truncate().as_dvec2();
            assert!(reach.cmple(size / 2.0 + 0.07).all(), "{standard}: {}", piece.element.name);
        }
    }
}
