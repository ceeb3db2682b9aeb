//! Sorts a scene's pieces into the sets that are drawn together.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use hoistway_sim::building::{Building, Element, FloorNumber, Layer, Owner, Placement, Shape};
use hoistway_sim::edit::Mark;
use hoistway_sim::geometry::{Mesh, Piece, Scene};
use hoistway_sim::units::Metres;

use super::sealing::sealed_floors;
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

impl Set {
    fn emptied(self) -> Self {
        let Self { mut solids, mut fixtures, .. } = self;
        solids.clear();
        fixtures.clear();
        Self { solids, fixtures, ..Self::default() }
    }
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
    /// Equal while the exterior elements are the same. `sealed` follows from those and the floors.
    exterior: u64,
    scene: Scene,
    /// For each variant of each piece of that scene.
    listings: Vec<Vec<Listing>>,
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

impl Cast {
    pub fn of(scene: &Scene) -> Self {
        Self::default().recast(scene)
    }

    /// As [`of`](Self::of), but quicker after an edit: it keeps its memory, and what it knows of unchanged pieces.
    pub fn recast(self, scene: &Scene) -> Self {
        let (building, count) = (scene.building(), scene.building().floors.len());
        let (floors, scripted) = (&building.floors, building.is_imported());
        let mut storeys: Vec<_> = self.storeys.into_iter().map(Set::emptied).collect();
        storeys.resize_with(count, Set::default);
        let mut cast = Self { storeys, shell: self.shell.emptied(), scene: scene.clone(), ..Self::default() };
        let mut known = self.scene.pieces().iter().zip(self.listings);
        let listings: Vec<_> = scene
            .pieces()
            .iter()
            .map(|piece| match known.next() {
                Some((old, listings)) if Arc::ptr_eq(old, piece) => listings,
                _ => (0..piece.variants.len()).map(|variant| Listing::of(piece, variant)).collect(),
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
                cast.exterior = cast.exterior.wrapping_add(hash(Arc::as_ptr(element) as usize));
            }
            let surrounds = element.layer.is_surroundings();
            let travels = element.owner.travels();
            for (number, variant) in piece.variants.iter().enumerate() {
                let listing = &listings[index][number];
                let tall = matches!(element.on, Placement::Span(bottom, top) if top > bottom.offset(1))
                    || listing.bounds.size().z > 12.0;
                let copies = variant.floors.iter().map(Some).chain(variant.floors.is_empty().then_some(None));
                for floor in copies {
                    let storey = floor.and_then(|floor| floors.index(floor));
                    let elevation = storey.map_or(Metres::ZERO, |storey| elevations[storey]);
                    let (set, height) = match storey {
                        _ if travels => (cast.travelling.entry(element.owner).or_default(), Metres::ZERO),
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
        let storeys =
            cast.storeys.iter().zip(elevations).map(|(set, elevation)| set.bounds.raised(elevation.0 as f32));
        cast.bounds = storeys.fold(cast.shell.bounds, Bounds::union);
        cast.listings = listings;
        let same_exterior = cast.exterior == self.exterior
            && self.sealed.len() == count
            && self.scene.building().floors.is_clone_of(floors);
        cast.sealed = match (scripted, same_exterior) {
            (false, _) => vec![false; count],
            (true, true) => self.sealed,
            (true, false) => sealed_floors(scene, &cast),
        };
        cast
    }

    /// What a camera should take in: the building, or failing that whatever there is.
    pub fn subject(&self) -> Bounds {
        let site = Bounds { low: Vec3::new(-400.0, -400.0, 0.0), high: Vec3::new(400.0, 400.0, 600.0) };
        let empty_lot = Bounds::around(Vec3::Z * 2.0, Vec3::new(12.0, 12.0, 2.0));
        self.bounds.or(self.surroundings.bounds.intersection(site)).or(empty_lot)
    }
}

/// What all copies of one mesh have in common.
#[derive(Clone, Debug)]
struct Listing {
    list: List,
    identity: u64,
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
enum List {
    Nowhere,
    Fixtures,
    Placed,
    Solids { has_doors: bool },
}

impl Listing {
    fn of(piece: &Arc<Piece>, variant: usize) -> Self {
        let mesh = &piece.variants[variant].mesh;
        let list = match piece.element.shape {
            Shape::Fixture(_) => List::Fixtures,
            Shape::Prop(_) | Shape::Reference(_) => List::Placed,
            _ if mesh.surfaces.is_empty() => List::Nowhere,
            _ => List::Solids { has_doors: mesh.surfaces.iter().any(|surface| surface.motion.is_some()) },
        };
        let List::Solids { .. } = list else { return Self { list, identity: 0, bounds: Bounds::default() } };
        let bounds = Bounds { low: mesh.low, high: mesh.high }.moved(piece.transform(Metres::ZERO));
        Self { list, identity: hash((Arc::as_ptr(piece) as usize, variant)), bounds }
    }

    #[inline(always)]
    fn add_to(&self, set: &mut Set, member: Member) {
        match self.list {
            List::Nowhere => {}
            List::Fixtures => set.fixtures.push(member),
            List::Placed => set.placed.push(member),
            List::Solids { has_doors } => {
                set.solids.push(member);
                if has_doors {
                    set.doors.push(member);
                }
                let height = member.height.0.to_bits();
                let placed = self.identity.wrapping_mul((height ^ (height >> 32)) | 1);
                set.signature = set.signature.wrapping_add(placed);
                set.bounds = set.bounds.union(self.bounds.raised(member.height.0 as f32));
            }
        }
    }
}
