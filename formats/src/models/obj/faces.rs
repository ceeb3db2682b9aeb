//! An OBJ file's polygons, cut into triangles.

use std::collections::HashMap;
use std::ops::Range;

use earcut::Earcut;
use glam::{Vec2, Vec3};

use crate::Diagnostic;
use crate::models::mesh::{Mesh, missing_corner};
use crate::text::shortened;

/// Cutting a polygon up can take the square of its corners.
const MOST_CORNERS: usize = 20_000;

/// The lists that the corners of faces choose from.
#[derive(Default)]
pub(super) struct Vertices {
    pub positions: Vec<Vec3>,
    /// For the positions, as far as the last that has one.
    pub colours: Vec<[u8; 4]>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
}

/// The faces of one material.
#[derive(Default)]
pub(super) struct Faces {
    corners: Vec<Corner>,
    faces: Vec<Face>,
}

struct Face {
    corners: Range<usize>,
    /// 0 if it is flat.
    smoothing_group: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: u32,
    uv: Option<u32>,
    normal: Option<u32>,
}

/// Corners are one vertex only if they are also shaded alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shading {
    Given,
    Smooth(u32),
    Flat(usize),
}

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// Adds the face of an `f` statement, and returns how many corners it has.
    pub fn add(
        &mut self,
        corners: &str,
        smoothing_group: u32,
        so_far: &Vertices,
    ) -> Result<usize, Diagnostic> {
        let start = self.corners.len();
        for word in corners.split_whitespace() {
            let corner = Corner::parse(word, so_far);
            self.corners.push(
                corner.ok_or_else(|| Diagnostic::error(format!("`{}` is not a corner", shortened(word))))?,
            );
        }
        let corners = start..self.corners.len();
        if !(3..=MOST_CORNERS).contains(&corners.len()) {
            return Err(Diagnostic::error(format!("a face has from 3 to {MOST_CORNERS} corners")));
        }
        Ok(self.faces.push_mut(Face { corners, smoothing_group }).corners.len())
    }

    pub fn into_mesh(self, vertices: &Vertices) -> Result<Mesh, Diagnostic> {
        let exists = |corner: &Corner| {
            (corner.position as usize) < vertices.positions.len()
                && corner.uv.is_none_or(|uv| (uv as usize) < vertices.uvs.len())
                && corner.normal.is_none_or(|normal| (normal as usize) < vertices.normals.len())
        };
        if !self.corners.iter().all(exists) {
            return Err(missing_corner());
        }
        let outline = |face: &Face| -> Vec<Vec3> {
            self.corners[face.corners.clone()]
                .iter()
                .map(|corner| vertices.positions[corner.position as usize])
                .collect()
        };
        let mut smoothed = HashMap::<_, Vec3>::new();
        for face in self.faces.iter().filter(|face| face.smoothing_group != 0) {
            let normal = area_normal(&outline(face));
            for corner in self.corners[face.corners.clone()].iter().filter(|corner| corner.normal.is_none()) {
                *smoothed.entry((corner.position, face.smoothing_group)).or_default() += normal;
            }
        }

        let (mut mesh, mut known, mut cutter) = (Mesh::default(), HashMap::new(), Earcut::new());
        for (number, face) in self.faces.iter().enumerate() {
            let outline = outline(face);
            let flat = area_normal(&outline);
            let indices = self.corners[face.corners.clone()].iter().map(|&corner| {
                let given = corner.normal.map(|normal| vertices.normals[normal as usize]);
                let (shading, normal) = match (given, smoothed.get(&(corner.position, face.smoothing_group)))
                {
                    (Some(given), _) if given != Vec3::ZERO => (Shading::Given, given),
                    (_, Some(&smooth)) => (Shading::Smooth(face.smoothing_group), smooth),
                    _ => (Shading::Flat(number), flat),
                };
                *known.entry((corner, shading)).or_insert_with(|| vertices.copy(corner, normal, &mut mesh))
            });
            let indices: Vec<_> = indices.collect();
            mesh.indices
                .extend(triangulate(&outline, flat, &mut cutter).into_iter().map(|corner| indices[corner]));
        }
        if self.corners.iter().all(|corner| corner.uv.is_none()) {
            mesh.uvs.clear();
        }
        mesh.emission_uvs.clone_from(&mesh.uvs);
        Ok(mesh)
    }
}

impl Corner {
    /// Reads `3`, `3/1`, `3//2` or `3/1/2`. Negative numbers count back from the latest.
    fn parse(word: &str, so_far: &Vertices) -> Option<Self> {
        let mut numbers = word.split('/');
        let mut next = |count: usize| match numbers.next().filter(|number| !number.is_empty()) {
            None => Some(None),
            Some(number) => {
                let number = i64::from(number.parse::<i32>().ok()?);
                u32::try_from(if number < 0 { count as i64 + number } else { number - 1 }).ok().map(Some)
            }
        };
        Some(Self {
            position: next(so_far.positions.len())??,
            uv: next(so_far.uvs.len())?,
            normal: next(so_far.normals.len())?,
        })
    }
}

impl Vertices {
    /// Adds a corner to a mesh, and returns its index there.
    fn copy(&self, corner: Corner, normal: Vec3, mesh: &mut Mesh) -> u32 {
        mesh.positions.push(self.positions[corner.position as usize]);
        mesh.normals.push(normal);
        mesh.uvs.push(corner.uv.map_or(Vec2::ZERO, |uv| self.uvs[uv as usize]));
        if !self.colours.is_empty() {
            mesh.colours.push(self.colours.get(corner.position as usize).copied().unwrap_or([255; 4]));
        }
        mesh.positions.len() as u32 - 1
    }
}

/// The way that a polygon faces, as long as twice its area.
fn area_normal(outline: &[Vec3]) -> Vec3 {
    outline.windows(2).map(|edge| (edge[0] - outline[0]).cross(edge[1] - outline[0])).sum()
}

/// Three corners for each triangle, turning as the polygon does. It may be concave.
fn triangulate(outline: &[Vec3], normal: Vec3, cutter: &mut Earcut<f32>) -> Vec<usize> {
    let Some(normal) = normal.try_normalize().filter(|_| outline.len() > 3) else {
        return (2..outline.len()).flat_map(|corner| [0, corner - 1, corner]).collect();
    };
    let (across, up) = normal.any_orthonormal_pair();
    let mut corners: Vec<usize> = Vec::new();
    cutter.earcut(
        outline.iter().map(|&at| [(at - outline[0]).dot(across), (at - outline[0]).dot(up)]),
        &[],
        &mut corners,
    );
    for triangle in corners.chunks_exact_mut(3) {
        if area_normal(&[0, 1, 2].map(|corner| outline[triangle[corner]])).dot(normal) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    corners
}
