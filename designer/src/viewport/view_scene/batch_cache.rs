//! Merges the meshes of a chunk into one batch, and caches it while the chunk is unchanged.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use hoistway_formats::pictures::texture_coordinates;
use hoistway_sim::building::{
    Building, Face, FurnitureFamily, Layer, Look, MaterialId, Owner, Shape, WellKind,
};
use hoistway_sim::geometry::{Piece, Scene, Surface};

use super::caps;
use super::chunk::Chunk;
use super::component_batches::ComponentBatches;
use super::moving::moves;
use super::occlusion::{Looking, Occluder};
use crate::viewport::batch::{Batch, DrawMaterial, WHITE, hash};
use crate::viewport::materials::MaterialCache;

/// Which of a chunk's triangles a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BatchPart {
    /// All but door leaves.
    Fixed,
    /// Those of them that move by themselves, at rest.
    Moving,
    /// The rest of them.
    Still,
    /// The same, less indoor furniture and the parts of components, which [`ComponentBatches`] holds.
    Own,
    /// Indoor furniture that is no part of a component.
    Furniture,
    /// Door leaves, shut.
    Leaves,
    /// What an x-ray leaves solid: the faces that look into a shaft or a cab.
    Linings,
    /// What an x-ray fades.
    Ghosts,
    /// The cut faces at a plane, which is given by its bits so that it can be hashed.
    Caps([u32; 4]),
}

impl BatchPart {
    pub fn caps(plane: Vec4) -> Self {
        Self::Caps(plane.to_array().map(f32::to_bits))
    }
}

struct CachedBatch {
    batch: Arc<Batch>,
    /// Keeps the pieces alive, since the chunk's signature is a hash of their addresses.
    _pieces: Vec<Arc<Piece>>,
    /// For looking up and down, each found when it is first needed.
    occluders: [OnceCell<Option<Arc<Occluder>>>; 2],
    last_used: u64,
}

#[derive(Default)]
pub struct BatchCache {
    cached: HashMap<(u64, BatchPart), CachedBatch>,
    round: u64,
    pub components: ComponentBatches,
}

impl BatchCache {
    /// Drops the batches that have not been used since the last call.
    pub fn drop_unused(&mut self) {
        let round = self.round;
        self.cached.retain(|_, cached| cached.last_used == round);
        self.round += 1;
        self.components.drop_unused();
    }

    pub fn forget_caps(&mut self) {
        self.cached.retain(|(_, part), _| !matches!(part, BatchPart::Caps(_)));
    }

    pub fn batch(
        &mut self,
        scene: &Scene,
        materials: &mut MaterialCache,
        chunk: &Chunk,
        part: BatchPart,
        replaced: &[(MaterialId, MaterialId)],
    ) -> Arc<Batch> {
        let signature = if replaced.is_empty() { chunk.signature } else { hash((chunk.signature, replaced)) };
        let cached = self.cached.entry((signature, part)).or_insert_with(|| CachedBatch {
            batch: Arc::new(build_batch(scene, chunk, part, &mut |look| {
                materials.look(shown_look(look, replaced))
            })),
            _pieces: chunk.solids.iter().map(|member| scene.pieces()[member.piece].clone()).collect(),
            occluders: Default::default(),
            last_used: 0,
        });
        cached.last_used = self.round;
        cached.batch.clone()
    }

    /// The slab or ceiling of a chunk that hides most from someone looking up or down.
    pub fn occluder(
        &mut self,
        scene: &Scene,
        materials: &mut MaterialCache,
        chunk: &Chunk,
        looking: Looking,
    ) -> Option<Arc<Occluder>> {
        let batch = self.batch(scene, materials, chunk, BatchPart::Own, &[]);
        let occluder = &self.cached.get(&(chunk.signature, BatchPart::Own))?.occluders[looking as usize];
        occluder.get_or_init(|| Occluder::largest_in(&batch, looking).map(Arc::new)).clone()
    }
}

/// What shows in place of a look, once actions have replaced these materials.
pub fn shown_look(look: Look, replaced: &[(MaterialId, MaterialId)]) -> Look {
    replaced.iter().fold(
        look,
        |look, &(own, shown)| if look == Look::Material(own) { Look::Material(shown) } else { look },
    )
}

/// Whether a piece is left out from afar. Lamps are not, since they show through the windows.
pub fn is_indoor_furniture(piece: &Piece) -> bool {
    matches!(&piece.element.shape, Shape::Furniture(it) if it.kind.family() != FurnitureFamily::Lighting)
        && piece.element.layer == Layer::Interior
}

pub fn build_batch(
    scene: &Scene,
    chunk: &Chunk,
    part: BatchPart,
    material_of: &mut dyn FnMut(Look) -> DrawMaterial,
) -> Batch {
    let (mut batch, building) = (Batch::default(), scene.building());
    for member in &chunk.solids {
        let (piece, mesh) = member.of(scene);
        if matches!(part, BatchPart::Own | BatchPart::Furniture)
            && (piece.component().is_some() || is_indoor_furniture(piece) != (part == BatchPart::Furniture))
        {
            continue;
        }
        let place = piece.transform(member.height);
        if let BatchPart::Caps(bits) = part {
            caps::add(&mut batch, mesh, place, Vec4::from(bits.map(f32::from_bits)), material_of);
            continue;
        }
        let inward = inward_test(building, piece);
        for surface in
            mesh.surfaces.iter().filter(|surface| surface.motion.is_some() == (part == BatchPart::Leaves))
        {
            let mut add = |material, keep: &dyn Fn(Vec3, Vec3) -> bool| {
                add_surface(&mut batch, building, surface, place, material, keep)
            };
            match (part, inward) {
                (BatchPart::Linings, Some(looks_in)) => add(material_of(surface.look), &looks_in),
                (BatchPart::Ghosts, None)
                    if surface.face != Face::All || matches!(piece.element.shape, Shape::Faces(_)) =>
                {
                    add(DrawMaterial::plain(WHITE), &|_, normal| surface.face == Face::Top && normal.z > 0.9);
                }
                (BatchPart::Fixed | BatchPart::Leaves, _) => add(material_of(surface.look), &|_, _| true),
                (BatchPart::Moving | BatchPart::Still | BatchPart::Own | BatchPart::Furniture, _)
                    if moves(building, piece, surface) == (part == BatchPart::Moving) =>
                {
                    add(material_of(surface.look), &|_, _| true)
                }
                _ => {}
            }
        }
    }
    batch
}

/// For a part of a shaft or a car, returns a test of whether a face points inwards. The test takes a point
/// and a normal in the owner's frame.
fn inward_test(building: &Building, piece: &Piece) -> Option<impl Fn(Vec3, Vec3) -> bool + Copy + use<>> {
    let (middle, keeps_all) = match piece.element.owner {
        Owner::Well(well) if building.wells.get(well)?.kind == WellKind::Shaft => (None, false),
        Owner::Car(..) => (Some(1.2), false),
        Owner::Landing(..) | Owner::Counterweight(_) => (None, true),
        _ => return None,
    };
    Some(move |at: Vec3, normal: Vec3| keeps_all || normal.dot(at - Vec3::Z * middle.unwrap_or(at.z)) <= 0.0)
}

/// Adds all of a surface's edges, and the triangles for which `keep` accepts the first corner and its normal.
pub fn add_surface(
    batch: &mut Batch,
    building: &Building,
    surface: &Surface,
    place: Affine3A,
    material: DrawMaterial,
    keep: &dyn Fn(Vec3, Vec3) -> bool,
) {
    let two_sided = building.is_two_sided(surface.look);
    let vertices = |side: f32| {
        (surface.positions.iter().zip(&surface.normals).zip(texture_coordinates(surface))).map(
            move |((&at, &normal), uv)| {
                material.vertex(place.transform_point3(at), place.transform_vector3(normal) * side, uv)
            },
        )
    };
    let triangles = surface.indices.as_chunks().0.iter().copied();
    let kept = triangles.filter(|&[first, _, _]: &[u32; 3]| {
        keep(surface.positions[first as usize], surface.normals[first as usize])
    });
    let first = batch.add(material.kind, vertices(1.0), kept.clone().flatten());
    if two_sided {
        batch.add(material.kind, vertices(-1.0), kept.flat_map(|[a, b, c]| [a, c, b]));
    }
    // Mullions and frames get no edge lines, since they are thin enough to read as lines.
    let is_trim =
        surface.face == Face::All && surface.motion.is_none() && matches!(surface.look, Look::Stock(_));
    if !is_trim && !material.glows {
        batch.edges.extend(surface.visible_edges().flatten().map(|index| first + index));
    }
}
