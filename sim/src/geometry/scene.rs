//! The meshes of a whole building, and where each stands.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Quat};

use super::context::Context;
use super::mesh::Mesh;
use super::polygon::Region;
use super::slab;
use super::wall::WallGeometry;
use crate::box_tree::enclosing;
use crate::building::{Building, ComponentId, Element, FloorNumber, FloorSet, Frame, Object, Role, Shape};
use crate::units::{Metres, SquareMetres};

/// A building with its meshes. Cloning one takes no time.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(super) building: Building,
    pub(super) pieces: Arc<[Arc<Piece>]>,
}

/// One element, stored or derived, with its meshes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// What picking it selects: the element, or the well or car that it is derived from.
    pub object: Object,
    /// The element, with the doorways of landings after its own openings, and with any arcs of its
    /// outline as facets.
    pub element: Arc<Element>,
    /// Where its owner stands, or the copy of a component that it is part of.
    pub frame: Frame,
    /// One for each shape that it takes on its floors.
    pub variants: Vec<Variant>,
    /// How many of a wall's openings are its own.
    pub(super) stored_openings: usize,
    /// The component that it is a part of, and its index there.
    pub(crate) part: Option<(ComponentId, usize)>,
}

/// An element on the floors where it has one shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// Its triangles. Rooms, props and placed buildings have none.
    pub mesh: Arc<Mesh>,
    /// The floors whose walking surfaces it is measured from: only the lowest of a span, and none
    /// for a `Fixed` element.
    pub floors: FloorSet,
    pub(super) context: Context,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Instance<'a> {
    /// What is copied.
    pub variant: &'a Variant,
    /// The floor that it is measured from, unless it is `Fixed`.
    pub floor: Option<FloorNumber>,
    /// The height of the mesh's origin, with every car at rest.
    pub height: Metres,
}

impl Scene {
    /// The building that it shows.
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// The stored elements in order, then the derived ones, then the parts of components, whose
    /// copies share meshes. From one update to the next a piece
    /// keeps its pointer while it is unchanged, and a mesh keeps its own while it only moves.
    pub fn pieces(&self) -> &[Arc<Piece>] {
        &self.pieces
    }

    /// Whether one is a clone of the other.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pieces, &other.pieces)
    }

    /// The area of every drawn face of the fixed fabric. It leaves out the landscape, neighbours,
    /// whatever travels, door leaves, escalators, walkways, furniture, props, and fixtures other than signs.
    pub fn surface_area(&self) -> SquareMetres {
        self.pieces.iter().map(|piece| piece.surface_area()).sum()
    }

    /// The lowest and highest coordinates of the building without its surroundings, or with them if
    /// there is nothing else.
    pub fn bounds(&self) -> Option<(DVec3, DVec3)> {
        let of = |surroundings: bool| {
            let pieces = self.pieces.iter().filter(|piece| piece.is_surroundings() == surroundings);
            pieces.filter_map(|piece| piece.bounds(&self.building)).reduce(enclosing)
        };
        of(false).or_else(|| of(true))
    }
}

impl Piece {
    /// Every copy of its meshes.
    pub fn instances<'a>(&'a self, building: &'a Building) -> impl Iterator<Item = Instance<'a>> {
        self.variants.iter().flat_map(move |variant| {
            let floors = variant.floors.iter().map(Some).chain(variant.floors.is_empty().then_some(None));
            floors.map(move |floor| Instance { variant, floor, height: self.height(building, floor) })
        })
    }

    /// Takes one of its meshes into the building's coordinates, with the origin at this height.
    pub fn transform(&self, height: Metres) -> Affine3A {
        let rotation = Quat::from_rotation_z(self.frame.rotation.0.to_radians() as f32);
        Affine3A::from_rotation_translation(rotation, self.frame.origin.extend(height.0).as_vec3())
    }

    /// A box round all its copies, in the building's coordinates.
    pub fn bounds(&self, building: &Building) -> Option<(DVec3, DVec3)> {
        let drawn = self.variants.iter().filter(|variant| !variant.mesh.surfaces.is_empty());
        let corners = drawn.flat_map(|variant| {
            let low =
                variant.mesh.low.as_dvec3() + DVec3::Z * self.height(building, variant.floors.first()).0;
            let high =
                variant.mesh.high.as_dvec3() + DVec3::Z * self.height(building, variant.floors.last()).0;
            [low, low.with_x(high.x), high.with_x(low.x), high]
                .map(|at| self.frame.to_world(at.truncate()).extend(at.z))
        });
        corners.map(|corner| (corner, corner)).reduce(enclosing)
    }

    /// Its share of [`Scene::surface_area`].
    pub fn surface_area(&self) -> SquareMetres {
        let is_fabric = match &self.element.shape {
            Shape::Escalator(_) | Shape::Walkway(_) | Shape::Furniture(_) => false,
            Shape::Fixture(fixture) => matches!(fixture.role, Role::FloorSign | Role::Sign(_)),
            Shape::Slab(_)
            | Shape::Wall(_)
            | Shape::Column(_)
            | Shape::Stair(_)
            | Shape::Room(_)
            | Shape::Leaf(_)
            | Shape::Prop(_)
            | Shape::Reference(_)
            | Shape::Faces(_)
            | Shape::Roof(_)
            | Shape::Railing(_)
            | Shape::Ramp(_)
            | Shape::Component(_) => true,
        };
        if !is_fabric || self.is_surroundings() || self.element.owner.travels() {
            return SquareMetres::ZERO;
        }
        let area = |variant: &Variant| {
            let still = variant.mesh.surfaces.iter().filter(|surface| surface.motion.is_none());
            still.map(|surface| surface.area).sum::<SquareMetres>() * variant.floors.len().max(1) as f64
        };
        self.variants.iter().map(area).sum()
    }

    /// A slab's or a roof's area in its owner's frame, without its holes and the wells that cut it.
    /// Empty for any other kind of element.
    pub fn slab_regions(&self, variant: &Variant) -> Vec<Region> {
        let cuts = variant.context.cuts.iter().filter(|cut| cut.top);
        self.element.shape.slab().map_or_else(Vec::new, |slab| slab::regions(slab, cuts))
    }

    /// The component that it is a part of. [`object`](Self::object) is then the copy.
    pub fn component(&self) -> Option<ComponentId> {
        self.part.map(|(component, _)| component)
    }

    /// What a wall covers in plan, in its owner's frame: fitted to its neighbours, and with no
    /// openings cut. `None` for any other kind of element.
    pub fn wall_region(&self, variant: &Variant) -> Option<Region> {
        let geometry = WallGeometry::new(self.element.shape.wall()?, &variant.context);
        Some(Region::of(&geometry.footprint(0.0, geometry.length)))
    }

    /// What picking one of a wall's openings selects: the opening, unless it is derived.
    pub fn opening_object(&self, index: usize) -> Object {
        match self.object {
            Object::Element(id) if index < self.stored_openings => Object::Opening(id, index),
            object => object,
        }
    }

    fn is_surroundings(&self) -> bool {
        self.element.layer.is_surroundings()
    }

    pub(super) fn height(&self, building: &Building, floor: Option<FloorNumber>) -> Metres {
        floor.map_or_else(
            || building.resting_height(self.element.owner),
            |floor| building.floors.elevation(floor),
        )
    }
}

impl Variant {
    /// The heights of the element's bottom and top above the mesh's origin: at the start of a wall
    /// and the first corner of a slab. They are equal for a shape with one level.
    pub fn heights(&self) -> (Metres, Metres) {
        (Metres(self.context.bottom), Metres(self.context.top))
    }

    /// The openings that a wall has here: each one's index, and the height of its floor above the
    /// mesh's origin. An opening comes once for each of its floors that a spanning wall passes.
    pub fn openings(&self) -> impl Iterator<Item = (usize, Metres)> {
        self.context.openings.iter().map(|&(index, floor)| (index, Metres(floor)))
    }
}
