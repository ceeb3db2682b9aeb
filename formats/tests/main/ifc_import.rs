//! IFC models in, and out again.

mod model_text;

use std::collections::BTreeSet;

use glam::DVec2;
use hoistway_formats::legacy::Outcome;
use hoistway_formats::{Diagnostic, OpenOptions, Opened, Progress, export, ifc, open};
use hoistway_sim::building::{
    Building, Conveyor, Element, Filling, FloorNumber, FloorSet, Level, Placement, Shape, Side,
};
use hoistway_sim::checks::{Severity, check};
use hoistway_sim::edit::{elements, floors};
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Metres, Speed};
use model_text::{ModelText, global_id};

fn model(floors: u32) -> ModelText {
    ModelText::new([0.0; 3], [1.0, 0.0]).with_floors(floors)
}

fn in_file<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(&std::path::Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read(&folder.path().join(name))
}

fn opened(name: &str, bytes: impl AsRef<[u8]>) -> Result<Opened, Diagnostic> {
    in_file(name, bytes, |path| open(path, &OpenOptions::default(), &Progress::default()))
}

fn imported(model: &ModelText) -> Building {
    opened("a.ifc", model.text()).unwrap().building
}

fn exported(building: &Building) -> String {
    in_file("a.ifc", "", |path| {
        export::export(building, path, &export::Options::default(), &Progress::default()).unwrap();
        std::fs::read_to_string(path).unwrap()
    })
}

fn named<'a>(building: &'a Building, name: &str) -> Vec<&'a Element> {
    building.elements.values().filter(|element| element.name == name).collect()
}

#[test]
fn floors_share_editable_walls_and_an_unnamed_shaft_gets_a_car() {
    let building = imported(&model(3));
    let [front] = named(&building, "front 0")[..] else { panic!("one wall serves every floor") };
    let wall = front.shape.wall().unwrap();
    assert_eq!(front.on.floors(), building.floors.all());
    assert_eq!(
        (wall.start, wall.end, wall.thickness.0),
        (DVec2::new(0.0, 0.15), DVec2::new(12.0, 0.15), 0.3)
    );
    let openings: Vec<_> = wall
        .openings
        .iter()
        .map(|it| (it.at.0, it.width.0, it.sill.0, it.filling == Filling::Window))
        .collect();
    assert_eq!(openings, [(2.5, 1.0, 0.0, false), (7.0, 2.0, 0.9, true)]);
    assert_eq!(building.population(), 15);

    // The toilets are stacked and as large, but have floors.
    let ([shaft], [car]) =
        (&Vec::from_iter(building.wells.values())[..], &Vec::from_iter(building.cars.values())[..])
    else {
        panic!("one shaft with one car")
    };
    assert_eq!((shaft.centre, shaft.size), (DVec2::new(2.1, 8.1), DVec2::splat(2.2)));
    assert_eq!(
        (car.serves(), car.load.0, car.decks[0].doors[0].side),
        (building.floors.all(), 1000.0, Side::Front)
    );
    assert!(check(&building).iter().all(|problem| problem.severity < Severity::Error));
}

#[test]
fn a_turned_model_in_map_coordinates_is_brought_home_and_goes_back() {
    let building = imported(&ModelText::new([5e8, 6e9, 2e5], [0.8, 0.6]).with_floors(2));
    let origin = building.settings.model.as_ref().unwrap().origin;
    let wall = named(&building, "front 0")[0].shape.wall().unwrap().clone();
    assert!(
        wall.start.length() < 20.0
            && (wall.start + origin.truncate()).abs_diff_eq(DVec2::new(5e5 - 0.09, 6e6 + 0.12), 1e-3)
    );
    assert_eq!(
        (origin.z, building.floors.elevation(FloorNumber(1)), building.cars.len()),
        (200.0, Metres(3.0), 1)
    );
    let again = opened("b.ifc", exported(&building)).unwrap().building;
    assert!(again.settings.model.as_ref().unwrap().origin.abs_diff_eq(origin, 10.0));
}

#[test]
fn a_gable_stays_walls_and_what_fits_nothing_is_reported() {
    let mut model = model(1);
    let block = model.block([0.0, 20000.0, 0.0], [8000.0, 20200.0, 9000.0]);
    let half = model.clipped(&block, [4000.0, 0.0, 5000.0], [-1.0, 0.0, 2.0]);
    let gable = model.clipped(&half, [4000.0, 0.0, 5000.0], [1.0, 0.0, 2.0]);
    model.product("WALL", "gable", &gable);
    model.boxed("BEAM", "beam", [0.0, 0.0, 2500.0], [200.0, 9000.0, 2800.0]);
    let sphere = model.add("IFCSPHERE($,500.)".into());
    model.product("FURNISHINGELEMENT", "ball", &sphere);
    let Opened { building, import, .. } = opened("a.ifc", model.text()).unwrap();

    let rises: Vec<_> =
        named(&building, "gable").iter().map(|it| it.shape.wall().unwrap().top_rise.0).collect();
    assert_eq!(rises, [0.0, 2.0, -2.0]);
    assert!(matches!(named(&building, "beam")[0].shape, Shape::Faces(_)));
    let said = |outcome| {
        import.iter().flat_map(|it| &it.entries).find(|it| it.outcome == outcome).unwrap().diagnostic.clone()
    };
    assert_eq!(said(Outcome::Faces).message, "beam has no editable kind");
    assert!(said(Outcome::Error).message.contains("IFCSPHERE") && said(Outcome::Error).place.is_some());
}

#[test]
fn a_wall_that_turns_a_corner_becomes_two() {
    let mut model = model(1);
    let wall = model.boxed("WALL", "corner", [0.0, 20000.0, 0.0], [4000.0, 25000.0, 2800.0]);
    model.cut(&wall, [200.0, 20200.0, -100.0], [5000.0, 26000.0, 3000.0], None);
    let building = imported(&model);
    let arms = named(&building, "corner").into_iter().map(|arm| arm.shape.wall().unwrap());
    assert_eq!(
        arms.map(|arm| (arm.length().tidy().0, arm.thickness.0)).collect::<Vec<_>>(),
        [(5.0, 0.2), (3.8, 0.2)]
    );
}

#[test]
fn a_level_that_is_no_floor_is_proposed_unticked_and_the_user_decides() {
    let mut text = model(3);
    text.storey("Top of screen", 2200.0);
    let model = in_file("a.ifc", text.text(), |path| ifc::Model::read(path, &Progress::default())).unwrap();
    let mut proposal = model.proposal();
    assert_eq!(
        proposal.levels.iter().map(|level| level.is_floor).collect::<Vec<_>>(),
        [true, false, true, true]
    );
    (proposal.levels[3].is_floor, proposal.shafts[0].is_accepted) = (false, false);
    let (building, _) = model.build(&proposal, &Progress::default()).unwrap();
    assert_eq!((building.floors.len(), building.wells.len()), (2, 0));
    assert_eq!(named(&building, "front 2")[0].shape.levels().0.offset(), Metres(3.0));
}

#[test]
fn imported_things_keep_their_ids_through_edits_and_copies_get_their_own() {
    let mut building = imported(&model(3));
    floors::repeat(&mut building, FloorNumber(0), 1).unwrap();
    let front = building.elements.iter().find(|(_, it)| it.name == "front 0").unwrap().0;
    let front = [hoistway_sim::building::Object::Element(front)];
    elements::duplicate(&mut building, &front, DVec2::Y, elements::Scope::AllFloors).unwrap();
    let text = exported(&building);
    for (class, name) in [
        ("WALL", "front 2"),
        ("DOOR", "door 1"),
        ("SLAB", "slab 0"),
        ("SPACE", "Office 1"),
        ("BUILDINGSTOREY", "Level 2"),
    ] {
        assert_eq!(text.matches(&global_id(name)).count(), 1, "{name}");
        assert!(text.contains(&format!("=IFC{class}('{}'", global_id(name))), "{name}");
    }
}

#[test]
fn our_own_export_comes_back_with_its_cars_stops_and_people() {
    let mut tower = Tower::new(hoistway_sim::building::Use::Office, 6, 4).build().unwrap();
    let first = tower.cars.ids().next().unwrap();
    tower.cars.get_mut(first).unwrap().decks[0].doors[0].serves.remove(FloorNumber(2));
    let shaft = tower.cars.get(first).unwrap().shaft;
    tower.wells.get_mut(shaft).unwrap().machine_room = Some(Metres(2.8));
    let mut belt = Conveyor::new(DVec2::new(-40.0, 0.0), DVec2::new(-30.0, 0.0), Level::NEXT_FLOOR);
    belt.speed = Speed(-0.5);
    tower
        .elements
        .add(Element::new(Placement::Floors(FloorSet::single(FloorNumber(0))), Shape::Escalator(belt)));
    let back = opened("a.ifc", exported(&tower)).unwrap().building;
    assert!(back.wells.values().any(|well| well.machine_room == Some(Metres(2.8))));
    let runs_down = |it: &Element| matches!(&it.shape, Shape::Escalator(belt) if belt.speed.0 < 0.0 && belt.start.x < belt.end.x);
    assert!(back.elements.values().any(runs_down));
    let cars = |building: &Building| -> BTreeSet<_> {
        let describe = |(id, car): (_, &hoistway_sim::building::Car)| {
            let (at, group) =
                (building.car_frame(id).origin, car.group.and_then(|it| building.groups.get(it)));
            format!(
                "{} {at:.3} {} {:?} {} {:?}",
                car.name,
                car.serves(),
                car.speed,
                car.capacity,
                group.map(|it| (&it.name, it.control))
            )
        };
        building.cars.iter().map(describe).collect()
    };
    assert_eq!((cars(&back), back.populations()), (cars(&tower), tower.populations()));
    assert_eq!(
        check(&back).iter().find(|problem| problem.severity == Severity::Error).map(|it| &it.message),
        None
    );
}

#[test]
fn an_update_replaces_the_architecture_and_keeps_the_cars() {
    let mut building = imported(&model(3));
    building.cars.update_all(|_, car| car.speed = Speed(1.6));
    let update = |building: &Building, model: &ModelText| {
        in_file("b.ifc", model.text(), |path| ifc::update(building, path, &Progress::default()))
            .map(|it| it.0)
    };
    assert_eq!(update(&building, &model(3)).unwrap(), building);

    let mut taller = model(4);
    taller.boxed("COLUMN", "post", [5000.0, 6000.0, 0.0], [5300.0, 6300.0, 2800.0]);
    let taller = update(&building, &taller).unwrap();
    assert_eq!((taller.floors.len(), taller.cars.len(), named(&taller, "post").len()), (4, 1, 1));
    assert_eq!((named(&taller, "front 0")[0].on.floors(), taller.population()), (taller.floors.all(), 20));
    assert_eq!(taller.cars.values().next().unwrap().speed, Speed(1.6));

    let lower = update(&taller, &model(2)).unwrap();
    assert!(named(&lower, "post").is_empty() && named(&lower, "Office 2").is_empty());
    assert_eq!(lower.cars.values().next().unwrap().serves(), FloorSet::range(FloorNumber(0), FloorNumber(1)));

    let mut other = ModelText::new([0.0; 3], [1.0, 0.0]);
    other.boxed("WALL", "elsewhere", [0.0; 3], [900.0; 3]);
    assert!(update(&building, &other).unwrap_err().message.contains("no id in common"));
}

/// An archive with one stored entry.
fn zipped(name: &str, data: &[u8]) -> Vec<u8> {
    let size = (data.len() as u32).to_le_bytes();
    let shared = [&[20, 0][..], &[0; 12], &size, &size, &[name.len() as u8, 0, 0, 0]].concat();
    let entry = [b"PK\x03\x04", &shared[..], name.as_bytes(), data].concat();
    let directory = [b"PK\x01\x02\x14\x00", &shared[..], &[0; 14], name.as_bytes()].concat();
    let places = [directory.len(), entry.len()].map(|it| (it as u32).to_le_bytes()).concat();
    [&entry[..], &directory, b"PK\x05\x06\0\0\0\0\x01\0\x01\0", &places, &[0, 0]].concat()
}

#[test]
fn a_model_reads_the_same_however_it_was_saved() {
    let text = model(2).text();
    let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = opened("a.ifc", &text).unwrap().building;
    for (name, bytes) in [
        ("a.IFC", text.replace('\n', "\r").into_bytes()),
        ("a.ifc", format!("\u{feff}{}", text.replace(",#", ",\r\n  #").replace('$', "*")).into_bytes()),
        ("a.ifc", wide),
        ("a.ifczip", zipped("folder/Model.IFC", text.as_bytes())),
    ] {
        assert_eq!(opened(name, bytes).unwrap().building, clean, "{name}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_no_damage_panics() {
    let text = model(2).text();
    for (bytes, cause) in [
        (text.as_bytes()[..text.len() / 2].to_vec(), "cut short"),
        (Vec::new(), "empty"),
        (b"<?xml version=\"1.0\"?><ifcXML/>".to_vec(), "ifcXML"),
        (b"\x89PNG\r\n".to_vec(), "not an IFC model"),
        (text.replace("IFC2X3", "AUTOMOTIVE_DESIGN").into_bytes(), "AUTOMOTIVE_DESIGN"),
        (zipped("notes.txt", b"no"), "no .ifc"),
        (zipped("a.ifc", text.as_bytes())[..900].to_vec(), "cut short"),
    ] {
        let message = opened("a.ifc", bytes).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
    let mut looped = model(1);
    looped.product("WALL", "loop", "#9999");
    let looped = looped.text().replace("ENDSEC;\nEND", "#9999=IFCCSGSOLID(#9999);ENDSEC;\nEND");
    assert!(
        opened("a.ifc", looped).unwrap().import.unwrap().entries[0]
            .diagnostic
            .message
            .contains("holds itself")
    );

    for (index, (at, _)) in text.match_indices("00.0").enumerate().step_by(5) {
        let wrong = ["00.0E30", "E-9", "00.0,1", "$"][index % 4];
        if let Ok(opened) = opened("a.ifc", format!("{}{wrong}{}", &text[..at], &text[at + 4..])) {
            assert!(opened.building.validate().is_ok());
        }
    }
}
