//! Files that release 0.1.0 wrote.

use std::collections::BTreeSet;

use hoistway_formats::native;
use hoistway_sim::building::behaviour::ActionTarget;
use hoistway_sim::building::{Building, CarId, Kept, Role, Shape};

use super::facts::{facts, tag};
use super::{WIRED, import_text};

const WIRED_IN_VERSION_1: &str = include_str!("../../../../tests/version-1/wired.ron");

fn meaning(mut building: Building) -> (BTreeSet<String>, Vec<Kept>) {
    tag(&mut building);
    (facts(&building), building.kept_lines().into_iter().map(|(_, line)| line.clone()).collect())
}

#[test]
fn kept_lines_migrate_to_what_an_import_now_makes() {
    let (migrated, imported) = (native::from_str(WIRED_IN_VERSION_1).unwrap(), import_text(WIRED));
    assert_eq!(migrated.floors, imported.floors);
    assert_eq!(migrated.wells, imported.wells);
    assert_eq!(migrated.settings.behaviour, imported.settings.behaviour);
    assert_eq!(native::from_str(&native::to_string(&migrated).unwrap()).unwrap(), migrated);
    assert_eq!(meaning(migrated), meaning(imported));
}

#[test]
fn lines_that_release_0_1_left_behind_a_deleted_car_still_mean_their_own_cars() {
    let is_of_first_car = |line: &&str| {
        line.contains("1: (name: \"Elevator 1\"")
            || ["Car(1, ", "Landing(1, "].iter().any(|owner| line.contains(owner))
    };
    let text: Vec<_> = WIRED_IN_VERSION_1.lines().filter(|line| !is_of_first_car(line)).collect();
    let building = native::from_str(&text.join("\n")).unwrap();
    let switch = building.elements.values().find(|element| element.name == "Fire2").unwrap();
    let Shape::Fixture(fixture) = &switch.shape else { panic!() };
    let Role::Control(positions) = &fixture.role else { panic!() };
    assert_eq!(positions[1].actions[0].on, ActionTarget::Deck(CarId(2), 0));
    assert!(building.settings.outdated_lines.contains("AddAction RecallOn1, Elevator 1, Fire1On"));
}

#[test]
fn every_default_of_version_1_is_still_the_same() {
    let brief = native::from_str(include_str!("../../../../tests/version-1/defaults-left-out.ron")).unwrap();
    let full = native::from_str(include_str!("../../../../tests/version-1/defaults-in-full.ron")).unwrap();
    assert_eq!(brief, full);
}
