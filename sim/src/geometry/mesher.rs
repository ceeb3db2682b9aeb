//! Keeps a scene up to date, meshing only what an edit touched.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::component_meshes::ComponentMeshes;
use super::context::{Context, ContextFinder, cuttable_slab};
use super::junctions::joining_wall;
use super::scene::{Piece, Scene, Variant};
use super::shapes;
use crate::building::{
    Building, Doorways, Element, FloorNumber, FloorSet, Frame, Object, Part, PlacedPart, Placement, Shape,
    Stack,
};
use crate::units::SquareMetres;

/// Remembers the last scene that it made. Cloning one is cheap.
#[derive(Clone, Debug, Default)]
pub struct Mesher {
    scene: Scene,
    doorways: Arc<Doorways>,
    /// The derived parts of the scene's building, before doorways were cut in them.
    derived: Arc<[Part]>,
    /// The parts of its copies of components.
    placed: Arc<[PlacedPart]>,
    component_meshes: Arc<ComponentMeshes>,
}

impl Scene {
    /// Meshes a building from nothing. A [`Mesher`] is quicker for a series of edits.
    pub fn of(building: &Building) -> Self {
        Mesher::default().update(building)
    }

    /// The [`surface_area`](Self::surface_area) of a building's scene, without the memory that its meshes take.
    pub fn surface_area_of(building: &Building) -> SquareMetres {
        let (mesher, doorways) = (Mesher::default(), Doorways::of(building));
        let (derived, placed) = (Vec::from_iter(building.derived_parts(&doorways)), building.placed_parts());
        let update = Update {
            building,
            finder: ContextFinder::of(building, &placed),
            component_meshes: &mesher.component_meshes,
            doorways: &doorways,
            old_doorways: None,
            changes: Changes::between(&mesher.scene.building, building),
        };
        let sources = mesher.sources(building, &derived, &placed);
        // Summed in order, so that the result does not depend on the threads.
        let areas: Vec<_> = sources.par_iter().map(|source| update.piece(source).surface_area()).collect();
        areas.into_iter().sum()
    }
}

/// A part, and what the last scene had in its place.
struct PieceSource<'a> {
    object: Object,
    element: &'a Arc<Element>,
    placed: Option<&'a PlacedPart>,
    before: Option<(&'a Arc<Element>, &'a Arc<Piece>)>,
}

impl Mesher {
    /// The scene of this building, sharing all it can with the last one.
    pub fn update(&mut self, building: &Building) -> Scene {
        if building.is_clone_of(&self.scene.building) {
            return self.scene.clone();
        }
        if retiled(&self.scene.building, building) {
            *self = Self::default();
        }
        let old = &self.scene.building;
        let doorways = Arc::new(Doorways::of(building));
        let same_panels = old.cars.is_clone_of(&building.cars)
            && old.groups.is_clone_of(&building.groups)
            && old.has_same_panels(building)
            && have_same_labels(&old.floors, &building.floors);
        let same_wells = old.wells.is_clone_of(&building.wells) && old.floors.is_clone_of(&building.floors);
        let derived = if !same_panels {
            building.derived_parts(&doorways).collect()
        } else if same_wells && doorways == self.doorways {
            Arc::clone(&self.derived)
        } else {
            // An import has thousands of buttons.
            let buttons = self.derived.iter().filter(|part| matches!(part.object, Object::Element(_)));
            building.well_and_car_parts(&doorways).into_iter().chain(buttons.cloned()).collect()
        };

        let changes = Changes::between(old, building);
        let placed = if changes.elements { building.placed_parts().into() } else { Arc::clone(&self.placed) };
        let update = Update {
            building,
            finder: ContextFinder::of(building, &placed),
            component_meshes: &self.component_meshes,
            doorways: &doorways,
            old_doorways: (doorways != self.doorways).then_some(&self.doorways),
            changes,
        };
        let pieces: Vec<_> = self
            .sources(building, &derived, &placed)
            .par_iter()
            .with_min_len(64)
            .map(|source| update.piece(source))
            .collect();
        self.scene = Scene { building: building.clone(), pieces: pieces.into() };
        (self.doorways, self.derived, self.placed) = (doorways, derived, placed);
        self.scene.clone()
    }

    fn sources<'a>(
        &'a self,
        building: &'a Building,
        derived: &'a [Part],
        placed: &'a [PlacedPart],
    ) -> Vec<PieceSource<'a>> {
        let old_elements = &self.scene.building.elements;
        let (stored_pieces, derived_pieces) = self.scene.pieces.split_at(old_elements.len());
        let mut old = old_elements.shared().zip(stored_pieces).peekable();
        let mut sources = Vec::with_capacity(building.elements.len() + derived.len());
        for (id, element) in building.elements.shared() {
            while old.next_if(|((old_id, _), _)| *old_id < id).is_some() {}
            let before =
                old.next_if(|((old_id, _), _)| *old_id == id).map(|((_, element), piece)| (element, piece));
            sources.push(PieceSource { object: Object::Element(id), element, placed: None, before });
        }

        // A derived part is matched by its place among those of the same well, car or panel.
        let mut next_old = HashMap::new();
        for (index, part) in self.derived.iter().enumerate() {
            next_old.entry(part.object).or_insert(index);
        }
        for Part { object, element } in derived {
            let before = next_old.get_mut(object).and_then(|next| {
                let index = std::mem::replace(next, *next + 1);
                let old = self.derived.get(index).filter(|old| old.object == *object)?;
                Some((&old.element, &derived_pieces[index]))
            });
            sources.push(PieceSource { object: *object, element, placed: None, before });
        }

        let mut old = self.placed.iter().zip(&derived_pieces[self.derived.len()..]).peekable();
        for part in placed {
            let key = |part: &PlacedPart| (part.copy, part.source);
            while old.next_if(|(old, _)| key(old) < key(part)).is_some() {}
            let before =
                old.next_if(|(old, _)| key(old) == key(part)).map(|(old, piece)| (&old.element, piece));
            sources.push(PieceSource {
                object: Object::Element(part.copy),
                element: &part.element,
                placed: Some(part),
                before,
            });
        }
        sources
    }
}

fn have_same_labels(old: &Stack, new: &Stack) -> bool {
    let [old, new] = [old, new].map(|floors| floors.iter().map(|(number, floor)| (number, &floor.label)));
    old.eq(new)
}

/// Whether the texture coordinates of old meshes no longer hold.
fn retiled(old: &Building, new: &Building) -> bool {
    !old.materials.is_clone_of(&new.materials)
        && new
            .materials
            .iter()
            .any(|(id, material)| old.materials.get(id).is_some_and(|old| old.tile != material.tile))
}

/// What differs between two states of a building, as far as contexts depend on it.
struct Changes {
    elements: bool,
    wells: bool,
    cars: bool,
    stack: bool,
    /// The floors whose levels are measured differently.
    resized: FloorSet,
}

impl Changes {
    fn between(old: &Building, new: &Building) -> Self {
        let stack = !old.floors.is_clone_of(&new.floors);
        let resized = |floor: &FloorNumber| old.floors.datums(*floor) != new.floors.datums(*floor);
        Self {
            elements: !(old.elements.is_clone_of(&new.elements)
                && old.components.is_clone_of(&new.components)),
            wells: !old.wells.is_clone_of(&new.wells),
            cars: !old.cars.is_clone_of(&new.cars),
            stack,
            resized: if stack {
                new.floors.all().iter().filter(resized).collect()
            } else {
                FloorSet::default()
            },
        }
    }

    fn may_affect(&self, element: &Element) -> bool {
        let levels_moved = match &element.on {
            Placement::Floors(floors) => self.resized.iter().any(|floor| floors.contains(floor)),
            Placement::Span(..) => self.stack,
            Placement::Fixed if element.owner.car().is_some() => self.cars,
            Placement::Fixed => self.stack,
        };
        levels_moved
            || ((self.elements || self.stack) && joining_wall(element).is_some())
            || ((self.wells || self.stack) && cuttable_slab(element).is_some())
    }
}

struct Update<'a> {
    building: &'a Building,
    finder: ContextFinder<'a>,
    component_meshes: &'a ComponentMeshes,
    doorways: &'a Doorways,
    /// Unless they are the same.
    old_doorways: Option<&'a Doorways>,
    changes: Changes,
}

impl Update<'_> {
    fn piece(&self, source: &PieceSource) -> Arc<Piece> {
        let frame =
            source.placed.map_or_else(|| self.building.frame(source.element.owner), |part| part.frame);
        let (part, frame_in_owner) =
            source.placed.map_or((None, Frame::default()), |it| (Some(it.source), it.frame));
        let kept = source.before.filter(|(element, _)| {
            (Arc::ptr_eq(element, source.element) || *element == source.element)
                && self.old_doorways.is_none_or(|old| self.doorways.agree(old, element.owner))
        });
        let element = kept.map_or_else(
            || flattened(self.doorways.cut(source.element)),
            |(_, piece)| Arc::clone(&piece.element),
        );
        let is_stale = kept.is_none_or(|(_, piece)| part.is_some() && piece.frame != frame)
            || self.changes.may_affect(&element);
        let contexts = is_stale.then(|| self.finder.contexts(&element, frame_in_owner));

        if let Some((_, piece)) = kept {
            let old_contexts = piece.variants.iter().map(|variant| (&variant.context, &variant.floors));
            if contexts
                .as_ref()
                .is_none_or(|new| new.iter().map(|(context, floors)| (context, floors)).eq(old_contexts))
            {
                return if piece.frame == frame {
                    Arc::clone(piece)
                } else {
                    Arc::new(Piece { frame, ..Piece::clone(piece) })
                };
            }
        }

        let same_shape = source
            .before
            .map(|(_, piece)| piece)
            .filter(|piece| kept.is_some() || piece.element.shape == element.shape);
        // Arcs are meshed as such, so that each is one smooth face.
        let shape =
            if source.element.shape.has_curved_sides() { &source.element.shape } else { &element.shape };
        let variant = |(context, floors): (Context, FloorSet)| {
            let known =
                same_shape.and_then(|piece| piece.variants.iter().find(|variant| variant.context == context));
            let make = || shapes::mesh(shape, &context, &self.building.materials);
            let mesh = match (known, part) {
                (Some(variant), _) => Arc::clone(&variant.mesh),
                (None, Some(part)) => self.component_meshes.get_or_make(part, shape, &context, make),
                (None, None) => Arc::new(make()),
            };
            Variant { mesh, floors, context }
        };
        // One slab can differ on every floor, and be most of the work.
        let variants = contexts.unwrap_or_default().into_par_iter().with_min_len(16).map(variant);
        let stored_openings = if let (Shape::Wall(wall), None) = (&source.element.shape, part) {
            wall.openings.len()
        } else {
            0
        };
        Arc::new(Piece {
            object: source.object,
            variants: variants.collect(),
            element,
            frame,
            stored_openings,
            part,
        })
    }
}

fn flattened(mut element: Arc<Element>) -> Arc<Element> {
    if element.shape.has_curved_sides() {
        Arc::make_mut(&mut element).shape.flatten();
    }
    element
}
