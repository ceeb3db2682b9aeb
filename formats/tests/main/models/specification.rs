//! Valid models look as their specifications say, both as read and after a glTF export.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use hoistway_formats::models::{self, Model, Part};
use hoistway_formats::pictures::{Picture, Pictures, Transparency};
use hoistway_formats::{FileChecker, OpenOptions, Progress, Severity, export};
use hoistway_sim::building::{AssetPath, Building, ElementId, Object};
use hoistway_sim::glam::{Vec2, Vec3};
use image::{ImageEncoder, Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 0 -2\nv 0 0 -2\nvt 0.25 0.25\nusemtl top\nf 1/1 2/1 3/1 4/1\n";

/// The files, a picture that is red on the left and blue on the right, and a building with the first as a prop.
fn folder_with(files: &[(&str, &str)]) -> (TempDir, Building) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let halves = RgbaImage::from_fn(16, 16, |x, _| Rgba(if x < 8 { RED } else { BLUE }));
    halves.save(folder.path().join("red blue.png")).unwrap();
    let building = format!(
        r#"(version: 1, floors: {{0: (label: "G", height: 3, interfloor: 0.3)}},
            elements: {{1: (on: Floors("0"), name: "Desk", shape: Prop(file: File("{}"), at: (0, 0)))}})"#,
        files[0].0
    );
    let path = folder.path().join("office.ron");
    fs::write(&path, building).unwrap();
    let opened = hoistway_formats::open(&path, &OpenOptions::default(), &Progress::default()).unwrap();
    (folder, opened.building)
}

/// The model as read, and as exported and read again.
fn both_ways(files: &[(&str, &str)]) -> [Model; 2] {
    let (folder, building) = folder_with(files);
    let exported = folder.path().join("office.glb");
    export::export(&building, &exported, &export::Options::default(), &Progress::default()).unwrap();
    let models = [folder.path().join(files[0].0), exported].map(|path| models::load(&path, 64).unwrap());
    assert_eq!(models[0].warnings, []);
    models
}

fn gltf(file: &Value) -> [Model; 2] {
    both_ways(&[("prop.gltf", &file.to_string())])
}

fn obj(shape: &str, material: &str) -> [Model; 2] {
    both_ways(&[
        ("prop.obj", &format!("mtllib prop.mtl\n{shape}")),
        ("prop.mtl", &format!("newmtl top\n{material}")),
    ])
}

/// A square of 4 m² that faces up. Accessor 1 has coordinates in the red, 2 in the blue, and 3 is blue.
fn square(changes: &[(&str, Value)]) -> Value {
    let corners = [0_f32, 0., 0., 2., 0., 0., 2., 0., -2., 0., 0., -2.];
    let numbers = [&corners[..], &[0.25; 8], &[0.75; 8], &[0., 0., 1., 0.5].repeat(4)].concat();
    let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let accessor = |offset: u32, kind| json!({"bufferView": 0, "byteOffset": offset, "count": 4, "type": kind, "componentType": 5126});
    let mut file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "mode": 6, "material": 0}]}],
        "materials": [{}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{}],
        "images": [{"uri": "red%20blue.png"}],
        "accessors": [accessor(0, "VEC3"), accessor(48, "VEC2"), accessor(80, "VEC2"), accessor(112, "VEC4")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len(), "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(bytes))}],
    });
    for (path, value) in changes {
        let member = path.split('/').fold(&mut file, |within, name| match name.parse::<usize>() {
            Ok(index) => &mut within[index],
            Err(_) => &mut within[name],
        });
        *member = value.clone();
    }
    file
}

/// Seen from above. It fails if a triangle faces down, or has normals that are not its own.
fn area_face_up(model: &Model) -> f32 {
    let of_part = |(part, pose): (&Part, hoistway_sim::glam::Mat4)| {
        assert!(pose.determinant() > 0.0);
        let triangles = part.indices.as_chunks::<3>().0.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| pose.transform_point3(part.positions[corner as usize]));
            let (facing, normal) =
                ((b - a).cross(c - a), pose.transform_vector3(part.normals[corners[0] as usize]));
            assert!(facing.normalize().dot(normal.normalize()) > 0.999, "a normal is not its face's");
            assert!(facing.z > 0.0, "a triangle faces down");
            facing.z / 2.0
        });
        triangles.sum::<f32>()
    };
    (model.parts.iter().zip(model.pose(0.0)).map(of_part).sum::<f32>() * 1000.0).round() / 1000.0
}

fn pixel(picture: &Picture, uv: Vec2) -> [u8; 4] {
    let [width, height] = picture.size();
    let at = (uv.fract_gl() * Vec2::new(width as f32, height as f32)).as_uvec2();
    picture.rgba().as_chunks().0[(at.y * width + at.x) as usize]
}

/// At its first corner.
fn colour(model: &Model) -> [u8; 4] {
    let part = &model.parts[0];
    let (texel, tint) = (pixel(&part.picture, part.uvs[0]), part.colours.first().unwrap_or(&[255; 4]));
    std::array::from_fn(|channel| (u16::from(texel[channel]) * u16::from(tint[channel]) / 255) as u8)
}

#[test]
fn obj_faces_may_be_concave_continued_commented_and_counted_backwards() {
    let desk = "v 3 0 0 # front\nv 3 0 -1\nv 1 0 -1\nv 1 0 \\\n -3\nv 0 0 -3\nv 0 0 0\nusemtl top # oak\nf 1 2 3 \\\n -3 -2 -1#top";
    for model in obj(desk, "Kd 0.5 # grey") {
        assert_eq!((area_face_up(&model), colour(&model)), (5.0, [128, 128, 128, 255]));
    }
}

#[test]
fn faces_without_normals_are_flat_unless_they_are_in_a_smoothing_group() {
    let roof = |group| format!("v 0 0 0\nv 1 1 0\nv 1 1 -1\nv 2 0 0\ns {group}\nf 1 2 3\nf 2 4 3\n");
    obj(&roof("off"), "").iter().for_each(|model| assert_eq!(area_face_up(model), 1.0));
    assert!(obj(&roof("1"), "")[0].parts[0].normals.iter().any(|normal| normal.abs_diff_eq(Vec3::Y, 1e-5)));
}

#[test]
fn mtl_colours_opacities_and_texture_options_are_followed() {
    for (material, right) in [
        ("map_Kd \"red blue.png\"", RED),
        ("map_Kd -s 3 3 1 -blendu on -bm 1 red blue.png", BLUE),
        ("map_Kd -o 0.5 red blue.png # moved", BLUE),
        ("map_Kd -o 1 0 -clamp on red blue.png", BLUE),
        ("Kd 0.2 1 1\nmap_Kd red blue.png", [51, 0, 0, 255]),
        ("Kd 0 0 1\nTr 0.8", [0, 0, 255, 51]),
        ("Kd 0 0 1\nd 1\nTr 1", BLUE),
    ] {
        obj(SQUARE, material).iter().for_each(|model| assert_eq!(colour(model), right, "{material}"));
    }
    let scanned = "v 0 0 0 0 0 1\nv 1 0 0 0 0 1\nv 0 0 -1 0 0 1\nf 1 2 3";
    obj(scanned, "").iter().for_each(|model| assert_eq!(colour(model), BLUE));
    for model in obj(SQUARE, "Ke 0 0 1") {
        assert_eq!(model.parts[0].emission.as_ref().unwrap().picture.average, BLUE);
    }
}

#[test]
fn gltf_nodes_may_mirror_stretch_and_morph() {
    for (changes, area) in [
        (vec![("nodes/0/scale", json!([-1, 1, 1]))], 4.0),
        (vec![("nodes/0/matrix", json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1]))], 8.0),
        (
            vec![(
                "nodes",
                json!([{"scale": [-1, 3, 1], "children": [1]}, {"mesh": 0, "rotation": [0, 0, 0.5, 0.8660254]}]),
            )],
            2.0,
        ),
        (vec![("scenes", json!([{}, {"nodes": [0]}])), ("scene", json!(1))], 4.0),
        (
            vec![
                ("meshes/0/primitives/0/targets", json!([{"POSITION": 0}])),
                ("meshes/0/weights", json!([0.5])),
            ],
            9.0,
        ),
    ] {
        gltf(&square(&changes)).iter().for_each(|model| assert_eq!(area_face_up(model), area, "{changes:?}"));
    }
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    // The first corner takes the third's place.
    let places = json!({"bufferView": 0, "componentType": 5121});
    let sparse = json!({"count": 1, "indices": places, "values": {"bufferView": 0, "byteOffset": 24}});
    for (view, second) in [(json!(0), Vec3::X * 2.0), (Value::Null, Vec3::ZERO)] {
        let [model, _] =
            gltf(&square(&[("accessors/0/sparse", sparse.clone()), ("accessors/0/bufferView", view)]));
        assert_eq!(model.parts[0].positions[..2], [Vec3::new(2.0, 0.0, -2.0), second]);
    }
}

#[test]
fn gltf_colours_follow_vertices_coordinate_sets_transforms_and_samplers() {
    let texture = |used| ("materials/0/pbrMetallicRoughness/baseColorTexture", used);
    let moved = |by| texture(json!({"index": 0, "extensions": {"KHR_texture_transform": by}}));
    let coloured = ("meshes/0/primitives/0/attributes/COLOR_0", json!(3));
    let glass = ("materials/0/extensions", json!({"KHR_materials_transmission": {"transmissionFactor": 1}}));
    for (changes, right) in [
        (vec![texture(json!({"index": 0}))], RED),
        (vec![texture(json!({"index": 0, "texCoord": 1}))], BLUE),
        (vec![moved(json!({"offset": [0.5, 0]}))], BLUE),
        (vec![moved(json!({"rotation": std::f64::consts::FRAC_PI_2}))], RED),
        (vec![moved(json!({"rotation": -std::f64::consts::FRAC_PI_2}))], BLUE),
        (vec![moved(json!({"offset": [1, 0]}))], RED),
        (vec![moved(json!({"offset": [1, 0]})), ("samplers/0/wrapS", json!(33071))], BLUE),
        (vec![moved(json!({"offset": [1, 0]})), ("samplers/0/wrapS", json!(33648))], BLUE),
        (vec![coloured.clone()], BLUE),
        (vec![coloured, ("materials/0/alphaMode", json!("BLEND"))], [0, 0, 255, 128]),
        (vec![glass], [255, 255, 255, 51]),
    ] {
        for model in gltf(&square(&changes)) {
            assert_eq!(colour(&model), right, "{changes:?}");
            assert_eq!(model.parts[0].transparency() == Transparency::Blended, right[3] < 255);
        }
    }
    let lamp = json!({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1}});
    for model in gltf(&square(&[("materials/0", lamp)])) {
        let light = model.parts[0].emission.as_ref().unwrap();
        assert_eq!(pixel(&light.picture, light.uvs[0]), BLUE);
    }
}

#[test]
fn what_cannot_be_drawn_is_a_problem_and_an_export_warning_that_name_the_prop() {
    let draco = square(&[("extensionsRequired", json!(["KHR_draco_mesh_compression"]))]).to_string();
    let coated = square(&[("extensionsUsed", json!(["KHR_materials_clearcoat"]))]).to_string();
    let desk = [Object::Element(ElementId(1))];
    for (name, text, severity, cause) in [
        ("prop.gltf", draco.as_str(), Severity::Warning, "KHR_draco_mesh_compression"),
        ("prop.gltf", &coated, Severity::Note, "without KHR_materials_clearcoat"),
        ("prop.obj", "v 0 0 0\nv 1,5 0 0", Severity::Warning, "prop.obj:2:1: `1,5` is not a number"),
        ("prop.obj", SQUARE, Severity::Warning, "`top` is not defined"),
        ("prop.obj", &format!("mtllib gone.mtl\n{SQUARE}"), Severity::Warning, "gone.mtl: cannot be read"),
        ("prop.fbx", "", Severity::Warning, "only glTF, OBJ and Ogre"),
    ] {
        let (folder, building) = folder_with(&[(name, text)]);
        let found = FileChecker::default().check(&building);
        let [only] = &found[..] else { panic!("{found:?}") };
        assert!(
            only.problem.message.starts_with("Desk: ") && only.problem.message.contains(cause),
            "{found:?}"
        );
        assert_eq!((only.problem.severity, &only.problem.objects[..]), (severity, &desk[..]));

        let path = folder.path().join("office.glb");
        let notes = export::export(&building, &path, &export::Options::default(), &Progress::default())
            .unwrap()
            .notes;
        assert!(notes[0].objects == desk && notes[0].message.contains(&only.cause.message), "{notes:?}");
    }
}

#[test]
fn a_prop_in_a_component_is_checked_and_a_sound_one_is_ifc_furniture() {
    let (folder, building) = folder_with(&[("prop.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")]);
    let path = folder.path().join("office.ifc");
    export::export(&building, &path, &export::Options::default(), &Progress::default()).unwrap();
    let model = fs::read_to_string(path).unwrap();
    assert!(
        model.contains("=IFCFURNITURE(") && model.contains("((0.,0.,0.),(1.,0.,0.),(0.,0.,1.))"),
        "{model}"
    );

    let text = r#"(version: 2, floors: {0: (label: "G", height: 3, interfloor: 0.3)},
        components: {1: (name: "Room", parts: [(on: Fixed, shape: Prop(file: File("gone.obj"), at: (0, 0)))])},
        elements: {7: (on: Floors("0"), shape: Component(component: 1, at: (0, 0)))})"#;
    let found = FileChecker::default().check(&hoistway_formats::native::from_str(text).unwrap());
    assert_eq!(found[0].problem.objects, [Object::Element(ElementId(7))]);
}

#[test]
fn a_problem_goes_when_the_file_that_was_missing_arrives() {
    let (folder, building) = folder_with(&[("prop.obj", &format!("mtllib late.mtl\n{SQUARE}"))]);
    let checker = FileChecker::default();
    assert_eq!(checker.check(&building).len(), 1);
    fs::write(folder.path().join("late.mtl"), "newmtl top").unwrap();
    assert_eq!(checker.check(&building).len(), 0);
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.jpg");
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(fs::File::create(&path).unwrap());
    // One tag: the orientation, which is 6, a quarter turn clockwise.
    encoder
        .set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec())
        .unwrap();
    let red_below =
        image::RgbImage::from_fn(16, 32, |_, y| image::Rgb(if y < 16 { [0, 0, 255] } else { [255, 0, 0] }));
    red_below.write_with_encoder(encoder).unwrap();
    let upright = Pictures::new(64).image(&Building::default(), &AssetPath::of_file(&path).unwrap()).unwrap();
    assert!(upright.size() == [32, 16] && pixel(&upright, Vec2::splat(0.1))[0] > 200);
}
