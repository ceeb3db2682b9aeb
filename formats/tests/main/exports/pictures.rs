//! Materials and fixtures as pixels.

use std::fs;
use std::sync::Arc;

use hoistway_formats::pictures::{Picture, Pictures, Transparency};
use hoistway_sim::building::*;
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::Degrees;
use image::{Rgba, RgbaImage};

const RED: Rgba<u8> = Rgba([200, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);

/// A building whose installation has an image that is red on the left and white on the right.
fn installed() -> (tempfile::TempDir, Building) {
    let (folder, mut building) = (tempfile::tempdir().unwrap(), Building::default());
    fs::create_dir_all(folder.path().join("sky/data")).unwrap();
    for path in ["sky/data/Flag.png", "sky/data/flag.gif", "outside.png"] {
        RgbaImage::from_fn(64, 32, |x, _| if x < 32 { RED } else { WHITE })
            .save(folder.path().join(path))
            .unwrap();
    }
    building.settings_mut().legacy_root = Some(folder.path().join("sky").to_string_lossy().into_owned());
    (folder, building)
}

fn add(building: &mut Building, name: &str, path: &str, steps: Vec<ImageStep>) -> MaterialId {
    let mut material = Material::new(name.into());
    (material.image, material.steps) = (Some(AssetPath::Legacy(path.into())), steps);
    building.materials.add(material)
}

fn pixels(picture: &Picture) -> RgbaImage {
    let [width, height] = picture.size();
    RgbaImage::from_raw(width, height, picture.rgba().to_vec()).unwrap()
}

#[test]
fn stock_textures_tile_and_average_to_their_colour() {
    let pictures = Pictures::new(256);
    for &stock in Stock::ALL {
        let picture = pictures.look(&Building::default(), Look::Stock(stock));
        let (pixels, average) = (pixels(&picture), picture.average);
        let (red, green, blue) = stock.colour();
        assert!(
            average.iter().zip([red, green, blue]).all(|(found, wanted)| found.abs_diff(wanted) < 20),
            "{stock}: {average:?}"
        );
        let side = pixels.width();
        let step = |from: u32| {
            (0..side)
                .map(|y| u32::from(pixels[(from, y)][1].abs_diff(pixels[((from + 1) % side, y)][1])))
                .sum::<u32>()
        };
        assert!(step(side - 1) <= (0..side - 1).map(step).max().unwrap_or(0), "{stock} has a seam");
    }
}

#[test]
fn legacy_paths_match_any_case_stay_inside_and_are_missed_once() {
    let ((_folder, mut building), pictures) = (installed(), Pictures::new(16));
    let ids = ["DATA\\flag.PNG", "../outside.png", "data/gone.png", "data/gone.png"]
        .map(|path| add(&mut building, path, path, Vec::new()));
    let sizes = ids.map(|id| pixels(&pictures.look(&building, Look::Material(id))).dimensions());
    assert_eq!(sizes, [(16, 8), (1, 1), (1, 1), (1, 1)]);
    assert_eq!(pictures.missing().len(), 2);
}

#[test]
fn steps_crop_write_and_overlay_and_a_gif_loses_its_white() {
    let ((_folder, mut building), pictures) = (installed(), Pictures::new(256));
    let mut left = PixelArea::default();
    left.width = Some(32);
    let plain = add(&mut building, "Plain", "data/Flag.png", vec![ImageStep::Crop(left)]);
    let lettered = add(
        &mut building,
        "Lettered",
        "data/Flag.png",
        vec![ImageStep::Crop(left), ImageStep::Text(Lettering::new("H".into(), 20.0))],
    );
    left.x = 32;
    let covered = add(&mut building, "Covered", "data/Flag.png", vec![ImageStep::Overlay(plain, left)]);
    let keyed = add(&mut building, "Keyed", "data/flag.gif", Vec::new());
    let circular = add(
        &mut building,
        "Circular",
        "data/Flag.png",
        vec![ImageStep::Overlay(MaterialId(keyed.0 + 1), left); 3],
    );

    let [plain, lettered, covered, keyed, circular] =
        [plain, lettered, covered, keyed, circular].map(|id| pictures.look(&building, Look::Material(id)));
    assert_eq!((pixels(&plain).dimensions(), plain.average), ((32, 32), RED.0));
    assert!(lettered.average[1] > 5 && pixels(&lettered)[(0, 0)] == RED);
    assert_eq!((pixels(&covered).width(), covered.average), (64, RED.0));
    assert_eq!(
        (keyed.transparency, pixels(&keyed)[(0, 0)][3], pixels(&keyed)[(63, 0)][3]),
        (Transparency::Cutout, 255, 0)
    );
    assert_eq!(pixels(&circular).width(), 64);
}

#[test]
fn a_picture_is_made_again_only_when_its_material_changes() {
    let ((_folder, mut building), pictures) = (installed(), Pictures::new(16));
    let id = add(&mut building, "Flag", "data/Flag.png", Vec::new());
    let first = pictures.look(&building, Look::Material(id));
    assert!(Arc::ptr_eq(&first, &pictures.look(&building, Look::Material(id))));
    building.materials.get_mut(id).unwrap().opacity = 0.5;
    assert_eq!(pictures.look(&building, Look::Material(id)).transparency, Transparency::Blended);
}

#[test]
fn fixtures_light_up_and_indicators_show_the_material_for_a_label() {
    let ((_folder, mut building), pictures) = (installed(), Pictures::new(128));
    let fixture = |role| Fixture::new(role, DVec2::ZERO, Level::FLOOR, Degrees::ZERO, DVec2::ONE);
    for role in
        [Role::Call(Direction::Up), Role::Floor(FloorNumber(3)), Role::Lantern(Direction::Down), Role::Alarm]
    {
        let [unlit, lit] =
            [false, true].map(|lit| pictures.fixture(&building, &fixture(role.clone()), "", lit));
        assert_ne!(pixels(&unlit), pixels(&lit), "{role:?}");
    }
    let mut indicator = fixture(Role::Indicator);
    assert_ne!(
        pictures.fixture(&building, &indicator, "7", true),
        pictures.fixture(&building, &indicator, "8", true)
    );
    let seven = add(&mut building, "Button7", "data/Flag.png", Vec::new());
    indicator.prefix = Some("Button".into());
    assert_eq!(
        pictures.fixture(&building, &indicator, "7", true),
        pictures.look(&building, Look::Material(seven))
    );
}
