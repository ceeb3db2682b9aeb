//! Imported scripts through edits and exports: whatever named a floor or a car still means it.

mod facts;
mod random_edits;
mod real_round_trips;
mod round_trips;
mod version_1;

use std::fs;
use std::path::{Path, PathBuf};

use hoistway_formats::legacy::read_kept_lines;
use hoistway_formats::{OpenOptions, Progress, open};
use hoistway_sim::building::behaviour::{ActionTarget, KeyId, LockedFrom};
use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::edit::floors;
use hoistway_sim::glam::DVec2;

use crate::exports::export;

pub(crate) const WIRED: &str = include_str!("legacy_edits/wired.bld");

fn import(path: &Path) -> Building {
    open(path, &OpenOptions::default(), &Progress::default()).unwrap().building
}

fn import_text(script: &str) -> Building {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wired.bld"), script).unwrap();
    import(&folder.path().join("wired.bld"))
}

struct Written {
    script: String,
    warnings: Vec<String>,
    read_back: Building,
}

fn write(building: &Building) -> Written {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.bld");
    let warnings = export(building, &path).notes.iter().map(ToString::to_string).collect();
    let opened = open(&path, &OpenOptions::default(), &Progress::default()).unwrap();
    let report = opened.import.unwrap();
    assert_eq!(report.errors, 0, "{}: {:#?}", building.settings.name, &report.entries[..1]);
    Written { script: fs::read_to_string(path).unwrap(), warnings, read_back: opened.building }
}

/// The scripts of the Skyscraper folder that `HOISTWAY_LEGACY` names.
pub(crate) fn real_scripts() -> Vec<PathBuf> {
    let root = PathBuf::from(std::env::var_os("HOISTWAY_LEGACY").expect("HOISTWAY_LEGACY is set"));
    let releases = fs::read_dir(root.join("old")).into_iter().flatten().map(|entry| entry.unwrap().path());
    let folders = releases.chain([root]).map(|folder| folder.join("buildings"));
    let mut scripts: Vec<_> = folders
        .flat_map(|folder| fs::read_dir(folder).into_iter().flatten())
        .map(|entry| entry.unwrap().path())
        .collect();
    scripts.sort();
    assert!(!scripts.is_empty());
    scripts
}

#[track_caller]
fn assert_has_lines(script: &str, lines: &[&str]) {
    let missing: Vec<_> =
        lines.iter().filter(|line| !script.lines().any(|own| own.trim() == **line)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

fn problems(building: &Building, words: &str) -> Vec<hoistway_sim::checks::Problem> {
    check(building).into_iter().filter(|problem| problem.message.contains(words)).collect()
}

fn named(building: &Building, name: &str) -> Object {
    Object::Element(building.elements.iter().find(|(_, element)| element.name == name).unwrap().0)
}

#[test]
fn only_what_is_not_understood_stays_as_text() {
    let building = import_text(WIRED);
    let lines: Vec<_> = building.kept_lines().into_iter().map(|(_, Kept(line))| line.as_str()).collect();
    assert_eq!(
        lines,
        ["<Globals>", "Designer = Somebody", "<EndGlobals>", "AddAction Odd, Floor 3, Levitate"]
    );
}

#[test]
fn an_export_says_all_that_the_script_did() {
    let script = write(&import_text(WIRED)).script;
    assert_has_lines(
        &script,
        &[
            "LoadAnimated data/a.png, data/b.png, Flag, 0.5, 1, 1",
            "CreateSlideshow Adverts, true, data/a.png, 2, data/b.png, 3, 1, 1, false",
            "ScrollAnim Wall, 0.5, 0",
            "RotateAnim Key, 0.25",
            "Transform Lit, scale_x, triangle, 1, 0.2, 0.1, 0.5",
            "Type = Offices",
            "NumberID = 99",
            "Description = Cars, and bicycles",
            "MoveLight Floor %floor%, Lamp, 0, 8, -5",
            "AddCameraTexture Floor 0, Watch, 1, 71, 0, 5, -10, true, 0, 90, 0",
            "SetKey 7",
            "AddModel Key, key.mesh, true, -4, 3, -6, 0, 0, 0, 50, 5, true, 0.1, 0.5, 2",
            "SetLock 1, 7",
            "SetLock 0, 7",
            "SetAutoClose Floor %floor%, East, 3",
            "AddSound Bell, bell.wav, 0, 6, -10, false, 0.5, 100, 2, 30, 0, 360, 360, 1, 0, 0, 0",
            "AddReverb Hall, ConcertHall, 0, 5, 0, 0, 30",
            "CreateTeleporter Booth, idle.ogg, go.ogg, -10, -15, 5, 8, 0, 76, -15",
            "AddFloorAutoArea -10, 1, -20, 10, 31, -12",
            "ShowFullStairs 1 = true",
            "Type = Local",
            "Deceleration = 0.5",
            "Parking = 7, 300",
            "LevelingOpen = 0.2",
            "MotorRunSound = motor.wav",
            "FloorSkipText = EZ",
            "UpChimeSound 1 = up.wav",
            "MessageOnClose = true",
            "AddAction Summon, Floor 6:CallStation 2, down",
            "AddAction Summon, Elevator 4, openshaftdoor, 1, 6",
            "AddAction Pause, TextureManager, stopslideshow, Adverts",
            "AddAction Pause, Floor 0:Mover, stop",
            "AddAction Look, Watch, enable",
            "AddAction Spare, Elevator 3, 7",
            "AddAction Odd, Floor 3, Levitate",
            "AddTrigger Mat, beep.wav, -2, 0, -16, 2, 8, -12, Ring, Jump, Look",
        ],
    );
    for part in [
        "AddRevolvingDoor Spin, true,",
        "AddFloorIndicator Number, Wall,",
        "AddDirectionalIndicators true, true, true, true, Wall, Key, Lit, Wall, Flag,",
        "2, fire2off, fire2hold, fire2on, Key, Key, Lit",
        "1, openintmanual1, Key",
        "AddActionControl Secret, , back,",
    ] {
        assert!(script.contains(part), "{part}");
    }
    assert!(script.find("ServicedFloors").unwrap() < script.find("RecallFloor").unwrap());
}

#[test]
fn inserting_a_floor_renumbers_actions_and_lists() {
    let mut building = import_text(WIRED);
    floors::repeat(&mut building, FloorNumber(1), 1).unwrap();
    assert_has_lines(
        &write(&building).script,
        &[
            "Group = 1 - 3",
            "ShaftShowFloors 2 = 0 - 3, 7, true",
            "ShaftShowInterfloors 2 = 4",
            "ShaftShowOutside 4 = 6 - 9",
            "StairsShowFloors 1 = 5 - 6",
            "DisplayFloors = 0, 4, 7, 9",
            "AlternateRecallFloor = 6",
            "ACPFloor = 7",
            "MotorPosition = 0, 100, 0",
            "AddAction Creep1, Elevator 1, accessdown, 9",
            "AddAction Release, Floor 3:West, open",
            "AddAction Jump, Global, teleport, 15, 86, -15",
            "AddAction Rise, Global, gotofloor, 7",
        ],
    );
}

#[test]
fn deleting_a_car_leaves_each_switch_on_its_own_car() {
    let mut building = import_text(WIRED);
    elements::delete(&mut building, &[Object::Car(CarId(1)), Object::Car(CarId(3))], Scope::AllFloors)
        .unwrap();
    let script = write(&building).script;
    // The first car's recall switch still reaches its group, of which the second car is left.
    let recalls: Vec<_> = script.lines().filter(|line| line.starts_with("AddAction RecallOn")).collect();
    assert_eq!(
        recalls,
        [
            "AddAction RecallOn1, Elevator 1, fire1on",
            "AddAction RecallOn2, Elevator 1, fire1on",
            "AddAction RecallOn4, Elevator 2, fire1on"
        ]
    );
    assert!(!script.contains("AddAction Creep1") && script.contains("AddAction Creep2, Elevator 1,"));
    let idle = &problems(&building, "does nothing")[0].objects;
    assert_eq!(*idle, ["Access1", "Fire3", "Access3"].map(|name| named(&building, name)));
}

#[test]
fn a_copied_shaft_has_switches_for_its_own_car() {
    let mut building = import_text(WIRED);
    elements::duplicate(&mut building, &[Object::Well(WellId(4))], DVec2::new(0.0, 20.0), Scope::AllFloors)
        .unwrap();
    assert_has_lines(
        &write(&building).script,
        &["AddAction Creep4, Elevator 4, accessdown, 8", "AddAction Creep4_2, Elevator 5, accessdown, 8"],
    );
}

#[test]
fn a_lock_stays_on_its_side_of_a_door_that_is_turned_round() {
    let mut building = import_text(WIRED);
    let locks = |building: &Building| -> Vec<_> {
        let walls = building.elements.values().filter_map(|element| match &element.shape {
            Shape::Wall(wall) => Some(wall),
            _ => None,
        });
        let fillings = walls.flat_map(|wall| &wall.openings).map(|opening| &opening.filling);
        fillings
            .filter_map(|it| {
                if let Filling::Door(door) = it { door.lock.map(|it| (it.from, it.key)) } else { None }
            })
            .collect()
    };
    let expected = [(LockedFrom::PullSide, Some(KeyId(7))), (LockedFrom::Neither, Some(KeyId(7)))];
    assert_eq!(locks(&building), expected);
    let Object::Element(partition) = named(&building, "Partition") else { panic!() };
    elements::move_shape(
        &mut building.elements.get_mut(partition).unwrap().shape,
        hoistway_sim::glam::DAffine2::from_angle(std::f64::consts::PI),
    );
    let written = write(&building);
    assert_has_lines(&written.script, &["SetLock 2, 7"]);
    let read_back = locks(&written.read_back);
    assert!(read_back.len() == 2 && expected.iter().all(|lock| read_back.contains(lock)), "{read_back:?}");
}

#[test]
fn a_line_that_an_edit_may_have_outdated_is_a_problem_until_it_is_changed_or_accepted() {
    let mut building = import_text(WIRED);
    floors::repeat(&mut building, FloorNumber(8), 1).unwrap();
    elements::delete(&mut building, &[Object::Car(CarId(1))], Scope::AllFloors).unwrap();
    assert!(problems(&building, "script line").is_empty(), "no floor has a new number");

    floors::repeat(&mut building, FloorNumber(1), 1).unwrap();
    let [problem] = problems(&building, "script line").try_into().unwrap();
    assert!(problem.count == 1 && problem.message.contains("AddAction Odd, Floor 3, Levitate"));
    assert!(write(&building).warnings.iter().any(|warning| warning.contains("Floor 3, Levitate")));

    let mut accepted = building.clone();
    problem.fix.unwrap().apply(&mut accepted).unwrap();
    *building.settings_mut().kept.last_mut().unwrap() = Kept("AddAction Odd, Floor 4:Lamp, On".into());
    read_kept_lines(&mut building);
    assert!(problems(&accepted, "script line").is_empty() && problems(&building, "script line").is_empty());
    let Object::Element(desk) = named(&building, "Desk") else { panic!() };
    let Shape::Fixture(Fixture { role: Role::Control(positions), .. }) =
        &building.elements.get(desk).unwrap().shape
    else {
        panic!()
    };
    assert_eq!(positions[4].actions[0].on, ActionTarget::OnFloor(FloorNumber(4), "Lamp".into()));
}

#[test]
fn an_action_on_a_renamed_escalator_is_a_problem_and_an_export_says_so() {
    let mut building = import_text(WIRED);
    let Object::Element(escalator) = named(&building, "Mover") else { panic!() };
    building.elements.get_mut(escalator).unwrap().name = "Other".into();
    assert_eq!(problems(&building, "renamed or deleted")[0].objects, [named(&building, "Desk")]);
    assert!(
        write(&building).warnings.iter().any(|warning| warning.contains("Desk") && warning.contains("Mover"))
    );
}

#[test]
fn a_program_that_sets_lines_and_switches_as_release_0_1_did_still_has_them_exported() {
    let mut building = crate::exports::tower();
    let car = building.cars.ids().next().unwrap();
    let kept = |lines: &[&str]| lines.iter().map(|line| Kept((*line).into())).collect::<Vec<_>>();
    building.settings_mut().kept = kept(&["AddAction Recall, Elevator 1, fire1on"]);
    building.cars.get_mut(car).unwrap().kept =
        kept(&["BeepSound = beep.wav", "ID = Z", "InspectionSpeed = 0.5"]);
    for (owner, word) in [(Owner::Building, "Recall"), (Owner::Car(car, 0), "fire2on")] {
        let role = Role::Switch(vec![word.into()]);
        let fixture = Fixture::new(role, DVec2::ZERO, Level::FLOOR, Default::default(), DVec2::splat(0.1));
        let on = if owner.travels() {
            Placement::Fixed
        } else {
            Placement::Floors(FloorSet::single(FloorNumber(0)))
        };
        let mut element = Element::new(on, Shape::Fixture(fixture));
        (element.owner, element.kept) = (owner, kept(&["SetLock 1, 3", "Sound = click.wav"]));
        building.elements.add(element);
    }
    let saved = hoistway_formats::native::to_string(&building).unwrap();
    assert_eq!(hoistway_formats::native::from_str(&saved).unwrap(), building);
    let script = write(&building).script;
    let lines =
        ["AddAction Recall, Elevator 1, fire1on", "BeepSound = beep.wav", "ID = Z", "InspectionSpeed = 0.5"];
    assert_has_lines(&script, &lines);
    let controls: Vec<_> = script.lines().filter(|line| line.contains("click.wav")).map(str::trim).collect();
    assert!(controls[0].starts_with("AddControl") && controls[0].contains("fire2on"), "{controls:?}");
    assert!(controls[1].starts_with("AddActionControl") && controls[1].contains("Recall"), "{controls:?}");
    assert_eq!(script.matches("SetLock 1, 3").count(), 2);
}
