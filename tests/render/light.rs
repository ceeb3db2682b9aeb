//! Daylight, lamps, glass and reflections, measured in rendered pictures.

use glam::{DVec2, DVec3};
use hoistway::viewport::{Camera, Cutaway, Effects, FrameRequest, Hour, OffscreenRenderer, ViewScene};
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::Doors;

/// A plastered hall, 20 m square, with a floor and a ceiling but no walls.
fn hall() -> Building {
    let mut building = Building::default();
    building.floors =
        Stack::new(FloorNumber::GROUND, vec![Floor::new(String::new(), Metres(3.0), Metres(0.3))]);
    for top in [Level::FLOOR, Level::NEXT_FLOOR] {
        slab(&mut building, DVec2::ZERO, 10.0, top, Stock::Plaster);
    }
    building
}

fn add(building: &mut Building, shape: Shape) {
    building.elements.add(Element::new(Placement::Floors(building.floors.all()), shape));
}

fn slab(building: &mut Building, centre: DVec2, half: f64, top: Level, finish: Stock) {
    let mut slab = Slab::new(rectangle(centre - half, centre + half));
    (slab.top, slab.thickness, slab.faces) = (top, Metres(0.1), Faces::all(finish));
    add(building, Shape::Slab(slab));
}

/// Adds a wall across the hall at this Y.
fn wall(building: &mut Building, y: f64, finish: Stock) {
    let mut wall = Wall::new(DVec2::new(-10.0, y), DVec2::new(10.0, y));
    wall.faces = Faces::all(finish);
    add(building, Shape::Wall(wall));
}

/// The colour in the middle of the picture.
fn colour(building: &Building, eye: [f64; 3], target: [f64; 3], hour: f32, effects: Effects) -> [i32; 3] {
    let (mut view_scene, mut offscreen) = (ViewScene::default(), OffscreenRenderer::new().unwrap());
    view_scene.show(&Scene::of(building));
    view_scene.set_hour(Hour(hour));
    let (camera, size, doors) =
        (Camera::looking(DVec3::from(eye), DVec3::from(target)), [64, 48], &Doors::default());
    let request =
        FrameRequest { camera, size, cutaway: Cutaway::Whole, effects, instant: None, doors, clock: 0.0 };
    offscreen.renderer.render_image(&view_scene.finished_frame(&request), size).unwrap()[(32, 24)]
        .0
        .map(i32::from)
}

#[test]
fn a_lamp_lights_its_own_room_and_not_the_next() {
    let mut building = hall();
    wall(&mut building, 0.0, Stock::Plaster);
    slab(&mut building, DVec2::new(0.0, -1.0), 0.3, Level::CEILING, Stock::Lamp);
    let floor_at = |x, y| colour(&building, [x, y, 1.5], [x, y + 0.01, 0.0], 23.0, Effects::Some)[1];
    let (under, far_off, next_door) = (floor_at(0.0, -1.0), floor_at(5.5, -1.0), floor_at(0.0, 1.0));
    assert!(under > far_off + 50 && far_off > next_door, "{under} {far_off} {next_door}");
}

#[test]
fn ten_panes_of_glass_are_still_clear() {
    let mut building = hall();
    wall(&mut building, 8.0, Stock::RedEnamel);
    let seen =
        |building: &Building, effects| colour(building, [0.0, -8.0, 1.5], [0.0, 8.0, 1.5], 14.0, effects);
    let unglazed = building.clone();
    (0..10).for_each(|pane| wall(&mut building, f64::from(pane) - 5.0, Stock::Glass));
    for effects in [Effects::Off, Effects::All] {
        let (bare, [red, _, blue]) = (seen(&unglazed, effects), seen(&building, effects));
        assert!((red - blue) * 10 > (bare[0] - bare[2]) * 7, "{effects:?}: {red} {blue} against {bare:?}");
    }
}

#[test]
fn mirrors_and_metals_show_what_is_behind_the_eye() {
    for finish in [Stock::Mirror, Stock::Chrome, Stock::Steel, Stock::Plaster] {
        let [red, green] = [Stock::RedEnamel, Stock::GreenEnamel].map(|behind| {
            let mut building = hall();
            wall(&mut building, 1.0, finish);
            wall(&mut building, -1.0, behind);
            colour(&building, [0.0, 0.0, 1.5], [0.0, 1.0, 1.5], 14.0, Effects::All)[0]
        });
        assert_eq!(red > green + 30, finish != Stock::Plaster, "{finish}: {red} {green}");
    }
}

#[test]
fn the_morning_sun_lights_the_east_side_and_at_night_only_rooms_are_lit() {
    let mut building = hall();
    add(&mut building, Shape::Wall(Wall::new(DVec2::new(10.0, -10.0), DVec2::new(10.0, 10.0))));
    let east = |hour| colour(&building, [60.0, 0.0, 1.0], [10.0, 0.0, 1.0], hour, Effects::Some)[0];
    assert!(east(8.0) > east(16.0) + 50 && east(16.0) > east(0.0) + 80);
    assert!(colour(&building, [-40.0, 0.0, 1.5], [10.0, 0.0, 1.5], 0.0, Effects::Some)[0] > east(0.0) + 120);
}
