//! The quirks of the language, and what the report says of them.

use hoistway_formats::legacy::Outcome;
use hoistway_sim::building::{Face, FloorNumber, Look, Shape};
use hoistway_sim::units::FOOT;

use super::{TOWER, after_floors, entries, import_files, named, try_import};

/// What the variable `a` holds once some lines have run without an error.
fn value_after(lines: &str) -> String {
    let import = after_floors(&format!("{lines}\n<Globals>\nName = %a%\n<EndGlobals>"));
    assert_eq!(entries(&import, Outcome::Error), [""; 0], "{lines}");
    import.building.settings.name.clone()
}

#[test]
fn lines_are_rewritten_as_the_original_rewrites_them() {
    for (lines, value) in [
        ("Set a = 1 + 2 * 5", "15"),
        ("Set a = 10 / 3 * 3 # rounds at each step", "9.999999"),
        ("Set a = Sky Deck (2 + 1)", "SkyDeck3"),
        ("Set 7 = 2\nset a = %7% * %7%", "4"),
        ("Set A = 1", "%a%"),
        ("Set b = %floor%\n<Floor 2>\nSet a = %b%\n<EndFloor>", "2"),
        ("Set a = no\nSet h = 1 / 2\nIf[%h% = 0.5] Set a = yes", "no"),
        ("If[1 < 2] if[2 > 1] Set a = chained", "chained"),
        ("Set a = FLOOR(1 + 1).base", "26"),
        ("<Floor 2>\nAltitude = 12345.67\n<EndFloor>\nSet a = Floor(2).Altitude", "12345.7"),
        ("<Floor 1>\nSet a = Floor(%floor% + 1).Altitude + %fullheight%\n<EndFloor>", "36"),
        ("Set a = x\n<For i 3 to 2>\n<For j 1 to 2>\nSet a = %a%%i%%j%\n<EndFor>\n<EndFor>", "x31322122"),
        ("<For a 1 to 2>\n<EndFor>", "%a%"),
        ("Set a = 1\nWhile[%a% < 100] Set a = %a% * 3", "243"),
        ("Set a = x\n<Floors 2 to 0>\nSet a = %a%%floor%\n<EndFloor>", "x210"),
        ("Set a = x\n<Floors 0 to 2>\nIf[%floor% = 1] Exit\nSet a = %a%%floor%\n<EndFloors>", "x02"),
    ] {
        assert_eq!(value_after(lines), value, "{lines}");
    }
}

#[test]
fn functions_run_in_the_callers_section_and_the_first_definition_wins() {
    let define = |name: &str, body: &str| format!("<Function {name}>\n{body}\n<EndFunction>\n");
    let join = define("join", "Set a = %param1%x%param2%x%param3%");
    assert_eq!(value_after(&format!("{join}{}join(1 + 1, b)", define("join", "Set a = 0"))), "2xbx");
    assert_eq!(value_after(&format!("{join}<Floor 1>\njoin(%height%, abs(-3))\n<EndFloor>")), "10x3x");
    assert_eq!(value_after(&format!("{join}{}outer(7)", define("outer", "join(%param1%)"))), "7xx");
    let count = define("count", "Set a = %a% + 1");
    assert_eq!(value_after(&format!("{count}Set a = 0\nWhile[%a% < 5] count()")), "5");
    let once = define("once", "While[%a% < 5] Set a = %a% + 1");
    assert_eq!(value_after(&format!("{once}Set a = 0\nonce()")), "1");
}

#[test]
fn an_override_lasts_for_one_line_even_a_false_if() {
    let wall = |name: &str| format!("AddWall {name}, A, 0, 0, 0, 9, 0, 9, 9, 0, 0, 1, 1, false\n");
    let over = "TextureOverride B, B, B, B, B, B\n";
    let lines = format!(
        "<Floor 0>\n{over}\n# blank lines do not count\n{}{over}If[1 = 2] Exit\n{}<EndFloor>",
        wall("One"),
        wall("Two")
    );
    let building = after_floors(&lines).building;
    let texture = |name: &str| {
        let Shape::Wall(wall) = &named(&building, name)[0].shape else { panic!("not a wall") };
        let Look::Material(id) = wall.faces.get(Face::Left).unwrap().look() else { panic!("a stock finish") };
        building.materials.get(id).unwrap().name.clone()
    };
    assert_eq!([texture("One"), texture("Two")], ["B", "A"]);
}

#[test]
fn altitudes_stack_away_from_the_ground_unless_they_are_given() {
    let basement = "<Floor -1>\nHeight = 7\nInterfloorHeight = 1\n<EndFloor>\n";
    let building = after_floors(&format!("{basement}<Floor 2>\nAltitude = 17\n<EndFloor>")).building;
    let feet: Vec<_> =
        (-1..=2).map(|floor| (building.floors.elevation(FloorNumber(floor)).0 / FOOT).round()).collect();
    assert_eq!(feet, [-7.0, 2.0, 14.0, 19.0]);

    let floors = "<Floors 0 to 1>\nHeight = 10\nInterfloorHeight = 2\n<EndFloors>";
    let on_top = try_import(&format!("<Globals>\nInterfloorOnTop = TRUE\n<EndGlobals>\n{floors}")).unwrap();
    assert_eq!(on_top.building.floors.elevation(FloorNumber(1)).0, 3.6576);
}

#[test]
fn the_report_names_what_the_original_ignores_in_silence() {
    let import = after_floors(
        "Height = 3\n<Elevator 1>\nAcceleraton = 1\nDoors=2\n<EndElevator>\n<EndFloor>\nHorizScale = 1\nlater(1)\n\
         <Floors 0 to 2>\nif(%floor% = 0) Exit\n<EndFloors>",
    );
    let ignored = entries(&import, Outcome::Ignored);
    assert_eq!(ignored[0], "11: `Height` does nothing here (it belongs in <Floor>)");
    assert_eq!(ignored[1], "13: `Acceleraton` is not a command (did you mean `Acceleration`?)");
    assert_eq!(ignored[2], "14: `Doors` is not recognised without a space after it");
    assert!(ignored[3].starts_with("16: `<EndFloor>` neither opens nor closes"));
    assert_eq!(ignored[4], "17: `HorizScale` has no effect any more");
    assert_eq!(ignored[5], "18: no function named `later` has been defined yet");
    assert_eq!(ignored[6], "20: `if` needs its condition in square brackets");
    let report = &import.report;
    assert_eq!(
        report.entries.iter().find(|entry| entry.diagnostic.message.contains("`if`")).unwrap().count,
        3
    );
    assert_eq!(report.commands, report.mapped + report.skipped + report.errors);
}

#[test]
fn a_bad_line_is_reported_where_it_is_and_the_rest_imports() {
    let import = after_floors(
        "<Floors 0 to 2>\n  AddWall Bad, A, 0,  %widht%, 0, 9, 0, 9, 9, 0, 0, 1, 1, false\nAddWall Short, A\n\
         If[1 = 2] Set a = Floor(9).Base\nSet a = Floor(1).Foo\nSet height = 1\nIf[1 == 1] Exit\n\
         AddWall Good, A, 0, 0, 0, 9, 0, 9, 9, 0, 0, 1, 1, false\n<EndFloors>",
    );
    let errors = entries(&import, Outcome::Error);
    assert_eq!(errors[0], "12: `%widht%` is not a number (the variable `widht` is not set here)");
    assert_eq!(import.report.entries[0].diagnostic.place.unwrap().column, 23);
    assert_eq!(errors[1..3], ["13: AddWall takes 14 arguments, not 2", "14: there is no floor 9"]);
    assert_eq!((errors.len(), import.report.errors), (6, 18));
    assert_eq!(named(&import.building, "Good")[0].on.floors().len(), 3);
}

#[test]
fn tags_that_stop_the_original_are_reported_and_taken_as_meant() {
    let import = after_floors(
        "<Floors 1 to 1>\nID = One\n<EndFloors>\n<Floor 2>\nID = Two\n<EndFloor>\n<Floor 0> #why\nID = G\n<EndFloor>\n\
         <Floor 1 + 1>\nID = Wrong\n<EndFloor>\n<Elevator 3>\n<EndElevator>",
    );
    let errors = entries(&import, Outcome::Error);
    let lines: Vec<_> = errors.iter().map(|error| &error[..2]).collect();
    assert_eq!(lines, ["14", "17", "20", "23"], "{errors:?}");
    let labels: Vec<_> = import.building.floors.iter().map(|(_, floor)| floor.label.as_str()).collect();
    assert_eq!(labels, ["G", "One", "Two"]);
}

#[test]
fn a_missing_texture_is_one_entry_however_often_it_is_used() {
    let import = after_floors(
        "<Floors 0 to 2>\nAddWall W, Red Brick, 0, 0, 0, 9, 0, 9, 9, 0, 0, 1, 1, false\n<EndFloors>",
    );
    let missing = entries(&import, Outcome::Missing);
    assert_eq!(missing[2..], ["12: no texture is named `RedBrick`, so a plain finish stands in"]);
    let brick = import.building.materials.values().find(|material| material.name == "RedBrick").unwrap();
    assert!(brick.colour.0 > brick.colour.2 + 50);
}

#[test]
fn includes_and_images_are_found_in_any_case_and_with_any_slashes() {
    let script = "<Include DATA\\Scripts\\more.TXT>\n<Textures>\nLoad Data/WALL.png, Wall, 1, 1\n<EndTextures>\nlevels()";
    let include = "<Function levels>\n<Floor 0>\nHeight = x\n<EndFloor>\n<EndFunction>\nnonsense";
    let files: [(&str, &[u8]); 3] = [
        ("buildings/a.bld", script.as_bytes()),
        ("data/scripts/More.txt", include.as_bytes()),
        ("data/wall.png", b""),
    ];
    let import = import_files(&files).unwrap();
    assert_eq!((import.building.floors.len(), entries(&import, Outcome::Missing).len()), (1, 0));
    let ignored =
        &import.report.entries.iter().find(|entry| entry.outcome == Outcome::Ignored).unwrap().diagnostic;
    assert!(ignored.file.as_ref().unwrap().ends_with("More.txt") && ignored.place.unwrap().line == 6);
}

#[test]
fn a_script_imports_the_same_however_it_was_saved() {
    let script = TOWER.replace("Test Tower", "Café Tower");
    let import = |name: &str, bytes: &[u8]| {
        let mut building = import_files(&[(name, bytes)]).unwrap().building;
        building.settings_mut().source_files.clear();
        building
    };
    let clean = import("a.bld", script.as_bytes());
    let utf16: Vec<_> =
        "\u{feff}".encode_utf16().chain(script.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<_> = script.chars().map(|letter| letter as u8).collect();
    let untidy = format!("\u{feff}{}", script.trim_end().replace(", ", ",\t").replace('\n', "\r\n\t"));
    for (name, bytes) in
        [("A.BLD", &utf16[..]), ("my café/a.bld.txt", &windows_1252), ("a.bld", untidy.as_bytes())]
    {
        assert!(import(name, bytes) == clean, "{name}");
    }
    assert_eq!(clean.settings.name, "Café Tower");
}

#[test]
fn a_no_break_space_is_a_space() {
    let import = after_floors(
        "<Floor\u{a0}1>\n\u{a0}AddWall\u{a0}W, A, 0,\u{202f}0, 0, 9, 0, 9, 9, 0, 0, 1, 1, false\n<EndFloor>",
    );
    assert_eq!((named(&import.building, "W").len(), entries(&import, Outcome::Ignored).len()), (1, 0));
}

#[test]
fn a_range_in_a_singular_tag_gets_the_plural_as_its_hint() {
    assert_eq!(
        entries(&after_floors("<Floor 1 to 2>\nID = X\n<EndFloor>"), Outcome::Error),
        ["11: <Floor> takes one number, not a range (a range is written with the plural: `<Floors 1 to 2>`)"]
    );
}

#[test]
fn a_value_that_is_not_read_as_it_was_meant_gets_a_warning() {
    let import = after_floors(
        "\u{feff}<Floor 1>\n\u{200b}Height = 10 1/2\n<EndFloor>\n<Globals>\nName = 10 20\nCollisions = Yes\n<EndGlobals>",
    );
    let said = entries(&import, Outcome::Ignored);
    assert!(said.len() == 2 && said[0].starts_with("12: `10 1/2` is read as `101/2`"), "{said:?}");
    assert_eq!(said[1], "16: `Yes` is read as false (write `true`)");
}
