//! Edits are saved into the author's script as the lines that the author would have changed.

mod behaviour;
mod drawn;
mod random_edits;
pub(crate) mod surfaces;

use std::fs;
use std::path::PathBuf;

use hoistway_formats::write_back::Script;
use hoistway_formats::{OpenOptions, Progress};
use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{self, Bank, CarOptions, Scope};
use hoistway_sim::edit::{floors, properties, stops};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::{FOOT, Metres, Seconds, Speed};
use tempfile::TempDir;

use crate::legacy_edits::{WIRED, real_scripts};

const CASES: &str = include_str!("write_back/cases.bld");

struct Opened {
    script: Script,
    path: PathBuf,
    folder: TempDir,
}

fn opened(bytes: impl AsRef<[u8]>) -> Opened {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tower.bld");
    fs::write(&path, bytes).unwrap();
    Opened { script: open(&path), path, folder }
}

fn open(path: &std::path::Path) -> Script {
    Script::open(path, &OpenOptions::default(), &Progress::default()).unwrap()
}

#[track_caller]
fn updated(script: &Script, edit: impl FnOnce(&mut Building)) -> Script {
    let mut building = script.building().clone();
    edit(&mut building);
    script.updated(&building, &Progress::default()).unwrap_or_else(|unwritten| panic!("{unwritten}"))
}

/// The lines that are removed and added, without their indents.
fn changes(script: &Script) -> Vec<String> {
    let diff = script.diff();
    let changed = diff.lines().skip(2).filter(|line| line.starts_with(['+', '-']));
    changed.map(|line| format!("{}{}", &line[..1], line[1..].trim())).collect()
}

fn reimported(script: &Script) -> Building {
    script.with_text(&script.text(), &Progress::default()).unwrap().building().clone()
}

#[track_caller]
fn changes_of(text: &str, edit: impl FnOnce(&mut Building)) -> Vec<String> {
    let script = updated(&opened(text).script, edit);
    surfaces::compare(script.building(), &reimported(&script)).unwrap();
    changes(&script)
}

fn named(building: &Building, name: &str) -> Vec<Object> {
    let found = building.elements.iter().filter(|(_, element)| element.name == name);
    found.map(|(id, _)| Object::Element(id)).collect()
}

fn nudge(building: &mut Building, name: &str, index: usize, feet: (f64, f64), scope: Scope) {
    let object = named(building, name)[index];
    elements::move_by(building, &[object], DVec2::from(feet) * FOOT, scope).unwrap();
}

fn raise_desk(building: &mut Building) {
    let Object::Element(id) = named(building, "Desk")[0] else { panic!() };
    let Shape::Wall(wall) = &mut building.elements.get_mut(id).unwrap().shape else { panic!() };
    wall.top = Level::Floor(Metres(4.0 * FOOT));
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let text = text.replace("reception", "r\u{e9}ception");
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    vec![
        text.clone().into_bytes(),
        format!("\u{feff}{}", text.trim_end()).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replacen('\n', "\r\n", 20).chars().map(|letter| letter as u8).collect(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ]
}

#[test]
fn only_the_bytes_of_an_edit_change_however_the_script_was_saved() {
    for (old, new) in encodings(CASES).into_iter().zip(encodings(&CASES.replace("  3, 3,  0", "  4, 4,  0")))
    {
        let Opened { script, path, folder } = opened(&old);
        let copy = folder.path().join("copy.bld");
        updated(&script, |building| _ = building.settings_mut()).save(&copy).unwrap();
        assert_eq!(fs::read(copy).unwrap(), old);
        updated(&script, raise_desk).save(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), new);
        assert_eq!(fs::read(folder.path().join("tower.bld.bak")).unwrap(), old);
    }
}

#[test]
fn an_expression_keeps_its_variables() {
    assert_eq!(
        changes_of(CASES, |building| nudge(building, "Screen", 0, (0.0, 1.0), Scope::AllFloors))[1..],
        ["+AddWall Screen, Grey, 0.2, -10, (%half% - 1), 10, (%half% - 1), 6, 6, 0, 0, 0, 0, false"]
    );
}

#[test]
fn one_floor_is_guarded_out_of_its_range_and_the_guard_is_used_again() {
    let on = |floor| {
        move |building: &mut Building| {
            let is_there =
                |object: &Object| elements::floors_of(building, *object).contains(FloorNumber(floor));
            let index = named(building, "Screen").iter().position(is_there).unwrap();
            nudge(building, "Screen", index, (0.0, 1.0), Scope::ThisFloor(FloorNumber(floor)));
        }
    };
    let line = |guard: &str, term: &str| {
        format!("+If[{guard}] AddWall Screen, Grey, 0.2, -10, {term}, 10, {term}, 6, 6, 0, 0, 0, 0, false")
    };
    let once = updated(&opened(CASES).script, on(2));
    assert_eq!(
        changes(&once)[1..],
        [line("%floor% ! 2", "(%half% - 2)"), line("%floor% = 2", "(%half% - 1)")]
    );
    assert_eq!(
        changes(&updated(&updated(&once, on(2)), on(0)))[1..],
        [
            line("%floor% ! 2 & %floor% ! 0", "(%half% - 2)"),
            line("%floor% = 0", "(%half% - 1)"),
            line("%floor% = 2", "(%half%)")
        ]
    );
}

#[test]
fn a_call_is_changed_and_its_function_is_not() {
    assert_eq!(
        changes_of(CASES, |building| nudge(building, "Pier", 1, (1.0, 0.0), Scope::AllFloors)),
        ["-pier(6)", "+pier(7)"]
    );
    assert_eq!(
        changes_of(CASES, |building| nudge(building, "Pier", 1, (0.0, 1.0), Scope::AllFloors)),
        ["-pier(6)", "+AddWall Pier, Black, 1, 6 - 0.5, 6, 6 + 0.5, 6, 9, 9, 0, 0, 0, 0, false"]
    );
}

#[test]
fn an_override_goes_with_its_wall_and_is_repeated_for_a_copy() {
    let deleted = changes_of(CASES, |building| {
        elements::delete(building, &named(building, "Glazed"), Scope::AllFloors).unwrap()
    });
    assert!(
        deleted.len() == 2
            && deleted[0].starts_with("-TextureOverride")
            && deleted[1].starts_with("-AddWall Glazed")
    );
    let moved = changes_of(CASES, |building| {
        nudge(building, "Glazed", 0, (1.0, 0.0), Scope::ThisFloor(FloorNumber(1)))
    });
    assert!(moved.len() == 4 && moved[2].starts_with("+TextureOverride Yellow"), "{moved:#?}");
}

#[test]
fn one_pass_of_a_loop_is_guarded_out() {
    assert_eq!(
        changes_of(CASES, |building| nudge(building, "Post", 1, (1.0, 0.0), Scope::AllFloors))[1..],
        [
            "+If[%i% ! 2] AddWall Post, Black, 0.3, %i% * 2, -12, (%i% * 2) + 0.5, -12, 3, 3, 0, 0, 0, 0, false",
            "+If[%i% = 2] AddWall Post, Black, 0.3, %i% * 2 + 1, -12, (%i% * 2) + 1.5, -12, 3, 3, 0, 0, 0, 0, false"
        ]
    );
}

#[test]
fn an_element_of_two_lines_changes_both() {
    let changed = changes_of(CASES, |building| nudge(building, "Twin", 0, (1.0, 0.0), Scope::AllFloors));
    assert_eq!(
        [&changed[1], &changed[3]],
        ["+AddWall Twin, Yellow, 0.2, 13, 0, 17, 0, 5, 5, 0, 0, 0, 0, false"; 2]
    );
    assert_eq!(changed.len(), 4);
}

#[test]
fn a_new_floor_renumbers_variables_tags_and_actions() {
    assert_eq!(
        changes_of(CASES, |building| _ = floors::repeat(building, FloorNumber(1), 1).unwrap()),
        [
            "-Set top = 3",
            "+Set top = 4",
            "-<Floor 3>",
            "+<Floor 4>",
            "-AddAction Repaint, Floor 3, ChangeTexture, Yellow, Black",
            "+AddAction Repaint, Floor 4, ChangeTexture, Yellow, Black"
        ]
    );
}

#[test]
fn a_new_floor_gets_a_button_at_a_destination_station() {
    let text = format!(
        "{}\n<Controller 9>\nDestinationDispatch = true\nElevators = 1, 2\n<EndController>\n\
        <Floor 0>\n<CallStation 9>\nController = 9\nCreatePanel Wall, 4, 4, front, 0.2, 0.2, 0.5, 0.5, 1, 1\n\
        <For stop 1 to 4>\nAddControl , 1, %stop%, 1, 1, 0, 0, 1, %stop%, Key\n<EndFor>\n\
        SetPosition -15, 4, 5\n<EndCallStation>\n<EndFloor>",
        WIRED.trim_end()
    );
    let changed = changes_of(&text, |building| _ = floors::repeat(building, FloorNumber(2), 1).unwrap());
    assert!(
        changed
            .iter()
            .any(|line| line.starts_with('+') && line.contains("AddControl , ") && line.contains(", 1, 3, ")),
        "{changed:#?}"
    );
}

#[test]
fn floors_can_change_places() {
    let changed =
        changes_of(CASES, |building| floors::reorder(building, FloorNumber(3), FloorNumber(1)).unwrap());
    assert!(changed.iter().any(|line| line.starts_with("+AddAction Repaint, Floor 1,")), "{changed:#?}");
}

fn draw_wall(building: &mut Building) {
    let mut wall = Wall::new(DVec2::new(0.0, 10.0) * FOOT, DVec2::new(12.0, 10.0) * FOOT);
    let mut door = Opening::new(Metres(6.0 * FOOT), Metres(3.0 * FOOT), Metres(7.0 * FOOT));
    door.filling = Filling::Door(Door::default());
    wall.openings.push(door);
    elements::add_element(
        building,
        Element::new(Placement::Floors("1 to 2".parse().unwrap()), Shape::Wall(wall)),
    )
    .unwrap();
}

#[test]
fn what_is_drawn_goes_in_a_marked_block_with_its_images() {
    let Opened { script, path, folder } = opened(CASES);
    let saved = updated(&script, draw_wall).save(&path).unwrap();
    let (text, again) = (fs::read_to_string(&path).unwrap(), open(&path));
    let block = text.split("# ---- Added in Hoistway ----").nth(1).unwrap();
    assert!(block.contains("<Floors 1 to 2>") && block.contains("AddDoor"), "{block}");
    assert_eq!(
        block.lines().rfind(|line| line.contains("DrawWalls")),
        Some("DrawWalls = true, true, false, false, false, false")
    );
    assert_eq!(fs::read_dir(folder.path().join("hoistway/tower")).unwrap().count(), 2);
    let plaster =
        again.building().materials.values().find(|material| material.name == "HoistwayPlaster").unwrap();
    assert!(matches!(plaster.image, Some(AssetPath::File(_))));
    assert_eq!(updated(&saved, |building| _ = building.settings_mut()).diff(), "");
    let undone = saved.updated(script.building(), &Progress::default()).unwrap();
    assert!(!undone.text().contains("Added in Hoistway"), "{}", undone.text());
}

#[test]
fn a_shared_include_is_never_written() {
    let Opened { path, folder, .. } = opened(CASES);
    let library = "<Function bench>\nAddWall Bench, Grey, 1, %param1%, 2, %param1% + 3, 2, 2, 2, 0, 0, 0, 0, false\n<EndFunction>\n\
        AddWall landscape, Fence, Grey, 1, 0, 40, 9, 40, 2, 2, 0, 0, 0, 0\n\
        AddModel Gate, gate.mesh, true, 0, 0, 50, 0, 0, 0, 0, 1, false, 0, 0, 0\n";
    fs::write(folder.path().join("parts.txt"), library).unwrap();
    fs::write(&path, format!("{CASES}<Include parts.txt>\n<Floor 1>\nbench(3)\n<EndFloor>\n")).unwrap();
    let script = open(&path);
    assert_eq!(
        changes(&updated(&script, |it| nudge(it, "Bench", 0, (2.0, 0.0), Scope::AllFloors))),
        ["-bench(3)", "+bench(5)"]
    );
    let fenced = updated(&script, |building| nudge(building, "Fence", 0, (0.0, 1.0), Scope::AllFloors));
    surfaces::compare(fenced.building(), &reimported(&fenced)).unwrap();
    fenced.save(&path).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("parts.txt")).unwrap(), library);
    let mut building = script.building().clone();
    nudge(&mut building, "Gate", 0, (1.0, 0.0), Scope::AllFloors);
    let refusal = script.updated(&building, &Progress::default()).err().unwrap().to_string();
    assert!(refusal.contains("Gate") && refusal.contains("parts.txt"), "{refusal}");
}

#[test]
fn people_criteria_and_rooms_survive_as_comments() {
    let script = updated(&opened(WIRED).script, |building| {
        building.floors.update(FloorNumber(3), |floor| (floor.population, floor.refuge) = (77, true));
        let evacuation = &mut building.settings_mut().evacuation;
        (evacuation.fire_floor, evacuation.closed) = (Some(FloorNumber(2)), vec!["Back door".into()]);
        building.settings_mut().criteria = vec![Criterion::new(Pattern::Lunch, 11.0, Seconds(35.0))];
        building.cars.get_mut(CarId(2)).unwrap().capacity = 9;
        let mut room = Element::new(
            Placement::Floors("2".parse().unwrap()),
            Shape::Room(Room::new(rectangle(DVec2::ZERO, DVec2::ONE))),
        );
        room.name = "Caf\u{e9} \"\u{4e2d}\"\nAddWall # %x%".into();
        if let Shape::Room(room) = &mut room.shape {
            room.exit = "Stairwell 1".into();
        }
        building.elements.add(room);
    });
    assert!(changes(&script).iter().all(|line| line == "+" || line.starts_with("+#")), "{}", script.diff());
    let script = updated(&script, |building| _ = floors::repeat(building, FloorNumber(1), 1).unwrap());
    let again = reimported(&script);
    assert_eq!(again.floors.get(FloorNumber(4)).unwrap().population, 77);
    assert!(again.floors.get(FloorNumber(4)).unwrap().refuge);
    assert_eq!(again.settings.evacuation, script.building().settings.evacuation);
    assert_eq!(again.settings.evacuation.fire_floor, Some(FloorNumber(3)));
    assert_eq!(again.settings.criteria, script.building().settings.criteria);
    assert_eq!(again.cars.get(CarId(2)).unwrap().capacity, 9);
    let [room, wanted] = [&again, script.building()]
        .map(|it| it.elements.values().find(|it| matches!(it.shape, Shape::Room(_))));
    assert_eq!(room, wanted);
}

#[test]
fn a_bad_note_is_reported_and_the_rest_imports() {
    for note in [
        "Floors(",
        "Car(9, nothing)",
        "Group(7, \"A\", Eta)",
        "Floors(\"0\", (usage:Office,population:1,occupancy:Counted,open_to:[],entrance_share:NaN,refuge:false))",
    ] {
        let script = opened(format!("{CASES}#hoistway {note}\n")).script;
        assert!(
            script.report().entries.iter().any(|it| it.diagnostic.message.contains("design note")),
            "{note}"
        );
        assert_eq!(script.building().floors.len(), 4);
    }
}

#[test]
fn a_name_cannot_become_a_command() {
    let script = opened(CASES).script;
    for name in ["A\nAddWall external, X, Grey, 1, 0, 0, 9, 0, 9, 9, 0, 0, 0, 0", "50% # off", "%minx%"] {
        let mut building = script.building().clone();
        building.settings_mut().name = name.into();
        assert!(
            script.updated(&building, &Progress::default()).is_err_and(|it| it.to_string().contains("name")),
            "{name}"
        );
    }
}

#[test]
fn a_change_made_outside_is_not_overwritten() {
    let Opened { script, path, folder: _folder } = opened(CASES);
    let theirs = format!("{CASES}# mine\n");
    fs::write(&path, &theirs).unwrap();
    assert!(updated(&script, raise_desk).save(&path).is_err_and(|it| it.message.contains("another program")));
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
}

#[test]
fn one_car_of_a_range_gets_its_own_settings() {
    let script = updated(&opened(WIRED).script, |building| {
        properties::change_car(building, CarId(2), |car| {
            (car.speed, car.name) = (Speed(20.0 * FOOT), "Express".into())
        })
        .unwrap();
    });
    assert!(changes(&script).contains(&"+If[%elevator% = 2] Speed = 20".into()), "{}", script.diff());
    let speeds = |building: &Building| {
        building.cars.values().map(|car| (car.name.clone(), car.speed)).collect::<Vec<_>>()
    };
    assert_eq!(speeds(&reimported(&script)), speeds(script.building()));
}

#[test]
fn a_new_car_joins_the_script_and_can_be_changed_again() {
    let Opened { script, folder: _folder, .. } = opened(WIRED);
    let added = updated(&script, |building| {
        let new = elements::add_bank(building, &Bank::new(DVec2::new(20.0, 20.0), 1, CarOptions::default()))
            .unwrap();
        let Some(&Object::Car(id)) =
            new.iter().find(|it| matches!(it, Object::Car(_))).or(Some(&Object::Car(CarId(5))))
        else {
            panic!()
        };
        building.cars.get_mut(id).unwrap().group = building.cars.get(CarId(1)).unwrap().group;
    });
    let again = reimported(&added);
    assert_eq!(
        (again.cars.len(), again.cars.get(CarId(5)).unwrap().group),
        (5, again.cars.get(CarId(1)).unwrap().group)
    );
    let changed = updated(&added, |building| {
        stops::set_served(building, CarId(5), &"3".parse().unwrap(), false).unwrap()
    });
    assert_eq!(changed.text().matches("<Elevator 5>").count(), added.text().matches("<Elevator 5>").count());
    assert!(!reimported(&changed).cars.get(CarId(5)).unwrap().serves().contains(FloorNumber(3)));
}

#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn real_scripts_save_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    for path in real_scripts() {
        let (script, copy) = (open(&path), folder.path().join("copy.bld"));
        let through_a_file = hoistway_formats::native::from_str(
            &hoistway_formats::native::to_string(script.building()).unwrap(),
        )
        .unwrap();
        updated(&script, |building| *building = through_a_file).save(&copy).unwrap();
        assert!(fs::read(copy).unwrap() == fs::read(&path).unwrap(), "{}", path.display());
    }
}

#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn real_triton_center_takes_a_new_floor_and_loses_a_car() {
    let path = real_scripts()
        .into_iter()
        .rfind(|path| path.ends_with("buildings/Triton Center.bld") && !path.iter().any(|it| it == "old"));
    let script = open(&path.unwrap());
    let edits: [fn(&mut Building); 2] = [
        |building| _ = floors::repeat(building, FloorNumber(20), 1).unwrap(),
        |building| elements::delete(building, &[Object::Car(CarId(5))], Scope::AllFloors).unwrap(),
    ];
    for edit in edits {
        let changed = updated(&script, edit);
        surfaces::compare(changed.building(), &reimported(&changed)).unwrap();
        println!("{} lines removed or added", changes(&changed).len());
    }
}
