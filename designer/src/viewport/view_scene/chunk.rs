//! A chunk: pieces that are merged, moved and culled together, such as one floor or one cab.

use hoistway_sim::building::FloorNumber;
use hoistway_sim::geometry::{Mesh, Piece, Scene};
use hoistway_sim::units::Metres;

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
}

impl Chunk {
    pub fn emptied(self) -> Self {
        let Self { mut solids, mut fixtures, .. } = self;
        solids.clear();
        fixtures.clear();
        Self { solids, fixtures, ..Self::default() }
    }
}
