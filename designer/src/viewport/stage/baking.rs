//! Merges the meshes of a set into one batch, and keeps it while the set stays the same.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use hoistway_formats::pictures::repeat_size;
use hoistway_sim::building::{Building, Face, Look, Owner, Shape, WellKind};
use hoistway_sim::geometry::{Piece, Scene, Surface};

use super::caps;
use super::cast::Set;
use crate::viewport::batch::{Batch, Paint, WHITE};
use crate::viewport::paints::Palette;

/// Which of a set's triangles a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    /// All but door leaves.
    Fixed,
    /// Door leaves, shut.
    Leaves,
    /// What an x-ray leaves solid: the faces that look into a shaft or a cab.
    Linings,
    /// What an x-ray fades.
    Ghosts,
    /// The faces that a plane, given by its bits, lays bare.
    Caps([u32; 4]),
}

impl Cut {
    pub fn caps(plane: Vec4) -> Self {
        Self::Caps(plane.to_array().map(f32::to_bits))
    }
}

struct Baked {
    batch: Arc<Batch>,
    /// Keeps the addresses in its signature from being used again.
    _pieces: Vec<Arc<Piece>>,
    last_used: u64,
}

#[derive(Default)]
pub struct Bakery {
    baked: HashMap<(u64, Cut), Baked>,
    round: u64,
}

impl Bakery {
    /// Forgets what has not been used since the last call.
    pub fn sweep(&mut self) {
        let round = self.round;
        self.baked.retain(|_, baked| baked.last_used == round);
        self.round += 1;
    }

    pub fn forget_caps(&mut self) {
        self.baked.retain(|(_, cut), _| !matches!(cut, Cut::Caps(_)));
    }

    pub fn batch(&mut self, scene: &Scene, palette: &mut Palette, set: &Set, cut: Cut) -> Arc<Batch> {
        let baked = self.baked.entry((set.signature, cut)).or_insert_with(|| Baked {
            batch: Arc::new(bake(scene, set, cut, &mut |look| palette.look(look))),
            _pieces: set.solids.iter().map(|member| scene.pieces()[member.piece].clone()).collect(),
            last_used: 0,
        });
        baked.last_used = self.round;
        baked.batch.clone()
    }
}

pub fn bake(scene: &Scene, set: &Set, cut: Cut, paint_of: &mut dyn FnMut(Look) -> Paint) -> Batch {
    let (mut batch, building) = (Batch::default(), scene.building());
    for member in &set.solids {
        let (piece, mesh) = member.of(scene);
        let place = piece.transform(member.height);
        if let Cut::Caps(bits) = cut {
            caps::add(&mut batch, mesh, place, Vec4::from(bits.map(f32::from_bits)), paint_of);
            continue;
        }
        let hollow = hollow_of(building, piece);
        for surface in mesh.surfaces.iter().filter(|surface| surface.motion.is_some() == (cut == Cut::Leaves))
        {
            let mut add = |paint, keep: &dyn Fn(Vec3, Vec3) -> bool| {
                add_surface(&mut batch, building, surface, place, paint, keep)
            };
            match (cut, hollow) {
                (Cut::Linings, Some(looks_in)) => add(paint_of(surface.look), &looks_in),
                (Cut::Ghosts, None)
                    if surface.face != Face::All || matches!(piece.element.shape, Shape::Faces(_)) =>
                {
                    add(Paint::plain(WHITE), &|_, normal| surface.face == Face::Top && normal.z > 0.9);
                }
                (Cut::Fixed | Cut::Leaves, _) => add(paint_of(surface.look), &|_, _| true),
                _ => {}
            }
        }
    }
    batch
}

/// For a part of a shaft or a car, says whether a point with a normal, in the owner's frame, faces in.
fn hollow_of(building: &Building, piece: &Piece) -> Option<impl Fn(Vec3, Vec3) -> bool + Copy + use<>> {
    let (middle, keeps_all) = match piece.element.owner {
        Owner::Well(well) if building.wells.get(well)?.kind == WellKind::Shaft => (None, false),
        Owner::Car(..) => (Some(1.2), false),
        Owner::Landing(..) | Owner::Counterweight(_) => (None, true),
        _ => return None,
    };
    Some(move |at: Vec3, normal: Vec3| keeps_all || normal.dot(at - Vec3::Z * middle.unwrap_or(at.z)) <= 0.0)
}

/// Adds the triangles that `keep` takes, by their first corner and its normal, and all the edges.
pub fn add_surface(
    batch: &mut Batch,
    building: &Building,
    surface: &Surface,
    place: Affine3A,
    paint: Paint,
    keep: &dyn Fn(Vec3, Vec3) -> bool,
) {
    let (repeats, two_sided) = (repeat_size(surface.look), building.is_two_sided(surface.look));
    let vertices = |side: f32| {
        (surface.positions.iter().zip(&surface.normals).zip(&surface.uvs)).map(
            move |((&at, &normal), &uv)| {
                paint.vertex(place.transform_point3(at), place.transform_vector3(normal) * side, uv * repeats)
            },
        )
    };
    let triangles = surface.indices.as_chunks().0.iter().copied();
    let kept = triangles.filter(|&[first, _, _]: &[u32; 3]| {
        keep(surface.positions[first as usize], surface.normals[first as usize])
    });
    let first = batch.add(paint.kind, vertices(1.0), kept.clone().flatten());
    if two_sided {
        batch.add(paint.kind, vertices(-1.0), kept.flat_map(|[a, b, c]| [a, c, b]));
    }
    // Mullions and frames are lines already.
    if surface.face != Face::All || surface.motion.is_some() || !matches!(surface.look, Look::Stock(_)) {
        batch.edges.extend(surface.edges.iter().map(|index| first + index));
    }
}
