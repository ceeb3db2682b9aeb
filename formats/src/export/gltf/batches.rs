//! Merges a building's meshes into as few as can still be shared between floors and moved.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec3, Mat3, Mat4, Vec2, Vec3};
use hoistway_sim::building::{
    AssetPath, Building, Fixture, FloorNumber, FloorSet, Layer, Look, Owner, Placed, Role, Shape,
};
use hoistway_sim::geometry::{Piece, Scene, Surface, Variant};
use hoistway_sim::units::Metres;
use rayon::prelude::*;

use super::document::{Triangles, y_up};
use super::materials::{Material, Materials, linear};
use crate::export::output::Notes;
use crate::models::{self, Model};
use crate::pictures::{Picture, Pictures, locate, texture_coordinates};
use crate::{Diagnostic, Severity};

const LONGEST_SIDE: u32 = 1024;

/// What has one owner and layer, stands on the same floors, and moves together.
pub(super) struct Batch {
    pub owner: Owner,
    pub layer: Layer,
    pub floors: FloorSet,
    /// For a leaf of an elevator door: its door set, and how far it has moved when fully open.
    pub leaf: Option<(usize, DVec3)>,
    /// By material.
    pub triangles: Vec<(usize, Triangles)>,
}

pub(super) fn collect(scene: &Scene, notes: &mut Notes) -> (Vec<Batch>, Materials) {
    let (building, pictures) = (scene.building(), Pictures::new(LONGEST_SIDE));
    let variants = scene.pieces().iter().flat_map(|piece| &piece.variants);
    let mut looks: Vec<_> =
        variants.flat_map(|variant| &variant.mesh.surfaces).map(|surface| surface.look).collect();
    looks.sort_unstable();
    looks.dedup();
    let mut collector = Collector {
        building,
        looks: looks.into_par_iter().map(|look| (look, pictures.look(building, look))).collect(),
        pictures,
        materials: Materials::default(),
        models: HashMap::new(),
        batches: Vec::new(),
        fixed: HashMap::new(),
        notes,
    };
    for piece in scene.pieces() {
        piece.variants.iter().for_each(|variant| collector.variant(piece, variant));
    }
    collector.notes.extend(collector.pictures.missing());
    collector.batches.retain(|batch| !batch.triangles.is_empty());
    (collector.batches, collector.materials)
}

struct Collector<'a> {
    building: &'a Building,
    pictures: Pictures,
    looks: HashMap<Look, Arc<Picture>>,
    materials: Materials,
    models: HashMap<AssetPath, Result<Arc<Model>, Diagnostic>>,
    batches: Vec<Batch>,
    fixed: HashMap<(Owner, Layer, FloorSet), usize>,
    notes: &'a mut Notes,
}

impl Collector<'_> {
    fn variant(&mut self, piece: &Piece, variant: &Variant) {
        let surfaces = variant.mesh.surfaces.iter().filter(|surface| !surface.indices.is_empty());
        match &piece.element.shape {
            Shape::Fixture(fixture) => {
                surfaces.for_each(|surface| self.fixture(piece, variant, fixture, surface))
            }
            Shape::Prop(placed) => self.prop(piece, variant, placed),
            Shape::Reference(_) => {
                self.notes.warn_about(piece.object, "a placed building is left out; export it on its own")
            }
            _ => {
                let batch = self.batch(piece, &variant.floors);
                surfaces.for_each(|surface| self.surface(batch, surface, in_owner(piece)));
            }
        }
    }

    fn surface(&mut self, batch: usize, surface: &Surface, place: Mat4) {
        let (shine, two_sided) =
            (self.building.look_shine(surface.look), self.building.is_two_sided(surface.look));
        let (name, picture) =
            (self.building.look_name(surface.look).to_owned(), Arc::clone(&self.looks[&surface.look]));
        let material = Material { shine, two_sided, ..Material::new(name, picture) };
        let vertices = vertices(surface, texture_coordinates(surface));
        let placed = vertices
            .map(|(at, normal, uv)| (place.transform_point3(at), place.transform_vector3(normal), uv));
        self.push(batch, material, placed, &surface.indices);
    }

    fn fixture(&mut self, piece: &Piece, variant: &Variant, fixture: &Fixture, surface: &Surface) {
        let building = self.building;
        let mut add = |floors: &FloorSet, shown: Option<FloorNumber>| {
            let shown = shown.map(|floor| building.floors.label(floor)).unwrap_or_default();
            let picture = self.pictures.fixture(building, fixture, &shown, false);
            let material = Material::new("Fixture", picture);
            let batch = self.batch(piece, floors);
            self.push(batch, material, vertices(surface, surface.uvs.iter().copied()), &surface.indices);
        };
        match fixture.role {
            Role::FloorSign => {
                variant.floors.iter().for_each(|floor| add(&FloorSet::single(floor), Some(floor)))
            }
            Role::Indicator => {
                let car = piece.element.owner.car().and_then(|car| building.cars.get(car));
                add(&variant.floors, car.map(|car| car.resting_floor()));
            }
            _ => add(&variant.floors, None),
        }
    }

    fn prop(&mut self, piece: &Piece, variant: &Variant, placed: &Placed) {
        let load = || locate(self.building, &placed.file).and_then(|path| models::load(&path, LONGEST_SIDE));
        let model = match self.models.entry(placed.file.clone()).or_insert_with(|| load().map(Arc::new)) {
            Ok(model) => Arc::clone(model),
            Err(cause) => {
                let message = format!("left out: {}", cause.message);
                return self.notes.add(
                    Diagnostic { severity: Severity::Warning, message, ..cause.clone() }.about(piece.object),
                );
            }
        };
        if placed.scale <= 0.0 {
            return self.notes.warn_about(piece.object, "left out, because it has no size");
        }
        self.notes.extend(model.warnings.iter().map(|warning| warning.clone().about(piece.object)));
        let placement = in_owner(piece)
            * models::placement(placed, variant.heights().0)
            * Mat4::from_translation(model.centring() * f32::from(placed.centred));
        let batch = self.batch(piece, &variant.floors);
        for (part, pose) in model.parts.iter().zip(model.pose(0.0)) {
            let place: Mat4 = placement * pose;
            let turn = Mat3::from_mat4(place).inverse().transpose();
            let vertices = part.positions.iter().zip(&part.normals).zip(&part.uvs);
            let vertices =
                vertices.map(|((&at, &normal), &uv)| (place.transform_point3(at), turn * normal, uv));
            let material = Material {
                transparency: part.transparency(),
                two_sided: part.two_sided,
                unlit: part.unlit,
                emission: part.emission.as_ref().map(|emission| Arc::clone(&emission.picture)),
                ..Material::new("Prop", Arc::clone(&part.picture))
            };
            let triangles = self.push(batch, material, vertices, &part.indices);
            if !part.colours.is_empty() {
                triangles.colours.resize(triangles.positions.len() - part.colours.len(), [1.0; 4]);
                triangles.colours.extend(part.colours.iter().copied().map(linear));
            }
            if let Some(emission) = part.emission.as_ref().filter(|emission| !emission.picture.is_plain()) {
                triangles.emission_uvs.extend(&emission.uvs);
            }
        }
    }

    fn batch(&mut self, piece: &Piece, floors: &FloorSet) -> usize {
        let (owner, layer) = (piece.element.owner, piece.element.layer);
        let leaf =
            if let Shape::Leaf(leaf) = &piece.element.shape { Some((leaf.door, leaf.travel)) } else { None };
        let mut start = || {
            self.batches.push(Batch { owner, layer, floors: floors.clone(), leaf, triangles: Vec::new() });
            self.batches.len() - 1
        };
        if leaf.is_some() {
            start()
        } else {
            *self.fixed.entry((owner, layer, floors.clone())).or_insert_with(start)
        }
    }

    fn push(
        &mut self,
        batch: usize,
        material: Material,
        vertices: impl Iterator<Item = (Vec3, Vec3, Vec2)>,
        indices: &[u32],
    ) -> &mut Triangles {
        let (material, lists) = (self.materials.index(material), &mut self.batches[batch].triangles);
        let found = lists.iter().position(|(known, _)| *known == material).unwrap_or_else(|| {
            lists.push((material, Triangles::default()));
            lists.len() - 1
        });
        let triangles = &mut lists[found].1;
        let first = triangles.positions.len() as u32;
        triangles.indices.extend(indices.iter().map(|index| first + index));
        for (position, normal, uv) in vertices {
            triangles.positions.push(y_up(position));
            triangles.normals.push(y_up(normal).normalize_or(Vec3::Y));
            triangles.uvs.push(if uv.is_finite() { uv } else { Vec2::ZERO });
        }
        triangles
    }
}

/// Takes a piece's mesh into its owner's frame, which is that of its batch.
fn in_owner(piece: &Piece) -> Mat4 {
    piece.component().map_or(Mat4::IDENTITY, |_| piece.transform(Metres::ZERO).into())
}

fn vertices(surface: &Surface, uvs: impl Iterator<Item = Vec2>) -> impl Iterator<Item = (Vec3, Vec3, Vec2)> {
    let vertices = surface.positions.iter().zip(&surface.normals).zip(uvs);
    vertices.map(|((&position, &normal), uv)| (position, normal, uv))
}
