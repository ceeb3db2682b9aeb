//! Importing Skyscraper scripts.

mod car_edits;
mod elements;
mod fuzz;
mod language;
mod real_buildings;
mod refusals;

use std::fs;

use hoistway_formats::legacy::{Outcome, Report};
use hoistway_formats::{Diagnostic, OpenOptions, Progress, open};
use hoistway_sim::building::{Building, Element};

/// A small tower that uses nearly every command.
const TOWER: &str = include_str!("legacy_import/tower.bld");

#[derive(Debug)]
struct Import {
    building: Building,
    report: Report,
}

fn import_at(path: &std::path::Path, progress: &Progress) -> Result<Import, Diagnostic> {
    let opened = open(path, &OpenOptions::default(), progress)?;
    Ok(Import { building: opened.building, report: opened.import.expect("a script has a report") })
}

/// Imports the first of some files, which are written to a folder of their own.
fn import_files(files: &[(&str, &[u8])]) -> Result<Import, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    import_at(&folder.path().join(files[0].0), &Progress::default())
}

fn try_import(script: &str) -> Result<Import, Diagnostic> {
    import_files(&[("test.bld", script.as_bytes())])
}

/// Imports some lines that follow three floors, 10 feet high with 2 between, and textures A and B.
/// The first of them is line 11.
fn after_floors(lines: &str) -> Import {
    let floors = "<Floors 0 to 2>\nHeight = 10\nInterfloorHeight = 2\n<EndFloors>\n";
    let textures = "<Textures>\nLoad a.png, A, 1, 1\nLoad b.png, B, 0.5, 2\n<EndTextures>\n\n\n";
    try_import(&format!("{floors}{textures}{lines}")).unwrap()
}

/// Each entry of one kind, as `line: message (hint)`.
fn entries(import: &Import, outcome: Outcome) -> Vec<String> {
    let chosen =
        import.report.entries.iter().filter(|entry| entry.outcome == outcome).map(|entry| &entry.diagnostic);
    let describe = |said: &Diagnostic| {
        let hint = said.hint.as_ref().map_or(String::new(), |hint| format!(" ({hint})"));
        format!("{}: {}{hint}", said.place.map_or(0, |place| place.line), said.message)
    };
    chosen.map(describe).collect()
}

fn named<'a>(building: &'a Building, name: &str) -> Vec<&'a Element> {
    building.elements.values().filter(|element| element.name == name).collect()
}

#[test]
fn an_elevator_under_two_controllers_is_reported() {
    let mentions = |script: &str| {
        let report = try_import(script).unwrap().report;
        let is_it = |entry: &&hoistway_formats::legacy::Entry| {
            entry.diagnostic.message.contains("several controllers")
        };
        report.entries.iter().filter(is_it).map(|entry| entry.outcome).collect::<Vec<_>>()
    };
    assert_eq!(mentions(TOWER), []);
    let shared = format!("{TOWER}\n<Floor 1>\nCallButtonElevators = 1\n<EndFloor>\n");
    assert_eq!(mentions(&shared), [Outcome::Approximated]);
}
