//! Mixes rides to a buffer, and finds each sound at its time.

use std::f32::consts::TAU;
use std::path::Path;

use glam::Vec3;
use hoistway::sound::{Listener, RATE, Soundtrack, Speaker, surroundings};
use hoistway_sim::building::behaviour::{ArrivalNotice, CabSound, Operation};
use hoistway_sim::building::{Building, Direction, FloorNumber, Object, Use};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Action, CarState, Scenario, Simulation};
use hoistway_sim::units::Seconds;

use crate::driver::Driver;

/// The seconds in a frame. A tone of a multiple of 10 Hz has whole cycles in it.
const FRAME: f64 = 0.1;

/// A setting, its file, and the seconds that the file lasts. Each file is a tone of its own pitch.
const RECORDINGS: [(&str, &str, f32); 15] = [
    ("MotorStartSound", "start.wav", 1.0),
    ("MotorRunSound", "run.wav", 0.5),
    ("MotorStopSound", "stop.wav", 9.0),
    ("CarMoveSound", "move.wav", 0.5),
    ("CarIdleSound", "fan.wav", 0.5),
    ("Music", "music.wav", 0.5),
    ("BeepSound", "beep.wav", 0.3),
    ("FloorSound", "floor3.wav", 1.0),
    ("OpenMessage", "opening.wav", 2.0),
    ("UpMessage", "up.wav", 1.0),
    ("CloseMessage", "closing.wav", 1.0),
    ("OpenSound 1", "open.wav", 1.0),
    ("CloseSound 1", "close.wav", 1.0),
    ("UpChimeSound 1", "chime.wav", 1.0),
    ("", "crowd.wav", 0.5),
];

fn pitch(file: &str) -> f32 {
    400.0 + 150.0 * RECORDINGS.iter().position(|it| it.1 == file).unwrap() as f32
}

fn write_tone(path: &Path, pitch: f32, seconds: f32) {
    let samples =
        (0..(seconds * RATE as f32) as u32).map(|at| ((at as f32 * pitch / RATE as f32).fract() * TAU).sin());
    let data: Vec<_> = samples.flat_map(|sample| ((sample * 3000.0) as i16).to_le_bytes()).collect();
    let [all, rate, bytes, size] =
        [data.len() as u32 + 36, RATE, 2 * RATE, data.len() as u32].map(u32::to_le_bytes);
    let parts: [&[u8]; 8] =
        [b"RIFF", &all, b"WAVEfmt \x10\0\0\0\x01\0\x01\0", &rate, &bytes, b"\x02\0\x10\0data", &size, &data];
    std::fs::write(path, parts.concat()).unwrap();
}

/// A car that serves floors 0, 2, 3 and 4, with its motor beside floor 2.
fn imported(root: &Path) -> Building {
    std::fs::create_dir(root.join("data")).unwrap();
    RECORDINGS
        .iter()
        .for_each(|&(_, file, seconds)| write_tone(&root.join("data").join(file), pitch(file), seconds));
    let settings =
        RECORDINGS[..14].iter().map(|(setting, file, _)| format!("{setting} = {}\n", file.replace('3', "*")));
    let script = format!(
        "<Floors 0 to 4>\nID = %floor% + 1\nHeight = 9\nInterfloorHeight = 1\n<EndFloors>\n\
         <Floor 0>\nAddSound Crowd, crowd.wav, 0, 6, -5, true\n<EndFloor>\nAddShaft 1, 0, 0, 0, 4\n\
         <Elevator 1>\nSpeed = 4\nAcceleration = 0.5\nDeceleration = 0.5\nAssignedShaft = 1\nFloorSkipText = X\n\
         ServicedFloors = 0, 2, 3, 4\nMotorPosition = 0, 22, 0\nCreateElevator true, 0, 0, 0\n\
         AddDoors 1, A, A, 0.1, 0, -4, 4, 7, true, 1, 1\nAddShaftDoors 1, A, A, 0.1, 0, -4.3, 0, 1, 1\n{}<EndElevator>\n",
        settings.collect::<String>()
    );
    std::fs::write(root.join("ride.bld"), script).unwrap();
    let mut options = hoistway_formats::OpenOptions::default();
    options.legacy_root = Some(root.to_owned());
    hoistway_formats::open(&root.join("ride.bld"), &options, &Default::default()).unwrap().building
}

/// What a rider in the first car hears and does in each frame.
struct Ride {
    frames: Vec<(CarState, Vec<f32>)>,
    failures: Vec<String>,
}

impl Ride {
    fn of(building: &Building, action: Action, seconds: f64) -> Self {
        let mut run = Simulation::new(building, &Scenario::empty()).unwrap();
        let (mut speaker, mut soundtrack) = (Speaker::offline(), Soundtrack::default());
        run.act(action);
        let frames = (0..(seconds / FRAME) as u32).map(|frame| {
            run.seek(Seconds(f64::from(frame) * FRAME));
            let (mut now, mut samples) = (run.instant(), vec![[0.0; 2]; (f64::from(RATE) * FRAME) as usize]);
            let at = building
                .car_frame(now.cars[0].car)
                .origin
                .extend(now.cars[0].decks[0].height.0 + 1.6)
                .as_vec3();
            speaker.listen(building, Listener { at, right: Vec3::X, volume: 1.0 });
            let mut repeating = soundtrack.follow(&mut speaker, building, Some((&run, &now)));
            repeating.extend(surroundings(building, Some(&now), at));
            speaker.keep_up(&repeating);
            speaker.mix(&mut samples);
            (now.cars.remove(0), samples.into_iter().map(|[left, _]| left).collect())
        });
        let frames = frames.collect();
        Self { frames, failures: speaker.take_failures().iter().map(ToString::to_string).collect() }
    }

    /// The first frame of each stretch in which a test holds, and the frame after it.
    fn stretches(&self, holds: impl Fn(&CarState, &[f32]) -> bool) -> Vec<[usize; 2]> {
        let held: Vec<_> = self.frames.iter().map(|(car, samples)| holds(car, samples)).collect();
        let changes =
            (0..=held.len()).filter(|&at| held.get(at).is_some_and(|it| *it) != (at > 0 && held[at - 1]));
        changes.collect::<Vec<_>>().as_chunks().0.to_vec()
    }

    fn when(&self, holds: impl Fn(&CarState) -> bool) -> [usize; 2] {
        self.stretches(|car, _| holds(car))[0]
    }

    #[track_caller]
    fn assert_heard(&self, file: &str, expected: &[[usize; 2]]) {
        let turn = glam::Vec2::from_angle(pitch(file) / RATE as f32 * TAU);
        let heard = self.stretches(|_, samples| {
            // A window keeps a sound that starts within the frame from spilling into other pitches.
            let weight = |at: usize| (at * (samples.len() - at)) as f32 / (samples.len() as f32).powi(3);
            samples
                .iter()
                .enumerate()
                .fold(glam::Vec2::ZERO, |sum, (at, it)| turn.rotate(sum) + glam::Vec2::X * it * weight(at))
                .length()
                > 1e-4
        });
        let is_near = heard
            .as_flattened()
            .iter()
            .zip(expected.as_flattened())
            .all(|(one, other)| one.abs_diff(*other) <= 1);
        assert!(heard.len() == expected.len() && is_near, "{file} is heard in {heard:?}, not {expected:?}");
    }
}

#[test]
fn an_imported_car_plays_each_of_its_own_sounds_at_its_time() {
    let root = tempfile::tempdir().unwrap();
    let building = imported(root.path());
    let car = building.cars.ids().next().unwrap();
    let ride = Ride::of(&building, Action::Floor { car, deck: 0, floor: FloorNumber(3) }, 26.0);
    let ([leaves, stops], [brakes, _]) =
        (ride.when(|car| car.velocity.0 > 0.0), ride.when(|car| car.acceleration.0 < -1e-9));
    let [is_open, closes] = ride.when(|car| car.decks[0].doors[0] == 1.0);
    let [second, third] = [2, 3].map(|floor| ride.when(|car| car.floor.0 == floor)[0]);
    let leaves_ground =
        ride.when(|car| car.decks[0].height.0 + 1.6 > building.floors.elevation(FloorNumber(1)).0)[0];

    ride.assert_heard("start.wav", &[[leaves, leaves + 10]]);
    ride.assert_heard("run.wav", &[[leaves + 10, brakes]]);
    ride.assert_heard("stop.wav", &[[brakes, stops]]);
    ride.assert_heard("move.wav", &[[leaves, stops]]);
    ride.assert_heard("beep.wav", &[[second, second + 3], [third, third + 3]]);
    ride.assert_heard("open.wav", &[[stops, stops + 10]]);
    ride.assert_heard("floor3.wav", &[[stops, stops + 10]]);
    ride.assert_heard("opening.wav", &[[stops + 10, stops + 30]]);
    ride.assert_heard("up.wav", &[[is_open, is_open + 10]]);
    ride.assert_heard("close.wav", &[[closes, closes + 10]]);
    ride.assert_heard("closing.wav", &[[closes, closes + 10]]);
    ride.assert_heard("chime.wav", &[]);
    ride.assert_heard("fan.wav", &[[0, 260]]);
    ride.assert_heard("music.wav", &[[0, 260]]);
    ride.assert_heard("crowd.wav", &[[0, leaves_ground]]);
    assert_eq!(ride.failures, [""; 0]);
    let shown = (0..5).map(|floor| building.indicator_text(car, 0, FloorNumber(floor), Some(Direction::Up)));
    assert_eq!(shown.collect::<Vec<_>>(), ["1", "X", "3", "4", "5"]);

    std::fs::write(root.path().join("data/opening.wav"), b"RIFF\x28\0\0\0WAVEfmt ").unwrap();
    let called =
        Ride::of(&building, Action::Call { car, floor: FloorNumber(2), direction: Direction::Up }, 20.0);
    let [_, stops] = called.when(|car| car.velocity.0 > 0.0);
    called.assert_heard("chime.wav", &[[stops, stops + 10]]);
    assert_eq!(
        called.when(|car| car.decks[0].lantern.is_some()),
        [stops, called.when(|car| car.decks[0].doors[0] == 1.0)[1]]
    );
    assert!(
        called
            .failures
            .iter()
            .any(|it| it.contains("opening.wav") && it.contains("cannot be read as a sound"))
    );
}

#[test]
fn an_early_notice_rings_and_names_the_floor_once_as_the_car_brakes() {
    let root = tempfile::tempdir().unwrap();
    let mut building = imported(root.path());
    building.cars.update_all(|_, car| car.behaviour.arrival_notice = ArrivalNotice::Braking);
    let car = building.cars.ids().next().unwrap();
    let ride =
        Ride::of(&building, Action::Call { car, floor: FloorNumber(3), direction: Direction::Up }, 16.0);
    let [brakes, _] = ride.when(|car| car.acceleration.0 < -1e-9);
    ride.assert_heard("floor3.wav", &[[brakes, brakes + 10]]);
    ride.assert_heard("chime.wav", &[[brakes, brakes + 10]]);
}

#[test]
fn a_drawn_car_speaks_once_it_has_a_voice() {
    let mut building = Tower::new(Use::Office, 3, 1).build().unwrap();
    let press = Action::Floor { car: building.cars.ids().next().unwrap(), deck: 0, floor: FloorNumber(1) };
    let plain = Ride::of(&building, press, 10.0);
    building.cars.update_all(|_, car| car.behaviour.voice = true);
    let mut speaking = Ride::of(&building, press, 10.0);
    for ((_, with), (_, without)) in speaking.frames.iter_mut().zip(&plain.frames) {
        with.iter_mut().zip(without).for_each(|(with, without)| *with -= without);
    }
    let [_, stops] = plain.when(|car| car.velocity.0 > 0.0);
    let added = speaking.stretches(|_, samples| samples.iter().any(|sample| sample.abs() > 0.02));
    assert_eq!(added[0][0], plain.when(|car| car.floor.0 == 1)[0], "the floor beep");
    assert!(
        added[1][0].abs_diff(stops) <= 1 && (15..35).contains(&(added[added.len() - 1][1] - stops)),
        "{added:?}"
    );
}

#[test]
fn recordings_and_a_trigger_that_plays_one_are_chosen_in_the_inspector() {
    let folder = tempfile::tempdir().unwrap();
    let [floor, bell, broken] = ["floor2.wav", "bell.wav", "broken.wav"].map(|name| folder.path().join(name));
    [&floor, &bell].into_iter().for_each(|file| write_tone(file, 440.0, 0.1));
    std::fs::write(&broken, "RIFF").unwrap();
    let mut driver = Driver::with(Tower::new(Use::Office, 3, 1).build().unwrap());
    ["Sounds and triggers", "Add a sound…"].into_iter().for_each(|name| driver.click(name));
    driver.choose_file(&bell);
    ["Add a trigger", "Trigger: Trigger1", "Add an action"].into_iter().for_each(|name| driver.click(name));
    let effects = &driver.building().floors.get(FloorNumber(0)).unwrap().behaviour.effects;
    assert_eq!(effects.triggers[0].positions[1].actions[0].does, Operation::PlaySound("bell".into(), false));

    let car = driver.building().cars.ids().next().unwrap();
    driver.editor_mut().selection.set([Object::Car(car)]);
    driver.frames(3);
    driver.click("Sounds");
    for file in [&floor, &broken] {
        ["Sound: Says the floor", "Choose a file…"].into_iter().for_each(|name| driver.click(name));
        driver.choose_file(file);
    }
    assert!(driver.has_said("cannot be read as a sound"));
    let sounds = &driver.building().cars.get(car).unwrap().decks[0].behaviour.sounds;
    assert_eq!(sounds[&CabSound::FloorMessage].as_ref().unwrap().file_name(), "floor*.wav");
}
