//! Furniture, railings and the trim of curtain walls, as Ogre models that their copies share.

use glam::{DVec2, DVec3, Mat4};
use hoistway_sim::building::{Furniture, Level};
use hoistway_sim::geometry::{Piece, Surface, Variant};
use hoistway_sim::units::{Degrees, Metres};

use super::fabric;
use super::model_files::Collision;
use super::props::{self, Pose};
use super::words::title;
use super::writer::Writer;
use crate::export::words::fingerprint;

pub(super) fn write(writer: &mut Writer, piece: &Piece, furniture: &Furniture, variant: &Variant) {
    let (building, mesh) = (writer.building, &variant.mesh);
    let Some(models) = &mut writer.models else { return fabric::write(writer, piece, variant) };
    let pose = Pose { at: furniture.at, height: variant.heights().0, rotation: furniture.rotation };
    let mut anywhere = furniture.clone();
    (anywhere.at, anywhere.rotation, anywhere.level) = (DVec2::ZERO, Degrees::ZERO, Some(Level::FLOOR));
    // A lamp's cord is as long as its ceiling needs.
    let description = format!("{anywhere:?} {:.3}", mesh.high.z - mesh.low.z);
    let file = models.file_of(&description).or_else(|| {
        let motion = Mat4::from_rotation_z(-pose.rotation.0.to_radians() as f32)
            * Mat4::from_translation(-DVec3::from((pose.at, pose.height.0)).as_vec3());
        let submeshes = models.submeshes(building, &mesh.surfaces.iter().collect::<Vec<_>>(), motion);
        models.add(description, furniture.kind.label(), &submeshes, Collision::Solid)
    });
    if let Some(file) = file {
        let name = title(&piece.element.name, furniture.kind.label());
        props::place_made_model(writer, (piece, variant), &name, &file, pose);
    }
}

/// Writes some of an element's surfaces as one model, in its owner's frame.
pub(super) fn write_detail(writer: &mut Writer, piece: &Piece, variant: &Variant, surfaces: &[&Surface]) {
    let (building, name) = (writer.building, title(&piece.element.name, piece.element.shape.label()));
    let Some(models) = writer.models.as_mut().filter(|_| !surfaces.is_empty()) else { return };
    let numbers = surfaces.iter().flat_map(|surface| {
        let positions = surface.positions.iter().flat_map(|at| at.to_array());
        positions.chain(surface.uvs.iter().flat_map(|uv| uv.to_array()))
    });
    let bytes: Vec<_> = numbers.flat_map(f32::to_le_bytes).collect();
    let looks: Vec<_> = surfaces.iter().map(|surface| surface.look).collect();
    let description = format!("{looks:?} {:x}", fingerprint(&bytes));
    let file = models.file_of(&description).or_else(|| {
        let submeshes = models.submeshes(building, surfaces, Mat4::IDENTITY);
        models.add(description, &name, &submeshes, Collision::Solid)
    });
    if let Some(file) = file {
        let pose = Pose { at: DVec2::ZERO, height: Metres::ZERO, rotation: Degrees::ZERO };
        props::place_made_model(writer, (piece, variant), &name, &file, pose);
    }
}
