//! Sorts a scene's pieces into chunks.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use hoistway_sim::building::{Building, Element, Layer, Owner, Placement, Shape};
use hoistway_sim::edit::Mark;
use hoistway_sim::geometry::{Piece, Scene};
use hoistway_sim::units::Metres;

use super::chunk::{Chunk, ChunkMember};
use super::sealing::sealed_floors;
use crate::viewport::batch::hash;
use crate::viewport::bounds::Bounds;

#[derive(Clone, Debug, Default)]
pub struct Chunks {
    /// For each floor from the lowest, with its origin at the walking surface.
    pub storeys: Vec<Chunk>,
    /// Pieces that belong to no single floor: tall ones, and an import's exterior.
    pub shell: Chunk,
    /// A second copy of the shafts that a script shows from top to bottom, to be seen from outside.
    pub exposed_shafts: Chunk,
    /// The landscape and the neighbours.
    pub surroundings: Chunk,
    pub travelling: BTreeMap<Owner, Chunk>,
    /// The bounds of the building, without its surroundings.
    pub bounds: Bounds,
    /// For each floor, whether a script's exterior hides it from outside. Scripts are written for a
    /// simulator that shows only the floor one is on, so their exteriors are complete.
    pub sealed: Vec<bool>,
    /// A hash of the exterior elements, to tell when `sealed` must be recomputed.
    exterior: u64,
    scene: Scene,
    /// For each variant of each piece of that scene.
    mesh_infos: Vec<Vec<MeshInfo>>,
}

/// Whether a piece has a mark, or the well or car that it is part of has.
pub fn is_marked(building: &Building, piece: &Piece, mark: Mark) -> bool {
    let element = &piece.element;
    let own = if mark == Mark::Hidden { element.hidden } else { element.locked };
    own || element.owner.object().is_some_and(|owner| mark.is_on(building, owner) == Some(true))
}

fn is_in_exposed_shaft(building: &Building, element: &Element) -> bool {
    let (Owner::Well(well), Shape::Wall(_)) = (element.owner, &element.shape) else { return false };
    building.wells.get(well).is_some_and(|well| well.shown_whole)
}

impl Chunks {
    pub fn of(scene: &Scene) -> Self {
        Self::default().updated(scene)
    }

    /// Like [`of`](Self::of), but quicker after an edit: it reuses its allocations and the data of unchanged
    /// pieces.
    pub fn updated(self, scene: &Scene) -> Self {
        let (building, count) = (scene.building(), scene.building().floors.len());
        let (floors, scripted) = (&building.floors, building.is_imported());
        let mut storeys: Vec<_> = self.storeys.into_iter().map(Chunk::emptied).collect();
        storeys.resize_with(count, Chunk::default);
        let mut chunks =
            Self { storeys, shell: self.shell.emptied(), scene: scene.clone(), ..Self::default() };
        let mut known = self.scene.pieces().iter().zip(self.mesh_infos);
        let mesh_infos: Vec<_> = scene
            .pieces()
            .iter()
            .map(|piece| match known.next() {
                Some((old, mesh_infos)) if Arc::ptr_eq(old, piece) => mesh_infos,
                _ => (0..piece.variants.len()).map(|variant| MeshInfo::of(piece, variant)).collect(),
            })
            .collect();
        let elevations: Vec<_> = floors.iter().map(|(floor, _)| floors.elevation(floor)).collect();
        let pieces =
            scene.pieces().iter().enumerate().filter(|(_, piece)| !is_marked(building, piece, Mark::Hidden));
        for (index, piece) in pieces {
            let element = &piece.element;
            let exposed = scripted && is_in_exposed_shaft(building, element);
            let seals = scripted && element.layer == Layer::Exterior;
            if seals {
                chunks.exterior = chunks.exterior.wrapping_add(hash(Arc::as_ptr(element) as usize));
            }
            let surrounds = element.layer.is_surroundings();
            let travels = element.owner.travels();
            for (number, variant) in piece.variants.iter().enumerate() {
                let mesh_info = &mesh_infos[index][number];
                let tall = matches!(element.on, Placement::Span(bottom, top) if top > bottom.offset(1))
                    || mesh_info.bounds.size().z > 12.0;
                let copies = variant.floors.iter().map(Some).chain(variant.floors.is_empty().then_some(None));
                for floor in copies {
                    let storey = floor.and_then(|floor| floors.index(floor));
                    let elevation = storey.map_or(Metres::ZERO, |storey| elevations[storey]);
                    let (chunk, height) = match storey {
                        _ if travels => (chunks.travelling.entry(element.owner).or_default(), Metres::ZERO),
                        _ if surrounds => (&mut chunks.surroundings, elevation),
                        Some(storey) if !seals && !tall => (&mut chunks.storeys[storey], Metres::ZERO),
                        _ => (&mut chunks.shell, elevation),
                    };
                    let member = ChunkMember { piece: index, variant: number, height, floor };
                    mesh_info.add_to(chunk, member);
                    if exposed {
                        mesh_info
                            .add_to(&mut chunks.exposed_shafts, ChunkMember { height: elevation, ..member });
                    }
                }
            }
        }
        let storeys = chunks
            .storeys
            .iter()
            .zip(elevations)
            .map(|(chunk, elevation)| chunk.bounds.raised(elevation.0 as f32));
        chunks.bounds = storeys.fold(chunks.shell.bounds, Bounds::union);
        chunks.mesh_infos = mesh_infos;
        let same_exterior = chunks.exterior == self.exterior
            && self.sealed.len() == count
            && self.scene.building().floors.is_clone_of(floors)
            && self.scene.building().materials.is_clone_of(&building.materials);
        chunks.sealed = match (scripted, same_exterior) {
            (false, _) => vec![false; count],
            (true, true) => self.sealed,
            (true, false) => sealed_floors(scene, &chunks.shell, &chunks.storeys),
        };
        chunks
    }

    /// The bounds for a camera to frame: the building's, or else the surroundings', or else an empty lot.
    pub fn subject(&self) -> Bounds {
        let site = Bounds { low: Vec3::new(-400.0, -400.0, 0.0), high: Vec3::new(400.0, 400.0, 600.0) };
        let empty_lot = Bounds::around(Vec3::Z * 2.0, Vec3::new(12.0, 12.0, 2.0));
        self.bounds.or(self.surroundings.bounds.intersection(site)).or(empty_lot)
    }
}

/// What all copies of one mesh have in common.
#[derive(Clone, Debug)]
struct MeshInfo {
    list: MeshKind,
    identity: u64,
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
enum MeshKind {
    Nowhere,
    Fixtures,
    Placed,
    Solids { has_doors: bool },
}

impl MeshInfo {
    fn of(piece: &Arc<Piece>, variant: usize) -> Self {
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

    #[inline(always)]
    fn add_to(&self, chunk: &mut Chunk, member: ChunkMember) {
        match self.list {
            MeshKind::Nowhere => {}
            MeshKind::Fixtures => chunk.fixtures.push(member),
            MeshKind::Placed => chunk.placed.push(member),
            MeshKind::Solids { has_doors } => {
                chunk.solids.push(member);
                if has_doors {
                    chunk.doors.push(member);
                }
                let height = member.height.0.to_bits();
                let placed = self.identity.wrapping_mul((height ^ (height >> 32)) | 1);
                chunk.signature = chunk.signature.wrapping_add(placed);
                chunk.bounds = chunk.bounds.union(self.bounds.raised(member.height.0 as f32));
            }
        }
    }
}
