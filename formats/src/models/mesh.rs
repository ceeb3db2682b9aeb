//! Triangles as a file gives them, checked and completed into a part.

use glam::{Mat3, Vec2, Vec3};

use super::material::Material;
use super::model::{Emission, Part};
use super::source::Source;
use crate::Diagnostic;

pub(super) fn missing_corner() -> Diagnostic {
    Diagnostic::error("a face uses a corner that does not exist")
}

/// Each list but `indices` is empty or has one item for each position.
#[derive(Default)]
pub(super) struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub emission_uvs: Vec<Vec2>,
    pub colours: Vec<[u8; 4]>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn into_part(mut self, material: &mut Material, source: &mut Source) -> Result<Part, Diagnostic> {
        let count = self.positions.len();
        self.indices.truncate(self.indices.len() / 3 * 3);
        if self.indices.iter().any(|&index| index as usize >= count) {
            return Err(missing_corner());
        }
        let mut uvs = self.uvs.iter().chain(&self.emission_uvs);
        if !self.positions.iter().all(|at| at.is_finite()) || !uvs.all(|at| at.is_finite()) {
            return Err(Diagnostic::error("a corner's coordinates are not numbers"));
        }
        if self.colours.len() != count {
            self.colours.clear();
        }
        if self.normals.len() != count {
            self.shade_flat();
        }
        let Self { positions, mut normals, uvs, emission_uvs, colours, indices } = self;
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        let (picture, uvs) = material.base.map(uvs, positions.len(), source);
        let emission = material.emission.as_mut().map(|layer| {
            let (picture, uvs) = layer.map(emission_uvs, positions.len(), source);
            Emission { picture, uvs }
        });
        let (two_sided, unlit) = (material.two_sided, material.unlit);
        Ok(Part {
            positions,
            normals,
            uvs,
            colours,
            indices,
            picture,
            emission,
            two_sided,
            unlit,
            node: None,
            in_node: Mat3::IDENTITY,
        })
    }

    /// Gives each triangle corners of its own, which face as it does.
    fn shade_flat(&mut self) {
        fn spread<T: Copy + Default>(values: &mut Vec<T>, indices: &[u32]) {
            if !values.is_empty() {
                *values = indices
                    .iter()
                    .map(|&index| values.get(index as usize).copied().unwrap_or_default())
                    .collect();
            }
        }
        spread(&mut self.positions, &self.indices);
        spread(&mut self.uvs, &self.indices);
        spread(&mut self.emission_uvs, &self.indices);
        spread(&mut self.colours, &self.indices);
        self.indices = (0..self.positions.len() as u32).collect();
        let triangles = self.positions.as_chunks().0.iter();
        self.normals = triangles.flat_map(|&[a, b, c]| [(b - a).cross(c - a); 3]).collect();
    }
}
