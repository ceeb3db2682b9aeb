//! Pictures from the command line and from the renderer. They need EGL, as `hoistway render` does.

mod light;
mod moving;
mod panel;
mod walking;

use std::path::Path;
use std::process::{Command, Output};

use glam::{DVec2, DVec3};
use hoistway::viewport::{
    Camera, Cost, Cutaway, Effects, FrameRequest, OffscreenRenderer, StandardView, ViewScene,
};
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Action, Instant, Scenario, Simulation};
use hoistway_sim::units::Seconds;
use hoistway_sim::walker::Doors;
use image::RgbImage;

fn tower(floors: u32) -> Building {
    Tower::new(Use::Office, floors, 2).build().unwrap()
}

fn render(folder: &Path, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoistway"));
    command.current_dir(folder).env_remove("DISPLAY").arg("render").args(line.split(' ')).output().unwrap()
}

/// A small picture with no effects, and what it took. Without a camera, it is from the corner.
fn picture(building: &Building, camera: Option<Camera>, instant: Option<&Instant>) -> (RgbImage, Cost) {
    let (mut view_scene, mut offscreen, size) =
        (ViewScene::default(), OffscreenRenderer::new().unwrap(), [160, 120]);
    view_scene.show(&Scene::of(building));
    let camera =
        camera.unwrap_or_else(|| view_scene.camera_for(StandardView::Corner, Cutaway::Whole, 4.0 / 3.0));
    let doors = &Doors::default();
    let frame = view_scene.finished_frame(&FrameRequest {
        camera,
        size,
        cutaway: Cutaway::Whole,
        effects: Effects::Off,
        instant,
        doors,
        clock: 0.0,
    });
    (offscreen.renderer.render_image(&frame, size).unwrap(), offscreen.renderer.draw(&frame, size).unwrap())
}

/// The share of pixels that differ visibly.
fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let differs =
        |(one, other): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|at| one[at].abs_diff(other[at]) > 12);
    one.pixels().zip(other.pixels()).filter(differs).count() as f64 / one.pixels().len() as f64
}

#[test]
fn every_view_and_way_of_seeing_gives_its_own_picture_of_the_size_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    hoistway_formats::save(&tower(4), &folder.path().join("a.ron")).unwrap();
    let mut pictures: Vec<RgbImage> = Vec::new();
    for flags in ["--time 60", "--floor 1", "--cut-y 0", "--show x-ray", "--view plan", "--view section"] {
        let output = render(folder.path(), &format!("a.ron a.png --size 240x150 {flags}"));
        assert!(output.status.success(), "{flags}: {}", String::from_utf8_lossy(&output.stderr));
        let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (240, 150));
        assert!(pictures.iter().all(|earlier| difference(earlier, &picture) > 0.03), "{flags}");
        pictures.push(picture);
    }
}

#[test]
fn wrong_flags_are_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    hoistway_formats::save(&tower(4), &folder.path().join("a.ron")).unwrap();
    for (flags, cause) in [
        ("a.png --size 0x5", "width and height"),
        ("a.png --eye 1,2", "three numbers"),
        ("a.png --eye 1,2,NaN", "expected a number"),
        ("a.png --eye 1,2,3 --look-at 1,2,3", "same point"),
        ("a.png --floor 9", "no floor 9"),
        ("a.ron", "must end in .png"),
    ] {
        let output = render(folder.path(), &format!("a.ron {flags}"));
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{flags}");
    }
    assert!(!folder.path().join("a.png").exists());
}

#[test]
fn a_picture_in_tiles_matches_one_drawn_whole() {
    let (mut view_scene, mut offscreen) = (ViewScene::default(), OffscreenRenderer::new().unwrap());
    view_scene.show(&Scene::of(&tower(4)));
    let (camera, doors) = (Camera::looking(DVec3::new(3.0, -60.0, 9.0), DVec3::Z * 7.0), &Doors::default());
    let request = FrameRequest {
        camera,
        size: [40, 1600],
        cutaway: Cutaway::Whole,
        effects: Effects::Off,
        instant: None,
        doors,
        clock: 0.0,
    };
    let frame = view_scene.finished_frame(&request);
    let whole = offscreen.renderer.render_image(&frame, [40, 1600]).unwrap();
    let tiled = offscreen.renderer.render_image(&frame, [120, 4800]).unwrap();
    let middles = RgbImage::from_fn(40, 1600, |x, y| *tiled.get_pixel(x * 3 + 1, y * 3 + 1));
    assert!(difference(&whole, &middles) < 0.01);
}

#[test]
fn typical_floors_cost_no_more_calls_and_unseen_floors_no_triangles() {
    let (low, tall) = (tower(12), tower(60));
    let (few, many) = (picture(&low, None, None).1, picture(&tall, None, None).1);
    assert!(many.draw_calls <= few.draw_calls + 4 && many.triangles > few.triangles * 2, "{few:?} {many:?}");
    let eye = DVec3::new(4.0, -7.0, tall.floors.elevation(FloorNumber(30)).0 + 1.6);
    let indoors = picture(&tall, Some(Camera::looking(eye, eye + DVec3::new(0.0, 5.0, 3.0))), None).1;
    assert!(indoors.triangles < many.triangles / 5, "{indoors:?} {many:?}");
}

#[test]
fn a_called_car_opens_in_the_picture() {
    let building = tower(4);
    let mut run = Simulation::new(&building, &Scenario::empty()).unwrap();
    let car = building.cars.ids().next().unwrap();
    run.act(Action::OpenDoors(car));
    run.seek(Seconds(2.5));
    let outward =
        building.car_frame(car).turn(building.cars.get(car).unwrap().decks[0].doors[0].side.outward());
    let cab = building.car_frame(car).origin.extend(1.3);
    let camera = Some(Camera::looking(cab + outward.extend(0.0) * 4.0, cab));
    let (shut, open) =
        (picture(&building, camera, None).0, picture(&building, camera, Some(&run.instant())).0);
    assert!((0.1..0.6).contains(&difference(&shut, &open)), "{}", difference(&shut, &open));
}

#[test]
fn props_and_placed_buildings_are_drawn_from_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| AssetPath::File(folder.path().join(name).to_string_lossy().into_owned());
    std::fs::write(
        folder.path().join("sail.obj"),
        "mtllib sail.mtl\nusemtl red\nv -9 0 0\nv 9 0 0\nv 0 18 0\nf 1 2 3\n",
    )
    .unwrap();
    std::fs::write(folder.path().join("sail.mtl"), "newmtl red\nKd 1 0 0\n").unwrap();
    let placing = |shape| {
        let mut building = Building::default();
        building.elements.add(Element::new(Placement::Fixed, shape));
        building
    };
    let mut places_itself = tower(4);
    places_itself
        .elements
        .add(Element::new(Placement::Fixed, Shape::Reference(Placed::new(file("b.ron"), DVec2::X))));
    hoistway_formats::save(&places_itself, &folder.path().join("b.ron")).unwrap();

    let camera = Some(Camera::looking(DVec3::new(0.0, -50.0, 8.0), DVec3::Z * 8.0));
    let empty = picture(&Building::default(), camera, None).0;
    let covered = |shape| difference(&empty, &picture(&placing(shape), camera, None).0);
    assert!(covered(Shape::Prop(Placed::new(file("sail.obj"), DVec2::ZERO))) > 0.04);
    assert!(covered(Shape::Reference(Placed::new(file("b.ron"), DVec2::ZERO))) > 0.1);
    assert!(covered(Shape::Prop(Placed::new(file("gone.obj"), DVec2::ZERO))) < 0.01);
}

/// A tower of bare slabs with these outlines and holes.
fn slabs(outline: Vec<DVec2>, holes: Vec<Vec<DVec2>>) -> Building {
    let mut building = Building::default();
    building.floors = tower(12).floors;
    let mut slab = Slab::new(outline);
    (slab.holes, slab.faces) = (holes, Faces::all(Stock::Brick));
    building.elements.add(Element::new(Placement::Floors(building.floors.all()), Shape::Slab(slab)));
    building
}

/// The share of an indoor picture that is wrongly culled. A section plane far away culls no floors.
fn wrongly_culled(building: &Building, eye: DVec3, target: DVec3) -> f64 {
    let (mut view_scene, mut offscreen, size) =
        (ViewScene::default(), OffscreenRenderer::new().unwrap(), [160, 120]);
    view_scene.show(&Scene::of(building));
    let (camera, doors) = (Camera::looking(eye, target), &Doors::default());
    let request = FrameRequest {
        camera,
        size,
        cutaway: Cutaway::Whole,
        effects: Effects::Off,
        instant: None,
        doors,
        clock: 0.0,
    };
    let culled = view_scene.finished_frame(&request);
    let cutaway = Cutaway::Section(Side::Front, hoistway_sim::units::Metres(-9000.0));
    let mut whole = view_scene.finished_frame(&FrameRequest { cutaway, ..request });
    whole.light = culled.light;
    let [culled, whole] = [culled, whole].map(|frame| offscreen.renderer.render_image(&frame, size).unwrap());
    // Only the upper part is compared, since a section draws the ground differently.
    let upper = |picture: &RgbImage| image::imageops::crop_imm(picture, 0, 0, 160, 58).to_image();
    difference(&upper(&culled), &upper(&whole))
}

#[test]
fn floors_seen_through_a_hole_or_across_a_courtyard_are_drawn() {
    let square = |x: f64, y: f64, half: f64| rectangle(DVec2::new(x, y) - half, DVec2::new(x, y) + half);
    let eye = DVec3::new(0.0, -20.0, 1.6);
    for (half, target) in [(0.3, DVec3::new(0.4, -19.0, 9.0)), (1.5, DVec3::new(0.0, -15.0, 4.0))] {
        let pierced = slabs(square(0.0, 0.0, 30.0), vec![square(0.0, -20.0 + 3.0 * half, half)]);
        assert_eq!(wrongly_culled(&pierced, eye, target), 0.0, "a hole of {half}");
    }
    let wings = [(-9, -30), (9, -30), (9, -18), (-4, -18), (-4, 9), (9, 9), (9, 20), (-9, 20)];
    let courtyard = slabs(wings.map(|(x, y)| DVec2::new(x.into(), y.into())).into(), Vec::new());
    assert_eq!(wrongly_culled(&courtyard, eye, DVec3::new(3.0, 9.0, 14.0)), 0.0);
    let supertall =
        hoistway::samples::ALL.iter().find(|sample| sample.name == "Supertall").unwrap().building().unwrap();
    let eye = DVec3::new(0.0, -24.0, 1.524);
    assert!(wrongly_culled(&supertall, eye, eye + DVec3::new(0.0, 10.0, 2.0)) < 0.002);
}

#[test]
fn bricks_are_drawn_at_their_true_size() {
    let mut building = slabs(rectangle(DVec2::splat(-9.0), DVec2::splat(9.0)), Vec::new());
    let mut wall = Wall::new(DVec2::new(-9.0, 0.0), DVec2::new(9.0, 0.0));
    (wall.thickness.0, wall.faces) = (0.002, Faces::all(Stock::Brick));
    building.elements.add(Element::new(Placement::Floors(building.floors.all()), Shape::Wall(wall)));
    // From here the picture is 1.5 m high, which is twenty courses of 75 mm.
    let eye = DVec3::new(0.05, -0.75 / 20_f64.to_radians().tan(), 1.54);
    let wall = picture(&building, Some(Camera::looking(eye, eye + DVec3::Y)), None).0;
    let rows: Vec<u32> = wall.rows().map(|row| row.map(|pixel| u32::from(pixel[2])).sum()).collect();
    let mean = rows.iter().sum::<u32>() / rows.len() as u32;
    assert_eq!(rows.windows(2).filter(|pair| pair[0] <= mean && pair[1] > mean).count(), 20);
}
