//! Keeps a scene up to date, meshing only what an edit touched.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::joins::joining_wall;
use super::layout::{Layout, cuttable_slab};
use super::scene::{Piece, Scene, Variant};
use super::solids;
use crate::building::{Building, Doorways, Element, FloorNumber, FloorSet, Object, Part, Placement, Shape};

/// Remembers the last scene that it made. Cloning one is cheap.
#[derive(Clone, Debug, Default)]
pub struct Mesher {
    scene: Scene,
    doorways: Arc<Doorways>,
    /// The derived parts of the scene's building, before doorways were cut in them.
    derived: Arc<[Part]>,
}

impl Scene {
    /// Meshes a building from nothing. A [`Mesher`] is quicker for a series of edits.
    pub fn of(building: &Building) -> Self {
        Mesher::default().update(building)
    }
}

/// A part, and what the last scene had in its place.
struct Job<'a> {
    object: Object,
    element: &'a Arc<Element>,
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
        let same_sources = doorways == self.doorways
            && old.cars.is_clone_of(&building.cars)
            && old.wells.is_clone_of(&building.wells)
            && old.groups.is_clone_of(&building.groups)
            && old.floors.is_clone_of(&building.floors)
            && old.has_same_panels(building);
        let derived = if same_sources {
            Arc::clone(&self.derived)
        } else {
            building.derived_parts(&doorways).collect()
        };

        let update = Update {
            building,
            layout: Layout::of(building),
            doorways: &doorways,
            old_doorways: (doorways != self.doorways).then_some(&self.doorways),
            changes: Changes::between(old, building),
        };
        let pieces: Vec<_> =
            self.jobs(building, &derived).par_iter().with_min_len(64).map(|job| update.piece(job)).collect();
        *self =
            Self { scene: Scene { building: building.clone(), pieces: pieces.into() }, doorways, derived };
        self.scene.clone()
    }

    fn jobs<'a>(&'a self, building: &'a Building, derived: &'a [Part]) -> Vec<Job<'a>> {
        let old_elements = &self.scene.building.elements;
        let (stored_pieces, derived_pieces) = self.scene.pieces.split_at(old_elements.len());
        let mut old = old_elements.shared().zip(stored_pieces).peekable();
        let mut jobs = Vec::with_capacity(building.elements.len() + derived.len());
        for (id, element) in building.elements.shared() {
            while old.next_if(|((old_id, _), _)| *old_id < id).is_some() {}
            let before =
                old.next_if(|((old_id, _), _)| *old_id == id).map(|((_, element), piece)| (element, piece));
            jobs.push(Job { object: Object::Element(id), element, before });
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
            jobs.push(Job { object: *object, element, before });
        }
        jobs
    }
}

/// Whether the texture coordinates of old meshes no longer hold.
fn retiled(old: &Building, new: &Building) -> bool {
    !old.materials.is_clone_of(&new.materials)
        && new
            .materials
            .iter()
            .any(|(id, material)| old.materials.get(id).is_some_and(|old| old.tile != material.tile))
}

/// What differs between two states of a building, as far as settings depend on it.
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
            elements: !old.elements.is_clone_of(&new.elements),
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
    layout: Layout<'a>,
    doorways: &'a Doorways,
    /// Unless they are the same.
    old_doorways: Option<&'a Doorways>,
    changes: Changes,
}

impl Update<'_> {
    fn piece(&self, job: &Job) -> Arc<Piece> {
        let frame = self.building.frame(job.element.owner);
        let kept = job.before.filter(|(element, _)| {
            (Arc::ptr_eq(element, job.element) || *element == job.element)
                && self.old_doorways.is_none_or(|old| self.doorways.agree(old, element.owner))
        });
        let element =
            kept.map_or_else(|| self.doorways.cut(job.element), |(_, piece)| Arc::clone(&piece.element));
        let settings =
            (kept.is_none() || self.changes.may_affect(&element)).then(|| self.layout.settings(&element));

        if let Some((_, piece)) = kept {
            let old_settings = piece.variants.iter().map(|variant| (&variant.setting, &variant.floors));
            if settings
                .as_ref()
                .is_none_or(|new| new.iter().map(|(setting, floors)| (setting, floors)).eq(old_settings))
            {
                return if piece.frame == frame {
                    Arc::clone(piece)
                } else {
                    Arc::new(Piece { frame, ..Piece::clone(piece) })
                };
            }
        }

        let same_shape = job
            .before
            .map(|(_, piece)| piece)
            .filter(|piece| kept.is_some() || piece.element.shape == element.shape);
        let variants = settings.into_iter().flatten().map(|(setting, floors)| {
            let known =
                same_shape.and_then(|piece| piece.variants.iter().find(|variant| variant.setting == setting));
            let mesh = known.map_or_else(
                || Arc::new(solids::mesh(&element.shape, &setting, &self.building.materials)),
                |variant| Arc::clone(&variant.mesh),
            );
            Variant { mesh, floors, setting }
        });
        let stored_openings =
            if let Shape::Wall(wall) = &job.element.shape { wall.openings.len() } else { 0 };
        Arc::new(Piece { object: job.object, variants: variants.collect(), element, frame, stored_openings })
    }
}
