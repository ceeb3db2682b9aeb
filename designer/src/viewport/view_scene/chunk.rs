//! A chunk: pieces that are merged, moved and culled together, such as one floor or one cab.

use std::sync::Arc;

use hoistway_sim::building::{FloorNumber, Shape};
use hoistway_sim::geometry::{Mesh, Piece, Scene};
use hoistway_sim::units::Metres;

use crate::viewport::batch::hash;
use crate::viewport::bounds::Bounds;

/// One copy of a piece's mesh in a chunk.
#[derive(Clone, Copy, Debug)]
pub struct ChunkMember {
    pub piece: usize,
    pub variant: usize,
    /// Above the chunk's origin.
    pub height: Metres,
    /// The floor that it is measured from.
    pub floor: Option<FloorNumber>,
}

impl ChunkMember {
    pub fn of<'a>(&self, scene: &'a Scene) -> (&'a Piece, &'a Mesh) {
        let piece = &scene.pieces()[self.piece];
        (piece, &piece.variants[self.variant].mesh)
    }
}

/// Pieces that move and are culled as one.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    /// Everything with triangles, except fixtures.
    pub solids: Vec<ChunkMember>,
    /// Those of the solids that have door leaves.
    pub doors: Vec<ChunkMember>,
    pub fixtures: Vec<ChunkMember>,
    /// Props and placed buildings.
    pub placed: Vec<ChunkMember>,
    /// Equal for chunks with the same solids, such as typical floors.
    pub signature: u64,
    /// The bounds of its solids, relative to its origin.
    pub bounds: Bounds,
    /// Whether members have come or gone since it was last put in order.
    is_changed: bool,
}

impl Chunk {
    fn lists(&mut self) -> [&mut Vec<ChunkMember>; 4] {
        [&mut self.solids, &mut self.doors, &mut self.fixtures, &mut self.placed]
    }

    pub fn is_empty(&self) -> bool {
        self.solids.is_empty() && self.fixtures.is_empty() && self.placed.is_empty()
    }

    /// Call [`finish`](Self::finish) after this and after [`add`](Self::add).
    pub fn remove_pieces(&mut self, is_removed: impl Fn(usize) -> bool) {
        let solids = self.solids.len();
        self.lists().into_iter().for_each(|list| list.retain(|member| !is_removed(member.piece)));
        self.is_changed |= self.solids.len() != solids;
    }

    pub fn add(&mut self, member: ChunkMember, mesh: &MeshInfo) {
        self.is_changed = true;
        match mesh.list {
            MeshKind::Nowhere => {}
            MeshKind::Fixtures => self.fixtures.push(member),
            MeshKind::Placed => self.placed.push(member),
            MeshKind::Solids { has_doors } => {
                self.solids.push(member);
                self.doors.extend(has_doors.then_some(member));
            }
        }
    }

    /// Puts the members in the scene's order, and works out the signature and the bounds.
    pub fn finish<'a>(&mut self, mesh_of: impl Fn(&ChunkMember) -> &'a MeshInfo) {
        if !std::mem::take(&mut self.is_changed) {
            return;
        }
        self.lists().into_iter().for_each(|list| list.sort_by_key(|member| member.piece));
        (self.signature, self.bounds) = (0, Bounds::default());
        for member in &self.solids {
            let (mesh, height) = (mesh_of(member), member.height.0.to_bits());
            let placed = mesh.identity.wrapping_mul((height ^ (height >> 32)) | 1);
            self.signature = self.signature.wrapping_add(placed);
            self.bounds = self.bounds.union(mesh.bounds.raised(member.height.0 as f32));
        }
    }
}

/// What all copies of one mesh have in common.
#[derive(Clone, Debug)]
pub struct MeshInfo {
    list: MeshKind,
    identity: u64,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
enum MeshKind {
    Nowhere,
    Fixtures,
    Placed,
    Solids { has_doors: bool },
}

impl MeshInfo {
    pub fn of(piece: &Arc<Piece>, variant: usize) -> Self {
        let mesh = &piece.variants[variant].mesh;
        let list = match piece.element.shape {
            Shape::Fixture(_) => MeshKind::Fixtures,
            Shape::Prop(_) | Shape::Reference(_) => MeshKind::Placed,
            _ if mesh.surfaces.is_empty() => MeshKind::Nowhere,
            _ => MeshKind::Solids { has_doors: mesh.surfaces.iter().any(|surface| surface.motion.is_some()) },
        };
        let MeshKind::Solids { .. } = list else {
            return Self { list, identity: 0, bounds: Bounds::default() };
        };
        let bounds = Bounds { low: mesh.low, high: mesh.high }.moved(piece.transform(Metres::ZERO));
        Self { list, identity: hash((Arc::as_ptr(piece) as usize, variant)), bounds }
    }
}
