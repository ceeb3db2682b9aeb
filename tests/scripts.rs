//! Saving into a script, from the command line and from the window.

use std::fs;
use std::path::PathBuf;

use egui::{Event, Key, Modifiers, vec2};
use hoistway::app::Startup;
use hoistway::editor::Tab;
use hoistway_sim::building::Object;
use hoistway_sim::edit::elements::{Scope, move_by};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::FOOT;
use tempfile::TempDir;

use crate::command_line::{exits, kill_while_saving, text};
use crate::driver::Driver;

const SCRIPT: &str = "AddWall external, Fence, Default, 1, 0, 20, 10, 20, 3, 3, 0, 0, 0, 0  # by the road\r\n\
    <Globals>\r\nName = Lodge\r\n<EndGlobals>\r\n\
    <Floors 0 to 1>\r\nHeight = 10\r\nInterfloorHeight = 1\r\n<EndFloors>\r\n";

fn script_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lodge.bld");
    fs::write(&path, SCRIPT).unwrap();
    (folder, path)
}

#[test]
fn update_writes_only_what_was_edited_and_keeps_a_backup() {
    let (folder, path) = script_file();
    let (here, read) = (folder.path(), |name: &str| fs::read_to_string(folder.path().join(name)).unwrap());
    exits(0, here, "convert lodge.bld lodge.ron");
    assert_eq!(text(&exits(0, here, "update lodge.bld lodge.ron --dry-run").stdout), "");
    fs::write(here.join("lodge.ron"), read("lodge.ron").replace("\"Lodge\"", "\"Inn\"")).unwrap();
    let diff = text(&exits(0, here, "update lodge.bld lodge.ron --dry-run").stdout);
    assert!(
        diff.starts_with("--- lodge.bld\n+++ lodge.bld\n@@ ")
            && diff.contains("\n-Name = Lodge\r\n+Name = Inn\r\n"),
        "{diff}"
    );
    exits(0, here, "update lodge.bld lodge.ron --output inn.bld");
    assert_eq!([read("lodge.bld"), read("inn.bld")], [SCRIPT.into(), SCRIPT.replace("Lodge", "Inn")]);
    for _ in 0..2 {
        exits(0, here, "update lodge.bld lodge.ron");
        assert_eq!([read("lodge.bld"), read("lodge.bld.bak")], [read("inn.bld"), SCRIPT.into()]);
    }

    let theirs = SCRIPT.replace("3, 3", "5, 5");
    fs::write(&path, &theirs).unwrap();
    assert!(text(&exits(1, here, "update lodge.bld lodge.ron").stderr).contains("would undo"));
    exits(2, here, "update lodge.ron lodge.bld");
    exits(2, here, "update lodge.bld lodge.ron --output lodge.ron");
    assert_eq!(read("lodge.bld"), theirs);
}

#[test]
fn an_update_killed_at_any_moment_leaves_the_old_script_or_the_new_with_its_backup() {
    let (folder, _) = script_file();
    exits(0, folder.path(), "convert lodge.bld lodge.ron");
    let edited = fs::read_to_string(folder.path().join("lodge.ron")).unwrap().replace("\"Lodge\"", "\"Inn\"");
    let files = [("lodge.bld", SCRIPT.as_bytes()), ("lodge.ron", edited.as_bytes())];
    kill_while_saving("update lodge.bld lodge.ron", &files, 100);
}

fn opened() -> (Driver, TempDir, PathBuf) {
    let (folder, path) = script_file();
    let mut driver = Driver::start(Startup { file: Some(path.clone()), ..Startup::default() });
    driver.show_tab(Tab::Script);
    driver.settle();
    (driver, folder, path)
}

fn fence(driver: &Driver) -> Object {
    Object::Element(driver.building().elements.ids().next().unwrap())
}

fn move_fence(driver: &mut Driver) {
    let fence = fence(driver);
    driver
        .editor_mut()
        .edit("Move", |building| move_by(building, &[fence], DVec2::Y * FOOT, Scope::AllFloors));
    driver.frames(2);
    driver.settle();
}

fn shown(driver: &Driver) -> &str {
    &driver.app().parts.session.script.as_ref().unwrap().text
}

fn press_save(driver: &mut Driver) {
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.settle();
    driver.frames(12);
    driver.settle();
}

fn is_unsaved(driver: &Driver) -> bool {
    driver.app().parts.session.is_unsaved(driver.editor())
}

#[test]
fn saving_shows_the_diff_first_and_undo_still_works_after() {
    let (mut driver, folder, path) = opened();
    move_fence(&mut driver);
    assert!(shown(&driver).contains("0, 21, 10, 21"));
    press_save(&mut driver);
    assert!(driver.shows("+AddWall external, Fence, Default, 1, 0, 21, 10, 21"));
    driver.click("Cancel");
    assert_eq!(fs::read_to_string(&path).unwrap(), SCRIPT);

    press_save(&mut driver);
    driver.key(Key::Enter);
    driver.settle();
    assert_eq!(fs::read_to_string(&path).unwrap(), SCRIPT.replace("20", "21"));
    assert_eq!(fs::read_to_string(folder.path().join("lodge.bld.bak")).unwrap(), SCRIPT);
    assert!(!is_unsaved(&driver));

    driver.shortcut(Modifiers::COMMAND, Key::Z);
    press_save(&mut driver);
    driver.key(Key::Enter);
    driver.settle();
    assert_eq!(fs::read_to_string(&path).unwrap(), SCRIPT);
}

#[test]
fn the_buttons_under_a_long_diff_stay_where_they_appear() {
    let (mut driver, _folder, _) = opened();
    driver.click("Script text");
    driver.shortcut(Modifiers::COMMAND, Key::ArrowDown);
    driver.send(Event::Text("# A remark\n".repeat(200)));
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.wait_until("the diff is shown", |driver| driver.shows("lines added"));
    // One frame measures the dialog, and the next centres it.
    driver.frames(1);
    let first = driver.control("Save").rect();
    driver.frames(20);
    assert_eq!(driver.control("Save").rect(), first);
}

#[test]
fn a_click_selects_what_a_line_makes_and_typing_changes_the_building() {
    let (mut driver, _folder, path) = opened();
    let first_line = driver.control("Script text").rect().left_top() + vec2(120.0, 6.0);
    driver.click_at(first_line);
    assert_eq!(driver.editor().selection.only(), Some(fence(&driver)));

    driver.shortcut(Modifiers::COMMAND, Key::ArrowDown);
    driver.send(Event::Text("AddWall external, Gate, Default, 1, 0, 30, 4, 30, 3, 3, 0, 0, 0, 0".into()));
    assert!(is_unsaved(&driver));
    driver.wait_until("the building follows", |driver| driver.building().elements.len() == 2);
    driver.editor_mut().undo();
    driver.wait_until("the text follows", |driver| !shown(driver).contains("Gate"));
    driver.editor_mut().redo();
    press_save(&mut driver);
    driver.key(Key::Enter);
    driver.settle();
    assert!(
        fs::read_to_string(path).unwrap().strip_prefix(SCRIPT).unwrap().starts_with("AddWall external, Gate")
    );
}

#[test]
fn neither_an_outside_change_nor_an_edit_that_cannot_be_written_touches_the_script() {
    let (mut driver, _folder, path) = opened();
    driver.fill("Building name", "No # way");
    press_save(&mut driver);
    assert!(driver.shows("cannot be written into lodge.bld") && driver.shows("its new name"));
    driver.click("Cancel");
    driver.shortcut(Modifiers::COMMAND, Key::Z);

    move_fence(&mut driver);
    let theirs = format!("{SCRIPT}# theirs\r\n");
    fs::write(&path, &theirs).unwrap();
    press_save(&mut driver);
    assert!(driver.shows("Another program changed"));
    driver.key(Key::Escape);
    driver.click("Ignore");
    press_save(&mut driver);
    assert!(driver.shows("-# theirs"));
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
}
