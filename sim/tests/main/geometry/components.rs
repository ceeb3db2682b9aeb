//! Components: making, copying, editing and sharing them.

use std::collections::HashSet;
use std::sync::Arc;

use hoistway_sim::building::*;
use hoistway_sim::edit::components::{self, OpenComponent};
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::edit::floors;
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Mesher, OutlineKind, Scene};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::{Degrees, Metres};
use rand::{RngExt, SeedableRng};

use super::{add, assert_near, bare, floors as on, point};

const ALL: Scope = Scope::AllFloors;

/// A room of 4 by 6 m for two on floors 1 to 3, with a door in the south wall and a column.
fn room() -> (Building, Vec<Object>) {
    let mut building = bare();
    let mut room = Room::new(rectangle(DVec2::ZERO, point(4.0, 6.0)));
    room.population = 2;
    let room = add(&mut building, "1 to 3", Shape::Room(room));
    let mut wall = Wall::new(DVec2::ZERO, DVec2::X);
    wall.faces = wall.faces.with(Face::Left, Stock::Timber);
    let walls =
        elements::wall_round(&mut building, room, &Element::new(on("1 to 3"), Shape::Wall(wall))).unwrap();
    let mut door = Opening::new(Metres(1.0), Metres(1.0), Metres(2.1));
    door.filling = Filling::Door(Door::default());
    elements::add_opening(&mut building, walls[0], door, ALL).unwrap();
    add(&mut building, "1 to 3", Shape::Column(Column::new(rectangle(point(2.5, 3.0), point(3.0, 4.0)))));
    let objects = building.elements.ids().map(Object::Element).collect();
    (building, objects)
}

/// A row of copies of that room, side by side.
fn row(count: usize) -> (Building, Vec<Object>) {
    let (mut building, parts) = room();
    let mut copies = vec![Object::Element(components::make(&mut building, &parts, ALL).unwrap())];
    copies.extend(elements::array(&mut building, &copies, point(4.0, 0.0), count - 1, ALL).unwrap());
    (building, copies)
}

fn id(object: Object) -> ElementId {
    let Object::Element(id) = object else { panic!("{object:?}") };
    id
}

fn drawn(building: &Building, floor: i32, kind: OutlineKind) -> Vec<Region> {
    let outlines = Scene::of(building).plan(FloorNumber(floor)).outlines;
    outlines.into_iter().filter(|it| it.kind == kind).flat_map(|it| it.regions).collect()
}

fn wall_length(building: &Building, floor: i32) -> f64 {
    let here = building.all_elements().filter(|(_, it)| it.on.includes(FloorNumber(floor)));
    here.filter_map(|(_, it)| Some(it.shape.wall()?.length().0)).sum()
}

fn columns(building: &Building) -> Vec<DVec2> {
    let middle = |region: &Region| tidy_point(region.outline[0].midpoint(region.outline[2]));
    drawn(building, 1, OutlineKind::Column).iter().map(middle).collect()
}

#[test]
fn a_copy_is_built_as_its_parts_would_be_however_it_is_moved() {
    let (mut loose, parts) = room();
    let (mut linked, copies) = row(1);
    for (building, objects) in [(&mut loose, &parts), (&mut linked, &copies)] {
        elements::rotate(building, objects, point(1.0, 2.0), Degrees(37.0), ALL).unwrap();
        elements::mirror(building, objects, point(9.0, 0.0), Degrees(20.0), ALL).unwrap();
    }
    assert_eq!((linked.elements.len(), linked.population()), (1, 6));
    for kind in [OutlineKind::Wall, OutlineKind::Door, OutlineKind::Column, OutlineKind::Room] {
        let (one, other) = (drawn(&loose, 2, kind), drawn(&linked, 2, kind));
        let stray = [polygon::difference(&one, &other), polygon::difference(&other, &one)].concat();
        assert!(!one.is_empty() && stray.iter().map(Region::area).sum::<f64>() < 1e-3, "{kind:?}");
    }
    assert!((Scene::of(&loose).surface_area() - Scene::of(&linked).surface_area()).abs().0 < 0.01);
    assert_eq!(Scene::surface_area_of(&linked), Scene::of(&linked).surface_area());
}

#[test]
fn a_party_wall_is_built_once_with_each_rooms_finish_and_either_rooms_door() {
    let (mut building, copies) = row(3);
    assert_near(wall_length(&building, 1), 2.0 * 12.0 + 4.0 * 6.0);
    let is_party = |wall: &&Wall| wall.start.x == 4.0 && wall.end.x == 4.0;
    let party = |building: &Building| {
        building.all_elements().find_map(|(_, it)| it.shape.wall().filter(is_party).cloned()).unwrap()
    };
    assert_eq!(
        [Face::Left, Face::Right].map(|face| party(&building).faces.get(face)),
        [Some(Stock::Timber.into()); 2]
    );
    let walls = drawn(&building, 1, OutlineKind::Wall);
    assert_near(polygon::union(&walls).iter().map(Region::area).sum(), walls.iter().map(Region::area).sum());

    // The west wall, which the second room gives up, gets a connecting door.
    let mut open = OpenComponent::new(&building, id(copies[1])).unwrap();
    let (west, door) = (open.parts()[4], Opening::new(Metres(1.0), Metres(0.9), Metres(2.1)));
    open.change(&mut building, |it| elements::add_opening(it, west, door, ALL)).unwrap();
    let wall = party(&building);
    assert_eq!(wall.point_at(wall.openings[0].at), point(4.0, 5.0));
}

#[test]
fn walls_are_shared_only_where_and_on_the_floors_that_they_overlap() {
    let (mut building, copies) = row(2);
    elements::move_by(&mut building, &copies[1..], point(0.0, 2.0), ALL).unwrap();
    elements::delete(&mut building, &copies[..1], Scope::ThisFloor(FloorNumber(3))).unwrap();
    add(&mut building, "1", Shape::Wall(Wall::new(point(-5.0, 6.0), point(3.0, 6.0))));
    assert_eq!(
        [1, 2, 3].map(|floor| wall_length(&building, floor)),
        [40.0 - 4.0 - 3.0 + 8.0, 40.0 - 4.0, 20.0]
    );
}

#[test]
fn editing_any_copy_changes_all_until_one_is_made_unique() {
    let (mut building, copies) = row(3);
    elements::mirror(&mut building, &copies[1..2], point(6.0, 0.0), Degrees(90.0), ALL).unwrap();
    components::make_unique(&mut building, &copies[2..], ALL).unwrap();
    let before = building.clone();

    let mut open = OpenComponent::new(&building, id(copies[1])).unwrap();
    let column = Object::Element(open.parts()[5]);
    open.change(&mut building, |it| elements::move_by(it, &[column], point(0.5, 1.0), ALL)).unwrap();
    assert_eq!(columns(&building), [point(2.25, 4.5), point(5.75, 4.5), point(10.75, 3.5)]);
    assert!(building.elements == before.elements && building.elements.next_id_after_gap().is_none());

    let drawn =
        Element::new(on("1"), Shape::Column(Column::new(rectangle(point(7.0, 1.0), point(7.5, 1.5)))));
    open.change(&mut building, |it| elements::add_element(it, drawn)).unwrap();
    open.change(&mut building, |it| floors::insert_below(it, FloorNumber(0))).unwrap();
    open.change(&mut building, |it| elements::delete(it, &[column], ALL)).unwrap();
    assert_eq!((building.validate(), building.elements.len(), building.components.len()), (Ok(()), 3, 2));
    floors::delete(&mut building, &"0".parse().unwrap()).unwrap();
    assert_eq!(columns(&building), [point(0.75, 1.25), point(7.25, 1.25), point(10.75, 3.5)]);

    let all: Vec<_> = open.parts().iter().copied().map(Object::Element).collect();
    assert!(open.change(&mut building, |it| elements::delete(it, &all, ALL)).is_err());
}

#[test]
fn a_component_travels_with_its_copies_and_goes_with_the_last() {
    let (mut building, copies) = row(2);
    let clip = elements::copy(&building, &copies[..1], ALL).unwrap();
    let mut other = bare();
    for (target, components) in [(&mut building, 1), (&mut other, 1)] {
        elements::paste(target, &clip, point(20.0, 0.0), None).unwrap();
        assert_eq!((target.validate(), target.components.len()), (Ok(()), components));
    }
    let all: Vec<_> = building.elements.ids().map(Object::Element).collect();
    let length = wall_length(&building, 1);
    components::explode(&mut building, &all, ALL).unwrap();
    assert!(building.components.is_empty() && wall_length(&building, 1) == length);
}

#[test]
fn what_cannot_be_a_part_is_named() {
    let (mut building, mut parts) = room();
    parts.push(Object::Element(add(
        &mut building,
        "1",
        Shape::Stair(Stair::new(DVec2::ZERO, DVec2::X, Metres(1.0))),
    )));
    let refusal = components::make(&mut building, &parts, ALL).unwrap_err().to_string();
    assert!(refusal.starts_with("Stair 7 cannot be part of a component"), "{refusal}");
}

#[test]
fn copies_share_meshes_and_updates_match_meshing_from_nothing() {
    let (mut building, copies) = row(40);
    let mut mesher = Mesher::default();
    let scene = mesher.update(&building);
    let meshes: HashSet<_> = scene
        .pieces()
        .iter()
        .filter(|it| it.component().is_some())
        .map(|it| Arc::as_ptr(&it.variants[0].mesh))
        .collect();
    assert!(meshes.len() <= 14, "{} meshes for 40 rooms", meshes.len());

    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    for step in 0..40 {
        let chosen = [copies[random.random_range(0..6)]];
        let scope = if random.random() { ALL } else { Scope::ThisFloor(FloorNumber(2)) };
        _ = match step % 4 {
            0 => elements::move_by(
                &mut building,
                &chosen,
                point(0.0, f64::from(random.random_range(-2..=2))),
                scope,
            ),
            1 => elements::mirror(&mut building, &chosen, point(12.0, 0.0), Degrees(90.0), scope),
            2 => components::make_unique(&mut building, &chosen, scope),
            _ => {
                let mut open = OpenComponent::new(&building, id(chosen[0])).unwrap();
                let wall = [Object::Element(open.parts()[3])];
                open.change(&mut building, |it| elements::move_with_joins(it, &wall, point(0.0, 0.5), ALL))
            }
        };
        let (updated, fresh) = (mesher.update(&building), Scene::of(&building));
        assert_eq!(updated.pieces().len(), fresh.pieces().len());
        for (one, other) in updated.pieces().iter().zip(fresh.pieces()) {
            let same_meshes = one
                .variants
                .iter()
                .map(|it| (&it.floors, &it.mesh))
                .eq(other.variants.iter().map(|it| (&it.floors, &it.mesh)));
            assert!(same_meshes && (one.object, one.frame) == (other.object, other.frame), "step {step}");
        }
    }
}
