//! Geometry in the form that the graphics card takes, merged so that few calls draw it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use hoistway_sim::building::{Building, Look, Shine, Stock};

use super::bounds::Bounds;

pub type Rgba = [u8; 4];
pub const WHITE: Rgba = [255; 4];

/// Hashes a value, for use as a cache key.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    /// The normal, then the glow from 0 to 127.
    pub normal: [i8; 4],
    /// On a person, how far forward the vertex swings in a stride and moves as the knee bends.
    pub uv: [f32; 2],
    pub colour: Rgba,
    /// The layer of its texture page, its gloss, how metallic it is, and 255 for clear glass.
    pub finish: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub rows: [[f32; 4]; 3],
    pub tint: Rgba,
    /// The angle of a person's stride, from 2π to 4π, or 0 while they stand.
    pub swing: f32,
}

impl Instance {
    pub fn at(place: Affine3A) -> Self {
        let row = |axis: usize| place.matrix3.row(axis).extend(place.translation[axis]).to_array();
        Self { rows: [row(0), row(1), row(2)], tint: WHITE, swing: 0.0 }
    }

    pub fn raised(by: f32) -> Self {
        Self::at(Affine3A::from_translation(Vec3::Z * by))
    }

    pub fn transform(&self, point: Vec3) -> Vec3 {
        self.rows.map(|row| Vec4::from(row).dot(point.extend(1.0))).into()
    }

    pub fn tinted(self, tint: Rgba) -> Self {
        Self { tint, ..self }
    }
}

/// One texture array. Its layers are all of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TexturePage {
    pub side: u32,
    pub number: u32,
}

impl TexturePage {
    pub fn layers(self) -> u32 {
        match self.side {
            128 => 128,
            256 => 32,
            512 => 12,
            _ => 2,
        }
    }
}

/// How a surface's alpha is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AlphaMode {
    Opaque,
    /// Opaque, with holes in its image.
    Cutout,
    Translucent,
}

/// What triangles must share to be drawn by one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrawKind {
    pub alpha_mode: AlphaMode,
    pub page: Option<TexturePage>,
    /// Whether it reflects. Matt surfaces get a cheaper shader.
    pub shiny: bool,
}

/// A material as the renderer knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawMaterial {
    pub kind: DrawKind,
    pub layer: u32,
    /// Multiplies the image, if there is one.
    pub colour: Rgba,
    /// Whether it is as bright in the shade as in the sun.
    pub glows: bool,
    pub gloss: u8,
    pub metal: u8,
    /// Window glass, which loses its tint when seen from indoors or from close by.
    pub is_clear: bool,
}

impl DrawMaterial {
    pub fn plain(colour: Rgba) -> Self {
        let alpha_mode = if colour[3] == 255 { AlphaMode::Opaque } else { AlphaMode::Translucent };
        let kind = DrawKind { alpha_mode, page: None, shiny: false };
        Self { kind, layer: 0, colour, glows: false, gloss: 0, metal: 0, is_clear: false }
    }

    pub fn textured(alpha_mode: AlphaMode, page: TexturePage, layer: u32) -> Self {
        Self { kind: DrawKind { alpha_mode, page: Some(page), shiny: false }, layer, ..Self::plain(WHITE) }
    }

    pub fn with_shine(self, shine: Shine) -> Self {
        let [gloss, metal] = [shine.gloss, shine.metal].map(|share| (share * 255.0) as u8);
        let kind = DrawKind { shiny: gloss > 0 || metal > 0, ..self.kind };
        Self { kind, gloss, metal, glows: self.glows || shine.glow > 0.0, ..self }
    }

    /// Adds what a building's material has besides its picture.
    pub fn finished_as(self, building: &Building, look: Look) -> Self {
        Self { is_clear: look == Look::Stock(Stock::Glass), ..self.with_shine(building.look_shine(look)) }
    }

    pub fn glowing(self) -> Self {
        Self { glows: true, ..self }
    }

    pub fn vertex(&self, position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
        Vertex {
            position: position.to_array(),
            normal: packed(normal, if self.glows { 127 } else { 0 }),
            uv: uv.to_array(),
            colour: self.colour,
            finish: [self.layer as u8, self.gloss, self.metal, 255 * u8::from(self.is_clear)],
        }
    }
}

fn packed(normal: Vec3, glow: i8) -> [i8; 4] {
    let normal = normal * 127.0;
    [normal.x as i8, normal.y as i8, normal.z as i8, glow]
}

/// A unique id for a batch. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BatchId(u64);

impl Default for BatchId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Triangles sorted by kind, and the edges of the faces that they make up.
#[derive(Debug, Default)]
pub struct Batch {
    pub id: BatchId,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<(DrawKind, Vec<u32>)>,
    /// Pairs of vertices.
    pub edges: Vec<u32>,
    pub bounds: Bounds,
    /// The triangles that are perfect mirrors.
    pub mirrors: Vec<[Vec3; 3]>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    fn indices_of(&mut self, kind: DrawKind) -> &mut Vec<u32> {
        let known = self.triangles.iter().position(|(other, _)| *other == kind);
        let index = known.unwrap_or_else(|| {
            self.triangles.push((kind, Vec::new()));
            self.triangles.len() - 1
        });
        &mut self.triangles[index].1
    }

    /// Adds triangles, and returns the index that their first vertex gets.
    pub fn add(
        &mut self,
        kind: DrawKind,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) -> u32 {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        let added = self.vertices[first as usize..].iter().map(|vertex| Vec3::from(vertex.position));
        self.bounds = self.bounds.union(added.collect());
        let is_mirror =
            kind.shiny && self.vertices.get(first as usize).is_some_and(|it| it.finish[1..3] == [255; 2]);
        let list = self.indices_of(kind);
        let known = list.len();
        list.extend(indices.into_iter().map(|index| first + index));
        if is_mirror {
            let added = list[known..].to_vec();
            let corner = |index: u32| Vec3::from(self.vertices[index as usize].position);
            self.mirrors.extend(added.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(corner)));
        }
        first
    }

    /// Adds a flat quadrilateral, anticlockwise from the bottom left of its image.
    pub fn add_quad(&mut self, corners: [Vec3; 4], material: DrawMaterial) {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Z);
        let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
        let vertices = corners.into_iter().zip(uvs).map(|(corner, uv)| material.vertex(corner, normal, uv));
        self.add(material.kind, vertices, [0, 1, 2, 0, 2, 3]);
    }

    pub fn add_box(&mut self, bounds: Bounds, place: Affine3A, material: DrawMaterial) {
        let corners = bounds.corners().map(|corner| place.transform_point3(corner));
        for face in [[0, 1, 5, 4], [1, 3, 7, 5], [3, 2, 6, 7], [2, 0, 4, 6], [4, 5, 7, 6], [2, 3, 1, 0]] {
            self.add_quad(face.map(|corner| corners[corner]), material);
        }
    }

    pub fn add_line(&mut self, from: Vec3, to: Vec3) {
        let first = self.vertices.len() as u32;
        self.vertices
            .extend([from, to].map(|end| DrawMaterial::plain(WHITE).vertex(end, Vec3::Z, Vec2::ZERO)));
        self.bounds = self.bounds.union([from, to].into_iter().collect());
        self.edges.extend([first, first + 1]);
    }

    /// Adds a moved copy of another batch.
    pub fn append(&mut self, other: &Self, place: Affine3A) {
        let first = self.vertices.len() as u32;
        let turned = place.matrix3 != glam::Mat3A::IDENTITY;
        self.vertices.extend_from_slice(&other.vertices);
        for vertex in &mut self.vertices[first as usize..] {
            vertex.position = place.transform_point3(vertex.position.into()).to_array();
            if turned {
                let [x, y, z, glow] = vertex.normal;
                let normal = place.transform_vector3(Vec3::new(x.into(), y.into(), z.into()));
                vertex.normal = packed(normal.normalize_or_zero(), glow);
            }
        }
        for (kind, indices) in &other.triangles {
            self.indices_of(*kind).extend(indices.iter().map(|index| first + index));
        }
        self.mirrors.extend(other.mirrors.iter().map(|corners| corners.map(|at| place.transform_point3(at))));
        self.edges.extend(other.edges.iter().map(|index| first + index));
        self.bounds = self.bounds.union(other.bounds.moved(place));
    }
}
