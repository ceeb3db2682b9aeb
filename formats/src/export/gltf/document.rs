//! The JSON and the buffer of a binary glTF file.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::ops::Range;

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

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

/// Items become text as they are added, since a tall building has a million, and a `Value` takes ten times the room.
#[derive(Debug, Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, List>,
    nodes: Vec<Node>,
    buffer: Vec<u8>,
    /// The accessor of each array that was written, by a hash of its kind and its bytes.
    accessors: HashMap<u64, (usize, Range<usize>)>,
}

/// The items of a JSON array, each followed by a comma.
#[derive(Debug, Default)]
struct List {
    text: Vec<u8>,
    length: usize,
}

#[derive(Debug)]
struct Node {
    /// Its JSON, without the closing brace.
    text: Box<str>,
    children: Vec<usize>,
}

impl Document {
    /// Appends to one of the top-level lists, and returns the new item's index.
    pub fn add(&mut self, list: &'static str, item: impl Display) -> usize {
        let list = self.lists.entry(list).or_default();
        // Writing to memory cannot fail.
        _ = write!(list.text, "{item},");
        list.length += 1;
        list.length - 1
    }

    /// `node` is an object with at least one member.
    pub fn node(&mut self, parent: Option<usize>, node: impl Display) -> usize {
        let (index, mut text) = (self.nodes.len(), node.to_string());
        text.pop();
        self.nodes.push(Node { text: text.into(), children: Vec::new() });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        index
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let (start, length) = (self.buffer.len(), bytes.len());
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let target = target.map(|target| format!(r#","target":{target}"#)).unwrap_or_default();
        self.add(
            "bufferViews",
            format_args!(r#"{{"buffer":0,"byteOffset":{start},"byteLength":{length}{target}}}"#),
        )
    }

    /// Equal arrays share one accessor, as the signs of different floors do. `describe` gives its JSON.
    fn accessor(
        &mut self,
        bytes: &[u8],
        kind: (usize, Option<u32>),
        describe: impl FnOnce() -> Value,
    ) -> usize {
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((kind, bytes));
        if let Some((index, _)) = self.accessors.get(&key).filter(|(_, at)| self.buffer[at.clone()] == *bytes)
        {
            return *index;
        }
        let (start, mut accessor) = (self.buffer.len(), describe());
        accessor["bufferView"] = self.view(bytes, kind.1).into();
        let index = self.add("accessors", accessor);
        self.accessors.insert(key, (index, start..start + bytes.len()));
        index
    }

    /// An accessor for at least one element of `N` numbers.
    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]], target: Option<u32>) -> usize {
        let bytes: Vec<_> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N).filter_map(|axis| elements.iter().map(|element| element[axis]).reduce(pick)).collect()
        };
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        self.accessor(&bytes, (N, target), || {
            json!({
                "componentType": FLOAT, "count": elements.len(), "type": shape,
                "min": extreme(f32::min), "max": extreme(f32::max),
            })
        })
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
        let bytes: Vec<_> =
            triangles.indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size)).collect();
        let describe = || json!({"componentType": kind, "count": triangles.indices.len(), "type": "SCALAR"});
        let indices = self.accessor(&bytes, (size, Some(INDICES)), describe);
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    /// The file, whose scene is the first node.
    pub fn into_glb(mut self) -> Result<Vec<u8>, Diagnostic> {
        for Node { text, children } in std::mem::take(&mut self.nodes) {
            let children = if children.is_empty() {
                String::new()
            } else {
                format!(r#","children":{}"#, json!(children))
            };
            self.add("nodes", format_args!("{text}{children}}}"));
        }
        self.add("scenes", json!({"nodes": [0]}));
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let asset = json!({"version": "2.0", "generator": GENERATOR});
        let mut text = format!(r#"{{"asset":{asset},"scene":0"#).into_bytes();
        for (name, mut list) in self.lists {
            list.text.pop();
            text.extend(format!(r#","{name}":["#).bytes().chain(list.text).chain([b']']));
        }
        text.push(b'}');
        let bytes = glb::join(&text, &self.buffer);
        bytes.ok_or_else(|| Diagnostic::error("the model is larger than the 4 GiB that glTF allows"))
    }
}
