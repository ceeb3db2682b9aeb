//! A write never destroys something else, and one that fails leaves nothing behind.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::command_line::{exits, text};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hoistway");
const SURVEY: &str = "time_s,from,to\n1,0,2\n";

fn folder_with_tower() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new tower.ron --floors 3 --cars 1");
    folder
}

/// Every file, link and folder, with the bytes of the files.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

fn is_refused(status: i32, folder: &Path, line: &str, cause: &str) {
    let before = contents(folder);
    let said = text(&exits(status, folder, line).stderr);
    assert!(said.contains(cause), "{line}: {said}");
    assert!(contents(folder) == before, "{line} changed the folder");
}

#[test]
fn a_pipe_is_fed_and_stays_a_pipe() {
    let folder = folder_with_tower();
    let (here, pipe) = (folder.path(), folder.path().join("pipe"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for (flag, start) in [("events", "{"), ("report", "<!DOCTYPE"), ("results", "time_s,")] {
        let path = pipe.clone();
        let reader = std::thread::spawn(|| fs::read_to_string(path).unwrap());
        exits(0, here, &format!("run tower.ron --minutes 2 --{flag} pipe"));
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap().starts_with(start));
    }
    assert_eq!(fs::read_dir(here).unwrap().count(), 2);
}

#[test]
fn a_file_that_standard_output_goes_to_gets_both() {
    let folder = folder_with_tower();
    let log = folder.path().join("log");
    let mut run = Command::new(PROGRAM);
    run.current_dir(folder.path()).args("run tower.ron --minutes 2 --events log".split(' '));
    assert!(run.stdout(File::create(&log).unwrap()).status().unwrap().success());
    let written = fs::read_to_string(log).unwrap();
    assert!(written.starts_with('{') && written.contains("Delivered per five minutes"));
}

#[test]
fn links_and_permissions_outlast_a_write() {
    let folder = folder_with_tower();
    let here = folder.path();
    fs::create_dir(here.join("real")).unwrap();
    symlink("real/new.ron", here.join("link.ron")).unwrap();
    exits(0, here, "convert tower.ron link.ron");
    fs::set_permissions(here.join("real/new.ron"), Permissions::from_mode(0o640)).unwrap();
    exits(0, here, "convert tower.ron link.ron");
    assert!(here.join("link.ron").is_symlink());
    assert_eq!(fs::read(here.join("real/new.ron")).unwrap(), fs::read(here.join("tower.ron")).unwrap());
    assert_eq!(fs::metadata(here.join("real/new.ron")).unwrap().permissions().mode() & 0o777, 0o640);
    exits(0, here, &format!("convert tower.ron {}.ron", "n".repeat(251)));
}

#[test]
fn no_output_replaces_an_input_another_output_or_a_file_of_another_kind() {
    let folder = folder_with_tower();
    let here = folder.path();
    exits(0, here, "new other.ron --floors 2 --cars 1");
    fs::write(here.join("survey-cars.csv"), SURVEY).unwrap();
    symlink("tower.ron", here.join("own.png")).unwrap();
    symlink("other.ron", here.join("other.pdf")).unwrap();
    symlink("survey-cars.csv", here.join("survey.ron")).unwrap();
    for (status, line, cause) in [
        (2, "run tower.ron --passengers survey-cars.csv --results survey.csv", "is being read"),
        (1, "convert tower.ron survey.csv", "holds something else"),
        (1, "run tower.ron --report other.ron", "is a Hoistway building"),
        (1, "run tower.ron --events survey-cars.csv", "is a table"),
        (2, "run tower.ron --events out --report ./out", "two results"),
        (2, "run tower.ron --events a-cars.csv --results a.csv", "two results"),
        (2, "render tower.ron own.png", "is being read"),
        (1, "convert tower.ron other.pdf", "links to other.ron"),
        (1, "new survey.ron", "is a table"),
    ] {
        is_refused(status, here, line, cause);
    }
    for _ in 0..2 {
        exits(0, here, "run tower.ron --minutes 1 --results again.csv --report again.txt");
    }
}

#[test]
fn no_output_replaces_a_file_that_the_building_uses() {
    let folder = folder_with_tower();
    let here = folder.path();
    exits(0, here, "convert tower.ron desk.glb");
    image::RgbImage::new(2, 2).save(here.join("oak.png")).unwrap();
    let building = r#"(version: 1, floors: { 0: (label: "G", height: 3.2, interfloor: 0.3) },
        materials: { 1: (name: "Oak", image: File("oak.png")) },
        elements: {
            1: (on: Floors("0"), shape: Prop(file: File("desk.glb"), at: (0, 0))),
            2: (on: Floors("0"), shape: Reference(file: File("tower.ron"), at: (50, 0))),
        })"#;
    fs::write(here.join("office.ron"), building).unwrap();
    for line in ["convert office.ron desk.glb", "convert office.ron tower.ron", "render office.ron oak.png"] {
        is_refused(1, here, line, "the building uses this file");
    }
}

#[test]
fn a_failed_write_leaves_nothing_behind_and_names_the_cause() {
    let folder = folder_with_tower();
    let here = folder.path();
    fs::create_dir(here.join("folder.bld")).unwrap();
    fs::write(here.join("locked.bld"), "# Mine").unwrap();
    fs::set_permissions(here.join("locked.bld"), Permissions::from_mode(0o444)).unwrap();
    symlink("circle.ron", here.join("circle.ron")).unwrap();
    symlink("gone/a.ron", here.join("lost.ron")).unwrap();
    for (name, cause) in [
        ("folder.bld", "it is a folder"),
        ("locked.bld", "read-only"),
        ("circle.ron", "in a circle"),
        ("lost.ron", "links to gone/a.ron"),
        ("gone/a.bld", "its folder or drive is not there"),
        ("tower.ron/a.pdf", "a file stands where"),
    ] {
        is_refused(1, here, &format!("convert tower.ron {name}"), cause);
    }

    // The script fits in this limit, and one of its textures does not.
    exits(0, here, "convert tower.ron whole.bld");
    let blocks = fs::metadata(here.join("whole.bld")).unwrap().len() / 512 + 1;
    fs::remove_dir_all(here.join("data")).unwrap();
    let (before, line) =
        (contents(here), format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" convert tower.ron a.bld"));
    let said =
        text(&Command::new("sh").current_dir(here).args(["-c", &line, PROGRAM]).output().unwrap().stderr);
    assert!(said.contains("data/hoistway") && said.contains("larger than"), "{said}");
    assert!(contents(here) == before);

    fs::write(here.join("data"), "").unwrap();
    is_refused(1, here, "convert tower.ron a.bld", "data: a folder of this name is needed");
}
