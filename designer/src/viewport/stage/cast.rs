//! Sorts a scene's pieces into the sets that are drawn together.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use hoistway_sim::building::{Building, Element, FloorNumber, Layer, Owner, Placement, Shape};
use hoistway_sim::geometry::{Mesh, Piece, Scene};
use hoistway_sim::units::Metres;

use crate::viewport::batch::hash;
use crate::viewport::bounds::Bounds;

/// One copy of a piece's mesh in a set.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub piece: usize,
    pub variant: usize,
    /// Above the set's origin.
    pub height: Metres,
    /// The floor that it is measured from.
    pub floor: Option<FloorNumber>,
}

impl Member {
    pub fn of<'a>(&self, scene: &'a Scene) -> (&'a Piece, &'a Mesh) {
        let piece = &scene.pieces()[self.piece];
        (piece, &piece.variants[self.variant].mesh)
    }
}

/// Pieces that move and are culled as one.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// Whatever has triangles, but for fixtures.
    pub solids: Vec<Member>,
    /// Those of the solids that have door leaves.
    pub doors: Vec<Member>,
    pub fixtures: Vec<Member>,
    /// Props and placed buildings.
    pub placed: Vec<Member>,
    /// Equal for sets with the same solids, such as typical floors.
    pub signature: u64,
    /// Round its solids, from its origin.
    pub bounds: Bounds,
}

#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// For each floor from the lowest, with its origin at the walking surface.
    pub storeys: Vec<Set>,
    /// What belongs to no one floor.
    pub shell: Set,
    /// A second copy of the shafts that a script shows from top to bottom, to be seen from outside.
    pub exposed_shafts: Set,
    /// The landscape and the neighbours.
    pub surroundings: Set,
    pub travelling: BTreeMap<Owner, Set>,
    /// Round the building alone.
    pub bounds: Bounds,
    /// For each floor, whether a script's exterior hides it from outside. Scripts are written for a
    /// simulator that shows only the floor one is on, so their exteriors are complete.
    pub sealed: Vec<bool>,
}

pub fn is_hidden(building: &Building, element: &Element) -> bool {
    let owner_hidden = match element.owner {
        Owner::Well(well) => building.wells.get(well).is_some_and(|well| well.hidden),
        owner => owner.car().and_then(|car| building.cars.get(car)).is_some_and(|car| car.hidden),
    };
    element.hidden || owner_hidden
}

fn is_in_exposed_shaft(building: &Building, element: &Element) -> bool {
    let (Owner::Well(well), Shape::Wall(_)) = (element.owner, &element.shape) else { return false };
    let mut kept = building.wells.get(well).into_iter().flat_map(|well| &well.kept);
    kept.any(|line| line.0.starts_with("ShowFullShaft") && line.0.ends_with("true"))
}

impl Cast {
    pub fn of(scene: &Scene) -> Self {
        let (building, count) = (scene.building(), scene.building().floors.len());
        let (floors, scripted) = (&building.floors, !building.settings.source_files.is_empty());
        let mut cast =
            Self { storeys: vec![Set::default(); count], sealed: vec![false; count], ..Self::default() };
        let pieces =
            scene.pieces().iter().enumerate().filter(|(_, piece)| !is_hidden(building, &piece.element));
        for (index, piece) in pieces {
            let element = &piece.element;
            let exposed = scripted && is_in_exposed_shaft(building, element);
            let seals = scripted && element.layer == Layer::Exterior;
            let surrounds = matches!(element.layer, Layer::Landscape | Layer::Neighbours);
            for (number, variant) in piece.variants.iter().enumerate() {
                let listing = Listing::of(piece, number);
                let tall = matches!(element.on, Placement::Span(bottom, top) if top > bottom.offset(1))
                    || listing.bounds.size().z > 12.0;
                let copies = variant.floors.iter().map(Some).chain(variant.floors.is_empty().then_some(None));
                for floor in copies {
                    let elevation = floor.map_or(Metres::ZERO, |floor| floors.elevation(floor));
                    let (set, height) = match floor.and_then(|floor| floors.index(floor)) {
                        _ if element.owner.travels() => {
                            (cast.travelling.entry(element.owner).or_default(), Metres::ZERO)
                        }
                        _ if surrounds => (&mut cast.surroundings, elevation),
                        Some(storey) if !seals && !tall => (&mut cast.storeys[storey], Metres::ZERO),
                        _ => (&mut cast.shell, elevation),
                    };
                    let member = Member { piece: index, variant: number, height, floor };
                    listing.add_to(set, member);
                    if exposed {
                        listing.add_to(&mut cast.exposed_shafts, Member { height: elevation, ..member });
                    }
                }
            }
        }
        let storeys = floors
            .iter()
            .zip(&cast.storeys)
            .map(|((floor, _), set)| set.bounds.raised(floors.elevation(floor).0 as f32));
        cast.bounds = storeys.fold(cast.shell.bounds, Bounds::union);
        if scripted {
            cast.sealed = sealed_floors(scene, &cast);
        }
        cast
    }

    /// What a camera should take in: the building, or failing that whatever there is.
    pub fn subject(&self) -> Bounds {
        let site = Bounds { low: Vec3::new(-400.0, -400.0, 0.0), high: Vec3::new(400.0, 400.0, 600.0) };
        let empty_lot = Bounds::around(Vec3::Z * 2.0, Vec3::new(12.0, 12.0, 2.0));
        self.bounds.or(self.surroundings.bounds.intersection(site)).or(empty_lot)
    }
}

/// The floors round which the exterior is closed: as wide from each side as from the opposite one.
fn sealed_floors(scene: &Scene, cast: &Cast) -> Vec<bool> {
    let floors = &scene.building().floors;
    let eye_levels: Vec<_> = floors.iter().map(|(floor, _)| floors.elevation(floor).0 as f32 + 1.0).collect();
    // Towards +X and +Y, and towards −X and −Y.
    let mut widths = vec![[Vec2::ZERO; 2]; floors.len()];
    for member in &cast.shell.solids {
        let (piece, mesh) = member.of(scene);
        let place = piece.transform(member.height);
        for surface in mesh.surfaces.iter().filter(|_| piece.element.layer == Layer::Exterior) {
            for corners in surface.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|at| place.transform_point3(surface.positions[at as usize]));
                let (low, high) = (a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z));
                let width = (b - a).cross(c - a).truncate() / (high - low);
                let passed = eye_levels.partition_point(|&level| level < low)
                    ..eye_levels.partition_point(|&level| level < high);
                for storey in passed {
                    let outward =
                        (a.midpoint(b.midpoint(c)) - cast.storeys[storey].bounds.centre()).truncate();
                    if width.dot(outward) > 0.0 {
                        widths[storey][0] += width.max(Vec2::ZERO);
                        widths[storey][1] -= width.min(Vec2::ZERO);
                    }
                }
            }
        }
    }
    widths.into_iter().map(|[one, other]| one.min(other).cmpgt(one.max(other) * 0.7).all()).collect()
}

/// What all copies of one mesh have in common.
struct Listing<'a> {
    shape: &'a Shape,
    mesh: &'a Mesh,
    identity: u64,
    bounds: Bounds,
}

impl<'a> Listing<'a> {
    fn of(piece: &'a Arc<Piece>, variant: usize) -> Self {
        let mesh = &piece.variants[variant].mesh;
        let own = if mesh.surfaces.is_empty() {
            Bounds::default()
        } else {
            Bounds { low: mesh.low, high: mesh.high }
        };
        let identity = hash((Arc::as_ptr(piece) as usize, variant));
        Self { shape: &piece.element.shape, mesh, identity, bounds: own.moved(piece.transform(Metres::ZERO)) }
    }

    fn add_to(&self, set: &mut Set, member: Member) {
        match self.shape {
            Shape::Fixture(_) => set.fixtures.push(member),
            Shape::Prop(_) | Shape::Reference(_) => set.placed.push(member),
            _ if self.mesh.surfaces.is_empty() => {}
            _ => {
                set.solids.push(member);
                if self.mesh.surfaces.iter().any(|surface| surface.motion.is_some()) {
                    set.doors.push(member);
                }
                let lifted = member.height != Metres::ZERO;
                let identity =
                    if lifted { hash((self.identity, member.height.0.to_bits())) } else { self.identity };
                set.signature = set.signature.wrapping_add(identity);
                set.bounds = set.bounds.union(self.bounds.raised(member.height.0 as f32));
            }
        }
    }
}
