//! `hoistway run --dispatcher-command`, with programs that work and programs that do not.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::command_line::{exits, json_of, text};

fn with_tower() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new a.ron --floors 8 --cars 3");
    folder
}

fn run(folder: &Path, program: &str, flags: &str) -> Output {
    fs::write(folder.join("my dispatcher.py"), program).unwrap();
    let line = format!("run a.ron --json --traffic lunch --minutes 10 --no-walking {flags}");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoistway"));
    command.current_dir(folder).args(line.split_whitespace());
    command.args(["--dispatcher-command", "python3 'my dispatcher.py'"]).output().unwrap()
}

/// A program that does this with each `question`.
fn answering(statement: &str) -> String {
    format!("import json, sys, time\nfor question in map(json.loads, sys.stdin):\n    {statement}\n")
}

#[test]
fn the_python_example_beats_a_program_that_always_picks_one_car() {
    let folder = with_tower();
    let example = include_str!("../designer/examples/dispatcher.py");
    let clever = json_of(&run(folder.path(), example, "--runs 2"));
    assert_eq!(clever["delivered"], clever["passengers"]);
    assert!(clever["confidence_95"]["mean_wait_s"].as_f64() > Some(0.0), "each run has its own seed");

    let first_car = answering(r#"print('{"offer": 0}', flush=True)"#);
    let simple = json_of(&run(folder.path(), &first_car, "--runs 2"));
    assert!(simple["mean_wait_s"].as_f64() > clever["mean_wait_s"].as_f64(), "{simple} {clever}");
}

#[test]
fn a_program_is_told_destinations_only_with_keypads() {
    let folder = with_tower();
    let program =
        answering(r#"assert question["call"]["destination"] is not None; print('{"offer": 0}', flush=True)"#);
    assert!(run(folder.path(), &program, "--dispatcher destination --events e.jsonl").status.success());
    assert!(fs::read_to_string(folder.path().join("e.jsonl")).unwrap().contains("boarded"));
    assert!(text(&run(folder.path(), &program, "").stderr).contains("AssertionError"));
}

#[test]
fn a_program_that_dies_stalls_or_talks_nonsense_is_a_clear_error() {
    let folder = with_tower();
    let cases = [
        ("sys.exit(3)", "", "ended without answering (exit status: 3)"),
        ("time.sleep(1000)", "--dispatcher-timeout 0.2", "gave no answer in 0.2 s"),
        ("print('hello', flush=True)", "", "answered `hello`: an answer is one line"),
        ("print('x' * 10**6, end='', flush=True)", "", "answered `xxx"),
        (r#"print('{"offer": 3}', flush=True)"#, "", "numbered 0 to 2"),
        (r#"print('{"offer": -1}', flush=True)"#, "", "numbered 0 to 2"),
        (r#"print('{"offer": null}', flush=True)"#, "", "never chose a car"),
    ];
    for (statement, flags, cause) in cases {
        let output = run(folder.path(), &answering(statement), flags);
        assert!(text(&output.stderr).contains(cause), "{statement}: {output:?}");
        assert!(output.status.code() == Some(1) && output.stdout.is_empty());
    }
    let missing = exits(1, folder.path(), "run a.ron --dispatcher-command ./no-such-program");
    assert!(text(&missing.stderr).contains("cannot start `./no-such-program`"));
}
