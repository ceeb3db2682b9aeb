//! Wavefront OBJ, with its MTL materials. Y is taken to be up, and the unit to be a metre.

use std::path::Path;

use glam::{Vec2, Vec3};
use tobj::{GPU_LOAD_OPTIONS, LoadError};

use super::model::{MOST_CORNERS, MOST_FILE_BYTES, Model, Part, folder_of, texture_beside, tinted};
use crate::legacy::Installation;
use crate::{Diagnostic, text};

const UNPAINTED: [f32; 3] = [0.8; 3];

pub(super) fn read(path: &Path, longest_side: u32) -> Result<Model, Diagnostic> {
    let beside = Installation::new([folder_of(path)]);
    let read_materials = |name: &Path| {
        let found =
            beside.find(&name.to_string_lossy()).and_then(|file| text::read(&file, MOST_FILE_BYTES).ok());
        tobj::load_mtl_buf(&mut found.ok_or(LoadError::OpenFileFailed)?.as_bytes())
    };
    let (objects, materials) = tobj::load_obj_buf(
        &mut text::read(path, MOST_FILE_BYTES)?.as_bytes(),
        &GPU_LOAD_OPTIONS,
        read_materials,
    )
    .map_err(|error| Diagnostic::error(format!("cannot be read as OBJ: {error}")))?;
    if objects.iter().map(|object| object.mesh.indices.len()).sum::<usize>() > MOST_CORNERS {
        return Err(Diagnostic::error(format!("the model has more than {} triangles", MOST_CORNERS / 3)));
    }

    let mut model = Model::default();
    let materials = materials.unwrap_or_else(|error| {
        model.warn(Diagnostic::error(format!("its materials cannot be read: {error}")).in_file(path));
        Vec::new()
    });
    let mut paint = |material: &tobj::Material| {
        let texture = material.diffuse_texture.as_ref().map(|name| texture_beside(path, name));
        let texture = texture.and_then(|read| read.map_err(|problem| model.warn(problem)).ok());
        let [red, green, blue] =
            if texture.is_some() { [1.0; 3] } else { material.diffuse.unwrap_or(UNPAINTED) };
        tinted(texture, [red, green, blue, material.dissolve.unwrap_or(1.0)], longest_side)
    };
    let unpainted = paint(&tobj::Material::default());
    let pictures: Vec<_> = materials.iter().map(paint).collect();

    for tobj::Model { mesh, .. } in objects.into_iter().filter(|object| !object.mesh.indices.is_empty()) {
        let points = |numbers: &[f32]| numbers.chunks_exact(3).map(Vec3::from_slice).collect();
        let uvs = mesh.texcoords.chunks_exact(2).map(|uv| Vec2::new(uv[0], 1.0 - uv[1])).collect();
        let picture = mesh.material_id.and_then(|id| pictures.get(id)).unwrap_or(&unpainted).clone();
        model.parts.push(Part::new(
            points(&mesh.positions),
            points(&mesh.normals),
            uvs,
            mesh.indices,
            picture,
        )?);
    }
    Ok(model)
}
