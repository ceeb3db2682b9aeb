//! What an export keeps of settings that draw nothing, and that a second round trip changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::analysis::evacuate;
use hoistway_sim::building::{Building, Control, Filling, FloorNumber, Role, Shape, Use, Wall};
use hoistway_sim::edit::elements::areas;
use hoistway_sim::geometry::Scene;
use hoistway_sim::template::Tower;

use super::facts::{facts, tag};
use super::{WIRED, Written, assert_has_lines, import_text, write};

/// Our script with more lines at its end.
fn with(lines: &str) -> Building {
    import_text(&format!("{WIRED}\n{lines}"))
}

/// How many of each kind of thing there are, counting each floor that one repeats on.
fn census(building: &Building) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::from([("Materials".to_owned(), building.materials.len())]);
    for piece in Scene::of(building).pieces() {
        let kind = match &piece.element.shape {
            Shape::Fixture(fixture) if matches!(fixture.role, Role::Lantern(_)) => "Lantern",
            shape => shape.label(),
        };
        *counts.entry(kind.to_owned()).or_default() += piece.element.on.floors().len().max(1);
    }
    counts
}

/// Every setting that draws nothing, as text with three decimals and with materials by name.
fn settings(building: &Building) -> BTreeSet<String> {
    let mut all = Vec::new();
    let mut add = |holder: &str, value: &dyn std::fmt::Debug| {
        // One entry for each field, so that a difference is easy to see.
        let text = format!("{value:#.3?}").replace("-0.000", "0.000");
        let fields = text.split(",\n    ").fold(Vec::<String>::new(), |mut fields, part| {
            match fields.last_mut().filter(|_| !part.starts_with(char::is_alphabetic)) {
                Some(field) => field.push_str(part),
                None => fields.push(part.to_owned()),
            }
            fields
        });
        all.extend(
            fields.iter().map(|field| format!("{holder}: {}", field.split_whitespace().collect::<String>())),
        );
    };
    add("site", &building.settings.behaviour);
    for (number, floor) in building.floors.iter() {
        add(&format!("floor {number}"), &(&floor.name, floor.usage));
        add(&format!("floor {number}"), &floor.behaviour);
    }
    building
        .wells
        .iter()
        .for_each(|(id, well)| add(&format!("well {id}"), &(well.shown_whole, &well.visibility)));
    for (id, car) in building.cars.iter() {
        let (name, group) = (format!("car {id}"), car.group.and_then(|group| building.groups.get(group)));
        add(
            &name,
            &(
                car.duty,
                car.speed,
                car.acceleration,
                car.jerk,
                car.start_delay,
                car.start,
                car.parking,
                car.recall,
            ),
        );
        add(&name, &car.behaviour);
        add(&name, &group.map_or((Control::Collective, Default::default()), |it| (it.control, it.behaviour)));
        car.decks.iter().for_each(|deck| add(&name, &deck.behaviour));
        for (index, door) in car.doors().enumerate() {
            add(
                &format!("{name} door {index}"),
                &(door.manual, door.timings.dwell, door.style, &door.behaviour),
            );
        }
    }
    for material in building.materials.values() {
        material.animation.iter().for_each(|animation| add(&material.name, animation));
    }
    for element in Scene::of(building).pieces().iter().map(|piece| &piece.element) {
        let mut found = Vec::new();
        match &element.shape {
            Shape::Wall(wall) => found.extend(wall.openings.iter().filter_map(|opening| {
                let Filling::Door(it) = &opening.filling else { return None };
                let lock = it.lock.map(|lock| lock.key);
                Some(format!(
                    "{:?}",
                    (it.kind, lock, &it.open_sound, &it.close_sound, it.auto_close, it.motorised, it.open)
                ))
            })),
            Shape::Fixture(it)
                if it.sound.is_some() || it.lock.is_some() || it.shows_travel || it.start_position > 0 =>
            {
                found.push(format!(
                    "{:?}",
                    (&it.sound, it.lock, it.shows_travel, it.start_position, it.display_time)
                ));
            }
            Shape::Escalator(it) | Shape::Walkway(it) => found.push(format!("{:.3?}", (&it.sound, it.speed))),
            Shape::Prop(it) | Shape::Reference(it) => {
                found.push(format!(
                    "{:.3?}",
                    (it.file.file_name(), it.key, it.centred, it.draw_distance, it.physics, it.bounds)
                ));
            }
            _ => {}
        }
        found.iter().for_each(|text| add(element.shape.label(), text));
    }
    all.extend(building.kept_lines().into_iter().map(|(_, line)| format!("kept: {}", line.0)));
    let by_name = |text: &String| {
        let mut parts = text.split("MaterialId(");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |done, part| {
            let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let id = hoistway_sim::building::MaterialId(part[..part.len() - rest.len()].parse().unwrap());
            done + &building.materials.get(id).unwrap().name + rest
        })
    };
    all.iter().map(by_name).collect()
}

/// What a trip through a script loses with no warning, and what a second trip still changes. Also gives both trips.
pub(super) fn round_trip_faults(building: &mut Building) -> (Vec<String>, [Written; 2]) {
    tag(building);
    let written = write(building);
    let said = |building: &Building| &settings(building) | &facts(building);
    let (before, after) = (said(building), said(&written.read_back));
    let is_warned_of = |lost: &&String| {
        let line = lost.strip_prefix("kept: ").unwrap_or(lost);
        // A run loop goes when its last line does.
        written.warnings.iter().any(|warning| {
            warning.contains(line) || (line.contains("Function") && warning.contains("run loop"))
        })
    };
    let lost = before.difference(&after).filter(|lost| !is_warned_of(lost));
    let mut faults: Vec<_> = lost.take(4).map(|lost| format!("lost {lost}")).collect();
    if !faults.is_empty() {
        faults.extend(after.difference(&before).take(4).map(|gained| format!("gained {gained}")));
    }
    let second = write(&written.read_back);
    let (once, twice) = (census(&written.read_back), census(&second.read_back));
    let changed = once.iter().filter(|(kind, count)| twice.get(*kind) != Some(count));
    faults.extend(changed.map(|(kind, count)| format!("{count} of {kind} became {:?}", twice.get(kind))));
    faults.extend(
        after.symmetric_difference(&said(&second.read_back)).take(2).map(|it| format!("unsettled {it}")),
    );
    (faults, [written, second])
}

#[test]
fn our_own_script_loses_nothing_and_settles() {
    assert_eq!(round_trip_faults(&mut import_text(WIRED)).0, [""; 0]);
}

#[test]
fn the_image_on_a_warped_face_stays_where_it_was_pinned() {
    let pins = "SetTextureMapping 0, 0.2, 0.4, 1, 1.5, -2, 2, 3.6, -1";
    let face = "AddCustomWall external, Sail, Wall, 0, 0, 90, 0, 24, 90, 20, 24, 120, 30, 0, 150, 1, 1";
    let written =
        write(&with(&format!("SetAutoSize = false, false\n{pins}\n{face}\nResetTextureMapping = true")));
    assert_has_lines(&written.script, &[pins]);
    assert_has_lines(&write(&written.read_back).script, &[pins]);
}

#[test]
fn an_exported_tower_opens_with_its_areas_its_people_and_a_way_out() {
    let drawn = Tower::new(Use::Office, 4, 2).build().unwrap();
    let (reopened, floor) = (write(&drawn).read_back, FloorNumber(2));
    let [before, after] = [&drawn, &reopened].map(|building| areas(building, floor).gross.0);
    assert!((after / before - 1.0).abs() < 0.01, "{before} m² became {after}");
    let people = f64::from(reopened.floors.get(floor).unwrap().population);
    assert!((20.0..30.0).contains(&(before / people)), "{people} people");

    assert_eq!(super::problems(&reopened, "blocked").len(), 0);
    let outcome = evacuate(&reopened, &Default::default(), 1, &Default::default()).unwrap();
    assert_eq!(outcome.clearance.unwrap().evacuated as u64, reopened.population());
}

#[test]
fn a_second_round_trip_adds_nothing() {
    for building in [import_text(WIRED), crate::exports::tower()] {
        let first = write(&building).read_back;
        assert_eq!(census(&building)["Lantern"], census(&first)["Lantern"]);
        let second = census(&write(&first).read_back);
        for kind in ["Lantern", "Fixture", "Door leaf", "Materials"] {
            assert_eq!(census(&first)[kind], second[kind], "{kind}");
        }
    }
}

#[test]
fn a_keypads_display_keeps_its_sound_and_its_timer() {
    let in_car = "AddKeypadIndicator beep.wav, Key, Wall, back, -2.5, -2.7, 0.5, 0.3, 5, 3";
    let station = "<CallStation 9>\nController = 1\nCreatePanel Wall, 1, 1, front, 1, 1, 0, 0, 1, 1\n\
        AddIndicator ding.wav, Key, Wall, front, 0, 0, 0.5, 0.5, 0, 7\nSetPosition -15, 4, 5\n<EndCallStation>";
    let script =
        write(&with(&format!("<Elevator 1>\n{in_car}\n<EndElevator>\n<Floor 0>\n{station}\n<EndFloor>")))
            .script;
    assert_has_lines(&script, &[in_car, "AddIndicator ding.wav, Key, Wall, front, 0, 0, 0.5, 0.5, 0, 7"]);
}

#[test]
fn a_display_above_its_plate_stays_in_its_station() {
    let station = "<CallStation 9>\nController = 1\nCreatePanel Wall, 1, 1, front, 0.2, 0.2, 0.5, 0.5, 1, 1\n\
        AddControl , 1, 1, 1, 1, 0, 0, 1, 5, Key\nAddIndicator , Key, Wall, front, 0, 0, 0.5, 0.5, 1, 7\n\
        SetPosition -15, 4, 5\n<EndCallStation>";
    let script = write(&with(&format!("<Floor 0>\n{station}\n<EndFloor>"))).script;
    assert_eq!(script.matches("<CallStation").count(), 1);
    let lines = ["<CallStation 1>", "CreatePanel Wall, 1, 1, front, 0.2, 0.2, 0.5, 0.5, 1, 1"];
    assert_has_lines(&script, &[lines[0], lines[1], "AddIndicator , Key, Wall, front, 0, 0, 0.5, 0.5, 1, 7"]);
}

#[test]
fn buttons_that_call_part_of_a_group_gain_no_direction() {
    let buttons = "CreateCallButtons , , Wall, Key, Lit, Key, Lit, 0, 5.8, 4, front, 0.5, 1, true, 1, 1";
    let stops = "If[%elevator% = 2] ServicedFloors = 0 - 8\nIf[%elevator% = 1] ServicedFloors";
    let text = WIRED.replace("If[%elevator% < 3] ServicedFloors", stops);
    let mut building =
        import_text(&format!("{text}\n<Floor 0>\nCallButtonElevators = 2\n{buttons}\n<EndFloor>"));
    let (faults, [first, _]) = round_trip_faults(&mut building);
    assert_eq!(faults, [""; 0]);
    assert_has_lines(&first.script, &["CallButtonElevators = 2", "CallButtonElevators = 1, 2"]);
}

#[test]
fn the_textures_of_a_stations_arrows_keep_their_names() {
    let loads = ["Key<A", "KeyA>", "Key[]A"].map(|name| format!("Load data/key.png, {name}, 1, 1"));
    let mut building =
        import_text(&WIRED.replace("<EndTextures>", &format!("{}\n<EndTextures>", loads.join("\n"))));
    let mut unsafe_name = building.materials.values().last().unwrap().clone();
    unsafe_name.name = "Key<Include".into();
    building.materials.add(unsafe_name);
    let written = write(&building);
    assert_has_lines(&written.script, &[&loads[0], &loads[1], &loads[2]]);
    assert!(!written.script.contains("<Include"));
    assert_eq!(written.warnings.iter().filter(|it| it.contains("the name")).count(), 1);
}

#[test]
fn a_control_on_the_outside_of_a_shaft_belongs_to_its_floor() {
    let script = write(&import_text(WIRED)).script;
    assert!(script.contains("AddActionControl Access1") && !script.contains("AddShaftActionControl"));
}

#[test]
fn odd_faces_and_doors_in_shaft_walls_come_through_twice() {
    let mut building = with(
        "<Floor 3>\nDrawWalls = true, true, false, false, false, false\nTextureOverride Key, Lit, Key, Key, Key, Key\n\
        AddCustomWall floor, Slope, Key, true, 0, 8, 0, 8, 8, 0, 8, 0, 8, 0, 0, 8, 1, 1\n\
        AddCustomWall floor, Crossed, Lit, true, 0, 0, -5, 0, 8, -5, 20, 2, -6, 20, 5, -6, 1, 1\n\
        AddShaftWall 1, Hatch, Wall, 0.3, -4, 4, 4, 4, 10, 10, 0, 0, 1, 1\n\
        AddDoor , , false, Wall, 0.2, 5, 0, -18, 14, 3, 7, 0, 1, 1\n<EndFloor>",
    );
    let (faults, [first, second]) = round_trip_faults(&mut building);
    assert_eq!(faults, [""; 0]);
    crate::write_back::surfaces::compare_within(&building, &first.read_back, 1e-5).unwrap();
    let slopes = |script: &str| {
        script.lines().filter(|it| it.contains("Slope")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(slopes(&first.script), slopes(&second.script));
}

#[test]
fn a_door_between_two_skins_hangs_in_the_same_one_however_they_are_drawn() {
    let host = |skins: &str| {
        let door = "AddDoor , , false, Wall, 0.2, 1, 0, 30, 0, 3, 7, 0, 1, 1";
        let building = with(&format!(
            "<Floor 3>\nWallOrientation = center\nDrawWalls = true, false, false, false, false, false\n{skins}\n{door}\n<EndFloor>"
        ));
        let has_door = |wall: &Wall| wall.openings.iter().any(|it| matches!(it.filling, Filling::Door(_)));
        let mut hosts = building.elements.values().filter(|element| element.name.ends_with("Skin"));
        let host = hosts.find(|element| matches!(&element.shape, Shape::Wall(wall) if has_door(wall)));
        host.unwrap().name.clone()
    };
    let skin = |name: &str, thickness: f64, x: f64| {
        format!("AddWall {name}Skin, Wall, {thickness}, {x}, -9, {x}, 9, 9, 9, 0, 0, 1, 1, false")
    };
    let (west, east) = (skin("West", 0.0, 29.75), skin("East", 0.0, 30.25));
    let expected = host(&format!("{west}\n{east}"));
    assert_eq!(host(&format!("{east}\n{west}")), expected);
    // The same western face, on a thickness that is not drawn.
    assert_eq!(host(&format!("{}\n{east}", skin("West", 0.4, 29.95))), expected);
}

#[test]
fn access_control_is_kept() {
    let door = "AddDoor , , false, Wall, 0.2, 1, 0, 15, 0, 3, 7, 0, 1, 1";
    let reader = "AddCardReader Suite 3, , , Wall, Wall, Wall, left, 14.8, 3, 0.3, 0.5, 4";
    let script = write(&with(&format!(
        "<Access>\nGroup Tenants\nSecureFloors 1, 3-5, 10\n<EndAccess>\n\
        <Floor 3>\nSetAccessPoint Suite 3, 5, 30\n{door}\nSetAccessPoint none\n{reader}\n<EndFloor>"
    )))
    .script;
    assert_has_lines(
        &script,
        &["<Access>", "Group Tenants", "SecureFloors 1, 3-5, 10", "<EndAccess>", reader],
    );
    let mut round_door =
        script.lines().map(str::trim).skip_while(|line| *line != "SetAccessPoint Suite 3, 5, 30");
    assert!(
        round_door.nth(1).unwrap().starts_with("AddDoor") && round_door.next() == Some("SetAccessPoint none")
    );
}

#[test]
fn a_run_loop_loses_only_the_lines_that_move_custom_objects() {
    let written =
        write(&with("<Function runloop>\nRotate Floor 0:Top, 0, 1, 0, 1\nPrint tick\n<EndFunction>"));
    assert!(written.script.contains("Print tick") && !written.script.contains("Floor 0:Top"));
    assert!(written.warnings.iter().any(|warning| warning.contains("Rotate Floor 0:Top")));
}

#[test]
fn manual_doors_do_not_open_themselves() {
    let mut drawn = crate::exports::tower();
    drawn.cars.update_all(|_, car| car.doors_mut().for_each(|door| door.manual = true));
    assert_has_lines(&write(&drawn).script, &["AutoDoors = false"]);

    let drive = "Speed = 5\nAcceleration = 1\nDeceleration = 1\nAssignedShaft = 1";
    let doorless =
        with(&format!("<Elevator 5>\n{drive}\nDoors = 0\nCreateElevator true, 0, 0, 0\n<EndElevator>"));
    assert_has_lines(&write(&doorless).script, &["Doors = 0"]);
}

#[test]
fn a_keypad_can_reach_the_entrance_and_floors_with_letters() {
    let mut building = Tower::new(Use::Office, 35, 2).build().unwrap();
    hoistway_sim::edit::floors::add_basement(&mut building).unwrap();
    building.groups.update_all(|_, group| group.control = Control::Destination);
    building.floors.update(FloorNumber(1), |floor| floor.label = "M".into());
    let all = building.floors.all();
    building
        .wells
        .update_all(|_, well| (well.bottom, well.top) = (all.first().unwrap(), all.last().unwrap()));
    building.cars.update_all(|_, car| (car.recall, car.decks[0].doors[0].serves) = (None, all.clone()));
    let written = write(&building);
    assert_has_lines(&written.script, &["RecallFloor = 0", "NumberID = -1"]);
    assert!(written.read_back.floors.get(FloorNumber(1)).unwrap().behaviour.keypad_number.is_some());
    assert!(written.warnings.iter().any(|warning| warning.contains("Floor M") && warning.contains("keypad")));
}

#[test]
fn names_are_transliterated_with_a_warning() {
    let mut building = crate::exports::tower();
    building.settings_mut().name = "Café Müller".into();
    building.cars.update_all(|_, car| car.name = "Лифт".into());
    let written = write(&building);
    assert_has_lines(&written.script, &["Name = Cafe Muller", "Name = Lift"]);
    for name in ["Café Müller", "Лифт"] {
        assert!(written.warnings.iter().any(|warning| warning.contains(name)), "{:?}", written.warnings);
    }
}
