//! The catalogue's pieces: their meshes and symbols, and what they get in the way of.

use hoistway_sim::checks;
use hoistway_sim::edit::elements::{self, Grip, Scope};
use hoistway_sim::glam::{DVec3, Vec3};
use hoistway_sim::units::Seconds;
use hoistway_sim::walker::{Intent, Space, Walker};

use super::*;

fn alone(piece: Furniture) -> Scene {
    let mut building = bare();
    add(&mut building, "0", Shape::Furniture(piece));
    Scene::of(&building)
}

fn piece_of(building: &Building, id: ElementId) -> &Furniture {
    let Shape::Furniture(piece) = &building.elements.get(id).unwrap().shape else { panic!("not furniture") };
    piece
}

/// A room of 4 m by 6 m between the centres of its walls, with a door in the middle of the front one.
fn room() -> Building {
    let mut building = bare();
    for (index, (from, to)) in polygon::edges(&rectangle(point(0.0, 0.0), point(4.0, 6.0))).enumerate() {
        let mut wall = Wall::new(from, to);
        wall.thickness = Metres(0.2);
        let mut door = Opening::new(Metres(2.0), Metres(0.9), Metres(2.1));
        door.filling = Filling::Door(Door::default());
        wall.openings.extend((index == 0).then_some(door));
        add(&mut building, "0", Shape::Wall(wall));
    }
    building
}

fn fitted(building: &mut Building, kind: FurnitureKind, at: DVec2) -> Furniture {
    let plan = Scene::of(building).plan(FloorNumber(0));
    let id = add(building, "0", Shape::Furniture(Furniture::new(kind, at)));
    elements::fit_furniture(building, id, plan.outlines.iter());
    piece_of(building, id).clone()
}

#[test]
fn every_piece_fills_its_box_at_any_size_with_closed_solids_and_has_a_symbol() {
    assert!(FurnitureKind::ALL.len() >= 60);
    let stretches = [DVec3::ONE, DVec3::new(2.0, 1.2, 1.1), DVec3::new(0.4, 0.5, 0.6)];
    for (&kind, stretch) in FurnitureKind::ALL.iter().flat_map(|kind| stretches.map(|it| (kind, it))) {
        let mut piece = Furniture::new(kind, DVec2::ZERO);
        let size = kind.size() * stretch;
        (piece.size, piece.level, piece.mirrored) = (Some(size), Some(Level::FLOOR), stretch.x > 1.0);
        let scene = alone(piece);
        let mesh = &scene.pieces()[0].variants[0].mesh;
        let (low, high) = (mesh.low.as_dvec3() / size, mesh.high.as_dvec3() / size);
        assert!(low.abs_diff_eq(DVec3::new(-0.5, -0.5, 0.0), 0.04), "{kind} starts at {low}");
        assert!(high.abs_diff_eq(DVec3::new(0.5, 0.5, 1.0), 0.04), "{kind} ends at {high}");

        // The faces of closed solids balance, and each faces the way that its normals say.
        let mut balance = Vec3::ZERO;
        for surface in &mesh.surfaces {
            for corners in surface.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|index| surface.positions[index as usize]);
                let facing = (b - a).cross(c - a);
                let normal: Vec3 = corners.iter().map(|&index| surface.normals[index as usize]).sum();
                assert!(facing.dot(normal) > -1e-7, "{kind} has a face inside out");
                balance += facing;
            }
        }
        assert!(balance.length() < 1e-3, "{kind} is open: {balance}");
        let plan = scene.plan(FloorNumber(0));
        let (low, high) =
            polygon::bounds(plan.outlines[0].regions.iter().flat_map(|it| it.corners())).unwrap();
        assert!(((high - low) / size.truncate()).abs_diff_eq(DVec2::ONE, 0.08), "the symbol of {kind}");
    }
}

#[test]
fn a_wider_sofa_gains_seats() {
    let lines = |width| {
        let mut sofa = Furniture::new(FurnitureKind::Sofa, DVec2::ZERO);
        sofa.set_size(sofa.size().with_x(width));
        alone(sofa).plan(FloorNumber(0)).outlines[0].lines.iter().map(Vec::len).sum::<usize>()
    };
    assert!(0 < lines(2.1) && lines(2.1) < lines(4.0));
}

#[test]
fn a_search_finds_pieces_by_any_of_their_names() {
    let found = |search| {
        FurnitureKind::ALL.iter().filter(|it| it.matches(search)).map(|it| it.label()).collect::<Vec<_>>()
    };
    assert_eq!(found("Couch"), ["Sofa", "Corner sofa"]);
    assert_eq!(found("king beds"), ["King bed"]);
    assert_eq!((found("zeppelin").len(), found(" ").len()), (0, FurnitureKind::ALL.len()));
}

#[test]
fn a_piece_backs_onto_the_nearest_wall_and_into_a_corner() {
    let mut building = room();
    let mut place = |kind, x, y| {
        let piece = fitted(&mut building, kind, point(x, y));
        (piece.at.x, piece.at.y, piece.rotation.0)
    };
    assert_eq!(place(FurnitureKind::DoubleBed, 3.4, 3.0), (2.85, 3.0, -90.0));
    assert_eq!(place(FurnitureKind::Wardrobe, 0.6, 5.7), (0.7, 5.6, 0.0));
    assert_eq!(place(FurnitureKind::Toilet, 0.02, 2.0), (0.44, 2.0, 90.0));
    assert_eq!(place(FurnitureKind::Toilet, -0.3, 2.0), (-0.44, 2.0, -90.0));
    assert_eq!(place(FurnitureKind::Desk, 2.0, 4.4), (2.0, 4.4, 0.0));
    assert_eq!(place(FurnitureKind::Armchair, 0.6, 4.0), (0.6, 4.0, 0.0));
    let lamp = fitted(&mut building, FurnitureKind::TableLamp, point(2.2, 4.4));
    assert_eq!(lamp.level(), Level::Floor(Metres(0.74)));
}

#[test]
fn a_grip_moves_one_side_and_another_bed_keeps_to_the_wall() {
    let mut building = room();
    let mut bed = fitted(&mut building, FurnitureKind::DoubleBed, point(3.4, 3.0));
    let id = building.elements.ids().next_back().unwrap();
    elements::drag_grip(&mut building, Object::Element(id), Grip::Edge(0), point(1.5, 9.0), Scope::AllFloors)
        .unwrap();
    let longer = piece_of(&building, id);
    assert_eq!((longer.at, longer.size()), (point(2.7, 3.0), DVec3::new(1.6, 2.4, 1.15)));
    bed.set_kind(FurnitureKind::KingBed);
    assert_eq!((bed.at.x, bed.size().y, bed.size), (2.825, 2.15, None));
}

#[test]
fn a_size_past_the_limits_is_refused() {
    for size in [DVec3::new(61.0, 1.0, 1.0), DVec3::new(1.0, 0.0, 1.0), DVec3::new(1.0, 1.0, -1.0)] {
        let (mut building, mut sofa) = (bare(), Furniture::new(FurnitureKind::Sofa, DVec2::ZERO));
        sofa.size = Some(size);
        add(&mut building, "0", Shape::Furniture(sofa));
        assert_eq!(
            building.validate().unwrap_err().message,
            "Sofa 1 must be 0.01 to 60 m wide, deep and high"
        );
    }
}

#[test]
fn a_wardrobe_blocks_a_door_and_the_walker_but_a_rug_and_a_lamp_do_not() {
    for (kind, blocks) in
        [(FurnitureKind::Wardrobe, true), (FurnitureKind::Rug, false), (FurnitureKind::Pendant, false)]
    {
        let mut building = room();
        add(&mut building, "0", Shape::Furniture(Furniture::new(kind, point(2.0, 0.5))));
        let is_reported = checks::check(&building).iter().any(|it| it.message.contains("is blocked by"));
        let (space, mut walker) = (
            Space::new(Scene::of(&building)),
            Walker::standing_on(DVec3::new(2.0, 3.0, 0.0), Degrees(-90.0)),
        );
        (0..20).for_each(|_| drop(walker.advance(&space, &[], Intent::new(DVec3::Y, false), Seconds(0.1))));
        assert_eq!((is_reported, walker.feet.y > 0.9), (blocks, blocks), "{kind}");
    }
}
