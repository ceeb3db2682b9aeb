//! That a script reads as a person's would: functions, ranges, grids and models.

use std::fs;

use hoistway_formats::models;
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec2, Vec3, dvec2};
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Metres};

use super::{assert_same_shape, import, warns, write};
use crate::exports::{export, samples, tower};

fn on(floors: &str, shape: Shape) -> Element {
    Element::new(Placement::Floors(floors.parse().unwrap()), shape)
}

fn empty_tower() -> Building {
    let mut building = tower();
    (building.wells, building.cars, building.groups, building.elements) = Default::default();
    building
}

fn sample(name: &str) -> Building {
    samples().into_iter().find(|building| building.settings.name == name).unwrap()
}

fn lines<'a>(script: &'a str, start: &str) -> Vec<&'a str> {
    script.lines().map(str::trim).filter(|line| line.starts_with(start)).collect()
}

fn with_door(mut wall: Wall, kind: DoorKind, hinged_at_end: bool) -> Shape {
    let (mut door, mut opening) = (Door::default(), Opening::new(Metres(2.0), Metres(1.0), Metres(2.1)));
    (door.kind, door.hinged_at_end) = (kind, hinged_at_end);
    opening.filling = Filling::Door(door);
    wall.openings.push(opening);
    Shape::Wall(wall)
}

#[test]
fn like_cars_share_one_range_and_have_no_other_block() {
    let script = write(&Tower::new(Use::Office, 8, 4).build().unwrap()).script;
    assert_eq!(lines(&script, "<Elevator"), ["<Elevators 1 to 4>"]);
    assert_eq!(lines(&script, "Speed =").len(), 1);
    assert!(script.contains("Name = Car %elevator%"));
}

#[test]
fn a_drawn_panel_has_rows_and_columns() {
    let script = write(&Tower::new(Use::Office, 20, 1).build().unwrap()).script;
    let buttons: Vec<Vec<_>> =
        lines(&script, "AddButton").iter().map(|it| it.split(", ").collect()).collect();
    let mut cells: Vec<_> =
        buttons.iter().filter(|it| it[6].parse::<i32>().is_ok()).map(|it| (it[4], it[5], &it[7..])).collect();
    cells.sort_unstable();
    cells.dedup();
    assert!(cells.len() == 20 && cells.iter().all(|(.., rest)| *rest == ["1", "1"]), "{cells:?}");
}

#[test]
fn floors_that_are_not_neighbours_share_a_section() {
    let mut building = empty_tower();
    building.elements.add(on("0-1, 3-4", Shape::Wall(Wall::new(DVec2::ZERO, dvec2(3.048, 0.0)))));
    building.floors.update_all(|_, floor| floor.height = Metres(3.048));
    let written = write(&building);
    assert_eq!(lines(&written.script, "AddWall").len(), 1);
    assert!(
        written.script.contains("If[%floor% = 2] Exit") && written.script.contains("0, 0, 10, 0, 10, 10,")
    );
    assert_same_shape(&building, &written.read_back);
}

#[test]
fn a_slab_with_a_square_hole_is_one_slab_and_a_cut() {
    let mut building = empty_tower();
    let mut slab = Slab::new(rectangle(DVec2::ZERO, dvec2(10.0, 10.0)));
    slab.holes.push(rectangle(dvec2(2.0, 2.0), dvec2(8.0, 8.0)));
    building.elements.add(on("1", Shape::Slab(slab.clone())));
    // A second slab, with a hole of its own, lies in that hole and must not lose it.
    (slab.outline, slab.holes) = (slab.holes[0].clone(), vec![rectangle(dvec2(4.0, 4.0), dvec2(5.0, 5.0))]);
    building.elements.add(on("1", Shape::Slab(slab)));
    let written = write(&building);
    assert_eq!(lines(&written.script, "CutAll").len(), 2);
    assert_same_shape(&building, &written.read_back);
}

#[test]
fn a_component_is_a_function_that_each_copy_calls() {
    let mut building = empty_tower();
    let parts = [
        with_door(Wall::new(dvec2(-2.0, 0.0), dvec2(2.0, 0.0)), DoorKind::Swing, false),
        Shape::Column(Column::new(rectangle(dvec2(0.5, 2.0), dvec2(1.0, 2.5)))),
    ];
    let parts = parts.map(|shape| Element::new(Placement::Fixed, shape)).into();
    let room = building.components.add(Component::new("Basin (sin) room".into(), parts));
    for (x, turn) in [(-20.0, 0.0), (-10.0, 0.0), (0.0, 0.0), (10.0, 90.0), (20.0, 33.0)] {
        let mut copy = PlacedComponent::new(room, dvec2(x, 7.0));
        copy.rotation = Degrees(turn);
        building.elements.add(on("1-3", Shape::Component(copy)));
    }
    let written = write(&building);
    let functions = ["<Function add_basin_sin_room_1>", "<Function add_basin_sin_room_2>"];
    assert_eq!(lines(&written.script, "<Function"), functions);
    assert_eq!(lines(&written.script, "add_basin_sin_room_1(").len(), 3);
    assert_same_shape(&building, &written.read_back);
    assert_eq!(doors(&written.read_back).len(), 15);
}

/// The hinge and the free end of each door on each floor, in centimetres, and the way that it opens.
fn doors(building: &Building) -> Vec<[i64; 6]> {
    let mut found = Vec::new();
    for (_, element) in building.all_elements() {
        let Some(wall) = element.shape.wall() else { continue };
        for opening in &wall.openings {
            let Filling::Door(door) = &opening.filling else { continue };
            let along = wall.centre_line().direction_at(opening.at);
            let middle = wall.point_at(opening.at) + along.perp() * door.inset.0;
            let to_hinge = along * opening.width.0 * if door.hinged_at_end { 0.5 } else { -0.5 };
            let swing = along.perp() * if door.opens_right { -0.1 } else { 0.1 };
            let swing = if door.kind == DoorKind::Swing { swing } else { DVec2::ZERO };
            let points =
                [middle + to_hinge, middle - to_hinge, swing].map(|at| (at * 100.0).round().as_i64vec2());
            let numbers = std::array::from_fn(|index| points[index / 2][index % 2]);
            found.extend(element.on.floors().iter().map(|_| numbers));
        }
    }
    found.sort_unstable();
    found
}

#[test]
fn doors_hang_in_slanted_and_curved_walls() {
    let mut building = empty_tower();
    for (index, angle) in [20.0, 45.0, 70.0, 160.0, 225.0, 290.0].into_iter().enumerate() {
        let kinds = [DoorKind::Swing, DoorKind::Sliding];
        for (row, (kind, at_end)) in kinds.into_iter().flat_map(|it| [(it, true), (it, false)]).enumerate() {
            let start = dvec2(index as f64, row as f64) * 12.0;
            let mut wall = Wall::new(start, start + Degrees(angle).direction() * 5.0);
            wall.curve = Degrees(if index % 2 == 0 { 0.0 } else { 40.0 });
            building.elements.add(on("0-1", with_door(wall, kind, at_end)));
        }
    }
    let written = write(&building);
    assert!(!warns(&written, "doorway"));
    let again = write(&written.read_back);
    for read_back in [&written.read_back, &again.read_back] {
        let (mut left, wanted) = (doors(read_back), doors(&building));
        assert_eq!(left.len(), 48);
        for door in wanted {
            let is_near =
                |other: &[i64; 6]| door.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= 1);
            left.remove(left.iter().position(is_near).unwrap_or_else(|| panic!("{door:?} in {left:?}")));
        }
    }
}

/// The box round each prop of a building, in its coordinates.
fn prop_bounds(building: &Building, installation: &std::path::Path) -> Vec<(Vec3, Vec3)> {
    let props = building.elements.values().filter_map(|element| {
        let Shape::Prop(placed) = &element.shape else { return None };
        let model = models::load(&installation.join(placed.file.as_str()), 64).unwrap();
        assert!(model.warnings.is_empty(), "{:?}", model.warnings);
        let height = building.floors.level(element.on.floors().first()?, placed.level);
        let place = models::placement(placed, height);
        let parts = model.parts.iter().zip(model.pose(0.0));
        let points = parts.flat_map(|(part, pose)| {
            part.positions.iter().map(move |at| (place * pose).transform_point3(*at))
        });
        Some(points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at))))
    });
    props.collect()
}

#[test]
fn furniture_becomes_one_ogre_model_that_stands_where_each_piece_did() {
    let (mut building, folder) = (empty_tower(), tempfile::tempdir().unwrap());
    for (x, turn) in [(0.0, 0.0), (5.0, 90.0), (10.0, 180.0)] {
        let mut piece = Furniture::new(FurnitureKind::Workstations, dvec2(x, -6.0));
        piece.rotation = Degrees(turn);
        building.elements.add(on("2", Shape::Furniture(piece)));
    }
    let files = export(&building, &folder.path().join("out.bld")).files;
    assert_eq!(files.iter().filter(|file| file.extension().unwrap() == "material").count(), 1);
    let found = prop_bounds(&import(&folder.path().join("out.bld")), folder.path());
    assert_eq!(found.len(), 3);
    for piece in Scene::of(&building).pieces() {
        let (low, high) = piece.bounds(&building).unwrap();
        let is_there =
            |(from, to): &(Vec3, Vec3)| from.distance(low.as_vec3()) + to.distance(high.as_vec3()) < 0.002;
        assert!(found.iter().any(is_there), "{low} to {high} is not in {found:?}");
    }
}

#[test]
fn a_users_model_is_converted() {
    let (mut building, folder) = (empty_tower(), tempfile::tempdir().unwrap());
    let file = folder.path().join("Wedge, #1.obj");
    fs::write(&file, "v 0 0 0\nv 2 0 0\nv 0 1 -3\nf 1 2 3\n").unwrap();
    let mut prop = Placed::new(AssetPath::File(file.to_str().unwrap().into()), dvec2(4.0, 1.0));
    (prop.rotation, prop.scale) = (Degrees(90.0), 2.0);
    building.elements.add(on("0", Shape::Prop(prop)));
    export(&building, &folder.path().join("out.bld"));
    let [(low, high)] = prop_bounds(&import(&folder.path().join("out.bld")), folder.path())[..] else {
        panic!()
    };
    assert!(
        low.distance(Vec3::new(-2.0, 1.0, 0.0)) + high.distance(Vec3::new(4.0, 5.0, 2.0)) < 0.002,
        "{low} {high}"
    );
}

#[test]
fn an_atrium_stays_in_view_from_its_floors_and_its_glass_cars() {
    let script = write(&sample("Atrium hotel")).script;
    assert!(
        lines(&script, "Group").iter().all(|line| *line == "Group = 0 - 11") && script.contains("Group =")
    );
    let shown = ["ShaftShowFloors 1 = 0 - 11, true", "ShaftShowOutside 1 = 0 - 11"];
    assert_eq!(
        (lines(&script, "ShaftShow"), lines(&script, "ShowFull")),
        (shown.into(), vec!["ShowFullShaft 1 = true"])
    );
    assert!(script.contains("<Function add_glass_and_brass_cab_1>") && script.lines().count() < 4000);
    assert!(!write(&tower()).script.contains("ShaftShow"));
}
