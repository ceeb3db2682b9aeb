//! Edits to sounds, lights, triggers and actions.

use hoistway_sim::building::behaviour::{CabSound, Light, MachineSound, Operation, PlacedSound};
use hoistway_sim::building::{AssetPath, CarId, FloorNumber, Role, Shape};
use hoistway_sim::glam::DVec3;
use hoistway_sim::units::FOOT;

use super::{WIRED, changes_of};

fn installed(name: &str) -> AssetPath {
    AssetPath::Legacy(format!("data/{name}"))
}

#[test]
fn a_sound_of_every_car_changes_its_one_line() {
    let changes = changes_of(WIRED, |building| {
        building.cars.update_all(|_, car| {
            car.decks[0].behaviour.sounds.insert(CabSound::FloorBeep, Some(installed("ping.wav")));
        });
    });
    assert_eq!(changes, ["-BeepSound = beep.wav", "+BeepSound = ping.wav"]);
}

#[test]
fn one_car_gets_its_own_motor_for_one_direction() {
    let changes = changes_of(WIRED, |building| {
        let car = building.cars.get_mut(CarId(3)).unwrap();
        car.behaviour.sounds.insert(MachineSound::UpRun, Some(installed("climb.wav")));
    });
    let expected = [
        "-MotorRunSound = motor.wav",
        "+If[%elevator% ! 3] MotorRunSound = motor.wav",
        "+If[%elevator% = 3] MotorUpRunSound = climb.wav",
        "+If[%elevator% = 3] MotorDownRunSound = motor.wav",
    ];
    assert_eq!(changes, expected);
}

#[test]
fn sounds_and_lights_are_changed_added_and_removed() {
    let changes = changes_of(WIRED, |building| {
        building.floors.update(FloorNumber(5), |floor| {
            let effects = &mut floor.behaviour.effects;
            effects.reverbs.clear();
            effects.sounds.push(PlacedSound::new("Hum".into(), installed("hum.wav"), DVec3::Z * FOOT));
            effects.lights[0].offset.z = 7.0 * FOOT;
            effects.lights.push(Light::new("Spot".into()));
        });
        building.floors.update(FloorNumber(1), |floor| floor.behaviour.effects.triggers[0].sound = None);
    });
    for line in [
        "-AddReverb Hall, ConcertHall, 0, 5, 0, 0, 30",
        "+If[%floor% = 5] MoveLight Floor %floor%, Lamp, 0, 7, -5",
        "+AddSound Hum, hum.wav, 0, 1, 0, true",
        "+AddLight Floor %floor%, Spot, 0",
        "+AddTrigger Mat, , -2, 0, -16, 2, 8, -12, Ring, Jump, Look",
    ] {
        assert!(changes.iter().any(|change| change == line), "{line} is not in {changes:#?}");
    }
}

#[test]
fn a_switchs_action_changes_its_line() {
    let changes = changes_of(WIRED, |building| {
        building.elements.update_all(|_, element| {
            if let (Shape::Fixture(switch), "Secret") = (&mut element.shape, element.name.as_str())
                && let Role::Control(positions) = &mut switch.role
            {
                positions[0].actions[0].does = Operation::GoToFloor(FloorNumber(2));
            }
        });
    });
    assert_eq!(changes, ["-AddAction Rise, Global, GotoFloor, 6", "+AddAction Rise, Global, gotofloor, 2"]);
}
