//! Gathers flat polygons into a mesh, and lays images on them.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::mesh::{Mesh, Motion, Surface};
use super::polygon::{self, Region};
use crate::building::{Face, Faces, Finish, Mapping, Material, MaterialId, Table};
use crate::units::SquareMetres;

pub(super) struct MeshBuilder<'a> {
    materials: &'a Table<MaterialId, Material>,
    surfaces: Vec<Surface>,
    /// Given to every surface added while it is set.
    pub opening: Option<usize>,
    /// Given to every surface added while it is set.
    pub motion: Option<Motion>,
    /// Where images start that are not fitted to their face.
    pub image_origin: DVec3,
}

impl<'a> MeshBuilder<'a> {
    pub fn new(materials: &'a Table<MaterialId, Material>) -> Self {
        Self { materials, surfaces: Vec::new(), opening: None, motion: None, image_origin: DVec3::ZERO }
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
        let region = flattened(corners, normal);
        let texture_plane = self.texture_plane(finish, normal, whole);
        let given = uvs.len() == corners.len();
        let vertices = corners
            .iter()
            .enumerate()
            .map(|(index, &at)| (at, normal, if given { uvs[index] } else { texture_plane.uv(at) }));
        self.surface(finish, face, false).add(&region, false, vertices);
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
        let texture_plane = self.texture_plane(finish, facing, whole);
        for region in regions {
            let outline: Vec<_> = region.outline.iter().map(|&corner| place(corner)).collect();
            let reversed = normal(&outline).is_some_and(|normal| normal.dot(facing) < 0.0);
            let vertices = region.corners().map(&place).map(|at| (at, facing, texture_plane.uv(at)));
            self.surface(finish, face, false).add(region, reversed, vertices);
        }
    }

    /// Adds one facet of an upright, curved face. `facet` and the `whole` face are given unrolled, as
    /// (distance along the curve, height), and `vertex` gives such a point's position and normal.
    pub fn curved_facet(
        &mut self,
        (finish, face): (Finish, Face),
        whole: &[DVec2],
        facet: &Region,
        faces_left: bool,
        vertex: impl Fn(DVec2) -> (DVec3, DVec2),
    ) {
        let unrolled = |at: DVec2| DVec3::new(at.x, 0.0, at.y);
        let whole: Vec<_> = whole.iter().copied().map(unrolled).collect();
        let texture_plane =
            self.texture_plane(finish, if faces_left { DVec3::Y } else { DVec3::NEG_Y }, &whole);
        let vertices = facet.corners().map(|at| {
            let (position, normal) = vertex(at);
            (position, normal.extend(0.0), texture_plane.uv(unrolled(at)))
        });
        self.surface(finish, face, true).add(facet, faces_left, vertices);
    }

    /// Adds one flat facet of a rounded solid, given each corner's position and normal.
    pub fn smooth_polygon(&mut self, finish: Finish, vertices: &[(DVec3, DVec3)]) {
        let corners: Vec<_> = vertices.iter().map(|(at, _)| *at).collect();
        let Some(normal) = normal(&corners) else { return };
        let texture_plane = self.texture_plane(finish, normal, &corners);
        let vertices = vertices.iter().map(|&(at, normal)| (at, normal, texture_plane.uv(at)));
        self.surface(finish, Face::All, true).add(&flattened(&corners, normal), false, vertices);
    }

    /// Adds an upright prism whose sides belong to no face. Its footprint runs anticlockwise.
    pub fn prism(&mut self, finish: Finish, footprint: &[DVec2], bottom: f64, top: f64) {
        let at_height = |height| footprint.iter().map(|at| at.extend(height)).collect::<Vec<_>>();
        self.solid(finish, &at_height(bottom), &at_height(top));
    }

    /// Adds the solid between two rings of as many corners, each anticlockwise seen from beyond `upper`.
    pub fn solid(&mut self, finish: Finish, lower: &[DVec3], upper: &[DVec3]) {
        for (this, next) in (0..lower.len()).map(|corner| (corner, (corner + 1) % lower.len())) {
            let side = [lower[this], lower[next], upper[next], upper[this]];
            self.textured(finish, Face::All, &side, &side, &[]);
        }
        let underside: Vec<_> = lower.iter().rev().copied().collect();
        self.textured(finish, Face::All, upper, upper, &[]);
        self.textured(finish, Face::All, &underside, &underside, &[]);
    }

    pub fn finish(mut self) -> Mesh {
        self.surfaces.shrink_to_fit();
        let vertices = self.surfaces.iter().flat_map(|surface| &surface.positions).copied();
        let low = vertices.clone().reduce(Vec3::min).unwrap_or_default();
        Mesh { low, high: vertices.fold(low, Vec3::max), surfaces: self.surfaces, symbol: None }
    }

    fn surface(&mut self, finish: Finish, face: Face, smooth: bool) -> &mut Surface {
        /// Surfaces that can be shared are added close together, and a long search would be quadratic.
        const RECENT: usize = 16;
        let (look, opening, motion) = (finish.look(), self.opening, self.motion);
        let mut recent = self.surfaces.iter().enumerate().rev().take(RECENT);
        let found = recent.find(|(_, old)| {
            (old.look, old.face, old.opening, old.motion, old.smooth) == (look, face, opening, motion, smooth)
        });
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
                smooth,
            });
        }
        &mut self.surfaces[index]
    }

    fn texture_plane(&self, finish: Finish, normal: DVec3, whole: &[DVec3]) -> TexturePlane {
        let (across, down) = if normal.z.abs() > std::f64::consts::FRAC_1_SQRT_2 {
            (DVec3::X, DVec3::NEG_Y)
        } else {
            (DVec3::Z.cross(normal).normalize_or(DVec3::X), DVec3::NEG_Z)
        };
        let mut texture_plane =
            TexturePlane { across, down, origin: DVec2::ZERO, size: DVec2::ONE, mapping: None };
        texture_plane.origin = texture_plane.project(self.image_origin);
        match finish {
            Finish::Stock(_) => {}
            Finish::Material(id) => {
                texture_plane.size = self.materials.get(id).map_or(DVec2::ONE, |material| material.tile)
            }
            Finish::Mapped(_, mapping) => {
                let (low, high) =
                    polygon::bounds(whole.iter().map(|&at| texture_plane.project(at))).unwrap_or_default();
                (texture_plane.origin, texture_plane.size, texture_plane.mapping) =
                    (low, high - low, Some(mapping));
            }
        }
        texture_plane.size = texture_plane.size.map(|side| if side.abs() < 1e-6 { 1.0 } else { side });
        texture_plane
    }
}

impl Surface {
    /// Adds a polygon, given a position, a normal and texture coordinates for each corner of `region`.
    fn add(&mut self, region: &Region, reversed: bool, vertices: impl Iterator<Item = (DVec3, DVec3, Vec2)>) {
        let vertices: Vec<_> = vertices.collect();
        let mut first = self.positions.len() as u32;
        self.positions.extend(vertices.iter().map(|(at, ..)| at.as_vec3()));
        self.normals.extend(vertices.iter().map(|(_, normal, _)| normal.as_vec3()));
        self.uvs.extend(vertices.iter().map(|(.., uv)| *uv));
        for &[a, b, c] in region.triangles().as_chunks().0 {
            let triangle = if reversed { [a, c, b] } else { [a, b, c] };
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize].0);
            self.area.0 += (b - a).cross(c - a).length() / 2.0;
            self.indices.extend(triangle.map(|corner| first + corner));
        }
        for count in region.rings().map(|ring| ring.len() as u32) {
            self.edges.extend((0..count).flat_map(|corner| [first + corner, first + (corner + 1) % count]));
            first += count;
        }
    }
}

/// How an image lies on one plane.
struct TexturePlane {
    across: DVec3,
    down: DVec3,
    origin: DVec2,
    size: DVec2,
    mapping: Option<Mapping>,
}

impl TexturePlane {
    fn project(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.across), point.dot(self.down))
    }

    fn uv(&self, point: DVec3) -> Vec2 {
        let at = ((self.project(point) - self.origin) / self.size).as_vec2();
        self.mapping.map_or(at, |mapping| mapping.coordinates(at, self.size))
    }
}

/// A polygon in its own plane.
fn flattened(corners: &[DVec3], normal: DVec3) -> Region {
    let across = normal.any_orthonormal_vector();
    let flat = |corner: &DVec3| DVec2::new(corner.dot(across), corner.dot(normal.cross(across)));
    Region { outline: corners.iter().map(flat).collect(), holes: Vec::new() }
}

/// The way a polygon faces, unless it has no area.
fn normal(corners: &[DVec3]) -> Option<DVec3> {
    let area = polygon::area_vector(corners);
    (area.length() > 5e-10).then(|| area.normalize())
}
