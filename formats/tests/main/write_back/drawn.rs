//! Whatever can be drawn or copied in an imported building can be saved into its script.

use hoistway_formats::{Progress, native};
use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::edit::{Refusal, floors, properties};
use hoistway_sim::glam::DVec2;

use super::{CASES, opened, reimported};

const TOWER: &str = include_str!("../legacy_import/tower.bld");

/// What is written face by face has its corners rounded to a thousandth of a foot.
const ROUNDING: f64 = 2e-3;

#[test]
fn every_shape_is_written() {
    let shapes = [
        "Slab(outline: [(20, 0), (26, 0), (26, 2), (22, 2), (22, 6), (20, 6)])",
        "Slab(outline: [(20, 0), (26, 0), (26, 6), (20, 6)], holes: [[(21, 1), (23, 1), (22, 3)]])",
        "Column(outline: [(20, 0), (21, 0), (21, 1), (20, 1)], curves: {0: 90})",
        "Wall(start: (20, 0), end: (26, 3), openings: [(at: 2, width: 1, height: 2)])",
        "Wall(start: (20, 0), end: (26, 0), curve: 90)",
        "Wall(start: (26, 0), end: (20, 0), mullions: 2, faces: {All: Stock(Glass)})",
        "Wall(start: (20, 6), end: (20, 0), openings: [(at: 2, width: 1, height: 1, sill: 1, filling: Window)])",
        "Wall(start: (20, 6), end: (20, 0), openings: [(at: 2, width: 1, height: 2, filling: Door(kind: Sliding))])",
        "Wall(start: (26, 0), end: (20, 0), openings: [(at: 2, width: 2, height: 2, filling: Door(kind: Revolving))])",
        "Stair(start: (20, 0), end: (26, 0), width: 1.2)",
        "Ramp(start: (20, 0), end: (36, 0))",
        "Railing(path: [(20, 0), (26, 0)])",
        "Roof(slab: (outline: [(20, 0), (26, 0), (26, 6), (20, 6)]), form: Hip)",
    ];
    let (opened, mut faults) = (opened(TOWER), Vec::new());
    for shape in shapes {
        let floor = r#"(label: "", height: 3, interfloor: 0)"#;
        let text = format!(
            r#"(version: 2, floors: {{1: {floor}}}, elements: {{1: (on: Floors("1"), shape: {shape})}})"#
        );
        let mut building = opened.script.building().clone();
        building.elements.add(native::from_str(&text).unwrap().elements.values().next().unwrap().clone());
        match opened.script.updated(&building, &Progress::default()) {
            Ok(updated) => faults.extend(
                super::surfaces::compare_within(&building, &reimported(&updated), ROUNDING)
                    .err()
                    .map(|it| format!("{shape}: {it}")),
            ),
            Err(unwritten) => faults.push(format!("{shape}: {unwritten}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn floors_wells_and_cars_can_be_added() {
    type Edit = fn(&mut Building) -> Result<(), Refusal>;
    let edits: [(&str, &str, Edit); 7] = [
        ("a basement", CASES, |it| floors::add_basement(it).map(drop)),
        ("a second ground floor", TOWER, |it| floors::repeat(it, FloorNumber(0), 2).map(drop)),
        ("a second top floor", TOWER, |it| floors::repeat(it, it.floors.highest(), 1).map(drop)),
        ("a copy of a shaft", TOWER, |it| {
            elements::duplicate(it, &[Object::Well(WellId(1))], DVec2::X * 40.0, Scope::AllFloors).map(drop)
        }),
        ("a shaft deleted", TOWER, |it| elements::delete(it, &[Object::Well(WellId(1))], Scope::AllFloors)),
        ("standard parts", TOWER, |it| properties::use_standard_parts(it, CarId(2))),
        ("a stairwell", TOWER, |it| {
            let mut well = Well::new(
                WellKind::Stairwell,
                DVec2::splat(30.0),
                DVec2::new(3.0, 6.0),
                FloorNumber(0),
                FloorNumber(2),
            );
            well.stair_entry = Some(Side::Front);
            elements::add_well(it, well).map(drop)
        }),
    ];
    let mut faults = Vec::new();
    let outline = |it: &Building| {
        (
            it.floors.all(),
            it.wells.len(),
            it.cars.values().map(Car::serves).collect::<std::collections::BTreeSet<_>>(),
        )
    };
    for (name, text, edit) in edits {
        let opened = opened(text);
        let mut building = opened.script.building().clone();
        edit(&mut building).unwrap();
        match opened.script.updated(&building, &Progress::default()) {
            Ok(updated) => assert_eq!(outline(&reimported(&updated)), outline(&building), "{name}"),
            Err(unwritten) => faults.push(format!("{name}: {unwritten}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
