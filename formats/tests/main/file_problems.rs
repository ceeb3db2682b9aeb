//! The problems of sounds and of an animation's pictures.

use std::fs;
use std::path::Path;

use hoistway_formats::{FileChecker, OpenOptions, Progress, Severity};
use hoistway_sim::building::{FloorNumber, Object};
use hoistway_sim::checks::Problem;

/// The problems of a one-floor building that plays these sounds, saved in a folder with `rest` as more fields.
fn problems(folder: &Path, sounds: &[&str], rest: &str) -> Vec<Problem> {
    let sounds: String =
        sounds.iter().map(|file| format!(r#"(name: "A", file: {file}, at: (0, 0, 0)),"#)).collect();
    let floor =
        format!(r#"(label: "G", height: 3, interfloor: 0.3, behaviour: (effects: (sounds: [{sounds}])))"#);
    let path = folder.join("hall.ron");
    fs::write(&path, format!("(version: 2, floors: {{0: {floor}}}, {rest})")).unwrap();
    let opened = hoistway_formats::open(&path, &OpenOptions::default(), &Progress::default()).unwrap();
    FileChecker::default().check(&opened.building).into_iter().map(|found| found.problem).collect()
}

#[test]
fn a_missing_or_damaged_sound_is_a_warning_on_what_plays_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.wav"), "RIFF").unwrap();
    let header = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0";
    fs::write(folder.path().join("good.wav"), [&header[..], b"data\x02\0\0\0\0\0"].concat()).unwrap();
    let files = ["bad.wav", "gone.ogg", "good.wav", "voice/*.wav"].map(|name| format!("File({name:?})"));
    let found = problems(folder.path(), &files.each_ref().map(String::as_str), "");
    assert_eq!(found.len(), 2, "{found:?}");
    for (problem, name) in found.iter().zip(["bad.wav", "gone.ogg"]) {
        assert!(problem.message.contains(name), "{}", problem.message);
        assert_eq!(problem.severity, Severity::Warning);
        assert_eq!(problem.objects, [Object::Floor(FloorNumber(0))]);
    }
}

#[test]
fn the_sounds_that_a_skyscraper_folder_lacks_share_one_note() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/Bell.wav"), "").unwrap();
    let files = ["bell", "hum", "fan"].map(|name| format!(r#"Legacy("data/{name}.wav")"#));
    let settings = format!("settings: (legacy_root: {:?})", folder.path());
    let found = problems(folder.path(), &files.each_ref().map(String::as_str), &settings);
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].severity, Severity::Note);
    assert!(found[0].message.ends_with(": data/fan.wav, data/hum.wav"), "{}", found[0].message);
}

#[test]
fn a_missing_picture_of_an_animation_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let sign = r#"materials: {1: (name: "Sign", animation: (frames: [(image: File("two.png"), time: 1)]))}"#;
    let found = problems(folder.path(), &[], sign);
    assert!(found.len() == 1 && found[0].message.contains("two.png"), "{found:?}");
}
