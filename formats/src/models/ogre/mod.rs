//! Ogre's binary meshes, as Skyscraper uses them: in feet, with Y up, and a `.material` file beside them.

mod chunks;
pub(crate) mod codes;
mod materials;

use hoistway_sim::units::FOOT;

use self::chunks::{Geometry, SubMesh};
use super::material::{Material, undefined_material};
use super::mesh::{Mesh, missing_corner};
use super::model::Model;
use super::source::{MOST_FILE_BYTES, MOST_TRIANGLES, Source, too_many_triangles};
use crate::{Diagnostic, files};

/// Each has a material to make, whatever its size.
const MOST_SUBMESHES: usize = 4096;

pub(super) fn read(source: &mut Source) -> Result<Model, Diagnostic> {
    let bytes = files::read(source.path, MOST_FILE_BYTES)?;
    let (shared, submeshes) = chunks::read(&bytes)?;
    if submeshes.iter().map(|submesh| submesh.indices.len() / 3).sum::<usize>() > MOST_TRIANGLES {
        return Err(too_many_triangles());
    }
    let descriptions = materials::read(source);
    let mut model = Model { can_be_centred: true, ..Model::default() };
    for SubMesh { material: name, indices, geometry, is_triangle_list } in submeshes {
        if !is_triangle_list {
            source.warn(Diagnostic::error("only lists of triangles are drawn"));
        } else if indices.len() >= 3 {
            let geometry = geometry.as_ref().unwrap_or(&shared);
            let mut material = match descriptions.as_ref().map(|all| all.get(&name)) {
                Some(Some(description)) => description.material(source, !geometry.uvs.is_empty()),
                Some(None) => {
                    source.warn(undefined_material(&name));
                    Material::default()
                }
                None => Material::default(),
            };
            model.parts.push(mesh(geometry, &indices)?.into_part(&mut material, source)?);
        }
    }
    Ok(model)
}

/// Copies only the vertices that are used, so that submeshes which share theirs do not multiply them.
fn mesh(geometry: &Geometry, indices: &[u32]) -> Result<Mesh, Diagnostic> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    fn pick<T: Copy>(all: &[T], used: &[u32]) -> Vec<T> {
        used.iter().filter_map(|&index| all.get(index as usize).copied()).collect()
    }
    let positions: Vec<_> = pick(&geometry.positions, &used).into_iter().map(|at| at * FOOT as f32).collect();
    if positions.len() < used.len() {
        return Err(missing_corner());
    }
    Ok(Mesh {
        positions,
        normals: pick(&geometry.normals, &used),
        uvs: pick(&geometry.uvs, &used),
        indices: indices.iter().map(|index| used.partition_point(|other| other < index) as u32).collect(),
        ..Mesh::default()
    })
}
