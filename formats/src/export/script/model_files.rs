//! The Ogre models that an export makes: each a mesh, its materials, their images and a collider.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Mat4, Vec3};
use hoistway_sim::building::{Building, Look};
use hoistway_sim::geometry::Surface;
use rayon::prelude::*;

use super::ogre_mesh::{self, SubMesh, Vertex};
use super::words::file_name;
use crate::models::Model;
use crate::pictures::{Picture, Pictures, texture_coordinates};

pub(super) const LONGEST_SIDE: u32 = 1024;
/// The simulator lights nothing, so each vertex is shaded as if the light came from here.
const LIGHT: Vec3 = Vec3::new(-0.3, -0.45, 0.84);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collision {
    Solid,
    WalkedThrough,
}

pub(super) struct ModelFiles {
    /// Where they go, under the installation's `data` folder.
    folder: String,
    pictures: Pictures,
    /// The file of each model, by a description that is the same for all its copies.
    known: HashMap<String, String>,
    images: Vec<(Arc<Picture>, String)>,
    files: BTreeMap<String, Vec<u8>>,
}

impl ModelFiles {
    /// `textures` is the folder of the script's textures.
    pub fn new(textures: &str) -> Self {
        Self {
            folder: format!("{}/models", textures.trim_start_matches("data/")),
            pictures: Pictures::new(LONGEST_SIDE),
            known: HashMap::new(),
            images: Vec::new(),
            files: BTreeMap::new(),
        }
    }

    pub fn file_of(&self, description: &str) -> Option<String> {
        self.known.get(description).cloned()
    }

    /// One submesh for each look. `motion` takes the surfaces into the model's frame.
    pub fn submeshes(&self, building: &Building, surfaces: &[&Surface], motion: Mat4) -> Vec<SubMesh> {
        let mut by_look = BTreeMap::<Look, SubMesh>::new();
        for surface in surfaces.iter().filter(|surface| !surface.indices.is_empty()) {
            let submesh = by_look.entry(surface.look).or_insert_with(|| SubMesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                picture: self.pictures.look(building, surface.look),
                two_sided: building.is_two_sided(surface.look),
            });
            let first = submesh.vertices.len() as u32;
            submesh.indices.extend(surface.indices.iter().map(|index| first + index));
            let corners = surface.positions.iter().zip(&surface.normals).zip(texture_coordinates(surface));
            submesh.vertices.extend(corners.map(|((&at, &normal), uv)| {
                let normal = motion.transform_vector3(normal);
                Vertex { position: motion.transform_point3(at), normal, uv, colour: shaded([255; 4], normal) }
            }));
        }
        by_look.into_values().collect()
    }

    /// Gives the mesh's file as a script names it, unless it has no triangles.
    pub fn add(
        &mut self,
        description: String,
        name: &str,
        submeshes: &[SubMesh],
        collision: Collision,
    ) -> Option<String> {
        let stem = self.free_stem(name);
        // Ogre has one list of materials for all the buildings that it loads.
        let material = |index: usize| format!("{stem}_{}", index + 1);
        let mesh = ogre_mesh::encode(submeshes, material);
        // Without a collider the simulator logs an error, and makes the model's whole box solid.
        let first = submeshes.first()?;
        let collider = match collision {
            Collision::Solid => mesh.clone(),
            Collision::WalkedThrough => ogre_mesh::encode(&[speck(first)?], material),
        };
        let mut materials = Vec::new();
        for (index, submesh) in submeshes.iter().enumerate() {
            materials.push(ogre_mesh::material(&material(index), submesh, &self.image(&submesh.picture)));
        }
        let contents =
            [("mesh", mesh), ("collider.mesh", collider), ("material", materials.join("\n").into())];
        self.files.extend(contents.map(|(extension, bytes)| (format!("data/{stem}.{extension}"), bytes)));
        self.known.insert(description, format!("{stem}.mesh"));
        Some(format!("{stem}.mesh"))
    }

    /// Each file's path in the installation, and its bytes.
    pub fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let encoded = |(picture, path): (Arc<Picture>, String)| (path, picture.encode(picture.best_format()));
        let images: Vec<_> = self.images.into_par_iter().map(encoded).collect();
        self.files.into_iter().chain(images).collect()
    }

    fn free_stem(&self, name: &str) -> String {
        let stem = format!("{}/{}", self.folder, file_name(name));
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}_{count}")));
        stems.find(|stem| !self.files.contains_key(&format!("data/{stem}.mesh"))).unwrap_or_default()
    }

    fn image(&mut self, picture: &Arc<Picture>) -> String {
        let is_same = |known: &Arc<Picture>| Arc::ptr_eq(known, picture) || known == picture;
        if let Some((_, path)) = self.images.iter().find(|(known, _)| is_same(known)) {
            return path.clone();
        }
        let extension = picture.best_format().extensions_str()[0];
        let path = format!("data/{}/image_{}.{extension}", self.folder, self.images.len() + 1);
        self.images.push((Arc::clone(picture), path.clone()));
        path
    }
}

/// A prop as its animation begins.
pub(super) fn prop_submeshes(model: &Model, motion: Mat4) -> Vec<SubMesh> {
    let parts = model.parts.iter().zip(model.pose(0.0)).filter(|(part, _)| !part.indices.is_empty());
    let submeshes = parts.map(|(part, pose)| {
        let pose = motion * pose;
        let corners = part.positions.iter().zip(&part.normals).zip(&part.uvs).enumerate();
        let vertices = corners.map(|(index, ((&at, &normal), &uv))| {
            let normal = pose.transform_vector3(normal).normalize_or(Vec3::Z);
            let own = part.colours.get(index).copied().unwrap_or([255; 4]);
            let colour = if part.unlit { own } else { shaded(own, normal) };
            Vertex { position: pose.transform_point3(at), normal, uv, colour }
        });
        SubMesh {
            vertices: vertices.collect(),
            indices: part.indices.clone(),
            picture: Arc::clone(&part.picture),
            two_sided: part.two_sided,
        }
    });
    submeshes.collect()
}

fn shaded([red, green, blue, alpha]: [u8; 4], normal: Vec3) -> [u8; 4] {
    let brightness = 0.8 + 0.2 * normal.dot(LIGHT);
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * brightness) as u8);
    [red, green, blue, alpha]
}

/// A triangle at the model's origin that is too small to be in anyone's way.
fn speck(like: &SubMesh) -> Option<SubMesh> {
    let vertex = *like.vertices.first()?;
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| Vertex { position: at * 0.001, ..vertex }).into();
    Some(SubMesh { vertices, indices: vec![0, 1, 2], picture: Arc::clone(&like.picture), two_sided: false })
}
