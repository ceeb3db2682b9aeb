//! Selecting, and what is done to the selection.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton};

use super::{ends, site, walls};
use crate::driver::Driver;

/// Three floors, each a walled slab with a door in its south wall, and the Select tool.
fn walled() -> Driver {
    let mut driver = site(3);
    driver.draw_one(Key::S, (-10.0, -6.0), (10.0, 6.0));
    driver.key(Key::E);
    driver.click("Add a roof");
    driver.tap((0.0, 0.0));
    driver.key(Key::D);
    driver.tap((4.0, -6.0));
    (0..2).for_each(|_| driver.key(Key::Escape));
    driver
}

fn copy(driver: &mut Driver, event: Event) -> String {
    driver.send(event);
    let mut commands = driver.harness.output().platform_output.commands.iter();
    commands
        .find_map(
            |command| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None },
        )
        .unwrap()
}

#[test]
fn the_smallest_thing_is_picked_and_alt_or_the_context_menu_reaches_the_rest() {
    let mut driver = walled();
    driver.tap((4.0, -6.0));
    assert_eq!(driver.selected_names(), ["Door in Wall 2"]);
    driver.draw_with(Modifiers::ALT, (4.0, -6.0), (4.0, -6.0));
    assert_eq!(driver.selected_names(), ["Slab 1"]);

    let on_wall = driver.spot((-10.0, 3.0));
    driver.drag_with(PointerButton::Secondary, Modifiers::NONE, on_wall, on_wall);
    assert_eq!(driver.selected_names(), ["Wall 5"]);
    assert!(driver.shows("Under the pointer"));
    driver.click("Delete");
    assert_eq!(walls(driver.building()).len(), 3);

    driver.draw((5.0, 8.0), (13.0, -8.0));
    driver.draw_with(Modifiers::SHIFT, (0.0, 6.0), (0.0, 6.0));
    assert_eq!(driver.selected_names(), ["Wall 3", "Wall 4"]);
}

#[test]
fn one_key_decides_whether_a_move_reaches_this_floor_or_all() {
    let mut driver = walled();
    driver.draw((-4.0, 6.0), (-4.0, 4.0));
    assert_eq!((driver.selected_floors().as_str(), walls(driver.building()).len()), ("0 to 2", 4));
    assert!(driver.shows("Edits G to 2"));
    assert_eq!(ends(walls(driver.building())[1]), ((10.0, -6.0), (10.0, 4.0)));

    driver.key(Key::PageUp);
    driver.key(Key::A);
    assert!(driver.shows("Edits this floor only"));
    driver.draw((-4.0, 4.0), (-4.0, 2.0));
    assert_eq!((driver.selected_floors().as_str(), walls(driver.building()).len()), ("1", 7));
}

#[test]
fn the_selection_is_nudged_turned_mirrored_duplicated_and_arrayed() {
    let mut driver = site(1);
    driver.draw_one(Key::W, (0.0, 0.0), (4.0, 0.0));
    driver.key(Key::V);
    driver.harness.key_press(Key::ArrowUp);
    driver.key(Key::ArrowUp);
    driver.key(Key::R);
    assert_eq!(ends(walls(driver.building())[0]), ((2.0, -1.0), (2.0, 3.0)));
    driver.shortcut(Modifiers::SHIFT, Key::X);
    assert_eq!(ends(walls(driver.building())[0]), ((2.0, 3.0), (2.0, -1.0)));
    driver.shortcut(Modifiers::COMMAND, Key::D);
    driver.draw_with(Modifiers::COMMAND, (3.0, 1.0), (-7.0, 1.0));
    driver.menu("Edit", "Array…");
    driver.fill("Rows", "2");
    driver.fill("Row spacing", "5");
    driver.click("Make copies");
    assert_eq!((driver.selected_box(), walls(driver.building()).len()), (((-7.1, -1.0), (-4.9, 8.0)), 8));
    let verbs = ["Add", "Nudge", "Rotate", "Mirror", "Duplicate", "Duplicate", "Array"];
    assert_eq!(driver.steps(), verbs.map(|verb| format!("{verb} wall")));
}

#[test]
fn a_copy_is_pasted_in_place_on_another_floor_or_building_and_else_where_it_is_put() {
    let mut driver = site(3);
    driver.key(Key::A);
    driver.draw_one(Key::M, (0.0, 0.0), (4.0, 4.0));
    let text = copy(&mut driver, Event::Cut);
    assert!(driver.building().elements.is_empty());
    driver.key(Key::PageUp);
    driver.send(Event::Paste(text.clone()));
    assert_eq!((driver.selected_floors().as_str(), driver.selected_box()), ("1", ((0.0, 0.0), (4.0, 4.0))));
    driver.send(Event::Paste(text.clone()));
    driver.tap((12.0, 2.0));
    assert_eq!(driver.selected_box(), ((10.0, 0.0), (14.0, 4.0)));

    let mut other = site(2);
    other.send(Event::Paste("a shopping list".into()));
    other.send(Event::Paste(text[..text.len() / 2].into()));
    assert!(other.steps().is_empty());
    other.send(Event::Paste(text));
    assert_eq!((other.selected_floors().as_str(), other.steps()), ("0 to 1", vec!["Paste"]));
}

#[test]
fn an_undo_in_the_middle_of_a_drag_ends_the_drag() {
    let mut driver = walled();
    driver.button((4.0, -6.0), true);
    driver.point_at((7.0, -6.0));
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    driver.button((8.0, -6.0), false);
    assert_eq!(driver.steps(), ["Add slab", "Add glazing"]);
    assert!(driver.editor().building().is_clone_of(driver.building()));
}

#[test]
fn moving_one_well_of_a_core_says_what_stayed_behind() {
    let mut driver = site(3);
    driver.draw_one(Key::B, (0.0, 0.0), (2.5, 2.0));
    driver.draw_one(Key::T, (3.0, 0.0), (6.0, 6.0));
    driver.key(Key::V);
    driver.draw((-2.0, -2.0), (8.0, 8.0));
    driver.draw((1.0, 1.0), (-4.0, 1.0));
    assert_eq!((driver.steps().last(), driver.has_said("stayed behind")), (Some(&"Move 3 objects"), false));
    driver.key(Key::Escape);
    driver.draw((-4.0, 1.0), (-10.0, 1.0));
    assert!(driver.has_said("Stairwell 2 stayed behind"));
}
