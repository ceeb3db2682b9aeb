//! Meshes and plans.

mod components;
mod furniture;
mod junctions;
mod shapes;

use std::sync::Arc;

use hoistway_sim::building::*;
use hoistway_sim::geometry::{Mesher, OutlineKind, Piece, Scene, Surface, polygon};
use hoistway_sim::glam::{DVec2, Vec2};
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Metres};
use rand::{RngExt, SeedableRng};

fn point(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn floors(text: &str) -> Placement {
    Placement::Floors(text.parse().unwrap())
}

/// Four floors, 3 m clear and 3.5 m apart.
fn bare() -> Building {
    let mut building = Building::default();
    building.floors =
        Stack::new(FloorNumber(0), vec![Floor::new(String::new(), Metres(3.0), Metres(0.5)); 4]);
    building
}

fn add(building: &mut Building, on: &str, shape: Shape) -> ElementId {
    building.elements.add(Element::new(floors(on), shape))
}

fn area(piece: &Piece, variant: usize, face: Face) -> f64 {
    let surfaces = piece.variants[variant].mesh.surfaces.iter();
    surfaces.filter(|surface| surface.face == face).map(|surface| surface.area.0).sum()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn a_door_cuts_both_faces_and_is_lined_on_three_sides() {
    let mut building = bare();
    let mut wall = Wall::new(point(0.0, 0.0), point(3.0, 4.0));
    let mut door = Opening::new(Metres(2.0), Metres(1.0), Metres(2.0));
    door.filling = Filling::Door(Door::default());
    door.floors = Some("0".parse().unwrap());
    wall.openings.push(door);
    add(&mut building, "0 to 3", Shape::Wall(wall));

    let scene = Scene::of(&building);
    let piece = &scene.pieces()[0];
    assert_eq!(
        piece.variants.iter().map(|variant| variant.floors.to_string()).collect::<Vec<_>>(),
        ["0", "1 to 3"]
    );
    for (face, expected) in
        [(Face::Left, 13.0), (Face::Right, 13.0), (Face::Reveal, 1.0), (Face::Bottom, 0.8), (Face::Top, 1.0)]
    {
        assert_near(area(piece, 0, face), expected);
    }
    // The leaf is not counted.
    assert_near(scene.surface_area().0, (26.0 + 1.0 + 0.8 + 1.0 + 1.2) + 3.0 * 33.2);
}

#[test]
fn walls_that_meet_are_mitred_only_where_they_stand_side_by_side() {
    let mut building = bare();
    add(&mut building, "0 to 1", Shape::Wall(Wall::new(point(0.0, 0.0), point(4.0, 0.0))));
    add(&mut building, "0", Shape::Wall(Wall::new(point(4.0, 0.0), point(4.0, 4.0))));
    let mut parapet = Wall::new(point(4.0, 0.0), point(4.0, -4.0));
    (parapet.bottom, parapet.top) = (Level::NEXT_FLOOR, Level::NextFloor(Metres(1.0)));
    add(&mut building, "1", Shape::Wall(parapet));

    let scene = Scene::of(&building);
    let first = &scene.pieces()[0];
    assert_near(area(first, 0, Face::Left), 3.9 * 3.0);
    assert_near(area(first, 0, Face::Right), 4.1 * 3.0);
    assert_near(area(first, 1, Face::Left), 4.0 * 3.0);

    let regions: Vec<_> =
        scene.plan(FloorNumber(0)).outlines.into_iter().flat_map(|outline| outline.regions).collect();
    let whole = polygon::union(&regions);
    assert_eq!((whole.len(), whole[0].outline.len()), (1, 6));
    assert_near(whole[0].area(), 8.0 * 0.2);
}

#[test]
fn a_well_cuts_the_slabs_that_it_passes_and_leaves_no_old_hole() {
    let mut building = bare();
    add(&mut building, "0 to 3", Shape::Slab(Slab::new(rectangle(point(0.0, 0.0), point(10.0, 10.0)))));
    let well =
        Well::new(WellKind::Stairwell, point(2.0, 2.0), point(2.0, 3.0), FloorNumber(0), FloorNumber(2));
    let id = building.wells.add(well);
    let mut mesher = Mesher::default();
    let is_solid = |scene: &Scene, floor, at| {
        let plan = scene.plan(FloorNumber(floor));
        plan.outlines
            .iter()
            .filter(|it| it.kind == OutlineKind::Slab)
            .flat_map(|it| &it.regions)
            .any(|it| it.contains(at))
    };

    let scene = mesher.update(&building);
    assert_eq!(
        [0, 1, 2, 3].map(|floor| is_solid(&scene, floor, point(2.0, 2.0))),
        [true, false, false, true]
    );
    assert_near(area(&scene.pieces()[0], 1, Face::Top), 94.0);

    building.wells.get_mut(id).unwrap().centre = point(7.0, 7.0);
    let scene = mesher.update(&building);
    assert!(is_solid(&scene, 1, point(2.0, 2.0)) && !is_solid(&scene, 1, point(7.0, 7.0)));
}

#[test]
fn a_shaft_has_doorways_only_where_its_cars_stop() {
    let mut building = Tower::new(Use::Office, 6, 1).build().unwrap();
    building.cars.update_all(|_, car| car.decks[0].doors[0].serves = "0, 3 to 5".parse().unwrap());
    let mut cut = FloorSet::default();
    for part in building.parts().iter().filter(|part| part.element.owner == Owner::Well(WellId(1))) {
        if let Shape::Wall(wall) = &part.element.shape {
            assert!(wall.openings.is_empty() || part.element.name.starts_with("Front"));
            cut = wall
                .openings
                .iter()
                .filter_map(|it| it.floors.as_ref())
                .fold(cut, |cut, floors| cut.union(floors));
        }
    }
    assert_eq!(cut.to_string(), "0, 3 to 5");
}

#[test]
fn a_mapped_image_survives_a_cut() {
    let mut building = bare();
    let material = building.materials.add(Material::new("Poster".into()));
    let mut mapping = Mapping::default();
    mapping.across = Repeat::PerMetre(0.5);
    let mut wall = Wall::new(point(0.0, 0.0), point(4.0, 0.0));
    wall.faces = Faces::default().with(Face::Right, Finish::Mapped(material, mapping));
    wall.openings.push(Opening::new(Metres(0.5), Metres(1.0), Metres(3.0)));
    add(&mut building, "0", Shape::Wall(wall));

    let scene = Scene::of(&building);
    let surface = &scene.pieces()[0].variants[0].mesh.surfaces[0];
    assert_eq!(surface.positions.len(), 4);
    for (at, uv) in surface.positions.iter().zip(&surface.uvs) {
        assert!(uv.abs_diff_eq(Vec2::new(at.x / 2.0, 1.0 - at.z / 3.0), 1e-4), "{uv} at {at}");
    }
}

/// Positive when the triangles enclose a solid and face out of it.
fn volume(surfaces: &[Surface]) -> f64 {
    let mut volume = 0.0;
    for surface in surfaces {
        for triangle in surface.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| surface.positions[triangle[corner] as usize].as_dvec3());
            let normal = surface.normals[triangle[0] as usize].as_dvec3();
            assert!((b - a).cross(c - a).dot(normal) > -1e-6, "a triangle is wound against its normal");
            volume += a.dot(b.cross(c)) / 6.0;
        }
    }
    volume
}

#[test]
fn solids_are_closed_and_face_outwards_in_either_winding() {
    let ell = [(1.0, 1.0), (5.0, 1.0), (5.0, 3.0), (3.0, 3.0), (3.0, 5.0), (1.0, 5.0)].map(DVec2::from);
    let mut cases = Vec::new();
    for outline in [ell.to_vec(), ell.into_iter().rev().collect()] {
        let mut holed = Slab::new(outline.clone());
        holed.holes.push(rectangle(point(1.5, 1.5), point(2.5, 2.5)));
        holed.slope = point(0.1, 0.0);
        cases.push((Shape::Column(Column::new(outline.clone())), 36.0));
        cases.push((Shape::Slab(Slab::new(outline)), 3.6));
        cases.push((Shape::Slab(holed), 3.3));
    }
    let mut wall = Wall::new(point(1.0, 1.0), point(4.0, 5.0));
    let mut hatch = Opening::new(Metres(2.0), Metres(1.0), Metres(1.0));
    hatch.sill = Metres(1.0);
    wall.openings.push(hatch);
    wall.top_rise = Metres(2.0);
    cases.push((Shape::Wall(wall), (20.0 - 1.0) * 0.2));

    for (shape, expected) in cases {
        let mut building = bare();
        add(&mut building, "1", shape);
        assert_near(volume(&Scene::of(&building).pieces()[0].variants[0].mesh.surfaces), expected);
    }
    for piece in Scene::of(&Tower::default().build().unwrap()).pieces() {
        if matches!(piece.element.shape, Shape::Stair(_) | Shape::Leaf(_)) {
            assert!(volume(&piece.variants[0].mesh.surfaces) > 0.0, "{}", piece.element.name);
        }
    }
}

#[test]
fn an_edit_keeps_the_pieces_and_meshes_that_it_does_not_touch() {
    let mut building = Tower::default().build().unwrap();
    let mut mesher = Mesher::default();
    let before = mesher.update(&building);
    building.wells.get_mut(WellId(1)).unwrap().centre.y += 1.0;
    let after = mesher.update(&building);

    for (old, new) in before.pieces().iter().zip(after.pieces()) {
        let is_slab = new.element.shape.slab().is_some() && new.element.owner == Owner::Building;
        if !is_slab {
            assert!(Arc::ptr_eq(&old.variants[0].mesh, &new.variants[0].mesh), "{}", new.element.name);
            assert_eq!(Arc::ptr_eq(old, new), old.frame == new.frame, "{}", new.element.name);
        }
    }
}

#[test]
fn updating_gives_the_same_scene_as_meshing_from_nothing() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(7);
    let mut building = Tower::new(Use::Hotel, 5, 2).build().unwrap();
    let material = building.materials.add(Material::new("Tiles".into()));
    let mut mesher = Mesher::default();
    for step in 0..80 {
        let amount = random.random_range(0.2..1.0);
        let floor = FloorNumber(random.random_range(0..5));
        let element = building.elements.ids().nth(random.random_range(0..building.elements.len())).unwrap();
        let (well, car) = (WellId(random.random_range(1..=2)), CarId(random.random_range(1..=2)));
        match step % 10 {
            0 => building.floors.update(floor, |floor| floor.height = Metres(2.6 + amount)),
            1 => building.wells.get_mut(well).unwrap().rotation = Degrees(amount * 90.0),
            2 => building.wells.get_mut(well).unwrap().top = floor,
            3 => {
                building.cars.get_mut(car).unwrap().decks[0].doors[0].serves =
                    FloorSet::range(FloorNumber(0), floor)
            }
            4 => building.cars.get_mut(car).unwrap().cab_height = Metres(2.0 + amount),
            5 => drop(building.elements.remove(element)),
            6 => building.elements.get_mut(element).unwrap().on = Placement::Span(FloorNumber(0), floor),
            7 => building.materials.get_mut(material).unwrap().tile = DVec2::splat(amount),
            8 => building.groups.update_all(|_, group| group.control = Control::ALL[step / 10 % 4]),
            _ => {
                let mut wall = Wall::new(DVec2::ZERO, DVec2::from_angle(amount * 9.0) * 3.0);
                wall.faces = Faces::all(Finish::Material(material));
                add(&mut building, &floor.to_string(), Shape::Wall(wall));
            }
        }
        let (updated, fresh) = (mesher.update(&building), Scene::of(&building));
        assert_eq!(updated.pieces().len(), fresh.pieces().len());
        for (one, other) in updated.pieces().iter().zip(fresh.pieces()) {
            let meshes = |piece: &Piece| {
                piece.variants.iter().map(|it| (it.floors.clone(), it.mesh.clone())).collect::<Vec<_>>()
            };
            assert_eq!((one.object, one.frame, &one.element), (other.object, other.frame, &other.element));
            assert!(meshes(one) == meshes(other), "step {step}: {}", one.element.name);
        }
    }
}

#[test]
fn shapes_with_no_size_or_a_huge_one_mesh_without_a_panic() {
    let mut building = bare();
    let bow_tie = vec![point(0.0, 0.0), point(2.0, 2.0), point(2.0, 0.0), point(0.0, 2.0)];
    for outline in [vec![], vec![DVec2::ONE; 4], bow_tie, rectangle(DVec2::splat(-1e9), DVec2::splat(1e9))] {
        let mut slab = Slab::new(outline.clone());
        slab.holes = vec![vec![], vec![DVec2::ONE; 3]];
        add(&mut building, "0", Shape::Slab(slab));
        add(&mut building, "0", Shape::Column(Column::new(outline)));
    }
    for end in [DVec2::ZERO, DVec2::splat(1e9)] {
        let mut wall = Wall::new(DVec2::ZERO, end);
        wall.mullions = Some(Metres::ZERO);
        wall.openings = vec![
            Opening::new(Metres::ZERO, Metres(1.0), Metres(1e9)),
            Opening::new(Metres(1.0), Metres(-1.0), Metres::ZERO),
        ];
        add(&mut building, "0", Shape::Wall(wall));
        add(&mut building, "0", Shape::Stair(Stair::new(DVec2::ZERO, end, Metres::ZERO)));
        add(
            &mut building,
            "0",
            Shape::Escalator(Conveyor::new(DVec2::ZERO, end, Level::Floor(Metres(end.x)))),
        );
    }
    let scene = Scene::of(&building);
    assert!(scene.surface_area().0.is_finite());
    assert!(!scene.plan(FloorNumber(0)).outlines.is_empty());
}

#[test]
fn a_stop_added_to_a_car_with_its_own_doors_gets_a_landing_door() {
    let mut building = Tower::new(Use::Office, 6, 1).build().unwrap();
    let id = CarId(1);
    building.cars.get_mut(id).unwrap().decks[0].doors[0].serves = "0 to 3".parse().unwrap();
    for leaf in building.car_parts(id, CarPart::Doors) {
        building.elements.add(leaf);
    }
    let car = building.cars.get_mut(id).unwrap();
    car.custom.push(CarPart::Doors);
    car.decks[0].doors[0].serves.insert(FloorNumber(5));

    let scene = Scene::of(&building);
    let leaves = |floor| {
        scene.plan(FloorNumber(floor)).outlines.iter().filter(|it| it.kind == OutlineKind::Leaf).count()
    };
    assert_eq!([3, 4, 5].map(leaves), [2, 0, 2]);
}
