//! Merges a building's meshes into as few as can still be shared between floors and moved.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec3, Mat3, Mat4, Vec2, Vec3};
use hoistway_sim::building::{
    AssetPath, Building, Fixture, FloorNumber, FloorSet, Layer, Look, Owner, Placed, Role, Shape,
};
use hoistway_sim::geometry::{Piece, Scene, Surface, Variant};
use rayon::prelude::*;

use super::document::{Triangles, y_up};
use super::palette::{Paint, Palette};
use crate::export::output::Notes;
use crate::models::{self, Model};
use crate::pictures::{Picture, Pictures, locate, repeat_size};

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

pub(super) fn gather(scene: &Scene, notes: &mut Notes) -> (Vec<Batch>, Palette) {
    let (building, pictures) = (scene.building(), Pictures::new(LONGEST_SIDE));
    let variants = scene.pieces().iter().flat_map(|piece| &piece.variants);
    let mut looks: Vec<_> =
        variants.flat_map(|variant| &variant.mesh.surfaces).map(|surface| surface.look).collect();
    looks.sort_unstable();
    looks.dedup();
    let mut gatherer = Gatherer {
        building,
        looks: looks.into_par_iter().map(|look| (look, pictures.look(building, look))).collect(),
        pictures,
        palette: Palette::default(),
        models: HashMap::new(),
        batches: Vec::new(),
        still: HashMap::new(),
        notes,
    };
    for piece in scene.pieces() {
        piece.variants.iter().for_each(|variant| gatherer.variant(piece, variant));
    }
    gatherer.notes.extend(gatherer.pictures.missing());
    gatherer.batches.retain(|batch| !batch.triangles.is_empty());
    (gatherer.batches, gatherer.palette)
}

struct Gatherer<'a> {
    building: &'a Building,
    pictures: Pictures,
    looks: HashMap<Look, Arc<Picture>>,
    palette: Palette,
    models: HashMap<AssetPath, Option<Arc<Model>>>,
    batches: Vec<Batch>,
    still: HashMap<(Owner, Layer, FloorSet), usize>,
    notes: &'a mut Notes,
}

impl Gatherer<'_> {
    fn variant(&mut self, piece: &Piece, variant: &Variant) {
        let surfaces = variant.mesh.surfaces.iter().filter(|surface| !surface.indices.is_empty());
        match &piece.element.shape {
            Shape::Fixture(fixture) => {
                surfaces.for_each(|surface| self.fixture(piece, variant, fixture, surface))
            }
            Shape::Prop(placed) => self.prop(piece, variant, placed),
            Shape::Reference(_) => self.notes.warn("a placed building is left out; export it on its own"),
            _ => {
                let batch = self.batch(piece, &variant.floors);
                surfaces.for_each(|surface| self.surface(batch, surface));
            }
        }
    }

    fn surface(&mut self, batch: usize, surface: &Surface) {
        let (tile, two_sided) = (repeat_size(surface.look), self.building.is_two_sided(surface.look));
        let (name, picture) =
            (self.building.look_name(surface.look).to_owned(), Arc::clone(&self.looks[&surface.look]));
        let paint = Paint { name, picture, look: Some(surface.look), two_sided };
        self.push(batch, paint, vertices(surface, tile), &surface.indices);
    }

    fn fixture(&mut self, piece: &Piece, variant: &Variant, fixture: &Fixture, surface: &Surface) {
        let building = self.building;
        let mut add = |floors: &FloorSet, shown: Option<FloorNumber>| {
            let shown = shown.map(|floor| building.floors.label(floor)).unwrap_or_default();
            let picture = self.pictures.fixture(building, fixture, &shown, false);
            let paint = Paint { name: "Fixture".into(), picture, look: None, two_sided: false };
            let batch = self.batch(piece, floors);
            self.push(batch, paint, vertices(surface, 1.0), &surface.indices);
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
        let model = self.models.entry(placed.file.clone()).or_insert_with(|| load().ok().map(Arc::new));
        let Some(model) = model.clone().filter(|_| placed.scale > 0.0) else {
            return self.notes.warn("a prop whose model cannot be read is left out");
        };
        let placement = models::placement(placed, variant.heights().0);
        let batch = self.batch(piece, &variant.floors);
        for (part, pose) in model.parts.iter().zip(model.pose(0.0)) {
            let place: Mat4 = placement * pose;
            let turn = Mat3::from_mat4(place).inverse().transpose();
            let vertices = part.positions.iter().zip(&part.normals).zip(&part.uvs);
            let vertices =
                vertices.map(|((&at, &normal), &uv)| (place.transform_point3(at), turn * normal, uv));
            let paint = Paint {
                name: "Prop".into(),
                picture: Arc::clone(&part.picture),
                look: None,
                two_sided: part.two_sided,
            };
            self.push(batch, paint, vertices, &part.indices);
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
            *self.still.entry((owner, layer, floors.clone())).or_insert_with(start)
        }
    }

    fn push(
        &mut self,
        batch: usize,
        paint: Paint,
        vertices: impl Iterator<Item = (Vec3, Vec3, Vec2)>,
        indices: &[u32],
    ) {
        let (material, lists) = (self.palette.index(paint), &mut self.batches[batch].triangles);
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
    }
}

fn vertices(surface: &Surface, tile: f32) -> impl Iterator<Item = (Vec3, Vec3, Vec2)> {
    let vertices = surface.positions.iter().zip(&surface.normals).zip(&surface.uvs);
    vertices.map(move |((&position, &normal), &uv)| (position, normal, uv / tile))
}
