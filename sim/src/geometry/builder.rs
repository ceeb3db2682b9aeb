//! Gathers flat polygons into a mesh, and lays images on them.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::mesh::{Mesh, Motion, Surface};
use super::polygon::{self, Region};
use crate::building::{Face, Faces, Finish, Mapping, Material, MaterialId, Table};
use crate::units::SquareMetres;

pub(super) struct Builder<'a> {
    materials: &'a Table<MaterialId, Material>,
    surfaces: Vec<Surface>,
    /// Given to every surface added while it is set.
    pub opening: Option<usize>,
    /// Given to every surface added while it is set.
    pub motion: Option<Motion>,
}

impl<'a> Builder<'a> {
    pub fn new(materials: &'a Table<MaterialId, Material>) -> Self {
        Self { materials, surfaces: Vec::new(), opening: None, motion: None }
    }

    /// Adds a polygon, anticlockwise from the front, if its face is drawn.
    pub fn polygon(&mut self, faces: &Faces, face: Face, corners: &[DVec3]) {
        self.part_of(faces, face, corners, corners);
    }

    /// Adds a polygon that is what remains of `whole`, on which its image is laid.
    pub fn part_of(&mut self, faces: &Faces, face: Face, whole: &[DVec3], corners: &[DVec3]) {
        if let Some(finish) = faces.get(face) {
            self.textured(finish, face, whole, corners, &[]);
        }
    }

    /// Adds a polygon with its own texture coordinates, unless there is not one for each corner.
    pub fn textured(&mut self, finish: Finish, face: Face, whole: &[DVec3], corners: &[DVec3], uvs: &[Vec2]) {
        let Some(normal) = normal(corners) else { return };
        let across = normal.any_orthonormal_vector();
        let flat = |corner: &DVec3| DVec2::new(corner.dot(across), corner.dot(normal.cross(across)));
        let region = Region { outline: corners.iter().map(flat).collect(), holes: Vec::new() };
        let laying = self.laying(finish, normal, whole);
        let given = uvs.len() == corners.len();
        let vertices = corners
            .iter()
            .enumerate()
            .map(|(index, &at)| (at, if given { uvs[index] } else { laying.uv(at) }));
        self.push(finish, face, normal, &region, false, vertices);
    }

    /// Adds the regions that remain of `whole` once holes are cut. `place` takes their points into
    /// space, and they face the way that `whole` does.
    pub fn regions(
        &mut self,
        faces: &Faces,
        face: Face,
        whole: &[DVec3],
        regions: &[Region],
        place: impl Fn(DVec2) -> DVec3,
    ) {
        let Some((finish, facing)) = faces.get(face).zip(normal(whole)) else { return };
        let laying = self.laying(finish, facing, whole);
        for region in regions {
            let outline: Vec<_> = region.outline.iter().map(|&corner| place(corner)).collect();
            let reversed = normal(&outline).is_some_and(|normal| normal.dot(facing) < 0.0);
            let vertices = region.corners().map(&place).map(|at| (at, laying.uv(at)));
            self.push(finish, face, facing, region, reversed, vertices);
        }
    }

    pub fn finish(self) -> Mesh {
        let vertices = self.surfaces.iter().flat_map(|surface| &surface.positions).copied();
        let low = vertices.clone().reduce(Vec3::min).unwrap_or_default();
        Mesh { low, high: vertices.fold(low, Vec3::max), surfaces: self.surfaces }
    }

    fn push(
        &mut self,
        finish: Finish,
        face: Face,
        normal: DVec3,
        region: &Region,
        reversed: bool,
        vertices: impl Iterator<Item = (DVec3, Vec2)>,
    ) {
        let vertices: Vec<_> = vertices.collect();
        let surface = self.surface(finish, face);
        let mut first = surface.positions.len() as u32;
        surface.positions.extend(vertices.iter().map(|(at, _)| at.as_vec3()));
        surface.uvs.extend(vertices.iter().map(|(_, uv)| *uv));
        surface.normals.resize(surface.positions.len(), normal.as_vec3());
        for triangle in region.triangles().chunks_exact(3) {
            let triangle = if reversed {
                [triangle[0], triangle[2], triangle[1]]
            } else {
                [triangle[0], triangle[1], triangle[2]]
            };
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize].0);
            surface.area.0 += (b - a).cross(c - a).length() / 2.0;
            surface.indices.extend(triangle.map(|corner| first + corner));
        }
        for count in region.rings().map(|ring| ring.len() as u32) {
            surface
                .edges
                .extend((0..count).flat_map(|corner| [first + corner, first + (corner + 1) % count]));
            first += count;
        }
    }

    fn surface(&mut self, finish: Finish, face: Face) -> &mut Surface {
        /// Surfaces that can be shared are added close together, and a long search would be quadratic.
        const RECENT: usize = 16;
        let (look, opening, motion) = (finish.look(), self.opening, self.motion);
        let mut recent = self.surfaces.iter().enumerate().rev().take(RECENT);
        let found = recent
            .find(|(_, old)| (old.look, old.face, old.opening, old.motion) == (look, face, opening, motion));
        let index = found.map_or(self.surfaces.len(), |(index, _)| index);
        if index == self.surfaces.len() {
            self.surfaces.push(Surface {
                look,
                face,
                opening,
                motion,
                positions: Vec::new(),
                normals: Vec::new(),
                uvs: Vec::new(),
                indices: Vec::new(),
                edges: Vec::new(),
                area: SquareMetres::ZERO,
            });
        }
        &mut self.surfaces[index]
    }

    fn laying(&self, finish: Finish, normal: DVec3, whole: &[DVec3]) -> Laying {
        let (across, down) = if normal.z.abs() > std::f64::consts::FRAC_1_SQRT_2 {
            (DVec3::X, DVec3::NEG_Y)
        } else {
            (DVec3::Z.cross(normal).normalize_or(DVec3::X), DVec3::NEG_Z)
        };
        let mut laying = Laying { across, down, origin: DVec2::ZERO, size: DVec2::ONE, mapping: None };
        match finish {
            Finish::Stock(_) => {}
            Finish::Material(id) => {
                laying.size = self.materials.get(id).map_or(DVec2::ONE, |material| material.tile)
            }
            Finish::Mapped(_, mapping) => {
                let (low, high) =
                    polygon::bounds(whole.iter().map(|&at| laying.project(at))).unwrap_or_default();
                (laying.origin, laying.size, laying.mapping) = (low, high - low, Some(mapping));
            }
        }
        laying.size = laying.size.map(|side| if side.abs() < 1e-6 { 1.0 } else { side });
        laying
    }
}

/// How an image lies on one plane.
struct Laying {
    across: DVec3,
    down: DVec3,
    origin: DVec2,
    size: DVec2,
    mapping: Option<Mapping>,
}

impl Laying {
    fn project(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.across), point.dot(self.down))
    }

    fn uv(&self, point: DVec3) -> Vec2 {
        let at = ((self.project(point) - self.origin) / self.size).as_vec2();
        self.mapping.map_or(at, |mapping| mapping.coordinates(at, self.size))
    }
}

/// The way a polygon faces, unless it has no area.
fn normal(corners: &[DVec3]) -> Option<DVec3> {
    let area = polygon::area_vector(corners);
    (area.length() > 5e-10).then(|| area.normalize())
}
