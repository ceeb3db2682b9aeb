//! Animated materials, escalators, and a script's lights and groups, measured in rendered pictures.

use glam::DVec3;
use hoistway::viewport::{Camera, Cutaway, Effects, FrameRequest, Hour, OffscreenRenderer, ViewScene};
use hoistway_sim::building::{Building, FloorNumber, Role, Shape};
use hoistway_sim::geometry::Scene;
use hoistway_sim::traffic::{Action, ControlId, Scenario, Simulation};
use hoistway_sim::units::{FOOT, Seconds};
use hoistway_sim::walker::Doors;
use image::{Rgb, RgbImage};

use super::difference;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A running script, with plain images and one that is red on the left and green on the right.
struct Stage {
    view_scene: ViewScene,
    offscreen: OffscreenRenderer,
    run: Simulation,
    effects: Effects,
    _root: tempfile::TempDir,
}

impl Stage {
    fn of(textures: &str, rest: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("data")).unwrap();
        for (name, left, right) in
            [("r", RED, RED), ("g", GREEN, GREEN), ("b", BLUE, BLUE), ("rg", RED, GREEN)]
        {
            let image = RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { left } else { right }));
            image.save(root.path().join(format!("data/{name}.png"))).unwrap();
        }
        let script = format!(
            "<Textures>\nLoad data/b.png, Blue, 1, 1\n{textures}\n<EndTextures>\nSetAutoSize = false, false\n\
             <Floors 0 to 5>\nHeight = 10\nInterfloorHeight = 0\n<EndFloors>\n{rest}\n"
        );
        std::fs::write(root.path().join("stage.bld"), script).unwrap();
        let opened =
            hoistway_formats::open(&root.path().join("stage.bld"), &Default::default(), &Default::default())
                .unwrap();
        assert_eq!(
            opened.import.as_ref().map(|it| (it.errors, it.skipped)),
            Some((0, 0)),
            "{:?}",
            opened.import
        );
        let mut view_scene = ViewScene::default();
        view_scene.show(&Scene::of(&opened.building));
        let run = Simulation::new(&opened.building, &Scenario::empty()).unwrap();
        Self {
            view_scene,
            offscreen: OffscreenRenderer::new().unwrap(),
            run,
            effects: Effects::Off,
            _root: root,
        }
    }

    /// A wall 8 ft square in the texture `Shown`, and a switch with these two actions.
    fn wall(textures: &str, actions: [&str; 2]) -> Self {
        let wall = "AddWall Wall, Shown, 0, -4, 0, 4, 0, 8, 8, 0, 0, 1, 1, false";
        Self::of(textures, &with_switch(wall, actions))
    }

    fn building(&self) -> &Building {
        self.view_scene.building()
    }

    fn flick_at(&mut self, time: f64) {
        let is_switch =
            |shape: &Shape| matches!(shape, Shape::Fixture(it) if matches!(it.role, Role::Control(_)));
        let scene = Scene::of(self.building());
        let piece = scene.pieces().iter().find(|piece| is_switch(&piece.element.shape)).unwrap();
        self.run.seek(Seconds(time));
        self.run.act(Action::Operate { control: ControlId::of(piece, Some(FloorNumber(0))), back: false });
    }

    /// The eye and its target are in feet.
    fn picture(&mut self, time: f64, eye: [f64; 3], target: [f64; 3]) -> RgbImage {
        self.run.seek(Seconds(time));
        let (now, size) = (self.run.instant(), [160, 120]);
        let request = FrameRequest {
            camera: Camera::looking(DVec3::from(eye) * FOOT, DVec3::from(target) * FOOT),
            size,
            cutaway: Cutaway::Whole,
            effects: self.effects,
            instant: Some(&now),
            doors: &Doors::default(),
            clock: 0.0,
        };
        self.offscreen.renderer.render_image(&self.view_scene.finished_frame(&request), size).unwrap()
    }

    /// At each time, the initial of the strongest colour at a point of the wall.
    fn colours(&mut self, [x, height]: [f64; 2], times: &[f64]) -> String {
        let strongest = |&time: &f64| {
            let Rgb(colour) = self.picture(time, [x, -5.0, height], [x, 0.0, height])[(80, 60)];
            colour.into_iter().zip("rgb".chars()).max().unwrap().1
        };
        times.iter().map(strongest).collect()
    }
}

fn with_switch(on_ground: &str, [first, second]: [&str; 2]) -> String {
    format!(
        "<Floor 0>\n{on_ground}\n<EndFloor>\nAddAction First, {first}\nAddAction Second, {second}\n<Floor 0>\n\
         AddActionControl Switch, , front, 30, 0, 1, 1, 4, 1, Second, First, Blue, Blue\n<EndFloor>"
    )
}

const NO_ACTIONS: [&str; 2] = ["Global, GotoFloor, 0"; 2];

#[test]
fn frames_take_turns_and_pictures_scroll_spin_and_sway() {
    let mut frames =
        Stage::wall("LoadAnimated data/r.png, data/g.png, data/b.png, Shown, 3, 1, 1", NO_ACTIONS);
    assert_eq!(frames.colours([0.0, 4.0], &[0.5, 1.5, 2.5, 3.5]), "rgbr");
    assert!(frames.view_scene.follows_run());
    let moved = |line: &str| Stage::wall(&format!("Load data/rg.png, Shown, 1, 1\n{line}"), NO_ACTIONS);
    // An eighth of a picture right of the middle, red comes from the left after a quarter of a second.
    assert_eq!(moved("ScrollAnim Shown, 0.5, 0").colours([1.0, 4.0], &[0.0, 0.5, 1.5, 2.0]), "grgg");
    assert_eq!(moved("RotateAnim Shown, 0.25").colours([1.0, 6.0], &[0.0, 1.0, 2.0, 3.0, 4.0]), "grrgg");
    let wave = "Transform Shown, scroll_x, sine, 0, 0.5, 0, 0.5";
    assert_eq!(moved(wave).colours([3.0, 4.0], &[0.0, 0.5, 1.5, 2.5]), "grgr");
}

#[test]
fn a_switch_stops_and_starts_a_slideshow_and_scrubbing_takes_it_back() {
    let show = "CreateSlideshow Shown, true, data/r.png, 1, data/g.png, 3, 1, 1, false";
    let mut stage =
        Stage::wall(show, ["TextureManager, StopSlideshow, Shown", "TextureManager, StartSlideshow, Shown"]);
    assert_eq!(stage.colours([0.0, 4.0], &[0.5, 1.5, 2.5, 4.5, 5.5, 6.5]), "rrggrg");
    stage.flick_at(9.5);
    assert_eq!(stage.colours([0.0, 4.0], &[10.5, 12.0, 19.0]), "rrr");
    stage.flick_at(20.0);
    assert_eq!(stage.colours([0.0, 4.0], &[20.2, 21.0, 6.5]), "rgg");
}

#[test]
fn steps_move_until_their_escalator_is_stopped() {
    let escalator = "AddEscalator Stairs, 1, 1.5, , Blue, Blue, front, 0, 8, 3, 0.5, 1, 16, 0, 1, 1";
    let mut stage =
        Stage::of("", &with_switch(escalator, ["Floor 0:Stairs, Stop", "Floor 0:Stairs, Forward"]));
    let at = |stage: &mut Stage, time| stage.picture(time, [0.0, -4.0, 8.0], [0.0, 4.0, 2.0]);
    let (start, moved) = (at(&mut stage, 0.0), at(&mut stage, 0.3));
    assert!(difference(&start, &moved) > 0.0);
    stage.flick_at(0.3);
    assert_eq!(difference(&moved, &at(&mut stage, 5.0)), 0.0);
    assert!(!stage.view_scene.follows_run());
}

#[test]
fn a_scripts_light_shines_until_it_is_switched_off() {
    let room = "AddFloor Ground, Blue, 0.1, -9, -9, 9, 9, 0, 0, false, false, 1, 1, false\n\
        AddFloor Lid, Blue, 0.1, -9, -9, 9, 9, 9, 9, false, false, 1, 1, false\n\
        AddLight Floor 0, Bulb, 0\nMoveLight Floor 0, Bulb, 0, 5, 0";
    let mut stage = Stage::of("", &with_switch(room, ["Floor 0:Bulb, Off", "Floor 0:Bulb, On"]));
    stage.effects = Effects::Some;
    stage.view_scene.set_hour(Hour(23.0));
    let brightness = |stage: &mut Stage, time| stage.picture(time, [0.0, -4.0, 5.0], [0.0; 3])[(80, 60)][2];
    let lit = brightness(&mut stage, 0.0);
    stage.flick_at(1.0);
    let dark = brightness(&mut stage, 2.0);
    assert!(lit > dark + 10, "{lit} {dark}");
}

#[test]
fn a_floors_group_is_drawn_from_its_open_air() {
    let seen = |group: &str| {
        // The exterior hides every floor from outside, and the eye is in its open yard.
        let mut stage = Stage::of(
            "Load data/r.png, Red, 1, 1",
            &format!(
                "CreateWallBox2 External, Shell, Blue, 0, 0, 60, 60, 60, 0, 1, 1, false, true, false, false\n\
                 <Floor 0>\n{group}\nAddFloor Yard, Blue, 0.1, -29, -29, 29, 29, 0, 0, false, false, 1, 1, false\n<EndFloor>\n\
                 <Floor 3>\nAddWall Banner, Red, 0, -9, 9, 9, 9, 9, 9, 0, 0, 1, 1, false\n<EndFloor>"
            ),
        );
        stage.picture(0.0, [0.0, -9.0, 5.0], [0.0, 9.0, 35.0])[(80, 60)]
    };
    let (grouped, alone) = (seen("Group = 0 - 4"), seen(""));
    assert!(grouped[0] > 2 * grouped[2].max(20) && grouped != alone, "{grouped:?} {alone:?}");
}
