//! A new shape must be drawn, inspected and exported before these pass.

use std::collections::BTreeSet;
use std::fs;

use hoistway_formats::export::{Options, export};
use hoistway_formats::{Progress, native};
use hoistway_sim::building::{Building, ElementId, Object, Shape};
use hoistway_sim::geometry::Scene;

use crate::driver::Driver;

fn every_shape() -> Building {
    native::from_str(include_str!("every-shape.ron")).unwrap()
}

#[test]
fn the_building_holds_every_shape_and_is_saved_whole() {
    // Outside its crate, only serde can list the variants of an enum that may grow.
    let complaint = serde_json::from_str::<Shape>("\"?\"").unwrap_err().to_string();
    let all: BTreeSet<_> = complaint.split('`').skip(3).step_by(2).map(str::to_owned).collect();
    let building = every_shape();
    let variant = |shape: &Shape| format!("{shape:?}").split('(').next().unwrap().to_owned();
    assert_eq!(
        building.elements.values().map(|element| variant(&element.shape)).collect::<BTreeSet<_>>(),
        all
    );
    assert_eq!(native::from_str(&native::to_string(&building).unwrap()).unwrap(), building);
}

#[test]
fn every_shape_is_in_the_plan_and_has_rows_in_the_inspector() {
    let building = every_shape();
    let (scene, mut driver) = (Scene::of(&building), Driver::with(building.clone()));
    for (id, element) in building.elements.iter() {
        let plan = scene.plan(element.on.floors().first().unwrap());
        let label = element.shape.label();
        assert!(plan.outlines.iter().any(|outline| outline.object == Object::Element(id)), "{label}");

        driver.editor_mut().selection.set([Object::Element(id)]);
        driver.frames(3);
        assert!(
            ["Thickness", "Position", "Length", "Size", "Base"].iter().any(|row| driver.shows(row)),
            "{label}"
        );
    }
}

#[test]
fn every_export_carries_every_shape_or_says_that_it_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let exported = |building: &Building, extension: &str| {
        let path = folder.path().join("out").with_extension(extension);
        let notes = export(building, &path, &Options::default(), &Progress::default()).unwrap().notes;
        (fs::read(path).unwrap().len(), notes.len())
    };
    // What each leaves out by design, and says so once for all in its notes or its manual.
    let formats: [(&str, &[&str]); 4] =
        [("glb", &["Room"]), ("ifc", &["Fixture", "Door leaf"]), ("bld", &["Room"]), ("svg", &["Fixture"])];
    let building = every_shape();
    for (extension, left_out) in formats {
        let whole = exported(&building, extension);
        let is_missed = |id: &ElementId| {
            let mut without = building.clone();
            without.elements.remove(*id);
            exported(&without, extension) == whole
        };
        let label = |id| building.elements.get(id).unwrap().shape.label();
        let missed: Vec<_> = building
            .elements
            .ids()
            .filter(is_missed)
            .map(label)
            .filter(|it| !left_out.contains(it))
            .collect();
        assert!(missed.is_empty(), "{extension} drops {missed:?}");
    }
}
