//! Hoistway's own files: what is written, what is refused, and where assets are found.

use std::fs;
use std::path::{Path, PathBuf};

use hoistway_formats::{Diagnostic, OpenOptions, Progress, native, save};
use hoistway_sim::building::{AssetPath, Building, CarId, ElementId, Material, MaterialId, Shape, Use};
use hoistway_sim::glam::DVec2;
use hoistway_sim::template::Tower;

const SMALL: &str = r#"Building(
    version: 1,
    settings: (name: "Café"),
    floors: {
        0: (label: "G", height: 3, interfloor: 0.3),
    },
    elements: {
        1: (on: Floors("0"), shape: Wall(start: (0, 0), end: (4, 0))),
        2: (on: Floors("0"), shape: Wall(start: (4, 0), end: (4, 3), thickness: 0.25)),
    },
)
"#;

fn open(path: &Path) -> Result<Building, Diagnostic> {
    hoistway_formats::open(path, &OpenOptions::default(), &Progress::default()).map(|opened| opened.building)
}

fn refusal(old: &str, new: &str) -> String {
    assert!(SMALL.contains(old));
    native::from_str(&SMALL.replacen(old, new, 1)).unwrap_err().to_string()
}

fn tower() -> Building {
    Tower::default().build().unwrap()
}

#[test]
fn a_building_comes_back_equal_and_its_text_stays_text() {
    let mut building = tower();
    building.settings_mut().name = "inf \"NaN\" \\ 1e99\r\n\t/* é 塔\0".into();
    let text = native::to_string(&building).unwrap();
    assert_eq!(native::from_str(&text).unwrap(), building);
}

#[test]
fn moving_a_wall_changes_one_line() {
    let mut building = tower();
    let before = native::to_string(&building).unwrap();
    let Shape::Wall(wall) = &mut building.elements.get_mut(ElementId(4)).unwrap().shape else {
        panic!("not a wall")
    };
    wall.start += DVec2::Y;
    wall.end += DVec2::Y;
    let after = native::to_string(&building).unwrap();
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn mistakes_are_named_with_their_line_and_column() {
    let cases = [
        (
            "thickness",
            "thicknes",
            "line 9, column 70: unknown field `thicknes` in Wall (did you mean `thickness`?)",
        ),
        ("Wall(", "wall(", "line 8, column 37: unknown choice `wall` in Shape (did you mean `Wall`?)"),
        (
            "elements",
            "elemnts",
            "line 7, column 5: unknown field `elemnts` in Building (did you mean `elements`?)",
        ),
        ("height: 3,", "height: tall,", "line 5, column 33: expected a number"),
        (
            "height: 3,",
            "height: 3, # tall",
            "line 5, column 36: `#` does not start a comment here (start one with //)",
        ),
        ("height: 3,", "height:\u{a0}3,", "line 5, column 32: this is a no-break space"),
        (
            "height: 3,",
            "height: \u{200b}3,",
            "line 5, column 33: there is an invisible character here, U+200B",
        ),
        ("height: 3,", "height = 3,", "line 5, column 32: `=` does not give a field its value"),
        ("height: 3,", "height: –3,", "line 5, column 33: `–` is not a minus sign"),
        ("height: 3,", "name: “Hall”, height: 3,", "line 5, column 31: `“` is not a quotation mark"),
        (
            "2: (on: Floors(\"0\")",
            "2: (on: Floors(\"0 to 7\")",
            "line 9, column 9: Wall 2 refers to floor 7, which",
        ),
    ];
    for (old, new, expected) in cases {
        let message = refusal(old, new);
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(refusal("2: (on", "1: (on").contains("number 1 is used twice"));
    assert!(refusal("version: 1,", "").contains("`version` is missing"));
    assert!(refusal("Building(", "Scene(").contains("not a Hoistway building"));
    assert!(refusal("0: (label", "1000000: (label").contains("the limit is 5000"));
}

#[test]
fn numbers_that_are_not_finite_or_are_huge_are_refused() {
    for number in ["NaN", "inf", "-inf", "+NaNf64", "1e400", "1e1_0", "-2000000000", "3e30f32"] {
        let message = refusal("0.25", number);
        assert!(
            message.starts_with(&format!("line 9, column 81: `{number}` is not a number from")),
            "{message}"
        );
    }
}

#[test]
fn a_newer_version_is_refused_before_its_new_fields_are() {
    let message = refusal("version: 1,", "atriums: [], version: 3,");
    assert!(message.contains("format version 3") && message.contains("newer Hoistway"), "{message}");
}

#[test]
fn a_file_cut_short_anywhere_is_an_error_with_a_place() {
    for (end, _) in SMALL.trim_end().char_indices() {
        assert!(native::from_str(&SMALL[..end]).unwrap_err().place.is_some());
    }
}

#[test]
fn deep_nesting_and_endless_sections_are_ordinary_errors() {
    assert!(native::from_str(&"(".repeat(100_000)).is_err());
    assert!(native::from_str(&"/*".repeat(100_000)).is_err());
    let endless = format!("(version: 1, floors: {{{}}})", "0:(),".repeat(100_001));
    assert!(native::from_str(&endless).unwrap_err().message.contains("`floors` has more than"));
}

#[test]
fn what_is_too_long_to_open_is_not_saved() {
    let mut building = tower();
    building.settings_mut().name = "x".repeat(native::MOST_BYTES as usize);
    assert!(native::to_string(&building).unwrap_err().message.contains("the limit is 32 MiB"));
    assert!(refusal("Café", &building.settings.name).contains("the limit is 32 MiB"));
}

#[test]
fn files_as_people_save_them_give_the_same_building() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{SMALL}").encode_utf16().flat_map(bytes).collect();
    let forms: [(&str, Vec<u8>); 7] = [
        ("bom.ron", format!("\u{feff}{SMALL}").into()),
        ("crlf.RON", SMALL.replace('\n', "\r\n").into()),
        ("mixed ends.ron", SMALL.replacen('\n', "\r", 2).replacen('\n', "\r\n", 2).into()),
        ("tabs é.ron.txt", SMALL.replace("    ", "\t").trim_end().into()),
        ("windows-1252.ron", SMALL.chars().map(|letter| letter as u8).collect()),
        ("little.ron", utf16(u16::to_le_bytes)),
        ("big.ron", utf16(u16::to_be_bytes)),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in forms {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        assert_eq!(open(&path), native::from_str(SMALL), "{name}");
    }
}

#[test]
fn a_folder_moved_with_its_textures_still_finds_them() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path().canonicalize().unwrap();
    let (old, new) = (root.join("old"), root.join("new"));
    fs::create_dir_all(old.join("plans")).unwrap();
    let mut building = Building::default();
    let images = ["plans/oak.png", "textures/brick.png"];
    for image in images {
        let mut material = Material::new(image.into());
        material.image = Some(AssetPath::File(old.join(image).to_string_lossy().into()));
        building.materials.add(material);
    }
    save(&building, &old.join("plans/a.ron")).unwrap();
    fs::rename(&old, &new).unwrap();

    let moved = open(&new.join("plans/a.ron")).unwrap();
    for (id, image) in (1..).zip(images) {
        let Some(AssetPath::File(path)) = &moved.materials.get(MaterialId(id)).unwrap().image else {
            panic!()
        };
        assert_eq!(PathBuf::from(path), new.join(image));
    }
}

#[test]
fn files_that_cannot_be_read_are_named_and_a_distant_installation_survives_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().canonicalize().unwrap().join(name);
    ["sky/data", "plans/deeper"].iter().for_each(|name| fs::create_dir_all(at(name)).unwrap());
    image::RgbImage::new(1, 1).save(at("sky/data/oak.png")).unwrap();
    image::RgbImage::new(16_385, 1).save(at("plans/wide.png")).unwrap();
    fs::write(at("plans/junk.png"), "no image").unwrap();
    let mut building = Building::default();
    building.settings_mut().legacy_root = Some(at("sky").to_string_lossy().into());
    let own =
        ["gone", "junk", "wide"].map(|name| AssetPath::of_file(&at(&format!("plans/{name}.png"))).unwrap());
    for image in own.into_iter().chain([AssetPath::Legacy("data/oak.png".into())]) {
        let mut material = Material::new(String::new());
        material.image = Some(image);
        building.materials.add(material);
    }
    save(&building, &at("plans/a.ron")).unwrap();
    let missing = |name| {
        let opened = hoistway_formats::open(&at(name), &OpenOptions::default(), &Progress::default());
        opened.unwrap().missing.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let [gone, junk, wide] = missing("plans/a.ron").try_into().unwrap();
    assert!(gone.contains("no such file") && junk.contains("as an image") && wide.contains("16384 pixels"));

    fs::rename(at("plans/a.ron"), at("plans/deeper/a.ron")).unwrap();
    assert!(missing("plans/deeper/a.ron").iter().all(|cause| !cause.contains("Skyscraper")));
    fs::remove_dir_all(at("sky")).unwrap();
    assert!(missing("plans/deeper/a.ron")[3].contains("is no longer at"));
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let old_file = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        path
    };
    let fails = |building: &Building, path: &Path, cause: &str| {
        let message = save(building, path).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    };
    fails(&tower(), &old_file("script.BLD"), "Skyscraper script");
    fails(&tower(), &old_file("script.bld.txt"), "Skyscraper script");

    let mut broken = tower();
    broken.floors.update_all(|_, floor| floor.height.0 = f64::NAN);
    fails(&broken, &old_file("nan.ron"), "`NaN` is not a number");

    let locked = old_file("locked.ron");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    fails(&tower(), &locked, "read-only");

    let vanished = save(&tower(), &folder.path().join("gone/a.ron")).unwrap_err();
    assert!(vanished.message.contains("folder or drive is not there"), "{vanished}");
}

#[test]
fn every_fixture_of_version_1_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/version-1");
    for name in ["tower.ron", "every-kind.ron", "wired.ron"] {
        let text = hoistway_formats::text::read(&fixtures.join(name), native::MOST_BYTES).unwrap();
        let migrated = native::from_str(&text).unwrap();
        assert_eq!(native::from_str(&native::to_string(&migrated).unwrap()).unwrap(), migrated, "{name}");
        // Called version 2, a file is read without its migration, whose steps have tests of their own.
        let unmigrated = native::from_str(&text.replacen("version: 1", "version: 2", 1)).unwrap();
        let written = native::to_string(&unmigrated).unwrap();
        // The fixtures are as Hoistway wrote them, so any value lost or changed shows in the text.
        let content = |text: &str| -> Vec<String> {
            text.lines()
                .filter(|line| !line.trim_start().starts_with("version:"))
                .map(str::to_owned)
                .collect()
        };
        assert_eq!(content(&written), content(&text), "{name}");
    }
}

#[test]
fn every_fixture_of_version_2_opens_whole_with_the_same_defaults() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/version-2");
    let text = |name: &str| hoistway_formats::text::read(&fixtures.join(name), native::MOST_BYTES).unwrap();
    let read = |name: &str| native::from_str(&text(name)).unwrap();
    for name in ["every-kind.ron", "hotel.ron", "model.ron", "wired.ron"] {
        // They are as Hoistway wrote them, so any value lost or changed shows in the text.
        assert!(native::to_string(&read(name)).unwrap().lines().eq(text(name).lines()), "{name}");
    }
    assert_eq!(read("defaults-left-out.ron"), read("defaults-in-full.ron"));
}

#[test]
fn a_deleted_id_is_not_given_out_again_after_reopening() {
    let mut building = Tower::new(Use::Office, 4, 2).build().unwrap();
    assert!(!native::to_string(&building).unwrap().contains("next_ids"));
    let car = building.cars.get(CarId(2)).unwrap().clone();
    building.cars.remove(CarId(2));
    let mut reopened = native::from_str(&native::to_string(&building).unwrap()).unwrap();
    assert_eq!(reopened.cars.add(car), CarId(3));
}

#[test]
fn the_slab_on_top_of_a_version_1_tower_becomes_a_roof_that_looks_the_same() {
    use hoistway_sim::building::Shape;
    use hoistway_sim::geometry::Scene;

    let text = include_str!("../../../tests/version-1/tower.ron");
    let [migrated, unmigrated] =
        [text, &text.replacen("version: 1", "version: 2", 1)].map(|text| native::from_str(text).unwrap());
    let roofs: Vec<_> =
        migrated.elements.iter().filter(|(_, it)| matches!(it.shape, Shape::Roof(_))).collect();
    assert_eq!(roofs.iter().map(|(_, roof)| roof.name.as_str()).collect::<Vec<_>>(), ["Roof"]);
    assert_eq!(roofs[0].1.shape.slab(), unmigrated.elements.get(roofs[0].0).unwrap().shape.slab());
    assert_eq!(Scene::of(&migrated).surface_area(), Scene::of(&unmigrated).surface_area());
}
