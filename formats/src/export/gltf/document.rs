//! The JSON and the buffer of a binary glTF file.

use glam::{Vec2, Vec3};
use serde_json::{Map, Value, json};

use crate::Diagnostic;
use crate::export::words::GENERATOR;
use crate::models::glb;

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// The triangles of one material, in glTF's axes.
#[derive(Debug, Default)]
pub(super) struct Triangles {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Empty unless the material has an emissive texture.
    pub emission_uvs: Vec<Vec2>,
    /// Linear. Vertices past their end are white.
    pub colours: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

/// Takes a point or a direction from our axes, with Z up, to glTF's, with Y up.
pub(super) fn y_up(point: Vec3) -> Vec3 {
    Vec3::new(point.x, point.z, 0.0 - point.y)
}

#[derive(Debug, Default)]
pub(super) struct Document {
    lists: Map<String, Value>,
    buffer: Vec<u8>,
}

impl Document {
    /// Appends to one of the top-level lists, and returns the new item's index.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        append(self.lists.entry(list).or_insert(Value::Null), item)
    }

    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = self.add("nodes", node);
        if let Some(parent) = parent {
            append(&mut self.lists["nodes"][parent]["children"], index.into());
        }
        index
    }

    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// An accessor for at least one element of `N` numbers.
    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]], target: Option<u32>) -> usize {
        let view = self.view(elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()), target);
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N).filter_map(|axis| elements.iter().map(|element| element[axis]).reduce(pick)).collect()
        };
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "count": elements.len(), "type": shape,
            "min": extreme(f32::min), "max": extreme(f32::max),
        });
        self.add("accessors", accessor)
    }

    pub fn primitive(&mut self, triangles: &Triangles, material: usize) -> Value {
        let mut vectors = |vectors: &[Vec3]| {
            self.floats(&vectors.iter().map(Vec3::to_array).collect::<Vec<_>>(), Some(VERTICES))
        };
        let (positions, normals) = (vectors(&triangles.positions), vectors(&triangles.normals));
        let mut attributes = json!({"POSITION": positions, "NORMAL": normals});
        for (name, uvs) in [("TEXCOORD_0", &triangles.uvs), ("TEXCOORD_1", &triangles.emission_uvs)] {
            if !uvs.is_empty() {
                attributes[name] =
                    self.floats(&uvs.iter().map(Vec2::to_array).collect::<Vec<_>>(), Some(VERTICES)).into();
            }
        }
        if !triangles.colours.is_empty() {
            let mut colours = triangles.colours.clone();
            colours.resize(triangles.positions.len(), [1.0; 4]);
            attributes["COLOR_0"] = self.floats(&colours, Some(VERTICES)).into();
        }
        let (kind, size) =
            if triangles.positions.len() < 65_535 { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let bytes = triangles.indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let view = self.view(bytes, Some(INDICES));
        let indices = json!({"bufferView": view, "componentType": kind, "count": triangles.indices.len(), "type": "SCALAR"});
        json!({
            "attributes": attributes,
            "indices": self.add("accessors", indices),
            "material": material,
        })
    }

    /// The file, whose scene is the first node.
    pub fn into_glb(mut self) -> Result<Vec<u8>, Diagnostic> {
        self.add("scenes", json!({"nodes": [0]}));
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}));
        }
        self.lists.insert("scene".into(), 0.into());
        self.lists.insert("asset".into(), json!({"version": "2.0", "generator": GENERATOR}));
        let bytes = glb::join(Value::Object(self.lists).to_string().as_bytes(), &self.buffer);
        bytes.ok_or_else(|| Diagnostic::error("the model is larger than the 4 GiB that glTF allows"))
    }
}

fn append(list: &mut Value, item: Value) -> usize {
    match list {
        Value::Array(items) => {
            items.push(item);
            items.len() - 1
        }
        _ => {
            *list = Value::Array(vec![item]);
            0
        }
    }
}
