//! Scripts that would hang, exhaust memory or read what they should not.

use hoistway_formats::Progress;
use hoistway_formats::legacy::Outcome;

use super::{TOWER, after_floors, entries, import_at, import_files, try_import};

#[test]
fn a_script_past_a_limit_is_refused_with_its_line() {
    let doubling = format!("Set a = xx\n{}", "Set a = %a%%a%\n".repeat(40));
    let wide = format!("Set a = {}\n<For i 1 to 1000000>\nIf[1 = 2] %a%\n<EndFor>", "x".repeat(30_000));
    for (script, line, cause) in [
        ("<Function f>\nf()\nf()\n<EndFunction>\nf()", 2, "calls within calls"),
        ("<Floors 0 to 1000000000>\n<EndFloors>", 1, "5000 floors"),
        ("<For i 1 to 999999999>\n<EndFor>", 1, "passes of a loop"),
        ("<Textures>\nLoadRange 1, 99999999, a, b%number%, 1, 1", 2, "textures"),
        (&doubling, 15, "bytes in a line"),
        (&wide, 3, "bytes run"),
    ] {
        let refusal = try_import(script).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
        assert_eq!(refusal.place.map(|place| place.line), Some(line), "{refusal}");
    }
}

#[test]
#[ignore = "runs millions of lines, which is slow without optimisation"]
fn an_endless_loop_is_refused() {
    let refusal = try_import("Set a = 0\nWhile[1 = 1] Set a = %a% + 1").unwrap_err();
    assert!(refusal.message.contains(" run"), "{refusal}");
}

#[test]
fn nonsense_is_an_ordinary_error() {
    let lift =
        "AddShaft 1, 0, 0, 0, 2\n<Elevator 1>\nAssignedShaft = 1\nAcceleration = 1\nDeceleration = 1\n";
    for (lines, cause) in [
        ("While[1 = 1] DrawWalls = true, true, true, true, true, true", "never ends"),
        ("Set a = %a%\nPrint %a%", "holds itself"),
        ("<Floor 0>\nHeight = nan", "is not a number"),
        ("<Floor 0>\nHeight = inf", "too large"),
        ("<Floor 0>\nHeight = 1 / 0", "division by zero"),
        ("<Floor 0>\nAddDoor A, 0.2, 1, 0, 0, 0, 7, 0, 1, 1", "no width"),
        ("<Floor 0>\nHeight = 999999999", "feet is too far"),
        ("<Floor 0>\nAddMovingWalkway W, 1, 1, , A, left, 0, 0, 3, 99999999, 999, 0, 1, 1", "too far away"),
        ("<Function f>\nSet a = 1", "has no <EndFunction>"),
        ("<Include test.bld>", "includes itself"),
        ("<Buildings>\nLoad TEST.bld", "loads itself"),
        (&format!("{lift}Speed = 0\nCreateElevator true, 0, 0, 0"), "Speed must first be set above 0"),
        (&format!("{lift}ServicedFloors = 0 - 999999999"), "the list has more than"),
    ] {
        let errors = entries(&after_floors(lines), Outcome::Error);
        assert!(errors.len() == 1 && errors[0].contains(cause), "{lines}: {errors:?}");
    }
    for text in ["", "Dear Sir,\nthis is a letter."] {
        assert!(try_import(text).unwrap_err().message.contains("not a Skyscraper script"));
    }
}

#[test]
fn files_outside_the_scripts_folder_and_the_installation_are_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let (outside, root) = (folder.path().join("outside.txt"), folder.path().join("sim"));
    std::fs::create_dir_all(root.join("data")).unwrap();
    std::fs::write(&outside, "<Floor 1>\n<EndFloor>").unwrap();
    let mut names =
        vec!["../outside.txt".to_owned(), "data/../../outside.txt".into(), outside.display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, root.join("link.txt")).unwrap();
        names.push("link.txt".into());
    }
    for name in names {
        std::fs::write(root.join("a.bld"), format!("<Floor 0>\n<EndFloor>\n<Include {name}>")).unwrap();
        let import = import_at(&root.join("a.bld"), &Progress::default()).unwrap();
        assert_eq!((import.building.floors.len(), import.report.errors), (1, 1), "{name}");
    }
}

#[test]
fn includes_that_include_each_other_are_an_error() {
    let files: [(&str, &[u8]); 3] = [
        ("a.bld", b"<Floor 0>\n<EndFloor>\n<Include b.txt>"),
        ("b.txt", b"<Include c.txt>"),
        ("c.txt", b"<Include b.txt>"),
    ];
    assert_eq!(entries(&import_files(&files).unwrap(), Outcome::Error), ["1: `b.txt` includes itself"]);
}

#[test]
fn an_import_can_be_cancelled() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let path = folder.path().join("tower.bld");
    std::fs::write(&path, TOWER).unwrap();
    progress.cancel();
    assert_eq!(import_at(&path, &progress).unwrap_err().message, "cancelled");
}
