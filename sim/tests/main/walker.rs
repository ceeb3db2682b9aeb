//! Falling and flying. The designer's tests walk through whole buildings.

use hoistway_sim::building::Use;
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::DVec3;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Seconds};
use hoistway_sim::walker::{Intent, Space, Walker};

fn after_ten_seconds(mut walker: Walker, space: &Space, intent: Intent) -> DVec3 {
    (0..100).for_each(|_| drop(walker.advance(space, &[], intent, Seconds(0.1))));
    walker.feet
}

#[test]
fn a_long_fall_ends_on_the_roof_or_on_the_land() {
    let building = Tower::new(Use::Office, 3, 1).build().unwrap();
    let space = Space::new(Scene::of(&building));
    let dropped =
        |from| after_ten_seconds(Walker::standing_on(from, Degrees::ZERO), &space, Intent::default());
    let ceiling = building.floors.elevation(building.floors.highest()).0 + 2.5;
    assert!((ceiling..ceiling + 2.0).contains(&dropped(DVec3::new(0.0, -6.0, 120.0)).z));
    assert_eq!(dropped(DVec3::new(5000.0, 0.0, 120.0)).z, 0.0);
}

#[test]
fn a_flier_passes_the_walls_that_stop_a_walker() {
    let space = Space::new(Scene::of(&Tower::new(Use::Office, 3, 1).build().unwrap()));
    let (wall, onward) = (space.scene().bounds().unwrap().1.x, Intent::new(DVec3::Y, true));
    let mut walker = Walker::standing_on(DVec3::new(0.0, -6.0, 0.0), Degrees::ZERO);
    assert!(after_ten_seconds(walker.clone(), &space, onward).x < wall);
    walker.flying = true;
    assert!(after_ten_seconds(walker, &space, onward).x > wall);
}
