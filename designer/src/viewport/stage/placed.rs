//! Props and placed buildings, each file read once and away from the UI thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use glam::{Affine3A, EulerRot, Quat, Vec3};
use hoistway_formats::models::{self, Model};
use hoistway_formats::pictures::locate;
use hoistway_formats::{Diagnostic, OpenOptions, Progress};
use hoistway_sim::building::{AssetPath, Building, Placed, Shape};
use hoistway_sim::geometry::{Piece, Scene, Variant};
use hoistway_sim::units::Metres;

use super::baking::{Cut, bake};
use super::cast::{Cast, Set};
use crate::viewport::batch::Batch;
use crate::viewport::bounds::Bounds;
use crate::viewport::errands;
use crate::viewport::paints::Shelf;

/// What a file holds, ready to draw.
pub struct Exhibit {
    parts: Vec<Arc<Batch>>,
    model: Option<Model>,
    pub bounds: Bounds,
}

impl Exhibit {
    pub fn is_animated(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.duration() > 0.0)
    }

    /// Each part, and where it is at a time.
    pub fn parts(&self, seconds: f64) -> impl Iterator<Item = (&Arc<Batch>, Affine3A)> {
        let posed = self.model.iter().flat_map(move |model| model.pose(seconds)).map(Affine3A::from_mat4);
        self.parts.iter().zip(posed.chain(std::iter::repeat(Affine3A::IDENTITY)))
    }
}

pub enum Holding {
    Loading,
    Ready(Arc<Exhibit>),
    Unreadable,
}

type Loaded = (AssetPath, Result<Exhibit, Diagnostic>);

pub struct Gallery {
    holdings: HashMap<AssetPath, Holding>,
    channel: (Sender<Loaded>, Receiver<Loaded>),
    /// Why files could not be shown, for whoever tells the user to take.
    pub failures: Vec<Diagnostic>,
}

impl Default for Gallery {
    fn default() -> Self {
        Self { holdings: HashMap::new(), channel: channel(), failures: Vec::new() }
    }
}

/// A prop's or a placed building's settings, and what takes its coordinates to its set's.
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

impl Gallery {
    /// The room that a file takes up, or a placeholder's.
    pub fn bounds(&self, file: &AssetPath) -> Bounds {
        match self.holdings.get(file) {
            Some(Holding::Ready(exhibit)) => exhibit.bounds,
            _ => Bounds::around(Vec3::Z * 0.15, Vec3::splat(0.15)),
        }
    }

    /// What is known of a file. The first call starts reading it.
    pub fn get(
        &mut self,
        building: &Building,
        shelf: &Arc<Shelf>,
        shape: &Shape,
        file: &AssetPath,
    ) -> &Holding {
        self.holdings.entry(file.clone()).or_insert_with(|| {
            let (building, shelf, file, name) = (building.clone(), shelf.clone(), file.clone(), file.clone());
            let is_building = matches!(shape, Shape::Reference(_));
            let read = move || {
                let path = locate(&building, &file)?;
                if is_building { read_building(&path, &building, &shelf) } else { read_model(&path, &shelf) }
            };
            errands::spawn(&self.channel.0, read, |exhibit| (name, exhibit.flatten()));
            Holding::Loading
        })
    }

    pub fn is_busy(&self) -> bool {
        self.holdings.values().any(|holding| matches!(holding, Holding::Loading))
    }

    /// Takes in the files that have been read, first waiting for all of them if asked to.
    pub fn receive(&mut self, wait: bool) -> bool {
        let mut any = false;
        while let Some((file, exhibit)) =
            if wait && self.is_busy() { self.channel.1.recv().ok() } else { self.channel.1.try_recv().ok() }
        {
            let holding = exhibit.map(Arc::new).map_or_else(
                |failure| {
                    self.failures.push(failure);
                    Holding::Unreadable
                },
                Holding::Ready,
            );
            self.holdings.insert(file, holding);
            any = true;
        }
        any
    }
}

fn read_model(path: &Path, shelf: &Shelf) -> Result<Exhibit, Diagnostic> {
    let model = models::load(path, 1024)?;
    let batch_of = |part: &models::Part| {
        let (mut batch, paint) = (Batch::default(), shelf.place(&part.picture));
        let vertices = |side: f32| {
            let all = part.positions.iter().zip(&part.normals).zip(&part.uvs);
            all.map(move |((&at, &normal), &uv)| paint.vertex(at, normal * side, uv))
        };
        batch.add(paint.kind, vertices(1.0), part.indices.iter().copied());
        if part.two_sided {
            batch.add(paint.kind, vertices(-1.0), part.indices.iter().rev().copied());
        }
        Arc::new(batch)
    };
    let (low, high) = model.bounds();
    Ok(Exhibit {
        parts: model.parts.iter().map(batch_of).collect(),
        model: Some(model),
        bounds: Bounds { low, high },
    })
}

/// What shows of a building from outside. The buildings that it places in turn are left out.
fn read_building(path: &Path, host: &Building, shelf: &Shelf) -> Result<Exhibit, Diagnostic> {
    let mut options = OpenOptions::default();
    options.fallback_root = host.settings.legacy_root.as_ref().map(PathBuf::from);
    let building = hoistway_formats::open(path, &options, &Progress::default())?.building;
    let scene = Scene::of(&building);
    let (cast, mut batch, mut paints) = (Cast::of(&scene), Batch::default(), HashMap::new());
    let mut add = |set: &Set, height: Metres| {
        let baked = bake(&scene, set, Cut::Fixed, &mut |look| {
            *paints.entry(look).or_insert_with(|| shelf.look(&building, look))
        });
        batch.append(&baked, Affine3A::from_translation(Vec3::Z * height.0 as f32));
    };
    add(&cast.shell, Metres::ZERO);
    // Its own ground would lie over the host's, unless ground is all that it is.
    if cast.bounds.is_empty() {
        add(&cast.surroundings, Metres::ZERO);
    }
    for (((floor, _), set), sealed) in building.floors.iter().zip(&cast.storeys).zip(&cast.sealed) {
        if !sealed || floor == building.floors.highest() {
            add(set, building.floors.elevation(floor));
        }
    }
    batch.edges.clear();
    Ok(Exhibit { bounds: batch.bounds, parts: vec![Arc::new(batch)], model: None })
}
