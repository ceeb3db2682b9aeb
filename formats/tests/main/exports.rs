//! The exports other than scripts, and the pictures that they use.

mod cad;
mod pictures;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use hoistway_formats::export::{Exported, Format, Options};
use hoistway_formats::{OpenOptions, Progress, models};
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::dvec2;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Metres, Seconds};

const AWKWARD: [&str; 5] = ["<b>", "=1+1", "O'Neil #2, 50%", "大堂", "</svg><script>\\\"\n1+1"];

pub(crate) fn tower() -> Building {
    Tower::new(Use::Office, 5, 2).build().unwrap()
}

pub(crate) fn awkwardly_named() -> Building {
    let mut building = tower();
    building.floors.update_all(|number, floor| {
        [floor.label, floor.name] = [(); 2].map(|()| AWKWARD[number.0 as usize].to_owned())
    });
    building.cars.update_all(|id, car| car.name = AWKWARD[id.0 as usize % 2].into());
    building.groups.update_all(|_, group| group.name = AWKWARD[4].into());
    building.wells.update_all(|_, well| well.name = AWKWARD[4].into());
    building.elements.update_all(|_, element| element.name = AWKWARD[2].into());
    building.settings_mut().name = AWKWARD[4].into();
    building
}

pub(crate) fn samples() -> Vec<Building> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../samples"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let open = |path: std::path::PathBuf| {
        hoistway_formats::open(&path, &OpenOptions::default(), &Progress::default()).unwrap().building
    };
    let samples: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).map(open).collect();
    assert!(samples.len() >= 3);
    samples
}

pub(crate) fn export(building: &Building, path: &Path) -> Exported {
    hoistway_formats::export::export(building, path, &Options::default(), &Progress::default()).unwrap()
}

fn bytes(building: &Building, extension: &str, options: &Options) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out").with_extension(extension);
    hoistway_formats::export::export(building, &path, options, &Progress::default()).unwrap();
    fs::read(path).unwrap()
}

fn text(building: &Building, extension: &str) -> String {
    String::from_utf8(bytes(building, extension, &Options::default())).unwrap()
}

#[test]
fn an_empty_building_exports_to_every_format() {
    for format in Format::ALL {
        assert!(!bytes(&Building::default(), format.extension(), &Options::default()).is_empty());
    }
}

#[test]
fn a_cancelled_or_impossible_export_leaves_everything_as_it_was() {
    let (folder, cancelled, options) =
        (tempfile::tempdir().unwrap(), Progress::default(), Options::default());
    cancelled.cancel();
    for format in Format::ALL {
        let path = folder.path().join("old").with_extension(format.extension());
        fs::write(&path, "old").unwrap();
        assert!(hoistway_formats::export::export(&tower(), &path, &options, &cancelled).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
    for (name, cause) in [("out.docx", "what to export"), ("gone/out.bld", "folder")] {
        let refusal = hoistway_formats::export::export(
            &tower(),
            &folder.path().join(name),
            &options,
            &Progress::default(),
        );
        assert!(refusal.unwrap_err().message.contains(cause));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), Format::ALL.len());
}

#[test]
fn gltf_names_every_floor_well_and_car_and_repeated_floors_share_meshes() {
    let building = awkwardly_named();
    let model = gltf::Gltf::from_slice(&bytes(&building, "glb", &Options::default())).unwrap();
    let node =
        |object| model.nodes().find(|node| node.name() == Some(building.name_of(object).as_str())).unwrap();
    let meshes = |floor| {
        node(Object::Floor(FloorNumber(floor)))
            .children()
            .map(|child| child.mesh().unwrap().index())
            .collect::<Vec<_>>()
    };
    assert!(!meshes(2).is_empty() && meshes(2) == meshes(3));
    for object in building.wells.ids().map(Object::Well).chain(building.cars.ids().map(Object::Car)) {
        assert!(node(object).children().len() > 0);
    }
    assert!(model.textures().len() > 10 && model.animations().len() == 0);
}

#[test]
fn gltf_reads_back_where_the_building_stands_and_its_animation_moves_the_cars() {
    let (building, folder, mut options) = (tower(), tempfile::tempdir().unwrap(), Options::default());
    options.animation = Some(Seconds(90.0));
    fs::write(folder.path().join("tower.glb"), bytes(&building, "glb", &options)).unwrap();
    let model = models::load(&folder.path().join("tower.glb"), 16).unwrap();

    let scene = Scene::of(&building);
    let boxes = scene.pieces().iter().filter_map(|piece| piece.bounds(&building));
    let (low, high) = boxes.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))).unwrap();
    assert!(model.bounds().0.as_dvec3().distance(low) + model.bounds().1.as_dvec3().distance(high) < 0.01);

    assert_eq!(model.duration(), 90.0);
    let moves = (0..90).flat_map(|second| {
        model
            .pose(second.into())
            .into_iter()
            .zip(model.pose(0.0))
            .map(|(now, rest)| (now.w_axis - rest.w_axis).abs())
    });
    let furthest = moves.reduce(|one, other| one.max(other)).unwrap();
    assert!(furthest.z >= building.floors.elevation(FloorNumber(1)).0 as f32 - 0.01, "no car moved");
    assert!((0.4..0.7).contains(&furthest.x.max(furthest.y)), "no door opened");
}

/// The entity that has each global id.
fn ifc_ids(building: &Building) -> BTreeMap<String, String> {
    let model = text(building, "ifc");
    let rooted = model
        .lines()
        .filter_map(|line| line.split_once('=')?.1.split_once("('"))
        .filter(|(_, rest)| rest.get(22..25) == Some("',$"));
    let ids: Vec<_> = rooted.map(|(class, rest)| (rest[..22].to_owned(), class.to_owned())).collect();
    assert_eq!(ids.iter().map(|(id, _)| id).collect::<BTreeSet<_>>().len(), ids.len());
    ids.into_iter().collect()
}

#[test]
fn ifc_has_each_kind_of_product_and_its_ids_survive_edits() {
    let mut building = tower();
    let mut wall = Wall::new(dvec2(30.0, 0.0), dvec2(36.0, 0.0));
    let mut window = Opening::new(Metres(3.0), Metres(1.5), Metres(1.2));
    window.filling = Filling::Window;
    wall.openings.push(window);
    let outline = rectangle(dvec2(30.0, 1.0), dvec2(31.0, 2.0));
    for shape in
        [Shape::Wall(wall), Shape::Column(Column::new(outline.clone())), Shape::Room(Room::new(outline))]
    {
        building.elements.add(Element::new(Placement::Floors("1-2".parse().unwrap()), shape));
    }
    let before = ifc_ids(&building);
    let count = |class: &str| before.values().filter(|known| *known == class).count();
    assert_eq!(
        ["IFCBUILDINGSTOREY", "IFCTRANSPORTELEMENT", "IFCWINDOW", "IFCSTAIR"].map(count),
        [5, 2, 2, 4]
    );
    assert_eq!(count("IFCSPACE"), building.wells.len() + 2);
    assert_eq!(count("IFCOPENINGELEMENT"), count("IFCRELVOIDSELEMENT"));
    assert!(
        ["IFCSLAB", "IFCWALL", "IFCDOOR", "IFCCOLUMN", "IFCRELFILLSELEMENT"]
            .map(count)
            .iter()
            .all(|count| *count >= 2)
    );

    building.floors.update(FloorNumber(1), |floor| (floor.label, floor.height) = ("M".into(), Metres(5.0)));
    building
        .elements
        .add(Element::new(Placement::Fixed, Shape::Wall(Wall::new(dvec2(40.0, 0.0), dvec2(44.0, 0.0)))));
    let after = ifc_ids(&building);
    assert!(before.iter().all(|(id, class)| after.get(id) == Some(class)));
}

#[test]
fn drawings_have_one_plan_for_each_distinct_floor_at_the_scale_they_state() {
    let mut building = tower();
    (building.wells, building.cars, building.groups, building.elements) = Default::default();
    for (floors, width) in [("0", 24.0), ("1,3", 20.0), ("2,4", 20.0)] {
        let slab = Slab::new(rectangle(dvec2(0.0, 0.0), dvec2(width, 12.5)));
        building.elements.add(Element::new(Placement::Floors(floors.parse().unwrap()), Shape::Slab(slab)));
    }
    let mut options = Options::default();
    options.scale = Some(200);
    let drawings = String::from_utf8(bytes(&building, "svg", &options)).unwrap();
    assert_eq!(drawings.matches("<title>Plan of").count(), 2);
    for words in [
        "<title>Plan of floors 1 to 4<",
        "<title>Stacking diagram<",
        "<title>Area schedule<",
        ">1:200 on A3<",
        ">24.00<",
        ">12.50<",
        "width=\"420mm\" height=\"1218mm\" viewBox=\"0 0 420 1218\"",
    ] {
        assert!(drawings.contains(words), "{words}");
    }
    let slab = drawings.split("<path d=\"M").nth(1).unwrap().split('Z').next().unwrap();
    let across: Vec<f64> =
        slab.split('L').map(|corner| corner.split(' ').next().unwrap().parse().unwrap()).collect();
    assert_eq!(
        across.iter().copied().fold(0.0, f64::max) - across.iter().copied().fold(f64::MAX, f64::min),
        120.0
    );

    options.feet = true;
    assert!(String::from_utf8(bytes(&building, "svg", &options)).unwrap().contains(">78&#39;-9&quot;<"));
    assert_eq!(String::from_utf8_lossy(&bytes(&building, "pdf", &options)).matches("/MediaBox").count(), 4);
    options.scale = Some(5);
    let refusal = hoistway_formats::export::export(
        &building,
        Path::new("unwritten.pdf"),
        &options,
        &Progress::default(),
    );
    assert!(refusal.unwrap_err().message.contains("do not fit"));
}

#[test]
fn the_report_states_its_verdict_criteria_and_seed_and_needs_no_other_file() {
    let (mut building, mut options) = (tower(), Options::default());
    options.seed = 4711;
    let report = |building: &Building| String::from_utf8(bytes(building, "html", &options)).unwrap();
    let good = report(&building);
    for words in [
        "meet the criteria",
        "ISO 8100-32",
        "seed 4711",
        "Assumptions",
        "How long people waited",
        "Which car stops where",
    ] {
        assert!(good.contains(words), "{words}");
    }
    assert!(
        ["do not meet", "src=", "href=", "url(", "<script", "NaN"].iter().all(|words| !good.contains(words))
    );

    building.settings_mut().criteria = vec![Criterion::new(Pattern::Morning, 12.0, Seconds(0.1))];
    assert!(report(&building).contains("do not meet the criteria"));
}

#[test]
fn tables_have_a_row_for_each_passenger_and_car_and_no_formula() {
    let folder = tempfile::tempdir().unwrap();
    let files = export(&awkwardly_named(), &folder.path().join("run.csv")).files;
    assert_eq!(files[1], folder.path().join("run-cars.csv"));
    let [passengers, cars] = [0, 1].map(|file| {
        csv::Reader::from_path(&files[file]).unwrap().records().map(Result::unwrap).collect::<Vec<_>>()
    });
    let rides: usize = passengers.iter().map(|row| row[7].parse::<usize>().unwrap()).sum();
    assert!(rides > 0 && cars.len() == 2);
    assert_eq!(cars.iter().map(|row| row[3].parse::<usize>().unwrap()).sum::<usize>(), rides);
    let cells: BTreeSet<_> = passengers.iter().chain(&cars).flatten().collect();
    assert!(
        ["'=1+1", "O'Neil #2, 50%", "大堂"].iter().all(|name| cells.contains(name))
            && !cells.contains("=1+1")
    );
}

#[test]
fn names_stay_text_in_markup_and_in_ifc() {
    let building = awkwardly_named();
    for page in [text(&building, "svg"), text(&building, "html")] {
        assert!(
            page.contains("&lt;b&gt;")
                && page.contains("大堂")
                && !page.contains("<b>")
                && !page.contains("<script")
        );
    }
    let model = text(&building, "ifc");
    assert!(
        model.is_ascii()
            && model.contains("'O''Neil #2, 50%'")
            && model.contains(r"'\X2\5927\X0\\X2\5802\X0\'")
    );
    assert!(model.lines().all(|line| line.ends_with(';') && line.matches('\'').count() % 2 == 0));
}
