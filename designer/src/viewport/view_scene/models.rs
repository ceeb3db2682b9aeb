//! Props and placed buildings, each file read once and away from the UI thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use hoistway_formats::models::{self, Model};
use hoistway_formats::pictures::{Transparency, locate};
use hoistway_formats::{Diagnostic, OpenOptions, Progress};
use hoistway_sim::building::{AssetPath, Building, Placed, Shape};
use hoistway_sim::geometry::{Piece, Scene, Variant};
use hoistway_sim::units::Metres;
use rayon::prelude::*;

use super::batch_cache::{BatchPart, build_batch};
use super::chunk::Chunk;
use super::chunks::Chunks;
use crate::job::{Job, Workers, catch_panic};
use crate::viewport::batch::{AlphaMode, Batch, DrawMaterial, Rgba, WHITE};
use crate::viewport::bounds::Bounds;
use crate::viewport::materials::TexturePages;

/// What a file holds, ready to draw.
pub struct LoadedModel {
    parts: Vec<Arc<Batch>>,
    model: Option<Model>,
    pub bounds: Bounds,
    centring: Vec3,
}

impl LoadedModel {
    pub fn is_animated(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.duration() > 0.0)
    }

    /// Each part, and where it is at a time.
    pub fn parts(&self, seconds: f64) -> impl Iterator<Item = (&Arc<Batch>, Affine3A)> {
        let posed = self.model.iter().flat_map(move |model| model.pose(seconds)).map(Affine3A::from_mat4);
        self.parts.iter().zip(posed.chain(std::iter::repeat(Affine3A::IDENTITY)))
    }
}

pub enum ModelState {
    Loading,
    Ready(Arc<LoadedModel>),
    Unreadable,
}

type Loaded = (AssetPath, Result<LoadedModel, Diagnostic>);

#[derive(Default)]
pub struct ModelCache {
    states: HashMap<AssetPath, ModelState>,
    /// The files that have yet to be read, and whether each is a building.
    wanted: Vec<(AssetPath, bool)>,
    reading: Option<Job<Vec<Loaded>>>,
    /// Why files could not be read. The caller takes these and reports them.
    pub failures: Vec<Diagnostic>,
}

/// A prop's or a placed building's settings, and the transform from its coordinates to its chunk's.
pub fn placement<'a>(piece: &'a Piece, variant: &Variant, height: Metres) -> Option<(&'a Placed, Affine3A)> {
    let (Shape::Prop(placed) | Shape::Reference(placed)) = &piece.element.shape else { return None };
    let [x, y, z] = [placed.tilt.x, placed.tilt.y, placed.rotation.0].map(|angle| angle.to_radians() as f32);
    let own = Affine3A::from_scale_rotation_translation(
        Vec3::splat(placed.scale as f32),
        Quat::from_euler(EulerRot::ZYX, z, y, x),
        placed.at.extend(variant.heights().0.0).as_vec3(),
    );
    Some((placed, piece.transform(height) * own))
}

impl ModelCache {
    /// The bounds of a file's model, or of a placeholder if it is not loaded.
    pub fn bounds(&self, file: &AssetPath) -> Bounds {
        match self.states.get(file) {
            Some(ModelState::Ready(loaded)) => loaded.bounds,
            _ => Bounds::around(Vec3::Z * 0.15, Vec3::splat(0.15)),
        }
    }

    /// Takes a loaded model to where a prop that is centred has it.
    pub fn centring(&self, placed: &Placed) -> Affine3A {
        match self.states.get(&placed.file) {
            Some(ModelState::Ready(loaded)) if placed.centred => Affine3A::from_translation(loaded.centring),
            _ => Affine3A::IDENTITY,
        }
    }

    /// A file's state. The first call queues it for [`fetch`](Self::fetch).
    pub fn get(&mut self, shape: &Shape, file: &AssetPath) -> &ModelState {
        self.states.entry(file.clone()).or_insert_with(|| {
            self.wanted.push((file.clone(), matches!(shape, Shape::Reference(_))));
            ModelState::Loading
        })
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || !self.wanted.is_empty()
    }

    /// Starts reading the next few files in the queue.
    pub fn fetch(&mut self, building: &Building, textures: &Arc<TexturePages>, workers: &Workers) {
        // Small batches let the first models appear while the rest are still being read.
        const BATCH: usize = 16;
        if self.reading.is_some() || self.wanted.is_empty() {
            return;
        }
        let wanted: Vec<_> = self.wanted.drain(..self.wanted.len().min(BATCH)).collect();
        let (building, textures) = (building.clone(), textures.clone());
        let read = move |(file, is_building): (AssetPath, bool)| {
            let loaded = catch_panic(|| {
                let path = locate(&building, &file)?;
                if is_building {
                    read_building(&path, &building, &textures)
                } else {
                    read_model(&path, &textures)
                }
            });
            (file, loaded.flatten())
        };
        self.reading = Some(workers.spawn(move |_| wanted.into_par_iter().map(read).collect()));
    }

    /// Stores the files that have been read, optionally waiting for them. Returns whether there were any.
    pub fn receive(&mut self, wait: bool) -> bool {
        let read = if wait { Job::wait(&mut self.reading) } else { Job::finish(&mut self.reading) };
        let Some(read) = read else { return false };
        for (file, loaded) in read.map_err(|failure| self.failures.push(failure)).unwrap_or_default() {
            let loaded = loaded.map_err(|failure| self.failures.push(failure));
            self.states.insert(file, loaded.map(Arc::new).map_or(ModelState::Unreadable, ModelState::Ready));
        }
        true
    }
}

fn batch_of(part: &models::Part, textures: &TexturePages) -> Batch {
    let mut batch = Batch::default();
    let mut add = |material: DrawMaterial, uvs: &[Vec2], colours: &[Rgba]| {
        let vertices = |side: f32| {
            (0..part.positions.len()).map(move |index| {
                let tint = colours.get(index).unwrap_or(&WHITE);
                let colour = std::array::from_fn(|at| {
                    (u16::from(material.colour[at]) * u16::from(tint[at]) / 255) as u8
                });
                DrawMaterial { colour, ..material }.vertex(
                    part.positions[index],
                    part.normals[index] * side,
                    uvs[index],
                )
            })
        };
        batch.add(material.kind, vertices(1.0), part.indices.iter().copied());
        if part.two_sided {
            batch.add(material.kind, vertices(-1.0), part.indices.iter().rev().copied());
        }
    };
    let mut base = DrawMaterial { glows: part.unlit, ..textures.place(&part.picture) };
    if part.transparency() == Transparency::Blended {
        base.kind.alpha_mode = AlphaMode::Translucent;
    }
    add(base, &part.uvs, &part.colours);
    // Light is blended over the lit surface, as a second copy of the same triangles.
    if let Some(emission) = &part.emission {
        let mut light = textures.place(&emission.picture).glowing();
        light.kind.alpha_mode = AlphaMode::Translucent;
        add(light, &emission.uvs, &[]);
    }
    batch
}

fn read_model(path: &Path, textures: &TexturePages) -> Result<LoadedModel, Diagnostic> {
    let model = models::load(path, 1024)?;
    let (low, high) = model.bounds();
    Ok(LoadedModel {
        parts: model.parts.iter().map(|part| Arc::new(batch_of(part, textures))).collect(),
        centring: model.centring(),
        model: Some(model),
        bounds: Bounds { low, high },
    })
}

/// Builds the outside of a placed building. The buildings that it places in turn are left out.
fn read_building(path: &Path, host: &Building, textures: &TexturePages) -> Result<LoadedModel, Diagnostic> {
    let mut options = OpenOptions::default();
    options.fallback_root = host.settings.legacy_root.as_ref().map(PathBuf::from);
    let building = hoistway_formats::open(path, &options, &Progress::default())?.building;
    let scene = Scene::of(&building);
    let (chunks, mut batch, mut materials) = (Chunks::of(&scene), Batch::default(), HashMap::new());
    let mut add = |chunk: &Chunk, height: Metres| {
        let cached = build_batch(&scene, chunk, BatchPart::Fixed, &mut |look| {
            *materials.entry(look).or_insert_with(|| textures.look(&building, look))
        });
        batch.append(&cached, Affine3A::from_translation(Vec3::Z * height.0 as f32));
    };
    add(&chunks.shell, Metres::ZERO);
    // Its landscape would overlap the host's, so it is used only if the file has nothing else.
    if chunks.bounds.is_empty() {
        add(&chunks.surroundings, Metres::ZERO);
    }
    for (((floor, _), chunk), sealed) in building.floors.iter().zip(&chunks.storeys).zip(&chunks.sealed) {
        if !sealed || floor == building.floors.highest() {
            add(chunk, building.floors.elevation(floor));
        }
    }
    batch.edges.clear();
    Ok(LoadedModel { bounds: batch.bounds, parts: vec![Arc::new(batch)], model: None, centring: Vec3::ZERO })
}
