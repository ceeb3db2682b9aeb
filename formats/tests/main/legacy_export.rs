//! Skyscraper scripts that we write: held to the original's rules, and read back.

mod readable;
mod strict;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use hoistway_formats::export::Exported;
use hoistway_formats::{OpenOptions, Progress, open};
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec2, Vec3, dvec2};
use hoistway_sim::units::{Degrees, Metres};

use crate::exports::{awkwardly_named, export, samples, tower};

struct Written {
    script: String,
    exported: Exported,
    world: strict::World,
    read_back: Building,
}

fn import(path: &Path) -> Building {
    let import = open(path, &OpenOptions::default(), &Progress::default()).unwrap();
    let report = import.import.unwrap();
    assert_eq!(report.errors, 0, "{}: {:#?}", path.display(), report.entries);
    import.building
}

fn write(building: &Building) -> Written {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.bld");
    let (exported, script) = (export(building, &path), fs::read_to_string(&path).unwrap());
    let is_drawn = !building.is_imported();
    let world = strict::check(&script, is_drawn.then_some(folder.path()))
        .unwrap_or_else(|fault| panic!("{}: {fault}", building.settings.name));
    assert!(!is_drawn || world.unknown.is_empty(), "{:?}", world.unknown);
    Written { read_back: import(&path), script, exported, world }
}

fn warns(written: &Written, words: &str) -> bool {
    written.exported.notes.iter().any(|note| note.message.contains(words))
}

fn assert_same_floors_and_stops(ours: &Building, theirs: &Building) {
    assert_eq!(ours.floors.all(), theirs.floors.all());
    for floor in ours.floors.all().iter() {
        assert!(
            (ours.floors.elevation(floor) - theirs.floors.elevation(floor)).abs() < Metres(0.001),
            "floor {floor}"
        );
    }
    assert_eq!((ours.wells.len(), ours.cars.len()), (theirs.wells.len(), theirs.cars.len()));
    for ((id, car), (other_id, other)) in ours.cars.iter().zip(theirs.cars.iter()) {
        let stops = |car: &Car| car.decks.iter().map(Deck::serves).collect::<Vec<_>>();
        assert_eq!(stops(car), stops(other), "{}", car.name);
        assert!(ours.car_frame(id).origin.distance(theirs.car_frame(other_id).origin) < 0.001);
        assert!(
            (car.speed - other.speed).abs().0
                + (car.acceleration - other.acceleration).abs().0
                + (car.jerk - other.jerk).abs().0
                < 0.001
        );
    }
}

#[test]
fn every_sample_can_be_ridden_and_keeps_its_floors_cars_and_stops() {
    for building in samples() {
        let Written { world, read_back, .. } = write(&building);
        assert_same_floors_and_stops(&building, &read_back);
        for (car, elevator) in building.cars.values().zip(1..) {
            let by_destination = car
                .group
                .is_some_and(|group| building.groups.get(group).unwrap().control == Control::Destination);
            for (deck, number) in car.decks.iter().zip(1..) {
                let (scripted, stops) = (
                    &world.cars[&(elevator, number)],
                    deck.serves().iter().map(|floor| floor.0).collect::<BTreeSet<_>>(),
                );
                assert_eq!((&scripted.serves, &scripted.landing_doors), (&stops, &stops), "{}", car.name);
                assert!(
                    scripted.has_indicator && (by_destination || scripted.buttons == stops),
                    "{}",
                    car.name
                );
                assert!(stops.iter().all(|floor| world.calls.contains(&(elevator, *floor))), "{}", car.name);
            }
        }
        for well in building.wells.values().filter(|well| well.stair_entry.is_some()) {
            assert!((well.bottom.0..well.top.0).all(|floor| world.flights.contains(&floor)));
        }
    }
}

#[test]
fn the_strict_check_refuses_what_the_original_would() {
    let script = write(&tower()).script;
    let spoilers = [
        ("AddShaft 1,", "AddShaft 7,"),
        ("AddShaft 1,", "AddShaft 1, 0,"),
        ("<Floor 0>", "<Floor 0> # ground"),
        ("<Floor 0>", "<Floors 0 to 0>"),
        ("<Floor 0>", "<Floor 2>"),
        ("<Elevators 1 to", "<Elevators 3 to"),
        (", Concrete, 0.127", ", Cement, 0.127"),
        ("AddButton 1,", "AddButton 9,"),
        ("ServicedFloors = 0", "ServicedFloors = -1"),
        ("CreateElevator true", "# CreateElevator true"),
        ("FinishDoors", "# FinishDoors"),
        ("Speed = ", "Speed = -"),
        ("Name = Car ", "Name = Car #"),
    ];
    for (good, bad) in spoilers {
        assert!(script.contains(good), "{good}");
        assert!(strict::check(&script.replacen(good, bad, 1), None).is_err(), "{bad}");
    }
}

#[test]
fn names_that_would_be_code_become_harmless_and_distinct_ids() {
    let building = awkwardly_named();
    let written = write(&building);
    assert_same_floors_and_stops(&building, &written.read_back);
    let ids: BTreeSet<_> = written.read_back.floors.iter().map(|(_, floor)| floor.label.clone()).collect();
    assert_eq!(ids.len(), building.floors.len());
    assert!(warns(&written, "大堂: has the ID"));
}

/// The area, and the first moment, of the faces that point each way. Moving or flipping one changes it.
fn shape_of(building: &Building, counts: impl Fn(&Element) -> bool) -> BTreeMap<[i32; 3], (f32, Vec3)> {
    let (scene, mut shape) = (Scene::of(building), BTreeMap::<_, (f32, Vec3)>::new());
    for piece in scene.pieces().iter().filter(|piece| counts(&piece.element)) {
        for instance in piece.instances(building) {
            let place = piece.transform(instance.height);
            for surface in instance.variant.mesh.surfaces.iter().filter(|surface| surface.motion.is_none()) {
                for triangle in surface.indices.as_chunks::<3>().0 {
                    let [a, b, c] =
                        triangle.map(|corner| place.transform_point3(surface.positions[corner as usize]));
                    let doubled = (b - a).cross(c - a);
                    let sum = shape
                        .entry((doubled.normalize_or_zero() * 1.3).round().as_ivec3().to_array())
                        .or_default();
                    *sum = (sum.0 + doubled.length() / 2.0, sum.1 + (a + b + c) * doubled.length() / 6.0);
                }
            }
        }
    }
    shape
}

fn assert_same_shape(ours: &Building, theirs: &Building) {
    let counts = |element: &Element| element.owner == Owner::Building;
    let (ours, theirs) = (shape_of(ours, counts), shape_of(theirs, counts));
    for way in ours.keys().chain(theirs.keys()) {
        let [(area, moment), (other_area, other_moment)] =
            [&ours, &theirs].map(|shape| shape.get(way).copied().unwrap_or_default());
        assert!(
            (area - other_area).abs() < 0.05 + area / 2000.0,
            "facing {way:?}: {area} m² became {other_area}"
        );
        assert!(
            moment.distance(other_moment) < 0.5 + area / 200.0,
            "facing {way:?}: {moment} became {other_moment}"
        );
    }
}

#[test]
fn shapes_that_no_command_draws_are_written_face_by_face() {
    let mut building = tower();
    (building.wells, building.cars, building.groups, building.elements) = Default::default();
    let ell =
        [(0.0, 0.0), (12.0, 0.0), (12.0, 4.0), (5.0, 5.0), (5.0, 9.0), (0.0, 9.0)].map(DVec2::from).to_vec();
    let (mut holed, mut ramp) = (Slab::new(ell), Slab::new(rectangle(dvec2(14.0, 0.0), dvec2(17.0, 6.0))));
    (holed.holes, ramp.slope) = (vec![rectangle(dvec2(1.0, 1.0), dvec2(3.0, 3.0))], dvec2(0.0, 0.1));
    let (mut slanted, mut square) =
        (Wall::new(dvec2(0.0, 0.0), dvec2(-6.0, 2.0)), Wall::new(dvec2(0.0, 0.0), dvec2(0.0, 9.0)));
    for wall in [&mut slanted, &mut square] {
        let mut window = Opening::new(Metres(3.0), Metres(1.5), Metres(1.2));
        (window.sill, window.filling) = (Metres(0.9), Filling::Window);
        wall.openings.push(window);
    }
    let round = Column::new(
        (0..7).map(|corner| dvec2(8.0, 2.0) + Degrees(f64::from(corner) * 51.0).direction() * 0.4).collect(),
    );
    let stair = Stair::new(dvec2(20.0, 0.0), dvec2(20.0, 5.0), Metres(1.2));
    for shape in [
        Shape::Slab(holed),
        Shape::Slab(ramp),
        Shape::Wall(slanted),
        Shape::Wall(square),
        Shape::Column(round),
        Shape::Stair(stair),
    ] {
        building.elements.add(Element::new(Placement::Floors("0-2".parse().unwrap()), shape));
    }
    assert_same_shape(&building, &write(&building).read_back);
}

#[test]
fn basements_and_split_levels_keep_their_elevations() {
    let mut building = Building::default();
    let floors =
        (0..7).map(|index| Floor::new(String::new(), Metres(2.7 + f64::from(index / 3)), Metres(0.4)));
    building.floors = Stack::new(FloorNumber(-3), floors);
    building.floors.update(FloorNumber(2), |floor| floor.elevation = Some(Metres(5.0)));
    assert_same_floors_and_stops(&building, &write(&building).read_back);
}

#[test]
fn what_a_script_cannot_hold_is_said() {
    let mut building = tower();
    building.wells.update_all(|_, well| well.rotation = Degrees(80.0));
    building.cars.update_all(|_, car| {
        let mut upper = car.decks[0].clone();
        upper.floors_up = 1;
        car.decks[0].doors[0].serves.remove(FloorNumber(4));
        upper.doors[0].serves = "3-4".parse().unwrap();
        car.decks.push(upper);
    });
    let prop = Placed::new(AssetPath::File("/nowhere/desk.glb".into()), DVec2::ZERO);
    building.elements.add(Element::new(Placement::Fixed, Shape::Prop(prop)));
    let written = write(&building);
    for words in ["right angle", "no floor has two decks", "the prop is left out"] {
        assert!(warns(&written, words), "{words}: {:?}", written.exported.notes);
    }
}

#[test]
fn textures_go_above_a_buildings_folder_and_otherwise_beside_the_script() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("buildings")).unwrap();
    for (script, images) in
        [("buildings/Sky Tower.bld", "data/hoistway/sky_tower"), ("other.bld", "data/hoistway/other")]
    {
        let files = export(&tower(), &folder.path().join(script)).files;
        assert!(
            files.len() > 10
                && files[1..]
                    .iter()
                    .all(|file| file.starts_with(folder.path().join(images)) && file.is_file())
        );
    }
}

/// The texture coordinates, within one repeat, at some points of the faces that point one way.
fn image_at(building: &Building, point: Vec3, facing: Vec3) -> Vec<[i32; 2]> {
    let (scene, mut found) = (Scene::of(building), Vec::new());
    for (piece, instance) in scene
        .pieces()
        .iter()
        .flat_map(|piece| piece.instances(building).map(move |instance| (piece, instance)))
    {
        let point = piece.transform(instance.height).inverse().transform_point3(point);
        for surface in &instance.variant.mesh.surfaces {
            for triangle in surface
                .indices
                .as_chunks::<3>()
                .0
                .iter()
                .map(|triangle| triangle.map(|corner| corner as usize))
            {
                let [a, b, c] = triangle.map(|corner| surface.positions[corner] - point);
                let weights =
                    Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|across| across.dot(facing)));
                if weights.min_element() > 0.0 && a.dot(surface.normals[triangle[0]]).abs() < 0.7 {
                    let uv: hoistway_sim::glam::Vec2 = (0..3)
                        .map(|corner| surface.uvs[triangle[corner]] * weights[corner] / weights.element_sum())
                        .sum();
                    found.push((uv.fract_gl() * 20.0).as_ivec2().to_array());
                }
            }
        }
    }
    found
}

#[test]
fn an_import_is_written_back_with_its_look_and_all_that_it_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/fonts")).unwrap();
    fs::write(folder.path().join("in.bld"), include_str!("legacy_export/furnished.bld")).unwrap();
    let building = import(&folder.path().join("in.bld"));
    let written = write(&building);
    assert_same_floors_and_stops(&building, &written.read_back);
    assert_same_shape(&building, &written.read_back);
    assert!(warns(&written, "variables, functions and comments"));
    let kept = [
        "Load data/wall.png, Wall,",
        "Button0, sans.ttf, 40, G,",
        "Designer = Somebody",
        "Group = 0 - 2",
        "SetLock 1, 7\n    AddDoor creak.wav, slam.wav, false, Fixed, 0.2, 5, 40,",
        "AddSound Hum, hum.wav",
        "ShowFullShaft 1 = true",
        "BeepSound = beep.wav",
        "AddButton 1, click.wav,",
        "AddAction Recall, Elevator 1, fire1on",
        "AddShaftActionControl 1, Key, , front, 3, -4, 0.25, 0.25, 4.5,",
    ];
    kept.iter().for_each(|line| assert!(written.script.contains(line), "{line}"));

    assert!([&building, &written.read_back].iter().all(|it| it.wells.get(WellId(1)).unwrap().shown_whole));
    assert_eq!(written.script.matches("CreateCounterweight").count(), 1);

    let probes = [
        ([-2.13, 1.07, 0.3], Vec3::Z),
        ([-2.13, 1.07, 3.3], Vec3::NEG_Z),
        ([3.11, -3.05, 1.63], Vec3::NEG_Y),
        ([3.11, -3.05, 1.63], Vec3::Y),
        ([-4.9, 3.83, 1.21], Vec3::X),
        ([3.71, -4.63, 0.7], Vec3::Z),
        ([0.83, -5.79, 0.87], Vec3::Y),
    ];
    for (point, facing) in probes {
        let original = image_at(&building, point.into(), facing);
        assert!(!original.is_empty(), "nothing at {point:?}");
        assert_eq!(original, image_at(&written.read_back, point.into(), facing), "at {point:?}");
    }
}

#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn every_real_building_is_written_by_the_rules() {
    let folder =
        PathBuf::from(std::env::var_os("HOISTWAY_LEGACY").expect("HOISTWAY_LEGACY is set")).join("buildings");
    let (scratch, mut faults) = (tempfile::tempdir().unwrap(), Vec::new());
    let scripts: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    for script in &scripts {
        let building = open(script, &OpenOptions::default(), &Progress::default()).unwrap().building;
        export(&building, &scratch.path().join("out.bld"));
        let written = fs::read_to_string(scratch.path().join("out.bld")).unwrap();
        faults.extend(
            strict::check(&written, None).err().map(|fault| format!("{}: {fault}", script.display())),
        );
    }
    assert!(!scripts.is_empty() && faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_drawn_cars_voice_recordings_and_slideshows_go_with_its_script() {
    use hoistway_formats::pictures::locate;
    use hoistway_formats::sounds::{Sound, voice};
    use hoistway_sim::building::behaviour::*;
    use hoistway_sim::units::{Seconds, Speed};

    let (folder, mut building) = (tempfile::tempdir().unwrap(), tower());
    let own = |name: &str| AssetPath::of_file(&folder.path().join(name));
    let recording = include_bytes!("../../../assets/voice/voice.ogg");
    let second = building.floors.label(FloorNumber(1));
    fs::write(folder.path().join(format!("say{second}.ogg")), recording).unwrap();
    fs::write(folder.path().join("broken.wav"), "RIFF").unwrap();
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 0, 0])).save(folder.path().join("red.png")).unwrap();
    let (mut slides, mut animation) = (Material::new("Slides".into()), MaterialAnimation::default());
    animation.frames = vec![AnimationFrame::new(own("red.png").unwrap(), Seconds(2.0)); 2];
    (animation.slideshow, animation.spin) = (Some(Slideshow::default()), 0.5);
    (slides.image, slides.animation) = (own("red.png"), Some(animation.into()));
    building.materials.add(slides);
    building.cars.update_all(|_, car| {
        (car.behaviour.voice, car.behaviour.arrival_notice) = (true, ArrivalNotice::Braking);
        (car.behaviour.early_opening, car.behaviour.down_speed) = (Some(Metres(0.1524)), Some(Speed(1.524)));
        car.decks[0].doors[0].style = DoorStyle::SwingToLeft;
        car.decks[0].behaviour.sounds.extend([
            (CabSound::FloorMessage, own("say*.ogg")),
            (CabSound::Alarm, own(&format!("say{second}.ogg"))),
            (CabSound::Fan, own("broken.wav")),
        ]);
    });

    let path = folder.path().join("buildings/out.bld");
    fs::create_dir(path.parent().unwrap()).unwrap();
    let (notes, read_back) = (export(&building, &path).notes, import(&path));
    for words in ["the sound broken.wav is left out", "its gates and swing doors slide"] {
        assert!(notes.iter().any(|note| note.message.contains(words)), "{notes:?}");
    }
    let [ours, theirs] = [&building, &read_back].map(|it| it.cars.values().next().unwrap());
    let arrival = |it: &CarBehaviour| (it.arrival_notice, it.early_opening, it.down_speed);
    assert_eq!(arrival(&ours.behaviour), arrival(&theirs.behaviour));
    let heard = |sound, floor: &str| {
        let name = theirs.decks[0].behaviour.sounds[&sound].as_ref().unwrap().as_str().replace('*', floor);
        Sound::read(&locate(&read_back, &AssetPath::Legacy(name)).unwrap()).unwrap().samples.len()
    };
    let spoken = voice::say(&voice::floor_words(&building.floors.label(FloorNumber(2)))).samples.len();
    assert_eq!(heard(CabSound::FloorMessage, "2"), spoken);
    assert_eq!(heard(CabSound::UpMessage, ""), voice::say("going up").samples.len());
    assert!(heard(CabSound::Alarm, "") > 10 * spoken);
    assert_eq!(heard(CabSound::FloorMessage, "1"), heard(CabSound::Alarm, ""));
    let slides = read_back.materials.values().find_map(|it| it.animation.as_ref()).unwrap();
    assert_eq!((slides.frames.len(), slides.spin, slides.frames[1].time), (2, 0.5, Seconds(2.0)));
    assert!(locate(&read_back, &slides.frames[1].image).is_ok());
}
