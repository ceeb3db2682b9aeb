//! The Catalogue, the Furniture tool, the library, and the plan symbols of models.

use egui::Key;
use hoistway::app::Startup;
use hoistway::editor::Tab;
use hoistway_formats::Progress;
use hoistway_formats::export::{Options, export};
use hoistway_sim::building::{Furniture, FurnitureKind, Shape};

use super::site;
use crate::driver::Driver;

fn selected_piece(driver: &Driver) -> &Furniture {
    let Shape::Furniture(piece) = &driver.selected_element().shape else { panic!("not furniture") };
    piece
}

#[test]
fn a_piece_is_found_dragged_in_moved_to_another_wall_and_resized() {
    let mut driver = site(2);
    driver.draw_one(Key::M, (-6.0, -4.0), (6.0, 4.0));
    driver.key(Key::E);
    driver.click("Wall");
    driver.tap((0.0, 0.0));
    driver.show_tab(Tab::Catalogue);
    driver.fill("Search the catalogue", "queen");
    assert!(driver.shows("Double bed") && !driver.shows("Bookcase"));
    driver.drag(driver.control("Double bed").rect().center(), driver.spot((0.0, 3.5)));
    assert_eq!(
        (selected_piece(&driver).kind, driver.selected_floors().as_str()),
        (FurnitureKind::DoubleBed, "0 to 1")
    );
    assert_eq!(driver.selected_box(), ((-0.8, 1.8), (0.8, 3.9)));

    driver.key(Key::Escape);
    driver.draw((0.0, 2.85), (5.0, 0.0));
    assert_eq!(driver.selected_box(), ((3.8, -0.8), (5.9, 0.8)));
    driver.draw((4.85, 0.8), (4.85, 1.5));
    assert_eq!(driver.selected_box(), ((3.8, -0.8), (5.9, 1.5)));
    assert_eq!(driver.steps()[2..], ["Add double bed", "Move furniture", "Resize furniture"]);
}

#[test]
fn a_component_in_the_library_is_placed_in_another_building() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut driver =
            Driver::start(Startup { data_folder: Some(folder.path().into()), ..Startup::default() });
        driver.click("Empty site");
        driver.settle();
        driver
    };
    let mut first = start();
    first.key(Key::Semicolon);
    first.tap((2.0, 2.0));
    first.command("Make component");
    first.show_tab(Tab::Inspector);
    first.fill("Called", "Nook 1/2");
    (0..2).for_each(|_| first.command("Add component to library"));
    let library = folder.path().join("library");
    assert!(library.join("Nook 1 2.ron").exists() && library.join("Nook 1 2 2.ron").exists());
    std::fs::write(library.join("broken.ron"), "Building(").unwrap();

    let mut second = start();
    second.show_tab(Tab::Catalogue);
    second.settle();
    assert!(second.has_said("broken.ron"));
    for x in [-5.0, 5.0] {
        second.drag(second.control("Nook 1 2").rect().center(), second.spot((x, 0.0)));
    }
    assert_eq!(second.building().elements.len(), 2);
    assert!(second.building().components.values().eq(first.building().components.values()));
}

#[test]
fn a_model_has_its_own_outline_in_the_plan_and_in_drawings() {
    let folder = tempfile::tempdir().unwrap();
    let (model, drawing) = (folder.path().join("wedge.obj"), folder.path().join("plan.dxf"));
    std::fs::write(&model, "v 0 1 0\nv 7.25 1 0\nv 0 1 -3\nf 1 2 3\n").unwrap();
    let mut driver = site(1);
    driver.key(Key::J);
    driver.choose_file(&model);
    driver.tap((1.0, 1.0));
    driver.settle();
    (0..2).for_each(|_| driver.key(Key::Escape));
    for (spot, picked) in [((6.0, 3.5), 0), ((6.0, 1.4), 1)] {
        driver.tap(spot);
        assert_eq!(driver.editor().selection.iter().count(), picked, "at {spot:?}");
    }
    export(driver.building(), &drawing, &Options::default(), &Progress::default()).unwrap();
    assert!(std::fs::read_to_string(drawing).unwrap().lines().any(|line| line.trim().parse() == Ok(8.25)));
}
