//! The bytes of an Ogre mesh, and the text of its materials.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hoistway_sim::units::FOOT;

use crate::models::ogre::codes::{
    BOUNDS, BUFFER, BUFFER_DATA, COLOUR, DECLARATION, ELEMENT, GEOMETRY, HEADER, MESH, NORMAL, OPERATION,
    POSITION, SUBMESH, TEXTURE_COORDINATES, TRIANGLE_LIST,
};
use crate::pictures::{Picture, Transparency};

/// Triangles of one material, in metres on our axes.
pub(super) struct SubMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub picture: Arc<Picture>,
    pub two_sided: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// It multiplies the picture.
    pub colour: [u8; 4],
}

/// The type, meaning and offset of the position, normal, texture coordinates and colour.
const ATTRIBUTES: [[u16; 3]; 4] =
    [[2, POSITION, 0], [2, NORMAL, 12], [1, TEXTURE_COORDINATES, 24], [30, COLOUR, 32]];
const STRIDE: u16 = 36;

/// `material` names the material of the submesh with this index.
pub(super) fn encode(submeshes: &[SubMesh], material: impl Fn(usize) -> String) -> Vec<u8> {
    // It has no skeleton.
    let mut mesh = vec![0];
    for (index, submesh) in submeshes.iter().enumerate() {
        mesh.extend(chunk(SUBMESH, &encode_submesh(submesh, &material(index))));
    }
    let points = submeshes.iter().flat_map(|it| &it.vertices).map(position);
    let (low, high) = points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let radius = low.abs().max(high.abs()).length();
    mesh.extend(chunk(BOUNDS, &floats(&[low.x, low.y, low.z, high.x, high.y, high.z, radius])));
    [&HEADER.to_le_bytes()[..], b"[MeshSerializer_v1.100]\n", &chunk(MESH, &mesh)].concat()
}

fn encode_submesh(SubMesh { vertices, indices, .. }: &SubMesh, material: &str) -> Vec<u8> {
    let is_wide = vertices.len() > usize::from(u16::MAX);
    // The zero says that its vertices are its own.
    let mut bytes = format!("{material}\n\0").into_bytes();
    bytes.extend((indices.len() as u32).to_le_bytes());
    bytes.push(is_wide.into());
    indices.iter().for_each(|index| bytes.extend(&index.to_le_bytes()[..if is_wide { 4 } else { 2 }]));

    let declaration =
        ATTRIBUTES.map(|[kind, meaning, offset]| chunk(ELEMENT, &shorts(&[0, kind, meaning, offset, 0])));
    let mut data = Vec::with_capacity(vertices.len() * usize::from(STRIDE));
    for vertex in vertices {
        let (at, normal, uv) = (position(vertex), with_y_up(vertex.normal), vertex.uv);
        data.extend(floats(&[at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y]));
        data.extend(vertex.colour);
    }
    let geometry = [
        (vertices.len() as u32).to_le_bytes().to_vec(),
        chunk(DECLARATION, &declaration.concat()),
        chunk(BUFFER, &[shorts(&[0, STRIDE]), chunk(BUFFER_DATA, &data)].concat()),
    ];
    [bytes, chunk(GEOMETRY, &geometry.concat()), chunk(OPERATION, &shorts(&[TRIANGLE_LIST]))].concat()
}

/// One entry of a `.material` file. `image` is a path in the installation.
pub(super) fn material(name: &str, submesh: &SubMesh, image: &str) -> String {
    let mut pass = vec!["diffuse vertexcolour"];
    pass.extend(submesh.two_sided.then_some("cull_hardware none"));
    match submesh.picture.transparency {
        Transparency::Blended => pass.extend(["scene_blend alpha_blend", "depth_write off"]),
        Transparency::Cutout => pass.push("alpha_rejection greater_equal 128"),
        Transparency::Opaque => {}
    }
    let pass = pass.join("\n\t\t\t");
    // Ogre complains if a texture that it has loaded is asked for with another number of mipmaps.
    let mipmaps = submesh.picture.size().into_iter().max().unwrap_or(1).max(1).ilog2();
    let texture = format!("texture_unit\n\t\t\t{{\n\t\t\t\ttexture {image} 2d {mipmaps}\n\t\t\t}}");
    format!(
        "material {name}\n{{\n\ttechnique\n\t{{\n\t\tpass\n\t\t{{\n\t\t\t{pass}\n\t\t\t{texture}\n\t\t}}\n\t}}\n}}\n"
    )
}

fn position(vertex: &Vertex) -> Vec3 {
    with_y_up(vertex.position) / FOOT as f32
}

fn with_y_up(ours: Vec3) -> Vec3 {
    Vec3::new(ours.x, ours.z, -ours.y)
}

/// Its length counts its id and the length itself.
fn chunk(id: u16, contents: &[u8]) -> Vec<u8> {
    [&id.to_le_bytes()[..], &(contents.len() as u32 + 6).to_le_bytes(), contents].concat()
}

fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
