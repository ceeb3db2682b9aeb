//! Props as furniture.

use std::collections::HashMap;
use std::path::Path;

use hoistway_sim::building::{AssetPath, Placed};
use hoistway_sim::units::Metres;

use super::definitions::{Class, ProductType};
use super::project::{Body, Design, Project, THUMBNAIL_SIDE};
use super::step::{Ref, entity, list, real};
use crate::Diagnostic;
use crate::models;
use crate::pictures::locate;

/// Each model's triangles are written once, as a representation map that its props refer to.
#[derive(Default)]
pub(super) struct Furniture(HashMap<AssetPath, Result<Ref, Diagnostic>>);

impl Furniture {
    /// A prop whose origin is at this height in its owner's frame.
    pub fn design(
        &mut self,
        project: &mut Project,
        name: &str,
        placed: &Placed,
        height: Metres,
    ) -> Result<Design, Diagnostic> {
        if placed.scale <= 0.0 {
            return Err(Diagnostic::error("it has no size"));
        }
        let map = self
            .0
            .entry(placed.file.clone())
            .or_insert_with(|| write_model(project, &placed.file))
            .clone()?;
        let (place, step) = (models::placement(placed, height).as_dmat4(), &mut project.step);
        let [x, y, z] = [place.x_axis, place.y_axis, place.z_axis]
            .map(|axis| step.direction(axis.truncate().normalize_or_zero()));
        let (origin, scale) = (step.point(place.w_axis.truncate()), real(placed.scale.max(1e-6)));
        let transform = entity!(step, "IFCCARTESIANTRANSFORMATIONOPERATOR3D({x},{y},{origin},{scale},{z})");
        let body = Body::mapped(entity!(step, "IFCMAPPEDITEM({map},{transform})"));

        let model =
            Path::new(placed.file.as_str()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let kind = ProductType {
            entity: "IFCFURNITURE",
            name: model,
            attributes: ".NOTDEFINED.,.NOTDEFINED.".into(),
        };
        Ok(Design {
            kind: Some(kind),
            ..Design::new(Class::element("IFCFURNITURE", "NOTDEFINED"), name, body)
        })
    }
}

fn write_model(project: &mut Project, file: &AssetPath) -> Result<Ref, Diagnostic> {
    let model = models::load(&locate(project.building, file)?, THUMBNAIL_SIDE)?;
    let (context, step) = (project.context, &mut project.step);
    let items = list(model.parts.iter().zip(model.pose(0.0)).map(|(part, pose)| {
        let item = step.triangles(part.positions.iter().map(|&at| pose.transform_point3(at)), &part.indices);
        let tint = part.colours.first().unwrap_or(&[255; 4]);
        let colour =
            std::array::from_fn(|at| (u16::from(part.picture.average[at]) * u16::from(tint[at]) / 255) as u8);
        let style = step.style("Prop", colour);
        step.apply_style(item, style);
        item
    }));
    let shape = entity!(step, "IFCSHAPEREPRESENTATION({context},'Body','Tessellation',{items})");
    Ok(entity!(step, "IFCREPRESENTATIONMAP({},{shape})", step.origin))
}
