//! Unsaved work after a crash or a hang.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};
use hoistway::app::Startup;

use super::documents::{is_unsaved, name_in, rename_outside, saved_tower};
use crate::driver::Driver;

fn start(beside: &Path, file: Option<&Path>) -> Driver {
    Driver::start(Startup {
        file: file.map(Into::into),
        data_folder: beside.parent().map(Into::into),
        ..Startup::default()
    })
}

fn spare_files(beside: &Path, extension: &str) -> usize {
    let files = fs::read_dir(beside.with_file_name("recovery")).into_iter().flatten().flatten();
    files.filter(|file| file.file_name().to_string_lossy().ends_with(extension)).count()
}

/// A window on the file, with a change that has been copied aside.
fn with_unsaved_work(path: &Path) -> Driver {
    let mut driver = start(path, Some(path));
    driver.fill("Building name", "Unsaved");
    driver.wait_until("the work is copied", |_| spare_files(path, ".ron") == 1);
    driver
}

fn recover(driver: &mut Driver) {
    driver.click("Recover");
    driver.settle();
    assert_eq!((driver.building().settings.name.as_str(), is_unsaved(driver)), ("Unsaved", true));
}

#[test]
fn work_is_offered_back_once_its_window_has_ended_and_until_it_is_saved() {
    let (_folder, path) = saved_tower();
    let mut first = with_unsaved_work(&path);
    let mut second = start(&path, None);
    first.wait_until("it answers that it has not hung", |_| spare_files(&path, ".ask") == 0);
    assert!(!second.shows("Hoistway stopped"), "a running window's work is its own");
    drop(first);

    second.wait_until("the work is offered", |driver| driver.shows("Hoistway stopped with unsaved work"));
    recover(&mut second);
    second.shortcut(Modifiers::COMMAND, Key::S);
    second.settle();
    drop(second);
    assert_eq!((name_in(&path).as_str(), spare_files(&path, "")), ("Unsaved", 0));
}

#[test]
fn the_work_of_a_window_that_draws_no_more_frames_is_offered() {
    let (_folder, path) = saved_tower();
    let _hung = with_unsaved_work(&path);
    let mut second = start(&path, None);
    second.wait_until("the work is offered", |driver| driver.shows("is not responding"));
    recover(&mut second);
}

#[test]
fn discarding_asks_first() {
    let (_folder, path) = saved_tower();
    drop(with_unsaved_work(&path));
    let mut driver = start(&path, None);
    for (answer, left) in [("Keep it", 1), ("Discard", 0)] {
        driver.click("Discard…");
        driver.click(answer);
        assert_eq!(spare_files(&path, ".ron"), left);
    }
}

#[test]
fn recovered_work_is_not_saved_over_a_newer_file_unasked() {
    let (_folder, path) = saved_tower();
    drop(with_unsaved_work(&path));
    rename_outside(&path, "Newer");
    let mut driver = start(&path, None);
    recover(&mut driver);
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.settle();
    assert!(driver.shows("Save where?") && name_in(&path) == "Newer");
}
