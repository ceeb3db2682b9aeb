//! The triangles of a glTF mesh, as its morph targets and its skeleton hold them at rest.

use glam::{Mat3, Mat4, Vec3, Vec4, Vec4Swizzles};

use super::data::Data;
use super::materials::srgb;
use super::schema::{AlphaMode, Attributes, Primitive, TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES};
use crate::Diagnostic;
use crate::models::material::{Material, bytes};
use crate::models::mesh::Mesh;

/// It has no indices if the primitive is points or lines.
pub(super) fn read(primitive: &Primitive, material: &Material, data: &mut Data) -> Result<Mesh, Diagnostic> {
    let attributes = &primitive.attributes;
    let mut uvs = |set: usize| -> Result<_, Diagnostic> {
        Ok(attribute(attributes, &format!("TEXCOORD_{set}"), data)?.iter().map(|uv| uv.xy()).collect())
    };
    let mut mesh = Mesh { uvs: uvs(material.base.mapping.uv_set)?, ..Mesh::default() };
    if let Some(emission) = &material.emission {
        mesh.emission_uvs = uvs(emission.mapping.uv_set)?;
    }
    mesh.positions = points(attributes, "POSITION", data)?;
    mesh.normals = points(attributes, "NORMAL", data)?;

    let described = primitive.material.and_then(|index| data.root.materials.get(index));
    let (mode, cutoff) = described.map(|it| (it.alpha_mode, it.alpha_cutoff)).unwrap_or_default();
    let colour = |linear: Vec4| match mode {
        AlphaMode::Opaque => srgb(linear.with_w(1.0)),
        AlphaMode::Mask => srgb(linear.with_w(f32::from(linear.w >= cutoff))),
        AlphaMode::Blend => srgb(linear),
    };
    mesh.colours = attribute(attributes, "COLOR_0", data)?.into_iter().map(colour).map(bytes).collect();

    let listed = match primitive.indices {
        _ if mesh.positions.is_empty() => Vec::new(),
        Some(indices) => data.indices(indices)?,
        None => (0..mesh.positions.len() as u32).collect(),
    };
    let threes = listed.windows(3);
    mesh.indices = match primitive.mode {
        TRIANGLES => listed,
        TRIANGLE_FAN => threes.flat_map(|three| [listed[0], three[1], three[2]]).collect(),
        TRIANGLE_STRIP => {
            threes.enumerate().flat_map(|(n, three)| [three[n % 2], three[1 - n % 2], three[2]]).collect()
        }
        _ => Vec::new(),
    };
    Ok(mesh)
}

pub(super) fn morph(
    mesh: &mut Mesh,
    primitive: &Primitive,
    weights: &[f32],
    data: &mut Data,
) -> Result<(), Diagnostic> {
    for (target, &weight) in primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        for (name, values) in [("POSITION", &mut mesh.positions), ("NORMAL", &mut mesh.normals)] {
            values.iter_mut().zip(points(target, name, data)?).for_each(|(value, by)| *value += by * weight);
        }
    }
    Ok(())
}

/// Each of `joints` takes the mesh to where one bone would put it.
pub(super) fn skin(
    mesh: &mut Mesh,
    primitive: &Primitive,
    joints: &[Mat4],
    data: &mut Data,
) -> Result<(), Diagnostic> {
    let mut blends = vec![Mat4::ZERO; mesh.positions.len()];
    for set in (0..).take_while(|set| primitive.attributes.contains_key(&format!("JOINTS_{set}"))) {
        let bones = attribute(&primitive.attributes, &format!("JOINTS_{set}"), data)?;
        let weights = attribute(&primitive.attributes, &format!("WEIGHTS_{set}"), data)?;
        for ((blend, bones), weights) in blends.iter_mut().zip(bones).zip(weights) {
            for (bone, weight) in bones.to_array().into_iter().zip(weights.to_array()) {
                *blend += joints.get(bone as usize).copied().unwrap_or_default() * weight;
            }
        }
    }
    for (index, blend) in blends.into_iter().enumerate().filter(|(_, blend)| *blend != Mat4::ZERO) {
        mesh.positions[index] = (blend * mesh.positions[index].extend(1.0)).truncate();
        mesh.normals.get_mut(index).into_iter().for_each(|normal| *normal = Mat3::from_mat4(blend) * *normal);
    }
    Ok(())
}

fn attribute(attributes: &Attributes, name: &str, data: &mut Data) -> Result<Vec<Vec4>, Diagnostic> {
    attributes.get(name).map_or(Ok(Vec::new()), |&accessor| data.vectors(accessor))
}

fn points(attributes: &Attributes, name: &str, data: &mut Data) -> Result<Vec<Vec3>, Diagnostic> {
    Ok(attribute(attributes, name, data)?.into_iter().map(Vec4::truncate).collect())
}
