//! IFC models and DXF plans, through the commands and the window.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use egui::Key;
use glam::DVec2;
use hoistway_sim::template;
use serde_json::Value;

use crate::command_line::{exits, json_of};
use crate::driver::Driver;

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn a_dropped_model_is_confirmed_and_then_updated_in_one_step() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    exits(0, here, "new old.ron --floors 3 --cars 1");
    exits(0, here, "convert old.ron old.ifc");
    let elements = &json_of(&exits(0, here, "info old.ifc --json --elements"))["elements"];
    let shaft = elements.as_array().unwrap().iter().find(|element| element["kind"] == "shaft").unwrap();
    assert!(fs::read_to_string(here.join("old.ifc")).unwrap().contains(shaft["source_id"].as_str().unwrap()));

    let mut driver = Driver::with(template::blank());
    driver.drop_file(&here.join("old.ifc"));
    assert!(driver.shows("Confirm levels and shafts") && driver.building().cars.len() == 1);
    driver.click(shaft["name"].as_str().unwrap());
    driver.click("Confirm");
    driver.settle();
    assert!(
        driver.building().cars.is_empty()
            && !driver.shows("Confirm levels and shafts")
            && driver.shows("kept as faces")
    );

    let before = driver.building().clone();
    let text = fs::read_to_string(here.join("old.ifc")).unwrap();
    fs::write(here.join("new.ifc"), text.replace("'Stairwell'", "'Escape stair'")).unwrap();
    driver.command("Update from a newer IFC…");
    driver.choose_file(&here.join("new.ifc"));
    assert!(
        driver.building().cars.is_empty()
            && driver.building().elements.values().any(|it| it.name == "Escape stair")
    );
    driver.editor_mut().undo();
    assert_eq!(*driver.building(), before);
}

#[test]
fn a_dropped_plan_is_snapped_to_cropped_and_made_into_walls() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [-3130, -2930, 2870, 3070].map(|y| format!("0 LINE 8 Walls 10 -5120 20 {y} 11 5120 21 {y} "));
    let words = format!("0 SECTION 2 ENTITIES {}0 ENDSEC 0 EOF", lines.concat());
    fs::write(folder.path().join("a.dxf"), words.replace(' ', "\n")).unwrap();
    let info = json_of(&exits(0, folder.path(), "info a.dxf --json --unit cm"));
    assert_eq!((&info["layers"][0]["length_m"], &info["suggested_unit"]), (&409.6.into(), &"mm".into()));

    let mut driver = Driver::with(template::blank());
    driver.drop_file(&folder.path().join("a.dxf"));
    driver.settle();
    let drag = |driver: &mut Driver, from: (f64, f64), to: (f64, f64)| {
        let [from, to] = [from, to].map(|at| driver.app().parts.plan.to_screen(at.into()));
        driver.drag(from, to);
    };
    driver.key(Key::W);
    drag(&mut driver, (5.1, -2.92), (5.1, 2.86));
    let walls = |driver: &Driver| -> Vec<_> {
        driver
            .building()
            .elements
            .values()
            .filter_map(|it| it.shape.wall())
            .map(|it| (it.start, it.end))
            .collect()
    };
    assert_eq!(walls(&driver), [(DVec2::new(5.12, -2.93), DVec2::new(5.12, 2.87))]);

    driver.key(Key::Escape);
    driver.key(Key::Y);
    driver.click("Crop");
    drag(&mut driver, (-5.3, -3.3), (5.3, 0.0));
    driver.click("Layers");
    driver.click("Make walls from Walls");
    driver.settle();
    assert_eq!(walls(&driver)[1..], [(DVec2::new(-5.12, -3.03), DVec2::new(5.12, -3.03))]);
}

/// Unpacks each of the real files of one kind into `here`, and gives its name and its facts.
fn real_files(kind: &str, here: &Path) -> Vec<(String, Value)> {
    let folder =
        PathBuf::from(std::env::var_os("HOISTWAY_BIM").expect("HOISTWAY_BIM names a folder")).join(kind);
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let unpack = |name: String| {
        let name = name.strip_suffix(&format!(".{kind}.xz"))?;
        let bytes =
            Command::new("xz").arg("-dc").arg(folder.join(format!("{name}.{kind}.xz"))).output().unwrap();
        fs::write(here.join(format!("{name}.{kind}")), bytes.stdout).unwrap();
        Some((
            name.to_owned(),
            serde_json::from_slice(&fs::read(folder.join(format!("{name}.json"))).unwrap()).unwrap(),
        ))
    };
    names.filter_map(unpack).collect()
}

#[test]
#[ignore = "needs real models"]
fn real_models_match_what_ifcopenshell_finds_and_their_elevators_work() {
    let folder = tempfile::tempdir().unwrap();
    let (here, mut walls, mut editable) = (folder.path(), 0, 0);
    let lifts = PathBuf::from(std::env::var_os("HOISTWAY_BIM").unwrap()).join("ifc/lifts.json");
    let lifts: Value = serde_json::from_slice(&fs::read(lifts).unwrap()).unwrap();
    for (name, facts) in real_files("ifc", here) {
        let info = json_of(&exits(0, here, &format!("info {name}.ifc --json --elements")));
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let elements: HashMap<_, _> =
            list(&info["elements"]).into_iter().map(|it| (it["source_id"].to_string(), it)).collect();
        let is_near = |ours: Vec<f64>, theirs: &Value, within: f64| {
            ours.len() == numbers(theirs).len()
                && ours.iter().zip(numbers(theirs)).all(|(a, b)| (a - b).abs() <= within)
        };
        let measured = [list(&facts["walls"]), list(&facts["slabs"])].concat();
        let ours = |fact: &Value| &elements[&fact["id"].to_string()];
        let matching =
            measured.iter().filter(|fact| is_near(numbers(&ours(fact)["box_m"]), &fact["box"], 0.02)).count();
        assert!(matching * 100 >= measured.len() * 98, "{name}: {matching} of {}", measured.len());
        walls += list(&facts["walls"]).len();
        editable += list(&facts["walls"]).iter().filter(|fact| ours(fact)["kind"] == "wall").count();

        let (cars, shafts) = (list(&info["cars"]), list(&lifts[&name]));
        assert_eq!((cars.len(), list(&info["shafts"]).len()), (shafts.len(), shafts.len()), "{name}");
        for (car, shaft) in cars.iter().zip(&shafts) {
            let (sides, stops) = (numbers(&shaft["box"]), list(&car["decks"][0]["serves"]));
            let served = list(&info["floors"]).into_iter().filter(|floor| stops.contains(&floor["number"]));
            assert!(
                is_near(
                    served.map(|floor| floor["elevation_m"].as_f64().unwrap()).collect(),
                    &shaft["sills"],
                    0.2
                ),
                "{name}"
            );
            assert!((sides[0]..sides[3]).contains(&car["x_m"].as_f64().unwrap()), "{name}");
        }
    }
    assert!(editable * 100 >= walls * 85, "{editable} of {walls}");

    exits(0, here, "size kit-institute.ifc --apply kit-institute.ron");
    for file in ["digitalhub.ifc", "office-a.ifc", "kit-institute.ron"] {
        exits(0, here, &format!("check {file}"));
        let run = crate::command_line::text(&exits(0, here, &format!("run {file}")).stdout);
        let counts: Vec<_> =
            run.lines().nth(1).unwrap().split(' ').filter_map(|word| word.parse::<u32>().ok()).collect();
        assert!(counts[0] == counts[1] && run.contains("Time to destination"), "{file}: {run}");
    }
}

#[test]
#[ignore = "needs real plans"]
fn real_plans_have_the_lengths_that_ezdxf_finds() {
    let folder = tempfile::tempdir().unwrap();
    for (name, facts) in real_files("dxf", folder.path()) {
        let info = json_of(&exits(0, folder.path(), &format!("info {name}.dxf --json --unit m")));
        for fact in facts["layers"].as_array().unwrap() {
            let ours = info["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == fact["name"]);
            let ours = ours.map_or(0.0, |layer| layer["length_m"].as_f64().unwrap())
                * facts["metres_per_unit"].as_f64().unwrap();
            let theirs = fact["length"].as_f64().unwrap();
            assert!((ours - theirs).abs() <= 0.01 * theirs + 0.001, "{name}: {ours} for {fact}");
        }
    }
}
