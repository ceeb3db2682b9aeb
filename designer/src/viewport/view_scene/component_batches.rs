//! One batch for all the copies of a component that look alike, to be drawn as instances.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::Affine3A;
use hoistway_sim::geometry::{Piece, Scene};

use super::batch_cache::{add_surface, is_indoor_furniture};
use super::chunk::{Chunk, ChunkMember};
use super::moving::moves;
use crate::viewport::batch::{Batch, hash};
use crate::viewport::materials::MaterialCache;

/// The furniture of one copy in a chunk, or the rest of it.
pub struct CopyBatch {
    pub batch: Arc<Batch>,
    /// From the chunk's origin.
    pub place: Affine3A,
    pub is_furniture: bool,
}

pub type Copies = Arc<[CopyBatch]>;

struct CachedCopies {
    copies: Copies,
    /// Keeps the pieces and their meshes alive, since both keys are hashes of their addresses.
    _pieces: Vec<Arc<Piece>>,
    is_used: bool,
}

#[derive(Default)]
pub struct ComponentBatches {
    by_chunk: HashMap<u64, CachedCopies>,
    by_meshes: HashMap<u64, Weak<Batch>>,
}

impl ComponentBatches {
    /// Drops the batches that have not been used since the last call.
    pub fn drop_unused(&mut self) {
        self.by_chunk.retain(|_, cached| std::mem::take(&mut cached.is_used));
        self.by_meshes.retain(|_, batch| batch.strong_count() > 0);
    }

    /// All but the door leaves and whatever else moves in each copy on its own.
    pub fn copies(&mut self, scene: &Scene, materials: &mut MaterialCache, chunk: &Chunk) -> Copies {
        let cached = self.by_chunk.entry(chunk.signature).or_insert_with(|| {
            let piece = |member: &ChunkMember| &scene.pieces()[member.piece];
            let mut parts: Vec<_> =
                chunk.solids.iter().copied().filter(|it| piece(it).component().is_some()).collect();
            let is_furniture = |member: &ChunkMember| is_indoor_furniture(piece(member));
            parts.sort_by_key(is_furniture);
            let copy = |parts: &[ChunkMember]| {
                let meshes: Vec<_> =
                    parts.iter().map(|part| std::ptr::from_ref(part.of(scene).1) as usize).collect();
                let known = self.by_meshes.entry(hash(meshes)).or_default();
                let batch = known.upgrade().unwrap_or_else(|| Arc::new(build(scene, materials, parts)));
                *known = Arc::downgrade(&batch);
                CopyBatch {
                    batch,
                    place: piece(&parts[0]).transform(parts[0].height),
                    is_furniture: is_furniture(&parts[0]),
                }
            };
            let key = |member: &ChunkMember| (piece(member).object, member.height, is_furniture(member));
            let copies = parts.chunk_by(|one, next| key(one) == key(next));
            CachedCopies {
                copies: copies.map(copy).collect(),
                _pieces: parts.iter().map(piece).cloned().collect(),
                is_used: true,
            }
        });
        cached.is_used = true;
        Arc::clone(&cached.copies)
    }
}

fn build(scene: &Scene, materials: &mut MaterialCache, parts: &[ChunkMember]) -> Batch {
    let mut batch = Batch::default();
    let surfaces = parts.iter().map(|part| part.of(scene)).flat_map(|(piece, mesh)| {
        mesh.surfaces.iter().filter(move |it| it.motion.is_none() && !moves(scene.building(), piece, it))
    });
    for surface in surfaces {
        let material = materials.look(surface.look);
        add_surface(&mut batch, scene.building(), surface, Affine3A::IDENTITY, material, &|_, _| true);
    }
    batch
}
