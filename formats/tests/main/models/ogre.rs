//! Ogre meshes.

use std::path::Path;

use hoistway_formats::models::{Model, load};
use hoistway_formats::pictures::Transparency;
use hoistway_sim::glam::Vec3;
use hoistway_sim::units::FOOT;
use rand::{RngExt, SeedableRng};

fn chunk(id: u16, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [&id.to_le_bytes()[..], &(contents.len() as u32 + 6).to_le_bytes(), &contents].concat()
}

fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Each vertex is a position and its texture coordinates.
fn geometry(vertices: &[[f32; 5]]) -> Vec<u8> {
    let elements = [[0, 2, 1, 0, 0], [0, 1, 7, 12, 0]].map(|element| chunk(0x5110, &[&shorts(&element)]));
    let data: Vec<_> = vertices.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let buffer = chunk(0x5200, &[&shorts(&[0, 20]), &chunk(0x5210, &[&data])]);
    chunk(0x5000, &[&(vertices.len() as u32).to_le_bytes(), &chunk(0x5100, &[&elements.concat()]), &buffer])
}

/// A triangle of shared vertices with 16-bit indices, and one of its own with 32-bit ones.
fn two_triangles() -> Vec<u8> {
    let shared = geometry(&[
        [9.0; 5],
        [0.0, -1.0, 0.0, 0.0, 0.0],
        [4.0, -1.0, 0.0, 1.0, 0.0],
        [0.0, 2.0, 0.0, 0.0, 1.0],
    ]);
    let own = geometry(&[[0.0; 5], [1.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, -6.0, 0.0, 0.0]]);
    let first =
        chunk(0x4000, &[b"Red<1>\n\x01\x03\0\0\0\0", &shorts(&[1, 2, 3]), &chunk(0x4010, &[&shorts(&[4])])]);
    let second = chunk(0x4000, &[b"Pane\n\0\x03\0\0\0\x01", &shorts(&[0, 0, 1, 0, 2, 0]), &own]);
    let mesh = chunk(0x3000, &[b"\0", &shared, &first, &second, &chunk(0x9000, &[&[7; 28]])]);
    [&b"\0\x10[MeshSerializer_v1.100]\n"[..], &mesh].concat()
}

const MATERIALS: &str = "material Red<1>\n{\n pass\n {\n  diffuse 1 0 0\n }\n}\n\
    material Pane\n{\n diffuse 0 0 1 0.5\n scene_blend alpha_blend\n cull_hardware none\n}\n";

fn read(folder: &Path, mesh: &[u8]) -> Result<Model, String> {
    std::fs::write(folder.join("thing.mesh"), mesh).unwrap();
    load(&folder.join("thing.mesh"), 16).map_err(|problem| problem.message)
}

#[test]
fn a_mesh_is_read_in_feet_with_its_materials() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(read(folder.path(), &two_triangles()).unwrap().warnings.len(), 1, "the materials are missing");
    std::fs::write(folder.path().join("thing.material"), MATERIALS).unwrap();
    let model = read(folder.path(), &two_triangles()).unwrap();
    let ((low, high), foot) = (model.bounds(), FOOT as f32);
    assert!(
        low.abs_diff_eq(Vec3::NEG_Z * foot, 1e-5) && high.abs_diff_eq(Vec3::new(4.0, 6.0, 2.0) * foot, 1e-5)
    );
    assert!(model.centring().abs_diff_eq(Vec3::new(-2.0, -3.0, 1.0) * foot, 1e-5));
    let [red, pane] = &model.parts[..] else { panic!("{model:?}") };
    assert_eq!((red.picture.average, red.two_sided, model.warnings.len()), ([255, 0, 0, 255], false, 0));
    assert_eq!((pane.transparency(), pane.two_sided), (Transparency::Blended, true));
}

#[test]
fn a_damaged_mesh_is_refused_or_read_and_never_panics() {
    let (folder, sound) = (tempfile::tempdir().unwrap(), two_triangles());
    assert_eq!(read(folder.path(), b"solid cube").unwrap_err(), "this is not a little-endian Ogre mesh");
    assert_eq!(read(folder.path(), &sound[..100]).unwrap_err(), "the file is cut short or damaged");
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..5000 {
        let mut bytes = sound.clone();
        for _ in 0..random.random_range(1..5) {
            let at = random.random_range(0..bytes.len());
            match random.random_range(0..4) {
                0 => _ = bytes.remove(at),
                1 => bytes[at] = [0, 255][random.random_range(0..2)],
                _ => bytes[at] = random.random(),
            }
        }
        for part in read(folder.path(), &bytes).iter().flat_map(|model| &model.parts) {
            assert!(part.indices.iter().all(|&index| (index as usize) < part.positions.len()));
            assert_eq!([part.normals.len(), part.uvs.len()], [part.positions.len(); 2]);
        }
    }
}

#[test]
#[ignore = "needs the Skyscraper folder in HOISTWAY_LEGACY"]
fn the_real_couch_and_key_match_ogres_own_converter() {
    let data = Path::new(&std::env::var_os("HOISTWAY_LEGACY").unwrap()).join("data");
    for (name, counts, low, high) in [
        ("couch.mesh", (6, 11_744, 6176), [-5.6905, -1.51069, -1.8524], [5.75523, 0.97687, 1.77745]),
        ("key.mesh", (2, 802, 530), [-0.07081, 0.0, -0.03602], [0.11284, 0.00492, 0.03772]),
    ] {
        let model = load(&data.join(name), 64).unwrap();
        let points: Vec<_> =
            model.parts.iter().flat_map(|part| &part.positions).map(|at| at / FOOT as f32).collect();
        let triangles = model.parts.iter().map(|part| part.indices.len() / 3).sum();
        assert_eq!((model.parts.len(), points.len(), triangles), counts);
        assert!(points.iter().copied().fold(Vec3::MAX, Vec3::min).abs_diff_eq(low.into(), 1e-4));
        assert!(points.iter().copied().fold(Vec3::MIN, Vec3::max).abs_diff_eq(high.into(), 1e-4));
        assert_eq!(model.warnings, []);
    }
}
