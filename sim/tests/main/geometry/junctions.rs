//! Walls that end at the same point.

use std::f64::consts::TAU;

use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::{Degrees, Metres};
use rand::{RngExt, SeedableRng};

use super::{add, assert_near, bare, point, volume};

fn wall(start: DVec2, end: DVec2, thickness: f64) -> Wall {
    let mut wall = Wall::new(start, end);
    wall.thickness = Metres(thickness);
    wall
}

fn scene_of(walls: &[Wall]) -> Scene {
    let mut building = bare();
    walls.iter().for_each(|wall| _ = add(&mut building, "0", Shape::Wall(wall.clone())));
    Scene::of(&building)
}

fn drawn(scene: &Scene) -> Vec<Region> {
    let outlines = scene.plan(FloorNumber(0)).outlines;
    polygon::union(&outlines.into_iter().flat_map(|outline| outline.regions).collect::<Vec<_>>())
}

fn total(regions: &[Region]) -> f64 {
    regions.iter().map(Region::area).sum()
}

#[test]
fn a_tee_of_three_walls_is_solid_and_they_do_not_overlap() {
    let ends = [point(-2.0, 0.0), point(2.0, 0.0), point(0.0, 2.0)];
    let scene = scene_of(&ends.map(|end| wall(DVec2::ZERO, end, 0.3)));
    let (whole, area) = (drawn(&scene), 4.0 * 0.3 + 1.85 * 0.3);
    assert_eq!((whole.len(), whole[0].holes.len(), whole[0].outline.len()), (1, 0, 8));
    assert_near(total(&whole), area);
    assert_near(
        scene.pieces().iter().map(|piece| volume(&piece.variants[0].mesh.surfaces)).sum(),
        area * 3.0,
    );
}

#[test]
fn a_sharp_corner_is_bevelled_and_a_change_of_thickness_does_not_spike() {
    let corner = point(-1.5, 0.0);
    let sharp = drawn(&scene_of(&[wall(corner, point(3.0, 0.0), 0.3), wall(corner, point(3.0, 1.2), 0.3)]));
    let tip: Vec<_> = sharp[0].outline.iter().filter(|at| at.x < -1.0).collect();
    assert!(tip.iter().all(|at| at.distance(corner) < 0.151), "{tip:?}");
    assert!(sharp[0].contains(corner - point(0.01, 0.0)), "it forks");

    let walls = [wall(point(-3.0, 0.0), DVec2::ZERO, 0.6), wall(DVec2::ZERO, point(3.0, 0.2), 0.1)];
    let stepped = drawn(&scene_of(&walls));
    assert!(stepped[0].outline.iter().all(|at| at.x.abs() > 2.9 || at.x.abs() < 0.01), "{stepped:?}");
}

#[test]
fn a_low_wall_leaves_no_notch_in_the_tall_ones_that_it_meets() {
    let mut walls =
        [point(-2.0, 0.0), point(2.0, 0.0), point(0.0, 2.0)].map(|end| wall(DVec2::ZERO, end, 0.2));
    walls[2].top = Level::Floor(Metres(1.0));
    for piece in &scene_of(&walls).pieces()[..2] {
        assert_near(volume(&piece.variants[0].mesh.surfaces), 2.0 * 0.2 * 3.0);
    }
}

#[test]
fn any_junction_covers_its_walls_and_adds_only_what_the_mitre_limit_allows() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(15);
    for case in 0..1500 {
        let (count, alike) = (random.random_range(2..=6), random.random_bool(0.3));
        let walls: Vec<_> = (0..count)
            .map(|_| {
                let round = Degrees(f64::from(random.random_range(0..24)) * 15.0).direction();
                let way =
                    if random.random() { round } else { DVec2::from_angle(random.random_range(0.0..TAU)) };
                let far = way * random.random_range(0.3..6.0);
                let thickness = if alike { 0.3 } else { random.random_range(0.05..0.8) };
                let mut wall = if random.random() {
                    wall(DVec2::ZERO, far, thickness)
                } else {
                    wall(far, DVec2::ZERO, thickness)
                };
                wall.top = if random.random_bool(0.15) { Level::Floor(Metres(2.0)) } else { wall.top };
                wall
            })
            .collect();
        let scene = scene_of(&walls);
        let (drawn, plain) = (drawn(&scene), walls.iter().map(|wall| Region::of(&wall.footprint())));
        let plain = polygon::union(&plain.collect::<Vec<_>>());

        let missing = total(&polygon::difference(&plain, &drawn));
        assert!(missing < 1e-4, "case {case} lacks {missing} m²");
        let half = walls.iter().map(|wall| wall.thickness.0 / 2.0).fold(0.0, f64::max);
        let allowed =
            Region::of(&Contour::circle(DVec2::ZERO, Metres((4.0 * half).hypot(half) + 0.01)).points());
        let added = total(&polygon::difference(&drawn, &[plain, vec![allowed]].concat()));
        assert!(added < 1e-4, "case {case} spikes by {added} m²");
        // The mesh is the same shape as the plan, and closed.
        for piece in scene.pieces() {
            let (variant, (bottom, top)) = (&piece.variants[0], piece.variants[0].heights());
            let expected = piece.wall_region(variant).unwrap().area() * (top - bottom).0;
            assert!((volume(&variant.mesh.surfaces) - expected).abs() < 1e-3, "case {case}");
        }
    }
}

#[test]
fn a_curved_wall_is_closed_round_its_openings_and_meets_its_neighbours() {
    let mut arc = wall(point(-5.0, 0.0), point(5.0, 0.0), 0.2);
    arc.curve = Degrees(180.0);
    arc.openings.push(Opening::new(Metres(4.0), Metres(2.0), Metres(2.0)));
    let scene = scene_of(&[arc.clone(), wall(arc.end, arc.start, 0.2)]);
    let volumes: f64 = scene.pieces().iter().map(|piece| volume(&piece.variants[0].mesh.surfaces)).sum();
    let expected = ((5.0 * TAU / 2.0 + 10.0) * 3.0 - 4.0) * 0.2;
    assert!((volumes - expected).abs() < 0.03, "{volumes} is not {expected}");

    let whole = drawn(&scene);
    assert_eq!((whole.len(), whole[0].holes.len()), (1, 1));
    assert!(whole[0].contains(point(0.0, -5.0)) && whole[0].contains(point(5.09, 0.09)));
}
