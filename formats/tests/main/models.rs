//! glTF and OBJ props.

mod ogre;
mod specification;

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use hoistway_formats::Diagnostic;
use hoistway_formats::models::{self, Model};
use hoistway_sim::glam::{Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

fn load(files: &[(&str, &str)]) -> Result<Model, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    RgbaImage::from_pixel(4, 4, Rgba([0, 200, 0, 255])).save(folder.path().join("green leaf.png")).unwrap();
    models::load(&folder.path().join(files[0].0), 64)
}

/// A triangle on a node whose parent rises 4 m in 2 s.
fn rising_triangle() -> Value {
    let numbers = [
        0_f32, 0., 0., 1., 0., 0., 0., 1., 0., /* times */ 0., 2., /* places */ 0., 0., 0., 0., 4.,
        0.,
    ];
    let data = BASE64_STANDARD.encode(numbers.map(f32::to_le_bytes).as_flattened());
    let accessor = |offset: u32, count: u32, kind| json!({"bufferView": 0, "byteOffset": offset, "count": count, "type": kind, "componentType": 5126});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "green%20leaf.png"}],
        "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "accessors": [accessor(0, 3, "VEC3"), accessor(36, 2, "SCALAR"), accessor(44, 2, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": 68}],
        "buffers": [{"byteLength": 68, "uri": format!("data:application/octet-stream;base64,{data}")}],
    })
}

#[test]
fn a_gltf_model_stands_upright_with_its_texture_and_loops_its_animation() {
    let model = load(&[("prop.gltf", &rising_triangle().to_string())]).unwrap();
    assert_eq!((model.parts[0].picture.average, model.duration()), ([0, 200, 0, 255], 2.0));
    assert!(model.bounds().1.distance(vec3(2.0, 0.0, 2.0)) < 1e-5);
    for (seconds, height) in [(0.5, 1.0), (3.5, 3.0)] {
        assert!(model.pose(seconds)[0].transform_point3(Vec3::ZERO).distance(Vec3::Z * height) < 1e-5);
    }
}

#[test]
fn a_damaged_gltf_model_is_refused_with_a_cause() {
    let damage = [
        ("/nodes/0/children/0", json!(0), "two parents"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "does not hold"),
        ("/accessors/0/count", json!(50), "cut short"),
        ("/accessors/0/count", json!(u64::MAX), "more than"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "cut short"),
        ("/buffers/0/uri", json!("../elsewhere.bin"), "not in its folder"),
        ("/scenes/0/nodes", json!([]), "no faces"),
    ];
    for (pointer, value, cause) in damage {
        let mut file = rising_triangle();
        *file.pointer_mut(pointer).unwrap() = value;
        let refusal = load(&[("prop.gltf", &file.to_string())]).unwrap_err();
        assert!(refusal.message.contains(cause) && refusal.file.is_some(), "{refusal}");
    }
    assert!(load(&[("prop.glb", "glTF\u{2}\0\0\0\0\0\0\0")]).is_err());
}

#[test]
fn a_gltf_model_that_repeats_empty_primitives_is_refused_before_they_are_read() {
    let (nodes, primitives) = (vec![json!({"mesh": 0}); 1500], vec![json!({}); 1500]);
    let file = json!({"asset": {"version": "2.0"}, "nodes": nodes, "meshes": [{"primitives": primitives}]});
    let refusal = load(&[("prop.gltf", &file.to_string())]).unwrap_err();
    assert!(refusal.message.contains("primitives and joints"), "{refusal}");
}

#[test]
fn an_obj_model_finds_its_texture_and_warns_of_a_missing_one() {
    let shape = "mtllib Prop.MTL\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nvt 0 0\nusemtl leaf\nf 1/1 2/1 3/1 4/1\nusemtl bark\nf 1 2 3\n";
    let materials = "newmtl leaf\nmap_Kd C:\\art\\green leaf.png\nnewmtl bark\nKd 1 0 0\nmap_Kd bark.png\n";
    let model = load(&[("prop.obj", shape), ("prop.mtl", materials)]).unwrap();
    assert_eq!(
        model.parts.iter().map(|part| part.picture.average).collect::<Vec<_>>(),
        [[0, 200, 0, 255], [255, 0, 0, 255]]
    );
    assert_eq!(
        (model.parts[0].indices.len(), model.parts[0].uvs[0], model.warnings.len()),
        (6, vec2(0.0, 1.0), 1)
    );
    assert!(model.bounds().1.distance(vec3(1.0, 0.0, 2.0)) < 1e-5);
    assert!(load(&[("prop.obj", "v 0 0 0\nf 1 2 3\n")]).is_err());
}
