//! The commands that need no window, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use hoistway_sim::building::Use;
use hoistway_sim::template::Tower;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoistway"));
    command.current_dir(folder).args(line.split(' '));
    command
}

pub(crate) fn exits(status: i32, folder: &Path, line: &str) -> Output {
    let output = command(folder, line).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

pub(crate) fn json_of(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[test]
fn new_makes_the_tower_that_info_describes_and_check_passes() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    exits(0, here, "new a.ron --floors 3 --cars 2 --floor-height 4 --speed 1.75 --people-per-floor 11");
    let info = json_of(&exits(0, here, "info a.ron --json"));
    assert_eq!(info["floors"][2]["elevation_m"], 8.0);
    assert_eq!(info["floors"][2]["height_m"], 4.0);
    assert_eq!(info["stairs"], json!([{ "bottom": 0, "top": 2 }]));
    assert_eq!(info["cars"][1]["speed_mps"], 1.75);
    assert_eq!(info["cars"][1]["decks"], json!([{ "serves": [0, 1, 2] }]));
    assert_eq!(info["population"], 22);
    assert!(info["surface_m2"].as_f64().unwrap() > 1000.0 && info.get("import").is_none());
    assert_eq!(text(&exits(0, here, "check a.ron").stdout), "a.ron: no problems\n");

    exits(0, here, "convert a.ron b.RON");
    assert_eq!(fs::read(here.join("a.ron")).unwrap(), fs::read(here.join("b.RON")).unwrap());
}

#[test]
fn errors_in_the_input_exit_1_and_say_where() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("typo.ron"), "(version: 1,\n  flors: {})").unwrap();
    let refused = exits(1, here, "info typo.ron --json");
    assert!(
        text(&refused.stderr).contains("typo.ron:2:3: unknown field `flors`") && refused.stdout.is_empty()
    );
    assert_eq!(json_of(&exits(1, here, "check typo.ron --json"))["problems"][0]["line"], 2);
    assert!(text(&exits(1, here, "check missing.ron").stderr).contains("no such file"));

    let mut building = Tower::new(Use::Office, 3, 1).build().unwrap();
    building.cars.update_all(|_, car| car.speed.0 = 0.0);
    hoistway_formats::save(&building, &here.join("stuck.ron")).unwrap();
    let report = json_of(&exits(1, here, "check stuck.ron --json"));
    assert_eq!(report["problems"][0]["severity"], "error");
    assert_eq!(report["problems"][0]["objects"], json!(["Car 1"]));
}

#[test]
fn wrong_usage_exits_2_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for line in
        ["new a.ron --floors 1", "new a.ron --speed NaN", "new a.bld", "convert a.ron b.doc", "info", "chekc"]
    {
        assert!(!exits(2, folder.path(), line).stderr.is_empty());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn help_version_and_completions_are_there() {
    let here = Path::new(".");
    assert!(text(&exits(0, here, "--version").stdout).contains(env!("CARGO_PKG_VERSION")));
    assert!(text(&exits(0, here, "completions bash").stdout).contains("--people-per-floor"));
    for command in ["new", "info", "check", "convert", "run", "calc", "size", "render"] {
        assert!(text(&exits(0, here, &format!("{command} --help")).stdout).contains("Example"), "{command}");
    }
}

/// Kills a command again and again as it replaces the first of some files.
pub(crate) fn kill_while_saving(line: &str, files: &[(&str, &[u8])], kills: usize) {
    let prepare = || {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        folder
    };
    let ((name, old), reference) = (files[0], prepare());
    exits(0, reference.path(), line);
    let new = fs::read(reference.path().join(name)).unwrap();
    assert_ne!(new, old);

    let mut random = rand_pcg::Pcg64::seed_from_u64(8);
    // Closes in on the moment when the file is replaced, however quick the disk is.
    let mut window = Duration::from_micros(200);
    let mut replaced = 0;
    for _ in 0..kills {
        let folder = prepare();
        let path = folder.path().join(name);
        let mut child = command(folder.path(), line).stdout(Stdio::null()).spawn().unwrap();
        let untouched =
            || fs::read_dir(folder.path()).unwrap().count() == files.len() && fs::read(&path).unwrap() == old;
        while untouched() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        let deadline = Instant::now() + window.mul_f64(random.random());
        while Instant::now() < deadline {}
        child.kill().unwrap();
        child.wait().unwrap();

        let left = fs::read(&path).unwrap();
        assert!(left == old || left == new, "a damaged file of {} bytes", left.len());
        let backup = format!("{name}.bak");
        if left == new && reference.path().join(&backup).exists() {
            assert_eq!(
                fs::read(folder.path().join(backup)).unwrap(),
                old,
                "replaced before its backup was whole"
            );
        }
        replaced += usize::from(left == new);
        window = window.mul_f64(if left == new { 0.7 } else { 1.4 }).min(Duration::from_millis(200));
    }
    println!("{replaced} of {kills} kills came after the file was replaced");
    assert!(replaced > 0, "no save ever finished");
}

#[test]
fn a_save_killed_at_any_moment_leaves_the_old_file_or_the_new() {
    kill_while_saving("new a.ron --floors 20 --cars 4", &[("a.ron", b"the old file")], 200);
}

#[test]
fn a_run_that_would_take_minutes_is_refused_with_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new a.ron --floors 5000");
    let said = text(&exits(1, folder.path(), "run a.ron --no-walking").stderr);
    assert!(said.contains("5000 stops are too many; the limit is 150000000"), "{said}");
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_building() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["chek", "chek tower.ron", "--legacy-root . chek"] {
        let said = exits(2, folder.path(), line).stderr;
        assert!(text(&said).contains("'chek' is neither a command nor a file"), "{line}");
    }
    assert!(text(&exits(0, folder.path(), "check --help").stdout).contains("--all"));
}
