//! Opening, saving and closing, and never losing work on the way.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use hoistway::app::Startup;
use hoistway_formats::native;
use tempfile::TempDir;

use super::small_tower;
use crate::driver::Driver;

const SCRIPT: &str = "<Globals>\nName = Lodge\n<EndGlobals>\n<Floors 0 to 1>\nHeight = 10\nHieght = 3\n\
    AddFloor Plate, Tiles, 0.5, -10, -10, 10, 10, 0, 0, false, false, 1, 1, false\n<EndFloors>\n";

pub(super) fn saved_tower() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tower.ron");
    hoistway_formats::save(&small_tower(), &path).unwrap();
    (folder, path)
}

fn opened(path: &Path) -> Driver {
    Driver::start(Startup { file: Some(path.into()), ..Startup::default() })
}

pub(super) fn rename_outside(path: &Path, name: &str) {
    let mut building = small_tower();
    building.settings_mut().name = name.into();
    hoistway_formats::save(&building, path).unwrap();
}

pub(super) fn name_in(path: &Path) -> String {
    native::from_str(&fs::read_to_string(path).unwrap()).unwrap().settings.name.clone()
}

pub(super) fn is_unsaved(driver: &Driver) -> bool {
    driver.app().parts.session.is_unsaved(driver.editor())
}

#[test]
fn a_saved_building_reopens_unchanged_from_the_recent_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::with(small_tower());
    driver.fill("Building name", "O'Neil #2, 大堂");
    assert!(is_unsaved(&driver));
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.choose_file(&folder.path().join("my tower v1.2"));
    assert!(!is_unsaved(&driver));
    let saved = driver.building().clone();

    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert!(is_unsaved(&driver));
    driver.shortcut(Modifiers::COMMAND, Key::Y);
    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("my tower v1.2.ron");
    driver.settle();
    assert_eq!(*driver.building(), saved);
}

#[test]
fn save_includes_what_is_still_being_typed() {
    let (_folder, path) = saved_tower();
    let mut driver = opened(&path);
    driver.click("Building name");
    driver.send(egui::Event::Text("Half typed".into()));
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.settle();
    assert_eq!(name_in(&path), "Half typed");
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let (_folder, path) = saved_tower();
    let mut driver = opened(&path);
    driver.fill("Building name", "Kept");
    let window = driver.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    driver.frames(1);
    assert!(
        driver.harness.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose)
    );
    driver.frames(2);
    driver.click("Cancel");
    assert!(is_unsaved(&driver));

    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("Save");
    driver.settle();
    assert_eq!((name_in(&path).as_str(), driver.app().parts.session.has_document()), ("Kept", false));

    driver.click("tower.ron");
    driver.settle();
    driver.fill("Building name", "Given up");
    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("Don't save");
    assert_eq!((name_in(&path).as_str(), driver.app().parts.session.has_document()), ("Kept", false));
}

#[test]
fn a_failed_save_says_why_and_does_not_close() {
    let (folder, path) = saved_tower();
    let mut driver = opened(&path);
    driver.fill("Building name", "Precious");
    drop(folder);
    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("Save");
    driver.settle();
    assert!(driver.shows("its folder or drive is not there") && is_unsaved(&driver));
    assert_eq!(driver.building().settings.name, "Precious");
}

#[test]
fn saving_over_another_file_asks_first() {
    let (_folder, path) = saved_tower();
    let mut driver = Driver::with(small_tower());
    driver.fill("Building name", "Newer");
    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.choose_file(&path);
    assert_eq!(name_in(&path), "Office tower");
    driver.click("Replace");
    driver.settle();
    assert_eq!(name_in(&path), "Newer");
}

#[test]
fn a_broken_file_is_explained_and_the_open_document_stays() {
    let (_folder, path) = saved_tower();
    let text = fs::read_to_string(&path).unwrap();
    let line = text.lines().position(|line| line.contains("population")).unwrap() + 1;
    fs::write(&path, text.replacen("population", "popluation", 1)).unwrap();
    let mut driver = Driver::with(small_tower());
    driver.fill("Building name", "Open now");
    driver.shortcut(Modifiers::COMMAND, Key::O);
    driver.choose_file(&path);
    driver.click("Don't save");
    driver.settle();
    assert!(driver.shows(&format!("tower.ron, line {line}, column ")) && driver.shows("popluation"));
    assert_eq!((driver.building().settings.name.as_str(), is_unsaved(&driver)), ("Open now", true));
}

#[test]
fn an_imported_script_is_reported_on_and_can_be_saved_as_a_building() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("Lodge.BLD");
    fs::write(&script, SCRIPT).unwrap();
    let mut driver = Driver::start(Startup::default());
    driver.drop_file(&script);
    assert_eq!(driver.building().floors.len(), 2);
    assert!(driver.shows("Lodge.BLD, line 6"));

    driver.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    driver.key(Key::Enter);
    driver.settle();
    assert_eq!(name_in(&folder.path().join("Lodge.ron")), "Lodge");
    assert_eq!(fs::read_to_string(&script).unwrap(), SCRIPT);
}

#[test]
fn locating_the_skyscraper_folder_mends_missing_textures_and_is_remembered() {
    let (folder, installation) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let script = folder.path().join("lodge.bld");
    fs::write(&script, format!("<Textures>\nLoad data\\Tiles.png, Tiles, 1, 1\n<EndTextures>\n{SCRIPT}"))
        .unwrap();
    fs::create_dir(installation.path().join("data")).unwrap();
    image::RgbImage::new(2, 2).save(installation.path().join("data/tiles.png")).unwrap();

    let mut driver = opened(&script);
    assert!(driver.shows("Missing files and textures"));
    driver.click("Locate the Skyscraper folder…");
    driver.choose_file(installation.path());
    assert!(!driver.shows("Missing files and textures"));

    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.drop_file(&script);
    assert!(driver.shows("lodge.bld, line") && !driver.shows("Missing files and textures"));
}

#[test]
fn a_change_made_outside_is_offered_and_reloading_can_be_undone() {
    let (_folder, path) = saved_tower();

    let mut driver = opened(&path);
    driver.fill("Building name", "Mine");
    rename_outside(&path, "Theirs");
    driver.wait_until("the change is noticed", |driver| driver.shows("Another program changed tower.ron"));
    assert_eq!(driver.building().settings.name, "Mine");
    driver.click("Always reload");
    driver.settle();
    assert_eq!((driver.building().settings.name.as_str(), is_unsaved(&driver)), ("Theirs", false));

    rename_outside(&path, "Theirs again");
    driver.wait_until("it reloads by itself", |driver| driver.building().settings.name == "Theirs again");
    driver.editor_mut().go_to(1);
    assert_eq!(driver.building().settings.name, "Mine");
}

#[test]
fn saving_over_a_change_made_outside_asks_first() {
    let (_folder, path) = saved_tower();
    let mut driver = opened(&path);
    driver.fill("Building name", "Mine");
    rename_outside(&path, "Theirs");

    driver.shortcut(Modifiers::COMMAND, Key::S);
    driver.choose_file(&path);
    assert_eq!(name_in(&path), "Theirs");
    driver.click("Replace");
    driver.settle();
    assert_eq!(name_in(&path), "Mine");
}

#[test]
fn a_building_whose_file_is_deleted_counts_as_unsaved() {
    let (_folder, path) = saved_tower();
    let mut driver = opened(&path);
    fs::remove_file(&path).unwrap();
    driver.wait_until("the loss is noticed", |driver| driver.shows("tower.ron is no longer there"));
    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("Save");
    driver.settle();
    assert_eq!(name_in(&path), "Office tower");
}

#[test]
fn a_missing_image_is_told_of() {
    let (_folder, path) = saved_tower();
    fs::write(&path, r#"(version: 1, materials: {1: (name: "Oak", image: File("oak.png"))})"#).unwrap();
    let mut driver = opened(&path);
    assert!(driver.shows("oak.png"));
    driver.click("Show in the Log");
    assert!(driver.has_said("no such file"));
}

#[test]
fn a_change_to_a_scripts_include_is_offered_too() {
    let folder = tempfile::tempdir().unwrap();
    let (script, include) = (folder.path().join("lodge.bld"), folder.path().join("floors.txt"));
    fs::write(&script, "<Include floors.txt>\n").unwrap();
    fs::write(&include, SCRIPT).unwrap();
    let mut driver = opened(&script);
    driver.wait_until("the change is noticed", |driver| {
        let is_noticed = driver.shows("Another program changed");
        fs::write(&include, SCRIPT.replace("0 to 1", "0 to 10")).unwrap();
        std::thread::sleep(std::time::Duration::from_secs(u64::from(!is_noticed)));
        is_noticed
    });
    driver.click("Reload");
    driver.settle();
    assert_eq!(driver.building().floors.len(), 11);
}

#[test]
fn the_export_menu_writes_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = Driver::with(small_tower());
    let mut names = driver.editor().commands.all().iter().map(|command| command.name.clone());
    let name = names.find(|name| name.contains("(.glb)")).unwrap();
    driver.menu("File", "Export");
    driver.click(&name);
    driver.choose_file(&folder.path().join("tower"));
    assert!(fs::read(folder.path().join("tower.glb")).unwrap().starts_with(b"glTF"));
}

#[test]
fn a_model_that_cannot_be_read_is_a_problem_and_its_export_warning_selects_it() {
    use hoistway_sim::building::{AssetPath, Element, Object, Placed, Placement, Shape};

    let (folder, mut building) = (tempfile::tempdir().unwrap(), small_tower());
    let model = folder.path().join("desk.obj");
    fs::write(&model, "v 0 0").unwrap();
    let prop = Placed::new(AssetPath::of_file(&model).unwrap(), glam::DVec2::ZERO);
    let desk = Object::Element(building.elements.add(Element::new(Placement::Fixed, Shape::Prop(prop))));
    let mut driver = Driver::with(building);
    driver.wait_until("the model is a problem", |driver| {
        driver
            .editor()
            .problems()
            .any(|problem| problem.objects == [desk] && problem.message.contains("desk.obj:1"))
    });

    driver.command("IFC model (.ifc)…");
    driver.choose_file(&folder.path().join("tower"));
    let warning = driver.editor().log.entries().iter().find(|entry| entry.objects == [desk]).unwrap();
    let words = hoistway::widgets::sentence(&warning.text);
    driver.click(&words);
    assert_eq!(driver.editor().selection.only(), Some(desk));
}
