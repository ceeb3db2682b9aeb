//! Sorts a scene's pieces into chunks.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use hoistway_sim::building::{Building, CarId, Element, Layer, Object, Owner, Placement, Shape};
use hoistway_sim::edit::Mark;
use hoistway_sim::geometry::{Piece, Scene};
use hoistway_sim::units::Metres;

use super::chunk::{Chunk, ChunkMember, MeshInfo};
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
    /// For each piece of that scene.
    pieces: Vec<PieceInfo>,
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

    /// Like [`of`](Self::of), but quicker after an edit: only the pieces that differ are sorted again.
    pub fn updated(mut self, scene: &Scene) -> Self {
        let (building, floors) = (scene.building(), &scene.building().floors);
        if placing_rules(building) != placing_rules(self.scene.building()) {
            self = Self::default();
        }
        let (old, old_exterior) = (std::mem::replace(&mut self.scene, scene.clone()), self.exterior);
        let same_floors = old.building().floors.is_clone_of(floors);
        let pairs = old.pieces().iter().zip(scene.pieces()).zip(&self.pieces);
        let kept: Vec<_> = pairs
            .map(|((old, new), info)| Arc::ptr_eq(old, new) && (same_floors || !info.has_elevation))
            .collect();
        let is_changed = |piece: usize| kept.get(piece) != Some(&true);

        self.storeys.resize_with(floors.len(), Chunk::default);
        self.all_mut().for_each(|chunk| chunk.remove_pieces(is_changed));
        self.pieces.resize_with(scene.pieces().len(), PieceInfo::default);
        let elevations: Vec<_> = floors.iter().map(|(floor, _)| floors.elevation(floor)).collect();
        for index in (0..scene.pieces().len()).filter(|&index| is_changed(index)) {
            self.pieces[index] = self.add(scene, index, &elevations);
        }
        self.travelling.retain(|_, chunk| !chunk.is_empty());
        let pieces = std::mem::take(&mut self.pieces);
        self.all_mut().for_each(|chunk| chunk.finish(|member| &pieces[member.piece].meshes[member.variant]));
        self.exterior = pieces.iter().fold(0, |sum, piece| sum.wrapping_add(piece.exterior));
        self.pieces = pieces;

        let storeys = self.storeys.iter().zip(elevations);
        let storeys = storeys.map(|(chunk, elevation)| chunk.bounds.raised(elevation.0 as f32));
        self.bounds = storeys.fold(self.shell.bounds, Bounds::union);
        let same_exterior = self.exterior == old_exterior
            && same_floors
            && old.building().materials.is_clone_of(&building.materials);
        if !building.is_imported() {
            self.sealed = vec![false; floors.len()];
        } else if !same_exterior {
            self.sealed = sealed_floors(scene, &self.shell, &self.storeys);
        }
        self
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Chunk> {
        let others = [&mut self.shell, &mut self.exposed_shafts, &mut self.surroundings];
        self.storeys.iter_mut().chain(self.travelling.values_mut()).chain(others)
    }

    /// Adds every copy of a piece's meshes to its chunk.
    fn add(&mut self, scene: &Scene, index: usize, elevations: &[Metres]) -> PieceInfo {
        let (building, piece, mut info) = (scene.building(), &scene.pieces()[index], PieceInfo::default());
        if is_marked(building, piece, Mark::Hidden) {
            return info;
        }
        let (element, scripted) = (&piece.element, building.is_imported());
        let exposed = scripted && is_in_exposed_shaft(building, element);
        let seals = scripted && element.layer == Layer::Exterior;
        let (surrounds, travels) = (element.layer.is_surroundings(), element.owner.travels());
        info.exterior = if seals { hash(Arc::as_ptr(element) as usize) } else { 0 };
        for (number, variant) in piece.variants.iter().enumerate() {
            let mesh = MeshInfo::of(piece, number);
            let tall = matches!(element.on, Placement::Span(bottom, top) if top > bottom.offset(1))
                || mesh.bounds.size().z > 12.0;
            info.has_elevation |= !variant.floors.is_empty() && (exposed || seals || surrounds || tall);
            for floor in variant.floors.iter().map(Some).chain(variant.floors.is_empty().then_some(None)) {
                let storey = floor.and_then(|floor| building.floors.index(floor));
                let elevation = storey.map_or(Metres::ZERO, |storey| elevations[storey]);
                let (chunk, height) = match storey {
                    _ if travels => (self.travelling.entry(element.owner).or_default(), Metres::ZERO),
                    _ if surrounds => (&mut self.surroundings, elevation),
                    Some(storey) if !seals && !tall => (&mut self.storeys[storey], Metres::ZERO),
                    _ => (&mut self.shell, elevation),
                };
                let member = ChunkMember { piece: index, variant: number, height, floor };
                chunk.add(member, &mesh);
                if exposed {
                    self.exposed_shafts.add(ChunkMember { height: elevation, ..member }, &mesh);
                }
            }
            info.meshes.push(mesh);
        }
        info
    }

    /// The bounds for a camera to frame: the building's, or else the surroundings', or else an empty lot.
    pub fn subject(&self) -> Bounds {
        let site = Bounds { low: Vec3::new(-400.0, -400.0, 0.0), high: Vec3::new(400.0, 400.0, 600.0) };
        let empty_lot = Bounds::around(Vec3::Z * 2.0, Vec3::new(12.0, 12.0, 2.0));
        self.bounds.or(self.surroundings.bounds.intersection(site)).or(empty_lot)
    }
}

/// What the chunks know of one piece.
#[derive(Clone, Debug, Default)]
struct PieceInfo {
    /// One for each variant.
    meshes: Vec<MeshInfo>,
    /// Its share of [`Chunks::exterior`].
    exterior: u64,
    /// Whether a chunk holds it at a floor's elevation, and not relative to its floor.
    has_elevation: bool,
}

/// What decides a piece's chunks, besides the piece and the floors' heights.
fn placing_rules(building: &Building) -> impl PartialEq + use<> {
    let wells = building.wells.iter().filter(|(_, well)| well.hidden || well.shown_whole);
    let wells: Vec<_> = wells.map(|(id, well)| (id, well.hidden, well.shown_whole)).collect();
    let is_hidden = |id: &CarId| Mark::Hidden.is_on(building, Object::Car(*id)) == Some(true);
    let hidden_cars: Vec<_> = building.cars.ids().filter(is_hidden).collect();
    (wells, hidden_cars, building.is_imported(), building.floors.all())
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use hoistway_sim::building::{FloorNumber, FloorSet, Use};
    use hoistway_sim::edit::elements::{self, Scope};
    use hoistway_sim::edit::{Refusal, floors};
    use hoistway_sim::geometry::Mesher;
    use hoistway_sim::template::Tower;

    use super::*;

    fn described(chunks: &Chunks) -> String {
        let Chunks { storeys, shell, exposed_shafts, surroundings, travelling, bounds, sealed, .. } = chunks;
        format!("{:?}", (storeys, shell, exposed_shafts, surroundings, travelling, bounds, sealed))
    }

    #[test]
    fn chunks_that_follow_edits_are_the_same_as_new_ones() {
        fn wall(building: &Building) -> [Object; 1] {
            let mut walls = building.elements.iter().filter(|(_, it)| matches!(it.shape, Shape::Wall(_)));
            [Object::Element(walls.next().unwrap().0)]
        }
        fn hide_car(building: &mut Building, hidden: bool) -> Result<(), Refusal> {
            Mark::Hidden.set(building, [Object::Car(CarId(2))], hidden);
            Ok(())
        }
        type Edit = fn(&mut Building) -> Result<(), Refusal>;
        let edits: [Edit; 8] = [
            |it| elements::move_by(it, &wall(it), DVec2::splat(-3.0), Scope::AllFloors),
            |it| floors::set_height(it, &FloorSet::single(FloorNumber(1)), Metres(6.0)),
            |it| elements::duplicate(it, &wall(it), DVec2::splat(-9.0), Scope::AllFloors).map(drop),
            |it| elements::delete(it, &wall(it), Scope::AllFloors),
            |it| floors::repeat(it, FloorNumber(2), 1).map(drop),
            |it| elements::delete(it, &[Object::Car(CarId(1))], Scope::AllFloors),
            |it| hide_car(it, true),
            |it| hide_car(it, false),
        ];
        for is_imported in [false, true] {
            let (mut building, mut mesher) =
                (Tower::new(Use::Office, 5, 2).build().unwrap(), Mesher::default());
            building.settings_mut().source_files.extend(is_imported.then(|| "tower.bld".into()));
            building.wells.update_all(|_, well| well.shown_whole = true);
            let mut chunks = Chunks::of(&mesher.update(&building));
            for (step, edit) in edits.iter().enumerate() {
                edit(&mut building).unwrap();
                let scene = mesher.update(&building);
                chunks = chunks.updated(&scene);
                assert!(described(&chunks) == described(&Chunks::of(&scene)), "after edit {step}");
            }
        }
    }
}
